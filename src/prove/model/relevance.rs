//! Slicing: which items, species and actions can bear on where a player gets to, and on which steps they do.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use fixedbitset::FixedBitSet;

use super::Handover;
use crate::catalog::{Evolution, EvolveBy, Item, ItemKind, Method, Role, Species, kit};
use crate::city::Actor;
use crate::engine::{
    ActionId, Asset, Block, Body, Condition, Effect, MapId, Op, Parent, Person, Pool, World,
};

const FEW_TRAINERS: usize = 3;

/// Whether all that comes of meeting someone is a battle for a prize.
pub fn is_plain_trainer(person: &Person) -> bool {
    person.npc.has_team() && person.completes.is_none() && person.script.is_empty() && !person.is_gym()
}

/// The Pokémon that the model tells apart. All others only count towards the size of the team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Species(Species),
    /// Any Water type that stays one, and that nobody asks for.
    Swimmer,
    /// Any of the rest, where it matters who is left for the party.
    Other,
}

/// An evolution by level.
#[derive(Clone, Copy)]
pub struct LevelUp {
    pub from: Species,
    /// Among the evolutions of the species.
    pub position: usize,
    pub way: Evolution,
    /// What it leaves behind, if that has a kind.
    pub shell: Option<Species>,
}

pub struct Relevance {
    /// The actions that change something that matters, or lead to one that does.
    live: FixedBitSet,
    pub assets: BTreeSet<Asset>,
    /// Those that a cutscene tests or takes, and that thus stand for no other item.
    pub named: BTreeSet<Asset>,
    /// Every item that the game hands out.
    pub obtainable: BTreeSet<Item>,
    /// Every species that can be owned, with the lowest level at which it can be had.
    pub species: BTreeMap<Species, u8>,
    catchable: BTreeSet<Species>,
    asked_for: BTreeSet<Species>,
    pub kinds: BTreeMap<Species, Kind>,
    /// Whether every species has one.
    pub counts_others: bool,
    /// Whether a cutscene that matters asks for money.
    pub tests_money: bool,
    /// One item for each variable that counts items.
    pub counted: Vec<Item>,
    /// Those of them that are Repels.
    pub repels: Vec<Item>,
    /// The kinds that can surf.
    pub swimmers: Vec<Kind>,
    /// Whether there are more plain trainers than can be followed at no cost.
    pub has_many_trainers: bool,
    /// Whether one can be left at the Day Care, or evolve into one that cannot.
    pub can_lose_swimmer: bool,
    /// Those of each species that has a kind of its own.
    pub ways_by_level: Vec<LevelUp>,
    /// What can be used from the menu to some effect, and on which species.
    pub uses: Vec<(Item, Option<Species>)>,
}

impl Relevance {
    pub fn new(world: &World, counts_money: bool, handover: &Handover) -> Self {
        let mut relevance = Self {
            live: FixedBitSet::with_capacity(world.actions.len()),
            assets: handover.assets.clone(),
            named: BTreeSet::new(),
            obtainable: kit::STARTING_ITEMS
                .into_iter()
                .map(|(item, _)| item)
                .chain(handover.items.iter().copied())
                .collect(),
            species: handover.species.clone(),
            catchable: BTreeSet::new(),
            asked_for: handover.asked_for.clone(),
            kinds: BTreeMap::new(),
            counts_others: false,
            tests_money: false,
            counted: Vec::new(),
            repels: Vec::new(),
            swimmers: Vec::new(),
            has_many_trainers: world
                .people
                .iter()
                .flatten()
                .filter(|person| is_plain_trainer(person))
                .count()
                > FEW_TRAINERS,
            can_lose_swimmer: world.people.iter().flatten().any(|person| person.npc.role == Role::Daycare),
            ways_by_level: Vec::new(),
            uses: Vec::new(),
        };
        relevance.take_stock(world);
        relevance.mark_tools(world, counts_money);
        loop {
            let size = |own: &Self| (own.assets.len(), own.asked_for.len(), own.named.len());
            let before = size(&relevance);
            relevance.mark_actions(world);
            relevance.mark_species(world);
            if size(&relevance) == before {
                relevance.draw_up_lists();
                return relevance;
            }
        }
    }

