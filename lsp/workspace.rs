//! The open documents, and the games that they belong to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use lsp_types::{TextDocumentContentChangeEvent, Uri};

use super::discovery::{self, Search};
use super::game::Game;
use super::lines::Lines;
use super::prover::{Job, Proof};
use super::uris;
use crate::analysis::{Analysis, Input, Settings, lower};
use crate::cli::{Disk, Watched};
use crate::diagnostic::Verdict;
use crate::os::Instant;
use crate::source::{Buffers, Overlay};

/// How long after a change its report waits for the prover, so that in most games what playing finds does not
/// flicker.
const PATIENCE: Duration = Duration::from_millis(15);

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    pub text: String,
    /// The main file of its game.
    main: PathBuf,
}

pub struct Workspace {
    pub settings: Settings,
    /// The client's folders, each by its real path and by the one that the client knows.
    pub folders: Vec<(PathBuf, PathBuf)>,
    /// By real path.
    pub documents: BTreeMap<PathBuf, Document>,
    /// By the real path of the main file. Each has an open document.
    pub games: BTreeMap<PathBuf, Game>,
    pub buffers: Buffers,
    /// What the search for the documents' games has looked at. `None` if it has to be made again.
    searched: Option<Watched>,
    prover: Sender<Job>,
    revisions: u64,
    has_preview: bool,
}

impl Workspace {
    pub fn new(mut settings: Settings, prover: Sender<Job>) -> Self {
        (settings.mist_only, settings.for_editor) = (true, true);
        settings.remember_proofs();
        let (documents, games, buffers) = Default::default();
        Self {
            settings,
            folders: Vec::new(),
            documents,
            games,
            buffers,
            searched: None,
            prover,
            revisions: 0,
            has_preview: false,
        }
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: String) {
        let path = uris::real_path(&uri);
        self.documents.insert(path.clone(), Document { uri, version, text, main: path.clone() });
        self.take_text_of(&path);
        self.forget_everything();
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        let path = self.path_of(uri);
        let Some(document) = self.documents.get_mut(&path) else { return };
        document.version = version;
        for TextDocumentContentChangeEvent { range, text, .. } in changes {
            let bytes = range.map_or(0..document.text.len(), |range| Lines::new(&document.text).bytes(range));
            document.text.replace_range(bytes, &text);
        }
        self.take_text_of(&path);
        for (main, game) in &mut self.games {
            game.is_current &= *main != path && game.analysis.sources.with_path(&path).is_none();
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        let path = self.path_of(uri);
        self.documents.remove(&path);
        self.buffers.remove(&path);
        self.forget_everything();
    }

    /// A byte-order mark keeps decoding from taking away one that the text has, which would shift its positions.
    pub fn to_buffer(text: &str) -> Arc<[u8]> {
        ["\u{feff}", text].concat().into_bytes().into()
    }

    fn take_text_of(&mut self, path: &Path) {
        self.buffers
            .extend(self.documents.get(path).map(|document| (path.into(), Self::to_buffer(&document.text))));
    }

    pub fn forget_everything(&mut self) {
        self.searched = None;
        for game in self.games.values_mut() {
            game.is_current = false;
        }
    }

    /// From now on the prover also finds the walkthrough and solves the puzzles.
    pub fn expect_previews(&mut self) {
        if !std::mem::replace(&mut self.has_preview, true) {
            self.forget_everything();
        }
    }

    /// All that the games, and the search for them, have read.
    pub fn records_of_disk(&self) -> impl Iterator<Item = &Watched> {
        self.games.values().map(|game| &game.disk).chain(&self.searched)
    }

    pub fn look_at_disk(&mut self) {
        self.searched.take_if(|searched| searched.has_changed());
        for game in self.games.values_mut() {
            game.is_current &= !game.disk.has_changed();
        }
    }

    /// Of the games that the client has yet to be told of.
    pub fn last_report_due(&self) -> Option<Instant> {
        self.games.values().filter_map(|game| game.report_at).max()
    }

    /// A document keeps the path that it was opened with, whatever becomes of its file.
    pub fn path_of(&self, uri: &Uri) -> PathBuf {
        let open = self.documents.iter().find(|(_, document)| document.uri == *uri);
        open.map_or_else(|| uris::real_path(uri), |(path, _)| path.clone())
    }

    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        let as_given =
            || self.folders.iter().find_map(|(real, given)| Some(given.join(path.strip_prefix(real).ok()?)));
        let open = self.documents.get(path).map(|document| document.uri.clone());
        open.or_else(|| uris::of_path(as_given().as_deref().unwrap_or(path)))
    }

