//! `preview`, `graph`, `share` and `--watch`. The page and the Mermaid are tried in a browser, from `web/`.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, fs, thread};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::pages::blocks;
use crate::support::{Folder, Game, in_project};

const TOLL: &str = r#"step pay; step arrive
city town 10x8 spawn 4,6 {
  fence 0,3 4x1 and 5,3 5x1
  gate pay 4,3
  mark yard 1,5 2x2
  person clerk lass at 6,5 until pay completes pay say "Thank you."
  person host hiker at 2,1 after pay completes arrive say "Welcome."
}"#;

fn printed(folder: &Folder, arguments: &[&str]) -> String {
    String::from_utf8(folder.run(arguments).stdout).unwrap()
}

/// Its width and height, and its pixels.
pub fn decoded(png: Vec<u8>) -> ((u32, u32), Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    ((frame.width, frame.height), pixels)
}

#[test]
fn the_examples_read_as_in_their_snapshots() {
    for game in Game::examples() {
        let commands: [&[&str]; 3] = [&["preview"], &["graph"], &["graph", "--maps"]];
        let shown = commands.map(|command| printed(&game.saved(), &[command, &[game.main()]].concat()));
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(game.main(), shown.join("\n")) });
    }
}

#[test]
fn after_a_step_other_people_are_there_and_more_is_in_reach() {
    let folder = Game::new(TOLL).saved();
    let [before, after] =
        ["start", "pay"].map(|step| printed(&folder, &["preview", "town.mist", "--after", step]));
    assert!(before.contains("  1 ----------\n") && before.contains("####G#####"), "{before}");
    assert!(before.contains("clerk") && !before.contains("host"), "{before}");
    assert!(after.contains("  1 ..P.......\n") && after.contains("####.#####"), "{after}");
    assert!(after.contains("host") && !after.contains("clerk"), "{after}");
}

#[test]
fn a_city_looks_like_its_source() {
    let game = Game::new(TOLL);
    let folder = game.saved().with("town.json", game.compile().unwrap());
    let tiles = |file| printed(&folder, &["preview", file]).lines().skip(1).take(10).collect::<String>();
    assert_eq!(tiles("town.json"), tiles("town.mist"));
    assert!(tiles("town.json").contains("####G#####"));
}

#[test]
fn a_game_with_errors_is_shown_in_every_form_and_fails() {
    let folder = Game::new(&TOLL.replace("completes pay", "completes pya")).saved();
    for (file, start) in
        [("a.txt", &b"town"[..]), ("a.png", b"\x89PNG"), ("a.svg", b"<svg"), ("a.html", b"<!doctype")]
    {
        folder.run(&["preview", "town.mist", "-o", file]).assert(1, "unknown_step");
        assert!(folder.bytes(file).to_ascii_lowercase().starts_with(&start.to_ascii_lowercase()), "{file}");
    }
    assert!(printed(&folder, &["graph", "town.mist"]).contains("arrive"));
}

#[test]
fn a_page_says_nothing_of_the_folders_above_its_game() {
    let folder =
        Folder::new().with("private/town.mist", "import \"more\"").with("private/more/toll.mist", TOLL);
    folder
        .run(&["preview", folder.path("private/town.mist").to_str().unwrap(), "-o", "a.html"])
        .assert(0, "wrote");
    assert!(folder.text("a.html").contains("toll.mist") && !folder.text("a.html").contains("private"));
}

#[test]
fn what_is_not_there_is_refused_with_a_hint() {
    let folder = Game::new(TOLL).saved().with("empty.mist", "");
    folder.run(&["preview", "town.mist", "--map", "twon"]).assert(2, "did you mean `town`?");
    folder.run(&["preview", "town.mist", "--after", "zzz"]).assert(2, "`pay` and `arrive`");
    folder.run(&["preview", "town.mist", "-o", "a.gif"]).assert(2, "`.png`");
    folder.run(&["preview", "empty.mist"]).assert(1, "no city to show");
}

