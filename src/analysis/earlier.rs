//! Finds the keys that earlier versions of a game gave out: in its lock file, or failing that in what else is left
//! of them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::error::{FileError, reason};
use super::load::{self, MEGABYTE};
use super::{Analysis, Input, Settings};
use crate::city::{Json, OUTSIDE, read};
use crate::diagnostic::{Code, Diagnostic, Mistake};
use crate::saves::{Keys, Lock, Pairing};
use crate::seal;
use crate::source::{Encoding, FileId, Loader, SourceFile, Sources, Span, is_lock, lock_of, output_of};

/// More than the lock file of any source that is within the limits.
const MOST_LOCK: usize = 32 * MEGABYTE;

/// The keys of earlier versions.
#[derive(Debug, Default)]
pub struct Earlier {
    pub lock: Lock,
    pub origin: Origin,
}

/// Where they were found.
#[derive(Debug, Default)]
pub enum Origin {
    #[default]
    Nowhere,
    LockFile(SourceFile),
    /// The lock file of a source that has been renamed.
    Orphan(String),
    /// A compiled city.
    Output(String),
}

pub struct Search<'a> {
    pub loader: &'a dyn Loader,
    pub settings: &'a Settings,
    /// What the game holds now.
    pub roster: &'a Lock,
}

impl Search<'_> {
    /// A lock file with a mistake joins the sources, so that the report can show it.
    pub fn run(&self, sources: &mut Sources) -> Result<Earlier, Box<Diagnostic>> {
        let main = &sources[FileId::default()];
        let (name, path) = (PathBuf::from(&main.name), main.path.clone());
        if let Some(path) = &path
            && let Some(file) = self.read_lock(&lock_of(path), lock_of(&name).display().to_string())?
        {
            return match Lock::parse(&file.text) {
                Ok(lock) => Ok(Earlier { lock, origin: Origin::LockFile(file) }),
                Err(error) => {
                    let whole = 0..file.text.len();
                    Err(error.at(Span::new(sources.add(file), whole)).into())
                }
            };
        }
        // An editor writes no city, and asks again at each key.
        if self.settings.for_editor {
            return Ok(Earlier::default());
        }
        let usual = path.is_some().then(|| output_of(&name));
        let mut outputs = Vec::from_iter(self.settings.output.iter().chain(&usual));
        outputs.dedup();
        let in_output =
            || outputs.into_iter().find_map(|out| self.in_output(out, Some(out) == usual.as_ref()));
        Ok(path.and_then(|path| self.in_orphan(&path)).or_else(in_output).unwrap_or_default())
    }

    fn read_lock(&self, path: &Path, name: String) -> Result<Option<SourceFile>, Box<Diagnostic>> {
        let unusable = |cause: &str| {
            Diagnostic::new(Code::BadLock, None, format!("cannot read `{name}`: {cause}"))
                .help("players' saves depend on it, so restore it from version control")
        };
        let real = match self.loader.real_path(path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(None),
            real => real.map_err(|cause| unusable(&reason(&cause)))?,
        };
        if !self.settings.allow_outside && !path.parent().is_some_and(|home| real.starts_with(home)) {
            return Err(FileError::Outside { path: name }.at(None).into());
        }
        let bytes = self.loader.is_regular(path).and_then(|()| self.loader.read(path, MOST_LOCK));
        let bytes = bytes.map_err(|cause| unusable(&reason(&cause)))?;
        if bytes.len() > MOST_LOCK {
            return Err(FileError::TooLarge { what: "a lock file", limit: MOST_LOCK }.at(None).into());
        }
        let (text, encoding) = Encoding::decode(&bytes).map_err(|undecodable| unusable(undecodable.cause))?;
        Ok(Some(SourceFile::new(name, Some(real), text, encoding)))
    }

    fn in_orphan(&self, main: &Path) -> Option<Earlier> {
        let mut locks = self.loader.list(main.parent()?).ok()??;
        locks.retain(|path| is_lock(path) && self.loader.real_path(&path.with_extension("")).is_err());
        locks.sort();
        locks.iter().find_map(|path| {
            let file = self.read_lock(path, path.file_name()?.display().to_string()).ok()??;
            let lock = Lock::parse(&file.text).ok().filter(|lock| self.is_this_game(lock, false))?;
            Some(Earlier { lock, origin: Origin::Orphan(file.name) })
        })
    }

    fn in_output(&self, path: &Path, is_usual: bool) -> Option<Earlier> {
        self.loader.is_regular(path).ok()?;
        let bytes = self.loader.read(path, load::MOST_JSON).ok()?;
        let (mut read, input) = (Analysis::default(), Input::Text { name: "", bytes: &bytes });
        let file =
            load::main_file(input, self.loader, &Settings::default(), &mut read).filter(|_| read.is_json)?;
        let mut city = read::import(&Json::parse(&read.sources[file].text).ok()?).city;
        let keys = Keys::take_from(&mut city);
        let mut lock = Lock::of_json(&city, &keys);
        if !self.is_this_game(&lock, is_usual) {
            return None;
        }
        // DreamMist draws a new id on import, which the players of this source's links have never had.
        if !lock.has_derived_id() && !seal::is_own(&bytes) {
            lock.maps[OUTSIDE].entry.id.clone_from(&self.roster.maps[OUTSIDE].entry.id);
        }
        Some(Earlier { lock, origin: Origin::Output(path.display().to_string()) })
    }

    /// Many games are called `town`, and many are compiled to one `out.json`, so it takes two signs of three.
    fn is_this_game(&self, lock: &Lock, is_in_usual_place: bool) -> bool {
        let mostly_survives = Pairing::of(lock, self.roster).survivors() * 2 > lock.live_entries();
        let signs = [is_in_usual_place, lock.is_named_like(self.roster), mostly_survives];
        !lock.maps.is_empty() && signs.into_iter().filter(|&holds| holds).count() >= 2
    }
}
