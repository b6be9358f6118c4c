use std::ops::RangeInclusive;

use super::words;
use crate::catalog::{Catalog, Species, fold};
use crate::diagnostic::{Code, Diagnostic, Fix, Mistake, Suggestion, one_of, quoted, with_article};
use crate::source::Span;

/// A word, a number or a text that its argument or option cannot take.
pub enum ValueError {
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

impl Mistake for ValueError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        let offer = |diagnostic, guess: Suggestion| guess.offer(diagnostic, &[span]);
        match self {
            Self::UnknownValue { word, choices, guess } => {
                error(Code::UnknownValue, format!("{} is not one of {}", quoted(&word), words(choices)))
                    .with(guess, offer)
            }
            Self::UnknownWord { catalogs, word, is_a, guess } => {
                unknown_word(span, catalogs, &word, is_a, guess)
            }
            Self::QuotedWord { word } => error(Code::Expected, "a name is written without quotes".into())
                .help(format!("write {}", quoted(&word)))
                .fix(Fix::write(span, &word).safe()),
            Self::NumberFirst { swapped } => {
                error(Code::Expected, "the name comes first, and then the number".into())
                    .help(format!("write `{swapped}`"))
                    .fix(Fix::write(span, &swapped).safe())
            }
            Self::TwoWords { joined } => {
                error(Code::Expected, "a name is one word, with `_` for its spaces".into())
                    .help(format!("write `{joined}`"))
                    .fix(Fix::write(span, &joined).safe())
            }
            Self::PokedexNumber(species) => {
                let name = species.map(|species| fold(species.key()));
                error(Code::PokedexNumber, "a species goes by its name, not by its number".into())
                    .with(name, |error, name| {
                        error.help(format!("write `{name}`")).fix(Fix::write(span, &name).safe())
                    })
            }
            Self::UnknownCode { word, guess } => {
                error(Code::UnknownCode, format!("there is no check called {}", quoted(&word)))
                    .with(guess, offer)
            }
            Self::CannotAllow(code) => error(Code::NoEffect, format!("`{}` cannot be allowed", code.name()))
                .help("it would leave a hole in the city, so it has to be mended"),
            Self::Reserved { word } => {
                error(Code::ReservedName, format!("{} cannot be a name", quoted(&word)))
                    .help("`player`, `narrator` and `all` are reserved; choose another name")
            }
            Self::OutOfRange { what, range, found } => error(
                Code::OutOfRange,
                format!("{what} is from {} to {}, not {}", range.start(), range.end(), quoted(&found)),
            ),
            Self::BadValue { rule } => error(Code::OutOfRange, rule.into()),
            Self::NoPercentSign { number } => {
                // A city's JSON has a fraction, so 1 could be either.
                let percent =
                    format!("{}%", if number < 1.0 { (number * 1e6).round() / 1e4 } else { number });
                let fix = Fix { safe: number != 1.0, ..Fix::write(span, &percent) };
                error(Code::Expected, "a rate is a percentage".into())
                    .help(format!("write `{percent}`"))
                    .fix(fix)
            }
            Self::Backwards { swapped } => error(Code::OutOfRange, "a range goes from low to high".into())
                .help(format!("write `{swapped}`"))
                .fix(Fix::write(span, &swapped).safe()),
            Self::BadEscape { written } => {
                error(Code::BadEscape, format!("{} is not an escape", quoted(&written)))
                    .help(
                        "there are `\\\"`, `\\\\`, `\\n`, `\\t`, \
                         `\\r` and `\\u{…}`; for a backslash write `\\\\`",
                    )
                    .with((written == "\\'").then(|| Fix::write(span, "'").safe()), Diagnostic::fix)
            }
        }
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
        (None, Catalog::Item) if is_a == Some(Catalog::Species) => {
            error.help("a Pokémon can be given with `give SPECIES LEVEL`, but never taken, traded or sold")
        }
        (None, Catalog::Item) => {
            error.help("a game cannot add items; it has those such as `potion`, `rare_candy` and `hm_cut`")
        }
        (None, _) => error.help("write its English name, with `_` for spaces"),
    }
}
