//! The last step of painting: it draws walls, doors and all else that acts on a player, and redraws the plain
//! tiles of the brushes to fit what is round them.
//!
//! It changes only the three picture layers, and only tiles that it knows, so what an author paints by number
//! stays. [`undo`] gives the plain tiles back, which is how the decompiler finds the brushes.

mod canvas;
mod doors;
mod marks;
mod materials;
mod obstacles;
mod patches;
mod rock;
mod seams;
mod trees;
mod walls;

use std::collections::BTreeMap;
use std::sync::Mutex;

use canvas::Canvas;
use seams::Seams;

use crate::catalog::Layer::{Above, Decor, Ground};
use crate::catalog::{Brush, Dir, Look, Theme, edges, plain_tile, tiles};
use crate::city::{City, Map, Rect, TileSet};

/// What the source says about the looks of one map.
#[derive(Clone, Default)]
pub struct Style {
    /// `None` outdoors.
    pub theme: Option<Theme>,
    /// The tiles to leave as they are.
    pub plain: TileSet,
}

/// Calls a function on this thread, and perhaps on another at the same time.
pub type Fork<'f> = &'f dyn Fn(&(dyn Fn() + Sync));

pub fn apply(city: &mut City, styles: &[Style], fork: Fork) {
    let (seams, is_large) = (Seams::of_all(city), city.is_worth_a_thread());
    let maps = Mutex::new(city.maps.iter_mut().zip(styles).zip(&seams));
    let next = || maps.lock().ok()?.next();
    let draw_all = || {
        while let Some(((map, style), seams)) = next() {
            draw(&mut Canvas::new(map, &style.plain, seams), style.theme);
        }
    };
    if is_large { fork(&draw_all) } else { draw_all() }
}

fn draw(canvas: &mut Canvas, theme: Option<Theme>) {
    let interior = theme.map(Theme::interior);
    let walls = match interior {
        Some(interior) => walls::draw(canvas, interior),
        None => materials::draw_cliffs(canvas),
    };
    doors::draw(canvas, interior, &walls);
    marks::draw(canvas, interior);
    obstacles::draw(canvas);
    materials::draw(canvas, interior);
    trees::draw(canvas);
    patches::draw(canvas);
    if let Some(theme) = theme {
        restyle_furniture(canvas, theme);
    }
}

/// Furniture has its floor drawn in, so some has another picture for each theme. A second one for
/// the same theme takes the place of the first here and there.
fn restyle_furniture(canvas: &mut Canvas, theme: Theme) {
    let mut drawn = canvas.map[Decor].tiles_by_number();
    let swaps = Brush::themed().iter().filter(|swap| swap.0 == theme).map(|&(_, own, themed)| (own, themed));
    let sign = theme.interior().built().map(|_| (tiles::SIGN_POST, tiles::NOTICE_BOARD));
    for (own, themed) in swaps.chain(sign) {
        if let Some(tiles) = drawn.get_mut(&own) {
            canvas.put(Decor, tiles, themed);
            *tiles = speckle(tiles, 1);
        }
    }
}

/// Some of the tiles, by a pattern that looks random and goes by their places alone. Each round halves them.
fn speckle(tiles: &TileSet, rounds: u32) -> TileSet {
    const GOLDEN: u128 = 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835;
    let mix = |bits: u128| (bits ^ bits >> 67).wrapping_mul(GOLDEN);
    let row = |y: usize| {
        (1..=rounds).fold(u128::MAX, |row, round| row & mix(mix(mix((y as u128) << 8 | u128::from(round)))))
    };
    if tiles.is_empty() { TileSet::default() } else { tiles.and(&TileSet::by_rows(128, row)) }
}

/// The best guess at the city that [`apply`] was given.
pub fn undo(city: &mut City) {
    for map in &mut city.maps {
        obstacles::undo(map);
        trees::remove_crowns(map);
        restore_plain_tiles(map);
    }
}

fn restore_plain_tiles(map: &mut Map) {
    let mut floors = BTreeMap::new();
    for (run, tile) in map[Ground].runs().filter(|&(_, tile)| Look::of(tile).is_some_and(Look::is_walkable)) {
        *floors.entry(plain_tile(tile)).or_insert(0) += run.size.width;
    }
    let floor = floors.into_iter().max_by_key(|&(_, count)| count).map_or(tiles::GRASS, |(tile, _)| tile);
    patches::undo(map, floor);

    let narrow_paths = map[Decor].select(|tile| tile == tiles::BARE_SPOT || plain_tile(tile) == tiles::PATH);
    map[Ground].fill_set(&narrow_paths, tiles::PATH);
    map[Decor].fill_set(&narrow_paths, tiles::EMPTY);
    // No door would draw the mouth of these again, so they stay the buildings that they are.
    let mouths = map[Decor].tiles_of(edges::MOUTH[1]);
    let shut = mouths.points().filter(|&at| map.doors.iter().all(|door| door.at != at));
    let kept = shut.flat_map(|at| Rect::tile(at.step(Dir::Up)).grown(1).points());
    let kept: Vec<_> = kept.map(|at| (at, map[Decor].get(at))).collect();
    map[Decor].replace(plain_tile);
    map[Above].replace(|tile| if edges::HEDGE_CAP.block.contains(&tile) { tiles::EMPTY } else { tile });
    for (at, tile) in kept {
        map[Decor].set(at, tile);
    }
    map[Ground].replace(|tile| match Look::of(tile) {
        Some(Look::Wall | Look::Object("cliff")) => floor,
        Some(Look::Path | Look::Floor) => plain_tile(tile),
        _ => tile,
    });
}
