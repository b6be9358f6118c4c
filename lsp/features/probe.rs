//! Asks the binder what could stand at the cursor, by putting a word there that means nothing.

use std::ops::Range;

use crate::ast::{Binder, Bound, Definitions, Expected, Keyword, Observer, Statement};
use crate::lsp::view::View;
use crate::source::Span;
use crate::syntax::{self, TokenKind};

/// Far from every keyword, so that it is not read as a typo for one.
const BLANK: &str = "zqzqzqzqzqzqzqzq";

pub struct Probe {
    /// The word that is being typed, or the empty span where one would start.
    pub word: Span,
    pub expected: Vec<Expected>,
    /// The declaration that the cursor is in, bound with the blank in it.
    statements: Vec<Statement>,
}

impl Probe {
    /// `None` within a comment, a text, a number or a sketch row.
    pub fn at(view: &View, cursor: Span) -> Option<Self> {
        use TokenKind::{
            Arrow, Close, CloseBracket, Comma, Dot, Dots, LineEnd, Minus, Open, OpenBracket, Plus, Semicolon,
            Word,
        };
        let word = match view.token_at(cursor).map(|token| (token.kind, token.span)) {
            Some((Word, word)) => word,
            None | Some((Arrow | Close | Comma | Dot | LineEnd | Open | Plus | Semicolon, _)) => cursor,
            Some((Dots | Minus | OpenBracket | CloseBracket, _)) => cursor,
            Some(_) => return None,
        };
        let declaration = declaration_around(view, word);
        let (before, after) = (..word.bytes().start, word.bytes().end..declaration.end);
        let text = [&view.text()[before], BLANK, view.text().get(after)?].concat();
        let tree =
            syntax::parse_from(declaration.start, view.file, &text, Keyword::is_declaration, &mut Vec::new());
        let line = tree
            .lines
            .iter()
            .rfind(|line| line.parts.first().is_some_and(|first| first.span().start <= word.start))?;
        let lines = view.game.trees.iter().flat_map(|tree| {
            tree.lines.iter().map(|line| (line, view.game.sources[tree.file].text.as_str()))
        });
        let definitions = Definitions::of(lines);
        let mut bound = Bound::default();
        bound.observer = Some(Observer { cursor: Some(word.before()), ..Observer::default() });
        let statements = Binder::new(&text, &definitions, &mut bound).top_level(line);
        Some(Self { word, expected: bound.observer?.expected, statements })
    }

    /// The statements that the cursor is in, outermost first.
    pub fn around(&self) -> Vec<&Statement> {
        Statement::around(&self.statements, self.word.before())
    }
}

/// From the start of one statement of the top level to that of the next.
fn declaration_around(view: &View, word: Span) -> Range<usize> {
    let lines = view.tree().into_iter().flat_map(|tree| &tree.lines);
    let starts = lines.filter_map(|line| Some(line.parts.first()?.span().bytes().start));
    let start = starts.clone().filter(|&start| start <= word.bytes().start).max();
    let end = starts.filter(|&start| start > word.bytes().end).min();
    start.unwrap_or(0)..end.unwrap_or(view.text().len())
}