    /// Gives a kind to each species that has none.
    pub fn count_others(&mut self) {
        self.counts_others = true;
        for &species in self.species.keys() {
            self.kinds.entry(species).or_insert(Kind::Other);
        }
    }

    fn draw_up_lists(&mut self) {
        self.counted =
            self.items().filter(|&item| self.pool(item).is_none_or(|first| first == item)).collect();
        self.repels = self
            .counted
            .iter()
            .copied()
            .filter(|item| matches!(item.kind(), ItemKind::Repel { .. }))
            .collect();
        let swimmers: BTreeSet<_> =
            self.kinds.iter().filter(|(species, _)| species.is_water()).map(|(_, &kind)| kind).collect();
        self.swimmers = swimmers.into_iter().rev().collect();
        let told: Vec<_> = self
            .kinds
            .iter()
            .filter(|&(_, &kind)| kind != Kind::Swimmer)
            .map(|(&species, _)| species)
            .collect();
        for &species in &told {
            let open = self.ways_to_evolve(species);
            self.can_lose_swimmer |= species.is_water() && open.iter().any(|way| !way.into.is_water());
            let by_level = species
                .evolutions()
                .enumerate()
                .filter(|(_, way)| way.by == EvolveBy::Level && open.contains(way));
            let shed = species.evolutions().find(|way| way.by == EvolveBy::Shed);
            let shell = shed.map(|way| way.into).filter(|shell| self.kinds.contains_key(shell));
            self.ways_by_level.extend(by_level.map(|(position, way)| LevelUp {
                from: species,
                position,
                way,
                shell,
            }));
        }
        for item in self.counted.clone() {
            let evolves = |&&species: &&Species| match item.kind() {
                ItemKind::Candy => self.ways_by_level.iter().any(|own| own.from == species),
                _ => self.ways_by_item(species, item).next().is_some(),
            };
            let targets: Vec<_> = told.iter().filter(evolves).map(|&species| (item, Some(species))).collect();
            // To have fewer Repels harms nobody, unless a cutscene asks for them.
            let can_be_wasted = match item.kind() {
                ItemKind::Repel { .. } => self.pool(item).is_none(),
                ItemKind::Medicine => !item.can_be_held(),
                kind => matches!(kind, ItemKind::Revive | ItemKind::Candy),
            };
            self.uses.extend(targets.into_iter().chain(can_be_wasted.then_some((item, None))));
        }
    }

    /// The Escape Rope, if it can be had and used.
    pub fn rope(&self) -> Option<Item> {
        self.counted.iter().copied().find(|item| item.kind() == ItemKind::Rope)
    }

    /// The item that stands for all balls, or for all Repels, unless a cutscene names one of them.
    pub fn pool(&self, item: Item) -> Option<Item> {
        let peers = || self.items().filter(|other| discriminant(&other.kind()) == discriminant(&item.kind()));
        let is_pooled = matches!(item.kind(), ItemKind::Ball | ItemKind::Repel { .. })
            && peers().all(|peer| !self.named.contains(&Asset::Item(peer)));
        peers().next().filter(|_| is_pooled)
    }

    /// The evolutions that using an item brings about.
    pub fn ways_by_item(&self, species: Species, item: Item) -> impl Iterator<Item = Evolution> {
        let is_used = move |way: &Evolution| {
            matches!(way.by, EvolveBy::Item(_) | EvolveBy::Trade) && way.items().next() == Some(item)
        };
        self.ways_to_evolve(species).into_iter().filter(is_used)
    }

