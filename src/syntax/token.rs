use crate::source::Span;

/// The smallest piece of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    /// Empty for a brace that was missing.
    pub span: Span,
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// `"Hello"`, or what was evidently meant as text.
    Text,
    /// `4`, `-1`, `0.5`
    Number,
    /// `3,4` or `(3, 4)`
    Pair,
    /// `40x30`
    Size,
    /// `2..4`
    Range,
    /// `12%`
    Percent,
    /// `|..#|`
    Row,
    Comma,
    Arrow,
    Dot,
    /// The `..` of a range that has a name at one end.
    Dots,
    Plus,
    Minus,
    OpenBracket,
    CloseBracket,
    Open,
    Close,
    Semicolon,
    LineEnd,
    Comment,
    /// Something that was reported and is left out of the statements.
    Stray,
}

impl Token {
    pub fn text(self, file_text: &str) -> &str {
        &file_text[self.span.bytes()]
    }

    pub(super) fn is_trivia(self) -> bool {
        matches!(self.kind, TokenKind::Comment | TokenKind::Stray | TokenKind::LineEnd)
    }
}
