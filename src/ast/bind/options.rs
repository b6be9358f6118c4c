//! A statement's options, on its own line or on those of its block.

use super::{Binder, Expected, Word};
use crate::ast::error::{FormError, KeywordError};
use crate::ast::phrases::next;
use crate::ast::vocabulary::{OUTSIDE_PHASES, PREREQUISITES, REQUIRED, sets};
use crate::ast::{Context, Field, Keyword, Statement};
use crate::source::Span;
use crate::syntax::TokenKind;

impl Binder<'_> {
    /// Reads options up to a block or the end of the line.
    pub(in crate::ast) fn options(&mut self, statement: &mut Statement) {
        while !self.at_end() && !self.next_is_block() {
            let start = self.next_span();
            self.could_take_options_of(statement);
            if sets::BARE_PLACE.has(statement.keyword)
                && self.frame.context != Context::Key
                && !self.name_goes_on()
            {
                self.could_take(|| (!statement.has(Field::At)).then_some(Expected::BarePlace));
            }
            if self.ends_phase() {
                break;
            } else if self.parameter_ahead().is_some() {
                self.option(statement, Field::Argument, start);
            } else if let Some(field) =
                self.option_ahead().filter(|&field| field == Field::At || !self.name_goes_on())
            {
                self.advance();
                self.saw(start, Word::Option(field));
                self.option(statement, field, start);
            } else if statement.keyword == Keyword::Sign && next::text(self) {
                self.option(statement, Field::Text, start);
            } else if self.bare_place_ahead(statement) {
                if !sets::BARE_PLACE.has(statement.keyword) {
                    self.report(start, KeywordError::MissingAt { of: statement.keyword });
                }
                self.option(statement, Field::At, start);
            } else {
                self.unknown_option(statement);
            }
        }
    }

    /// Reads a line of a block that holds options of the block's statement.
    pub(super) fn option_line(&mut self, owner: &mut Statement) {
        self.options(owner);
        if self.ends_phase() {
            let (span, word) = self.describe_next();
            self.derail::<()>(span, FormError::InPhase { word });
            self.skip_line();
        } else if let Some(block) = self.take_block() {
            self.derail::<()>(block.open(), FormError::SecondBlock { of: owner.keyword });
            self.skip_block(block);
            self.skip_line();
        }
    }

    /// Whether an option comes next that belongs to the owner of the `from` that is being read.
    fn ends_phase(&self) -> bool {
        self.frame.keyword == Keyword::Phase
            && self.option_ahead().is_some_and(|field| OUTSIDE_PHASES.contains(&field))
    }

    /// Whether what follows the next word shows it to be the name of a place.
    fn name_goes_on(&self) -> bool {
        matches!(self.kind_at(1), Some(TokenKind::Dot | TokenKind::Plus | TokenKind::Arrow))
    }

    /// Whether a place comes next without its `at`, and is more than a lone name.
    fn bare_place_ahead(&self, statement: &Statement) -> bool {
        let is_area = || self.kind_at(1) == Some(TokenKind::Size) || self.word_at(1) == Some("and");
        let is_place = self.next_is(TokenKind::Pair)
            || self.word_at(0).is_some_and(|word| word == "all" || self.name_goes_on() || is_area());
        is_place && self.lacks_place(statement)
    }

    pub(super) fn lacks_place(&self, statement: &Statement) -> bool {
        (statement.keyword == Keyword::Phase || Field::At.row().on.has(statement.keyword))
            && !statement.has(Field::At)
    }

    /// Reads the value of an option that starts at `start`, and adds it to the statement.
    pub(super) fn option(&mut self, statement: &mut Statement, field: Field, start: Span) {
        let outer = self.frame.option.replace(field);
        let entry = self.entry(field, start);
        self.frame.option = outer;

        let is_placeless = self.frame.context == Context::Key || statement.keyword == Keyword::Border;
        if field == Field::At && is_placeless {
            return self
                .report(entry.span, KeywordError::PlaceGiven { of_key: self.frame.context == Context::Key });
        }
        if field.row().repeats {
            return statement.entries.push(entry);
        }
        if let Some(first) = statement.span_of(field) {
            return self
                .report(entry.span, KeywordError::Repeated { what: format!("`{}`", field.word()), first });
        }
        match statement
            .entries
            .iter()
            .map(|other| (other.field, other.span))
            .find(|&(other, _)| field.contradicts(other))
        {
            Some((rival, first)) => self.report(
                entry.span,
                KeywordError::Contradiction { words: [rival.word(), field.word()], first },
            ),
            None => statement.entries.push(entry),
        }
    }

    /// Reports what a whole statement lacks. One that was misread may well have had it.
    pub(super) fn check_options(&mut self, statement: &Statement, misread: bool) {
        let keyword = statement.keyword;
        if misread {
            return;
        }
        if sets::PLACED.has(keyword) && self.frame.context != Context::Key && !statement.has(Field::At) {
            self.report(
                statement.head,
                KeywordError::Lacks { of: keyword, what: "a place", usage: keyword.usage() },
            );
        }
        if keyword == Keyword::Door && !statement.has(Field::To) {
            let usage = "door at PLACE to MAP".into();
            return self.report(
                statement.head,
                KeywordError::Lacks { of: keyword, what: "a map to lead to", usage },
            );
        }
        let is_drawn = keyword == Keyword::Pad && self.frame.context == Context::Key;
        for &(_, option) in
            REQUIRED.iter().filter(|&&(on, option)| on.has(keyword) && !statement.has(option) && !is_drawn)
        {
            self.report(statement.head, KeywordError::LacksOption { of: keyword, option });
        }
        for &(on, field, needs) in PREREQUISITES {
            let unmet = on.meets(self.frame.takes)
                && !sets::WARPS.has(keyword)
                && !needs.iter().any(|&need| statement.has(need));
            if let Some(span) = statement.span_of(field).filter(|_| unmet) {
                self.report(span, KeywordError::Unmet { option: field, needs: needs[0] });
            }
        }
        let brush = statement.brush();
        if brush.keyword == Keyword::Paint && brush.has(Field::Raw) != brush.content.is_empty() {
            let usage = "paint GRID VALUE AREA` or `paint GRID at PLACE { ROWS }".into();
            self.report(
                brush.head,
                KeywordError::Lacks {
                    of: Keyword::Paint,
                    what: "either one number or a block of rows",
                    usage,
                },
            );
        }
    }
}
