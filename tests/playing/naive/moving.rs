//! Walking.

use super::city::{Map, Npc, Tile, beside, direction};
use super::{Mark, Play, Standing};

/// No ride that ends is longer than this.
const LONGEST_RIDE: usize = 600;

impl<'a> Play<'a> {
    pub fn map(&self) -> &'a Map {
        &self.city.maps[self.save.map]
    }

    pub fn begin(&mut self) {
        self.earn(3000);
        self.add("poke-ball", 10);
        self.add("potion", 5);
        if self.city.actions().iter().all(|action| action.r#do != "starter") {
            self.pick(&[252, 255, 258]);
        }
        let start = self.city.map(&self.city.start);
        self.load(start, None);
    }

    pub fn load(&mut self, map: usize, at: Option<Tile>) {
        self.save.map = map;
        self.save.at = at.unwrap_or((self.map().spawn.x, self.map().spawn.y));
        let standing = |npc: &Npc| Standing {
            at: (npc.x, npc.y),
            facing: direction(&npc.dir),
            is_cleared: false,
            lingers: false,
        };
        self.save.people = self.map().npcs.iter().map(standing).collect();
        (self.save.has_strength, self.has_loaded) = (false, true);
    }

    pub fn is_present(&self, who: usize) -> bool {
        let npc = &self.map().npcs[who];
        let is_gone = self.save.people[who].is_cleared
            || npc.role == "item" && self.has(Mark::Taken, who)
            || npc.role == "wild" && self.has(Mark::Beaten, who);
        !is_gone && self.is_between(&npc.story.after, &npc.story.until)
    }

    pub fn is_between(&self, after: &str, until: &str) -> bool {
        (after.is_empty() || self.is_done(after)) && !self.is_done(until)
    }

    fn is_gated(&self, map: &Map, at: Tile) -> bool {
        self.city
            .story
            .iter()
            .find(|step| step.n == map.get(&map.gate, at))
            .is_some_and(|step| !self.is_done(&step.id))
    }

    fn is_occupied(&self, at: Tile) -> bool {
        self.map().npcs.iter().zip(&self.save.people).enumerate().any(|(who, (npc, standing))| {
            standing.at == at
                && !(npc.is_sign() || npc.hidden || npc.roams())
                && (self.is_present(who)
                    || standing.lingers && self.is_between(&npc.story.after, &npc.story.until))
        })
    }

    pub fn is_blocked(&self, at: Tile) -> bool {
        self.is_gated(self.map(), at) || self.is_occupied(at)
    }

    /// Whether a person, a boulder or a player off a ledge can go there.
    pub fn is_firm_and_free(&self, at: Tile) -> bool {
        self.map().is_floor(at)
            && self.map().ledge(at).is_none()
            && !self.map().is_surf(at)
            && !self.is_blocked(at)
    }

    pub fn go(&mut self, mut dir: Tile) {
        let next = beside(self.save.at, dir);
        if !self.map().has(next) {
            return self.cross(next);
        }
        if let Some(who) = self.found_at(next).filter(|&who| self.map().npcs[who].field == "strength") {
            if self.save.has_strength
                && self.can_use("hm-strength")
                && self.is_firm_and_free(beside(next, dir))
            {
                self.save.people[who].at = beside(next, dir);
            }
            return;
        }
        for _ in 0..LONGEST_RIDE {
            let Some(at) = self.step(dir) else { return };
            self.save.at = at;
            let onward = self.map().push(at).or(self.map().is_ice(at).then_some(dir));
            match (self.arrive_by_step() && self.save.at == at).then_some(onward).flatten() {
                Some(onward) => dir = onward,
                None => return,
            }
        }
        self.save.is_spinning = true;
    }

    fn step(&self, dir: Tile) -> Option<Tile> {
        let (map, next) = (self.map(), beside(self.save.at, dir));
        if let Some(jump) = map.ledge(next) {
            let landing = beside(next, dir);
            return (jump == dir
                && !map.is_surf(self.save.at)
                && !self.is_occupied(next)
                && self.is_firm_and_free(landing))
            .then_some(landing);
        }
        let bears =
            if map.is_surf(next) { map.is_surf(self.save.at) || self.can_surf() } else { map.is_floor(next) };
        (bears && !self.is_blocked(next)).then_some(next)
    }

    fn cross(&mut self, beyond: Tile) {
        let here = self.map();
        let is_open = |map: &Map, at| map.is_floor(at) && map.get(&map.layers.above, at) == 0;
        for (index, there) in
            self.city.maps.iter().enumerate().filter(|(_, there)| here.outdoor && there.outdoor)
        {
            let at = (beyond.0 + here.region.x - there.region.x, beyond.1 + here.region.y - there.region.y);
            if is_open(here, self.save.at) && is_open(there, at) && !self.is_gated(there, at) {
                return self.load(index, Some(at));
            }
        }
    }

    /// Says whether a slide may go on.
    fn arrive_by_step(&mut self) -> bool {
        let (map, at) = (self.map(), self.save.at);
        if let Some(door) = map.doors.iter().find(|door| (door.x, door.y) == at) {
            let far = &self.city.maps[self.city.map(&door.to)];
            let back = far
                .doors
                .iter()
                .find(|back| back.to == map.id)
                .map(|back| (back.x, back.y + if back.y == far.height - 1 { -1 } else { 1 }));
            self.load(self.city.map(&door.to), if door.tx >= 0 { Some((door.tx, door.ty)) } else { back });
            return false;
        }
        for (index, trigger) in map.triggers.iter().enumerate() {
            let covers = (trigger.x..trigger.x + trigger.w).contains(&at.0)
                && (trigger.y..trigger.y + trigger.h).contains(&at.1);
            if covers
                && !trigger.actions.is_empty()
                && self.is_between(&trigger.after, &trigger.until)
                && (!trigger.once || self.mark(Mark::TriggerPlayed, index))
            {
                self.run(&trigger.actions);
                return false;
            }
        }
        if let Some(who) = (0..map.npcs.len()).find(|&who| self.sees_player(who)) {
            let facing = self.save.people[who].facing;
            self.save.people[who].at = beside(at, (-facing.0, -facing.1));
            self.converse(who);
        } else {
            self.meet_wild(at, &|wild| wild.method == if map.is_surf(at) { "surf" } else { "" });
        }
        !self.has_loaded
    }

    pub fn is_watcher(&self, who: usize) -> bool {
        let npc = &self.map().npcs[who];
        let approaches = npc.approach
            && npc.role != "trainer"
            && !npc.is_thing()
            && !npc.is_sign()
            && !self.has(Mark::Met, who);
        !npc.roams() && (npc.is_trainer() && !self.has(Mark::Beaten, who) || approaches)
    }

    fn sees_player(&self, who: usize) -> bool {
        let (npc, Standing { at, facing, .. }) = (&self.map().npcs[who], self.save.people[who]);
        let mut seen = (1..=4)
            .map(|tiles| (at.0 + facing.0 * tiles, at.1 + facing.1 * tiles))
            .take_while(|&at| self.map().is_floor(at));
        seen.any(|at| at == self.save.at)
            && self.is_watcher(who)
            && self.is_present(who)
            && self.is_between(&npc.story.requires, "")
            && !(npc.is_trainer() && self.save.pokemon.is_empty())
    }
}
