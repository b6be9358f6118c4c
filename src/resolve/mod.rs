//! Names: what each one is declared as, where it can be seen, and what each use refers to.

mod body;
mod definitions;
mod error;
mod game;
mod names;
mod sketch;
mod staffed;
mod stamps;
mod unused;

pub use body::{Body, Entry, Item, noun_of};
use error::NameError;
pub use game::{Game, MapDeclaration};
pub use names::{Dangling, Names, Sought};
pub use unused::unused;

use crate::ast::values::NameKind;
use crate::ast::{Bound, Statement};
use crate::desugar::Desugared;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// What name resolution works on.
pub struct Program<'a> {
    /// The top level of all files, with each import replaced by what it reads.
    pub desugared: &'a Desugared<'a>,
    pub bound: &'a Bound,
    /// Whether every import could be read. If not, any name may be declared somewhere.
    pub is_whole: bool,
    /// Whether all of it could be read without an error.
    pub is_sound: bool,
    /// The start of the main file.
    pub start: Span,
}

/// Resolves the game-wide names, and builds the scope of each map and stamp. Names within a map are
/// looked up while lowering, since a stamp's depend on where it is put.
///
/// The rooms of `staffed` buildings are made up here, and kept in `rooms`.
pub fn resolve<'a>(
    program: &Program<'a>,
    rooms: &'a mut Vec<Statement>,
    report: &mut Vec<Diagnostic>,
) -> (Game<'a>, Names<'a>) {
    let mut names = Names::new(program);
    let mut game = Game::declare(program, report);
    let (stamp_uses, other_uses): (Vec<_>, Vec<_>) =
        program.bound.references.iter().partition(|reference| reference.kind == NameKind::Stamp);

    for reference in stamp_uses {
        game.resolve(reference, &mut names);
    }
    let innermost_first = stamps::link(&mut game, report);
    *rooms = staffed::rooms(&game, report);
    for room in rooms.iter() {
        game.declare_map(room, report);
    }
    for reference in other_uses {
        game.resolve(reference, &mut names);
    }
    for link in program.bound.links.iter().chain(&program.bound.arguments) {
        names.link(link.name, link.declaration);
    }
    for map in program
        .desugared
        .unwritten_maps
        .iter()
        .filter(|map| game.declaration(NameKind::Map, &map.value).is_some())
    {
        report.push(NameError::StaffedRoomAsHost.at(map.span));
    }
    game.build_scopes(&innermost_first, report);
    definitions::check(&game, program.bound, report);
    (game, names)
}
