//! The names by which findings speak of a lowered city's parts.

use super::layout::{Layout, Placed};
use crate::ast::{Field, Keyword, Statement};
use crate::city::{City, Labels, OUTSIDE};
use crate::resolve::Game;

fn name_of(statement: &Statement) -> Option<&str> {
    statement.name().map(|name| name.value.as_str())
}

/// A person's or a trigger's name, as the map would write it.
pub fn of_placed(layout: &Layout, placed: &Placed) -> Option<String> {
    name_of(placed.statement()).map(|name| format!("{}{name}", layout.prefix(placed.id.frame)))
}

/// The names in the source, except in lists that an `extra` has replaced.
pub fn gather(
    game: &Game,
    city: &City,
    layouts: &[Layout],
    npcs: Vec<Vec<Option<String>>>,
    triggers: Vec<Vec<String>>,
) -> Labels {
    fn adopt<T>(titles: &mut Vec<T>, names: Vec<T>, is_replaced: bool) {
        if !is_replaced && titles.len() == names.len() {
            *titles = names;
        }
    }
    let names = |statements: &mut dyn Iterator<Item = &Statement>| {
        statements.map(|statement| name_of(statement).unwrap_or_default().to_owned()).collect()
    };
    let mut labels = Labels::from_titles(city);
    let replaced =
        |map: usize, field: &str| city.maps.get(map).is_none_or(|map| map.extra.contains_key(field));
    adopt(
        &mut labels.maps,
        game.maps.iter().map(|map| map.name.into()).collect(),
        replaced(OUTSIDE, "interiors"),
    );
    adopt(&mut labels.steps, names(&mut game.steps.iter().map(|step| step.0)), replaced(OUTSIDE, "story"));
    adopt(&mut labels.zones, names(&mut game.zones.iter().copied()), replaced(OUTSIDE, "zones"));
    for (map, (npcs, triggers)) in npcs.into_iter().zip(triggers).enumerate().take(city.maps.len()) {
        adopt(&mut labels.npcs[map], npcs, replaced(map, "npcs"));
        adopt(&mut labels.triggers[map], triggers, replaced(map, "triggers"));
    }
    let exits = |layout: &Layout| layout.exits().map(|(opening, tiles)| (opening.side, tiles)).collect();
    let marks = |layout: &Layout| {
        let is_mark =
            |own: &Statement| own.keyword == Keyword::Mark || own.has(Field::As) && !own.keyword.is_thing();
        let named = layout.placed.iter().filter(|placed| is_mark(placed.statement()));
        named.filter_map(|placed| Some((of_placed(layout, placed)?, placed.area.bounds()))).collect()
    };
    let has_own_maps = !replaced(OUTSIDE, "interiors");
    labels.marks = layouts.iter().filter(|_| has_own_maps).map(marks).collect();
    labels.exits = has_own_maps.then(|| layouts.iter().map(exits).collect());
    labels
}
