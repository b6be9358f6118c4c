//! Writing, such that a file is replaced whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Status;
use super::session::is_standard;
use crate::analysis::Analysis;

/// What a file is worth, if the machine should lose power.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    /// It can be made again, so nobody should wait for the disk.
    Reproducible,
    Precious,
}

/// A reader that has closed the pipe has read enough, and is told nothing.
pub(super) fn reader_has_left(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::BrokenPipe
}

/// Says whether it arrived.
pub fn to_stdout(bytes: &[u8]) -> bool {
    let written = buffered(io::stdout().lock(), |stdout| stdout.write_all(bytes));
    if let Some(cause) = written.as_ref().err().filter(|cause| !reader_has_left(cause)) {
        to_stderr(&format!("error: cannot write to standard output: {cause}\n"));
    }
    written.is_ok()
}

/// For a command whose whole job is to print something.
pub(super) fn print(bytes: &[u8]) -> Status {
    if to_stdout(bytes) { Status::Fine } else { Status::Trouble }
}

/// If this fails, there is nowhere left to say so.
pub fn to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

fn buffered<W: Write>(out: W, write: impl FnOnce(&mut BufWriter<W>) -> io::Result<()>) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 16, out);
    write(&mut buffer)?;
    buffer.flush()
}

/// Writes something that was made from a game: to standard output for `-`, and never over one of its own
/// files.
pub fn deliver(
    path: &Path,
    game: &Analysis,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if is_standard(path) {
        return buffered(io::stdout().lock(), |stdout| write(stdout));
    }
    spare_inputs(path, game)?;
    replace(path, Keep::Reproducible, |file| write(file))
}

/// [`deliver`] up to its last step, for a game that may yet turn out to have errors. `None` for what cannot
/// be taken back, such as a device, and on any failure, which `deliver` will meet again and report.
pub fn prepare(
    path: &Path,
    game: &Analysis,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Option<Replacement> {
    let earlier = earlier_file(path).ok()?;
    if is_standard(path) || earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return None;
    }
    spare_inputs(path, game).ok()?;
    Replacement::write(path, earlier, |file| write(file)).ok()
}

fn spare_inputs(path: &Path, game: &Analysis) -> io::Result<()> {
    if fs::canonicalize(path).is_ok_and(|real| real.is_file() && game.sources.with_path(&real).is_some()) {
        return Err(io::Error::other("it is one of the game's own files"));
    }
    Ok(())
}

/// Writes a new file beside `path`, and then renames it. A link is followed, and a device written to.
pub fn replace(
    path: &Path,
    keep: Keep,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let earlier = earlier_file(path)?;
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return buffered(&File::options().write(true).open(path)?, write);
    }
    let replacement = Replacement::write(path, earlier, write)?;
    if keep == Keep::Precious {
        replacement.temporary.as_file().sync_all()?;
    }
    replacement.put_in_place()
}

fn earlier_file(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Ok(earlier) if earlier.is_file() && earlier.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        earlier => Ok(earlier.ok()),
    }
}

/// A whole file beside the one that it is to replace. It is removed when it is dropped.
pub struct Replacement {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Replacement {
    fn write(
        path: &Path,
        earlier: Option<Metadata>,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> io::Result<Self> {
        let target = link_target(path);
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened here rather than by tempfile, which would make it private and name it in its errors.
        let temporary =
            tempfile::Builder::new().prefix(".mistc-").make_in(folder, |path| File::create_new(path))?;
        if let Some(earlier) = earlier {
            temporary.as_file().set_permissions(earlier.permissions())?;
        }
        buffered(temporary.as_file(), write)?;
        Ok(Self { temporary, target })
    }

    pub fn put_in_place(self) -> io::Result<()> {
        self.temporary.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }
}

/// Where a chain of links ends, even if nothing is there yet. A circle has been refused before this.
fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(64).last().unwrap_or_default()
}
