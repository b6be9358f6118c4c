//! Turns a usage such as `person NAME ["Title"] LOOK at PLACE` into a snippet.

use std::fmt::Write;

use crate::ast::{Field, Keyword, Keywords};

/// Whether a word is one that a snippet leaves to be replaced.
pub fn is_placeholder(word: &str) -> bool {
    let upper = word.to_uppercase();
    let has_it =
        |usage: String| usage.split(|letter: char| !letter.is_ascii_alphabetic()).any(|own| own == upper);
    let of_options = |keyword: &Keyword| Field::options(Keywords::NONE.and(&[*keyword])).map(Field::usage);
    word != upper
        && Keyword::IN_TABLE.iter().any(|keyword| has_it(keyword.usage()) || of_options(keyword).any(has_it))
}

/// Drops the optional parts, and of several forms keeps only the first.
pub fn of_usage(usage: &str) -> String {
    let (head, has_block) = usage.strip_suffix(" { … }").map_or((usage, false), |head| (head, true));
    let first_form = head.split(" | ").next().and_then(|form| form.split(", ").next()).unwrap_or_default();
    let required: String = first_form.split(['[', ']']).step_by(2).collect();
    let mut words = required.split_whitespace().filter(|word| !matches!(*word, "…" | "->"));
    let mut snippet = String::from(words.next().unwrap_or_default());
    for (stop, word) in (1..).zip(words) {
        let choices: Vec<_> =
            word.split('|').filter(|choice| choice.starts_with(char::is_lowercase)).collect();
        // Writing to a `String` cannot fail.
        let _ = match word.split('|').next().unwrap_or_default() {
            "TEXT" => write!(snippet, " \"${stop}\""),
            text if text.starts_with('"') => write!(snippet, " \"${{{stop}:{}}}\"", text.trim_matches('"')),
            _ if choices.len() > 1 => write!(snippet, " ${{{stop}|{}|}}", choices.join(",")),
            plain if plain.starts_with(char::is_lowercase) => write!(snippet, " {plain}"),
            value => write!(snippet, " ${{{stop}:{}}}", value.to_lowercase()),
        };
    }
    if has_block { snippet + " {\n\t$0\n}" } else { snippet }
}
