//! What the report says where a search runs out of budget.

use super::model::Doubt;
use super::replay::Snag;
use crate::check::context::{Context, Who};
use crate::check::{Finding, Site};
use crate::diagnostic::{Code, counted};
use crate::engine::MapId;

/// How many of a map's moving pieces are pointed at.
const MOST_PIECES: usize = 12;

/// Why a question was left open.
#[derive(Clone, Copy)]
pub enum GaveUp {
    /// It has too many states.
    Story,
    /// So have its moving pieces.
    Map(MapId),
    /// A question is asked on a loop of slides.
    Spin(MapId),
    /// A way takes a Repel that could not be timed.
    Repel(MapId),
}

/// What is then not known.
#[derive(Clone, Copy)]
pub enum Unknown {
    Finish,
    Stuck,
    OtherSoftlocks,
    OtherBlockers,
    Quests,
    Unreached,
    Traps,
    Gates,
    Order,
}

impl Unknown {
    fn clause(self) -> &'static str {
        match self {
            Self::Finish => "it is not known whether this game can be finished",
            Self::Stuck => "this game can be finished, but it is not known whether a player can get stuck",
            Self::OtherSoftlocks => "there may be more ways to get stuck than are reported",
            Self::OtherBlockers => "there may be more mistakes than are reported",
            Self::Quests => "it is not known whether each side quest can always be finished",
            Self::Unreached => "it is not known whether a player can get to everything",
            Self::Traps => "it is not known whether a player can be trapped",
            Self::Gates => "it is not known whether a gate can be passed early",
            Self::Order => "it is not known whether steps can be done out of order",
        }
    }
}

impl GaveUp {
    /// For the doubts that no further detail settles.
    pub fn for_good(snag: &Snag) -> Option<Self> {
        match snag.doubt? {
            Doubt::Spin(map) => Some(Self::Spin(map)),
            Doubt::Repel(map) => Some(Self::Repel(map)),
            _ => None,
        }
    }

    pub fn finding(self, context: &Context, unknown: Unknown) -> Finding {
        let (map, cause, help) = match self {
            Self::Map(map) => return Self::of_pieces(context, unknown, map),
            Self::Story => (
                MapId::OUTSIDE,
                "the story has too many states to search".into(),
                "search longer with `--effort 10`, or let fewer things hang on sums of money and items",
            ),
            Self::Spin(map) => (
                map,
                format!("in {}, someone asks a question on a loop of slides", context.map_name(map)),
                "turn a push tile so that the ride ends, or have the question asked somewhere else",
            ),
            Self::Repel(map) => (
                map,
                format!(
                    "in {}, it matters whether a Repel can be timed to run out on one step",
                    context.map_name(map)
                ),
                "see that a way leads on from every tile, or hand out no Repel before this map",
            ),
        };
        Finding::new(Code::Undecided, Site::map(map), format!("{}: {cause}", unknown.clause())).help(help)
    }

    fn of_pieces(context: &Context, unknown: Unknown, map: MapId) -> Finding {
        let is_walked = |who: &Who| context.cast(map).acts[who.index] || who.npc.roams() || who.npc.watches();
        let boulders: Vec<_> = context.people_of(map).filter(|who| who.npc.is_boulder()).collect();
        let (pieces, what, cure) = if boulders.is_empty() {
            let people: Vec<_> = context.people_of(map).filter(is_walked).collect();
            let what = match people.len() {
                0 => "the ways to get about".into(),
                count => format!("the places where {} can stand", counted(count, "figure")),
            };
            (people, what, "give those who walk more room, and send actors `back`")
        } else {
            let what = format!("the ways to push {}", counted(boulders.len(), "boulder"));
            (boulders, what, "leave the boulders less floor to be pushed over")
        };
        let message =
            format!("{}: in {}, {what} are too many to search", unknown.clause(), context.map_name(map));
        let finding = Finding::new(Code::Undecided, Site::map(map), message).help(format!(
            "all else is checked as if they were out of the way; search longer with `--effort 10`, or {cure}"
        ));
        pieces
            .iter()
            .take(MOST_PIECES)
            .fold(finding, |finding, who| finding.also(who.site(), "this can move"))
    }
}
