//! What the action button does.

use super::city::{Role, beside, reverse};
use super::facts::{self, Item};
use super::log::{Entry, Question};
use super::play::Play;
use super::state::{Health, Mark};

impl Play<'_> {
    pub(super) fn press_talk(&mut self) {
        let (map, ahead) = (self.map(), beside(self.state.at, self.state.facing));
        let reached = if map.is_counter(ahead) { beside(ahead, self.state.facing) } else { ahead };
        let answers = |&who: &usize| {
            self.state.people[who].at == reached
                && self.npc(who).role != Role::Obstacle
                && self.is_present(who)
        };
        let is_followed =
            self.state.follower.is_some_and(|follower| follower.is_drawn && follower.at == ahead);
        if let Some(obstacle) = self.field_obstacle(ahead) {
            self.use_field_move(obstacle);
        } else if is_followed && self.can_fight() {
            self.say("follower");
        } else if let Some(who) = (0..map.npcs.len()).find(answers) {
            if self.npc(who).is_figure() {
                self.person(who).facing = reverse(self.state.facing);
            }
            self.talk(who);
        } else if (0..map.npcs.len()).any(|who| self.is_den(who, ahead)) {
            self.say("empty den");
        } else if map.is_surf(ahead) || facts::is_blue(map.get(&map.layers.ground, ahead)) {
            self.fish(ahead);
        }
    }

    fn use_field_move(&mut self, who: usize) {
        let hm = self.npc(who).hm();
        let is_boulder = hm == "hm-strength";
        if is_boulder && self.state.has_strength || !self.has(hm) || self.state.profile.party.is_empty() {
            self.say("obstacle");
        } else if !self.ask(Question::FieldMove) {
        } else if is_boulder {
            self.state.has_strength = true;
            self.log.push(Entry::Strengthened);
        } else {
            (self.person(who).is_cleared, self.person(who).is_drawn) = (true, false);
            self.log.push(Entry::Cleared(who));
            if hm == "hm-rock-smash" {
                self.look_under_rock(self.state.people[who].at);
            }
        }
    }

    pub(super) fn talk(&mut self, who: usize) {
        self.log.push(Entry::Met(who));
        let npc = self.npc(who);
        let creature = npc.creature.as_ref().filter(|creature| facts::is_species(creature.species));
        if npc.role == Role::Item {
            self.pick_up(who);
        } else if self.is_locked(who) {
            self.say("locked");
        } else if self.is_done(&npc.story.completes) && !npc.story.done.is_empty() && npc.role != Role::Healer
        {
            self.say("done");
        } else if !npc.script.actions.is_empty() && !self.is(Mark::ScriptPlayed, who) {
            if npc.script.once {
                self.mark(Mark::ScriptPlayed, who);
            }
            self.run(&npc.script.actions);
            self.complete_own_step(who);
            self.finish_warp();
        } else if let (Role::Wild | Role::Raid, Some(creature)) = (npc.role, creature) {
            self.confront(who, creature);
        } else if npc.has_team() {
            self.challenge(who);
        } else {
            self.chat(who);
        }
    }

    fn gift(&self, who: usize) -> Option<(Item, i64)> {
        let gift = &self.npc(who).gift;
        facts::item(&gift.item).filter(|_| gift.count != 0).map(|item| (item, gift.count))
    }

    fn pick_up(&mut self, who: usize) {
        let Some((item, count)) = self.gift(who) else { return };
        if self.npc(who).grow == 0.0 {
            self.mark(Mark::Taken, who);
        } else if self.is(Mark::Resting, who) {
            return self.say("unripe");
        } else if self.ask(Question::Berries) {
            self.mark(Mark::Resting, who);
        } else {
            return;
        }
        self.give(item, count);
        self.redraw();
        self.complete_own_step(who);
    }

    fn chat(&mut self, who: usize) {
        self.say("dialogue");
        match self.npc(who).role {
            Role::Healer => self.nurse(),
            Role::Shop => self.shop(who),
            Role::Daycare => self.day_care(),
            _ => {}
        }
        if let Some((item, count)) = self.gift(who).filter(|_| !self.is(Mark::Taken, who)) {
            self.mark(Mark::Taken, who);
            self.give(item, count);
        }
        self.complete_own_step(who);
    }

    fn nurse(&mut self) {
        self.heal();
        if self.city.npcs().all(|npc| npc.role != Role::Shop) {
            for item in ["poke-ball", "potion"] {
                self.give(item, (5 - self.state.profile.count(item)).max(0));
            }
        }
    }

    fn shop(&mut self, who: usize) {
        let clerk = self.npc(who);
        let stock = facts::stock(&clerk.shop);
        while !stock.is_empty()
            && let Some((item, count)) = self.decider.purchase(clerk, &stock, self.state.profile.money)
        {
            if facts::price(item) * count > self.state.profile.money {
                return;
            }
            self.give_money(-facts::price(item) * count);
            self.give(item, count);
        }
    }

    fn day_care(&mut self) {
        if let Some((mut pokemon, since)) = self.state.profile.boarder {
            let experience = u64::from(pokemon.level).pow(3) + self.state.steps - since;
            let mut fee = 100;
            while pokemon.level < self.cap() && u64::from(pokemon.level + 1).pow(3) <= experience {
                (pokemon.level, fee) = (pokemon.level + 1, fee + 100);
            }
            if self.ask(Question::TakeBack) && self.state.profile.money >= fee {
                self.give_money(-fee);
                self.profile().boarder = None;
                self.keep(pokemon);
            }
        } else if self.state.profile.party.len() >= 2
            && let Some(member) = self.decider.boarder(&self.state.profile.party)
        {
            let mut pokemon = self.profile().party.remove(member);
            pokemon.health = Health::Full;
            self.profile().boarder = Some((pokemon, self.state.steps));
            self.log.push(Entry::Boarded(pokemon.species));
        }
    }

    /// Whether the step became done. One that is not in the story has no quest to wait for.
    pub(super) fn complete(&mut self, id: &str) -> bool {
        let step = self.city.story.iter().find(|step| step.id == id);
        let quest = step.and_then(|step| self.city.quests.iter().find(|quest| quest.id == step.quest));
        let is_new = !self.is_done(id) && quest.is_none_or(|quest| self.is_between(&quest.after, ""));
        if is_new {
            self.profile().done.insert(id.into());
            self.log.push(Entry::Completed(id.into()));
            self.redraw();
        }
        is_new
    }

    pub(super) fn complete_own_step(&mut self, who: usize) {
        let part = &self.npc(who).story;
        if !part.completes.is_empty() && self.complete(&part.completes) {
            if facts::is_species(part.reward.species) {
                self.pick_partner(&[part.reward.species], part.reward.level.unwrap_or(5));
            }
            self.give("poke-ball", part.reward.balls);
            self.give("potion", part.reward.potions);
            self.give_money(part.reward.money);
        }
    }
}
