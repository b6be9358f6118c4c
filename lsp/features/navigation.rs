//! From a name to its declaration and its uses, and from a path to its file.

use std::collections::BTreeSet;

use lsp_types::{DocumentHighlight, DocumentHighlightKind, DocumentLink, Location};

use crate::ast::key;
use crate::cli::Disk;
use crate::lsp::view::View;
use crate::source::{Loader, Overlay, Span};
use crate::syntax::TokenKind;

/// All that is one name. A use in a stamp can tie together declarations on several maps.
pub struct Symbol {
    /// The word at the cursor.
    pub word: Span,
    /// At least one.
    pub declarations: BTreeSet<Span>,
    pub uses: BTreeSet<Span>,
}

impl Symbol {
    pub fn at(view: &View, cursor: Span) -> Option<Self> {
        let word = view.token_at(cursor).filter(|token| token.kind == TokenKind::Word)?.span;
        let is_declared = view.declarer(word).is_some();
        let mut symbol = Self {
            word,
            declarations: BTreeSet::from_iter(is_declared.then_some(word)),
            uses: BTreeSet::new(),
        };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for link in &view.game.links {
                if link.name == word
                    || symbol.uses.contains(&link.name)
                    || symbol.declarations.contains(&link.declaration)
                    // Someone's name both uses their character, and is what their map's cutscenes use.
                    || symbol.uses.contains(&link.declaration)
                    || symbol.declarations.contains(&link.name)
                {
                    has_grown |= symbol.uses.insert(link.name) | symbol.declarations.insert(link.declaration);
                }
            }
        }
        (!symbol.declarations.is_empty()).then_some(symbol)
    }

    /// What the word itself leads to. A character is the same symbol as all who go by their name.
    pub fn targets(&self, view: &View) -> BTreeSet<Span> {
        let links =
            view.game.links.iter().filter(|link| link.name == self.word && link.declaration != self.word);
        let targets: BTreeSet<_> = links.map(|link| link.declaration).collect();
        if targets.is_empty() { [self.word].into() } else { targets }
    }

    /// In the order written.
    pub fn occurrences(&self) -> impl Iterator<Item = Span> {
        self.declarations.union(&self.uses).copied()
    }
}

pub fn definitions(view: &View, cursor: Span) -> Vec<Location> {
    let declarations = Symbol::at(view, cursor).map(|symbol| symbol.targets(view)).unwrap_or_default();
    let imported =
        files_named(view).into_iter().filter(|(path, _)| path.contains(cursor)).map(|(_, file)| file);
    declarations.into_iter().chain(imported).filter_map(|span| view.location(span)).collect()
}

pub fn references(view: &View, cursor: Span, with_declarations: bool) -> Option<Vec<Location>> {
    let symbol = Symbol::at(view, cursor)?;
    Some(
        symbol
            .occurrences()
            .filter(|span| with_declarations || symbol.uses.contains(span))
            .filter_map(|span| view.location(span))
            .collect(),
    )
}

pub fn highlights(view: &View, cursor: Span) -> Option<Vec<DocumentHighlight>> {
    let symbol = Symbol::at(view, cursor)?;
    let kind = |span| {
        if symbol.uses.contains(&span) { DocumentHighlightKind::READ } else { DocumentHighlightKind::WRITE }
    };
    let here = symbol.occurrences().filter(|span| span.file == view.file);
    Some(here.map(|span| DocumentHighlight { range: view.range(span), kind: Some(kind(span)) }).collect())
}

pub fn links(view: &View) -> Vec<DocumentLink> {
    let link = |(path, file): (Span, Span)| DocumentLink {
        range: view.range(path),
        target: view.uri(file.file),
        tooltip: None,
        data: None,
    };
    files_named(view).into_iter().map(link).collect()
}

/// Each path in this file, with the start of the game's file that it names, or of the first in its folder.
fn files_named(view: &View) -> Vec<(Span, Span)> {
    let mut paths = Vec::new();
    for outer in view.statements() {
        outer.walk(&mut |statement| {
            paths.extend(statement.get(key::Path).map(|path| (path.span, path.value)));
            paths.extend(
                statement
                    .all(key::Extra)
                    .filter(|extra| extra.value.from_file)
                    .map(|extra| (extra.value.text.span, &extra.value.text.value)),
            );
        });
    }
    let loader = Overlay { files: &view.workspace.buffers, under: &Disk };
    let named = paths.into_iter().filter_map(|(span, path)| {
        let real = loader
            .real_path(&view.game.sources[view.file].path.as_deref()?.parent()?.join(path.replace('\\', "/")))
            .ok()?;
        let is_named = |own: &std::path::Path| own == real || own.parent() == Some(&real);
        let (file, _) =
            view.game.sources.iter().find(|(_, source)| source.path.as_deref().is_some_and(is_named))?;
        Some((span, Span::new(file, 0..0)))
    });
    named.collect()
}
