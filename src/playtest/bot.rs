//! One run: a bot follows the route through the engine, and copes with what the route does not foresee.

use super::hands::Hands;
use super::heat::Heat;
use super::paths::{self, Atlas, Errand, Goal};
use super::record::{Halt, Milestone, Record, seconds};
use super::route::{self, Route};
use crate::catalog::{Item, Layer, Species, kit};
use crate::city::Actor;
use crate::duel::POTIONS;
use crate::engine::{
    self, ActionId, Asset, Condition, Event, Foe, Input, NpcId, Op, Outcome, Passage, Spot, State, World,
};
use crate::prove::{Leg, Pick};

/// A run ends after so many inputs, whatever it is doing. That is some 30 hours of walking.
const MOST_INPUTS: u32 = 400_000;
/// Without getting further, a bot gives up after so many lost battles, bouts of training or other setbacks.
const MOST_LOSSES: u32 = 40;
const MOST_BOUTS: u32 = 15;
const MOST_SETBACKS: u32 = 6;
/// How often it tries for a wild Pokémon that the story needs.
const MOST_HUNTS: u32 = 3000;
/// How often it breaks off one walk to heal, before it pushes on as it is.
const MOST_RESTS: u32 = 4;
/// How often one errand may be planned again.
const MOST_PLANS: u32 = 8;
/// Every so many steps each conscious Pokémon grows friendlier.
const FRIENDSHIP_STEPS: u64 = 64;

/// What the runs with one starter share.
pub struct Course<'w, 'c> {
    pub world: &'w World<'c>,
    pub atlas: Atlas,
    pub steps: &'w Heat,
    pub blackouts: &'w Heat,
}

pub struct Bot<'b, 'c> {
    pub course: &'b Course<'b, 'c>,
    pub route: &'b Route,
    pub state: State,
    pub hands: Hands<'b, 'c>,
    /// Those of the last input.
    events: Vec<Event>,
    inputs: u32,
    /// Who won the last battle that was lost, unless that was a wild Pokémon of a zone.
    pub victor: Option<NpcId>,
    /// The last sum that it was asked for and lacked, and what it had. That is a fare only if it holds up the story.
    unpaid: Option<(ActionId, u32, u32)>,
}

/// What has gone wrong since the bot last got further than ever.
#[derive(Default)]
struct Troubles {
    losses: u32,
    bouts: u32,
    setbacks: u32,
    hunts: u32,
}

impl<'b, 'c> Bot<'b, 'c> {
    /// The route must have its first leg, which begins the game.
    pub fn play(course: &'b Course<'b, 'c>, route: &'b Route, mut hands: Hands<'b, 'c>) -> Record {
        hands.picks.clone_from(&route.legs[0].picks);
        let mut state = State::new(course.world, &mut hands, &mut ());
        hands.catch_up(&mut state.save.party);
        let events = Vec::new();
        let mut bot = Self { course, route, state, hands, events, inputs: 0, victor: None, unpaid: None };
        let halt = bot.follow().err().or(route.halt);
        bot.hands.end_stretch();
        Record { halt: halt.map(|why| (why, bot.state.visit.spot())), ..bot.hands.record }
    }

    fn follow(&mut self) -> Result<(), Halt> {
        let (mut next, mut furthest, mut troubles) = (1, 1, Troubles::default());
        while let Some(leg) = self.route.legs.get(next) {
            if self.is_out_of_time() {
                return Err(Halt::OutOfTime);
            }
            self.hands.needs = self.route.needs(next);
            let blackouts = self.hands.record.blackouts;
            self.hands.saves_strength = troubles.losses > 0;
            let is_done = self.attempt(leg);
            if self.hands.record.blackouts > blackouts {
                // Going off to train puts the boulders back.
                if self.state.visit.has_strength {
                    next = self.route.last_arrival(next);
                }
                self.take_loss(&mut troubles)?;
            } else if is_done {
                next += 1;
                if next > furthest {
                    (furthest, troubles) = (next, Troubles::default());
                }
            } else {
                next = self.cope(next, &mut troubles)?;
            }
        }
        Ok(())
    }

