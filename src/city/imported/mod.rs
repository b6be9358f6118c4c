//! A city as DreamMist's import leaves it, which is the game that players get.
//!
//! [`read`](super::read) has already made the JSON fit the model. What import changes beyond that is here.

mod limits;
#[cfg(test)]
mod tests;
mod tiles;

pub use limits::{Change, ChangeKind};
pub use tiles::{add_crowns, crowns};

use super::{City, Decimal};
use crate::catalog::zones;

/// What import makes of a city.
#[derive(Debug, Default)]
pub struct AsImported {
    /// Its sheets are [resolved](City::resolve_sheets).
    pub city: City,
    /// What its author would not have wanted changed.
    pub changes: Vec<Change>,
}

impl City {
    pub fn imported(&self) -> AsImported {
        let mut city = self.clone();
        let mut changes = limits::enforce(&mut city);
        for (index, map) in city.maps.iter_mut().enumerate() {
            changes.extend(tiles::update(map).map(|at| Change::grass_moved(index, at)));
        }
        city.fill_in_defaults();
        city.resolve_sheets();
        AsImported { city, changes }
    }

    /// Gives what is unset or 0 the value that import gives it.
    pub fn fill_in_defaults(&mut self) {
        for zone in &mut self.zones {
            if zone.color == 0 {
                zone.color = zones::COLOR_ON_IMPORT;
            }
            if zone.rate.0 == 0.0 {
                zone.rate = Decimal(zones::RATE_ON_IMPORT);
            }
        }
        for map in &mut self.maps {
            map.region = map.outdoor.then(|| map.region.unwrap_or_default());
        }
    }
}
