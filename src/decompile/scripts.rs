//! Cutscenes. One that Mist cannot say all of is not written at all.

use super::cast::Cast;
use super::conditions::Condition;
use super::node::Node;
use super::{Draft, literals};
use crate::catalog::{Dir, Term, limits};
use crate::city::{Action, Actor, Check, Point, Script};
use crate::syntax::MAX_NESTING;

/// Leaves room for the blocks of the map and of the script's owner.
const MOST_BLOCKS: usize = MAX_NESTING - 4;
/// Each check of an `if` and each `ask` counts. The compiler takes a few more.
const MOST_BRANCHES: usize = 90;

#[derive(Clone, Copy)]
struct Writer<'a> {
    draft: &'a Draft<'a>,
    cast: &'a Cast,
    /// Whoever speaks where nobody is named.
    owner: Option<usize>,
    blocks: usize,
    branches: usize,
}

impl Draft<'_> {
    /// The actions of a trigger.
    pub fn actions(&self, cast: &Cast, actions: &[Action]) -> Option<Vec<Node>> {
        Writer { draft: self, cast, owner: None, blocks: 0, branches: 0 }.block(actions)
    }

    pub fn script(&self, cast: &Cast, owner: usize, script: &Script) -> Option<Node> {
        let actions = Writer { draft: self, cast, owner: Some(owner), blocks: 0, branches: 0 }
            .block(&script.actions)?;
        Some(Node::new(if script.once { "script" } else { "script always" }).holding(actions))
    }
}

impl Writer<'_> {
    fn block(self, actions: &[Action]) -> Option<Vec<Node>> {
        let inner = (self.blocks < MOST_BLOCKS).then_some(Self { blocks: self.blocks + 1, ..self })?;
        actions.iter().map(|action| inner.action(action)).collect()
    }

    fn past(self, branches: usize) -> Option<Self> {
        Some(Self { branches: self.branches + branches, ..self })
            .filter(|past| past.branches <= MOST_BRANCHES)
    }

    fn action(self, action: &Action) -> Option<Node> {
        match action {
            Action::Say { text, who } => Some(self.speech("say", *who)?.saying(text)),
            Action::Ask { text, who, yes, no } => {
                self.past(1)?.branches(self.speech("ask", *who)?.saying(text), yes, no)
            }
            Action::If { check, then, otherwise } => {
                let condition = Condition::of(check, then, otherwise);
                let head = Node::new(format!("if {}", self.condition(&condition)?));
                self.past(condition.clauses.len())?.branches(head, condition.then, condition.otherwise)
            }
            _ => self.plain_action(action).map(Node::new),
        }
    }

    fn branches(self, head: Node, first: &[Action], second: &[Action]) -> Option<Node> {
        let node = head.holding(self.block(first)?);
        Some(match second {
            [] => node,
            [only @ Action::If { .. }] => node.otherwise(self.action(only)?),
            _ => node.otherwise(Node::default().holding(self.block(second)?)),
        })
    }

    fn plain_action(self, action: &Action) -> Option<String> {
        Some(match *action {
            Action::Come { who } => format!("come {}", self.cast.who(who)?),
            Action::Back { who } => format!("back {}", self.cast.who(who)?),
            Action::Battle { who } => format!("battle {}", self.cast.who(who)?),
            Action::Move { who, ref steps } => format!("move {} {}", self.actor(who)?, walk(steps)?),
            Action::Face { who, dir } => format!("face {} {}", self.actor(who)?, dir.word()),
            Action::Wait { seconds } => format!("wait {}", seconds.0.abs()),
            Action::Give { ref item, count } => format!("give {}", literals::items(item, count)?),
            Action::Take { ref item, count } => format!("take {}", literals::items(item, count)?),
            Action::Pokemon { species, level } => {
                format!("give {} level {level}", literals::species(species)?)
            }
            Action::Starter { ref species, level } => {
                let choices = literals::list(species.iter().map(|&species| literals::species(species)))?;
                format!("starter {choices} level {level}")
            }
            Action::Money { amount: amount @ 0.. } => format!("give money {amount}"),
            Action::Money { amount } => format!("take money {}", amount.unsigned_abs()),
            Action::Heal => "heal".into(),
            Action::Step { ref step } => format!("complete {}", self.draft.names.step(step)?),
            Action::Warp { ref to, x, y } => self.warp(to, Point::new(x, y))?,
            Action::Say { .. } | Action::Ask { .. } | Action::If { .. } => return None,
        })
    }

    fn speech(self, verb: &str, who: Option<usize>) -> Option<Node> {
        Some(Node::new(match who {
            _ if who == self.owner => verb.into(),
            Some(who) => format!("{verb} {}", self.cast.who(who)?),
            None => format!("{verb} narrator"),
        }))
    }

    fn actor(&self, actor: Actor) -> Option<&str> {
        if let Actor::Npc(who) = actor { self.cast.who(who) } else { Some("player") }
    }

    fn warp(self, to: &str, at: Point) -> Option<String> {
        let index = self.draft.names.map_with_id(to)?;
        let (map, name) = (&self.draft.city.maps[index], &self.draft.names.maps[index]);
        let place = literals::place(at, map.size)?;
        Some(if at == map.spawn { format!("warp {name}") } else { format!("warp {name} at {place}") })
    }

    fn condition(self, condition: &Condition) -> Option<String> {
        let clause = |&(check, is_negated)| {
            Some(format!("{}{}", if is_negated { "not " } else { "" }, self.check(check)?))
        };
        let clauses: Vec<_> = condition.clauses.iter().map(clause).collect::<Option<_>>()?;
        Some(clauses.join(if condition.any { " or " } else { " and " }))
    }

    fn check(self, check: &Check) -> Option<String> {
        Some(match *check {
            Check::Item { ref item, count } => format!("has {}", literals::items(item, count)?),
            Check::Pokemon { species } => format!("has {}", literals::species(species)?),
            Check::Step { ref step } => format!("done {}", self.draft.names.step(step)?),
            Check::Money { amount } => format!("money {amount}"),
            Check::Badges { count } => format!("badges {count}"),
        })
    }
}

/// The compiler cuts a longer `move` into several.
fn walk(steps: &[Dir]) -> Option<String> {
    let leg = |leg: &[Dir]| match leg {
        [only] => only.word().into(),
        _ => format!("{} {}", leg[0].word(), leg.len()),
    };
    let fits = steps.len() <= limits::STEPS_IN_A_MOVE;
    literals::list(steps.chunk_by(|a, b| a == b).map(leg).map(Some)).filter(|_| fits)
}
