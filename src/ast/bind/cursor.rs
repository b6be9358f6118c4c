//! Looking at and taking the parts of one line.

use std::mem;

use unicode_normalization::UnicodeNormalization;

use super::{Binder, Expected, Word};
use crate::ast::error::FormError;
use crate::ast::values::{Name, NameKind};
use crate::ast::{Context, Field, Keyword};
use crate::catalog::Catalog;
use crate::diagnostic::quoted;
use crate::source::{Span, Spanned};
use crate::syntax::{Block, Line, Part, Token, TokenKind};

#[derive(Default)]
pub struct Cursor<'a> {
    /// The block that the line stands in.
    pub context: Context,
    parts: &'a [Part],
    /// What turned out to be a statement of its own.
    postponed: &'a [Part],
    previous: Span,
    /// Whether the statement has had an error of form. What follows is then read in silence.
    pub derailed: bool,
}

impl<'a> Binder<'a> {
    /// Calls `read` at the start of a line, and again for whatever it postpones.
    pub(super) fn each_statement(
        &mut self,
        line: &'a Line,
        context: Context,
        mut read: impl FnMut(&mut Self),
    ) {
        let outer = mem::take(&mut self.cursor);
        let mut parts = &line.parts[..];
        while let Some(first) = parts.first() {
            self.cursor = Cursor { context, parts, previous: first.span().before(), ..Cursor::default() };
            read(self);
            // A statement that has not begun would be read for ever.
            parts = Some(self.cursor.postponed).filter(|rest| rest.len() < parts.len()).unwrap_or_default();
        }
        self.cursor = outer;
    }

    /// Ends the statement here. The rest of the line is read as another.
    pub(super) fn postpone_rest(&mut self) {
        self.cursor.postponed = mem::take(&mut self.cursor.parts);
    }

    pub(in crate::ast) fn at_end(&self) -> bool {
        self.cursor.parts.is_empty()
    }

    pub(in crate::ast) fn token_at(&self, ahead: usize) -> Option<Token> {
        if let Part::Token { token, .. } = self.cursor.parts.get(ahead)? { Some(*token) } else { None }
    }

    pub(in crate::ast) fn kind_at(&self, ahead: usize) -> Option<TokenKind> {
        self.token_at(ahead).map(|token| token.kind)
    }

