//! The reasons to refuse a rename.

use std::collections::{BTreeSet, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::reach::Reached;
use super::{file_name, room_ending};
use crate::analysis::Analysis;
use crate::ast::Keyword;
use crate::diagnostic::{Code, quoted};
use crate::lsp::view::View;
use crate::source::Span;
use crate::syntax::TokenKind;

/// Errors after which a file of the game may be unread.
const HIDE_FILES: [Code; 5] =
    [Code::UnreadableFile, Code::OutsideFolder, Code::BadEncoding, Code::NotMist, Code::TooLarge];

/// Fails if the name stands where the compiler has not worked out what it means: on a line with an error, or in
/// a stamp that is never put down.
pub fn nothing_is_missed(view: &View, reached: &Reached, old: &str) -> Result<(), String> {
    let game = view.game;
    if let Some(found) = game.diagnostics.iter().find(|found| HIDE_FILES.contains(&found.code)) {
        return Err(format!("not all of the game can be read: {}", found.message));
    }
    let old: String = old.nfc().collect();
    let is_the_name = |word: &str| {
        let word: String = word.nfc().collect();
        word == old || room_ending(&word, &old).is_some()
    };
    let linked = game.links.iter().flat_map(|link| [link.name, link.declaration]);
    let understood: HashSet<_> = linked.chain(game.words.iter().map(|&(span, _)| span)).collect();
    let has_holes = game.diagnostics.iter().any(|found| found.code.leaves_hole());
    let stamps = game.statements.iter().filter(|statement| statement.keyword == Keyword::Stamp);
    let own_stamps: Vec<_> =
        stamps.filter(|stamp| reached.declarations.iter().any(|&name| stamp.span.contains(name))).collect();
    let is_missed = |&span: &Span| {
        (has_holes || own_stamps.iter().any(|stamp| stamp.span.contains(span)))
            && is_the_name(game.sources.text(span))
            && !understood.contains(&span)
            && view.declarer(span).is_none()
    };
    let Some(missed) = words(game).find(is_missed) else { return Ok(()) };
    let (file, line) = (file_name(game.sources[missed.file].name.as_ref()), game.sources.start(missed).line);
    let cure = if has_holes { "fix the error there first" } else { "put its stamp on a map first" };
    Err(format!("{} on line {line} of `{file}` would be missed; {cure}", quoted(game.sources.text(missed))))
}

/// Each word, also of a line that is too garbled to tell its texts from its words.
fn words(game: &Analysis) -> impl Iterator<Item = Span> {
    let tokens =
        game.trees.iter().flat_map(|tree| &tree.tokens).filter(|token| token.kind == TokenKind::Word);
    let in_garbled = game.trees.iter().flat_map(|tree| &tree.garbled).flat_map(|&line| {
        let is_boundary = |letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '-';
        let mut start = 0;
        game.sources.text(line).split_inclusive(is_boundary).map(move |piece| {
            let word = line.part(start..start + piece.trim_end_matches(is_boundary).len());
            start += piece.len();
            word
        })
    });
    tokens.map(|token| token.span).chain(in_garbled)
}

pub fn meaning_is_kept(before: &Analysis, after: &Analysis, new: &str) -> Result<(), String> {
    let holes = |game: &Analysis, code| game.diagnostics.iter().filter(|found| found.code == code).count();
    if let Some(found) = after
        .diagnostics
        .iter()
        .find(|found| found.code.leaves_hole() && holes(after, found.code) > holes(before, found.code))
    {
        return Err(found.message.clone());
    }
    // Names that led nowhere may now lead somewhere, which is one way to fix them.
    let was_whole = before.diagnostics.iter().all(|found| !found.code.leaves_hole());
    match was_whole && wiring(before) != wiring(after) {
        true => Err(format!("{} would be mistaken for something else of that name", quoted(new))),
        false => Ok(()),
    }
}

/// Which use leads to which declaration, by their order in the source.
fn wiring(game: &Analysis) -> Vec<[usize; 2]> {
    let names: BTreeSet<_> = game.links.iter().flat_map(|link| [link.name, link.declaration]).collect();
    let names = Vec::from_iter(names);
    game.links
        .iter()
        .map(|link| [link.name, link.declaration].map(|name| names.partition_point(|&other| other < name)))
        .collect()
}
