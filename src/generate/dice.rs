//! Random numbers and noise that are the same everywhere.

use std::ops::RangeInclusive;

use fastnoise_lite::{FastNoiseLite, NoiseType};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::city::Point;

/// PCG's stream is fixed by its definition. How `rand` maps a stream to a range is not, so that is done here.
pub struct Dice(Pcg32);

/// Smooth noise. It takes only arithmetic that IEEE 754 defines exactly.
pub struct Noise(FastNoiseLite);

impl Dice {
    pub fn new(seed: u32) -> Self {
        // Neighbouring seeds are spread out, since PCG's first numbers would otherwise be alike.
        Self(Pcg32::new(u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15), seed.into()))
    }

    /// From 0 to one less than `sides`, or 0 if there are none.
    pub fn below(&mut self, sides: i32) -> i32 {
        ((u64::from(self.0.next_u32()) * sides.max(0) as u64) >> 32) as i32
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len() as i32) as usize).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as i32 + 1) as usize);
        }
    }

    /// Its hills are about `wavelength` tiles apart.
    pub fn noise(&mut self, wavelength: i32) -> Noise {
        let mut noise = FastNoiseLite::with_seed(self.0.next_u32() as i32);
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(0.7 / wavelength as f32));
        Noise(noise)
    }
}

impl Noise {
    /// From -100 to 100.
    pub fn at(&self, at: Point) -> i32 {
        // At 0,0 all seeds give 0.
        (self.0.get_noise_2d(at.x as f32 + 200.0, at.y as f32 + 300.0) * 100.0) as i32
    }
}
