//! Triggers, and the actions of all cutscenes.

use std::collections::HashMap;
use std::{iter, mem};

use super::error::LowerError;
use super::layout::{ItemId, Layout, MAP, Placed};
use super::origins::Origin;
use super::{Context, extra};
use crate::ast::values::{Goods, NameKind, Test};
use crate::ast::{Field, Keyword, Statement, key};
use crate::catalog::limits;
use crate::city::{Action, Actor, Check, Decimal, Point, Trigger};

/// Each check of an `if` nests its branches one deeper, and JSON is written and read by recursion.
pub const DEEPEST_BRANCH: usize = 100;

/// One map's people, as its cutscenes know them.
pub struct Stage<'s, 'c, 'a> {
    pub cx: &'s mut Context<'c, 'a>,
    pub layouts: &'s mut [Layout<'a>],
    pub map: usize,
    pub spawns: &'s [Point],
    /// What will be the map's `npcs`.
    pub things: &'s [Placed<'a>],
    pub positions: HashMap<ItemId, usize>,
    /// How often each derived id has been given out.
    pub trigger_ids: HashMap<String, usize>,
}

/// A list of actions with their origins.
#[derive(Clone, Default)]
pub struct Lowered {
    pub actions: Vec<Action>,
    pub origins: Vec<Origin>,
    /// What a copy of it costs, in pieces.
    weight: usize,
    depth: usize,
}

impl Lowered {
    fn push(&mut self, action: Action, origin: Origin) {
        let text =
            if let Action::Say { text, .. } | Action::Ask { text, .. } = &action { text.len() } else { 0 };
        self.weight += 1 + text / 64;
        self.actions.push(action);
        self.origins.push(origin);
    }

    /// An `ask` or an `if` with its two branches.
    fn branching(
        keys: [&str; 2],
        [first, second]: [Self; 2],
        mut origin: Origin,
        action: impl FnOnce(Vec<Action>, Vec<Action>) -> Action,
    ) -> Self {
        let mut lowered = Self {
            weight: first.weight + second.weight,
            depth: first.depth.max(second.depth) + 1,
            ..Self::default()
        };
        origin.add_list(keys[0], first.origins);
        origin.add_list(keys[1], second.origins);
        lowered.push(action(first.actions, second.actions), origin);
        lowered
    }

    fn append(&mut self, mut other: Self) {
        self.actions.append(&mut other.actions);
        self.origins.append(&mut other.origins);
        self.weight += other.weight;
        self.depth = self.depth.max(other.depth);
    }
}

impl<'a> Stage<'_, '_, 'a> {
    pub fn trigger(&mut self, placed: &Placed<'a>) -> (Trigger, Origin) {
        let (statement, frame) = (placed.statement(), placed.id.frame);
        if self.cx.copy_text(statement.span.bytes().len(), statement.head).is_none() {
            return Default::default();
        }
        let Lowered { actions, origins, .. } = self.actions(&statement.content, frame, None);
        let mut origin = Origin::of(statement, self.layouts[self.map].via(frame));
        origin.add_list("actions", origins);
        let until = self.cx.step_id(statement.value(key::Until));
        let repeats =
            statement.has(Field::Always) || until.as_ref().is_some_and(|step| self.completes(&actions, step));
        let mut trigger = Trigger {
            id: statement.value(key::Id).cloned().unwrap_or_else(|| self.trigger_id(placed)),
            area: placed.area.bounds(),
            name: statement.title().value,
            once: statement.has(Field::Once) || !repeats,
            after: self.cx.step_id(statement.value(key::After)),
            until,
            actions,
            extra: Default::default(),
        };
        extra::apply(self.cx, statement, &mut trigger);
        (trigger, origin)
    }

    /// `map.name`. Copies that a stamp makes with no `as` to tell them apart are numbered from 2.
    fn trigger_id(&mut self, placed: &Placed) -> String {
        let name = placed.statement().value(key::Name).map_or("", |name| &name.value);
        let id = format!(
            "{}.{}{name}",
            self.cx.game.maps[self.map].name,
            self.layouts[self.map].prefix(placed.id.frame)
        );
        let copies = self.trigger_ids.entry(id.clone()).or_default();
        *copies += 1;
        if *copies == 1 { id } else { format!("{id}.{copies}") }
    }

