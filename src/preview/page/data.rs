//! The JSON that the page's script reads. `web/src/game.ts` has the same types.

use std::collections::BTreeMap;

use serde::Serialize;

use super::puzzle::Puzzle;
use crate::catalog::Dir;
use crate::city::Point;
use crate::diagnostic::Trail;
use crate::engine::{MapId, StepId};
use crate::play_mode::Scene;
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

/// The sprite for each way that someone can face.
pub type Turns = BTreeMap<Dir, usize>;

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
    /// The world once the walkthrough is over.
    pub(super) ending: Option<Stop>,
    pub(super) diagnostics: Vec<Pin>,
    pub(super) sources: Vec<Source>,
    pub(super) opening: Opening,
    pub(super) play: Play,
}

/// What play mode needs.
#[derive(Serialize)]
pub struct Play {
    /// A [`Bundle`](crate::play_mode::Bundle).
    pub bundle: Option<String>,
    pub player: Turns,
    /// The source of each action.
    pub actions: Vec<Option<usize>>,
}

/// What the page shows first.
#[derive(Serialize)]
pub struct Opening {
    pub map: Option<MapId>,
    pub moment: Option<usize>,
    /// The map of a new game.
    pub start: MapId,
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
    pub puzzle: Option<Puzzle>,
}

#[derive(Serialize)]
pub struct Overlay {
    pub area: Area,
    pub sprite: usize,
    /// Whether it is part of the darkness round the spawn.
    pub dark: bool,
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
    pub title: Option<String>,
    pub sprite: Option<usize>,
    /// Whether its sprite marks something that a player does not see.
    pub hidden: bool,
    pub turns: Turns,
    /// What a scene calls it, if it is one of these.
    pub npc: Option<usize>,
    pub trigger: Option<usize>,
    pub gate: Option<StepId>,
    /// The moments at which it goes or comes back. It starts out there.
    pub presence: Vec<usize>,
    /// The moments at which it starts or stops watching.
    pub watch: Vec<usize>,
    pub to: Option<(MapId, i32, i32)>,
    pub sight: Vec<Point>,
    pub source: Option<usize>,
}

#[derive(Serialize)]
pub struct MomentView {
    /// The step that was done last.
    pub after: Option<StepId>,
    pub done: Vec<StepId>,
    pub checkpoint: usize,
    /// Only of the maps where it differs from the moment before.
    pub reach: Option<BTreeMap<usize, Vec<Area>>>,
}

#[derive(Serialize)]
pub struct Stop {
    pub text: String,
    pub trails: Vec<Trail>,
    /// All three are from before it is done.
    pub moment: usize,
    pub checkpoint: usize,
    pub scene: Scene,
}

#[derive(Serialize)]
pub struct Pin {
    pub code: &'static str,
    pub severity: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub at: Option<(usize, i32, i32)>,
    pub source: Option<usize>,
    pub related: Vec<RelatedPlace>,
    pub trace: Vec<String>,
    pub trails: Vec<Trail>,
    /// Just before the mistake that cannot be taken back.
    pub checkpoint: Option<usize>,
}

#[derive(Serialize)]
pub struct RelatedPlace {
    pub message: String,
    pub at: Option<(usize, i32, i32)>,
    pub source: Option<usize>,
}
