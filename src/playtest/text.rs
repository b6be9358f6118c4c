//! The summary as tables for a terminal.

use std::fmt::Write;

use super::estimate::Estimate;
use super::style::Style;
use super::summary::{BattleRow, Summary};
use crate::diagnostic::counted;
use crate::diagnostic::render::printable;

/// Rows of cells, of which the first row is the heading. The first `labels` columns are text and the rest figures.
pub struct Table {
    pub labels: usize,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    fn new<'t>(
        labels: usize,
        heading: impl IntoIterator<Item = &'t str>,
        rows: impl Iterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            labels,
            rows: [heading.into_iter().map(String::from).collect()].into_iter().chain(rows).collect(),
        }
    }

    fn to_text(&self) -> String {
        let rows: Vec<Vec<_>> =
            self.rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
        let widths: Vec<_> = (0..rows[0].len())
            .map(|column| rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max))
            .collect();
        let line = |row: &Vec<_>| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
                if column < self.labels { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
            });
            format!("{}\n", cells.collect::<Vec<_>>().join("  ").trim_end())
        };
        rows.iter().map(line).collect()
    }
}

/// "12.3 ± 0.4"
fn plus_minus(own: Estimate) -> String {
    format!("{:.1} ± {:.1}", own.value, own.high - own.value)
}

impl Summary {
    pub(super) fn bot_table(&self) -> Table {
        let rows = self.bots.iter().filter(|row| row.finished.runs > 0).map(|row| {
            vec![
                row.bot.habits().name.into(),
                row.finished.percent_within(),
                plus_minus(row.minutes),
                plus_minus(row.blackouts),
            ]
        });
        Table::new(1, ["bot", "finishes", "minutes", "blackouts"], rows)
    }

    /// The chances are those of the first try, and the starters' are the typical bot's.
    pub(super) fn battle_table(&self) -> Table {
        let mut starters = Vec::new();
        for starter in self.battles.iter().flat_map(|row| &row.by_starter).filter_map(|group| group.starter) {
            starters.extend((!starters.contains(&starter)).then_some(starter));
        }
        let cells = |row: &BattleRow| {
            let of_bot = |bot| {
                row.of_bot(bot).map(|odds| {
                    if bot == Style::Typical { odds.wins.percent_within() } else { odds.wins.percent() }
                })
            };
            let of_starter = |&starter| {
                let group = row
                    .by_both
                    .iter()
                    .find(|own| own.bot == Some(Style::Typical) && own.starter == Some(starter));
                group.map(|own| own.odds.wins.percent())
            };
            let chances = Style::ALL.into_iter().map(of_bot).chain(starters.iter().map(of_starter));
            let known = [
                row.foe.clone(),
                row.map.clone(),
                row.level.to_string(),
                format!("{:.0}", row.odds.party_level.value),
            ];
            known.into_iter().chain(chances.map(|cell| cell.unwrap_or("-".into()))).collect()
        };
        let heading = ["first try at", "on", "level", "party"]
            .into_iter()
            .chain(Style::ALL.map(|bot| bot.habits().name));
        Table::new(2, heading.chain(starters.iter().copied()), self.battles.iter().map(cells))
    }

    pub(super) fn step_table(&self) -> Table {
        let rows = self.steps.iter().filter_map(|row| {
            let own = row.of_bot(Style::Typical)?;
            let whole = [own.at_minute, own.level, own.money, own.balls, own.potions]
                .map(|figure| format!("{:.0}", figure.value));
            Some([row.step.clone(), plus_minus(own.minutes)].into_iter().chain(whole).collect())
        });
        Table::new(1, ["typical at step", "minutes", "in all", "level", "money", "balls", "potions"], rows)
    }

    pub(super) fn stop_lines(&self) -> impl Iterator<Item = String> {
        self.stops.chunk_by(|a, b| (&a.map, &a.reason) == (&b.map, &b.reason)).map(|same| {
            let (stop, runs) = (&same[0], counted(same.iter().map(|own| own.runs).sum(), "run"));
            let bots =
                Vec::from_iter(same.iter().map(|own| format!("{} {}", own.runs, own.bot.habits().name)))
                    .join(", ");
            format!(
                "In {runs} ({bots}) the bot stops at {},{} on `{}`: {}.",
                stop.x, stop.y, stop.map, stop.reason
            )
        })
    }

    pub(super) fn heading(&self) -> String {
        format!("{} with seed {}. Intervals have 95% confidence.", counted(self.runs, "run"), self.seed)
    }

    pub fn to_text(&self) -> String {
        let tables = [self.battle_table(), self.step_table(), self.bot_table()];
        let mut text: String =
            tables.iter().filter(|table| table.rows.len() > 1).map(|table| table.to_text() + "\n").collect();
        for line in self.stop_lines().chain([self.heading()]).chain(self.assumptions.iter().cloned()) {
            // Writing to a `String` cannot fail.
            let _ = writeln!(text, "{}", printable(&line));
        }
        text
    }
}
