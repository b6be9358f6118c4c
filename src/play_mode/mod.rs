//! Lets a person play a game on the engine. The page sends [`Command`]s, and shows the replies as they are.
//!
//! The engine plays an input to its end in one call, and a person answers in the middle of one. So an input is
//! played again from its start with each new answer, and only the events that are new are shown.

mod beats;
mod bundle;
mod carry_over;
mod chooser;
mod scene;
mod session;
mod status;

pub use bundle::Bundle;
pub use scene::Scene;
pub use session::{Command, Reply, Session};
