//! Articles on species, moves, items and the rest of the catalog.

use super::Article;
use crate::catalog::{Catalog, Item, Move, Species, fold, kit};

impl Article {
    pub fn of_catalog(catalog: Catalog, key: &str) -> Self {
        let article = |summary: &str| Self::new(fold(key), catalog.noun(), summary);
        let found = match catalog {
            Catalog::Species => Species::with_key(key).map(of_species),
            Catalog::Move => Move::with_key(key).map(of_move),
            Catalog::Item => Item::all().find(|own| own.key == key).map(of_item),
            Catalog::Ability => {
                let holders = Species::all().filter(|species| species.abilities().any(|own| own == key));
                Some(
                    article("For a team member's `ability`, if its species has it.")
                        .with("species", holders.map(word)),
                )
            }
            Catalog::Nature => Some(article("For a team member's `nature`.")),
            Catalog::Look => Some(article("What a `person` or a `trainer` looks like, or a `portrait`.")),
            Catalog::Scene => Some(article("A picture behind battles, for `scene`.")),
        };
        found.unwrap_or_else(|| article(""))
    }

    /// All words of one catalog, or all species of one type.
    pub fn of_list(name: &str) -> Option<Self> {
        let catalog = match name {
            "items" => Catalog::Item,
            "looks" => Catalog::Look,
            "natures" => Catalog::Nature,
            "scenes" => Catalog::Scene,
            _ => {
                let mut of_type = Species::all()
                    .filter(|species| species.types().any(|kind| fold(kind) == name))
                    .peekable();
                of_type.peek()?;
                return Some(
                    Self::new(name, "type", "A type of Pokémon.").with("species", of_type.map(word)),
                );
            }
        };
        let summary = format!("Every {} that DreamMist has.", catalog.noun());
        Some(Self::new(name, "list", summary).with("words", catalog.keys().iter().map(|key| fold(key))))
    }
}

fn word(species: Species) -> String {
    fold(species.key())
}

fn of_species(species: Species) -> Article {
    let evolution = |(next, items): (Species, Vec<&str>)| match &items[..] {
        [] => word(next),
        items => format!("{} by {}", word(next), fold(&items.join(" and "))),
    };
    let earlier = Species::all().filter(|earlier| earlier.evolutions().any(|(next, _)| next == species));
    Article::new(word(species), "species", format!("{}, number {}.", species.name(), species.number()))
        .with("types", species.types())
        .with("abilities", species.abilities().map(fold))
        .with("evolves_from", earlier.map(word))
        .with("evolves_into", species.evolutions().map(evolution))
        .with("moves_by_level", species.learnset().map(|(key, level)| format!("{} {level}", fold(key))))
}

fn of_move(Move { key, kind, category, power, accuracy }: Move) -> Article {
    let power = power.map(|power| format!(", power {power}")).unwrap_or_default();
    let accuracy = accuracy.map(|accuracy| format!(", accuracy {accuracy}%")).unwrap_or_default();
    let learners = Species::all().filter_map(|species| {
        let (_, level) = species.learnset().find(|&(own, _)| own == key)?;
        Some(format!("{} {level}", word(species)))
    });
    Article::new(fold(key), "move", format!("A {category} move of type {kind}{power}{accuracy}."))
        .with("learnt_by", learners)
}

fn of_item(Item { key, priced, held }: Item) -> Article {
    let sold = match priced {
        true if kit::USUAL_STOCK.contains(&key) => "In a shop's usual stock.",
        true => "A shop can sell it.",
        false => "It has no price, so give it and do not sell it.",
    };
    let held = if held { "A Pokémon can hold it." } else { "No Pokémon can hold it." };
    let evolves =
        Species::all().filter(|species| species.evolutions().any(|(_, items)| items.contains(&key)));
    Article::new(fold(key), "item", format!("{sold} {held}")).with("evolves", evolves.map(word))
}