    fn take_stock(&mut self, world: &World) {
        let mut effects = Vec::new();
        for person in world.people.iter().flatten() {
            self.obtainable.extend(person.gift.map(|(item, _)| item).into_iter().chain(person.stock()));
            effects.extend(person.reward());
            if let Some((species, level)) =
                person.pokemon().filter(|_| matches!(person.npc.role, Role::Wild | Role::Raid))
            {
                self.catchable.insert(species);
                effects.push(Effect::Receive(species, level));
            }
        }
        effects.extend(world.actions.iter().flat_map(|action| action.op.effects()));
        let partners =
            kit::FREE_PARTNERS.into_iter().filter(|_| world.has_free_partner).filter_map(Species::numbered);
        // What a Pokémon can evolve into hangs on the items, so they come first.
        effects.sort_by_key(|effect| matches!(effect, Effect::Receive(..)));
        for effect in effects.into_iter().chain(partners.map(|own| Effect::Receive(own, kit::PARTNER_LEVEL)))
        {
            match effect {
                Effect::Give(Asset::Item(item), _) => drop(self.obtainable.insert(item)),
                Effect::Receive(species, level) => self.note_species(species, level),
                _ => {}
            }
        }
        for wild in world.city.zones.iter().flat_map(|zone| Pool::everything(&zone.creatures)) {
            self.catchable.insert(wild.species);
            self.note_species(wild.species, wild.lowest);
        }
    }

    fn note_species(&mut self, species: Species, level: u8) {
        if self.species.get(&species).is_none_or(|&known| level < known) {
            self.species.insert(species, level);
            for way in self.ways_to_evolve(species) {
                let grown =
                    if way.by == EvolveBy::Level { way.level.unwrap_or(0).max(level + 1) } else { level };
                self.note_species(way.into, grown);
            }
        }
    }

    /// Those for which the game has the items.
    pub fn ways_to_evolve(&self, species: Species) -> Vec<Evolution> {
        species.evolutions().filter(|way| way.items().all(|item| self.obtainable.contains(&item))).collect()
    }

    /// What the rules themselves ask for.
    fn mark_tools(&mut self, world: &World, counts_money: bool) {
        for person in world.people.iter().flatten() {
            if let Body::Obstacle(field) = person.body {
                self.assets.insert(Asset::Item(field.hm()));
            }
        }
        let can_fish = world
            .city
            .zones
            .iter()
            .flat_map(|zone| &zone.creatures)
            .any(|wild| wild.method == Some(Method::Fish));
        let is_tool = |item: Item| match item.kind() {
            ItemKind::Repel { .. } => true,
            ItemKind::Rope => MapId::range(world.city.maps.len()).any(|map| world.rope_exit(map).is_some()),
            ItemKind::Rod => can_fish,
            _ => item == kit::VS_SEEKER,
        };
        self.assets.extend(self.obtainable.iter().copied().filter(|&item| is_tool(item)).map(Asset::Item));
        self.assets.extend(counts_money.then_some(Asset::Money));
    }

    fn mark_actions(&mut self, world: &World) {
        let mut maps: Vec<MapId> = Vec::with_capacity(world.actions.len());
        for action in &world.actions {
            maps.push(match action.parent {
                Parent::Script(id) => id.map,
                Parent::Trigger(id) => id.map,
                Parent::Branch(id, _) => maps[id.index()],
            });
        }
        for id in world.action_ids().rev() {
            let (op, map) = (&world.action(id).op, maps[id.index()]);
            let is_live = match *op {
                Op::Say | Op::Nothing => false,
                Op::Ask { .. } | Op::If { .. } => op.branches().any(|branch| self.has_live(branch)),
                // The way that the player faces steers a slide that a watcher has interrupted.
                Op::Face(Actor::Player, _) => !world.boards[map].ice.is_empty(),
                Op::Face(Actor::Npc(index), _) => world.watchers[map].contains(&index),
                Op::Apply(Effect::Give(asset, _) | Effect::Take(asset, _)) => self.assets.contains(&asset),
                Op::Apply(Effect::Heal) => self.counts_medicine(),
                Op::Come(_) | Op::Move(..) | Op::Back(_) | Op::Battle(_) => true,
                Op::Apply(_) | Op::Starter(..) | Op::Step(_) | Op::Warp(_) => true,
            };
            self.live.set(id.index(), is_live);
            match op.condition().filter(|_| is_live) {
                Some(Condition::AtLeast(Asset::Money, 1..)) => self.tests_money = true,
                Some(Condition::AtLeast(asset, 1..)) => {
                    self.assets.insert(asset);
                    self.named.insert(asset);
                }
                Some(Condition::InParty(species)) => _ = self.asked_for.insert(species),
                _ => {}
            }
            if let Op::Apply(Effect::Take(asset @ Asset::Item(item), _)) = *op {
                self.named.insert(asset);
                // With no ball left, nothing can be caught.
                self.assets.extend((item.kind() == ItemKind::Ball).then_some(asset));
            }
        }
    }

