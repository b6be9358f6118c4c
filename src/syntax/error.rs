use super::MAX_NESTING;
use crate::diagnostic::{Code, Diagnostic, Fix, describe_character, plain_twin, quoted};
use crate::source::Span;

pub type Errors = Vec<(Span, SyntaxError)>;

/// Something that is wrong with a text whatever its words mean.
#[derive(Debug)]
pub enum SyntaxError {
    StrayCharacter,
    Apostrophe,
    BrokenRow {
        starts_line: bool,
    },
    Unquoted {
        what: &'static str,
    },
    WrongQuotes,
    UnclosedText,
    BadNumber,
    HashComment,
    BlockComment,
    Fence,
    /// At the `{`. `closes_at` is the end of the last statement that seems to belong to it.
    MissingClose {
        closes_at: Span,
        indent: Option<usize>,
    },
    /// At the end of the line that should open the block.
    MissingOpen {
        close: Span,
    },
    ExtraClose,
    /// At the `{`. `gap` lies between it and its statement.
    BraceOnItsOwnLine {
        gap: Span,
    },
    TooDeep,
}

impl SyntaxError {
    /// Whether the rest of its line is now in doubt.
    pub fn garbles_its_line(&self, written: &str) -> bool {
        match self {
            Self::WrongQuotes | Self::Fence => false,
            Self::BadNumber => meant_size(written).is_none(),
            _ => true,
        }
    }

    pub fn at(self, span: Span, text: &str) -> Diagnostic {
        let written = &text[span.bytes()];
        let error = |code, message: &str| Diagnostic::new(code, span, message);
        match self {
            Self::StrayCharacter => stray_character(span, written),
            Self::Apostrophe => error(Code::StrayCharacter, "a word cannot have an apostrophe")
                .help("leave it out, or put text between double quotes")
                .fix(Fix::write(span, &written.replace(['\'', '’'], ""))),
            Self::BrokenRow { starts_line: true } => {
                error(Code::StrayCharacter, "this sketch row has no closing `|`")
                    .help("end the row with a second `|`")
            }
            Self::BrokenRow { starts_line: false } => error(Code::StrayCharacter, "`|` has no meaning here")
                .help("a sketch row starts on a line of its own; checks are joined with `or`"),
            Self::Unquoted { what } => {
                error(Code::WrongQuotes, &format!("{what} stands between double quotes"))
                    .fix(Fix::write(span, &format!("\"{written}\"")).safe())
                    .help(format!("write `\"{written}\"`"))
            }
            Self::WrongQuotes => wrong_quotes(span, written),
            Self::UnclosedText => error(Code::UnclosedText, "this text has no closing `\"` on its line")
                .help(
                    "close each line's text; neighbouring texts are pages, \
                     `\\n` breaks a line and `\\\"` is a quote",
                )
                .fix(Fix::new("close the text", span.after(), "\"")),
            Self::BadNumber => bad_number(span, written),
            Self::HashComment => error(Code::WrongComment, "a comment starts with `//`, not `#`")
                .help("write `//`")
                .fix(Fix::write(span.part(0..1), "//").safe()),
            Self::BlockComment => error(Code::WrongComment, "Mist has no `/* … */` comments")
                .help("start each line of a comment with `//`"),
            Self::Fence => error(Code::NotMist, "this is a Markdown code fence, not Mist")
                .help("keep only what stands between the fences")
                .fix(Fix::new("remove the fence", span, "").safe()),
            Self::MissingClose { closes_at, indent } => {
                let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
                let brace =
                    indent.map_or(" }".into(), |indent| format!("{line_end}{}}}", " ".repeat(indent)));
                error(Code::MissingBrace, "this `{` is never closed")
                    .label("opened here")
                    .related(closes_at, "its `}` likely belongs after this")
                    .help("add the missing `}`")
                    .fix(Fix::new("add the `}`", closes_at, brace))
            }
            Self::MissingOpen { close } => {
                error(Code::MissingBrace, "this line seems to start a block, but has no `{`")
                    .related(close, "this has nothing to close")
                    .help("end the line with `{`")
                    .fix(Fix::new("add the `{`", span, " {"))
            }
            Self::ExtraClose => error(Code::ExtraBrace, "this `}` has no `{`")
                .help("remove it, or open the block that it was meant for")
                .fix(Fix::new("remove the `}`", span, "")),
            Self::BraceOnItsOwnLine { gap } => {
                let only_spaces = text[gap.bytes()].trim().is_empty();
                error(Code::Unexpected, "a block opens on the line of its statement")
                    .help("move the `{` up to the end of that line")
                    .with(only_spaces.then(|| Fix::new("move the `{` up", gap, " ").safe()), Diagnostic::fix)
            }
            Self::TooDeep => {
                error(Code::TooLarge, &format!("blocks are nested more than {MAX_NESTING} deep"))
            }
        }
    }
}

fn stray_character(span: Span, written: &str) -> Diagnostic {
    let character = written.chars().next().unwrap_or_default();
    let name = describe_character(character);
    if let Some(twin) = plain_twin(character) {
        return Diagnostic::new(Code::StrayCharacter, span, format!("{name} only looks like `{twin}`"))
            .help(format!("write `{twin}`"))
            .fix(Fix::write(span, &twin).safe());
    }
    let error = Diagnostic::new(Code::StrayCharacter, span, format!("{name} has no meaning in Mist"));
    match character {
        ':' | '=' => error.help("a value follows its keyword with only a space between: `facing left`"),
        '[' | ']' => error.help("a list has only commas: `sells potion, antidote`"),
        '&' | '!' => error.help("checks are joined with `and` or `or`, and turned round with `not`"),
        '“' | '”' | '„' | '’' => error.help("text stands between straight double quotes"),
        _ => error.help("remove it, or put text between double quotes"),
    }
    .fix(Fix::new("remove it", span, ""))
}

fn wrong_quotes(span: Span, written: &str) -> Diagnostic {
    let mut inner = written.chars();
    let kind = if inner.next() == Some('\'') { "single" } else { "curly" };
    inner.next_back();
    let straight = format!("\"{}\"", inner.as_str());
    Diagnostic::new(
        Code::WrongQuotes,
        span,
        format!("text stands between straight double quotes, not {kind} ones"),
    )
    .help(format!("write {}", quoted(&straight)))
    .fix(Fix::new("use straight double quotes", span, &straight).safe_if(!inner.as_str().contains('"')))
}

fn bad_number(span: Span, written: &str) -> Diagnostic {
    let error = Diagnostic::new(
        Code::BadNumber,
        span,
        format!("{} is not a number, a size or a range", quoted(written)),
    );
    match meant_size(written).or_else(|| joined_by(written, &["...", "-"], "..")) {
        Some(meant) => error.help(format!("write `{meant}`")).fix(Fix::write(span, &meant).safe()),
        None => error.help("they look like `4`, `40x30` and `2..4`; a name starts with a letter"),
    }
}

/// `2x3` for `2X3` and the like.
pub fn meant_size(written: &str) -> Option<String> {
    joined_by(written, &["X", "×", "*", "х"], "x")
}

fn joined_by(written: &str, signs: &[&str], proper: &str) -> Option<String> {
    let is_whole = |digits: &str| digits.parse::<u32>().is_ok();
    let (first, second) = signs.iter().find_map(|sign| written.split_once(sign))?;
    (is_whole(first) && is_whole(second)).then(|| format!("{first}{proper}{second}"))
}
