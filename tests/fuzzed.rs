//! Whatever fuzzing finds stays mended. `fuzz/findings/TARGET/` has the inputs.

use std::fs;

use mistc::INVARIANTS;

use crate::support::{Game, assert_none, in_project};

#[test]
fn each_invariant_holds_for_its_findings_and_for_a_whole_game() {
    let game = Game::read(&in_project("examples/first_town.mist"));
    let mut failures = Vec::new();
    for (target, invariant) in INVARIANTS {
        let findings = fs::read_dir(in_project("fuzz/findings").join(target)).into_iter().flatten();
        let findings = findings
            .map(|entry| entry.unwrap().path())
            .map(|path| (path.display().to_string(), fs::read(path).unwrap()));
        let whole = [
            ("source".into(), game.files[0].1.clone().into_bytes()),
            ("city".into(), game.compile().unwrap()),
        ];
        for (name, bytes) in findings.chain(whole) {
            failures.extend(invariant(&bytes).err().map(|broken| format!("{target}, {name}: {broken}")));
        }
    }
    assert_none(&failures);
}
