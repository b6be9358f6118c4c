//! The disk, with a record of how each path stood when it was asked for.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxBuildHasher;

use super::Disk;
use crate::os::{self, fs};
use crate::source::{Loader, is_mist};

/// A file of more bytes goes by its length and times alone.
const MOST_COMPARED: usize = 1 << 20;

#[derive(Default)]
pub struct Watched {
    seen: RefCell<BTreeMap<PathBuf, Snapshot>>,
    /// Of what was read. Two saves within one tick of the file system's clock can differ in nothing else.
    digests: RefCell<BTreeMap<PathBuf, u64>>,
}

#[derive(PartialEq)]
enum Snapshot {
    Missing,
    File {
        real: Option<PathBuf>,
        length: u64,
        times: [Option<SystemTime>; 2],
    },
    /// With its `.mist` files. Others, such as the output, come and go unnoticed.
    Folder(Vec<PathBuf>),
}

impl Snapshot {
    fn of(path: &Path) -> Self {
        match fs::metadata(path) {
            Err(_) => Self::Missing,
            Ok(found) if found.is_dir() => {
                let mut entries = Disk.list(path).ok().flatten().unwrap_or_default();
                entries.retain(|entry| is_mist(entry));
                entries.sort();
                Self::Folder(entries)
            }
            Ok(file) => Self::File {
                real: Disk.real_path(path).ok(),
                length: file.len(),
                times: [file.modified().ok(), file.created().ok()],
            },
        }
    }
}

fn digest(bytes: &[u8]) -> u64 {
    FxBuildHasher.hash_one(bytes)
}

impl Watched {
    pub fn is_empty(&self) -> bool {
        self.seen.borrow().is_empty()
    }

    pub fn has_changed(&self) -> bool {
        let differs = |(path, &known): (&PathBuf, _)| {
            Disk.read(path, MOST_COMPARED).is_ok_and(|bytes| digest(&bytes) != known)
        };
        self.seen.borrow().iter().any(|(path, snapshot)| Snapshot::of(path) != *snapshot)
            || self.digests.borrow().iter().any(differs)
    }

    /// The folders in which a change can matter.
    pub fn folders(&self) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for (path, snapshot) in self.seen.borrow().iter() {
            let Ok(path) = os::absolute(path) else { continue };
            folders.extend(match snapshot {
                Snapshot::Folder(_) => Some(path.clone()),
                Snapshot::File { real, .. } => real.as_deref().and_then(Path::parent).map(Into::into),
                Snapshot::Missing => None,
            });
            folders
                .extend(path.parent().filter(|_| !matches!(snapshot, Snapshot::Folder(_))).map(Into::into));
        }
        folders
    }

    /// Takes a path as it stands now for the one that was read.
    pub fn accept(&self, path: &Path) {
        if let Some(snapshot) = self.seen.borrow_mut().get_mut(path) {
            *snapshot = Snapshot::of(path);
        }
        self.digests.borrow_mut().remove(path);
    }

    /// Comes before the reading, so that a change in between is seen as one.
    fn note(&self, path: &Path) {
        self.seen.borrow_mut().entry(path.into()).or_insert_with(|| Snapshot::of(path));
    }
}

impl Loader for Watched {
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.note(path);
        Disk.real_path(path)
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        self.note(path);
        Disk.list(path)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.note(path);
        let bytes = Disk.read(path, limit)?;
        // A pipe cannot be read twice.
        if bytes.len() < MOST_COMPARED.min(limit) && Disk.is_regular(path).is_ok() {
            self.digests.borrow_mut().entry(path.into()).or_insert_with(|| digest(&bytes));
        }
        Ok(bytes)
    }

    fn is_regular(&self, path: &Path) -> io::Result<()> {
        Disk.is_regular(path)
    }
}
