//! Players' saves stand on generated tiles, so those never change.

use serde_json::Value;

use super::{KINDS, SETTINGS, cell, source, wilds};
use crate::support::Game;

/// FNV-1a of all that bears on where a player can be, and of where everything stands.
fn digest(map: &Value) -> u64 {
    let people =
        map["npcs"].as_array().unwrap().iter().map(|npc| format!("{}{}{}", npc["x"], npc["y"], npc["dir"]));
    let doors = map["doors"].as_array().unwrap().iter().map(|door| format!("{}{}", door["x"], door["y"]));
    let text = format!(
        "{}{}{}{}",
        map["solid"],
        map["behavior"],
        map["zone"],
        people.chain(doors).collect::<String>()
    );
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// These are written out, and not kept in a snapshot, since they must not be refreshed. A better generator needs a
/// new word.
#[test]
fn each_kind_gives_the_tiles_that_it_has_always_given() {
    let digests = KINDS.map(|kind| {
        let of_setting = |setting| digest(wilds(&Game::new(&source(kind, setting, 4_000_000_007)).city()));
        format!("{kind} {:016x}", (0..SETTINGS).map(of_setting).fold(0, u64::wrapping_add))
    });
    let pinned = [
        "caverns 78bd551c88a35981",
        "rooms 91549cfe05f8ab19",
        "maze 5b991e0a839a0ae8",
        "route d625386e8feda6e1",
        "forest 8b91abd6b755c954",
        "coast dee18f89010ec6f5",
        "town ac82ca0a1a4ec5c3",
        "ice b3d502caafb36c09",
        "arrows 7ba23e684e213d71",
        "boulders d068c61cc1066897",
    ];
    assert_eq!(digests[..], pinned);
}

#[test]
fn an_edit_outside_the_area_changes_nothing_in_it() {
    for kind in KINDS {
        let tiles = |before: &str, after: &str, size: &str| {
            let source = format!(
                "{before}\ncity town {size} spawn 3,3 {{\n{after}\n\
                 generate {kind} 6,6 24x24 from 16,30 to 16,5 seed 5 allow puzzle_walked_round\n}}"
            );
            let city = Game::new(&source).city();
            let area = (6..30).flat_map(|x| (6..30).map(move |y| (x, y)));
            let grids: Vec<_> =
                area.map(|at| ["solid", "behavior"].map(|grid| cell(&city, grid, at))).collect();
            (
                grids,
                city["npcs"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .filter(|npc| npc["role"] == "obstacle")
                    .cloned()
                    .collect::<Vec<_>>(),
            )
        };
        let edits = r#"border pine; house at 30,8; water 6,3 4x3; person ann lass at 5,10 say "Hi"; scatter rock 4 0,32 30x6"#;
        assert!(tiles("", "", "36x36") == tiles("step other\nroom cellar", edits, "44x40"), "{kind}");
    }
}
