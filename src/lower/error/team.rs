use crate::catalog::{Species, fold, limits};
use crate::diagnostic::{Code, Diagnostic, Mistake, all_of, quoted};
use crate::source::Span;

/// A level that cannot be worked out, or a team that cannot depend on the starter.
pub enum TeamError {
    NoBase { of: &'static str },
    OutOfRange { level: i32, base: Span },
    NoSuchStarter { species: Species, offered: Vec<Species> },
    NoStep,
    ScriptPlaysOnce,
}

impl Mistake for TeamError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        let named = |species: Species| quoted(&fold(species.key()));
        match self {
            Self::NoBase { of } => error(Code::MissingOption, "this needs a level".into())
                .help(format!("write one such as `zubat 12`, or give {of} a `level` to count from")),
            Self::OutOfRange { level, base } => {
                let (lowest, highest) = limits::LEVEL.into_inner();
                error(Code::OutOfRange, format!("a level is from {lowest} to {highest}, and this comes to {level}"))
                    .related(base, "it counts from here")
            }
            Self::NoSuchStarter { species, offered } => {
                let help = match offered.is_empty() {
                    true => "add `starter A, B, C level 5` to a cutscene; the Professor's free partner cannot be known".into(),
                    false => format!("the starters are {}", all_of(offered.into_iter().map(named))),
                };
                error(Code::UnknownValue, format!("no `starter` offers {}", named(species))).help(help)
            }
            Self::NoStep => error(Code::MissingOption, "a trainer whose team depends on the starter needs `completes`".into())
                .help("the step or `flag` is how the game knows that they are beaten; or let them wait with `on_cue`"),
            Self::ScriptPlaysOnce => {
                error(Code::Contradiction, "a team that depends on the starter cannot go with a script that plays once".into())
                    .help("write `script always`, with a `battle` in it")
            }
        }
    }
}
