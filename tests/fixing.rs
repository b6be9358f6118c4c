//! `mistc fix`

use crate::support::{Folder, Game};

const SLIPS: &str = "# The story\r\nstep meet_prof  // first\r\ncity town 8x8 {\r\n\tpersn prof las at 2,2 say “Hi” completes meet_porf\r\n}";
const MENDED: &str = "// The story\r\nstep meet_prof  // first\r\ncity town 8x8 {\r\n\tperson prof lass at 2,2 say \"Hi\" completes meet_prof\r\n}";

#[test]
fn comments_line_ends_and_the_encoding_stay() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::new().with("plain.mist", SLIPS).with("wide.mist", utf16(SLIPS));
    for file in ["plain.mist", "wide.mist"] {
        folder.run(&["fix", file]).assert(0, "applied 5 fixes");
    }
    assert_eq!(folder.text("plain.mist"), MENDED);
    assert_eq!(folder.bytes("wide.mist"), utf16(MENDED));
    assert_eq!(folder.names(), ["plain.mist", "wide.mist"]);
}

#[test]
fn standard_input_is_passed_on_whether_mended_or_not() {
    for text in [SLIPS, MENDED] {
        assert_eq!(Folder::new().pipe(&["fix", "-"], text.as_bytes()).stdout, MENDED.as_bytes());
    }
}

#[test]
fn imported_files_are_mended_too() {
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
