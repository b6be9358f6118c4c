//! What the tests share.

mod folder;
mod game;
mod random;

use std::fs;
use std::path::{Path, PathBuf};

pub use folder::Folder;
pub use game::Game;
pub use random::Random;

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files with an extension in a folder and those below it, in order.
pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        match entry.unwrap().path() {
            path if path.is_dir() => files.extend(files_in(&path, extension)),
            path if path.extension().is_some_and(|own| own == extension) => files.push(path),
            _ => {}
        }
    }
    files.sort();
    files
}

/// The folder of cases that are kept outside the project, for the tests that are ignored without it.
pub fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("MISTC_SHARED").expect("MISTC_SHARED names the folder of shared cases"))
        .join(path)
}

/// Fails with every failure, so that one run shows them all.
#[track_caller]
pub fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{} failed:\n\n{}", failures.len(), failures.join("\n\n"));
}

/// How many seeds a random test tries. `MISTC_SOAK=N` makes it N times as many.
pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("MISTC_SOAK").map_or(1, |times| times.parse().unwrap())
}
