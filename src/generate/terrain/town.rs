//! Buildings along streets that join the ways in.
//!
//! Every door faces south, so the streets run east and west with the buildings to their north, and one avenue joins
//! them. Only what leads somewhere is paved.

use std::cmp::Reverse;

use super::land::{Land, Tunnel};
use super::scenery::Setting;
use crate::catalog::Dir;
use crate::city::{Point, Rect, TileSet};
use crate::generate::shapes::coarse;

const ATTEMPTS: i32 = 40;

/// Where the streets may run, and where the buildings stand.
struct Blueprint {
    /// The top left corners of the squares of road.
    lines: TileSet,
    crossroads: Point,
    corners: Vec<Point>,
}

pub fn generate(land: &mut Land) -> Option<()> {
    let doorsteps: Vec<_> =
        land.request.site.ways.iter().map(|&way| (land.doorstep(way), way.side)).collect();
    let Blueprint { lines, crossroads, corners } =
        (0..ATTEMPTS).find_map(|attempt| draft(land, &doorsteps, attempt))?;
    let lots = || land.request.lots.iter().copied().zip(corners.clone());
    let (lots, mut built): (Vec<_>, _) = (lots().collect(), TileSet::default());
    let mut starts: Vec<_> = doorsteps.iter().map(|&(at, _)| at).collect();
    for &(lot, corner) in &lots {
        let front = land.build(lot, corner);
        let street = Some(front.step(Dir::Down))
            .filter(|&at| lines.contains(at) && !lines.contains(front))
            .unwrap_or(front);
        land.lay_road(&TileSet::from(Rect::between(front, street)).and(&land.interior));
        // The street runs along the whole front.
        starts.extend([corner.x, corner.x + lot.size.width - 2].map(|x| Point::new(x, street.y)));
        built.add(lot.size.at(corner));
    }
    land.plan.lots = corners;
    if lots.is_empty() {
        starts.extend([-4, 4].map(|along| crossroads + Point::new(along, 0)));
    }
    let mut network = TileSet::default();
    for start in starts
        .into_iter()
        .filter(|&at| land.interior.contains(at) || land.open.contains(at))
        .collect::<Vec<_>>()
    {
        let corners = network.square_corners().and(&lines);
        let is_goal = |at| if corners.is_empty() { at == crossroads } else { corners.contains(at) };
        if land.pave(start, is_goal, |at| if lines.contains(at) { 0 } else { 12 }).is_some() {
            network.insert(start);
            network.flood(&land.roads);
        }
    }

    let (woods, used) = (land.dice.noise(8), land.roads.or(&built));
    let outskirts = used.dilated(8).and(&coarse(land.bounds, |at| woods.at(at) > -25));
    let middle = land.interior.eroded(2).and(&used.dilated(5));
    land.clear(&used.dilated(1).or(&outskirts).or(&middle));
    land.close_pockets();
    land.join(Tunnel::Straight);
    decorate(land, &lots.iter().map(|&(lot, corner)| lot.size.at(corner)).collect::<Vec<_>>());
    Some(())
}

