//! The shapes of the two tables.

/// Declares [`Keyword`](super::Keyword). A row reads: variant, word, the blocks that it stands in, its
/// arguments (`[…]` may be left out), and what its own block holds.
macro_rules! statements {
    ($($(#[doc = $doc:literal])+
       $variant:ident $word:literal in [$($context:ident),*] ($($argument:tt),*) $(holds $holds:ident)?;)*) => {
        /// What a statement is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Keyword {
            $($(#[doc = $doc])+ $variant,)*
            /// One of the catalog's.
            Brush(BrushId),
        }

        /// A keyword's position in the table.
        enum Position { $($variant),* }

        impl Keyword {
            /// All but the catalog's.
            pub const IN_TABLE: &[Self] = &[$(Self::$variant),*];

            /// Its bit in a set of keywords. The catalog's brushes come last, and share one for each kind.
            pub(super) const fn bit(self) -> usize {
                match self {
                    $(Self::$variant => Position::$variant as usize,)*
                    Self::Brush(brush) => Self::IN_TABLE.len() + brush.kind() as usize,
                }
            }

            pub fn row(self) -> &'static StatementRow {
                static ROWS: &[StatementRow] = &[$(StatementRow {
                    word: $word,
                    stands_in: &[$(Context::$context),*],
                    arguments: &[$(statements!(@argument $argument)),*],
                    holds: [$(Context::$holds,)? Context::Nothing][0],
                    doc: concat!($($doc),+),
                }),*];
                if let Self::Brush(brush) = self { StatementRow::of_brush(brush) } else { &ROWS[self.bit()] }
            }

            pub(super) fn with_word(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)* _ => BrushId::named(word).map(Self::Brush) }
            }
        }
    };
    (@argument [$field:ident]) => { Argument { field: Field::$field, optional: true } };
    (@argument $field:ident) => { Argument { field: Field::$field, optional: false } };
}

/// Declares [`Field`](super::Field), its [`Value`](super::Value) and its typed key. A row reads: variant,
/// word, usage, the type of its value and the phrase that binds it. An option goes on with the statements
/// that take it, and an argument that may be left out with the test of whether it comes next.
macro_rules! fields {
    ($($(#[doc = $doc:literal])+
       $variant:ident $word:literal $usage:literal: $value:ty = $phrase:expr
       $(, on $on:expr)? $(, if $is_next:expr)? $(, repeats $repeats:literal)?;)*) => {
        /// An argument or an option.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Field { $($(#[doc = $doc])+ $variant),* }

        /// The value of a [`Field`].
        #[derive(Clone, Debug)]
        pub enum Value { $($variant($value)),* }

        impl Value {
            pub fn field(&self) -> Field {
                match self { $(Self::$variant(_) => Field::$variant),* }
            }
        }

        /// A typed key for each [`Field`]: `statement.value(key::Facing)` is a direction.
        #[allow(dead_code, reason = "a flag has no value to ask for")]
        pub mod key {
            $(#[derive(Clone, Copy)] $(#[doc = $doc])+ pub struct $variant;)*
        }

        $(impl Key for key::$variant {
            type Value = $value;
            const FIELD: Field = Field::$variant;

            fn pick(value: &Value) -> Option<&$value> {
                if let Value::$variant(value) = value { Some(value) } else { None }
            }
        })*

        impl Field {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn row(self) -> &'static FieldRow {
                static ROWS: &[FieldRow] = &[$(FieldRow {
                    word: $word,
                    usage: $usage,
                    on: [$($on,)? Keywords::NONE][0],
                    repeats: [$($repeats,)? false][0],
                    is_next: [$($is_next,)? (|_| true) as fn(&Binder) -> bool][0],
                    doc: concat!($($doc),+),
                }),*];
                &ROWS[self as usize]
            }

            /// Reads its value, or reports what is there instead.
            pub(in crate::ast) fn bind(self, binder: &mut Binder) -> Option<Value> {
                match self { $(Self::$variant => $phrase(binder).map(Value::$variant)),* }
            }
        }
    };
}

pub(super) use {fields, statements};
