//! The engine's host for a symbolic save. It is run once for each way that an input can play out.

use super::draft::Draft;
use super::edge::{Decision, Label, Notes, Role};
use super::layout::Layout;
use super::strays::Stray;
use super::{Doubt, Kind, Quantity, Relevance};
use crate::catalog::{self, Dir, Item, ItemKind, Layer, PartOfDay, Species, Term, kit};
use crate::city::{Actor, Point, TileSet};
use crate::engine::{
    ActionId, Asset, Battle, Choices, Condition, Effect, Event, Flag, Gait, Host, MapId, NpcId, Obstruction,
    Op, Outcome, Passage, Pool, Question, World,
};
use crate::prove::symbolic::Var;

/// What holds for every run of one move.
#[derive(Clone, Copy, Default)]
pub struct Setting<'s> {
    pub map: MapId,
    /// Leaves out all that is not forced, for a long row of inputs.
    pub is_careful: bool,
    /// An untracked trainer who is taken to be unbeaten.
    pub provoked: Option<usize>,
    /// Whether boulders or people may be anywhere.
    pub is_loose: bool,
    /// The only tiles that a player can get onto.
    pub bound: Option<&'s TileSet>,
    pub strays: &'s [Stray],
    /// Those whose walks are taken to end anywhere.
    pub diverted: &'s [usize],
    /// Whether the player is surfing, and cannot have lost the Pokémon for it.
    pub is_afloat: bool,
    /// Whether it is made to meet a wild Pokémon.
    pub is_hunt: bool,
}

/// What one run has come to.
#[derive(Default)]
pub struct Run {
    pub label: Label,
    pub notes: Notes,
    pub decisions: Vec<Decision>,
    pub events: u32,
    /// The tiles that the player has been on, where more than a step can move them.
    pub trodden: Vec<Point>,
    /// Whether there was a battle whose effects on the party were left out.
    pub has_sparred: bool,
    /// Those whose walks were left out.
    pub unseen: Vec<usize>,
    /// The tiles that are taken to be blocked, and by whom.
    pub obstructions: Vec<(Option<usize>, Point)>,
    /// Those who were to walk, and are not diverted.
    pub walkers: Vec<usize>,
    /// Whether the last thing that happened is a step of a slide, and whether a cutscene has walked the player.
    pub has_slid: bool,
    pub is_led: bool,
    /// Those who are left where something can lead them on from.
    pub restless: Vec<usize>,
    /// The last of the `npcs` who was in the player's way.
    pub blocker: Option<usize>,
    steps: u32,
    rolls: u32,
    /// The tile of the last step.
    at: Point,
    /// The zones in which a Pokémon could have appeared.
    zones: Vec<u32>,
    /// Whether the party has changed for the better since the input began.
    is_refreshed: bool,
    can_fight: Option<bool>,
}

pub struct Probe<'p, 'c> {
    pub world: &'p World<'c>,
    pub relevance: &'p Relevance,
    pub layout: &'p Layout,
    pub setting: Setting<'p>,
    pub draft: &'p mut Draft,
    pub run: Run,
}

impl Probe<'_, '_> {
    pub fn var(&self, quantity: Quantity) -> Option<Var> {
        self.draft.variables.get(quantity)
    }

    pub fn decide(&mut self, decision: Decision) {
        self.run.decisions.push(decision);
    }

    fn has_decided(&self, test: impl Fn(&Decision) -> bool) -> bool {
        self.run.decisions.iter().any(test)
    }

    /// Whether to try something that need not happen.
    pub fn tries(&mut self) -> bool {
        !self.setting.is_careful && !self.draft.is_void && !self.draft.odometer.flip()
    }

