use super::{City, Npc, Point, Rect};
use crate::catalog::{Dir, FieldMove, Role, Species, fold};

/// What an author calls the parts of a city: their names in the source, or else their titles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    pub maps: Vec<String>,
    pub steps: Vec<String>,
    pub zones: Vec<String>,
    /// For each map, a label or nothing for each of its `npcs`.
    pub npcs: Vec<Vec<Option<String>>>,
    pub triggers: Vec<Vec<String>>,
    /// For each map of a source, its marks and what else has a name by `as`.
    pub marks: Vec<Vec<(String, Rect)>>,
    /// For each map of a source, the side and the edge tiles of each exit. A city's JSON has no exits.
    pub exits: Option<Vec<Vec<(Dir, Rect)>>>,
}

impl Labels {
    /// The position among its map's exits of the one that a tile belongs to.
    pub fn exit_at(&self, map: usize, at: Point) -> Option<usize> {
        self.exits.as_ref()?[map].iter().position(|(_, tiles)| tiles.contains(at))
    }

    pub fn from_titles(city: &City) -> Self {
        let titled = |npc: &Npc| (!npc.sprite.is_empty() && !npc.name.is_empty()).then(|| npc.name.clone());
        Self {
            exits: None,
            marks: Vec::new(),
            maps: city.maps.iter().map(|map| map.name.clone()).collect(),
            steps: city.story.iter().map(|step| step.name.clone()).collect(),
            zones: city.zones.iter().map(|zone| zone.name.clone()).collect(),
            npcs: city.maps.iter().map(|map| map.npcs.iter().map(titled).collect()).collect(),
            triggers: city
                .maps
                .iter()
                .map(|map| map.triggers.iter().map(|trigger| trigger.name.clone()).collect())
                .collect(),
        }
    }
}

impl Npc {
    /// "the Cut tree", "the `potion`" or "the sign", for whatever has no name.
    pub fn describe(&self) -> String {
        let species = self
            .creature
            .as_ref()
            .map(|creature| Species::numbered(creature.species).map_or("Pokémon", Species::name));
        match (self.role, species, &self.gift) {
            (Role::Obstacle, ..) => match self.field.unwrap_or_default() {
                FieldMove::Cut => "the Cut tree".into(),
                FieldMove::Smash => "the Rock Smash rock".into(),
                FieldMove::Strength => "the Strength boulder".into(),
            },
            (Role::Item, _, Some(gift)) => format!("the `{}`", fold(&gift.item)),
            (Role::Item, ..) => "the item".into(),
            (_, Some(species), _) => format!("the {species}"),
            _ if self.sprite.is_empty() => "the sign".into(),
            _ => "the person".into(),
        }
    }
}
