use std::io;

use super::imports::DEEPEST_IMPORT;
use super::load::MEGABYTE;
use crate::diagnostic::{Code, Diagnostic, Suggestion, quoted};
use crate::source::Span;

/// A file that cannot be used.
pub enum FileError {
    Unreadable { path: String, cause: String, guess: Option<Suggestion> },
    Unwritable { path: String, cause: String },
    Outside { path: String },
    EmptyFolder { path: String },
    TooLarge { what: &'static str, limit: usize },
    DeepImports,
    Encoding { cause: &'static str },
    JsonAsMist,
    ScriptAsMist,
    FencedJson,
    BadShareCode,
    LinkWithoutCity,
    Json { cause: String },
}

/// What the system says, without its error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

impl FileError {
    pub fn at(self, span: impl Into<Option<Span>>) -> Diagnostic {
        let span = span.into();
        let error = |code, message: String| Diagnostic::new(code, span, message);
        match self {
            Self::Unreadable { path, cause, guess } => {
                error(Code::UnreadableFile, format!("cannot read `{path}`: {cause}"))
                    .with(guess.zip(span), |error, (guess, span)| guess.offer(error, &[span]))
                    .with(
                        span.map(|_| "a path starts from the folder of the file that it stands in"),
                        Diagnostic::help,
                    )
            }
            Self::Unwritable { path, cause } => {
                error(Code::UnwritableFile, format!("cannot write `{path}`: {cause}")).help(
                    "whatever was there is unchanged; name another file with `-o`, or make room for this one",
                )
            }
            Self::Outside { path } => {
                error(Code::OutsideFolder, format!("{} lies outside the main file's folder", quoted(&path)))
                    .help("move it into that folder, or if you trust this source pass `--allow-outside` (in an editor, set `mist.allowOutside`)")
            }
            Self::EmptyFolder { path } => {
                error(Code::NoEffect, format!("the folder {} has no `.mist` files", quoted(&path)))
                    .help("a folder import takes no subfolders; import each by its own path")
            }
            Self::TooLarge { what, limit } => {
                error(Code::TooLarge, format!("{what} may be at most {} MB", limit / MEGABYTE))
            }
            Self::DeepImports => {
                error(Code::TooLarge, format!("imports are nested more than {DEEPEST_IMPORT} deep"))
                    .help("import them all from one file, or import their folder")
            }
            Self::Encoding { cause } => {
                error(Code::BadEncoding, format!("this file cannot be read as text: {cause}")).help("save it as UTF-8")
            }
            Self::JsonAsMist => error(Code::NotMist, "this is JSON, not Mist".into()).help(
                "a city's JSON is imported into DreamMist as it is; `mistc check NAME.city.json` checks it",
            ),
            Self::ScriptAsMist => error(Code::NotMist, "this is JavaScript, not Mist".into()).help("a game in Mist starts like `city town 20x16 { border tree }`; `mistc check NAME.city.json` checks what a script has built"),
            Self::BadShareCode => error(Code::BadShareCode, "this share code is damaged or cut short".into()).help("copy all of it again; a long one is best kept in a file"),
            Self::LinkWithoutCity => {
                error(Code::BadShareCode, "this link holds no city, only the id of one that DreamMist stores".into())
                    .help("open it in a browser, remix the game, and export it from the editor as a file")
            }
            Self::FencedJson => error(Code::InvalidJson, "this is a Markdown code fence, not JSON".into())
                .help("keep only what stands between the fences"),
            Self::Json { cause } => error(Code::InvalidJson, format!("this is not valid JSON: {cause}")),
        }
    }
}
