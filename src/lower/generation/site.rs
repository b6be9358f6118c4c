//! What the author has in a generator's area.

use crate::ast::values::{NameKind, Place, Walk};
use crate::ast::{Field, Keyword, Statement, key};
use crate::catalog::{Behavior, Dir, Layer, Look, Term};
use crate::city::{Map, Point, Rect, TileSet};
use crate::generate::{Refusal, Shapes, Site, Way};
use crate::lower::error::GenerateError;
use crate::lower::layout::{Layout, MAP, Placed};
use crate::lower::{Context, paint, parts};

/// How far in from an exit stays open, the edge included.
const EXIT_DEPTH: i32 = 4;
/// How far a trainer sees, and how far a wanderer strolls.
const SIGHT: i32 = 4;
const STROLL: i32 = 2;

pub fn of<'a>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    generator: &Placed<'a>,
    [from, to]: [Option<Point>; 2],
) -> Option<Site> {
    let statement = generator.statement();
    let is_puzzle = statement.value(key::Generator)?.is_puzzle();
    let walls: TileSet =
        layout.size.at_zero().room_walls().filter(|_| paint::has_walls(&cx.game.maps[layout.map])).collect();
    let area = generator.area.to_set().without(&walls);
    let mut site = Site { walled: walls.and(&area.dilated(2)), area, from, to, ..Site::default() };
    let all = layout.placed.clone();
    cx.visit_tiles(4 * layout.size.tiles() + 16 * all.len(), statement.head)?;

    // Whatever is wrong with these statements is reported when they are painted.
    let was_quiet = std::mem::replace(&mut cx.is_quiet, true);
    let others = all.iter().filter(|own| !paint::is_backdrop(own, generator));
    let (map, painted) = paint::rehearse(cx, layout, others);
    add_paint(&mut site, &map, &painted);
    let within: Vec<_> =
        all.iter().filter(|own| own.area.rects().iter().any(|&rect| site.area.meets(rect))).collect();
    for own in within {
        add_statement(cx, layout, &mut site, own, generator);
    }
    let spawn = layout.own_place(cx, MAP, Keyword::Spawn).filter(|&at| site.area.contains(at));
    let arrivals: Vec<_> = arrivals(cx, layout).into_iter().filter(|&at| site.area.contains(at)).collect();
    cx.is_quiet = was_quiet;

    add_ways(layout, &mut site, &all);
    for at in spawn.into_iter().chain(arrivals) {
        site.needed.insert(at);
        site.ways.extend(site.ways.is_empty().then_some(Way { tiles: Rect::tile(at), side: None }));
    }
    if !is_puzzle {
        for (end, field) in [(to, Field::WayOut), (from, Field::WayIn)] {
            if let Some(end) = end.filter(|&end| add_end(&mut site, end).is_none()) {
                return cx.fail(statement.span_of(field)?, GenerateError::Refused(Refusal::BadEnd(end)));
            }
        }
        if from.is_none() && to.is_none() {
            site.ways.extend(usual_openings(&site.area, layout));
        }
        // Nothing opens the edge of the map but an exit.
        site.needed = site.needed.and(&layout.size.at_zero().grown(-1).into());
    }
    for tiles in [
        &mut site.painted,
        &mut site.blocked,
        &mut site.acting,
        &mut site.needed,
        &mut site.sights,
        &mut site.barrier,
    ] {
        *tiles = tiles.and(&site.area);
    }
    Some(site)
}

fn add_paint(site: &mut Site, map: &Map, painted: &TileSet) {
    site.painted = painted.and(&site.area);
    site.acting = map[Layer::Behavior].select(|value| value != Behavior::Counter.value()).and(&site.area);
    let solid = map[Layer::Solid].select(|_| true).and(&site.painted);
    site.blocked = solid.or(&site.acting);
    site.needed = site.acting.without(&solid).neighbours();
    let is_a_sight = |tile| matches!(Look::of(tile), Some(Look::Building | Look::Water | Look::Object(_)));
    let sights = map[Layer::Decor].select(is_a_sight).or(&map[Layer::Ground].select(is_a_sight));
    // A border of rocks or fences is no sight.
    site.sights = sights.and(&solid).and(&map.bounds().grown(-1).into());
}

