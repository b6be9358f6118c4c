//! All that a preview points out on a map by name.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Moment;
use super::art::Figure;
use super::snapshot::Snapshot;
use crate::catalog::{Blocker, Dir, Layer, Role, Species, Term, fold, tiles};
use crate::check::Site;
use crate::check::context::{Context, Who, door_site};
use crate::city::{Point, Rect, TileSet};
use crate::engine::{Block, MapId, Op, Spot, StepId, World};

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Spawn,
    Door,
    Exit,
    Gate,
    Trigger,
    Person,
    Item,
    Obstacle,
    Sign,
    #[default]
    Mark,
}

#[derive(Default)]
pub struct Thing {
    pub kind: Kind,
    pub area: Rect,
    /// Much as Mist would say it: "trainer kit facing left".
    pub text: String,
    /// What players know it as.
    pub title: Option<String>,
    pub figure: Option<Figure>,
    pub leads_to: Option<Spot>,
    /// The tiles where it can see the player.
    pub sight: Vec<Point>,
    pub site: Option<Site>,
    /// Its position in the map's `npcs`.
    pub npc: Option<usize>,
    /// Its position in the map's `triggers`.
    pub trigger: Option<usize>,
    /// The step that opens it.
    pub gate: Option<StepId>,
}

impl Thing {
    fn new(kind: Kind, area: Rect, text: String, site: Site) -> Self {
        Self { kind, area, text, site: Some(site), ..Self::default() }
    }

    pub fn is_there(&self, world: &World, map: MapId, now: &Moment) -> bool {
        now.save.ask(world, map, |turn| {
            self.npc.is_none_or(|index| turn.is_present(index))
                && self.trigger.is_none_or(|index| turn.is_armed(index))
                && self.gate.is_none_or(|step| !now.save.is_done(step))
        })
    }

    pub fn is_watching(&self, world: &World, map: MapId, now: &Moment) -> bool {
        self.npc.is_some_and(|index| now.save.ask(world, map, |turn| turn.is_watching(index)))
    }
}

/// In the order that they are drawn.
pub fn of_map(context: &Context, map: MapId) -> Vec<Thing> {
    let (world, labels, content) = (&context.world, context.labels, &context.city.maps[map]);
    let is_start = world.start().map == map;
    let spawn = Thing::new(
        Kind::Spawn,
        Rect::tile(content.spawn),
        if is_start { "spawn, where a new game begins" } else { "spawn" }.into(),
        Site::map(map).key("spawn"),
    );
    let mut things = vec![Thing { figure: is_start.then_some(Figure::Spawn), ..spawn }];
    for (index, door) in content.doors.iter().enumerate() {
        let leads_to = world.arrival(map, door);
        let text = leads_to.map_or("door to nowhere".into(), |to| {
            format!("door to {}, arriving at {}", labels.maps[to.map], to.at)
        });
        things.push(Thing {
            leads_to,
            ..Thing::new(Kind::Door, Rect::tile(door.at), text, door_site(map, index, door.at))
        });
    }
    things.extend(exits(context, map));
    for (step, area) in world.boards[map]
        .gates
        .iter()
        .flat_map(|(&step, tiles)| tiles.rects().into_iter().map(move |area| (step, area)))
    {
        let gate = Thing::new(
            Kind::Gate,
            area,
            format!("gate {}", labels.steps[step]),
            Site::painted(map, area.origin, Layer::Gate),
        );
        let own = &context.city.story[step];
        let blocker =
            own.tile.filter(|_| own.blocker == Some(Blocker::Object)).and_then(|tile| tile.try_into().ok());
        let figure = blocker.filter(|&tile| context.city.shows(tile)).map_or(Figure::Gate, Figure::Tile);
        things.push(Thing { figure: Some(figure), gate: Some(step), ..gate });
    }
    for (index, trigger) in content.triggers.iter().enumerate() {
        let text = format!(
            "trigger {}{}{}",
            labels.triggers[map][index],
            steps(context, [("after", &trigger.after), ("until", &trigger.until)]),
            warps(context, world.triggers[map][index].actions)
        );
        let own = Thing::new(Kind::Trigger, trigger.area, text, Site::map(map).item("triggers", index));
        things.push(Thing { figure: Some(Figure::Trigger), trigger: Some(index), ..own });
    }
    things.extend(context.people_of(map).map(|who| someone(context, who)));
    let marks = map.of(&labels.marks).into_iter().flatten();
    things.extend(marks.map(|(name, area)| Thing {
        area: *area,
        text: format!("mark {name}"),
        ..Thing::default()
    }));
    things
}

