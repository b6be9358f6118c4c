//! Reads and decodes the main file, which may be Mist, a city's JSON or a share code.

use std::path::PathBuf;

use super::error::{FileError, reason};
use super::{Analysis, Input, Settings};
use crate::city::share;
use crate::diagnostic::Diagnostic;
use crate::source::{Encoding, FileId, Loader, SourceFile, Sources, Span, has_extension};

pub const MEGABYTE: usize = 1 << 20;
/// All the `.mist` files of a game. The largest city that DreamMist accepts takes an eighth of one.
pub const MOST_MIST: usize = 4 * MEGABYTE;
/// What a message calls that which [`MOST_MIST`] limits.
pub const ALL_MIST: &str = "all the Mist of a game";
/// A city's JSON. The largest that mistc can write takes 11.
pub const MOST_JSON: usize = 64 * MEGABYTE;

/// Reads the input, and settles whether it is Mist or JSON.
pub fn main_file(
    input: Input,
    loader: &dyn Loader,
    settings: &Settings,
    analysis: &mut Analysis,
) -> Option<FileId> {
    let (path, bytes) = match input {
        Input::File(path) => {
            analysis.main_file = path.display().to_string();
            analysis.is_json = !settings.mist_only && has_extension(path, "json");
            // A pipe can be read but has no real path.
            (
                loader.real_path(path).ok(),
                loader.read(path, if analysis.is_json { MOST_JSON } else { MOST_MIST }),
            )
        }
        Input::Text { name, bytes } => {
            analysis.main_file = name.into();
            let first = bytes.iter().find(|byte| byte.is_ascii_graphic());
            analysis.is_json = !settings.mist_only && first == Some(&b'{');
            (None, Ok(bytes.to_vec()))
        }
    };
    let (what, limit) = if analysis.is_json { ("a city's JSON", MOST_JSON) } else { (ALL_MIST, MOST_MIST) };
    let bytes = match bytes {
        Err(cause) => Err(FileError::Unreadable {
            path: analysis.main_file.clone(),
            cause: reason(&cause),
            guess: None,
        }),
        Ok(bytes) if bytes.len() > limit => Err(FileError::TooLarge { what, limit }),
        Ok(bytes) => unshared(bytes, settings, &mut analysis.is_json),
    };
    let bytes = bytes.map_err(|error| analysis.diagnostics.push(error.at(None))).ok()?;
    decode(analysis.main_file.clone(), path, &bytes, &mut analysis.sources, &mut analysis.diagnostics)
}

/// The JSON in a share code, and any other bytes as they are.
fn unshared(bytes: Vec<u8>, settings: &Settings, is_json: &mut bool) -> Result<Vec<u8>, FileError> {
    let start: Vec<_> = bytes.iter().copied().filter(u8::is_ascii_graphic).take(3).collect();
    let text =
        matches!(&start[..], b"c1." | b"htt" | b"dre").then(|| Encoding::decode(&bytes).ok()).flatten();
    let Some((text, _)) = text else { return Ok(bytes) };
    if share::is_link_to_account(&text) {
        *is_json = !settings.mist_only;
        return Err(FileError::LinkWithoutCity);
    }
    let Some(code) = share::find(&text) else { return Ok(bytes) };
    *is_json = !settings.mist_only;
    match share::decode(code, MOST_JSON).ok_or(FileError::BadShareCode)? {
        _ if settings.mist_only => Err(FileError::JsonAsMist),
        json if json.len() > MOST_JSON => {
            Err(FileError::TooLarge { what: "the JSON in a share code", limit: MOST_JSON })
        }
        json => Ok(json),
    }
}

/// A file that cannot be decoded is still added, so that the report can show where.
pub fn decode(
    name: String,
    path: Option<PathBuf>,
    bytes: &[u8],
    sources: &mut Sources,
    report: &mut Vec<Diagnostic>,
) -> Option<FileId> {
    match Encoding::decode(bytes) {
        Ok((text, encoding)) => Some(sources.add(SourceFile::new(name, path, text, encoding))),
        Err(undecodable) => {
            let first_bad = undecodable
                .lossy
                .match_indices('\u{fffd}')
                .next()
                .map_or(0..0, |(at, mark)| at..at + mark.len());
            let file = sources.add(SourceFile::new(name, path, undecodable.lossy, Encoding::default()));
            report.push(FileError::Encoding { cause: undecodable.cause }.at(Span::new(file, first_bad)));
            None
        }
    }
}
