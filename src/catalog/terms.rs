//! The small closed sets of words that Mist and the city format share.

use serde::{Deserialize, Serialize};

use super::tiles;

/// One of a fixed set of words.
pub trait Term: Copy + 'static {
    const ALL: &[Self];

    fn word(self) -> &'static str;

    fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|term| term.word() == word)
    }

    fn words() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().map(|term| term.word())
    }
}

/// Declares a [`Term`]. Its first word is its default.
macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident { $first:ident $first_word:literal $(, $variant:ident $word:literal)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
        pub enum $name {
            #[default]
            #[serde(rename = $first_word)]
            $first,
            $(#[serde(rename = $word)] $variant),*
        }

        impl Term for $name {
            const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];

            fn word(self) -> &'static str {
                match self { Self::$first => $first_word, $(Self::$variant => $word),* }
            }
        }
    )*};
}

terms! {
    /// A direction on a map.
    Dir { Down "down", Up "up", Left "left", Right "right" }
    /// One of a map's seven grids.
    Layer { Ground "ground", Decor "decor", Above "above", Solid "solid", Behavior "behavior", Zone "zone", Gate "gate" }
    /// What a map's ground is filled with.
    Floor { Grass "grass", Sand "sand", Dirt "dirt", Meadow "meadow", Stone "stone", Tiles "tiles", Brick "brick", Snow "snow" }
    /// The whole look of a room or a cave.
    Theme {
        House "house", Lab "lab", Shop "shop", Center "center", Gym "gym", Ship "ship", Base "base",
        Cottage "cottage", Flat "flat", Workshop "workshop", Museum "museum", Tower "tower", Wreck "wreck", Cave "cave",
        IceCave "ice_cave", Volcano "volcano", Grotto "grotto", Quarry "quarry"
    }
    /// What a `generate` makes.
    Generator {
        Caverns "caverns", Rooms "rooms", Maze "maze", Route "route", Forest "forest", Coast "coast", Town "town",
        Ice "ice", Arrows "arrows", Boulders "boulders"
    }
    /// What a generator builds its walls of.
    Material { Rock "rock", Hedge "hedge", Fence "fence", Tree "tree", Pine "pine", JungleTree "jungle_tree" }
    /// The weather on a map or in a battle.
    Weather { Clear "clear", Rain "rain", Snow "snow", Fog "fog", Sandstorm "sandstorm" }
    /// The light on a map.
    TimeOfDay { Day "day", Morning "morning", Evening "evening", Night "night", Clock "clock" }
    /// When a wild Pokémon is about.
    PartOfDay { Day "day", Morning "morning", Night "night" }
    /// The kind of place, which picks the battle scene.
    MapKind { Outdoor "outdoor", Indoor "indoor", Cave "cave" }
    /// How well trainers pick their moves.
    Difficulty { Normal "normal", Easy "easy", Hard "hard" }
    /// What is drawn on a closed gate.
    Blocker { Wall "wall", Object "object", Person "person" }
    /// How a wild Pokémon is met, other than on foot.
    Method { Surf "surf", Fish "fish" }
    /// The weakest rod that hooks a Pokémon, other than the Old Rod.
    Rod { Good "good", Super "super" }
    /// What clears an obstacle.
    FieldMove { Cut "cut", Smash "smash", Strength "strength" }
    /// What talking to someone does.
    Role {
        Talk "talk", Trainer "trainer", Healer "healer", Shop "shop", Wild "wild", Raid "raid", Item "item",
        Obstacle "obstacle", Daycare "daycare"
    }
}

impl Layer {
    /// Those that are drawn, from the bottom up.
    pub const PICTURE: [Self; 3] = [Self::Ground, Self::Decor, Self::Above];
}

impl Generator {
    pub fn is_puzzle(self) -> bool {
        matches!(self, Self::Ice | Self::Arrows | Self::Boulders)
    }
}

impl Material {
    pub fn is_tree(self) -> bool {
        matches!(self, Self::Tree | Self::Pine | Self::JungleTree)
    }
}

impl FieldMove {
    /// What DreamMist draws its obstacle with.
    pub fn tile(self) -> u32 {
        match self {
            Self::Cut => tiles::TALL_GRASS,
            Self::Smash => tiles::ROCKS,
            Self::Strength => tiles::BOULDER,
        }
    }
}

impl Dir {
    pub fn compass(self) -> &'static str {
        match self {
            Self::Down => "south",
            Self::Up => "north",
            Self::Left => "west",
            Self::Right => "east",
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Down => Self::Up,
            Self::Up => Self::Down,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

/// What a tile does to a player, on top of being solid or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Behavior {
    Normal,
    Ledge(Dir),
    Surf,
    Ice,
    Push(Dir),
    Counter,
}

impl Behavior {
    /// Each stands at its value in the `behavior` grid.
    const BY_VALUE: [Self; 12] = [
        Self::Normal,
        Self::Ledge(Dir::Down),
        Self::Ledge(Dir::Up),
        Self::Ledge(Dir::Left),
        Self::Ledge(Dir::Right),
        Self::Surf,
        Self::Ice,
        Self::Push(Dir::Up),
        Self::Push(Dir::Down),
        Self::Push(Dir::Left),
        Self::Push(Dir::Right),
        Self::Counter,
    ];
    pub const LAST_VALUE: u32 = Self::BY_VALUE.len() as u32 - 1;

    /// DreamMist reads an unknown value as a normal tile.
    pub fn from_value(value: u32) -> Self {
        Self::BY_VALUE.get(value as usize).copied().unwrap_or(Self::Normal)
    }

    pub fn value(self) -> u32 {
        Self::BY_VALUE.iter().position(|&behavior| behavior == self).unwrap_or(0) as u32
    }
}
