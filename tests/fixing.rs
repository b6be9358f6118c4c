//! `mistc fix`

use crate::support::{Folder, Game};

const TYPOS: &str = "# The story\r\nstep meet_prof  // first\r\ncity town 8x8 {\r\n\tpersn prof las at 2,2 say “Hi” completes meet_porf\r\n}";
const FIXED: &str = "// The story\r\nstep meet_prof  // first\r\ncity town 8x8 {\r\n\tperson prof lass at 2,2 say \"Hi\" completes meet_prof\r\n}";

#[test]
fn comments_line_ends_and_the_encoding_stay() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::new().with("plain.mist", TYPOS).with("wide.mist", utf16(TYPOS));
    for file in ["plain.mist", "wide.mist"] {
        folder.run(&["fix", file]).assert(0, "applied 5 fixes");
    }
    assert_eq!(folder.text("plain.mist"), FIXED);
    assert_eq!(folder.bytes("wide.mist"), utf16(FIXED));
    assert_eq!(folder.names(), ["plain.mist", "wide.mist"]);
}

#[test]
fn standard_input_is_passed_on_whether_fixed_or_not() {
    for text in [TYPOS, FIXED] {
        assert_eq!(Folder::new().pipe(&["fix", "-"], text.as_bytes()).stdout, FIXED.as_bytes());
    }
}

#[test]
fn imported_files_are_fixed_too() {
    let folder = Game::new("import \"rooms\"\ncity town 14x14 { house 1,1 to cottage }").saved();
    let folder = folder.with("rooms/cottage.mist", "room cottage { item potoin at 3,3 }");
    folder.run(&["fix", "town.mist"]).assert(0, "applied 1 fix\n");
    assert_eq!(folder.text("rooms/cottage.mist"), "room cottage { item potion at 3,3 }");
}

#[test]
fn a_guess_is_taken_only_when_asked_for() {
    let source = "city town 14x14 { house 1,1 to lab }\nroom oak_lab\n";
    let folder = Game::new(source).saved();
    folder.run(&["fix", "town.mist"]).assert(1, "applied 0 fixes; `--unsafe` would try 1 more");
    assert_eq!(folder.text("town.mist"), source);
    folder.run(&["fix", "town.mist", "--unsafe"]).assert(0, "applied 1 fix");
    assert_eq!(folder.text("town.mist"), source.replace("to lab", "to oak_lab"));
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone() {
    let latin = b"# Pok\xe9mon\ncity town 8x8";
    let folder = Folder::new().with("town.mist", latin);
    folder.run(&["fix", "town.mist", "--unsafe"]).assert(1, "Windows-1252");
    assert_eq!(folder.bytes("town.mist"), latin);
}

#[test]
fn a_name_that_could_be_a_sibling_is_a_guess() {
    let sources = [
        "city town 20x14 { house 1,1 to house_a; house 9,1 to house_b }\nroom house_a",
        "city town 20x14 { house 1,1 to gym_south; house 9,1 to gym_north }\nroom gym_south",
        "city town 8x8 { exit east to route_2; exit west to route_3 }\nmap route_2 8x8",
        "step meet_tom\ncity town 8x8 { person tom lass at 1,1 completes meet_tom after meet_tim say \"Hi\" }",
        "city town 8x8 { person ann lass at 1,1 say \"Hi\"; trigger t at 3,3 { come anna } }",
        "city town 8x8 { mark plaza_a 1,1; path at plaza_a; path at plaza_b }",
        "stamp hut_a 2x2 { fence 0,0 }\ncity town 8x8 { hut_a at 1,1; hut_b at 4,4 }",
        "city town 20x14 { house_b at 1,1 }",
        "import \"part_a.mist\"; import \"part_b.mist\"\ncity town 8x8",
    ];
    for source in sources {
        let folder = Game::new(source).saved().with("part_a.mist", "");
        folder.run(&["fix", "town.mist"]).assert(1, "applied 0 fixes; `--unsafe` would try 1 more");
        assert_eq!(folder.text("town.mist"), source);
    }
}

#[test]
fn each_edit_is_listed() {
    let listed = |format| Game::new(TYPOS).saved().run(&["fix", "town.mist", "--format", format]);
    listed("human").assert(0, "note: town.mist:1:1: changed `#` to `//` (wrong_comment)\n");
    assert_eq!(listed("short").stderr.matches(": note[fixed]: changed").count(), 5);
    let notes = listed("json").json()["notes"].take();
    let last = notes.as_array().unwrap().last().unwrap();
    assert_eq!(last["message"], "changed `meet_porf` to `meet_prof` (unknown_step)");
    assert_eq!((&last["kind"], &last["line"]), (&"fixed".into(), &4.into()));
}

#[test]
fn a_diff_shows_the_edits_and_writes_nothing() {
    let source = "city town 8x8 {\n\titem potoin at 3,3 // \u{1b}\n}\n";
    let folder = Game::new(source).saved();
    let outcome = folder.run(&["fix", "town.mist", "--diff"]);
    outcome.assert(1, "would apply 1 fix");
    assert_eq!(
        String::from_utf8(outcome.stdout).unwrap(),
        "--- town.mist\n+++ town.mist\n@@ -1,3 +1,3 @@\n city town 8x8 {\n\
         -\titem potoin at 3,3 // \\u{1b}\n+\titem potion at 3,3 // \\u{1b}\n }\n"
    );
    assert_eq!(folder.text("town.mist"), source);
    let clean = Game::new(FIXED).saved().run(&["fix", "town.mist", "--diff"]);
    assert_eq!((clean.code, clean.stdout), (Some(0), Vec::new()));
}
