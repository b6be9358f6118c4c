use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Loader, normalize};

/// The bytes of files that have not been saved, by their real paths.
pub type Buffers = BTreeMap<PathBuf, Arc<[u8]>>;

/// A loader with some files replaced or added.
pub struct Overlay<'a> {
    pub files: &'a Buffers,
    pub under: &'a dyn Loader,
}

impl Overlay<'_> {
    fn buffer(&self, path: &Path) -> Option<&Arc<[u8]>> {
        self.files.get(path).or_else(|| self.files.get(&self.real_path(path).ok()?))
    }
}

impl Loader for Overlay<'_> {
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.under.real_path(path).or_else(|cause| {
            Some(normalize(path)).filter(|plain| self.files.contains_key(plain)).ok_or(cause)
        })
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        let added: Vec<_> = self.files.keys().filter(|file| file.parent() == Some(path)).cloned().collect();
        let saved = self.under.list(path)?.or((!added.is_empty()).then(Vec::new));
        Ok(saved.map(|saved| {
            saved.into_iter().filter(|entry| !added.contains(entry)).chain(added.clone()).collect()
        }))
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.buffer(path).map_or_else(|| self.under.read(path, limit), |bytes| Ok(bytes.to_vec()))
    }

    fn is_regular(&self, path: &Path) -> io::Result<()> {
        self.buffer(path).map_or_else(|| self.under.is_regular(path), |_| Ok(()))
    }
}
