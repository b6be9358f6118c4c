//! Between the client's URIs and the real paths that files go by.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use url::Url;

use crate::cli::Disk;
use crate::os;
use crate::source::{Loader, normalize};

/// Where documents that are no files are taken to lie, so that they can import none.
const NOWHERE: &str = "/<unsaved>";

/// The path as the client has it, with links left in.
pub fn given_path(uri: &Uri) -> PathBuf {
    let file = Url::parse(uri.as_str()).ok().filter(|url| url.scheme() == "file");
    let path = file.and_then(|url| os::path_of_url(&with_one_drive_spelling(url)));
    path.unwrap_or_else(|| Path::new(NOWHERE).join(uri.as_str().replace(['/', ':'], "_")))
}

/// `/c%3A/game` and `/C:/game` are one folder.
fn with_one_drive_spelling(mut url: Url) -> Url {
    let path = url.path().replacen("%3A", ":", 1).replacen("%3a", ":", 1);
    if let [b'/', letter, b':', b'/', ..] = *path.as_bytes() {
        url.set_path(&format!("/{}{}", char::from(letter.to_ascii_uppercase()), &path[2..]));
    }
    url
}

/// A file that has not been saved yet has the path that it will have.
pub fn real_path(uri: &Uri) -> PathBuf {
    let path = given_path(uri);
    let in_real_folder = || Some(Disk.real_path(path.parent()?).ok()?.join(path.file_name()?));
    Disk.real_path(&path).ok().or_else(in_real_folder).unwrap_or_else(|| normalize(&path))
}

pub fn of_path(path: &Path) -> Option<Uri> {
    // A `Url` leaves these as they are, and a `Uri` does not take them.
    let escapes = [("[", "%5B"), ("]", "%5D"), ("|", "%7C"), ("^", "%5E")];
    let url = os::url_of_path(path)?;
    escapes.iter().fold(url, |url, (plain, escaped)| url.replace(plain, escaped)).parse().ok()
}
