use serde::Serialize;

use super::Decimal;
use super::record::is_default;
use crate::catalog::{Method, PartOfDay, Rod};

/// The wild Pokémon of the tiles that carry its number, which counts from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Zone {
    pub name: String,
    /// The chance of an encounter at each step, up to 1.
    pub rate: Decimal,
    /// Its colour in the editor.
    pub color: i32,
    /// Each is equally likely.
    pub creatures: Vec<Encounter>,
}

/// A wild Pokémon and how it is met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Encounter {
    pub species: i32,
    pub min: i32,
    pub max: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub method: Option<Method>,
    #[serde(skip_serializing_if = "is_default")]
    pub time: Option<PartOfDay>,
    #[serde(skip_serializing_if = "is_default")]
    pub rod: Option<Rod>,
}
