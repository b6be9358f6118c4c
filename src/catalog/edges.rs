//! The tiles that a material has for its sides and corners, and the marks of what acts on a player.

use super::{Dir, Sheet, tiles};

/// A set of autotiles. Where it has no piece for a shape, the nearest one of its block stands in.
#[derive(Clone, Copy)]
pub struct Edges {
    /// Three by three, in reading order.
    pub block: [u32; 9],
    /// The start, the middle and the end of a strip one tile high, and of one a tile wide.
    pub across: Option<[u32; 3]>,
    pub down: Option<[u32; 3]>,
    pub alone: Option<u32>,
    /// For a tile that lacks only a neighbour to the north-west, north-east, south-west or south-east.
    pub inner: Option<[u32; 4]>,
}

impl Edges {
    pub const fn of(block: [u32; 9]) -> Self {
        Self { block, across: None, down: None, alone: None, inner: None }
    }

    /// A block whose rim leaves no room in a strip, which is all middle.
    pub const fn unbroken(block: [u32; 9]) -> Self {
        let middle = block[4];
        Self { across: Some([middle; 3]), down: Some([middle; 3]), alone: Some(middle), ..Self::of(block) }
    }

    /// The block of the built-in sheet that starts at a tile.
    const fn built_in(top: u32) -> Self {
        let (middle, bottom) = (top + tiles::TILESET_ROW, top + 2 * tiles::TILESET_ROW);
        Self::of([top, top + 1, top + 2, middle, middle + 1, middle + 2, bottom, bottom + 1, bottom + 2])
    }

    /// Pieces that go by their neighbours to the west and the east alone.
    pub const fn row([west, middle, east]: [u32; 3]) -> Self {
        let block = [west, middle, east, west, middle, east, west, middle, east];
        Self { alone: Some(middle), down: Some([middle; 3]), ..Self::of(block) }
    }

    /// A row, with a piece of its own for a tile that has neither of those neighbours.
    pub const fn or_alone(self, tile: u32) -> Self {
        Self { alone: Some(tile), down: Some([tile; 3]), ..self }
    }

    /// Pieces that go by their neighbour to the north alone.
    const fn column(north: u32, rest: u32) -> Self {
        Self::of([north, north, north, rest, rest, rest, rest, rest, rest])
    }

    /// A fence, whose pieces are laid out from its north-west corner as a ring.
    const fn fence(corner: u32) -> Self {
        let [_, rail, north_east, west, _, east, south_west, _, south_east] = Self::built_in(corner).block;
        Self {
            across: Some([rail; 3]),
            down: Some([west; 3]),
            alone: Some(rail),
            ..Self::of([corner, rail, north_east, west, rail, east, south_west, rail, south_east])
        }
    }

    pub fn middle(&self) -> u32 {
        self.block[4]
    }

    /// The piece for a tile. `is_same` says whether the material goes on so many columns and rows from it.
    pub fn pick(&self, is_same: impl Fn(i32, i32) -> bool) -> u32 {
        let (west, east, north, south) = (is_same(-1, 0), is_same(1, 0), is_same(0, -1), is_same(0, 1));
        let place = |before: bool, after: bool| if before { 1 + usize::from(!after) } else { 0 };
        let (column, row) = (place(west, east), place(north, south));
        let special = match (west || east, north || south) {
            (false, false) => self.alone,
            (true, false) => self.across.map(|strip| strip[column]),
            (false, true) => self.down.map(|strip| strip[row]),
            (true, true) if (column, row) == (1, 1) => self.inner.and_then(|corners| {
                // The faces to the south show most, so their corners go first.
                let open = [(3, 1, 1), (2, -1, 1), (1, 1, -1), (0, -1, -1)].into_iter();
                let mut pieces = open.filter(|&(_, x, y)| !is_same(x, y)).map(|(corner, ..)| corners[corner]);
                pieces.find(|&piece| piece != self.middle())
            }),
            (true, true) => None,
        };
        special.unwrap_or(self.block[row * 3 + column])
    }

    /// Each piece, with whether the material ends on each side of it, in the order of [`Dir`].
    pub fn pieces(&self) -> impl Iterator<Item = (u32, [bool; 4])> + use<> {
        let block =
            (0..).zip(self.block).map(|(at, tile)| (tile, [at > 5, at < 3, at % 3 == 0, at % 3 == 2]));
        let across = (0..)
            .zip(self.across.into_iter().flatten())
            .map(|(at, tile)| (tile, [true, true, at == 0, at == 2]));
        let down = (0..)
            .zip(self.down.into_iter().flatten())
            .map(|(at, tile)| (tile, [at == 2, at == 0, true, true]));
        let inner = self.inner.into_iter().flatten().map(|tile| (tile, [false; 4]));
        let all =
            block.chain(across).chain(down).chain(self.alone.map(|tile| (tile, [true; 4]))).chain(inner);
        all.filter(|&(tile, _)| tile != tiles::EMPTY)
    }

