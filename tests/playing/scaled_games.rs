//! Large games that a plain search could not decide. The benchmark uses them too.

use std::fmt::Write;

/// A town with a house for each side quest: someone asks for an item, and thanks the player once it is found.
/// If `are_needed`, the last main step waits for every one.
pub fn side_quests(quests: usize, items_each: usize, are_needed: bool) -> String {
    let mut text = String::from("step meet_mayor\nstep get_thanks\n");
    let mut town = String::new();
    for quest in 0..quests {
        let (x, y) = (2 + quest % 8 * 6, 4 + quest / 8 * 6);
        let items: String =
            (0..items_each).map(|item| format!("item moon_stone at {},7; ", 1 + item)).collect();
        let _ = writeln!(town, "  small_house at {x},{y} to house{quest}");
        let _ = writeln!(
            text,
            "quest errand{quest} after meet_mayor {{ step ask{quest}; step find{quest}; step return{quest} }}
room house{quest} {{
  person worried lass at 4,3 until find{quest} completes ask{quest} {{ requires meet_mayor \"Later.\"; say \"Help!\" }}
  person glad lass at 4,3 after find{quest} completes return{quest} reward money 100 say \"Thanks!\"
  item revive at 11,3 after ask{quest} completes find{quest}
  trainer guard youngster at 9,5 facing left {{ say \"Halt!\"; team zubat 5; defeat \"Pass.\" }}
  {items}
}}"
        );
    }
    let all_done: Vec<_> =
        (0..quests).filter(|_| are_needed).map(|quest| format!(" and done return{quest}")).collect();
    let _ = writeln!(
        text,
        "city town 52x{} spawn 1,1 {{
  person mayor gentleman at 3,1 completes meet_mayor say \"Welcome.\"
  person judge elder_f at 6,1 script always {{ if has moon_stone {} {} {{ complete get_thanks }} }}
{town}}}",
        6 + quests.div_ceil(8) * 6,
        if are_needed { quests * items_each } else { 1 },
        all_done.concat(),
    );
    text
}

pub fn room_of_boulders(boulders: usize) -> String {
    let places = (0..boulders)
        .map(|boulder| format!("obstacle strength at {},{}; ", 3 + boulder % 6 * 3, 4 + boulder / 6 * 3));
    format!(
        "step meet_miner
city town 10x10 spawn 8,8 {{ house at 1,1 to quarry; item hm_strength at 8,1 }}
room quarry 22x22 {{ person miner hiker at 1,2 completes meet_miner say \"Hello.\"; {} }}",
        places.collect::<String>()
    )
}

/// The example of `undecided`, whose `town` is too hard.
pub fn hopeless_puzzle() -> String {
    let page = include_str!("../../docs/codes/undecided.md");
    page.split("```mist\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap().to_owned()
}
