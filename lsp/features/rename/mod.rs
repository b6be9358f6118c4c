//! Renaming. It takes in every game that shares a file with the name in it, and their lock files. The edits are
//! tried out in memory, and refused unless they are whole and every name still means what it did.

mod lock;
mod reach;
mod verify;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use lsp_types::notification::ShowMessage;
use lsp_types::{MessageType, Range, ShowMessageParams, TextEdit, Uri, WorkspaceEdit};
use reach::Reached;

use super::navigation::Symbol;
use crate::analysis::edited;
use crate::ast::{Field, sets, title_from};
use crate::diagnostic::{Edit, Suggester, quoted};
use crate::lsp::transport::notify;
use crate::lsp::view::View;
use crate::lsp::workspace::Workspace;
use crate::source::{Buffers, Span};
use crate::syntax;

fn symbol_at(view: &View, cursor: Span) -> Result<Symbol, String> {
    let symbol =
        Symbol::at(view, cursor).ok_or("only a name that is declared in this game can be renamed")?;
    require_written(view, &symbol.declarations).map(|()| symbol)
}

fn require_written(view: &View, declarations: &BTreeSet<Span>) -> Result<(), String> {
    match declarations.iter().all(|&declaration| view.declarer(declaration).is_some()) {
        true => Ok(()),
        false => Err("this name is made up by the compiler; give its statement one with `as NAME`".into()),
    }
}

pub fn prepare(view: &View, cursor: Span) -> Result<Range, String> {
    symbol_at(view, cursor).map(|symbol| view.range(symbol.word))
}

#[expect(clippy::mutable_key_type, reason = "the protocol's type has this key")]
pub fn rename(view: &View, cursor: Span, new: &str) -> Result<WorkspaceEdit, String> {
    let symbol = symbol_at(view, cursor)?;
    if !syntax::is_word(new) {
        return Err(format!(
            "{} is no name: that is a letter, and then letters, digits and `_`",
            quoted(new)
        ));
    }
    let (workspace, old) = (view.workspace, view.game.sources.text(symbol.word));
    let games = reach::games(view, symbol.word);
    let in_game = |reached: &Reached, reason: String| match reached.main == view.main {
        true => reason,
        false => format!("in the game `{}`, which shares a file: {reason}", file_name(&reached.main)),
    };

    // Games that share a file come to the same edits in it, so they go by path and offset.
    let mut by_file: BTreeMap<&Path, (&str, BTreeMap<u32, Edit>)> = BTreeMap::new();
    let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
    for reached in &games {
        let view = reached.view(workspace);
        require_written(&view, &reached.declarations)
            .and_then(|()| verify::nothing_is_missed(&view, reached, old))
            .map_err(|reason| in_game(reached, reason))?;
        for edit in edits(&view, reached, old, new) {
            let source = &reached.game.sources[edit.span.file];
            let (Some(path), Some(place)) = (&source.path, view.location(edit.span)) else {
                return Err(format!("`{}` cannot be edited", source.name));
            };
            let (_, edits) = by_file.entry(path).or_insert((&source.text, BTreeMap::new()));
            if edits.insert(edit.span.start, edit.clone()).is_none() {
                changes.entry(place.uri).or_default().push(TextEdit::new(place.range, edit.text));
            }
        }
    }
    let mut buffers: Buffers = workspace.buffers.clone();
    for (path, (text, edits)) in by_file {
        buffers.insert(path.into(), Workspace::to_buffer(&edited(text, &Vec::from_iter(edits.values()))));
    }

    let mut warnings = Vec::new();
    for reached in &games {
        let renamed = workspace.try_out(&reached.main, &buffers);
        let carried = verify::meaning_is_kept(&reached.game, &renamed, new)
            .and_then(|()| lock::carry(workspace, reached, &renamed, &buffers))
            .map_err(|reason| in_game(reached, reason))?;
        changes.extend(carried.edits);
        warnings.extend(carried.warning);
    }
    for message in warnings {
        notify::<ShowMessage>(ShowMessageParams { typ: MessageType::INFO, message });
    }
    Ok(WorkspaceEdit::new(changes))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn edits(view: &View, reached: &Reached, old: &str, new: &str) -> Vec<Edit> {
    // A title that came from a misspelt name is misspelt too, and should follow it.
    let is_respelt = Suggester::default().nearest(old, [new]).is_some_and(|near| near.certain);
    let declaration = |span: Span| {
        let statement = view.around(span).pop().filter(|own| !is_respelt && !own.has(Field::OfCharacter))?;
        let takes_title =
            statement.keyword.row().arguments.iter().any(|argument| argument.field == Field::Title);
        let title = statement.title();
        (takes_title && title.span == span && title.value != title_from(new))
            .then(|| format!("{new} \"{}\"", title.value))
    };
    let declarations =
        reached.declarations.iter().map(|&span| (span, declaration(span).unwrap_or(new.into())));
    let uses = reached.uses.difference(&reached.declarations).map(|&span| (span, new.into()));
    let rooms = staffed_rooms(view, reached, old).map(|(span, ending)| (span, format!("{new}{ending}")));
    declarations.chain(uses).chain(rooms).map(|(span, text)| Edit { span, text }).collect()
}

/// The uses of the rooms that are named after a map, such as `town_center`, each with its ending.
fn staffed_rooms<'w>(view: &View<'w>, reached: &Reached, old: &str) -> impl Iterator<Item = (Span, &'w str)> {
    let is_map = |&name: &Span| view.around(name).last().is_some_and(|own| sets::MAPS.has(own.keyword));
    let (is_map, sources) = (reached.declarations.iter().any(is_map), &view.game.sources);
    let derived = view
        .game
        .links
        .iter()
        .filter(move |link| is_map && sources.text(link.declaration) == Field::Staffed.word());
    let uses: BTreeSet<_> = derived.map(|link| link.name).collect();
    uses.into_iter().filter_map(move |name| Some((name, room_ending(sources.text(name), old)?)))
}

fn room_ending<'t>(room: &'t str, map: &str) -> Option<&'t str> {
    room.strip_prefix(map).filter(|ending| matches!(*ending, "_center" | "_mart"))
}
