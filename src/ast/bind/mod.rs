//! Binds the lines of a parsed file to the vocabulary.

mod cursor;
mod observer;
mod options;
mod recovery;
mod statements;

use std::collections::HashSet;

use cursor::Cursor;
pub use observer::{Expected, Observer, Word};
pub use statements::declared_stamp;

use super::error::FormError;
use super::values::{Extra, Name, NameKind};
use super::vocabulary::Keywords;
use super::{Context, Field, Keyword, Statement};
use crate::diagnostic::{Code, Diagnostic, Mistake, Suggester};
use crate::source::Span;
use crate::syntax::Line;

/// What binding finds out about a game, beside its statements.
#[derive(Debug, Default)]
pub struct Bound {
    /// Every use of a game-wide name, in the order written.
    pub references: Vec<Reference>,
    /// The names that statements which could not be read may have declared.
    pub lost_names: HashSet<String>,
    pub allowances: Vec<Allowance>,
    pub extras: Vec<Extra>,
    pub diagnostics: Vec<Diagnostic>,
    /// Only an editor has one.
    pub observer: Option<Observer>,
    suggester: Suggester,
}

/// One use of a game-wide name.
#[derive(Debug)]
pub struct Reference {
    pub kind: NameKind,
    pub name: Name,
}

/// A code that is silenced within a statement.
#[derive(Debug)]
pub struct Allowance {
    pub code: Code,
    pub within: Span,
}

/// Reads the statements of one file.
pub struct Binder<'a> {
    text: &'a str,
    /// The game's stamps, which are used like keywords.
    stamps: &'a HashSet<String>,
    pub(super) bound: &'a mut Bound,
    cursor: Cursor<'a>,
    frame: Frame,
    depth: usize,
}

/// What is being read.
#[derive(Clone, Copy)]
struct Frame {
    /// The block that the statement stands in.
    context: Context,
    keyword: Keyword,
    /// The statements whose options it takes: itself, and a brush that it uses or replaces.
    takes: Keywords,
    option: Option<Field>,
}

impl<'a> Binder<'a> {
    pub fn new(text: &'a str, stamps: &'a HashSet<String>, bound: &'a mut Bound) -> Self {
        let frame =
            Frame { context: Context::Game, keyword: Keyword::Import, takes: Keywords::NONE, option: None };
        Self { text, stamps, bound, cursor: Cursor::default(), frame, depth: 0 }
    }

    /// The statements on one line of the top level: more than one if it was continued by mistake.
    pub fn top_level(&mut self, line: &'a Line) -> Vec<Statement> {
        let mut statements = Vec::new();
        self.each_statement(line, Context::Game, |binder| statements.extend(binder.statement(Context::Game)));
        statements
    }

    /// Reports an error, unless the statement has already been misread.
    pub(super) fn report(&mut self, span: Span, error: impl Mistake) {
        self.stumbled(span);
        if !self.cursor.derailed {
            self.bound.diagnostics.push(error.at(span));
        }
    }

    /// Reports an error after which the rest of the statement is guesswork.
    pub(super) fn derail<T>(&mut self, span: Span, error: impl Mistake) -> Option<T> {
        self.report(span, error);
        self.give_up()
    }

    /// Reads the rest of the statement in silence, after an error that has been reported.
    pub(super) fn give_up<T>(&mut self) -> Option<T> {
        self.cursor.derailed = true;
        None
    }

    /// Reports that the next token is not `what` was expected.
    pub(super) fn expected<T>(&mut self, what: &'static str) -> Option<T> {
        let usage = self.frame.option.map_or_else(|| self.frame.keyword.usage(), Field::usage);
        let (span, found) = self.describe_next();
        self.derail(span, FormError::Expected { what, found, usage })
    }

    pub(super) fn suggester(&self) -> &Suggester {
        &self.bound.suggester
    }
}
