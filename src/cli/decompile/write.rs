//! Writes the files of a source, all of them or none.

use std::io;
use std::path::{Path, PathBuf};

use crate::analysis;
use crate::cli::session::Session;
use crate::cli::{backup, replace};
use crate::decompile::File;
use crate::os::{self, fs};

/// Fails for a file that must not or cannot be replaced.
pub fn permit(path: &Path, input: &Path, force: bool) -> Result<(), String> {
    let objection = match fs::metadata(path) {
        Ok(earlier)
            if earlier.is_file() && os::is_file(input) && os::is_same_file(path, input).unwrap_or(false) =>
        {
            "it is the city itself"
        }
        Ok(earlier) if earlier.is_file() && !force => "it exists; pass `--force` to replace it",
        Ok(earlier) if earlier.is_dir() => "it is a folder",
        Ok(earlier) if earlier.permissions().readonly() => "it is read-only",
        _ => return Ok(()),
    };
    Err(format!("cannot write `{}`: {objection}", path.display()))
}

/// The main file goes last, so that it never names a file that is not there. If any cannot be written, the
/// new ones are taken away again. A source cannot be made again, so one that is replaced is kept.
pub fn all(session: &Session, paths: &[PathBuf], files: &[File], makes_folders: bool) -> Result<(), String> {
    let new: Vec<_> = paths.iter().filter(|path| fs::symlink_metadata(path).is_err()).collect();
    let write = |path: &Path, file: &File| -> io::Result<()> {
        path.parent().filter(|_| makes_folders).map_or(Ok(()), fs::create_dir_all)?;
        if os::is_file(path) && fs::read(path).is_ok_and(|earlier| earlier == file.text.as_bytes()) {
            return Ok(());
        }
        if fs::metadata(path).is_ok_and(|earlier| earlier.is_file() && earlier.len() > 0) {
            session.tell(backup::keep(path, "differs from what replaces it")?);
        }
        replace::precious(path, file.text.as_bytes())
    };
    paths.iter().zip(files).rev().try_for_each(|(path, file)| {
        write(path, file).map_err(|cause| {
            for path in &new {
                drop(fs::remove_file(path));
            }
            format!("cannot write `{}`: {}", path.display(), analysis::reason(&cause))
        })
    })
}
