//! What an editor wants to know of binding: what each word was read as, and what could stand at its cursor.
//!
//! The phrases say so as they go, which keeps completion from having a grammar of its own.

use super::Binder;
use crate::ast::values::{NameKind, Type};
use crate::ast::{Context, Field, Keyword, Keywords, Statement, key};
use crate::catalog::Catalog;
use crate::diagnostic::Code;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Observer {
    /// All words but the author's own names.
    pub words: Vec<(Span, Word)>,
    /// Where the word that is being typed starts, until the binder has stumbled over it.
    pub cursor: Option<Span>,
    pub expected: Vec<Expected>,
}

/// What a word was read as.
#[derive(Clone, Copy, Debug)]
pub enum Word {
    Statement(Keyword),
    Option(Field),
    /// A keyword within a value, such as `not` or `width`.
    Joint,
    /// One of a few fixed words, such as `left`.
    Choice,
    Catalog(Catalog, &'static str),
    Code(Code),
}

/// Something that could be written next.
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Statement(Context),
    Option {
        of: Keywords,
        given: Vec<Field>,
    },
    Joint(&'static str),
    Choice(&'static str),
    Catalog(Catalog),
    Name(NameKind),
    /// A named value or a parameter.
    Value(String, Type),
    /// A parameter of the stamp or the cutscene that is used.
    Parameter(String, Type),
    /// The next part of a dotted name.
    Place(Vec<String>),
    Person(Vec<String>),
    /// A place with no `at` before it.
    BarePlace,
    Brush,
    Code,
}

impl Binder<'_> {
    pub(in crate::ast) fn saw(&mut self, span: Span, word: Word) {
        if let Some(observer) = &mut self.bound.observer {
            observer.words.push((span, word));
        }
    }

    pub(super) fn is_at_cursor(&self) -> bool {
        let cursor = self.bound.observer.as_ref().and_then(|observer| observer.cursor);
        cursor.is_some_and(|cursor| !self.at_end() && cursor == self.next_span().before())
    }

    /// Notes what could come next, if the editor's cursor is there.
    pub(in crate::ast) fn could_take<I: IntoIterator<Item = Expected>>(
        &mut self,
        expected: impl FnOnce() -> I,
    ) {
        if self.is_at_cursor()
            && let Some(observer) = &mut self.bound.observer
        {
            observer.expected.extend(expected());
        }
    }

    pub(super) fn could_take_options_of(&mut self, statement: &Statement) {
        let (of, parameters) = (self.frame.takes, self.callee_parameters());
        self.could_take(|| {
            parameters.iter().filter_map(|parameter| {
                let name = parameter.name()?;
                let is_given =
                    statement.all(key::Argument).any(|given| given.value.parameter.span == name.span);
                Some(Expected::Parameter(
                    name.value.clone(),
                    *parameter.value(key::Type).filter(|_| !is_given)?,
                ))
            })
        });
        self.could_take(|| {
            [Expected::Option { of, given: statement.entries.iter().map(|entry| entry.field).collect() }]
        });
    }

    /// What the binder tries after an error at the cursor is recovery, and no part of the language.
    pub(super) fn stumbled(&mut self, span: Span) {
        if let Some(observer) = &mut self.bound.observer {
            observer.cursor.take_if(|cursor| *cursor == span.before());
        }
    }
}
