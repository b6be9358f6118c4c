use std::ops::RangeInclusive;

use super::vocabulary::Keywords;
use super::{Context, Field, Keyword};
use crate::catalog::{Catalog, Species, fold};
use crate::diagnostic::{Code, Diagnostic, Fix, Suggestion, one_of, quoted, with_article};
use crate::source::Span;
use crate::syntax::TokenKind;

/// Something that does not fit the vocabulary.
pub enum BindError {
    Expected {
        what: &'static str,
        found: String,
        usage: String,
    },
    Unexpected {
        found: String,
        kind: Option<TokenKind>,
        of: Keyword,
    },
    NoStatement {
        found: String,
    },
    Dangling {
        mark: String,
    },
    RunOn {
        word: String,
    },
    CommaBetweenLines {
        ends_line: bool,
    },
    SecondBlock {
        of: Keyword,
    },
    SecondTitle,
    InPhase {
        word: String,
    },
    TooDeep,

    UnknownStatement {
        word: String,
        context: Context,
        guess: Option<Suggestion>,
    },
    UnknownOption {
        word: String,
        of: Keyword,
        takes: Keywords,
        guess: Option<Suggestion>,
    },
    Misplaced(Keyword),
    MisplacedOption {
        word: String,
        here: Option<Keyword>,
        on: Keywords,
    },
    OutsideItsPhrase {
        word: String,
        after: &'static str,
    },
    PlaceGiven {
        of_key: bool,
    },
    MissingAt {
        of: Keyword,
    },
    Lacks {
        of: Keyword,
        what: &'static str,
        usage: String,
    },
    Unmet {
        option: Field,
        needs: Field,
    },
    Repeated {
        what: String,
        first: Span,
    },
    Contradiction {
        words: [&'static str; 2],
        first: Span,
    },
    MixedJoins {
        first: Span,
    },

    UnknownValue {
        word: String,
        choices: Vec<&'static str>,
        guess: Option<Suggestion>,
    },
    UnknownWord {
        catalogs: &'static [Catalog],
        word: String,
        is_a: Option<Catalog>,
        guess: Option<Suggestion>,
    },
    QuotedWord {
        word: String,
    },
    TwoWords {
        joined: String,
    },
    PokedexNumber(Option<Species>),
    NumberFirst {
        swapped: String,
    },
    UnknownCode {
        word: String,
        guess: Option<Suggestion>,
    },
    CannotAllow(Code),
    Reserved {
        word: String,
    },
    OutOfRange {
        what: &'static str,
        range: RangeInclusive<i64>,
        found: String,
    },
    BadValue {
        rule: &'static str,
    },
    NoPercentSign {
        number: f64,
    },
    Backwards {
        swapped: String,
    },
    BadEscape {
        written: String,
    },
}

impl BindError {
    pub fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        let offer = |diagnostic, guess: Suggestion| guess.offer(diagnostic, &[span]);
        match self {
            Self::Expected { what, found, usage } => {
                error(Code::Expected, format!("expected {what}, found {found}")).help(format!("it is written `{usage}`"))
            }
            Self::Unexpected { found, kind, of } => unexpected(span, &found, kind, of),
            Self::NoStatement { found } => error(Code::Unexpected, format!("a statement cannot start with {found}"))
                .help("a statement starts with its keyword, and goes on only after a line that ends in `,` or `->`"),
            Self::Dangling { mark } => error(Code::Expected, format!("nothing follows this `{mark}`"))
                .help("finish the list, or remove it")
                .fix(Fix::new(format!("remove the `{mark}`"), span, "").safe_if(mark == ",")),
            Self::RunOn { word } => error(Code::Unexpected, format!("{} starts a new statement", quoted(&word)))
                .help("put it on a line of its own, or after a `;`")
                .fix(Fix::new("add a `;`", span.before(), "; ")),
            Self::CommaBetweenLines { ends_line } => {
                error(Code::Unexpected, "the Pokémon in a block are not parted by commas".into())
                    .help("write one a line, or part them with `;`")
                    .fix(Fix::new("end the line here", span, if ends_line { "" } else { ";" }).safe())
            }
            Self::SecondBlock { of } => error(Code::Unexpected, format!("{} has its block already", of.describe()))
                .help("of the options, only `team`, `script`, `from` and `else` take a block, and it comes right after the word"),
            Self::SecondTitle => error(Code::Unexpected, "a title is one text, and cannot have pages".into())
                .help("dialogue follows `say`, and a step's text follows `goal`"),
            Self::InPhase { word } => error(Code::MisplacedOption, format!("{word} cannot stand within a `from`"))
                .help("it is about all of their story, so write it outside this block"),
            Self::TooDeep => error(Code::TooLarge, "this chain of `else if` is too long".into())
                .help("split it into several `if`s"),

            Self::UnknownStatement { word, context, guess } => unknown_statement(span, &word, context, guess),
            Self::UnknownOption { word, of, takes, guess } => {
                let unknown = error(Code::UnknownKeyword, format!("{} has no option {}", of.describe(), quoted(&word)));
                match guess {
                    Some(guess) => offer(unknown, guess),
                    None => unknown.help(format!("it takes {}", words(Field::options(takes).map(Field::word)))),
                }
            }
            Self::Misplaced(keyword) => {
                let home = if keyword == Keyword::Row { &[Context::Sketch] } else { keyword.row().stands_in };
                let places = home.iter().filter(|&&context| context != Context::Key || home.len() == 1);
                error(Code::MisplacedStatement, format!("{} cannot stand here", keyword.describe()))
                    .help(format!("it belongs {}", one_of(places.map(|context| context.place()))))
                    .with(keyword.stands_in(Context::Game).then_some("is a `}` missing above?"), Diagnostic::help)
            }
            Self::MisplacedOption { word, here, on } => misplaced_option(span, &word, here, on),
            Self::OutsideItsPhrase { word, after } => {
                error(Code::MisplacedOption, format!("`{word}` cannot stand here")).help(format!("it comes right after {after}"))
            }
            Self::PlaceGiven { of_key } => error(Code::MisplacedOption, "this statement takes no place".into())
                .help(if of_key { "a key is wherever its character is drawn" } else { "a border runs round the whole map" }),
            Self::MissingAt { of } => error(Code::Expected, format!("{} needs the word `at` before this place", of.describe()))
                .help("write `at` before it")
                .fix(Fix::new("add `at`", span.before(), "at ").safe()),
            Self::Lacks { of, what, usage } => {
                error(Code::MissingOption, format!("{} needs {what}", of.describe())).help(format!("it is written `{usage}`"))
            }
            Self::Unmet { option, needs } => {
                error(Code::MissingOption, format!("`{}` means nothing without `{}`", option.word(), needs.word()))
                    .help(format!("add `{}`, or remove this", needs.usage()))
            }
            Self::Repeated { what, first } => error(Code::DuplicateOption, format!("{what} is given twice"))
                .label("again here")
                .related(first, "first given here")
                .help("keep one of them"),
            Self::Contradiction { words: [earlier, later], first } => {
                error(Code::Contradiction, format!("`{later}` cannot go with `{earlier}`"))
                    .related(first, format!("`{earlier}` is given here"))
                    .help("keep one of them")
            }
            Self::MixedJoins { first } => error(Code::Contradiction, "one `if` cannot have both `and` and `or`".into())
                .related(first, "the checks are joined here first")
                .help("put one `if` inside another"),

            Self::UnknownValue { word, choices, guess } => {
                error(Code::UnknownValue, format!("{} is not one of {}", quoted(&word), words(choices))).with(guess, offer)
            }
            Self::UnknownWord { catalogs, word, is_a, guess } => unknown_word(span, catalogs, &word, is_a, guess),
            Self::QuotedWord { word } => error(Code::Expected, "a name is written without quotes".into())
                .help(format!("write {}", quoted(&word)))
                .fix(Fix::write(span, &word).safe()),
            Self::NumberFirst { swapped } => error(Code::Expected, "the name comes first, and then the number".into())
                .help(format!("write `{swapped}`"))
                .fix(Fix::write(span, &swapped).safe()),
            Self::TwoWords { joined } => error(Code::Expected, "a name is one word, with `_` for its spaces".into())
                .help(format!("write `{joined}`"))
                .fix(Fix::write(span, &joined).safe()),
            Self::PokedexNumber(species) => {
                let name = species.map(|species| fold(species.key()));
                error(Code::PokedexNumber, "a species goes by its name, not by its number".into())
                    .with(name, |error, name| error.help(format!("write `{name}`")).fix(Fix::write(span, &name).safe()))
            }
            Self::UnknownCode { word, guess } => {
                error(Code::UnknownCode, format!("there is no check called {}", quoted(&word))).with(guess, offer)
            }
            Self::CannotAllow(code) => error(Code::NoEffect, format!("`{}` cannot be allowed", code.name()))
                .help("it would leave a hole in the city, so it has to be mended"),
            Self::Reserved { word } => error(Code::ReservedName, format!("{} cannot be a name", quoted(&word)))
                .help("`player`, `narrator` and `all` are reserved; choose another name"),
            Self::OutOfRange { what, range, found } => {
                error(Code::OutOfRange, format!("{what} is from {} to {}, not {}", range.start(), range.end(), quoted(&found)))
            }
            Self::BadValue { rule } => error(Code::OutOfRange, rule.into()),
            Self::NoPercentSign { number } => {
                // A city's JSON has a fraction, so 1 could be either.
                let percent = format!("{}%", if number < 1.0 { (number * 1e6).round() / 1e4 } else { number });
                let fix = Fix { safe: number != 1.0, ..Fix::write(span, &percent) };
                error(Code::Expected, "a rate is a percentage".into()).help(format!("write `{percent}`")).fix(fix)
            }
            Self::Backwards { swapped } => error(Code::OutOfRange, "a range goes from low to high".into())
                .help(format!("write `{swapped}`"))
                .fix(Fix::write(span, &swapped).safe()),
            Self::BadEscape { written } => error(Code::BadEscape, format!("{} is not an escape", quoted(&written)))
                .help("there are `\\\"`, `\\\\`, `\\n`, `\\t`, `\\r` and `\\u{…}`; for a backslash write `\\\\`")
                .with((written == "\\'").then(|| Fix::write(span, "'").safe()), Diagnostic::fix),
        }
    }
}

fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    one_of(words.into_iter().map(quoted))
}

fn unexpected(span: Span, found: &str, kind: Option<TokenKind>, of: Keyword) -> Diagnostic {
    let error = Diagnostic::new(Code::Unexpected, span, format!("{found} does not belong here"));
    match kind {
        Some(TokenKind::Text) if of.is_thing() => error.help("dialogue follows `say`"),
        Some(TokenKind::Comma) => {
            error.help("options are parted by spaces alone").fix(Fix::new("remove the `,`", span, ""))
        }
        Some(TokenKind::Pair) if of.is_brush() => {
            error.help("several areas are joined with `and`, and a line with `->`")
        }
        _ => error.help(format!("{} is written `{}`, and then its options", of.describe(), of.usage())),
    }
}

fn unknown_statement(span: Span, word: &str, context: Context, guess: Option<Suggestion>) -> Diagnostic {
    let error = Diagnostic::new(
        Code::UnknownKeyword,
        span,
        format!("{} means nothing {}", quoted(word), context.place()),
    );
    let known =
        Keyword::ALL.iter().filter(|keyword| keyword.stands_in(context)).map(|keyword| keyword.word());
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
    let owners: Vec<_> = on.iter().map(Keyword::describe).collect();
    if word == "else" {
        error.help("it comes right after the `}` of an `if` or an `ask`")
    } else if on == Keywords::of(&[Keyword::Member]) {
        error.help("it belongs to a team member, in a block: `team { ralts 9 moves growl }`")
    } else if owners.len() > MOST_NAMED {
        error.help("write it on the line of its own statement, or in that statement's block")
    } else if here.is_some_and(|here| here.row().holds == Context::Map) {
        error.help(format!("it belongs to {}: on that statement's line, or in its `{{ … }}`", one_of(owners)))
    } else {
        error.help(format!("it belongs to {}", one_of(owners)))
    }
}

fn unknown_word(
    span: Span,
    catalogs: &[Catalog],
    word: &str,
    is_a: Option<Catalog>,
    guess: Option<Suggestion>,
) -> Diagnostic {
    let wanted = one_of(catalogs.iter().map(|catalog| catalog.noun()));
    let message = match is_a {
        Some(other) => {
            format!("{} is {}, not {}", quoted(word), with_article(other.noun()), with_article(&wanted))
        }
        None => format!("there is no {wanted} called {}", quoted(word)),
    };
    let error = Diagnostic::new(Code::unknown(catalogs[0]), span, message);
    match (guess, catalogs[0]) {
        (Some(guess), _) => guess.offer(error, &[span]),
        (None, catalog @ (Catalog::Scene | Catalog::Nature)) => {
            error.help(format!("write {}", words(catalog.keys().iter().copied())))
        }
        (None, Catalog::Look) => {
            error.help("looks are such as `lass`, `hiker`, `scientist`, `elder_f` and `generic_m1`")
        }
        (None, Catalog::Item) => {
            error.help("a game cannot add items; it has those such as `potion`, `rare_candy` and `hm_cut`")
        }
        (None, _) => error.help("write its English name, with `_` for spaces"),
    }
}
