//! How far a rename reaches. A file that two games import ties their names together.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::analysis::Analysis;
use crate::lsp::features::navigation::Symbol;
use crate::lsp::view::View;
use crate::lsp::workspace::Workspace;
use crate::source::Span;

/// A game, and where it has the name.
pub struct Reached {
    pub main: PathBuf,
    pub game: Analysis,
    pub declarations: BTreeSet<Span>,
    pub uses: BTreeSet<Span>,
}

impl Reached {
    fn new(workspace: &Workspace, main: PathBuf) -> Self {
        let game = workspace.try_out(&main, &workspace.buffers);
        Self { main, game, declarations: BTreeSet::new(), uses: BTreeSet::new() }
    }

    pub fn view<'w>(&'w self, workspace: &'w Workspace) -> View<'w> {
        View::of_game(workspace, &self.main, &self.game)
    }

    pub fn has(&self, word: Span) -> bool {
        self.declarations.contains(&word) || self.uses.contains(&word)
    }
}

/// The view's own game comes first.
pub fn games(view: &View, word: Span) -> Vec<Reached> {
    let workspace = view.workspace;
    let place =
        |game: &Analysis, span: Span| Some((game.sources[span.file].path.clone()?, span.start, span.end));
    let mut games = vec![Reached::new(workspace, view.main.into())];
    let (mut searched, mut seen) = (BTreeSet::new(), BTreeSet::new());
    let mut waiting = Vec::from_iter(place(view.game, word));
    while let Some((path, start, end)) = waiting.pop() {
        if searched.insert(path.clone()) {
            for main in workspace.games_with(&path) {
                if games.iter().all(|reached| reached.main != main) {
                    games.push(Reached::new(workspace, main));
                }
            }
        }
        for reached in &mut games {
            let Some(file) = reached.game.sources.with_path(&path) else { continue };
            let word = Span { file, start, end };
            let unseen = (!reached.has(word))
                .then(|| Symbol::at(&reached.view(workspace).turned_to(file), word.before()));
            let Some(symbol) = unseen.flatten() else { continue };
            let places = symbol.occurrences().filter_map(|span| place(&reached.game, span));
            waiting.extend(places.filter(|place| seen.insert(place.clone())));
            reached.declarations.extend(symbol.declarations);
            reached.uses.extend(symbol.uses);
        }
    }
    games
}
