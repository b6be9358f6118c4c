use crate::diagnostic::{Code, Diagnostic, Mistake};
use crate::lower::context::{MOST_PIECES, MOST_TILES_PAINTED};
use crate::lower::cutscenes::DEEPEST_BRANCH;
use crate::lower::layout::LONGEST_CHAIN;
use crate::lower::parts::MOST_PHASES;
use crate::source::Span;

/// Something that would take more time, memory or stack than lowering may.
pub enum LimitError {
    TooLarge { in_tiles: bool },
    LongChain,
    DeepBranches,
    TooManyPhases,
}

impl Mistake for LimitError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::TooLarge { in_tiles: true } => error(Code::TooLarge, "this game paints too much".into())
                .help(format!("all its brushes together may cover {MOST_TILES_PAINTED} tiles")),
            Self::TooLarge { in_tiles: false } => {
                error(Code::TooLarge, "this game expands to too much".into()).help(format!(
                    "with stamps, keys, weights and the branches of `and` and `or` copied out, \
                     it may have {MOST_PIECES} pieces"
                ))
            }
            Self::LongChain => error(
                Code::TooLarge,
                format!("this place depends on more than {LONGEST_CHAIN} others in a row"),
            )
            .help("declare them before they are used, or give one by its coordinates"),
            Self::DeepBranches => {
                error(Code::TooLarge, format!("these checks nest more than {DEEPEST_BRANCH} deep"))
                    .help("each `and`, `or` and `else if` nests one more; use several `if`s in a row")
            }
            Self::TooManyPhases => {
                error(Code::TooLarge, format!("nobody can have more than {MOST_PHASES} `from`s"))
                    .help("let them leave with `until`, and go on with a second person")
            }
        }
    }
}
