//! A statement: its keyword, its arguments and its block.

use std::mem;

use super::{Allowance, Binder, Expected, Frame, Word};
use crate::ast::error::FormError;
use crate::ast::phrases::next;
use crate::ast::values::{NameKind, Type};
use crate::ast::vocabulary::{Keywords, sets};
use crate::ast::{Context, Entry, Field, Keyword, Statement, Value, key};
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::{Block, MAX_NESTING, TokenKind};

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
        // With a size, `game` is another language's word for `city`.
        if keyword == Some(Keyword::Game) && (2..4).any(|ahead| self.kind_at(ahead) == Some(TokenKind::Size))
        {
            return None;
        }
        // A stamp called `shop` shares its word with the statement, which is never followed by a place.
        let place_follows = self.kind_at(1) == Some(TokenKind::Pair)
            || self.word_at(1) == Some("at")
            || self.token_at(1).is_none();
        let is_free = keyword.is_none_or(|keyword| {
            keyword.is_brush() || keyword.yields() || place_follows && !keyword.row().arguments.is_empty()
        });
        let is_stamp = matches!(context, Context::Map | Context::Key) && is_free && self.is_stamp(word);
        if is_stamp { Some(Keyword::UseStamp) } else { keyword }
    }

    /// Reads a statement as `keyword`, whatever its first word says.
    pub(super) fn statement_of(&mut self, keyword: Keyword, context: Context) -> Statement {
        self.within(keyword, context, |binder, statement| {
            if keyword == Keyword::Cutscene {
                binder.declare([]);
            }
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
        let takes = keyword.takes().and(replaced.as_slice());
        self.in_frame(Frame { context, keyword, takes, option: None, callee: None }, start, read)
    }

    fn in_frame(
        &mut self,
        frame: Frame<'a>,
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
        let expanded = self.definitions.expanded();
        self.depth += 1;
        read(self, &mut statement);
        self.depth -= 1;
        self.frame = outer;

        statement.span = start.to(self.span_from(start));
        statement.borrowed_bytes = (self.definitions.expanded() - expanded) as u32;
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
            if argument.field == Field::Species && statement.keyword == Keyword::Member && self.team_is_next()
            {
                let entry = self.entry(Field::Members, self.next_span());
                statement.entries.push(entry);
                break;
            }
            if argument.field == Field::Name && sets::ROLES.has(statement.keyword) {
                self.could_take(|| [Expected::Name(NameKind::Character)]);
            }
            let is_character = argument.field == Field::Look
                && sets::ROLES.has(statement.keyword)
                && self.character(statement);
            let is_optional = argument.optional || is_character;
            if is_optional {
                self.could_take_optional(argument.field);
            }
            if !is_optional || (argument.field.row().is_next)(self) {
                if is_optional && matches!(argument.field, Field::Look | Field::Marking | Field::MemberLevel)
                {
                    self.could_take_options_of(statement);
                }
                let entry = self.entry(argument.field, self.next_span());
                statement.entries.push(entry);
            }
        }
        statement.head = statement.span.to(self.span_from(statement.span));
    }

    /// Whether a member is a named team.
    fn team_is_next(&mut self) -> bool {
        self.could_take_value(Type::Team);
        self.type_ahead() == Some(Type::Team)
    }

    /// An editor's blank is never taken for an argument that starts with a word of its own, or with a value.
    fn could_take_optional(&mut self, field: Field) {
        match field {
            Field::Parameters => self.could_take(|| [Expected::Joint("takes")]),
            Field::Template => self.could_take(|| [Expected::Joint("like")]),
            Field::Title | Field::Text | Field::Who if !next::text(self) => self.could_take_value(Type::Text),
            _ => {}
        }
    }

    /// Adds a field whose value depends on another of the same statement.
    pub(in crate::ast) fn add_entry(
        &mut self,
        statement: &mut Statement,
        field: Field,
        read: impl FnOnce(&mut Self) -> Option<Value>,
    ) {
        let (start, value) = (self.next_span(), read(self));
        statement.entries.push(Entry { field, span: self.span_from(start), value });
        statement.head = self.span_from(statement.head);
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
            } else if self.has_unknown_parameters(statement) {
                self.skip_block(block);
            } else {
                derailed |= self.block(block, statement);
            }
        }
        if !has_block
            && matches!(
                statement.keyword,
                Keyword::If
                    | Keyword::Ask
                    | Keyword::Sketch
                    | Keyword::Choose
                    | Keyword::Cutscene
                    | Keyword::Ferry
            )
        {
            self.expected::<()>("a block");
        }
        self.check_options(statement, derailed || self.cursor.derailed);
        self.expand(statement, self.cursor.derailed || derailed && statement.content.is_empty());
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
        let is_stamp =
            |option: Field| option.yields() && context == Context::Map && self.is_stamp(option.word());
        context == Context::Nothing
            || self.parameter_ahead().is_some()
            || self.option_ahead().is_some_and(|option| !is_stamp(option))
    }

    /// Reads a brush that another statement paints with, which then takes that brush's options too.
    pub(in crate::ast) fn lent_brush(&mut self, keyword: Keyword) -> Statement {
        let mut takes = Keywords::NONE;
        let brush = self.within(keyword, Context::Key, |binder, brush| {
            binder.arguments(brush);
            takes = binder.frame.takes;
            binder.expand(brush, false);
        });
        // The borrower has its own place and name, and is no building.
        let has_own_options = |lender: &Keyword| sets::ONE_TILE_BRUSHES.union(sets::TREES).has(*lender);
        self.frame.takes = self.frame.takes.and(&takes.iter().filter(has_own_options).collect::<Vec<_>>());
        brush
    }
}
