//! The PO file that a translator starts from.

use std::collections::HashMap;

use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions, stringify_po};

use super::passages;
use crate::city::{City, FieldPath};
use crate::diagnostic::render::printable;

/// A text that is read in many places lists this many of them.
const MOST_PLACES: usize = 8;

/// `line_of` gives the `file:line` that a value was written on.
pub fn template(city: &City, line_of: &dyn Fn(&FieldPath) -> Option<String>) -> String {
    let on_one_line = |text: &str| printable(&text.replace('\n', " ")).to_string();
    let (mut items, mut positions) = (Vec::<PoItem>::new(), HashMap::new());
    passages::each(&mut city.clone(), &mut |passage| {
        let position = *positions.entry(passage.key()).or_insert_with_key(|(context, text)| {
            let (msgctxt, msgid) = (Some(context.clone()), text.clone());
            items.push(PoItem {
                msgctxt,
                msgid,
                msgstr: MsgStr::Singular(String::new()),
                ..PoItem::default()
            });
            items.len() - 1
        });
        let item = &mut items[position];
        let notes = [
            (&mut item.extracted_comments, Some(passage.occasion.into())),
            (&mut item.references, line_of(&passage.path)),
        ];
        for (list, note) in notes {
            if let Some(note) = note
                .map(|note| on_one_line(&note))
                .filter(|note| list.len() < MOST_PLACES && !list.contains(note))
            {
                list.push(note);
            }
        }
    });
    let title = city.maps.first().map(|map| on_one_line(&map.name)).unwrap_or_default();
    let headers = [
        ("Project-Id-Version", &*title),
        ("Language", ""),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
    ];
    let file = PoFile {
        comments: vec!["An empty line within a text turns the page.".into()],
        headers: headers.map(|(key, value)| Header { key: key.into(), value: value.into() }).into(),
        items,
        ..PoFile::default()
    };
    stringify_po(&file, &SerializeOptions::default().with_compact_multiline(false))
}
