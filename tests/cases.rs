//! Runs the cases in `tests/language`, and keeps a snapshot of the reports of each topic.
//!
//! A case is a line `=== title`, its source, any further files each after a line `+++ name`, a line `---`
//! and then what is expected, one a line:
//!
//! - `PATH = JSON`, or `PATH = absent`: a value of the city. `.length` counts a list.
//! - `PATH@X,Y = N N …`: the tiles of a grid, rightwards.
//! - `CODE at [FILE:]LINE:COLUMN`: a diagnostic. A case lists all of them or none.
//! - `clean`: no diagnostic.
//! - `fixed: TEXT`: what the main file holds after `mistc fix`, and `guessed: TEXT` after `mistc fix --unsafe`.

use std::fs;

use mistc::Settings;
use serde_json::Value;

use crate::support::{Game, assert_none, files_in, in_project};

pub struct Case {
    title: String,
    pub game: Game,
    expected: Vec<String>,
}

/// Each topic with its cases.
pub fn all() -> Vec<(String, Vec<Case>)> {
    let topics = files_in(&in_project("tests/language"), "cases").into_iter().map(|path| {
        let text = format!("\n{}", fs::read_to_string(&path).unwrap());
        (
            path.file_stem().unwrap().to_str().unwrap().into(),
            text.split("\n=== ").skip(1).map(Case::parse).collect(),
        )
    });
    topics.collect()
}

#[test]
fn every_case_gives_what_it_expects() {
    let mut failures = Vec::new();
    for (topic, cases) in all() {
        for case in cases {
            failures.extend(case.check().err().map(|why| format!("{topic}: {}\n{why}", case.title)));
        }
    }
    assert_none(&failures);
}

#[test]
fn the_reports_read_as_in_their_snapshots() {
    for (topic, cases) in all() {
        let with_reports = cases.iter().filter(|case| !case.expected_diagnostics().is_empty());
        let shown = with_reports
            .map(|case| format!("===== {}\n{}", case.title, case.game.shown_with(&Settings::default())));
        let shown = shown.collect::<Vec<_>>().join("\n");
        if !shown.is_empty() {
            insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(topic, shown) });
        }
    }
}

impl Case {
    fn parse(text: &str) -> Self {
        let (title, rest) = text.split_once('\n').unwrap();
        let rest = format!("\n+++ town.mist\n{rest}");
        let (sources, expected) = rest.rsplit_once("\n---\n").unwrap();
        let files = sources.split("\n+++ ").skip(1).map(|file| file.split_once('\n').unwrap_or((file, "")));
        let game = Game { files: files.map(|(name, text)| (name.into(), format!("{text}\n"))).collect() };
        let expected: Vec<_> = expected.lines().filter(|line| !line.is_empty()).map(String::from).collect();
        assert!(!expected.is_empty(), "{title} expects nothing");
        Self { title: title.into(), game, expected }
    }

    fn expected_diagnostics(&self) -> Vec<&String> {
        self.expected
            .iter()
            .filter(|line| {
                line.split(' ').nth(1) == Some("at") && !line.split(' ').next().unwrap().ends_with(':')
            })
            .collect()
    }

    fn check(&self) -> Result<(), String> {
        let mut diagnostics = self.expected_diagnostics();
        if !diagnostics.is_empty() || self.expected.iter().any(|line| line == "clean") {
            let mut found: Vec<_> = self.game.diagnostics().iter().map(describe).collect();
            found.sort();
            diagnostics.sort();
            if found.iter().ne(diagnostics.iter().copied()) {
                return Err(format!(
                    "expected {diagnostics:?}\n{}",
                    self.game.shown_with(&Settings::default())
                ));
            }
        }
        let mut city = None;
        for line in self.expected.iter().filter(|line| !diagnostics.contains(line) && *line != "clean") {
            let safely = line.strip_prefix("fixed: ").map(|text| (text, &[][..]));
            if let Some((text, flags)) =
                safely.or(line.strip_prefix("guessed: ").zip(Some(&["--unsafe"][..])))
            {
                let fixed = self.game.fixed_with(flags).files.remove(0).1;
                fixed.contains(text).then_some(()).ok_or(format!("expected {line}, found\n{fixed}"))?;
                continue;
            }
            if city.is_none() {
                city = Some(serde_json::from_slice(&self.game.compile()?).unwrap());
            }
            check_value(city.as_ref().unwrap(), line)?;
        }
        Ok(())
    }
}

fn describe(found: &Value) -> String {
    let place = format!("{}:{}:{}", found["file"].as_str().unwrap(), found["line"], found["column"]);
    format!("{} at {}", found["code"].as_str().unwrap(), place.strip_prefix("town.mist:").unwrap_or(&place))
}

fn check_value(city: &Value, line: &str) -> Result<(), String> {
    let (path, expected) = line.split_once(" = ").unwrap();
    let (found, expected) = match path.split_once('@') {
        None => {
            (value_at(city, path), (expected != "absent").then(|| serde_json::from_str(expected).unwrap()))
        }
        Some((grid, tile)) => {
            let numbers = |text: &str| {
                text.split([' ', ',']).map(|number| number.parse().unwrap()).collect::<Vec<usize>>()
            };
            let (tile, expected) = (numbers(tile), numbers(expected));
            let map = grid.split_once("].").map_or(String::new(), |(map, _)| format!("{map}]."));
            let width = value_at(city, &format!("{map}width")).unwrap().as_u64().unwrap() as usize;
            let cells = value_at(city, grid).unwrap();
            let row = &cells.as_array().unwrap()[tile[1] * width + tile[0]..][..expected.len()];
            (Some(row.into()), Some(expected.into()))
        }
    };
    (found == expected).then_some(()).ok_or_else(|| format!("expected {line}, found {found:?}"))
}

fn value_at(city: &Value, path: &str) -> Option<Value> {
    if let Some(list) = path.strip_suffix(".length") {
        return Some(value_at(city, list)?.as_array()?.len().into());
    }
    city.pointer(&format!("/{}", path.replace(['.', '['], "/").replace(']', ""))).cloned()
}
