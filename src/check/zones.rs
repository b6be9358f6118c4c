//! Tall grass, water, and what lives in them.

use std::collections::BTreeMap;

use super::context::{Context, zone_site};
use super::{Finding, Site};
use crate::catalog::{Layer, Method, PartOfDay, Species, Term, tiles};
use crate::city::{Point, TileSet};
use crate::diagnostic::{Code, quoted};
use crate::engine::{Choices, MapId};

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    let city = context.city;
    // For each zone that is painted, the parts of the day that its maps have.
    let mut painted: BTreeMap<usize, Vec<PartOfDay>> = BTreeMap::new();
    for (index, map) in MapId::enumerate(&city.maps) {
        let mut zones: BTreeMap<usize, TileSet> = BTreeMap::new();
        let mut bare_grass = map[Layer::Decor]
            .select(|tile| tile == tiles::TALL_GRASS)
            .without(&context.world.boards[index].solid);
        for (run, number) in map[Layer::Zone].runs() {
            bare_grass.remove(run);
            if number as usize <= city.zones.len() {
                zones.entry(number as usize - 1).or_default().add(run);
            }
        }
        for patch in bare_grass.patches() {
            let site = Site::painted(index, patch.first().unwrap_or_default(), Layer::Decor);
            let finding = Finding::new(
                Code::GrassWithoutZone,
                site,
                "this tall grass has no zone, so nothing is ever met in it",
            );
            found.push(finding.help("add `zone ZONE`, or paint `flowers` if it is only for show"));
        }
        let water = if zones.is_empty() {
            TileSet::default()
        } else {
            map[Layer::Ground].select(|tile| tile == tiles::WATER)
        };
        for (zone, tiles) in zones {
            let is_first = !painted.contains_key(&zone);
            painted.entry(zone).or_default().extend(periods(context, index));
            match tiles.first() {
                Some(tile) if is_first && city.zones[zone].creatures.is_empty() => {
                    let message = format!(
                        "{} has no Pokémon, so nothing is ever met in it",
                        quoted(&context.labels.zones[zone])
                    );
                    let finding = Finding::new(Code::EmptyZone, zone_site(zone), message)
                        .also(Site::painted(index, tile, Layer::Zone), "it is painted here");
                    found.push(finding.help("add lines like `zigzagoon 2..4`"));
                }
                _ => found.extend(mismatch(context, index, zone, &tiles, &water)),
            }
        }
    }
    found.extend(painted.iter().filter_map(|(&zone, periods)| out_of_hours(context, zone, periods)));
    for zone in (0..city.zones.len()).filter(|zone| !painted.contains_key(zone)) {
        let message = format!(
            "the zone {} is on no map, so its Pokémon are never met",
            quoted(&context.labels.zones[zone])
        );
        found.push(
            Finding::new(Code::UnusedZone, zone_site(zone), message)
                .help("paint it with `tall_grass AREA zone NAME` or `encounters NAME AREA`, or remove it"),
        );
    }
}

/// The parts of the day that a map can have.
pub fn periods(context: &Context, map: MapId) -> Vec<PartOfDay> {
    struct Clock(PartOfDay);
    impl Choices for Clock {
        fn period(&mut self) -> PartOfDay {
            self.0
        }
    }
    let mut periods: Vec<_> =
        PartOfDay::ALL.iter().map(|&now| context.world.period(map, &mut Clock(now))).collect();
    periods.dedup();
    periods
}

/// The first Pokémon of a zone that is about only at a time which none of its maps has.
fn out_of_hours(context: &Context, zone: usize, periods: &[PartOfDay]) -> Option<Finding> {
    let mut creatures = context.city.zones[zone].creatures.iter().enumerate();
    let (index, species, time) = creatures.find_map(|(index, wild)| {
        Some((index, Species::numbered(wild.species)?, wild.time.filter(|time| !periods.contains(time))?))
    })?;
    let (time, name) = (time.word(), quoted(&context.labels.zones[zone]));
    let message =
        format!("{} is never met in {name}, since it is never {time} where that zone is", species.name());
    let finding = Finding::new(Code::WrongTime, zone_site(zone).item("creatures", index), message);
    Some(finding.help(format!(
        "give the map `time clock` or `time {time}`; one with no `time` of its own is always day"
    )))
}

/// A zone that has nothing for the way that its tiles on a map are entered.
fn mismatch(context: &Context, map: MapId, zone: usize, tiles: &TileSet, water: &TileSet) -> Option<Finding> {
    let (board, creatures) = (&context.world.boards[map], &context.city.zones[zone].creatures);
    context.afford(creatures.len()).filter(|()| !creatures.is_empty())?;
    let has = |method| creatures.iter().any(|creature| creature.method == method);
    let land = tiles.without(&board.solid).without(&board.surf).first();
    let (surf, still) = (tiles.and(&board.surf).first(), tiles.and(water).first());
    let (tile, way, help): (Point, _, _) = match (land, surf.or(still)) {
        (Some(tile), _) if !has(None) => {
            (tile, "on foot", "add one with neither `surf` nor `fish`, or paint the zone on water")
        }
        (None, Some(_)) if has(Some(Method::Fish)) || surf.is_some() && has(Some(Method::Surf)) => {
            return None;
        }
        (None, Some(tile)) if surf.is_some() => {
            (tile, "on water", "mark some of its Pokémon with `surf` or `fish`")
        }
        (None, Some(tile)) => (
            tile,
            "in water that cannot be surfed",
            "mark some of its Pokémon with `fish`; those marked `surf` need `water surf`",
        ),
        _ => return None,
    };
    let message = format!(
        "{} has no Pokémon that is met {way}, so nothing is met here",
        quoted(&context.labels.zones[zone])
    );
    Some(
        Finding::new(Code::ZoneMismatch, Site::painted(map, tile, Layer::Zone), message)
            .also(zone_site(zone), "the zone is declared here")
            .help(help),
    )
}
