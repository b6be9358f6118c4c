use std::mem;
use std::sync::Arc;

use super::error::LimitError;
use super::origins::{Located, WorkedOut};
use super::{Extras, Generators};
use crate::ast::values::{Name, NameKind};
use crate::ast::{Statement, key};
use crate::city::OUTSIDE;
use crate::city::read::Repair;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::generate::Spot;
use crate::resolve::{Game, Names};
use crate::source::Span;

/// Stamps, sketches, weights and copied branches let a short source ask for a vast city. A piece is a
/// statement once they are expanded, or 64 bytes of its text.
pub const MOST_PIECES: usize = 300_000;
pub const BYTES_IN_A_PIECE: usize = 64;
/// Enough to paint the largest city sixty times over.
pub const MOST_TILES_PAINTED: usize = 40_000_000;

/// What all of lowering shares.
pub struct Context<'c, 'a> {
    pub game: &'a Game<'a>,
    pub names: &'c mut Names<'a>,
    pub extras: &'c Extras,
    /// What import would change in the JSON of each `extra`.
    pub repairs: Vec<(Span, Repair)>,
    pub places: Vec<WorkedOut>,
    pub generators: Generators<'c>,
    pub generated_places: Vec<(Span, Span, Spot)>,
    /// While statements are only tried out, nothing is reported or noted.
    pub is_quiet: bool,
    /// The statement that is being worked out, if it is in a stamp or a cutscene, or is a character.
    pub within: Option<Located>,
    report: &'c mut Vec<Diagnostic>,
    pieces: usize,
    tiles: usize,
    has_given_up: bool,
}

impl<'c, 'a> Context<'c, 'a> {
    pub fn new(
        game: &'a Game<'a>,
        names: &'c mut Names<'a>,
        extras: &'c Extras,
        generators: Generators<'c>,
        report: &'c mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            game,
            names,
            extras,
            repairs: Vec::new(),
            places: Vec::new(),
            generators,
            generated_places: Vec::new(),
            is_quiet: false,
            within: None,
            report,
            pieces: 0,
            tiles: 0,
            has_given_up: false,
        }
    }

    /// Reports an error, and gives nothing in place of what was being worked out.
    pub fn fail<T>(&mut self, span: Span, error: impl Mistake) -> Option<T> {
        self.report(span, error);
        None
    }

    pub fn report(&mut self, span: Span, error: impl Mistake) {
        // A stamp repeats its mistakes, so they count too.
        if self.build(4, span).is_some() && !self.is_quiet {
            let error = error.at(span);
            self.report.push(match &self.within {
                Some(within) => within.traced(error),
                None => error,
            });
        }
    }

    /// Makes errors point at the uses that led to a statement, and gives what to put back afterwards.
    pub fn enter(&mut self, statement: &Statement, via: &Option<Arc<Located>>) -> Option<Located> {
        mem::replace(&mut self.within, Some(Located::of(statement, via)).filter(|own| own.borrows))
    }

    pub fn note_place(&mut self, place: WorkedOut) {
        if self.places.len() < MOST_PIECES && !self.is_quiet {
            self.places.push(place);
        }
    }

    /// Counts pieces that are about to be built. Past the limit nothing more is.
    pub fn build(&mut self, pieces: usize, span: Span) -> Option<()> {
        self.pieces = self.pieces.saturating_add(pieces);
        self.within_limits(span)
    }

    pub fn copy_text(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.build(bytes / BYTES_IN_A_PIECE, span)
    }

    /// Counts tiles that are about to be painted or searched. Callers multiply by roughly how much slower
    /// their work is than painting a tile.
    pub fn visit_tiles(&mut self, tiles: usize, span: Span) -> Option<()> {
        self.tiles = self.tiles.saturating_add(tiles);
        self.within_limits(span)
    }

    fn within_limits(&mut self, span: Span) -> Option<()> {
        if !self.has_given_up && (self.pieces > MOST_PIECES || self.tiles > MOST_TILES_PAINTED) {
            self.has_given_up = true;
            self.report.push(LimitError::TooLarge { in_tiles: self.pieces <= MOST_PIECES }.at(span));
        }
        (!self.has_given_up).then_some(())
    }

    pub fn find(&self, kind: NameKind, name: Option<&Name>) -> Option<usize> {
        self.game.find(kind, &name?.value)
    }

    /// The number of a step or a zone in its grid.
    pub fn number(&self, kind: NameKind, name: Option<&Name>) -> Option<u32> {
        self.find(kind, name).map(|index| index as u32 + 1)
    }

    pub fn step_id(&self, name: Option<&Name>) -> Option<String> {
        self.find(NameKind::Step, name).map(|step| id_of(self.game.steps[step].0))
    }

    /// How doors and warps refer to a map.
    pub fn map_id(&self, map: usize) -> String {
        if map == OUTSIDE { String::new() } else { id_of(self.game.maps[map].body.statement) }
    }
}

/// The id of a map, a step or a quest.
pub fn id_of(statement: &Statement) -> String {
    let name = statement.value(key::Name).map(|name| &name.value);
    statement.value(key::Id).or(name).cloned().unwrap_or_default()
}
