//! Articles on species, moves, items and the rest of the catalog.

use std::cmp::Ordering;

use super::Article;
use crate::catalog::{BrushId, Catalog, Evolution, EvolveBy, Item, Move, Sheet, Species, Term, fold, kit};

impl Article {
    pub fn of_catalog(catalog: Catalog, key: &str) -> Self {
        let article = |summary: &str| Self::new(fold(key), catalog.noun(), summary);
        let found = match catalog {
            Catalog::Species => Species::with_key(key).map(of_species),
            Catalog::Move => Some(
                Move::with_key(key)
                    .map_or_else(|| article("DreamMist lacks this move, and drops it from a team."), of_move),
            ),
            Catalog::Item => Item::with_key(key).map(of_item),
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
            "things" | "brushes" => {
                let sized = |brush: BrushId| match (brush.picture().width, brush.picture().height) {
                    (1, 1) => brush.word().to_owned(),
                    (width, height) => format!("{} {width}x{height}", brush.word()),
                };
                let summary = "Every brush that has a picture. Look one up to see where it goes.";
                return Some(Self::new(name, "list", summary).with("words", BrushId::all().map(sized)));
            }
            "sheets" => {
                return Some(
                    Self::new(name, "list", "The sheets for `paint … sheet`.").with("words", Sheet::words()),
                );
            }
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
    let earlier = Species::all().filter(|earlier| earlier.evolutions().any(|way| way.into == species));
    Article::new(word(species), "species", format!("{}, number {}.", species.name(), species.number()))
        .with("types", species.types())
        .with("gender", [gender(species)])
        .with("abilities", species.abilities().map(fold))
        .with("evolves_from", earlier.map(word))
        .with("evolves_into", species.evolutions().map(|way| describe(species, way)))
        .with("moves_by_level", species.learnset().map(|(key, level)| format!("{} {level}", fold(key))))
}

fn gender(species: Species) -> String {
    match species.female_eighths() {
        None => "none".into(),
        Some(0) => "male".into(),
        Some(8) => "female".into(),
        Some(eighths) => format!("{eighths} in 8 female"),
    }
}

/// "gallade by dawn_stone if male"
fn describe(from: Species, way: Evolution) -> String {
    let means = match way.by {
        EvolveBy::Level => way.level.map(|level| format!("at level {level}")),
        EvolveBy::Item(item) => Some(format!("by {}", fold(item.key()))),
        EvolveBy::Trade => Some("by linking_cord".into()),
        EvolveBy::Shed => Some("as well if there is room and a poke_ball".into()),
    };
    let known_move = way.known_move.map(|key| {
        let is_learnt = from.learnset().any(|(own, _)| own == key);
        format!("knowing {}{}", fold(key), if is_learnt { "" } else { " (which it does not learn)" })
    });
    let stats = way.attack_against_defense.map(|ordering| match ordering {
        Ordering::Less => "with less Attack than Defense".into(),
        Ordering::Equal => "with as much Attack as Defense".into(),
        Ordering::Greater => "with more Attack than Defense".into(),
    });
    let parts = [
        Some(word(way.into)),
        means,
        way.friendship.then(|| "by friendship".into()),
        way.held.map(|item| format!("holding {}", fold(item.key()))),
        known_move,
        way.move_type.map(|kind| format!("knowing a {kind} move")),
        stats,
        way.partner.map(|partner| format!("with {} in the party", word(partner))),
        way.night.map(|night| if night { "at night" } else { "by day" }.into()),
        way.female.map(|female| if female { "if female" } else { "if male" }.into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn of_move(Move { key, kind, category, power, accuracy, .. }: Move) -> Article {
    let power = power.map(|power| format!(", power {power}")).unwrap_or_default();
    let learners = Species::all().filter_map(|species| {
        let (_, level) = species.learnset().find(|&(own, _)| own == key)?;
        Some(format!("{} {level}", word(species)))
    });
    Article::new(fold(key), "move", format!("A {category} move of type {kind}{power}, accuracy {accuracy}%."))
        .with("learnt_by", learners)
}

fn of_item(item: Item) -> Article {
    let sold = match item.price() {
        Some(price) if kit::USUAL_STOCK.contains(&item) => {
            format!("In a shop's usual stock, for {price}.")
        }
        Some(price) => format!("A shop can sell it, for {price}."),
        None => "It has no price, so give it and do not sell it.".into(),
    };
    let held = if item.can_be_held() { "A Pokémon can hold it." } else { "No Pokémon can hold it." };
    let evolves = Species::all()
        .filter(|species| species.evolutions().flat_map(Evolution::items).any(|own| own == item));
    Article::new(fold(item.key()), "item", format!("{sold} {held}")).with("evolves", evolves.map(word))
}
