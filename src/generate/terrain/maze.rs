//! A maze by depth-first search, with a share of its dead ends opened into loops.

use super::land::{Land, Tunnel};
use super::{material, plant};
use crate::catalog::{Dir, Material, Term, Theme};
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::{Feature, Request};

const USUAL_WIDTH: i32 = 2;
const USUAL_LOOPS: i32 = 15;
/// The least side of a court, in tiles.
const COURT: i32 = 5;
const CELLS_TO_A_COURT: usize = 45;
const CELLS_TO_A_GROVE: usize = 14;
/// The fewest cells along a side.
const FEWEST: i32 = 4;

/// The width of the corridors, and that of the walls.
fn widths(request: &Request) -> (i32, i32) {
    let (width, material) = (request.width.unwrap_or(USUAL_WIDTH), material(request));
    let is_built = request.theme.is_some_and(|theme| theme.interior().built().is_some());
    let is_thin = matches!(material, Material::Hedge | Material::Fence) || is_built && !material.is_tree();
    (if material.is_tree() { width + width % 2 } else { width }, if is_thin { 1 } else { 2 })
}

pub fn smallest(request: &Request) -> Size {
    let (width, wall) = widths(request);
    let side = FEWEST * (width + wall) - wall + 4;
    Size::new(side, side)
}

pub fn generate(land: &mut Land) {
    let (width, wall) = widths(land.request);
    let (pitch, Size { width: across, height: down }) = (width + wall, land.bounds.size);
    let grid = Size::new((across + wall) / pitch, (down + wall) / pitch).at_zero();
    // What is left over goes to the outer walls, in whole trees.
    let margin = |length: i32| (length + wall) % pitch / 2 / wall * wall;
    let origin = land.bounds.origin + Point::new(margin(across), margin(down));
    let tiles = |cell: Point| Size::new(width, width).at(origin + Point::new(cell.x * pitch, cell.y * pitch));
    let passage = |from: Point, to: Point| tiles(from).around(tiles(to));
    let mut shut = TileSet::from(land.bounds).without(&land.interior);
    // Some cells stay solid, to break up the lines. None touches another, so there is a way round each.
    let (mut groves, mut near) = (TileSet::default(), shut.clone());
    for _ in 0..grid.size.tiles() / CELLS_TO_A_GROVE
        * usize::from(grid.size.width.min(grid.size.height) > FEWEST + 1)
    {
        let cell = tiles(land.any_point(grid.grown(-1)));
        if !near.meets(cell.grown(pitch)) {
            near.add(cell);
            shut.add(cell);
            groves.add(cell);
        }
    }
    let can_go = |from: Point, to: Point| grid.contains(to) && !shut.meets(passage(from, to));

    let (mut floor, mut visited, mut dead_ends) = (TileSet::default(), TileSet::default(), Vec::new());
    let mut starts: Vec<_> = grid.points().filter(|&cell| !shut.meets(tiles(cell))).collect();
    land.dice.shuffle(&mut starts);
    for start in starts {
        let (mut trail, mut is_new) = (Vec::from_iter(visited.insert(start).then_some(start)), false);
        while let Some(&cell) = trail.last() {
            let onward: Vec<_> =
                cell.neighbours().filter(|&next| can_go(cell, next) && !visited.contains(next)).collect();
            let next = land.dice.pick(&onward);
            match next {
                Some(next) => {
                    floor.add(passage(cell, next));
                    visited.insert(next);
                    trail.push(next);
                }
                None => dead_ends.extend(trail.pop().filter(|_| is_new)),
            }
            is_new = next.is_some();
        }
    }
    let loops = land.request.loops.unwrap_or(USUAL_LOOPS);
    for &cell in &dead_ends {
        let is_shut =
            |dir: &Dir| can_go(cell, cell.step(*dir)) && !is_dug(&floor, passage(cell, cell.step(*dir)));
        let shut: Vec<_> = Dir::ALL.iter().copied().filter(is_shut).collect();
        if let Some(dir) = land.dice.pick(&shut).filter(|_| land.dice.chance(loops)) {
            floor.add(passage(cell, cell.step(dir)));
        }
    }
    // Courts to steer by. They make loops too.
    let (span, mut courts) = ((COURT + wall - 1) / pitch, Vec::<Rect>::new());
    let wanted = if loops > 0 && grid.size.width.min(grid.size.height) > span + 2 {
        1 + grid.size.tiles() / CELLS_TO_A_COURT
    } else {
        0
    };
    for _ in 0..wanted * 8 {
        let first = land.any_point(Rect::new(1, 1, grid.size.width - span - 2, grid.size.height - span - 2));
        let court = passage(first, first + Point::new(span, span));
        let is_apart = courts.iter().all(|other| other.grown(pitch + wall).overlap(court).is_none());
        if courts.len() < wanted && is_apart && !shut.meets(court) {
            floor.add(court);
            courts.push(court);
        }
    }
    land.clear(&floor);
    land.join(if width == 1 { Tunnel::Narrow } else { Tunnel::Straight });
    // A post that courts and loops have left alone goes too.
    let solid = TileSet::from(land.bounds.grown(1)).without(&land.open);
    land.clear(&solid.without(&solid.neighbours()));
    for (number, &court) in courts.iter().enumerate() {
        adorn(land, court, number);
    }
    if land.request.theme.is_none() {
        if matches!(material(land.request), Material::Hedge | Material::Fence) {
            let rim = land.request.site.rim(if land.request.walls.is_none() { 2 } else { 0 });
            let woods = land.walls().and(&rim.or(&groves));
            let rest = plant(&mut land.plan, "tree", &woods);
            land.fill(&woods.without(&rest));
        }
        if land.request.has_wildlife {
            let weeds = land.dice.noise(8);
            let cells = grid.points().filter(|&cell| weeds.at(tiles(cell).origin) > 35);
            land.grow(&cells.map(|cell| tiles(cell).grown(wall)).collect::<TileSet>().and(&floor));
        }
        land.cover("flowers", &dead_ends.iter().map(|&cell| Rect::tile(tiles(cell).origin)).collect());
    }
    if width > 1 {
        match land.request.theme {
            None => land.flowers(70, &floor),
            Some(_) => land.clutter(60),
        }
    }
    land.haunt();
}

/// Puts something in the middle of a court, which leaves a way all round.
fn adorn(land: &mut Land, court: Rect, number: usize) {
    let middle = Rect::tile(court.middle()).grown(1);
    if !TileSet::from(middle.grown(1)).without(&land.spare()).is_empty() {
        return;
    }
    match (land.request.theme, number % 3) {
        (None, 1) => land.cover("tulips", &middle.into()),
        (None, 2) => land.cover("daisies", &middle.into()),
        (None, _) => {
            land.cover("tiles", &court.into());
            land.fill(&middle.into());
            land.plan.add(Feature::Brush("fountain"), Rect::tile(middle.origin).into());
        }
        (Some(theme), _) => {
            land.fill(&middle.into());
            land.plan
                .add(Feature::Brush(if theme == Theme::Volcano { "lava" } else { "water" }), middle.into());
            land.overlooked.add(middle);
        }
    }
}

fn is_dug(floor: &TileSet, passage: Rect) -> bool {
    passage.points().all(|at| floor.contains(at))
}
