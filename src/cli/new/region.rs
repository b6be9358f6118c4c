//! Writes a whole game: a chain of chapters, each a route and a town with a gym.

use std::fmt::{self, Write};

use super::words::{CAVES, GYMS, Gym, HOUSES, LANDS, NAMES, PLACES, PRIZES, TOWNSFOLK, TRAINERS};
use crate::ast::title_from;
use crate::catalog::{Dir, limits};
use crate::generate::Dice;

pub const MOST_GYMS: u8 = 8;

/// A route, maybe a cave, and a town.
struct Chapter {
    number: usize,
    /// The side of the town before by which it is entered.
    heading: Dir,
    route: String,
    land: usize,
    cave: Option<String>,
    town: String,
    gym: &'static Gym,
    puzzle: &'static str,
    has_mart: bool,
    has_home: bool,
}

struct Writer {
    dice: Dice,
    text: String,
    names: Vec<&'static str>,
}

pub fn write(title: &str, seed: u32, gyms: usize) -> String {
    let mut writer = Writer { dice: Dice::new(seed), text: String::new(), names: Vec::new() };
    let chapters = writer.plan(gyms);
    // Writing to a `String` cannot fail.
    let _ = writer.game(title, &chapters);
    writer.text
}

impl Writer {
    fn shuffled<T: Copy>(&mut self, items: &[T]) -> Vec<T> {
        let mut items = items.to_vec();
        self.dice.shuffle(&mut items);
        items
    }

