//! Matches the characters of a sketch with its keys.

use std::collections::HashMap;
use std::rc::Rc;

use super::error::NameError;
use crate::ast::values::Pair;
use crate::ast::{Keyword, Statement, key};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// What each key stands for, in key order, with the tiles that have its character, in reading order.
pub fn keys<'a>(sketch: &'a Statement, report: &mut Vec<Diagnostic>) -> Vec<(&'a Statement, Rc<[Pair]>)> {
    let mut drawn: HashMap<char, (Span, Vec<Pair>)> = HashMap::new();
    for (y, row) in (0..).zip(sketch.content.iter().filter_map(|row| row.value(key::Characters))) {
        for (x, character) in (0..).zip(row).filter(|(_, character)| !matches!(character.value, '.' | ' ')) {
            drawn.entry(character.value).or_insert((character.span, Vec::new())).1.push((x, y));
        }
    }
    let mut unkeyed: HashMap<char, Span> =
        drawn.iter().map(|(&character, (first, _))| (character, *first)).collect();
    let drawn: HashMap<char, Rc<[Pair]>> =
        drawn.into_iter().map(|(character, (_, tiles))| (character, tiles.into())).collect();

    let mut keys = Vec::new();
    let mut has_hole = false;
    for key in sketch.content.iter().filter(|statement| statement.keyword == Keyword::Key) {
        let Some(characters) = key.get(key::Character) else {
            has_hole = true;
            continue;
        };
        for character in characters.value {
            unkeyed.remove(character);
            match (drawn.get(character), key.value(key::Meaning)) {
                (Some(tiles), Some(meaning)) => keys.push((&**meaning, Rc::clone(tiles))),
                (None, _) => report.push(NameError::KeyNotDrawn(*character).at(characters.span)),
                (_, None) => {}
            }
        }
    }
    if !has_hole {
        report.extend(unkeyed.into_iter().map(|(character, first)| NameError::NoKey(character).at(first)));
    }
    keys
}
