//! Finds the game that a file belongs to.
//!
//! Imports stay within the main file's folder, so that file lies beside this one or in a folder above it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::analysis::{self, Analysis, Input, Settings};
use crate::ast::{Keyword, sets};
use crate::cli::Disk;
use crate::source::{FileId, Loader, is_mist, lock_of};
use crate::syntax::Part;

/// How far up the search goes.
const MOST_FOLDERS: usize = 8;

pub struct Search<'s> {
    pub loader: &'s dyn Loader,
    pub settings: &'s Settings,
    /// The main files of the games that are being edited.
    pub in_use: &'s [PathBuf],
}

/// How good a claim a file has to be the main one. Each field outweighs those after it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// In any file of its game.
    has_city: bool,
    declares_city: bool,
    is_in_use: bool,
    files: usize,
}

impl Search<'_> {
    /// The main file: of a whole game rather than a part, and of one that is being edited rather than
    /// another.
    pub fn main_of(&self, file: &Path) -> PathBuf {
        let mut candidates = self.importers_near(file);
        candidates.extend(self.in_use.iter().cloned().chain([file.into()]));
        candidates.sort();
        candidates.dedup();
        if candidates.len() == 1 {
            return file.into();
        }
        let ranked = candidates.into_iter().rev().filter_map(|main| {
            let game = analysis::outline(Input::File(&main), self.loader, self.settings);
            game.sources.with_path(file)?;
            let cities = files_with_city(&game);
            let rank = Rank {
                has_city: !cities.is_empty(),
                declares_city: cities.contains(&FileId::default()),
                is_in_use: main != file && self.in_use.contains(&main),
                files: game.trees.len(),
            };
            Some((rank, main))
        });
        let mut ranked: Vec<_> = ranked.collect();
        // A main file may leave its `city` to one that it imports.
        let importing_city = ranked.iter().filter(|(rank, _)| rank.has_city && !rank.declares_city);
        let most_files = importing_city.map(|(rank, _)| rank.files).max();
        ranked.retain(|(rank, main)| main != file || most_files.is_none_or(|most| rank.files >= most));
        ranked.into_iter().max_by_key(|&(rank, _)| rank).map_or_else(|| file.into(), |(_, main)| main)
    }

    /// The main files of all games that a file is in. Where games may reach outside their folders, those under
    /// `folders` are searched too.
    pub fn games_with(&self, file: &Path, folders: &[PathBuf]) -> Vec<PathBuf> {
        let far = folders
            .iter()
            .filter(|_| self.settings.allow_outside)
            .flat_map(|folder| Disk::mist_files_under(folder));
        let mut candidates = BTreeSet::from_iter(far.filter(|main| self.may_import(main)));
        candidates.extend(
            self.importers_near(file).into_iter().chain(self.in_use.iter().cloned()).chain([file.into()]),
        );
        let outlined = candidates
            .into_iter()
            .map(|main| (analysis::outline(Input::File(&main), self.loader, self.settings), main));
        let games: Vec<_> = outlined
            .filter(|(game, _)| game.sources.with_path(file).is_some() && !files_with_city(game).is_empty())
            .collect();
        // A file that another imports is only a part of that game, unless it has been compiled on its own.
        let is_part = |(own, main): &(Analysis, PathBuf)| {
            let is_larger = |other: &Analysis| {
                other.trees.len() > own.trees.len() && other.sources.with_path(main).is_some()
            };
            games.iter().any(|(other, _)| is_larger(other)) && self.loader.real_path(&lock_of(main)).is_err()
        };
        games.iter().filter(|game| !is_part(game)).map(|(_, main)| main.clone()).collect()
    }

    fn importers_near(&self, file: &Path) -> Vec<PathBuf> {
        let folders = file.ancestors().skip(1).take(MOST_FOLDERS);
        let entries = folders.flat_map(|folder| self.loader.list(folder).ok().flatten().unwrap_or_default());
        entries
            .filter(|entry| is_mist(entry) && self.may_import(entry))
            .filter_map(|entry| self.loader.real_path(&entry).ok())
            .collect()
    }

    /// Spares most files the parsing. UTF-16 has a zero beside each letter.
    fn may_import(&self, file: &Path) -> bool {
        let bytes = self.loader.is_regular(file).and_then(|()| self.loader.read(file, analysis::MOST_MIST));
        bytes.is_ok_and(|bytes| {
            bytes.contains(&0) || String::from_utf8_lossy(&bytes).contains(Keyword::Import.word())
        })
    }
}

pub fn files_with_city(game: &Analysis) -> Vec<FileId> {
    let with_city = game.trees.iter().filter(|tree| {
        let is_city = |part: &Part| {
            Keyword::named(game.sources.text(part.span())).is_some_and(|keyword| sets::GAMES.has(keyword))
        };
        tree.lines.iter().any(|line| line.parts.first().is_some_and(is_city))
    });
    with_city.map(|tree| tree.file).collect()
}
