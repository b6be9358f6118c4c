//! Finds where two cities differ, as their JSON would.

use std::collections::{BTreeMap, BTreeSet};
use std::{fmt, mem};

use crate::catalog::{Layer, Term};
use crate::city::{City, FieldPath, Grid, Json, Map, Segment};

/// The lists whose entries take an `extra` of their own.
const LISTS_OF_OBJECTS: [&str; 5] = ["interiors", "npcs", "doors", "triggers", "story"];
const LONGEST_SHOWN: usize = 80;

/// A field that has the wrong value.
pub struct Difference {
    /// The city, map, person, door, trigger or step that has the field.
    pub(super) object: FieldPath,
    pub(super) field: String,
    /// All that the field should hold.
    pub(super) wanted: Json,
    /// The first value within it that differs, and that value in both cities.
    path: FieldPath,
    values: [String; 2],
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { path, values: [wanted, found], .. } = self;
        write!(out, "{path}: the city has {wanted}, and the source gives {found}")
    }
}

/// Holds the wanted city's JSON. Grids are nearly all of that, so they are left out and compared as they are.
pub struct Comparer(Json);

impl Comparer {
    /// Leaves the city as it was.
    pub fn new(wanted: &mut City) -> serde_json::Result<Self> {
        without_grids(wanted).map(Self)
    }

    pub fn differences(&self, wanted: &City, mut found: City) -> Vec<Difference> {
        let mut differences = Vec::new();
        let json = without_grids(&mut found).unwrap_or(Json::Null);
        compare_objects(&FieldPath::default(), &self.0, &json, &mut differences);
        for (index, (wanted, found)) in wanted.maps.iter().zip(&found.maps).enumerate() {
            differences
                .extend(Layer::ALL.iter().filter_map(|&layer| compare_grids(index, layer, wanted, found)));
        }
        differences
    }
}

fn without_grids(city: &mut City) -> serde_json::Result<Json> {
    let grids: Vec<_> = city.maps.iter_mut().map(|map| mem::take(&mut map.grids)).collect();
    let json = serde_json::to_string(city).and_then(|text| Json::parse(&text));
    city.maps.iter_mut().zip(grids).for_each(|(map, grids)| map.grids = grids);
    json
}

fn compare_objects(object: &FieldPath, wanted: &Json, found: &Json, differences: &mut Vec<Difference>) {
    let is_map = object.split_map().1.is_empty();
    for (field, wanted, found) in paired_fields(wanted, found).filter(|(_, wanted, found)| wanted != found) {
        let path = then_key(object, field);
        match (wanted, found) {
            _ if is_map && (field == "layers" || Layer::from_word(field).is_some()) => {}
            (Json::List(wanted), Json::List(found))
                if is_map && LISTS_OF_OBJECTS.contains(&field) && wanted.len() == found.len() =>
            {
                for (index, (wanted, found)) in wanted.iter().zip(found).enumerate() {
                    compare_objects(&path.index(index), wanted, found, differences);
                }
            }
            _ => differences.extend(first_difference(path, wanted, found).map(|(path, values)| Difference {
                object: object.clone(),
                field: field.into(),
                wanted: wanted.clone(),
                path,
                values,
            })),
        }
    }
}

/// Each field of either object, with `null` where one lacks it.
fn paired_fields<'a>(
    wanted: &'a Json,
    found: &'a Json,
) -> impl Iterator<Item = (&'a str, &'a Json, &'a Json)> {
    let [wanted, found] = [wanted, found].map(|json| match json {
        Json::Object(fields) => fields.iter().map(|(key, value)| (key.as_str(), value)).collect(),
        _ => BTreeMap::new(),
    });
    let keys: BTreeSet<&str> = wanted.keys().chain(found.keys()).copied().collect();
    let value = |fields: &BTreeMap<&str, &'a Json>, key| fields.get(key).copied().unwrap_or(&Json::Null);
    keys.into_iter().map(move |key| (key, value(&wanted, key), value(&found, key)))
}

