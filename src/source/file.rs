use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use codespan_reporting::files::line_starts;

use super::{Encoding, FileId, Span};

/// One decoded file.
#[derive(Debug, Default)]
pub struct SourceFile {
    /// What reports call the file.
    pub name: String,
    /// Its real path, unless it came from standard input.
    pub path: Option<PathBuf>,
    pub text: String,
    pub encoding: Encoding,
    /// Built on demand, since a clean compile never asks for a line.
    line_starts: OnceLock<Vec<usize>>,
}

/// A line and a column, both counted from 1, the column in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl SourceFile {
    pub fn new(name: String, path: Option<PathBuf>, text: String, encoding: Encoding) -> Self {
        Self { name, path, text, encoding, line_starts: OnceLock::new() }
    }

    fn starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| line_starts(&self.text).collect())
    }

    /// The line that holds a byte, counted from 0.
    pub fn line_index(&self, offset: usize) -> usize {
        self.starts().partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The bytes of a line, without its line end.
    pub fn line_bytes(&self, index: usize) -> Range<usize> {
        let start_of = |index| self.starts().get(index).copied().unwrap_or(self.text.len());
        let start = start_of(index);
        let line = self.text[start..start_of(index + 1)].trim_end_matches(['\r', '\n']);
        start..start + line.len()
    }

    pub fn position(&self, offset: usize) -> Position {
        let index = self.line_index(offset);
        let before = self.text.get(self.line_bytes(index).start..offset).unwrap_or_default();
        Position { line: index + 1, column: before.chars().count() + 1 }
    }
}

/// Every file of one game, in the order they were read.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.files.push(file);
        FileId(self.files.len() as u32 - 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (FileId, &SourceFile)> {
        (0..).map(FileId).zip(&self.files)
    }

    /// The file that has a real path.
    pub fn with_path(&self, path: &Path) -> Option<FileId> {
        self.iter().find(|(_, source)| source.path.as_deref() == Some(path)).map(|(file, _)| file)
    }

    pub fn text(&self, span: Span) -> &str {
        self[span.file].text.get(span.bytes()).unwrap_or_default()
    }

    pub fn start(&self, span: Span) -> Position {
        self[span.file].position(span.bytes().start)
    }

    pub fn end(&self, span: Span) -> Position {
        self[span.file].position(span.bytes().end)
    }
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.files[file.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::{Encoding, Position, SourceFile};

    #[test]
    fn columns_count_characters_and_lines_leave_out_their_ends() {
        let file = SourceFile::new("a".into(), None, "one\r\né😀x\n".into(), Encoding::default());
        assert_eq!(file.position(11), Position { line: 2, column: 3 });
        assert_eq!(file.position(13), Position { line: 3, column: 1 });
        assert_eq!(&file.text[file.line_bytes(0)], "one");
    }
}
