//! What a new region is named and peopled from.

pub struct Land {
    pub kind: &'static str,
    pub ending: &'static str,
    /// Heading north, and heading east or west. Each is no wider than a town.
    pub sizes: [&'static str; 2],
    pub species: &'static [&'static str],
}

pub struct Gym {
    pub badge: &'static str,
    /// The pupil's and the leader's.
    pub looks: [&'static str; 2],
    pub species: [&'static str; 3],
    pub motto: &'static str,
    pub challenge: &'static str,
}

pub const PLACES: &[&str] = &[
    "alder", "amber", "birch", "bracken", "clover", "cobble", "dapple", "elder", "fern", "flint", "gorse",
    "hazel", "heather", "larch", "maple", "moss", "pebble", "reed", "rowan", "sorrel", "thistle", "willow",
];

pub const NAMES: &[&str] = &[
    "ada", "basil", "cleo", "dev", "edda", "finn", "gus", "hana", "ivo", "juno", "kit", "lark", "milo",
    "nell", "oona", "pip", "quinn", "rafe", "sage", "tam", "uma", "vic", "wren", "xan", "yuki", "zed",
    "arlo", "bo", "cass", "dara",
];

pub const HOUSES: &[&str] =
    &["house", "small_house", "red_house", "blue_house", "green_house", "beach_house"];

pub const LANDS: [Land; 3] = [
    Land {
        kind: "route",
        ending: "road",
        sizes: ["24x40", "44x22"],
        species: &["zigzagoon", "taillow", "poochyena", "pidgey", "sentret", "starly", "shinx", "hoppip"],
    },
    Land {
        kind: "forest",
        ending: "wood",
        sizes: ["30x40", "44x26"],
        species: &["wurmple", "shroomish", "oddish", "spinarak", "seedot", "hoothoot", "paras"],
    },
    Land {
        kind: "coast",
        ending: "shore",
        sizes: ["30x40", "44x26"],
        species: &["wingull", "krabby", "buizel", "shellos", "psyduck", "corphish", "electrike"],
    },
];

/// A theme, a generator, and what lives there.
pub const CAVES: &[(&str, &str, &[&str])] = &[
    ("cave", "caverns", &["zubat", "geodude", "whismur", "aron"]),
    ("grotto", "caverns", &["woobat", "roggenrola", "sableye", "wooper"]),
    ("volcano", "caverns", &["slugma", "numel", "koffing", "machop"]),
    ("cave", "rooms", &["baltoy", "sandshrew", "bronzor", "zubat"]),
];

/// For the first three chapters, the next three, and the rest.
pub const PRIZES: [&[&str]; 3] = [
    &["potion 2", "poke_ball 3", "antidote", "oran_berry 2", "super_potion"],
    &["super_potion 2", "great_ball 3", "revive", "sitrus_berry", "moon_stone", "rare_candy"],
    &["hyper_potion 2", "ultra_ball 3", "max_revive", "leftovers", "rare_candy"],
];

/// A look, a challenge, and the words after losing.
pub const TRAINERS: &[(&str, &str, &str)] = &[
    ("youngster", "Our eyes met. That is the rule.", "I should have blinked."),
    ("lass", "I walked all this way for a battle.", "And now all the way back."),
    ("hiker", "You are in my view.", "The view has improved."),
    ("bug_catcher", "Hold still, I nearly have you!", "It got away again."),
    ("em_camper", "No passing before breakfast.", "Back to the tent."),
    ("em_picnicker", "The loser washes up.", "Pass the towel."),
    ("ace_trainer", "Show me what the road has taught you.", "A good deal, it seems."),
    ("ranger", "Routine inspection. Send one out.", "All in order."),
];

pub const TOWNSFOLK: &[(&str, &str)] = &[
    ("elder_f", "I remember when all this was tall grass."),
    ("generic_m1", "I got as far as the gym's floor. Then I got dizzy."),
    ("generic_f2", "People drop the best things at the end of a dead end."),
    ("schoolkid_m", "A ledge is quick going down, and no use going up."),
    ("gentleman", "Pokémon stop growing until you win the next badge."),
    ("em_woman_2", "Rest at the Center first. It costs nothing."),
];

pub static GYMS: [Gym; 8] = [
    Gym {
        badge: "Cairn",
        looks: ["hiker", "expert_f"],
        species: ["sandshrew", "diglett", "larvitar"],
        motto: "Built to last.",
        challenge: "Stone does not hurry.",
    },
    Gym {
        badge: "Ripple",
        looks: ["tuber_m", "swimmer_f"],
        species: ["marill", "lotad", "horsea"],
        motto: "Bring a towel.",
        challenge: "Sink or swim.",
    },
    Gym {
        badge: "Sprout",
        looks: ["bug_catcher", "aroma"],
        species: ["bellsprout", "hoppip", "shroomish"],
        motto: "Please keep off the flowers.",
        challenge: "I have grown them from seed.",
    },
    Gym {
        badge: "Spark",
        looks: ["schoolkid_m", "guitarist"],
        species: ["mareep", "electrike", "magnemite"],
        motto: "The lights stay on.",
        challenge: "Let us turn it up.",
    },
    Gym {
        badge: "Kiln",
        looks: ["em_camper", "em_cook"],
        species: ["ponyta", "slugma", "numel"],
        motto: "A warm welcome.",
        challenge: "You look underdone.",
    },
    Gym {
        badge: "Gale",
        looks: ["triathlete_f", "ranger_m"],
        species: ["swablu", "taillow", "natu"],
        motto: "Hold on to your hat.",
        challenge: "Try to keep up.",
    },
    Gym {
        badge: "Grit",
        looks: ["sailor", "black_belt"],
        species: ["makuhita", "meditite", "machop"],
        motto: "Up at dawn.",
        challenge: "Bow first.",
    },
    Gym {
        badge: "Dream",
        looks: ["twin", "psychic"],
        species: ["drowzee", "spoink", "woobat"],
        motto: "We knew you would come.",
        challenge: "I have seen how this ends.",
    },
];
