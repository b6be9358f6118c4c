//! Maps that the region puts on top of each other, and the numbers that would part them.

use super::Region;
use super::alignment::shifted;
use crate::ast::Field;
use crate::catalog::{Dir, Term};
use crate::city::{Point, Rect};
use crate::lower::Context;
use crate::lower::error::{ExitError, spell_range};

/// Reports each map that overlaps one placed before it.
pub fn report(cx: &mut Context, region: &Region) {
    let maps = &cx.game.maps;
    for (position, &(map, by)) in region.placed.iter().enumerate() {
        let Some(rect) = region.rect(map) else { continue };
        let earlier: Vec<_> =
            region.placed[..position].iter().filter_map(|&(map, _)| Some((map, region.rect(map)?))).collect();
        let Some(&(other, under)) = earlier.iter().find(|(_, under)| rect.overlap(*under).is_some()) else {
            continue;
        };
        let statement = maps[map].body.statement;
        let mut moves: Vec<_> = Dir::ALL.iter().map(|&dir| (clearance(rect, &earlier, dir), dir)).collect();
        moves.sort();
        let (span, cure) = match by {
            Some(opening) => {
                (region.openings[opening].statement.head, cure_by_exit(cx, region, opening, &moves))
            }
            None => {
                let cure = format!("`region {}` would be clear", rect.origin.towards(moves[0].1, moves[0].0));
                (statement.span_of(Field::Region).unwrap_or(statement.head), cure)
            }
        };
        let [name, other_name] = [map, other].map(|map| maps[map].name.to_owned());
        let heads = [map, other].map(|map| maps[map].body.statement.head);
        cx.report(span, ExitError::Overlap { names: [name, other_name], rects: [rect, under], heads, cure });
    }
}

/// The shortest move in a direction that takes a rectangle off all the others.
fn clearance(rect: Rect, others: &[(usize, Rect)], dir: Dir) -> i32 {
    let mut tiles = 0;
    let moved = |tiles| rect.moved(Point::default().towards(dir, tiles));
    while let Some(&(_, other)) = others.iter().find(|(_, other)| moved(tiles).overlap(*other).is_some()) {
        tiles += moved(tiles).clearance(other, dir);
    }
    tiles
}

/// A map that an exit places can only slide along that edge, by moving one end of the exit.
fn cure_by_exit(cx: &Context, region: &Region, opening: usize, moves: &[(i32, Dir)]) -> String {
    let own = &region.openings[opening];
    let mut slides = moves.iter().filter(|(_, dir)| dir.is_vertical() != own.side.is_vertical());
    let rewrite = |&(tiles, dir): &(i32, Dir)| {
        let shift = if matches!(dir, Dir::Right | Dir::Down) { tiles } else { -tiles };
        [(&region.openings[own.partner?], shift), (own, -shift)].into_iter().find_map(|(end, shift)| {
            let moved = shifted(end.tiles.as_ref()?, shift);
            let (name, to) = (cx.game.maps[end.map].name, cx.game.maps[end.to?].name);
            let exit = format!("`exit {} {} to {to}` in `{name}`", end.side.compass(), spell_range(&moved));
            (moved.start >= 0 && moved.end <= region.edge(end).end)
                .then(|| format!("{exit} would move it {tiles} {}, and clear", dir.compass()))
        })
    };
    slides.clone().find_map(rewrite).unwrap_or_else(|| {
        let (tiles, dir) = slides.next().copied().unwrap_or_default();
        format!(
            "it would be clear {tiles} tiles further {}: make a map smaller, or join it by another edge",
            dir.compass()
        )
    })
}
