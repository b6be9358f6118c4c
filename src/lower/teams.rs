//! Teams: named ones spliced in, levels counted from a base, members left out, and species evolved.

use std::sync::Arc;

use super::Context;
use super::context::id_of;
use super::error::TeamError;
use super::origins::{Located, Origin};
use super::people::keys;
use crate::ast::values::{Level, NameKind, starter_flag};
use crate::ast::{Field, Statement, key};
use crate::catalog::{EvolveBy, Species, limits};
use crate::city::Member;
use crate::source::{Span, Spanned};

/// When an evolution with no level of its own comes, if another follows it, and if none does.
const EARLY_EVOLUTION: i32 = 20;
const LATE_EVOLUTION: i32 = 36;

/// One trainer's battle.
pub struct Lineup<'l> {
    pub trainer: &'l Statement,
    pub map: &'l Statement,
    /// The player's, if the team depends on it.
    pub starter: Option<Species>,
    pub via: Option<Arc<Located>>,
}

impl Lineup<'_> {
    pub fn members(&self, cx: &mut Context) -> (Vec<Member>, Vec<Origin>) {
        let mut members = Vec::new();
        if let Some(team) = self.trainer.value(key::Team) {
            self.gather(cx, team, &mut members);
        }
        members.into_iter().unzip()
    }

    fn gather(&self, cx: &mut Context, team: &Statement, members: &mut Vec<(Member, Origin)>) {
        for written in &team.content {
            let via = match self.trainer.span.contains(written.span) {
                true => self.via.clone(),
                false => Some(Arc::new(Located::of(self.trainer, &self.via))),
            };
            let outer = cx.enter(written, &via);
            if cx.build(2, written.head).is_some() && self.has_joined(cx, written) == Some(true) {
                match written.value(key::Members) {
                    Some(named) => self.gather(cx, named, members),
                    None => {
                        let mut origin = Origin::of(written, &via);
                        members.extend(self.member(cx, written, &mut origin).map(|member| (member, origin)));
                    }
                }
            }
            cx.within = outer;
        }
    }

    fn base(&self, cx: &mut Context, needed_at: Span) -> Option<Spanned<i32>> {
        let Some(owner) = [self.trainer, self.map].into_iter().find(|owner| owner.has(Field::BaseLevel))
        else {
            return cx.fail(needed_at, TeamError::NoBase { of: "the trainer or the map" });
        };
        owner.get(key::BaseLevel).map(Spanned::cloned)
    }

    fn has_joined(&self, cx: &mut Context, member: &Statement) -> Option<bool> {
        if let Some(against) = member.get(key::Against) {
            starter_step(cx, *against.value, against.span)?;
            if self.starter != Some(*against.value) {
                return Some(false);
            }
        }
        let Some(since) = member.get(key::Since) else { return Some(true) };
        Some(self.base(cx, since.span)?.value >= *since.value)
    }

    fn member(&self, cx: &mut Context, statement: &Statement, origin: &mut Origin) -> Option<Member> {
        let species = *statement.value(key::Species)?;
        let (written, span) = match statement.span_of(Field::MemberLevel) {
            Some(span) => (*statement.value(key::MemberLevel)?, span),
            None => (Level::Relative(0), statement.head),
        };
        let level = match written {
            Level::Absolute(level) => level,
            Level::Relative(offset) => {
                let base = self.base(cx, span)?;
                counted_from(cx, base, offset, span)?
            }
        };
        Some(Member {
            species: if self.trainer.has(Field::Evolves) { evolved(species, level) } else { species }
                .number(),
            level,
            held: statement.value(key::Held).map(|&item| item.into()),
            moves: keys(statement.value(key::Moves), "moves", origin),
            ability: statement.value(key::Ability).map(|&ability| ability.into()),
            nature: statement.value(key::Nature).map(|&nature| nature.into()),
            nickname: statement.value(key::Nickname).cloned(),
            shiny: statement.has(Field::Shiny),
        })
    }
}

pub fn counted_from(cx: &mut Context, base: Spanned<i32>, offset: i32, span: Span) -> Option<i32> {
    let level = base.value + offset;
    if limits::LEVEL.contains(&level) {
        Some(level)
    } else {
        cx.fail(span, TeamError::OutOfRange { level, base: base.span })
    }
}

/// The id of the flag that is set if the player chose a species.
pub fn starter_step(cx: &mut Context, species: Species, span: Span) -> Option<String> {
    match cx.game.find(NameKind::Step, &starter_flag(species)) {
        Some(step) => Some(id_of(cx.game.steps[step].0)),
        None => cx.fail(span, TeamError::NoSuchStarter { species, offered: cx.game.starters.into() }),
    }
}

pub fn depends_on_starter(team: &Statement) -> bool {
    let depends = |member: &Statement| {
        member.has(Field::Against)
            || member.value(key::Members).is_some_and(|named| depends_on_starter(named))
    };
    team.content.iter().any(depends)
}

/// Of several ways it takes the only one by level, and otherwise none.
fn evolved(species: Species, level: i32) -> Species {
    let mut ways: Vec<_> = species.evolutions().filter(|way| way.by != EvolveBy::Shed).collect();
    if ways.len() > 1 {
        ways.retain(|way| way.level.is_some());
    }
    let [way] = ways[..] else { return species };
    let usual = if way.into.evolutions().next().is_some() { EARLY_EVOLUTION } else { LATE_EVOLUTION };
    if level >= way.level.map_or(usual, i32::from) { evolved(way.into, level) } else { species }
}
