//! The moves that DreamMist's battles can play.

use super::table::Table;

/// A line a move: key, type, category, power, accuracy, PP, priority, effects.
static MOVES: Table<MOVE_COUNT> = Table::new(include_str!("data/moves.tsv"));
const MOVE_COUNT: usize = 559;
/// A line for each other move of the Pokémon games.
const MISSING: &str = include_str!("data/missing_moves.txt");

/// A move of DreamMist's move table. Any Pokémon of a team can be given any of them.
pub struct Move {
    pub key: &'static str,
    /// Its type.
    pub kind: &'static str,
    /// `physical`, `special` or `status`.
    pub category: &'static str,
    pub power: Option<u32>,
    pub accuracy: u32,
    pub pp: u8,
    pub priority: i8,
    /// What it does beside its damage, in words such as `burn chance=10`.
    pub effects: &'static str,
}

impl Move {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..MOVE_COUNT).map(Self::at)
    }

    pub fn with_key(key: &str) -> Option<Self> {
        MOVES.position(key).map(Self::at)
    }

    /// The keys of the moves that the Pokémon games have and DreamMist lacks. It drops them from teams.
    pub fn missing() -> impl Iterator<Item = &'static str> {
        MISSING.lines()
    }

    fn at(index: usize) -> Self {
        let mut cells = MOVES.line(index).split('\t');
        let [key, kind, category, power, accuracy, pp, priority, effects] =
            std::array::from_fn(|_| cells.next().unwrap_or_default());
        let power = power.parse().ok().filter(|&power| power > 0);
        let (pp, priority) = (pp.parse().unwrap_or_default(), priority.parse().unwrap_or_default());
        Self {
            key,
            kind,
            category,
            power,
            accuracy: accuracy.parse().unwrap_or_default(),
            pp,
            priority,
            effects,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Move;

    #[test]
    fn the_table_has_only_what_battles_can_play() {
        for key in ["tackle", "surf", "protect", "synthesis", "ruination", "vice-grip"] {
            assert!(Move::with_key(key).is_some() && !Move::missing().any(|own| own == key), "{key}");
        }
        // The last two have a power, but no species learns them by level.
        for key in ["night-shade", "confuse-ray", "rest", "low-kick", "volt-tackle", "scale-shot"] {
            assert!(Move::with_key(key).is_none() && Move::missing().any(|own| own == key), "{key}");
        }
        assert_eq!(Move::all().filter(|own| own.category == "status").count(), 109);
    }
}
