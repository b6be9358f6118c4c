//! Code actions on a `generate`: another seed, and the result as sketches.

use crate::ast::values::Name;
use crate::ast::{Field, Keyword, Link, Statement, key, sets};
use crate::catalog::Term;
use crate::city::Rect;
use crate::diagnostic::{Edit, Fix};
use crate::generate::{Feature, Key, Spot, sketches};
use crate::lower::Generated;
use crate::lsp::view::View;
use crate::source::Span;

pub fn actions(view: &View, selection: Span) -> Vec<Fix> {
    let around = view.around(selection.before());
    let Some(generator) = around.iter().find(|own| own.keyword == Keyword::Generate) else {
        return Vec::new();
    };
    let seed = generator.value(key::Seed).copied().unwrap_or(0);
    let seeds = [("next", seed.checked_add(1)), ("previous", seed.checked_sub(1))];
    let mut fixes: Vec<_> =
        seeds.into_iter().filter_map(|(which, seed)| reseed(generator, which, seed?)).collect();
    // In a stamp, each copy may have come out differently.
    let generated = view.game.origins.generated.iter().find(|own| own.statement == generator.span);
    if let Some(generated) =
        generated.filter(|_| around.first().is_some_and(|own| sets::MAPS.has(own.keyword)))
    {
        fixes.extend(into_sketches(view, generator, generated));
    }
    fixes
}

fn reseed(generator: &Statement, which: &str, seed: u32) -> Option<Fix> {
    let title = format!("try the {which} seed, {seed}");
    Some(match generator.span_of(Field::Seed) {
        Some(written) => Fix::new(title, written, format!("seed {seed}")),
        None => Fix::new(title, generator.span_of(Field::At)?.after(), format!(" seed {seed}")),
    })
}

fn into_sketches(view: &View, generator: &Statement, generated: &Generated) -> Option<Fix> {
    let (sources, plan) = (&view.game.sources, generated.plan()?);
    let option =
        |field| generator.span_of(field).map(|span| format!(" {}", sources.text(span))).unwrap_or_default();
    let zone = |name: Option<&Name>| name.map(|name| name.value.clone());
    let mut keys = Vec::new();
    for &(feature, ref tiles) in &plan.layers {
        let options = match feature {
            Feature::Brush("tall_grass") => option(Field::Zone),
            Feature::Brush("water") => {
                option(Field::Surf)
                    + &zone(generator.value(key::Fishing))
                        .map(|name| format!(" zone {name}"))
                        .unwrap_or_default()
            }
            Feature::Encounters => format!(" {}", zone(generator.value(key::Zone))?),
            _ => String::new(),
        };
        keys.push(Key {
            feature: Some(feature),
            statements: vec![format!("{feature}{options}")],
            tiles: tiles.clone(),
        });
    }
    for (span, spots) in &generated.guests {
        let written = generator
            .content
            .iter()
            .filter_map(|place| place.value(key::Meaning))
            .find(|own| own.span == *span);
        for spots in spots.chunk_by(|a, b| written.is_none_or(|own| facing(own, a) == facing(own, b))) {
            let statement = written.map_or("obstacle strength".into(), |own| {
                let (head, rest) = sources.text(own.span).split_at(own.head.bytes().len());
                format!("{head}{}{rest}", facing(own, &spots[0]).unwrap_or_default())
            });
            let tiles = spots.iter().map(|spot| Rect::tile(spot.at)).collect();
            keys.push(Key { feature: None, statements: vec![statement], tiles });
        }
    }

    let mut statements = sketches(keys, generated.bounds());
    let uses = || view.game.origins.generated_places.iter().filter(|(_, own, _)| *own == generator.span);
    if let Some(name) = generator.value(key::As) {
        let is_whole = |link: &&Link| {
            link.declaration == name.span && !uses().any(|(span, ..)| span.contains(link.name))
        };
        let area = sources.text(generator.span_of(Field::At)?);
        statements
            .extend(view.game.links.iter().find(is_whole).map(|_| format!("mark {} {area}", name.value)));
    }
    let text = &sources[generator.span.file].text;
    let line = text[..generator.span.bytes().start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let replacement = statements.join("\n").lines().collect::<Vec<_>>().join(&format!("{newline}{indent}"));

    let mut edits = vec![Edit { span: generator.span, text: replacement }];
    for (span, _, spot) in uses() {
        if edits.iter().any(|edit| edit.span.contains(*span)) {
            continue;
        }
        let user = view
            .around(*span)
            .last()
            .copied()
            .filter(|own| own.span_of(Field::At).is_some_and(|at| at.end == span.end));
        let turn = user.and_then(|own| facing(own, spot)).unwrap_or_default();
        edits.push(Edit { span: *span, text: format!("{}{turn}", spot.at) });
    }
    Some(Fix { title: "turn it into a sketch, to edit by hand".into(), safe: false, edits })
}

/// The option that says what a generated place said by itself.
fn facing(statement: &Statement, spot: &Spot) -> Option<String> {
    let turns = statement.keyword != Keyword::Door && Field::Facing.row().on.has(statement.keyword);
    spot.facing
        .filter(|_| turns && !statement.has(Field::Facing))
        .map(|dir| format!(" facing {}", dir.word()))
}
