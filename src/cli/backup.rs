//! Keeps a file that mistc did not write, before it is replaced.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Note, NoteKind};
use crate::os::fs::{self, File};
use crate::source::is_mist;

/// Copies a file to the first free name beside it. `why` ends the sentence that starts with its name.
pub fn keep(path: &Path, why: &str) -> io::Result<Note> {
    let mut number = 1;
    let backup = loop {
        let backup = name_of_backup(path, number);
        match copy_to_new(path, &backup) {
            Ok(()) => break backup,
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause),
            Err(_) if have_same_bytes(path, &backup) => break backup,
            Err(_) => number += 1,
        }
    };
    let backup = backup.display().to_string();
    let message = format!("`{}` {why}, so it is kept as `{backup}`", path.display());
    Ok(Note::new(NoteKind::Kept, backup, message))
}

/// `town.city.kept.json` still opens as what it is, and `town.mist.kept` is taken by no folder import.
fn name_of_backup(path: &Path, number: usize) -> PathBuf {
    let mark = OsString::from(if number == 1 { ".kept".into() } else { format!(".kept-{number}") });
    let parts = match (path.file_stem(), path.extension()) {
        (Some(stem), Some(extension)) if !is_mist(path) => vec![stem, &mark, ".".as_ref(), extension],
        _ => vec![path.file_name().unwrap_or_default(), &mark],
    };
    path.with_file_name(parts.into_iter().collect::<OsString>())
}

fn copy_to_new(from: &Path, to: &Path) -> io::Result<()> {
    let (mut original, mut copy) = (File::open(from)?, File::create_new(to)?);
    let mut fill = || {
        copy.set_permissions(original.metadata()?.permissions())?;
        io::copy(&mut original, &mut copy)?;
        copy.sync_all()
    };
    fill().inspect_err(|_| drop(fs::remove_file(to)))
}

/// A link to the original is no copy of it.
fn have_same_bytes(original: &Path, copy: &Path) -> bool {
    let length = fs::symlink_metadata(copy).ok().filter(fs::Metadata::is_file).map(|copy| copy.len());
    fs::metadata(original).is_ok_and(|original| Some(original.len()) == length)
        && fs::read(original).is_ok_and(|original| fs::read(copy).is_ok_and(|copy| copy == original))
}
