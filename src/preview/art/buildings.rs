//! Buildings.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::scenery::{WOOD, WOOD_RIM};
use super::sprite::{INK, SHADOW, Sprite, TILE, WHITE, rgb};
use crate::catalog::{Brush, Picture};

/// Each is drawn whole, and only once, though it is asked for a tile at a time.
static DRAWN: LazyLock<HashMap<&str, Sprite>> =
    LazyLock::new(|| Brush::buildings().map(|(name, building)| (name, draw(name, building))).collect());

pub fn piece(name: &str, column: i32, row: i32) -> Sprite {
    DRAWN.get(name).map_or_else(Sprite::tile, |whole| whole.piece(column, row))
}

fn draw(name: &str, building: &Picture) -> Sprite {
    let (roof, wall) = match name {
        "house" => (0xc9704a, 0xf3e6c8),
        "small_house" => (0x8f7bb8, 0xf0dfc2),
        "lab" => (0x5e9c94, 0xe6ebee),
        "pokemon_center" => (0xe2606a, 0xfbf3ea),
        "poke_mart" | "blue_house" | "beach_house" => (0x4f86d0, 0xeef3f8),
        _ => (0xb8935a, 0xeee6d6),
    };
    let door_column = building.door().map_or(0, |door| door.x);
    let (roof, wall) = (rgb(roof), rgb(wall));
    let (width, height, door) = (building.width * TILE, building.height * TILE, door_column * TILE);
    let eaves = height - 26;
    let is_on_roof = |x: i32, y: i32| (1..width - 1).contains(&x) && (2..eaves).contains(&y);
    let shell = Sprite::new(building.width, building.height)
        .rect([3, eaves, width - 6, 25], wall)
        .rect([3, height - 4, width - 6, 3], wall.darker())
        .rect([1, 2, width - 2, eaves - 2], roof)
        .paint(|x, y| {
            (is_on_roof(x, y) && (y % 6 == 1 || (x + y / 6 % 2 * 4) % 8 == 0 && y % 6 > 3))
                .then_some(SHADOW.faded(40))
        })
        .rect([1, 2, width - 2, 4], roof.lighter())
        .rect([1, eaves - 3, width - 2, 3], roof.darker())
        .rect([3, eaves, width - 6, 2], SHADOW)
        .outlined(INK.lighter())
        .rect([door + 2, height - 17, 12, 16], WOOD_RIM)
        .rect([door + 3, height - 16, 10, 15], WOOD)
        .rect([door + 5, height - 14, 6, 4], rgb(0xbfe3f5))
        .rect([door + 10, height - 8, 2, 2], rgb(0xffd75e));
    let windows = (0..building.width)
        .filter(|&column| column != door_column)
        .map(|column| (column * TILE + 3).clamp(5, width - 15));
    let house = windows.fold(shell, |house, x| {
        house
            .rect([x, height - 19, 10, 10], INK.lighter())
            .rect([x + 1, height - 18, 8, 8], rgb(0x9fd4ef))
            .rects(&[[x + 1, height - 15, 8, 1], [x + 4, height - 18, 1, 8]], WHITE)
    });
    let (x, y) = (width / 2, eaves / 2);
    match name {
        "pokemon_center" => house
            .oval([x - 10, y - 9, 20, 20], WHITE)
            .oval([x - 6, y - 4, 7, 7], roof)
            .oval([x - 1, y - 4, 7, 7], roof)
            .paint(|across, down| {
                (down > y && (2 * (across - x) + 1).abs() < 2 * (y + 7 - down)).then_some(roof)
            }),
        "poke_mart" => house.oval([x - 10, y - 9, 20, 20], WHITE).rects(
            &[[x - 5, y - 1, 10, 8], [x - 3, y - 5, 6, 1], [x - 3, y - 4, 1, 3], [x + 2, y - 4, 1, 3]],
            roof,
        ),
        "lab" => house
            .rect([12, 12, 34, 18], INK.lighter())
            .rects(&[[13, 13, 10, 16], [24, 13, 10, 16], [35, 13, 10, 16]], rgb(0x9fd4ef)),
        _ => house
            .rect([width - 20, 0, 9, 14], INK.lighter())
            .rect([width - 19, 1, 7, 12], rgb(0xb9aca4))
            .rect([width - 18, 2, 5, 3], INK),
    }
}
