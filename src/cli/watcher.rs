//! Wakes whoever waits for a game's files to change.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use super::Watched;
use crate::os::FolderWatcher;

/// An editor may save in several steps, and several files at once.
pub const TIME_TO_SETTLE: Duration = Duration::from_millis(30);

/// Watches folders and not files, so that it sees a save by rename and a file that was not there before. It only
/// says that something has happened, and [`Watched::has_changed`] whether that matters.
pub struct Watcher {
    system: Option<FolderWatcher>,
    /// For each folder of interest the one that is watched, which is above it if it does not exist.
    folders: BTreeMap<PathBuf, Option<PathBuf>>,
}

impl Watcher {
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        Self { system: FolderWatcher::new(wake), folders: BTreeMap::new() }
    }

    /// Says whether it has begun to watch anything, which may have changed just before.
    pub fn follow<'w>(&mut self, records: impl IntoIterator<Item = &'w Watched>) -> bool {
        let wanted: BTreeMap<_, _> =
            records.into_iter().flat_map(Watched::folders).map(|folder| (folder, None)).collect();
        let Some(system) = self.system.as_mut().filter(|_| !wanted.keys().eq(self.folders.keys())) else {
            return false;
        };
        for watched in std::mem::replace(&mut self.folders, wanted).into_values().flatten() {
            system.unwatch(&watched);
        }
        for (folder, watched) in &mut self.folders {
            *watched = folder.ancestors().find(|folder| system.watch(folder)).map(Into::into);
        }
        true
    }
}
