//! Many seeds of each kind. `MISTC_SOAK=125` makes it 1,000 of each, and 250 regions.

use std::collections::HashMap;

use super::{SETTINGS, clean, is_puzzle, pockets, puzzle_setting, puzzles, source, wilds};
use crate::support::{Folder, assert_none, rounds};

fn try_seeds(kind: &str) {
    let (mut failures, mut seen) = (Vec::new(), HashMap::new());
    for seed in 0..rounds(8) {
        let setting = seed as usize % SETTINGS;
        let source = source(kind, setting, seed);
        let checked = clean(&source).and_then(|city| {
            let map = wilds(&city);
            let flaw = match seen.insert(format!("{}{}{}", map["solid"], map["behavior"], map["npcs"]), seed)
            {
                Some(other) => Some(format!("it is the same as seed {other}")),
                None if is_puzzle(kind) => puzzles::flaw(kind, &city, puzzle_setting(kind, setting)),
                None => pockets(map).first().map(|at| format!("{at:?} is cut off")),
            };
            flaw.map_or(Ok(()), |flaw| Err(source + &flaw))
        });
        failures.extend(checked.err());
    }
    assert_none(&failures);
}

macro_rules! each_kind {
    ($($kind:ident)*) => {$(
        #[test]
        fn $kind() {
            try_seeds(stringify!($kind));
        }
    )*};
}

each_kind!(caverns rooms maze route forest coast town ice arrows boulders);

#[test]
fn region() {
    let mut failures = Vec::new();
    for seed in 0..rounds(2) {
        let (folder, gyms) = (Folder::new(), [3, 8, 1, 4, 2, 6, 5, 7][seed as usize % 8]);
        folder
            .run(&["new", "land", "--region", "--seed", &seed.to_string(), "--gyms", &gyms.to_string()])
            .assert(0, "wrote");
        folder.run(&["fmt", "--check", "land"]).assert(0, "");
        let source = folder.text("land/game.mist");
        match clean(&source) {
            Ok(city) => assert_eq!(city["story"].as_array().unwrap().len(), 1 + gyms),
            Err(report) => failures.push(format!("seed {seed}, {gyms} gyms:\n{}", &report[source.len()..])),
        }
    }
    assert_none(&failures);
}
