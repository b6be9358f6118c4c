//! Zones and their wild Pokémon.

use std::iter;

use super::Context;
use super::error::TeamError;
use super::origins::Origin;
use super::teams::counted_from;
use crate::ast::values::{Level, Pair};
use crate::ast::{Field, Statement, key};
use crate::catalog::{Method, PartOfDay, Rod};
use crate::city::{City, Decimal, Encounter, Zone};

pub const USUAL_RATE: f64 = 0.12;
/// Taken in turn by the zones that have no `color`.
pub const COLORS: [i32; 6] = [0x2ecc40, 0x0074d9, 0xff851b, 0xb10dc9, 0xffdc00, 0x39cccc];

pub fn lower(cx: &mut Context, city: &mut City, root: &mut Origin) {
    let mut origins = Vec::new();
    for (statement, color) in cx.game.zones.iter().zip(COLORS.into_iter().cycle()) {
        let listed = statement.content.iter().filter_map(|line| {
            let weight = line.value(key::Weight).map_or(1, |&weight| weight as usize);
            cx.build(weight, line.head)?;
            Some(iter::repeat_n((encounter(cx, statement, line)?, Origin::of(line, &None)), weight))
        });
        let (creatures, creature_origins) = listed.flatten().unzip();
        city.zones.push(Zone {
            name: statement.title().value,
            rate: Decimal(statement.value(key::Rate).copied().unwrap_or(USUAL_RATE)),
            color: statement.value(key::Color).copied().unwrap_or(color),
            creatures,
        });
        let mut origin = Origin::of(statement, &None);
        origin.add_list("creatures", creature_origins);
        origins.push(origin);
    }
    root.add_list("zones", origins);
}

fn levels(cx: &mut Context, zone: &Statement, line: &Statement) -> Option<Pair> {
    let written = line.get(key::Levels)?;
    let (low, high) = match *written.value {
        Level::Absolute(levels) => return Some(levels),
        Level::Relative(_) if !zone.has(Field::BaseLevel) => {
            return cx.fail(written.span, TeamError::NoBase { of: "the zone" });
        }
        Level::Relative(offsets) => offsets,
    };
    let base = zone.get(key::BaseLevel)?.cloned();
    Some((counted_from(cx, base, low, written.span)?, counted_from(cx, base, high, written.span)?))
}

fn encounter(cx: &mut Context, zone: &Statement, line: &Statement) -> Option<Encounter> {
    fn flagged<T, const N: usize>(line: &Statement, flags: [(Field, T); N]) -> Option<T> {
        flags.into_iter().find(|&(flag, _)| line.has(flag)).map(|(_, value)| value)
    }
    let (min, max) = levels(cx, zone, line)?;
    let rod = flagged(line, [(Field::GoodRod, Rod::Good), (Field::SuperRod, Rod::Super)]);
    Some(Encounter {
        species: line.value(key::Species)?.number(),
        min,
        max,
        method: flagged(line, [(Field::Surf, Method::Surf), (Field::Fish, Method::Fish)])
            .or(rod.map(|_| Method::Fish)),
        time: flagged(
            line,
            [
                (Field::Morning, PartOfDay::Morning),
                (Field::Day, PartOfDay::Day),
                (Field::Night, PartOfDay::Night),
            ],
        ),
        rod,
    })
}
