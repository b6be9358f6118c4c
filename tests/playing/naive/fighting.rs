//! What starts a battle and what comes of it, with evolution.

use super::city::{Creature, Dweller, Role, Tile};
use super::facts::{self, BALLS, RODS, Way};
use super::log::{Entry, Foe, Outcome, Question};
use super::play::Play;
use super::state::{Health, Mark, Pokemon};

impl Play<'_> {
    pub(super) fn cap(&self) -> u8 {
        self.city.cap(self.state.profile.badges)
    }

    fn period(&mut self) -> &'static str {
        match &*self.map().time {
            "clock" => self.decider.clock(),
            "morning" => "morning",
            "night" => "night",
            _ => "day",
        }
    }

    /// Who of a tile's zone turns up, if anyone. `rod` is a position in `RODS`.
    fn lure(&mut self, at: Tile, method: &str, rod: usize) -> Option<(u16, u8)> {
        let zone = self.city.zones.get((self.map().get(&self.map().zone, at) as usize).checked_sub(1)?)?;
        let period = self.period();
        let is_about = |dweller: &&Dweller| {
            dweller.method.as_deref().unwrap_or("walk") == method
                && (dweller.time.is_empty() || dweller.time == period)
                && RODS.iter().position(|own| own.starts_with(&dweller.rod)).unwrap() <= rod
                && facts::is_species(dweller.species)
        };
        let about = zone.creatures.iter().filter(is_about);
        let among: Vec<_> =
            about.map(|own| (own.species, own.min.min(own.max), own.min.max(own.max))).collect();
        if among.is_empty() { None } else { self.decider.encounter(&among) }
    }

    /// The chance of a wild Pokémon after a step.
    pub(super) fn rustle(&mut self) {
        let method = if self.state.is_surfing { "surf" } else { "walk" };
        if let Some((species, level)) = self.lure(self.state.at, method, 0)
            && let Some(lead) = self.state.profile.lead()
            && (self.state.repel.is_none() || level >= lead.level)
        {
            self.fight_roaming(species, level);
        }
    }

    pub(super) fn look_under_rock(&mut self, at: Tile) {
        if let Some((species, level)) = self.lure(at, "walk", 0).filter(|_| self.can_fight()) {
            self.fight_roaming(species, level);
        }
    }

    pub(super) fn fish(&mut self, at: Tile) {
        let Some(rod) = RODS.iter().rposition(|rod| self.has(rod)) else { return };
        match self.lure(at, "fish", rod) {
            None => self.say("no bite"),
            Some(_) if !self.can_fight() => self.say("too tired"),
            Some((species, level)) => self.fight_roaming(species, level),
        }
    }

    fn fight_roaming(&mut self, species: u16, level: u8) {
        let outcome = self.battle(Foe::Roaming(species, level));
        self.recover(outcome);
    }

    /// A talk with a wild Pokémon or a raid boss.
    pub(super) fn confront(&mut self, who: usize, &Creature { species, level }: &Creature) {
        let is_raid = self.npc(who).role == Role::Raid;
        if !self.npc(who).dialogue.is_empty() {
            self.say("dialogue");
        }
        if !self.can_fight() {
            return self.say("too tired");
        } else if is_raid && !self.ask(Question::Raid) {
            return;
        }
        let outcome =
            self.battle(if is_raid { Foe::Raid(species, level) } else { Foe::Standing(species, level) });
        if matches!(outcome, Outcome::Won | Outcome::Caught) {
            self.mark(if is_raid { Mark::Resting } else { Mark::Beaten }, who);
            self.complete_own_step(who);
            self.redraw();
        }
        self.recover(outcome);
    }

    /// A talk with a trainer.
    pub(super) fn challenge(&mut self, who: usize) {
        let (map, is_beaten) = (self.state.map, self.is(Mark::Beaten, who));
        if is_beaten && !self.is(Mark::WantsRematch, who) {
            return self.say("defeat");
        } else if !self.can_fight() {
            return self.say("too tired");
        }
        self.say("dialogue");
        let so_far = self.state.profile.rematches.get(&(map, who)).copied().unwrap_or(0);
        let round = if is_beaten { (so_far + 1).min(5) } else { 0 };
        if self.fight_trainer(who, 4 * round) == Outcome::Won && is_beaten {
            self.profile().marks.remove(&(Mark::WantsRematch, map, who));
            self.profile().rematches.insert((map, who), round);
        }
    }

    pub(super) fn fight_trainer(&mut self, who: usize, boost: u8) -> Outcome {
        let outcome = self.battle(Foe::Trainer(who, boost));
        if outcome == Outcome::Won {
            let team = self.npc(who).trainer.team.iter().filter(|member| facts::is_species(member.species));
            let highest = team.map(|member| (member.level + boost).min(100)).max().unwrap_or(0);
            self.give_money(40 * i64::from(highest));
            self.mark(Mark::Beaten, who);
            if self.npc(who).trainer.gym {
                self.profile().badges += 1;
                self.note_change("badge", 1);
                self.give("poke-ball", 5);
            }
            self.say("defeat");
            self.complete_own_step(who);
        }
        self.recover(outcome);
        outcome
    }

    pub(super) fn battle(&mut self, foe: Foe) -> Outcome {
        let (before, cap) = (self.state.profile.clone(), self.cap());
        let outcome = self.decider.battle(foe, std::rc::Rc::make_mut(&mut self.state.profile), cap);
        for (&item, count) in &before.bag {
            self.note_change(item, self.state.profile.count(item) - count);
        }
        if let (Foe::Raid(..), Outcome::Won | Outcome::Caught) = (foe, outcome)
            && let Some(ball) = BALLS.into_iter().find(|ball| self.has(ball))
        {
            self.give(ball, -1);
        }
        if let (
            Foe::Roaming(species, level) | Foe::Standing(species, level) | Foe::Raid(species, level),
            Outcome::Caught,
        ) = (foe, outcome)
        {
            self.pick_partner(&[species], level);
        }
        for (member, old) in before.party.iter().enumerate() {
            let new = self.state.profile.party[member];
            if outcome != Outcome::Lost && new.level > old.level && new.health != Health::Fainted {
                self.offer_evolution(member);
            }
        }
        self.log.push(Entry::Battled(foe, outcome));
        outcome
    }

    /// What follows every battle.
    pub(super) fn recover(&mut self, outcome: Outcome) {
        if outcome != Outcome::Lost {
            return;
        }
        self.give_money(-(self.state.profile.money / 2));
        self.heal();
        self.state.at = self.map().spawn.tile();
        self.call_follower();
        self.log.push(Entry::Arrived(self.state.map, self.state.at, "blackout"));
    }

    /// For a member of the party that has gained a level. Friendship and stats are left to the decider.
    pub(super) fn offer_evolution(&mut self, member: usize) {
        let pokemon = self.state.profile.party[member];
        let species = facts::species(pokemon.species);
        if species.ways.is_empty() || pokemon.held == Some("everstone") {
            return;
        }
        let is_night = species.ways.iter().any(|way| way.need("time").is_some()) && self.period() == "night";
        let is_open = |way: &&Way| {
            let moves = || species.moves(pokemon.level);
            way.stone().is_none()
                && way.need("shed").is_none()
                && suits(&pokemon, way)
                && way.need("level").is_none_or(|level| pokemon.level >= level.parse::<u8>().unwrap())
                && way.need("time").is_none_or(|time| (time == "night") == is_night)
                && way.need("move").is_none_or(|key| moves().any(|own| own == key))
                && way
                    .need("move-type")
                    .is_none_or(|kind| moves().any(|own| facts::is_move_of_type(own, kind)))
                && way.need("partner").is_none_or(|key| self.party_has(|own| facts::species(own).key == key))
        };
        let open: Vec<_> = species.ways.iter().filter(is_open).collect();
        let forms: Vec<_> = open.iter().map(|way| way.into).collect();
        let Some(chosen) = (!forms.is_empty()).then(|| self.decider.evolution(&forms)).flatten() else {
            return;
        };
        self.evolve(member, open[chosen]);
        if let Some(husk) = species.ways.iter().find(|way| way.need("shed").is_some())
            && self.state.profile.party.len() < 6
            && self.has("poke-ball")
        {
            self.give("poke-ball", -1);
            self.pick_partner(&[husk.into], pokemon.level);
        }
    }

    pub(super) fn evolve(&mut self, member: usize, way: &Way) {
        let pokemon = &mut self.profile().party[member];
        let from = std::mem::replace(&mut pokemon.species, way.into);
        if way.need("held").is_some() {
            pokemon.held = None;
        }
        if pokemon.health == Health::Fainted {
            pokemon.health = Health::Hurt;
        }
        self.log.push(Entry::Evolved(from, way.into));
    }
}

/// Whether it has the gender and holds the item that a way to evolve asks for.
pub(super) fn suits(pokemon: &Pokemon, way: &Way) -> bool {
    way.need("held").is_none_or(|item| pokemon.held == Some(item))
        && way
            .need("gender")
            .zip(pokemon.is_female)
            .is_none_or(|(gender, is_female)| (gender == "female") == is_female)
}
