//! The variables that stand for a save.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::relevance::{Kind, Relevance};
use crate::catalog::{Item, ItemKind, Species, kit};
use crate::engine::{Asset, Condition, Effect, Flag, Health, NpcId, Save, StepId, World};
use crate::prove::symbolic::Var;

/// More Repels than this let a player into nothing new, in any game but one that is made to need them.
const MOST_REPELS: u32 = 3;
/// What can be had without end is counted up to this many more than the game ever asks for.
const SPARE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Flag(Flag),
    /// Balls are counted together, and so are Repels, unless a cutscene names one.
    Asset(Asset),
    /// How many flags are set of the group at this position in [`Variables::groups`].
    Errands(usize),
    /// In the party and the box.
    Owned(Kind),
    /// None, one, or more Pokémon.
    Team,
    /// There has been a battle since the last healing, so medicine has an effect.
    Hurt,
    /// A Pokémon has fainted. In the box it stays so.
    Fainted,
    /// 0 if the Day Care is empty, 1 for a Pokémon of no kind, and then one number for each kind.
    Boarder,
    /// Someone has been [set adrift](super::strays). It is 0 for every real save.
    Adrift(NpcId),
    /// 0 before the first Save, and then a number for each place that it is worth telling apart.
    Saved,
}

pub struct Variables {
    /// Each with its maximum.
    list: Vec<(Quantity, u32)>,
    vars: FxHashMap<Quantity, Var>,
    /// The variable of each item that matters.
    items: [Option<Var>; Item::COUNT],
    pub kinds: Vec<Kind>,
    groups: Vec<Vec<Flag>>,
}

impl Variables {
    /// The value of [`Quantity::Saved`] for any other place.
    pub const SAVED_ELSEWHERE: u32 = u16::MAX as u32;

    pub fn new(world: &World, relevance: &Relevance) -> Self {
        let mut kinds: Vec<_> = relevance.kinds.values().copied().collect();
        kinds.sort_unstable();
        kinds.dedup();
        let mut all = Self {
            list: Vec::new(),
            vars: FxHashMap::default(),
            items: [None; Item::COUNT],
            kinds,
            groups: Vec::new(),
        };
        all.add(Quantity::Saved, Self::SAVED_ELSEWHERE);
        all.add(Quantity::Team, 2);
        all.add(Quantity::Fainted, 1);
        all.add(Quantity::Hurt, 1);
        all.add(Quantity::Boarder, 1 + all.kinds.len() as u32);
        for step in StepId::range(world.city.story.len()) {
            all.add(Quantity::Flag(Flag::Done(step)), 1);
        }
        let mut catches = 1;
        for kind in all.kinds.clone() {
            // One more than its forms that matter, so that one can be told from several.
            let most = if let Kind::Species(species) = kind { 1 + forms(relevance, species) } else { 2 };
            catches += most - 1;
            all.add(Quantity::Owned(kind), most);
        }
        let totals = totals(world, relevance);
        for &asset in &relevance.assets {
            let Total { given, asked, taken } = totals.get(&asset).copied().unwrap_or_default();
            let enough =
                given.saturating_add(asked).saturating_add(taken).saturating_add(SPARE).min(u32::MAX / 4);
            let Asset::Item(item) = asset else {
                all.add(Quantity::Asset(asset), if asset == Asset::Badges { given.max(1) } else { enough });
                continue;
            };
            let (counted_as, most) = match (item.kind(), relevance.pool(item)) {
                (ItemKind::Ball, Some(first)) => (first, catches.min(8)),
                (_, Some(first)) => (first, MOST_REPELS),
                // Of what nothing uses up, more than is asked for is no different.
                (ItemKind::Key | ItemKind::Rod | ItemKind::Evolve | ItemKind::Cord | ItemKind::Held, _)
                    if taken == 0 =>
                {
                    (item, asked.max(1))
                }
                _ => (item, enough),
            };
            all.items[item.index()] = Some(all.add(Quantity::Asset(Asset::Item(counted_as)), most));
        }
        all
    }

    pub fn add(&mut self, quantity: Quantity, max: u32) -> Var {
        *self.vars.entry(quantity).or_insert_with(|| {
            self.list.push((quantity, max));
            Var(self.list.len() as u32 - 1)
        })
    }

    pub fn get(&self, quantity: Quantity) -> Option<Var> {
        match quantity {
            Quantity::Asset(Asset::Item(item)) => self.items[item.index()],
            _ => self.vars.get(&quantity).copied(),
        }
    }

    pub fn asset(&self, asset: Asset) -> Option<Var> {
        self.get(Quantity::Asset(asset))
    }

    pub fn flag(&self, flag: Flag) -> Option<Var> {
        self.get(Quantity::Flag(flag))
    }

    pub fn quantity(&self, var: Var) -> Quantity {
        self.list[var.index()].0
    }

