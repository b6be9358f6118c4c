/// What playing a game has shown of its main story.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verdict {
    /// It can be finished from every state that a player can get into.
    Safe,
    /// It can be finished, but a player can lose that for good.
    Softlock,
    Unfinishable,
    /// The search ran out of budget.
    Undecided,
    /// Errors left no whole city to play.
    #[default]
    NotRun,
}

impl serde::Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Softlock => "softlock",
            Self::Unfinishable => "unfinishable",
            Self::Undecided => "undecided",
            Self::NotRun => "not_run",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Safe => "the story can be finished whatever the player does",
            Self::Softlock => "the story can be finished, but a player can get stuck",
            Self::Unfinishable => "the story cannot be finished",
            Self::Undecided => "it is not proved that the story can always be finished",
            Self::NotRun => "the story was not played",
        }
    }
}
