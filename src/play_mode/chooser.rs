//! Answers the engine: by dice where the game rolls them, and else as the person has.

use std::cell::RefCell;
use std::slice;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::beats::{name_of, pages};
use crate::battle::Creature;
use crate::catalog::{Dir, Evolution, Item, PartOfDay, Species, Term, fold, kit};
use crate::city::Action;
use crate::diagnostic::all_of;
use crate::duel::{Entrant, commentary, health_for_engine};
use crate::engine::{
    Asset, Bag, Battle, Choices, Event, Events, Foe, Health, NpcId, Outcome, Pokemon, Pool, Question, World,
};

/// What the person has settled beforehand, so as not to be asked at every step.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Settings {
    /// Whether a step in a zone can meet a wild Pokémon. Rods and rocks always can.
    pub wild: bool,
    /// On the maps that follow the clock.
    pub period: PartOfDay,
}

/// A question that waits for the person.
#[derive(Debug, Serialize)]
pub struct Prompt {
    text: String,
    /// Each with the letter that picks it, if it has one.
    pub(super) options: Vec<(String, Option<char>)>,
    /// The option that backs out.
    cancel: Option<usize>,
}

impl Prompt {
    /// `way_out` is the label of a last option, which backs out.
    pub(super) fn of_list(text: String, labels: impl Iterator<Item = String>, way_out: Option<&str>) -> Self {
        let mut options: Vec<_> = labels.map(|label| (label, None)).collect();
        let cancel = way_out.map(|_| options.len());
        options.extend(way_out.map(|label| (label.into(), None)));
        Self { text, options, cancel }
    }
}

impl Events for &RefCell<Vec<Event>> {
    fn push(&mut self, event: Event) {
        self.borrow_mut().push(event);
    }
}

pub struct Chooser<'a> {
    pub world: &'a World<'a>,
    pub settings: Settings,
    pub dice: Rng,
    pub answers: slice::Iter<'a, usize>,
    /// Before the input.
    pub money: u32,
    pub badges: u32,
    pub events: &'a RefCell<Vec<Event>>,
    /// The first question that has no answer, and how many events came before it.
    pub open: Option<(Prompt, usize)>,
    /// For each battle, the lines that tell it, if it was fought out.
    pub commentaries: Vec<Vec<String>>,
}

impl Chooser<'_> {
    /// With no answer left the input still has to end, and all that it does from here on is thrown away.
    fn ask(&mut self, prompt: Prompt) -> Option<usize> {
        let answer = self.answers.next().copied();
        if answer.is_none() && self.open.is_none() {
            self.open = Some((prompt, self.events.borrow().len()));
        }
        answer
    }

    /// One of a list, or none if there is a `way_out` and they take it.
    fn pick(
        &mut self,
        text: String,
        among: impl Iterator<Item = String>,
        way_out: Option<&str>,
    ) -> Option<usize> {
        let prompt = Prompt::of_list(text, among, way_out);
        let cancel = prompt.cancel;
        self.ask(prompt).filter(|&answer| Some(answer) != cancel)
    }

    fn money(&self) -> u32 {
        self.events.borrow().iter().fold(self.money, |money, event| match *event {
            Event::Got(Asset::Money, amount) => money.saturating_add(amount),
            Event::Spent(Asset::Money, amount) => money.saturating_sub(amount),
            _ => money,
        })
    }

    /// The engine keeps no HP or moves, so whoever can fight starts fresh.
    fn fight_out(&mut self, battle: Battle, party: &mut [Pokemon], bag: &mut Bag) -> (Outcome, Vec<String>) {
        let enter = |own: &Pokemon| {
            let mut creature = Creature::new(own.species, own.level, &mut self.dice);
            creature.held = own.held;
            if own.health == Health::Fainted {
                creature.hp = 0;
            }
            creature
        };
        let mut entrant =
            Entrant { party: party.iter().map(enter).collect(), bag: bag.clone(), badges: self.badges };
        let mut log = Vec::new();
        let duel = entrant.fight(self.world, battle, 0, self.dice.u64(..), &mut log);
        for (pokemon, own) in party.iter_mut().zip(&entrant.party) {
            (pokemon.level, pokemon.health, pokemon.held) = (own.level(), health_for_engine(own), own.held);
        }
        *bag = entrant.bag;
        (duel.outcome, commentary(&log, &duel))
    }

    fn describe(&self, foe: Foe) -> String {
        match foe {
            Foe::Trainer { npc, boost } => {
                let team = self.world.person(npc).npc.trainer.iter().flat_map(|trainer| &trainer.team);
                let members = team.filter_map(|member| {
                    let level = member.level.saturating_add(boost.into()).clamp(1, 100);
                    Some(format!("{} {level}", Species::numbered(member.species)?.name()))
                });
                format!("A battle with {}: {}.", name_of(self.world, npc), all_of(members))
            }
            Foe::Wild { species, level, .. } => format!("A wild {} of level {level}.", species.name()),
            Foe::Raid { species, level, .. } => format!("A raid on {} of level {level}.", species.name()),
        }
    }
}

