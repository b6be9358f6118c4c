//! Sets of saves, and what a move does to them.

mod bounds;
mod diagram;
mod transfer;

pub use bounds::Bounds;
pub use diagram::{Diagrams, Set, Widening};
pub use transfer::{Change, Transfer, TransferId, Transfers, Update, Var};
