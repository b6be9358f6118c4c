//! The examples, and the Mist in the manual.

use std::fs;

use mistc::{Format, Settings};

use crate::pages::blocks;
use crate::support::{Game, files_in, in_project};

#[test]
fn each_example_is_clean_and_gives_the_same_bytes_every_time() {
    let mut settings = Settings::default();
    settings.advice = true;
    let examples = Game::examples();
    assert_eq!(examples.len(), 3);
    for game in examples.into_iter().chain([Game::wild_survey()]) {
        assert_eq!(game.analyze_with(&settings).report(Format::Short), "");
        let written = game.saved().run(&[game.main(), "--strict", "-o", "-"]);
        assert!(written.stdout == game.compile().unwrap(), "{}", game.main());
    }
}

/// A block that is followed by a report must give just that report, and any other none.
#[test]
fn each_block_of_mist_in_the_manual_gives_the_report_that_it_shows() {
    let mut pages = files_in(&in_project("docs"), "md");
    pages.retain(|page| !page.starts_with(in_project("docs/codes")));
    for page in pages.into_iter().chain(["README.md", "skills/mist/SKILL.md"].map(in_project)) {
        let blocks = blocks(&fs::read_to_string(&page).unwrap());
        for (index, (_, source)) in blocks.iter().enumerate().filter(|(_, (language, _))| language == "mist")
        {
            let shown = blocks
                .get(index + 1)
                .filter(|(language, _)| language == "report")
                .map_or("", |(_, report)| report);
            let report = Game::new(source).analyze().report(Format::Human);
            assert!(report == shown, "{}:\n{source}\n{report}", page.display());
        }
    }
}

#[test]
fn lanternfall_is_safe_with_no_allow_and_one_edit_moves_the_levels_round_a_gym() {
    let game = Game::lanternfall();
    assert!(game.files.iter().all(|(_, text)| !text.split_whitespace().any(|word| word == "allow")));
    game.saved().run(&["check", game.main(), "--strict"]).assert(0, "; safe:");

    let mut harder = game.clone();
    for (_, text) in &mut harder.files {
        *text = text.replace("let cargo_cap 14", "let cargo_cap 15");
    }
    let [before, after] = [game, harder].map(|game| String::from_utf8(game.compile().unwrap()).unwrap());
    let levels = |json: &str| -> Vec<i32> {
        let number = |rest: &str| rest.split(|digit: char| !digit.is_ascii_digit()).next()?.parse().ok();
        json.split("\"level\":").skip(1).filter_map(number).collect()
    };
    let rises: Vec<_> = levels(&after).iter().zip(levels(&before)).map(|(new, old)| new - old).collect();
    assert!(rises.iter().all(|rise| [0, 1].contains(rise)), "{rises:?}");
    assert!(rises.iter().filter(|&&rise| rise == 1).count() >= 12, "{rises:?}");
}
