//! The fields in which two objects differ, under the words that Mist has for them.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Value, json};

const LONGEST_SHOWN: usize = 40;

/// A value of the city's JSON, before and after. What is unset is `null`.
#[derive(Serialize)]
pub struct FieldChange {
    /// Such as `story.after`. `x` and `y` are one field `at`.
    pub field: String,
    old: Value,
    new: Value,
}

/// Fields that are compared whole, and shown as one value.
const POINTS: [&str; 4] = ["at", "arrive", "spawn", "region"];

pub fn between(old: &impl Serialize, new: &impl Serialize, ignored: &[&str]) -> Vec<FieldChange> {
    let [old, new] = [serde_json::to_value(old), serde_json::to_value(new)].map(Result::unwrap_or_default);
    let mut changes = Vec::new();
    if old != new {
        compare("", &with_points(old), &with_points(new), ignored, &mut changes);
    }
    changes
}

fn with_points(mut object: Value) -> Value {
    if let Some(fields) = object.as_object_mut() {
        for (field, [x, y]) in [("at", ["x", "y"]), ("arrive", ["tx", "ty"])] {
            if let (Some(x), Some(y)) = (fields.remove(x), fields.remove(y)) {
                fields.insert(field.into(), json!({ "x": x, "y": y }));
            }
        }
    }
    object
}

fn compare(field: &str, old: &Value, new: &Value, ignored: &[&str], changes: &mut Vec<FieldChange>) {
    let is_record = |value: &Value| value.is_object() || value.is_null();
    if old == new || is_unset(old) && is_unset(new) || ignored.contains(&field) {
        return;
    }
    if !is_record(old) || !is_record(new) || POINTS.contains(&field) {
        return changes.push(FieldChange { field: field.into(), old: old.clone(), new: new.clone() });
    }
    let keys: BTreeSet<_> =
        [old, new].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys()).collect();
    for key in keys {
        let inner = if field.is_empty() { key.clone() } else { format!("{field}.{key}") };
        compare(&inner, &old[key], &new[key], ignored, changes);
    }
}

/// The editor writes out empty lists and texts that mistc leaves out.
fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.values().all(is_unset),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// "at 3,1 → 4,1; team". `None` if there is nothing to say.
pub fn in_words(changes: &[FieldChange]) -> Option<String> {
    let words = changes.iter().map(|FieldChange { field, old, new }| match (shown(old), shown(new)) {
        (Some(old), Some(new)) if old != new => format!("{} {old} → {new}", word_for(field)),
        _ => word_for(field),
    });
    (!changes.is_empty()).then(|| words.collect::<Vec<_>>().join("; "))
}

fn word_for(field: &str) -> String {
    let plain = ["story.", "trainer.", "rules.", "lines.", "creature."]
        .into_iter()
        .fold(field, |field, group| field.strip_prefix(group).unwrap_or(field));
    let word = match plain.split('.').next().unwrap_or_default() {
        "name" => "title",
        "author" => "by",
        "dialogue" => "say",
        "sprite" => "look",
        "dir" => "facing",
        "path" => "patrol",
        "shop" => "sells",
        "script" | "actions" => "cutscene",
        "type" => "kind",
        "w" => "width",
        "h" => "height",
        "creatures" => "wild Pokémon",
        _ => return plain.replace('.', " "),
    };
    word.into()
}

/// A value that fits in a line.
fn shown(value: &Value) -> Option<String> {
    Some(match value {
        _ if is_unset(value) => "none".into(),
        Value::String(text) => match text.char_indices().nth(LONGEST_SHOWN) {
            Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
            None => format!("\"{text}\""),
        },
        Value::Object(point) => format!("{},{}", point.get("x")?.as_i64()?, point.get("y")?.as_i64()?),
        Value::Array(_) => return None,
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
    })
}

/// The fields of the object itself that hold the changes.
pub fn top_level(fields: &[FieldChange]) -> Vec<String> {
    fields.iter().filter_map(|change| change.field.split('.').next()).map(String::from).collect()
}
