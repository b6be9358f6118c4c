//! Whole games of 20 to 40 maps, made so that they can be finished. Many can also be lost.
//!
//! A game is a row of towns. Each has a few tasks behind its doors, and the last of them opens the way on.

mod puzzles;

use std::fmt::Write;

use puzzles::Puzzle;

use crate::support::Random;

const FOES: [&str; 6] = ["zigzagoon", "poochyena", "taillow", "geodude", "shroomish", "makuhita"];
/// Errands ask for these, which nothing else gives or uses.
const TOKENS: [&str; 4] = ["peat_block", "tart_apple", "metal_alloy", "cracked_pot"];

#[derive(Default)]
struct Town {
    lines: Vec<String>,
    doors: usize,
    /// How many things lie along its southern edge.
    hidden: usize,
}

struct Maker {
    random: Random,
    /// Whether sailors take those who cannot pay. Else waste is a softlock at once, which spares the prover the rest.
    is_generous: bool,
    towns: Vec<Town>,
    /// The first town that can be reached from the last on foot.
    shore: usize,
    maps: usize,
    steps: usize,
    /// All but the towns.
    text: String,
}

pub fn source(seed: u64) -> String {
    let random = Random::new(seed);
    let mut maker = Maker {
        random,
        is_generous: seed % 2 == 1,
        towns: Vec::new(),
        shore: 0,
        maps: 0,
        steps: 0,
        text: String::new(),
    };
    // A town brings at most 9 maps.
    let least = maker.random.within(20..=32);
    let mut last_step = None;
    while maker.maps < least {
        maker.town(last_step);
        last_step = (0..maker.random.within(1..=2)).map(|_| maker.task()).last();
    }
    for (index, town) in maker.towns.iter().enumerate() {
        let keyword = if index == 0 { "city" } else { "map" };
        let body = town.lines.join("\n  ");
        writeln!(maker.text, "{keyword} town{index} 24x16 spawn 10,8 {{\n  border tree\n  {body}\n}}")
            .unwrap();
    }
    maker.text
}

impl Maker {
    fn here(&self) -> usize {
        self.towns.len() - 1
    }

    fn add(&mut self, town: usize, line: String) {
        self.towns[town].lines.push(line);
    }

    fn step(&mut self) -> String {
        self.steps += 1;
        writeln!(self.text, "step s{} allow out_of_order", self.steps).unwrap();
        format!("s{}", self.steps)
    }

    fn team(&mut self, above: usize) -> String {
        format!("team {} {}", self.random.pick(&FOES), 3 + 4 * self.here() + above)
    }

    /// `opener` is the step that lets the player come from the town before.
    fn town(&mut self, opener: Option<String>) {
        self.towns.push(Town::default());
        let (here, level) = (self.here(), 2 + 4 * self.here());
        let wild = self.random.pick(&FOES);
        writeln!(self.text, "zone wilds{here} {{ {wild} {level}..{} }}", level + 2).unwrap();
        self.add(here, format!("tall_grass 3,9 4x2 zone wilds{here}; pokemon_center at 17,2 staffed"));
        self.maps += 2;
        if self.random.percent(40) {
            self.add(here, "poke_mart at 12,2 staffed".into());
            self.maps += 1;
        }
        for x in [4, 8, 15].into_iter().take(self.random.within(0..=3)) {
            let team = self.team(0);
            self.add(here, format!("trainer t{x} youngster at {x},6 {team} say \"Go!\" defeat \"Oh.\""));
        }
        if self.random.percent(50) {
            self.add(here, "person stroller lass at 13,10 wander say \"Fine day.\"".into());
        }
        match opener {
            None => self.add(0, "person guide hiker at 11,8 gift hm_strength say \"Take this.\"".into()),
            Some(step) if self.random.percent(30) => self.ferry(&step),
            Some(step) => self.add(here - 1, format!("exit east 8..9 to town{here} gate {step}")),
        }
    }

    /// A sailor's script. No fare is so high that the shortest way costs more than the player starts with.
    fn voyage(&mut self, to: &str) -> String {
        let fare = self.random.pick(&[50, 100]);
        let or_else = if self.is_generous { format!("else {{ warp {to} }}") } else { String::new() };
        format!("ask \"Sail?\" {{ if money {fare} {{ take money {fare}; warp {to} }} {or_else} }}")
    }

    fn ferry(&mut self, opener: &str) {
        let here = self.here();
        let (out, back) =
            (self.voyage(&format!("town{here} at 3,7")), self.voyage(&format!("town{} at 20,10", here - 1)));
        self.add(
            here - 1,
            format!("person out sailor at 21,10 requires {opener} \"Later.\" script always {{ {out} }}"),
        );
        self.add(here, format!("person home sailor at 2,7 script always {{ {back} }}"));
        self.shore = here;
    }

    /// Gives the step that it ends with.
    fn task(&mut self) -> String {
        let step = self.step();
        match self.random.below(10) {
            0..=2 => {
                let most = self.random.within(2..=12);
                let puzzle = Puzzle::of_boulders(&mut self.random, most);
                self.cave(&puzzle, &step, "");
            }
            3 => {
                let puzzle = Puzzle::of_ice(&mut self.random);
                self.cave(&puzzle, &step, "");
            }
            4 | 5 => self.errands(&step),
            6 => self.branches(&step),
            7 => self.islands(&step),
            _ => self.gym(&step),
        }
        step
    }

