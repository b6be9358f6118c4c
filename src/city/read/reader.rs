use std::ops::RangeInclusive;

use super::{Dropped, Repair, RepairKind};
use crate::catalog::Term;
use crate::city::{Decimal, Extra, FieldPath, Json, Point, Segment};

/// A value that can be read from JSON. `None` means that it was reported and is left out.
pub trait Read: Sized {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self>;
}

/// An object that is read a field at a time.
pub trait Fields {
    /// The fields that the format requires and import does not make up.
    const REQUIRED: &[&str] = &[];
    /// Whether import drops the fields that it does not know.
    const DROPS_UNKNOWN: bool = false;

    /// Reads one field, and says whether it knows it.
    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool;

    /// Whether import takes a field as it is, whatever it holds.
    fn takes_unseen(_key: &str) -> bool {
        false
    }

    /// Where the fields are kept that the model does not have, or cannot hold all of.
    fn extra(&mut self) -> Option<&mut Extra> {
        None
    }
}

/// Knows where in the JSON it is, and collects the repairs.
#[derive(Default)]
pub struct Reader {
    path: FieldPath,
    pub(super) repairs: Vec<Repair>,
    pub(super) dropped: Dropped,
    /// How many unknown fields had nowhere to be kept.
    skipped: usize,
}

impl Reader {
    pub(super) fn report(&mut self, kind: RepairKind) {
        self.repairs.push(Repair { path: self.path.clone(), kind });
    }

    pub(super) fn report_at(&mut self, key: &'static str, kind: RepairKind) {
        self.repairs.push(Repair { path: self.path.key(key), kind });
    }

    pub(super) fn replaced(&mut self, problem: impl Into<String>, outcome: &'static str) {
        self.report(RepairKind::Replaced { problem: problem.into(), outcome });
    }

    pub(super) fn mistyped<T>(&mut self, expected: impl Into<String>) -> Option<T> {
        self.report(RepairKind::Mistyped { expected: expected.into() });
        None
    }

    pub(super) fn within<T>(&mut self, key: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.path.0.push(Segment::Key(key.to_owned().into()));
        let value = read(self);
        self.path.0.pop();
        value
    }

    /// Reads into a slot, which keeps its value if the JSON is of the wrong kind.
    pub(super) fn put<T: Read>(&mut self, slot: &mut T, json: &Json) {
        if let Some(value) = T::read(json, self) {
            *slot = value;
        }
    }

    pub(super) fn required<T: Read>(&mut self, object: &Json, key: &'static str) -> Option<T> {
        let Some(json) = object.get(key) else {
            self.report_at(key, RepairKind::Missing);
            return None;
        };
        self.within(key, |reader| T::read(json, reader))
    }

    pub(super) fn clamp(&mut self, value: i32, range: RangeInclusive<i32>) -> i32 {
        let clamped = value.min(*range.end()).max(*range.start());
        self.changed(value.into(), clamped.into());
        clamped
    }

    pub(super) fn changed(&mut self, found: f64, becomes: f64) {
        if found != becomes {
            self.report(RepairKind::Clamped { found, becomes });
        }
    }

    pub(super) fn put_clamped(&mut self, slot: &mut i32, json: &Json, range: RangeInclusive<i32>) {
        if let Some(value) = i32::read(json, self) {
            *slot = self.clamp(value, range);
        }
    }

    /// Reports the fields that are left out, each with what import makes of that.
    pub(super) fn defaults(&mut self, object: &Json, fields: &[(&'static str, &'static str)]) {
        for &(key, outcome) in fields.iter().filter(|(key, _)| object.get(key).is_none()) {
            self.report_at(key, RepairKind::Defaulted { outcome });
        }
    }

    pub(super) fn field<T: Fields>(&mut self, target: &mut T, key: &str, json: &Json) {
        self.within(key, |reader| {
            let losses = |reader: &Self| reader.repairs.len() + reader.skipped;
            let before = losses(reader);
            let is_known = target.set(key, json, reader);
            if is_known && (losses(reader) == before || !T::takes_unseen(key)) {
                return;
            }
            if !is_known && T::DROPS_UNKNOWN {
                reader.report(RepairKind::UnknownField);
            }
            match target.extra() {
                Some(extra) => drop(extra.insert(key.into(), json.clone())),
                None => reader.skipped += 1,
            }
        });
    }

    /// Reads an object's fields over those of `target`.
    pub(super) fn object<T: Fields>(&mut self, json: &Json, mut target: T) -> Option<T> {
        let Json::Object(fields) = json else { return self.mistyped("an object") };
        for &key in T::REQUIRED.iter().filter(|key| json.get(key).is_none()) {
            self.report_at(key, RepairKind::Missing);
        }
        fields.iter().for_each(|(key, value)| self.field(&mut target, key, value));
        Some(target)
    }

    pub(super) fn list<T>(
        &mut self,
        json: &Json,
        mut read: impl FnMut(&Json, &mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let numbers;
        let items = match json {
            Json::List(items) => items,
            Json::Cells(cells) => {
                numbers = Json::numbers(cells);
                &numbers
            }
            _ => return self.mistyped("an array"),
        };
        let mut kept = Vec::new();
        for (index, item) in items.iter().enumerate() {
            self.path.0.push(Segment::Index(index));
            let value = read(item, self);
            self.path.0.pop();
            match value {
                Some(value) => kept.push(value),
                None => self.dropped.0.entry(self.path.clone()).or_default().push(index),
            }
        }
        Some(kept)
    }
}

/// Implements [`Read`] for objects that need nothing but their fields.
macro_rules! read_by_fields {
    ($($object:ty),*) => {$(
        impl Read for $object {
            fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
                reader.object(json, Self::default())
            }
        }
    )*};
}
pub(super) use read_by_fields;

read_by_fields!(Point);

impl Fields for Point {
    const REQUIRED: &[&str] = &["x", "y"];

    fn set(&mut self, key: &str, json: &Json, reader: &mut Reader) -> bool {
        match key {
            "x" => reader.put(&mut self.x, json),
            "y" => reader.put(&mut self.y, json),
            _ => return false,
        }
        true
    }
}

impl Read for String {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        json.as_str().map(Self::from).or_else(|| reader.mistyped("a string"))
    }
}

impl Read for bool {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        if let Json::Bool(value) = *json { Some(value) } else { reader.mistyped("true or false") }
    }
}

impl Read for Decimal {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        json.as_f64().map(Self).or_else(|| reader.mistyped("a number"))
    }
}

impl Read for i32 {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        let whole = json.as_f64().filter(|number| number.fract() == 0.0);
        whole.map(|number| number as Self).or_else(|| reader.mistyped("a whole number"))
    }
}

impl<T: Term> Read for T {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        json.as_str().and_then(T::from_word).or_else(|| {
            let words: Vec<_> = T::words().map(|word| format!("\"{word}\"")).collect();
            reader.mistyped(format!("one of {}", words.join(", ")))
        })
    }
}

/// `null` and `""` both mean that an optional field is not set.
impl<T: Read> Read for Option<T> {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        if *json == Json::Null || json.as_str() == Some("") {
            Some(None)
        } else {
            T::read(json, reader).map(Some)
        }
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(json: &Json, reader: &mut Reader) -> Option<Self> {
        reader.list(json, T::read)
    }
}