#[test]
fn the_text_has_colour_only_when_asked_and_no_control_character_of_an_author() {
    let folder = Game::new(r#"city town "A\u{1b}[2J\nB" 8x8"#).saved();
    let plain = printed(&folder, &["preview", "town.mist"]);
    assert!(!plain.contains('\x1b') && plain.lines().next().unwrap().ends_with("8x8"), "{plain}");
    assert!(
        printed(&folder, &["preview", "town.mist", "--color", "always"]).contains("\x1b[2m........\x1b[0m")
    );
}

#[test]
fn the_text_says_where_pads_and_triggers_lead() {
    let source = "city town 12x10 { pad at 1,1 arrive 8,1; trigger drop at 4,4 { warp den at 3,5 } }
        room den { door at 7,9 to town arrive 6,5 }";
    let text = printed(&Game::new(source).saved(), &["preview", "town.mist"]);
    for line in ["pad, warps to town at 8,1\n", "pad, warps to town at 1,1\n", "drop, warps to den at 3,5\n"]
    {
        assert!(text.contains(line), "{text}");
    }
}

/// With `MISTC_UPDATE` set, it writes the picture instead.
#[test]
fn the_picture_in_the_readme_is_that_of_the_source_beside_it() {
    let readme = fs::read_to_string(in_project("README.md")).unwrap();
    let (_, source) = blocks(readme.split_once("docs/images/town.png").unwrap().0).pop().unwrap();
    let folder = Game::new(&source).saved();
    folder.run(&["preview", "town.mist", "-o", "town.png"]).assert(0, "wrote");
    let kept = in_project("docs/images/town.png");
    if env::var_os("MISTC_UPDATE").is_some() {
        fs::copy(folder.path("town.png"), &kept).unwrap();
    }
    assert!(
        decoded(fs::read(kept).unwrap()) == decoded(folder.bytes("town.png")),
        "run `MISTC_UPDATE=1 cargo test`"
    );
}

#[test]
fn a_share_code_or_link_is_read_as_the_city_that_it_holds() {
    let (folder, city) = (Game::new(TOLL).saved(), Game::new(TOLL).compile().unwrap());
    let code = printed(&folder, &["share", "town.mist", "--code"]);
    let deflated = URL_SAFE_NO_PAD.decode(code.trim_end().strip_prefix("c1.").unwrap()).unwrap();
    assert_eq!(
        std::io::read_to_string(flate2::read::DeflateDecoder::new(&deflated[..])).unwrap().as_bytes(),
        city
    );

    assert_eq!(
        printed(&folder, &["share", "town.mist"]),
        format!("https://dreammist.games/editor#visit={code}")
    );
    let link = printed(&folder, &["share", "town.mist", "--site", "https://example.org/"]);
    assert_eq!(link, format!("https://example.org/editor#visit={code}"));
    let folder = folder.with("code.txt", &code);
    for input in [code.trim_end(), link.trim_end(), "code.txt"] {
        folder.run(&["check", input]).assert(0, "safe");
        assert!(printed(&folder, &["preview", input]).contains("####G#####"));
        assert!(printed(&folder, &["decompile", input, "-o", "-"]).contains("gate pay"));
    }
}

#[test]
fn a_link_to_an_account_is_said_to_hold_no_city() {
    for page in ["g/ab12cd34ef", "play/ab12cd34ef?room=1", "editor#remix=ab12cd34ef"] {
        let link = format!("https://dreammist.games/{page}");
        let folder = Folder::new().with("link.txt", format!("{link}\r\n"));
        for input in [&link, &link["https://".len()..], "link.txt"] {
            folder.run(&["check", input]).assert(1, "this link holds no city");
            folder.run(&["decompile", input, "-o", "-"]).assert(1, "this link holds no city");
        }
    }
}

#[test]
fn a_city_that_is_too_large_to_publish_gets_a_note() {
    let with_maps = |count: usize| {
        let maps = (1..count).map(|map| format!("map m{map} 128x128 {{ exit west to m{} }}\n", map - 1));
        Game::new(&format!("city m0 128x128\n{}", maps.collect::<String>())).saved()
    };
    assert!(!with_maps(11).run(&["check", "town.mist"]).stderr.contains("MiB"));
    with_maps(12)
        .run(&["town.mist", "--strict"])
        .assert(0, "about 4.3 MiB on DreamMist's site, which stores at most 4");
}

#[test]
fn a_share_code_that_inflates_without_end_is_refused() {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    (0..70).for_each(|_| encoder.write_all(&vec![b' '; 1 << 20]).unwrap());
    let code = format!("c1.{}", URL_SAFE_NO_PAD.encode(encoder.finish().unwrap()));
    Folder::new().pipe(&["check", "-"], code.as_bytes()).assert(1, "too_large");
}

#[test]
fn watching_survives_errors_renames_and_new_imports() {
    let folder = Folder::new().with("town.mist", "city town 8x8");
    let mut watcher = folder.mistc(&["town.mist", "--watch"]).stderr(Stdio::piped()).spawn().unwrap();
    let (lines, (sender, said)) = (BufReader::new(watcher.stderr.take().unwrap()).lines(), mpsc::channel());
    thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    // The time only keeps a watcher that has gone deaf from hanging the test.
    let run = || -> String {
        let lines = std::iter::from_fn(|| said.recv_timeout(Duration::from_secs(60)).ok());
        lines.take_while(|line| !line.starts_with("watching")).collect()
    };
    let save = |name: &str, text: &str| {
        fs::write(folder.path("saving.tmp"), text).unwrap();
        fs::rename(folder.path("saving.tmp"), folder.path(name)).unwrap();
        (run(), folder.text("town.city.json"))
    };
    let first = (run(), folder.text("town.city.json"));
    let broken = save("town.mist", "import \"more.mist\"\ncity town 8x8");
    let fixed = save("more.mist", "zone marsh { lotad 3 }");
    let changed = save("more.mist", "zone marsh { lotad 4 }");
    let in_the_same_tick = {
        let mut file = fs::File::options().write(true).open(folder.path("more.mist")).unwrap();
        let time = file.metadata().unwrap().modified().unwrap();
        file.write_all(b"zone swamp").and_then(|()| file.set_modified(time)).unwrap();
        (run(), folder.text("town.city.json"))
    };
    let over_edited = {
        fs::write(folder.path("town.city.json"), "by hand").unwrap();
        save("more.mist", "zone marsh { lotad 5 }")
    };
    watcher.kill().and_then(|()| watcher.wait()).unwrap();

    assert!(first.0.contains("wrote"), "{}", first.0);
    assert!(broken.0.contains("unreadable_file") && broken.1 == first.1, "{}", broken.0);
    assert!(fixed.1.contains("Marsh") && changed.1.contains("Marsh") && changed.1 != fixed.1);
    assert!(in_the_same_tick.1.contains("Swamp"));
    assert!(over_edited.0.contains("kept as") && folder.text("town.city.kept.json") == "by hand");
}

#[test]
fn a_rival_with_a_team_for_each_starter_is_shown_as_one() {
    let source = r#"step partner; step duel
city town 12x10 spawn 1,3 {
  person oak scientist at 1,1 completes partner script { starter charmander, squirtle level 5 }
  trainer kit lass at 9,2 after partner completes duel say "Hm." defeat "Oh." {
    team { squirtle 5 against charmander; charmander 5 against squirtle }
  }
}"#;
    let folder = Game::new(source).saved();
    let graph = printed(&folder, &["graph", "town.mist"]);
    assert!(graph.contains("[\"duel<br>by kit in town\"]") && !graph.contains("subgraph"), "{graph}");
    let walkthrough = printed(&folder, &["walkthrough", "town.mist"]);
    assert!(
        walkthrough.contains("That sets `starter.") && walkthrough.contains("Beat `kit`"),
        "{walkthrough}"
    );
    let map = printed(&folder, &["preview", "town.mist"]);
    assert!(
        map.contains("trainer kit (only a team, for a cutscene to battle) after starter.squirtle completes"),
        "{map}"
    );
}
