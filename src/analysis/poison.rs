//! The parts of a game that errors have poisoned. Findings about them are suppressed, to avoid cascades.

use std::collections::HashSet;

use crate::ast::{Context, Keyword, Statement};
use crate::city::read::{Repair, RepairKind};
use crate::city::{FieldPath, Segment};
use crate::diagnostic::{Basis, Diagnostic, Poison};
use crate::lower::Origins;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Poisoned {
    /// For each map, whether its tiles or doors may not be what was meant.
    maps: Vec<bool>,
    world: bool,
    plot: bool,
    /// The statements that have a hole, in order and none within another.
    statements: Vec<Span>,
    /// The maps, stamps and quests that have one among their own options.
    containers: HashSet<Span>,
    /// The people, doors and so on whose JSON needed repair.
    objects: HashSet<FieldPath>,
}

impl Poisoned {
    /// `broken_uses` are those of definitions that have an error.
    pub fn of_source<'d>(
        diagnostics: impl Iterator<Item = &'d Diagnostic>,
        broken_uses: &[Span],
        statements: &[Statement],
        origins: &Origins,
        maps: usize,
    ) -> Self {
        let mut poisoned = Self { maps: vec![false; maps], ..Self::default() };
        let map_spans: Vec<_> = (0..maps).map(|map| origins.locate(&FieldPath::map(map)).statement).collect();
        let mut top_level: Vec<_> = statements.iter().collect();
        top_level.sort_by_key(|statement| statement.span);
        let holes = diagnostics.filter_map(|found| Some((found.code.poison()?, found)));
        let is_in_cutscene = |span| {
            holder(&top_level, |statement| statement.span, span)
                .is_some_and(|own| own.keyword == Keyword::Cutscene)
        };
        // A hole in a cutscene is also one where it is played.
        let holes = holes.flat_map(|(poison, found)| {
            let uses = found
                .related
                .iter()
                .filter_map(|related| related.span)
                .filter(|_| found.span.is_some_and(is_in_cutscene));
            found.occurrences().chain(uses).map(move |span| (poison, span))
        });
        for (poison, span) in holes.chain(broken_uses.iter().map(|&span| (Poison::Layout, span))) {
            let outermost = holder(&top_level, |statement| statement.span, span).copied();
            let innermost = outermost.map(|statement| innermost(statement, span));
            match innermost {
                Some(statement) if is_container(statement) => {
                    poisoned.containers.insert(statement.span);
                }
                statement => poisoned.statements.extend(statement.map(|statement| statement.span)),
            }
            poisoned.plot |= poison != Poison::Local;
            let is_story = outermost.is_some_and(|statement| {
                matches!(statement.keyword, Keyword::Step | Keyword::Quest | Keyword::Zone)
            });
            if poison == Poison::Layout && !is_story {
                poisoned.world = true;
                let leaves_tiles = innermost.is_some_and(|statement| {
                    statement.keyword.is_thing() || statement.keyword == Keyword::Trigger
                });
                match map_spans.iter().position(|map| map.contains(span)) {
                    _ if leaves_tiles => {}
                    Some(map) => poisoned.maps[map] = true,
                    None => poisoned.maps.fill(true),
                }
            }
        }
        poisoned.statements.sort();
        poisoned.statements.dedup();
        poisoned
    }

    pub fn of_json(repairs: &[Repair], maps: usize) -> Self {
        let mut poisoned = Self { maps: vec![false; maps], ..Self::default() };
        let is_harmless = |repair: &&Repair| {
            matches!(
                repair.kind,
                RepairKind::UnknownField | RepairKind::Clamped { .. } | RepairKind::Defaulted { .. }
            )
        };
        for Repair { path, .. } in repairs.iter().filter(|repair| !is_harmless(repair)) {
            let (map, rest) = path.split_map();
            let has_key =
                |keys: &[&str]| matches!(rest.first(), Some(Segment::Key(key)) if keys.contains(&&**key));
            poisoned.objects.insert(path.object());
            poisoned.plot |= has_key(&["npcs", "triggers", "story", "quests", "zones"]);
            if has_key(&[
                "layers", "solid", "behavior", "zone", "gate", "doors", "spawn", "region", "outdoor", "id",
            ]) {
                (poisoned.world, poisoned.plot) = (true, true);
                if let Some(map) = poisoned.maps.get_mut(map) {
                    *map = true;
                }
            }
        }
        poisoned
    }

    /// Whether what a finding rests on is whole.
    pub fn trusts(&self, basis: Basis, map: Option<usize>) -> bool {
        match basis {
            Basis::Nothing | Basis::Itself => true,
            Basis::Map => !map.and_then(|map| self.maps.get(map)).is_some_and(|&is_poisoned| is_poisoned),
            Basis::World => !self.world,
            Basis::Game => !self.world && !self.plot,
        }
    }

    pub fn touches_statement(&self, statement: Span) -> bool {
        self.containers.contains(&statement) || statement.is_within(&self.statements)
    }

    pub fn touches_object(&self, path: &FieldPath) -> bool {
        self.objects.contains(&path.object())
    }
}

fn is_container(statement: &Statement) -> bool {
    matches!(statement.keyword.row().holds, Context::Map | Context::Quest)
}

/// The one of some things, in the order of their spans, that a span starts in.
fn holder<T>(things: &[T], span_of: impl Fn(&T) -> Span, span: Span) -> Option<&T> {
    let after = things.partition_point(|thing| span_of(thing).before() <= span.before());
    things[..after].last().filter(|thing| span_of(thing).contains(span.before()))
}

fn innermost(statement: &Statement, span: Span) -> &Statement {
    let inner = is_container(statement).then(|| holder(&statement.content, |inner| inner.span, span));
    inner.flatten().unwrap_or(statement)
}
