//! How the player's Pokémon come, grow and go.

use super::Live;
use crate::catalog::{Evolution, EvolveBy, Item, ItemKind, Species, kit};
use crate::engine::{
    Asset, Battle, Choices, Event, Events, Foe, Health, Host, MapId, Outcome, Pokemon, Question, Save,
};

/// It gives back half the hit points, and a Max Revive all.
const REVIVE: Item = Item::known("revive");

impl<C: Choices, E: Events> Live<'_, '_, C, E> {
    fn cap(&self) -> u8 {
        self.world.cap(self.save.badges)
    }

    pub(super) fn receive(&mut self, species: Species, level: u8) {
        let is_female = species.female_eighths().map(|eighths| match eighths {
            0 => false,
            8.. => true,
            _ => self.choices.is_female(species),
        });
        self.save.keep(Pokemon { species, level, health: Health::Full, held: None, is_female });
        self.emit(Event::Received(species));
    }

    /// Holds whatever [`Choices::battle`] says to the rules.
    pub(super) fn play_battle(&mut self, battle: &Battle) -> Outcome {
        let (party, bag, cap) = (self.save.party.clone(), self.save.bag.clone(), self.cap());
        let claimed = self.choices.battle(battle, &mut self.save.party, &mut self.save.bag);
        let mut has_thrown = false;
        for item in Item::all() {
            let is_usable = match item.kind() {
                ItemKind::Ball => matches!(battle.foe, Foe::Wild { .. }),
                kind => matches!(kind, ItemKind::Medicine | ItemKind::Revive),
            };
            let used = if is_usable { bag[item].saturating_sub(self.save.bag[item]) } else { 0 };
            self.save.bag[item] = bag[item];
            has_thrown |= self.take(Asset::Item(item), used) && item.kind() == ItemKind::Ball;
        }
        let outcome = match (battle.foe, claimed) {
            (Foe::Trainer { .. }, Outcome::Caught | Outcome::Fled) => Outcome::Won,
            (Foe::Wild { .. }, Outcome::Caught) if !has_thrown => Outcome::Won,
            _ => claimed,
        };
        if matches!(battle.foe, Foe::Raid { .. }) && outcome.is_victory() {
            // The best ball is thrown unasked, or else a free one.
            let best = kit::BALLS.into_iter().rfind(|&ball| self.save.bag[ball] > 0);
            self.take(Asset::Item(best.unwrap_or(kit::BALL)), 1);
        }
        for (now, before) in self.save.party.iter_mut().zip(&party) {
            now.level = now.level.min(cap).max(before.level);
        }
        if let Some((species, level)) = battle.foe.pokemon().filter(|_| outcome == Outcome::Caught) {
            self.receive(species, level);
        }
        for (slot, before) in party.iter().enumerate().filter(|_| outcome != Outcome::Lost) {
            let now = self.save.party[slot];
            if now.level > before.level && now.health != Health::Fainted {
                self.evolve_by_level(slot, battle.map);
            }
        }
        outcome
    }

    pub(super) fn evolve_by_level(&mut self, slot: usize, map: MapId) {
        let pokemon = self.save.party[slot];
        let mut others: Vec<_> = self.save.party.iter().map(|other| other.species).collect();
        others.remove(slot);
        let ways = pokemon.ways_by_level(self.world.period(map, self.choices), &others);
        if ways.is_empty() {
            return;
        }
        let Some(way) = self.choices.evolution(&pokemon, &ways).and_then(|index| ways.get(index)) else {
            return;
        };
        self.evolve(slot, way);
        if let Some(shell) = pokemon.species.evolutions().find(|way| way.by == EvolveBy::Shed)
            && self.save.party.len() < Save::PARTY_SIZE
            && self.take(Asset::Item(kit::BALL), 1)
        {
            self.receive(shell.into, pokemon.level);
        }
    }

    fn evolve(&mut self, slot: usize, way: &Evolution) {
        let from = self.save.party[slot].species;
        self.save.party[slot].evolve(way);
        self.emit(Event::Evolved(from, way.into));
    }

    /// An item is used up only if it has an effect. The engine keeps no hit points, so medicine heals fully.
    pub(super) fn use_on(&mut self, item: Item, slot: usize, map: MapId) {
        let Some(&pokemon) = self.save.party.get(slot) else { return };
        let way = pokemon.way_by_item(item);
        let helps = match item.kind() {
            // A berry is eaten only in battle, by the Pokémon that holds it.
            ItemKind::Medicine => pokemon.health == Health::Hurt && !item.can_be_held(),
            ItemKind::Revive => pokemon.health == Health::Fainted,
            ItemKind::Candy => pokemon.level < self.cap(),
            ItemKind::Evolve | ItemKind::Cord => way.is_some(),
            ItemKind::Ball
            | ItemKind::Repel { .. }
            | ItemKind::Rope
            | ItemKind::Held
            | ItemKind::Rod
            | ItemKind::Key => false,
        };
        if !helps || !self.take(Asset::Item(item), 1) {
            return;
        }
        if let Some(way) = way {
            self.evolve(slot, &way);
        } else if item.kind() == ItemKind::Candy {
            // A level adds hit points, so it also revives.
            let health = pokemon.health.min(Health::Hurt);
            self.save.party[slot] = Pokemon { level: pokemon.level + 1, health, ..pokemon };
            self.evolve_by_level(slot, map);
        } else {
            self.save.party[slot].health = if item == REVIVE { Health::Hurt } else { Health::Full };
        }
    }

    pub(super) fn board(&mut self) {
        if self.save.party.len() < 2 {
            return;
        }
        if let Some(slot) =
            self.choices.boarder(&self.save.party).filter(|&slot| slot < self.save.party.len())
        {
            let pokemon = Pokemon { health: Health::Full, ..self.save.party.remove(slot) };
            self.save.boarder = Some((pokemon, self.save.steps));
            self.emit(Event::Boarded(pokemon.species));
        }
    }

    /// It has gained a point of experience for each step, where level L takes L³, and has not evolved.
    pub(super) fn take_back(&mut self, pokemon: Pokemon, since: u64) {
        let experience = u64::from(pokemon.level).pow(3) + (self.save.steps - since);
        let levels = (pokemon.level..self.cap())
            .take_while(|&level| u64::from(level + 1).pow(3) <= experience)
            .count();
        let fee = kit::DAY_CARE_FEE * (1 + levels as u32);
        if self.ask(Question::TakeBack) && self.save.money >= fee {
            self.take(Asset::Money, fee);
            self.save.boarder = None;
            self.save.keep(Pokemon { level: pokemon.level + levels as u8, ..pokemon });
            self.emit(Event::Received(pokemon.species));
        }
    }
}
