//! All that players read, as a gettext PO file and back.
//!
//! An entry is known by its text and its context, which is who says it or what it names. So it survives every
//! edit of the source but one of its own words.

mod catalog;
mod error;
mod passages;
mod template;

pub use catalog::Catalog;
pub use error::TextError;
pub use template::template;
