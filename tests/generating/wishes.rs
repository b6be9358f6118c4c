//! The author's own things, and wishes that cannot be met.

use regex_lite::Regex;

use super::{KINDS, cell, clean, is_puzzle, pockets, tile_of};
use crate::support::{Game, assert_none, rounds};

#[test]
fn what_the_author_has_in_the_area_stays_and_can_be_reached() {
    let own = r#"spawn 20,30; exit east 8..9 to lane; red_house at 5,5 to hut; water 28,20 4x3; tulips 10,24 2x2
        ledge down 18,14 3x1; person ann lass at 33,30 say "Hi" patrol 33,27; sign at 4,33 "Here"
        trainer bo hiker at 24,6 facing left say "Go!" defeat "Oh." team geodude 4
        item potion at 15,20 completes won; trigger hush at 8,16 2x1 allow walked_round { say "Hush." }"#;
    let source = |generator: &str| {
        format!(
            "step won\ncity town 38x36 {{\n{own}\n{generator}\n}}\nmap lane 12x10 {{ border tree }}\nroom hut {{ door at 2,1 to town arrive 30,12 allow one_way_door, wrong_way_back; door at 7,9 to town }}\n"
        )
    };
    let (bare, mut failures) = (Game::new(&source("")).city(), Vec::new());
    for kind in KINDS.into_iter().filter(|kind| !is_puzzle(kind)) {
        for seed in 0..rounds(2) {
            let source = source(&format!("generate {kind} all seed {seed}"));
            let checked = clean(&source).and_then(|city| {
                let painted = [(5, 5), (9, 8), (28, 20), (31, 22), (11, 25), (19, 14), (4, 33)];
                let is_kept = |&at: &_| {
                    ["solid", "behavior"].iter().all(|grid| cell(&city, grid, at) == cell(&bare, grid, at))
                };
                let lost = painted.into_iter().find(|at| !is_kept(at)).or(pockets(&city).pop());
                let people = |city: &serde_json::Value| {
                    Vec::from_iter(city["npcs"].as_array().unwrap().iter().map(tile_of))
                };
                assert_eq!(
                    (people(&city), cell(&city, "decor", (11, 25))),
                    (people(&bare), cell(&bare, "decor", (11, 25)))
                );
                lost.map_or(Ok(()), |at| Err(format!("{source}{at:?} is lost or cut off")))
            });
            failures.extend(checked.err());
        }
    }
    assert_none(&failures);
}

#[test]
fn a_puzzle_leads_past_what_is_in_it_and_terrain_keeps_it_from_being_walked_round() {
    let mut failures = Vec::new();
    for (puzzle, terrain) in [("ice", "caverns"), ("arrows", "rooms"), ("boulders", "maze")] {
        for seed in 0..rounds(2) {
            let source = format!(
                "step won\ncity town 10x8 spawn 1,6 {{ cave_mouth at 3,1 to den; item hm_strength at 8,6 }}\ncave den 36x40 {{\n\
                 generate {terrain} all seed {seed}\ngenerate {puzzle} 10,12 15x13 from 17,25 to 17,11 seed {seed}\n\
                 item potion at 14,18; rock 20,17\nitem rare_candy at 5,4 completes won\n}}\n"
            );
            failures.extend(clean(&source).err());
        }
    }
    assert_none(&failures);
}

#[test]
fn the_size_or_the_range_that_an_error_offers_does_work() {
    let offer = Regex::new(r"(\d+x\d+) would do|(moves \d+\.\.\d+)` works").unwrap();
    let small = KINDS[..7].iter().map(|kind| (format!("city town 8x7 {{ generate {kind} all }}"), "8x7"));
    let others = [
        ("city town 20x18 { generate town all { place 9 house } }", "20x18"),
        ("city town 9x11 spawn 4,10 { generate ice 0,1 9x9 from 4,10 to 4,0 moves 90..99 }", "moves 90..99"),
        ("city town 9x11 spawn 4,10 { generate arrows 0,1 9x9 from 4,10 to 4,0 moves 1..2 }", "moves 1..2"),
    ];
    for (source, wish) in small.chain(others.map(|(source, wish)| (source.into(), wish))) {
        let report = Game::new(&source).analyze().report(mistc::Format::Short);
        let found = offer.captures(&report).unwrap_or_else(|| panic!("{source}\n{report}"));
        let mended = source.replace(wish, found.get(1).or(found.get(2)).unwrap().as_str());
        assert_eq!(Game::new(&mended).codes(), [""; 0], "{mended}");
    }
}
