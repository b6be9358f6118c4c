//! The examples and the shared sources in DreamMist's own art, which is kept outside the project.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{Pixels, maps};
use crate::support::{Folder, Game, assert_none, files_in, in_project, shared};

/// Those that compile, whether or not they can be finished.
fn cities() -> impl Iterator<Item = (PathBuf, Value)> {
    let sources =
        [in_project("examples"), shared("")].into_iter().flat_map(|folder| files_in(&folder, "mist"));
    sources.filter_map(|path| {
        let arguments = [path.to_str().unwrap(), "--allow", "unfinishable", "-o", "-"];
        let city = serde_json::from_slice(&Folder::new().run(&arguments).stdout).ok()?;
        Some((path, city))
    })
}

/// A folder with one map of a city as `map.json`, with nobody on it and its gates open.
fn alone(city: &Value, map: &Value) -> Folder {
    let mut alone = Game::new("city town 6x6").city();
    for key in ["width", "height", "layers", "solid", "behavior"] {
        alone[key] = map[key].clone();
    }
    alone["tilesets"] = city.get("tilesets").cloned().unwrap_or(json!([]));
    Folder::new().with("map.json", alone.to_string())
}

fn terrain(folder: &Folder) -> Pixels {
    Pixels::previewed(
        folder,
        &["map.json", "--map", "town", "--art", shared("dreammist/art").to_str().unwrap()],
    )
}

/// The reference picture has the map in the corner of a wider page.
#[test]
#[ignore = "needs the shared cases, and Pillow"]
fn conformance_a_preview_has_the_pixels_of_the_reference_picture() {
    let (mut failures, mut looked_at) = (Vec::new(), 0);
    for (path, city) in cities().filter(|(path, _)| {
        path.starts_with(in_project("examples")) || path.starts_with(shared("conformance"))
    }) {
        for map in maps(&city) {
            let folder = alone(&city, map);
            let mut draw = folder.command(shared("tools/picture").to_str().unwrap());
            let output = draw.args(["map.json", "reference.png"]).output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            let (own, page) = (terrain(&folder), Pixels::of(&folder.bytes("reference.png")));
            let reference = page.colors.chunks(page.width).flat_map(|row| &row[..own.width]);
            if own.width as u64 != 16 * map["width"].as_u64().unwrap() || !reference.eq(&own.colors) {
                failures.push(format!("{} {}", path.display(), map["id"]));
            }
            looked_at += 1;
        }
    }
    assert_none(&failures);
    assert!(looked_at > 80, "{looked_at} maps");
}

#[test]
#[ignore = "needs the shared cases"]
fn conformance_nothing_that_acts_on_a_player_has_the_pixels_of_plain_floor() {
    let (mut failures, mut looked_at) = (Vec::new(), 0);
    for (path, city) in cities() {
        for map in maps(&city) {
            let number = |value: &Value| value.as_u64().unwrap() as usize;
            let (picture, width) = (terrain(&alone(&city, map)), number(&map["width"]));
            let doors = map["doors"].as_array().unwrap().iter();
            let doors: Vec<_> = doors.map(|door| number(&door["y"]) * width + number(&door["x"])).collect();
            let acts =
                |tile: &usize| map["solid"][tile] != 0 || map["behavior"][tile] != 0 || doors.contains(tile);
            let (acting, plain): (Vec<_>, Vec<_>) = (0..width * number(&map["height"])).partition(acts);
            let pixels = |tile: usize| picture.tile(tile % width, tile / width);
            let is_bare =
                |tile: &usize| map["layers"]["decor"][tile] == 0 && map["layers"]["above"][tile] == 0;
            let floors: HashMap<_, _> =
                plain.into_iter().filter(is_bare).map(|tile| (pixels(tile), tile)).collect();
            let unseen = acting.into_iter().find(|&tile| floors.contains_key(&pixels(tile)));
            failures.extend(
                unseen.map(|tile| {
                    format!("{} {} {},{}", path.display(), map["id"], tile % width, tile / width)
                }),
            );
            looked_at += 1;
        }
    }
    assert_none(&failures);
    assert!(looked_at > 150, "{looked_at} maps");
}
