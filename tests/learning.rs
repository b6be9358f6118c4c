//! The commands that teach: `guide`, `lookup`, `new` and `completions`.

use std::fs;

use serde_json::json;

use crate::support::{Folder, in_project};

fn printed(arguments: &[&str]) -> String {
    String::from_utf8(Folder::new().run(arguments).stdout).unwrap()
}

#[test]
fn the_guide_is_the_skill_without_its_front_matter() {
    let (skill, guide) =
        (fs::read_to_string(in_project("skills/mist/SKILL.md")).unwrap(), printed(&["guide"]));
    let front = skill.strip_suffix(&guide).unwrap();
    assert!(front.starts_with("---\nname: mist\ndescription: ") && front.ends_with("\n---\n\n"), "{front}");
}

#[test]
fn lookup_tells_about_each_kind_of_word() {
    let words = [
        "Eevee",
        "rock smash",
        "moon_stone",
        "em_cook",
        "ledge",
        "weather",
        "wonder_guard",
        "scenes",
        "trap",
        "fog",
        "has",
        "pikchu",
        "rod",
    ];
    let shown = words.map(|word| {
        format!(
            "===== {word}\n{}",
            printed(&["lookup", word])
                .lines()
                .map(|line| line.chars().take(150).collect::<String>() + "\n")
                .collect::<String>()
        )
    });
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(shown.join("\n")) });
}

#[test]
fn lookup_lists_the_options_that_a_statement_takes_from_another() {
    assert!(printed(&["lookup", "port"]).contains(" facing,"));
    assert!(printed(&["lookup", "character"]).contains(" team,"));
}

#[test]
fn lookup_takes_names_as_players_know_them_and_numbers() {
    for (written, word) in
        [("Mr. Mime", "mr_mime"), ("Farfetch’d", "farfetchd"), ("#25", "pikachu"), ("Poké Ball", "poke_ball")]
    {
        assert_eq!(
            Folder::new().run(&["lookup", written, "--format", "json"]).json()["matches"][0]["word"],
            word
        );
    }
}

#[test]
fn lookup_fails_when_it_has_only_near_matches() {
    let missed = Folder::new().run(&["lookup", "pikchu", "--format", "json"]);
    assert_eq!((missed.code, &missed.json()["matches"]), (Some(1), &json!([])));
    assert!(missed.json()["near"].as_array().unwrap().contains(&json!("pikachu")));
    let found = Folder::new().run(&["lookup", "pikachu", "--format", "json"]);
    assert_eq!((found.code, &found.json()["matches"][0]["facts"]["types"]), (Some(0), &json!(["electric"])));
}

#[test]
fn a_new_game_is_clean_safe_formatted_and_named_after_its_folder() {
    let long = "x".repeat(50);
    for (name, title) in
        [("games/misty-isle", "Misty Isle"), ("a \"b\"", "A B"), ("…", "New Game"), (&long, "New Game")]
    {
        if cfg!(windows) && name.contains('"') {
            continue;
        }
        let (folder, main) = (Folder::new(), format!("{name}/game.mist"));
        folder.run(&["new", name]).assert(0, "wrote");
        let report = folder.run(&["check", &main, "--advice", "--format", "json"]).json();
        assert_eq!((&report["playthrough"], &report["diagnostics"]), (&json!("safe"), &json!([])));
        folder.run(&["fmt", "--check", name]).assert(0, "");
        assert_eq!(folder.run(&[&main, "-o", "-"]).json()["name"], title);
        assert!(folder.text(&format!("{name}/AGENTS.md")).starts_with(&format!("# {title}\n")));
    }
}

#[test]
fn new_writes_nothing_where_one_of_its_files_is_there() {
    let folder = Folder::new().with("AGENTS.md", "mine");
    folder.run(&["new", "."]).assert(2, "AGENTS.md is there already");
    assert_eq!((folder.names(), folder.text("AGENTS.md")), (vec!["AGENTS.md".into()], "mine".into()));
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = printed(&["completions", shell]);
        assert!(script.contains("walkthrough") && script.contains("allow-outside"), "{shell}");
    }
}
