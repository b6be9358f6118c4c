//! Floors and water, and the marks of lends, ice, push tiles and counters.

use super::sprite::{Color, SHADOW, Sprite, TILE, WHITE, rgb};
use super::walls;
use crate::catalog::{Behavior, Dir, Floor, Term, Theme};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Surface {
    Floor(Floor),
    Path,
    Pavement,
    Planks,
    Water,
    Lava,
    Indoors(Theme),
    /// The patch of this name.
    Other(&'static str),
}

/// For each of [`Dir::ALL`], whether a surface ends on that side.
pub type Ends = [bool; 4];

const SPECKS: [[i32; 4]; 5] = [[2, 3, 1, 1], [11, 1, 2, 1], [7, 8, 1, 1], [13, 11, 1, 1], [3, 13, 2, 1]];
const TUFTS: [[i32; 4]; 6] =
    [[2, 3, 1, 2], [4, 3, 1, 2], [3, 5, 1, 1], [10, 10, 1, 2], [12, 10, 1, 2], [11, 12, 1, 1]];

/// Stones of a size, with every other row moved along by `shift`.
pub fn masonry(color: Color, [width, height]: [i32; 2], shift: i32) -> Sprite {
    let is_joint =
        |x: i32, y: i32| y % height == height - 1 || (x + y / height % 2 * shift) % width == width - 1;
    Sprite::plain(color).paint(|x, y| is_joint(x, y).then_some(SHADOW.faded(34)))
}

impl Surface {
    fn texture(self) -> Sprite {
        let dotted = |color: Color, dots: &[[i32; 4]]| Sprite::plain(color).rects(dots, SHADOW.faded(30));
        match self {
            Self::Floor(Floor::Grass) => Sprite::plain(rgb(0x8ccf76)).rects(&TUFTS, rgb(0x7abf68)),
            Self::Floor(Floor::Meadow) => Sprite::plain(rgb(0xb4e08c)).rects(&TUFTS, rgb(0x9fd47c)),
            Self::Floor(Floor::Sand) => dotted(rgb(0xf1e2ae), &SPECKS),
            Self::Floor(Floor::Dirt) => dotted(rgb(0xbb9b76), &SPECKS),
            Self::Floor(Floor::Stone) => masonry(rgb(0xc2c4c9), [16, 8], 8),
            Self::Floor(Floor::Tiles) => masonry(rgb(0xecdfc8), [8, 8], 0),
            Self::Floor(Floor::Brick) => masonry(rgb(0xd39a80), [8, 4], 4),
            Self::Floor(Floor::Snow) => dotted(rgb(0xeef3f8), &SPECKS),
            Self::Path => dotted(rgb(0xe4cd98), &SPECKS),
            Self::Pavement => masonry(rgb(0xd5d7de), [8, 8], 4),
            Self::Water => Sprite::plain(rgb(0x58a6e0))
                .rects(&[[2, 4, 3, 1], [5, 3, 2, 1], [9, 12, 3, 1], [12, 11, 2, 1]], rgb(0x8cc8f2)),
            Self::Planks => masonry(rgb(0xc49a64), [32, 4], 0),
            Self::Lava => Sprite::plain(rgb(0xe0502c)).rects(&SPECKS, rgb(0xffd75e)),
            Self::Indoors(theme) if theme.interior().built().is_some() => {
                masonry(walls::colors(theme)[0], [8, 8], 0)
            }
            Self::Indoors(theme) => dotted(walls::colors(theme)[0], &SPECKS),
            Self::Other("puddle") => Sprite::plain(rgb(0xa0d0f4)),
            Self::Other(_) => dotted(rgb(0x8c6858), &SPECKS),
        }
    }

    #[cfg(test)]
    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Water | Self::Lava)
    }

    pub fn draw(self, ends: Ends) -> Sprite {
        self.texture().paint(|x, y| (depth(ends, x, y) == 0).then_some(SHADOW.faded(36)))
    }

    /// With round corners, for over another surface.
    pub fn draw_patch(self, ends: Ends) -> Sprite {
        let texture = self.texture();
        let [down, up, left, right] = ends;
        let inset = |x: i32, y: i32| {
            let corner = depth([false, false, left, right], x, y) + depth([down, up, false, false], x, y) - 3;
            depth(ends, x, y).min(corner)
        };
        Sprite::tile().paint(|x, y| match inset(x, y) {
            ..0 => None,
            0 => Some(SHADOW.faded(30).over(texture.get(x, y))),
            _ => Some(texture.get(x, y)),
        })
    }
}

/// It lies over water.
pub fn bank(ends: Ends) -> Sprite {
    Sprite::tile().paint(|x, y| {
        [rgb(0x7d5637), rgb(0x4f7f8f), WHITE.faded(150)].get(depth(ends, x, y) as usize).copied()
    })
}

/// How far a pixel is from the nearest edge.
pub fn depth(ends: Ends, x: i32, y: i32) -> i32 {
    let distances = Dir::ALL.iter().zip(ends).filter(|&(_, ends)| ends).map(|(side, _)| match side {
        Dir::Down => TILE - 1 - y,
        Dir::Up => y,
        Dir::Left => x,
        Dir::Right => TILE - 1 - x,
    });
    distances.min().unwrap_or(TILE)
}

/// Stands in for the tile that shows a behavior.
pub fn mark(behavior: Behavior) -> Sprite {
    let arrow = |rect, color| Sprite::tile().peak(rect, color).turned(Dir::Up);
    match behavior {
        Behavior::Normal | Behavior::Surf => Sprite::tile(),
        Behavior::Ice => Sprite::plain(rgb(0xcdeefa).faded(225))
            .paint(|x, y| (matches!(x + y, 9 | 18 | 19) && (x - y).abs() < 6).then_some(WHITE)),
        Behavior::Ledge(dir) => {
            let bank = Sprite::tile()
                .rect([0, 9, TILE, 1], WHITE.faded(110))
                .rect([0, 10, TILE, 4], rgb(0x9c7048))
                .rect([0, 14, TILE, 1], rgb(0x5f432e));
            bank.rects(&[[3, 11, 1, 3], [11, 11, 1, 3]], rgb(0x7d5637))
                .under(&arrow([5, 9, 6, 3], SHADOW.faded(110)))
                .turned(dir)
        }
        Behavior::Push(dir) => Sprite::tile()
            .rect([1, 1, 14, 14], rgb(0x56607c))
            .under(&arrow([3, 2, 10, 6], rgb(0xffd75e)))
            .rect([6, 3, 4, 5], rgb(0xffd75e))
            .turned(dir),
        Behavior::Counter => Sprite::plain(rgb(0xd9a868))
            .rect([0, 0, TILE, 1], rgb(0xeec88c))
            .rect([0, 10, TILE, 6], rgb(0x9c6b3e)),
    }
}
