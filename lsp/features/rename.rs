//! Renaming. The edits are tried out in memory, and refused unless every name still means what it did.

use std::collections::BTreeSet;

use lsp_types::{Range, WorkspaceEdit};

use super::navigation::Symbol;
use crate::analysis::{Analysis, edited};
use crate::ast::{Field, sets, title_from};
use crate::diagnostic::{Edit, quoted};
use crate::lsp::view::View;
use crate::lsp::workspace::Workspace;
use crate::source::Span;
use crate::syntax;

fn symbol_at(view: &View, cursor: Span) -> Result<Symbol, String> {
    let symbol =
        Symbol::at(view, cursor).ok_or("only a name that is declared in this game can be renamed")?;
    let is_written = |&declaration: &Span| view.declarer(declaration).is_some();
    match symbol.declarations.iter().all(is_written) {
        true => Ok(symbol),
        false => Err("this name is made up by the compiler; give its statement one with `as NAME`".into()),
    }
}

pub fn prepare(view: &View, cursor: Span) -> Result<Range, String> {
    symbol_at(view, cursor).map(|symbol| view.range(symbol.word))
}

/// The edits, and the game as it is after them.
pub fn rename(view: &View, cursor: Span, new: &str) -> Result<(WorkspaceEdit, Analysis), String> {
    let symbol = symbol_at(view, cursor)?;
    if !syntax::is_word(new) {
        return Err(format!(
            "{} is no name: that is a letter, and then letters, digits and `_`",
            quoted(new)
        ));
    }
    let old = view.game.sources.text(symbol.word);
    let mut edits: Vec<_> = symbol.occurrences().map(|span| Edit { span, text: new.into() }).collect();
    for edit in edits.iter_mut().filter(|edit| symbol.declarations.contains(&edit.span)) {
        let Some(statement) = view.around(edit.span).pop() else { continue };
        let takes_title =
            statement.keyword.row().arguments.iter().any(|argument| argument.field == Field::Title);
        let title = statement.title();
        if takes_title && title.span == edit.span && title.value != title_from(new) {
            edit.text = format!("{new} \"{}\"", title.value);
        }
    }
    edits.extend(
        staffed_rooms(view, &symbol, old).map(|(span, ending)| Edit { span, text: format!("{new}{ending}") }),
    );
    edits.sort_by_key(|edit| edit.span);
    let mut buffers = view.workspace.buffers.clone();
    for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
        let source = &view.game.sources[edits[0].span.file];
        buffers.extend(
            source
                .path
                .clone()
                .map(|path| (path, Workspace::to_buffer(&edited(&source.text, &Vec::from_iter(edits))))),
        );
    }
    let renamed = view.workspace.try_out(view.main, &buffers);
    check(view.game, &renamed, new).map(|()| (view.edit(&edits), renamed))
}

/// The uses of the rooms that are named after a map, such as `town_center`, each with its ending.
fn staffed_rooms<'w>(view: &View<'w>, symbol: &Symbol, old: &str) -> impl Iterator<Item = (Span, &'w str)> {
    let is_map = symbol
        .declarations
        .iter()
        .any(|&name| view.around(name).last().is_some_and(|own| sets::MAPS.has(own.keyword)));
    let sources = &view.game.sources;
    let derived = view
        .game
        .links
        .iter()
        .filter(move |link| is_map && sources.text(link.declaration) == Field::Staffed.word());
    let uses: BTreeSet<_> = derived.map(|link| link.name).collect();
    uses.into_iter().filter_map(move |name| {
        Some((
            name,
            sources.text(name).strip_prefix(old).filter(|ending| matches!(*ending, "_center" | "_mart"))?,
        ))
    })
}

fn check(before: &Analysis, after: &Analysis, new: &str) -> Result<(), String> {
    let holes = |game: &Analysis, code| game.diagnostics.iter().filter(|found| found.code == code).count();
    if let Some(found) = after
        .diagnostics
        .iter()
        .find(|found| found.code.leaves_hole() && holes(after, found.code) > holes(before, found.code))
    {
        return Err(found.message.clone());
    }
    // Names that led nowhere may now lead somewhere, which is one way to fix them.
    let was_whole = before.diagnostics.iter().all(|found| !found.code.leaves_hole());
    match was_whole && wiring(before) != wiring(after) {
        true => Err(format!("{} would be mistaken for something else of that name", quoted(new))),
        false => Ok(()),
    }
}

/// Which use leads to which declaration, by their order in the source.
fn wiring(game: &Analysis) -> Vec<[usize; 2]> {
    let names: BTreeSet<_> = game.links.iter().flat_map(|link| [link.name, link.declaration]).collect();
    let names = Vec::from_iter(names);
    game.links
        .iter()
        .map(|link| [link.name, link.declaration].map(|name| names.partition_point(|&other| other < name)))
        .collect()
}
