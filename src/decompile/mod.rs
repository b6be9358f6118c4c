//! From a City back to Mist.
//!
//! A draft says what Mist has words for, and leaves out what the compiler may work out by itself. The caller
//! lowers it and hands back the city that this gives. Each difference then becomes a correction for the next
//! draft: a `spawn` or an `id` is spelt out, and anything else is set with `extra`. So no writer here need
//! foresee every odd city: it only must not write what the compiler would refuse.

mod canonical;
mod cast;
mod compare;
mod conditions;
mod corrections;
mod declaration;
mod doors;
mod excerpts;
mod exits;
mod files;
mod literals;
mod looks;
mod maps;
mod names;
mod node;
mod paint;
mod people;
mod scripts;
mod slug;
mod staffed;
mod story;
mod survey;
mod trainers;
mod triggers;
mod zones;

pub use canonical::normalize;
use compare::Comparer;
pub use compare::Difference;
use corrections::Corrections;
pub use excerpts::{KnownNames, Part, excerpts};
use files::Attachments;
pub use files::{Arrangement, File};
use names::Names;
use staffed::Staffed;
use survey::Survey;

use crate::catalog::limits;
use crate::city::{City, FieldPath, OUTSIDE, TILESETS};

/// Writes ever closer drafts of one city.
pub struct Decompiler {
    city: City,
    names: Names,
    surveys: Vec<Survey>,
    comparer: Comparer,
    corrections: Corrections,
}

/// What the writers of one draft share.
struct Draft<'a> {
    city: &'a City,
    names: &'a Names,
    surveys: &'a [Survey],
    corrections: &'a Corrections,
    staffed: Staffed,
    attachments: Attachments<'a>,
}

impl Decompiler {
    /// Fails, with the reason, for a city that no Mist can describe.
    pub fn new(mut city: City) -> Result<Self, String> {
        refuse_sizes(&city)?;
        canonical::normalize(&mut city);
        let names = Names::of(&city);
        let mut resolved = city.clone();
        resolved.resolve_sheets();
        let surveys = Survey::of_all(&resolved, &names);
        let comparer = Comparer::new(&mut city).map_err(|error| format!("as imported it is {error}"))?;
        // The compiler lists the sheets that it paints from by itself.
        let listed = resolved.maps[OUTSIDE].extra.remove(TILESETS);
        resolved.number_sheets();
        if resolved.maps[OUTSIDE].extra.get(TILESETS) == listed.as_ref() {
            city.maps[OUTSIDE].extra.remove(TILESETS);
        }
        Ok(Self { city, names, surveys, comparer, corrections: Corrections::default() })
    }

    /// The main file comes first.
    pub fn draft(&self, arrangement: &Arrangement) -> Vec<File> {
        let Self { city, names, surveys, corrections, .. } = self;
        let attachments = Attachments::new(arrangement);
        Draft { city, names, surveys, corrections, staffed: self.staffed(), attachments }.files()
    }

    /// How the city that a draft gives differs from the one that is wanted.
    pub fn compare(&self, mut lowered: City) -> Vec<Difference> {
        canonical::spell_out_arrivals(&mut lowered);
        self.comparer.differences(&self.city, lowered)
    }

    /// Says whether the next draft will be any different.
    pub fn correct(&mut self, differences: &[Difference]) -> bool {
        let first_staffed = self.staffed().first_room;
        self.corrections.learn(differences, first_staffed)
    }

    fn staffed(&self) -> Staffed {
        Staffed::find(&self.city, &self.names, &self.surveys, self.corrections.written_maps)
    }
}

fn refuse_sizes(city: &City) -> Result<(), String> {
    if !(1..=limits::MAPS_HANDLED).contains(&city.maps.len()) {
        return Err(format!("it has {} maps, and Mist takes 1 to {}", city.maps.len(), limits::MAPS_HANDLED));
    }
    let fits = |side| limits::MAP_SIDE.contains(&side);
    match city.maps.iter().position(|map| !fits(map.size.width) || !fits(map.size.height)) {
        Some(index) => {
            let (map, sides) = (&city.maps[index], limits::MAP_SIDE);
            let place = Some(FieldPath::map(index).to_string()).filter(|path| !path.is_empty());
            Err(format!(
                "{} ({}) is {} tiles, and each side of a map in Mist is from {} to {}",
                place.as_deref().unwrap_or("the outside map"),
                literals::string(&map.name),
                map.size,
                sides.start(),
                sides.end()
            ))
        }
        None => Ok(()),
    }
}
