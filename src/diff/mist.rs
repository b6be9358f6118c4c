//! The lines of Mist that make each change, in the names that the old source has.

use super::Comparison;
use super::restate::pairs;
use crate::decompile::{self, KnownNames};
use crate::saves::Matches;

impl Comparison<'_> {
    pub(super) fn write_mist(&mut self) {
        let parts: Vec<_> = self.changes.iter().filter_map(|change| change.part.as_ref()).collect();
        if parts.is_empty() {
            return;
        }
        let known = if self.old.is_source { self.known_names() } else { KnownNames::default() };
        let excerpts = decompile::excerpts(&self.new.city, &self.restated, &known, &parts);
        for (change, excerpt) in self.changes.iter_mut().filter(|change| change.part.is_some()).zip(excerpts)
        {
            change.mist = Some(excerpt).filter(|excerpt| !excerpt.is_empty());
        }
    }

    fn known_names(&self) -> KnownNames {
        fn carried(matches: &Matches, name: impl Fn(usize) -> Option<String>) -> Vec<Option<String>> {
            matches.iter().map(|old| name((*old)?)).collect()
        }
        let labels = &self.old.labels;
        let mut known = KnownNames {
            maps: carried(&self.pairing.maps, |old| Some(labels.maps[old].clone())),
            steps: carried(&self.pairing.steps, |old| Some(labels.steps[old].clone())),
            zones: carried(&self.zones, |old| Some(labels.zones[old].clone())),
            people: vec![Vec::new(); self.pairing.maps.len()],
            triggers: vec![Vec::new(); self.pairing.maps.len()],
        };
        for (earlier, map) in pairs(&self.pairing.maps) {
            known.people[map] = carried(&self.pairing.people[map], |old| labels.npcs[earlier][old].clone());
            known.triggers[map] =
                carried(&self.pairing.triggers[map], |old| Some(labels.triggers[earlier][old].clone()));
        }
        known
    }
}
