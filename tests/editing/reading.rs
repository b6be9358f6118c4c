//! The features that change nothing.

use serde_json::{Value, json};

use super::editor::{Editor, offset};
use super::{LAB_FILE, sample};

#[test]
fn hover_tells_of_keywords_species_steps_and_places() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let places = [
        "bor|der",
        "st|affed",
        "ral|ts",
        "step meet_p|rof",
        "zone mea|dow",
        "to ro|ad",
        "lab.fr|ont",
        "at pl|aza",
        "person a|nn",
    ];
    let hovers = places.map(|place| {
        format!("===== {place}\n{}\n", editor.ask("hover", place)["contents"]["value"].as_str().unwrap())
    });
    insta::assert_snapshot!("hovers", hovers.join("\n"), "");
    assert_eq!(editor.ask("hover", "Hel|lo"), Value::Null);
}

#[test]
fn names_lead_to_their_declarations_and_uses_in_any_file() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let mut places = |method: &str, place: &str| {
        let found = editor.ask(method, place);
        editor.places(&found)
    };
    assert_eq!(places("definition", "to ro|ad"), [format!("{LAB_FILE}:4 road")]);
    assert_eq!(places("definition", "west.cl|erk"), ["town.mist:7 clerk"]);
    assert_eq!(places("definition", "town_c|enter"), ["town.mist:11 staffed"]);
    assert_eq!(places("definition", "\"ma|ps\""), [format!("{LAB_FILE}:1 ")]);
    assert_eq!(
        places("references", "gate meet_prof|"),
        ["town.mist:4", "town.mist:12", "town.mist:18", &format!("{LAB_FILE}:2")]
            .map(|place| format!("{place} meet_prof"))
    );
    assert_eq!(places("documentHighlight", "come |ann"), ["town.mist:18 ann"; 2]);
    assert_eq!(places("documentLink", ""), ["town.mist:3 \"maps\""]);
    assert_eq!(editor.ask("documentLink", "")[0]["target"], editor.uri(LAB_FILE));
}

#[test]
fn the_outline_has_every_name_and_the_blocks_fold() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let names = |symbols: &Value| {
        symbols
            .as_array()
            .unwrap()
            .iter()
            .map(|symbol| symbol["name"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let symbols = editor.ask("documentSymbol", "");
    assert_eq!(
        [names(&symbols), names(&symbols[4]["children"])],
        ["meet_prof win meadow stall town", "west plaza ann"]
    );
    assert_eq!(
        names(&editor.client.request("workspace/symbol", json!({ "query": "PRf" }))["result"]),
        "prof meet_prof"
    );
    assert_eq!(
        editor.ask("foldingRange", ""),
        json!([{ "startLine": 0, "endLine": 1, "kind": "comment" }, { "startLine": 7, "endLine": 17 }])
    );
}

#[test]
fn hints_show_what_was_worked_out() {
    let mut editor = Editor::of(&sample(), "town.mist");
    let hints = |editor: &mut Editor| {
        let hints = editor.ask("inlayHint", "");
        let word_before = |hint: &Value| {
            editor.text()[..offset(editor.text(), &hint["position"])].rsplit(' ').next().unwrap().to_owned()
        };
        hints
            .as_array()
            .unwrap()
            .iter()
            .map(|hint| format!("{} {}", word_before(hint), hint["label"].as_str().unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        hints(&mut editor),
        [
            "east 6..9",
            "lab.front = 6,7",
            "road.exit = 23,6 1x4",
            "town_center.front = 13,6",
            "plaza = 14,11 3x3"
        ]
    );
    editor.open(LAB_FILE);
    assert_eq!(hints(&mut editor), ["12x10 region 24,4"]);
}

#[test]
fn semantic_tokens_tell_a_name_from_the_keyword_that_it_looks_like() {
    let mut editor = Editor::new(
        "step say\ncity t 8x8 { sign at 1,1 \"😀\" after say\r\n  item potion at 2,2; path 3,3 and 4,4 }",
    );
    let data: Vec<u64> =
        serde_json::from_value(editor.ask("semanticTokens/full", "")["data"].take()).unwrap();
    let (mut line, mut column) = (0, 0);
    let tokens = data.chunks(5).map(|token| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let range = json!({ "start": { "line": line, "character": column }, "end": { "line": line, "character": column + token[2] } });
        format!("{}:{}{}", editor.covered("town.mist", &range), token[3], "!".repeat(token[4] as usize))
    });
    assert_eq!(
        tokens.collect::<Vec<_>>().join(" "),
        "step:0 say:4! city:0 t:3! sign:0 at:1 after:1 say:4 item:0 potion:2 at:1 path:6 and:0"
    );
}
