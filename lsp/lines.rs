//! Between bytes and the protocol's positions, whose columns are UTF-16 units.

use lsp_types::{Position, Range};

pub struct Lines<'t> {
    text: &'t str,
    /// A line ends at `\n`, `\r\n` or `\r`.
    starts: Vec<usize>,
    /// For each character beyond ASCII, where it ends and how many more bytes than units lie before that.
    wide: Vec<(usize, usize)>,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let (mut starts, mut wide, mut surplus) = (vec![0], Vec::new(), 0);
        for (at, character) in text.char_indices() {
            if character == '\n' || character == '\r' && !text[at + 1..].starts_with('\n') {
                starts.push(at + 1);
            } else if !character.is_ascii() {
                surplus += character.len_utf8() - character.len_utf16();
                wide.push((at + character.len_utf8(), surplus));
            }
        }
        Self { text, starts, wide }
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = self.wide.partition_point(|&(end, _)| end <= offset);
        offset - self.wide[..passed].last().map_or(0, |&(_, surplus)| surplus)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        Position::new(line as u32, (self.units_before(offset) - self.units_before(self.starts[line])) as u32)
    }

    pub fn range(&self, bytes: std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line or of the text is that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(&start) = self.starts.get(line as usize) else { return self.text.len() };
        let mut units = 0;
        let is_past = |own: char| {
            units += own.len_utf16();
            units > character as usize || matches!(own, '\r' | '\n')
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |within| start + within)
    }

    pub fn bytes(&self, range: Range) -> std::ops::Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }
}
