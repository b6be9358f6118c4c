//! The rooms that `staffed` Pokémon Centers and Poké Marts come with, made up as if they had been written.

use std::collections::HashMap;

use super::error::NameError;
use super::{Body, Game};
use crate::ast::values::{Anchor, Name, NameKind, Place, Shape};
use crate::ast::{Entry, Field, Keyword, Statement, Value, key};
use crate::catalog::Floor;
use crate::diagnostic::Diagnostic;
use crate::source::{Span, Spanned};

fn is_center(building: &Statement) -> bool {
    let replaced = building.value(key::OfStamp).and_then(|stamp| Keyword::named(&stamp.value));
    replaced.unwrap_or(building.keyword) == Keyword::PokemonCenter
}

/// What is added to the map's name to name a building's room.
pub fn ending(building: &Statement) -> &'static str {
    if is_center(building) { "_center" } else { "_mart" }
}

pub fn rooms(game: &Game, report: &mut Vec<Diagnostic>) -> Vec<Statement> {
    let mut maps: Vec<_> = game.maps.iter().collect();
    maps.sort_by_key(|map| map.written);
    let mut rooms = Vec::new();
    let mut taken: HashMap<String, Span> = HashMap::new();
    for map in maps {
        each_staffed(&map.body, game, &mut |building, staffed| {
            let derived = || Spanned::new(format!("{}{}", map.name, ending(building)), staffed);
            let name = building.value(key::As).cloned().unwrap_or_else(derived);
            match game
                .declaration(NameKind::Map, &name.value)
                .or_else(|| taken.insert(name.value.clone(), name.span))
            {
                Some(first) => {
                    report.push(NameError::StaffedRoomTaken { name: name.value, first }.at(name.span))
                }
                None => rooms.push(room(building, name)),
            }
        });
    }
    rooms
}

fn each_staffed<'a>(body: &Body<'a>, game: &Game<'a>, visit: &mut impl FnMut(&'a Statement, Span)) {
    for item in &body.items {
        if let Some(staffed) = item.statement.span_of(Field::Staffed) {
            visit(item.statement, staffed);
        }
        if let Some(stamp) = item.puts_down() {
            each_staffed(&game.stamps[stamp], game, visit);
        }
    }
}

fn room(building: &Statement, name: Name) -> Statement {
    let span = name.span;
    let made_up = |keyword, values: Vec<(Field, Value)>| Statement {
        entries: values.into_iter().map(|(field, value)| Entry { field, span, value: Some(value) }).collect(),
        span: building.span,
        ..Statement::new(keyword, building.head)
    };
    let (title, role, staff, greeting) = if is_center(building) {
        ("Pokémon Center", Keyword::Healer, "nurse", "Rest your Pokémon here a while.")
    } else {
        ("Poké Mart", Keyword::Shop, "clerk", "Take a look at the shelves.")
    };
    let post = Shape::Place(Place { anchor: Anchor::Tile((7, 3)), offset: None, span });
    let mut staff = made_up(
        role,
        vec![
            (Field::Name, Value::Name(Spanned::new(staff.into(), span))),
            (Field::At, Value::At(vec![Spanned::new(post, span)])),
            (Field::Say, Value::Say(greeting.into())),
        ],
    );
    staff.entries.extend(building.entries.iter().filter(|entry| entry.field == Field::Sells).cloned());
    let room = made_up(
        Keyword::Room,
        vec![
            (Field::Name, Value::Name(name)),
            (Field::Title, Value::Title(title.into())),
            (Field::Floor, Value::Floor(Floor::Stone)),
        ],
    );
    Statement { content: vec![staff], ..room }
}
