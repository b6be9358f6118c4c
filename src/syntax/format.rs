//! The one style of Mist. Only the spaces between tokens change, and runs of empty lines.

use super::{Token, TokenKind, Tree};

const INDENT: &str = "  ";

/// One line of text.
struct TextLine<'t> {
    tokens: &'t [Token],
    /// In levels.
    indent: usize,
    /// `None` for the last line of a file that does not end in one.
    end: Option<&'static str>,
}

/// The tree must have been parsed from `text` without an error.
pub fn format(tree: &Tree, text: &str) -> String {
    let mut lines = text_lines(&tree.tokens, text);
    indent(&mut lines);
    let usual_end = lines.first().and_then(|line| line.end).unwrap_or("\n");
    let (mut formatted, mut gap) = (String::with_capacity(text.len()), None);
    for line in &lines {
        if line.tokens.is_empty() {
            gap = gap.or(line.end).filter(|_| !formatted.is_empty());
            continue;
        }
        formatted.extend(gap.take());
        formatted.extend(std::iter::repeat_n(INDENT, line.indent));
        write_tokens(line.tokens, text, &mut formatted);
        formatted.push_str(line.end.unwrap_or(usual_end));
    }
    formatted
}

fn text_lines<'t>(tokens: &'t [Token], text: &str) -> Vec<TextLine<'t>> {
    let lines = tokens.split_inclusive(|token| token.kind == TokenKind::LineEnd).map(|line| match line {
        [tokens @ .., Token { kind: TokenKind::LineEnd, span }] => {
            let end = if text[..span.bytes().start].ends_with('\r') { "\r\n" } else { "\n" };
            TextLine { tokens, indent: 0, end: Some(end) }
        }
        tokens => TextLine { tokens, indent: 0, end: None },
    });
    lines.collect()
}

/// A block lies one level in from the line of its statement, and so do the lines that carry a statement on.
fn indent(lines: &mut [TextLine]) {
    // For each open block, the indent of its statement.
    let mut open: Vec<usize> = Vec::new();
    let (mut statement, mut previous, mut first_comment) = (0, TokenKind::LineEnd, 0);
    for number in 0..lines.len() {
        let mut kinds = lines[number]
            .tokens
            .iter()
            .map(|token| token.kind)
            .filter(|&kind| kind != TokenKind::Comment)
            .peekable();
        let Some(&first) = kinds.peek() else { continue };
        let inner = open.last().map_or(0, |outer| outer + 1);
        let is_awaited = matches!(previous, TokenKind::Comma | TokenKind::Arrow);
        let (own, of_comments) = match first {
            TokenKind::Close => (open.last().copied().unwrap_or(0), inner),
            _ if is_awaited || first == TokenKind::Text => (statement + 1, statement + 1),
            _ => (inner, inner),
        };
        if first == TokenKind::Close || !is_awaited && first != TokenKind::Text {
            statement = own;
        }
        for kind in kinds {
            match kind {
                TokenKind::Open => open.push(statement),
                TokenKind::Close => statement = open.pop().unwrap_or(0),
                _ => {}
            }
            previous = kind;
        }
        for comment in &mut lines[first_comment..number] {
            comment.indent = of_comments;
        }
        (lines[number].indent, first_comment) = (own, number + 1);
    }
}

fn write_tokens(tokens: &[Token], text: &str, out: &mut String) {
    let kind_at = |position: usize| tokens.get(position).map(|token| token.kind);
    for (position, token) in tokens.iter().enumerate() {
        let before = position.checked_sub(1).map(|before| tokens[before]);
        let is_spaced = |before: &Token| is_spaced(before.kind, token.kind, kind_at(position + 1));
        out.extend(before.filter(is_spaced).map(|_| ' '));
        let written = token.text(text);
        match token.kind {
            TokenKind::Pair | TokenKind::Range => {
                // The grammar knows no keywords, so it reads `caps 14, 20` as a pair too.
                let is_list = kind_at(position + 1) == Some(TokenKind::Comma)
                    || before
                        .is_some_and(|before| before.kind == TokenKind::Comma || before.text(text) == "caps");
                for character in written.chars().filter(char::is_ascii_graphic) {
                    out.push(character);
                    out.extend((is_list && character == ',').then_some(' '));
                }
            }
            TokenKind::Comment => out.push_str(written.trim_end()),
            _ => out.push_str(written),
        }
    }
}

fn is_spaced(before: TokenKind, token: TokenKind, next: Option<TokenKind>) -> bool {
    use TokenKind::{Close, CloseBracket, Comma, Dot, Dots, Number, Open, OpenBracket, Semicolon, Word};
    match (before, token) {
        (Number, Dots) => next != Some(Word),
        (_, Comma | Semicolon | CloseBracket) | (Open, Close) | (OpenBracket, Word | OpenBracket) => false,
        (Word, Dot | Dots) | (Dot, Word) | (Dots, Word | Number) => false,
        _ => true,
    }
}