    fn take_loss(&mut self, troubles: &mut Troubles) -> Result<(), Halt> {
        troubles.losses += 1;
        if troubles.losses > MOST_LOSSES || troubles.bouts >= MOST_BOUTS {
            return Err(Halt::Beaten(self.victor));
        }
        self.reload();
        // One who lost for being worn out is healed by the blackout, and tries again at once.
        if !self.hands.was_worn_out {
            troubles.bouts += u32::from(self.build_up(troubles.bouts + 1));
        }
        Ok(())
    }

    /// Says whether a leg has brought what it does on the route.
    fn attempt(&mut self, leg: &Leg) -> bool {
        let world = self.course.world;
        if route::is_spent(world, leg, &self.state.save) {
            return true;
        }
        let blackouts = self.hands.record.blackouts;
        self.prepare(leg);
        if route::is_spent(world, leg, &self.state.save) {
            return true;
        }
        if self.hands.record.blackouts > blackouts || !self.travel(leg.spot) {
            return false;
        }
        // Catches on the way may have filled the party.
        self.muster(&self.roster_for(leg));
        if route::is_showdown(leg) {
            self.patch_up();
        }
        if let Some(dir) = leg.turn {
            self.press(Input::Face(dir));
        }
        let money = self.state.save.money;
        self.hands.picks.clone_from(&leg.picks);
        self.hands.quarry = route::quarry(leg);
        let boarder = leg
            .events
            .iter()
            .find_map(|&event| if let Event::Boarded(own) = event { Some(own) } else { None });
        if let Some(slot) = self.slot_of(boarder) {
            self.hands.picks.insert(0, Pick::Board(slot));
        }
        // It steps round its follower without being told to.
        self.state.visit.follower = None;
        if let Some(input) = leg.input.and_then(|input| self.for_own_party(leg, input)) {
            self.press(input);
        }
        self.call_on_whoever_stays_put(leg);
        self.note_fares(leg, money);
        route::has_fruits_of(world, leg, &self.state.save) && self.state.visit.map == leg.end.map
    }

    /// Someone who walks up does so once. After a lost battle the bot has to go to them.
    fn call_on_whoever_stays_put(&mut self, leg: &Leg) {
        let has_stayed = |id| {
            !self.events.iter().any(|&event| matches!(event, Event::Battled(..)) || event == Event::Met(id))
        };
        let seer =
            leg.events.iter().find_map(|&event| if let Event::Spotted(id) = event { Some(id) } else { None });
        if let Some(id) = seer.filter(|&id| id.map == self.state.visit.map && has_stayed(id))
            && !route::has_fruits_of(self.course.world, leg, &self.state.save)
        {
            self.hands.is_agreeable = !leg.picks.contains(&Pick::Answer(false));
            self.go(Goal::Person(id), None);
            self.hands.is_agreeable = false;
        }
    }

    fn slot_of(&self, species: Option<Species>) -> Option<usize> {
        self.hands.team.iter().position(|own| Some(own.species()) == species)
    }

    /// The route's party is not the bot's, so an input goes to the Pokémon of the same species.
    fn for_own_party(&self, leg: &Leg, input: Input) -> Option<Input> {
        let slot = self.slot_of(leg.subject);
        Some(match input {
            Input::UseOn(item, _) => Input::UseOn(item, slot?),
            Input::Hold(_, item) => Input::Hold(slot?, item),
            other => other,
        })
    }

    fn note_fares(&mut self, leg: &Leg, money: u32) {
        for &event in &self.events {
            if let Event::Branched(id, is_paid) = event
                && let Op::If { condition: Some(Condition::AtLeast(Asset::Money, amount)), .. } =
                    self.course.world.action(id).op
                && leg.events.contains(&Event::Branched(id, true))
            {
                self.unpaid = (!is_paid).then_some((id, amount, money));
                if is_paid {
                    self.hands.record.note_fare(id, money);
                }
            }
        }
    }

