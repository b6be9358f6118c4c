use std::sync::atomic::{AtomicU64, Ordering};

use crate::city::Size;
use crate::engine::{Spot, World};

/// A count for each tile of each map, which all runs add to.
pub struct Heat(Vec<(Size, Vec<AtomicU64>)>);

impl Heat {
    pub fn new(world: &World) -> Self {
        let zeros = |size: Size| (size, (0..size.tiles()).map(|_| AtomicU64::new(0)).collect());
        Self(world.city.maps.iter().map(|map| zeros(map.size)).collect())
    }

    fn cell(&self, Spot { map, at }: Spot) -> Option<&AtomicU64> {
        let (size, counts) = &self.0[map];
        size.at_zero().contains(at).then(|| &counts[(at.y * size.width + at.x) as usize])
    }

    pub fn add(&self, spot: Spot) {
        if let Some(cell) = self.cell(spot) {
            cell.fetch_add(1, Ordering::Relaxed);
        }
    }

    pub fn get(&self, spot: Spot) -> u64 {
        self.cell(spot).map_or(0, |cell| cell.load(Ordering::Relaxed))
    }
}
