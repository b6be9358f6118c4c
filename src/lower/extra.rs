//! The `extra` option, which replaces a field after lowering.

use std::collections::HashMap;
use std::rc::Rc;

use super::Context;
use super::error::OptionError;
use crate::ast::{Statement, key};
use crate::city::Json;
use crate::city::read::{Fields, import_field};
use crate::source::Span;

/// The JSON of each `extra` that could be read, by the span of its text.
pub type Extras = HashMap<Span, ExtraJson>;

/// A value and its size in bytes. Many `extra`s may share one file.
pub type ExtraJson = Rc<(Json, usize)>;

/// The JSON is written out as it is given. It is also read into the model, as import would read it, so
/// that the checks see the game that is written.
pub fn apply<T: Fields>(cx: &mut Context, statement: &Statement, target: &mut T) {
    let mut given: HashMap<&str, Span> = HashMap::new();
    for extra in statement.all(key::Extra) {
        let (field, text) = (&extra.value.field, extra.value.text.span);
        if let Some(first) = given.insert(&field.value, field.span) {
            cx.report(field.span, OptionError::SameExtraTwice { first });
        }
        let Some((json, bytes)) = cx.extras.get(&text).map(Rc::as_ref) else { continue };
        if cx.copy_text(*bytes, text).is_none() {
            return;
        }
        for repair in import_field(target, &field.value, json) {
            cx.repairs.push((extra.span, repair));
        }
        if let Some(fields) = target.extra() {
            fields.insert(field.value.clone(), json.clone());
        }
    }
}
