//! A statement: its keyword, its arguments and its block.

use std::mem;

use super::cursor::composed;
use super::{Allowance, Binder, Expected, Frame, Word};
use crate::ast::error::FormError;
use crate::ast::vocabulary::{Keywords, sets};
use crate::ast::{Context, Entry, Field, Keyword, Statement, key};
use crate::diagnostic::{Code, Suggester};
use crate::source::Span;
use crate::syntax::{Block, Line, MAX_NESTING, Part, TokenKind};

/// The name of the stamp that a line of the top level declares, or would with its keyword mended.
pub fn declared_stamp(line: &Line, text: &str) -> Option<String> {
    let [Part::Token { token: first, .. }, Part::Token { token: name, .. }, ..] = &line.parts[..] else {
        return None;
    };
    let word = first.text(text);
    let is_slip =
        || Keyword::named(word).is_none() && Suggester::default().nearest(word, ["stamp"]).is_some();
    (name.kind == TokenKind::Word && (word == "stamp" || is_slip())).then(|| composed(name.text(text)))
}

impl<'a> Binder<'a> {
    /// Reads one statement, to the end of its line.
    pub(in crate::ast) fn statement(&mut self, context: Context) -> Option<Statement> {
        self.could_take(|| [Expected::Statement(context)]);
        match self.statement_ahead(context) {
            Some(keyword) => Some(self.statement_of(keyword, context)),
            None => self.unknown_statement(context, None),
        }
    }

    /// The statement that the next token starts in a block.
    pub(in crate::ast) fn statement_ahead(&self, context: Context) -> Option<Keyword> {
        match (context, self.kind_at(0)?) {
            (Context::Zone, TokenKind::Word | TokenKind::Number) => return Some(Keyword::Wildlife),
            (Context::Team, TokenKind::Word | TokenKind::Number) => return Some(Keyword::Member),
            (Context::Numbers, TokenKind::Number) => return Some(Keyword::Numbers),
            (Context::Sketch, TokenKind::Row) => return Some(Keyword::Row),
            _ => {}
        }
        let word = self.word_at(0)?;
        let keyword = Keyword::named(word).filter(|keyword| keyword.stands_in(context));
        // A stamp called `shop` shares its word with the statement, which is never followed by a place.
        let place_follows = self.kind_at(1) == Some(TokenKind::Pair)
            || self.word_at(1) == Some("at")
            || self.token_at(1).is_none();
        let is_free = keyword
            .is_none_or(|keyword| keyword.is_brush() || place_follows && !keyword.row().arguments.is_empty());
        let is_stamp = matches!(context, Context::Map | Context::Key) && is_free && self.is_stamp(word);
        if is_stamp { Some(Keyword::UseStamp) } else { keyword }
    }

    /// Reads a statement as `keyword`, whatever its first word says.
    pub(super) fn statement_of(&mut self, keyword: Keyword, context: Context) -> Statement {
        self.within(keyword, context, |binder, statement| {
            binder.arguments(statement);
            binder.options_and_block(statement);
        })
    }

    /// Reads a statement that is the value of another's field, and so may end before the line does.
    /// Its word, if it has one, is at `word`.
    pub(in crate::ast) fn nested(
        &mut self,
        keyword: Keyword,
        word: Span,
        read: impl FnOnce(&mut Self, &mut Statement),
    ) -> Statement {
        let frame = Frame { keyword, takes: Keywords::of(&[keyword]), option: None, ..self.frame };
        self.in_frame(frame, word, read)
    }

    /// Reads what follows a `from`, which takes the options of its owner.
    pub(in crate::ast) fn phase(&mut self) -> Statement {
        let frame = Frame { keyword: Keyword::Phase, option: None, ..self.frame };
        self.in_frame(frame, self.previous_span(), |binder, phase| {
            binder.arguments(phase);
            binder.options(phase);
            if binder.next_is_block() {
                binder.expect_block(phase);
            }
        })
    }

    /// Takes a statement's word, and lets `read` do the rest.
    pub(in crate::ast) fn within(
        &mut self,
        keyword: Keyword,
        context: Context,
        read: impl FnOnce(&mut Self, &mut Statement),
    ) -> Statement {
        let start = self.next_span();
        let replaced = self
            .word_at(0)
            .and_then(Keyword::named)
            .filter(|brush| keyword == Keyword::UseStamp && brush.is_brush());
        if keyword.has_own_word() {
            self.advance();
            self.saw(start, Word::Statement(keyword));
        }
        let takes = Keywords::of(&[keyword]).and(replaced.as_slice());
        self.in_frame(Frame { context, keyword, takes, option: None }, start, read)
    }

