//! Applies the fixes of a game's diagnostics, in memory.

use std::collections::BTreeMap;

use super::{Analysis, Input, Settings, analyze};
use crate::diagnostic::{Edit, Fix};
use crate::source::{Buffers, FileId, Loader, Overlay, Span};

/// One fix can bring another mistake to light, or have to wait for a fix that it touches.
const MOST_ROUNDS: usize = 16;

/// A game after its fixes.
pub struct Fixed {
    /// What is still wrong with it.
    pub analysis: Analysis,
    /// Those that changed.
    pub files: Buffers,
    /// The input, if that is a text and has changed.
    pub text: Option<Vec<u8>>,
    pub fixes: usize,
}

/// Applies the safe fixes and, once none is left and only if `takes_unsafe`, the others.
pub fn apply_fixes(input: Input, loader: &dyn Loader, settings: &Settings, takes_unsafe: bool) -> Fixed {
    let mut fixed =
        Fixed { analysis: analyze(input, loader, settings), files: Buffers::new(), text: None, fixes: 0 };
    for _ in 0..MOST_ROUNDS {
        let offered = || fixed.analysis.diagnostics.iter().filter_map(|found| found.fixes.first());
        let only_safe = !takes_unsafe || offered().any(|fix| fix.safe);
        let (edits, fixes) = apart(offered().filter(|fix| fix.safe || !only_safe));
        if fixes == 0 {
            break;
        }
        fixed.fixes += fixes;
        for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
            let file: FileId = edits[0].span.file;
            let source = &fixed.analysis.sources[file];
            let bytes = source.encoding.encode(&edited(&source.text, edits));
            match source.path.clone() {
                Some(path) => drop(fixed.files.insert(path, bytes.into())),
                None => fixed.text = Some(bytes),
            }
        }
        let input = match (input, &fixed.text) {
            (Input::Text { name, .. }, Some(bytes)) => Input::Text { name, bytes },
            _ => input,
        };
        fixed.analysis = analyze(input, &Overlay { files: &fixed.files, under: loader }, settings);
    }
    fixed
}

/// The edits, in order, of as many fixes as do not touch each other, and the number of those fixes.
fn apart<'f>(fixes: impl Iterator<Item = &'f Fix>) -> (Vec<&'f Edit>, usize) {
    let mut taken: BTreeMap<Span, &Edit> = BTreeMap::new();
    let mut count = 0;
    for fix in fixes {
        let touches = |span: Span| {
            let last_before = taken.range(..=Span { start: span.end, end: u32::MAX, ..span }).next_back();
            last_before.is_some_and(|(other, _)| other.file == span.file && other.end >= span.start)
        };
        if !fix.edits.iter().any(|edit| touches(edit.span)) {
            taken.extend(fix.edits.iter().map(|edit| (edit.span, edit)));
            count += 1;
        }
    }
    (taken.into_values().collect(), count)
}

/// The edits are in order.
pub fn edited(text: &str, edits: &[&Edit]) -> String {
    let (mut new, mut copied) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        new.push_str(text.get(copied..edit.span.bytes().start).unwrap_or_default());
        new.push_str(&edit.text);
        copied = copied.max(edit.span.bytes().end);
    }
    new + &text[copied..]
}
