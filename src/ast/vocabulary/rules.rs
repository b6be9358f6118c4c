//! How options bear on each other, and the words that authors bring from elsewhere.

use super::statements::sets::{DEALERS, DOORWAYS, PUZZLES, WARPS};
use super::{Field, Keyword, Keywords};
use crate::catalog::BrushKind;

/// Of each group, a statement takes at most one.
pub const CONTRADICTIONS: &[&[Field]] = &[
    &[Field::Surf, Field::Fish],
    &[Field::Surf, Field::GoodRod, Field::SuperRod],
    &[Field::Morning, Field::Day, Field::Night],
    &[Field::Always, Field::Once],
    &[Field::Wander, Field::Patrol],
    &[Field::Hidden, Field::Grow],
    &[Field::Portrait, Field::NoPortrait],
    &[Field::Scene, Field::Backdrop],
    &[Field::To, Field::Staffed],
    &[Field::OnCue, Field::Requires],
    &[Field::Completes, Field::Blocked],
    &[Field::Completes, Field::Blocker],
];

/// These statements cannot do without this option.
pub const REQUIRED: &[(Keywords, Field)] = &[
    (Keywords::of(&[Keyword::Game]), Field::Start),
    (Keywords::of(&[Keyword::Pad]), Field::Arrive),
    (Keywords::of(&[Keyword::Guard]), Field::Demand),
    (Keywords::of(&[Keyword::Trader, Keyword::Collector]), Field::Price),
    (Keywords::of(&[Keyword::Quiz]), Field::Solution),
    (DEALERS.and(&[Keyword::Quiz]), Field::Say),
];

/// Statements whose word an author may have for a stamp or a place, which then comes first.
pub const YIELDING: Keywords = PUZZLES.union(WARPS).and(&[
    Keyword::Game,
    Keyword::Flag,
    Keyword::Let,
    Keyword::Cutscene,
    Keyword::Character,
    Keyword::Ferry,
    Keyword::Port,
    Keyword::Choose,
    Keyword::Answer,
    Keyword::Play,
    Keyword::Generate,
    Keyword::Place,
]);
/// The same for options, beside those that only such statements take.
pub const YIELDING_OPTIONS: &[Field] = &[Field::BaseLevel, Field::Evolves, Field::Against, Field::Since];

/// These hold for all of someone's story, and so cannot be among the options of a `from`.
pub const OUTSIDE_PHASES: &[Field] = &[Field::From, Field::After, Field::Until, Field::As];

/// On these statements, this option means nothing without one of those.
pub const PREREQUISITES: &[(Keywords, Field, &[Field])] = &[
    (DOORWAYS, Field::Arrive, &[Field::To, Field::Staffed]),
    (DOORWAYS, Field::Gate, &[Field::To, Field::Staffed]),
    (DOORWAYS, Field::Extra, &[Field::To, Field::Staffed]),
    (Keywords::brushes(&[BrushKind::Mart]), Field::Sells, &[Field::Staffed]),
];

/// Mist's words for a word of the city format, of its JavaScript builder or of other languages.
pub fn synonyms(word: &str) -> &'static [&'static str] {
    match word {
        "dialogue" | "dialog" | "says" | "text" | "talk" => &["say"],
        "npc" => &["person"],
        "creature" => &["pokemon"],
        "nurse" => &["healer"],
        "dir" | "direction" | "face" | "faces" => &["facing", "face"],
        "path" => &["patrol"],
        "shop" | "stock" => &["sells"],
        "locked" | "needs" => &["requires"],
        "hidePortrait" | "hide_portrait" => &["no_portrait"],
        "gym" => &["badge"],
        "party" => &["team"],
        "interior" => &["room"],
        "outdoor" | "route" => &["map"],
        "town" | "game" => &["city"],
        "const" | "var" | "define" => &["let"],
        "story" => &["step"],
        "include" | "use" => &["import"],
        "author" => &["by"],
        "speech" => &["intro"],
        "type" => &["kind"],
        "music" => &["song"],
        "treeBorder" | "tree_border" => &["border"],
        "treeRow" | "tree_row" => &["tree"],
        "link" => &["door"],
        "event" | "cutscene" => &["trigger"],
        "call" => &["play"],
        "option" | "choice" => &["answer"],
        "actions" => &["script"],
        "fill" | "set" => &["paint"],
        "step" => &["complete"],
        "pokemon" | "gift" => &["give"],
        "give" | "gives" => &["gift"],
        "item" | "holds" => &["held"],
        "teleport" => &["warp"],
        "colour" => &["color"],
        "no" => &["else"],
        _ => &[],
    }
}