    /// None of some options, and then each.
    pub fn tries_one_of<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        let count = if self.setting.is_careful || self.draft.is_void { 0 } else { options.len() };
        options.get(self.draft.odometer.choose(count + 1).checked_sub(1)?).copied()
    }

    pub fn count_as(&mut self, role: Role) {
        self.run.label.role = self.run.label.role.max(role);
    }

    pub fn doubt(&mut self, doubt: Doubt) {
        self.run.label.doubt = self.run.label.doubt.filter(|_| !doubt.is_far_fetched()).or(Some(doubt));
    }

    pub fn require(&mut self, quantity: Quantity, bound: u32) {
        match self.var(quantity) {
            Some(var) => self.draft.require(var, bound),
            None => self.draft.is_void = true,
        }
    }

    pub fn add(&mut self, quantity: Quantity, amount: i64) {
        if let Some(var) = self.var(quantity) {
            self.draft.add(var, amount);
        }
    }

    /// Uses up an item. One that is not counted is never short.
    pub fn spend(&mut self, item: Item) {
        if let Some(var) = self.draft.variables.asset(Asset::Item(item)) {
            self.draft.spend(var, 1);
        }
    }

    pub fn pay(&mut self, amount: u32) {
        match self.draft.variables.asset(Asset::Money) {
            Some(money) => self.draft.require(money, amount),
            None => self.doubt(Doubt::Money),
        }
    }

    pub fn kind(&self, species: Species) -> Option<Kind> {
        self.relevance.kinds.get(&species).copied()
    }

    /// The variable of a flag, or the value that it is taken to have.
    fn flag(&mut self, flag: Flag) -> Result<Var, bool> {
        let is_tracked = |id: NpcId| self.layout.parts[id.index].is_tracked;
        let assumed = match flag {
            Flag::Done(_) => None,
            Flag::Triggered(id) => {
                let mut sharers = self.world.triggers[id.map].iter().zip(&self.layout.live_triggers);
                (!sharers.any(|(own, &is_live)| is_live && own.spent == Some(flag))).then_some(true)
            }
            Flag::Beaten(id) => (!is_tracked(id)).then_some(self.setting.provoked != Some(id.index)),
            Flag::Taken(id) => {
                let person = self.world.person(id);
                match person.npc.role {
                    catalog::Role::Item => (!is_tracked(id)).then_some(false),
                    _ => person.gift.is_none_or(|(item, _)| !self.relevance.counts(item)).then_some(true),
                }
            }
            Flag::Approached(id) | Flag::Played(id) => (!is_tracked(id)).then_some(true),
            // Berries and raids come back.
            Flag::Harvested(_) | Flag::Woken(_) => Some(false),
        };
        assumed.map_or_else(|| Ok(self.draft.variables.add(Quantity::Flag(flag), 1)), Err)
    }

    /// Whether a flag is set, for every save that plays out like this.
    pub fn knows(&mut self, flag: Flag) -> bool {
        self.flag(flag).map_or_else(|assumed| assumed, |var| self.draft.knows_at_least(var, 1) == Some(true))
    }

    fn has_pokemon(&mut self) -> bool {
        self.world.has_free_partner
            || self.var(Quantity::Team).is_some_and(|team| self.draft.is_at_least(team, 1))
    }

    fn can_fight(&mut self) -> bool {
        if !self.has_pokemon() {
            return false;
        }
        if self.run.can_fight.is_none() && !self.run.is_refreshed {
            let is_benched = self.setting.provoked.is_none() && self.run.rolls == 0 && self.tries();
            if is_benched {
                self.require(Quantity::Fainted, 1);
                self.count_as(Role::Mishap);
                self.decide(Decision::Benched);
            }
            self.run.can_fight = Some(!is_benched);
        }
        self.run.is_refreshed || self.run.can_fight == Some(true)
    }

    /// A player with two Pokémon or more can leave any kind in the box.
    pub fn brings(&mut self, kind: Kind, may_box: bool) -> bool {
        let owned = self.var(Quantity::Owned(kind));
        if self.has_decided(|&own| own == Decision::Brings(kind, false))
            || !owned.is_some_and(|owned| self.draft.is_at_least(owned, 1))
        {
            return false;
        }
        if self.has_decided(|&own| own == Decision::Brings(kind, true)) {
            return true;
        }
        let is_boxed = may_box && self.tries();
        if is_boxed {
            self.keep_another(kind);
        }
        self.decide(Decision::Brings(kind, !is_boxed));
        !is_boxed
    }

    /// The party cannot be empty.
    fn keep_another(&mut self, boxed: Kind) {
        self.require(Quantity::Team, 2);
        let is_alone = !self.has_decided(|own| matches!(own, Decision::Brings(_, false)))
            && self.var(Quantity::Owned(boxed)).is_none_or(|owned| !self.draft.is_at_least(owned, 2));
        if is_alone {
            return;
        }
        if !self.relevance.counts_others {
            return self.doubt(Doubt::Party);
        }
        let others: Vec<_> = self.draft.variables.kinds.iter().copied().filter(|&own| own != boxed).collect();
        let kept = self.tries_one_of(&others);
        self.draft.is_void |= !kept.is_some_and(|kept| self.brings(kept, false));
    }

    fn can_surf(&mut self) -> bool {
        let relevance = self.relevance;
        self.setting.is_afloat && !self.layout.minds_swimmers
            || relevance.swimmers.iter().any(|&kind| self.brings(kind, self.layout.minds_swimmers))
    }

    fn wants_rematch(&mut self, id: NpcId) -> bool {
        let is_possible = self.relevance.counts(kit::VS_SEEKER) && self.world.person(id).can_be_woken();
        let wants = is_possible && self.tries();
        if wants {
            self.require(Quantity::Asset(Asset::Item(kit::VS_SEEKER)), 1);
            self.decide(Decision::Seek);
        }
        wants
    }

    pub fn receive(&mut self, species: Species) {
        self.add(Quantity::Team, 1);
        self.run.is_refreshed = true;
        if let Some(kind) = self.kind(species) {
            self.add(Quantity::Owned(kind), 1);
            self.run.decisions.retain(|&own| own != Decision::Brings(kind, false));
            self.decide(Decision::Brings(kind, true));
        }
    }

    /// Each item that matters, and enough of the rest to lose any sum that can be lost.
    fn purchases(&self, stock: &[Item]) -> Vec<(Item, u32)> {
        let (wanted, mut rest): (Vec<_>, Vec<_>) =
            stock.iter().partition(|&&item| self.relevance.counts(item));
        let mut purchases: Vec<_> = wanted.into_iter().map(|item| (item, 1)).collect();
        if self.relevance.assets.contains(&Asset::Money) {
            rest.retain(|item: &Item| item.price().is_some_and(|price| price > 0));
            rest.sort_by_key(|item| item.price());
            let price = |item: Item| item.price().unwrap_or(1);
            for (position, &item) in rest.iter().enumerate() {
                if !rest[..position].iter().any(|&cheaper| price(item) % price(cheaper) == 0) {
                    purchases.push((item, 1));
                }
            }
            // Buying in bulk leads to nothing new, but gets there in fewer rounds of the search.
            purchases
                .extend(rest.first().into_iter().flat_map(|&item| [4, 16, 64].map(|count| (item, count))));
        }
        purchases
    }
}

