//! The vocabulary of Mist, and the typed tree that binding a file to it gives.

mod bind;
mod error;
mod phrases;
mod statement;
mod synthetic;
pub mod values;
mod vocabulary;

pub use bind::{Allowance, Binder, Bound, Definitions, Expected, Link, Observer, Reference, Word};
pub use statement::{Entry, Statement, title_from};
pub use vocabulary::{Context, Field, Key, Keyword, Keywords, Value, key, sets};
