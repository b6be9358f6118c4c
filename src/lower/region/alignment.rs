//! Which tiles of an edge an exit takes, so that its two ends meet.

use std::ops::Range;

use super::{Opening, along};
use crate::city::{Point, Rect};
use crate::lower::error::Misalignment;

pub fn shifted(tiles: &Range<i32>, by: i32) -> Range<i32> {
    tiles.start + by..tiles.end + by
}

/// `width` tiles in the middle of a stretch, starting on an even one so that border trees stay whole.
pub fn centred(stretch: &Range<i32>, width: i32) -> Range<i32> {
    let middle = stretch.start + (stretch.len() as i32 - width) / 2;
    let start = (middle - middle.rem_euclid(2)).max(stretch.start);
    start..start + width
}

/// The tiles of both ends of an exit between two maps that have their positions already.
pub fn line_up(
    near: &Opening,
    far: &Opening,
    here: Rect,
    there: Rect,
    width: i32,
) -> Result<[Range<i32>; 2], Misalignment> {
    let side = near.side;
    let beyond = here.side(side, 1).moved(Point::default().step(side));
    let Some(touching) = beyond.overlap(there.side(side.opposite(), 1)) else {
        let gap = -there.clearance(here, side);
        return Err(Misalignment::Apart { here, there, gap });
    };
    let shared = shifted(&along(touching, side), -along(here, side).start);
    let offset = along(here, side).start - along(there, side).start;
    let opposite = far.tiles.as_ref().map(|tiles| shifted(tiles, -offset));
    let own = near.tiles.clone().or(opposite.clone()).unwrap_or_else(|| centred(&shared, width));
    let is_shared = |tiles: &Range<i32>| shared.start <= tiles.start && tiles.end <= shared.end;
    if !is_shared(opposite.as_ref().unwrap_or(&own)) {
        return Err(Misalignment::Unshared { there: shifted(&shared, offset), here: shared });
    }
    match opposite {
        Some(works) if works != own => Err(Misalignment::Offset { works }),
        _ => Ok([own.clone(), shifted(&own, offset)]),
    }
}