impl Choices for Probe<'_, '_> {
    fn answer(&mut self, question: Question) -> bool {
        let yes = !matches!(question, Question::Ask(_)) || self.draft.odometer.flip();
        self.decide(Decision::Answer(question, yes));
        yes
    }

    fn partner(&mut self, among: &[Species]) -> usize {
        let picked = self.draft.odometer.choose(among.len());
        self.decide(Decision::Partner(picked));
        picked
    }

    fn period(&mut self) -> PartOfDay {
        let known = self.run.decisions.iter().find_map(|own| match *own {
            Decision::Period(period) => Some(period),
            _ => None,
        });
        known.unwrap_or_else(|| {
            let period = self.tries_one_of(&[PartOfDay::Morning, PartOfDay::Night]).unwrap_or(PartOfDay::Day);
            self.decide(Decision::Period(period));
            period
        })
    }

    /// A second one in the same slide leads to nothing that two slides do not.
    fn encounter(&mut self, pool: Pool, chance: f64) -> Option<(Species, u8)> {
        self.run.rolls += 1;
        // After a step, a hunt nearby may do as well.
        let zone = self.world.city.maps[self.setting.map][Layer::Zone].get(self.run.at);
        let is_redundant = self.run.steps > 0
            && (self.run.zones.contains(&zone)
                || !self.setting.is_hunt && self.layout.near_hunts.contains(self.run.at));
        if chance <= 0.0 || is_redundant || self.has_decided(|own| matches!(own, Decision::Encounter(..))) {
            return None;
        }
        self.run.zones.extend((self.run.steps > 0).then_some(zone));
        let mut kinds: Vec<_> =
            pool.entries().map(|wild| (self.kind(wild.species), wild.lowest, wild.species)).collect();
        kinds.sort_unstable();
        kinds.dedup_by_key(|&mut (kind, ..)| kind);
        let (_, level, species) = self.tries_one_of(&kinds)?;
        self.decide(Decision::Encounter(self.run.rolls - 1, species, level));
        Some((species, level))
    }

