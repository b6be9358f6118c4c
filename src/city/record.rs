//! Writing the objects whose fields an author can replace with `extra`.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Json;

/// Fields that are written exactly as given, in place of the model's own of the same name.
pub type Extra = BTreeMap<String, Json>;

/// An object being written. The first error is kept for [`Self::end`], so that fields can be chained.
pub(super) struct Record<'a, S: Serializer> {
    object: Result<S::SerializeMap, S::Error>,
    extra: &'a Extra,
}

impl<'a, S: Serializer> Record<'a, S> {
    pub fn new(serializer: S, extra: &'a Extra) -> Self {
        Self { object: serializer.serialize_map(None), extra }
    }

    pub fn always(mut self, key: &str, value: &impl Serialize) -> Self {
        if !self.extra.contains_key(key) {
            self.object =
                self.object.and_then(|mut object| object.serialize_entry(key, value).map(|()| object));
        }
        self
    }

    /// Leaves the field out while it has its default.
    pub fn when_set<T: Serialize + Default + PartialEq>(self, key: &str, value: &T) -> Self {
        if is_default(value) { self } else { self.always(key, value) }
    }

    pub fn end(self) -> Result<S::Ok, S::Error> {
        let mut object = self.object?;
        self.extra.iter().try_for_each(|(key, value)| object.serialize_entry(key, value))?;
        object.end()
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
