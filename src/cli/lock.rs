//! Keeps a game's lock file up to date.

use std::io;
use std::path::Path;

use super::replace::Replacement;
use super::session::Session;
use crate::analysis::{self, Analysis};
use crate::diagnostic::{Note, NoteKind};
use crate::os;

/// For a command whose city may reach players. The city is right even if this fails, so a source in a read-only
/// folder still compiles.
pub fn write(session: &Session, game: &mut Analysis) {
    let (Some((path, name)), Some(saves)) = (game.lock_file(), &game.saves) else { return };
    let Some(bytes) = saves.new_bytes() else { return };
    match replace(&path, &bytes) {
        Ok(()) => game.notes.extend(saves.written(&name)),
        Err(cause) => {
            let message = format!(
                "cannot write `{name}`: {}; this city is right, but the next version may not fit its players' \
                 saves unless the file is written first",
                analysis::reason(&cause)
            );
            game.notes.push(Note::new(NoteKind::Saves, name, message));
        }
    }
    session.ignore_change_to(&path);
}

/// For a command that leaves the lock file as it is.
pub fn mention(game: &mut Analysis) {
    if let (Some((_, name)), Some(saves), true) = (game.lock_file(), &game.saves, game.is_ok()) {
        game.notes.extend(saves.only_read(&name));
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link in a stranger's game must not decide where a new file appears.
    if os::is_symlink(path) && !os::exists(path) {
        return Err(io::Error::other("it is a link to nothing"));
    }
    let replacement = Replacement::write(path, |file| file.write_all(bytes))?;
    replacement.ok_or_else(|| io::Error::other("it is not a regular file"))?.put_in_place()
}
