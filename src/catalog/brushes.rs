//! All that has a word in Mist and a picture, from `data/brushes.tsv`.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Dir, Floor, Layer, Part, Picture, Term, Theme, tiles};

/// A line of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BrushId {
    kind: BrushKind,
    line: u16,
}

/// Brushes of one kind are used alike, and take the same options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BrushKind {
    Ground,
    Water,
    Grass,
    Plant,
    Patch,
    Object,
    Tree,
    Building,
    Center,
    Mart,
    Thing,
}

/// What a brush draws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    Ground(u32),
    Water,
    /// Walkable decoration.
    Plant(u32),
    Patch(Terrain),
    /// A solid object of one tile.
    Object(u32),
    Tree(Tree),
    Building(&'static Picture),
    /// Anything else of a fixed size, such as furniture.
    Thing(&'static Picture),
}

/// A patch with a rounded border: a block of three by three in the tileset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terrain {
    top_left: u32,
}

/// A tree of two by two tiles. Its top is drawn over the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tree {
    pub top: [u32; 2],
    pub trunk: [u32; 2],
}

struct Line {
    word: &'static str,
    kind: BrushKind,
    picture: Picture,
    doc: &'static str,
}

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| rows(BRUSHES).filter_map(Line::parse).collect());
static ALL: LazyLock<Vec<(&str, Brush)>> =
    LazyLock::new(|| LINES.iter().map(|line| (line.word, line.brush())).collect());

const BRUSHES: &str = include_str!("data/brushes.tsv");
const THEMED: &str = include_str!("data/themed.tsv");

fn rows(table: &'static str) -> impl Iterator<Item = std::str::Split<'static, char>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t'))
}

impl Line {
    fn parse(mut cells: impl Iterator<Item = &'static str>) -> Option<Self> {
        let word = cells.next()?;
        let kind = match cells.next()? {
            "ground" => BrushKind::Ground,
            "water" => BrushKind::Water,
            "grass" => BrushKind::Grass,
            "plant" => BrushKind::Plant,
            "patch" => BrushKind::Patch,
            "object" => BrushKind::Object,
            "tree" => BrushKind::Tree,
            "building" => BrushKind::Building,
            "center" => BrushKind::Center,
            "mart" => BrushKind::Mart,
            "thing" => BrushKind::Thing,
            _ => return None,
        };
        Some(Self { word, kind, picture: Picture::parse(cells.next()?)?, doc: cells.next()? })
    }

    fn brush(&'static self) -> Brush {
        let tile = |index: usize| self.picture.pieces.get(index).map_or(tiles::EMPTY, |piece| piece.tile);
        match self.kind {
            BrushKind::Ground => Brush::Ground(tile(0)),
            BrushKind::Water => Brush::Water,
            BrushKind::Grass | BrushKind::Plant => Brush::Plant(tile(0)),
            BrushKind::Patch => Brush::Patch(Terrain { top_left: tile(0) }),
            BrushKind::Object => Brush::Object(tile(0)),
            BrushKind::Tree => Brush::Tree(Tree { top: [0, 1].map(tile), trunk: [2, 3].map(tile) }),
            BrushKind::Building | BrushKind::Center | BrushKind::Mart => Brush::Building(&self.picture),
            BrushKind::Thing => Brush::Thing(&self.picture),
        }
    }
}

impl BrushId {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..).zip(LINES.iter()).map(|(line, own)| Self { kind: own.kind, line })
    }

    pub fn named(word: &str) -> Option<Self> {
        static BY_WORD: LazyLock<FxHashMap<&str, BrushId>> =
            LazyLock::new(|| BrushId::all().map(|id| (id.word(), id)).collect());
        BY_WORD.get(word).copied()
    }

    pub const fn kind(self) -> BrushKind {
        self.kind
    }

    pub fn index(self) -> usize {
        self.line.into()
    }

    pub fn word(self) -> &'static str {
        LINES[self.index()].word
    }

    pub fn brush(self) -> Brush {
        ALL[self.index()].1
    }

    pub fn picture(self) -> &'static Picture {
        &LINES[self.index()].picture
    }

    /// Its meaning, and what an author must know to place it.
    pub fn describe(self) -> String {
        let Line { doc, picture, .. } = &LINES[self.index()];
        let (Brush::Building(_) | Brush::Thing(_)) = self.brush() else { return (*doc).into() };
        let place = match (picture.door(), picture.wall_rows()) {
            (Some(door), _) => format!(", with its door at {},{}", door.x, door.y),
            (None, 0) => String::new(),
            (None, rows) => format!(", and goes on row {} of a room", tiles::WALL_ROWS - rows),
        };
        format!("{doc} It is {}x{}{place}.", picture.width, picture.height)
    }
}

impl Brush {
    /// Every brush, by its word in Mist.
    pub fn all() -> &'static [(&'static str, Self)] {
        &ALL
    }

    pub fn buildings() -> impl Iterator<Item = (&'static str, &'static Picture)> {
        ALL.iter().filter_map(|&(name, brush)| {
            if let Self::Building(building) = brush { Some((name, building)) } else { None }
        })
    }

    pub fn trees() -> impl Iterator<Item = Tree> {
        ALL.iter().filter_map(|&(_, brush)| if let Self::Tree(tree) = brush { Some(tree) } else { None })
    }

    pub fn named(word: &str) -> Option<Self> {
        BrushId::named(word).map(BrushId::brush)
    }

    /// Whether a tile is of a thing that has a room's wall drawn in.
    pub fn shows_wall(tile: u32) -> bool {
        static ON_WALLS: LazyLock<FxHashSet<u32>> = LazyLock::new(|| {
            let pieces = LINES.iter().flat_map(|line| &line.picture.pieces);
            pieces.filter(|piece| piece.part == Part::Wall).map(|piece| piece.tile).collect()
        });
        ON_WALLS.contains(&tile)
    }

    /// Each tile of a brush that looks different in some theme, with that theme and its tile there.
    pub fn themed() -> &'static [(Theme, u32, u32)] {
        static SWAPS: LazyLock<Vec<(Theme, u32, u32)>> = LazyLock::new(|| {
            let swaps = rows(THEMED).filter_map(|mut cells| {
                let (own, theme) =
                    (BrushId::named(cells.next()?)?.picture(), Theme::from_word(cells.next()?)?);
                let pairs = own.pieces.iter().zip(Picture::parse(cells.next()?)?.pieces);
                Some(pairs.map(move |(own, themed)| (theme, own.tile, themed.tile)))
            });
            swaps.flatten().collect()
        });
        &SWAPS
    }
}

