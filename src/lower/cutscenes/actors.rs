//! Who an action is about. Someone with phases is several of the map's `npcs`, of whom one is there.

use std::ops::Range;

use super::{CutsceneBuilder, List, Situation};
use crate::ast::values::Name;
use crate::ast::{Field, Key, Statement, key};
use crate::lower::error::CutsceneError;
use crate::lower::origins::Origin;

/// Whether a dotted name is one of the reserved words.
pub fn is_word(path: &[Name], word: &str) -> bool {
    matches!(path, [only] if only.value == word)
}

/// Whether an action's WHO is one of the reserved words.
pub fn who_is(statement: &Statement, word: &str) -> bool {
    statement.value(key::Who).is_some_and(|who| is_word(who, word))
}

impl CutsceneBuilder<'_, '_, '_> {
    /// The inner `None` is the narrator. A speaker need not be there, so any likely phase will do.
    pub(super) fn speaker(&mut self, statement: &Statement, known: &Situation) -> Option<Option<usize>> {
        match statement.has(Field::Who) {
            false => Some(known.owner),
            true if who_is(statement, "narrator") => Some(None),
            true => self.present(statement, known).map(|phases| Some(phases.start)),
        }
    }

    /// All the phases of an action's WHO.
    pub(super) fn someone(&mut self, statement: &Statement, known: &Situation) -> Option<Range<usize>> {
        let who = statement.get(key::Who)?;
        if let Some(word) = ["player", "narrator"].into_iter().find(|word| who_is(statement, word)) {
            return self.cx.fail(who.span, CutsceneError::CannotAct { word, action: statement.keyword });
        }
        let id = self.layouts[self.map].person(self.cx, known.frame, who.value)?;
        self.positions.get(&id).cloned()
    }

    /// The phases that an action's WHO may be in.
    pub(super) fn present(&mut self, statement: &Statement, known: &Situation) -> Option<Range<usize>> {
        self.someone(statement, known).map(|phases| self.likely(phases, known))
    }

    /// The id of the step in one of a part's options.
    pub(super) fn step_of(&self, who: usize, option: impl Key<Value = Name>) -> Option<String> {
        self.cx.step_id(self.parts[who].statement.value(option))
    }

    /// Those of someone's phases that they may be in. There is at least one.
    pub(super) fn likely(&self, phases: Range<usize>, known: &Situation) -> Range<usize> {
        let has_begun = |phase: usize| known.is_done(&self.step_of(phase, key::After)?);
        let first = phases.clone().rfind(|&phase| has_begun(phase) == Some(true)).unwrap_or(phases.start);
        first..(first + 1..phases.end).find(|&phase| has_begun(phase) == Some(false)).unwrap_or(phases.end)
    }

    /// Lets the latest of some phases that has begun do something, or else the first.
    pub(super) fn by_phase(
        &mut self,
        phases: impl Iterator<Item = usize>,
        origin: &Origin,
        mut act: impl FnMut(&mut Self, usize) -> Option<List>,
    ) -> Option<List> {
        let mut earlier = None;
        for phase in phases {
            let own = act(self, phase)?;
            self.cx.build(own.weight, origin.span())?;
            earlier = Some(match earlier {
                None => own,
                Some(earlier) => List::if_done(&self.step_of(phase, key::After)?, [own, earlier], origin),
            });
        }
        earlier
    }
}
