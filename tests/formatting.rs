//! `mistc fmt`.

use crate::cases;
use crate::support::{Folder, Game, Random, rounds};

fn formatted(source: &str) -> String {
    let outcome = Folder::new().pipe(&["fmt", "-"], source.as_bytes());
    outcome.assert(0, "");
    String::from_utf8(outcome.stdout).unwrap()
}

#[test]
fn it_has_one_style() {
    let messy = r#"

   // about the step
step   a{goal"Go." ;blocked "No."}



city town 12x10 caps 14,20 ,30{
path 1 , 2->
// on the way
5,2 and lab . front+( 1, -1 )   // trailing   
      exit north 2 .. 5
  person ann lass at 3,3 script {
ask "One?"
"Two?" {
say "Yes."
// last
}
else {   }
    }
sketch {
       |  #  #|
}
}"#;
    let tidy = r#"// about the step
step a { goal "Go."; blocked "No." }

city town 12x10 caps 14, 20, 30 {
  path 1,2 ->
    // on the way
    5,2 and lab.front + (1,-1) // trailing
  exit north 2..5
  person ann lass at 3,3 script {
    ask "One?"
      "Two?" {
      say "Yes."
      // last
    }
    else {}
  }
  sketch {
    |  #  #|
  }
}
"#;
    assert_eq!(formatted(messy), tidy);
    assert_eq!(formatted(&messy.replace('\n', "\r\n")), tidy.replace('\n', "\r\n"));
    assert_eq!(formatted(" \n\n"), "");
}

#[test]
fn it_keeps_the_encoding_and_each_line_end() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::new().with("a.mist", utf16("\u{feff}step  é\r\n\r\nstep b\nstep   c"));
    folder.run(&["fmt", "a.mist"]).assert(0, "");
    assert_eq!(folder.bytes("a.mist"), utf16("\u{feff}step é\r\n\r\nstep b\nstep c\r\n"));
}

#[test]
fn a_file_with_a_syntax_error_is_left_alone_and_the_others_are_not() {
    let folder = Folder::new().with("maps/a.mist", "room  a {\n").with("maps/deep/b.mist", "room  b\n");
    let outcome = folder.run(&["fmt", "maps"]);
    outcome.assert(1, "missing_brace");
    outcome.assert(1, "a.mist is left as it is");
    assert_eq!([folder.text("maps/a.mist"), folder.text("maps/deep/b.mist")], ["room  a {\n", "room b\n"]);
    folder.run(&["fmt", "missing.mist"]).assert(2, "cannot read");
    folder.pipe(&["fmt", "-"], br#"{"v": 1}"#).assert(1, "this is JSON");
}

#[test]
fn check_names_the_first_line_and_changes_nothing() {
    let folder = Folder::new().with("a.mist", "step a\nstep  b\n");
    folder.run(&["fmt", "--check", "a.mist"]).assert(1, "a.mist:2: not formatted");
    assert_eq!(folder.text("a.mist"), "step a\nstep  b\n");
    for example in Game::examples() {
        example.saved().run(&["fmt", "--check", "."]).assert(0, "");
    }
}

/// The same source with other spaces, comments and empty lines, outside texts and sketch rows.
fn ruffled(source: &str, random: &mut Random) -> String {
    let mut ruffled = String::new();
    for (number, line) in source.lines().enumerate() {
        ruffled += random.pick(&["", "", "\t", "   ", "\n\n", "\u{a0}"]);
        let plain = line.find(['"', '|', '/']).unwrap_or(line.len());
        for character in line[..plain].trim_start().chars() {
            ruffled.push(character);
            ruffled += if " ,;{".contains(character) { random.pick(&["", "", " ", "\t "]) } else { "" };
        }
        ruffled += &line[plain..];
        ruffled +=
            &random.pick(&["\n", "\n", " \r\n", "// N\n", "\n    // N \n"]).replace('N', &number.to_string());
    }
    ruffled
}

#[test]
fn it_is_idempotent_keeps_every_word_on_its_line_and_never_changes_the_city() {
    let games: Vec<_> = cases::all()
        .into_iter()
        .flat_map(|(_, cases)| cases)
        .map(|case| case.game)
        .chain(Game::examples())
        .collect();
    let lines = |text: &str| {
        text.lines()
            .map(|line| line.split_whitespace().collect::<String>())
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
    };
    let mut compared = 0;
    for (seed, game) in (0..rounds(2)).flat_map(|seed| games.iter().map(move |game| (seed, game))) {
        let Ok(city) = game.compile() else { continue };
        let (mut game, mut random) = (game.clone(), Random::new(seed + compared));
        game.files
            .iter_mut()
            .filter(|(name, _)| name.ends_with(".mist"))
            .for_each(|(_, text)| *text = ruffled(text, &mut random));
        let folder = game.saved();
        folder.run(&["fmt", "."]).assert(0, "");
        folder.run(&["fmt", "--check", "."]).assert(0, "");
        for (name, text) in &mut game.files {
            assert_eq!(lines(&folder.text(name)), lines(text));
            *text = folder.text(name);
        }
        assert!(game.compile() == Ok(city), "{}", game.files[0].1);
        compared += 1;
    }
    assert!(compared > 200);
}
