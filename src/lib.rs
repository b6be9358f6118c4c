//! The compiler for Mist, a small language for DreamMist games.
//!
//! There is one way through, and [`analyze`] takes it:
//!
//! 1. `source` decodes the files, which come from a [`Loader`].
//! 2. `syntax` parses each into a lossless tree of statements, knowing no keyword.
//! 3. `ast` binds the statements to the vocabulary, which gives them typed values, and expands definitions.
//! 4. `desugar` rewrites the short forms, and `resolve` finds what each name is declared as.
//! 5. `lower` lays out the region and paints the maps. That gives a `city`, and the origin of each part.
//! 6. `check` looks for mistakes in the city alone, so a `.city.json` gets the same checks.
//! 7. `prove` proves that the city's story can be finished, or shows how a player gets stuck.
//! 8. `analysis` traces each finding back to its source, and `diagnostic` renders the report.
//! 9. As the city is written, `saves` gives its parts the keys that players' saves have for them.
//!
//! No stage stops at an error: each reports it, leaves a hole and goes on. Only [`cli`] touches the
//! disk, the terminal or the environment.
//!
//! ```
//! use mistc::{Format, Input, MemoryLoader, Settings, analyze};
//!
//! let mut files = MemoryLoader::default();
//! files.insert("town.mist", "city town 12x10 { border tree }");
//! let analysis = analyze(Input::File("town.mist".as_ref()), &files, &Settings::default());
//! assert!(analysis.is_ok(), "{}", analysis.report(Format::Human));
//!
//! let mut json = Vec::new();
//! analysis.write_city(&mut json)?;
//! assert!(json.starts_with(br#"{"v":1,"id":"town-"#));
//! # Ok::<(), std::io::Error>(())
//! ```

mod analysis;
mod ast;
mod autotile;
#[doc(hidden)]
pub mod battle;
#[allow(missing_docs, reason = "only the hidden `engine` exports any of it")]
mod catalog;
mod check;
#[allow(missing_docs, reason = "only the hidden `engine` exports any of it")]
mod city;
#[doc(hidden)]
pub mod cli;
mod decompile;
mod desugar;
mod diagnostic;
mod diff;
mod duel;
#[doc(hidden)]
pub mod engine;
mod generate;
#[cfg(test)]
mod generated;
mod lookup;
mod lower;
#[path = "../lsp/mod.rs"]
mod lsp;
mod os;
#[doc(hidden)]
pub mod play_mode;
mod playtest;
mod preview;
mod prove;
mod resolve;
mod saves;
mod seal;
mod source;
mod syntax;
mod translate;

pub use analysis::{Analysis, Input, Settings, analyze};
#[doc(hidden)]
pub use analysis::{INVARIANTS, analyze_in_stages, lower};
pub use diagnostic::render::Format;
pub use source::{Loader, MemoryLoader};
