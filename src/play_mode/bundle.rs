//! All that play mode needs of a game, as one text that a page can carry.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use crate::city::{City, Json, Labels, read};
use crate::engine::State;

/// A game that is ready to be played.
pub struct Bundle {
    pub(super) city: City,
    pub(super) names: Names,
    /// The states that play can start from.
    pub(super) checkpoints: Vec<State>,
}

/// The [`Labels`] by which a part is known again in a later version of its game.
#[derive(Deserialize, Serialize)]
pub(super) struct Names {
    pub maps: Vec<String>,
    pub steps: Vec<String>,
    pub npcs: Vec<Vec<Option<String>>>,
    pub triggers: Vec<Vec<String>>,
}

impl Bundle {
    /// `city` is as import leaves it.
    pub fn pack(city: &City, labels: &Labels, checkpoints: &[State]) -> Option<String> {
        let Labels { maps, steps, npcs, triggers, .. } = labels.clone();
        let mut bytes = postcard::to_stdvec(&(Names { maps, steps, npcs, triggers }, checkpoints)).ok()?;
        city.write(&mut bytes).ok()?;
        // An editor packs the game after every key.
        let mut packed = DeflateEncoder::new(Vec::new(), Compression::fast());
        packed.write_all(&bytes).ok()?;
        Some(STANDARD.encode(packed.finish().ok()?))
    }

    pub(super) fn unpack(text: &str) -> Option<Self> {
        let mut bytes = Vec::new();
        DeflateDecoder::new(&STANDARD.decode(text).ok()?[..]).read_to_end(&mut bytes).ok()?;
        let ((names, checkpoints), json) = postcard::take_from_bytes(&bytes).ok()?;
        let city = read::import(&Json::parse(str::from_utf8(json).ok()?).ok()?).city;
        Some(Self { city, names, checkpoints })
    }
}
