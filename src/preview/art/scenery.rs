//! What one layer of one tile shows, and the drawings of plants, objects and trees.

use super::ground::{self, Ends, Surface, depth};
use super::sprite::{Color, INK, SHADOW, Sprite, TILE, WHITE, rgb};
use super::walls::Wall;
use super::{Sheets, buildings, stand_ins};
use crate::catalog::{Behavior, Look, tiles};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scenery {
    /// The tile itself, from its sheet. All the rest are stand-ins.
    Real(u32),
    Ground(Surface, Ends),
    Patch(Surface, Ends),
    Bank(Ends),
    /// A plant or an object, by its tile.
    Small(u32),
    /// A quarter of one, or in row -1 half of the tip of its crown.
    Tree {
        is_pine: bool,
        column: i32,
        row: i32,
    },
    /// A tile of the building of this name.
    Building {
        name: &'static str,
        column: i32,
        row: i32,
    },
    /// A tile of the thing of this name.
    Thing {
        name: &'static str,
        is_flat: bool,
        ends: Ends,
    },
    Wall(Wall),
    Mark(Behavior),
    /// A door that is no building's.
    Doorway,
    Mat,
    Pad,
    /// A tile that the catalog does not know.
    Unknown(u32),
}

pub const LEAF: Color = rgb(0x3f9a55);
pub const LEAF_RIM: Color = rgb(0x23593c);
pub const WOOD: Color = rgb(0xa8774a);
pub const WOOD_RIM: Color = rgb(0x5a3d2b);
pub const STONE: Color = rgb(0x9b9aa3);

impl Scenery {
    pub fn of(tile: u32, sheets: &Sheets) -> Self {
        if sheets.has(tile) { Self::Real(tile) } else { stand_ins::of(tile) }
    }

    pub fn draw(self, sheets: &Sheets) -> Sprite {
        match self {
            Self::Real(tile) => sheets.frame(tile),
            Self::Ground(surface, ends) => surface.draw(ends),
            Self::Patch(surface, ends) => surface.draw_patch(ends),
            Self::Bank(ends) => ground::bank(ends),
            Self::Small(tile) => small(tile),
            Self::Tree { column, row: -1, .. } => {
                lump(Sprite::new(2, 1), [10, 13, 12, 8], LEAF).outlined(LEAF_RIM).piece(column, 0)
            }
            Self::Tree { is_pine, column, row } => if is_pine { pine() } else { tree() }.piece(column, row),
            Self::Building { name, column, row } => buildings::piece(name, column, row),
            Self::Thing { name, is_flat, ends } => thing(name, is_flat, ends),
            Self::Wall(wall) => wall.draw(),
            Self::Mark(behavior) => ground::mark(behavior),
            Self::Mat => {
                Sprite::tile().rect([0, 2, TILE, 13], rgb(0xc8584c)).rect([0, 4, TILE, 9], rgb(0xe08c74))
            }
            Self::Pad => Sprite::tile()
                .oval([1, 1, 14, 14], INK)
                .oval([2, 2, 12, 12], rgb(0xa583d6))
                .oval([5, 5, 6, 6], WHITE),
            // Each has its own shade, so that what differs in the game differs here.
            Self::Unknown(tile) => {
                let shade = |shift: u32| 150 + (tile.wrapping_mul(0x9e37_79b1) >> shift) as u8 % 56;
                Sprite::plain(Color([shade(24), shade(18), shade(12), 255]))
                    .paint(|x, y| ((x + y) % 8 == 0).then_some(SHADOW.faded(24)))
            }
            Self::Doorway => Sprite::tile()
                .rect([1, 1, 14, 14], WOOD_RIM)
                .rect([2, 2, 12, 12], INK)
                .rects(&[[3, 11, 10, 2], [4, 8, 8, 2], [5, 5, 6, 2]], rgb(0xd8b578)),
        }
    }
}

/// Outlined, and with a shadow at its foot.
pub fn standing(body: Sprite, rim: Color) -> Sprite {
    Sprite::tile().oval([2, 12, 12, 4], SHADOW).under(&body.outlined(rim))
}

pub fn lump(sprite: Sprite, [x, y, width, height]: [i32; 4], color: Color) -> Sprite {
    sprite
        .oval([x, y, width, height], color.darker())
        .oval([x, y, width - 1, height - 2], color)
        .oval([x + width / 5, y + height / 7, width / 3 + 1, height / 4 + 1], color.lighter())
}

