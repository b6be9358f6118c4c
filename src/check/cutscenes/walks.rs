//! Steps that are skipped because something is in the way, and walks that do not arrive.

use std::collections::{BTreeMap, BTreeSet};

use super::{Review, by_action};
use crate::catalog::Layer;
use crate::check::cast::walker;
use crate::check::context::Who;
use crate::check::explore::Fact;
use crate::check::rehearsal::{Feasibility, Prelude, Rehearsal, Run, Walk};
use crate::check::{Finding, Site, picture};
use crate::city::{Actor, Point};
use crate::diagnostic::Code;
use crate::engine::{ActionId, LONGEST_SIDESTEP, NpcId, Obstruction, Op, Spot, ways_towards};

/// For each of the player's walks, the pairs of tiles that it leads from and to.
type Journeys = BTreeMap<ActionId, BTreeSet<(Point, Point)>>;

enum Verdict {
    Fine,
    /// It is no mistake, and yet the rest of the run says nothing of what was meant.
    Excused,
    Faulty,
}

impl Review<'_, '_> {
    /// Counted steps lead elsewhere when an earlier cutscene has left their walker on another tile.
    pub(super) fn walks_after_preludes(&mut self, can_ask: bool) {
        let (context, cue, mut walkers) = (self.context, self.rehearsal.cue, Vec::new());
        context.world.each_action(cue.actions(&context.world), &mut |_, op| {
            if let Op::Move(Actor::Npc(index), _) = *op {
                walkers.push(index);
            }
        });
        let matters = |prelude: &&Prelude| walkers.iter().any(|&index| prelude.place_of(index).is_some());
        for prelude in self.preludes.iter().filter(matters).take_while(|_| context.can_rehearse(0)) {
            let rehearsal = &Rehearsal::after(context, cue, prelude);
            let (feasibility, prelude) = (Feasibility::new(context, rehearsal, can_ask), Some(prelude));
            if (Review { rehearsal, prelude, feasibility, found: self.found, ..*self }).walks() {
                return;
            }
        }
    }

    /// Says whether it found a mistake. Only the first of each run counts, since the rest may follow from it.
    pub(super) fn walks(&mut self) -> bool {
        let (context, map, before) = (self.context, self.scene.map, self.found.len());
        let runs: Vec<_> = self.rehearsal.runs.iter().map(|run| (run, run.walks(context, map))).collect();
        let mut journeys = Journeys::new();
        for walk in runs.iter().flat_map(|(_, walks)| walks).filter(|walk| walk.who == Actor::Player) {
            journeys.entry(walk.action).or_default().insert((walk.player, walk.end()));
        }
        let faults = runs.iter().filter_map(|(run, walks)| {
            let verdicts = walks.iter().map(|walk| (walk, self.judge(run, walk, &journeys)));
            let (walk, verdict) =
                verdicts.into_iter().find(|(_, verdict)| !matches!(verdict, Verdict::Fine))?;
            matches!(verdict, Verdict::Faulty).then(|| (walk.action, (*run, walk, self.kept_in_place(walk))))
        });
        for (action, faults) in by_action(faults) {
            let seen =
                self.feasibility.first(action, &faults, |ask, own| ask.can_play(own.0, action, &own.2));
            let Some(&(run, walk, _)) = seen else { continue };
            let is_certain = self.feasibility.is_every_time(action, faults.len());
            let when = match (self.prelude, self.moved_earlier(run, walk)) {
                (Some(prelude), _) if prelude.cue == self.rehearsal.cue => "when this plays again, ".into(),
                (Some(prelude), _) => format!("after {}, ", context.cue_name(prelude.cue)),
                (None, Some(prelude)) => {
                    format!("if the player has left the map since {}, ", context.cue_name(prelude.cue))
                }
                (None, None) if is_certain => String::new(),
                (None, None) => self.circumstance(run, walk),
            };
            let finding = match walk.bumps.first() {
                Some(&(at, by)) => self.blocked_step(walk, at, by, &when),
                None => self.falls_short(walk, &when),
            };
            let trail: Vec<_> = walk.trail.iter().map(|&at| Spot { map, at }).collect();
            self.found.push(finding.marking(&trail));
        }
        self.found.len() > before
    }

    /// A cutscene that a run has to follow, and that moves a walker who is back on their own tile in it.
    fn moved_earlier(&self, run: &Run, walk: &Walk) -> Option<&Prelude> {
        let Actor::Npc(index) = walk.who else { return None };
        let is_needed = |prelude: &Prelude| run.trace.flags(true).any(|flag| prelude.sets(flag));
        let mut others =
            self.preludes.iter().filter(|own| self.prelude.is_none() && own.cue != self.rehearsal.cue);
        others.find(|own| own.place_of(index).is_some() && is_needed(own))
    }

