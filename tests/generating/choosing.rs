//! `mistc preview --seeds`

use std::{env, fs};

use super::source;
use crate::showing::decoded;
use crate::support::{Folder, Game, in_project};

#[test]
fn a_contact_sheet_shows_what_writing_each_seed_would_give() {
    let sheet = Game::new(&source("ice", 0, 9)).saved().run(&[
        "preview",
        "town.mist",
        "--map",
        "wilds",
        "--seeds",
        "1..3",
    ]);
    let sheet = String::from_utf8(sheet.stdout).unwrap();
    for seed in 1..=3 {
        let folder = Game::new(&source("ice", 0, seed)).saved();
        let alone =
            String::from_utf8(folder.run(&["preview", "town.mist", "--map", "wilds"]).stdout).unwrap();
        assert!(
            (7..=9).any(|moves| sheet.contains(&format!("seed {seed}\n{moves} moves\n{alone}"))),
            "{sheet}"
        );
    }
}

#[test]
fn the_sheet_in_the_manual_is_what_its_command_draws() {
    let (folder, example) = (Folder::new(), in_project("examples/wild_survey.mist"));
    let arguments = ["--map", "north_road", "--seeds", "1..6", "--no-art", "-o", "seeds.png"];
    folder.run(&[&["preview", example.to_str().unwrap()], &arguments[..]].concat()).assert(0, "wrote");
    let path = in_project("docs/images/seeds.png");
    if env::var_os("MISTC_UPDATE").is_some() {
        fs::write(&path, folder.bytes("seeds.png")).unwrap();
    }
    assert!(
        decoded(fs::read(path).unwrap()) == decoded(folder.bytes("seeds.png")),
        "run `MISTC_UPDATE=1 cargo test`"
    );
}

#[test]
fn a_contact_sheet_that_makes_no_sense_is_refused() {
    let folder = Game::new(&source("ice", 0, 0)).saved();
    let refusals: [(&[&str], _); 5] = [
        (&["--seeds", "1..3"], "--map"),
        (&["--map", "wilds", "--seeds", "3..1"], "at most 64 seeds"),
        (&["--map", "wilds", "--seeds", "1..65"], "at most 64 seeds"),
        (&["--map", "start", "--seeds", "1..2"], "has no `generate`"),
        (&["--map", "wilds", "--seeds", "1..2", "-o", "a.html"], "`.png`, `.svg` or `.txt`"),
    ];
    for (arguments, cause) in refusals {
        folder.run(&[&["preview", "town.mist"], arguments].concat()).assert(2, cause);
    }
}
