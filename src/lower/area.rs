use crate::ast::values::Pair;
use crate::city::{Point, Rect, Size, TileSet};

/// Some tiles of a map, as rectangles that may overlap.
#[derive(Clone, Debug, Default)]
pub struct Area {
    rects: Vec<Rect>,
}

pub fn point((x, y): Pair) -> Point {
    Point::new(x, y)
}

pub fn size((width, height): Pair) -> Size {
    Size::new(width, height)
}

impl Area {
    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    pub fn bounds(&self) -> Rect {
        self.rects.iter().copied().reduce(Rect::around).unwrap_or_default()
    }

    /// The tile that stands for it where a place is needed.
    pub fn middle(&self) -> Point {
        self.bounds().middle()
    }

    pub fn contains(&self, at: Point) -> bool {
        self.rects.iter().any(|rect| rect.contains(at))
    }

    pub fn to_set(&self) -> TileSet {
        self.rects.iter().copied().collect()
    }

    /// The rectangle that it fills, if it is one.
    pub fn as_rect(&self) -> Option<Rect> {
        let bounds = self.bounds();
        (self.rects.len() == 1 || self.to_set().count() == bounds.size.tiles()).then_some(bounds)
    }

    pub fn moved(&self, by: Point) -> Self {
        self.rects.iter().map(|rect| rect.moved(by)).collect()
    }

    /// How many tiles painting it visits.
    pub fn cost(&self) -> usize {
        self.rects.iter().map(|rect| rect.size.tiles()).sum()
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { rects: vec![rect] }
    }
}

impl FromIterator<Rect> for Area {
    fn from_iter<I: IntoIterator<Item = Rect>>(rects: I) -> Self {
        Self { rects: rects.into_iter().collect() }
    }
}
