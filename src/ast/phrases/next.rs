//! Whether an argument that may be left out is there.

use crate::ast::Binder;
use crate::ast::values::Type;
use crate::syntax::TokenKind;

pub fn text(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Text) || binder.value_follows(Type::Text)
}

pub fn size(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Size)
}

pub fn number(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Number)
}

pub fn count(binder: &Binder) -> bool {
    number(binder) || binder.value_follows(Type::Number)
}

pub fn range(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Range) || number(binder) || binder.value_follows(Type::Number)
}

/// A speaker, and not the name of what is said.
pub fn who(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Word) && !binder.value_follows(Type::Text)
}

/// A map, and not the `at` of a warp within this one.
pub fn map(binder: &Binder) -> bool {
    binder.word_at(0) != Some("at")
        || binder.kind_at(1).is_none()
        || matches!(binder.word_at(1), Some("at" | "allow"))
}

pub fn like(binder: &Binder) -> bool {
    binder.word_at(0) == Some("like")
}

pub fn takes(binder: &Binder) -> bool {
    binder.word_at(0) == Some("takes")
}

/// A word that is not an option of the statement.
pub fn plain_word(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Word) && binder.option_ahead().is_none()
}
