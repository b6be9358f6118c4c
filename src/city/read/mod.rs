//! Reads a city's JSON the way DreamMist's importer does, but says what it repairs.
//!
//! Tiles, and the lengths of texts and lists, are left as written. [`City::imported`] changes those.

mod actions;
mod maps;
mod people;
mod reader;
mod repair;
mod shared;

use std::collections::HashMap;

pub use reader::Fields;
use reader::Reader;
pub use repair::{Repair, RepairKind};

use super::{City, FieldPath, Json, Segment};

/// A city as DreamMist would hold it after import.
#[derive(Debug, Default)]
pub struct Imported {
    pub city: City,
    pub repairs: Vec<Repair>,
    pub dropped: Dropped,
}

/// The entries that import leaves out, by the path of their list and in rising order.
#[derive(Debug, Default)]
pub struct Dropped(HashMap<FieldPath, Vec<usize>>);

pub fn import(json: &Json) -> Imported {
    let mut reader = Reader::default();
    let city = maps::city(json, &mut reader);
    Imported { city, repairs: reader.repairs, dropped: reader.dropped }
}

/// Reads one field into an object that exists already. The repairs' paths start at that object.
pub fn import_field<T: Fields>(target: &mut T, key: &str, json: &Json) -> Vec<Repair> {
    let mut reader = Reader::default();
    reader.field(target, key, json);
    reader.repairs
}

impl Dropped {
    /// Where a value of the imported city stands in the file.
    pub fn path_in_file(&self, path: &FieldPath) -> FieldPath {
        let mut in_file = FieldPath::default();
        for segment in &path.0 {
            let shifted = match (segment, self.0.get(&in_file)) {
                (&Segment::Index(index), Some(gaps)) => {
                    let kept_before = |position: usize| gaps[position] - position;
                    Segment::Index(
                        index + (0..gaps.len()).take_while(|&gap| kept_before(gap) <= index).count(),
                    )
                }
                _ => segment.clone(),
            };
            in_file.0.push(shifted);
        }
        in_file
    }
}
