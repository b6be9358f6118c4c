//! A PNG or a WebP, as pixels.

use std::io::Cursor;

use image_webp::WebPDecoder;
use png::{ColorType, Decoder, Encoder, Transformations};

use super::sprite::Color;

/// In pixels. The built-in sheet's atlas has 2,034.
const LONGEST_SIDE: u32 = 4096;

pub struct Image {
    pub width: u32,
    pub height: u32,
    /// Red, green, blue and opacity, in reading order.
    pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn new(width: u32, height: u32, color_at: impl Fn(u32, u32) -> Option<Color>) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| color_at(x, y).unwrap_or_default().0).collect() }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let decoded = if bytes.starts_with(b"RIFF") { Self::of_webp(bytes) } else { Self::of_png(bytes) };
        decoded.map_err(|cause| format!("it is not a whole PNG or WebP picture: {cause}"))
    }

    fn of_png(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (size, channels) = (reader.info().size(), reader.output_color_type().0.samples());
        Self::of_samples(size, channels, |samples| Ok(reader.next_frame(samples).map(drop)?))
    }

    fn of_webp(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = WebPDecoder::new(Cursor::new(bytes))?;
        let (size, channels) = (decoder.dimensions(), 3 + usize::from(decoder.has_alpha()));
        Self::of_samples(size, channels, |samples| Ok(decoder.read_image(samples)?))
    }

    fn of_samples(
        (width, height): (u32, u32),
        channels: usize,
        read: impl FnOnce(&mut [u8]) -> Result<(), Box<dyn std::error::Error>>,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        if width.max(height) > LONGEST_SIDE {
            return Err(format!("a side is longer than {LONGEST_SIDE} pixels").into());
        }
        let mut samples = vec![0; (width * height) as usize * channels];
        read(&mut samples)?;
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, opacity] => [red, green, blue, opacity],
            [red, green, blue] => [red, green, blue, 255],
            [grey, opacity] => [grey, grey, grey, opacity],
            _ => [samples[0], samples[0], samples[0], 255],
        };
        Ok(Self { width, height, pixels: samples.chunks_exact(channels).map(pixel).collect() })
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }

    pub fn get(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.width && y < self.height).then(|| Color(self.pixels[(y * self.width + x) as usize]))
    }
}