    /// A new map's name, and the column of a free place for its door.
    fn next_door(&mut self) -> (String, usize) {
        let here = self.here();
        self.maps += 1;
        self.towns[here].doors += 1;
        (format!("m{}", self.maps), 1 + 2 * self.towns[here].doors)
    }

    fn cave(&mut self, puzzle: &Puzzle, step: &str, gate: &str) {
        let ((name, door), here, (x, y)) = (self.next_door(), self.here(), puzzle.entry);
        let (width, height) = (puzzle.rows[0].len(), puzzle.rows.len());
        self.add(here, format!("door at {door},3 to {name} arrive {x},{y} {gate}"));
        let home = format!("to town{here} arrive {door},4");
        writeln!(
            self.text,
            "cave {name} {width}x{height} bare spawn {x},{y} {{
  {}
  door at {x},{} {home}; door at 3,0 {home}
  clear 6,0; item rare_candy at 6,0 completes {step}\n}}",
            puzzle.sketch(),
            y + 1,
        )
        .unwrap();
    }

    fn gym(&mut self, step: &str) {
        let ((name, door), here) = (self.next_door(), self.here());
        self.add(here, format!("door at {door},3 to {name}"));
        let mut people =
            format!("trainer leader brawly at 5,2 {} badge \"{name}\" completes {step}", self.team(4));
        for y in [4, 6, 8].into_iter().take(self.random.within(0..=3)) {
            write!(people, "\n  trainer t{y} black_belt at 2,{y} facing right {}", self.team(1)).unwrap();
        }
        writeln!(self.text, "room {name} 11x12 {{\n  {people}\n}}").unwrap();
    }

    /// Someone who completes a step once a check holds.
    fn judge(&mut self, check: &str, step: &str) {
        let ((name, door), here) = (self.next_door(), self.here());
        self.add(here, format!("door at {door},3 to {name}"));
        let script = format!("if {check} {{ complete {step} }} else {{ say \"Not yet.\" }}");
        writeln!(self.text, "room {name} {{ person judge elder_f at 5,3 script always {{ {script} }} }}")
            .unwrap();
    }

    /// Up to eight things to fetch in any order, which are either steps or counted items.
    fn errands(&mut self, step: &str) {
        let token = TOKENS[self.steps % TOKENS.len()];
        let (are_counted, mut checks) = (self.random.percent(50), Vec::new());
        for _ in 0..self.random.within(2..=8) {
            let town = self.random.within(self.shore..=self.here());
            let slot = self.towns[town].hidden;
            if slot == 20 {
                continue;
            }
            self.towns[town].hidden += 1;
            let own = if are_counted { String::new() } else { self.step() };
            let thing = if are_counted { token.into() } else { format!("potion completes {own}") };
            self.add(town, format!("item {thing} at {},13", 2 + slot));
            checks.push(format!("done {own}"));
        }
        let check = match checks.len() {
            0 => "money 0".into(),
            count if are_counted => format!("has {token} {count}"),
            _ => checks.join(" and "),
        };
        self.judge(&check, step);
    }

    /// A choice that opens one of two caves for good.
    fn branches(&mut self, step: &str) {
        let (here, sides) = (self.here(), ["left", "right"].map(|side| format!("{step}_{side}")));
        let [left, right] = &sides;
        writeln!(
            self.text,
            "quest {step}_ways allow losable_quest, impossible_side_step {{ step {left}; step {right} }}"
        )
        .unwrap();
        let script = format!("ask \"Left?\" {{ complete {left} }} else {{ complete {right} }}");
        let x = 3 + self.towns[here].doors;
        self.add(here, format!("person {step}_guide ranger at {x},11 script {{ {script} }}"));
        let puzzles = [Puzzle::of_boulders(&mut self.random, 4), Puzzle::of_ice(&mut self.random)];
        for (puzzle, side) in puzzles.iter().zip(&sides) {
            self.cave(puzzle, step, &format!("gate {side}"));
        }
    }

    /// Two islands in any order, with a fare each way.
    fn islands(&mut self, step: &str) {
        let (here, mut checks, mut script) = (self.here(), Vec::new(), Vec::new());
        let x = 17 + self.towns[here].doors;
        for _ in 0..2 {
            self.maps += 1;
            let (name, own, team) = (format!("m{}", self.maps), self.step(), self.team(2));
            let back = self.voyage(&format!("town{here} at 10,8"));
            writeln!(
                self.text,
                "map {name} 14x12 spawn 4,6 {{
  border tree
  person ferryman sailor at 3,6 script always {{ {back} }}
  trainer chief swimmer_m at 9,3 {team} completes {own}\n}}"
            )
            .unwrap();
            script.push(self.voyage(&format!("{name} at 4,6")));
            checks.push(format!("done {own}"));
        }
        self.add(
            here,
            format!("person {step}_sailor sailor at {x},7 script always {{ {} }}", script.join("; ")),
        );
        self.judge(&checks.join(" and "), step);
    }
}
