//! `mistc text`, and `--text`.

use serde_json::Value;

use crate::support::{Folder, Game};

const TOWN: &str = r#"step win "Win" goal "Beat Pim" blocked "Shut."
flag met
city town "Alder" 12x10 spawn 5,8 {
  intro "Hello." "Again."
  gate win 1,1 allow walked_round
  sign at 2,2 "A \"sign\" with \\ and \u{1b}[0m"
  person ann lass at 3,3 completes met say "Hello."
  trainer pim lass at 9,1 facing up completes win badge "Pin" after met {
    say "Hello."; team { zubat 3 nickname "Zu" }; last "Last."; low "Low."; defeat "Lost."; done "Done."
  }
  trigger talk at 5,5 { ask ann "Tea?" { say "Poured." } }
}
"#;

fn town() -> Folder {
    Folder::new().with("town.mist", TOWN)
}

fn template(folder: &Folder, main: &str) -> String {
    String::from_utf8(folder.run(&["text", main]).stdout).unwrap()
}

/// Each text with a `»` before it.
fn translated(template: &str) -> String {
    let entry = |entry: &str| match entry.split_once("\nmsgid ").filter(|_| entry.contains("msgctxt")) {
        Some((_, rest)) => {
            let (original, _) = rest.split_once("\nmsgstr").unwrap();
            entry.replace("msgstr \"\"", &format!("msgstr \"»\"\n{original}"))
        }
        None => entry.into(),
    };
    template.split("\n\n").map(entry).collect::<Vec<_>>().join("\n\n")
}

fn codes(folder: &Folder) -> Vec<String> {
    let report = folder.run(&["check", "town.mist", "--text", "de.po", "--format", "json"]).json();
    report["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|found| found["code"].as_str().unwrap().into())
        .collect()
}

#[test]
fn the_template_has_each_text_with_its_speaker_and_place() {
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!("template", template(&town(), "town.mist")) });
}

#[test]
fn a_translation_changes_what_players_read_and_nothing_else() {
    for game in Game::examples() {
        let (folder, main) = (game.saved(), game.main());
        let folder = {
            let text = translated(&template(&folder, main));
            folder.with("de.po", text)
        };
        let city = |flags: &[&str]| {
            let outcome = folder.run(&[&[main, "-o", "-", "--allow", "editor_limit"], flags].concat());
            outcome.assert(0, "");
            assert!(!outcome.stderr.contains("_translation"), "{}", outcome.stderr);
            outcome.json().to_string()
        };
        let german = city(&["--text", "de.po"]);
        assert!(german.replace('»', "") == city(&[]), "{main}");
        for field in ["text", "dialogue", "defeat", "done", "locked", "goal", "speech", "badge"] {
            let values = german
                .split(&format!("\"{field}\":\""))
                .skip(1)
                .map(|rest| rest.chars().next())
                .collect::<Vec<_>>();
            assert!(values.iter().all(|first| matches!(first, Some('»' | '"'))), "{main}: {field}");
        }
    }
}

#[test]
fn it_is_written_beside_the_original_and_leaves_the_lock_file_alone() {
    let folder = town();
    folder.run(&["town.mist"]).assert(0, "wrote");
    let (lock, text) = (folder.text("town.mist.lock"), translated(&template(&folder, "town.mist")));
    let folder = folder.with("de.po", text);
    folder.run(&["town.mist", "--text", "de.po", "--strict"]).assert(0, "wrote town.de.city.json");
    let [original, german] = ["town.city.json", "town.de.city.json"]
        .map(|name| serde_json::from_slice::<Value>(&folder.bytes(name)).unwrap());
    assert_eq!((&german["id"], &german["name"]), (&original["id"], &"»Alder".into()));
    assert_eq!(folder.text("town.mist.lock"), lock);
    folder.run(&["town.mist", "--text", "de.po", "-o", "de.po"]).assert(2, "one of the game's own files");
}

#[test]
fn missing_fuzzy_and_outdated_entries_are_reported_and_not_used() {
    let whole = translated(&template(&town(), "town.mist"));
    let edited = whole
        .replace("msgid \"Lost.\"", "msgid \"Beaten.\"")
        .replace("msgctxt \"badge\"", "#, fuzzy\nmsgctxt \"badge\"");
    let folder = town().with("de.po", edited);
    assert_eq!(codes(&folder), ["missing_translation", "outdated_translation", "outdated_translation"]);
    let trainer = &folder.run(&["town.mist", "--text", "de.po", "-o", "-"]).json()["npcs"][2]["trainer"];
    assert_eq!([&trainer["defeat"], &trainer["badge"], &trainer["lines"]["low"]], ["Lost.", "Pin", "»Low."]);
}

#[test]
fn a_translation_that_is_too_long_is_an_error_at_its_entry() {
    let whole = translated(&template(&town(), "town.mist"));
    for (original, line) in [("\"Poured.\"", "msgid \"Poured.\""), ("\"Alder\"", "msgid \"Alder\"")] {
        let long = format!("\"»\"\n\"{}\"", "lang ".repeat(201));
        let folder = town().with("de.po", whole.replace(&format!("\"»\"\n{original}"), &long));
        let outcome = folder.run(&["check", "town.mist", "--text", "de.po"]);
        outcome.assert(1, "[too_long]");
        outcome.assert(1, line);
    }
}

#[test]
fn it_is_read_as_editors_save_it() {
    let whole = translated(&template(&town(), "town.mist"));
    let header = "#\n#, fuzzy\nmsgid \"\"\nmsgstr \"\"\n\"Language: de\\n\"\n\"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n\"X-Generator: Poedit 3.4\\n\"";
    let entries = whole.split_once("\n\n").unwrap().1;
    let obsolete =
        "\n#, fuzzy\n#~| msgid \"Older\"\n#~ msgctxt \"name\"\n#~ msgid \"Old\"\n#~ msgstr \"Alt\"\n";
    let saved =
        format!("{header}\n\n{}{obsolete}", entries.replace("#. ", "# A note\n#\n#, max-length:40\n#. "));
    let city = |text: &str| {
        town().with("de.po", text).run(&["town.mist", "--text", "de.po", "--strict", "-o", "-"]).json()
    };
    for form in
        [saved.clone(), format!("\u{feff}{}", saved.replace('\n', "\r\n")), entries.replace("\n\n", "\n")]
    {
        assert_eq!(city(&form), city(&whole));
    }
}

#[test]
fn what_is_no_po_file_is_refused() {
    let twice = "msgid \"a\"\nmsgstr \"b\"\n\n".repeat(2);
    for text in ["msgid \"a", "{ \"a\": 1 }", "msgid \"a\"\nmsgstr[99999999999999] \"b\"", &twice] {
        assert_eq!(codes(&town().with("de.po", text)), ["bad_translation"], "{text}");
    }
    town().run(&["town.mist", "--text", "de.po"]).assert(2, "cannot read `de.po`");
}

#[test]
fn a_template_replaces_its_own_kind_and_keeps_a_translation() {
    let folder = town().with("de.po", "msgid \"a\"\nmsgstr \"b\"\n");
    for _ in 0..2 {
        folder.run(&["text", "town.mist", "-o", "de.po"]).assert(0, "wrote de.po");
    }
    assert_eq!(folder.names(), ["de.kept.po", "de.po", "town.mist"]);
}
