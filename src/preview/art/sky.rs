//! Weather, the time of day and darkness, with DreamMist's tints.

use super::sprite::{Color, Sprite, TILE, rgb};
use crate::catalog::{TimeOfDay, Weather};
use crate::city::Point;

/// How far from the player a dark map is fully lit, and how far the light fades, in pixels.
const LIT: f64 = 24.0;
const FADED: f64 = 60.0;
/// In tiles. Any further from the player, all is equally dark.
pub const LIGHT_REACH: i32 = 4;

/// A map that follows the clock is drawn by day.
pub fn sky(weather: Weather, time: TimeOfDay) -> Sprite {
    let tint = |color, percent: u16| rgb(color).faded(((percent * 255 + 50) / 100) as u8);
    let light = Sprite::plain(match time {
        TimeOfDay::Day | TimeOfDay::Clock => Color::default(),
        TimeOfDay::Morning => tint(0xffd2a0, 12),
        TimeOfDay::Evening => tint(0xff6a20, 26),
        TimeOfDay::Night => tint(0x0b1840, 48),
    });
    let whole = [0, 0, TILE, TILE];
    match weather {
        Weather::Clear => light,
        Weather::Rain => {
            light.rect(whole, tint(0x5070a0, 12)).rects(&[[4, 2, 1, 3], [5, 5, 1, 3]], tint(0xb8d0ff, 55))
        }
        Weather::Snow => light.rects(&[[3, 4, 1, 1], [11, 11, 2, 2]], tint(0xffffff, 85)),
        Weather::Fog => light.rect(whole, tint(0xdfe6ec, 32)),
        Weather::Sandstorm => light.rect(whole, tint(0xc8a060, 22)).rect([3, 6, 6, 1], tint(0xe8c890, 50)),
    }
}

/// Over the tile that is so far from a player who has no Flash.
pub fn darkness(from_player: Point) -> Sprite {
    let distance = |tiles: i32, pixel: i32| f64::from(tiles * TILE + pixel) + 0.5 - f64::from(TILE / 2);
    Sprite::tile().paint(|x, y| {
        let depth = (distance(from_player.x, x).hypot(distance(from_player.y, y)) - LIT) / (FADED - LIT);
        Some(rgb(0x04040c).faded((depth.clamp(0.0, 1.0) * 240.0) as u8))
    })
}
