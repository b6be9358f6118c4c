/// The source of every chance.
pub trait Luck {
    /// From 0 up to 1, evenly.
    fn roll(&mut self) -> f64;

    fn chance(&mut self, probability: f64) -> bool {
        self.roll() < probability
    }

    fn percent(&mut self, chance: u8) -> bool {
        self.chance(f64::from(chance) / 100.0)
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.roll() * bound as f64) as usize
    }
}

impl Luck for fastrand::Rng {
    fn roll(&mut self) -> f64 {
        self.f64()
    }
}
