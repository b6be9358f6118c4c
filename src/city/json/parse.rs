//! From text to [`Json`].

use std::collections::HashMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use super::Json;

/// Deeper than any script that Mist can write, and shallow enough for the stack.
const MAX_DEPTH: usize = 300;

impl Json {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.disable_recursion_limit();
        let json = Nested { depth: 0 }.deserialize(&mut parser)?;
        parser.end().map(|()| json)
    }
}

/// Reads one value, and knows how deep it lies.
#[derive(Clone, Copy)]
struct Nested {
    depth: usize,
}

impl Nested {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == MAX_DEPTH {
            return Err(E::custom(format_args!("nested more than {MAX_DEPTH} deep")));
        }
        Ok(Self { depth: self.depth + 1 })
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Json;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Nested {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(serde_json::Number::from_f64(value).map_or(Json::Null, Json::Number))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Json, A::Error> {
        let inner = self.deeper()?;
        let mut cells = Vec::new();
        let mut items = loop {
            match array.next_element_seed(EntryOf(inner))? {
                None => return Ok(Json::Cells(cells)),
                Some(Entry::Cell(cell)) => cells.push(cell),
                Some(Entry::Other(item)) => {
                    break Json::numbers(&cells).into_iter().chain([*item]).collect::<Vec<_>>();
                }
            }
        };
        while let Some(item) = array.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let inner = self.deeper()?;
        let (mut fields, mut positions) = (Vec::<(String, Json)>::new(), HashMap::new());
        while let Some(key) = object.next_key::<String>()? {
            let value = object.next_value_seed(inner)?;
            // As in JavaScript, a name that comes again keeps its place and takes the last value.
            let position = *positions.entry(key.clone()).or_insert(fields.len());
            match fields.get_mut(position) {
                Some((_, earlier)) => *earlier = value,
                None => fields.push((key, value)),
            }
        }
        Ok(Json::Object(fields))
    }
}

/// An entry of an array that may yet be a grid. Nearly all of a city is such entries, and making a whole
/// [`Json`] of each would double the time to read it.
enum Entry {
    Cell(u32),
    Other(Box<Json>),
}

impl Entry {
    fn other(json: Json) -> Self {
        Self::Other(Box::new(json))
    }
}

/// Reads a cell itself, and leaves anything else to [`Nested`].
struct EntryOf(Nested);

impl<'de> DeserializeSeed<'de> for EntryOf {
    type Value = Entry;

    fn deserialize<D: de::Deserializer<'de>>(self, deserializer: D) -> Result<Entry, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for EntryOf {
    type Value = Entry;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.expecting(out)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Entry, E> {
        match u32::try_from(value) {
            Ok(cell) => Ok(Entry::Cell(cell)),
            Err(_) => self.0.visit_u64(value).map(Entry::other),
        }
    }

    fn visit_unit<E: de::Error>(self) -> Result<Entry, E> {
        self.0.visit_unit().map(Entry::other)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Entry, E> {
        self.0.visit_bool(value).map(Entry::other)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Entry, E> {
        self.0.visit_i64(value).map(Entry::other)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Entry, E> {
        self.0.visit_f64(value).map(Entry::other)
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Entry, E> {
        self.0.visit_str(value).map(Entry::other)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, array: A) -> Result<Entry, A::Error> {
        self.0.visit_seq(array).map(Entry::other)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Entry, A::Error> {
        self.0.visit_map(object).map(Entry::other)
    }
}

#[cfg(test)]
mod tests {
    use super::{Json, MAX_DEPTH};

    #[test]
    fn small_whole_numbers_are_cells() {
        assert_eq!(Json::parse("[0, 7, 4294967295]").ok(), Some(Json::Cells(vec![0, 7, u32::MAX])));
        assert_eq!(Json::parse("[]").ok(), Some(Json::Cells(Vec::new())));
    }

    #[test]
    fn any_other_entry_makes_a_list_and_loses_nothing() -> serde_json::Result<()> {
        for other in ["4294967296", "-1", "1.5", "null", "true", r#""a\n""#, "[3]", r#"{"a":[4]}"#] {
            for text in [format!("[{other}]"), format!("[1,2,{other},5]")] {
                let json = Json::parse(&text)?;
                assert!(matches!(json, Json::List(_)), "{text}");
                assert_eq!(serde_json::to_string(&json)?, text);
            }
        }
        Ok(())
    }

    #[test]
    fn arrays_count_towards_the_depth() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert!(Json::parse(&nested(MAX_DEPTH)).is_ok());
        assert!(Json::parse(&nested(MAX_DEPTH + 1)).is_err());
    }
}
