//! Finds the likely place of a missing or extra brace.
//!
//! Only a file whose braces do not balance is looked at, so indentation never changes what a valid
//! file means.

use super::error::{Errors, SyntaxError};
use super::{Token, TokenKind};
use crate::source::Span;

/// Returns the tokens with their braces balanced, and one error for each declaration where they were not.
pub fn balance(
    tokens: Vec<Token>,
    text: &str,
    starts_declaration: fn(&str) -> bool,
    garbled: &[Span],
    errors: &mut Errors,
) -> Vec<Token> {
    if is_balanced(&tokens) {
        return tokens;
    }
    let mut repaired = Vec::with_capacity(tokens.len());
    for declaration in declarations(&tokens, text, starts_declaration) {
        if is_balanced(declaration) {
            repaired.extend(declaration);
            continue;
        }
        let mut repairer = Repairer::new(declaration, text);
        repairer.run();
        // A garbled line has had its error, and may well have swallowed the brace.
        let whole = declaration[0].span.to(declaration[declaration.len() - 1].span);
        let next_garbled = garbled.get(garbled.partition_point(|line| line.end < whole.start));
        if next_garbled.is_none_or(|line| line.start >= whole.end) {
            errors.extend(repairer.error.take());
        }
        repaired.extend(repairer.finish());
    }
    repaired
}

fn change_of_depth(token: &Token) -> isize {
    isize::from(token.kind == TokenKind::Open) - isize::from(token.kind == TokenKind::Close)
}

fn is_balanced(tokens: &[Token]) -> bool {
    let deepen = |depth: isize, token| Some(depth + change_of_depth(token)).filter(|&depth| depth >= 0);
    tokens.iter().try_fold(0, deepen) == Some(0)
}

/// Cuts the tokens before each keyword of the top level that stands in column 0.
fn declarations<'t>(
    tokens: &'t [Token],
    text: &str,
    starts_declaration: fn(&str) -> bool,
) -> Vec<&'t [Token]> {
    let mut pieces = Vec::new();
    let (mut start, mut depth, mut indented) = (0, 0, false);
    for (index, pair) in tokens.windows(2).enumerate() {
        depth += change_of_depth(&pair[0]);
        if pair[0].kind != TokenKind::LineEnd || pair[1].is_trivia() {
            continue;
        }
        let in_column_0 = pair[0].span.end == pair[1].span.start;
        // An author who indents nothing has the steps of a quest there too.
        let in_quest =
            depth > 0 && !indented && tokens[start].text(text) == "quest" && pair[1].text(text) == "step";
        indented |= !in_column_0;
        if in_column_0 && starts_declaration(pair[1].text(text)) && !in_quest {
            pieces.push(&tokens[start..=index]);
            (start, depth, indented) = (index + 1, 0, false);
        }
    }
    pieces.push(&tokens[start..]);
    pieces
}

/// A line of text that has something on it, by the positions of its first and last token.
#[derive(Clone, Copy)]
struct TextLine {
    first: usize,
    last: usize,
    /// That of the line where its statement starts.
    indent: usize,
}

struct Repairer<'t> {
    tokens: &'t [Token],
    lines: Vec<TextLine>,
    /// How many more blocks are opened than closed, of what is still to be repaired.
    surplus: isize,
    /// The position of each open block's brace, and the number of its line.
    open: Vec<(usize, usize)>,
    /// Braces to put after a token.
    added: Vec<(usize, TokenKind)>,
    dropped: Vec<usize>,
    error: Option<(Span, SyntaxError)>,
}

impl<'t> Repairer<'t> {
    fn new(tokens: &'t [Token], text: &str) -> Self {
        let mut lines: Vec<TextLine> = Vec::new();
        let mut starts_line = true;
        for (index, token) in tokens.iter().enumerate() {
            starts_line |= token.kind == TokenKind::LineEnd;
            match lines.last_mut() {
                _ if token.is_trivia() => continue,
                Some(line) if !starts_line => line.last = index,
                previous => {
                    let continues = |line: &&mut TextLine| {
                        token.kind == TokenKind::Text
                            || matches!(tokens[line.last].kind, TokenKind::Comma | TokenKind::Arrow)
                    };
                    let own_indent =
                        || text[..token.span.bytes().start].chars().rev().take_while(|&c| c != '\n').count();
                    let indent = previous.filter(continues).map_or_else(own_indent, |line| line.indent);
                    lines.push(TextLine { first: index, last: index, indent });
                }
            }
            starts_line = false;
        }
        let surplus = tokens.iter().map(change_of_depth).sum();
        Self { tokens, lines, surplus, open: Vec::new(), added: Vec::new(), dropped: Vec::new(), error: None }
    }

