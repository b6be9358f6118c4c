//! Caves, dungeons, mazes, routes, woods, shores and towns.
//!
//! Each kind opens some of a [`Land`] that starts solid. The land then joins all that is open, and from there on
//! nothing is put down unless there is a way round it. So there is no pocket and no trap, whatever the seed.

mod caverns;
mod coast;
mod forest;
mod land;
mod ledges;
mod maze;
mod rooms;
mod route;
mod scenery;
mod spots;
mod town;

use land::Land;

use super::{Feature, Plan, Refusal, Request, Shapes};
use crate::catalog::{Generator, Material, Term, limits};
use crate::city::{Size, TileSet};

/// Roughly how much slower it is to generate a tile than to paint it.
const WORK_TO_A_TILE: usize = 160;

pub fn generate(request: &Request, work: &mut usize) -> Result<Plan, Refusal> {
    let (size, least) = (request.site.size(), smallest(request));
    *work += size.tiles() * WORK_TO_A_TILE;
    if let Some(plan) = attempt(request) {
        return Ok(plan);
    }
    let grown = |more: i32| {
        let side = |own: i32, least: i32| (own.max(least) + 4 * more).min(*limits::MAP_SIDE.end());
        Size::new(side(size.width, least.width), side(size.height, least.height))
    };
    let mut larger: Vec<_> = (0..32).map(grown).collect();
    larger.dedup();
    let will_do = |&size: &Size| {
        *work += size.tiles() * WORK_TO_A_TILE;
        attempt(&Request { site: request.site.emptied(size), ..request.clone() }).is_some()
    };
    Err(match larger.into_iter().find(will_do) {
        Some(enough) if enough == size => Refusal::Crowded,
        enough => Refusal::TooSmall { enough },
    })
}

/// Below this, seeds would repeat each other.
fn smallest(request: &Request) -> Size {
    match request.kind {
        Generator::Caverns => Size::new(16, 14),
        Generator::Rooms => Size::new(20, 18),
        Generator::Maze => maze::smallest(request),
        _ => Size::new(16, 16),
    }
}

fn attempt(request: &Request) -> Option<Plan> {
    let (size, least) = (request.site.size(), smallest(request));
    let built: usize = request.lots.iter().map(|lot| lot.size.at_zero().grown(1).size.tiles()).sum();
    if size.width < least.width || size.height < least.height || built > size.tiles() {
        return None;
    }
    let mut land = Land::new(request)?;
    if request.kind != Generator::Town {
        land.place_lots_anywhere()?;
    }
    match request.kind {
        Generator::Rooms => rooms::generate(&mut land),
        Generator::Maze => maze::generate(&mut land),
        Generator::Route => route::generate(&mut land),
        Generator::Forest => forest::generate(&mut land),
        Generator::Coast => coast::generate(&mut land),
        Generator::Town => town::generate(&mut land)?,
        _ => caverns::generate(&mut land),
    }
    land.finish()
}

pub fn material(request: &Request) -> Material {
    request.walls.unwrap_or(match request.kind {
        _ if request.theme.is_some() => Material::Rock,
        Generator::Maze => Material::Hedge,
        Generator::Route | Generator::Forest | Generator::Coast | Generator::Town => Material::Tree,
        _ => Material::Rock,
    })
}

/// Trees stand in rows as far as they can, and bushes fill what is left.
pub fn add_walls(plan: &mut Plan, request: &Request, walls: &TileSet) {
    let material = material(request);
    if !material.is_tree() {
        let feature =
            if material == Material::Rock { Feature::Wall } else { Feature::Brush(material.word()) };
        return plan.add(feature, walls.clone());
    }
    let rest = plant(plan, material.word(), walls);
    plan.add(Feature::Brush("small_tree"), rest);
}

/// Fills some tiles with trees, and gives those that are left over.
fn plant(plan: &mut Plan, tree: &'static str, walls: &TileSet) -> TileSet {
    let mut corners = walls.square_corners().on_lattice();
    let mut rest = walls.without(&corners.squares());
    for corner in Vec::from_iter(rest.square_corners().points()) {
        let tree = Size::new(2, 2).at(corner);
        if tree.points().all(|at| rest.contains(at)) {
            corners.insert(corner);
            rest.remove(tree);
        }
    }
    plan.add(Feature::Trees(tree), corners);
    rest
}