    pub fn tiles(&self) -> impl Iterator<Item = u32> + use<> {
        self.pieces().map(|(tile, _)| tile)
    }
}

const GENERAL: Sheet = Sheet::known("primary_general");
const CAVE: Sheet = Sheet::known("cave");

/// The block has grass drawn in. The strips are see-through, and lie on grass.
pub const PATH: Edges = Edges {
    across: Some([2830, 2831, 2832]),
    down: Some([2945, 3058, 3171]),
    alone: Some(tiles::BARE_SPOT),
    ..Edges::of(GENERAL.tiles([280, 281, 282, 288, 289, 290, 296, 297, 298]))
};
pub const PAVEMENT: Edges = Edges::unbroken(GENERAL.tiles([85, 86, 87, 93, 94, 95, 101, 102, 103]));
/// These lie over water. As in Emerald, a south bank is hidden behind the land, which has a [`BRINK`].
const fn bank([north_west, north, north_east, west, middle, east]: [u32; 6], inner: [u32; 2]) -> Edges {
    Edges {
        inner: Some([inner[0], inner[1], middle, middle]),
        ..Edges::of([north_west, north, north_east, west, middle, east, west, middle, east])
    }
}
pub const BANK: Edges = bank([4409, 4410, 4411, 4522, 0, 4524], [0; 2]);
/// Water with land all round it is paler.
pub const POND: Edges = bank(GENERAL.tiles([176, 177, 178, 184, 161, 186]), GENERAL.tiles([192, 194]));
/// The rim of a pool in a room.
pub const KERB: Edges = Edges::of([3297, 3298, 3299, 3410, 0, 3412, 3523, 3524, 3525]);
/// Grass with water to its north.
pub const BRINK: u32 = GENERAL.tile(2);
/// The same, to lay over the floor of a cave.
pub const LIP: u32 = 4636;
/// The dark ground in a wood, under the halves of a round tree's top, of a joint and of a trunk.
pub const SHADE: [[u32; 2]; 3] =
    [GENERAL.tiles([468, 469]), GENERAL.tiles([476, 477]), GENERAL.tiles([484, 485])];
/// These lie over water too, where all the land round it is sand.
pub const BEACH: Edges = Edges {
    across: Some([5430, 5094, 5429]),
    down: Some([5430, 4982, 5317]),
    alone: Some(5430),
    inner: Some([5095, 5093, 4869, 4867]),
    ..Edges::of([5430, 5094, 5429, 4982, 0, 4980, 5317, 4868, 5316])
};
/// The same, where the water meets a `shoal`.
pub const SHALLOWS: Edges = Edges {
    across: Some([5427, 5088, 5426]),
    down: Some([5427, 4976, 5314]),
    alone: Some(5427),
    inner: Some([5089, 5087, 4863, 4861]),
    ..Edges::of([5427, 5088, 5426, 4976, 0, 4974, 5314, 4862, 5313])
};
pub const LAVA: Edges = {
    let sheet = Sheet::known("lavaridge");
    let mut block = sheet.tiles([298, 299, 300, 306, 0, 308, 314, 315, 316]);
    block[4] = tiles::LAVA;
    Edges { inner: Some(sheet.tiles([287, 286, 293, 292])), ..Edges::unbroken(block) }
};
pub const CLIFF: Edges = Edges {
    across: Some([228, 229, 230]),
    down: Some([tiles::ROCK; 3]),
    alone: Some(tiles::ROCK),
    inner: Some([116, 116, 342, 341]),
    ..Edges::built_in(2)
};
/// A cliff that stands on another.
pub const TERRACE: Edges = {
    let mut block = GENERAL.tiles([107, 108, 109, 115, 0, 117, 123, 124, 125]);
    block[4] = tiles::CLIFF;
    Edges { inner: CLIFF.inner, ..Edges::of(block) }
};
/// A rock on top of a cliff.
pub const CRAG: u32 = GENERAL.tile(225);
pub const FENCE: Edges = Edges::fence(tiles::FENCE);
pub const POSTS: Edges = Edges::fence(tiles::POSTS);
pub const HEDGE: Edges = Edges {
    across: Some([880, 655, 882]),
    down: Some([544, 657, 770]),
    alone: Some(884),
    ..Edges::of([654, 654, 656, 767, 654, 769, 880, 655, 882])
};
pub const HEDGE_CAP: Edges = Edges::row([541, 542, 543]);

pub const fn ledge(dir: Dir) -> Edges {
    match dir {
        Dir::Down => Edges::row([1132, 1020, 1133]),
        Dir::Up => Edges::row([2150; 3]),
        Dir::Left => Edges::column(793, 906),
        Dir::Right => Edges::column(795, 908),
    }
}

