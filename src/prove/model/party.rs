//! What battles, the Day Care and the bag can do to a symbolic party.

use super::edge::{Decision, Growth, Role, Tactics, Waste};
use super::probe::Probe;
use super::relevance::LevelUp;
use super::{Doubt, Kind, Quantity};
use crate::catalog::{Evolution, Item, ItemKind, Species, kit};
use crate::engine::{Asset, Battle, Foe, Outcome, Question, can_evolve_by_level};

impl Probe<'_, '_> {
    pub(super) fn play_battle(&mut self, &Battle { foe, .. }: &Battle) -> Outcome {
        let others: &[Outcome] = match foe {
            Foe::Trainer { .. } => &[Outcome::Lost],
            Foe::Wild { .. } | Foe::Raid { .. } => &[Outcome::Caught, Outcome::Fled, Outcome::Lost],
        };
        // Each way that a battle can change the party would multiply the ways through a cutscene.
        let is_detailed = foe.npc().is_none() || self.layout.has_detailed_battles;
        self.run.has_sparred |= !is_detailed;
        // A slide can go on from a blackout into the same battle. A third time leads nowhere new.
        let losses = self.run.decisions.iter().filter(|own| own.is_defeat()).count();
        let others = &others[..others.len() - usize::from(losses >= 2)];
        let outcome = self.tries_one_of(others).unwrap_or(Outcome::Won);
        let waste =
            self.tries_one_of(&self.ways_to_waste(foe, outcome, is_detailed)).unwrap_or(Waste::Nothing);
        self.decide(Decision::Battle(foe.npc(), Tactics { outcome, waste }));
        if self.relevance.counts_medicine() {
            self.add(Quantity::Hurt, 1);
        }
        if is_detailed
            && waste == Waste::Nothing
            && (outcome == Outcome::Won || outcome == Outcome::Caught && foe.npc().is_some())
        {
            self.grow();
        }
        if waste == Waste::Faint {
            self.faint();
        }
        self.throw(foe, outcome);
        self.waste(waste);
        match (outcome, foe.pokemon()) {
            (Outcome::Caught, Some((species, _))) => self.receive(species),
            (Outcome::Won, Some((species, _))) => {
                self.run.label.is_waste |=
                    matches!(foe, Foe::Wild { npc: Some(_), .. }) && self.kind(species).is_some();
            }
            (Outcome::Lost, _) => {
                self.count_as(Role::Mishap);
                // Among loose boulders it nearly always leads where saving, continuing and then losing does.
                if self.setting.is_loose && !self.layout.boulders.is_empty() {
                    self.count_as(Role::Lure);
                }
            }
            _ => {}
        }
        outcome
    }

    fn faint(&mut self) {
        self.require(Quantity::Team, 2);
        self.add(Quantity::Fainted, 1);
        // It is the way to use up a Revive.
        if !self.relevance.items().any(|item| item.kind() == ItemKind::Revive) {
            self.count_as(Role::Mishap);
        }
    }

    pub(super) fn spar(&mut self) {
        self.doubt(Doubt::Battles(self.setting.map));
        if self.tries() { self.faint() } else { self.grow() }
    }

    fn ways_to_waste(&self, foe: Foe, outcome: Outcome, can_faint: bool) -> Vec<Waste> {
        // A battle that can be had again does each of these in a battle of its own.
        if foe.npc().is_none() && outcome != Outcome::Fled {
            return Vec::new();
        }
        let can_be_used = |kind| match kind {
            ItemKind::Ball => matches!(foe, Foe::Wild { .. }),
            kind => matches!(kind, ItemKind::Medicine | ItemKind::Revive),
        };
        let usable = self.relevance.counted.iter().filter(|item| can_be_used(item.kind()));
        let mut ways: Vec<_> = usable.clone().map(|&item| Waste::All(item)).collect();
        ways.extend(usable.filter(|_| outcome == Outcome::Fled).map(|&item| Waste::One(item)));
        ways.extend((can_faint && outcome != Outcome::Lost).then_some(Waste::Faint));
        ways
    }

    /// The ball that catches. A raid throws the best one unasked, or a free one.
    fn throw(&mut self, foe: Foe, outcome: Outcome) {
        let balls = self.relevance.counted.iter().filter(|item| item.kind() == ItemKind::Ball);
        let balls: Vec<_> = balls.filter_map(|&ball| self.draft.variables.asset(Asset::Item(ball))).collect();
        let is_raid = matches!(foe, Foe::Raid { .. });
        if balls.is_empty() || !(outcome == Outcome::Caught || is_raid && outcome.is_victory()) {
            return;
        }
        let mut in_turn = (0..balls.len())
            .map(|position| balls[if is_raid { balls.len() - 1 - position } else { position }]);
        match in_turn.find(|&ball| self.draft.is_at_least(ball, 1)) {
            Some(ball) => {
                self.draft.add(ball, -1);
                self.run.label.is_waste = true;
            }
            None => self.draft.is_void |= !is_raid,
        }
    }