fn draft(land: &mut Land, doorsteps: &[(Point, Option<Dir>)], attempt: i32) -> Option<Blueprint> {
    let (bounds, lots) = (land.bounds, &land.request.lots);
    let tallest = lots.iter().map(|lot| lot.size.height).max().unwrap_or(4);
    let most = (bounds.size.height + 1) / (tallest + 3);
    let frontage: i32 = lots.iter().map(|lot| lot.size.width + 3).sum();
    let wanted = (lots.len() as i32).isqrt().max(2).max(1 + frontage / bounds.size.width) + attempt / 8;
    let count = wanted.min(most).max(1);
    let pitch = ((bounds.size.height + 1) / count).min(tallest + 5);
    let slack = (bounds.size.height + 1 - pitch * count).max(0);
    let first = bounds.origin.y
        + land.dice.within(slack / 3..=slack - slack / 3)
        + land.dice.within(tallest..=(pitch - 3).max(tallest));
    let mut streets: Vec<_> = (0..count).map(|street| first + street * pitch).collect();
    // A street that is nearly in line with an exit is put in line.
    for &(at, _) in doorsteps.iter().filter(|(_, side)| side.is_some_and(|side| !side.is_vertical())) {
        if let Some(street) =
            streets.iter_mut().find(|street| (**street - at.y).abs() <= 2 && attempt % 4 < 3)
        {
            *street = at.y;
        }
    }
    let upright = doorsteps.iter().find(|(_, side)| side.is_some_and(Dir::is_vertical));
    let anywhere = bounds.origin.x + land.dice.within(bounds.size.width / 3..=bounds.size.width * 2 / 3 - 1);
    let avenue = upright.map_or(anywhere, |(at, _)| at.x);

    let mut lines: TileSet =
        streets.iter().map(|&y| Rect::new(bounds.origin.x, y, bounds.size.width - 1, 1)).collect();
    lines.add(Rect::between(Point::new(avenue, *streets.first()?), Point::new(avenue, *streets.last()?)));
    for &(at, _) in doorsteps {
        let nearest = streets.iter().copied().min_by_key(|street| (street - at.y).abs())?;
        lines.add(Rect::between(at, Point::new(at.x, nearest)));
    }

    let mut order: Vec<_> = (0..lots.len()).collect();
    land.dice.shuffle(&mut order);
    order.sort_by_key(|&lot| Reverse(lots[lot].size.width / 3));
    let (mut taken, mut corners, mut turn) =
        (lines.squares(), vec![Point::default(); lots.len()], land.dice.below(count));
    let gap = if attempt < ATTEMPTS / 4 { 2 } else { 1 };
    for lot in order {
        let size = lots[lot].size;
        let (setback, tolerance) = (land.dice.below(2), if attempt < ATTEMPTS / 2 { 4 } else { 1 });
        let places = |street: i32, setback: i32| {
            let rects = bounds.columns().map(|x| size.at(Point::new(x, street - size.height - setback)));
            let mut rects: Vec<_> =
                rects.filter(|&rect| !taken.meets(rect) && land.has_room_for(rect)).collect();
            rects.sort_by_key(|rect| (2 * rect.origin.x + size.width - 2 * avenue - 2).abs());
            rects.truncate(tolerance);
            Some(rects).filter(|rects| !rects.is_empty())
        };
        let in_turn = (turn..turn + count).map(|street| streets[(street % count) as usize]);
        let rects =
            in_turn.into_iter().find_map(|street| places(street, setback).or_else(|| places(street, 0)))?;
        let rect = land.dice.pick(&rects)?;
        taken.add(rect.grown(1));
        taken.add(Rect::new(rect.origin.x - gap, rect.origin.y, size.width + 2 * gap, size.height));
        (corners[lot], turn) = (rect.origin, turn + 1);
    }
    let middle = Point::new(avenue, streets[streets.len() / 2]);
    let crossroads = lines.and(&land.interior).points().min_by_key(|at| at.distance(middle))?;
    Some(Blueprint { lines, crossroads, corners })
}

fn decorate(land: &mut Land, buildings: &[Rect]) {
    land.ponds(1);
    let beside = |building: &Rect| building.side(Dir::Down, 1).grown(1).side(Dir::Up, 2).side(Dir::Down, 1);
    let corners: TileSet = buildings.iter().map(beside).collect();
    land.put("mailbox", (buildings.len() as i32 + 1) / 3, Setting::Anywhere, &corners);
    let (open, roadside) = (land.open.clone(), land.roads.dilated(2));
    let gardens: TileSet = buildings.iter().map(|building| building.grown(4)).collect();
    let count = land.one_in(160);
    land.gardens(1 + buildings.len() as i32 / 2, &gardens);
    if land.dice.chance(50) {
        land.put("lamp", count, Setting::Apart, &roadside);
    }
    if land.request.has_wildlife {
        land.fields(300, &open.without(&gardens));
    }
    land.lone_trees(110);
    land.dot("small_tree", 200, Setting::Against);
    land.flowers(110, &open);
}
