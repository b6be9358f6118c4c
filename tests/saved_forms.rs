//! Files as people save them.

use unicode_normalization::UnicodeNormalization;

use crate::support::{Folder, Game};

const MAIN: &str = "import \"mes cartes/café.mist\"
city vallée 12x10 {
  house at 1,1 to café // a comment
  sketch at 7,1 {
    key \"é\" flowers
    |é é|
  }
  sign at 8,7 \"Welcome!\"
    \"Pages.\"
}
";
const PART: &str = "room café { pokemon flabébé 3 at 4,4 }\n";

type Form = fn(&str) -> Vec<u8>;

const FORMS: [(&str, Form); 9] = [
    ("a byte-order mark", |text| format!("\u{feff}{text}").into()),
    ("UTF-16 from PowerShell", |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("big-endian UTF-16", |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("tabs", |text| text.replace("  ", "\t").into()),
    ("no-break spaces", |text| text.replace("  ", "\u{a0}\u{a0}").replace(" at ", "\u{a0}at\u{202f}").into()),
    ("no last newline", |text| text.trim_end().into()),
    ("decomposed accents", |text| text.nfd().collect::<String>().into()),
];

fn compile(form: Form) -> Vec<u8> {
    let folder = Folder::new().with("ma vallée.mist", form(MAIN)).with("mes cartes/café.mist", form(PART));
    folder.run(&["ma vallée.mist", "--strict"]).assert(0, "wrote");
    folder.bytes("ma vallée.city.json")
}

#[test]
fn every_form_of_a_source_gives_the_same_bytes() {
    let plain = compile(|text| text.into());
    for (name, form) in FORMS {
        assert!(compile(form) == plain, "{name}");
    }
}

#[test]
fn every_form_of_a_city_gives_the_same_report() {
    let city = format!("{:#}\n", Game::new("city town 8x8 { tall_grass 1,1; sign at 5,5 \"Hi\" }").city());
    let report = |bytes: Vec<u8>| Folder::new().with("t.json", bytes).run(&["check", "t.json"]).stderr;
    let plain = report(city.clone().into());
    assert!(plain.contains("grass_without_zone"));
    for (name, form) in FORMS {
        assert_eq!(report(form(&city)), plain, "{name}");
    }
}

#[test]
fn what_is_not_mist_is_named() {
    let city = Game::new("city town 8x8").compile().unwrap();
    let fenced =
        |language: &str, text: &[u8]| [format!("```{language}\n").as_bytes(), text, b"\n```\n"].concat();
    let files = [
        ("latin.mist", b"city caf\xe9 8x8".to_vec(), "Windows-1252"),
        (
            "wide.mist",
            "city town 8x8".encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16 with no byte-order mark",
        ),
        ("fenced.mist", fenced("mist", b"city town 8x8"), "Markdown code fence"),
        ("fenced.json", fenced("json", &city), "Markdown code fence"),
        ("city.mist", city, "this is JSON, not Mist"),
        ("empty.mist", Vec::new(), "this game has no `city`"),
    ];
    for (name, bytes, message) in files {
        let outcome = Folder::new().with(name, bytes).run(&["check", name, "--format", "short"]);
        outcome.assert(1, message);
        assert_eq!(outcome.stderr.lines().count(), 1, "{}", outcome.stderr);
    }
}

#[test]
fn an_extension_counts_in_any_case() {
    let folder = Game::new("import \"parts\"\ncity town 14x14 { house at 1,1 to finale }").saved();
    let folder = folder.with("parts/Finale.MIST", "room   finale");
    folder.run(&["check", "town.mist"]).assert(0, "2 maps");
    folder.run(&["fmt", "parts"]).assert(0, "");
    assert_eq!(folder.text("parts/Finale.MIST"), "room finale\n");
}
