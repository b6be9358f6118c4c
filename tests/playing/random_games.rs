//! Small games that use every mechanic, with no regard for sense.

use std::fmt::Write;

use crate::support::Random;

const DIRS: [&str; 4] = ["up", "down", "left", "right"];
const SPECIES: [&str; 6] = ["ralts", "azurill", "eevee", "zubat", "lotad", "kirlia"];
const ITEMS: [&str; 8] =
    ["hm_cut", "hm_cut", "hm_strength", "hm_rock_smash", "potion", "revive", "old_rod", "water_stone"];

struct Maker {
    random: Random,
    steps: Vec<String>,
    maps: Vec<&'static str>,
    /// What this game likes to ask for and give, so that the two often meet.
    items: [&'static str; 2],
    /// The people of the map being made, each with whether they battle.
    people: Vec<(String, bool)>,
}

pub fn source(seed: u64) -> String {
    let mut random = Random::new(seed);
    let main = random.within(1..=3);
    let steps = (0..main + usize::from(random.percent(35))).map(|step| format!("s{step}")).collect();
    let maps = random.pick(&[&["town"][..], &["town"], &["town", "hut"], &["town", "road"]]).to_vec();
    let items = [random.pick(&ITEMS), random.pick(&ITEMS)];
    let mut maker = Maker { random, steps, maps, items, people: Vec::new() };

    let mut text: String = maker.steps[..main].iter().map(|step| format!("step {step}\n")).collect();
    if let Some(side) = maker.steps.get(main).cloned() {
        writeln!(text, "quest errand {} {{ step {side} }}", maker.maybe(70, |_| "after s0".into())).unwrap();
    }
    let [foot, surf, fish] = [(); 3].map(|()| maker.random.pick(&SPECIES));
    writeln!(text, "zone wilds {{ {foot} 3; {surf} 3 surf; {fish} 3 fish }}").unwrap();
    let mut completed = maker.steps.clone();
    for (index, map) in maker.maps.clone().into_iter().enumerate() {
        let own = if index + 1 == maker.maps.len() {
            completed.len()
        } else {
            maker.random.within(0..=completed.len())
        };
        text += &maker.map(map, completed.drain(..own).collect());
    }
    text
}

impl Maker {
    fn maybe(&mut self, percent: usize, make: impl FnOnce(&mut Self) -> String) -> String {
        if self.random.percent(percent) { make(self) } else { String::new() }
    }

    fn tile(&mut self) -> String {
        format!("{},{}", self.random.below(6), self.random.below(6))
    }

    fn area(&mut self) -> String {
        let (width, height) =
            self.random.pick(&[(1, 1), (2, 1), (1, 2), (2, 2), (6, 1), (6, 1), (1, 6), (3, 3)]);
        format!("{},{} {width}x{height}", self.random.below(7 - width), self.random.below(7 - height))
    }

    fn step(&mut self) -> String {
        self.random.pick(&self.steps)
    }

    fn dir(&mut self) -> &'static str {
        self.random.pick(&DIRS)
    }

