//! Outputs with no seal, which mistc 0.1 wrote. They are known by their exact form, which other programs do
//! not keep when they save a file.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::PNG_END;
use crate::city::Json;

/// The order of a city's fields. Those of `extra` follow, by name. A sealed city has `updated` earlier, so it
/// does not pass for one of these when an editor drops its seal.
const CITY_FIELDS: &str = "v id name width height layers solid behavior zone gate npcs doors triggers spawn \
    weather time type dark song battle author start intro rules zones story quests interiors updated";

pub fn is_own(file: &[u8]) -> bool {
    is_picture(file) || str::from_utf8(file).is_ok_and(|text| is_city(text) || is_preview(text))
}

fn is_city(text: &str) -> bool {
    let parsed = text.starts_with(r#"{"v":1,"#).then(|| Json::parse(text).ok()).flatten();
    let Some(city @ Json::Object(fields)) = &parsed else { return false };
    let keys: Vec<_> = fields.iter().map(|(key, _)| key.as_str()).collect();
    let Some(updated) = keys.iter().position(|&key| key == "updated") else { return false };
    let mut usual = CITY_FIELDS.split(' ');
    keys[..updated].iter().all(|&key| usual.any(|field| field == key))
        && keys[updated + 1..].is_sorted()
        // The editor stamps a city to the millisecond, and `SOURCE_DATE_EPOCH` to the second.
        && fields[updated].1.as_f64().is_some_and(|time| time % 1000.0 == 0.0)
        && serde_json::to_string(city).is_ok_and(|compact| compact == text)
}

fn is_preview(text: &str) -> bool {
    let line = |number| text.lines().nth(number).unwrap_or_default();
    let is_page = text.starts_with("<!doctype html>\n")
        && line(7) == "<title>Mist preview</title>"
        && text.ends_with("</script>\n</body>\n</html>\n");
    let is_drawing = text.starts_with("<svg xmlns=")
        && line(0).ends_with(r#"shape-rendering="crispEdges">"#)
        && line(2).starts_with(r#"<pattern id="s0""#)
        && text.ends_with("</g></svg>\n");
    let is_graph = (text.starts_with("flowchart TD\n  start([\"new game\"])\n")
        || text.starts_with("flowchart LR\n  m0[\""))
        && text.lines().skip(1).all(|line| line.starts_with("  "));
    let is_text = line(1).starts_with("    0")
        && line(2).starts_with("    012345")
        && text
            .rsplit_once("\n\n")
            .is_some_and(|(_, legend)| legend.lines().count() == 1 && is_legend(legend));
    is_page || is_drawing || is_graph || is_text
}

/// ". floor  @ spawn"
fn is_legend(line: &str) -> bool {
    line.split("  ").all(|entry| entry.chars().nth(1) == Some(' '))
}

/// A PNG with one chunk of unfiltered RGB rows and no other, whose corner is the dark background.
fn is_picture(file: &[u8]) -> bool {
    let number = |at: usize| Some(u32::from_be_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let (Some(width), Some(height), Some(length)) = (number(16), number(20), number(33)) else {
        return false;
    };
    let is_plain = file.starts_with(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        && file[24..].starts_with(&[8, 2, 0, 0, 0])
        && file[37..].starts_with(b"IDAT")
        && file.get(length.saturating_add(45)..) == Some(PNG_END)
        && width.max(height) < 1 << 16;
    is_plain && {
        let (mut rows, mut row) = (ZlibDecoder::new(&file[41..]), vec![0; 1 + 3 * width]);
        (0..height).all(|y| {
            rows.read_exact(&mut row).is_ok()
                && row.starts_with(if y == 0 { b"\0\x23\x27\x33" } else { b"\0" })
        })
    }
}
