//! Sources past each limit are refused. The benchmark shows how soon, and in how much memory.

mod sources;

use crate::support::Folder;

#[test]
fn each_limit_gives_one_clear_refusal() {
    for (name, code, source) in sources::past_each_limit() {
        let outcome = Folder::new().with(name, source).run(&["check", name, "--format", "json"]);
        let report = outcome.json();
        let codes: Vec<_> =
            report["diagnostics"].as_array().unwrap().iter().map(|found| &found["code"]).collect();
        assert!(outcome.code == Some(1) && codes == [code], "{name}: {:?} {codes:?}", outcome.code);
    }
}

#[test]
fn a_long_chain_of_imports_is_refused() {
    let folder = (0..100).fold(Folder::new(), |folder, link| {
        folder.with(&format!("{link}.mist"), format!("import \"{}.mist\"", link + 1))
    });
    folder.run(&["check", "0.mist"]).assert(1, "imports are nested more than 64 deep");
}

#[test]
fn a_mistake_far_along_one_line_is_shown() {
    let source = format!("city town 8x8 {{ {} flowerz 2,2 }}", "grass 1,1; ".repeat(7000));
    Folder::new().with("town.mist", source).run(&["check", "town.mist"]).assert(1, "town.mist:1:77018");
}