impl Choices for Chooser<'_> {
    fn answer(&mut self, question: Question) -> bool {
        let text = match question {
            Question::Ask(id) => match self.world.action(id).source {
                Action::Ask { text, .. } => pages(text).pop().unwrap_or_default(),
                _ => String::new(),
            },
            Question::FieldMove(id) => {
                format!(
                    "Use {} on {}?",
                    fold(self.world.person(id).npc.hm().unwrap_or_default()),
                    name_of(self.world, id)
                )
            }
            Question::PickBerries(_) => "Pick the berries?".into(),
            Question::Raid(_) => "Start the raid?".into(),
            Question::AnotherRepel => "Use another Repel?".into(),
            Question::TakeBack => "Pay the fee, and take your Pokémon back?".into(),
        };
        let options = vec![("Yes".into(), Some('y')), ("No".into(), Some('n'))];
        self.ask(Prompt { text, options, cancel: Some(1) }) == Some(0)
    }

    fn partner(&mut self, among: &[Species]) -> usize {
        self.pick("Pick a partner.".into(), among.iter().map(|species| species.name().into()), None)
            .unwrap_or(0)
    }

    fn period(&mut self) -> PartOfDay {
        self.settings.period
    }

    fn encounter(&mut self, pool: Pool, chance: f64) -> Option<(Species, u8)> {
        let is_after_step = || self.events.borrow().iter().any(|event| matches!(event, Event::Moved { .. }));
        if !self.settings.wild && is_after_step() || self.dice.f64() >= chance {
            return None;
        }
        let wild = self.dice.choice(pool.entries().collect::<Vec<_>>())?;
        Some((wild.species, self.dice.u8(wild.lowest..=wild.highest)))
    }

    fn wander(&mut self, _: NpcId) -> (Dir, bool) {
        (self.dice.choice(Dir::ALL).copied().unwrap_or_default(), self.dice.bool())
    }

    fn purchase(&mut self, stock: &[Item]) -> Option<(Item, u32)> {
        let (money, price) = (self.money(), |item: Item| item.price().unwrap_or(0));
        let affordable: Vec<_> = stock.iter().copied().filter(|&item| price(item) <= money).collect();
        let labels = affordable.iter().map(|&item| format!("{} for {}", fold(item.key()), price(item)));
        let bought =
            self.pick(format!("You have {money} money. What will you buy?"), labels, Some("Leave"))?;
        Some((*affordable.get(bought)?, 1))
    }

    fn battle(
        &mut self,
        battle @ &Battle { foe, .. }: &Battle,
        party: &mut [Pokemon],
        bag: &mut Bag,
    ) -> Outcome {
        let ball =
            kit::BALLS.into_iter().find(|&ball| bag[ball] > 0).filter(|_| matches!(foe, Foe::Wild { .. }));
        let mut ways = vec![("Win", 'w', Outcome::Won), ("Win, and gain a level", 'g', Outcome::Won)];
        if ball.is_some() || matches!(foe, Foe::Raid { .. }) {
            ways.push(("Catch it", 'c', Outcome::Caught));
        }
        if foe.pokemon().is_some() {
            ways.push(("Run", 'r', Outcome::Fled));
        }
        ways.push(("Lose", 'l', Outcome::Lost));
        let keyed = ways.iter().map(|&(label, key, _)| (label, key)).chain([("Let a bot fight it", 'f')]);
        let options = keyed.map(|(label, key)| (label.into(), Some(key))).collect();
        let answer = self.ask(Prompt { text: self.describe(foe), options, cancel: None });
        if answer == Some(ways.len()) {
            let (outcome, lines) = self.fight_out(*battle, party, bag);
            self.commentaries.push(lines);
            return outcome;
        }
        self.commentaries.push(Vec::new());
        let Some(&(_, key, outcome)) = answer.and_then(|answer| ways.get(answer)) else {
            return Outcome::Won;
        };
        if let Some(lead) = party.iter_mut().find(|own| key == 'g' && own.health != Health::Fainted) {
            lead.level = lead.level.saturating_add(1);
        }
        if let Some(ball) = ball.filter(|_| outcome == Outcome::Caught) {
            bag.take(ball);
        }
        outcome
    }

    fn is_female(&mut self, species: Species) -> bool {
        species.female_eighths().is_some_and(|eighths| self.dice.u8(..8) < eighths)
    }

    fn evolution(&mut self, pokemon: &Pokemon, ways: &[Evolution]) -> Option<usize> {
        let text = format!("{} can evolve.", pokemon.species.name());
        self.pick(text, ways.iter().map(|way| format!("Into {}", way.into.name())), Some("Stop it"))
    }

    fn boarder(&mut self, party: &[Pokemon]) -> Option<usize> {
        let names = party.iter().map(|own| format!("{} {}", own.species.name(), own.level));
        self.pick("Who is to stay at the Day Care?".into(), names, Some("Nobody"))
    }
}