    /// After a leg has failed with no battle lost. Gives the leg to go on with.
    fn cope(&mut self, failed: usize, troubles: &mut Troubles) -> Result<usize, Halt> {
        let leg = &self.route.legs[failed];
        let owns = |bot: &Self, species| bot.state.save.owned().any(|own| own.species == species);
        let quarry = route::quarry(leg).filter(|&species| !owns(self, species));
        let evolution = leg.events.iter().find_map(|&event| match event {
            Event::Evolved(from, into) if !owns(self, into) => Some((from, into)),
            _ => None,
        });
        if let Some(species) = quarry {
            troubles.hunts += if route::is_hunt(leg) { 1 } else { MOST_HUNTS / 20 };
            let has_ball = |bot: &Self| bot.count(&kit::BALLS) > 0;
            if !has_ball(self) {
                self.shop(leg.spot);
            }
            // A raid comes back in time.
            self.press(Input::Wait);
            return if has_ball(self) && troubles.hunts < MOST_HUNTS {
                Ok(failed)
            } else {
                Err(Halt::NotCaught(species))
            };
        }
        if let Some((from, into)) = evolution {
            self.train(leg.spot, Some(from), |bot| owns(bot, into));
            // Friendship takes many thousands of steps.
            troubles.bouts += 1;
            return if owns(self, into) || troubles.bouts < MOST_BOUTS {
                Ok(failed)
            } else {
                Err(Halt::NotEvolved(from))
            };
        }
        if let Some((fare, amount, money)) = self.unpaid.take() {
            let blackouts = self.hands.record.blackouts;
            let (has_tried, is_soon_earned) = self.earn(amount);
            self.hands.record.note_fare(fare, if is_soon_earned { amount } else { money });
            if !has_tried {
                return Err(Halt::Fare(fare));
            }
            if self.hands.record.blackouts > blackouts {
                self.take_loss(troubles)?;
            }
            let is_asked = |leg: &Leg| leg.events.contains(&Event::Branched(fare, true));
            return Ok(self.route.legs[..=failed].iter().rposition(is_asked).unwrap_or(failed));
        }
        troubles.setbacks += 1;
        if troubles.setbacks > MOST_SETBACKS {
            return Err(Halt::Stuck);
        }
        self.reload();
        // First it starts this map again, and then earlier ones.
        Ok((1..troubles.setbacks)
            .fold(self.route.last_arrival(failed), |leg, _| self.route.last_arrival(leg - 1)))
    }

    /// Sends everyone on the map home.
    pub fn reload(&mut self) {
        self.press(Input::Save);
        self.press(Input::Reopen);
    }

    pub fn is_out_of_time(&self) -> bool {
        self.inputs > MOST_INPUTS
    }

    pub fn count(&self, items: &[Item]) -> u32 {
        items.iter().map(|&item| self.state.save.bag[item]).fold(0, u32::saturating_add)
    }

    /// Goes along the route, with a break whenever a battle leaves it worn out.
    fn travel(&mut self, to: Spot) -> bool {
        let blackouts = self.hands.record.blackouts;
        let needs_rest = |bot: &Self| {
            bot.events.iter().any(|event| matches!(event, Event::Battled(..))) && bot.hands.is_worn_out()
        };
        for _ in 0..MOST_RESTS {
            if self.go_unless(Goal::Tile(to), None, needs_rest) {
                return true;
            }
            if !needs_rest(self) {
                return false;
            }
            self.recover(to, false);
            if self.hands.record.blackouts > blackouts {
                return false;
            }
        }
        self.go(Goal::Tile(to), None)
    }

    /// Says whether it got there. A blackout ends it.
    pub fn go(&mut self, goal: Goal, home: Option<Spot>) -> bool {
        self.go_unless(goal, home, |_| false)
    }

