//! Applies the fixes of a game's diagnostics, in memory.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Analysis, Input, Settings, analyze};
use crate::diagnostic::{Code, Edit, Fix, Note, NoteKind, quoted};
use crate::source::{Buffers, Encoding, Loader, Overlay, SourceFile, Sources, Span};

/// One fix can bring another mistake to light, or have to wait for a fix that it touches.
const MOST_ROUNDS: usize = 16;

/// A game after its fixes.
pub struct Fixed {
    /// What is still wrong with it.
    pub analysis: Analysis,
    /// Those that changed.
    pub files: Vec<FixedFile>,
    pub fixes: usize,
}

/// A file before and after its fixes.
pub struct FixedFile {
    pub name: String,
    /// `None` for an input that is a text.
    pub path: Option<PathBuf>,
    pub before: String,
    pub after: String,
    /// One for each edit.
    pub edits: Vec<Note>,
    encoding: Encoding,
}

/// Applies the safe fixes and, once none is left and only if `takes_unsafe`, the others.
pub fn apply_fixes(input: Input, loader: &dyn Loader, settings: &Settings, takes_unsafe: bool) -> Fixed {
    let (mut analysis, mut files, mut fixes) = (analyze(input, loader, settings), Vec::<FixedFile>::new(), 0);
    for _ in 0..MOST_ROUNDS {
        let offered =
            || analysis.diagnostics.iter().filter_map(|found| Some((found.code, found.fixes.first()?)));
        let only_safe = !takes_unsafe || offered().any(|(_, fix)| fix.safe);
        let (edits, count) = apart(offered().filter(|(_, fix)| fix.safe || !only_safe));
        if count == 0 {
            break;
        }
        fixes += count;
        for edits in edits.chunk_by(|(_, a), (_, b)| a.span.file == b.span.file) {
            let source = &analysis.sources[edits[0].1.span.file];
            let position = files.iter().position(|file| file.path == source.path).unwrap_or_else(|| {
                files.push(FixedFile::unchanged(source));
                files.len() - 1
            });
            let file = &mut files[position];
            file.after = edited(&source.text, &Vec::from_iter(edits.iter().map(|&(_, edit)| edit)));
            file.edits.extend(edits.iter().map(|&(code, edit)| describe(code, edit, &analysis.sources)));
        }
        let buffers: Buffers =
            files.iter().filter_map(|file| Some((file.path.clone()?, file.bytes().into()))).collect();
        let text = files.iter().find(|file| file.path.is_none()).map(FixedFile::bytes);
        let input = match (input, &text) {
            (Input::Text { name, .. }, Some(bytes)) => Input::Text { name, bytes },
            _ => input,
        };
        analysis = analyze(input, &Overlay { files: &buffers, under: loader }, settings);
    }
    Fixed { analysis, files, fixes }
}

impl FixedFile {
    fn unchanged(SourceFile { name, path, text, encoding, .. }: &SourceFile) -> Self {
        let (before, after) = (text.clone(), text.clone());
        Self { name: name.clone(), path: path.clone(), before, after, edits: Vec::new(), encoding: *encoding }
    }

    /// The fixed text, saved as the file was.
    pub fn bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.after)
    }
}

fn describe(code: Code, edit: &Edit, sources: &Sources) -> Note {
    let change = match (sources.text(edit.span), edit.text.as_str()) {
        ("", new) => format!("added {}", quoted(new)),
        (old, "") => format!("removed {}", quoted(old)),
        (old, new) => format!("changed {} to {}", quoted(old), quoted(new)),
    };
    let (start, message) = (sources.start(edit.span), format!("{change} ({})", code.name()));
    let note = Note::new(NoteKind::Fixed, &sources[edit.span.file].name, message);
    Note { position: Some((start.line, start.column)), ..note }
}

/// The edits, in order, of as many fixes as do not touch each other, and the number of those fixes.
fn apart<'f>(fixes: impl Iterator<Item = (Code, &'f Fix)>) -> (Vec<(Code, &'f Edit)>, usize) {
    let mut taken: BTreeMap<Span, (Code, &Edit)> = BTreeMap::new();
    let mut count = 0;
    for (code, fix) in fixes {
        let touches = |span: Span| {
            let last_before = taken.range(..=Span { start: span.end, end: u32::MAX, ..span }).next_back();
            last_before.is_some_and(|(other, _)| other.file == span.file && other.end >= span.start)
        };
        if !fix.edits.iter().any(|edit| touches(edit.span)) {
            taken.extend(fix.edits.iter().map(|edit| (edit.span, (code, edit))));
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
