//! What lowering can find wrong, and its wording: a type to a topic.

mod cutscene;
mod door;
mod exit;
mod generate;
mod limit;
mod lookup;
mod option;
mod shape;
mod team;

pub use cutscene::CutsceneError;
pub use door::DoorError;
pub use exit::{ExitError, Misalignment, spell_range};
pub use generate::GenerateError;
pub use limit::LimitError;
pub use lookup::LookupError;
pub use option::OptionError;
pub use shape::ShapeError;
pub use team::TeamError;