    fn waste(&mut self, waste: Waste) {
        let (Waste::One(item) | Waste::All(item)) = waste else { return };
        self.spend(item);
        if waste == Waste::All(item) {
            self.add(Quantity::Asset(Asset::Item(item)), -i64::from(u32::MAX));
        }
        self.run.label.is_waste = true;
        if item.kind() == ItemKind::Ball {
            self.count_as(Role::Mishap);
        }
    }

    /// Lets one Pokémon gain as many levels as the cap allows, and evolve.
    pub(super) fn grow(&mut self) {
        let relevance = self.relevance;
        if let Some(way) = self.tries_one_of(&relevance.ways_by_level) {
            self.grow_by(way);
        }
    }

    fn grow_by(&mut self, LevelUp { from, position, way, shell }: LevelUp) {
        let world = self.world;
        let period = world.period(self.setting.map, self);
        let lowest = self.relevance.species.get(&from).map_or(1, |&level| level + 1);
        let level = (lowest..=100).find(|&level| can_evolve_by_level(from, &way, level, period));
        let badges = (0..world.city.rules.caps.len().max(1) as u32)
            .find(|&badges| level.is_some_and(|level| world.cap(badges) >= level));
        let Some((level, badges)) = level.zip(badges) else { return self.draft.is_void = true };
        if badges > 0 {
            self.require(Quantity::Asset(Asset::Badges), badges);
        }
        if let Some(partner) = way.partner {
            self.draft.is_void |= !self.brings(Kind::Species(partner), false);
        }
        self.decide(Decision::Evolve(Growth { from, way: position, level }));
        self.evolve(from, &way);
        if let Some(shell) = shell {
            self.spend(kit::BALL);
            self.receive(shell);
        }
    }

    fn evolve(&mut self, from: Species, way: &Evolution) {
        self.draft.is_void |= !self.brings(Kind::Species(from), false);
        self.add(Quantity::Owned(Kind::Species(from)), -1);
        for item in way.items() {
            self.spend(item);
        }
        if let Some(kind) = self.kind(way.into) {
            self.add(Quantity::Owned(kind), 1);
        }
        self.run.label.is_waste = true;
    }

    /// Uses an item from the menu. On a species, it is to make that evolve.
    pub(super) fn use_item(&mut self, item: Item, target: Option<Species>) {
        self.run.label.is_waste = true;
        match (item.kind(), target) {
            (ItemKind::Candy, Some(species)) => {
                let ways = self.relevance.ways_by_level.iter().copied().filter(|own| own.from == species);
                let ways: Vec<_> = ways.collect();
                let way = ways[self.draft.odometer.choose(ways.len())];
                self.grow_by(way);
                // With no battle to help, each level takes a candy.
                let reached = self.run.decisions.iter().find_map(|own| match own {
                    Decision::Evolve(growth) => Some(growth.level),
                    _ => None,
                });
                let lowest = self.relevance.species.get(&species).copied().unwrap_or(1);
                for _ in lowest..reached.unwrap_or(lowest) {
                    self.spend(item);
                }
            }
            (_, Some(species)) => {
                let ways: Vec<_> = self.relevance.ways_by_item(species, item).collect();
                let way = ways[self.draft.odometer.choose(ways.len())];
                self.evolve(species, &way);
            }
            (kind, None) => {
                match kind {
                    ItemKind::Medicine => self.require(Quantity::Hurt, 1),
                    ItemKind::Revive => self.require(Quantity::Fainted, 1),
                    ItemKind::Candy => self.require(Quantity::Team, 1),
                    _ => {}
                }
                self.spend(item);
            }
        }
    }

    pub(super) fn use_day_care(&mut self) {
        let Some(boarder) = self.var(Quantity::Boarder) else { return };
        let kinds = self.draft.variables.kinds.iter().copied().map(Some);
        let kinds: Vec<_> =
            (!self.relevance.counts_others).then_some(None).into_iter().chain(kinds).collect();
        let Some(kind) = self.tries_one_of(&kinds) else {
            return self.decide(Decision::Answer(Question::TakeBack, false));
        };
        let (value, is_taken) = (self.draft.variables.boarder(kind), self.draft.is_at_least(boarder, 1));
        self.run.label.is_waste = true;
        if is_taken {
            self.draft.require(boarder, value);
            self.draft.is_void |= self.draft.is_at_least(boarder, value + 1);
            self.pay(kit::DAY_CARE_FEE);
            self.add(Quantity::Asset(Asset::Money), -i64::from(kit::DAY_CARE_FEE));
            self.decide(Decision::Answer(Question::TakeBack, true));
        } else {
            self.require(Quantity::Team, 2);
            self.draft.is_void |= kind.is_some_and(|kind| !self.brings(kind, false));
            self.decide(Decision::Board(kind));
        }
        self.draft.set(boarder, if is_taken { 0 } else { value });
        for quantity in [Quantity::Team].into_iter().chain(kind.map(Quantity::Owned)) {
            self.add(quantity, if is_taken { 1 } else { -1 });
        }
    }
}
