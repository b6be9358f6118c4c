//! From text to a lossless tree of statements, which knows no keyword and recovers at every line.

mod braces;
mod error;
mod format;
mod lexer;
mod recovery;
mod token;
mod tree;

use error::SyntaxError;
pub use format::format;
pub use token::{Token, TokenKind};
pub use tree::{Block, Line, MAX_NESTING, Part};

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

/// One parsed file.
#[derive(Debug, Default)]
pub struct Tree {
    pub file: FileId,
    /// Every token, comments and line ends included. Only spaces lie between them.
    pub tokens: Vec<Token>,
    pub lines: Vec<Line>,
    /// The lines of text that could not be read properly. Nothing more should be said about them.
    pub garbled: Vec<Span>,
}

/// Whether a text is one word and nothing else.
pub fn is_word(text: &str) -> bool {
    let mut errors = Vec::new();
    let tokens = lexer::lex(FileId::default(), text, 0, &mut errors).tokens;
    errors.is_empty()
        && matches!(tokens[..], [only] if only.kind == TokenKind::Word && only.text(text) == text)
}

/// Parses any text. `starts_declaration` tells the keywords of the top level, which help to find a
/// missing brace.
pub fn parse(
    file: FileId,
    text: &str,
    starts_declaration: fn(&str) -> bool,
    report: &mut Vec<Diagnostic>,
) -> Tree {
    parse_from(0, file, text, starts_declaration, report)
}

/// [`parse`], passing over all before `start`, which is where a statement of the top level starts.
pub fn parse_from(
    start: usize,
    file: FileId,
    text: &str,
    starts_declaration: fn(&str) -> bool,
    report: &mut Vec<Diagnostic>,
) -> Tree {
    let mut errors = Vec::new();
    let lexer::Lexed { tokens, garbled, .. } = lexer::lex(file, text, start, &mut errors);
    let tokens = braces::balance(tokens, text, starts_declaration, &garbled, &mut errors);
    let lines = tree::build(&tokens, text, &mut errors);
    let (fences, others): (Vec<_>, Vec<_>) =
        errors.into_iter().partition(|(_, error)| matches!(error, SyntaxError::Fence));
    let diagnose = |(span, error): (Span, SyntaxError)| error.at(span, text);
    report.extend(others.into_iter().map(diagnose));
    // The fences at both ends of a pasted text are one mistake.
    report.extend(fences.into_iter().map(diagnose).reduce(Diagnostic::merged));
    Tree { file, tokens, lines, garbled }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{ProptestConfig, prop_assert, proptest};
    use proptest::test_runner::RngSeed;

    use super::{Line, Part, parse};
    use crate::source::FileId;

    /// The statements of a text, parted by `/`, with a space between all parts.
    fn outline(text: &str) -> String {
        fn show(lines: &[Line], text: &str) -> String {
            let part = |part: &Part| match part {
                Part::Token { token, .. } => token.text(text).to_owned(),
                Part::Block(block) => format!("{{{}}}", show(&block.lines, text)),
            };
            let line = |line: &Line| line.parts.iter().map(part).collect::<Vec<_>>().join(" ");
            lines.iter().map(line).collect::<Vec<_>>().join(" / ")
        }
        show(&parse(FileId::default(), text, |word| word == "map", &mut Vec::new()).lines, text)
    }

    #[test]
    fn a_statement_ends_with_its_line_unless_it_is_continued() {
        assert_eq!(outline("a; b // c\nd"), "a / b / d");
        assert_eq!(outline("a b,\n c ->\n d\ne"), "a b , c -> d / e");
        assert_eq!(outline("say \"a\"\n\n// c\n  \"b\"\nd"), "say \"a\" \"b\" / d");
        assert_eq!(outline("if a { b }\nelse { c }\nd\nelse"), "if a {b} else {c} / d / else");
    }

    #[test]
    fn literals_are_single_tokens() {
        assert_eq!(
            outline("a-b->c.d+(-1, 2) 3, 4 5x6 7..8 9.5% -1"),
            "a-b -> c . d + (-1, 2) 3, 4 5x6 7..8 9.5% -1"
        );
        assert_eq!(outline("s {\n |a|\" //| // c\n}"), "s {|a|\" //|}");
    }

    #[test]
    fn braces_are_repaired_where_the_indentation_points() {
        assert_eq!(outline("map {\n  a {\n    b\n  c\n}\nmap"), "map {a {b} / c} / map");
        assert_eq!(outline("map {\n  a\n    b\n  }\n  c\n}"), "map {a {b} / c}");
        assert_eq!(outline("map {\n  a }\n  b\n}"), "map {a / b}");
        assert_eq!(outline("map {\na {\nb\nmap {}"), "map {a {b}} / map {}");
        assert_eq!(outline("map \"a {\n  b\n}"), "map \"a {b}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn only_spaces_lie_between_tokens(text in r#"([a-c0-2 \n\r\t{};,."|/#'x>(\\)“é-]|\PC){0,80}"#) {
            let mut end = 0;
            let is_space = |character: char| character != '\n' && character.is_whitespace() || "\u{200b}\u{feff}".contains(character);
            for token in parse(FileId::default(), &text, |word| word == "a", &mut Vec::new()).tokens {
                prop_assert!(text[end..token.span.bytes().start].chars().all(is_space));
                end = token.span.bytes().end;
            }
            prop_assert!(text[end..].chars().all(is_space));
        }
    }
}