    /// The game that a file is in, with the path of its main file.
    pub fn game_of(&self, path: &Path) -> Option<(&PathBuf, &Game)> {
        let own = self.documents.get(path).and_then(|document| self.games.get_key_value(&document.main));
        own.or_else(|| self.games.iter().find(|(_, game)| game.analysis.sources.with_path(path).is_some()))
    }

    /// Lowers a game as it would be with other buffers.
    pub fn try_out(&self, main: &Path, buffers: &Buffers) -> Analysis {
        lower(Input::File(main), &Overlay { files: buffers, under: &Disk }, &self.settings)
    }

    /// [`try_out`](Self::try_out) as a compile would, where a compiled city can stand in for a lock file.
    pub fn try_compiling(&self, main: &Path, buffers: &Buffers) -> Analysis {
        let mut settings = self.settings.clone();
        settings.for_editor = false;
        lower(Input::File(main), &Overlay { files: buffers, under: &Disk }, &settings)
    }

    /// The main files of all games that a file is in, whether they are open or not.
    pub fn games_with(&self, file: &Path) -> Vec<PathBuf> {
        let (loader, in_use) =
            (Overlay { files: &self.buffers, under: &Disk }, Vec::from_iter(self.games.keys().cloned()));
        let folders: Vec<_> = self.folders.iter().map(|(real, _)| real.clone()).collect();
        Search { loader: &loader, settings: &self.settings, in_use: &in_use }.games_with(file, &folders)
    }

    pub fn quick_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.skips_play = true;
        settings
    }

    /// Brings every analysis up to date.
    pub fn refresh(&mut self) {
        // An edit can move a document to another game, which shows only once it has been analysed.
        for _ in 0..2 {
            if self.searched.is_none() {
                self.find_games();
            }
            let stale: Vec<_> = self
                .games
                .iter()
                .filter(|(_, game)| !game.is_current)
                .map(|(main, _)| main.clone())
                .collect();
            for main in stale {
                self.analyze(main);
            }
        }
    }

    fn find_games(&mut self) {
        let (disk, mut in_use) = (Watched::default(), Vec::from_iter(self.games.keys().cloned()));
        let loader = Overlay { files: &self.buffers, under: &disk };
        for (path, document) in &mut self.documents {
            document.main =
                Search { loader: &loader, settings: &self.settings, in_use: &in_use }.main_of(path);
            in_use.push(document.main.clone());
            self.games.entry(document.main.clone()).or_default();
        }
        self.games.retain(|main, _| self.documents.values().any(|document| document.main == *main));
        self.searched = Some(disk);
    }

    fn analyze(&mut self, main: PathBuf) {
        let (disk, start) = (Watched::default(), Instant::now());
        let loader = Overlay { files: &self.buffers, under: &disk };
        let analysis = Arc::new(lower(Input::File(&main), &loader, &self.settings));
        let shape = |game: &Analysis| {
            (
                game.sources.iter().map(|(_, source)| source.path.clone()).collect::<Vec<_>>(),
                discovery::files_with_city(game),
            )
        };
        if self
            .games
            .get(&main)
            .is_some_and(|old| old.revision > 0 && shape(&old.analysis) != shape(&analysis))
        {
            self.searched = None;
        }
        self.revisions += 1;
        let revision = self.revisions;
        let job = Job {
            main: main.clone(),
            revision,
            lowered: analysis.clone(),
            settings: self.settings.clone(),
            with_routes: self.has_preview,
        };
        let is_slow = self.games.get(&main).is_some_and(|old| old.is_slow);
        let game = Game {
            is_slow,
            awaits_proof: self.prover.send(job).is_ok(),
            report_at: Some(if is_slow { start } else { start + PATIENCE }),
            quick_settings: self.quick_settings(),
            analysis,
            revision,
            is_current: true,
            disk,
            ..Game::default()
        };
        self.games.insert(main, game);
    }

    pub fn take_proof(&mut self, Proof { main, revision, outcome, routes, took }: Proof) {
        let Some(game) = self.games.get_mut(&main) else { return };
        if outcome.verdict != Verdict::NotRun {
            game.is_slow = took > PATIENCE;
        }
        if game.revision == revision && game.is_current {
            game.take_proof(outcome, routes);
        }
    }
}
