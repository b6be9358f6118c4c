use crate::diagnostic::{Code, Diagnostic, Mistake, quoted};
use crate::source::Span;

/// A PO file that cannot be read, or does not fit its game.
pub enum TextError {
    Malformed(String),
    Plural,
    Twice {
        first: Span,
    },
    /// `entry` is there but empty.
    Missing {
        text: String,
        entry: Option<Span>,
    },
    Fuzzy {
        original: Span,
    },
    Obsolete,
}

const UPDATE: &str = "write a new template with `mistc text`, and merge it in with Poedit or `msgmerge`";

impl Mistake for TextError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: &str| Diagnostic::new(code, span, message);
        match self {
            Self::Malformed(cause) => error(Code::BadTranslation, &format!("this is not a PO file: {cause}"))
                .help("`--text` takes a `.po` file that was made from what `mistc text` writes"),
            Self::Plural => {
                error(Code::BadTranslation, "no text of a game has plural forms").help("give it one `msgstr`")
            }
            Self::Twice { first } => error(Code::BadTranslation, "this entry is in the file twice")
                .related(first, "the first is here")
                .help("keep one of them"),
            Self::Missing { text, entry } => {
                let start = text.lines().next().unwrap_or_default();
                let missing = error(
                    Code::MissingTranslation,
                    &format!("{} is not translated, and stays as it is", quoted(start)),
                );
                match entry {
                    Some(entry) => missing.related(entry, "its entry is here").help("fill in its `msgstr`"),
                    None => missing.help(UPDATE),
                }
            }
            Self::Fuzzy { original } => error(
                Code::OutdatedTranslation,
                "this translation is marked as fuzzy, so it is not used",
            )
            .related(original, "the original is here")
            .help("check it against the original, and take off the mark, which Poedit calls \"Needs work\""),
            Self::Obsolete => error(
                Code::OutdatedTranslation,
                "the game no longer has this text, or another speaker has it",
            )
            .help(UPDATE),
        }
    }
}
