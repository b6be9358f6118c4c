//! DreamMist has no one who changes, so each `from` is a further person, who takes over from the one before.

use std::borrow::Cow;
use std::ops::Range;

use super::Context;
use super::error::{LimitError, OptionError};
use super::layout::{Layout, Placed};
use crate::ast::values::Name;
use crate::ast::{Entry, Field, Keyword, Statement, Value, key};
use crate::catalog::Species;
use crate::city::Point;

/// A cutscene asks which of them is there, with an `if` inside an `if` for each.
pub const MOST_PHASES: usize = 32;

/// One of a map's `npcs`: something that stands there, or someone during one phase of their story.
pub struct Part<'p, 'a> {
    pub placed: &'p Placed<'a>,
    /// As it would have been written on its own.
    pub statement: Cow<'a, Statement>,
    pub at: Point,
    /// The positions of those who battle in their place, one for each starter.
    pub understudies: Range<usize>,
    /// For an understudy, the starter that they battle against.
    pub starter: Option<Species>,
}

impl<'p, 'a> Part<'p, 'a> {
    pub fn new(placed: &'p Placed<'a>, statement: Cow<'a, Statement>, at: Point) -> Self {
        Self { placed, statement, at, understudies: 0..0, starter: None }
    }

    pub fn frame(&self) -> usize {
        self.placed.id.frame
    }
}

/// The tiles that someone's phases take them to.
pub fn later_tiles<'a>(cx: &mut Context<'_, 'a>, layout: &mut Layout<'a>, placed: &Placed<'a>) -> Vec<Point> {
    let phases = placed.statement().all(key::From).take(MOST_PHASES);
    phases.filter_map(|phase| tile_of(cx, layout, placed, phase.value)).collect()
}

fn tile_of<'a>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    placed: &Placed,
    phase: &Statement,
) -> Option<Point> {
    layout.only_place(cx, placed.id.frame, phase.get(key::At)?, Keyword::Phase)
}

/// In the order of the story.
pub fn of<'p, 'a>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    placed: &'p Placed<'a>,
) -> Vec<Part<'p, 'a>> {
    let written = placed.statement();
    let mut statement = Cow::Borrowed(written);
    let can_turn = Field::Facing.row().on.has(written.keyword) && !written.has(Field::Facing);
    if let Some(dir) = layout.facing_at(placed.area.middle()).filter(|_| can_turn) {
        statement = Cow::Owned(written.clone().with(Value::Facing(dir)));
    }
    let mut parts = vec![Part::new(placed, statement, placed.area.middle())];
    if !written.has(Field::From) || cx.copy_text(written.size(), written.head).is_none() {
        return parts;
    }
    let mut current = parts[0].statement.clone().into_owned();
    current.entries.retain(|entry| !matches!(entry.field, Field::From | Field::Until));
    let mut at = placed.area.middle();
    parts.clear();
    for phase in written.all(key::From).map(|phase| phase.value) {
        if parts.len() == MOST_PHASES {
            cx.report(phase.head, LimitError::TooManyPhases);
            break;
        }
        if cx.copy_text(written.size(), phase.head).is_none() {
            break;
        }
        let step = |field, value: fn(Name) -> Value| Entry {
            field,
            span: phase.head,
            value: phase.value(key::OfStep).cloned().map(value),
        };
        if let Some(completes) =
            current.get(key::Completes).filter(|_| current.has(Field::Team) && phase.has(Field::Team))
            && !phase.has(Field::Completes)
            && phase.value(key::OfStep).is_some_and(|begins| begins.value != completes.value.value)
        {
            cx.report(phase.head, OptionError::LostInPhase { completes: completes.span });
        }
        let mut next = carried_on(&current, phase);
        next.entries.push(step(Field::After, Value::After));
        current.entries.push(step(Field::Until, Value::Until));
        parts.push(Part::new(placed, Cow::Owned(std::mem::replace(&mut current, next)), at));
        at = tile_of(cx, layout, placed, phase).unwrap_or(at);
    }
    current.entries.extend(written.entries.iter().filter(|entry| entry.field == Field::Until).cloned());
    parts.push(Part::new(placed, Cow::Owned(current), at));

    // A trainer only talks in the phases that have no battle, as long as one has.
    if parts.iter().any(|part| battles(&part.statement)) {
        let idle = parts.iter_mut().filter(|part| !battles(&part.statement));
        for part in idle {
            part.statement.to_mut().keyword = Keyword::Person;
        }
    }
    parts
}

/// Whether it has an option that only a trainer takes.
fn battles(statement: &Statement) -> bool {
    statement.entries.iter().any(|entry| entry.field.is_for_battle())
}

/// A phase with what it keeps of the one before. Whatever happens once, such as a gift, is not kept.
fn carried_on(before: &Statement, phase: &Statement) -> Statement {
    let lacks = |fields: &[Field]| !fields.iter().any(|&field| phase.has(field));
    let keeps_words = lacks(&[Field::Say, Field::Script]);
    let last_words = before.get(key::Done).or(before.get(key::Defeat).filter(|_| !battles(phase)));
    let is_kept = |entry: &&Entry| match entry.field {
        Field::Name
        | Field::Title
        | Field::Look
        | Field::Species
        | Field::Level
        | Field::As
        | Field::Bare => true,
        Field::At | Field::ShownAs | Field::Custom | Field::Sells => lacks(&[entry.field]),
        Field::Portrait | Field::NoPortrait => lacks(&[Field::Portrait, Field::NoPortrait]),
        Field::Facing => lacks(&[Field::At, Field::Facing]),
        Field::Wander | Field::Patrol => lacks(&[Field::At, Field::Wander, Field::Patrol]),
        Field::Say | Field::Text => keeps_words && last_words.is_none(),
        Field::Script => {
            let repeats = before.value(key::Script).is_some_and(|script| script.has(Field::Always));
            repeats && keeps_words && last_words.is_none() && !battles(before) && !battles(phase)
        }
        _ => false,
    };
    let mut entries: Vec<_> = before.entries.iter().filter(is_kept).cloned().collect();
    entries.extend(last_words.filter(|_| keeps_words).map(|words| Entry {
        field: Field::Say,
        span: words.span,
        value: Some(Value::Say(words.value.clone())),
    }));
    entries.extend(phase.entries.iter().filter(|entry| entry.field != Field::OfStep).cloned());
    Statement {
        head: phase.head,
        entries,
        borrowed_bytes: phase.borrowed_bytes,
        character: before.character,
        ..Statement::new(before.keyword, phase.span)
    }
}
