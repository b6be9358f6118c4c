//! The host of a real game.

mod menu;
mod party;

use super::{
    Asset, Battle, Choices, Condition, Effect, Event, Events, Flag, Health, Host, NpcId, Outcome, Question,
    Save, World,
};
use crate::catalog::{Item, ItemKind};
use crate::city::Point;

pub struct Live<'l, 'c, C, E> {
    pub world: &'l World<'c>,
    pub save: &'l mut Save,
    pub choices: &'l mut C,
    pub events: &'l mut E,
}

impl<C: Choices, E: Events> Live<'_, '_, C, E> {
    fn give(&mut self, asset: Asset, amount: u32) {
        if amount > 0 {
            self.save[asset] = self.save[asset].saturating_add(amount);
            self.emit(Event::Got(asset, amount));
        }
    }

    /// Says whether there was any to take.
    fn take(&mut self, asset: Asset, amount: u32) -> bool {
        let taken = amount.min(self.save[asset]);
        if taken > 0 {
            self.save[asset] -= taken;
            self.emit(Event::Spent(asset, taken));
        }
        taken > 0
    }

    fn ask(&mut self, question: Question) -> bool {
        let yes = self.choices.answer(question);
        self.emit(Event::Answered(question, yes));
        yes
    }

    /// It is refused while another is active.
    fn use_repel(&mut self, item: Item) {
        if let ItemKind::Repel { steps } = item.kind()
            && self.save.repel.is_none()
            && self.take(Asset::Item(item), 1)
        {
            self.save.repel = Some((item, steps));
        }
    }
}

impl<C: Choices, E: Events> Host for Live<'_, '_, C, E> {
    fn choices(&mut self) -> &mut impl Choices {
        self.choices
    }

    fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    fn test(&mut self, condition: Condition) -> bool {
        let save = &*self.save;
        match condition {
            Condition::Flag(flag) => save.has(self.world, flag),
            Condition::AtLeast(asset, amount) => save[asset] >= amount,
            Condition::InParty(species) => save.party.iter().any(|own| own.species == species),
            Condition::HasPokemon => !save.party.is_empty(),
            Condition::CanFight | Condition::HasFollower => save.lead().is_some(),
            Condition::CanSurf => save.party.iter().any(|own| own.species.is_water()),
            Condition::Repels(level) => {
                save.repel.is_some() && save.lead().is_some_and(|lead| lead.level > level)
            }
        }
    }

    fn apply(&mut self, effect: Effect) {
        match effect {
            Effect::Set(flag) => self.save.set(self.world, flag, true),
            Effect::Give(asset, amount) => self.give(asset, amount),
            Effect::Take(asset, amount) => drop(self.take(asset, amount)),
            Effect::TopUp(item, count) => {
                self.give(Asset::Item(item), count.saturating_sub(self.save.bag[item]))
            }
            Effect::HalveMoney => drop(self.take(Asset::Money, self.save.money / 2)),
            Effect::Receive(species, level) => self.receive(species, level),
            Effect::Heal => {
                for pokemon in &mut self.save.party {
                    pokemon.health = Health::Full;
                }
                self.emit(Event::Healed);
            }
            Effect::Rematched(trainer) => {
                self.save.set(self.world, Flag::Woken(trainer), false);
                self.save.rematches.insert(trainer, self.rematches(trainer).saturating_add(1));
            }
        }
    }

    fn count_step(&mut self, _: Point) -> bool {
        self.save.steps += 1;
        let Some((item, left)) = self.save.repel.take() else { return false };
        if left > 1 {
            self.save.repel = Some((item, left - 1));
            return false;
        }
        self.emit(Event::RepelRanOut);
        if self.save.bag[item] > 0 && self.ask(Question::AnotherRepel) {
            self.use_repel(item);
        }
        true
    }

    fn rematches(&self, trainer: NpcId) -> u8 {
        self.save.rematches.get(&trainer).copied().unwrap_or(0)
    }

    fn fight(&mut self, battle: &Battle) -> Outcome {
        self.play_battle(battle)
    }

    fn visit_day_care(&mut self) {
        match self.save.boarder {
            Some((pokemon, since)) => self.take_back(pokemon, since),
            None => self.board(),
        }
    }
}
