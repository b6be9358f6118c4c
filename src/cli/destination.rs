//! Writing what was made from a game, without destroying anything that mistc did not write.

use std::io::{self, Write};
use std::path::Path;

use super::replace::{self, Replacement};
use super::session::is_standard;
use super::{Disk, backup};
use crate::analysis::{Analysis, MOST_JSON};
use crate::diagnostic::Note;
use crate::os;
use crate::os::fs::File;
use crate::seal;
use crate::source::{Loader, is_lock, is_mist};

/// An output that is whole and not yet in its place. It is removed when it is dropped.
pub struct Pending<'p> {
    path: &'p Path,
    replacement: Replacement,
    replaces_foreign_file: bool,
}

/// Gives `None` for standard output, a device or a pipe, where nothing can be taken back. See [`stream`].
pub fn prepare<'p>(
    path: &'p Path,
    game: &Analysis,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Option<Pending<'p>>> {
    if is_standard(path) {
        return Ok(None);
    }
    refuse_sources(path, game)?;
    let Some(replacement) = Replacement::write(path, write)? else { return Ok(None) };
    let replaces_foreign_file = match Disk.read(path, MOST_JSON) {
        Ok(earlier) => !earlier.is_empty() && !seal::is_own(&earlier),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => false,
        Err(cause) => return Err(cause),
    };
    Ok(Some(Pending { path, replacement, replaces_foreign_file }))
}

/// Writes to what is no file.
pub fn stream(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    match is_standard(path) {
        true => replace::buffered(os::stdout().lock(), write),
        false => replace::buffered(File::options().write(true).open(path)?, write),
    }
}

impl Pending<'_> {
    /// The note says where the earlier file has gone, if it had to be kept.
    pub fn put_in_place(self) -> io::Result<Option<Note>> {
        let keep = || backup::keep(self.path, "is not as mistc wrote it");
        let kept = self.replaces_foreign_file.then(keep).transpose()?;
        self.replacement.put_in_place().map(|()| kept)
    }
}

fn refuse_sources(path: &Path, game: &Analysis) -> io::Result<()> {
    let mut own_files = game.sources.iter().filter_map(|(_, source)| source.path.as_deref());
    // Comparing opens both, and opening a pipe would wait.
    let is_this = |own: &Path| os::is_file(own) && os::is_same_file(path, own).unwrap_or(false);
    let names = [path, &replace::link_target(path)];
    let objection = if os::is_file(path) && own_files.any(is_this) {
        "it is one of the game's own files"
    } else if names.into_iter().any(is_mist) {
        "a `.mist` file is a source, and never an output"
    } else if names.into_iter().any(is_lock) {
        "it is the lock file of a game"
    } else {
        return Ok(());
    };
    Err(io::Error::other(objection))
}
