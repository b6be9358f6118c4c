use crate::diagnostic::{Code, Diagnostic, Mistake};
use crate::source::Span;

/// Options of one statement that do not work together in DreamMist.
pub enum OptionError {
    /// The option of the phase before, which this one does not keep.
    LostInPhase {
        completes: Span,
    },
    ItemWithoutBattle,
    ItemBesideScript {
        script: Span,
    },
    ItemWithoutStep,
    CueWithoutStep,
    CueBesideScript {
        cue: Span,
    },
    SecondRewardSpecies {
        first: Span,
    },
    SameExtraTwice {
        first: Span,
    },
}

impl Mistake for OptionError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::LostInPhase { completes } => error(
                Code::LostInPhase,
                "this is a new battle, which completes no step and gives no badge or reward".into(),
            )
            .related(completes, "this is not kept")
            .help(
                "a `from` keeps only looks, place and last words; give it a `completes` of its own, \
                 or begin it with that very step for a rematch",
            ),
            Self::ItemWithoutBattle => {
                error(Code::MisplacedOption, "only a trainer's reward can hold this item".into())
                    .help("hand it over with `gift ITEM`, or with `give ITEM` in a script")
            }
            Self::ItemBesideScript { script } => {
                error(Code::Contradiction, "a trainer with a script cannot have this item as a reward".into())
                    .related(script, "their script is here")
                    .help("`give` it in the script, after the `battle`")
            }
            Self::ItemWithoutStep => {
                error(Code::MissingOption, "an item as a reward needs `completes`".into())
                    .help("add `completes STEP`: the step is how the game knows that it has been handed over")
            }
            Self::CueWithoutStep => {
                error(Code::MissingOption, "`on_cue` needs `completes` or `until`".into())
                    .help("add `completes STEP`: they wait for their cutscene until that step is done")
            }
            Self::CueBesideScript { cue } => error(
                Code::Contradiction,
                "a trainer who is `on_cue` only talks, and cannot have a script".into(),
            )
            .related(cue, "`on_cue` is given here")
            .help(
                "move the script into a trigger, or remove `on_cue`, \
                 so that it plays when they see the player",
            ),
            Self::SecondRewardSpecies { first } => {
                error(Code::Contradiction, "a reward holds only one Pokémon".into())
                    .related(first, "the first is here")
                    .help("`give` the other in a script")
            }
            Self::SameExtraTwice { first } => error(Code::DuplicateOption, "this field is set twice".into())
                .related(first, "first set here")
                .help("keep one of them"),
        }
    }
}
