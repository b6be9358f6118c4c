//! Finds and reads the files that a source names, within the limits and within the game's folder.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Settings;
use super::error::{FileError, reason};
use super::load::{ALL_MIST, MEGABYTE, MOST_MIST, decode};
use crate::diagnostic::{Diagnostic, Suggester, Suggestion};
use crate::source::{FileId, Loader, Sources, Span, Spanned, is_mist, normalize};

/// All the files of a game's `extra`s.
const MOST_DATA: usize = 16 * MEGABYTE;

/// The files of one game, each of which is read once.
pub struct Files<'a> {
    loader: &'a dyn Loader,
    pub sources: &'a mut Sources,
    pub report: &'a mut Vec<Diagnostic>,
    /// The main file's folder.
    home: PathBuf,
    allow_outside: bool,
    /// By real path, and `None` if it could not be decoded.
    read: HashMap<PathBuf, Option<FileId>>,
    mist_left: usize,
    data_left: usize,
    suggester: Suggester,
    /// Whether every import could be read.
    pub is_whole: bool,
}

/// A file that is known to exist and may be read.
pub struct Found {
    name: PathBuf,
    real: PathBuf,
}

impl<'a> Files<'a> {
    pub fn new(
        main: FileId,
        loader: &'a dyn Loader,
        settings: &Settings,
        sources: &'a mut Sources,
        report: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let file = &sources[main];
        let folder = file.path.as_deref().and_then(Path::parent).map(Path::to_path_buf);
        Self {
            loader,
            home: folder.or_else(|| loader.real_path(Path::new(".")).ok()).unwrap_or_else(|| ".".into()),
            allow_outside: settings.allow_outside,
            read: file.path.iter().map(|path| (path.clone(), Some(main))).collect(),
            mist_left: MOST_MIST.saturating_sub(file.text.len()),
            data_left: MOST_DATA,
            suggester: Suggester::default(),
            is_whole: true,
            sources,
            report,
        }
    }

    /// The `.mist` files that an import names: one, or a folder's by name order.
    pub fn imported(&mut self, path: Spanned<&String>) -> Vec<Found> {
        let listed = self.find(path).and_then(|found| {
            Some((self.loader.list(&found.real).map_err(|cause| self.unreadable(path, &cause)).ok()?, found))
        });
        let Some((entries, found)) = listed else {
            self.is_whole = false;
            return Vec::new();
        };
        let Some(mut entries) = entries else { return vec![found] };
        // Editors keep their lock and backup files under names that start with a dot.
        let is_hidden =
            |entry: &PathBuf| entry.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        entries.retain(|entry| is_mist(entry) && !is_hidden(entry));
        entries.retain(|entry| !matches!(self.loader.list(entry), Ok(Some(_))));
        entries.sort_by_cached_key(|entry| entry.to_string_lossy().nfc().collect::<String>());
        if entries.is_empty() {
            self.report.push(FileError::EmptyFolder { path: path.value.clone() }.at(path.span));
        }
        let files: Vec<_> = entries
            .iter()
            .filter_map(|entry| self.admit(found.name.join(entry.file_name()?), entry, path))
            .collect();
        self.is_whole &= files.len() == entries.len();
        files
    }

    /// Reads a file of Mist, unless it has been read before.
    pub fn mist(&mut self, found: Found, named_at: Span) -> Option<FileId> {
        if self.read.contains_key(&found.real) {
            return None;
        }
        let file = self.read_new(found, named_at, true);
        self.is_whole &= file.is_some();
        file
    }

    /// Reads the file of an `extra … from`.
    pub fn data(&mut self, path: Spanned<&String>) -> Option<FileId> {
        let found = self.find(path)?;
        self.read.get(&found.real).copied().unwrap_or_else(|| self.read_new(found, path.span, false))
    }

