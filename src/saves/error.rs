use std::ops::Range;

use super::text::{MOST_SLOTS, VERSION};
use crate::diagnostic::{Code, Diagnostic, Mistake, quoted};
use crate::source::Span;

/// A lock file that cannot be trusted. Going on without it would reshuffle players' saves.
#[derive(Debug)]
pub enum LockError {
    Conflict { at: Range<usize> },
    Malformed { cause: String, at: Range<usize> },
    OtherVersion(u32),
    TooManyPeople,
    SharedIndex { map: String, index: usize, people: [String; 2] },
    SameMapTwice(String),
}

const RESTORE: &str =
    "restore it from version control, or delete it to have it made again from the compiled city";

impl Mistake for LockError {
    /// `file` is all of the lock file.
    fn at(self, file: Span) -> Diagnostic {
        let error =
            |at: Range<usize>, message: String| Diagnostic::new(Code::BadLock, file.part(at), message);
        match self {
            Self::Conflict { at } => error(at, "the lock file has a merge conflict".into())
                .help("keep the side that players have; the next compile adds what the other side had"),
            Self::Malformed { cause, at } => {
                error(at, format!("the lock file cannot be read: {cause}")).help(RESTORE)
            }
            Self::OtherVersion(version) => error(
                0..0,
                format!("the lock file has version {version}, and this mistc reads version {VERSION}"),
            )
            .help("install a newer mistc"),
            Self::TooManyPeople => {
                error(0..0, format!("the indices in the lock file add up to more than {MOST_SLOTS}"))
                    .help(RESTORE)
            }
            Self::SharedIndex { map, index, people: [first, second] } => {
                let message = format!(
                    "the lock file gives index {index} of {} to both {first} and {second}",
                    quoted(&map)
                );
                error(0..0, message)
                    .help("delete the line of the one that players have not met, who then gets a new index")
            }
            Self::SameMapTwice(map) => {
                error(0..0, format!("the lock file has the map {} twice", quoted(&map)))
                    .help("keep the one that players have")
            }
        }
    }
}
