//! What import gives a zone, and a city, that leave things out.

pub const RATE_ON_IMPORT: f64 = 0.1;
/// Green.
pub const COLOR_ON_IMPORT: i32 = 0x2e_cc40;

/// The one zone of a city that has no `zones`.
pub const DEFAULT_NAME: &str = "Tall grass";
pub const DEFAULT_RATE: f64 = 0.12;
/// Each species with its lowest and highest level.
pub const DEFAULT_SPECIES: [(i32, i32, i32); 4] = [(263, 2, 4), (265, 2, 4), (261, 3, 4), (280, 3, 5)];
