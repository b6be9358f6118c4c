//! Finds every meaning of a word, and the words that are near it.

use serde::Serialize;

use super::Article;
use crate::ast::{Field, Keyword, Keywords};
use crate::catalog::{Catalog, Species, fold};
use crate::diagnostic::{Code, Suggester};

const MOST_NEAR: usize = 20;
/// Shorter words are part of too many others.
const SHORTEST_PART: usize = 3;

/// What a search gives.
#[derive(Serialize)]
pub struct Found {
    pub matches: Vec<Article>,
    /// Those spelt almost alike if there is no match, and then those that contain the word.
    pub near: Vec<String>,
}

/// The word may be written as players read it, as in `Mr. Mime`, or be a Pokédex number.
pub fn search(written: &str) -> Found {
    let plain = fold(written.trim()).replace(['.', '\'', '’', ':'], "").replace(' ', "_");
    let by_number = plain.trim_start_matches('#').parse().ok().and_then(Species::numbered);
    let word = by_number.map_or(plain, |species| fold(species.key()));

    let statements = statements().filter(|keyword| keyword.word() == word).map(Article::of_statement);
    let options = Field::options(Keywords::ALL).filter(|field| field.word() == word).map(Article::of_option);
    let entries = Catalog::ALL
        .into_iter()
        .filter_map(|catalog| Some(Article::of_catalog(catalog, catalog.find(&word)?)));
    let others = Code::named(&word).map(Article::of_code).into_iter().chain(Article::of_list(&word));
    let mut matches: Vec<_> = statements.chain(options).chain(entries).chain(others).collect();
    if matches.is_empty() {
        matches = with_value(&word).collect();
    }

    let known = known_words();
    let alike = Suggester::default().nearest(&word, &known).filter(|_| matches.is_empty());
    let mut near = alike.map(|guess| guess.into_words()).unwrap_or_default();
    // `ledge` means something, so it is a part of `blocked_ledge` but not of `ceruledge`.
    let is_part_of = |other: &str| match matches.is_empty() {
        true => word.len() >= SHORTEST_PART && other.contains(&word),
        false => format!("_{other}_").contains(&format!("_{word}_")),
    };
    for other in known.into_iter().filter(|other| is_part_of(other)) {
        if other != word && near.len() < MOST_NEAR && !near.contains(&other) {
            near.push(other);
        }
    }
    Found { matches, near }
}

fn statements() -> impl Iterator<Item = Keyword> {
    Keyword::all().iter().copied().filter(|keyword| keyword.has_own_word())
}

/// The statements and options in which a word can stand, as `snow` does in `weather` and `has` in `if`.
fn with_value(word: &str) -> impl Iterator<Item = Article> {
    let has_it = move |usage: &str| {
        usage
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .any(|own| own == word && own.len() > 1)
    };
    let has_it_as_code = move |doc: &str| doc.split('`').skip(1).step_by(2).any(has_it);
    let statements =
        statements().filter(move |keyword| has_it(&keyword.usage()) || has_it_as_code(keyword.row().doc));
    let options = Field::options(Keywords::ALL).filter(move |field| has_it(&field.usage()));
    statements.map(Article::of_statement).chain(options.map(Article::of_option))
}

fn known_words() -> Vec<String> {
    let language = statements().map(Keyword::word).chain(Field::options(Keywords::ALL).map(Field::word));
    let catalog = Catalog::ALL.into_iter().flat_map(Catalog::keys).copied();
    language.chain(catalog).chain(Code::ALL.iter().map(|code| code.name())).map(fold).collect()
}
