//! Damages the examples one mistake at a time. `--nocapture` shows the figures for each kind.

mod kinds;

use kinds::{KINDS, Kind, Mending};
use regex_lite::Regex;
use serde_json::Value;

use crate::support::{Game, Random, assert_none};

const CASES_OF_A_KIND: usize = 30;
const MOST_DIAGNOSTICS: usize = 3;

struct Mutant<'a> {
    original: &'a Game,
    game: Game,
    file: usize,
    /// Counted from 1.
    line: usize,
}

/// Some of the ways to make one kind of mistake, chosen by a seed.
fn mutants<'a>(examples: &'a [Game], kind: &Kind, seed: usize) -> Vec<Mutant<'a>> {
    let pattern = Regex::new(&format!("(?m){}", kind.pattern)).unwrap();
    let prose = Regex::new(r#""(\\.|[^"\\])*"|//.*|\|.*\|"#).unwrap();
    let mut random = Random::new(seed as u64);
    let mut mutants = Vec::new();
    for original in examples {
        for (file, (_, text)) in original.files.iter().enumerate() {
            let prose: Vec<_> = prose.find_iter(text).map(|found| found.start() + 1..found.end()).collect();
            for groups in pattern.captures_iter(text) {
                let target = groups.name("it").unwrap();
                if prose.iter().any(|range| range.contains(&target.start())) {
                    continue;
                }
                let mut damaged = String::new();
                groups.expand(
                    &kind.becomes.replace("$typo", &typo(target.as_str(), &mut random)),
                    &mut damaged,
                );
                let mut game = original.clone();
                game.files[file].1.replace_range(target.range(), &damaged);
                mutants.push(Mutant {
                    original,
                    game,
                    file,
                    line: text[..target.start()].matches('\n').count() + 1,
                });
            }
        }
    }
    let count = mutants.len().min(CASES_OF_A_KIND);
    (0..count).map(|_| mutants.swap_remove(random.below(mutants.len()))).collect()
}

/// A word with a letter dropped, doubled, swapped or replaced.
fn typo(word: &str, random: &mut Random) -> String {
    let mut letters: Vec<char> = word.chars().collect();
    let Some(at) =
        letters.len().checked_sub(1).filter(|&last| last > 1).map(|last| random.within(1..=last - 1))
    else {
        return format!("{word}q");
    };
    match random.below(4) {
        0 => letters = [&letters[..at], &letters[at + 1..]].concat(),
        1 if letters[at] != letters[at + 1] => letters.swap(at, at + 1),
        2 if letters[at] != 'q' => letters[at] = 'q',
        _ => letters.insert(at, letters[at]),
    }
    letters.into_iter().collect()
}

impl Mutant<'_> {
    fn is_marked_by(&self, diagnostic: &Value) -> bool {
        let related = diagnostic["related"].as_array().into_iter().flatten();
        related
            .chain([diagnostic])
            .any(|place| place["file"] == self.game.files[self.file].0 && place["line"] == self.line)
    }

    fn show(&self) -> String {
        let (name, text) = &self.game.files[self.file];
        let line = text.lines().nth(self.line - 1).unwrap_or_default();
        format!("{name}:{}: {line}\n{}", self.line, self.game.analyze().report(mistc::Format::Short))
    }
}

#[test]
fn nearly_every_mistake_is_reported_at_its_line_with_at_most_three_diagnostics() {
    let examples = Game::examples();
    let (mut harmful, mut missed) = (0, Vec::new());
    for (seed, kind) in KINDS.iter().enumerate() {
        let mutants = mutants(&examples, kind, seed);
        assert!(!mutants.is_empty(), "no example can have {}", kind.name);
        let before = (harmful, missed.len());
        for mutant in mutants {
            let found = mutant.game.diagnostics();
            if found.is_empty() && mutant.game.compile() == mutant.original.compile() {
                continue;
            }
            harmful += 1;
            if found.len() > MOST_DIAGNOSTICS
                || !found.iter().any(|diagnostic| mutant.is_marked_by(diagnostic))
            {
                missed.push(format!("{}: {}", kind.name, mutant.show()));
            }
        }
        println!("{:>4} harmful, {:>2} missed: {}", harmful - before.0, missed.len() - before.1, kind.name);
    }
    println!("{} kinds, {harmful} harmful, {} missed\n\n{}", KINDS.len(), missed.len(), missed.join("\n"));
    assert!(KINDS.len() >= 40 && harmful >= 1000);
    assert!(missed.len() * 50 <= harmful);
}

#[test]
fn fix_restores_a_slip_or_leaves_it_alone() {
    let examples = Game::examples();
    let (mut restored, mut left, mut failures) = (0, 0, Vec::new());
    for (seed, kind) in KINDS.iter().enumerate().filter(|(_, kind)| kind.mending == Mending::Restored) {
        for mutant in mutants(&examples, kind, seed) {
            match mutant.game.fixed().files {
                files if files == mutant.original.files => restored += 1,
                files if files == mutant.game.files => left += 1,
                _ => failures.push(format!("{}: {}", kind.name, mutant.show())),
            }
        }
    }
    println!("{restored} restored, {left} left alone");
    assert_none(&failures);
    assert!(restored > 4 * left);
}
