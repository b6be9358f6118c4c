//! What nobody could reach, even with every gate open and every obstacle gone.

use std::collections::HashSet;

use crate::catalog::Layer;
use crate::check::context::{Context, door_site, trigger_site};
use crate::check::{Finding, Site};
use crate::city::{Point, Rect, TileSet};
use crate::diagnostic::{Code, counted, quoted};
use crate::engine::{Ground, MapId, Spread};

/// Something out of reach, and the tiles from which it would not be.
struct Stranded {
    name: String,
    site: Site,
    from: TileSet,
}

pub fn check(context: &Context, found: &mut Vec<Finding>) {
    // What is in a wall or behind a blocked door has been reported as that.
    let explained: HashSet<_> =
        found.iter().flat_map(Finding::sites).map(|site| site.path.object()).collect();
    for map in MapId::range(context.city.maps.len()).filter(|&map| context.wide_open().reaches(map)) {
        // So has a map on which players get no further than a blocked arrival.
        let (board, stood) = (&context.world.boards[map], &context.wide_open().spreads[map].stood);
        let walls = board.solid.without(&board.surf);
        if stood.without(&walls).without(&board.doors).is_empty() {
            continue;
        }
        let mut stranded = stranded(context, map);
        stranded.retain(|thing| !explained.contains(&thing.site.path));
        stranded.reverse();
        while let Some(first) = stranded.pop() {
            let pocket = pocket(context, map, &first.from);
            let is_affordable = context.afford(stranded.len() * 8).is_some();
            let others: Vec<_> = if is_affordable {
                stranded.extract_if(.., |other| !other.from.and(&pocket).is_empty()).collect()
            } else {
                Vec::new()
            };
            found.push(describe(context, map, first, others, &pocket));
        }
    }
}

fn stranded(context: &Context, map: MapId) -> Vec<Stranded> {
    let (content, explored) = (&context.city.maps[map], context.wide_open());
    let mut stranded = Vec::new();
    for who in context.people_of(map) {
        if explored.met[map][who.index].is_none() && !context.is_scenery(who) {
            stranded.push(Stranded {
                name: context.name(who),
                site: who.site(),
                from: context.cast(map).ranges[who.index].talking.iter().map(|&at| Rect::tile(at)).collect(),
            });
        }
    }
    let stepped = &explored.spreads[map].stepped;
    for (index, door) in content.doors.iter().enumerate().filter(|(_, door)| !stepped.contains(door.at)) {
        let Some(to) = context.world.map(&door.to) else { continue };
        let name = format!("the door to {}", context.map_name(to));
        stranded.push(Stranded {
            name,
            site: door_site(map, index, door.at),
            from: door.at.neighbours().map(Rect::tile).collect(),
        });
    }
    for (index, trigger) in
        content.triggers.iter().enumerate().filter(|&(index, _)| !explored.played[map][index])
    {
        let name = format!("the trigger {}", quoted(&context.labels.triggers[map][index]));
        stranded.push(Stranded {
            name,
            site: trigger_site(map, index, trigger.area.origin),
            from: trigger.area.into(),
        });
    }
    let ways: Vec<_> =
        context.world.crossings[map].iter().filter(|crossing| !explored.reaches(crossing.to.map)).collect();
    for ways in ways.chunk_by(|a, b| a.to.map == b.to.map) {
        let site = context.labels.exit_at(map.0, ways[0].from).map_or_else(
            || Site::painted(map, ways[0].from, Layer::Solid),
            |exit| Site::exit(map, exit).at(ways[0].from),
        );
        stranded.push(Stranded {
            name: format!("the way to {}", context.map_name(ways[0].to.map)),
            site,
            from: ways.iter().map(|way| Rect::tile(way.from)).collect(),
        });
    }
    stranded
}

/// All the floor that hangs together with some tiles.
fn pocket(context: &Context, map: MapId, from: &TileSet) -> TileSet {
    let (content, board) = (&context.city.maps[map], &context.world.boards[map]);
    let mut spread = Spread {
        stood: from.and(&board.all).without(&board.solid).without(&context.cast(map).fixed),
        ..Spread::default()
    };
    if context.afford(content.size.height as usize * 16).is_some() {
        Ground { occupied: context.cast(map).fixed.clone(), ..Ground::open(content, board) }
            .spread(&mut spread);
    }
    spread.stood.without(&context.wide_open().spreads[map].stood)
}

fn describe(
    context: &Context,
    map: MapId,
    first: Stranded,
    others: Vec<Stranded>,
    pocket: &TileSet,
) -> Finding {
    let more = if others.is_empty() {
        String::new()
    } else {
        format!(" or {} near it", counted(others.len(), "other thing"))
    };
    let at = first.site.tile.unwrap_or_default();
    let message = format!("nobody can reach {} at {at}{more}, even with every gate open", first.name);
    let mut finding = Finding::new(Code::Unreachable, first.site, message);

    // A tile that touches both the pocket and where the player can be is the one to open.
    let (board, cast) = (&context.world.boards[map], context.cast(map));
    let walls = pocket.neighbours().or(&first.from).and(&context.wide_open().spreads[map].stood.neighbours());
    let distance = |wall: &Point| wall.distance(at);
    let person = walls.and(&cast.fixed).points().filter(|&wall| wall != at).min_by_key(distance);
    let person = person.and_then(|wall| context.who(map, *cast.fixed_by_tile.get(&wall)?));
    let wall = walls.and(&board.solid.or(&board.ledges)).points().min_by_key(distance);
    let no_way = "move it, or open a way to it; arriving by a door or a warp is not a step, and a slide stops only where something is in its way";
    finding = match (person, wall) {
        (Some(who), _) => {
            let help =
                format!("{} never leaves {}; move them, or add `until STEP`", context.name(who), who.npc.at);
            finding.also(who.site(), "this is in the way").help(help)
        }
        (None, Some(wall)) => finding
            .also(Site::painted(map, wall, Layer::Solid), "this is in the way")
            .help(format!("clearing {wall} would open a way")),
        (None, None) => finding.help(no_way),
    };
    others
        .into_iter()
        .rev()
        .fold(finding, |finding, other| finding.also(other.site, format!("{} is cut off too", other.name)))
}