    fn judge(&self, run: &Run, walk: &Walk, journeys: &Journeys) -> Verdict {
        let (context, map) = (self.context, self.scene.map);
        let board = &context.world.boards[map];
        let op = &context.world.action(walk.action).op;
        let is_across_counter =
            matches!(op, Op::Come(_)) && board.talking_tiles(walk.end()).any(|at| at == walk.player);
        if walk.bumps.is_empty() && (!walk.fell_short || is_across_counter) || self.gathers(walk, journeys) {
            return Verdict::Fine;
        }
        // Whoever roams and has no part is tried only on their own tile, where they seldom are.
        let meets_roamer = self.bystanders(walk).any(|who| who.npc.roams());
        let is_sidestep = matches!(walk.bumps[..], [(_, Obstruction::Occupant(Actor::Player)), ..])
            && walk.bumps.len() <= LONGEST_SIDESTEP
            && walk.end().distance(walk.player) > 1
            && self.rehearsal.runs.iter().any(|run| run.start != self.rehearsal.runs[0].start);
        let is_roamer_held_up = matches!(*op, Op::Back(index) if context.city.maps[map].npcs[index].roams());
        // Someone who has stepped aside already, and has no room to do so again, is where they should be.
        let has_arrived =
            self.prelude.is_some_and(|own| own.cue == self.rehearsal.cue) && walk.trail.len() == 1;
        // Only saving and continuing would load this map again.
        let is_closed = board.doors.is_empty() && context.world.crossings[map].is_empty();
        let is_never_home = is_closed && self.moved_earlier(run, walk).is_some();
        if meets_roamer || is_sidestep || is_roamer_held_up || has_arrived || is_never_home {
            Verdict::Excused
        } else {
            Verdict::Faulty
        }
    }

    /// Steps into walls are the only way to bring the player from several tiles to one, or to the sides of one.
    fn gathers(&self, walk: &Walk, journeys: &Journeys) -> bool {
        let Some(all) = journeys.get(&walk.action) else { return false };
        let (board, cast) = (&self.context.world.boards[self.scene.map], self.context.cast(self.scene.map));
        let others = || all.iter().filter(|&&(from, _)| from != walk.player);
        let is_goal = |goal: Point| {
            (!board.is_open(goal) || cast.fixed.contains(goal) || cast.passing.contains(goal))
                && others().all(|&(_, to)| to.distance(goal) == 1)
        };
        others().any(|&(_, to)| to == walk.end())
            || others().next().is_some() && walk.steps() > 1 && walk.end().neighbours().any(is_goal)
    }