    pub fn max(&self, var: Var) -> u32 {
        self.list[var.index()].1
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = Var> + ExactSizeIterator + use<> {
        (0..self.list.len() as u32).map(Var)
    }

    /// Makes the first of some flags' variables a count of them all.
    pub fn count_together(&mut self, group: &[Var]) {
        let flags = group
            .iter()
            .filter_map(|&var| if let Quantity::Flag(flag) = self.quantity(var) { Some(flag) } else { None });
        self.groups.push(flags.collect());
        self.vars.retain(|_, var| !group.contains(var));
        self.list[group[0].index()] = (Quantity::Errands(self.groups.len() - 1), group.len() as u32);
    }

    /// Keeps some of the variables, in a new order, and gives the new number of each.
    pub fn reorder(&mut self, order: &[Var]) -> Vec<Var> {
        let mut renamed = vec![Var(0); self.list.len()];
        for (new, old) in (0..).zip(order) {
            renamed[old.index()] = Var(new);
        }
        self.list = order.iter().map(|var| self.list[var.index()]).collect();
        for var in self.vars.values_mut().chain(self.items.iter_mut().flatten()) {
            *var = renamed[var.index()];
        }
        renamed
    }

    /// The value of [`Quantity::Boarder`] for a Pokémon.
    pub fn boarder(&self, kind: Option<Kind>) -> u32 {
        self.kinds.iter().position(|&own| Some(own) == kind).map_or(1, |position| position as u32 + 2)
    }

    /// The values that stand for a real save. `saved` is that of [`Quantity::Saved`].
    pub fn values(&self, world: &World, relevance: &Relevance, save: &Save, saved: u32) -> Vec<u32> {
        let kind_of = |species| relevance.kinds.get(&species).copied();
        let value = |&(quantity, max): &(Quantity, u32)| match quantity {
            Quantity::Flag(flag) => save.has(world, flag).into(),
            Quantity::Errands(group) => {
                self.groups[group].iter().filter(|&&flag| save.has(world, flag)).count() as u32
            }
            Quantity::Asset(Asset::Item(_)) | Quantity::Adrift(_) => 0,
            Quantity::Asset(asset) => save[asset].min(max),
            Quantity::Owned(kind) => {
                max.min(save.owned().filter(|own| kind_of(own.species) == Some(kind)).count() as u32)
            }
            Quantity::Team => max.min(save.owned().count() as u32),
            Quantity::Hurt => (relevance.counts_medicine()
                && save.party.iter().any(|own| own.health == Health::Hurt))
            .into(),
            Quantity::Fainted => save.owned().any(|own| own.health == Health::Fainted).into(),
            Quantity::Boarder => save.boarder.map_or(0, |(own, _)| self.boarder(kind_of(own.species))),
            Quantity::Saved => saved,
        };
        let mut values: Vec<u32> = self.list.iter().map(value).collect();
        for item in relevance.items() {
            if let Some(var) = self.items[item.index()] {
                values[var.index()] = values[var.index()].saturating_add(save.bag[item]).min(self.max(var));
            }
        }
        values
    }
}

/// How many of a species and its evolutions have a kind of their own.
fn forms(relevance: &Relevance, species: Species) -> u32 {
    let own = u32::from(relevance.kinds.get(&species) == Some(&Kind::Species(species)));
    own + relevance.ways_to_evolve(species).iter().map(|way| forms(relevance, way.into)).sum::<u32>()
}

/// All that the game gives, asks for and takes of something, if each place did so once.
#[derive(Clone, Copy, Default)]
struct Total {
    given: u32,
    asked: u32,
    taken: u32,
}

fn totals(world: &World, relevance: &Relevance) -> BTreeMap<Asset, Total> {
    let kit = kit::STARTING_ITEMS.map(|(item, count)| Effect::Give(Asset::Item(item), count));
    let mut effects = [&kit[..], &[Effect::Give(Asset::Money, kit::STARTING_MONEY)]].concat();
    for person in world.people.iter().flatten() {
        effects.extend(person.gift.map(|(item, count)| Effect::Give(Asset::Item(item), count)));
        effects.extend(person.reward());
        effects.extend(person.npc.has_team().then(|| Effect::Give(Asset::Money, person.prize(0))));
        if person.is_gym() {
            effects.extend([
                Effect::Give(Asset::Badges, 1),
                Effect::Give(Asset::Item(kit::BALL), kit::GYM_BALLS),
            ]);
        }
    }
    for &species in relevance.kinds.keys() {
        let items = relevance.ways_to_evolve(species).into_iter().flat_map(|way| way.items());
        effects.extend(items.map(|item| Effect::Take(Asset::Item(item), 1)));
    }
    let mut totals = BTreeMap::<_, Total>::new();
    for action in &world.actions {
        effects.extend(action.op.effects());
        if let Some(Condition::AtLeast(asset, amount)) = action.op.condition() {
            let total = totals.entry(asset).or_default();
            total.asked = total.asked.max(amount);
        }
    }
    for effect in effects {
        let (sum, amount) = match effect {
            Effect::Give(asset, amount) => (&mut totals.entry(asset).or_default().given, amount),
            Effect::Take(asset, amount) => (&mut totals.entry(asset).or_default().taken, amount),
            _ => continue,
        };
        *sum = sum.saturating_add(amount);
    }
    // The money must also reach for all that has to be bought.
    let cost = |item: Item| {
        let total = totals.get(&Asset::Item(item)).copied().unwrap_or_default();
        item.price().unwrap_or(0).saturating_mul(total.asked.saturating_add(total.taken).max(1))
    };
    let shopping = relevance.items().filter(|_| world.has_shop).map(cost).fold(0, u32::saturating_add);
    let money = totals.entry(Asset::Money).or_default();
    money.asked = money.asked.saturating_add(shopping);
    totals
}
