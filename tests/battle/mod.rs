//! Battles, a test to a rule. Each value is worked out from the formulas in `docs/battles.md`, and not by the code.
//!
//! Most use a Mew of level 50, which has 167 HP and 112 in each other stat. A move of power 80 between two has a
//! base damage of ⌊22 × 80 / 50⌋ + 2 = 37, which is 34 at the middle roll of 0.925.

mod abilities;
mod arena;
mod catching;
mod choosing;
mod damage;
mod doubles;
mod effects;
mod growth;
mod items;
mod peer;
mod turns;
