use std::collections::HashMap;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

/// Deeper than any script that Mist can write, and shallow enough for the stack.
const MAX_DEPTH: usize = 300;

/// Any JSON value. Unlike `serde_json::Value` it keeps the order of fields, and holds a grid in four
/// bytes a tile.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(serde_json::Number),
    Text(String),
    /// An array of nothing but small whole numbers.
    Cells(Vec<u32>),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// A number that may have a fraction, and is written without one when it has none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Decimal(pub f64);

impl Json {
    pub fn parse(text: &str) -> serde_json::Result<Self> {
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.disable_recursion_limit();
        let json = Nested { depth: 0 }.deserialize(&mut parser)?;
        parser.end().map(|()| json)
    }

    /// A field of an object.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { number.as_f64() } else { None }
    }

    fn as_cell(&self) -> Option<u32> {
        let Self::Number(number) = self else { return None };
        number.as_u64()?.try_into().ok()
    }

    /// The entries of a [`Self::Cells`], each as a value of its own.
    pub fn numbers(cells: &[u32]) -> Vec<Self> {
        cells.iter().map(|&cell| Self::Number(cell.into())).collect()
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => value.serialize(serializer),
            Self::Number(value) => value.serialize(serializer),
            Self::Text(value) => value.serialize(serializer),
            Self::Cells(cells) => cells.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Object(fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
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
            let Some(item) = array.next_element_seed(inner)? else { return Ok(Json::Cells(cells)) };
            match item.as_cell() {
                Some(cell) => cells.push(cell),
                None => break Json::numbers(&cells).into_iter().chain([item]).collect::<Vec<_>>(),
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
