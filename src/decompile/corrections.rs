//! What earlier drafts have shown must be said outright.

use std::collections::{HashMap, HashSet};

use super::Difference;
use crate::city::{Extra, FieldPath, OUTSIDE};

#[derive(Default)]
pub struct Corrections {
    /// At least this many maps are written out, and not left to `staffed`.
    pub written_maps: usize,
    /// The maps whose spawn is not the one that the compiler finds.
    pub spawns: HashSet<usize>,
    /// Whether the city's id is not the one that the compiler derives.
    pub pins_city: bool,
    extras: HashMap<FieldPath, Extra>,
}

impl Corrections {
    /// Takes the mildest kind of correction that is open, since that may cure the other differences too: a
    /// warp follows its map's spawn. Says whether there was any.
    pub fn learn(&mut self, differences: &[Difference], first_staffed: usize) -> bool {
        self.write_out_rooms(differences, first_staffed)
            || self.spell_out(differences)
            || self.set(differences)
    }

    /// The fields of an object that only `extra` gets right.
    pub fn extras(&self, object: &FieldPath) -> Option<&Extra> {
        self.extras.get(object)
    }

    fn write_out_rooms(&mut self, differences: &[Difference], first_staffed: usize) -> bool {
        let last = differences.iter().map(|difference| difference.object.split_map().0).max();
        let Some(map) = last.filter(|&map| map >= first_staffed) else { return false };
        self.written_maps = map + 1;
        true
    }

    fn spell_out(&mut self, differences: &[Difference]) -> bool {
        let before = (self.spawns.len(), self.pins_city);
        for difference in differences {
            match (difference.object.split_map(), &*difference.field) {
                ((map, []), "spawn") => drop(self.spawns.insert(map)),
                ((OUTSIDE, []), "id") => self.pins_city = true,
                _ => {}
            }
        }
        before != (self.spawns.len(), self.pins_city)
    }

    fn set(&mut self, differences: &[Difference]) -> bool {
        let mut has_news = false;
        for Difference { object, field, wanted, .. } in differences {
            let extras = self.extras.entry(object.clone()).or_default();
            has_news |= extras.insert(field.clone(), wanted.clone()).is_none();
        }
        has_news
    }
}
