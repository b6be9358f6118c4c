//! Symbols and folding.

use lsp_types::{DocumentSymbol, FoldingRange, FoldingRangeKind, OneOf, SymbolKind, WorkspaceSymbol};

use crate::ast::{Keyword, Statement, key, sets};
use crate::lsp::view::View;
use crate::lsp::workspace::Workspace;
use crate::syntax::TokenKind;

const MOST_FOUND: usize = 500;

fn kind_of(keyword: Keyword) -> SymbolKind {
    match keyword {
        Keyword::City | Keyword::Game | Keyword::Map | Keyword::Room | Keyword::Cave => SymbolKind::MODULE,
        Keyword::Quest => SymbolKind::ENUM,
        Keyword::Step | Keyword::Flag => SymbolKind::EVENT,
        Keyword::Zone => SymbolKind::ARRAY,
        Keyword::Stamp => SymbolKind::STRUCT,
        Keyword::Trigger | Keyword::Cutscene => SymbolKind::FUNCTION,
        Keyword::Character => SymbolKind::CLASS,
        Keyword::Parameter => SymbolKind::VARIABLE,
        _ if keyword.is_thing() || sets::PUZZLES.and(&[Keyword::Ferry]).has(keyword) => SymbolKind::OBJECT,
        _ => SymbolKind::CONSTANT,
    }
}

pub fn symbols(view: &View) -> Vec<DocumentSymbol> {
    view.statements().flat_map(|statement| symbols_of(view, statement)).collect()
}

/// What has no name stands aside for what it holds.
#[expect(deprecated, reason = "the struct cannot be made without its old field")]
fn symbols_of(view: &View, statement: &Statement) -> Vec<DocumentSymbol> {
    let children = statement.children().flat_map(|child| symbols_of(view, child)).collect();
    let Some(name) = statement.name() else { return children };
    let title = statement.value(key::Title).map(|title| format!(" {title:?}")).unwrap_or_default();
    vec![DocumentSymbol {
        name: name.value.clone(),
        detail: Some(format!("{}{title}", statement.keyword.word())),
        kind: kind_of(statement.keyword),
        range: view.range(statement.span),
        selection_range: view.range(name.span),
        children: Some(children),
        tags: None,
        deprecated: None,
    }]
}

/// The names of the open games that have the letters of the query in their order.
pub fn search(workspace: &Workspace, query: &str) -> Vec<WorkspaceSymbol> {
    let matches = |name: &str| {
        let mut letters = name.chars().flat_map(char::to_lowercase);
        query.chars().flat_map(char::to_lowercase).all(|wanted| letters.any(|letter| letter == wanted))
    };
    let mut found = Vec::new();
    for (main, game) in &workspace.games {
        let view = View::of_game(workspace, main, &game.analysis);
        for outer in &game.analysis.statements {
            outer.walk(&mut |statement| {
                let name = statement.name().filter(|name| found.len() < MOST_FOUND && matches(&name.value));
                found.extend(name.and_then(|name| {
                    Some(WorkspaceSymbol {
                        name: name.value.clone(),
                        kind: kind_of(statement.keyword),
                        container_name: outer
                            .name()
                            .filter(|own| own.span != name.span)
                            .map(|own| own.value.clone()),
                        location: OneOf::Left(view.location(name.span)?),
                        tags: None,
                        data: None,
                    })
                }));
            });
        }
    }
    found
}

/// Blocks, with their `}` left in sight, and runs of lines that are only comments.
pub fn folds(view: &View) -> Vec<FoldingRange> {
    let (mut folds, mut open, mut comments) = (Vec::new(), Vec::new(), Vec::new());
    let mut starts_line = true;
    for token in view.tokens() {
        let line = || view.range(token.span).start.line;
        match token.kind {
            TokenKind::Open => open.push(line()),
            TokenKind::Close => {
                folds.extend(open.pop().map(|first| (first, line().saturating_sub(starts_line.into()), None)))
            }
            TokenKind::Comment if starts_line => comments.push(line()),
            _ => {}
        }
        starts_line = token.kind == TokenKind::LineEnd;
    }
    let runs = comments.chunk_by(|above, below| above + 1 == *below);
    folds.extend(runs.map(|run| (run[0], run[run.len() - 1], Some(FoldingRangeKind::Comment))));
    folds.sort_by_key(|&(first, ..)| first);
    let spanning = folds.into_iter().filter(|(first, last, _)| first < last);
    spanning
        .map(|(start_line, end_line, kind)| FoldingRange {
            start_line,
            end_line,
            kind,
            ..FoldingRange::default()
        })
        .collect()
}
