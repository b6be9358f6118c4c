//! Writes the files of a source, all of them or none.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::analysis;
use crate::cli::output::{self, Keep};
use crate::cli::session::is_standard;
use crate::decompile::File;

/// Fails for a file that must not or cannot be replaced.
pub fn permit(path: &Path, input: &Path, force: bool) -> Result<(), String> {
    let input = fs::canonicalize(input).ok().filter(|_| !is_standard(input));
    let objection = match fs::metadata(path) {
        Ok(_) if input.is_some() && fs::canonicalize(path).ok() == input => "it is the city itself",
        Ok(earlier) if earlier.is_file() && !force => "it exists; pass `--force` to replace it",
        Ok(earlier) if earlier.is_dir() => "it is a folder",
        Ok(earlier) if earlier.permissions().readonly() => "it is read-only",
        _ => return Ok(()),
    };
    Err(format!("cannot write `{}`: {objection}", path.display()))
}

/// The main file goes last, so that it never names a file that is not there. If any cannot be written, the
/// new ones are taken away again.
pub fn all(paths: &[PathBuf], files: &[File], makes_folders: bool) -> Result<(), String> {
    let new: Vec<_> = paths.iter().filter(|path| fs::symlink_metadata(path).is_err()).collect();
    let write = |path: &Path, file: &File| -> io::Result<()> {
        path.parent().filter(|_| makes_folders).map_or(Ok(()), fs::create_dir_all)?;
        output::replace(path, Keep::Precious, |out| out.write_all(file.text.as_bytes()))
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
