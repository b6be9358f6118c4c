use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::os;
use crate::os::fs::{self, DirEntry, File};
use crate::source::{Loader, is_mist};

/// The real file system.
pub struct Disk;

/// A folder with more is not a folder of games.
const MOST_SEARCHED: usize = 20_000;

impl Disk {
    /// The `.mist` files of a folder and its subfolders, nearest first. Links and hidden folders are not
    /// followed.
    pub(crate) fn mist_files_under(folder: &Path) -> Vec<PathBuf> {
        let (mut files, mut folders, mut searched) = (Vec::new(), VecDeque::from([folder.to_path_buf()]), 0);
        while let Some(folder) = folders.pop_front().filter(|_| searched < MOST_SEARCHED) {
            let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
            entries.sort_by_key(DirEntry::file_name);
            searched += entries.len();
            for entry in entries {
                let (name, path) = (entry.file_name(), entry.path());
                match entry.file_type() {
                    _ if name.as_encoded_bytes().starts_with(b".") || name == "node_modules" => {}
                    Ok(kind) if kind.is_dir() => folders.push_back(path),
                    Ok(kind) if kind.is_file() && is_mist(&path) => files.push(path),
                    _ => {}
                }
            }
        }
        files
    }
}

impl Loader for Disk {
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn list(&self, path: &Path) -> io::Result<Option<Vec<PathBuf>>> {
        os::is_dir(path).then(|| fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect()).transpose()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let (file, most) = (File::open(path)?, limit as u64 + 1);
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize + 1);
        file.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_regular(&self, path: &Path) -> io::Result<()> {
        if fs::metadata(path)?.is_file() { Ok(()) } else { Err(io::Error::other("it is not a regular file")) }
    }
}
