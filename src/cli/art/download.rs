//! `mistc art [--site URL]`: the only command that downloads anything.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::time::Duration;

use clap::Args;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::LARGEST_FILE;
use crate::catalog::{Sheet, Term, tiles};
use crate::city::share;
use crate::cli::Status;
use crate::cli::replace::Replacement;
use crate::cli::session::Session;
use crate::os::{Downloader, fs};
use crate::preview::{Image, Sheets};

const ATLAS: &str = "game/textures/rse/tileset.json";
const INDEX: &str = "game/tilesets/emerald/index.json";
const TILE: u32 = 16;
/// For each file.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Args)]
pub struct Request {
    /// The address of the DreamMist site
    #[arg(long, value_name = "URL", default_value = share::SITE)]
    site: String,
}

/// Where each frame of the built-in sheet is in a picture that has gaps between them.
#[derive(Deserialize)]
struct Atlas {
    frames: HashMap<String, AtlasEntry>,
    meta: AtlasMeta,
}

#[derive(Deserialize)]
struct AtlasEntry {
    frame: Corner,
}

#[derive(Clone, Copy, Deserialize)]
struct Corner {
    x: u16,
    y: u16,
}

#[derive(Deserialize)]
struct AtlasMeta {
    image: String,
}

#[derive(Deserialize)]
struct IndexEntry {
    file: String,
}

struct Site {
    downloader: Downloader,
    root: Url,
}

pub fn run(session: &Session, Request { site }: &Request) -> Result<Status, String> {
    let root = Url::parse(&format!("{}/", site.trim_end_matches('/')))
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or("`--site` takes the address of a DreamMist site, with its `https://`")?;
    let folder = super::cache().ok_or("there is no folder for caches; name one in `MISTC_CACHE`")?;
    session.remark(&format!("downloading DreamMist's tile sheets from {root}"));
    let site = Site { downloader: Downloader::new(PATIENCE), root };
    let files = site.download().map_err(|cause| format!("{cause}; the cache is as it was"))?;
    store(&folder, &files).map_err(|cause| format!("cannot write to `{}`: {cause}", folder.display()))?;
    session.remark(&format!(
        "wrote {} sheets to {}, and previews now use them",
        files.len(),
        folder.display()
    ));
    Ok(Status::Fine)
}

/// No file is replaced until all are written.
fn store(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    let mut written = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let replacement = Replacement::write(&path, |file| file.write_all(bytes))?;
        written.push(replacement.ok_or_else(|| io::Error::other(format!("`{name}` is not a file")))?);
    }
    written.into_iter().try_for_each(Replacement::put_in_place)
}

impl Site {
    /// Each sheet's name in the cache, and a PNG that is known to be whole. Those names are mistc's own, and
    /// never the site's.
    fn download(&self) -> Result<Vec<(String, Vec<u8>)>, String> {
        let index: Vec<IndexEntry> = self.get(INDEX, json)?;
        let mut files = Vec::new();
        for &sheet in
            Sheet::ALL.iter().filter(|sheet| index.iter().any(|entry| entry.file == sheet.file_name()))
        {
            let check = |bytes: Vec<u8>| {
                Sheets::default().insert(Some(sheet), Image::decode(&bytes)?).map(|()| bytes)
            };
            files.push((Sheets::file(Some(sheet)), self.get(sheet.url().trim_start_matches('/'), check)?));
        }
        if files.is_empty() {
            return Err(format!("{}{INDEX} lists none of the Emerald sheets", self.root));
        }
        let (corners, image) = self.get(ATLAS, |bytes| json::<Atlas>(bytes)?.into_corners())?;
        let folder = ATLAS.rsplit_once('/').unwrap_or_default().0;
        files.push((
            Sheets::file(None),
            self.get(&format!("{folder}/{image}"), |bytes| unpack(&corners, &bytes))?,
        ));
        Ok(files)
    }

    fn get<T>(&self, path: &str, read: impl FnOnce(Vec<u8>) -> Result<T, String>) -> Result<T, String> {
        let url = format!("{}{path}", self.root);
        let outcome =
            self.downloader.get(&url, LARGEST_FILE + 1).map_err(|cause| cause.to_string()).and_then(
                |bytes| {
                    if bytes.len() > LARGEST_FILE {
                        Err(format!("it has more than {} MiB", LARGEST_FILE >> 20))
                    } else {
                        read(bytes)
                    }
                },
            );
        outcome.map_err(|cause| format!("cannot download {url}: {cause}"))
    }
}

fn json<T: DeserializeOwned>(bytes: Vec<u8>) -> Result<T, String> {
    serde_json::from_slice(&bytes)
        .map_err(|cause| format!("it is not the JSON that DreamMist serves: {cause}"))
}

impl Atlas {
    /// The corner of each frame in order, and the name of the picture.
    fn into_corners(self) -> Result<(Vec<Corner>, String), String> {
        let corner = |frame: u32| {
            self.frames
                .get(&frame.to_string())
                .map(|entry| entry.frame)
                .ok_or(format!("it has no frame {frame}"))
        };
        Ok(((0..tiles::LAST).map(corner).collect::<Result<_, _>>()?, self.meta.image))
    }
}

/// The built-in sheet as a PNG with no gaps.
fn unpack(corners: &[Corner], picture: &[u8]) -> Result<Vec<u8>, String> {
    let picture = Image::decode(picture)?;
    let pixel = |corner: Corner, x, y| picture.get(u32::from(corner.x) + x, u32::from(corner.y) + y);
    if corners.iter().any(|&corner| pixel(corner, TILE - 1, TILE - 1).is_none()) {
        return Err("it is smaller than its atlas says".into());
    }
    let (columns, rows) = (tiles::TILESET_ROW, tiles::LAST / tiles::TILESET_ROW);
    let sheet = Image::new(columns * TILE, rows * TILE, |x, y| {
        pixel(corners[(y / TILE * columns + x / TILE) as usize], x % TILE, y % TILE)
    });
    sheet.to_png().map_err(|cause| cause.to_string())
}
