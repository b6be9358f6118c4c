//! What a new version does to those who have played the old one.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::restate::pairs;
use super::{Comparison, removed};
use crate::catalog::Role;
use crate::check::context::Context;
use crate::city::{Action, Npc, OUTSIDE};
use crate::diagnostic::{Verdict, quoted};
use crate::prove::{self, Budget, Returning};
use crate::saves::has_progress;

/// One way in which a save no longer fits.
#[derive(Serialize)]
pub struct Loss {
    effect: Effect,
    pub message: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Effect {
    /// Its key has changed, so what players did there is forgotten.
    Reset,
    /// It has the key of something else, and counts as done if that was.
    Inherited,
    /// It is done for returning players, who miss what is new in it.
    Missed,
    /// Some who could finish the old version cannot finish the new one.
    Stuck,
}

impl Comparison<'_> {
    pub(super) fn losses(&self) -> Vec<Loss> {
        let mut losses = Vec::new();
        let mut lose = |effect, message| losses.push(Loss { effect, message });
        let [old, new] = [self.old, self.new].map(|version| &version.city.maps[OUTSIDE].id);
        if old != new {
            let message = format!(
                "the city's id changes from {} to {}, so all players start afresh",
                quoted(old),
                quoted(new)
            );
            let is_export = self.prefers_old_names() && !self.new.roster.has_derived_id();
            let aside = if is_export {
                "; import draws a new id, and pasting into the source keeps the old"
            } else {
                ""
            };
            lose(Effect::Reset, message + aside);
            return losses;
        }
        self.in_steps(&mut lose);
        for old in removed(self.old.city.maps.len(), &self.pairing.maps) {
            lose(
                Effect::Reset,
                format!("whoever saved in {} continues at the start", quoted(self.map_name(Some(old), None))),
            );
        }
        for (old, new) in pairs(&self.pairing.maps) {
            let map = quoted(self.map_name(Some(old), Some(new)));
            if self.old.city.maps[old].id == self.new.city.maps[new].id {
                let mut lose = |effect, message| lose(effect, format!("in {map}, {message}"));
                self.in_people(old, new, &mut lose);
                self.in_triggers(old, new, &mut lose);
            } else {
                lose(
                    Effect::Reset,
                    format!("the id of {map} changes, so all that players did there is forgotten"),
                );
            }
        }
        losses
    }

    /// Plays the new version from every save of the old one, and adds a loss if a player is stuck.
    pub(super) fn returning(&self, budget: Budget, losses: &mut Vec<Loss>) -> Verdict {
        let [old, new] = [self.old, self.new].map(|version| Context::new(&version.city, &version.labels));
        if old.city.maps[OUTSIDE].id != new.city.maps[OUTSIDE].id
            || !old.world.is_playable()
            || !new.world.is_playable()
        {
            return Verdict::NotRun;
        }
        let owners: HashMap<_, _> = self.old.people().collect();
        let people = self.new.people().filter_map(|(key, id)| Some((id, *owners.get(&key)?))).collect();
        match prove::returning(&old, &new, &people, budget) {
            Returning::Safe => Verdict::Safe,
            Returning::Undecided => Verdict::Undecided,
            Returning::Stuck(message) => {
                losses.push(Loss { effect: Effect::Stuck, message });
                Verdict::Softlock
            }
        }
    }

    fn in_steps(&self, lose: &mut dyn FnMut(Effect, String)) {
        let owners: HashMap<_, _> = self.old.city.story.iter().map(|step| &step.id).zip(0..).collect();
        for ((new, step), &old) in self.new.city.story.iter().enumerate().zip(&self.pairing.steps) {
            let name = quoted(self.step_name(old, Some(new)));
            match owners.get(&step.id).copied() {
                owner if owner == old => {}
                Some(owner) => {
                    let owner = quoted(self.step_name(Some(owner), None));
                    lose(
                        Effect::Inherited,
                        format!("the step {name} has the id of {owner}, and is done if that was"),
                    );
                }
                None => {
                    lose(Effect::Reset, format!("the id of the step {name} changes, so it is no longer done"))
                }
            }
        }
    }