    fn mark_species(&mut self, world: &World) {
        let has_water = world.boards.iter().any(|board| !board.surf.is_empty());
        let all: Vec<_> = self.species.keys().copied().collect();
        for species in all {
            if self.is_telling(species, has_water) {
                self.kinds.insert(species, Kind::Species(species));
                for way in self.ways_to_evolve(species) {
                    self.assets.extend(way.items().map(Asset::Item));
                    self.asked_for.extend(way.partner);
                    if way.by == EvolveBy::Level {
                        let candy = self.obtainable.iter().filter(|item| item.kind() == ItemKind::Candy);
                        self.assets.extend(candy.copied().map(Asset::Item));
                        self.assets.extend((world.city.rules.caps.len() > 1).then_some(Asset::Badges));
                    }
                }
            } else if has_water && species.is_water() {
                self.kinds.insert(species, Kind::Swimmer);
            }
        }
        let counts_balls = kit::BALLS.iter().any(|&ball| self.assets.contains(&Asset::Item(ball)));
        if counts_balls || self.catchable.iter().any(|species| self.kinds.contains_key(species)) {
            self.assets.extend(
                kit::BALLS.into_iter().filter(|ball| self.obtainable.contains(ball)).map(Asset::Item),
            );
        }
    }

    /// Whether it is asked for, or its evolving can matter.
    fn is_telling(&self, species: Species, has_water: bool) -> bool {
        self.asked_for.contains(&species)
            || self.ways_to_evolve(species).iter().any(|way| {
                has_water && way.into.is_water() != species.is_water()
                    || way.items().any(|item| item != kit::BALL && self.assets.contains(&Asset::Item(item)))
                    || self.is_telling(way.into, has_water)
            })
    }

    pub fn is_live(&self, action: ActionId) -> bool {
        self.live.contains(action.index())
    }

    pub fn has_live(&self, block: Block) -> bool {
        block.ids().any(|id| self.is_live(id))
    }

    pub fn counts(&self, item: Item) -> bool {
        self.assets.contains(&Asset::Item(item))
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.assets.iter().filter_map(|&asset| if let Asset::Item(item) = asset { Some(item) } else { None })
    }

    pub fn counts_medicine(&self) -> bool {
        self.items().any(|item| matches!(item.kind(), ItemKind::Medicine | ItemKind::Revive))
    }

    /// Whether a talk that plays no script, and completes no step, changes anything that matters.
    pub fn has_service(&self, world: &World, person: &Person) -> bool {
        let counts_money = self.assets.contains(&Asset::Money);
        let tops_up = || !world.has_shop && kit::STARTING_ITEMS.iter().any(|&(item, _)| self.counts(item));
        person.gift.is_some_and(|(item, _)| self.counts(item))
            || match person.npc.role {
                Role::Talk | Role::Item => false,
                Role::Obstacle | Role::Wild | Role::Raid => true,
                Role::Healer => tops_up() || self.counts_medicine(),
                Role::Shop => counts_money || person.stock().into_iter().any(|item| self.counts(item)),
                Role::Daycare => counts_money || !self.kinds.is_empty(),
                Role::Trainer => {
                    let gym_matters = self.assets.contains(&Asset::Badges) || self.counts(kit::BALL);
                    person.npc.has_team() && (counts_money || person.is_gym() && gym_matters)
                }
            }
    }
}
