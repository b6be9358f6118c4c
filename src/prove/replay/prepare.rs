//! What a real player has to do first, for a move to go as the model has it.

use super::player::Player;
use crate::catalog::{Dir, EvolveBy, Item, ItemKind, Species, Term, kit};
use crate::city::TileSet;
use crate::engine::{Health, Input, Pokemon, Save};
use crate::prove::model::{Decision, Growth, Kind};

impl Player<'_, '_> {
    fn is_of(&self, pokemon: &Pokemon, kind: Kind) -> bool {
        self.relevance.kinds.get(&pokemon.species) == Some(&kind)
    }

    /// Takes one that passes a test out of the box, unless one is in the party. `keeps` says who is not to make room.
    pub fn bring(
        &mut self,
        test: impl Fn(&Self, &Pokemon) -> bool,
        keeps: impl Fn(&Self, &Pokemon) -> bool,
    ) -> Option<usize> {
        if !self.state.save.party.iter().any(|own| test(self, own)) {
            let slot = self.state.save.boxed.iter().position(|own| test(self, own))?;
            if self.state.save.party.len() == Save::PARTY_SIZE {
                let spare = self.state.save.party.iter().rposition(|own| !keeps(self, own))?;
                self.press(Input::Deposit(spare));
            }
            self.press(Input::Withdraw(slot));
        }
        self.state.save.party.iter().position(|own| test(self, own))
    }

    /// Puts all that pass a test into the box.
    fn leave(&mut self, test: impl Fn(&Self, &Pokemon) -> bool) -> Option<()> {
        self.bring(|player, own| !test(player, own), |_, _| false)?;
        while let Some(slot) = self.state.save.party.iter().position(|own| test(self, own)) {
            self.press(Input::Deposit(slot));
        }
        Some(())
    }

    /// Gets the party ready to walk: able to fight and, if it can be, to surf.
    pub fn fit_out(&mut self) {
        let is_able = |_: &Self, own: &Pokemon| own.health != Health::Fainted;
        let swims = |_: &Self, own: &Pokemon| own.species.is_water();
        if !self.state.save.boxed.is_empty() {
            self.bring(is_able, |_, _| false);
            self.bring(swims, |_, _| false);
        }
        // One who has fainted stays so only in the box.
        if self.state.save.party.iter().any(|own| own.health == Health::Fainted && !own.species.is_water()) {
            self.leave(|_, own| own.health == Health::Fainted && !own.species.is_water());
        }
    }

    pub fn arrange_party(&mut self, decisions: &[Decision]) -> Option<()> {
        let is_wanted = |player: &Self, own: &Pokemon| {
            decisions
                .iter()
                .any(|decision| matches!(*decision, Decision::Brings(kind, true) if player.is_of(own, kind)))
        };
        let is_any = |test: fn(&Decision) -> bool| decisions.iter().any(test);
        let needs_two = is_any(|own| {
            matches!(
                own,
                Decision::Board(_)
                    | Decision::Battle(
                        _,
                        crate::prove::model::Tactics { waste: crate::prove::model::Waste::Faint, .. }
                    )
            )
        });
        if needs_two && self.state.save.party.len() < 2 {
            self.press(Input::Withdraw(0));
        }
        for &decision in decisions {
            match decision {
                Decision::Brings(kind, true) => {
                    // It may be one that the move itself gives, which then needs room.
                    let is_there = self.bring(|player, own| player.is_of(own, kind), is_wanted).is_some();
                    if !is_there && self.state.save.party.len() == Save::PARTY_SIZE {
                        let spare = self
                            .state
                            .save
                            .party
                            .iter()
                            .rposition(|own| !is_wanted(self, own) && !own.species.is_water());
                        self.press(Input::Deposit(spare.unwrap_or(0)));
                    }
                }
                Decision::Brings(kind, false) => self.leave(|player, own| player.is_of(own, kind))?,
                Decision::Benched => self.leave(|_, own| own.health != Health::Fainted)?,
                Decision::Evolve(Growth { from, way, .. }) => {
                    self.hand_over(from, from.evolutions().nth(way)?.held)
                }
                _ => {}
            }
        }
        Some(())
    }

