//! The JSON that the page's script reads. `web/src/game.ts` has the same types.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::city::Point;
use crate::diagnostic::Trail;
use crate::preview::things::Kind;

/// A statement. Lines count from 1, and columns from 0 in UTF-16 units.
#[derive(Serialize)]
pub struct Source {
    pub file: String,
    pub start: [usize; 2],
    pub end: [usize; 2],
    /// Its first line.
    pub text: String,
}

/// The left, top, width and height of some tiles.
pub type Area = [i32; 4];

#[derive(Serialize)]
pub struct Page {
    pub(super) title: String,
    pub(super) verdict: &'static str,
    pub(super) meaning: &'static str,
    pub(super) sprites: Vec<String>,
    pub(super) maps: Vec<MapView>,
    pub(super) steps: Vec<String>,
    pub(super) moments: Vec<MomentView>,
    pub(super) walkthrough: Vec<Stop>,
    pub(super) diagnostics: Vec<Pin>,
    pub(super) sources: Vec<Source>,
    pub(super) opening: Opening,
}

/// What the page shows first.
#[derive(Serialize)]
pub struct Opening {
    pub map: Option<usize>,
    pub moment: Option<usize>,
}

#[derive(Serialize)]
pub struct MapView {
    pub name: String,
    pub title: String,
    pub area: Area,
    pub source: Option<usize>,
    pub terrain: Vec<[usize; 2]>,
    /// Weather, the time of day and darkness.
    pub sky: Vec<Overlay>,
    pub solid: Vec<Area>,
    pub zones: Vec<ZoneView>,
    pub things: Vec<ThingView>,
    pub strokes: Vec<(usize, Vec<Area>)>,
}

#[derive(Serialize)]
pub struct Overlay {
    pub area: Area,
    pub sprite: usize,
}

#[derive(Serialize)]
pub struct ZoneView {
    pub name: String,
    pub color: i32,
    pub areas: Vec<Area>,
}

#[derive(Serialize)]
pub struct ThingView {
    pub kind: Kind,
    pub area: Area,
    pub text: String,
    pub sprite: Option<usize>,
    /// Whether its sprite marks something that a player does not see.
    pub hidden: bool,
    /// The moments at which it goes or comes back. It starts out there.
    pub presence: Vec<usize>,
    /// The moments at which it starts or stops watching.
    pub watch: Vec<usize>,
    pub to: Option<(usize, i32, i32)>,
    pub sight: Vec<Point>,
    pub source: Option<usize>,
}

#[derive(Serialize)]
pub struct MomentView {
    /// The step that was done last.
    pub after: Option<usize>,
    pub done: Vec<usize>,
    /// Only of the maps where it differs from the moment before.
    pub reach: Option<BTreeMap<usize, Vec<Area>>>,
}

#[derive(Serialize)]
pub struct Stop {
    pub text: String,
    pub trails: Vec<Trail>,
    /// Once it has been done.
    pub moment: usize,
}

#[derive(Serialize)]
pub struct Pin {
    pub code: &'static str,
    pub severity: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub at: Option<(usize, i32, i32)>,
    pub source: Option<usize>,
    pub trace: Vec<String>,
    pub trails: Vec<Trail>,
}
