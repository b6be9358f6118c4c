//! The Emerald sheets that DreamMist serves beside its built-in one.
//!
//! A city file numbers their tiles by where it lists each sheet. Within mistc a sheet's tiles have the same
//! values in every city, far above those of any file.

use super::Term;
use super::table::Table;

/// A line a sheet: its word and how many frames it has.
const TEXT: &str = include_str!("data/sheets.tsv");
static SHEETS: Table<{ Sheet::COUNT }> = Table::new(TEXT);

/// The distance between the values of one sheet and those of the next.
pub const VALUES_IN_A_SHEET: u32 = 10_000;
const FIRST_VALUE: u32 = 400_000 * VALUES_IN_A_SHEET;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sheet(u8);

impl Sheet {
    const COUNT: usize = 66;
    pub const COLUMNS: u32 = 8;

    /// The sheet with a word that is written in mistc's own code. Use it in a constant, where an unknown word
    /// stops the build.
    pub const fn known(word: &str) -> Self {
        let (text, word) = (TEXT.as_bytes(), word.as_bytes());
        let (mut start, mut matched, mut index) = (0, 0, 0);
        while matched < word.len() || text[start + matched] != b'\t' {
            if matched < word.len() && text[start + matched] == word[matched] {
                matched += 1;
                continue;
            }
            while text[start] != b'\n' {
                start += 1;
            }
            (start, matched, index) = (start + 1, 0, index + 1);
        }
        Self(index)
    }

    /// Frame 0 of every sheet is blank, and stands for no tile.
    pub const fn tile(self, frame: u32) -> u32 {
        if frame == 0 { 0 } else { FIRST_VALUE + self.0 as u32 * VALUES_IN_A_SHEET + frame }
    }

    pub const fn tiles<const N: usize>(self, mut frames: [u32; N]) -> [u32; N] {
        let mut index = 0;
        while index < N {
            frames[index] = self.tile(frames[index]);
            index += 1;
        }
        frames
    }

    /// The sheet and the frame of a tile, unless it is of the built-in sheet or of an author's own.
    pub fn of(tile: u32) -> Option<(Self, u32)> {
        let offset = tile.checked_sub(FIRST_VALUE)?;
        let (sheet, frame) =
            (Self::ALL.get((offset / VALUES_IN_A_SHEET) as usize)?, offset % VALUES_IN_A_SHEET);
        (frame != 0).then_some((*sheet, frame))
    }

    pub fn frames(self) -> u32 {
        SHEETS.cell(self.0.into(), 1).parse().unwrap_or_default()
    }

    /// Its address on DreamMist's site. Only with exactly this does the engine draw its tiles' tops over people.
    pub fn url(self) -> String {
        format!("/game/tilesets/emerald/{}", self.file_name())
    }

    pub fn file_name(self) -> String {
        format!("{}.png", self.word().replace("primary_", "primary-"))
    }
}

impl Term for Sheet {
    const ALL: &[Self] = &{
        let (mut all, mut index) = ([Self(0); Self::COUNT], 0);
        while index < Self::COUNT {
            all[index] = Self(index as u8);
            index += 1;
        }
        all
    };

    fn word(self) -> &'static str {
        SHEETS.cell(self.0.into(), 0)
    }

    fn from_word(word: &str) -> Option<Self> {
        SHEETS.position(word).map(|index| Self(index as u8))
    }
}