    fn wander(&mut self, _: NpcId) -> (Dir, bool) {
        let (dir, steps) = (Dir::ALL[self.draft.odometer.choose(4)], self.draft.odometer.flip());
        self.decide(Decision::Wander(dir, steps));
        (dir, steps)
    }

    fn purchase(&mut self, stock: &[Item]) -> Option<(Item, u32)> {
        if self.has_decided(|own| matches!(own, Decision::Purchase(..))) {
            return None;
        }
        let (item, count) = self.tries_one_of(&self.purchases(stock))?;
        self.pay(item.price().unwrap_or(0).saturating_mul(count));
        self.run.label.is_waste = true;
        self.decide(Decision::Purchase(item, count));
        Some((item, count))
    }
}

impl Host for Probe<'_, '_> {
    fn choices(&mut self) -> &mut impl Choices {
        self
    }

    fn emit(&mut self, event: Event) {
        let notes = &mut self.run.notes;
        let is_step =
            matches!(event, Event::Moved { who: Actor::Player, gait: Gait::Walk | Gait::Embark, .. });
        self.run.events += 1;
        self.run.has_slid = matches!(event, Event::Moved { gait: Gait::Slide, .. });
        notes.is_step = is_step && self.run.events == 1;
        match event {
            Event::Moved { who: Actor::Player, to, .. } if self.layout.moves_player => {
                self.run.trodden.push(to)
            }
            Event::Blocked { who: Actor::Player, by: Obstruction::Occupant(Actor::Npc(index)), .. }
                if !notes.leaves =>
            {
                self.run.blocker = Some(index)
            }
            Event::Triggered(id) => notes.trigger = notes.trigger.or(Some(id.index)),
            Event::Met(id) | Event::Cleared(id) => {
                // Of two on one tile, the first is in the way of the second.
                if notes.person.is_none() && !notes.leaves && self.layout.parts[id.index].is_cover {
                    self.run.blocker = Some(id.index);
                }
                notes.person = notes.person.or(Some(id.index));
            }
            Event::Arrived(_, passage) => notes.leaves |= passage != Passage::Blackout,
            _ => {}
        }
    }

    fn test(&mut self, condition: Condition) -> bool {
        match condition {
            Condition::Flag(Flag::Woken(id)) => self.wants_rematch(id),
            Condition::Flag(flag) => {
                self.flag(flag).map_or_else(|assumed| assumed, |var| self.draft.is_at_least(var, 1))
            }
            Condition::AtLeast(asset, amount) => match self.draft.variables.asset(asset) {
                Some(var) => self.draft.is_at_least(var, amount),
                // Only a shop asks for money that is not counted, and the rest cannot be had.
                None => amount == 0 || asset == Asset::Money,
            },
            Condition::InParty(species) => self.brings(Kind::Species(species), true),
            Condition::HasPokemon => self.has_pokemon(),
            Condition::CanFight => self.can_fight(),
            Condition::CanSurf => self.can_surf(),
            Condition::HasFollower | Condition::Repels(_) => false,
        }
    }

