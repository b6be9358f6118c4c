//! The cutscenes of a city, with their names looked up and an id for each action.

use super::battle::level;
use super::{ActionId, Asset, Condition, Effect, Flag, NpcId, Spot, StepId, TriggerId, World};
use crate::catalog::{Dir, Item, Species};
use crate::city::{Action, Actor, Check, Point, Trigger};

/// A list of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    start: u32,
    end: u32,
}

/// An action, and where it is written.
pub struct Instruction<'c> {
    pub op: Op<'c>,
    pub source: &'c Action,
    pub parent: Parent,
    /// Its position in its list.
    pub position: usize,
}

/// What a list of actions belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parent {
    Script(NpcId),
    Trigger(TriggerId),
    /// With the name of the branch's field.
    Branch(ActionId, &'static str),
}

/// What an action does. People go by their positions in the map's `npcs`.
pub enum Op<'c> {
    Say,
    Ask {
        yes: Block,
        no: Block,
    },
    /// With no condition it asks for something that DreamMist does not know.
    If {
        condition: Option<Condition>,
        then: Block,
        otherwise: Block,
    },
    Come(usize),
    Move(Actor, &'c [Dir]),
    Face(Actor, Dir),
    Back(usize),
    Battle(usize),
    Apply(Effect),
    Starter(Vec<Species>, u8),
    Step(StepId),
    /// `None` leads to a map that is missing.
    Warp(Option<Spot>),
    /// A pause, or an action on something unknown.
    Nothing,
}

/// One of a map's `triggers`, with its names looked up.
pub struct Tripwire<'c> {
    pub trigger: &'c Trigger,
    pub after: Option<StepId>,
    pub until: Option<StepId>,
    /// Set if it plays once.
    pub spent: Option<Flag>,
    pub actions: Block,
}

impl Block {
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn ids(self) -> impl DoubleEndedIterator<Item = ActionId> {
        (self.start..self.end).map(ActionId)
    }
}

impl Op<'_> {
    /// What it asks of the save.
    pub fn condition(&self) -> Option<Condition> {
        if let Self::If { condition, .. } = *self { condition } else { None }
    }

    /// All that it may give or take, apart from what comes of a battle.
    pub fn effects(&self) -> Vec<Effect> {
        match *self {
            Self::Apply(effect) => vec![effect],
            Self::Starter(ref among, level) => among.iter().map(|&own| Effect::Receive(own, level)).collect(),
            Self::Say
            | Self::Ask { .. }
            | Self::If { .. }
            | Self::Come(_)
            | Self::Move(..)
            | Self::Face(..)
            | Self::Back(_)
            | Self::Battle(_)
            | Self::Step(_)
            | Self::Warp(_)
            | Self::Nothing => Vec::new(),
        }
    }

    pub fn branches(&self) -> impl Iterator<Item = Block> + use<> {
        let both = match *self {
            Self::Ask { yes: first, no: second } | Self::If { then: first, otherwise: second, .. } => {
                Some([first, second])
            }
            Self::Say
            | Self::Come(_)
            | Self::Move(..)
            | Self::Face(..)
            | Self::Back(_)
            | Self::Battle(_)
            | Self::Apply(_)
            | Self::Starter(..)
            | Self::Step(_)
            | Self::Warp(_)
            | Self::Nothing => None,
        };
        both.into_iter().flatten()
    }
}

impl<'c> World<'c> {
    /// The actions of a list get consecutive ids, and those of its branches get higher ones.
    pub(super) fn compile(&mut self, actions: &'c [Action], parent: Parent) -> Block {
        let block =
            Block { start: self.actions.len() as u32, end: (self.actions.len() + actions.len()) as u32 };
        let blank = |(position, source)| Instruction { op: Op::Nothing, source, parent, position };
        self.actions.extend(actions.iter().enumerate().map(blank));
        for (id, action) in block.ids().zip(actions) {
            self.actions[id.index()].op = self.op(id, action).unwrap_or(Op::Nothing);
        }
        block
    }

    fn op(&mut self, id: ActionId, action: &'c Action) -> Option<Op<'c>> {
        let mut branches =
            action.branches().map(|(key, branch)| self.compile(branch, Parent::Branch(id, key)));
        let [first, second] = [(); 2].map(|()| branches.next().unwrap_or_default());
        drop(branches);
        let item = |key: &str| Item::with_key(key).map(Asset::Item);
        Some(match action {
            Action::Say { .. } => Op::Say,
            Action::Ask { .. } => Op::Ask { yes: first, no: second },
            Action::If { check, .. } => {
                Op::If { condition: self.condition(check), then: first, otherwise: second }
            }
            Action::Come { who } => Op::Come(*who),
            Action::Move { who, steps } => Op::Move(*who, steps),
            Action::Face { who, dir } => Op::Face(*who, *dir),
            Action::Back { who } => Op::Back(*who),
            Action::Wait { .. } => Op::Nothing,
            Action::Battle { who } => Op::Battle(*who),
            Action::Give { item: key, count } => Op::Apply(Effect::change(item(key)?, *count.max(&0))?),
            Action::Take { item: key, count } => Op::Apply(Effect::change(item(key)?, -count.max(&0))?),
            Action::Pokemon { species, level: own } => {
                Op::Apply(Effect::Receive(Species::numbered(*species)?, level(*own)))
            }
            Action::Starter { species, level: own } => {
                Op::Starter(species.iter().copied().filter_map(Species::numbered).collect(), level(*own))
            }
            Action::Money { amount } => Op::Apply(Effect::change(Asset::Money, *amount)?),
            Action::Heal => Op::Apply(Effect::Heal),
            Action::Step { step } => Op::Step(self.step(step)?),
            Action::Warp { to, x, y } => {
                Op::Warp(self.map(to).map(|map| Spot { map, at: Point::new(*x, *y) }))
            }
        })
    }

    fn condition(&mut self, check: &'c Check) -> Option<Condition> {
        let at_least = |asset, amount: i32| Condition::AtLeast(asset, amount.max(0).unsigned_abs());
        Some(match check {
            Check::Item { item, count } => at_least(Asset::Item(Item::with_key(item)?), *count),
            Check::Step { step } => Condition::Flag(Flag::Done(self.intern(Some(step))?)),
            Check::Money { amount } => at_least(Asset::Money, *amount),
            Check::Pokemon { species } => Condition::InParty(Species::numbered(*species)?),
            Check::Badges { count } => at_least(Asset::Badges, *count),
        })
    }

    pub fn action(&self, id: ActionId) -> &Instruction<'c> {
        &self.actions[id.index()]
    }

    /// Every action of every cutscene. An action comes before those of its branches.
    pub fn action_ids(&self) -> impl DoubleEndedIterator<Item = ActionId> + use<> {
        Block { start: 0, end: self.actions.len() as u32 }.ids()
    }

    /// Calls `visit` with each action of a list, in every branch.
    pub fn each_action(&self, block: Block, visit: &mut impl FnMut(ActionId, &Op<'c>)) {
        for id in block.ids() {
            let op = &self.action(id).op;
            visit(id, op);
            for branch in op.branches() {
                self.each_action(branch, visit);
            }
        }
    }
}
