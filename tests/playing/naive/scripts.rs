//! Cutscenes.

use super::city::{Action, Check, DOWN, Role, direction};
use super::facts;
use super::log::{Entry, Foe, Outcome, Question, Who};
use super::play::Play;
use super::state::Mark;

impl<'a> Play<'a> {
    /// Whether it ran to its end.
    pub(super) fn run(&mut self, actions: &'a [Action]) -> bool {
        actions.iter().all(|action| self.act(action))
    }

    /// Whether the cutscene goes on.
    fn act(&mut self, action: &'a Action) -> bool {
        self.log.push(Entry::Acted);
        let who = action.who.as_u64().map_or(Who::Player, |who| Who::Npc(who as usize));
        match (&*action.r#do, who) {
            ("say", _) => self.say("script"),
            ("wait", _) => {}
            ("heal", _) => self.heal(),
            ("move" | "face" | "come" | "back", Who::Npc(who)) if !self.can_move(who) => {
                self.log.push(Entry::Absent(who));
            }
            ("move", _) => {
                for word in &action.steps {
                    self.stride(who, direction(word).unwrap(), "scripted");
                }
            }
            ("face", _) => self.turn(who, direction(&action.dir).unwrap_or(DOWN)),
            ("come", Who::Npc(who)) => self.come(who),
            ("back", Who::Npc(who)) => self.go_home(who),
            ("give", _) => self.give(facts::item(&action.item).unwrap(), action.count),
            ("take", _) => self.give(facts::item(&action.item).unwrap(), -action.count),
            ("money", _) => self.give_money(action.amount),
            ("pokemon" | "starter", _) => {
                let mut offered = action.offered();
                offered.retain(|&species| facts::is_species(species));
                if !offered.is_empty() {
                    self.pick_partner(&offered, action.level);
                    self.call_follower();
                }
            }
            ("step", _) => {
                if self.city.story.iter().any(|step| step.id == action.step) {
                    self.complete(&action.step);
                }
            }
            ("ask", _) => {
                let is_yes = self.ask(Question::Script);
                return self.run(if is_yes { &action.then } else { &action.r#else });
            }
            ("if", _) => {
                let holds = self.holds(&action.check);
                self.log.push(Entry::Branched(holds));
                return self.run(if holds { &action.then } else { &action.r#else });
            }
            ("battle", Who::Npc(who)) => return self.battle_on_cue(who) != Some(Outcome::Lost),
            ("warp", _) => {
                self.warp = Some((&action.to, (action.x, action.y)));
                return false;
            }
            (other, _) => panic!("`{other}` is not an action"),
        }
        true
    }

    fn holds(&self, check: &Check) -> bool {
        let profile = &self.state.profile;
        match &*check.has {
            "item" => profile.count(&check.item) >= check.count,
            "step" => self.is_done(&check.step),
            "money" => profile.money >= check.amount,
            "pokemon" => self.party_has(|species| species == check.species),
            "badges" => profile.badges as i64 >= check.count,
            other => panic!("`{other}` is not a check"),
        }
    }

    /// `None` if it is skipped.
    fn battle_on_cue(&mut self, who: usize) -> Option<Outcome> {
        let npc = self.map().npcs.get(who).filter(|_| !self.is(Mark::Beaten, who) && self.can_fight())?;
        if npc.has_team() {
            return Some(self.fight_trainer(who, 0));
        }
        let wild =
            npc.creature.as_ref().filter(|wild| npc.role == Role::Wild && facts::is_species(wild.species))?;
        let outcome = self.battle(Foe::Standing(wild.species, wild.level));
        if matches!(outcome, Outcome::Won | Outcome::Caught) {
            self.mark(Mark::Beaten, who);
            self.complete_own_step(who);
        }
        self.recover(outcome);
        Some(outcome)
    }
}
