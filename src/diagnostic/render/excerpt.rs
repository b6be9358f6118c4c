//! The few lines that one diagnostic points at, in a form that is safe to hand to miette.
//!
//! Given whole files, miette rescans them for every label, panics past column 65,535, counts columns
//! in bytes and passes control characters on to the terminal.

use std::collections::BTreeMap;
use std::ops::Range;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::{is_unprintable, printable};
use crate::source::{FileId, Sources, Span};

/// A longer line is cut down to this many bytes on each side of its first label.
const REACH: usize = 120;

pub struct Excerpt {
    text: String,
    lines: Vec<Line>,
}

struct Line {
    file: FileId,
    file_name: String,
    /// Counted from 0.
    number: usize,
    /// Its bytes in the excerpt, line end included.
    shown: Range<usize>,
    characters: Vec<Character>,
}

/// Where one character that is shown lies.
struct Character {
    file_byte: usize,
    excerpt_byte: usize,
    /// Counted from 0.
    column: usize,
}

impl Excerpt {
    /// Lines of the first span's file come first.
    pub fn new(sources: &Sources, spans: &[Span]) -> Self {
        let mut wanted = BTreeMap::new();
        for span in spans {
            let start = span.bytes().start;
            let key = (span.file != spans[0].file, span.file, sources[span.file].line_index(start));
            wanted.entry(key).or_insert(start);
        }
        let mut excerpt = Self { text: String::new(), lines: Vec::new() };
        for ((_, file, number), focus) in wanted {
            excerpt.add_line(sources, file, number, focus);
        }
        excerpt
    }

    fn add_line(&mut self, sources: &Sources, file: FileId, number: usize, focus: usize) {
        let source = &sources[file];
        let line = source.line_bytes(number);
        let reach = if line.len() <= 2 * REACH { 2 * REACH } else { REACH };
        let boundary = |byte: &usize| source.text.is_char_boundary(*byte);
        let first =
            (line.start.max(focus.saturating_sub(reach))..line.end).find(boundary).unwrap_or(line.end);
        let end = (line.end.min(focus + reach)..line.end).find(boundary).unwrap_or(line.end);

        let start = self.text.len();
        self.text.extend((first > line.start).then_some('…'));
        let mut characters = Vec::new();
        // A last space gives a label at the end of the line something to point at.
        let last = (end - first, if end < line.end { '…' } else { ' ' });
        let columns = source.position(first).column - 1..;
        for (column, (byte, character)) in columns.zip(source.text[first..end].char_indices().chain([last])) {
            characters.push(Character { file_byte: first + byte, excerpt_byte: self.text.len(), column });
            self.text.push(if character != '\t' && is_unprintable(character) {
                '\u{fffd}'
            } else {
                character
            });
        }
        self.text.push('\n');
        let file_name = printable(&source.name).into_owned();
        self.lines.push(Line { file, file_name, number, shown: start..self.text.len(), characters });
    }

    /// Where a span's first line is in the excerpt, unless that part of it was cut off.
    pub fn locate(&self, span: Span) -> Option<SourceSpan> {
        let Range { start, end } = span.bytes();
        self.lines.iter().filter(|line| line.file == span.file).find_map(|line| {
            let first = line.characters.iter().position(|own| own.file_byte == start)?;
            let rest = &line.characters[first..];
            let after = rest.iter().find(|own| own.file_byte >= end).or(rest.last())?;
            Some((rest[0].excerpt_byte..after.excerpt_byte).into())
        })
    }
}

impl SourceCode for Excerpt {
    /// Gives whole lines and no context. Refusing lines that are not neighbours keeps them apart.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let line_at = |byte| {
            self.lines.iter().position(|line| line.shown.contains(&byte)).ok_or(MietteError::OutOfBounds)
        };
        let lines = &self.lines[line_at(span.offset())?..=line_at(span.offset() + span.len())?];
        let (first, last) = (&lines[0], &lines[lines.len() - 1]);
        if first.file != last.file || last.number - first.number + 1 != lines.len() {
            return Err(MietteError::OutOfBounds);
        }
        let start = first.characters.iter().find(|own| own.excerpt_byte >= span.offset());
        let column = start.map_or(0, |start| start.column);
        let shown = first.shown.start..last.shown.end;
        let data = &self.text.as_bytes()[shown.clone()];
        let name = first.file_name.clone();
        Ok(Box::new(MietteSpanContents::new_named(
            name,
            data,
            shown.into(),
            first.number,
            column,
            lines.len(),
        )))
    }
}
