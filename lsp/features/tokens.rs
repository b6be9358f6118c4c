//! Semantic tokens. No word of Mist is reserved, so only binding knows which is a keyword.

use std::collections::BTreeMap;

use lsp_types::{Position, SemanticToken, SemanticTokens};

use crate::ast::Word;
use crate::ast::values::NameKind;
use crate::lsp::view::View;
use crate::source::Span;

pub const TOKEN_TYPES: [&str; 8] =
    ["keyword", "property", "enumMember", "namespace", "event", "type", "function", "variable"];
pub const TOKEN_MODIFIERS: [&str; 1] = ["declaration"];

/// In the order of [`TOKEN_TYPES`].
#[derive(Clone, Copy)]
enum Kind {
    Keyword,
    Option,
    Constant,
    Map,
    Step,
    Zone,
    Brush,
    Local,
}

/// `None` is the whole file.
pub fn within(view: &View, part: Option<Span>) -> SemanticTokens {
    let mut declared = BTreeMap::new();
    for outer in &view.game.statements {
        outer.walk(&mut |statement| {
            let kind = match statement.keyword.declares() {
                Some(NameKind::Map) => Kind::Map,
                Some(NameKind::Step | NameKind::Quest) => Kind::Step,
                Some(NameKind::Zone) => Kind::Zone,
                Some(NameKind::Stamp) => Kind::Brush,
                Some(NameKind::Cutscene) => Kind::Brush,
                Some(NameKind::Value) => Kind::Constant,
                Some(NameKind::Character) | None => Kind::Local,
            };
            declared.extend(statement.names().map(|name| (name.span, kind)));
        });
    }
    let words = view.game.words.iter().map(|&(span, word)| match word {
        Word::Statement(keyword) if keyword.is_brush() => (span, Kind::Brush),
        Word::Statement(_) | Word::Joint => (span, Kind::Keyword),
        Word::Option(_) => (span, Kind::Option),
        Word::Choice | Word::Catalog(..) | Word::Code(_) => (span, Kind::Constant),
    });
    let uses = view
        .game
        .links
        .iter()
        .map(|link| (link.name, declared.get(&link.declaration).copied().unwrap_or(Kind::Local)));
    let part = part.unwrap_or(Span::new(view.file, 0..view.text().len()));
    let all = words.chain(uses).chain(declared.iter().map(|(&span, &kind)| (span, kind)));
    let mut previous = Position::default();
    let encode = |(span, kind): (Span, Kind)| {
        let range = Some(view.range(span)).filter(|range| range.start.line == range.end.line)?;
        let before = std::mem::replace(&mut previous, range.start);
        Some(SemanticToken {
            delta_line: range.start.line - before.line,
            delta_start: range.start.character
                - if range.start.line == before.line { before.character } else { 0 },
            length: range.end.character - range.start.character,
            token_type: kind as u32,
            token_modifiers_bitset: declared.contains_key(&span).into(),
        })
    };
    let in_order: BTreeMap<_, _> = all.filter(|&(span, _)| part.contains(span)).collect();
    SemanticTokens { result_id: None, data: in_order.into_iter().filter_map(encode).collect() }
}