pub const fn arrow(dir: Dir) -> u32 {
    const { Sheet::known("mossdeep_gym") }.tile(match dir {
        Dir::Right => 88,
        Dir::Left => 90,
        Dir::Up => 91,
        Dir::Down => 89,
    })
}

pub const ICE: u32 = CAVE.tile(397);
pub const WARP_PAD: u32 = Sheet::known("trainer_hill").tile(61);
/// For outdoors, where there is no theme.
pub const COUNTER: u32 = Sheet::known("shop").tile(163);
pub const HOLE: u32 = CAVE.tile(63);
/// The arch of an opening in a cliff, and the opening.
pub const MOUTH: [u32; 2] = [456, 569];

#[cfg(test)]
mod tests {
    use super::{
        BANK, BEACH, CLIFF, Dir, Edges, FENCE, HEDGE, LAVA, PATH, PAVEMENT, POND, POSTS, SHALLOWS, ledge,
    };

    /// A bit for each of the eight tiles round one, in reading order.
    fn neighbourhood(mask: u8) -> impl Fn(i32, i32) -> bool + Copy {
        move |x, y| {
            let place = (y + 1) * 3 + x + 1;
            mask >> (place - i32::from(place > 4)) & 1 == 1
        }
    }

    /// Whether a piece shows an end to the north, south, west and east, going by where it stands in its set.
    fn ends(edges: &Edges, tile: u32) -> Vec<[bool; 4]> {
        let places =
            |pieces: &[u32]| (0..pieces.len()).filter(|&place| pieces[place] == tile).collect::<Vec<_>>();
        let strip = |strip: Option<[u32; 3]>| strip.map_or(Vec::new(), |strip| places(&strip));
        let block = places(&edges.block).into_iter().map(|at| [at < 3, at > 5, at % 3 == 0, at % 3 == 2]);
        block
            .chain(strip(edges.across).into_iter().map(|at| [true, true, at == 0, at == 2]))
            .chain(strip(edges.down).into_iter().map(|at| [at == 0, at == 2, true, true]))
            .chain((edges.alone == Some(tile)).then_some([true; 4]))
            .chain(edges.inner.filter(|corners| corners.contains(&tile)).map(|_| [false; 4]))
            .collect()
    }

    #[test]
    fn each_of_the_256_neighbourhoods_gets_a_piece_that_ends_where_the_material_does() {
        let walls = crate::catalog::themes::wall_edges();
        for (set, edges) in [PATH, PAVEMENT, BEACH, SHALLOWS, LAVA, CLIFF, FENCE, POSTS, HEDGE]
            .into_iter()
            .chain(walls)
            .enumerate()
        {
            for mask in 0..=u8::MAX {
                let is_same = neighbourhood(mask);
                let open = [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|(x, y)| !is_same(x, y));
                let tile = edges.pick(is_same);
                assert!(ends(&edges, tile).contains(&open), "set {set}, neighbours {mask:08b}");
                let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| !is_same(x, y));
                if let Some(inner) = edges.inner.filter(|_| open == [false; 4] && corners != [false; 4]) {
                    assert!(
                        (0..4).any(|corner| corners[corner] && inner[corner] == tile),
                        "set {set}, {mask:08b}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_bank_shows_to_the_north_and_on_one_side_in_each_neighbourhood() {
        for (bank, mask) in [BANK, POND].iter().flat_map(|bank| (0..=u8::MAX).map(move |mask| (bank, mask))) {
            let (is_same, inner) = (neighbourhood(mask), bank.inner.unwrap());
            let expected = match [(0, -1), (-1, 0), (1, 0), (1, -1), (-1, -1)].map(|(x, y)| !is_same(x, y)) {
                [true, true, ..] => bank.block[0],
                [true, false, false, ..] => bank.block[1],
                [true, false, true, ..] => bank.block[2],
                [false, true, ..] => bank.block[3],
                [false, false, true, ..] => bank.block[5],
                _ if !is_same(0, 1) => bank.middle(),
                [.., true, _] => inner[1],
                [.., true] => inner[0],
                _ => bank.middle(),
            };
            assert_eq!(bank.pick(is_same), expected, "{mask:08b}");
        }
    }

    #[test]
    fn a_ledge_has_ends_where_it_stops_in_each_neighbourhood() {
        for mask in 0..=u8::MAX {
            let is_same = neighbourhood(mask);
            let down = match (is_same(-1, 0), is_same(1, 0)) {
                (false, true) => 1132,
                (true, false) => 1133,
                _ => 1020,
            };
            assert_eq!(ledge(Dir::Down).pick(is_same), down, "{mask:08b}");
            assert_eq!(ledge(Dir::Left).pick(is_same), if is_same(0, -1) { 906 } else { 793 });
            assert_eq!(ledge(Dir::Right).pick(is_same), if is_same(0, -1) { 908 } else { 795 });
        }
    }
}
