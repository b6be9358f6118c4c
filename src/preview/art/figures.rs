//! What stands on a tile, or is laid over it.

use super::scenery::{LEAF, LEAF_RIM, STONE, WOOD, WOOD_RIM, lump, standing};
use super::sprite::{Color, INK, Sprite, TILE, WHITE, rgb};
use super::{Scenery, Sheets, sky};
use crate::catalog::{Dir, Role, Species, TimeOfDay, Weather};
use crate::city::{Npc, Point};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    Person {
        hair: Color,
        clothes: Color,
        facing: Dir,
    },
    Pokemon {
        coat: Color,
        facing: Dir,
    },
    Item,
    HiddenItem,
    BerryTree,
    /// An obstacle or a closed gate, which DreamMist draws with this tile.
    Tile(u32),
    /// A text with no sign post.
    Note,
    Gate,
    Trigger,
    Spawn,
    OutOfReach,
    Solid,
    Sky(Weather, TimeOfDay),
    /// So far from the player.
    Darkness(Point),
}

const HAIR: [u32; 5] = [0x5a3d2b, 0x3a3648, 0xe0b050, 0xb5562f, 0x8a6a4a];
const CLOTHES: [u32; 7] = [0x4f86d0, 0x3fa58a, 0xe8a23c, 0x9a6cc8, 0xd96f9a, 0x6b7a94, 0xe9e2cf];
const TYPES: [(&[&str], u32); 8] = [
    (&["fire", "fighting"], 0xf08a4b),
    (&["water", "ice", "flying"], 0x7cc0f0),
    (&["grass", "bug"], 0xa5d850),
    (&["electric"], 0xffd75e),
    (&["psychic", "fairy"], 0xf4a3c4),
    (&["poison", "ghost", "dragon"], 0xa583d6),
    (&["rock", "ground"], 0xc2a272),
    (&["dark", "steel"], 0x8b8d9c),
];

#[rustfmt::skip]
const FROM_THE_FRONT: [&str; 15] = [
    "",
    ".....hhhhhh",
    "....hhhhhhhh",
    "...hhhhhhhhhh",
    "...hhhsshhshh",
    "...hssssssssh",
    "....sesssses",
    "....sesssses",
    ".....ssssss",
    "....cccccccc",
    "...sccccccccs",
    "...sccccccccs",
    ".....llllll",
    ".....ll..ll",
    ".....ee..ee",
];

#[rustfmt::skip]
const FROM_THE_LEFT: [&str; 15] = [
    "",
    ".....hhhhhh",
    "....hhhhhhhh",
    "...hhhhhhhhhh",
    "..hhhsshhhhhh",
    "....sssshhhhh",
    "....sesshhhh",
    "...ssesssshh",
    ".....ssssss",
    "......ccccc",
    ".....cccccc",
    ".....ccsscc",
    "......llll",
    "......llll",
    ".....eeee",
];

impl Figure {
    /// In play mode.
    pub fn player() -> Self {
        Self::Person { hair: rgb(0xffffff), clothes: rgb(0x1f3fd0), facing: Dir::Down }
    }

    /// `None` for what cannot turn.
    pub fn turned(mut self, dir: Dir) -> Option<Self> {
        let (Self::Person { facing, .. } | Self::Pokemon { facing, .. }) = &mut self else { return None };
        *facing = dir;
        Some(self)
    }

    pub fn of(npc: &Npc) -> Self {
        let facing = npc.dir;
        match (npc.role, &npc.creature) {
            (Role::Obstacle, _) => Self::Tile(npc.field.unwrap_or_default().tile()),
            (Role::Item, _) if npc.hidden => Self::HiddenItem,
            (Role::Item, _) if npc.grow.is_some() => Self::BerryTree,
            (Role::Item, _) => Self::Item,
            (_, Some(creature)) => {
                let kind = Species::numbered(creature.species)
                    .and_then(|species| species.types().next())
                    .unwrap_or_default();
                Self::Pokemon {
                    coat: rgb(TYPES
                        .iter()
                        .find(|(kinds, _)| kinds.contains(&kind))
                        .map_or(0xe6d5b8, |&(_, coat)| coat)),
                    facing,
                }
            }
            _ if npc.is_sign() => Self::Note,
            (role, None) => {
                // Each look keeps its colours from map to map.
                let look =
                    npc.sprite.bytes().fold(0_usize, |hash, byte| (hash * 31 + usize::from(byte)) % 65_521);
                let is_old = npc.sprite.contains("elder") || npc.sprite.contains("old_");
                let (hair, clothes) = match role {
                    Role::Healer => (0xf29ab4, 0xfbf8ef),
                    Role::Trainer => (HAIR[look % HAIR.len()], 0xe0483e),
                    _ => (HAIR[look % HAIR.len()], CLOTHES[look % CLOTHES.len()]),
                };
                Self::Person {
                    hair: rgb(if is_old { 0xd8d8de } else { hair }),
                    clothes: rgb(clothes),
                    facing,
                }
            }
        }
    }

