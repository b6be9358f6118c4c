use super::choices::MOST_ANSWERS;
use crate::ast::Keyword;
use crate::catalog::limits;
use crate::diagnostic::{Code, Diagnostic, Mistake, counted, describe_character};
use crate::source::Span;

/// A short form that stands for nothing.
pub enum PatternError {
    StepInStamp(Keyword),
    FarPadInStamp,
    UnpairedPad(char),
    TooManyAnswers,
    NoAnswers,
    TooManyPorts,
    LonelyPort,
    OpensNothing,
    /// The number of choices that there are.
    NoSuchChoice(usize),
}

impl Mistake for PatternError {
    fn at(self, span: Span) -> Diagnostic {
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::StepInStamp(keyword) => error(Code::MissingOption, format!("in a stamp, {} needs `completes`", keyword.describe()))
                .help("each copy has to remember for itself: give the stamp `takes step NAME`, and each use a `flag`"),
            Self::FarPadInStamp => error(Code::MisplacedOption, "a pad in a stamp cannot lead to another map".into())
                .help("write a `hole` each way, or put the pad on the map itself"),
            Self::UnpairedPad(key) => error(Code::BadShape, format!("the pad {} must be drawn exactly twice, and lead nowhere else", describe_character(key)))
                .help("give each pair a character of its own; a `hole` takes any number of tiles, `to` and `arrive`"),
            Self::TooManyAnswers => error(Code::TooLarge, format!("there can be at most {MOST_ANSWERS} answers"))
                .help("players are asked about each in turn, so group them under a first question"),
            Self::NoAnswers => error(Code::MissingOption, "there is nothing to choose from".into())
                .help("add some such as `answer \"Tea?\" { … }`"),
            Self::TooManyPorts => error(Code::TooLarge, format!("a ferry can have at most {} ports", limits::INNER_MAPS)),
            Self::LonelyPort => error(Code::MissingOption, "a ferry needs two ports or more".into())
                .help("add `port MAP at PLACE` for each"),
            Self::OpensNothing => error(Code::MissingOption, "this switch does nothing".into())
                .help("add `opens AREA`, or `completes STEP` for gates elsewhere"),
            Self::NoSuchChoice(0) => error(Code::MissingOption, "an answer by number needs `choices`".into())
                .help("add `choices \"One?\", \"Another?\"`, or write `answer yes` or `answer no`"),
            Self::NoSuchChoice(choices) => error(Code::OutOfRange, format!("this quiz has {}", counted(choices, "choice")))
                .help(format!("write the number of the right one, from 1 to {choices}")),
        }
    }
}
