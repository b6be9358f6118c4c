//! The cache of DreamMist's sheets, and reading them for a preview.

mod download;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

pub use download::{Request, run};

use super::Disk;
use crate::catalog::Sheet;
use crate::os;
use crate::preview::{Image, Sheets};
use crate::source::Loader;

/// The largest that DreamMist serves has about a megabyte.
const LARGEST_FILE: usize = 16 << 20;

/// Where `mistc art` keeps the sheets.
fn cache() -> Option<PathBuf> {
    let named = os::var_os("MISTC_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Some(named.or_else(|| Some(os::cache_dir()?.join("mistc")))?.join("art"))
}

/// The sheets that a city uses, and the files of those that are not there.
pub struct Loaded {
    pub sheets: Sheets,
    pub missing: Vec<String>,
}

/// It has no sheets until `mistc art` has been run.
pub fn from_cache(used: BTreeSet<Option<Sheet>>) -> Result<Loaded, String> {
    match cache().filter(|folder| os::exists(&folder.join(Sheets::file(None)))) {
        Some(folder) => from_folder(&folder, used).map_err(|cause| format!("{cause}; run `mistc art` again")),
        None => Ok(Loaded { sheets: Sheets::default(), missing: Vec::new() }),
    }
}

pub fn from_folder(folder: &Path, used: BTreeSet<Option<Sheet>>) -> Result<Loaded, String> {
    let (mut sheets, mut missing) = (Sheets::default(), Vec::new());
    for sheet in used {
        let path = folder.join(Sheets::file(sheet));
        let read = match Disk.is_regular(&path).and_then(|()| Disk.read(&path, LARGEST_FILE)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound && sheet.is_some() => {
                missing.push(Sheets::file(sheet));
                continue;
            }
            read => read.map_err(|cause| cause.to_string()),
        };
        read.and_then(|bytes| sheets.insert(sheet, Image::decode(&bytes)?))
            .map_err(|cause| format!("cannot use the sheet `{}`: {cause}", path.display()))?;
    }
    Ok(Loaded { sheets, missing })
}
