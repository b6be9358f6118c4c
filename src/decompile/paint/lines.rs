//! Joins rectangles that meet at their ends into lines.

use super::cover;
use crate::city::{Point, Rect};

/// Joining tries every pair, and a tangle of more is no road.
const MOST_JOINED: usize = 64;

/// One piece of an area.
pub enum Shape {
    Rect(Rect),
    Line { stops: Vec<Point>, width: i32 },
}

/// The same tiles, as lines where there are any, and as rectangles that overlap little.
pub fn shapes(rects: &[Rect], with_lines: bool) -> Vec<Shape> {
    let (mut shapes, mut loose, mut joined) = (Vec::new(), rects.to_vec(), Vec::new());
    let mut next = 0;
    while with_lines && next < loose.len() && loose.len() <= MOST_JOINED {
        let mut rest = loose.clone();
        let first = rest.remove(next);
        let (corners, legs) = follow(first, &mut rest);
        if legs.len() > 1 {
            shapes.push(Shape::Line { stops: stops(&corners), width: thickness(first) });
            joined.extend(legs);
            loose = rest;
        } else {
            next += 1;
        }
    }
    shapes.extend(cover::tighten(&loose, &joined).into_iter().map(Shape::Rect));
    shapes
}

fn thickness(rect: Rect) -> i32 {
    rect.size.width.min(rect.size.height)
}

/// The stops of the line that gives a rectangle, unless it is too stubby to look like one.
fn ends(rect: Rect) -> Option<[Point; 2]> {
    let width = thickness(rect);
    let is_long = rect.size.width.max(rect.size.height) > width + 1 && width <= 4;
    is_long.then(|| [rect.origin, rect.last() - Point::new(width - 1, width - 1)])
}

/// Takes the rectangles that carry one on at either end. Gives the corners, and all the legs.
fn follow(first: Rect, rest: &mut Vec<Rect>) -> (Vec<Point>, Vec<Rect>) {
    let (mut corners, mut legs) = (ends(first).map_or(Vec::new(), Vec::from), vec![first]);
    for _ in ["onwards", "backwards"] {
        while let Some((position, far)) =
            corners.last().and_then(|&end| leg_from(end, thickness(first), rest))
        {
            legs.push(rest.remove(position));
            corners.push(far);
        }
        corners.reverse();
    }
    (corners, legs)
}

fn leg_from(end: Point, width: i32, rects: &[Rect]) -> Option<(usize, Point)> {
    let mut fitting = rects.iter().enumerate().filter(|&(_, &rect)| thickness(rect) == width);
    fitting.find_map(|(position, &rect)| match ends(rect)? {
        [near, far] | [far, near] if near == end => Some((position, far)),
        _ => None,
    })
}

/// Leaves out the corners that a line turns by itself, from across to up or down. It is walked in the
/// direction that has more of those.
fn stops(corners: &[Point]) -> Vec<Point> {
    let needed = |corners: Vec<Point>| {
        let is_implied = |at: usize| match corners.get(at.wrapping_sub(1)..at + 2) {
            Some([before, corner, after]) => before.y == corner.y && corner.x == after.x,
            _ => false,
        };
        (0..corners.len()).filter(|&at| !is_implied(at)).map(|at| corners[at]).collect::<Vec<_>>()
    };
    let (forwards, backwards) = (needed(corners.to_vec()), needed(corners.iter().rev().copied().collect()));
    if backwards.len() < forwards.len() { backwards } else { forwards }
}
