//! Talking, battles and cutscenes.

use std::collections::BTreeSet;

use super::city::{Action, Check, Npc, Pokemon, Tile, beside, dex, direction};
use super::{Mark, Play};

const WATER: u32 = 2375;
const USUAL_STOCK: &str = "poke-ball great-ball potion super-potion antidote paralyze-heal awakening burn-heal full-heal repel escape-rope";

impl<'a> Play<'a> {
    pub fn is_done(&self, step: &str) -> bool {
        !step.is_empty() && self.city.step(step).is_some_and(|step| self.save.done.contains(&step))
    }

    pub fn has(&self, mark: Mark, who: usize) -> bool {
        self.save.marks.contains(&(mark, self.save.map as u8, who as u16))
    }

    /// Says whether it is new.
    pub fn mark(&mut self, mark: Mark, who: usize) -> bool {
        self.save.marks.insert((mark, self.save.map as u8, who as u16))
    }

    pub fn add(&mut self, item: &str, count: i64) {
        let held = self.save.bag.entry(self.city.item(item)).or_default();
        *held = (*held + count).clamp(0, self.city.most_worth_having(item));
        self.save.bag.retain(|_, held| *held > 0);
    }

    pub fn earn(&mut self, amount: i64) {
        self.save.money = (self.save.money + amount).clamp(0, self.city.most_worth_having(""));
    }

    fn put_on_tap(&mut self, item: &str, count: i64) {
        let most = self.save.on_tap.entry(self.city.item(item)).or_default();
        *most = count.max(*most);
    }

    fn count(&self, item: &str) -> i64 {
        [&self.save.bag, &self.save.on_tap]
            .iter()
            .filter_map(|counts| counts.get(&self.city.item(item)))
            .copied()
            .max()
            .unwrap_or(0)
    }

    pub fn can_use(&self, hm: &str) -> bool {
        self.count(hm) > 0 && !self.save.pokemon.is_empty()
    }

    fn can_become(&self, species: u16, is_it: &dyn Fn(u16) -> bool) -> bool {
        is_it(species)
            || dex(species, 5).split_whitespace().any(|evolution| {
                let mut parts = evolution.split(',');
                self.can_become(parts.next().unwrap().parse().unwrap(), is_it)
                    && parts.all(|part| match part.split_once('=').unwrap_or((part, "")) {
                        ("item" | "held", item) => self.count(item) > 0,
                        ("trade", _) => self.count("linking-cord") > 0,
                        _ => true,
                    })
            })
    }

    pub fn can_surf(&self) -> bool {
        self.save
            .pokemon
            .iter()
            .any(|&species| self.can_become(species, &|species| dex(species, 3).contains("water")))
    }

    fn ask(&mut self, answers: &[&str]) -> usize {
        (self.decide)(&answers.iter().map(|&answer| answer.into()).collect::<Vec<_>>())
    }

    pub fn pick(&mut self, offered: &[u16]) {
        let answers: Vec<_> = offered.iter().map(|&species| format!("pick_{}", dex(species, 0))).collect();
        self.save.pokemon.insert(offered[if offered.len() > 1 { (self.decide)(&answers) } else { 0 }]);
    }

    fn lose(&mut self) {
        self.has_blacked_out = true;
        self.load(self.save.map, None);
    }

    pub fn meet_wild(&mut self, at: Tile, is_met: &dyn Fn(&Pokemon) -> bool) {
        let zone = (self.map().get(&self.map().zone, at) as usize).checked_sub(1);
        let met: Vec<_> = zone
            .iter()
            .flat_map(|&zone| &self.city.zones[zone].creatures)
            .filter(|wild| is_met(wild))
            .collect();
        if !met.is_empty() && !self.save.pokemon.is_empty() {
            match self.ask(&["go_on", "lose"]) {
                0 => self.save.pokemon.extend(met.iter().map(|wild| wild.species)),
                _ => self.lose(),
            }
        }
    }

    /// An obstacle first, and someone who roams last.
    pub fn found_at(&self, at: Tile) -> Option<usize> {
        let npcs = &self.map().npcs;
        let has_stop = |npc: &Npc| {
            npc.roams() && npc.path.iter().flat_map(|path| &path.points).any(|stop| (stop.x, stop.y) == at)
        };
        let here = (0..npcs.len())
            .filter(|&who| (self.save.people[who].at == at || has_stop(&npcs[who])) && self.is_present(who));
        here.min_by_key(|&who| (npcs[who].role != "obstacle", npcs[who].roams()))
    }

