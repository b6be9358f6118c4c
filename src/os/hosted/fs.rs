//! As much of `std::fs` as mistc uses.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::host::{Stats, host};

pub(super) fn text(path: impl AsRef<Path>) -> String {
    path.as_ref().to_string_lossy().into()
}

/// The host's number for an open file. Those below 3 are the standard streams, which stay open.
pub struct File(pub(super) i32);

pub struct OpenOptions;

pub struct Metadata(pub(super) Stats);

pub struct Permissions(u32);

pub struct DirEntry(PathBuf);

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self(host().open(&text(path), "r")?))
    }

    pub fn create_new(path: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self(host().open(&text(path), "wx")?))
    }

    pub fn options() -> OpenOptions {
        OpenOptions
    }

    pub fn metadata(&self) -> io::Result<Metadata> {
        Ok(Metadata(host().fstat(self.0)?))
    }

    pub fn set_permissions(&self, permissions: Permissions) -> io::Result<()> {
        Ok(host().fchmod(self.0, permissions.0)?)
    }

    pub fn sync_all(&self) -> io::Result<()> {
        Ok(host().fsync(self.0)?)
    }

    /// There is only one thread.
    pub fn lock(self) -> Self {
        self
    }
}

impl Drop for File {
    fn drop(&mut self) {
        if self.0 > 2 {
            let _ = host().close(self.0);
        }
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(host().read(self.0, buffer)?)
    }
}

impl Write for &File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(host().write(self.0, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Only for writing to what exists.
impl OpenOptions {
    pub fn write(self, _: bool) -> Self {
        self
    }

    pub fn open(self, path: impl AsRef<Path>) -> io::Result<File> {
        Ok(File(host().open(&text(path), "w")?))
    }
}

impl Metadata {
    /// The type bits of a POSIX mode.
    fn kind(&self) -> u32 {
        self.0.mode() & 0o170_000
    }

    pub fn is_file(&self) -> bool {
        self.kind() == 0o100_000
    }

    pub fn is_dir(&self) -> bool {
        self.kind() == 0o040_000
    }

    pub fn is_symlink(&self) -> bool {
        self.kind() == 0o120_000
    }

    pub fn len(&self) -> u64 {
        self.0.size() as u64
    }

    pub fn permissions(&self) -> Permissions {
        Permissions(self.0.mode() & 0o7777)
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        time(self.0.modified())
    }

    pub fn created(&self) -> io::Result<SystemTime> {
        time(self.0.created())
    }
}

fn time(milliseconds: f64) -> io::Result<SystemTime> {
    Ok(SystemTime::UNIX_EPOCH
        + Duration::try_from_secs_f64(milliseconds / 1000.0).map_err(io::Error::other)?)
}

impl Permissions {
    pub fn readonly(&self) -> bool {
        self.0 & 0o222 == 0
    }
}

impl DirEntry {
    pub fn path(&self) -> PathBuf {
        self.0.clone()
    }

    pub fn file_name(&self) -> OsString {
        self.0.file_name().unwrap_or_default().into()
    }

    pub fn file_type(&self) -> io::Result<Metadata> {
        symlink_metadata(&self.0)
    }
}

pub fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    Ok(Metadata(host().stat(&text(path), true)?))
}

pub fn symlink_metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    Ok(Metadata(host().stat(&text(path), false)?))
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

pub fn read_dir(path: impl AsRef<Path>) -> io::Result<impl Iterator<Item = io::Result<DirEntry>>> {
    Ok(host().readdir(&text(&path))?.into_iter().map(move |name| Ok(DirEntry(path.as_ref().join(name)))))
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(host().realpath(&text(path))?.into())
}

pub fn read_link(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(host().readlink(&text(path))?.into())
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    Ok(host().unlink(&text(path))?)
}

pub fn create_dir_all(path: impl AsRef<Path>) -> io::Result<()> {
    Ok(host().mkdir(&text(path))?)
}
