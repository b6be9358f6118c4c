//! One map from start to finish, and the options of the city.

use super::context::id_of;
use super::cutscenes::CutsceneBuilder;
use super::doors::Doorway;
use super::layout::{Layout, Placed};
use super::origins::{Origin, Stroke};
use super::{Context, extra, labels, paint, parts, understudies};
use crate::ast::values::NameKind;
use crate::ast::{Field, Keyword, Statement, key};
use crate::autotile::Style;
use crate::catalog::{MapKind, Theme, tiles};
use crate::city::{Backdrop, City, FieldPath, Intro, Map, OUTSIDE, Point, Rules};

/// What a map needs to know of the others.
pub struct Joins<'j, 'a> {
    pub doors: &'j [Doorway<'a>],
    /// Those of all maps.
    pub spawns: &'j [Point],
    pub position: Option<Point>,
}

/// One map, and what is known of it beside.
pub struct LoweredMap {
    pub map: Map,
    pub origin: Origin,
    pub strokes: Vec<Stroke>,
    pub style: Style,
    pub npc_names: Vec<Option<String>>,
    pub trigger_names: Vec<String>,
}

/// A room whose `kind` is `outdoor` has none, unless it names one.
pub fn theme_of(statement: &Statement) -> Option<Theme> {
    let usual = usual_theme(statement.keyword, statement.value(key::Kind).copied());
    statement.value(key::Theme).copied().or(usual)
}

pub fn usual_theme(keyword: Keyword, kind: Option<MapKind>) -> Option<Theme> {
    match (keyword, kind) {
        (_, Some(MapKind::Outdoor)) => None,
        (Keyword::Cave, _) | (Keyword::Room, Some(MapKind::Cave)) => Some(Theme::Cave),
        (Keyword::Room, _) => Some(Theme::House),
        _ => None,
    }
}

/// The tile that a map's ground is filled with.
pub fn floor_of(statement: &Statement) -> u32 {
    statement.value(key::Floor).map_or_else(|| usual_floor(theme_of(statement)), |floor| floor.tile())
}

pub fn usual_floor(theme: Option<Theme>) -> u32 {
    theme.map_or(tiles::GRASS, |theme| theme.interior().floor)
}

pub fn lower<'a>(
    cx: &mut Context<'_, 'a>,
    layouts: &mut [Layout<'a>],
    index: usize,
    joins: &Joins<'_, 'a>,
) -> LoweredMap {
    let statement = cx.game.maps[index].body.statement;
    let mut origin = Origin::of(statement, &None);
    let region = joins.position.filter(|_| index != OUTSIDE);
    let mut map = Map {
        id: id_of(statement),
        name: statement.title().value,
        spawn: joins.spawns[index],
        weather: statement.value(key::Weather).copied().unwrap_or_default(),
        time: statement.value(key::Time).copied().unwrap_or_default(),
        kind: statement
            .value(key::Kind)
            .copied()
            .or((statement.keyword == Keyword::Cave).then_some(MapKind::Cave)),
        dark: statement.has(Field::Dark),
        song: statement.value(key::Song).cloned(),
        battle: backdrop(statement),
        outdoor: region.is_some(),
        region,
        doors: joins.doors.iter().map(|door| door.lower(cx)).collect(),
        ..Map::empty(layouts[index].size)
    };
    let paint::Painted { strokes, cast, mut style } =
        paint::paint(cx, &mut layouts[index], &mut map, joins.doors);
    let origin_of = |placed: &Placed| Origin::of(placed.statement(), layouts[index].via(placed.id.frame));
    let door_origins = joins
        .doors
        .iter()
        .map(|door| door.placed.as_ref().map_or_else(|| origin.part(statement.head), origin_of));
    origin.add_list("doors", door_origins.collect());

    let exit_origins = layouts[index].exits().map(|(opening, _)| Origin::of(opening.statement, &None));
    origin.add_list(FieldPath::EXITS, exit_origins.collect());

    let (triggers, things): (Vec<_>, Vec<_>) =
        cast.into_iter().partition(|placed| placed.statement().keyword == Keyword::Trigger);
    let mut parts: Vec<_> =
        things.iter().flat_map(|placed| parts::of(cx, &mut layouts[index], placed)).collect();
    understudies::add(cx, &mut parts);
    let npc_names = parts.iter().map(|part| labels::of_placed(&layouts[index], part.placed)).collect();
    let trigger_names = triggers
        .iter()
        .map(|placed| labels::of_placed(&layouts[index], placed).unwrap_or_default())
        .collect();
    let mut builder = CutsceneBuilder::new(cx, layouts, (index, &map), &parts, joins.spawns);
    let (npcs, npc_origins) = (0..parts.len()).map(|who| builder.npc(who)).unzip();
    let (triggers, trigger_origins) = triggers.iter().map(|placed| builder.trigger(placed)).unzip();
    builder.check_cues();
    (map.npcs, map.triggers) = (npcs, triggers);
    origin.add_list("npcs", npc_origins);
    origin.add_list("triggers", trigger_origins);
    if index != OUTSIDE {
        extra::apply(cx, statement, &mut map);
    }
    if map.extra.contains_key("layers") {
        style.plain = map.bounds().into();
    }
    LoweredMap { map, origin, strokes, style, npc_names, trigger_names }
}

fn backdrop(statement: &Statement) -> Option<Backdrop> {
    let scene = statement
        .value(key::Scene)
        .map(|scene| Backdrop { image: format!("/game/battle/{scene}.png"), platforms: false });
    scene.or_else(|| {
        statement
            .value(key::Backdrop)
            .map(|own| Backdrop { image: own.url.clone(), platforms: own.platforms })
    })
}

/// Comes last, so that the city's `extra` can replace anything.
pub fn lower_city_options(cx: &mut Context, city: &mut City) {
    let statement = cx.game.maps[OUTSIDE].body.statement;
    city.author = statement.value(key::By).cloned().unwrap_or_default();
    city.start =
        cx.find(NameKind::Map, statement.value(key::Start)).map(|map| cx.map_id(map)).unwrap_or_default();
    city.intro = statement.value(key::Intro).map(|speech| Intro { speech: speech.clone() });
    city.rules = Rules {
        difficulty: statement.value(key::Difficulty).copied().unwrap_or_default(),
        caps: statement.value(key::Caps).cloned().unwrap_or_default(),
        followers: statement.has(Field::NoFollowers).then_some(false),
        partner: statement.has(Field::NoPartner).then_some(false),
    };
    if !statement.has(Field::Id) {
        // One browser holds the saves of many games under their ids, and many are called `town`.
        let outside = &mut city.maps[OUTSIDE];
        outside.id = format!("{}-{:06x}", outside.id, fnv1a(&[&outside.name, "\n", &city.author]) >> 8);
    }
    extra::apply(cx, statement, city);
}

/// A hash that is the same on every machine and in every release, as players' saves need.
fn fnv1a(texts: &[&str]) -> u32 {
    texts
        .iter()
        .flat_map(|text| text.bytes())
        .fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
