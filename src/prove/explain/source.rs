//! Where each thing that a player needs comes from.

use super::{Horizon, Need};
use crate::catalog::{Layer, Method, PartOfDay, Role, Species, TimeOfDay, kit};
use crate::check::Site;
use crate::check::context::{Cue, Who, quest_site};
use crate::city::TileSet;
use crate::diagnostic::quoted;
use crate::engine::{ActionId, Asset, Effect, MapId, Op, Parent, Plain, StepId};

/// Someone or something that can meet a need.
pub struct Source {
    pub name: String,
    pub site: Site,
    /// A zone or a whole map has none.
    pub cue: Option<Cue>,
    pub map: MapId,
    /// Where the player has to be.
    pub tiles: TileSet,
    /// What they have to have, each with the place that says so.
    pub needs: Vec<(Need, Site)>,
    /// The time of day that it takes, if its map never has that.
    pub missing_time: Option<PartOfDay>,
}

impl Horizon<'_, '_> {
    pub fn can_get_to(&self, source: &Source) -> bool {
        match source.cue {
            Some(Cue::Trigger(id)) if self.model.layouts[id.map].live_triggers[id.index] => {
                self.reached.played.contains(&id)
            }
            _ => !self.reached.tiles[source.map].and(&source.tiles).is_empty(),
        }
    }

    pub(super) fn sources(&self, need: Need) -> Vec<Source> {
        let (context, mut sources) = (self.context, Vec::new());
        for who in context.everyone().filter(|&who| self.gives(who, need)) {
            let mut source = self.person(who);
            source.needs.extend(
                (who.npc.can_battle() || who.npc.role == Role::Raid).then(|| (Need::Partner, who.site())),
            );
            sources.push(source);
        }
        for cue in context.cues() {
            sources.extend(self.scene(cue, &|op| self.action_gives(cue.map(), op, need)));
        }
        match need {
            Need::Step(step) => {
                let opener = context.world.opener_of(step).zip(context.world.quest_of(step));
                for source in &mut sources {
                    source.needs.extend(
                        opener.map(|(opener, quest)| (Need::Step(opener), quest_site(quest).key("after"))),
                    );
                }
            }
            Need::Species(_) | Need::Surfer => {
                sources.extend(MapId::range(context.city.maps.len()).flat_map(|map| self.habitats(map, need)))
            }
            Need::Amount(..) | Need::Partner => {}
        }
        sources
    }

    fn gives(&self, who: Who, need: Need) -> bool {
        let person = self.context.world.person(who.id());
        let is_caught = |(species, _)| {
            need != Need::Partner
                && matches!(who.npc.role, Role::Wild | Role::Raid)
                && need.is_served_by(species)
        };
        let own = match need {
            Need::Step(step) => person.completes == Some(step),
            Need::Amount(Asset::Money, _) => who.npc.has_team(),
            Need::Amount(Asset::Badges, _) => person.is_gym(),
            Need::Amount(Asset::Item(item), _) => {
                person.gift.is_some_and(|(own, _)| own == item) || person.stock().contains(&item)
            }
            Need::Species(_) | Need::Surfer | Need::Partner => person.pokemon().is_some_and(is_caught),
        };
        who.npc.role != Role::Obstacle && (own || person.reward().any(|effect| serves(effect, need)))
    }

    fn action_gives(&self, map: MapId, op: &Op, need: Need) -> bool {
        match *op {
            Op::Step(step) => need == Need::Step(step),
            Op::Battle(index) => self.context.who(map, index).is_some_and(|foe| self.gives(foe, need)),
            Op::Apply(effect) => serves(effect, need),
            Op::Starter(ref among, _) => among.iter().any(|&species| need.is_served_by(species)),
            Op::Say
            | Op::Ask { .. }
            | Op::If { .. }
            | Op::Come(_)
            | Op::Move(..)
            | Op::Face(..)
            | Op::Back(_)
            | Op::Warp(_)
            | Op::Nothing => false,
        }
    }

    fn step_need(&self, step: Option<StepId>, site: impl FnOnce() -> Site) -> Option<(Need, Site)> {
        step.filter(|&step| self.context.world.has_step(step)).map(|step| (Need::Step(step), site()))
    }

    /// Whether a player can talk to someone, or be seen by them, if they are there.
    pub fn is_near(&self, who: Who) -> bool {
        self.reached.is_near(self.model, who.id())
    }

    pub fn whole_map(&self, map: MapId) -> Source {
        let (name, tiles) = (self.context.map_name(map), self.context.wide_open().tiles(map));
        Source { name, site: Site::map(map), cue: None, map, tiles, needs: Vec::new(), missing_time: None }
    }

