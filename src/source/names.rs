//! What the files of a game are called.

use std::path::{Path, PathBuf};

/// In any case, since Windows and macOS make no difference and people there do not either.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn is_mist(path: &Path) -> bool {
    has_extension(path, "mist")
}

/// `town.mist.lock` for `town.mist`.
pub fn lock_of(main: &Path) -> PathBuf {
    let mut path = main.as_os_str().to_owned();
    path.push(".lock");
    path.into()
}

pub fn is_lock(path: &Path) -> bool {
    has_extension(path, "lock") && is_mist(&path.with_extension(""))
}

/// Where a game is compiled to by default.
pub fn output_of(main: &Path) -> PathBuf {
    main.with_extension("city.json")
}
