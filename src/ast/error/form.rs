use crate::ast::Keyword;
use crate::diagnostic::{Code, Diagnostic, Fix, Mistake, quoted};
use crate::source::Span;
use crate::syntax::TokenKind;

/// A token that is missing from a statement, or has no place in it.
pub enum FormError {
    Expected { what: &'static str, found: String, usage: String },
    Unexpected { found: String, kind: Option<TokenKind>, of: Keyword },
    NoStatement { found: String },
    Dangling { mark: String },
    RunOn { word: String },
    CommaBetweenLines { ends_line: bool },
    SecondBlock { of: Keyword },
    SecondTitle,
    InPhase { word: String },
    TooDeep,
    DeepBrackets,
}

impl Mistake for FormError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::Expected { what, found, usage } => {
                error(Code::Expected, format!("expected {what}, found {found}"))
                    .help(format!("it is written `{usage}`"))
            }
            Self::Unexpected { found, kind, of } => unexpected(span, &found, kind, of),
            Self::NoStatement { found } => {
                error(Code::Unexpected, format!("a statement cannot start with {found}")).help(
                    "a statement starts with its keyword, \
                     and goes on only after a line that ends in `,` or `->`",
                )
            }
            Self::Dangling { mark } => error(Code::Expected, format!("nothing follows this `{mark}`"))
                .help("finish the list, or remove it")
                .fix(Fix::new(format!("remove the `{mark}`"), span, "").safe_if(mark == ",")),
            Self::RunOn { word } => {
                error(Code::Unexpected, format!("{} starts a new statement", quoted(&word)))
                    .help("put it on a line of its own, or after a `;`")
                    .fix(Fix::new("add a `;`", span.before(), "; "))
            }
            Self::CommaBetweenLines { ends_line } => {
                error(Code::Unexpected, "the Pokémon in a block are not parted by commas".into())
                    .help("write one a line, or part them with `;`")
                    .fix(Fix::new("end the line here", span, if ends_line { "" } else { ";" }).safe())
            }
            Self::SecondBlock { of } => {
                error(Code::Unexpected, format!("{} has its block already", of.describe())).help(
                    "of the options, only `team`, `script`, `from` and `else` take a block, \
                     and it comes right after the word",
                )
            }
            Self::SecondTitle => error(Code::Unexpected, "a title is one text, and cannot have pages".into())
                .help("dialogue follows `say`, and a step's text follows `goal`"),
            Self::InPhase { word } => {
                error(Code::MisplacedOption, format!("{word} cannot stand within a `from`"))
                    .help("it is about all of their story, so write it outside this block")
            }
            Self::TooDeep => error(Code::TooLarge, "this cutscene is nested too deep".into())
                .help("split a chain of `else if` into several `if`s"),
            Self::DeepBrackets => error(Code::TooLarge, "these brackets are nested too deep".into()),
        }
    }
}

fn unexpected(span: Span, found: &str, kind: Option<TokenKind>, of: Keyword) -> Diagnostic {
    let error = Diagnostic::new(Code::Unexpected, span, format!("{found} does not belong here"));
    match kind {
        Some(TokenKind::Text) if of.is_thing() => error.help("dialogue follows `say`"),
        Some(TokenKind::Comma) => {
            error.help("options are parted by spaces alone").fix(Fix::new("remove the `,`", span, ""))
        }
        Some(TokenKind::Minus) => {
            error.help("an offset is added, `lab.front + (-1,0)`, and a line is drawn with `->`")
        }
        Some(TokenKind::OpenBracket | TokenKind::CloseBracket) => {
            error.help("brackets go only round checks, and round a pair of whole numbers: `(3, -1)`")
        }
        Some(TokenKind::Pair) if of.is_brush() => {
            error.help("several areas are joined with `and`, and a line with `->`")
        }
        _ => error.help(format!("{} is written `{}`, and then its options", of.describe(), of.usage())),
    }
}
