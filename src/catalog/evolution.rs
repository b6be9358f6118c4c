use std::cmp::Ordering;

use super::{Item, Species};

/// The one way in which a species becomes another. All of its conditions must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evolution {
    pub into: Species,
    pub by: EvolveBy,
    /// The lowest level.
    pub level: Option<u8>,
    pub friendship: bool,
    /// Only at night, or only at any other time.
    pub night: Option<bool>,
    pub held: Option<Item>,
    /// It may be one that the species never learns in DreamMist, or that DreamMist lacks.
    pub known_move: Option<&'static str>,
    /// It must know a move of this type.
    pub move_type: Option<&'static str>,
    pub female: Option<bool>,
    pub attack_against_defense: Option<Ordering>,
    /// Another species that must be in the party.
    pub partner: Option<Species>,
}

/// What sets an evolution off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvolveBy {
    /// Gaining a level.
    Level,
    Item(Item),
    /// The Linking Cord.
    Trade,
    /// It is left behind by the species' other evolution.
    Shed,
}

impl Evolution {
    /// Reads an entry of the species table, such as `475,item=dawn-stone,gender=male`.
    pub(super) fn parse(entry: &'static str) -> Option<Self> {
        let mut parts = entry.split(',');
        let mut evolution = Self::by_level(Species::numbered(parts.next()?.parse().ok()?)?);
        for part in parts {
            match part.split_once('=').unwrap_or((part, "")) {
                ("item", key) => evolution.by = EvolveBy::Item(Item::with_key(key)?),
                ("trade", _) => evolution.by = EvolveBy::Trade,
                ("shed", _) => evolution.by = EvolveBy::Shed,
                ("level", level) => evolution.level = Some(level.parse().ok()?),
                ("friendship", _) => evolution.friendship = true,
                ("time", time) => evolution.night = Some(time == "night"),
                ("held", key) => evolution.held = Some(Item::with_key(key)?),
                ("move", key) => evolution.known_move = Some(key),
                ("move-type", kind) => evolution.move_type = Some(kind),
                ("gender", gender) => evolution.female = Some(gender == "female"),
                ("attack", "above") => evolution.attack_against_defense = Some(Ordering::Greater),
                ("attack", "below") => evolution.attack_against_defense = Some(Ordering::Less),
                ("attack", "equal") => evolution.attack_against_defense = Some(Ordering::Equal),
                ("partner", key) => evolution.partner = Some(Species::with_key(key)?),
                _ => return None,
            }
        }
        Some(evolution)
    }

    fn by_level(into: Species) -> Self {
        Self {
            into,
            by: EvolveBy::Level,
            level: None,
            friendship: false,
            night: None,
            held: None,
            known_move: None,
            move_type: None,
            female: None,
            attack_against_defense: None,
            partner: None,
        }
    }

    /// The items that it uses up.
    pub fn items(self) -> impl Iterator<Item = Item> {
        let used = match self.by {
            EvolveBy::Level => None,
            EvolveBy::Item(item) => Some(item),
            EvolveBy::Trade => Some(const { Item::known("linking-cord") }),
            EvolveBy::Shed => Some(super::kit::BALL),
        };
        used.into_iter().chain(self.held)
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;

    use super::{Evolution, EvolveBy, Item, Species};

    fn species(key: &str) -> Species {
        Species::with_key(key).unwrap()
    }

    fn to(key: &str) -> Evolution {
        Evolution::by_level(species(key))
    }

    #[test]
    fn each_kind_of_condition_is_read() {
        let by_item = |key| EvolveBy::Item(Item::known(key));
        let stronger = Some(Ordering::Greater);
        for (from, expected) in [
            ("bulbasaur", Evolution { level: Some(16), ..to("ivysaur") }),
            ("onix", Evolution { by: EvolveBy::Trade, held: Item::with_key("metal-coat"), ..to("steelix") }),
            ("eevee", Evolution { friendship: true, night: Some(false), ..to("espeon") }),
            ("eevee", Evolution { friendship: true, move_type: Some("fairy"), ..to("sylveon") }),
            ("gligar", Evolution { held: Item::with_key("razor-fang"), night: Some(true), ..to("gliscor") }),
            ("kirlia", Evolution { by: by_item("dawn-stone"), female: Some(false), ..to("gallade") }),
            ("combee", Evolution { level: Some(21), female: Some(true), ..to("vespiquen") }),
            ("tyrogue", Evolution { level: Some(20), attack_against_defense: stronger, ..to("hitmonlee") }),
            ("mantyke", Evolution { partner: Some(species("remoraid")), ..to("mantine") }),
            ("primeape", Evolution { known_move: Some("rage-fist"), ..to("annihilape") }),
            ("nincada", Evolution { by: EvolveBy::Shed, ..to("shedinja") }),
            ("nosepass", Evolution { by: by_item("thunder-stone"), ..to("probopass") }),
            ("pawmo", Evolution { friendship: true, ..to("pawmot") }),
            ("lechonk", Evolution { level: Some(18), ..to("oinkologne") }),
        ] {
            assert!(species(from).evolutions().any(|own| own == expected), "{from}: {expected:?}");
        }
    }

    #[test]
    fn regional_and_unusual_evolutions_are_missing() {
        for key in ["farfetchd", "corsola", "qwilfish", "linoone", "milcery", "bisharp", "gimmighoul"] {
            assert_eq!(species(key).evolutions().count(), 0, "{key}");
        }
    }
}
