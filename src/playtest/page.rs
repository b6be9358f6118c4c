//! The summary as a page with charts and heat maps. It has no script, and loads nothing.

use std::fmt::Write;

use super::Playtest;
use super::chart::{Chart, Series};
use super::estimate::Estimate;
use super::heat::Heat;
use super::style::Style;
use super::summary::{Odds, Progress, Summary};
use super::text::Table;
use crate::check::context::Context;
use crate::city::{Point, Rect};
use crate::diagnostic::Diagnostic;
use crate::engine::{MapId, Spot};
use crate::preview::svg::escaped;

/// The side of a tile, in CSS pixels.
const TILE: i32 = 9;

fn by_bot(values: impl Fn(Style) -> Vec<Option<Estimate>>) -> Vec<Series> {
    Style::ALL.into_iter().map(|bot| Series { name: bot.habits().name, values: values(bot) }).collect()
}

fn list(title: &str, lines: impl Iterator<Item = String>) -> String {
    let items: String = lines.map(|line| format!("<li>{}</li>", escaped(&line))).collect();
    if items.is_empty() { items } else { format!("<h2>{title}</h2><ul>{items}</ul>") }
}

impl Table {
    fn to_html(&self) -> String {
        let rows = self.rows.iter().enumerate().map(|(row, cells)| {
            let cells = cells.iter().enumerate().map(|(column, cell)| {
                let (tag, class) = (
                    if row == 0 { "th" } else { "td" },
                    if column < self.labels { " class=\"label\"" } else { "" },
                );
                format!("<{tag}{class}>{}</{tag}>", escaped(cell))
            });
            format!("<tr>{}</tr>", cells.collect::<String>())
        });
        format!(r#"<div class="wide"><table>{}</table></div>"#, rows.collect::<String>())
    }
}

impl Summary {
    fn battle_chart(
        &self,
        title: &'static str,
        unit: (f64, &'static str),
        of: fn(&Odds) -> Estimate,
    ) -> Chart<'_> {
        let series = by_bot(|bot| self.battles.iter().map(|row| row.of_bot(bot).map(of)).collect());
        Chart { title, names: self.battles.iter().map(|row| &*row.foe).collect(), series, unit }
    }

    fn step_chart(&self, title: &'static str, of: fn(&Progress) -> Estimate) -> Chart<'_> {
        // Side quests have no place in the typical bot's order.
        let steps = || self.steps.iter().filter(|row| row.of_bot(Style::Typical).is_some());
        let series = by_bot(|bot| steps().map(|row| row.of_bot(bot).map(of)).collect());
        Chart { title, names: steps().map(|row| &*row.step).collect(), series, unit: (1.0, "") }
    }
}

impl Playtest {
    pub fn page(&self, context: &Context, summary: &Summary, findings: &[Diagnostic]) -> String {
        let mut levels = summary.battle_chart("Levels at each battle", (1.0, ""), |odds| odds.party_level);
        let foes = summary.battles.iter().map(|row| Some(Estimate::mean([row.level.into()].into_iter())));
        levels.series.push(Series { name: "foe", values: foes.collect() });
        let chart = |chart: Chart| if chart.names.is_empty() { String::new() } else { chart.to_html() };
        let title = format!("Playtest of {}", escaped(&context.city.maps[0].name));
        let found = findings.iter().map(|own| format!("{}: {}", own.code.name(), own.message));
        let maps: String =
            MapId::range(context.city.maps.len()).filter_map(|map| self.heat_map(context, map)).collect();
        let parts = [
            format!("<h1>{title}</h1><p>{}</p>{}", summary.heading(), summary.bot_table().to_html()),
            list("Findings", found),
            list("Runs that stop early", summary.stop_lines()),
            chart(levels),
            chart(summary.battle_chart("Wins at the first try", (100.0, "%"), |odds| odds.wins)),
            summary.battle_table().to_html(),
            chart(summary.step_chart("Money at each step", |own| own.money)),
            chart(summary.step_chart("Minutes played at each step", |own| own.at_minute)),
            summary.step_table().to_html(),
            format!(
                r#"<h2>Steps and blackouts</h2><p>The deeper the orange, the more steps. A black dot marks blackouts.</p><div class="maps">{maps}</div>"#
            ),
            list("Assumptions", summary.assumptions.iter().cloned()),
        ];
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>{title}</title><link rel=\"icon\" href=\"data:,\">\n<style>\n{}</style>\n<main>{}</main></html>\n",
            include_str!("page.css"),
            parts.join("\n")
        )
    }

    /// `None` for a map that no bot has walked on.
    fn heat_map(&self, context: &Context, map: MapId) -> Option<String> {
        let (bounds, runs) = (context.city.maps[map].bounds(), self.records.len() as f64);
        let counted = |heat: &Heat| -> Vec<(Point, f64)> {
            let tiles = bounds.points().map(|at| (at, heat.get(Spot { map, at }) as f64 / runs));
            tiles.filter(|&(_, count)| count > 0.0).collect()
        };
        let (steps, blackouts) = (counted(&self.steps), counted(&self.blackouts));
        let busiest = steps.iter().map(|&(_, count)| count).reduce(f64::max)?;
        let run = |Rect { origin: Point { x, y }, size }| format!("M{x} {y}h{0}v1h-{0}z", size.width);
        let solid: String = context.world.boards[map].solid.runs().map(run).collect();
        let mut shapes = format!(r#"<path class="solid" d="{solid}"/>"#);
        // Writing to a `String` cannot fail.
        for &(Point { x, y }, count) in &steps {
            // Training puts a hundred times the steps on two tiles, so the scale is logarithmic.
            let depth = 0.12 + 0.88 * count.ln_1p() / busiest.ln_1p();
            let _ = write!(
                shapes,
                r#"<rect class="steps" x="{x}" y="{y}" width="1" height="1" opacity="{depth:.2}"/>"#
            );
        }
        for &(Point { x, y }, count) in &blackouts {
            let (radius, tip) =
                ((0.25 + 0.6 * count.sqrt()).min(1.2), format!("{x},{y}: {count:.3} blackouts a run"));
            let _ = write!(
                shapes,
                r#"<circle class="blackout" cx="{x}.5" cy="{y}.5" r="{radius:.2}"><title>{tip}</title></circle>"#
            );
        }
        let [walked, lost] =
            [steps, blackouts].map(|tiles| tiles.iter().fold(0.0, |sum, &(_, count)| sum + count));
        let (name, size) = (escaped(&context.labels.maps[map]), bounds.size);
        Some(format!(
            r#"<figure><svg viewBox="0 0 {} {}" width="{}" role="img" aria-label="{name}">{shapes}</svg><figcaption><b>{name}</b><br>{walked:.0} steps, {lost:.1} blackouts</figcaption></figure>"#,
            size.width,
            size.height,
            size.width * TILE
        ))
    }
}
