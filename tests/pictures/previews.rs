//! Previews, with made-up sheets in which each frame is one colour.

use serde_json::json;

use super::{Pixels, color, sheet};
use crate::support::{Folder, Game};

fn with_art(source: &str) -> Folder {
    Game::new(source)
        .saved()
        .with("art/hoenn.png", sheet(113, 6, 1))
        .with("art/emerald/lab.png", sheet(8, 20, 2))
}

fn drawn(folder: &Folder, more: &[&str]) -> Pixels {
    Pixels::previewed(folder, &[&["town.mist", "--map", "town", "--art", "art"], more].concat())
}

#[test]
fn one_map_is_its_three_layers_pixel_for_pixel_as_import_leaves_them() {
    let source = "city town 7x6 {
      paint decor 5 sheet lab at 1,0; paint decor 9 at 2,0 2x1; paint above 7 at 3,0
      paint ground 0 at 4,0; paint decor 207 at 5,0; paint decor 9000 at 6,0
    }";
    let picture = drawn(&with_art(source), &[]);
    assert_eq!((picture.width, picture.colors.len()), (7 * 16, 7 * 6 * 256));
    let expected =
        [color(113, 1), color(5, 2), color(8, 1), color(6, 1), [0; 3], color(94, 1), color(113, 1)];
    for (x, color) in expected.into_iter().enumerate() {
        assert_eq!(picture.tile(x, 0), [color; 256], "column {x}");
    }
}

#[test]
fn what_a_player_does_not_see_is_drawn_only_when_asked_for() {
    let hidden = r#"step s; city town 8x8 {
      wall 1,1 bare; ice 2,1 bare; ledge down 3,1 bare; door at 5,1 to town arrive 6,6 bare
      gate s 1,3; item potion at 2,3 hidden; sign "Hi" at 3,3 bare; trigger t at 5,3 { complete s }
    }"#;
    let (folder, empty) = (with_art(hidden), with_art("city town 8x8"));
    assert!(drawn(&folder, &[]) == drawn(&empty, &[]));
    assert!(Pixels::previewed(&folder, &["town.mist"]) == Pixels::previewed(&empty, &["town.mist"]));

    let marked = |layer| {
        let picture = drawn(&folder, &["--show", layer]);
        let tiles = (0..64).map(|tile| (tile % 8, tile / 8));
        tiles.filter(|&(x, y)| picture.tile(x, y) != [color(113, 1); 256]).collect::<Vec<_>>()
    };
    assert_eq!(marked("collision"), [(1, 1)]);
    assert_eq!(marked("hidden"), [(1, 3), (2, 3), (3, 3), (5, 3), (4, 4)]);
}

#[test]
fn obstacles_and_closed_gates_have_the_tiles_that_dreammist_gives_them() {
    let picture = drawn(
        &with_art("step s blocker small_tree; city town 8x8 { obstacle smash at 1,1; gate s 2,1 }"),
        &[],
    );
    assert_eq!([picture.tile(1, 1), picture.tile(2, 1)], [[color(546, 1); 256], [color(88, 1); 256]]);
}

#[test]
fn night_and_fog_tint_a_map_and_a_dark_one_is_lit_round_its_spawn() {
    let grass = color(113, 1);
    for (options, tinted) in
        [("time night", [64, 11, 31]), ("weather fog", [148, 74, 77]), ("dark", [10, 4, 11])]
    {
        let folder = with_art(&format!("city town 16x16 spawn 10,10 {options}"));
        let picture = drawn(&folder, &[]);
        assert_eq!(picture.tile(0, 0), [tinted; 256], "{options}");
        assert_eq!(picture.tile(10, 10) == [grass; 256], options == "dark");
        assert_eq!(drawn(&folder, &["--show", "daylight"]).tile(0, 0), [grass; 256]);
    }
}

#[test]
fn an_export_is_drawn_by_its_own_list_of_sheets() {
    let mut city = Game::new("city town 6x6").city();
    let entry = |url| json!({ "id": "a", "name": "A", "url": url, "tile": 16, "columns": 8, "rows": 20 });
    city["tilesets"] = json!([entry(""), entry("/game/tilesets/emerald/lab.png")]);
    for (x, value) in [20_004, 10_004, 20_001, 30_004].into_iter().enumerate() {
        city["layers"]["decor"][x] = value.into();
    }
    let folder = with_art("").with("town.json", city.to_string());
    let picture = Pixels::previewed(&folder, &["town.json", "--map", "town", "--art", "art"]);
    assert_eq!(
        [0, 1, 2, 3].map(|x| picture.tile(x, 0)[0]),
        [color(3, 2), color(113, 1), color(113, 1), color(113, 1)]
    );
}

#[test]
fn a_missing_sheet_is_named_and_a_wrong_folder_or_picture_is_refused() {
    let folder = with_art("city town 8x8 { ice 1,1 }");
    let preview = |folder: &Folder, art| folder.run(&["preview", "town.mist", "--art", art, "-o", "a.png"]);
    preview(&folder, "art").assert(0, "the art lacks `emerald/cave.png`");
    preview(&folder, "nowhere").assert(2, "hoenn.png");
    let folder = folder.with("art/emerald/cave.png", sheet(9, 1, 0));
    preview(&folder, "art").assert(2, "it is 144 pixels wide, and the cave sheet 128");
    preview(&folder.with("art/emerald/cave.png", "<html>"), "art").assert(2, "not a whole PNG");
}
