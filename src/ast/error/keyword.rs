use super::words;
use crate::ast::{Context, Field, Keyword, Keywords};
use crate::diagnostic::{Code, Diagnostic, Fix, Mistake, Suggestion, one_of, quoted};
use crate::source::Span;

/// A statement or an option that is unknown, out of place, missing or one too many.
pub enum KeywordError {
    UnknownStatement { word: String, context: Context, guess: Option<Suggestion> },
    UnknownOption { word: String, of: Keyword, takes: Vec<String>, guess: Option<Suggestion> },
    Misplaced(Keyword),
    MisplacedOption { word: String, here: Option<Keyword>, on: Keywords },
    OutsideItsPhrase { word: String, after: &'static str },
    PlaceGiven { of_key: bool },
    MissingAt { of: Keyword },
    Lacks { of: Keyword, what: &'static str, usage: String },
    LacksOption { of: Keyword, option: Field },
    Unmet { option: Field, needs: Field },
    Repeated { what: String, first: Span },
    Contradiction { words: [&'static str; 2], first: Span },
}

impl Mistake for KeywordError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::UnknownStatement { word, context, guess } => unknown_statement(span, &word, context, guess),
            Self::UnknownOption { word, of, takes, guess } => {
                let unknown =
                    error(Code::UnknownKeyword, format!("{} has no option {}", of.describe(), quoted(&word)));
                match guess {
                    Some(guess) => guess.offer(unknown, &[span]),
                    None => unknown.help(format!("it takes {}", words(takes.iter().map(String::as_str)))),
                }
            }
            Self::Misplaced(keyword) => {
                let home = if keyword == Keyword::Row { &[Context::Sketch] } else { keyword.row().stands_in };
                let places = home.iter().filter(|&&context| context != Context::Key || home.len() == 1);
                error(Code::MisplacedStatement, format!("{} cannot stand here", keyword.describe()))
                    .help(format!("it belongs {}", one_of(places.map(|context| context.place()))))
                    .with(
                        keyword.stands_in(Context::Game).then_some("is a `}` missing above?"),
                        Diagnostic::help,
                    )
            }
            Self::MisplacedOption { word, here, on } => misplaced_option(span, &word, here, on),
            Self::OutsideItsPhrase { word, after } => {
                error(Code::MisplacedOption, format!("`{word}` cannot stand here"))
                    .help(format!("it comes right after {after}"))
            }
            Self::PlaceGiven { of_key } => {
                error(Code::MisplacedOption, "this statement takes no place".into()).help(if of_key {
                    "a key is wherever its character is drawn, and a generator chooses for a `place`"
                } else {
                    "a border runs round the whole map"
                })
            }
            Self::MissingAt { of } => {
                error(Code::Expected, format!("{} needs the word `at` before this place", of.describe()))
                    .help("write `at` before it")
                    .fix(Fix::new("add `at`", span.before(), "at ").safe())
            }
            Self::Lacks { of, what, usage } => {
                error(Code::MissingOption, format!("{} needs {what}", of.describe()))
                    .help(format!("it is written `{usage}`"))
            }
            Self::LacksOption { of, option } => {
                error(Code::MissingOption, format!("{} needs `{}`", of.describe(), option.word()))
                    .help(format!("add `{}`", option.usage()))
            }
            Self::Unmet { option, needs } => error(
                Code::MissingOption,
                format!("`{}` means nothing without `{}`", option.word(), needs.word()),
            )
            .help(format!("add `{}`, or remove this", needs.usage())),
            Self::Repeated { what, first } => error(Code::DuplicateOption, format!("{what} is given twice"))
                .label("again here")
                .related(first, "first given here")
                .help("keep one of them"),
            Self::Contradiction { words: [earlier, later], first } => {
                error(Code::Contradiction, format!("`{later}` cannot go with `{earlier}`"))
                    .related(first, format!("`{earlier}` is given here"))
                    .help("keep one of them")
            }
        }
    }
}

fn unknown_statement(span: Span, word: &str, context: Context, guess: Option<Suggestion>) -> Diagnostic {
    let error = Diagnostic::new(
        Code::UnknownKeyword,
        span,
        format!("{} means nothing {}", quoted(word), context.place()),
    );
    let known =
        Keyword::all().iter().filter(|keyword| keyword.stands_in(context)).map(|keyword| keyword.word());
    match (guess, context) {
        (Some(guess), _) => guess.offer(error, &[span]),
        (None, Context::Map | Context::Key) => error.help("it is no brush, stamp, person, thing or option"),
        (None, Context::Numbers) => error.help("its rows hold only numbers"),
        (None, _) => error.help(format!("a statement here starts with {}", words(known))),
    }
}

fn misplaced_option(span: Span, word: &str, here: Option<Keyword>, on: Keywords) -> Diagnostic {
    const MOST_NAMED: usize = 12;
    let message = match here {
        Some(here) => format!("`{word}` is not an option of {}", here.describe()),
        None => format!("`{word}` is an option, and needs a statement to belong to"),
    };
    let error = Diagnostic::new(Code::MisplacedOption, span, message);
    let is_named = |owner: &Keyword| on.iter().count() <= MOST_NAMED || !owner.yields();
    let owners: Vec<_> = on.iter().filter(is_named).map(Keyword::describe).collect();
    if word == "else" {
        error.help("it comes right after the `}` of an `if` or an `ask`")
    } else if on == Keywords::of(&[Keyword::Member]) {
        error.help("it belongs to a team member, in a block: `team { ralts 9 moves growl; onix 12 held oran_berry }`")
    } else if owners.len() > MOST_NAMED {
        error.help("write it on the line of its own statement, or in that statement's block")
    } else if here.is_some_and(|here| here.row().holds == Context::Map) {
        error.help(format!("it belongs to {}: on that statement's line, or in its `{{ … }}`", one_of(owners)))
    } else {
        error.help(format!("it belongs to {}", one_of(owners)))
    }
}
