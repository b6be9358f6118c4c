//! What players see: previews, the art that they are drawn with, and `mistc art`.

mod downloading;
mod previews;
mod real_art;

use std::io::Cursor;

use serde_json::Value;

use crate::support::Folder;

/// Red, green and blue, in reading order.
#[derive(PartialEq)]
struct Pixels {
    width: usize,
    colors: Vec<[u8; 3]>,
}

impl Pixels {
    fn of(png: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut samples).unwrap();
        let colors = samples.chunks(frame.color_type.samples()).map(|own| [own[0], own[1], own[2]]).collect();
        Self { width: frame.width as usize, colors }
    }

    /// The PNG that `mistc preview` writes with some arguments.
    fn previewed(folder: &Folder, arguments: &[&str]) -> Self {
        let outcome = folder.run(&[&["preview", "-o", "out.png"], arguments].concat());
        assert!(outcome.stderr.contains("wrote out.png"), "{}", outcome.stderr);
        Self::of(&folder.bytes("out.png"))
    }

    /// Of a picture with no margin and 16 pixels to a tile.
    fn tile(&self, x: usize, y: usize) -> Vec<[u8; 3]> {
        (y * 16..y * 16 + 16)
            .flat_map(|row| &self.colors[row * self.width + x * 16..][..16])
            .copied()
            .collect()
    }
}

/// The one colour of a frame of a made-up sheet.
fn color(frame: u32, mark: u8) -> [u8; 3] {
    [frame as u8, (frame >> 8) as u8, mark]
}

fn png(width: u32, height: u32, color_at: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    let samples: Vec<_> = (0..width * height).flat_map(|at| color_at(at % width, at / width)).collect();
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    bytes
}

fn sheet(columns: u32, rows: u32, mark: u8) -> Vec<u8> {
    png(columns * 16, rows * 16, |x, y| color(y / 16 * columns + x / 16, mark))
}

fn maps(city: &Value) -> impl Iterator<Item = &Value> {
    [city].into_iter().chain(city["interiors"].as_array().unwrap())
}
