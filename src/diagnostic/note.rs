/// Something that a command has done, or that its user should know, and that is no fault of the game. A note
/// never fails a run.
#[derive(Clone, Debug)]
pub struct Note {
    pub kind: NoteKind,
    pub file: String,
    /// The line and the column, both counted from 1.
    pub position: Option<(usize, usize)>,
    pub message: String,
}

/// What a note is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// `fix` has made an edit.
    Fixed,
    /// A file that mistc did not write has been kept under another name.
    Kept,
    /// The lock file has been written, or is behind the source.
    Lock,
    /// Players' saves may not carry over.
    Saves,
    /// The city is larger than DreamMist's site stores.
    Unpublishable,
}

impl Note {
    pub fn new(kind: NoteKind, file: impl Into<String>, message: impl Into<String>) -> Self {
        Self { kind, file: file.into(), position: None, message: message.into() }
    }

    /// "town.mist:3:43"
    pub fn place(&self) -> String {
        match self.position {
            Some((line, column)) => format!("{}:{line}:{column}", self.file),
            None => self.file.clone(),
        }
    }
}

impl NoteKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Kept => "kept",
            Self::Lock => "lock",
            Self::Saves => "saves",
            Self::Unpublishable => "unpublishable",
        }
    }

    /// The short report leaves these out, so that it stays empty when all goes as usual.
    pub fn is_routine(self) -> bool {
        matches!(self, Self::Lock | Self::Unpublishable)
    }
}
