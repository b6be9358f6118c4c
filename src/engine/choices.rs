//! All that the rules leave to the player or to chance.

use super::{ActionId, Bag, Battle, NpcId, Outcome, Pokemon, Pool};
use crate::catalog::{Dir, Evolution, Item, PartOfDay, Species};

/// Something that is answered with Yes or No.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    Ask(ActionId),
    /// Whether to use Cut, Rock Smash or Strength on an obstacle.
    FieldMove(NpcId),
    PickBerries(NpcId),
    Raid(NpcId),
    AnotherRepel,
    /// Whether to pay the Day Care's fee.
    TakeBack,
}

/// The source of every decision. Each default is what a player in a hurry gets, who has no bad luck.
pub trait Choices {
    fn answer(&mut self, question: Question) -> bool {
        question != Question::AnotherRepel
    }

    /// The position of the partner to take, among two or more.
    fn partner(&mut self, _among: &[Species]) -> usize {
        0
    }

    /// The time on a map that follows the clock.
    fn period(&mut self) -> PartOfDay {
        PartOfDay::Day
    }

    /// Which Pokémon of a pool appears, and at what level. One does so with the probability `chance`.
    fn encounter(&mut self, _pool: Pool, _chance: f64) -> Option<(Species, u8)> {
        None
    }

    /// The way that a wanderer turns, and whether they then step.
    fn wander(&mut self, _who: NpcId) -> (Dir, bool) {
        (Dir::Down, false)
    }

    /// The next thing to buy and how many, or `None` to leave the shop.
    fn purchase(&mut self, _stock: &[Item]) -> Option<(Item, u32)> {
        None
    }

    /// Fights a battle. It takes what is thrown or used from the bag, and sets the party's levels and health.
    fn battle(&mut self, _battle: &Battle, _party: &mut [Pokemon], _bag: &mut Bag) -> Outcome {
        Outcome::Won
    }

    /// Whether a new Pokémon of a species that has both genders is female.
    fn is_female(&mut self, _species: Species) -> bool {
        false
    }

    /// Which way a Pokémon that has gained a level evolves, if any. The engine keeps no friendship, stats or
    /// moves, so the conditions on those are left to this, as is the player's right to cancel.
    fn evolution(&mut self, _pokemon: &Pokemon, _ways: &[Evolution]) -> Option<usize> {
        None
    }

    /// Which member of the party to leave at the Day Care, if any.
    fn boarder(&mut self, _party: &[Pokemon]) -> Option<usize> {
        None
    }
}

/// Makes every default choice.
pub struct Plain;

impl Choices for Plain {}
