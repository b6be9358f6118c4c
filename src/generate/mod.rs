//! Makes terrain and puzzles from a seed.
//!
//! A [`Request`] holds all that a generator may look at, and a [`Plan`] says which brushes to paint where. Players'
//! saves stand on these tiles, so a request gives the same plan in every release. That is why the searches are
//! this module's own, and not the prover's, which may improve; and why nothing here depends on the order of a hash
//! table, the width of `usize` or the clock.

mod dice;
mod memo;
mod paths;
mod plan;
mod puzzle;
mod refusal;
mod request;
mod shapes;
mod sketch;
mod terrain;

pub use dice::Dice;
pub use memo::Memo;
pub use plan::{Feature, Plan, Spot, SpotKind};
pub use refusal::Refusal;
pub use request::{Lot, Request, Site, Way};
pub use shapes::Shapes;
pub use sketch::{Key, sketches};

/// What a request came to, and the work that it took, in tiles looked at.
#[derive(Debug)]
pub struct Outcome {
    pub plan: Result<Plan, Refusal>,
    pub work: usize,
}

fn generate(request: &Request) -> Outcome {
    let mut work = 0;
    let plan =
        if request.kind.is_puzzle() { puzzle::generate } else { terrain::generate }(request, &mut work);
    Outcome { plan, work }
}
