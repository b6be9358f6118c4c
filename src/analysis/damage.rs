//! What the holes in a game have put in doubt, so that findings which rest on that stay quiet.

use std::collections::HashSet;

use crate::ast::{Context, Keyword, Statement};
use crate::city::read::{Repair, RepairKind};
use crate::city::{FieldPath, Segment};
use crate::diagnostic::{Basis, Diagnostic, Harm};
use crate::lower::Origins;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Damage {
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

impl Damage {
    pub fn of_source<'d>(
        diagnostics: impl Iterator<Item = &'d Diagnostic>,
        statements: &[Statement],
        origins: &Origins,
        maps: usize,
    ) -> Self {
        let mut damage = Self { maps: vec![false; maps], ..Self::default() };
        let map_spans: Vec<_> = (0..maps).map(|map| origins.locate(&FieldPath::map(map)).statement).collect();
        let mut top_level: Vec<_> = statements.iter().collect();
        top_level.sort_by_key(|statement| statement.span);
        let holes = diagnostics.filter_map(|found| Some((found.code.harm()?, found)));
        for (harm, span) in holes.flat_map(|(harm, found)| found.occurrences().map(move |span| (harm, span)))
        {
            let outermost = holder(&top_level, |statement| statement.span, span).copied();
            let innermost = outermost.map(|statement| innermost(statement, span));
            match innermost {
                Some(statement) if is_container(statement) => drop(damage.containers.insert(statement.span)),
                statement => damage.statements.extend(statement.map(|statement| statement.span)),
            }
            damage.plot |= harm != Harm::Local;
            let is_story = outermost.is_some_and(|statement| {
                matches!(statement.keyword, Keyword::Step | Keyword::Quest | Keyword::Zone)
            });
            if harm == Harm::Layout && !is_story {
                damage.world = true;
                let leaves_tiles = innermost.is_some_and(|statement| {
                    statement.keyword.is_thing() || statement.keyword == Keyword::Trigger
                });
                match map_spans.iter().position(|map| map.contains(span)) {
                    _ if leaves_tiles => {}
                    Some(map) => damage.maps[map] = true,
                    None => damage.maps.fill(true),
                }
            }
        }
        damage.statements.sort();
        damage.statements.dedup();
        damage
    }

    pub fn of_json(repairs: &[Repair], maps: usize) -> Self {
        let mut damage = Self { maps: vec![false; maps], ..Self::default() };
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
            damage.objects.insert(path.object());
            damage.plot |= has_key(&["npcs", "triggers", "story", "quests", "zones"]);
            if has_key(&[
                "layers", "solid", "behavior", "zone", "gate", "doors", "spawn", "region", "outdoor", "id",
            ]) {
                (damage.world, damage.plot) = (true, true);
                damage.maps.get_mut(map).into_iter().for_each(|map| *map = true);
            }
        }
        damage
    }

    /// Whether what a finding rests on is whole.
    pub fn spares(&self, basis: Basis, map: Option<usize>) -> bool {
        match basis {
            Basis::Nothing | Basis::Itself => true,
            Basis::Map => !map.and_then(|map| self.maps.get(map)).is_some_and(|&damaged| damaged),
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