    fn one<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.dice.below(items.len() as i32) as usize]
    }

    fn name(&mut self) -> &'static str {
        if self.names.is_empty() {
            self.names = self.shuffled(NAMES);
        }
        self.names.pop().unwrap_or_default()
    }

    fn seed(&mut self) -> i32 {
        self.dice.within(1..=9999)
    }

    fn plan(&mut self, gyms: usize) -> Vec<Chapter> {
        let (places, kinds) = (self.shuffled(PLACES), self.shuffled(&GYMS.each_ref()));
        let mut puzzles = self.shuffled(&["ice", "arrows"]);
        puzzles.push("boulders");
        let lands = [vec![0], self.shuffled(&[1, 2]), vec![0]].concat();
        // Each chapter takes four maps and every third a cave. What is left goes to shops, and then to homes.
        let spare = limits::INNER_MAPS + 1 - 3 - 4 * gyms - (gyms + 1) / 3;
        let mut heading = Dir::Up;
        let chapter = |index: usize| {
            // The road never turns back, so no two maps overlap.
            heading =
                if index > 0 && heading == Dir::Up { self.one(&[Dir::Left, Dir::Right]) } else { Dir::Up };
            let (land, place) = (lands[index % lands.len()], places[index]);
            Chapter {
                number: index + 1,
                heading,
                route: format!("{place}_{}", LANDS[land].ending),
                land,
                cave: (index % 3 == 1).then(|| format!("{place}_cave")),
                town: format!("{place}{}", self.one(&["ford", "wick", "bury", "haven", "field", "stead"])),
                gym: kinds[index],
                puzzle: puzzles[index % puzzles.len()],
                has_mart: index * spare % gyms < spare,
                has_home: gyms + index < spare,
            }
        };
        (0..gyms).map(chapter).collect()
    }

    fn game(&mut self, title: &str, chapters: &[Chapter]) -> fmt::Result {
        let caps: String = chapters.iter().map(|own| format!("cap{}, ", own.number)).collect();
        let (seed, house, neighbour) = (self.seed(), self.one(HOUSES), self.name());
        let starters = self.one(&[
            "bulbasaur, charmander, squirtle",
            "chikorita, cyndaquil, totodile",
            "treecko, torchic, mudkip",
        ]);
        write!(
            self.text,
            r#"// `mistc game.mist` checks and compiles this, `mistc preview game.mist -o game.png` shows it, and `mistc guide` teaches
// the rest. Every map grows from a seed: `mistc preview game.mist --map NAME --seeds 1..12 -o seeds.png` offers others.
// Levels with a sign count from their chapter's cap, so one edit moves them all.

step partner "Choose a partner" goal "Visit the laboratory" blocker small_tree blocked "Not without a Pokémon!"

city home_town "{title}" 26x22 {{
  caps {caps}100
  spawn home.front
  exit north to {} gate partner
  generate town all seed {seed} {{
    place lab to laboratory
    place {house} to home
    place sign "{title}" "Every road starts somewhere."
    place person {neighbour} generic_f1 say "The professor is looking for you." {{
      from partner say "Take these for the road." gift potion 3
    }}
  }}
}}

room home 12x10 {{ furnish }}

room laboratory 12x10 theme lab {{
  furnish
  person professor scientist at 6,4 completes partner {{
    script {{ say "One of these is yours, and so is this."; starter {starters} level 5; give eevee 5 }}
    done "Win every badge, and tell me what you saw."
  }}
}}
"#,
            chapters[0].route
        )?;
        for (index, chapter) in chapters.iter().enumerate() {
            let (number, next) = (chapter.number, chapters.get(index + 1));
            writeln!(self.text, "\n// Chapter {number}\n\nlet cap{number} {}", 9 + 3 * number)?;
            write!(
                self.text,
                r#"step badge{number} "The {} Badge" goal "Beat the gym in {}""#,
                chapter.gym.badge,
                title_from(&chapter.town)
            )?;
            let gate = r#" blocker rock blocked "The road is cleared for badge holders only.""#;
            writeln!(self.text, "{}", if next.is_some() { gate } else { "" })?;
            self.route(chapter)?;
            if let Some(cave) = &chapter.cave {
                self.cave(chapter, cave)?;
            }
            self.town(chapter, next)?;
            self.gym(chapter, next)?;
        }
        Ok(())
    }

    fn zone(&mut self, name: &str, number: usize, species: &[&str]) -> fmt::Result {
        let own = self.shuffled(species);
        let (common, usual, rare) = (own[0], own[1], own[2]);
        writeln!(
            self.text,
            "\nzone {name} level cap{number} {{ {common} -10..-8 weight 3; {usual} -10..-8 weight 2; {rare} -8 }}\n"
        )
    }

    fn trainers(&mut self, count: usize, number: usize, species: &[&str]) -> fmt::Result {
        for (look, challenge, defeat) in self.shuffled(TRAINERS).into_iter().take(count) {
            let (name, own) = (self.name(), self.shuffled(species));
            let team = if number == 1 {
                format!("{} -9", own[0])
            } else {
                format!("{} -10, {} -10", own[0], own[1])
            };
            writeln!(
                self.text,
                r#"    place trainer {name} {look} evolves say "{challenge}" defeat "{defeat}" team {team}"#
            )?;
        }
        Ok(())
    }

    fn prizes(&mut self, number: usize) -> fmt::Result {
        for prize in self.shuffled(PRIZES[(number - 1) / 3]).into_iter().take(2) {
            writeln!(self.text, "    place item {prize}")?;
        }
        Ok(())
    }

    fn route(&mut self, Chapter { number, heading, route, land, cave, town, .. }: &Chapter) -> fmt::Result {
        let (land, seed) = (&LANDS[*land], self.seed());
        self.zone(&format!("{route}_wild"), *number, land.species)?;
        let size = if heading.is_vertical() { land.sizes[0] } else { land.sizes[1] };
        writeln!(self.text, "map {route} {size} level cap{number} {{")?;
        if cave.is_none() {
            writeln!(self.text, "  exit {} to {town}", heading.compass())?;
        }
        writeln!(self.text, "  generate {} all seed {seed} zone {route}_wild {{", land.kind)?;
        if let Some(cave) = cave {
            writeln!(self.text, "    place cave_mouth to {cave}")?;
        }
        writeln!(self.text, r#"    place sign "{}" "To {}.""#, title_from(route), title_from(town))?;
        self.trainers(2, *number, land.species)?;
        self.prizes(*number)?;
        writeln!(self.text, "  }}\n}}")
    }

    fn cave(&mut self, Chapter { number, route, town, .. }: &Chapter, cave: &str) -> fmt::Result {
        let ((theme, kind, species), seed) = (self.one(CAVES), self.seed());
        self.zone(&format!("{cave}_wild"), *number, species)?;
        writeln!(self.text, "cave {cave} 34x26 theme {theme} level cap{number} {{")?;
        writeln!(
            self.text,
            "  door at {},25 to {route}\n  door at {},1 to {town}",
            self.dice.within(4..=12),
            self.dice.within(21..=29)
        )?;
        writeln!(self.text, "  generate {kind} all seed {seed} pools 1 zone {cave}_wild {{")?;
        self.trainers(1, *number, species)?;
        self.prizes(*number)?;
        writeln!(self.text, "  }}\n}}")
    }

    fn town(&mut self, chapter: &Chapter, next: Option<&Chapter>) -> fmt::Result {
        let Chapter { number, town, gym, .. } = chapter;
        let (seed, houses) = (self.seed(), self.shuffled(HOUSES));
        writeln!(self.text, "\nmap {town} 30x26 {{")?;
        if let Some(next) = next {
            writeln!(self.text, "  exit {} to {} gate badge{number}", next.heading.compass(), next.route)?;
        }
        writeln!(
            self.text,
            "  generate town all seed {seed} {{\n    place gym to {town}_gym\n    place pokemon_center staffed"
        )?;
        if chapter.has_mart {
            let stock = [
                "poke_ball, potion, antidote",
                "great_ball, super_potion, revive",
                "ultra_ball, hyper_potion, revive",
            ];
            writeln!(self.text, "    place poke_mart staffed sells {}", stock[(number - 1) / 3])?;
        }
        if let Some(cave) = &chapter.cave {
            writeln!(self.text, "    place cave_mouth to {cave}")?;
        }
        let door = if chapter.has_home { format!(" to {town}_home") } else { String::new() };
        writeln!(self.text, "    place {}{door}", houses[0])?;
        writeln!(self.text, r#"    place sign "{}" "{}""#, title_from(town), gym.motto)?;
        let (folk, names) = (self.shuffled(TOWNSFOLK), [self.name(), self.name()]);
        writeln!(self.text, "    place person {} {} say \"{}\"\n  }}\n}}", names[0], folk[0].0, folk[0].1)?;
        if chapter.has_home {
            let ((look, words), name, theme) = (folk[1], names[1], ["cottage", "flat", "house"][number % 3]);
            writeln!(
                self.text,
                "\nroom {town}_home 12x10 theme {theme} {{\n  furnish seed {seed}\n  person {name} {look} at 6,4 say \"{words}\"\n}}"
            )?;
        }
        Ok(())
    }

    fn gym(
        &mut self,
        Chapter { number, town, gym, puzzle, .. }: &Chapter,
        next: Option<&Chapter>,
    ) -> fmt::Result {
        let (seed, exit, pupil, leader) = (self.seed(), self.one(&[2, 3, 11, 12]), self.name(), self.name());
        let least = if *puzzle == "boulders" { 5 + number / 2 } else { 7 + number };
        let needs_strength = next.is_some_and(|next| next.puzzle == "boulders") && *number < 3;
        let reward = if needs_strength { " reward hm_strength" } else { "" };
        let (theme, fittings) = match *puzzle {
            "ice" => ("ice_cave", "wall 1,17 3x2 and 12,17 2x2 and 1,2 1x2"),
            "boulders" => ("quarry", "wall 1,17 3x2 and 12,17 2x2 and 1,2 1x2"),
            _ => ("gym", "podium at 5,2; statue at 1,17 and 13,17"),
        };
        let Gym { badge, looks, species, challenge, .. } = gym;
        let team = match number {
            1 => format!("{} -8, {} -6", species[1], species[0]),
            _ => format!("{} -9, {} -9, {} -7", species[2], species[1], species[0]),
        };
        write!(
            self.text,
            r#"
room {town}_gym 15x20 theme {theme} level cap{number} {{
  generate {puzzle} 1,6 13x10 from 7,16 to {exit},5 moves {least}..{} seed {seed}
  {fittings}
  trainer {pupil} {} at 10,17 facing left evolves say "Warm up on me." defeat "Now mind the floor." team {} -9
  trainer {leader} "Leader {}" {} at 7,3 evolves completes badge{number} badge "{badge} Badge"{reward} {{
    say "{challenge}"; team {team}; defeat "Well earned."
  }}
}}
"#,
            least + 3,
            looks[0],
            species[2],
            title_from(leader),
            looks[1],
        )
    }
}