fn add_statement<'a>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    site: &mut Site,
    placed: &Placed<'a>,
    generator: &Placed,
) {
    let (statement, bounds) = (placed.statement(), placed.area.bounds());
    match statement.keyword {
        Keyword::Generate if is_nested(placed, generator) => return add_nested(cx, layout, site, placed),
        Keyword::Mark | Keyword::Trigger if !bounds.encloses(generator.area.bounds()) => {
            site.needed = site.needed.or(&placed.area.to_set());
        }
        Keyword::Obstacle => site.acting.add(bounds),
        _ => {}
    }
    if statement.keyword.is_thing() {
        for at in parts::later_tiles(cx, layout, placed).into_iter().chain([bounds.origin]) {
            site.blocked.insert(at);
            site.needed.add(Rect::tile(at).grown(if statement.has(Field::Wander) { STROLL + 1 } else { 1 }));
        }
    }
    if statement.keyword == Keyword::Trainer || statement.has(Field::Approach) {
        let facing = statement.value(key::Facing).copied().unwrap_or_default();
        site.sights.add(Rect::between(bounds.origin, bounds.origin.towards(facing, SIGHT - 1)));
    }
    if statement.keyword == Keyword::Generate {
        return;
    }
    statement.walk(&mut |inner| {
        let mut last = bounds.origin;
        for stop in inner.value(key::Patrol).iter().flat_map(|patrol| &patrol.stops) {
            if let Some(at) = layout.place(cx, placed.id.frame, stop) {
                site.needed.add(Rect::between(last, at).grown(1));
                last = at;
            }
        }
        let walk = inner
            .value(key::Walk)
            .and_then(|walk| if let Walk::To(place) = walk { Some(place) } else { None });
        if let Some(at) =
            walk.or(inner.value(key::Destination)).and_then(|place| layout.place(cx, placed.id.frame, place))
        {
            site.needed.insert(at);
        }
    });
}

/// Where two areas overlap, the smaller has its way, and of equal ones the later.
fn is_nested(inner: &Placed, outer: &Placed) -> bool {
    (inner.area.cost(), outer.id) < (outer.area.cost(), inner.id)
}

/// To the generator round it, another is a solid block with a passage between its ends.
fn add_nested<'a>(cx: &mut Context<'_, 'a>, layout: &mut Layout<'a>, site: &mut Site, inner: &Placed) {
    let (tiles, bounds) = (inner.area.to_set(), inner.area.bounds());
    let mut ends: Vec<_> = super::ends(cx, layout, inner).into_iter().flatten().collect();
    if ends.is_empty() {
        ends.extend(usual_openings(&tiles, layout).map(|way| way.tiles.middle()));
    }
    let (middle, mut passage) = (bounds.middle(), TileSet::default());
    let nearest_side =
        |end: Point| Dir::ALL.iter().copied().min_by_key(|&side| Rect::tile(end).clearance(bounds, side));
    let sides: Vec<_> = ends.iter().filter_map(|&end| nearest_side(end)).collect();
    for (&end, &side) in ends.iter().zip(&sides) {
        let bend = if side.is_vertical() { Point::new(end.x, middle.y) } else { Point::new(middle.x, end.y) };
        let outside = end.towards(side, Rect::tile(end).clearance(bounds, side).max(0));
        passage.add(Rect::between(outside, bend));
        passage.add(Rect::between(bend, middle));
        site.needed.add(Rect::tile(outside).grown(1));
    }
    site.painted = site.painted.or(&tiles);
    site.blocked = site.blocked.or(&tiles).without(&passage.and(&tiles));
    let is_puzzle = inner.statement().value(key::Generator).is_some_and(|kind| kind.is_puzzle());
    if let [first, second] = sides[..]
        && is_puzzle
        && first == second.opposite()
    {
        let whole = site.area.bounds();
        let barrier = match first.is_vertical() {
            true => Rect::new(whole.origin.x, (middle.y - 1) & !1, whole.size.width, 4),
            false => Rect::new((middle.x - 1) & !1, whole.origin.y, 4, whole.size.height),
        };
        site.barrier = site.barrier.or(&TileSet::from(barrier).without(&tiles));
    }
}