    fn read_new(&mut self, Found { name, real }: Found, named_at: Span, is_source: bool) -> Option<FileId> {
        let name = name.display().to_string();
        let (left, what, limit) = if is_source {
            (&mut self.mist_left, ALL_MIST, MOST_MIST)
        } else {
            (&mut self.data_left, "the files of all `extra`s", MOST_DATA)
        };
        let bytes = match self.loader.is_regular(&real).and_then(|()| self.loader.read(&real, *left)) {
            Ok(bytes) if bytes.len() > *left => Err(FileError::TooLarge { what, limit }),
            Ok(bytes) => Ok(bytes),
            Err(cause) => {
                Err(FileError::Unreadable { path: name.clone(), cause: reason(&cause), guess: None })
            }
        };
        let file = bytes.map_err(|error| self.report.push(error.at(named_at))).ok().and_then(|bytes| {
            *left -= bytes.len();
            decode(name, Some(real.clone()), &bytes, self.sources, self.report)
        });
        self.read.insert(real, file);
        file
    }

    /// Looks for a path from the folder of the file that it is written in.
    fn find(&mut self, path: Spanned<&String>) -> Option<Found> {
        let writer = &self.sources[path.span.file];
        let folder = writer.path.as_deref().and_then(Path::parent).unwrap_or(&self.home);
        let shown_folder =
            writer.path.as_ref().and(Path::new(&writer.name).parent()).unwrap_or(Path::new(""));
        // The same source must find its files on Windows, and where accents are stored another way.
        let written = path.value.replace('\\', "/");
        let spellings = [written.clone(), written.nfc().collect(), written.nfd().collect()];
        let exists = |candidate: &PathBuf| self.loader.real_path(candidate).is_ok();
        let full = spellings
            .iter()
            .map(|spelling| folder.join(spelling))
            .find(exists)
            .unwrap_or_else(|| folder.join(&written));
        self.admit(normalize(&shown_folder.join(written)), &full, path)
    }

    /// Says nothing of a path outside the folder but that it is outside: not even whether it exists.
    fn admit(&mut self, name: PathBuf, full: &Path, written: Spanned<&String>) -> Option<Found> {
        let real = self.loader.real_path(full);
        let nearest_real = || full.ancestors().find_map(|ancestor| self.loader.real_path(ancestor).ok());
        let is_inside = match &real {
            Ok(real) => real.starts_with(&self.home),
            Err(_) => {
                normalize(full).starts_with(&self.home)
                    && nearest_real().is_some_and(|real| real.starts_with(&self.home))
            }
        };
        if !is_inside && !self.allow_outside {
            self.report.push(FileError::Outside { path: name.display().to_string() }.at(written.span));
            return None;
        }
        real.map(|real| Found { name, real }).map_err(|cause| self.not_found(full, written, &cause)).ok()
    }

    fn not_found(&mut self, full: &Path, written: Spanned<&String>, cause: &io::Error) {
        let folder = written.value.rfind('/').map_or("", |slash| &written.value[..=slash]);
        let neighbours = full.parent().and_then(|folder| self.loader.list(folder).ok()?).unwrap_or_default();
        let paths =
            neighbours.iter().filter_map(|path| Some(format!("\"{folder}{}\"", path.file_name()?.to_str()?)));
        let with_extension = format!("\"{}.mist\"", written.value);
        let guess = match paths.clone().any(|path| path == with_extension) {
            true => Some(Suggestion::synonym(written.value, &with_extension)),
            false => {
                self.suggester.nearest(&format!("\"{}\"", written.value), paths).map(Suggestion::of_own_name)
            }
        };
        self.report.push(
            FileError::Unreadable { path: written.value.clone(), cause: reason(cause), guess }
                .at(written.span),
        );
    }

    fn unreadable(&mut self, path: Spanned<&String>, cause: &io::Error) {
        self.report.push(
            FileError::Unreadable { path: path.value.clone(), cause: reason(cause), guess: None }
                .at(path.span),
        );
    }
}
