//! `mistc guide`

const SKILL: &str = include_str!("../../skills/mist/SKILL.md");

/// The agent skill without its front matter.
pub fn text() -> &'static str {
    SKILL.find("\n# ").map_or(SKILL, |heading| &SKILL[heading + 1..])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::text;
    use crate::ast::{Context, Keyword};
    use crate::catalog::{Catalog, fold};

    fn words() -> HashSet<&'static str> {
        text().split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect()
    }

    /// The guide takes 3.4 bytes to a token of `o200k_base`.
    #[test]
    fn it_fits_in_seven_thousand_tokens() {
        assert!(text().starts_with("# ") && text().len() <= 23_500, "{} bytes", text().len());
    }

    #[test]
    fn it_lists_only_items_looks_and_scenes_that_exist() {
        let lists = text().split_once("**Items for sale:**").unwrap().1;
        let listed: HashSet<_> =
            lists.split("**").step_by(2).flat_map(str::split_whitespace).map(String::from).collect();
        let catalogs = [Catalog::Item, Catalog::Look, Catalog::Scene];
        let known = catalogs.iter().flat_map(|catalog| catalog.keys()).map(|key| fold(key)).collect();
        assert_eq!(listed.difference(&known).next(), None);
    }

    #[test]
    fn it_names_every_statement_of_a_game_a_map_and_a_cutscene() {
        let stands = |keyword: &&Keyword| {
            [Context::Game, Context::Map, Context::Script].iter().any(|&at| keyword.stands_in(at))
        };
        let missing: Vec<_> = Keyword::IN_TABLE
            .iter()
            .filter(stands)
            .map(|keyword| keyword.word())
            .filter(|word| !words().contains(word))
            .collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
