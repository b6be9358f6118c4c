//! Characters that pass for others on the screen.

use unicode_normalization::UnicodeNormalization;

const CYRILLIC: (&str, &str) = ("аеорсухіјѕԁкАВЕКМНОРСТХІ", "aeopcyxijsdkABEKMHOPCTXI");
const GREEK: (&str, &str) = ("οανικρυΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "oavikpuABEZHIKMNOPTYX");

/// The ASCII text that a character is easily taken for.
pub fn plain_twin(character: char) -> Option<String> {
    let twin = match character {
        _ if character.is_ascii() => return None,
        '→' | '➔' | '➜' | '⟶' => "->".into(),
        '‐' | '‑' | '–' | '—' | '−' => "-".into(),
        '×' => "x".into(),
        '…' | '‥' => "..".into(),
        '、' | '‚' => ",".into(),
        '│' | '¦' => "|".into(),
        _ => {
            letter_twin(character).map_or_else(|| character.nfkc().collect(), |(_, twin)| String::from(twin))
        }
    };
    twin.is_ascii().then_some(twin)
}

fn letter_twin(letter: char) -> Option<(&'static str, char)> {
    [("Cyrillic", CYRILLIC), ("Greek", GREEK)].into_iter().find_map(|(script, (foreign, latin))| {
        foreign.chars().zip(latin.chars()).find(|&(other, _)| other == letter).map(|(_, twin)| (script, twin))
    })
}

/// A character by its looks and, unless those say enough, by its number.
pub fn describe_character(character: char) -> String {
    let number = format!("U+{:04X}", u32::from(character));
    match letter_twin(character) {
        Some((script, _)) => format!("the {script} letter `{character}` ({number})"),
        None if character.is_ascii_graphic() => format!("`{character}`"),
        None if character.is_control() => format!("the control character {number}"),
        None => format!("`{character}` ({number})"),
    }
}
