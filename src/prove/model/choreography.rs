//! Whom the cutscenes of a map walk, and where to.

use crate::city::{Actor, Rect};
use crate::engine::{ActionId, Block, Board, MapId, Op, Person, World};

/// What the cutscenes of a map do with people.
#[derive(Default)]
pub struct Choreography {
    pub walkers: Vec<usize>,
    /// Those whom a cutscene may find away from home, since it can play again or another walks them too.
    pub rewalked: Vec<usize>,
    pub foes: Vec<usize>,
    pub passing_walks: Vec<(ActionId, usize)>,
    /// For each cutscene that walks anyone: its owner, all that it may cover, and whom it walks.
    pub scenes: Vec<(Option<usize>, Rect, Vec<Actor>)>,
}

impl Choreography {
    pub fn of(world: &World, map: MapId) -> Self {
        let mut all = Self::default();
        for (index, person) in world.people[map].iter().enumerate() {
            let reach = if person.npc.watches() || person.npc.roams() { Board::SIGHT + 2 } else { 2 };
            all.add(world, map, Some(index), haunt(person).grown(reach), person.script, person.plays_once());
        }
        for own in &world.triggers[map] {
            all.add(world, map, None, own.trigger.area.grown(1), own.actions, own.spent.is_some());
        }
        all
    }

    fn add(
        &mut self,
        world: &World,
        map: MapId,
        owner: Option<usize>,
        mut area: Rect,
        block: Block,
        is_once: bool,
    ) {
        let (mut steps, mut walks, people) = (0, Vec::new(), &world.people[map]);
        let mut completed = Vec::from_iter(owner.and_then(|owner| people[owner].completes));
        world.each_action(block, &mut |id, op| match *op {
            Op::Come(index) | Op::Back(index) => walks.push((id, Actor::Npc(index))),
            Op::Move(who, dirs) => {
                walks.push((id, who));
                steps += dirs.len();
            }
            Op::Battle(index) => {
                self.foes.push(index);
                completed.extend(people.get(index).and_then(|foe| foe.completes));
            }
            Op::Step(step) => completed.push(step),
            Op::Say
            | Op::Ask { .. }
            | Op::If { .. }
            | Op::Face(..)
            | Op::Apply(_)
            | Op::Starter(..)
            | Op::Warp(_)
            | Op::Nothing => {}
        });
        let passer_by = |&(id, actor): &(ActionId, Actor)| {
            let Actor::Npc(index) = actor else { return None };
            people.get(index)?.until.filter(|step| completed.contains(step)).map(|_| (id, index))
        };
        // Where one of them walks can bear on anyone else who does.
        self.passing_walks
            .extend(walks.iter().map(passer_by).collect::<Option<Vec<_>>>().into_iter().flatten());
        let actors: Vec<_> = walks.into_iter().map(|(_, actor)| actor).collect();
        let earlier = self.walkers.len();
        for &actor in &actors {
            if let Actor::Npc(index) = actor
                && let Some(person) = world.people[map].get(index)
            {
                if !is_once || self.walkers[..earlier].contains(&index) {
                    self.rewalked.push(index);
                }
                self.walkers.push(index);
                area = area.around(Rect::tile(person.npc.at));
            }
        }
        if !actors.is_empty() {
            self.scenes.push((owner, area.grown(steps.min(256) as i32), actors));
        }
    }
}

/// The rectangle that someone keeps to when nothing draws them out.
pub fn haunt(person: &Person) -> Rect {
    let (npc, home) = (person.npc, Rect::tile(person.npc.at));
    match npc.patrol.as_ref().filter(|patrol| !patrol.points.is_empty()) {
        _ if !npc.roams() => home,
        Some(patrol) => patrol.points.iter().fold(home, |area, &stop| area.around(Rect::tile(stop))),
        None => npc.wander_area(),
    }
}