    /// Those who are on their own tiles, and may be what stopped a walk.
    fn bystanders(&self, walk: &Walk) -> impl Iterator<Item = Who<'_>> {
        let tiles: Vec<_> = match walk.bumps.first() {
            Some(&(at, _)) => vec![at],
            None => walk.end().neighbours().collect(),
        };
        let map = self.scene.map;
        let residents = tiles.into_iter().flat_map(move |at| self.context.world.residents(map, at));
        residents
            .filter(|&index| Actor::Npc(index) != walk.who && !walk.places.contains_key(&index))
            .map(move |index| self.context.npc(NpcId { map, index }))
    }

    /// A rock that the player must have smashed to get here is in nobody's way.
    fn kept_in_place(&self, walk: &Walk) -> Vec<Fact> {
        self.bystanders(walk).map(|who| Fact::Displaced(who.id())).collect()
    }

    fn name_of(&self, actor: Actor) -> String {
        match actor {
            Actor::Player => "the player".into(),
            Actor::Npc(index) => self.context.name(self.context.npc(NpcId { map: self.scene.map, index })),
        }
    }

    /// What sets this run apart from those that go well.
    fn circumstance(&self, run: &Run, walk: &Walk) -> String {
        let roamed = run.roamers.iter().find(|&&(index, _)| Actor::Npc(index) == walk.who);
        match (roamed, run.start) {
            (Some((_, at)), Some(start)) => {
                format!("when they have roamed to {at} and the player is at {start}, ")
            }
            (None, Some(start)) if self.rehearsal.runs.iter().any(|other| other.start != run.start) => {
                format!("when this starts with the player at {start}, ")
            }
            _ => String::new(),
        }
    }

    /// What is on a tile, and where that is written.
    fn describe(&self, at: Point, by: Obstruction) -> (String, Option<Site>) {
        let (context, map) = (self.context, self.scene.map);
        let painted = |layer| Some(Site::painted(map, at, layer));
        match by {
            Obstruction::Border => ("the edge of the map".into(), None),
            Obstruction::Solid => (picture::solid_thing(&context.city.maps[map], at), painted(Layer::Solid)),
            Obstruction::Ledge => ("a ledge".into(), painted(Layer::Behavior)),
            Obstruction::Water => ("water".into(), painted(Layer::Behavior)),
            Obstruction::Gate(step) => {
                (format!("the gate of {}", context.step_name(step)), painted(Layer::Gate))
            }
            Obstruction::Occupant(Actor::Player) => (self.name_of(Actor::Player), None),
            Obstruction::Occupant(Actor::Npc(index)) => {
                (self.name_of(Actor::Npc(index)), Some(context.npc(NpcId { map, index }).site()))
            }
            Obstruction::Unknown => ("something".into(), None),
        }
    }

    /// Whether it is someone's last walk in its list of actions, and they are gone afterwards.
    fn is_departure(&self, walk: &Walk) -> bool {
        let (world, Actor::Npc(index)) = (&self.context.world, walk.who) else { return false };
        let Some(until) = world.person(NpcId { map: self.scene.map, index }).until else { return false };
        let (parent, mut walks_on) = (world.action(walk.action).parent, false);
        let mut is_gone =
            self.scene.cue().owner().is_some_and(|index| {
                world.person(NpcId { map: self.scene.map, index }).completes == Some(until)
            });
        world.each_action(self.scene.cue().actions(world), &mut |id, op| {
            let is_later = id > walk.action && world.action(id).parent == parent;
            walks_on |= is_later && walker(op) == Some(walk.who);
            is_gone |= matches!(*op, Op::Step(step) if step == until);
        });
        is_gone && !walks_on
    }

    fn blocked_step(&self, walk: &Walk, at: Point, by: Obstruction, when: &str) -> Finding {
        let (thing, culprit) = self.describe(at, by);
        let tile = if by == Obstruction::Border { walk.end() } else { at };
        let skipped = match (walk.bumps.len(), walk.steps()) {
            (lost, steps) if lost == steps => "does not move".into(),
            (lost, steps) => format!("skips {lost} of {steps} steps"),
        };
        let message = format!("{when}{} walks into {thing} at {tile}, and {skipped}", self.name_of(walk.who));
        let help = match by {
            Obstruction::Occupant(Actor::Player) | Obstruction::Gate(_) if self.is_departure(walk) => {
                "send them to a place on their own side of that, as in `leave WHO to PLACE`"
            }
            Obstruction::Occupant(Actor::Player) => "send them another way, or `move player` aside first",
            Obstruction::Occupant(Actor::Npc(_)) => {
                "lead the steps round them, or move them out of the way first"
            }
            Obstruction::Gate(_) => "complete the gate's step before the walk, or lead the steps round it",
            Obstruction::Border => "end the walk on the map; `leave WHO` takes someone away",
            Obstruction::Solid | Obstruction::Ledge | Obstruction::Water | Obstruction::Unknown => {
                "clear the way, or write `move WHO to PLACE`, which finds a way round"
            }
        };
        let site = self.context.action_site(walk.action).at(tile);
        in_the_way(Finding::new(Code::BlockedStep, site, message).help(help), culprit)
    }

    fn falls_short(&self, walk: &Walk, when: &str) -> Finding {
        let (context, map, end) = (self.context, self.scene.map, walk.end());
        let (goal, name, help) = match context.world.action(walk.action).op {
            Op::Back(index) => (
                context.city.maps[map].npcs[index].at,
                "their own tile",
                "the way back goes across first, and never round; clear it, or count the steps out with `move`",
            ),
            _ => (
                walk.player,
                "the player",
                "`come` never goes round anything; clear the way, or first `move` them to a place with a straight way",
            ),
        };
        let who = self.name_of(walk.who);
        let mut message = match walk.trail.len() {
            1 => format!("{when}{who} cannot take one step from {end} towards {name} at {goal}"),
            _ => format!(
                "{when}{who} sets off from {} and stops at {end}, short of {name} at {goal}",
                walk.trail[0]
            ),
        };
        let obstruction = ways_towards(end, goal).map(|dir| end.step(dir)).find_map(|at| {
            let terrain = context.world.boards[map].check_terrain(at, walk.who).err();
            let gate =
                || context.world.gate(context.city.maps[map][Layer::Gate].get(at)).map(Obstruction::Gate);
            let moved = walk.places.iter().filter(|&(_, &place)| place == at).map(|(&index, _)| index).min();
            let resident = self.bystanders(walk).find(|who| who.npc.at == at && who.npc.blocks());
            let npc = moved.or(resident.map(|who| who.index)).map(Actor::Npc);
            let occupant = npc.or((at == walk.player).then_some(Actor::Player));
            Some(self.describe(at, terrain.or(occupant.map(Obstruction::Occupant)).or_else(gate)?))
        });
        let (thing, culprit) = obstruction.unzip();
        message.extend(thing.map(|thing| format!(", since {thing} is in the way")));
        let finding = Finding::new(Code::FallsShort, context.action_site(walk.action).at(end), message);
        in_the_way(finding.help(help), culprit.flatten())
    }
}

fn in_the_way(finding: Finding, culprit: Option<Site>) -> Finding {
    match culprit {
        Some(culprit) => finding.also(culprit, "this is in the way"),
        None => finding,
    }
}
