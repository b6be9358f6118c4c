//! Draws the strokes of a maze or a puzzle as one sketch.

use std::collections::BTreeSet;

use super::{Coat, Stroke};
use crate::catalog::{Behavior, Dir, Layer, tiles};
use crate::city::{Rect, Size, TileSet};
use crate::lower::Paint;

/// A stroke is intricate from this many rectangles on, unless drawing it takes over so many bytes for each.
const FEWEST_RECTS: usize = 8;
const BYTES_TO_A_RECT: usize = 40;
/// The indent, the bars and the line end of a row.
const ROW_MARGIN: i32 = 7;
const SPARE_CHARACTERS: &str = "%&@$abcdefghijkmnpqrsuxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
/// The strokes on a tile are the bits of a `u32`.
const MOST_STROKES: usize = 32;

pub struct Sketch {
    pub bounds: Rect,
    /// In the order that they paint.
    pub keys: Vec<(char, Paint)>,
    pub rows: Vec<String>,
}

/// Replaces the intricate strokes, and those that lie among them, by a sketch that paints the same.
pub fn gather(coats: Vec<Coat>) -> Vec<Coat> {
    let intricate = coats.iter().filter_map(drawable).filter(|stroke| is_intricate(stroke));
    let Some(frame) = intricate.map(Stroke::bounds).reduce(Rect::around) else { return coats };
    let drawn = [true, false].into_iter().find_map(|with_patches| {
        let members = members(&coats, frame, with_patches);
        let strokes: Vec<_> = members.iter().filter_map(|&member| drawable(&coats[member])).collect();
        Some((Sketch::of(&strokes)?, members))
    });
    let Some((sketch, members)) = drawn else { return coats };
    let mut sketch = Some(Coat::Sketch(sketch));
    let replace = |(position, coat)| match members.contains(&position) {
        true => sketch.take_if(|_| members.last() == Some(&position)),
        false => Some(coat),
    };
    coats.into_iter().enumerate().filter_map(replace).collect()
}

fn drawable(coat: &Coat) -> Option<&Stroke> {
    match coat {
        Coat::Stroke(stroke) if !matches!(stroke.paint, Paint::Trees { .. } | Paint::Thing(_)) => {
            Some(stroke)
        }
        _ => None,
    }
}

fn is_intricate(stroke: &Stroke) -> bool {
    let (rects, size) = (stroke.rects.len(), stroke.bounds().size);
    let bytes = Size::new(size.width + ROW_MARGIN, size.height).tiles();
    rects >= FEWEST_RECTS && bytes <= rects * BYTES_TO_A_RECT && size.width.min(size.height) > 2
}

/// The coats to draw. All move to where the last one is, so none may pass a coat that it touches.
fn members(coats: &[Coat], frame: Rect, with_patches: bool) -> BTreeSet<usize> {
    let (mut members, mut passed) = (BTreeSet::new(), TileSet::default());
    for (position, coat) in coats.iter().enumerate().rev() {
        let fits = |stroke: &Stroke| {
            frame.grown(1).encloses(stroke.bounds())
                && (with_patches || !matches!(stroke.paint, Paint::Patch(_)))
                && stroke.tiles().and(&passed).is_empty()
        };
        if members.len() < MOST_STROKES && drawable(coat).is_some_and(fits) {
            members.insert(position);
        } else if !members.is_empty() {
            match coat {
                Coat::Stroke(stroke) => passed = passed.or(&stroke.tiles()),
                Coat::Building(site) | Coat::Door(_, Some(site)) => passed.add(site.footprint()),
                Coat::Rows(_, rect, _) => passed.add(*rect),
                Coat::Door(_, None) => {}
                Coat::Border(_) | Coat::Sketch(_) => break,
            }
        }
    }
    members
}

impl Sketch {
    /// Each mix of strokes that a tile has gets a character.
    fn of(strokes: &[&Stroke]) -> Option<Self> {
        strokes.iter().find(|stroke| is_intricate(stroke))?;
        let bounds = strokes.iter().map(|stroke| stroke.bounds()).reduce(Rect::around)?;
        let areas: Vec<_> = strokes.iter().map(|stroke| stroke.tiles()).collect();
        let mut characters = vec![(0, '.')];
        let mut rows = vec![String::new(); bounds.size.height as usize];
        for at in bounds.points() {
            let mix = areas.iter().rev().fold(0, |mix: u32, area| mix << 1 | u32::from(area.contains(at)));
            if characters.iter().all(|&(known, _)| known != mix) {
                let mut choices =
                    likeness(strokes[mix.ilog2() as usize].paint).chars().chain(SPARE_CHARACTERS.chars());
                characters
                    .push((mix, choices.find(|&free| characters.iter().all(|&(_, taken)| taken != free))?));
            }
            let character = characters.iter().find(|&&(known, _)| known == mix)?.1;
            rows[(at.y - bounds.origin.y) as usize].push(character);
        }
        Some(Self { bounds, keys: keys(strokes, &characters)?, rows })
    }
}

/// Gives nothing if a patch has two characters, since each would get a rim of its own.
fn keys(strokes: &[&Stroke], characters: &[(u32, char)]) -> Option<Vec<(char, Paint)>> {
    let is_in = |mix: u32, stroke: usize| mix >> stroke & 1 == 1;
    let is_split = |stroke: usize| characters.iter().filter(|&&(mix, _)| is_in(mix, stroke)).count() > 1;
    if (0..strokes.len()).any(|stroke| matches!(strokes[stroke].paint, Paint::Patch(_)) && is_split(stroke)) {
        return None;
    }
    let keys_of = |&(mix, character): &(u32, char)| {
        (0..strokes.len())
            .filter(move |&stroke| is_in(mix, stroke))
            .map(move |stroke| (character, strokes[stroke].paint))
    };
    Some(characters.iter().flat_map(keys_of).collect())
}

/// The characters that look most like a brush.
fn likeness(paint: Paint) -> &'static str {
    match paint {
        Paint::Behavior(Behavior::Ledge(dir) | Behavior::Push(dir)) => match dir {
            Dir::Up => "^",
            Dir::Down => "v",
            Dir::Left => "<",
            Dir::Right => ">",
        },
        Paint::Behavior(Behavior::Ice) => "~-",
        Paint::Water { .. } => "w~",
        Paint::Plant { tile: tiles::FLOWERS, .. } => "*",
        Paint::Plant { .. } => ",;",
        Paint::Ground(_) | Paint::Patch(_) => ":_",
        Paint::Object(tiles::SMALL_TREE) => "t",
        Paint::Object(tiles::FENCE | tiles::POSTS) => "=+",
        Paint::Object(_) | Paint::Raw(Layer::Solid, 1) => "#o",
        Paint::Raw(Layer::Zone, _) => ",;",
        _ => "",
    }
}
