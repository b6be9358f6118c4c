//! What the preview panel shows.

use std::collections::BTreeMap;

use lsp_types::Uri;
use serde::Serialize;

use crate::cli::cached_art;
use crate::lsp::view::View;
use crate::preview::page::Page;
use crate::preview::{Selection, Sheets};

pub const PREVIEW: &str = "mist/preview";

#[derive(Serialize)]
pub struct Preview {
    game: Page,
    /// By the names that the page has for them.
    files: BTreeMap<String, Uri>,
    /// Whether the verdict and the walkthrough are still to come.
    playing: bool,
}

pub fn of(view: &View) -> Option<Preview> {
    let (context, game) = (view.game.context(), view.workspace.games.get(view.main)?);
    // With a damaged cache the panel still shows the game. `mistc preview` says what is wrong.
    let sheets = cached_art(Sheets::used_by(context.city)).map(|loaded| loaded.sheets).unwrap_or_default();
    let selection = context.world.is_playable().then_some(Selection {
        sheets: &sheets,
        context: &context,
        map: None,
        moment: None,
        after: None,
    })?;
    Some(Preview {
        game: view.game.page(&selection, &game.report(), &game.routes),
        files: view
            .game
            .sources
            .iter()
            .filter_map(|(file, source)| Some((view.game.name_in_game(&source.name), view.uri(file)?)))
            .collect(),
        playing: game.is_being_played(),
    })
}