    fn item(&mut self) -> &'static str {
        self.random.pick(&self.items)
    }

    /// `steps` are those that someone here completes.
    fn map(&mut self, name: &str, steps: Vec<String>) -> String {
        let head = match name {
            "town" => "city town 6x6",
            "hut" => "room hut 6x6 bare",
            _ => "map road 6x6",
        };
        let mut lines = vec![format!("spawn {}", self.tile())];
        let mut gaps = Vec::new();
        for _ in 0..self.random.within(0..=4) {
            lines.push(self.terrain(&mut gaps));
        }
        match (name, self.maps.last()) {
            ("town", Some(&"hut")) => lines.push(format!(
                "door at {} to hut {}",
                self.tile(),
                self.maybe(25, |own| format!("gate {}", own.step()))
            )),
            ("town", Some(&"road")) => lines.push("exit east 2..3 to road".into()),
            ("hut", _) => lines.push(format!(
                "door at {} to town {}",
                self.tile(),
                self.maybe(30, |own| format!("arrive {}", own.tile()))
            )),
            _ => {}
        }
        if self.random.percent(8) {
            lines.push(format!(
                "obstacle strength at {} ; obstacle strength at {}; item hm_strength at {}",
                self.tile(),
                self.tile(),
                self.tile()
            ));
        }
        for index in 0..self.random.pick(&[0, 0, 0, 0, 0, 0, 2, 4]) {
            lines.push(format!(
                "trainer w{index} lass team ralts 5 at {} facing {}",
                self.tile(),
                self.dir()
            ));
        }
        let count = steps.len() + self.random.within(0..=3);
        self.people = (0..count).map(|index| (format!("p{index}"), self.random.percent(35))).collect();
        for index in 0..count {
            let place = gaps.pop_if(|_| index >= steps.len()).unwrap_or_else(|| self.tile());
            lines.push(self.person(index, &place, steps.get(index)));
        }
        for place in gaps.into_iter().chain(self.random.percent(25).then(|| self.tile())) {
            let (kind, hm) = self.random.pick(&[
                ("cut", "hm_cut"),
                ("smash", "hm_rock_smash"),
                ("strength", "hm_strength"),
            ]);
            let hm = self.maybe(75, |own| format!("item {hm} at {}", own.tile()));
            lines.push(self.maybe(60, |_| format!("obstacle {kind} at {place}; {hm}")));
        }
        for index in 0..self.random.pick(&[0, 0, 1, 1, 2]) {
            let (area, presence) = (self.area(), self.presence(30));
            lines.push(format!(
                "trigger t{index} at {area} {presence} {} {{ {} }}",
                self.random.pick(&["", "once", "always"]),
                self.actions(2)
            ));
        }
        format!("{head} {{\n  {}\n}}\n", lines.join("\n  "))
    }

    /// A wall with one gap adds that gap to `gaps`.
    fn terrain(&mut self, gaps: &mut Vec<String>) -> String {
        let area = self.area();
        match self.random.below(13) {
            0 => format!("fence {area}"),
            1 => format!("ledge {} {area}", self.dir()),
            2 => format!("ledge down 0,{} 6x1", self.random.within(1..=4)),
            3 => format!("ice {area}"),
            4 => format!("push {} {area}", self.dir()),
            5 => format!(
                "water {area} {} {}",
                self.random.pick(&["surf", "surf", ""]),
                self.random.pick(&["zone wilds", ""])
            ),
            6 => format!("tall_grass {area} zone wilds"),
            7 => format!("gate {} at {area}", self.step()),
            8 => format!("counter {}", self.tile()),
            9 => format!("tree {},{}", self.random.below(5), self.random.below(5)),
            _ => {
                let (x, y) = (self.random.below(6), self.random.within(1..=4));
                gaps.push(format!("{x},{y}"));
                format!("fence 0,{y} 6x1; clear {x},{y}")
            }
        }
    }

    fn presence(&mut self, percent: usize) -> String {
        let after = self.maybe(percent / 2, |own| format!("after {}", own.step()));
        format!("{after} {}", self.maybe(percent, |own| format!("until {}", own.step())))
    }

    fn person(&mut self, index: usize, place: &str, step: Option<&String>) -> String {
        let (name, battles) = self.people[index].clone();
        let step = step.cloned().or(self.random.percent(20).then(|| self.step()));
        let in_script = step.is_some() && self.random.percent(25);
        let mut options = vec![format!("at {place}"), self.presence(16)];
        if let Some(step) = step.as_ref().filter(|_| !in_script) {
            options.push(format!("completes {step}"));
            options.push(self.maybe(15, |own| {
                format!("reward {}", own.random.pick(&["money 500", "potions 2", "lotad 5"]))
            }));
        }
        let species = self.random.pick(&SPECIES);
        let head = match (battles, self.random.below(10)) {
            (true, 0..=1) => format!("wild {species} 5 as {name}"),
            (true, _) => format!(
                "trainer {name} lass team ralts 5 {}",
                self.maybe(30, |own| format!("badge \"{}\"", own.random.below(2)))
            ),
            (_, 0..=2) if !in_script => {
                return format!(
                    "item {} as {name} {} {}",
                    self.item(),
                    self.random.pick(&["", "", "", "hidden", "grow 1"]),
                    options.join(" ")
                );
            }
            (_, 3) => format!("shop {name} sells {}", self.item()),
            (_, 4) => self
                .random
                .pick(&["healer NAME", "sign bare as NAME", "raid lotad 5 as NAME"])
                .replace("NAME", &name),
            _ => format!("person {name} lass {}", self.maybe(25, |own| format!("gift {}", own.item()))),
        };
        if !head.starts_with("sign") && !head.starts_with("raid") {
            options.push(format!("facing {}", self.dir()));
            options.push(match self.random.below(16) {
                0 => "wander".into(),
                1 => format!("patrol {}", self.tile()),
                2 | 3 => "approach".into(),
                _ => String::new(),
            });
        }
        options.push(self.maybe(12, |own| format!("requires {} \"No.\"", own.step())));
        options.push(self.maybe(20, |_| "done \"Done.\"".into()));
        let completes = step.filter(|_| in_script).map(|step| match self.random.below(3) {
            0 => format!("complete {step}"),
            _ => {
                format!("{} {{ {}; complete {step} }}", self.question(), self.maybe(40, |own| own.action(0)))
            }
        });
        if completes.is_some() || self.random.percent(20) {
            let before = self.maybe(if completes.is_some() { 40 } else { 100 }, |own| own.actions(2));
            options.push(format!(
                "script {} {{ {before}; {} }}",
                self.random.pick(&["", "always"]),
                completes.unwrap_or_default()
            ));
        }
        format!("{head} {}", options.join(" "))
    }

    fn question(&mut self) -> String {
        let check = match self.random.below(8) {
            0 | 1 => return "ask \"Well?\"".into(),
            2 => format!("done {}", self.step()),
            3 => format!("money {}", self.random.pick(&[1000, 3000, 3200, 3500])),
            4 => "badges 1".into(),
            5 => format!("has {}", self.random.pick(&["kirlia", "vaporeon", "zubat", "marshtomp"])),
            _ => format!("has {} {}", self.item(), self.random.pick(&[1, 1, 2, 6])),
        };
        format!("if {} {check}", self.maybe(20, |_| "not".into()))
    }

    fn actions(&mut self, depth: usize) -> String {
        (0..self.random.within(1..=3)).map(|_| self.action(depth)).collect::<Vec<_>>().join("; ")
    }

    fn action(&mut self, depth: usize) -> String {
        let someone = (!self.people.is_empty()).then(|| self.random.pick(&self.people));
        match (self.random.below(18), someone) {
            (0..=2, _) if depth > 0 => format!(
                "{} {{ {} }} {}",
                self.question(),
                self.actions(depth - 1),
                self.maybe(40, |own| format!("else {{ {} }}", own.actions(0)))
            ),
            (3..=5, Some((name, true))) => format!("battle {name}"),
            (6, Some((name, _))) => format!("come {name}"),
            (7, Some((name, _))) => self
                .random
                .pick(&["back WHO", "move WHO DIR 2", "face WHO DIR"])
                .replace("WHO", &name)
                .replace("DIR", self.dir()),
            (8 | 9, _) => format!("move player {} {}", self.dir(), self.random.within(1..=2)),
            (10, _) => format!("warp {} at {}", self.random.pick(&self.maps), self.tile()),
            (11, _) => format!("give {}", self.item()),
            (12, _) => format!("take {}", self.item()),
            (13, _) => self.random.pick(&["take money 1000", "take money 2500", "give money 500"]).into(),
            (14, _) => {
                format!("starter {}, {} level 5", self.random.pick(&SPECIES), self.random.pick(&SPECIES))
            }
            (15, _) => format!("give {} level 5", self.random.pick(&SPECIES)),
            (16, _) => format!("complete {}", self.step()),
            _ => "heal".into(),
        }
    }
}
