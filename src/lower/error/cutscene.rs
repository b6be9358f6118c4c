use crate::ast::Keyword;
use crate::city::Point;
use crate::diagnostic::{Code, Diagnostic, Mistake, quoted};
use crate::source::Span;

/// Something that a cutscene cannot do, or fails to.
pub enum CutsceneError {
    CannotAct {
        word: &'static str,
        action: Keyword,
    },
    NeverCued {
        name: String,
        map: String,
    },
    NeverGone {
        declared: Span,
    },
    /// With no goal, the way out is meant.
    NoRoute {
        from: Point,
        goal: Option<Point>,
    },
    /// The number of tiles that the player may be on, or 0 if it is not known.
    PlayerAnywhere {
        tiles: usize,
    },
}

impl Mistake for CutsceneError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::CannotAct { word, action } => error(
                Code::WrongKind,
                format!("{} needs someone on the map, not the `{word}`", action.describe()),
            )
            .help("`player` goes with `move` and `face`, and `narrator` with `say` and `ask`"),
            Self::NeverCued { name, map } => error(
                Code::MissingCue,
                format!("{} waits for a cutscene, and none in {} battles them", quoted(&name), quoted(&map)),
            )
            .help(format!("write `battle {name}` in a trigger or a script on this map, or remove `on_cue`")),
            Self::NeverGone { declared } => error(
                Code::MissingOption,
                "only someone with `until` can leave".into(),
            )
            .related(declared, "this has no `until`")
            .help("give them `until STEP`, which `leave` then completes; the step is what keeps them away"),
            Self::NoRoute { from, goal } => {
                let goal = goal.map_or("any door or exit".into(), |goal| goal.to_string());
                error(Code::NoRoute, format!("there is no way to walk from {from} to {goal}")).help(
                    "walls, water, ledges and people who stay are in the way; \
                     choose another place, or clear one of them",
                )
            }
            Self::PlayerAnywhere { tiles } => {
                let start = if tiles == 0 { "all the tiles".into() } else { format!("all {tiles} tiles") };
                error(
                    Code::NoRoute,
                    format!("no one list of steps leads here from {start} that the player may be on"),
                )
                .help(
                    "DreamMist only counts out steps; make the trigger one tile, \
                     or put it between walls that the player can be lined up against",
                )
                .help("or write the steps, like `move player up 3`, or `warp` there")
            }
        }
    }
}
