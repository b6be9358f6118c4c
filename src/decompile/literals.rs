//! Values as Mist writes them. Where Mist cannot, there is nothing.

use std::ops::RangeInclusive;

use crate::catalog::{Catalog, Species, fold, limits};
use crate::city::{Gift, Point, Size};

pub fn string(text: &str) -> String {
    let mut string = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\t' | '\r' => string.extend(character.escape_default()),
            _ if is_unseen(character) => string.extend(character.escape_unicode()),
            _ => string.push(character),
        }
    }
    string + "\""
}

/// What an editor would hide, take for a line end, or let turn the text around it.
fn is_unseen(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

pub fn id(id: &str) -> Option<String> {
    (!matches!(id, "" | "?")).then(|| string(id))
}

pub fn word(catalog: Catalog, key: &str) -> Option<String> {
    catalog.has(key).then(|| fold(key))
}

pub fn words(catalog: Catalog, keys: &[String]) -> Option<String> {
    list(keys.iter().map(|key| word(catalog, key)))
}

/// A list has at least one entry.
pub fn list(entries: impl IntoIterator<Item = Option<String>>) -> Option<String> {
    let entries: Vec<_> = entries.into_iter().collect::<Option<_>>()?;
    (!entries.is_empty()).then(|| entries.join(", "))
}

pub fn within(number: i32, range: RangeInclusive<i32>) -> Option<String> {
    range.contains(&number).then(|| number.to_string())
}

pub fn species(number: i32) -> Option<String> {
    Species::numbered(number).map(|species| fold(species.key()))
}

pub fn level(level: i32) -> Option<String> {
    within(level, limits::LEVEL)
}

pub fn items(item: &str, count: i32) -> Option<String> {
    let item = word(Catalog::Item, item)?;
    Some(if count == 1 { item } else { format!("{item} {}", within(count, limits::BAG_ITEMS)?) })
}

pub fn gift(gift: Option<&Gift>) -> Option<String> {
    gift.and_then(|gift| items(&gift.item, gift.count))
}

pub fn look(sprite: &str) -> Option<String> {
    match sprite.strip_prefix("custom:") {
        Some(id) => Some(format!("custom {}", string(id))),
        None => word(Catalog::Look, sprite),
    }
}

pub fn place(at: Point, map: Size) -> Option<String> {
    map.at_zero().contains(at).then(|| at.to_string())
}

/// The nearest tile on a map, which stands in for one that is off it.
pub fn nearest(at: Point, map: Size) -> Point {
    Point::new(at.x.clamp(0, map.width - 1), at.y.clamp(0, map.height - 1))
}

/// Moves the point in the text, as the compiler does: multiplying would turn 0.07 into 7.000000000000001%.
pub fn percent(rate: f64) -> Option<String> {
    let digits = (rate > 0.0 && rate <= 1.0).then(|| rate.to_string())?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let fraction = format!("{fraction:0<2}");
    let (hundredths, rest) = fraction.split_at(2);
    let percent: u32 = format!("{whole}{hundredths}").parse().ok()?;
    Some(if rest.is_empty() { format!("{percent}%") } else { format!("{percent}.{rest}%") })
}

#[cfg(test)]
mod tests {
    use super::{percent, string};

    #[test]
    fn a_rate_keeps_its_digits() {
        let written = [0.07, 0.1, 0.125, 0.0004, 1.0].map(|rate| percent(rate).unwrap());
        assert_eq!(written, ["7%", "10%", "12.5%", "0.04%", "100%"]);
    }

    #[test]
    fn a_string_escapes_only_what_could_not_be_read() {
        assert_eq!(string("It's \"é\"\\\n\u{1b}\u{202e}"), r#""It's \"é\"\\\n\u{1b}\u{202e}""#);
    }
}
