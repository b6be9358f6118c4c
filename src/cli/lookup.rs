//! `mistc lookup WORD`

use super::session::Session;
use super::{Status, output};
use crate::diagnostic::quoted;
use crate::diagnostic::render::{Format, printable};
use crate::lookup::{self, Article};

pub fn run(session: &Session, words: &[String]) -> Result<Status, String> {
    let word = words.join(" ");
    let found = lookup::search(&word);
    let text = if session.format == Format::Json {
        serde_json::to_string(&found).map_err(|cause| cause.to_string())? + "\n"
    } else {
        let mut parts: Vec<_> = found.matches.iter().map(Article::to_text).collect();
        if parts.is_empty() {
            parts.push(format!("Nothing is called {}.\n", printable(&quoted(&word))));
        }
        parts.extend((!found.near.is_empty()).then(|| format!("Near it: {}\n", found.near.join(", "))));
        parts.join("\n")
    };
    Ok(output::print(text.as_bytes()).max(Status::fine_if(!found.matches.is_empty())))
}
