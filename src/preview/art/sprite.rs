//! A small picture, and the few strokes that all the art is drawn with.

use crate::catalog::Dir;

/// The side of a tile, in pixels.
pub const TILE: i32 = 16;

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub [u8; 4]);

#[derive(Clone)]
pub struct Sprite {
    width: i32,
    /// In reading order.
    pub pixels: Vec<Color>,
}

pub const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color([red, green, blue, 255])
}

pub const INK: Color = rgb(0x2b2838);
pub const WHITE: Color = rgb(0xfbf8ef);
pub const SHADOW: Color = INK.faded(50);

impl Color {
    pub const fn faded(self, opacity: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], opacity])
    }

    pub fn opacity(self) -> u8 {
        self.0[3]
    }

    pub fn over(self, under: Self) -> Self {
        let own = u32::from(self.opacity());
        let rest = u32::from(under.opacity()) * (255 - own) / 255;
        let mix = |channel: usize| {
            (u32::from(self.0[channel]) * own + u32::from(under.0[channel]) * rest + (own + rest) / 2)
                .checked_div(own + rest)
                .unwrap_or(0) as u8
        };
        Self([mix(0), mix(1), mix(2), (own + rest) as u8])
    }

    pub fn darker(self) -> Self {
        INK.faded(48).over(self)
    }

    pub fn lighter(self) -> Self {
        WHITE.faded(72).over(self)
    }
}

impl Sprite {
    /// Clear, and so many tiles wide and high.
    pub fn new(columns: i32, rows: i32) -> Self {
        Self {
            width: columns * TILE,
            pixels: vec![Color::default(); (columns * rows * TILE * TILE) as usize],
        }
    }

    pub fn tile() -> Self {
        Self::new(1, 1)
    }

    pub fn plain(color: Color) -> Self {
        Self::tile().rect([0, 0, TILE, TILE], color)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let index = ((0..self.width).contains(&x) && y >= 0).then(|| (y * self.width + x) as usize);
        index.filter(|&index| index < self.pixels.len())
    }

    pub fn get(&self, x: i32, y: i32) -> Color {
        self.index(x, y).map_or(Color::default(), |index| self.pixels[index])
    }

    /// Lays a colour over each pixel that is given one.
    pub fn paint(mut self, color_at: impl Fn(i32, i32) -> Option<Color>) -> Self {
        for (index, pixel) in (0..).zip(&mut self.pixels) {
            *pixel =
                color_at(index % self.width, index / self.width).map_or(*pixel, |color| color.over(*pixel));
        }
        self
    }

    pub fn rect(mut self, [left, top, width, height]: [i32; 4], color: Color) -> Self {
        for (x, y) in (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y))) {
            if let Some(index) = self.index(x, y) {
                self.pixels[index] = color.over(self.pixels[index]);
            }
        }
        self
    }

    pub fn rects(self, rects: &[[i32; 4]], color: Color) -> Self {
        rects.iter().fold(self, |sprite, &rect| sprite.rect(rect, color))
    }

    /// The ellipse that fills a rectangle.
    pub fn oval(self, [left, top, width, height]: [i32; 4], color: Color) -> Self {
        let off_centre = |at: i32, start: i32, length: i32| {
            (f64::from(2 * (at - start) + 1 - length) / f64::from(length)).powi(2)
        };
        self.paint(|x, y| (off_centre(x, left, width) + off_centre(y, top, height) <= 1.0).then_some(color))
    }

    /// The triangle that stands on the bottom of a rectangle.
    pub fn peak(self, [left, top, width, height]: [i32; 4], color: Color) -> Self {
        self.paint(|x, y| {
            ((top..top + height).contains(&y)
                && (2 * (x - left) + 1 - width).abs() * height <= (y - top + 1) * width)
                .then_some(color)
        })
    }

    /// Draws rows of characters, each of which is one of the `inks` or nothing.
    pub fn stencil(self, rows: &[&str], inks: &[(u8, Color)]) -> Self {
        self.paint(|x, y| {
            let letter = rows.get(y as usize)?.as_bytes().get(x as usize)?;
            inks.iter().find(|(own, _)| own == letter).map(|&(_, color)| color)
        })
    }

    pub fn under(self, top: &Self) -> Self {
        self.paint(|x, y| Some(top.get(x, y)))
    }

    pub fn outlined(self, color: Color) -> Self {
        let is_drawn = |x, y| self.get(x, y).opacity() == 255;
        let is_rim = |x, y| {
            !is_drawn(x, y)
                && [(1, 0), (-1, 0), (0, 1), (0, -1)]
                    .iter()
                    .any(|(across, down)| is_drawn(x + across, y + down))
        };
        self.clone().paint(|x, y| is_rim(x, y).then_some(color))
    }

    /// One tile of it.
    pub fn piece(&self, column: i32, row: i32) -> Self {
        Self::tile().paint(|x, y| Some(self.get(column * TILE + x, row * TILE + y)))
    }

    /// A tile that was drawn pointing down, turned another way.
    pub fn turned(&self, dir: Dir) -> Self {
        Self::tile().paint(|x, y| {
            Some(match dir {
                Dir::Down => self.get(x, y),
                Dir::Up => self.get(x, TILE - 1 - y),
                Dir::Right => self.get(y, x),
                Dir::Left => self.get(y, TILE - 1 - x),
            })
        })
    }

    pub fn mirrored(&self) -> Self {
        Self::tile().paint(|x, y| Some(self.get(TILE - 1 - x, y)))
    }
}
