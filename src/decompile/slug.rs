//! Makes names from titles.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::ast::title_from;
use crate::source::FileId;
use crate::syntax::{self, TokenKind};

/// Reserved, or read as something else where a name is declared.
const UNUSABLE: [&str; 4] = ["player", "narrator", "all", "at"];
const ARTICLES: [&str; 3] = ["a", "an", "the"];
const LONGEST: usize = 32;

/// Gives out each name once.
#[derive(Default)]
pub struct Namer {
    taken: HashSet<String>,
    /// The last number that was put after each name.
    numbers: HashMap<String, usize>,
}

impl Namer {
    pub fn avoiding(names: &[Option<String>]) -> Self {
        Self { taken: names.iter().flatten().cloned().collect(), ..Self::default() }
    }

    /// Takes just this name, if it is one and is free.
    pub fn claim(&mut self, name: &str) -> Option<String> {
        (is_name(name) && self.taken.insert(name.into())).then(|| name.into())
    }

    /// `noun` helps out a title that makes no name, like "" or "101".
    pub fn name(&mut self, title: &str, noun: &str) -> String {
        let slug = slug(title);
        let helped = format!("{noun}_{slug}").trim_end_matches('_').into();
        let stem = [slug, helped].into_iter().find(|name| is_name(name)).unwrap_or_else(|| noun.into());
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }
}

/// The words of a title in lower case. Articles go, unless the whole name spares writing the title.
pub fn slug(title: &str) -> String {
    let plain = without_latin_accents(&title.replace(['\'', '’'], "").to_lowercase());
    let is_gap = |character: char| !character.is_alphanumeric() && !is_combining_mark(character);
    let mut words: Vec<_> = plain.split(is_gap).filter(|word| !word.is_empty()).collect();
    if title_from(&words.join("_")) != title && words.iter().any(|word| !ARTICLES.contains(word)) {
        words.retain(|word| !ARTICLES.contains(word));
    }
    let mut slug: String = words.first().map_or("", |first| first).chars().take(LONGEST).collect();
    for word in words.iter().skip(1) {
        if slug.chars().count() + word.chars().count() >= LONGEST {
            break;
        }
        slug.extend(["_", word]);
    }
    slug
}

/// In other scripts a mark makes another letter, and is no harder to type.
fn without_latin_accents(text: &str) -> String {
    let mut is_latin = false;
    let is_kept = |&character: &char| {
        is_latin = if is_combining_mark(character) { is_latin } else { character.is_ascii() };
        !(is_latin && is_combining_mark(character))
    };
    text.nfkd().filter(is_kept).nfc().flat_map(char::to_lowercase).collect()
}

/// Whether a text can be declared as a name, and used in the name of a file.
fn is_name(text: &str) -> bool {
    let is_plain = |character: char| character.is_ascii_lowercase() || matches!(character, '0'..='9' | '_');
    // Only the grammar knows which letters it takes.
    let is_word = || {
        let tokens = syntax::parse(FileId::default(), text, |_| false, &mut Vec::new()).tokens;
        matches!(tokens[..], [only] if only.kind == TokenKind::Word && only.text(text) == text)
    };
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|character| is_plain(character) || !character.is_ascii() && character != '’')
        && text.chars().count() <= LONGEST * 2
        && !UNUSABLE.contains(&text)
        && (text.is_ascii() || text.nfc().eq(text.chars()) && is_word())
}

#[cfg(test)]
mod tests {
    use super::Namer;

    #[test]
    fn titles_give_names_that_are_readable_usable_and_unique() {
        let mut namer = Namer::default();
        for (title, name) in [
            ("Pokémon Center", "pokemon_center"),
            ("POKEMON  CENTER!", "pokemon_center_2"),
            ("Smugglers' Throat", "smugglers_throat"),
            ("Meet the Professor", "meet_professor"),
            ("The Lamp", "the_lamp"),
            ("Player", "map_player"),
            ("101", "map_101"),
            ("", "map"),
            ("?!", "map_2"),
            ("マサラ ダウン", "マサラ_ダウン"),
            ("Старый Город", "старый_город"),
            ("A very long title that goes on and on for ever", "very_long_title_that_goes_on_and"),
        ] {
            assert_eq!(namer.name(title, "map"), name);
        }
    }
}