    /// Whether any branch completes a step, or battles someone who does.
    fn completes(&self, actions: &[Action], id: &str) -> bool {
        Action::any(actions, &mut |action| match action {
            Action::Step { step } => step == id,
            Action::Battle { who } => {
                self.cx.step_id(self.things[*who].statement().value(key::Completes)).as_deref() == Some(id)
            }
            _ => false,
        })
    }

    /// `owner` speaks where nobody else is named.
    pub fn actions(&mut self, statements: &[Statement], frame: usize, owner: Option<usize>) -> Lowered {
        let mut lowered = Lowered::default();
        for statement in statements {
            if self.cx.build(1, statement.head).is_none() {
                break;
            }
            let origin = Origin::of(statement, self.layouts[self.map].via(frame));
            match statement.keyword {
                Keyword::Ask | Keyword::If => {
                    lowered.append(self.branch(statement, origin, frame, owner).unwrap_or_default())
                }
                Keyword::Move => self
                    .walk(statement, frame)
                    .into_iter()
                    .flatten()
                    .for_each(|action| lowered.push(action, origin.clone())),
                _ => self
                    .action(statement, frame, owner)
                    .into_iter()
                    .for_each(|action| lowered.push(action, origin.clone())),
            }
        }
        lowered
    }

    fn action(&mut self, statement: &Statement, frame: usize, owner: Option<usize>) -> Option<Action> {
        Some(match statement.keyword {
            Keyword::Say => Action::Say {
                who: self.speaker(statement, frame, owner)?,
                text: statement.value(key::Text)?.clone(),
            },
            Keyword::Come => Action::Come { who: self.someone(statement, frame)? },
            Keyword::Back => Action::Back { who: self.someone(statement, frame)? },
            Keyword::Battle => Action::Battle { who: self.someone(statement, frame)? },
            Keyword::Face => {
                Action::Face { who: self.actor(statement, frame)?, dir: *statement.value(key::Direction)? }
            }
            Keyword::Wait => Action::Wait { seconds: Decimal(*statement.value(key::Seconds)?) },
            Keyword::Heal => Action::Heal,
            Keyword::Give => match *statement.value(key::Given)? {
                Goods::Items(items) => Action::Give { item: items.item.into(), count: items.count },
                Goods::Pokemon(species, level) => Action::Pokemon { species: species.number(), level },
                Goods::Money(amount) => Action::Money { amount },
            },
            Keyword::Take => match *statement.value(key::Taken)? {
                Goods::Items(items) => Action::Take { item: items.item.into(), count: items.count },
                Goods::Money(amount) => Action::Money { amount: -amount },
                Goods::Pokemon(..) => return None,
            },
            Keyword::Starter => {
                let species = statement.value(key::Choices)?.iter().map(|species| species.number()).collect();
                Action::Starter { species, level: *statement.value(key::Level)? }
            }
            Keyword::Complete => Action::Step { step: self.cx.step_id(statement.value(key::OfStep))? },
            Keyword::Warp => {
                let map = self.cx.find(NameKind::Map, statement.value(key::OfMap))?;
                let Point { x, y } = match statement.get(key::At) {
                    Some(at) => self.layouts[map].only_place(self.cx, MAP, at, Keyword::Warp)?,
                    None => self.spawns[map],
                };
                Action::Warp { to: self.cx.map_id(map), x, y }
            }
            _ => return None,
        })
    }