    pub fn person(&self, who: Who) -> Source {
        let (person, tiles) = (self.context.world.person(who.id()), self.model.meeting_tiles(who.id()));
        let requires = self
            .step_need(person.requires, || who.story_site("requires"))
            .filter(|_| who.npc.role != Role::Item);
        Source {
            name: self.context.name(who),
            site: who.site(),
            cue: Some(Cue::Talk(who.id())),
            map: who.map,
            tiles,
            needs: self
                .step_need(person.after, || who.story_site("after"))
                .into_iter()
                .chain(requires)
                .collect(),
            missing_time: None,
        }
    }

    pub fn cue(&self, cue: Cue) -> Source {
        let id = match cue {
            Cue::Talk(id) => return self.person(self.context.npc(id)),
            Cue::Trigger(id) => id,
        };
        let (own, site) = (&self.context.world.triggers[id.map][id.index], self.context.cue_site(cue));
        Source {
            name: format!("the trigger {}", quoted(&self.context.labels.triggers[id.map][id.index])),
            needs: Vec::from_iter(self.step_need(own.after, || site.key("after"))),
            site,
            cue: Some(cue),
            map: id.map,
            tiles: own.trigger.area.into(),
            missing_time: None,
        }
    }

    /// A cutscene as the source of an action that passes a test. Of several, it takes the one that lacks least.
    pub fn scene(&self, cue: Cue, test: &dyn Fn(&Op) -> bool) -> Option<Source> {
        let (world, mut ways) = (&self.context.world, Vec::new());
        world.each_action(cue.actions(world), &mut |id, op| {
            ways.extend(test(op).then(|| self.conditions_of(id)))
        });
        let needs = ways
            .into_iter()
            .min_by_key(|needs| needs.iter().filter(|&&(need, _)| !self.has(need)).count())?;
        let mut source = self.cue(cue);
        source.needs.extend(needs);
        Some(source)
    }

    /// What the `if`s round an action ask for, outermost first.
    pub fn conditions_of(&self, mut id: ActionId) -> Vec<(Need, Site)> {
        let (context, world) = (self.context, &self.context.world);
        let mut needs = Vec::from_iter(
            matches!(world.action(id).op, Op::Battle(_)).then(|| (Need::Partner, context.action_site(id))),
        );
        while let Parent::Branch(outer, key) = world.action(id).parent {
            if let (&Op::If { condition: Some(condition), .. }, "then") = (&world.action(outer).op, key) {
                let is_known =
                    |need: &Need| !matches!(*need, Need::Step(step) if !context.world.has_step(step));
                needs.extend(
                    Need::of(condition)
                        .filter(is_known)
                        .map(|need| (need, context.action_site(outer).key("check"))),
                );
            }
            id = outer;
        }
        needs.reverse();
        needs
    }

    /// The zones of a map where what is needed lives.
    fn habitats(&self, map: MapId, need: Need) -> impl Iterator<Item = Source> {
        let context = self.context;
        context.city.zones.iter().enumerate().filter_map(move |(zone, content)| {
            let wild = content
                .creatures
                .iter()
                .find(|wild| Species::numbered(wild.species).is_some_and(|own| need.is_served_by(own)))?;
            let tiles = context.city.maps[map][Layer::Zone].select(|number| number as usize == zone + 1);
            let site = Site::painted(map, tiles.first()?, Layer::Zone);
            let rod = kit::RODS[wild.rod.map_or(0, |rod| rod as usize + 1)];
            let (tiles, means) = match wild.method {
                Some(Method::Fish) => (tiles.neighbours(), Some(Need::Amount(Asset::Item(rod), 1))),
                Some(Method::Surf) => (tiles, Some(Need::Surfer)),
                None => (tiles, None),
            };
            let needs = [Need::Partner].into_iter().chain(means).map(|need| (need, site.clone())).collect();
            let has_time = |time: &PartOfDay| {
                context.city.maps[map].time == TimeOfDay::Clock
                    || context.world.period(map, &mut Plain) == *time
            };
            let name = format!("the zone {}", quoted(&context.labels.zones[zone]));
            Some(Source {
                name,
                site,
                cue: None,
                map,
                tiles,
                needs,
                missing_time: wild.time.filter(|time| !has_time(time)),
            })
        })
    }
}

fn serves(effect: Effect, need: Need) -> bool {
    match effect {
        Effect::Give(asset, _) => matches!(need, Need::Amount(wanted, _) if wanted == asset),
        Effect::Receive(species, _) => need.is_served_by(species),
        _ => false,
    }
}
