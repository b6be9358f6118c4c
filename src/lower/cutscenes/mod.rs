//! Cutscenes: triggers, scripts, and the short forms that lower to them.

mod actors;
mod battles;
mod branches;
mod departures;
mod floors;
mod list;
mod route;
mod situation;
mod triggers;
mod walks;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use actors::who_is;
pub use branches::DEEPEST_BRANCH;
pub use list::List;
pub use situation::{Situation, Whereabouts};

use super::Context;
use super::layout::{ItemId, Layout, MAP};
use super::origins::{Located, Origin};
use super::parts::Part;
use crate::ast::values::{Goods, NameKind};
use crate::ast::{Field, Keyword, Statement, key};
use crate::city::{Action, Actor, Decimal, Map, Npc, Point};
use crate::engine::Board;

/// Lowers the people and the cutscenes of one map.
pub struct CutsceneBuilder<'s, 'c, 'a> {
    pub cx: &'s mut Context<'c, 'a>,
    pub layouts: &'s mut [Layout<'a>],
    pub map: usize,
    /// What will be the map's `npcs`.
    pub parts: &'s [Part<'s, 'a>],
    spawns: &'s [Point],
    /// The map as it is painted, with nobody on it yet.
    tiles: &'s Map,
    board: OnceCell<Board>,
    /// For each part, enough of it for the engine to say what it is.
    outlines: OnceCell<Vec<Npc>>,
    /// Which parts are the phases of each thing.
    positions: HashMap<ItemId, Range<usize>>,
    /// Whether a cutscene battles each part.
    cued: Vec<bool>,
    /// The `play` of the cutscene that is being lowered.
    played: Option<Arc<Located>>,
    /// How often each derived id has been given out.
    trigger_ids: HashMap<String, usize>,
}

impl<'s, 'c, 'a> CutsceneBuilder<'s, 'c, 'a> {
    pub fn new(
        cx: &'s mut Context<'c, 'a>,
        layouts: &'s mut [Layout<'a>],
        (map, tiles): (usize, &'s Map),
        parts: &'s [Part<'s, 'a>],
        spawns: &'s [Point],
    ) -> Self {
        let mut positions = HashMap::new();
        for (position, part) in parts.iter().enumerate().filter(|(_, part)| part.starter.is_none()) {
            positions.entry(part.placed.id).or_insert(position..position).end = position + 1;
        }
        let cued = vec![false; parts.len()];
        Self {
            cx,
            layouts,
            map,
            parts,
            spawns,
            tiles,
            board: OnceCell::new(),
            outlines: OnceCell::new(),
            positions,
            cued,
            played: None,
            trigger_ids: HashMap::new(),
        }
    }

    pub fn origin(&self, statement: &Statement, frame: usize) -> Origin {
        Origin::of(statement, &self.via(frame))
    }

    pub fn via(&self, frame: usize) -> Option<Arc<Located>> {
        self.played.clone().or_else(|| self.layouts[self.map].via(frame).clone())
    }

    /// One that someone has from their character is played by them, as a cutscene is by a `play`.
    pub fn script(&mut self, who: usize, script: &Statement) -> List {
        let part = &self.parts[who];
        if part.statement.character.is_some_and(|character| character.contains(script.span)) {
            self.played = Some(Arc::new(Located::of(&part.statement, &self.via(part.frame()))));
        }
        let list = self.actions(&script.content, &mut self.talk_with(who));
        self.played = None;
        list
    }

    /// What is known when the player talks to someone.
    fn talk_with(&self, who: usize) -> Situation {
        let part = &self.parts[who];
        let mut known = Situation::new(part.frame(), Some(who), Whereabouts::TalkingTo(who));
        known.learn(self.cx.step_id(part.statement.value(key::After)), true);
        known.learn(self.cx.step_id(part.statement.value(key::Requires).map(|needs| &needs.step)), true);
        known.learn(self.cx.step_id(part.statement.value(key::Until)), false);
        known
    }

    /// Lowers some actions, and leaves in `known` what holds after them.
    pub fn actions(&mut self, statements: &[Statement], known: &mut Situation) -> List {
        let (mut list, mut departures) = (List::default(), Vec::new());
        for statement in statements {
            if self.cx.build(1, statement.head).is_none() {
                break;
            }
            let origin = self.origin(statement, known.frame);
            let outer = self.cx.enter(statement, &self.via(known.frame));
            let lowered = match statement.keyword {
                Keyword::Play => self.play(statement, known),
                Keyword::Ask | Keyword::If => self.branch(statement, origin, known),
                Keyword::Move => self.walk(statement, &origin, known),
                Keyword::Leave => self.leave(statement, &origin, known),
                Keyword::Come => {
                    self.present(statement, known).and_then(|phases| self.come(phases, &origin, known))
                }
                Keyword::Back => self.back(statement, &origin, known),
                Keyword::Face => self.face(statement, &origin, known),
                Keyword::Battle => self.battle(statement, &origin, known),
                _ => self.plain_action(statement, known).map(|action| List::of([action], &origin)),
            };
            self.cx.within = outer;
            let ends_in_step = |own: &List| matches!(own.actions.last(), Some(Action::Step { .. }));
            let is_departure =
                statement.keyword == Keyword::Leave && lowered.as_ref().is_some_and(ends_in_step);
            list = list.then(lowered.unwrap_or_default());
            departures.extend(is_departure.then(|| list.actions.len() - 1));
        }
        // Several may leave on one step. Completing it takes them all away, so it waits for the last.
        list.keep_last_of_each(&departures);
        list
    }

    fn play(&mut self, play: &Statement, known: &mut Situation) -> Option<List> {
        let cutscene = play.expansion.as_ref()?;
        let via = Located::of(play, &self.via(known.frame));
        let outer = self.played.replace(Arc::new(via));
        let list = self.actions(&cutscene.content, known);
        self.played = outer;
        Some(list)
    }

    fn face(&mut self, statement: &Statement, origin: &Origin, known: &Situation) -> Option<List> {
        let turn =
            |who| Some(List::of([Action::Face { who, dir: *statement.value(key::Direction)? }], origin));
        if who_is(statement, "player") {
            return turn(Actor::Player);
        }
        let phases = self.present(statement, known)?;
        self.by_phase(phases, origin, |_, who| turn(Actor::Npc(who)))
    }

    /// One that is the same whichever phase anyone is in.
    fn plain_action(&mut self, statement: &Statement, known: &mut Situation) -> Option<Action> {
        Some(match statement.keyword {
            Keyword::Say => Action::Say {
                who: self.speaker(statement, known)?,
                text: statement.value(key::Text)?.clone(),
            },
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
            Keyword::Complete => {
                let step = self.cx.step_id(statement.value(key::OfStep))?;
                known.learn(Some(step.clone()), true);
                Action::Step { step }
            }
            Keyword::Warp => {
                let (map, frame) = match statement.has(Field::OfMap) {
                    true => (self.cx.find(NameKind::Map, statement.value(key::OfMap))?, MAP),
                    false => (self.map, known.frame),
                };
                let Point { x, y } = match statement.get(key::At) {
                    Some(at) => self.layouts[map].only_place(self.cx, frame, at, Keyword::Warp)?,
                    None => self.spawns[map],
                };
                Action::Warp { to: self.cx.map_id(map), x, y }
            }
            _ => return None,
        })
    }
}
