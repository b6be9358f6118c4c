//! Parses JSON, and says where in its file it goes wrong.

use super::error::FileError;
use crate::city::Json;
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources, Span};

/// Parses a whole file as JSON.
pub fn parse(file: FileId, sources: &Sources) -> Result<Json, Box<Diagnostic>> {
    let source = &sources[file];
    let start = source.text.len() - source.text.trim_start().len();
    if source.text[start..].starts_with("```") {
        return Err(FileError::FencedJson.at(Span::new(file, start..start + 3)).into());
    }
    Json::parse(&source.text).or_else(|_| Json::parse(&with_plain_spaces(&source.text))).map_err(|error| {
        let line = source.line_bytes(error.line().saturating_sub(1));
        let at = (line.start..=line.end.min(line.start + error.column().saturating_sub(1)))
            .rfind(|&at| source.text.is_char_boundary(at));
        to_file_error(&error).at(Span::new(file, at.map_or(0..0, |at| at..at))).into()
    })
}

/// JSON with the no-break spaces between its values made plain ones. Every byte keeps its place.
fn with_plain_spaces(json: &str) -> String {
    let (mut plain, mut in_string, mut is_escaped) = (String::with_capacity(json.len()), false, false);
    for character in json.chars() {
        in_string ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        if !in_string && !character.is_ascii() && character.is_whitespace() {
            plain.push_str(&" ".repeat(character.len_utf8()));
        } else {
            plain.push(character);
        }
    }
    plain
}

pub fn to_file_error(error: &serde_json::Error) -> FileError {
    FileError::Json { cause: error.to_string().split(" at line ").next().unwrap_or_default().into() }
}
