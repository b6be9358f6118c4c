//! Runs the grammar, and turns what it finds into tokens.

use pest::Parser;

use super::error::{Errors, SyntaxError};
use super::recovery::{self, Malformed};
use super::{Token, TokenKind};
use crate::source::{FileId, Span};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/mist.pest"]
struct Grammar;

/// No rule spans lines, so pest gets this many bytes of them at a time, and its memory stays small.
const BATCH: usize = 8 * 1024;

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub garbled: Vec<Span>,
    /// The position of the present line's first token.
    line_start: usize,
}

pub fn lex(file: FileId, text: &str, mut start: usize, errors: &mut Errors) -> Lexed {
    let mut lexed = Lexed::default();
    while start < text.len() {
        let line_end = text.as_bytes().iter().skip(start + BATCH).position(|&byte| byte == b'\n');
        let batch = Span::new(file, start..line_end.map_or(text.len(), |end| start + BATCH + end + 1));
        // The grammar accepts any text, so an error here means that pest gave up for want of stack.
        match Grammar::parse(Rule::lines, &text[batch.bytes()]) {
            Ok(pairs) => {
                for pair in pairs.flatten() {
                    let span = batch.part(pair.as_span().start()..pair.as_span().end());
                    lexed.add(pair.as_rule(), span, text, errors);
                }
            }
            Err(_) => errors.push((batch, SyntaxError::TooDeep)),
        }
        start = batch.bytes().end;
    }
    lexed
}

impl Lexed {
    fn add(&mut self, rule: Rule, span: Span, text: &str, errors: &mut Errors) {
        let written = &text[span.bytes()];
        let kind = match rule {
            Rule::word if written.contains(['\'', '’']) => {
                return self.recover(Malformed::Apostrophe, span, text, errors);
            }
            Rule::word => TokenKind::Word,
            Rule::text => TokenKind::Text,
            Rule::number => TokenKind::Number,
            Rule::pair | Rule::bracketed_pair => TokenKind::Pair,
            Rule::size => TokenKind::Size,
            Rule::range => TokenKind::Range,
            Rule::percent => TokenKind::Percent,
            Rule::row => TokenKind::Row,
            Rule::comma => TokenKind::Comma,
            Rule::arrow => TokenKind::Arrow,
            Rule::dot => TokenKind::Dot,
            Rule::dots => TokenKind::Dots,
            Rule::plus => TokenKind::Plus,
            Rule::minus => TokenKind::Minus,
            Rule::open_bracket => TokenKind::OpenBracket,
            Rule::close_bracket => TokenKind::CloseBracket,
            Rule::open => TokenKind::Open,
            Rule::close => TokenKind::Close,
            Rule::semicolon => TokenKind::Semicolon,
            Rule::line_end => {
                self.line_start = self.tokens.len() + 1;
                TokenKind::LineEnd
            }
            Rule::comment => TokenKind::Comment,
            _ => {
                if let Some(malformed) = malformed_kind(rule) {
                    self.recover(malformed, span, text, errors);
                }
                return;
            }
        };
        self.tokens.push(Token { kind, span });
    }

    /// Reports malformed text, unless its line has had one, and adds what was most likely meant.
    fn recover(&mut self, malformed: Malformed, span: Span, text: &str, errors: &mut Errors) {
        if self.garbled.last().is_some_and(|line| line.contains(span)) {
            return recovery::recover(malformed, span, text, &mut self.tokens);
        }
        let first = self.tokens.len();
        recovery::recover(malformed, span, text, &mut self.tokens);
        let (before, recovered) = self.tokens[self.line_start..].split_at(first - self.line_start);
        let (span, error) = recovery::diagnose(malformed, recovered[0].span, before, text);
        if error.garbles_its_line(&text[span.bytes()]) {
            let start = before.first().map_or(span, |token| token.span).bytes().start;
            let end = text[span.bytes().end..].find('\n').map_or(text.len(), |end| span.bytes().end + end);
            self.garbled.push(Span::new(span.file, start..end));
        }
        // A text that runs over lines has one mistake, though it leaves a quote at each end.
        let closes_earlier = span.bytes().len() == 1
            && matches!(
                (errors.last(), &error),
                (Some((_, SyntaxError::UnclosedText)), SyntaxError::UnclosedText)
            );
        if !closes_earlier {
            errors.push((span, error));
        }
    }
}

fn malformed_kind(rule: Rule) -> Option<Malformed> {
    Some(match rule {
        Rule::unclosed_text => Malformed::UnclosedText,
        Rule::bad_number => Malformed::BadNumber,
        Rule::curly_text | Rule::quoted_text => Malformed::OtherQuotes,
        Rule::hash_color => Malformed::BareColor,
        Rule::hash_comment => Malformed::HashComment,
        Rule::block_comment => Malformed::BlockComment,
        Rule::fence => Malformed::Fence,
        Rule::other => Malformed::Character,
        _ => return None,
    })
}
