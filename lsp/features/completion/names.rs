//! The author's own names, as far as they can be seen from the cursor.

use lsp_types::CompletionItemKind as Kind;

use super::Offer;
use crate::ast::values::NameKind;
use crate::ast::{Field, Keyword, Statement, key, sets};
use crate::catalog::fold;
use crate::lsp::view::View;
use crate::source::Span;

/// Stamps can hold each other in a circle while they are being written.
const DEEPEST_STAMP: usize = 3;

pub(super) fn declared(view: &View, kind: NameKind) -> Vec<Offer> {
    let offer =
        |name: &str, title: &str| Offer::new(name, Kind::REFERENCE, format!("{}: {title}", kind.noun()));
    match kind {
        // The city also has the rooms of `staffed` buildings.
        NameKind::Map if !view.game.city.maps.is_empty() => {
            view.maps().map(|(name, map)| offer(name, &map.name)).collect()
        }
        NameKind::Cutscene | NameKind::Stamp => {
            let offer = |own: &Statement| {
                Some(Offer::new(&own.name()?.value, Kind::REFERENCE, view.game.sources.text(own.head)))
            };
            view.declarations(kind).filter_map(offer).collect()
        }
        _ => view
            .declarations(kind)
            .filter_map(|statement| Some(offer(&statement.name()?.value, &statement.title().value)))
            .collect(),
    }
}

/// The statements whose names a map or a stamp has: its own, its keys', and those of its stamps with no `as`.
fn members<'s, 'w: 's>(view: &View<'w>, body: &'s Statement, depth: usize) -> Vec<&'s Statement> {
    let own = body.content.iter().flat_map(|statement| {
        let keys =
            statement.content.iter().filter_map(|key| key.value(key::Meaning)).map(|meaning| &**meaning);
        [statement].into_iter().chain(keys)
    });
    let mut all: Vec<_> = own.collect();
    let mut stamps: Vec<_> = all
        .iter()
        .chain([&body])
        .filter(|user| depth < DEEPEST_STAMP && !user.has(Field::As))
        .filter_map(|user| view.callee(user))
        .collect();
    stamps.sort_by_key(|stamp| stamp.span);
    stamps.dedup_by_key(|stamp| stamp.span);
    all.extend(stamps.into_iter().flat_map(|stamp| members(view, stamp, depth + 1)));
    all
}

/// What the last name of a path stands for.
fn follow<'s, 'w: 's>(view: &View<'w>, body: &'s Statement, path: &[String]) -> Option<&'s Statement> {
    let (first, rest) = path.split_first()?;
    let named = members(view, body, 0)
        .into_iter()
        .find(|member| member.value(key::As).is_some_and(|own| own.value == *first))?;
    if rest.is_empty() { Some(named) } else { follow(view, view.callee(named)?, rest) }
}

fn within<'s, 'w: 's>(view: &View<'w>, body: &'s Statement, path: &[String]) -> Vec<&'s Statement> {
    let inner = if path.is_empty() {
        Some(body)
    } else {
        follow(view, body, path).and_then(|user| view.callee(user))
    };
    inner.map(|inner| members(view, inner, 0)).unwrap_or_default()
}

fn offer_of(member: &Statement) -> Option<Offer> {
    let species = || member.value(key::Species).map(|species| fold(species.key()));
    Some(Offer::new(
        member.name().map(|name| name.value.clone()).or_else(species)?,
        Kind::VARIABLE,
        member.keyword.word(),
    ))
}

pub(super) fn people(view: &View, around: &[&Statement], path: &[String]) -> Vec<Offer> {
    let (Some(body), Some(action)) = (around.first(), around.last()) else { return Vec::new() };
    let suits = |member: &&Statement| match action.keyword {
        _ if member.keyword == Keyword::UseStamp => true,
        Keyword::Battle => matches!(member.keyword, Keyword::Trainer | Keyword::Wild),
        Keyword::Say | Keyword::Ask => sets::TALKERS.union(sets::PUZZLES).has(member.keyword),
        _ => sets::WALKERS.union(sets::DEALERS).has(member.keyword),
    };
    let reserved = match action.keyword {
        Keyword::Say | Keyword::Ask => Some("narrator"),
        Keyword::Move | Keyword::Face => Some("player"),
        _ => None,
    };
    let reserved = reserved.filter(|_| path.is_empty()).map(|word| Offer::new(word, Kind::KEYWORD, ""));
    within(view, body, path).into_iter().filter(suits).filter_map(offer_of).chain(reserved).collect()
}

pub(super) fn places(view: &View, around: &[&Statement], word: Span, path: &[String]) -> Vec<Offer> {
    let (Some(&here), Some(statement)) = (around.first(), around.last()) else { return Vec::new() };
    let is_arrival = statement.entry_at(word.before()).is_some_and(|entry| entry.field == Field::Arrive);
    let far_map = statement.value(key::OfMap).or(statement.value(key::To).filter(|_| is_arrival));
    let Some(body) = far_map.map_or(Some(here), |map| view.declaration(NameKind::Map, &map.value)) else {
        return Vec::new();
    };
    let is_place = |member: &&Statement| {
        member.span != statement.span && (member.keyword != Keyword::Trigger || member.has(Field::As))
    };
    let mut offers: Vec<_> =
        within(view, body, path).into_iter().filter(is_place).filter_map(offer_of).collect();
    let prefix: String = path.iter().map(|name| format!("{name}.")).collect();
    let ways = ways(view, body).into_iter().filter_map(|way| way.strip_prefix(&prefix).map(String::from));
    let generator = follow(view, body, path).map(|own| own.span);
    let generated = view.game.origins.generated.iter().filter(|own| Some(own.statement) == generator).take(1);
    offers.extend(
        generated
            .flat_map(|own| &own.names)
            .map(|(name, spot)| Offer::new(name, Kind::FIELD, spot.at.to_string())),
    );
    offers.extend(ways.map(|way| Offer::new(way, Kind::FIELD, "place")));
    offers
}

/// `lab.front`, `lab.door` and `route.exit` for each way out of a map.
fn ways(view: &View, body: &Statement) -> Vec<String> {
    let parts =
        |way: &Statement| if way.keyword == Keyword::Exit { &["exit"][..] } else { &["front", "door"] };
    let (mut ways, labels) = (Vec::new(), &view.game.labels);
    let mut add = |name: &str, parts: &[&str]| ways.extend(parts.iter().map(|part| format!("{name}.{part}")));
    for way in
        members(view, body, 0).into_iter().filter(|way| sets::DOORWAYS.and(&[Keyword::Exit]).has(way.keyword))
    {
        for name in way.value(key::As).into_iter().chain(way.value(key::To)) {
            add(&name.value, parts(way));
        }
    }
    let own = body.name().map_or("", |name| &name.value);
    // Automatic doors, those to `staffed` rooms and the far ends of exits are written elsewhere or nowhere.
    let doors = view.maps().filter(|(name, _)| *name == own).flat_map(|(_, map)| &map.doors);
    for name in doors.filter_map(|door| labels.maps.get(view.game.city.map_with_id(&door.to)?)) {
        add(name, &["front", "door"]);
    }
    let leads_here = |exit: &Statement| {
        exit.keyword == Keyword::Exit && exit.value(key::To).is_some_and(|to| to.value == own)
    };
    let neighbours = view.declarations(NameKind::Map).filter(|map| map.content.iter().any(leads_here));
    for name in neighbours.filter_map(Statement::name) {
        add(&name.value, &["exit"]);
    }
    ways
}
