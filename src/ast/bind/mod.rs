//! Binds the lines of a parsed file to the vocabulary.

mod cursor;
mod definitions;
mod observer;
mod options;
mod recovery;
mod statements;
mod uses;

use std::collections::HashSet;

use cursor::Cursor;
use definitions::Definition;
pub use definitions::{DEEPEST_USE, Definitions, MOST_EXPANDED};
pub use observer::{Expected, Observer, Word};

use super::error::FormError;
use super::values::{Argument, Extra, Name, NameKind};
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
    /// Every use of a parameter.
    pub links: Vec<Link>,
    /// Every parameter that is given an argument.
    pub arguments: Vec<Link>,
    /// The uses of definitions that have an error, which is reported elsewhere.
    pub holes: Vec<Span>,
    /// Whether anything depends on which starter the player chose.
    pub asks_for_starter: bool,
    /// Whether a condition counts badges.
    pub counts_badges: bool,
    /// The names that statements which could not be read may have declared.
    pub lost_names: HashSet<String>,
    pub allowances: Vec<Allowance>,
    pub extras: Vec<Extra>,
    pub diagnostics: Vec<Diagnostic>,
    /// Only an editor has one.
    pub observer: Option<Observer>,
    suggester: Suggester,
}

impl Bound {
    fn is_sound(&self) -> bool {
        self.diagnostics.iter().all(|found| !found.code.leaves_hole())
    }
}

/// A use of a name, and the name in its declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub name: Span,
    pub declaration: Span,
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
    definitions: &'a Definitions<'a>,
    pub(super) bound: &'a mut Bound,
    cursor: Cursor<'a>,
    frame: Frame<'a>,
    depth: usize,
    /// The parameters of the definition that is being bound.
    scope: Vec<Argument>,
    /// Whether they are the arguments of one use.
    is_instance: bool,
    /// Whether they are stand-ins. Nothing is expanded then.
    is_template: bool,
}

/// What is being read.
#[derive(Clone, Copy)]
struct Frame<'a> {
    /// The block that the statement stands in.
    context: Context,
    keyword: Keyword,
    /// The statements whose options it takes: itself, and a brush that it uses or replaces.
    takes: Keywords,
    option: Option<Field>,
    /// The stamp or the cutscene that it uses.
    callee: Option<&'a Definition<'a>>,
}

impl<'a> Binder<'a> {
    pub fn new(text: &'a str, definitions: &'a Definitions<'a>, bound: &'a mut Bound) -> Self {
        let frame = Frame {
            context: Context::Game,
            keyword: Keyword::Import,
            takes: Keywords::NONE,
            option: None,
            callee: None,
        };
        Self {
            text,
            definitions,
            bound,
            cursor: Cursor::default(),
            frame,
            depth: 0,
            scope: Vec::new(),
            is_instance: false,
            is_template: false,
        }
    }

    /// The statements on one line of the top level: more than one if it was continued by mistake.
    pub fn top_level(&mut self, line: &'a Line) -> Vec<Statement> {
        let mut statements = Vec::new();
        self.each_statement(line, Context::Game, |binder| statements.extend(binder.statement(Context::Game)));
        statements
    }

    /// Only the keyword and the arguments of a line of the top level.
    fn head(&mut self, line: &'a Line) -> Option<Statement> {
        let mut head = None;
        self.each_statement(line, Context::Game, |binder| {
            let keyword = binder.word_at(0).and_then(definitions::keyword_meant).filter(|_| head.is_none());
            head =
                keyword.map(|keyword| binder.within(keyword, Context::Game, Self::arguments)).or(head.take());
        });
        head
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

    pub(super) fn keyword(&self) -> Keyword {
        self.frame.keyword
    }

    pub(super) fn suggester(&self) -> &Suggester {
        &self.bound.suggester
    }
}
