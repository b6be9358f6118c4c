//! Small games that use every rule, with no regard for sense.
//!
//! A game has a few themes. Each brings things to put on the maps and something for cutscenes to ask for, so
//! that the story often hangs on its rules.

use std::fmt::Write;

use crate::support::Random;

const DIRS: [&str; 4] = ["up", "down", "left", "right"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Theme {
    Boulders,
    FieldMoves,
    Slides,
    Roamers,
    Watchers,
    Fares,
    Shop,
    Medicine,
    Rope,
    Repel,
    Surf,
    Fishing,
    Evolution,
    Times,
    DayCare,
    Rematches,
}

const THEMES: [Theme; 16] = [
    Theme::Boulders,
    Theme::FieldMoves,
    Theme::Slides,
    Theme::Roamers,
    Theme::Watchers,
    Theme::Fares,
    Theme::Shop,
    Theme::Medicine,
    Theme::Rope,
    Theme::Repel,
    Theme::Surf,
    Theme::Fishing,
    Theme::Evolution,
    Theme::Times,
    Theme::DayCare,
    Theme::Rematches,
];

/// A species, what it can become, and the items for that.
const EVOLUTIONS: [(&str, &str, &[&str]); 11] = [
    ("eevee", "vaporeon", &["water_stone"]),
    ("eevee", "jolteon", &["water_stone", "thunder_stone"]),
    ("eevee", "umbreon", &[]),
    ("ralts", "kirlia", &[]),
    ("ralts", "gardevoir", &[]),
    ("kirlia", "gallade", &["dawn_stone"]),
    ("torchic", "combusken", &[]),
    ("wurmple", "cascoon", &[]),
    ("nincada", "shedinja", &[]),
    ("onix", "steelix", &["linking_cord", "metal_coat"]),
    ("sneasel", "weavile", &["razor_claw"]),
];

/// What only a crowded game has, where `@` is a tile and `#` an area. An editor's export can have any of it.
const ODDITIES: [&str; 18] = [
    "paint solid 1 #",
    "paint gate 9 #",
    "paint ground 2376 #",
    "paint behavior 11 @",
    "tree 2,2",
    r#"door at @ to town arrive @ extra "to" "\"?\"""#,
    r#"door at @ to town arrive @ extra "to" "\"nowhere\"""#,
    r#"person N lass at @ extra "story" "{\"completes\": \"lost\", \"reward\": {\"money\": 7}}""#,
    r#"raid lotad 5 at @ extra "wander" "true""#,
    "shop N at @",
    "item rare_candy 9 at @",
    "item everstone at @; item oran_berry 3 at @ grow 1",
    "item revive 3 at @; item max_revive at @",
    "item great_ball 2 at @; item master_ball at @",
    "item super_repel 2 at @",
    "person N lass at @ script always { give mantyke level 5; give remoraid level 5 }",
    "person N lass at @ script always { give aipom level 30; give tangela level 30 }",
    "push right 2,2; push down 3,2; push left 3,3; push up 2,3",
];

#[derive(Default)]
struct Plot {
    /// Statements for any map, where `@` is a tile, `#` an area, `^` a direction and `N` a new name.
    props: Vec<String>,
    /// The lines of the zone.
    wildlife: Vec<String>,
    /// What an `if` asks for.
    wants: Vec<String>,
    /// Actions that give or take it.
    deals: Vec<String>,
    items: Vec<&'static str>,
}

struct Maker {
    random: Random,
    is_crowded: bool,
    /// The columns of each map that are used. The rest is fenced off, to keep the states few.
    width: usize,
    themes: Vec<Theme>,
    plot: Plot,
    steps: Vec<String>,
    maps: Vec<&'static str>,
    /// The people of the map being made, each with whether they battle.
    people: Vec<(String, bool)>,
    names: usize,
}

/// A game with few enough states to try them all.
pub fn source(seed: u64) -> String {
    Maker::new(seed, false).game()
}

/// A game with much of everything, for walking about in.
pub fn crowded(seed: u64) -> String {
    Maker::new(seed, true).game()
}

impl Maker {
    fn new(seed: u64, is_crowded: bool) -> Self {
        let mut random = Random::new(seed);
        let count = if is_crowded { 6 } else { random.pick(&[1, 1, 2]) };
        let themes: Vec<_> = (0..count).map(|_| random.pick(&THEMES)).collect();
        let maps = if is_crowded {
            random.pick(&[&["town"][..], &["town", "hut"], &["town", "road", "hut", "cellar"]])
        } else if themes.contains(&Theme::Rope) {
            &["town", "hut"]
        } else {
            random.pick(&[&["town"][..], &["town"], &["town"], &["town", "hut"], &["town", "road"]])
        };
        let is_heavy = count > 1
            || maps.len() > 1
            || matches!(themes[0], Theme::Boulders | Theme::Roamers | Theme::Watchers);
        let width = if is_crowded {
            6
        } else if is_heavy {
            4
        } else {
            5
        };
        let (plot, steps, people) = Default::default();
        Self { random, is_crowded, width, themes, plot, steps, maps: maps.to_vec(), people, names: 0 }
    }

    fn game(mut self) -> String {
        let main = self.random.pick(&[1, 1, 2, 2, 3]);
        self.steps =
            (0..main + usize::from(self.random.percent(20))).map(|step| format!("s{step}")).collect();
        let mut text = format!("// {:?}\n", self.themes);
        text.extend(self.steps[..main].iter().map(|step| format!("step {step}\n")));
        if let Some(side) = self.steps.get(main).cloned() {
            writeln!(text, "quest errand {} {{ step {side} }}", self.maybe(70, |_| "after s0".into()))
                .unwrap();
        }
        for theme in self.themes.clone() {
            self.develop(theme);
        }
        for _ in 0..if self.is_crowded { 3 } else { 0 } {
            self.plot.props.push(self.random.pick(&ODDITIES).into());
        }
        if !self.plot.wildlife.is_empty() {
            writeln!(text, "zone wilds {{ {} }}", self.plot.wildlife.join("; ")).unwrap();
        }
        let mut completed = self.steps.clone();
        for (index, map) in self.maps.clone().into_iter().enumerate() {
            let maps_left = self.maps.len() - index;
            let [steps, props] = [&mut completed, &mut self.plot.props]
                .map(|list| list.extract_if(.., |_| self.random.below(maps_left) == 0).collect::<Vec<_>>());
            text += &self.map(map, &steps, &props);
        }
        text
    }

    fn prop(&mut self, percent: usize, statement: &str) {
        self.plot.props.extend(self.random.percent(percent).then(|| statement.into()));
    }

    /// Some way to get a Pokémon.
    fn supply(&mut self, species: &str) {
        let level = self.random.pick(&[5, 5, 20]);
        match self.random.below(7) {
            0 | 1 => self.prop(100, &format!("person N lass at @ script {{ give {species} level {level} }}")),
            2 | 3 => self.prop(100, &format!("wild {species} {level} at @")),
            4 => self.prop(100, &format!("raid {species} {level} at @")),
            5 => self.prop(100, &format!("person N lass at @ script {{ starter {species}, zubat level 5 }}")),
            _ => self.grass(format!("{species} 5..{level}")),
        }
    }

    fn grass(&mut self, dweller: String) {
        self.plot.wildlife.push(dweller);
        self.prop(100, if self.is_crowded { "tall_grass # zone wilds" } else { "tall_grass @ zone wilds" });
    }

    fn ask_for_item(&mut self, item: &'static str, counts: &[usize]) {
        self.plot.items.push(item);
        self.plot.wants.push(format!("has {item} {}", self.random.pick(counts)));
        self.plot.deals.extend([format!("give {item}"), format!("take {item}")]);
    }

    fn develop(&mut self, theme: Theme) {
        match theme {
            Theme::Boulders => {
                self.prop(100, "obstacle strength at @; item hm_strength at @");
                self.prop(50, "ice #");
            }
            Theme::FieldMoves => {
                let hm = self.random.pick(&["hm_cut", "hm_rock_smash"]);
                self.ask_for_item(hm, &[1]);
                if self.is_crowded {
                    self.plot.wildlife.push("geodude 4".into());
                    self.prop(
                        100,
                        "encounters wilds 1,1 2x2; obstacle smash at 1,1; item hm_rock_smash at @",
                    );
                }
            }
            Theme::Slides => {
                for statement in ["ice #", "ice #", "push ^ #", "push ^ @", "ledge ^ #"] {
                    self.prop(60, statement);
                }
            }
            Theme::Roamers => self.prop(30, "trainer N lass team ralts 25 at @ patrol @"),
            Theme::Watchers => {
                for percent in [100, 30] {
                    self.prop(percent, "trainer N lass team ralts 25 at @ facing ^");
                }
                self.prop(40, "person N lass at @ facing ^ approach");
                self.prop(50, "person N lass at @ script { give zubat level 5 }");
                self.plot.wants.push("badges 1".into());
            }
            Theme::Fares => {
                let fare = self.random.pick(&[1000, 2000, 3000, 4000]);
                self.plot.wants.push(format!("money {fare}"));
                self.plot.deals.extend([
                    format!("take money {fare}"),
                    "take money 1000".into(),
                    "give money 1000".into(),
                ]);
                self.prop(30, "shop N at @ sells charcoal");
            }
            Theme::Shop => {
                let item =
                    self.random.pick(&["max_potion", "revive", "fire_stone", "ultra_ball", "super_repel"]);
                self.ask_for_item(item, &[1, 1, 2, 3]);
                let other = self.random.pick(&["", "", ", charcoal", ", full_restore"]);
                self.prop(100, &format!("shop N at @ sells {item}{other}"));
            }
            Theme::Medicine => {
                let item = self.random.pick(&["potion", "revive", "full_heal"]);
                self.ask_for_item(item, if item == "potion" { &[1, 5, 6] } else { &[1] });
                self.prop(70, &format!("item {item} at @"));
                self.prop(50, "trainer N lass team ralts 25 at @ facing ^");
                self.prop(40, "healer N at @");
            }
            Theme::Rope => {
                self.plot.items.push("escape_rope");
                let source = self.random.pick(&["item escape_rope at @", "item escape_rope at @ grow 1"]);
                self.prop(100, source);
            }
            Theme::Repel => {
                self.plot.items.push("repel");
                self.prop(100, if self.is_crowded { "item repel 2 at @" } else { "item repel at @" });
                self.prop(40, "ice #");
            }
            Theme::Surf => {
                let row = self.random.within(1..=4);
                if self.random.percent(if self.is_crowded { 70 } else { 15 }) {
                    self.plot.wildlife.push("wingull 3 surf".into());
                    self.prop(100, "water # surf zone wilds");
                } else {
                    self.prop(100, &format!("water 0,{row} {}x1 surf", self.width));
                }
                if let Some(species) =
                    self.random.pick(&[None, Some("lotad"), Some("lotad"), Some("azurill")])
                {
                    self.supply(species);
                }
            }
            Theme::Fishing => {
                let rod = self.random.pick(&["old_rod", "good_rod", "super_rod"]);
                let method = self.random.pick(&["fish", "fish", "good_rod", "super_rod"]);
                self.plot.wildlife.push(format!("feebas 3 {method}"));
                self.plot.wants.push("has feebas".into());
                self.prop(100, &format!("item {rod} at @"));
                self.prop(100, "water @ zone wilds");
            }
            Theme::Evolution => {
                let (from, into, items) = self.random.pick(&EVOLUTIONS);
                self.supply(from);
                self.plot.wants.extend([into, into, from].map(|species| format!("has {species}")));
                for item in items {
                    self.prop(90, &format!("item {item} at @"));
                }
                if items.is_empty() || from == "sneasel" {
                    self.prop(50, "trainer N lass team ralts 25 at @ facing ^ badge \"Stone\"");
                    self.prop(40, "raid zubat 5 at @");
                }
            }
            Theme::Times => {
                let time = self.random.pick(&["morning", "day", "night"]);
                self.grass(format!("hoothoot 3 {time}"));
                self.plot.wants.push("has hoothoot".into());
            }
            Theme::DayCare => {
                self.prop(100, "daycare N at @");
                self.prop(100, "person N lass at @ script { give lotad level 5 }");
                self.plot.wants.push("has lotad".into());
                self.plot.deals.push("take money 100".into());
            }
            Theme::Rematches => {
                // These sums are multiples of both prizes, which keeps the amounts that matter few.
                self.prop(100, "trainer N lass team ralts 20 at @ facing ^; item vs_seeker at @");
                self.plot.wants.push(format!("money {}", self.random.pick(&[3200, 4800])));
            }
        }
    }

    fn has(&self, theme: Theme) -> bool {
        self.themes.contains(&theme)
    }

    fn maybe(&mut self, percent: usize, make: impl FnOnce(&mut Self) -> String) -> String {
        if self.random.percent(percent) { make(self) } else { String::new() }
    }

    fn tile(&mut self) -> String {
        format!("{},{}", self.random.below(self.width), self.random.below(6))
    }

    fn area(&mut self) -> String {
        let (width, height) =
            self.random.pick(&[(1, 1), (2, 1), (1, 2), (2, 2), (6, 1), (6, 1), (1, 6), (3, 3)]);
        let width = self.width.min(width);
        format!(
            "{},{} {width}x{height}",
            self.random.below(self.width + 1 - width),
            self.random.below(7 - height)
        )
    }

    fn step(&mut self) -> String {
        self.random.pick(&self.steps)
    }

    fn dir(&mut self) -> &'static str {
        self.random.pick(&DIRS)
    }

    fn item(&mut self) -> &'static str {
        if self.plot.items.is_empty() { "antidote" } else { self.random.pick(&self.plot.items) }
    }

    fn fill_in(&mut self, template: &str) -> String {
        let fill = |letter| match letter {
            '@' => self.tile(),
            '#' => self.area(),
            '^' => self.dir().into(),
            'N' => {
                self.names += 1;
                format!("n{}", self.names)
            }
            _ => letter.into(),
        };
        template.chars().map(fill).collect()
    }

    fn heading(&mut self, name: &str) -> String {
        let mut text = String::from(match name {
            "town" => "city town 6x6",
            "hut" => "room hut 6x6 bare",
            "cellar" => "cave cellar 6x6 bare",
            _ => "map road 6x6",
        });
        if self.has(Theme::Times) || self.has(Theme::Evolution) {
            text += self.random.pick(&["", " time morning", " time evening", " time night", " time clock"]);
        }
        if name == "town" && (self.has(Theme::Evolution) || self.has(Theme::Surf)) {
            text += self.random.pick(&["", "", " caps 5", " caps 5, 30", " caps 20, 30", " caps 16"]);
        }
        if name == "town" {
            text += &self.maybe(4, |_| " no_partner".into());
            text += &self.maybe(10, |_| " no_followers".into());
            text += &self.maybe(10, |own| format!(" start {}", own.random.pick(&own.maps)));
        }
        text
    }

    fn ways_out(&mut self, name: &str) -> Vec<String> {
        let doors: &[&str] = match name {
            "town" if self.has(Theme::Rope) && self.random.percent(50) => &["hut", "hut"],
            "town" | "cellar" => &["hut"],
            "hut" => &["town", "cellar"],
            _ => &[],
        };
        let mut lines = Vec::new();
        for to in doors.iter().filter(|to| self.maps.contains(to)).collect::<Vec<_>>() {
            let gate = self.maybe(15, |own| format!("gate {}", own.step()));
            let arrival = self.maybe(25, |_| "arrive @".into());
            lines.push(self.fill_in(&format!("door at @ to {to} {gate} {arrival}")));
        }
        lines.extend(
            (name == "town" && self.maps.contains(&"road")).then(|| "exit north 1..2 to road".into()),
        );
        lines
    }

    /// `steps` are those that someone here completes.
    fn map(&mut self, name: &str, steps: &[String], props: &[String]) -> String {
        let mut lines = vec![format!("spawn {}", self.tile())];
        let mut gaps = Vec::new();
        let needs_gap = self.has(Theme::Boulders) || self.has(Theme::FieldMoves) || self.has(Theme::Roamers);
        if needs_gap || self.random.percent(30) {
            let (x, y) = (self.random.below(self.width), self.random.within(1..=4));
            gaps.push(format!("{x},{y}"));
            lines.push(format!("fence 0,{y} 6x1; clear {x},{y}"));
        }
        for _ in 0..self.random.within(0..=if self.is_crowded { 3 } else { 2 }) {
            lines.push(self.terrain());
        }
        lines.extend(props.iter().map(|prop| self.fill_in(prop)));
        lines.extend((self.width < 6).then(|| format!("fence {},0 {}x6", self.width, 6 - self.width)));
        lines.extend(self.ways_out(name));
        let count = steps.len() + self.random.within(0..=if self.is_crowded { 4 } else { 2 });
        // A trainer who wins can be led all over a map, so each makes a hundred times the states.
        let mut has_trainer = props.iter().any(|prop| prop.starts_with("trainer"));
        self.people.clear();
        for index in 0..count {
            let battles = self.random.percent(if has_trainer && !self.is_crowded { 4 } else { 30 });
            self.people.push((format!("p{index}"), battles));
            has_trainer |= battles;
        }
        if let Some(place) = gaps.pop_if(|_| self.has(Theme::Boulders) || self.has(Theme::FieldMoves)) {
            let (kind, hm) = match self.plot.items.iter().find(|item| item.starts_with("hm_")) {
                Some(&"hm_cut") => ("cut", "hm_cut"),
                Some(_) => ("smash", "hm_rock_smash"),
                None => ("strength", ""),
            };
            lines.push(format!("obstacle {kind} at {place} {}", self.presence(10)));
            lines.push(
                self.maybe(if hm.is_empty() { 0 } else { 75 }, |own| format!("item {hm} at {}", own.tile())),
            );
        }
        for index in 0..count {
            let place = gaps.pop_if(|_| index >= steps.len()).unwrap_or_else(|| self.tile());
            lines.push(self.person(index, &place, steps.get(index)));
        }
        for index in 0..self.random.pick(&[0, 0, 1, 1, 2]).max(self.has(Theme::Repel).into()) {
            let (area, presence) = (self.area(), self.presence(30));
            let times = self.random.pick(&["", "once", "always"]);
            lines.push(format!("trigger t{index} at {area} {presence} {times} {{ {} }}", self.actions(2)));
        }
        format!("{} {{\n  {}\n}}\n", self.heading(name), lines.join("\n  "))
    }

    fn terrain(&mut self) -> String {
        let area = self.area();
        match self.random.below(10) {
            0 => format!("ledge {} {area}", self.dir()),
            1 => format!("ledge down 0,{} {}x1", self.random.within(1..=4), self.width),
            2 => format!("ice {area}"),
            3 => format!("push {} {area}", self.dir()),
            4 | 5 => format!("gate {} at {area}", self.step()),
            6 => format!("counter {}", self.tile()),
            7 => format!("tree {},{}", self.random.below(5), self.random.below(5)),
            _ => format!("fence {area}"),
        }
    }

    fn presence(&mut self, percent: usize) -> String {
        let after = self.maybe(percent / 2, |own| format!("after {}", own.step()));
        format!("{after} {}", self.maybe(percent, |own| format!("until {}", own.step())))
    }

    /// How someone moves by themselves. One such person on a map has states enough.
    fn habit(&mut self, is_last: bool) -> String {
        let roams = self.random.percent(if self.is_crowded {
            25
        } else if is_last && self.has(Theme::Roamers) {
            90
        } else {
            0
        });
        let walk = self.random.pick(&["wander", "wander", "patrol @", "patrol @ -> @", "patrol @ -> @ loop"]);
        let walk = if roams { self.fill_in(walk) } else { String::new() };
        format!("facing {} {walk} {}", self.dir(), self.maybe(10, |_| "approach".into()))
    }

    fn person(&mut self, index: usize, place: &str, step: Option<&String>) -> String {
        let (name, battles) = self.people[index].clone();
        let step = step.cloned().or(self.random.percent(15).then(|| self.step()));
        let in_script =
            step.is_some() && self.random.percent(if self.plot.wants.is_empty() { 25 } else { 65 });
        let mut options = vec![format!("at {place}"), self.presence(10)];
        if let Some(step) = step.as_ref().filter(|_| !in_script) {
            options.push(format!("completes {step}"));
            let reward = self.random.pick(&["money 1000", "potions 2", "balls 1", "lotad 5"]);
            options.push(self.maybe(15, |_| format!("reward {reward}")));
        }
        let head = match (battles, self.random.below(10)) {
            (true, 0..=2) => {
                format!("wild zubat 5 as {name} {}", self.maybe(50, |_| "say \"Skree!\"".into()))
            }
            (true, _) => {
                format!(
                    "trainer {name} lass team ralts 25 {}",
                    self.maybe(30, |_| format!("badge \"{name}\""))
                )
            }
            (_, 0..=2) if !in_script => {
                let kind = self.random.pick(&["", "", "", "hidden", "grow 1"]);
                return format!("item {} as {name} {kind} {}", self.item(), options.join(" "));
            }
            (_, 3) => {
                self.random.pick(&["healer N", "sign bare as N", "raid zubat 5 as N"]).replace('N', &name)
            }
            _ => format!("person {name} lass {}", self.maybe(20, |own| format!("gift {}", own.item()))),
        };
        if !head.starts_with("sign") && !head.starts_with("raid") {
            options.push(self.habit(index + 1 == self.people.len()));
        }
        options.push(self.maybe(8, |own| format!("requires {} \"No.\"", own.step())));
        options.push(self.maybe(20, |_| "done \"Done.\"".into()));
        let completes = step.filter(|_| in_script).map(|step| match self.random.below(6) {
            0 => format!("complete {step}"),
            _ => {
                format!("{} {{ {}; complete {step} }}", self.question(), self.maybe(40, |own| own.action(0)))
            }
        });
        if completes.is_some() || self.random.percent(20) {
            let before = self.maybe(if completes.is_some() { 20 } else { 100 }, |own| own.actions(2));
            let times = self.random.pick(&["", "always", "always", "always"]);
            options.push(format!("script {times} {{ {before}; {} }}", completes.unwrap_or_default()));
        }
        format!("{head} {}", options.join(" "))
    }

    fn question(&mut self) -> String {
        let check = match self.random.below(8) {
            2.. if !self.plot.wants.is_empty() => self.random.pick(&self.plot.wants),
            0 | 2 => format!("done {}", self.step()),
            3 => "badges 1".into(),
            _ => return "ask \"Well?\"".into(),
        };
        format!("if {} {check}", self.maybe(12, |_| "not".into()))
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
            (7, Some((name, _))) => {
                let action = self.random.pick(&["back N", "move N ^ 2", "face N ^"]);
                self.fill_in(&action.replace('N', &name))
            }
            (8 | 9, _) => format!("move player {} {}", self.dir(), self.random.within(1..=2)),
            (10, _) => format!("warp {} at {}", self.random.pick(&self.maps), self.tile()),
            (11..=14, _) if !self.plot.deals.is_empty() => self.random.pick(&self.plot.deals),
            (15, _) if self.is_crowded || self.random.percent(30) => self
                .random
                .pick(&["give zubat level 5", "give zubat level 5", "starter ralts, lotad level 5"])
                .into(),
            (16, _) => format!("complete {}", self.step()),
            _ => self.random.pick(&["heal", "say \"Hm.\"", "wait 1", "face player up"]).into(),
        }
    }
}