    pub(in crate::ast) fn word_at(&self, ahead: usize) -> Option<&'a str> {
        self.token_at(ahead).filter(|token| token.kind == TokenKind::Word).map(|token| token.text(self.text))
    }

    pub(in crate::ast) fn next_is(&self, kind: TokenKind) -> bool {
        self.kind_at(0) == Some(kind)
    }

    pub(in crate::ast) fn next_is_block(&self) -> bool {
        matches!(self.cursor.parts.first(), Some(Part::Block(_)))
    }

    /// Whether the next token is the first of a continuation line.
    pub(in crate::ast) fn next_continues(&self) -> bool {
        matches!(self.cursor.parts.first(), Some(Part::Token { continues: true, .. }))
    }

    /// The next word, unless a `.` makes it a name.
    pub(in crate::ast) fn keyword_ahead(&self) -> Option<&'a str> {
        self.word_at(0).filter(|_| self.kind_at(1) != Some(TokenKind::Dot))
    }

    /// The option of the present statement that comes next.
    pub(in crate::ast) fn option_ahead(&self) -> Option<Field> {
        Field::option(self.keyword_ahead()?, self.frame.takes)
    }

    pub(in crate::ast) fn next_text(&self) -> Option<&'a str> {
        self.token_at(0).map(|token| token.text(self.text))
    }

    pub(in crate::ast) fn text_of(&self, span: Span) -> &'a str {
        self.text.get(span.bytes()).unwrap_or_default()
    }

    pub(in crate::ast) fn previous_span(&self) -> Span {
        self.cursor.previous
    }

    /// The span of the next part, or the empty one where it is missing.
    pub(in crate::ast) fn next_span(&self) -> Span {
        match self.cursor.parts.first() {
            Some(Part::Token { token, .. }) => token.span,
            Some(Part::Block(block)) => block.open(),
            None => self.cursor.previous.after(),
        }
    }

    /// From `start` to the last part taken.
    pub(in crate::ast) fn span_from(&self, start: Span) -> Span {
        if self.cursor.previous.end <= start.start { start.before() } else { start.to(self.cursor.previous) }
    }

    pub(super) fn describe_next(&self) -> (Span, String) {
        let found = match self.cursor.parts.first() {
            Some(Part::Token { token, .. }) => quoted(token.text(self.text)),
            Some(Part::Block(_)) => "a block".into(),
            None => "the end of the statement".into(),
        };
        (self.next_span(), found)
    }

    pub(in crate::ast) fn advance(&mut self) -> Option<&'a Part> {
        let part = self.cursor.parts.split_off_first()?;
        self.cursor.previous = part.span();
        Some(part)
    }

    /// Takes the next token if it is of a kind, and gives its text.
    pub(in crate::ast) fn take(&mut self, kind: TokenKind) -> Option<Spanned<&'a str>> {
        let token = self.token_at(0).filter(|token| token.kind == kind)?;
        self.advance();
        Some(Spanned::new(token.text(self.text), token.span))
    }

    pub(in crate::ast) fn expect(&mut self, kind: TokenKind, what: &'static str) -> Option<Spanned<&'a str>> {
        self.take(kind).or_else(|| self.expected(what))
    }

    pub(in crate::ast) fn take_word(&mut self, word: &'static str) -> bool {
        self.could_take(|| [Expected::Joint(word)]);
        let is_next = self.keyword_ahead() == Some(word);
        if is_next {
            self.saw(self.next_span(), Word::Joint);
            self.advance();
        }
        is_next
    }

    /// Takes whichever of some words comes next.
    pub(in crate::ast) fn take_any(&mut self, words: &[&'static str]) -> Option<Spanned<&'static str>> {
        let span = self.next_span();
        words.iter().find(|word| self.take_word(word)).map(|&word| Spanned::new(word, span))
    }

    pub(in crate::ast) fn expect_name(&mut self, what: &'static str) -> Option<Name> {
        let word = self.expect(TokenKind::Word, what)?;
        Some(Spanned::new(composed(word.value), word.span))
    }

    pub(super) fn take_block(&mut self) -> Option<&'a Block> {
        let Part::Block(block) = self.cursor.parts.first()? else { return None };
        self.advance();
        Some(block)
    }

    /// Reads values for as long as `separator` follows one, and keeps those that could be read.
    /// `fits` says whether a word that starts the next line is one, and not a new statement.
    pub(in crate::ast) fn separated<T>(
        &mut self,
        separator: TokenKind,
        fits: impl Fn(&Self, &str) -> bool,
        mut read: impl FnMut(&mut Self) -> Option<T>,
    ) -> Vec<T> {
        let mut values = Vec::from_iter(read(self));
        while let Some(mark) = self.take(separator) {
            let starts_statement = |word: &str| {
                !fits(self, word) && self.type_ahead().is_none() && self.starts_any_statement(word)
            };
            let is_retried = self.next_continues() && self.keyword_ahead().is_some_and(starts_statement);
            if is_retried || self.at_end() {
                self.derail::<()>(mark.span, FormError::Dangling { mark: mark.value.into() });
                self.postpone_rest();
                break;
            }
            values.extend(read(self));
        }
        values
    }

    fn starts_any_statement(&self, word: &str) -> bool {
        Keyword::named(word).is_some_and(|keyword| !keyword.yields())
            || self.is_stamp(word)
            || Field::ALL.iter().any(|field| field.word() == word && !field.yields())
            || self.frame.keyword == Keyword::Member && Catalog::Species.find(word).is_some()
    }

    pub(in crate::ast) fn is_stamp(&self, word: &str) -> bool {
        self.definitions.get(NameKind::Stamp, word).is_some()
    }
}

/// A word as names are compared: editors and file systems disagree on how to store an accent.
pub fn composed(word: &str) -> String {
    if word.is_ascii() { word.into() } else { word.nfc().collect() }
}