    pub fn talk(&mut self, dir: Tile) {
        let (map, faced) = (self.map(), beside(self.save.at, dir));
        let at = if map.is_counter(faced) { beside(faced, dir) } else { faced };
        let Some(who) = self.found_at(at).filter(|_| !map.is_counter(at)) else {
            let rods = ["old-rod", "good-rod", "super-rod"].map(|rod| self.count(rod) > 0);
            let weakest =
                |wild: &Pokemon| ["", "good", "super"].iter().position(|rod| *rod == wild.rod).unwrap();
            if map.get(&map.layers.ground, faced) == WATER || map.is_surf(faced) {
                self.meet_wild(faced, &|wild| wild.method == "fish" && rods[weakest(wild)..].contains(&true));
            }
            return;
        };
        let npc = &map.npcs[who];
        match (&*npc.role, &*npc.field, &npc.gift) {
            ("obstacle", "strength", _) => self.save.has_strength |= self.can_use("hm-strength"),
            ("obstacle", field, _) => {
                self.save.people[who].is_cleared =
                    self.can_use(if field == "smash" { "hm-rock-smash" } else { "hm-cut" })
            }
            ("item", _, Some(gift)) => {
                if npc.grow.is_some() {
                    self.put_on_tap(&gift.item, i64::MAX);
                } else {
                    self.mark(Mark::Taken, who);
                    self.add(&gift.item, gift.count);
                }
                self.refresh_people();
                self.complete_own(npc);
            }
            _ => {
                self.turn(who, (-dir.0, -dir.1));
                self.converse(who);
            }
        }
    }

    /// Where anyone else looks has no bearing on the game.
    fn turn(&mut self, who: usize, facing: Tile) {
        if self.is_watcher(who) {
            self.save.people[who].facing = facing;
        }
    }

    pub fn converse(&mut self, who: usize) {
        let npc = &self.map().npcs[who];
        if !self.is_between(&npc.story.requires, "") {
            return;
        }
        if npc.approach {
            self.mark(Mark::Met, who);
        }
        if self.is_done(&npc.story.completes) && !npc.story.done.is_empty() && npc.role != "healer" {
            return;
        }
        if !npc.script.actions.is_empty() && (!npc.script.once || self.mark(Mark::ScriptPlayed, who)) {
            self.run(&npc.script.actions);
        } else if npc.is_trainer() || npc.role == "wild" || npc.role == "raid" {
            return self.battle(who, false);
        } else {
            self.serve(who, npc);
        }
        self.complete_own(npc);
    }

    fn serve(&mut self, who: usize, npc: &Npc) {
        if npc.role == "shop" {
            let usual = USUAL_STOCK.split(' ').filter(|_| npc.shop.is_empty());
            usual.chain(npc.shop.iter().map(String::as_str)).for_each(|item| self.put_on_tap(item, i64::MAX));
        }
        if npc.role == "healer"
            && self.city.maps.iter().flat_map(|map| &map.npcs).all(|npc| npc.role != "shop")
        {
            ["poke-ball", "potion"].into_iter().for_each(|item| self.put_on_tap(item, 5));
        }
        if let Some(gift) = npc.gift.as_ref().filter(|_| self.mark(Mark::Taken, who)) {
            self.add(&gift.item, gift.count);
        }
    }

    fn battle(&mut self, who: usize, in_cutscene: bool) {
        let npc = &self.map().npcs[who];
        if self.save.pokemon.is_empty() || self.has(Mark::Beaten, who) {
            return;
        }
        match self.ask(if npc.is_trainer() { &["win", "lose"] } else { &["win", "lose", "flee"] }) {
            0 => {}
            1 => return self.lose(),
            _ => return,
        }
        if npc.role != "raid" {
            self.mark(Mark::Beaten, who);
        }
        if npc.is_trainer() {
            self.earn(40 * npc.trainer.team.iter().map(|member| member.level).max().unwrap());
            self.add("poke-ball", if npc.trainer.gym { 5 } else { 0 });
        } else {
            self.save.pokemon.extend(npc.creature.iter().map(|creature| creature.species));
            self.save.people[who].lingers = in_cutscene;
        }
        self.complete_own(npc);
    }

    fn complete_own(&mut self, npc: &Npc) {
        if self.complete(&npc.story.completes) {
            let reward = &npc.story.reward;
            self.earn(reward.money);
            self.add("poke-ball", reward.balls);
            self.add("potion", reward.potions);
            self.save.pokemon.extend((reward.species > 0).then_some(reward.species));
        }
    }

