//! What acts on a player and does not show, and the reverse, wherever a player would find that out.

use rustc_hash::FxHashMap;

use crate::catalog::{Blocker, Layer, Look, Role, tiles};
use crate::check::context::{Context, door_site};
use crate::check::{Finding, Site, picture};
use crate::city::{Map, Point, Rect, TileSet};
use crate::diagnostic::Code;
use crate::engine::MapId;

/// Tiles that the catalog does not know are floor if a player walks on so many of them in one map.
const SMALLEST_FLOOR: usize = 6;

pub fn check(context: &Context, map: MapId, found: &mut Vec<Finding>) {
    let (content, board) = (&context.city.maps[map], &context.world.boards[map]);
    let reached = context.wide_open().tiles(map);
    let doors: TileSet = content.doors.iter().map(|door| Rect::tile(door.at)).collect();
    let acting = board.ledges.or(&board.ice).or(&board.push).or(&board.counters);
    let ordinary = reached.without(&board.solid).without(&board.surf).without(&acting).without(&doors);
    let near = reached.or(&reached.neighbours());

    let walls =
        board.solid.without(&board.surf).without(&board.counters).without(&board.ledges).without(&doors);
    let unseen_walls = floor_among(content, &walls, &ordinary);
    for at in unseen_walls.patches().filter_map(|patch| patch.and(&near).first()) {
        let is_grass = content[Layer::Decor].get(at) == tiles::TALL_GRASS;
        let message =
            format!("{at} looks like {}, and is solid", if is_grass { "tall grass" } else { "open floor" });
        found.push(
            Finding::new(Code::InvisibleWall, Site::painted(map, at, Layer::Solid), message)
                .help("paint something that shows it, such as `fence` or `rocks`, or `clear` it"),
        );
    }

    for (noun, tiles) in [
        ("a ledge", &board.ledges),
        ("ice", &board.ice),
        ("a push tile", &board.push),
        ("a counter", &board.counters),
    ] {
        for at in tiles.patches().filter_map(|patch| blending(content, &patch, &ordinary).and(&near).first())
        {
            let site = Site::painted(map, at, Layer::Behavior);
            found.push(unmarked(site, noun, at));
        }
    }
    let shut = walls.without(&unseen_walls).or(&doors);
    for (index, door) in content.doors.iter().enumerate().filter(|(_, door)| near.contains(door.at)) {
        // A gap in a wall that leads no further shows a way out by itself.
        let open_sides =
            door.at.neighbours().filter(|&at| content.bounds().contains(at) && !shut.contains(at));
        if open_sides.count() > 1 && !blending(content, &Rect::tile(door.at).into(), &ordinary).is_empty() {
            found.push(unmarked(door_site(map, index, door.at), "a door", door.at));
        }
    }

    for at in unmanned_gates(context, content).patches().filter_map(|patch| patch.and(&near).first()) {
        let message =
            format!("nobody stands at the gate at {at}, and DreamMist draws nobody for `blocker person`");
        found.push(
            Finding::new(Code::InvisibleWall, Site::painted(map, at, Layer::Gate), message)
                .help("put a `person` beside it, or give its step an object, as in `blocker fence`"),
        );
    }

    let (scenery, special) = (scenery(content), board.solid.or(&board.surf).or(&doors).or(&acting));
    for at in scenery.and(&reached).without(&special).patches().filter_map(|patch| patch.first()) {
        let message = format!("players can walk through {} at {at}", picture::solid_thing(content, at));
        found.push(
            Finding::new(Code::WalkableScenery, Site::painted(map, at, Layer::Solid), message)
                .help("make it solid with `wall`, or remove the picture with `clear`"),
        );
    }
}

/// The gates that are meant to be shut by someone, and have nobody on them or beside them.
fn unmanned_gates(context: &Context, map: &Map) -> TileSet {
    let mut manned =
        context.city.story.iter().filter(|step| step.blocker == Some(Blocker::Person)).peekable();
    if manned.peek().is_none() {
        return TileSet::default();
    }
    let numbers: Vec<_> = manned.map(|step| i64::from(step.n)).collect();
    let gates = map[Layer::Gate].select(|number| numbers.contains(&number.into()));
    let people =
        map.npcs.iter().filter(|npc| !npc.is_sign() && !matches!(npc.role, Role::Item | Role::Obstacle));
    let mut watched = people.map(|npc| Rect::tile(npc.at).grown(1)).collect::<TileSet>().and(&gates);
    watched.flood(&gates);
    gates.without(&watched)
}

fn unmarked(site: Site, noun: &str, at: Point) -> Finding {
    Finding::new(Code::UnmarkedTiles, site, format!("{at} looks like the floor round it, and is {noun}"))
        .help("paint a tile there that shows it; Mist does so by itself, except on `plain` tiles")
}

fn picture_at(map: &Map, at: Point) -> [u32; 3] {
    Layer::PICTURE.map(|layer| map[layer].get(at))
}

/// Those of some tiles that look like floor: by the catalog, or by being drawn just like this map's own floor.
fn floor_among(map: &Map, tiles: &TileSet, ordinary: &TileSet) -> TileSet {
    let covered = map[Layer::Decor]
        .select(|tile| Look::of(tile).is_some_and(|look| !look.is_walkable()))
        .or(&map[Layer::Above].select(|tile| Look::of(tile) != Some(Look::Crown)));
    let bare = tiles.without(&covered);
    if bare.is_empty() {
        return bare;
    }
    let unknown = |layer| map[layer].select(|tile| Look::of(tile).is_none());
    let unknown = unknown(Layer::Ground).or(&unknown(Layer::Decor));
    let mut walked: FxHashMap<[u32; 3], usize> = FxHashMap::default();
    for at in ordinary.and(&unknown).points() {
        *walked.entry(picture_at(map, at)).or_default() += 1;
    }
    let is_floor =
        |at: &Point| walked.get(&picture_at(map, *at)).is_some_and(|&count| count >= SMALLEST_FLOOR);
    let like_floor: TileSet = bare.and(&unknown).points().filter(is_floor).map(Rect::tile).collect();
    let known_floor = map[Layer::Ground].select(|tile| Look::of(tile).is_some_and(Look::is_walkable));
    bare.and(&known_floor).without(&unknown).or(&like_floor)
}

/// The tiles of a patch that are drawn just like at least half of the ordinary tiles round it.
fn blending(map: &Map, patch: &TileSet, ordinary: &TileSet) -> TileSet {
    let beside = patch.neighbours().and(ordinary);
    let mut counts: FxHashMap<[u32; 3], usize> = FxHashMap::default();
    for at in beside.points() {
        *counts.entry(picture_at(map, at)).or_default() += 1;
    }
    let half = beside.count().div_ceil(2);
    let blends = |at: &Point| counts.get(&picture_at(map, *at)).is_some_and(|&count| count >= half);
    patch.points().filter(blends).map(Rect::tile).collect()
}

/// What a player takes to be solid: objects, and water with nothing over it.
fn scenery(map: &Map) -> TileSet {
    let is_solid = |look: Look| !look.is_walkable() && !matches!(look, Look::Mark | Look::Crown);
    let objects = map[Layer::Decor].select(|tile| Look::of(tile).is_some_and(is_solid));
    let bridges = map[Layer::Decor].select(|tile| Look::of(tile) != Some(Look::Nothing));
    objects.or(&map[Layer::Ground].select(|tile| Look::of(tile) == Some(Look::Water)).without(&bridges))
}