    fn hand_over(&mut self, species: Species, item: Option<Item>) {
        if let Some(slot) =
            self.state.save.party.iter().position(|own| own.species == species && own.held != item)
        {
            self.press(Input::Hold(slot, item));
        }
    }

    /// Uses an item from the menu, to make a species evolve or to be rid of it.
    pub fn use_item(&mut self, item: Item, target: Option<Species>, decisions: &[Decision]) -> Option<()> {
        let cap = self.world.cap(self.state.save.badges);
        let suits = |_: &Self, own: &Pokemon| match (target, item.kind()) {
            (Some(species), _) => own.species == species,
            (None, ItemKind::Medicine) => own.health == Health::Hurt,
            (None, ItemKind::Revive) => own.health == Health::Fainted,
            (None, _) => own.level < cap,
        };
        let slot = self.bring(suits, |_, _| false)?;
        let before = self.state.save.party[slot];
        let growth = decisions
            .iter()
            .find_map(|&own| if let Decision::Evolve(growth) = own { Some(growth) } else { None });
        for _ in before.level + 1..growth.map_or(0, |growth| growth.level) {
            self.press(Input::UseOn(item, slot));
        }
        let way = target.and_then(|species| self.relevance.ways_by_item(species, item).next());
        if let Some(way) = way {
            // The proof takes it that gender never blocks.
            self.state.save.party[slot].is_female = way.female.or(before.is_female);
            if way.by == EvolveBy::Trade || way.held.is_some() {
                self.hand_over(before.species, way.held);
            }
        }
        self.press_with(Input::UseOn(item, slot), decisions);
        if target.is_none() {
            // The engine keeps no hit points, and the proof takes it that there are always more to heal.
            self.state.save.party[slot].health = before.health;
        }
        Some(())
    }

    /// Walks to and fro on some tiles, for an even number of steps.
    fn pace(&mut self, steps: u64, dir: Dir) -> Option<()> {
        let is_calm =
            (0..steps).all(|step| !self.press(Input::Walk(if step % 2 == 0 { dir } else { dir.opposite() })));
        is_calm.then_some(())
    }

    pub fn room_to_pace(&self, calm: &TileSet) -> Option<Dir> {
        let is_calm = |dir: Dir| self.trial().pace(2, dir).is_some();
        Dir::ALL.iter().copied().find(|&dir| calm.contains(self.at().step(dir)) && is_calm(dir))
    }

    pub fn seek(&mut self, calm: &TileSet) -> Option<()> {
        let left = self.state.save.seeker_ready_at.saturating_sub(self.state.save.steps);
        if left > 0 {
            self.pace(left.next_multiple_of(2), self.room_to_pace(calm)?)?;
        }
        self.press(Input::Use(kit::VS_SEEKER));
        Some(())
    }

    /// One that is active has to wear off first.
    pub fn waste_repel(&mut self, item: Item, calm: &TileSet) -> Option<()> {
        if let Some((_, left)) = self.state.save.repel {
            let dir = self.room_to_pace(calm)?;
            for dir in [dir, dir.opposite()].repeat(usize::from(left).div_ceil(2)) {
                self.press(Input::Walk(dir));
            }
        }
        self.press(Input::Use(item));
        Some(())
    }

    /// Uses a Repel, and walks until it has just so many steps left.
    pub fn time_repel(&mut self, left: u64, calm: &TileSet) -> Option<()> {
        let is_at_hand =
            |item: &Item| matches!(item.kind(), ItemKind::Repel { .. }) && self.state.save.bag[*item] > 0;
        let (item, dir) = (self.relevance.items().find(is_at_hand)?, self.room_to_pace(calm)?);
        let ItemKind::Repel { steps } = item.kind() else { return None };
        let to_walk = u64::from(steps).checked_sub(left)?;
        if to_walk % 2 == 1 {
            self.press(Input::Walk(dir));
        }
        self.press(Input::Use(item));
        if to_walk % 2 == 1 {
            self.press(Input::Walk(dir.opposite()));
        }
        self.pace(to_walk - to_walk % 2, dir)
    }
}
