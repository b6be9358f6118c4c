//! From resolved statements to a City, and the record of where each part of it came from.
//!
//! The region and the automatic doors are settled first, from the declarations alone. Each map then
//! works out where its statements stand. Doors and spawns join the maps up, and last each is painted
//! and peopled on its own. Autotiling then looks at them all.

mod area;
mod context;
mod cutscenes;
mod doors;
mod error;
mod extra;
mod generation;
mod labels;
mod layout;
mod maps;
mod origins;
mod paint;
mod parts;
mod people;
mod region;
mod spawns;
mod story;
mod teams;
mod understudies;
mod zones;

use context::Context;
pub use error::spell_range;
pub use extra::{ExtraJson, Extras};
pub use generation::{Generated, Generators};
use layout::Layout;
pub use layout::TREE;
pub use maps::{usual_floor, usual_theme};
pub use origins::{Located, Origins};
pub use paint::{Paint, ring};
pub use people::role_of;
pub use region::{ROOM_SIZE, along};
pub use story::BLOCKED;
pub use zones::{COLORS, USUAL_RATE};

use crate::autotile;
use crate::city::read::Repair;
use crate::city::{City, Labels, OUTSIDE};
use crate::diagnostic::Diagnostic;
use crate::resolve::{Game, Names};
use crate::source::Span;

/// A game as lowering leaves it.
pub struct Lowered {
    /// What has errors is left out of it.
    pub city: City,
    pub origins: Origins,
    pub labels: Labels,
    /// What import would change in the JSON of each `extra`.
    pub repairs: Vec<(Span, Repair)>,
}

pub fn lower<'a>(
    game: &'a Game<'a>,
    names: &mut Names<'a>,
    extras: &Extras,
    generators: Generators,
    fork: autotile::Fork,
    report: &mut Vec<Diagnostic>,
) -> Lowered {
    let mut cx = Context::new(game, names, extras, generators, report);
    let region = region::lay_out(&mut cx);
    let mut layouts: Vec<Layout> = (0..game.maps.len()).map(|map| Layout::new(&cx, map, &region)).collect();
    doors::add_automatic(&cx, &mut layouts);
    for layout in &mut layouts {
        generation::lay_out(&mut cx, layout);
    }
    let doors = doors::pair(&mut cx, &mut layouts);
    let spawns = spawns::find(&mut cx, &mut layouts, &doors);

    let mut city = City::default();
    let mut origins = Origins::default();
    let (mut map_origins, mut npc_names, mut trigger_names) = (Vec::new(), Vec::new(), Vec::new());
    let mut styles = Vec::new();
    for (index, doors) in doors.iter().enumerate() {
        let joins = maps::Joins { doors, spawns: &spawns, position: region.positions[index] };
        let lowered = maps::lower(&mut cx, &mut layouts, index, &joins);
        city.maps.push(lowered.map);
        map_origins.push(lowered.origin);
        origins.strokes.push(lowered.strokes);
        styles.push(lowered.style);
        npc_names.push(lowered.npc_names);
        trigger_names.push(lowered.trigger_names);
    }
    if game.has_city() {
        autotile::apply(&mut city, &styles, fork);
        let mut root = map_origins.remove(OUTSIDE);
        root.add_list("interiors", map_origins);
        story::lower(&mut cx, &mut city, &mut root);
        zones::lower(&mut cx, &mut city, &mut root);
        maps::lower_city_options(&mut cx, &mut city);
        city.number_sheets();
        origins.root = root;
    } else {
        city = City::default();
    }
    let labels = labels::gather(game, &city, &layouts, npc_names, trigger_names);
    origins.generated =
        layouts.into_iter().flat_map(|layout| layout.generated).filter_map(|(_, own)| own).collect();
    (origins.places, origins.generated_places) = (cx.places, cx.generated_places);
    Lowered { city, origins, labels, repairs: cx.repairs }
}
