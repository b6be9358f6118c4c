//! Rock, and the walls of rooms.

use super::ground::{Ends, depth, masonry};
use super::scenery::WOOD;
use super::sprite::{Color, INK, SHADOW, Sprite, TILE, WHITE, rgb};
use crate::catalog::Theme;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wall {
    /// Of a cave, or with no theme a cliff.
    Rock(Option<Theme>, Ends),
    Face {
        theme: Theme,
        is_lower: bool,
    },
    /// Of a wall within a room.
    Top,
    Void,
}

/// The colours of a theme's floor and of its walls.
pub fn colors(theme: Theme) -> [Color; 2] {
    let colors = match theme {
        Theme::House => [0xdcc08a, 0xb7c4b0],
        Theme::Lab => [0xdadcc8, 0xa9b4cc],
        Theme::Shop => [0xc4e6cc, 0x9cc4dc],
        Theme::Center => [0xf6ebc4, 0xe8a070],
        Theme::Gym => [0xe8e0dc, 0xc48c8c],
        Theme::Ship => [0xd88c78, 0xb08850],
        Theme::Base => [0xa4b094, 0x8890a4],
        Theme::Cottage => [0xb4dc8c, 0xd0b474],
        Theme::Flat => [0xe4e4a4, 0xc8c060],
        Theme::Workshop => [0xccd0cc, 0xaca888],
        Theme::Museum => [0x8cc8bc, 0xd8c878],
        Theme::Tower => [0xd0c8d8, 0xe8946c],
        Theme::Wreck => [0xa4a4d0, 0x68709c],
        Theme::Cave => [0xbb9b76, 0x86695a],
        Theme::IceCave => [0xb4d8f4, 0x5c9cdc],
        Theme::Volcano => [0xcf9c8c, 0x94483c],
        Theme::Grotto => [0xcbb0ac, 0x8c7484],
        Theme::Quarry => [0xb4b490, 0x98706c],
    };
    colors.map(rgb)
}

impl Wall {
    pub fn draw(self) -> Sprite {
        match self {
            Self::Rock(theme, ends) => {
                let color = theme.map_or(rgb(0xa88478), |theme| colors(theme)[1]);
                let (face, top) = (masonry(color, [8, 5], 3), color.darker().darker());
                Sprite::plain(top).paint(|x, y| match depth(ends, x, y) {
                    0 => Some(INK.faded(140)),
                    1..3 => Some(face.get(x, y)),
                    _ => (ends[0] && y > 2).then(|| face.get(x, y)),
                })
            }
            Self::Face { theme, is_lower } => {
                let face = masonry(colors(theme)[1], [8, 32], 0);
                if is_lower { face.rect([0, 13, TILE, 3], WOOD) } else { face.rect([0, 0, TILE, 4], WHITE) }
            }
            Self::Top => Sprite::plain(SHADOW.over(WHITE)).rect([1, 0, TILE - 2, TILE], WHITE),
            Self::Void => Sprite::plain(rgb(0)),
        }
    }
}