    fn in_frame(
        &mut self,
        frame: Frame,
        start: Span,
        read: impl FnOnce(&mut Self, &mut Statement),
    ) -> Statement {
        let mut statement = Statement::new(frame.keyword, start);
        // Blocks are bounded already, but `else if` nests without one.
        if self.depth > 3 * MAX_NESTING {
            self.derail::<()>(start, FormError::TooDeep);
            self.skip_line();
            return statement;
        }
        let outer = mem::replace(&mut self.frame, frame);
        self.depth += 1;
        read(self, &mut statement);
        self.depth -= 1;
        self.frame = outer;

        statement.span = start.to(self.span_from(start));
        let codes = statement.all(key::Allow).flat_map(|codes| codes.value);
        // Whoever asks for tiles that do not show needs no warning of them.
        let is_hidden =
            statement.has(Field::Bare) && sets::SELF_DRAWING.and(&[Keyword::Door]).has(statement.keyword);
        let codes =
            codes.chain([&Code::InvisibleWall, &Code::UnmarkedTiles].into_iter().filter(|_| is_hidden));
        self.bound.allowances.extend(codes.map(|&code| Allowance { code, within: statement.span }));
        statement
    }

    pub(in crate::ast) fn arguments(&mut self, statement: &mut Statement) {
        for argument in statement.keyword.row().arguments {
            if !argument.optional || (argument.field.row().is_next)(self) {
                if argument.optional && argument.field == Field::Look {
                    self.could_take_options_of(statement);
                }
                let entry = self.entry(argument.field, self.next_span());
                statement.entries.push(entry);
            }
        }
        statement.head = statement.span.to(self.span_from(statement.span));
    }

    pub(super) fn entry(&mut self, field: Field, start: Span) -> Entry {
        let value = field.bind(self);
        Entry { field, span: self.span_from(start), value }
    }

    fn options_and_block(&mut self, statement: &mut Statement) {
        let mut has_block = false;
        let mut derailed = false;
        loop {
            self.options(statement);
            let Some(block) = self.take_block() else { break };
            if mem::replace(&mut has_block, true) {
                self.derail::<()>(block.open(), FormError::SecondBlock { of: statement.keyword });
                self.skip_block(block);
            } else {
                derailed |= self.block(block, statement);
            }
        }
        if !has_block && matches!(statement.keyword, Keyword::If | Keyword::Ask | Keyword::Sketch) {
            self.expected::<()>("a block");
        }
        self.check_options(statement, derailed || self.cursor.derailed);
    }

    /// Reads the block that comes next into a statement.
    pub(in crate::ast) fn expect_block(&mut self, statement: &mut Statement) {
        match self.take_block() {
            Some(block) => drop(self.block(block, statement)),
            None => drop(self.expected::<()>("a block")),
        }
    }

    /// Says whether one of the lines that hold the statement's options was misread.
    fn block(&mut self, block: &'a Block, owner: &mut Statement) -> bool {
        let context = owner.keyword.row().holds;
        let mut derailed = false;
        for line in &block.lines {
            self.each_statement(line, context, |binder| {
                binder.could_take(|| [Expected::Statement(context)]);
                binder.could_take_options_of(owner);
                if binder.starts_option_line(context) {
                    binder.option_line(owner);
                    derailed |= binder.cursor.derailed;
                } else if let Some(keyword) =
                    binder.statement_ahead(context).filter(|_| !binder.is_misspelt_option(context))
                {
                    owner.content.push(binder.statement_of(keyword, context));
                } else {
                    let statement = binder.unknown_statement(context, Some(owner));
                    derailed |= statement.is_none();
                    owner.content.extend(statement);
                }
            });
        }
        derailed
    }

    fn starts_option_line(&self, context: Context) -> bool {
        context == Context::Nothing || self.option_ahead().is_some()
    }

    /// Reads a brush that another statement paints with, which then takes that brush's options too.
    pub(in crate::ast) fn lent_brush(&mut self, keyword: Keyword) -> Statement {
        let mut takes = Keywords::NONE;
        let brush = self.within(keyword, Context::Key, |binder, brush| {
            binder.arguments(brush);
            takes = binder.frame.takes;
        });
        // The borrower has its own place and name, and is no building.
        let has_own_options = |lender: &Keyword| sets::ONE_TILE_BRUSHES.union(sets::TREES).has(*lender);
        self.frame.takes = self.frame.takes.and(&takes.iter().filter(has_own_options).collect::<Vec<_>>());
        brush
    }
}
