//! The paths of `import` and `extra … from`.

use std::path::Path;

use lsp_types::CompletionItemKind as Kind;

use super::Offer;
use crate::cli::Disk;
use crate::lsp::view::View;
use crate::os;
use crate::source::{Loader, Span, has_extension};
use crate::syntax::TokenKind;

/// If the cursor is in such a path, its last part and what could stand there.
pub(super) fn at(view: &View, cursor: Span) -> Option<(Span, Vec<Offer>)> {
    let text = view
        .token_at(cursor)
        .filter(|token| token.kind == TokenKind::Text && token.span.start < cursor.start)?;
    let before = view.tokens().iter().take_while(|token| token.span.start < text.span.start).last()?;
    let extension = match before.text(view.text()) {
        "import" => "mist",
        "from" => "json",
        _ => return None,
    };
    let typed = view
        .game
        .sources
        .text(text.span.before().to(cursor))
        .strip_prefix('"')
        .filter(|typed| !typed.contains('"'))?;
    let (folder, name) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let own = view.game.sources[view.file].path.as_deref()?;
    let is_inside = |path: &Path| {
        view.workspace.settings.allow_outside || view.main.parent().is_some_and(|home| path.starts_with(home))
    };
    let folder = Disk.real_path(&own.parent()?.join(folder)).ok().filter(|folder| is_inside(folder));
    let mut entries = folder.and_then(|folder| Disk.list(&folder).ok()?).unwrap_or_default();
    entries.sort();
    let offers = entries.iter().filter(|entry| *entry != own && *entry != view.main).filter_map(|entry| {
        let name = entry.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
        let kind = if os::is_dir(entry) {
            Kind::FOLDER
        } else {
            has_extension(entry, extension).then_some(Kind::FILE)?
        };
        Some(Offer::new(name, kind, ""))
    });
    Some((Span { start: cursor.start - name.len() as u32, ..cursor }, offers.collect()))
}
