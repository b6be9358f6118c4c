//! Replacing a file whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::os::fs::{self, File, Metadata};
use crate::os::{self, TemporaryFile};
use crate::source::is_mist;

/// A whole file beside the one that it is to replace. It is removed when it is dropped.
pub struct Replacement {
    temporary: TemporaryFile,
    target: PathBuf,
}

impl Replacement {
    /// A link is followed. Gives `None` for a device or a pipe, which can only be written to.
    pub fn write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<Self>> {
        let earlier = earlier_file(path)?;
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return Ok(None);
        }
        let target = link_target(path);
        let folder =
            target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let temporary = TemporaryFile::create(folder, ".mistc-")?;
        if let Some(earlier) = earlier {
            temporary.as_file().set_permissions(earlier.permissions())?;
        }
        buffered(temporary.as_file(), write)?;
        Ok(Some(Self { temporary, target }))
    }

    pub fn put_in_place(self) -> io::Result<()> {
        self.temporary.persist(&self.target)
    }
}

/// Replaces a file that cannot be made again, and so waits until the disk has it.
pub fn precious(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match Replacement::write(path, |file| file.write_all(bytes))? {
        Some(replacement) => {
            replacement.temporary.as_file().sync_all()?;
            replacement.put_in_place()
        }
        None => File::options().write(true).open(path)?.write_all(bytes),
    }
}

/// Almost any text can be laid out or "fixed" as Mist, so `mistc fmt *` must not take every file for a source.
pub fn require_source(path: &Path) -> Result<(), String> {
    match is_mist(path) || !os::is_file(path) {
        true => Ok(()),
        false => {
            Err(format!("`{}` is left as it is, since its name does not end in `.mist`", path.display()))
        }
    }
}

pub fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffer = BufWriter::with_capacity(1 << 16, out);
    write(&mut buffer)?;
    buffer.flush()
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

/// Where a chain of links ends, even if nothing is there yet.
pub fn link_target(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_path_buf()), follow).take(64).last().unwrap_or_default()
}
