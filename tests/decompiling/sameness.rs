//! Whether two cities are one game, judged on their JSON alone and with no code of the compiler's.

use serde_json::{Value, json};

#[track_caller]
pub fn assert_same(wanted: &Value, found: &Value, label: &str) {
    if let Some(difference) = difference(&canonical(wanted), &canonical(found)) {
        panic!("{label}: {difference}");
    }
}

/// Gates go by the ids of their steps and doors by where they land. All ids must stay as they are.
fn canonical(city: &Value) -> Value {
    let mut city = city.clone();
    let mut story = city["story"].take().as_array().unwrap().clone();
    let mut maps = city["interiors"].take().as_array().unwrap().clone();
    maps.insert(0, city);
    let as_given = maps.clone();
    for (index, map) in maps.iter_mut().enumerate() {
        let home = if index == 0 { json!("") } else { map["id"].clone() };
        for door in map["doors"].as_array_mut().unwrap() {
            (door["tx"], door["ty"]) = arrival(door, &home, &as_given);
        }
        for gate in map["gate"].as_array_mut().unwrap().iter_mut().filter(|gate| **gate != 0) {
            *gate =
                story.iter().find(|step| step["n"] == *gate).map_or(gate.clone(), |step| step["id"].clone());
        }
        map["solid"].as_array_mut().unwrap().iter_mut().for_each(|solid| *solid = json!(*solid != 0));
        (map["v"], map["updated"]) = (Value::Null, Value::Null);
    }
    story.sort_by_key(|step| step["quest"].as_str().map(String::from));
    story.iter_mut().for_each(|step| step["n"] = Value::Null);
    json!({ "maps": maps, "story": story })
}

fn arrival(door: &Value, home: &Value, maps: &[Value]) -> (Value, Value) {
    let far =
        if door["to"] == "" { maps.first() } else { maps[1..].iter().find(|map| map["id"] == door["to"]) };
    let Some(far) = far.filter(|_| door["tx"].as_i64().unwrap() < 0) else {
        return (door["tx"].clone(), door["ty"].clone());
    };
    let Some(back) = far["doors"].as_array().unwrap().iter().find(|back| back["to"] == *home) else {
        return (far["spawn"]["x"].clone(), far["spawn"]["y"].clone());
    };
    let y = back["y"].as_i64().unwrap();
    (back["x"].clone(), json!(if far["height"] == y + 1 { y - 1 } else { y + 1 }))
}

/// The path to the first one, and both values. A field that is `null` counts as left out.
fn difference(wanted: &Value, found: &Value) -> Option<String> {
    match (wanted, found) {
        _ if wanted == found => None,
        (Value::Object(a), Value::Object(b)) => a
            .keys()
            .chain(b.keys())
            .find_map(|key| Some(format!(".{key}{}", difference(&wanted[key], &found[key])?))),
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|index| Some(format!("[{index}]{}", difference(&a[index], &b[index])?)))
        }
        _ => Some(format!(" was {wanted} and is {found}")),
    }
}
