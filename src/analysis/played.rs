use std::sync::OnceLock;

use crate::check::Finding;
use crate::city::{AsImported, Change, City, Labels};

/// The game that players get: a city as import leaves it, with the names of what is left.
#[derive(Debug)]
pub struct Played {
    pub city: City,
    pub labels: Labels,
    pub changes: Vec<Change>,
    /// What the checks find, worked out by whichever thread asks first. All ask with the same advice and effort.
    pub checked: OnceLock<Vec<Finding>>,
}

impl Played {
    pub fn of(written: &City, labels: &Labels) -> Self {
        let (AsImported { city, changes }, mut labels) = (written.imported(), labels.clone());
        labels.maps.truncate(city.maps.len());
        Self { city, labels, changes, checked: OnceLock::new() }
    }
}
