//! What is recognised, and how it is written.

use serde_json::json;

use super::{city_of, decompile};
use crate::support::{Game, in_project};

/// A source that is written as the decompiler would write it comes back letter for letter.
#[track_caller]
fn assert_comes_back(source: &str) {
    assert_eq!(decompile(&city_of(source)), source);
}

#[test]
fn the_examples_read_well() {
    for name in ["first_town", "clockwork_vault"] {
        let city = Game::read(&in_project(&format!("examples/{name}.mist"))).city();
        insta::assert_snapshot!(name, decompile(&city));
    }
}

#[test]
fn brushes_run_under_what_is_painted_later() {
    assert_comes_back(
        "\
zone pond { lotad 3..5 surf weight 2 }

city town 30x24 {
  border tree
  exit west 10..13
  meadow 3,3 10x7
  water 5,5 4x3 surf zone pond
  water 16,14 10x6
  path home.front -> 20,21 width 2
  tall_grass 3,14 8x6 zone pond
  pine 22,3 4x4
  house at 14,3 to home
  rocks 5,16
}

room home
",
    );
}

#[test]
fn exits_place_the_maps_and_region_only_those_apart() {
    assert_comes_back(
        "\
step pass

city town 12x12 {
  border pine walk_behind
  exit north 4..7 to lane gate pass
}

map lane 16x8 {
  border rocks
  exit south 2..5 to town
}

map isle 8x8 region -30,40 {
  water all surf
  grass 2,2 4x4
}
",
    );
}

#[test]
fn a_maze_is_a_sketch() {
    assert_comes_back(
        "\
city town 9x8 {
  sketch at 1,1 {
    key \"#\" boulder
    key \"~\" pavement; key \"~\" ice
    |#.#.#.#|
    |.~~#~~.|
    |#~#.#~#|
    |.#...#.|
  }
}
",
    );
}

#[test]
fn a_room_is_staffed_only_if_it_is_the_very_same() {
    let source = "city town 20x12 {\n  pokemon_center at 2,2 staffed\n  poke_mart at 8,2 staffed as shop sells repel\n}\n";
    assert_comes_back(source);
    let mut city = city_of(source);
    city["interiors"][0]["npcs"][0]["dialogue"] = json!("Next!");
    let source = decompile(&city);
    for kept in ["pokemon_center at 2,2 to town_center", "say \"Next!\"", "staffed as shop"] {
        assert!(source.contains(kept), "{source}");
    }
}

#[test]
fn checks_fold_back_and_only_actors_get_names() {
    assert_comes_back(
        "\
step won

city town 12x12 {
  pokemon skitty 5 at 2,2
  sign at 4,2 as sign \"Hush.\"
  item potion at 6,2

  trigger test at 5,5 2x1 until won {
    if has potion 2 and not done won and badges 1 {
      move skitty down 2, left
    } else if money 5 or has zubat {
      say sign \"Psst.\"
    } else {
      complete won
    }
    if not has repel {
      warp town
    }
  }
}
",
    );
}

#[test]
fn made_up_ids_are_pinned_and_names_come_from_titles() {
    let mut city = city_of("step a\ncity town 12x12 { door at 3,3 to b }\nroom b \"Café of the Sea\"");
    city["id"] = json!("k3x9q2");
    (city["story"][0]["id"], city["story"][0]["name"]) = (json!("step7"), json!("Player"));
    (city["doors"][0]["to"], city["interiors"][0]["id"]) = (json!("map4"), json!("map4"));
    let expected = "\
step step_player \"Player\" id \"step7\"

city town 12x12 id \"k3x9q2\" {
  door at 3,3 to cafe_of_sea
}

room cafe_of_sea \"Café of the Sea\" id \"map4\"
";
    assert_eq!(decompile(&city), expected);
}
