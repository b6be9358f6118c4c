//! Recognises patches. The rim of each piece tells where its patch goes on, even out of sight.

use super::{Canvas, Stroke, cover, ground};
use crate::catalog::Layer::{Decor, Ground};
use crate::catalog::{Brush, Dir, Term, Terrain, tiles};
use crate::city::{Point, Rect, TileSet};
use crate::lower::Paint;

/// How many patches may lie on top of each other.
const DEEPEST: usize = 8;

struct Patch {
    terrain: Terrain,
    seen: TileSet,
    /// The tiles that its pieces show to be part of it, and not part of it.
    inside: TileSet,
    outside: TileSet,
}

/// Lifts off the patches that nothing but later brushes lies on, then those under them, and so on.
pub fn paint(canvas: &mut Canvas) {
    let mut patches = find(canvas);
    if patches.is_empty() {
        return;
    }
    let (mut hidden, mut strokes) = (painted_later(canvas), Vec::new());
    for _ in 0..DEEPEST {
        let is_on_top = |patch: &mut Patch| patch.inside.without(&patch.seen).without(&hidden).is_empty();
        let lifted = merged(patches.extract_if(.., is_on_top));
        for patch in lifted.iter().rev() {
            let rects = cover::rectangles(&patch.inside, &hidden.without(&patch.outside));
            strokes.push(Stroke { paint: Paint::Patch(patch.terrain), rects });
        }
        hidden = lifted.iter().fold(hidden, |hidden, patch| hidden.or(&patch.seen));
    }
    strokes.into_iter().rev().for_each(|stroke| canvas.stroke(stroke.paint, stroke.rects));
}

/// The tiles where a later brush would take a patch away.
fn painted_later(canvas: &Canvas) -> TileSet {
    let new_ground = canvas.wanted_if(Ground, |tile| tile != canvas.floor && ground::has_brush(tile));
    let new_decor = canvas.wanted_if(Decor, |_| true).and(&canvas.wrong(Decor));
    new_decor.or(&new_ground).without(&canvas.wanted_if(Decor, Terrain::is_piece))
}

/// Patches of one terrain share a statement, unless that would run them together.
fn merged(patches: impl Iterator<Item = Patch>) -> Vec<Patch> {
    let mut merged: Vec<Patch> = Vec::new();
    for patch in patches {
        let fits = |other: &&mut Patch| {
            other.terrain == patch.terrain
                && other.inside.and(&patch.outside).is_empty()
                && other.outside.and(&patch.inside).is_empty()
        };
        match merged.iter_mut().find(fits) {
            Some(other) => {
                other.seen = other.seen.or(&patch.seen);
                other.inside = other.inside.or(&patch.inside);
                other.outside = other.outside.or(&patch.outside);
            }
            None => merged.push(patch),
        }
    }
    merged
}

fn find(canvas: &Canvas) -> Vec<Patch> {
    // A patch would dry up the water under it.
    let mut left = canvas.wanted_if(Decor, Terrain::is_piece).without(&canvas.wanted(Ground, tiles::WATER));
    let mut patches = Vec::new();
    while let Some(start) = left.first() {
        left.remove(Rect::tile(start));
        patches.extend(trace(canvas, start, &mut left));
    }
    if !patches.is_empty() {
        let wrong = canvas.wrong(Decor);
        patches.retain(|patch| !patch.seen.and(&wrong).is_empty());
    }
    patches
}

/// Takes the pieces that fit on to one another out of `left`. Gives nothing if they make no patch.
fn trace(canvas: &Canvas, start: Point, left: &mut TileSet) -> Option<Patch> {
    let piece_at = |at| Piece::of(canvas.target[Decor].get(at));
    let first = piece_at(start)?;
    let [mut seen, mut inside, mut outside] = [(); 3].map(|()| TileSet::default());
    let mut waiting = vec![(start, first)];
    while let Some((at, piece)) = waiting.pop() {
        seen.insert(at);
        for &dir in Dir::ALL {
            let next = at.step(dir);
            match piece.goes_on(dir) {
                Some(true) if !canvas.target.bounds().contains(next) => return None,
                Some(true) => inside.add(Rect::tile(next)),
                Some(false) => outside.add(Rect::tile(next)),
                None => {}
            }
            if let Some(other) = piece_at(next).filter(|other| left.contains(next) && piece.joins(other, dir))
            {
                left.remove(Rect::tile(next));
                waiting.push((next, other));
            }
        }
    }
    Some(Patch { terrain: first.terrain, inside: inside.or(&seen), seen, outside })
}

/// A tile of a terrain's block of three by three.
#[derive(Clone, Copy)]
struct Piece {
    terrain: Terrain,
    column: u32,
    row: u32,
}

impl Piece {
    fn of(tile: u32) -> Option<Self> {
        let terrains = Brush::all().iter().filter_map(|&(_, brush)| match brush {
            Brush::Patch(terrain) => Some(terrain),
            _ => None,
        });
        let block = |terrain| (0..9).map(move |place| Self { terrain, column: place % 3, row: place / 3 });
        terrains.flat_map(block).find(|piece| piece.terrain.piece(piece.column, piece.row) == tile)
    }

    /// Whether the next tile is of its patch. A left or top piece does not tell what comes after it.
    fn goes_on(self, dir: Dir) -> Option<bool> {
        let place = if dir.is_vertical() { self.row } else { self.column };
        match dir {
            Dir::Left | Dir::Up => Some(place > 0),
            Dir::Right | Dir::Down => (place > 0).then_some(place == 1),
        }
    }

    fn joins(self, next: &Self, dir: Dir) -> bool {
        let views = [self.goes_on(dir), next.goes_on(dir.opposite())];
        self.terrain == next.terrain && !views.contains(&Some(false))
    }
}
