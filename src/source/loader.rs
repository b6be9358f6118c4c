use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

/// The one way that the compiler reads files.
pub trait Loader {
    /// The one true name of a file or folder, with links and `..` resolved.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;

    /// The paths of a folder's entries in any order, or `None` if this is not a folder.
    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>>;

    /// A file's bytes. Reading may stop once there are more than `limit`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Fails for a pipe, a device or the like, which a source may not name: reading it could hang.
    fn is_regular(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }
}

/// A [`Loader`] over files held in memory, by relative paths.
#[derive(Clone, Debug, Default)]
pub struct MemoryLoader {
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl MemoryLoader {
    /// Adds a file, or replaces the one of that path.
    pub fn insert(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(Self::rooted(path.as_ref()), bytes.into());
    }

    /// Files lie in a folder of their own, so that `..` can lead out of it.
    fn rooted(path: &Path) -> PathBuf {
        normalize(&Path::new("/memory").join(path))
    }

    fn files_under(&self, path: &Path) -> impl Iterator<Item = &PathBuf> {
        let from_here = self.files.range(path.to_path_buf()..).map(|(file, _)| file);
        from_here.take_while(move |file| file.starts_with(path))
    }
}

impl Loader for MemoryLoader {
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let real = Self::rooted(path);
        let exists = real == Self::rooted(Path::new("")) || self.files_under(&real).next().is_some();
        if exists { Ok(real) } else { Err(io::ErrorKind::NotFound.into()) }
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        let path = Self::rooted(path);
        let inside = self.files_under(&path).filter(|file| file.parent() == Some(&path));
        Ok((!self.files.contains_key(&path)).then(|| inside.cloned().collect()))
    }

    fn read(&self, path: &Path, _limit: usize) -> io::Result<Vec<u8>> {
        self.files.get(&Self::rooted(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

/// Resolves `.` and `..` by the text of the path alone.
pub fn normalize(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => {
                plain.pop();
            }
            other => plain.push(other),
        }
    }
    plain
}