    fn apply(&mut self, effect: Effect) {
        let variables = &self.draft.variables;
        match effect {
            Effect::Set(flag) => {
                if let Ok(var) = self.flag(flag) {
                    self.draft.set(var, 1);
                }
            }
            Effect::Give(Asset::Money, amount)
                if self.setting.provoked.is_some() && variables.asset(Asset::Money).is_some() =>
            {
                self.doubt(Doubt::Prizes);
                self.add(Quantity::Asset(Asset::Money), amount.into());
            }
            Effect::Give(asset, amount) => self.add(Quantity::Asset(asset), amount.into()),
            Effect::Take(asset, amount) => self.add(Quantity::Asset(asset), -i64::from(amount)),
            Effect::TopUp(item, count) => {
                if let Some(var) = variables.asset(Asset::Item(item)) {
                    self.draft.change(var, |change, max| change.then_raise_to(count.min(max)));
                }
            }
            Effect::HalveMoney => {
                if let Some(money) = variables.asset(Asset::Money) {
                    self.run.label.is_waste = true;
                    self.draft.change(money, |change, _| change.then_halve());
                }
            }
            Effect::Receive(species, _) => self.receive(species),
            Effect::Heal => {
                self.run.is_refreshed = true;
                if self.relevance.counts_medicine() {
                    self.add(Quantity::Hurt, -1);
                }
            }
            Effect::Rematched(_) => {}
        }
    }

    /// A Repel can be timed to run out on any step, so the model keeps it in the bag until then.
    fn count_step(&mut self, at: Point) -> bool {
        (self.run.steps, self.run.at) = (self.run.steps + 1, at);
        if !self.layout.eventful.contains(at) || self.has_decided(|own| matches!(own, Decision::RepelEnds(_)))
        {
            return false;
        }
        let relevance = self.relevance;
        let Some(repel) = self.tries_one_of(&relevance.repels) else { return false };
        debug_assert!(matches!(repel.kind(), ItemKind::Repel { .. }));
        self.spend(repel);
        self.count_as(Role::Mishap);
        self.decide(Decision::RepelEnds(self.run.steps));
        true
    }

    fn rematches(&self, _: NpcId) -> u8 {
        0
    }

    fn fight(&mut self, battle: &Battle) -> Outcome {
        self.play_battle(battle)
    }

    fn visit_day_care(&mut self) {
        self.use_day_care();
    }

    fn skips(&mut self, action: ActionId) -> bool {
        let passer_by = self.layout.passing_walks.get(&action).copied();
        self.run.unseen.extend(passer_by.filter(|index| !self.run.unseen.contains(index)));
        match self.world.action(action).op {
            Op::Move(Actor::Player, _) => self.run.is_led = true,
            Op::Come(index) | Op::Back(index) | Op::Move(Actor::Npc(index), _) if passer_by.is_none() => {
                self.note_walk(index)
            }
            _ => {}
        }
        passer_by.is_some() || !self.relevance.is_live(action)
    }

    fn is_obstructed(&mut self, at: Point) -> bool {
        if self.run.notes.leaves {
            return false;
        }
        if self.setting.bound.is_some_and(|bound| !bound.contains(at))
            && !self.has_decided(Decision::is_defeat)
        {
            return true;
        }
        self.is_in_the_way(at)
    }

    fn overlooks(&mut self, watcher: NpcId) -> bool {
        if self.setting.strays.iter().any(|stray| stray.id == watcher) && self.tries() {
            self.suppose_away(watcher.index);
            return true;
        }
        self.run.steps > 0 && self.is_forestalled(watcher, self.run.at)
    }
}
