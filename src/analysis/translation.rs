//! Puts a game into another language. That comes after its keys are given out, so they are the original's.

use std::path::Path;

use super::Analysis;
use super::error::{FileError, reason};
use super::load::{self, MEGABYTE};
use crate::city::FieldPath;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Loader;
use crate::translate::{self, Catalog};

/// Room for all the text of any source, its translation and the notes.
const MOST_PO: usize = 32 * MEGABYTE;

impl Analysis {
    pub(super) fn translate(&mut self, path: &Path, loader: &dyn Loader) {
        let name = path.display().to_string();
        let bytes = match loader.read(path, MOST_PO) {
            Err(cause) => {
                Err(FileError::Unreadable { path: name.clone(), cause: reason(&cause), guess: None })
            }
            Ok(bytes) if bytes.len() > MOST_PO => {
                Err(FileError::TooLarge { what: "a translation", limit: MOST_PO })
            }
            Ok(bytes) => Ok(bytes),
        };
        let Ok(bytes) = bytes.map_err(|error| self.diagnostics.push(error.at(None))) else { return };
        let real = loader.real_path(path).ok();
        let Some(file) = load::decode(name, real, &bytes, &mut self.sources, &mut self.diagnostics) else {
            return;
        };
        let catalog = match Catalog::parse(file, &self.sources[file].text) {
            Ok(catalog) => catalog,
            Err(error) => return self.diagnostics.push(*error),
        };
        // What has a hole lacks texts, whose entries would seem outdated.
        let Some(suppression) = self.suppression.as_ref().filter(|suppression| suppression.is_whole) else {
            return;
        };
        let mut found = Vec::new();
        let translated = catalog.apply(&mut self.city, &|path| self.origins.locate(path).span, &mut found);
        self.diagnostics.extend(
            found.into_iter().filter(|found| !suppression.allowed.silences(found.code, found.spans())),
        );
        self.translated = translated
            .into_iter()
            .map(|(path, entry)| (self.keys.written_path(&path).to_string(), entry))
            .collect();
    }

    /// Has what is said of a translated text point at its entry too.
    pub(super) fn with_translation(&self, diagnostic: Diagnostic) -> Diagnostic {
        let entry =
            diagnostic.location.path.as_ref().filter(|_| !self.translated.is_empty()).and_then(|path| {
                self.translated.get(path).or_else(|| self.translated.get(&format!("{path}.speech")))
            });
        diagnostic.with(entry, |diagnostic, &entry| {
            diagnostic.related(entry, "it is the translation of this entry")
        })
    }

    /// All that players read, as a PO file with nothing translated.
    pub(crate) fn template(&self) -> String {
        let line_of = |path: &FieldPath| {
            let span = (!self.is_json).then(|| self.origins.locate(path).span)?;
            Some(format!(
                "{}:{}",
                self.name_in_game(&self.sources[span.file].name),
                self.sources.start(span).line
            ))
        };
        translate::template(&self.city, &line_of)
    }
}

pub fn needs_source() -> Diagnostic {
    Diagnostic::new(Code::BadTranslation, None, "`--text` needs a game's source, and this is a city")
        .help("`mistc decompile` makes a source of it")
}
