//! What a player can be in need of, and where each such thing comes from.

use super::Horizon;
use crate::catalog::{Layer, Method, Role, kit};
use crate::check::Site;
use crate::check::subject::{Owner, Scene, Who, quest_site};
use crate::city::{Action, Check, Rect, TileSet};
use crate::diagnostic::quoted;
use crate::play::ledger::{Asset, Want, stock_of};
use crate::play::narrate::{amount_of, species_name};

#[derive(Clone, Copy, PartialEq)]
pub enum Need<'c> {
    Step(usize),
    Amount(Asset<'c>, i32),
    Pokemon(Want),
    /// Any Pokémon.
    Partner,
}

/// Someone or something that can meet a need.
pub struct Source<'c> {
    pub name: String,
    pub site: Site,
    /// A zone has none.
    pub owner: Option<Owner<'c>>,
    pub map: usize,
    /// Where the player has to be.
    pub tiles: TileSet,
    /// What they have to have, each with the place that says so.
    pub needs: Vec<(Need<'c>, Site)>,
}

impl<'c> Horizon<'_, 'c> {
    pub fn name(&self, need: Need) -> String {
        match need {
            Need::Step(step) => self.subject().step_name(step),
            Need::Amount(asset, amount) => amount_of(asset, amount),
            Need::Pokemon(Want::Surfer) => "a Water type".into(),
            Need::Pokemon(Want::Species(species)) => species_name(species).into(),
            Need::Partner => "a Pokémon".into(),
        }
    }

    pub fn most_of(&self, asset: Asset) -> i32 {
        let Some(index) = self.game().ledger.counter(asset) else { return i32::MAX };
        let counter = &self.game().ledger.counters[index];
        let counts =
            self.nodes().flat_map(|(node, _)| &node.state.counts).filter(|&&(other, _)| other == index);
        let given = match self.search.graph.precision.caps[index] {
            None if counter.is_given_repeatedly => i32::MAX,
            _ => counts.map(|(_, count)| count.least).fold(counter.start, i32::max),
        };
        let supplied = counter
            .supplies
            .iter()
            .filter(|&&(fact, _)| self.hope.facts.contains(fact))
            .map(|&(_, amount)| amount);
        supplied.fold(given.saturating_add(counter.sum_of(&self.hope.facts)), i32::max)
    }

    pub fn has(&self, need: Need) -> bool {
        let (ledger, facts) = (&self.game().ledger, &self.hope.facts);
        match need {
            Need::Step(step) => facts.contains(step),
            Need::Amount(asset, amount) => self.most_of(asset) >= amount,
            Need::Pokemon(want) => ledger.ownership(want).is_none_or(|ownership| {
                let can_evolve =
                    |items: &[&str]| items.iter().all(|item| self.most_of(Asset::Item(item)) > 0);
                facts.contains(ownership.outright)
                    || ownership
                        .by_items
                        .iter()
                        .any(|(caught, items)| facts.contains(*caught) && can_evolve(items))
            }),
            Need::Partner => ledger.partner.is_none_or(|partner| facts.contains(partner)),
        }
    }

    /// An item that is all that the player lacks to evolve what is needed, and where they get what evolves.
    pub fn missing_stone(&self, need: Need<'c>) -> Option<(Need<'c>, Site)> {
        let Need::Pokemon(want) = need else { return None };
        let (_, items) = self
            .game()
            .ledger
            .ownership(want)?
            .by_items
            .iter()
            .find(|(caught, _)| self.hope.facts.contains(*caught))?;
        let item =
            items.iter().map(|item| Need::Amount(Asset::Item(item), 1)).find(|&item| !self.has(item))?;
        Some((item, self.sources(need).into_iter().find(|source| self.can_get_to(source))?.site))
    }

    pub fn can_get_to(&self, source: &Source) -> bool {
        match source.owner {
            Some(Owner::Trigger(index, _)) => self.played.contains(&(source.map, index)),
            _ => !self.tiles[source.map].and(&source.tiles).is_empty(),
        }
    }

    pub(super) fn sources(&self, need: Need<'c>) -> Vec<Source<'c>> {
        let subject = self.subject();
        let mut sources = Vec::new();
        for who in subject.everyone().filter(|&who| self.gives(who, need)) {
            let mut source = self.person(who);
            source.needs.extend(
                (who.npc.can_battle() || who.npc.role == Role::Raid).then(|| (Need::Partner, who.site())),
            );
            sources.push(source);
        }
        for scene in &subject.scenes {
            sources.extend(self.scene(scene, &|action| self.action_gives(scene, action, need)));
        }
        match need {
            Need::Step(step) => {
                let opener = subject.world.opener_of(step).zip(subject.world.quest_of(step));
                let opener =
                    opener.map(|(opener, quest)| (Need::Step(opener), quest_site(quest).key("after")));
                sources.iter_mut().for_each(|source| source.needs.extend(opener.clone()));
            }
            Need::Pokemon(_) => {
                (0..subject.city.maps.len()).for_each(|map| sources.extend(self.habitats(map, need)))
            }
            _ => {}
        }
        sources
    }

    fn is_wanted(&self, species: i32, need: Need) -> bool {
        let Need::Pokemon(want) = need else { return need == Need::Partner };
        let facts = self.game().ledger.facts_of_species(species);
        self.game().ledger.ownership(want).is_some_and(|ownership| {
            facts.contains(&ownership.outright)
                || ownership.by_items.iter().any(|(fact, _)| facts.contains(fact))
        })
    }

    fn gives(&self, Who { npc, .. }: Who, need: Need) -> bool {
        let reward = &npc.story.reward;
        let gift = |item| npc.gift.as_ref().is_some_and(|gift| gift.item == item);
        match need {
            _ if npc.role == Role::Obstacle => false,
            Need::Step(step) => self.subject().world.step_in(&npc.story.completes) == Some(step),
            Need::Amount(Asset::Money, _) => npc.has_team() || reward.money > 0,
            Need::Amount(Asset::Badges, _) => npc.trainer.as_ref().is_some_and(|trainer| trainer.gym),
            Need::Amount(Asset::Item(item), _) => gift(item) || stock_of(npc).contains(&item),
            Need::Pokemon(_) | Need::Partner => {
                let caught = npc
                    .creature
                    .as_ref()
                    .filter(|_| need != Need::Partner && matches!(npc.role, Role::Wild | Role::Raid));
                caught
                    .map(|creature| creature.species)
                    .into_iter()
                    .chain(reward.species)
                    .any(|species| self.is_wanted(species, need))
            }
        }
    }

    fn action_gives(&self, scene: &Scene, action: &Action, need: Need) -> bool {
        match (action, need) {
            (Action::Step { step }, Need::Step(needed)) => self.subject().world.step(step) == Some(needed),
            (Action::Battle { who }, _) => {
                self.subject().who(scene.map, *who).is_some_and(|foe| self.gives(foe, need))
            }
            (Action::Pokemon { species, .. }, _) => self.is_wanted(*species, need),
            (Action::Starter { species, .. }, _) => {
                species.iter().any(|&species| self.is_wanted(species, need))
            }
            (_, Need::Amount(asset, _)) => {
                Asset::changed_by(action).is_some_and(|(given, amount)| given == asset && amount > 0)
            }
            _ => false,
        }
    }

    fn step_need(&self, field: &Option<String>, site: impl FnOnce() -> Site) -> Option<(Need<'c>, Site)> {
        self.subject().world.step_in(field).map(|step| (Need::Step(step), site()))
    }

    /// Whether a player can talk to someone, if they are there.
    pub fn is_near(&self, who: Who) -> bool {
        let stops = who.npc.patrol.iter().flat_map(|patrol| &patrol.points).chain([&who.npc.at]);
        stops
            .flat_map(|&stop| self.subject().world.boards[who.map].talking_tiles(stop))
            .any(|at| self.tiles[who.map].contains(at))
    }

    pub fn whole_map(&self, map: usize) -> Source<'c> {
        let tiles = self.subject().wide_open().tiles(map);
        Source {
            name: self.subject().map_name(map),
            site: Site::map(map),
            owner: None,
            map,
            tiles,
            needs: Vec::new(),
        }
    }

    pub fn trigger(&self, scene: &Scene<'c>) -> Option<Source<'c>> {
        self.scene(scene, &|action| std::ptr::eq(action, scene.actions.as_ptr()))
    }

    pub fn person(&self, who: Who<'c>) -> Source<'c> {
        let (story, board) = (&who.npc.story, &self.subject().world.boards[who.map]);
        let requires = self
            .step_need(&story.requires, || who.story_site("requires"))
            .filter(|_| who.npc.role != Role::Item);
        let stops = who.npc.patrol.iter().flat_map(|patrol| &patrol.points).chain([&who.npc.at]);
        Source {
            name: self.subject().name(who),
            site: who.site(),
            owner: Some(Owner::Npc(who.index, who.npc)),
            map: who.map,
            tiles: stops.flat_map(|&stop| board.talking_tiles(stop)).map(Rect::tile).collect(),
            needs: self
                .step_need(&story.after, || who.story_site("after"))
                .into_iter()
                .chain(requires)
                .collect(),
        }
    }

    /// A cutscene as the source of its first action that passes a test, with the checks on the way to that.
    pub fn scene(&self, scene: &Scene<'c>, test: &dyn Fn(&Action) -> bool) -> Option<Source<'c>> {
        Action::any(scene.actions, &mut |action| test(action)).then_some(())?;
        let mut source = match scene.owner {
            Owner::Npc(index, npc) => self.person(Who { map: scene.map, index, npc }),
            Owner::Trigger(_, trigger) => Source {
                name: self.subject().scene_name(scene),
                site: scene.site(),
                owner: Some(scene.owner),
                map: scene.map,
                tiles: trigger.area.into(),
                needs: Vec::from_iter(self.step_need(&trigger.after, || scene.site().key("after"))),
            },
        };
        let (mut actions, mut list) = (scene.actions, scene.site().key("actions"));
        let holds_it = |actions: &[Action]| Action::any(actions, &mut |action| test(action));
        while let Some(index) = actions.iter().position(|action| holds_it(std::slice::from_ref(action))) {
            let site = list.index(index);
            source.needs.extend(
                matches!(actions[index], Action::Battle { .. }).then(|| (Need::Partner, site.clone())),
            );
            let Some((key, branch)) = actions[index].branches().find(|(_, branch)| holds_it(branch)) else {
                break;
            };
            if let (Action::If { check, .. }, "then") = (&actions[index], key) {
                source.needs.extend(self.need_of(check).map(|need| (need, site.key("check"))));
            }
            (actions, list) = (branch, site.key(key));
        }
        Some(source)
    }

    pub fn need_of(&self, check: &'c Check) -> Option<Need<'c>> {
        match check {
            Check::Step { step } => self.subject().world.step(step).map(Need::Step),
            Check::Pokemon { species } => Some(Need::Pokemon(Want::Species(*species))),
            _ => Asset::asked_by(check).map(|(asset, amount)| Need::Amount(asset, amount)),
        }
    }

    /// The zones of a map where what is needed lives.
    fn habitats(&self, map: usize, need: Need<'c>) -> impl Iterator<Item = Source<'c>> {
        let subject = self.subject();
        subject.city.zones.iter().enumerate().filter_map(move |(zone, content)| {
            let wild = content.creatures.iter().find(|wild| self.is_wanted(wild.species, need))?;
            let tiles = subject.city.maps[map][Layer::Zone].select(|number| number as usize == zone + 1);
            let site = Site::painted(map, tiles.first()?, Layer::Zone);
            let rod = kit::RODS[wild.rod.map_or(0, |rod| rod as usize + 1)].key();
            let (tiles, rod) = match wild.method {
                Some(Method::Fish) => (tiles.neighbours(), Some(Need::Amount(Asset::Item(rod), 1))),
                _ => (tiles, None),
            };
            let needs = [Need::Partner].into_iter().chain(rod).map(|need| (need, site.clone())).collect();
            Some(Source {
                name: format!("the zone {}", quoted(&subject.labels.zones[zone])),
                site,
                owner: None,
                map,
                tiles,
                needs,
            })
        })
    }
}