    /// Whether it marks something that a player does not see.
    pub fn is_hidden(self) -> bool {
        matches!(self, Self::HiddenItem | Self::Note | Self::Gate | Self::Trigger | Self::Spawn)
    }

    pub fn draw(self, sheets: &Sheets) -> Sprite {
        let (blank, gold) = (Sprite::tile(), rgb(0xffd75e));
        match self {
            Self::Person { hair, clothes, facing } => person(hair, clothes, facing),
            Self::Pokemon { coat, facing } => {
                let body = lump(
                    blank
                        .peak([2, 1, 5, 7], coat)
                        .peak([9, 1, 5, 7], coat)
                        .rects(&[[4, 13, 2, 2], [10, 13, 2, 2]], coat.darker()),
                    [2, 4, 12, 10],
                    coat,
                );
                let eyes: &[[i32; 4]] = match facing {
                    Dir::Down => &[[5, 8, 1, 2], [10, 8, 1, 2]],
                    Dir::Left => &[[3, 8, 1, 2], [7, 8, 1, 2]],
                    Dir::Right => &[[8, 8, 1, 2], [12, 8, 1, 2]],
                    Dir::Up => &[],
                };
                standing(body.rects(eyes, INK), INK)
            }
            Self::Item => standing(
                blank
                    .rect([3, 5, 10, 9], rgb(0xe0483e))
                    .rect([3, 5, 10, 3], rgb(0xf27a68))
                    .rects(&[[7, 5, 2, 9], [5, 3, 2, 2], [9, 3, 2, 2]], gold),
                INK,
            ),
            Self::HiddenItem => {
                blank.rects(&[[7, 4, 1, 7], [4, 7, 7, 1], [6, 6, 3, 3]], WHITE).outlined(gold.faded(170))
            }
            Self::BerryTree => standing(
                lump(blank.rect([7, 11, 2, 3], WOOD), [3, 2, 10, 10], LEAF)
                    .rects(&[[5, 4, 2, 2], [9, 5, 2, 2], [6, 8, 2, 2]], rgb(0xf2586c)),
                LEAF_RIM,
            ),
            Self::Tile(tile) => Scenery::of(tile, sheets).draw(sheets),
            Self::Solid => blank.rect([2, 2, 12, 12], rgb(0xf0384a).faded(130)),
            Self::Sky(weather, time) => sky::sky(weather, time),
            Self::Darkness(from_player) => sky::darkness(from_player),
            Self::Note => blank.rect([11, 1, 4, 4], WHITE).rect([12, 2, 2, 1], WOOD).outlined(WOOD_RIM),
            Self::Gate => {
                let bar = blank.rects(&[[2, 9, 2, 5], [12, 9, 2, 5]], STONE).rect([0, 4, TILE, 5], gold);
                bar.paint(|x, y| ((4..9).contains(&y) && (x + y) % 8 < 4).then_some(INK)).outlined(INK)
            }
            Self::Trigger => blank.paint(|x, y| ((x + y) % 8 < 2).then_some(rgb(0xb060e0).faded(110))),
            Self::Spawn => blank.oval([3, 11, 8, 4], INK.faded(60)).under(
                &Sprite::tile().rect([6, 2, 1, 11], WHITE).rect([7, 2, 6, 4], rgb(0x3d7be0)).outlined(INK),
            ),
            Self::OutOfReach => Sprite::plain(INK.faded(130)),
        }
    }
}

fn person(hair: Color, clothes: Color, facing: Dir) -> Sprite {
    let inks = [(b'h', hair), (b's', rgb(0xf5cfa8)), (b'e', INK), (b'c', clothes), (b'l', rgb(0x4a5578))];
    let body = match facing {
        Dir::Down => Sprite::tile().stencil(&FROM_THE_FRONT, &inks),
        Dir::Up => Sprite::tile().stencil(&FROM_THE_FRONT, &inks).rect([4, 4, 8, 4], hair),
        Dir::Left => Sprite::tile().stencil(&FROM_THE_LEFT, &inks),
        Dir::Right => Sprite::tile().stencil(&FROM_THE_LEFT, &inks).mirrored(),
    };
    standing(body, INK)
}
