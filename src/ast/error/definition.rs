use crate::ast::bind::{DEEPEST_USE, MOST_EXPANDED};
use crate::ast::values::Type;
use crate::diagnostic::{Code, Diagnostic, Fix, Mistake, Suggestion, all_of, quoted, with_article};
use crate::source::{Span, Spanned};

/// A mistake in a named value or a parameter, or in a use of one.
pub enum DefinitionError {
    UnknownValue {
        name: String,
        guess: Suggestion,
    },
    WrongType {
        name: String,
        found: Type,
        what: &'static str,
    },
    UnspacedMinus {
        spaced: String,
    },
    /// Each where it is declared.
    MissingArguments(Vec<Spanned<(String, Type)>>),
    ParameterIsOption {
        name: String,
    },
    TooManyParameters(usize),
    TooLarge,
}

impl Mistake for DefinitionError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::UnknownValue { name, guess } => {
                guess.offer(error(Code::UnknownDefinition, format!("there is no value called {}", quoted(&name))), &[span])
            }
            Self::WrongType { name, found, what } => {
                error(Code::WrongKind, format!("{} is {}, not {what}", quoted(&name), with_article(found.word())))
            }
            Self::UnspacedMinus { spaced } => error(Code::Expected, "a `-` within a word is part of a name".into())
                .help(format!("write {}", quoted(&spaced)))
                .fix(Fix::write(span, &spaced)),
            Self::MissingArguments(missing) => {
                let names = all_of(missing.iter().map(|parameter| quoted(&parameter.value.0)));
                let usage = |Spanned { value: (name, of), .. }: &Spanned<(String, Type)>| {
                    format!("{name} {}", of.word().to_uppercase())
                };
                let usage: Vec<_> = missing.iter().map(usage).collect();
                let error = error(Code::MissingOption, format!("this needs a value for {names}"))
                    .help(format!("add `{}`", usage.join(" ")));
                missing.iter().fold(error, |error, parameter| error.related(parameter.span, "the parameter is declared here"))
            }
            Self::ParameterIsOption { name } => {
                error(Code::ReservedName, format!("a parameter cannot be called {}", quoted(&name)))
                    .help("each use has an option of that name; choose another")
            }
            Self::TooManyParameters(most) => error(Code::TooLarge, format!("a definition takes at most {most} parameters")),
            Self::TooLarge => error(Code::TooLarge, "these definitions expand to too much".into()).help(format!(
                "they use each other at most {DEEPEST_USE} deep, and all their uses may stand for {} MB of Mist",
                MOST_EXPANDED >> 20
            )),
        }
    }
}