    fn run(&mut self) {
        for number in 0..self.lines.len() {
            while self.surplus > 0 && self.has_outlived_its_block(number) {
                self.close_after(number - 1);
            }
            for index in self.lines[number].first..=self.lines[number].last {
                match self.tokens[index].kind {
                    TokenKind::Open => self.open.push((index, number)),
                    TokenKind::Close if self.is_surplus_close(index, number) => {
                        self.repair_close(index, number)
                    }
                    TokenKind::Close => drop(self.open.pop()),
                    _ => {}
                }
            }
        }
        while !self.open.is_empty() {
            self.close_after(self.lines.len() - 1);
        }
    }

    fn starts_with_close(&self, number: usize) -> bool {
        self.tokens[self.lines[number].first].kind == TokenKind::Close
    }

    /// Whether a line is indented as if the innermost block had ended before it.
    fn has_outlived_its_block(&self, number: usize) -> bool {
        let Some(&(brace, opened)) = self.open.last() else { return false };
        let (opener, line) = (self.lines[opened], self.lines[number]);
        let indents_its_content = brace < opener.last || self.lines[opened + 1].indent > opener.indent;
        if self.starts_with_close(number) {
            line.indent < opener.indent
        } else {
            line.indent <= opener.indent && (indents_its_content || opener.indent > 0)
        }
    }

    fn close_after(&mut self, number: usize) {
        let Some((brace, opened)) = self.open.pop() else { return };
        let last = self.lines[number].last;
        let indent = (opened < number).then_some(self.lines[opened].indent);
        let missing = SyntaxError::MissingClose { closes_at: self.tokens[last].span.after(), indent };
        self.error.get_or_insert((self.tokens[brace].span, missing));
        self.added.push((last, TokenKind::Close));
        self.surplus -= 1;
    }

    /// Whether a `}` closes nothing, or a block that by the indentation goes on after it.
    fn is_surplus_close(&self, index: usize, number: usize) -> bool {
        let Some(&(_, opened)) = self.open.last() else { return true };
        let (opener, line) = (self.lines[opened], self.lines[number]);
        let goes_on = |next: &TextLine| {
            next.indent > opener.indent || next.indent == opener.indent && self.starts_with_close(number + 1)
        };
        let misplaced = if index == line.first {
            line.indent > opener.indent
        } else {
            self.lines.get(number + 1).is_some_and(goes_on)
        };
        self.surplus < 0 && opened < number && misplaced
    }

    fn repair_close(&mut self, index: usize, number: usize) {
        let close = self.tokens[index].span;
        self.surplus += 1;
        let may_lack_open = self.error.is_none() && index == self.lines[number].first;
        let opener = if may_lack_open { self.opener_of(number) } else { None };
        match opener {
            Some(opener) => {
                self.error =
                    Some((self.tokens[opener.last].span.after(), SyntaxError::MissingOpen { close }));
                self.added.push((opener.last, TokenKind::Open));
            }
            None => {
                self.error.get_or_insert((close, SyntaxError::ExtraClose));
                self.dropped.push(index);
            }
        }
    }

    /// The line that the `}` which starts a line lines up with, if it lacks its `{`.
    fn opener_of(&self, number: usize) -> Option<TextLine> {
        let indent = self.lines[number].indent;
        let above = self.lines[..number].iter().rposition(|line| line.indent <= indent)?;
        let opener = self.lines[above];
        let ends_in_brace = matches!(self.tokens[opener.last].kind, TokenKind::Open | TokenKind::Close);
        (opener.indent == indent && above + 1 < number && !ends_in_brace).then_some(opener)
    }

    fn finish(mut self) -> Vec<Token> {
        self.added.sort_by_key(|&(after, _)| after);
        let (mut added, mut dropped) =
            (self.added.into_iter().peekable(), self.dropped.into_iter().peekable());
        let mut tokens = Vec::with_capacity(self.tokens.len());
        for (index, &token) in self.tokens.iter().enumerate() {
            tokens.push(
                dropped.next_if_eq(&index).map_or(token, |_| Token { kind: TokenKind::Stray, ..token }),
            );
            while let Some((_, kind)) = added.next_if(|&(after, _)| after == index) {
                tokens.push(Token { kind, span: token.span.after() });
            }
        }
        tokens
    }
}
