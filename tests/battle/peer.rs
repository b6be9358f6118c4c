//! Damage against @smogon/calc, on the cases that `tools/peers/damage.ts` prints.

use std::collections::BTreeMap;
use std::{env, fs};

use mistc::battle::{Hit, Weather};

use super::arena::creature;
use crate::support::assert_none;

#[test]
#[ignore = "needs the cases of tools/peers"]
fn damage_is_that_of_generation_three_but_for_rounding() {
    let cases = fs::read_to_string(env::var_os("MISTC_PEER_CASES").expect("MISTC_PEER_CASES names the file"))
        .unwrap();
    // For each kind, how many cases it has, how many are equal at every roll, and the largest difference.
    let (mut tally, mut failures) = (BTreeMap::<_, (u32, u32, u16)>::new(), Vec::new());
    for line in cases.lines() {
        let [kind, user, target, attack, defense, critical, rolls] = line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let (user, target, mut widest) = (creature(user), creature(target), 0);
        for (percent, theirs) in (85..=100).zip(rolls.split(' ').map(|own| own.parse::<u16>().unwrap())) {
            let hit = Hit {
                weather: if kind == "rain" { Weather::Rain } else { Weather::Clear },
                attack_stage: attack.parse().unwrap(),
                defense_stage: defense.parse().unwrap(),
                is_spread: false,
                is_critical: critical == "true",
                // A whole percent has no exact binary form, and the nearest may be below it.
                roll: f64::from(percent) / 100.0 + 1e-9,
            };
            let ours = hit.damage(&user, &target, user.moves[0].which);
            widest = widest.max(ours.abs_diff(theirs));
            if ours.abs_diff(theirs) > leeway(kind, ours) {
                failures.push(format!("{ours} at {percent}%: {line}"));
            }
        }
        let (count, equal, largest) = tally.entry(kind).or_default();
        (*count, *equal, *largest) = (*count + 1, *equal + u32::from(widest == 0), widest.max(*largest));
    }
    println!("{tally:#?}");
    failures.truncate(20);
    assert_none(&failures);
    assert!(tally["same"].0 >= 10_000 && tally.len() == 11);
}

/// The console games round after each factor and DreamMist once. A point lost early is 4 against a double weakness.
fn leeway(kind: &str, damage: u16) -> u16 {
    match kind {
        "same" | "burn" | "pinch" => 0,
        "same-type" | "resisted" => 2,
        "rain" => 4,
        // A small stat that is rounded down loses a large share of itself.
        "stages" => 4 + damage / 4,
        // There a physical hit does 3 at least before its factors, and here 2.
        "feeble" => 4,
        "guts" | "thick-fat" => 4 + damage / 8,
        // It gives a tenth there, and a fifth here.
        "booster" => 4 + damage / 5,
        _ => panic!("{kind}"),
    }
}
