//! Groups tokens into statements and blocks.

use std::slice;

use super::error::{Errors, SyntaxError};
use super::{Token, TokenKind};
use crate::source::Span;

/// Every later stage recurses over blocks, so their depth is bounded here.
pub const MAX_NESTING: usize = 64;

/// A statement before its words are known: all that stands up to a line end or `;`, continuations included.
#[derive(Debug, Default)]
pub struct Line {
    /// At least one.
    pub parts: Vec<Part>,
}

/// A piece of a [`Line`].
#[derive(Debug)]
pub enum Part {
    Token {
        token: Token,
        /// Whether it is the first on a line that carries on the one before.
        continues: bool,
    },
    Block(Block),
}

/// What stands between two braces.
#[derive(Debug)]
pub struct Block {
    /// Both braces included.
    pub span: Span,
    pub lines: Vec<Line>,
}

impl Part {
    pub fn span(&self) -> Span {
        match self {
            Self::Token { token, .. } => token.span,
            Self::Block(block) => block.span,
        }
    }
}

impl Block {
    pub fn open(&self) -> Span {
        Span { end: self.span.end.min(self.span.start + 1), ..self.span }
    }
}

/// The tokens' braces must balance.
pub fn build(tokens: &[Token], text: &str, errors: &mut Errors) -> Vec<Line> {
    Builder { tokens: tokens.iter(), text, errors }.lines(0).0
}

struct Builder<'a> {
    tokens: slice::Iter<'a, Token>,
    text: &'a str,
    errors: &'a mut Errors,
}

/// What lies between the last part and the next.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    Space,
    Semicolon,
    LineEnd,
    /// A line end after a `;`.
    Both,
}

impl Builder<'_> {
    /// The lines up to the end of the block or the file, and the closing brace.
    fn lines(&mut self, depth: usize) -> (Vec<Line>, Option<Span>) {
        let mut lines: Vec<Line> = Vec::new();
        let mut gap = Gap::Space;
        while let Some(&token) = self.tokens.next() {
            let part = match token.kind {
                TokenKind::Close => return (lines, Some(token.span)),
                TokenKind::Open => Part::Block(self.block(token.span, depth + 1)),
                TokenKind::Comment | TokenKind::Stray => continue,
                TokenKind::Semicolon | TokenKind::LineEnd => {
                    gap = match (gap, token.kind) {
                        (_, TokenKind::Semicolon) => Gap::Semicolon,
                        (Gap::Space | Gap::LineEnd, _) => Gap::LineEnd,
                        _ => Gap::Both,
                    };
                    continue;
                }
                _ => Part::Token { token, continues: gap != Gap::Space },
            };
            match lines.last_mut() {
                Some(line) if self.joins(line, gap, token) => line.parts.push(part),
                _ => lines.push(Line { parts: vec![part] }),
            }
            gap = Gap::Space;
        }
        (lines, None)
    }

    /// Whether a token belongs to the statement before it.
    fn joins(&mut self, line: &Line, gap: Gap, token: Token) -> bool {
        let Some(last) = line.parts.last() else { return true };
        let last_kind = if let Part::Token { token, .. } = last { token.kind } else { TokenKind::Close };
        match (gap, last_kind, token.kind) {
            (Gap::Space, ..) | (Gap::LineEnd | Gap::Both, _, TokenKind::Text) => true,
            (Gap::Semicolon | Gap::Both, ..) | (_, _, TokenKind::Row) => false,
            (_, TokenKind::Comma | TokenKind::Arrow, _) => true,
            (_, TokenKind::Close, _) => token.text(self.text) == "else",
            (_, _, TokenKind::Open) => {
                let gap = last.span().after().to(token.span.before());
                self.errors.push((token.span, SyntaxError::BraceOnItsOwnLine { gap }));
                true
            }
            _ => false,
        }
    }

    fn block(&mut self, open: Span, depth: usize) -> Block {
        let (lines, close) =
            if depth > MAX_NESTING { (Vec::new(), self.skip_block(open)) } else { self.lines(depth) };
        Block { span: open.to(close.unwrap_or(open)), lines }
    }

    fn skip_block(&mut self, open: Span) -> Option<Span> {
        self.errors.push((open, SyntaxError::TooDeep));
        let mut depth = 1_usize;
        let close = self.tokens.find(|token| {
            depth += usize::from(token.kind == TokenKind::Open);
            depth -= usize::from(token.kind == TokenKind::Close);
            depth == 0
        });
        close.map(|token| token.span)
    }
}
