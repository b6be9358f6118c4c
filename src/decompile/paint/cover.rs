//! Covers a set of tiles with few rectangles.

use crate::city::{Grid, Point, Rect, Size, TileSet};

/// A bit for each tile, as in a [`TileSet`].
type Rows = [u128; 128];

/// Rectangles that hold all of `need`, and nothing else but `spare` tiles. They overlap where that makes
/// them longer, as at the bends of a road.
pub fn rectangles(need: &TileSet, spare: &TileSet) -> Vec<Rect> {
    if need.is_empty() {
        return Vec::new();
    }
    let (needed, allowed) = (rows(need), rows(&need.or(spare)));
    let (mut left, mut rects) = (needed, Vec::new());
    for y in 0..left.len() {
        while left[y] != 0 {
            let (columns, bottom) = best_from(left[y].trailing_zeros(), y, &left, &allowed);
            let top = y - allowed[..y].iter().rev().take_while(|&row| row & columns == columns).count();
            left[y..=bottom].iter_mut().for_each(|row| *row &= !columns);
            rects.extend(bounds(&needed[top..=bottom], columns, top));
        }
    }
    rects
}

/// The columns and the last row of the rectangle through a tile that takes most of what is left.
fn best_from(x: u32, top: usize, left: &Rows, allowed: &Rows) -> (u128, usize) {
    let (mut columns, mut best) = (run_through(allowed[top], x), (0, 0, top));
    for bottom in top..allowed.len() {
        let narrowed = allowed.get(bottom + 1).map_or(0, |below| run_through(below & columns, x));
        if narrowed != columns {
            let taken = left[top..=bottom].iter().map(|row| (row & columns).count_ones()).sum();
            best = if taken > best.0 { (taken, columns, bottom) } else { best };
        }
        columns = narrowed;
        if columns == 0 {
            break;
        }
    }
    (best.1, best.2)
}

/// The unbroken stretch of a row that holds a column.
fn run_through(row: u128, x: u32) -> u128 {
    let (from_here, up_to_here) = ((row >> x).trailing_ones(), (row << (127 - x)).leading_ones());
    if from_here == 0 { 0 } else { stretch(x + 1 - up_to_here, up_to_here + from_here - 1) }
}

fn stretch(start: u32, length: u32) -> u128 {
    u128::MAX >> (128 - length) << start
}

fn rows(set: &TileSet) -> Rows {
    let mut rows = [0; 128];
    for run in set.runs() {
        rows[run.origin.y as usize] |= stretch(run.origin.x as u32, run.size.width as u32);
    }
    rows
}

/// The smallest rectangle round what some rows, from `top` on, have in some columns.
fn bounds(rows: &[u128], columns: u128, top: usize) -> Option<Rect> {
    let has_any = |row: &u128| row & columns != 0;
    let (first, last) = (rows.iter().position(has_any)?, rows.iter().rposition(has_any)?);
    let used = rows.iter().fold(0, |used, row| used | row & columns);
    let corner = |x: u32, y: usize| Point::new(x as i32, (top + y) as i32);
    Some(Rect::between(corner(used.trailing_zeros(), first), corner(used.ilog2(), last)))
}

/// Shrinks each rectangle, smallest first, to the part that no other of them or of `fixed` holds.
pub fn tighten(rects: &[Rect], fixed: &[Rect]) -> Vec<Rect> {
    let all = || rects.iter().chain(fixed).copied();
    if all().collect::<TileSet>().count() == all().map(|rect| rect.size.tiles()).sum::<usize>() {
        return rects.to_vec();
    }
    let mut depth = Grid::empty(Size::new(128, 128));
    all().flat_map(Rect::points).for_each(|at| depth.set(at, depth.get(at) + 1));
    let mut by_size = rects.to_vec();
    by_size.sort_by_key(|rect| rect.size.tiles());
    let shrink = |rect: Rect| {
        let own = rect.points().filter(|&at| depth.get(at) == 1).map(Rect::tile).reduce(Rect::around);
        let given_up = rect.points().filter(|&at| own.is_none_or(|own| !own.contains(at)));
        given_up.for_each(|at| depth.set(at, depth.get(at) - 1));
        own
    };
    let mut tight: Vec<_> = by_size.into_iter().filter_map(shrink).collect();
    tight.sort_by_key(|rect| (rect.origin.y, rect.origin.x));
    tight
}

#[cfg(test)]
mod tests {
    use super::{Rect, TileSet, rectangles, tighten};

    #[test]
    fn a_crossing_is_two_rectangles_and_a_side_road_stops_at_the_main_one() {
        let roads = [Rect::new(5, 0, 2, 128), Rect::new(20, 1, 1, 3), Rect::new(0, 4, 128, 2)];
        let found = rectangles(&roads.into_iter().collect(), &TileSet::default());
        assert_eq!(tighten(&found, &[]), roads);
    }

    #[test]
    fn a_rectangle_runs_through_spare_tiles_but_not_out_into_them() {
        let mut need = TileSet::from(Rect::new(2, 2, 9, 4));
        need.remove(Rect::new(5, 0, 2, 9));
        assert_eq!(rectangles(&need, &Rect::new(5, 0, 9, 9).into()), [Rect::new(2, 2, 9, 4)]);
    }
}
