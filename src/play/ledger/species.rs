//! The Pokémon that the story can ask for, and what evolves into them.

use std::collections::BTreeSet;

use super::{Asset, Fact, Ledger};
use crate::catalog::{Evolution, Item, Species, kit};
use crate::check::subject::Subject;
use crate::city::{Action, Check};

/// A Pokémon that is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    /// Any Water type.
    Surfer,
    Species(i32),
}

/// The ways to have a [`Want`].
pub struct Ownership {
    pub want: Want,
    /// Having one, or one that evolves into it by itself.
    pub outright: Fact,
    /// Having one that evolves into it with these items.
    pub by_items: Vec<(Fact, Vec<&'static str>)>,
}

impl Want {
    /// Each set of items with which a species is, or becomes, what is wanted.
    fn ways_from(self, species: Species) -> Vec<Vec<&'static str>> {
        let is_it = match self {
            Self::Surfer => species.is_water(),
            Self::Species(number) => species.number() == number,
        };
        if is_it {
            return vec![Vec::new()];
        }
        let onwards = |way: Evolution| {
            let items: Vec<_> = way.items().map(Item::key).collect();
            self.ways_from(way.into).into_iter().map(move |more| [&items[..], &more].concat())
        };
        species.evolutions().flat_map(onwards).collect()
    }
}

impl Ledger<'_> {
    pub(super) fn add_wants(&mut self, subject: &Subject) {
        let has_surf = subject.world.boards.iter().any(|board| !board.surf.is_empty());
        let mut wants = BTreeSet::from_iter(has_surf.then_some(Want::Surfer));
        let mut species = BTreeSet::from(kit::FREE_PARTNERS);
        species.extend(subject.city.zones.iter().flat_map(|zone| &zone.creatures).map(|wild| wild.species));
        for who in subject.everyone() {
            species.extend(
                who.npc.creature.iter().map(|creature| creature.species).chain(who.npc.story.reward.species),
            );
        }
        for scene in &subject.scenes {
            Action::each(scene.actions, &mut |action| match action {
                Action::If { check: Check::Pokemon { species }, .. } if !self.is_idle(action) => {
                    wants.extend([Want::Species(*species)])
                }
                Action::Pokemon { species: given, .. } => species.extend([given]),
                Action::Starter { species: offered, .. } => species.extend(offered),
                _ => {}
            });
        }
        for want in wants {
            let mut ownership = Ownership { want, outright: self.fact(), by_items: Vec::new() };
            species
                .iter()
                .filter_map(|&number| Species::numbered(number))
                .for_each(|species| self.add_ways(&mut ownership, species));
            self.wants.push(ownership);
        }
    }

    fn add_ways(&mut self, ownership: &mut Ownership, species: Species) {
        let ways = ownership.want.ways_from(species);
        if ways.is_empty() {
            return;
        }
        let mut fact = ownership.outright;
        if !ways.iter().any(Vec::is_empty) {
            fact = self.fact();
            ways.iter().flatten().for_each(|item| self.ask_for(Asset::Item(item), 1));
            ownership.by_items.extend(ways.into_iter().map(|items| (fact, items)));
        }
        self.catches.entry(species.number()).or_default().push(fact);
    }

    /// What getting a Pokémon makes true, beside having one.
    pub fn facts_of_species(&self, species: i32) -> &[Fact] {
        self.catches.get(&species).map_or(&[], Vec::as_slice)
    }

    pub fn ownership(&self, want: Want) -> Option<&Ownership> {
        self.wants.iter().find(|ownership| ownership.want == want)
    }
}
