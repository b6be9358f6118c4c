//! The rooms that `staffed` Pokémon Centers and Poké Marts come with, made up as if they had been written.

use std::collections::HashMap;

use super::error::NameError;
use super::{Body, Game};
use crate::ast::values::{Anchor, Name, NameKind, Pair, Place, Shape};
use crate::ast::{Field, Keyword, Statement, Value, key};
use crate::catalog::{BrushKind, Theme};
use crate::diagnostic::Diagnostic;
use crate::source::{Span, Spanned};

/// Each brush of a room with the places where it stands. The staff stand at 7,3, behind a counter.
type Fittings = &'static [(&'static str, &'static [Pair])];

const CENTER: Fittings = &[
    ("partition", &[(4, 0), (10, 0)]),
    ("counter", &[(5, 4), (6, 4), (7, 4), (8, 4), (9, 4)]),
    ("healing_machine", &[(5, 1)]),
    ("monitor", &[(7, 0)]),
    ("bookshelf", &[(2, 0)]),
    ("wall_map", &[(11, 0)]),
    ("emblem", &[(5, 5)]),
    ("plant", &[(1, 2), (12, 2)]),
    ("table", &[(10, 6)]),
    ("chair", &[(12, 6), (1, 6), (2, 7)]),
    ("chair_west", &[(12, 7), (1, 7), (2, 6)]),
];
const MART: Fittings = &[
    ("counter", &[(6, 4), (7, 4), (8, 4), (5, 3), (5, 4), (9, 4), (9, 3), (9, 2)]),
    ("till", &[(5, 2)]),
    ("display", &[(1, 0), (3, 0)]),
    ("cooler", &[(10, 0), (11, 0), (12, 0)]),
    ("plant", &[(1, 7), (12, 7)]),
    ("shelves", &[(2, 4), (11, 4)]),
];

fn is_center(building: &Statement) -> bool {
    let replaced = building.value(key::OfStamp).and_then(|stamp| Keyword::named(&stamp.value));
    matches!(replaced.unwrap_or(building.keyword), Keyword::Brush(brush) if brush.kind() == BrushKind::Center)
}

/// What is added to the map's name to name a building's room.
pub fn ending(building: &Statement) -> &'static str {
    if is_center(building) { "_center" } else { "_mart" }
}

pub fn rooms(game: &Game, report: &mut Vec<Diagnostic>) -> Vec<Statement> {
    let mut maps: Vec<_> = game.maps.iter().collect();
    maps.sort_by_key(|map| map.written);
    let mut rooms = Vec::new();
    let mut taken: HashMap<String, Span> = HashMap::new();
    for map in maps {
        each_staffed(&map.body, game, &mut |building, staffed| {
            let derived = || Spanned::new(format!("{}{}", map.name, ending(building)), staffed);
            let name = building.value(key::As).cloned().unwrap_or_else(derived);
            match game
                .declaration(NameKind::Map, &name.value)
                .or_else(|| taken.insert(name.value.clone(), name.span))
            {
                Some(first) => {
                    report.push(NameError::StaffedRoomTaken { name: name.value, first }.at(name.span))
                }
                None => rooms.push(room(building, name)),
            }
        });
    }
    rooms
}

fn each_staffed<'a>(body: &Body<'a>, game: &Game<'a>, visit: &mut impl FnMut(&'a Statement, Span)) {
    for item in &body.items {
        if let Some(staffed) = item.statement.span_of(Field::Staffed) {
            visit(item.statement, staffed);
        }
        if let Some(stamp) = item.puts_down() {
            each_staffed(&game.stamps[stamp], game, visit);
        }
    }
}

fn room(building: &Statement, name: Name) -> Statement {
    let span = name.span;
    let made_up = |keyword, values: [Value; 3]| {
        values
            .into_iter()
            .fold(building.derive(keyword), |statement, value| statement.with_spanned(value, span))
    };
    let (title, role, staff, greeting) = if is_center(building) {
        ("Pokémon Center", Keyword::Healer, "nurse", "Rest your Pokémon here a while.")
    } else {
        ("Poké Mart", Keyword::Shop, "clerk", "Take a look at the shelves.")
    };
    let (theme, fittings) = if is_center(building) { (Theme::Center, CENTER) } else { (Theme::Shop, MART) };
    let at = |tiles: &[Pair]| {
        let shape = |&tile| {
            Spanned::new(Shape::Place(Place { anchor: Anchor::Tile(tile), offset: None, span }), span)
        };
        Value::At(tiles.iter().map(shape).collect())
    };
    let staff = [Value::Name(Spanned::new(staff.into(), span)), at(&[(7, 3)]), Value::Say(greeting.into())];
    let furniture = fittings.iter().filter_map(|(word, tiles)| {
        Some(building.derive(Keyword::named(word)?).with_spanned(at(tiles), span))
    });
    made_up(Keyword::Room, [Value::Name(name), Value::Title(title.into()), Value::Theme(theme)])
        .holding(furniture)
        .holding([made_up(role, staff).copying(building, &[Field::Sells])])
}