    fn go_unless(&mut self, goal: Goal, home: Option<Spot>, breaks_off: impl Fn(&Self) -> bool) -> bool {
        let (Course { world, atlas, .. }, blackouts) = (self.course, self.hands.record.blackouts);
        if goal == Goal::Tile(self.state.visit.spot()) {
            return true;
        }
        for plans in 0..MOST_PLANS {
            let (calm, must) = (Errand { goal, home, is_bold: false }, matches!(goal, Goal::Tile(_)));
            let remembered =
                |errand| (plans < MOST_PLANS / 2).then(|| atlas.path(world, &self.state, errand)).flatten();
            let bold = Errand { is_bold: true, ..calm };
            let forced = || remembered(bold).or_else(|| paths::find(world, &self.state, bold));
            let Some(path) = remembered(calm).or_else(|| must.then(forced).flatten()) else { return false };
            let is_on_track = path.iter().all(|&(input, spot)| {
                self.press(input);
                self.state.visit.spot() == spot
                    && self.hands.record.blackouts == blackouts
                    && !breaks_off(self)
            });
            if is_on_track || self.hands.record.blackouts > blackouts || breaks_off(self) {
                return is_on_track;
            }
        }
        false
    }

    pub fn press(&mut self, input: Input) {
        let (world, save) = (self.course.world, &self.state.save);
        let (mut spot, members, steps) = (self.state.visit.spot(), save.party.len(), save.steps);
        self.inputs += 1;
        self.events.clear();
        engine::step(world, &mut self.state, input, &mut self.hands, &mut self.events);
        self.hands.picks.clear();
        (self.hands.quarry, self.hands.badges) = (None, self.state.save.badges);
        match input {
            Input::Deposit(slot) if self.state.save.party.len() < members => {
                self.hands.boxed.push(self.hands.team.remove(slot))
            }
            Input::Withdraw(slot) if self.state.save.party.len() > members => {
                self.hands.team.push(self.hands.boxed.remove(slot))
            }
            Input::Lead(slot) if slot < members => self.hands.team[..=slot].rotate_right(1),
            _ => {}
        }
        if !matches!(self.events[..], [Event::Moved { .. }]) {
            self.hands.catch_up(&mut self.state.save.party);
            for pokemon in self.state.save.boxed.iter().skip(self.hands.boxed.len()) {
                let newcomer = self.hands.newcomer(pokemon);
                self.hands.boxed.push(newcomer);
            }
        }
        if self.state.save.steps / FRIENDSHIP_STEPS > steps / FRIENDSHIP_STEPS {
            for own in self.hands.team.iter_mut().filter(|own| own.is_able()) {
                own.befriend(1);
            }
        }
        for index in 0..self.events.len() {
            self.note(self.events[index], &mut spot);
        }
    }

    /// `spot` follows the player.
    fn note(&mut self, event: Event, spot: &mut Spot) {
        match event {
            Event::Moved { who, to, .. } => {
                self.hands.record.seconds += seconds::STEP;
                if who == Actor::Player {
                    spot.at = to;
                    self.course.steps.add(*spot);
                }
            }
            Event::Arrived(to, passage) => {
                self.hands.record.seconds += seconds::DOOR;
                if passage == Passage::Blackout {
                    self.hands.record.blackouts += 1;
                    self.course.blackouts.add(*spot);
                }
                *spot = to;
            }
            Event::Said(_) | Event::Answered(..) => self.hands.record.seconds += seconds::TEXT,
            Event::Healed => self.hands.end_stretch(),
            Event::Battled(foe, outcome) => self.note_battle(foe, outcome, *spot),
            Event::Completed(step) => {
                self.unpaid = None;
                let (balls, potions, money) =
                    (self.count(&kit::BALLS), self.count(&POTIONS), self.state.save.money);
                let (at, level) = (self.hands.record.seconds, self.hands.level());
                self.hands.record.milestones.push(Milestone { step, at, level, money, balls, potions });
            }
            _ => {}
        }
    }

    fn note_battle(&mut self, foe: Foe, outcome: Outcome, Spot { map, at }: Spot) {
        if outcome == Outcome::Lost {
            self.victor = foe.npc();
        }
        if let Foe::Wild { npc: None, .. } = foe
            && let Some(zone) =
                (self.course.world.city.maps[map][Layer::Zone].get(at) as usize).checked_sub(1)
        {
            let (level, zones) = (self.hands.level(), &mut self.hands.record.zones);
            if zones.iter().all(|&(own, _)| own != zone) {
                zones.push((zone, level));
            }
            self.hands.stretch.zone = Some(zone);
        }
    }
}
