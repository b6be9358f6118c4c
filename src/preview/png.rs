//! A picture as a PNG.

use std::io;

use font8x8::{BASIC_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};
use png::{ColorType, Compression, Encoder};

use super::art::{Color, INK, Sprite, TILE, WHITE};
use super::picture::{BACKGROUND, Caption, LETTER, Patch, Picture};
use crate::city::{Point, Rect, Size};

/// The side of a tile in pixels, with the most tiles that a picture of that scale has.
const SCALES: [(i32, usize); 5] = [(32, 3_000), (16, 60_000), (8, 250_000), (4, 1_000_000), (2, usize::MAX)];

struct Canvas {
    size: Size,
    /// Red, green and blue.
    pixels: Vec<[u8; 3]>,
    /// The side of a tile.
    scale: i32,
}

pub fn write(picture: &Picture, out: impl io::Write) -> io::Result<()> {
    let scale = SCALES.iter().find(|&&(_, most)| picture.size.tiles() <= most).map_or(1, |&(scale, _)| scale);
    // DreamMist's art is shown pixel for pixel.
    let scale = if picture.atlas.sheets.is_empty() { scale } else { scale.min(TILE) };
    let size = Size::new(picture.size.width * scale, picture.size.height * scale);
    let [red, green, blue, _] = BACKGROUND.0;
    let mut canvas = Canvas { size, pixels: vec![[red, green, blue]; size.tiles()], scale };
    let sprites: Vec<_> = picture.atlas.sprites.iter().map(|sprite| resized(sprite, scale)).collect();
    for patch in picture.terrain.iter().chain(&picture.figures) {
        canvas.fill(patch, &sprites[patch.sprite]);
    }
    for caption in &picture.captions {
        canvas.letter(caption);
    }

    let mut encoder = Encoder::new(out, size.width as u32, size.height as u32);
    encoder.set_color(ColorType::Rgb);
    // Tiles repeat, and filters would only hide that from the compression.
    encoder.set_compression(Compression::Balanced);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// Each pixel is the mean of those that it covers.
fn resized(sprite: &Sprite, side: i32) -> Vec<Color> {
    let covered = (TILE / side).max(1);
    let mean = |at: Point| {
        let colors = || {
            Rect::new(at.x * TILE / side, at.y * TILE / side, covered, covered)
                .points()
                .map(|at| sprite.get(at.x, at.y))
        };
        let opacity: u32 = colors().map(|color| u32::from(color.opacity())).sum();
        let channel = |channel: usize| {
            colors()
                .map(|color| u32::from(color.0[channel]) * u32::from(color.opacity()))
                .sum::<u32>()
                .checked_div(opacity)
                .unwrap_or(0) as u8
        };
        Color([channel(0), channel(1), channel(2), (opacity / (covered * covered) as u32) as u8])
    };
    Size::new(side, side).at_zero().points().map(mean).collect()
}

fn blend(pixel: &mut [u8; 3], color: Color) {
    let [red, green, blue, _] = if color.opacity() == 255 {
        color.0
    } else {
        color.over(Color([pixel[0], pixel[1], pixel[2], 255])).0
    };
    *pixel = [red, green, blue];
}

impl Canvas {
    fn fill(&mut self, &Patch { area, .. }: &Patch, sprite: &[Color]) {
        let rows = area.origin.y * self.scale..area.rows().end * self.scale;
        for (y, colors) in rows.zip(sprite.chunks(self.scale as usize).cycle()) {
            let start = y as usize * self.size.width as usize + (area.origin.x * self.scale) as usize;
            let row = &mut self.pixels[start..start + (area.size.width * self.scale) as usize];
            for (pixel, &color) in row.iter_mut().zip(colors.iter().cycle()) {
                blend(pixel, color);
            }
        }
    }

    fn rect(&mut self, rect: Rect, color: Color) {
        for at in rect.overlap(self.size.at_zero()).into_iter().flat_map(Rect::points) {
            blend(&mut self.pixels[at.y as usize * self.size.width as usize + at.x as usize], color);
        }
    }

    /// Letters do not shrink with the tiles.
    fn letter(&mut self, Caption { at, text, is_title }: &Caption) {
        let (dot, corner) =
            ((self.scale / TILE).max(1), Point::new(at.x * self.scale / TILE, at.y * self.scale / TILE));
        if *is_title {
            self.rect(
                Size::new(text.chars().count() as i32 * LETTER * dot, LETTER * dot).at(corner).grown(2 * dot),
                BACKGROUND.faded(210),
            );
        }
        let color = if *is_title { WHITE } else { WHITE.faded(130).over(INK) };
        for (position, letter) in (0..).zip(text.chars()) {
            let glyph = |letter| {
                BASIC_FONTS
                    .get(letter)
                    .or(LATIN_FONTS.get(letter))
                    .or(GREEK_FONTS.get(letter))
                    .or(HIRAGANA_FONTS.get(letter))
            };
            let rows = glyph(letter).or(glyph('?')).unwrap_or_default();
            for own in Size::new(LETTER, LETTER)
                .at_zero()
                .points()
                .filter(|own| rows[own.y as usize] >> own.x & 1 == 1)
            {
                self.rect(
                    Size::new(dot, dot)
                        .at(corner + Point::new((position * LETTER + own.x) * dot, own.y * dot)),
                    color,
                );
            }
        }
    }
}
