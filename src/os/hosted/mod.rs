//! What [`native`](super::native) offers, by way of a [`Host`].

pub mod fs;
mod host;

use std::borrow::Cow;
use std::ffi::OsString;
use std::io;
use std::ops::Add;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use fs::{File, text};
use host::host;
pub use host::{Host, set_host};
use url::Url;

/// A host sends no word of changes, so this is how often files are looked at.
pub const LONGEST_WAIT: Duration = Duration::from_millis(400);

/// The host has it, so that the module need not carry a copy.
pub fn page() -> Cow<'static, str> {
    host().page().into()
}

pub fn stdin() -> File {
    File(0)
}

pub fn stdout() -> File {
    File(1)
}

pub fn stderr() -> File {
    File(2)
}

pub fn stdout_is_terminal() -> bool {
    host().isatty(1)
}

pub fn stderr_is_terminal() -> bool {
    host().isatty(2)
}

pub fn var_os(name: &str) -> Option<OsString> {
    host().env(name).map(Into::into)
}

pub fn cache_dir() -> Option<PathBuf> {
    host().cache_folder().map(Into::into)
}

pub fn absolute(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    Ok(host().resolve(&text(path))?.into())
}

pub fn is_same_file(first: impl AsRef<Path>, second: impl AsRef<Path>) -> io::Result<bool> {
    Ok(fs::metadata(first)?.0.identity() == fs::metadata(second)?.0.identity())
}

pub fn path_of_url(url: &Url) -> Option<PathBuf> {
    host().path_of_url(url.as_str()).ok().map(Into::into)
}

pub fn url_of_path(path: &Path) -> Option<String> {
    path.has_root().then(|| host().url_of_path(&text(path)))
}

pub fn sleep(time: Duration) {
    host().sleep(time.as_secs_f64() * 1000.0);
}

pub fn wait_for_change(_: &Receiver<()>) {
    sleep(LONGEST_WAIT);
}

pub fn open_in_browser(address: &str) {
    host().browse(address);
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::try_from_secs_f64(host().now() / 1000.0).unwrap_or_default())
    }

    pub fn saturating_duration_since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

pub struct TemporaryFile {
    file: File,
    path: Option<PathBuf>,
}

impl TemporaryFile {
    pub fn create(folder: &Path, prefix: &str) -> io::Result<Self> {
        let mut number = 0;
        loop {
            let path = folder.join(format!("{prefix}{number}"));
            match File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
                created => return Ok(Self { file: created?, path: Some(path) }),
            }
        }
    }

    pub fn as_file(&self) -> &File {
        &self.file
    }

    pub fn persist(mut self, to: &Path) -> io::Result<()> {
        if let Some(path) = &self.path {
            host().rename(&text(path), &text(to))?;
        }
        self.path = None;
        Ok(())
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = fs::remove_file(path);
        }
    }
}

/// There is none.
pub enum FolderWatcher {}

impl FolderWatcher {
    pub fn new(_: impl Fn() + Send + 'static) -> Option<Self> {
        None
    }

    pub fn watch(&mut self, _: &Path) -> bool {
        match *self {}
    }

    pub fn unwatch(&mut self, _: &Path) {
        match *self {}
    }
}

/// By its address.
pub struct Site(String);

impl Site {
    pub fn start(port: u16) -> io::Result<Self> {
        Ok(Self(host().serve(port)?))
    }

    pub fn address(&self) -> String {
        self.0.clone()
    }

    pub fn put(&self, name: &str, media_type: &'static str, text: String) {
        host().put(name, media_type, &text);
    }
}

/// With its patience for each file.
pub struct Downloader(Duration);

impl Downloader {
    pub fn new(patience: Duration) -> Self {
        Self(patience)
    }

    pub fn get(&self, url: &str, limit: usize) -> io::Result<Vec<u8>> {
        Ok(host().download(url, limit, self.0.as_secs_f64() * 1000.0)?)
    }
}

/// None is drawn.
pub struct ProgressBar;

pub fn progress_bar(_: bool, _: u64, _: &str) -> ProgressBar {
    ProgressBar
}

impl ProgressBar {
    pub fn inc(&self, _: u64) {}

    pub fn finish_and_clear(&self) {}
}