/// Wherever the edge can be crossed, whether or not an `exit` says so.
fn exits(context: &Context, map: MapId) -> Vec<Thing> {
    let crossings = &context.world.crossings[map];
    let mut ways: BTreeMap<_, TileSet> = BTreeMap::new();
    for crossing in crossings {
        ways.entry((crossing.dir, crossing.to.map)).or_default().add(Rect::tile(crossing.from));
    }
    let areas =
        ways.into_iter().flat_map(|(way, tiles)| tiles.rects().into_iter().map(move |area| (way, area)));
    let exit = |((dir, to), area): ((Dir, MapId), Rect)| Thing {
        kind: Kind::Exit,
        area,
        text: format!("exit {} to {}", dir.compass(), context.labels.maps[to]),
        leads_to: crossings
            .iter()
            .find(|crossing| (crossing.from, crossing.dir) == (area.middle(), dir))
            .map(|crossing| crossing.to),
        site: context.labels.exit_at(map.0, area.origin).map(|index| Site::exit(map, index)),
        ..Thing::default()
    };
    areas.map(exit).collect()
}

/// Where some actions can send the player.
fn warps(context: &Context, actions: Block) -> String {
    let mut places = Vec::new();
    context.world.each_action(actions, &mut |_, op| {
        if let Op::Warp(Some(to)) = *op
            && !places.contains(&to)
        {
            places.push(to);
        }
    });
    let places: Vec<_> =
        places.iter().map(|to| format!("{} at {}", context.labels.maps[to.map], to.at)).collect();
    if places.is_empty() { String::new() } else { format!(", warps to {}", places.join(" or ")) }
}

fn steps<const N: usize>(context: &Context, fields: [(&str, &Option<String>); N]) -> String {
    let given = fields.into_iter().filter_map(|(word, id)| {
        Some(format!(" {word} {}", context.labels.steps[context.world.step_in(id)?]))
    });
    given.collect()
}

/// It is empty for someone who does not watch even when they are first there and free to.
fn sight(context: &Context, who: Who) -> Vec<Point> {
    let (person, sight) = (context.world.person(who.id()), &context.cast(who.map).ranges[who.index].sight);
    let watches = || {
        let earliest = Snapshot::of(context, person.after.into_iter().chain(person.requires));
        earliest.ask(&context.world, who.map, |turn| turn.is_watching(who.index))
    };
    if !sight.is_empty() && watches() { sight.clone() } else { Vec::new() }
}

fn someone(context: &Context, who: Who) -> Thing {
    let (npc, story) = (who.npc, &who.npc.story);
    let role = |plain| if npc.role == Role::Talk { plain } else { npc.role.word() };
    let (kind, what) = match (npc.role, &npc.creature) {
        (Role::Item, _) => (
            Kind::Item,
            format!(
                "item {}{}",
                npc.gift.as_ref().map_or(String::new(), |gift| match gift.count {
                    1 => fold(&gift.item),
                    count => format!("{} {count}", fold(&gift.item)),
                }),
                if npc.hidden { " hidden" } else { "" }
            ),
        ),
        (Role::Obstacle, _) => (Kind::Obstacle, format!("obstacle {}", npc.field.unwrap_or_default().word())),
        (_, Some(creature)) => (
            Kind::Person,
            format!(
                "{} {} {}",
                role("pokemon"),
                fold(Species::numbered(creature.species).map_or("?", Species::key)),
                creature.level
            ),
        ),
        _ if npc.is_sign() => (Kind::Sign, "sign".into()),
        _ => (Kind::Person, role("person").into()),
    };
    let name =
        context.labels.npcs[who.map][who.index].as_ref().map(|name| format!(" {name}")).unwrap_or_default();

    let is_on_cue = npc.has_team()
        && story.requires.is_some()
        && [&story.until, &story.completes].contains(&&story.requires);
    let facing = if npc.is_understudy() {
        " (only a team, for a cutscene to battle)".into()
    } else if is_on_cue {
        " on_cue".into()
    } else if npc.watches() {
        format!(" facing {}", npc.dir.word())
    } else {
        String::new()
    };
    let steps = steps(
        context,
        [
            ("after", &story.after),
            ("until", if npc.is_understudy() { &None } else { &story.until }),
            ("requires", if is_on_cue { &None } else { &story.requires }),
            ("completes", &story.completes),
        ],
    );
    let has_post =
        kind == Kind::Sign && context.city.maps[who.map][Layer::Decor].get(npc.at) == tiles::SIGN_POST;
    Thing {
        npc: Some(who.index),
        title: Some(npc.name.clone()).filter(|name| !name.is_empty()),
        figure: (!has_post).then(|| Figure::of(npc)),
        sight: sight(context, who),
        ..Thing::new(kind, Rect::tile(npc.at), format!("{what}{name}{facing}{steps}"), who.site())
    }
}