    /// Says whether that is news.
    fn complete(&mut self, id: &str) -> bool {
        let Some(step) = self.city.step(id) else { return false };
        let quest =
            self.city.quests.iter().find(|quest| quest.id == self.city.story[usize::from(step)].quest);
        let is_new =
            quest.is_none_or(|quest| self.is_between(&quest.after, "")) && self.save.done.insert(step);
        if is_new {
            self.refresh_people();
        }
        is_new
    }

    fn refresh_people(&mut self) {
        self.save.people.iter_mut().for_each(|standing| standing.lingers = false);
    }

    fn passes(&self, check: &Check) -> bool {
        match &*check.has {
            "item" => self.count(&check.item) >= check.count,
            "step" => self.is_done(&check.step),
            "money" => self.save.money >= check.amount,
            "pokemon" => self
                .save
                .pokemon
                .iter()
                .any(|&species| self.can_become(species, &|species| species == check.species)),
            _ => {
                let beaten = self.save.marks.iter().filter(|(mark, ..)| *mark == Mark::Beaten).map(
                    |&(_, map, who)| {
                        let map = &self.city.maps[usize::from(map)];
                        (map, &map.npcs[usize::from(who)].trainer)
                    },
                );
                let badges = beaten
                    .filter(|(_, trainer)| trainer.gym)
                    .map(|(map, trainer)| if trainer.badge.is_empty() { &map.name } else { &trainer.badge });
                badges.collect::<BTreeSet<_>>().len() as i64 >= check.count
            }
        }
    }

    pub fn run(&mut self, actions: &'a [Action]) {
        for action in actions {
            if self.has_loaded {
                return;
            }
            let who = action.who.as_u64().map(|who| who as usize);
            match (&*action.r#do, who) {
                ("ask", _) if self.ask(&["yes", "no"]) == 0 => self.run(&action.then),
                ("if", _) if self.passes(&action.check) => self.run(&action.then),
                ("ask" | "if", _) => self.run(&action.r#else),
                ("give", _) => self.add(&action.item, action.count),
                ("take", _) => self.add(&action.item, -action.count),
                ("money", _) => self.earn(action.amount),
                ("pokemon", _) => self.pick(&[serde_json::from_value(action.species.clone()).unwrap()]),
                ("starter", _) => {
                    self.pick(&serde_json::from_value::<Vec<u16>>(action.species.clone()).unwrap())
                }
                ("step", _) => {
                    self.complete(&action.step);
                }
                ("warp", _) => self.load(self.city.map(&action.to), Some((action.x, action.y))),
                ("battle", Some(who))
                    if self.map().npcs[who].is_trainer() || self.map().npcs[who].role == "wild" =>
                {
                    self.battle(who, true)
                }
                ("move", None) => action.steps.iter().for_each(|step| self.be_walked(direction(step))),
                ("come" | "back" | "move" | "face", Some(who)) => self.act(who, action),
                _ => {}
            }
        }
    }

    fn be_walked(&mut self, dir: Tile) {
        let at = beside(self.save.at, dir);
        if self.map().is_floor(at) && !self.map().is_surf(at) && !self.is_blocked(at) {
            self.save.at = at;
        }
    }

    fn act(&mut self, who: usize, action: &Action) {
        let npc = &self.map().npcs[who];
        if npc.is_thing() || npc.is_sign() || npc.roams() || !self.is_present(who) {
            return;
        }
        let goal = if action.r#do == "come" { self.save.at } else { (npc.x, npc.y) };
        let ways = |(x, y): Tile| {
            [((goal.0 - x).signum(), 0), (0, (goal.1 - y).signum())].into_iter().filter(|&dir| dir != (0, 0))
        };
        match &*action.r#do {
            "face" => self.turn(who, direction(&action.dir)),
            "move" => action.steps.iter().for_each(|step| {
                self.turn(who, direction(step));
                self.stride(who, direction(step));
            }),
            _ => {
                for _ in 0..60 {
                    let at = self.save.people[who].at;
                    let is_beside =
                        action.r#do == "come" && (goal.0 - at.0).abs() + (goal.1 - at.1).abs() <= 1;
                    if is_beside || !ways(at).any(|dir| self.stride(who, dir)) {
                        break;
                    }
                }
                let facing = if action.r#do == "come" {
                    ways(self.save.people[who].at).next()
                } else {
                    Some(direction(&npc.dir))
                };
                facing.into_iter().for_each(|facing| self.turn(who, facing));
            }
        }
    }

    fn stride(&mut self, who: usize, dir: Tile) -> bool {
        let at = beside(self.save.people[who].at, dir);
        let is_free = at != self.save.at && self.is_firm_and_free(at);
        if is_free {
            self.save.people[who].at = at;
        }
        is_free
    }
}