fn first_difference(path: FieldPath, wanted: &Json, found: &Json) -> Option<(FieldPath, [String; 2])> {
    match (wanted, found) {
        _ if wanted == found => None,
        // Import reads both as a field that is not set.
        (Json::Null, Json::Text(text)) if text.is_empty() => None,
        (Json::Object(_), Json::Object(_)) => paired_fields(wanted, found)
            .find_map(|(key, wanted, found)| first_difference(then_key(&path, key), wanted, found)),
        (Json::List(wanted), Json::List(found)) if wanted.len() == found.len() => {
            let mut pairs = wanted.iter().zip(found).enumerate();
            pairs.find_map(|(index, (wanted, found))| first_difference(path.index(index), wanted, found))
        }
        _ => Some((path, [wanted, found].map(shown))),
    }
}

fn compare_grids(index: usize, layer: Layer, wanted: &Map, found: &Map) -> Option<Difference> {
    if wanted[layer].runs().eq(found[layer].runs()) {
        return None;
    }
    let mut tiles = wanted.bounds().points().enumerate();
    let (position, at) = tiles.find(|&(_, at)| wanted[layer].get(at) != found[layer].get(at))?;
    let cells = |grid: &Grid| Json::Cells(wanted.bounds().points().map(|at| grid.get(at)).collect());
    let object = FieldPath::map(index);
    let (field, holder, whole) = if Layer::PICTURE.contains(&layer) {
        let layers = Layer::PICTURE.map(|layer| (layer.word().into(), cells(&wanted[layer])));
        ("layers", object.key("layers"), Json::Object(layers.into()))
    } else {
        (layer.word(), object.clone(), cells(&wanted[layer]))
    };
    let values = [wanted, found].map(|map| format!("{} at {at}", map[layer].get(at)));
    Some(Difference {
        object,
        field: field.into(),
        wanted: whole,
        path: holder.item(layer.word(), position),
        values,
    })
}

fn then_key(path: &FieldPath, key: &str) -> FieldPath {
    FieldPath([&path.0[..], &[Segment::Key(key.to_owned().into())]].concat())
}

fn shown(json: &Json) -> String {
    let text = serde_json::to_string(json).unwrap_or_default();
    match (json, text.char_indices().nth(LONGEST_SHOWN)) {
        (Json::Null, _) => "nothing".into(),
        (_, Some((end, _))) => format!("{}…", &text[..end]),
        (_, None) => text,
    }
}

#[cfg(test)]
mod tests {
    use super::{City, Comparer, Layer, Map};
    use crate::city::{Npc, Point, Size};

    #[test]
    fn each_difference_has_its_path_and_both_values() {
        let room = Map { npcs: vec![Npc::default()], ..Map::empty(Size::new(6, 6)) };
        let mut wanted = City { maps: vec![room.clone(), room], ..City::default() };
        let mut found = wanted.clone();
        let comparer = Comparer::new(&mut wanted).unwrap();
        assert!(comparer.differences(&wanted, found.clone()).is_empty());

        found.author = "Ada".into();
        found.maps[1].npcs[0].story.after = Some("dawn".into());
        found.maps[1].spawn.y = 1;
        found.maps[1][Layer::Decor].set(Point::new(1, 2), 95);
        let lines: Vec<_> = comparer.differences(&wanted, found).iter().map(ToString::to_string).collect();
        assert_eq!(
            lines,
            [
                r#"author: the city has "", and the source gives "Ada""#,
                r#"interiors[0].npcs[0].story: the city has nothing, and the source gives {"after":"dawn"}"#,
                "interiors[0].spawn.y: the city has 3, and the source gives 1",
                "interiors[0].layers.decor[13]: the city has 0 at 1,2, and the source gives 95 at 1,2",
            ]
        );
    }
}
