//! A chart of some series over named points, as SVG.

use std::fmt::Write;

use super::estimate::Estimate;
use crate::preview::svg::escaped;

const WIDTH: f64 = 960.0;
/// The plot's edges. Below it is room for the slanted names.
const LEFT: f64 = 90.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 230.0;
const HEIGHT: f64 = 330.0;
const GRID_LINES: u32 = 4;
/// With more points than this only some are named.
const MOST_NAMES: usize = 60;

pub struct Series {
    /// Also its CSS class.
    pub name: &'static str,
    pub values: Vec<Option<Estimate>>,
}

pub struct Chart<'c> {
    pub title: &'c str,
    pub names: Vec<&'c str>,
    pub series: Vec<Series>,
    /// What values are multiplied by, and what follows them.
    pub unit: (f64, &'static str),
}

/// The least round number that is no less than `value`.
fn round_up(value: f64) -> f64 {
    let magnitude = 10_f64.powf(value.max(1.0).log10().floor());
    let steps = [1.0, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5, 10.0].map(|step| step * magnitude);
    steps.into_iter().find(|&step| step >= value && step.fract() == 0.0).unwrap_or(value)
}

impl Chart<'_> {
    // Writing to a `String` cannot fail.
    pub fn to_html(&self) -> String {
        let (scale, sign) = self.unit;
        let highest = self
            .series
            .iter()
            .flat_map(|series| series.values.iter().flatten())
            .map(|own| own.high * scale)
            .fold(0.0, f64::max);
        let tick = round_up(highest / f64::from(GRID_LINES));
        let x = |point: usize| LEFT + (point as f64 + 0.5) * (WIDTH - LEFT) / self.names.len() as f64;
        let y = |value: f64| BOTTOM - value * scale / (tick * f64::from(GRID_LINES)) * (BOTTOM - TOP);

        let legend: String = self
            .series
            .iter()
            .map(|Series { name, .. }| format!(r#"<span class="{name}">● {name}</span> "#))
            .collect();
        let mut html = format!(
            r#"<h2>{0}</h2><p class="legend">{legend}</p><div class="wide"><svg class="chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{0}">"#,
            self.title
        );
        for value in (0..=GRID_LINES).map(|line| f64::from(line) * tick) {
            let (level, end) = (y(value / scale), LEFT - 6.0);
            let _ = write!(html, r#"<path class="rule" d="M{LEFT} {level:.1}H{WIDTH}"/>"#);
            let _ = write!(
                html,
                r#"<text x="{end}" y="{level:.1}" dy="4" text-anchor="end">{value}{sign}</text>"#
            );
        }
        for (point, name) in
            self.names.iter().enumerate().step_by(self.names.len().div_ceil(MOST_NAMES).max(1))
        {
            let place = format!("translate({:.1} {}) rotate(-45)", x(point) + 3.0, BOTTOM + 14.0);
            let _ = write!(html, r#"<text transform="{place}" text-anchor="end">{}</text>"#, escaped(name));
        }
        for Series { name, values } in &self.series {
            let known = || values.iter().enumerate().filter_map(|(point, own)| Some((point, (*own)?)));
            let line: String =
                known().map(|(point, own)| format!("{:.1},{:.1} ", x(point), y(own.value))).collect();
            let _ = write!(html, r#"<g class="{name}"><polyline points="{line}"/>"#);
            for (point, Estimate { value, low, high, .. }) in known() {
                let (across, tip) =
                    (x(point), format!("{}, {name}: {:.0}{sign}", escaped(self.names[point]), value * scale));
                let _ =
                    write!(html, r#"<path class="interval" d="M{across:.1} {:.1}V{:.1}"/>"#, y(low), y(high));
                let _ = write!(
                    html,
                    r#"<circle cx="{across:.1}" cy="{:.1}" r="3.5"><title>{tip}</title></circle>"#,
                    y(value)
                );
            }
            html += "</g>";
        }
        html + "</svg></div>"
    }
}