    fn in_people(&self, old_map: usize, map: usize, lose: &mut dyn FnMut(Effect, String)) {
        let (before, after) = (&self.old.city.maps[old_map].npcs, &self.new.city.maps[map].npcs);
        let owners: HashMap<_, _> =
            self.old.roster.maps[old_map].people.iter().map(|person| person.index).zip(0..).collect();
        for (new, npc) in after.iter().enumerate().filter(|(_, npc)| has_progress(npc)) {
            let (old, index) = (self.pairing.people[map][new], self.new.roster.maps[map].people[new].index);
            let name = || self.person_name(old.map(|old| (old_map, old)), Some((map, new)));
            let with_progress = |old: Option<usize>| old.filter(|&old| has_progress(&before[old]));
            match (with_progress(old), with_progress(owners.get(&index).copied())) {
                (None, None) => {}
                (Some(old), Some(owner)) if old == owner => {
                    if let Some(news) = news_of(&self.restated.maps[old_map].npcs[new], npc) {
                        lose(Effect::Missed, format!("players who are done with {} miss {news}", name()));
                    }
                }
                (_, Some(owner)) => {
                    let owner = self.person_name(Some((old_map, owner)), None);
                    lose(
                        Effect::Inherited,
                        format!("{} has index {index}, and with it what players did with {owner}", name()),
                    );
                }
                (Some(_), None) => {
                    lose(Effect::Reset, format!("{} has a new index, and is met afresh", name()))
                }
            }
        }
    }

    fn in_triggers(&self, old_map: usize, map: usize, lose: &mut dyn FnMut(Effect, String)) {
        let (before, after) = (&self.restated.maps[old_map].triggers, &self.new.city.maps[map].triggers);
        let owners: HashMap<_, _> =
            before.iter().zip(0..).filter(|(own, _)| own.once).map(|(own, at)| (&own.id, at)).collect();
        for (new, trigger) in after.iter().enumerate().filter(|(_, trigger)| trigger.once) {
            let old = self.pairing.triggers[map][new].filter(|&old| before[old].once);
            let name = || self.trigger_name(old.map(|old| (old_map, old)), Some((map, new)));
            match (old, owners.get(&trigger.id).copied()) {
                (None, None) => {}
                (Some(old), Some(owner)) if old == owner => {
                    if grants_more(&before[old].actions, &trigger.actions) {
                        lose(
                            Effect::Missed,
                            format!("players who have seen {} miss what it now gives or completes", name()),
                        );
                    }
                }
                (_, Some(owner)) => {
                    let owner = self.trigger_name(Some((old_map, owner)), None);
                    lose(
                        Effect::Inherited,
                        format!("{} has the id of {owner}, and is spent if that was", name()),
                    );
                }
                (Some(_), None) => {
                    lose(Effect::Reset, format!("the id of {} changes, so it plays again", name()))
                }
            }
        }
    }
}

/// What someone now has to give, and gives only once.
fn news_of(old: &Npc, new: &Npc) -> Option<&'static str> {
    let item = |npc: &Npc| npc.gift.as_ref().map(|gift| gift.item.clone());
    let completes_once = old.role == new.role && matches!(new.role, Role::Trainer | Role::Wild | Role::Item);
    let scripts = old.script.as_ref().zip(new.script.as_ref()).filter(|(old, new)| old.once && new.once);
    if old.gift.is_some() && new.gift.is_some() && item(old) != item(new) {
        Some("the new item")
    } else if completes_once && new.story.completes.is_some() && old.story.completes != new.story.completes {
        Some("the step that it now completes")
    } else {
        scripts
            .filter(|(old, new)| grants_more(&old.actions, &new.actions))
            .map(|_| "what its script now gives or completes")
    }
}

fn grants_more(old: &[Action], new: &[Action]) -> bool {
    fn grants(actions: &[Action]) -> HashSet<&str> {
        let mut grants = HashSet::new();
        Action::each(actions, &mut |action| {
            if let Action::Step { step: what } | Action::Give { item: what, .. } = action {
                grants.insert(what.as_str());
            }
        });
        grants
    }
    !grants(new).is_subset(&grants(old))
}
