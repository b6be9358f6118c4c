//! What does not fit the vocabulary, and its wording: a type to a topic.

mod definition;
mod form;
mod keyword;
mod value;

pub use definition::DefinitionError;
pub use form::FormError;
pub use keyword::KeywordError;
pub use value::ValueError;

use crate::diagnostic::{one_of, quoted};

/// "`a`, `b` or `c`"
fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    one_of(words.into_iter().map(quoted))
}
