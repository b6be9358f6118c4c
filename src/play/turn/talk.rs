//! Talking, battles, and completing steps.

use super::{Ending, Event, Question, Turn};
use crate::catalog::{Dir, Layer, Method, Rod, Role, kit, tiles};
use crate::check::subject::Who;
use crate::city::Point;
use crate::play::ledger::Asset;
use crate::play::state::Pose;

impl<'c> Turn<'_, 'c> {
    pub(super) fn talk(&mut self, from: Point, dir: Dir) {
        self.state.spot.at = from;
        let at = self.board().addressed(from, dir);
        let addressed =
            self.candidates(at).into_iter().find(|&who| self.is_present(who) && self.stands_on(who, at));
        let Some(who) = addressed else { return self.fish(from.step(dir)) };
        match who.npc.role {
            Role::Obstacle if !who.npc.is_boulder() && self.can_use_hm(who) => self.clear(who),
            Role::Obstacle => {}
            Role::Item => {
                self.tell(Event::TalkedTo(who));
                self.gain(self.game.ledger.marks(who).settled);
                self.end_lingering();
                self.serve(who);
            }
            _ => {
                self.tell(Event::TalkedTo(who));
                self.set_pose(who, Pose { dir: dir.opposite(), ..self.pose(who) });
                self.converse(who);
            }
        }
    }

    fn fish(&mut self, at: Point) {
        let is_water = self.map()[Layer::Ground].get(at) == tiles::WATER || self.board().surf.contains(at);
        let fish: Vec<_> =
            self.wildlife(at).filter(|wild| is_water && wild.method == Some(Method::Fish)).collect();
        let needs = |rod: Option<Rod>| rod.map_or(0, |rod| rod as usize + 1);
        let Some(weakest) = fish.iter().map(|wild| needs(wild.rod)).min() else { return };
        let best =
            (weakest..kit::RODS.len()).rev().find(|&rod| self.has(Asset::Item(kit::RODS[rod].key()), 1));
        if let Some(best) = best.filter(|_| self.has_partner()) {
            self.encounter(fish.into_iter().filter(|wild| needs(wild.rod) <= best).map(|wild| wild.species));
        }
    }

    /// The first of these that applies: `requires`, `done`, the script, the battle, the usual part.
    pub(super) fn converse(&mut self, who: Who<'c>) {
        let (npc, marks) = (who.npc, self.game.ledger.marks(who));
        if !self.is_done(&npc.story.requires, true) {
            return;
        }
        self.gain(marks.met);
        if npc.has_done_text() && self.is_done(&npc.story.completes, false) {
            return;
        }
        if !npc.actions().is_empty() && !self.is_marked(marks.spent_script) {
            self.gain(marks.spent_script);
            self.run(npc.actions());
            self.complete_own(who);
        } else if npc.can_battle() || npc.role == Role::Raid {
            self.battle(who, false);
        } else {
            self.serve(who);
        }
    }

    fn serve(&mut self, who: Who<'c>) {
        for &fact in &self.game.ledger.marks(who).supplies {
            if self.is_real() && !self.holds(fact) {
                for counter in &self.game.ledger.counters {
                    self.events.extend(
                        counter
                            .sources
                            .iter()
                            .filter(|source| source.0 == fact)
                            .map(|source| Event::Got(counter.asset, source.1)),
                    );
                    self.events.extend(
                        counter
                            .supplies
                            .iter()
                            .filter(|supply| supply.0 == fact)
                            .map(|_| Event::Stocked(counter.asset)),
                    );
                }
            }
            self.gain([fact]);
        }
        self.complete_own(who);
    }

    pub(super) fn battle(&mut self, foe: Who<'c>, in_cutscene: bool) {
        let (marks, is_trainer) = (self.game.ledger.marks(foe), foe.npc.has_team());
        if self.is_marked(marks.settled) || !self.has_partner() {
            return;
        }
        let endings = [Ending::Won, Ending::Lost, Ending::Fled];
        let ending = endings[self.choose(Question::Battle(foe.index), if is_trainer { 2 } else { 3 })];
        self.tell(Event::Battled(Some(foe), ending));
        match ending {
            Ending::Lost => self.black_out(),
            Ending::Fled => {}
            Ending::Won => {
                if let Some(creature) = foe.npc.creature.as_ref().filter(|_| !is_trainer) {
                    self.gain(self.game.ledger.facts_of_species(creature.species).iter().copied());
                    self.set_pose(foe, Pose { lingers: in_cutscene, ..self.pose(foe) });
                }
                self.gain(marks.settled.into_iter().chain(marks.badge));
                self.complete_own(foe);
            }
        }
    }

    /// Only whoever completes a step first gives a reward.
    fn complete_own(&mut self, who: Who<'c>) {
        let Some(step) = self.game.subject.world.step_in(&who.npc.story.completes) else { return };
        let (reward, species) = (self.game.ledger.marks(who).reward, who.npc.story.reward.species);
        let is_new = (reward.is_some() || species.is_some()) && !self.holds(step);
        if self.complete(step) && is_new {
            self.gain(reward);
            species.into_iter().for_each(|species| self.receive(species));
        }
    }

    /// Says whether the step's quest is open, without which nothing happens.
    pub(super) fn complete(&mut self, step: usize) -> bool {
        if self.game.subject.world.opener_of(step).is_some_and(|opener| !self.holds(opener)) {
            return false;
        }
        if (self.is_real() || self.state.poses.iter().any(|(_, pose)| pose.lingers)) && !self.holds(step) {
            self.end_lingering();
            self.tell(Event::Completed(step));
        }
        self.gain([step]);
        true
    }

    fn end_lingering(&mut self) {
        for (index, pose) in self.state.poses.clone().into_iter().filter(|(_, pose)| pose.lingers) {
            self.who(index).into_iter().for_each(|who| self.set_pose(who, Pose { lingers: false, ..pose }));
        }
    }
}
