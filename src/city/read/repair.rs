use crate::city::FieldPath;

/// Something in a city's JSON that DreamMist would not take as written.
#[derive(Debug)]
pub struct Repair {
    pub path: FieldPath,
    pub kind: RepairKind,
}

/// What is wrong with a value. Texts are fragments of a sentence, such as "a number".
#[derive(Debug)]
pub enum RepairKind {
    /// The whole import fails for want of this.
    Fatal {
        expected: &'static str,
    },
    /// A field that the format requires, and that import makes up.
    Defaulted {
        outcome: &'static str,
    },
    /// A field that the format requires, and that import does not make up.
    Missing,
    Mistyped {
        expected: String,
    },
    Clamped {
        found: f64,
        becomes: f64,
    },
    Replaced {
        problem: String,
        outcome: &'static str,
    },
    UnknownField,
}
