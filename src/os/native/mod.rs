//! A real operating system.

mod download;
mod site;

use std::borrow::Cow;
pub use std::env::var_os;
pub use std::fs;
use std::io::{self, IsTerminal};
pub use std::io::{stderr, stdin, stdout};
pub use std::path::absolute;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
pub use std::thread::sleep;
use std::time::Duration;
pub use std::time::Instant;

pub use dirs::cache_dir;
pub use download::Downloader;
use indicatif::{ProgressBar, ProgressStyle};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
pub use same_file::is_same_file;
pub use site::{Site, open_in_browser};
use tempfile::NamedTempFile;
use url::Url;

/// How long to wait for word of a change before looking anyway. Network drives and the folders that a container
/// shares send none, and a system may be out of watches.
pub const LONGEST_WAIT: Duration = Duration::from_secs(2);

/// The preview page. It is built from `web/`, and checked in so that installing needs no Node.
pub fn page() -> Cow<'static, str> {
    include_str!("../../../web/dist/page.html").into()
}

pub fn stdout_is_terminal() -> bool {
    stdout().is_terminal()
}

pub fn stderr_is_terminal() -> bool {
    stderr().is_terminal()
}

/// It draws itself only on a terminal.
pub fn progress_bar(is_wanted: bool, length: u64, template: &str) -> ProgressBar {
    let bar = if is_wanted { ProgressBar::new(length) } else { ProgressBar::hidden() };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar
}

pub fn path_of_url(url: &Url) -> Option<PathBuf> {
    url.to_file_path().ok()
}

pub fn url_of_path(path: &Path) -> Option<String> {
    Url::from_file_path(path).ok().map(Into::into)
}

/// A new file that is removed when it is dropped.
pub struct TemporaryFile(NamedTempFile);

impl TemporaryFile {
    pub fn create(folder: &Path, prefix: &str) -> io::Result<Self> {
        // Opened here rather than by tempfile, which would make it private and name it in its errors.
        tempfile::Builder::new().prefix(prefix).make_in(folder, |path| fs::File::create_new(path)).map(Self)
    }

    pub fn as_file(&self) -> &fs::File {
        self.0.as_file()
    }

    pub fn persist(self, path: &Path) -> io::Result<()> {
        self.0.persist(path).map(drop).map_err(|failure| failure.error)
    }
}

/// Tells of changes in folders, but not in those below them.
pub struct FolderWatcher(RecommendedWatcher);

impl FolderWatcher {
    pub fn new(wake: impl Fn() + Send + 'static) -> Option<Self> {
        // Reading a file is an event too, and each look would cause the next.
        let on_event = move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                wake();
            }
        };
        notify::recommended_watcher(on_event).ok().map(Self)
    }

    pub fn watch(&mut self, folder: &Path) -> bool {
        self.0.watch(folder, RecursiveMode::NonRecursive).is_ok()
    }

    pub fn unwatch(&mut self, folder: &Path) {
        // It fails for a folder that is gone, or that stood in for two.
        let _ = self.0.unwatch(folder);
    }
}

/// Returns once a watcher has sent word, or it is time to look anyway.
pub fn wait_for_change(words: &Receiver<()>) {
    let _ = words.recv_timeout(LONGEST_WAIT);
}
