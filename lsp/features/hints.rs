//! What the compiler has worked out: named places, the tiles of exits, where maps lie on the region, and how
//! long puzzles are.

use std::collections::BTreeMap;

use lsp_types::{InlayHint, InlayHintLabel};

use crate::ast::Field;
use crate::city::FieldPath;
use crate::engine::MapId;
use crate::lower::{along, spell_range};
use crate::lsp::view::View;
use crate::prove::Solved;
use crate::source::Span;

pub fn within(view: &View, visible: Span) -> Vec<InlayHint> {
    let game = view.game;
    // A place in a stamp has no hint where its copies differ.
    let mut hints: BTreeMap<Span, Option<String>> = BTreeMap::new();
    for place in game.origins.places.iter().filter(|place| place.is_computed) {
        let own = format!("= {}", place.bounds);
        let hint = hints.entry(place.span.after()).or_insert_with(|| Some(own.clone()));
        if *hint != Some(own) {
            *hint = None;
        }
    }
    let statement_of = |path: &FieldPath| {
        Some(game.origins.locate(path).statement)
            .filter(|span| span.file == view.file)
            .and_then(|span| view.around(span).pop())
    };
    for (index, map) in game.city.maps.iter().enumerate() {
        let Some(statement) = statement_of(&FieldPath::map(index)) else { continue };
        let region = map.region.filter(|_| !statement.has(Field::Region)).map(|at| format!("region {at}"));
        let puzzle = (visible.contains(statement.head.after()) && Solved::is_puzzle(map))
            .then(|| game.puzzle_headline(MapId(index)));
        let notes: Vec<_> = region.into_iter().chain(puzzle.flatten()).collect();
        hints.extend((!notes.is_empty()).then(|| (statement.head.after(), Some(notes.join(", ")))));
        for (position, &(side, tiles)) in
            game.labels.exits.iter().filter_map(|exits| exits.get(index)).flatten().enumerate()
        {
            let exit = statement_of(&FieldPath::map(index).item(FieldPath::EXITS, position));
            let without_range =
                exit.filter(|exit| statement.span.contains(exit.span) && !exit.has(Field::Stretch));
            hints.extend(
                without_range.map(|exit| (exit.head.after(), Some(spell_range(&along(tiles, side))))),
            );
        }
    }
    let hint = |(at, label): (Span, Option<String>)| {
        Some(InlayHint {
            position: view.range(at).end,
            label: InlayHintLabel::String(label?),
            padding_left: Some(true),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_right: None,
            data: None,
        })
    };
    hints.into_iter().filter(|&(at, _)| visible.contains(at)).filter_map(hint).collect()
}
