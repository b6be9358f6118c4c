//! `furnish` in random rooms.

use serde_json::Value;

use crate::support::{Game, Random, rounds};

const THEMES: [&str; 18] = [
    "house", "lab", "shop", "center", "gym", "ship", "base", "cottage", "flat", "workshop", "museum",
    "tower", "wreck", "cave", "ice_cave", "volcano", "grotto", "quarry",
];

/// The tiles of the room that can be walked to from its spawn, with people in the way.
fn reached(room: &Value) -> Vec<bool> {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let width = number(&room["width"]);
    let index = |place: &Value| number(&place["y"]) * width + number(&place["x"]);
    let mut open: Vec<_> = room["solid"].as_array().unwrap().iter().map(|solid| solid == 0).collect();
    for npc in room["npcs"].as_array().unwrap() {
        open[index(npc)] = false;
    }
    let (mut reached, mut waiting) = (vec![false; open.len()], vec![index(&room["spawn"])]);
    while let Some(tile) = waiting.pop() {
        if open.get(tile) == Some(&true) && !std::mem::replace(&mut reached[tile], true) {
            waiting.extend([tile + 1, tile.wrapping_sub(1), tile + width, tile.wrapping_sub(width)]);
        }
    }
    reached
}

#[test]
fn it_adds_furniture_and_cuts_off_no_tile_and_nobody() {
    let mut furnished = 0;
    for seed in 0..rounds(88) {
        let mut random = Random::new(seed);
        let (width, height) = (random.within(8..=20), random.within(8..=16));
        let mut place = || format!("{},{}", random.within(1..=width - 3), random.within(2..=height - 5));
        let content = format!(
            "wall {} 2x1; person ann lass at {} say \"Hi.\"; item potion at {}",
            place(),
            place(),
            place()
        );
        let game = |furnish: &str| {
            let theme = THEMES[seed as usize % THEMES.len()];
            Game::new(&format!(
                "city town 8x8 spawn 1,6 {{ small_house at 2,1 to hut }}
                room hut {width}x{height} theme {theme} {{ {content}; {furnish} }}"
            ))
        };
        let (bare, full) = (game(""), game(&format!("furnish seed {seed}")));
        if !bare.codes().is_empty() {
            continue;
        }
        assert_eq!(full.codes(), [""; 0], "seed {seed}");
        let [bare, full] = [bare, full].map(|game| game.city()["interiors"][0].take());
        for (tile, (before, after)) in reached(&bare).into_iter().zip(reached(&full)).enumerate() {
            assert!(after == before || full["solid"][tile] == 1, "seed {seed} cuts off tile {tile}");
        }
        furnished += u64::from(bare["solid"] != full["solid"]);
    }
    assert!(furnished * 2 > rounds(88), "{furnished} rooms got furniture");
}
