//! Who is there, what they see, and how they move.

use super::city::{DIRS, Role, Tile, beside, distance, reverse};
use super::log::{Entry, Who};
use super::play::Play;
use super::state::Mark;

/// The steps that lead nearer, across before up or down.
fn ways_towards(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    [((to.0 - from.0).signum(), 0), (0, (to.1 - from.1).signum())].into_iter().filter(|&dir| dir != (0, 0))
}

impl Play<'_> {
    pub(super) fn is_present(&self, who: usize) -> bool {
        let npc = self.npc(who);
        let is_gone = match npc.role {
            Role::Wild => self.is(Mark::Beaten, who),
            Role::Item => self.is(Mark::Taken, who),
            Role::Raid => self.is(Mark::Resting, who),
            _ => false,
        };
        !is_gone && self.is_between(&npc.story.after, &npc.story.until)
    }

    pub(super) fn redraw(&mut self) {
        for who in 0..self.state.people.len() {
            self.person(who).is_drawn = self.is_present(who) && !self.state.people[who].is_cleared;
        }
    }

    pub(super) fn can_move(&self, who: usize) -> bool {
        self.state.people.get(who).is_some_and(|person| person.is_drawn) && self.npc(who).is_figure()
    }

    pub(super) fn is_locked(&self, who: usize) -> bool {
        !self.is_between(&self.npc(who).story.requires, "")
    }

    /// Whether someone sees the player, and has a reason to walk up.
    pub(super) fn notices(&self, who: usize) -> bool {
        let npc = self.npc(who);
        let is_trainer = npc.role == Role::Trainer;
        (is_trainer || npc.approach)
            && self.sees(who)
            && self.can_move(who)
            && !self.is_locked(who)
            && if is_trainer {
                !self.is(Mark::Beaten, who) && self.can_fight()
            } else {
                !self.is(Mark::WalkedUp, who)
            }
    }

    fn sees(&self, who: usize) -> bool {
        let person = self.state.people[who];
        let mut tile = person.at;
        for _ in 0..4 {
            tile = beside(tile, person.facing);
            if tile == self.state.at {
                return true;
            } else if !self.map().has(tile) || self.map().is_solid(tile) {
                break;
            }
        }
        false
    }

    pub(super) fn walk_up(&mut self, who: usize) {
        self.log.push(Entry::Spotted(who));
        if self.npc(who).role != Role::Trainer {
            self.mark(Mark::WalkedUp, who);
        }
        let facing = self.state.people[who].facing;
        while distance(self.state.people[who].at, self.state.at) > 1 {
            self.place(Who::Npc(who), beside(self.state.people[who].at, facing), "walk");
        }
        self.state.facing = reverse(facing);
        self.talk(who);
    }

    pub(super) fn roam(&mut self, who: usize) {
        if !self.can_move(who) || !self.npc(who).roams() {
            return;
        }
        let way = if self.npc(who).path.points.is_empty() { self.stroll(who) } else { self.patrol(who) };
        if way.is_some_and(|dir| self.stride(Who::Npc(who), dir, "walk")) && self.notices(who) {
            self.walk_up(who);
        }
    }

    /// Turns a wanderer, and gives the step that they try.
    fn stroll(&mut self, who: usize) -> Option<Tile> {
        let (dir, steps) = self.decider.wander();
        self.person(who).facing = dir;
        let (home, to) = (self.npc(who).home(), beside(self.state.people[who].at, dir));
        let is_near = (to.0 - home.0).abs() <= 2 && (to.1 - home.1).abs() <= 2;
        (steps && is_near).then_some(dir)
    }

    /// The step that someone on patrol tries. Reaching a stop takes a turn of its own.
    fn patrol(&mut self, who: usize) -> Option<Tile> {
        let (npc, now) = (self.npc(who), self.state.people[who]);
        let last = npc.path.points.len();
        let goal = if now.next_stop == 0 { npc.home() } else { npc.path.points[now.next_stop - 1].tile() };
        let Some(straight) = ways_towards(now.at, goal).next() else {
            let person = self.person(who);
            if npc.path.r#loop {
                person.next_stop = (now.next_stop + 1) % (last + 1);
            } else {
                person.is_heading_back = now.next_stop == last || now.is_heading_back && now.next_stop > 0;
                person.next_stop = if person.is_heading_back { now.next_stop - 1 } else { now.next_stop + 1 };
            }
            return None;
        };
        self.free_way(who, goal).or(Some(straight))
    }

    fn free_way(&self, who: usize, goal: Tile) -> Option<Tile> {
        let at = self.state.people[who].at;
        ways_towards(at, goal).find(|&dir| self.obstacle(beside(at, dir), Who::Npc(who)).is_none())
    }

    pub(super) fn turn(&mut self, who: Who, dir: Tile) {
        match who {
            Who::Player => self.state.facing = dir,
            Who::Npc(who) => self.person(who).facing = dir,
        }
    }

    /// A plain step, which sets nothing off. Gives whether it was taken.
    pub(super) fn stride(&mut self, who: Who, dir: Tile, gait: &'static str) -> bool {
        self.turn(who, dir);
        let from = if let Who::Npc(who) = who { self.state.people[who].at } else { self.state.at };
        let obstacle = self.obstacle(beside(from, dir), who);
        match obstacle {
            Some(obstacle) => self.log.push(Entry::Blocked(who, beside(from, dir), obstacle)),
            None => self.place(who, beside(from, dir), gait),
        }
        obstacle.is_none()
    }

    fn head_for(&mut self, who: usize, goal: Tile) {
        for _ in 0..60 {
            let Some(dir) = self.free_way(who, goal) else { break };
            self.stride(Who::Npc(who), dir, "scripted");
        }
    }

    pub(super) fn come(&mut self, who: usize) {
        let (from, player) = (self.state.people[who].at, self.state.at);
        let around = DIRS.into_iter().map(|(_, dir)| beside(player, dir));
        let free = around.filter(|&tile| tile == from || self.obstacle(tile, Who::Npc(who)).is_none());
        if let Some(goal) = free.min_by_key(|&tile| distance(tile, from)) {
            self.head_for(who, goal);
        }
        let at = self.state.people[who].at;
        if distance(at, player) == 1 {
            self.state.facing = beside(at, reverse(player));
            self.person(who).facing = reverse(self.state.facing);
        } else {
            self.log.push(Entry::FellShort(who));
        }
    }

    pub(super) fn go_home(&mut self, who: usize) {
        let npc = self.npc(who);
        self.head_for(who, npc.home());
        self.person(who).facing = npc.facing();
        if self.state.people[who].at != npc.home() {
            self.log.push(Entry::FellShort(who));
        }
    }
}
