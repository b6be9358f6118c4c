//! What to make of text that is no token of Mist.

use super::error::{SyntaxError, meant_size};
use super::{Token, TokenKind};
use crate::diagnostic::plain_twin;
use crate::source::Span;

/// A kind of stray text that the grammar tells apart.
#[derive(Clone, Copy)]
pub enum Malformed {
    UnclosedText,
    OtherQuotes,
    Apostrophe,
    BadNumber,
    BareColor,
    HashComment,
    BlockComment,
    Fence,
    Character,
}

/// Adds the tokens that the author most likely meant: at least one.
pub fn recover(malformed: Malformed, span: Span, text: &str, tokens: &mut Vec<Token>) {
    let written = &text[span.bytes()];
    let kind = match malformed {
        Malformed::UnclosedText | Malformed::OtherQuotes => {
            // Braces at the end of the line were hardly meant as text, and the file's blocks need them.
            let end = written.trim_end_matches(['{', '}', ' ', '\t', '\r']).len();
            tokens.push(Token { kind: TokenKind::Text, span: span.part(0..end) });
            for (offset, brace) in written[end..].match_indices(['{', '}']) {
                let kind = if brace == "{" { TokenKind::Open } else { TokenKind::Close };
                tokens.push(Token { kind, span: span.part(end + offset..end + offset + 1) });
            }
            return;
        }
        Malformed::Apostrophe => TokenKind::Word,
        Malformed::HashComment | Malformed::BlockComment | Malformed::Fence => TokenKind::Comment,
        Malformed::BadNumber if meant_size(written).is_some() => TokenKind::Size,
        Malformed::BadNumber | Malformed::BareColor => TokenKind::Stray,
        Malformed::Character => match written.chars().next().and_then(plain_twin).as_deref() {
            Some("{") => TokenKind::Open,
            Some("}") => TokenKind::Close,
            Some(";") => TokenKind::Semicolon,
            Some(",") => TokenKind::Comma,
            Some("->") => TokenKind::Arrow,
            _ => TokenKind::Stray,
        },
    };
    tokens.push(Token { kind, span });
}

/// The error for malformed text, given the tokens `before` it on its line.
pub fn diagnose(malformed: Malformed, span: Span, before: &[Token], text: &str) -> (Span, SyntaxError) {
    let written = &text[span.bytes()];
    let after_key = before.last().is_some_and(|token| token.text(text) == "key");
    let error = match malformed {
        Malformed::HashComment | Malformed::Character | Malformed::OtherQuotes
            if after_key && !written.starts_with(['\'', '“', '‘']) =>
        {
            let first = written.chars().next().map_or(0, char::len_utf8);
            return (span.part(0..first), SyntaxError::Unquoted { what: "a key's character" });
        }
        Malformed::UnclosedText if written.ends_with(['”', '“']) => SyntaxError::WrongQuotes,
        Malformed::UnclosedText => SyntaxError::UnclosedText,
        Malformed::OtherQuotes
            if written.chars().skip(1).last().is_some_and(|last| "\"“”„'’".contains(last)) =>
        {
            SyntaxError::WrongQuotes
        }
        Malformed::OtherQuotes => SyntaxError::UnclosedText,
        Malformed::Apostrophe => SyntaxError::Apostrophe,
        Malformed::BadNumber => SyntaxError::BadNumber,
        Malformed::BareColor => SyntaxError::Unquoted { what: "a colour" },
        Malformed::HashComment => SyntaxError::HashComment,
        Malformed::BlockComment => SyntaxError::BlockComment,
        Malformed::Fence => SyntaxError::Fence,
        Malformed::Character if written == "|" => SyntaxError::BrokenRow { starts_line: before.is_empty() },
        Malformed::Character => SyntaxError::StrayCharacter,
    };
    (span, error)
}