/// Home comes first. That is the way that another map gave this one, or else the first that is written.
fn add_ways(layout: &Layout, site: &mut Site, all: &[Placed]) {
    let mut ways = Vec::new();
    for opening in &layout.openings {
        let order = (false, opening.is_written.then_some(opening.statement.span));
        ways.extend(
            opening
                .rect(layout.size, EXIT_DEPTH)
                .map(|tiles| (order, Way { tiles, side: Some(opening.side) })),
        );
    }
    let written = all.iter().filter_map(|placed| Some((placed.door?, Some(placed.statement()))));
    for (door, statement) in
        written.chain(layout.automatic_door.map(|_| (layout.automatic_door_tile(), None)))
    {
        let is_building = statement.is_some_and(|own| own.keyword != Keyword::Door);
        let tiles = Rect::tile(layout.front_of(door, statement));
        ways.push(((is_building, statement.map(|own| own.span)), Way { tiles, side: None }));
        if site.area.contains(door) && !site.blocked.contains(door) {
            site.needed.add(Rect::tile(door).grown(1));
        }
        site.painted.insert(door);
        site.blocked.insert(door);
    }
    ways.sort_by_key(|&(order, _)| order);
    let bounds = site.area.bounds();
    let within =
        ways.into_iter().filter_map(|(_, way)| Some(Way { tiles: way.tiles.overlap(bounds)?, ..way }));
    site.ways = within.filter(|way| site.area.meets(way.tiles)).collect();
}

/// Makes the way at a `from` or a `to` the first.
fn add_end(site: &mut Site, end: Point) -> Option<()> {
    let inside = [end].into_iter().chain(end.neighbours()).find(|&at| site.area.contains(at))?;
    let known = site.ways.iter().position(|way| way.tiles.contains(inside)).map(|own| site.ways.remove(own));
    let outwards = Dir::ALL
        .iter()
        .find(|&&dir| !site.area.contains(inside.step(dir)) && !site.walled.contains(inside.step(dir)));
    let tiles = Rect::between(inside, outwards.map_or(inside, |dir| inside.step(dir.opposite())));
    site.ways.insert(0, known.unwrap_or(Way { tiles, side: outwards.copied() }));
    Some(())
}

/// The middle of each side that faces the rest of the map.
fn usual_openings(area: &TileSet, layout: &Layout) -> impl Iterator<Item = Way> + use<> {
    let (bounds, inland) = (area.bounds(), layout.size.at_zero().grown(-3));
    Dir::ALL.iter().filter_map(move |&side| {
        let strip = bounds.side(side, 2);
        let even = |at: Point| {
            if side.is_vertical() { Point::new(at.x & !1, at.y) } else { Point::new(at.x, at.y & !1) }
        };
        let corner = even(strip.middle());
        let is_inland = inland.contains(bounds.side(side, 1).middle());
        is_inland.then(|| Way { tiles: Rect::new(corner.x, corner.y, 2, 2), side: Some(side) })
    })
}

/// Where doors and warps, from any map, put the player down on this one.
fn arrivals<'a>(cx: &mut Context<'_, 'a>, layout: &mut Layout<'a>) -> Vec<Point> {
    let (game, mut places, mut visited) = (cx.game, Vec::<&Place>::new(), 0);
    let maps = game.maps.iter().enumerate().map(|(index, map)| (index == layout.map, &map.body));
    for (is_this_map, body) in maps.chain(game.stamps.iter().map(|stamp| (false, stamp))) {
        body.statement.walk(&mut |own: &'a Statement| {
            let target = own.value(key::To).or(own.value(key::OfMap));
            let leads_here =
                target.map_or(is_this_map, |name| game.find(NameKind::Map, &name.value) == Some(layout.map));
            let warp = own
                .value(key::At)
                .filter(|_| own.keyword == Keyword::Warp)
                .and_then(|at| at.first()?.value.as_place());
            places.extend(own.value(key::Arrive).or(warp).filter(|_| leads_here));
            visited += 1;
        });
    }
    cx.visit_tiles(visited, game.maps[layout.map].body.statement.head);
    places.into_iter().filter_map(|place| layout.place(cx, MAP, place)).collect()
}
