/// Lines of tab-separated text, each with its key first. Where they start is worked out while mistc is
/// built, so that a run touches only the lines that it needs.
pub struct Table<const LINES: usize> {
    text: &'static str,
    /// Each is just past a line end.
    ends: [u32; LINES],
}

impl<const LINES: usize> Table<LINES> {
    /// Does not build unless the text has exactly that many lines.
    pub const fn new(text: &'static str) -> Self {
        let (bytes, mut ends, mut line, mut at) = (text.as_bytes(), [0; LINES], 0, 0);
        while at < bytes.len() {
            at += 1;
            if bytes[at - 1] == b'\n' {
                ends[line] = at as u32;
                line += 1;
            }
        }
        assert!(line == LINES);
        Self { text, ends }
    }

    pub fn line(&self, index: usize) -> &'static str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[index] as usize - 1]
    }

    pub fn cell(&self, index: usize, column: usize) -> &'static str {
        self.line(index).split('\t').nth(column).unwrap_or_default()
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        let (bytes, key) = (self.text.as_bytes(), key.as_bytes());
        let mut starts = [0].iter().chain(&self.ends).map(|&start| start as usize);
        let has_key =
            |start: usize| bytes.get(start + key.len()) == Some(&b'\t') && bytes[start..].starts_with(key);
        starts.position(has_key).filter(|&index| self.cell(index, 0).len() == key.len())
    }
}