fn small(tile: u32) -> Sprite {
    let blank = Sprite::tile();
    match tile {
        tiles::TALL_GRASS => {
            let clump = |sprite: Sprite, [x, y]: [i32; 2]| {
                sprite
                    .peak([x, y + 2, 4, 5], LEAF_RIM.lighter())
                    .peak([x + 4, y + 2, 4, 5], LEAF_RIM.lighter())
                    .peak([x + 2, y, 4, 7], rgb(0x7fd060))
            };
            [[0, 1], [8, 0], [0, 9], [8, 8]].into_iter().fold(Sprite::plain(rgb(0x4fa855)), clump)
        }
        _ if Look::of(tile) == Some(Look::Plant) => [(1, 1, 0xf2788c), (9, 4, 0xfbf8ef), (3, 9, 0xffd75e)]
            .into_iter()
            .fold(blank, |sprite, (x, y, petals)| {
                sprite
                    .rect([x + 2, y + 4, 1, 2], LEAF)
                    .oval([x, y, 5, 5], rgb(petals))
                    .rect([x + 2, y + 2, 1, 1], rgb(0xc9782e))
            }),
        tiles::SMALL_TREE => standing(lump(blank.rect([7, 11, 2, 3], WOOD), [2, 1, 12, 11], LEAF), LEAF_RIM),
        tiles::DRY_BUSH => {
            standing(lump(lump(blank, [4, 3, 10, 9], rgb(0xb9a25a)), [2, 6, 10, 8], rgb(0xb9a25a)), WOOD_RIM)
        }
        tiles::BOULDER => standing(lump(blank, [1, 2, 14, 13], STONE), INK.lighter()),
        tiles::ROCKS => standing(
            [[5, 1, 9, 9], [1, 6, 9, 8], [8, 8, 7, 7]]
                .into_iter()
                .fold(blank, |sprite, rock| lump(sprite, rock, rgb(0xa08e80))),
            WOOD_RIM,
        ),
        tiles::FENCE => blank
            .rects(&[[0, 6, TILE, 2], [0, 10, TILE, 2]], rgb(0xd9cdb4))
            .rects(&[[2, 3, 3, 11], [10, 3, 3, 11]], WHITE)
            .outlined(rgb(0x7b6d5c)),
        tiles::POSTS => blank
            .rects(&[[2, 4, 4, 10], [10, 4, 4, 10]], WOOD)
            .rects(&[[2, 4, 4, 2], [10, 4, 4, 2]], WOOD.lighter())
            .outlined(WOOD_RIM),
        _ if matches!(Look::of(tile), Some(Look::Object("rock" | "sea_rock"))) => {
            standing(lump(blank, [2, 3, 12, 11], rgb(0xa88478)), WOOD_RIM)
        }
        tiles::HEDGE => blank.rect([0, 1, TILE, 14], LEAF_RIM).rect([0, 2, TILE, 9], LEAF),
        _ if tile != tiles::SIGN_POST => {
            standing(blank.rect([2, 3, 12, 11], WOOD).rect([2, 3, 12, 4], WOOD.lighter()), WOOD_RIM)
        }
        _ => standing(
            blank
                .rect([7, 9, 2, 5], WOOD)
                .rect([2, 2, 12, 8], rgb(0xe0b877))
                .rects(&[[4, 4, 8, 1], [4, 7, 6, 1]], WOOD),
            WOOD_RIM,
        ),
    }
}

fn with_trunk(crown: &Sprite) -> Sprite {
    let trunk =
        Sprite::new(2, 2).rect([13, 22, 6, 7], WOOD).rect([17, 22, 2, 7], WOOD.darker()).outlined(WOOD_RIM);
    Sprite::new(2, 2).oval([4, 24, 24, 8], SHADOW).under(&trunk).under(crown)
}

fn tree() -> Sprite {
    let boughs = [[1, 9, 17, 16], [14, 9, 17, 16], [6, 1, 20, 17]];
    with_trunk(
        &boughs
            .into_iter()
            .fold(Sprite::new(2, 2), |crown, bough| lump(crown, bough, LEAF))
            .outlined(LEAF_RIM),
    )
}

fn pine() -> Sprite {
    let needles = rgb(0x2f8564);
    let tier = |crown: Sprite, [x, y, width, height]: [i32; 4]| {
        crown.peak([x, y, width, height], needles.darker()).peak([x + 2, y, width - 6, height - 2], needles)
    };
    with_trunk(
        &[[2, 11, 28, 15], [5, 5, 22, 14], [8, 1, 16, 11]]
            .into_iter()
            .fold(Sprite::new(2, 2), tier)
            .outlined(LEAF_RIM),
    )
}

/// A block in a colour of its own, or a faint one where it is walked on.
fn thing(name: &str, is_flat: bool, ends: Ends) -> Sprite {
    const PAINTS: [u32; 5] = [0xb98552, 0x8fa3c0, 0xa8774a, 0x7fb0a4, 0xc9a0a0];
    let is_green = ["plant", "tree", "oak", "thicket"].iter().any(|part| name.contains(part));
    let color = if is_green {
        LEAF
    } else {
        rgb(PAINTS[name.bytes().map(usize::from).sum::<usize>() % PAINTS.len()])
    };
    Sprite::tile().paint(|x, y| match depth(ends, x, y) {
        0 => None,
        _ if is_flat => Some(color.faded(60)),
        1 => Some(INK.lighter()),
        _ if ends[0] && y > 10 => Some(color.darker()),
        2 => Some(color.lighter()),
        _ => Some(color),
    })
}