    /// A `move`, cut into as many as DreamMist needs.
    fn walk(&mut self, statement: &Statement, frame: usize) -> Option<Vec<Action>> {
        let (who, legs) = (self.actor(statement, frame)?, statement.value(key::Walk)?);
        self.cx.build(legs.iter().map(|&(_, tiles)| tiles as usize).sum::<usize>() / 16, statement.head)?;
        let steps: Vec<_> =
            legs.iter().flat_map(|&(dir, tiles)| iter::repeat_n(dir, tiles as usize)).collect();
        Some(
            steps
                .chunks(limits::STEPS_IN_A_MOVE)
                .map(|steps| Action::Move { who, steps: steps.to_vec() })
                .collect(),
        )
    }

    fn branch(
        &mut self,
        statement: &Statement,
        origin: Origin,
        frame: usize,
        owner: Option<usize>,
    ) -> Option<Lowered> {
        let otherwise = statement.value(key::Else).map_or(&[][..], |branch| &branch.content);
        let mut branches =
            [&statement.content[..], otherwise].map(|branch| self.actions(branch, frame, owner));
        let Some(condition) = statement.value(key::Condition) else {
            let (who, text) = (self.speaker(statement, frame, owner)?, statement.value(key::Text)?.clone());
            return Some(Lowered::branching(["yes", "no"], branches, origin, |yes, no| Action::Ask {
                text,
                who,
                yes,
                no,
            }));
        };
        if branches[0].depth.max(branches[1].depth) + condition.clauses.len() > DEEPEST_BRANCH {
            return self.cx.fail(statement.head, LowerError::DeepBranches);
        }
        // `and` goes on checking while its checks pass, and `or` while they fail. The other branch is
        // reached from every check, so each gets a copy.
        let (onward, shared) = if condition.any { (1, 0) } else { (0, 1) };
        self.cx.build(
            branches[shared].weight.saturating_add(1).saturating_mul(condition.clauses.len() - 1),
            statement.head,
        )?;
        for (position, clause) in condition.clauses.iter().enumerate().rev() {
            let check = self.check(&clause.test)?;
            let mut own = [Lowered::default(), Lowered::default()];
            own[onward] = mem::take(&mut branches[onward]);
            own[shared] =
                if position == 0 { mem::take(&mut branches[shared]) } else { branches[shared].clone() };
            if clause.negated {
                own.reverse();
            }
            let action = |then, otherwise| Action::If { check, then, otherwise };
            branches[onward] = Lowered::branching(["then", "else"], own, origin.part(clause.span), action);
        }
        Some(mem::take(&mut branches[onward]))
    }

    fn check(&self, test: &Test) -> Option<Check> {
        Some(match *test {
            Test::Items(items) => Check::Item { item: items.item.into(), count: items.count },
            Test::Pokemon(species) => Check::Pokemon { species: species.number() },
            Test::Money(amount) => Check::Money { amount },
            Test::Badges(count) => Check::Badges { count },
            Test::Done(ref step) => Check::Step { step: self.cx.step_id(Some(step))? },
        })
    }

    /// The inner `None` is the narrator.
    fn speaker(
        &mut self,
        statement: &Statement,
        frame: usize,
        owner: Option<usize>,
    ) -> Option<Option<usize>> {
        match statement.has(Field::Who) {
            false => Some(owner),
            true if names(statement, "narrator") => Some(None),
            true => self.someone(statement, frame).map(Some),
        }
    }

    fn actor(&mut self, statement: &Statement, frame: usize) -> Option<Actor> {
        if names(statement, "player") {
            Some(Actor::Player)
        } else {
            self.someone(statement, frame).map(Actor::Npc)
        }
    }

    fn someone(&mut self, statement: &Statement, frame: usize) -> Option<usize> {
        let who = statement.get(key::Who)?;
        if let Some(word) = ["player", "narrator"].into_iter().find(|word| names(statement, word)) {
            return self.cx.fail(who.span, LowerError::CannotAct { word, action: statement.keyword });
        }
        let id = self.layouts[self.map].person(self.cx, frame, who.value)?;
        self.positions.get(&id).copied()
    }
}

/// Whether an action's WHO is one of the reserved words.
fn names(statement: &Statement, word: &str) -> bool {
    matches!(statement.value(key::Who).map(Vec::as_slice), Some([only]) if only.value == word)
}
