//! The vocabulary of Mist, and the typed tree that binding a file to it gives.

mod bind;
mod error;
mod phrases;
mod statement;
pub mod values;
mod vocabulary;

pub use bind::{Allowance, Binder, Bound, Reference, declared_stamp};
pub use statement::{Entry, Statement, title_from};
pub use vocabulary::{Context, Field, Keyword, Value, key, sets};