impl Terrain {
    /// A piece by its column and row in the block, each from 0 to 2.
    pub fn piece(self, column: u32, row: u32) -> u32 {
        self.top_left + row * tiles::TILESET_ROW + column
    }

    /// Whether one of its pieces has no border on a side.
    pub fn goes_on(self, piece: u32, side: Dir) -> bool {
        let place = piece - self.top_left;
        let (column, row) = (place % tiles::TILESET_ROW, place / tiles::TILESET_ROW);
        match side {
            Dir::Left => column > 0,
            Dir::Right => column < 2,
            Dir::Up => row > 0,
            Dir::Down => row < 2,
        }
    }

    /// The terrain that a tile is a piece of.
    pub fn of(tile: u32) -> Option<Self> {
        static PIECES: LazyLock<FxHashMap<u32, Terrain>> = LazyLock::new(|| {
            let terrains = ALL
                .iter()
                .filter_map(|&(_, brush)| if let Brush::Patch(own) = brush { Some(own) } else { None });
            terrains.flat_map(|own| (0..9).map(move |place| (own.piece(place % 3, place / 3), own))).collect()
        });
        PIECES.get(&tile).copied()
    }

    pub fn is_piece(tile: u32) -> bool {
        Self::of(tile).is_some()
    }
}

impl Tree {
    /// Each of its tiles, with its column and row and its layer.
    pub fn pieces(self) -> [((i32, i32), Layer, u32); 4] {
        [
            ((0, 0), Layer::Above, self.top[0]),
            ((1, 0), Layer::Above, self.top[1]),
            ((0, 1), Layer::Decor, self.trunk[0]),
            ((1, 1), Layer::Decor, self.trunk[1]),
        ]
    }
}

impl Floor {
    pub fn tile(self) -> u32 {
        match Brush::named(self.word()) {
            Some(Brush::Patch(terrain)) => terrain.piece(1, 1),
            _ => tiles::GRASS,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::{BRUSHES, Brush, BrushId, Picture, THEMED, Term, Theme, Tree, rows, tiles};
    use crate::catalog::{BrushKind, Sheet, plain_tile};

    #[test]
    fn every_line_is_a_brush_with_a_whole_picture() {
        assert_eq!(BrushId::all().map(BrushId::word).collect::<HashSet<_>>().len(), rows(BRUSHES).count());
        for id in BrushId::all() {
            let (word, picture) = (id.word(), id.picture());
            assert_eq!(picture.door().is_some(), matches!(id.brush(), Brush::Building(_)), "{word}");
            for piece in &picture.pieces {
                assert!(piece.x < picture.width, "{word}");
                let exists = Sheet::of(piece.tile)
                    .map_or(piece.tile <= tiles::LAST, |(sheet, frame)| frame < sheet.frames());
                assert!(exists, "{word}");
                // The decompiler would take such a piece for a wall or a mark, and rub it out.
                assert!(id.kind() != BrushKind::Thing || plain_tile(piece.tile) == piece.tile, "{word}");
            }
        }
    }

    #[test]
    fn a_themed_picture_has_the_shape_of_its_brush() {
        for cells in rows(THEMED) {
            let [word, theme, picture] = cells.collect::<Vec<_>>()[..] else { panic!("a line lacks a cell") };
            let shape =
                |picture: &Picture| Vec::from_iter(picture.pieces.iter().map(|own| (own.x, own.y, own.part)));
            assert_eq!(
                shape(BrushId::named(word).unwrap().picture()),
                shape(&Picture::parse(picture).unwrap())
            );
            assert!(Theme::from_word(theme).is_some(), "{theme}");
        }
    }

    #[test]
    fn the_tiles_that_rules_are_about_are_those_of_their_brushes() {
        for (word, brush) in [
            ("path", Brush::Ground(tiles::PATH)),
            ("pavement", Brush::Ground(tiles::PAVEMENT)),
            ("shoal", Brush::Ground(tiles::SHOAL)),
            ("tall_grass", Brush::Plant(tiles::TALL_GRASS)),
            ("small_tree", Brush::Object(tiles::SMALL_TREE)),
            ("fence", Brush::Object(tiles::FENCE)),
            ("posts", Brush::Object(tiles::POSTS)),
            ("hedge", Brush::Object(tiles::HEDGE)),
            ("lava", Brush::Object(tiles::LAVA)),
            ("cliff", Brush::Object(tiles::CLIFF)),
            ("sign_post", Brush::Object(tiles::SIGN_POST)),
            ("tree", Brush::Tree(Tree { top: tiles::TREE_TOP, trunk: tiles::TREE_TRUNK })),
            ("notice_board", Brush::Object(tiles::NOTICE_BOARD)),
        ] {
            assert_eq!(Brush::named(word), Some(brush));
        }
    }
}
