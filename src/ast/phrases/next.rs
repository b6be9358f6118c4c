//! Whether an argument that may be left out is there.

use crate::ast::Binder;
use crate::syntax::TokenKind;

pub fn text(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Text)
}

pub fn size(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Size)
}

pub fn number(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Number)
}

pub fn range(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Range) || number(binder)
}

pub fn word(binder: &Binder) -> bool {
    binder.next_is(TokenKind::Word)
}

/// A word that is not an option of the statement.
pub fn plain_word(binder: &Binder) -> bool {
    word(binder) && binder.option_ahead().is_none()
}
