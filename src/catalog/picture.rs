use super::{Layer, Sheet, Term};

/// The tiles of a building or another thing of a fixed size.
#[derive(Debug, Default, PartialEq)]
pub struct Picture {
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub x: i32,
    pub y: i32,
    pub tile: u32,
    pub part: Part,
}

/// What a tile of a picture is to a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Solid,
    /// Solid, with a room's north wall drawn in.
    Wall,
    Door,
    Underfoot,
    Overhead,
}

impl Picture {
    /// Reads one as `data/brushes.tsv` has it.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (mut picture, mut sheet) = (Self::default(), None);
        for (y, row) in (0..).zip(text.split(" / ")) {
            let mut x = 0;
            for cell in row.split(' ') {
                if cell.starts_with(char::is_alphabetic) {
                    sheet = Some(Sheet::from_word(cell)?);
                    continue;
                }
                let part = match cell.as_bytes().first()? {
                    b'.' => None,
                    b'=' => Some(Part::Wall),
                    b'*' => Some(Part::Door),
                    b'_' => Some(Part::Underfoot),
                    b'^' => Some(Part::Overhead),
                    _ => Some(Part::Solid),
                };
                if let Some(part) = part {
                    let number = cell[usize::from(part != Part::Solid)..].parse().ok()?;
                    let tile = sheet.map_or(number, |sheet| sheet.tile(number));
                    picture.pieces.push(Piece { x, y, tile, part });
                }
                x += 1;
            }
            (picture.width, picture.height) = (x, y + 1);
        }
        Some(picture)
    }

    pub fn door(&self) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.part == Part::Door)
    }

    /// How many of its rows belong on a room's north wall.
    pub fn wall_rows(&self) -> i32 {
        self.pieces
            .iter()
            .filter(|piece| piece.part == Part::Wall)
            .map(|piece| piece.y + 1)
            .max()
            .unwrap_or(0)
    }
}

impl Piece {
    pub fn layer(&self) -> Layer {
        if self.part == Part::Overhead { Layer::Above } else { Layer::Decor }
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.part, Part::Solid | Part::Wall | Part::Door)
    }
}
