//! Where people can walk and where the player may be, at one point of a cutscene.

use super::route::Floor;
use super::{CutsceneBuilder, Situation, Whereabouts};
use crate::ast::{Field, key};
use crate::catalog::{Dir, Layer, Term};
use crate::city::{Actor, Npc, Point, Rect, TileSet};
use crate::engine::{Board, end_of_walk, is_between};
use crate::lower::context::id_of;
use crate::lower::people::outline;
use crate::source::Span;

/// Where the player may be on more tiles than this, nothing is assumed.
const MOST_PLAYER_TILES: usize = 32;

impl CutsceneBuilder<'_, '_, '_> {
    fn board(&self) -> &Board {
        self.board.get_or_init(|| Board::of_tiles(self.tiles))
    }

    fn outline(&self, who: usize) -> &Npc {
        &self.outlines.get_or_init(|| self.parts.iter().map(outline).collect())[who]
    }

    /// Whether someone may have left their tile before any cutscene has moved them.
    fn strays(&self, who: usize) -> bool {
        let (npc, statement) = (self.outline(who), &self.parts[who].statement);
        npc.roams() || statement.has(Field::Patrol) || npc.watches() && !statement.has(Field::OnCue)
    }

    /// Empty if the player could be anywhere.
    pub(super) fn player_tiles(&self, known: &Situation) -> Vec<Point> {
        let mut tiles: Vec<_> = match known.player {
            Whereabouts::Within(area) => area.points().take(MOST_PLAYER_TILES + 1).collect(),
            Whereabouts::Among(ref tiles) => tiles.clone(),
            Whereabouts::TalkingTo(who) if self.strays(who) => Vec::new(),
            Whereabouts::TalkingTo(who) => self.board().talking_tiles(self.parts[who].at).collect(),
        };
        if tiles.len() > MOST_PLAYER_TILES {
            tiles.clear();
        }
        tiles.retain(|&at| self.board().is_open(at));
        tiles.sort_unstable();
        tiles
    }

    /// `Some(true)` for someone who is certainly there, and `Some(false)` for someone who is certainly not.
    fn is_there(&self, who: usize, known: &Situation) -> Option<bool> {
        let (after, until) = (self.step_of(who, key::After), self.step_of(who, key::Until));
        let is_there = |if_unknown| {
            is_between(after.as_deref(), until.as_deref(), |step, wanted| {
                known.is_done(step).map_or(if_unknown, |is_done| is_done == wanted)
            })
        };
        let at_best = is_there(true);
        (at_best == is_there(false)).then_some(at_best)
    }

    pub(super) fn floor(&mut self, walker: Actor, known: &Situation, span: Span) -> Option<Floor> {
        self.cx.visit_tiles(self.tiles.bounds().size.tiles() + self.parts.len() * 16, span)?;
        let board = self.board();
        let (mut open, mut doubtful) = (board.floor(walker), self.tiles[Layer::Gate].select(|_| true));
        let own = match walker {
            Actor::Npc(who) => Some(self.parts[who].placed.id),
            Actor::Player => None,
        };
        for (who, part) in self.parts.iter().enumerate().filter(|(_, part)| Some(part.placed.id) != own) {
            let (npc, is_there) = (self.outline(who), self.is_there(who, known));
            if is_there == Some(false) || !npc.blocks() {
                continue;
            }
            let stays = is_there.is_some() && !npc.can_be_cleared();
            match known.moved(who) {
                Some(Some(at)) if stays => open.remove(Rect::tile(at)),
                None if stays && !self.strays(who) => open.remove(Rect::tile(part.at)),
                moved => doubtful.add(Rect::tile(moved.flatten().unwrap_or(part.at))),
            }
        }
        Some(Floor { dry: open.without(&board.surf), open, doubtful })
    }

    /// The gates that are shut for certain, or whose step comes later in the story than one that is not done.
    pub(super) fn closed_gates(&self, known: &Situation) -> TileSet {
        let steps = &self.cx.game.steps;
        let is_done = |step: usize| known.is_done(&id_of(steps.get(step)?.0));
        let is_main = |step: usize| steps.get(step).is_some_and(|(_, quest)| quest.is_none());
        let first_undone = (0..steps.len()).find(|&step| is_main(step) && is_done(step) == Some(false));
        let is_ahead = |step| is_main(step) && first_undone.is_some_and(|first| first < step);
        self.tiles[Layer::Gate].select(|number| {
            let step = (number as usize).wrapping_sub(1);
            is_done(step).map_or_else(|| is_ahead(step), |is_done| !is_done)
        })
    }

    /// Keeps track of some steps that the author has counted out. Only walls are taken to stop them.
    pub(super) fn note_steps(&self, walker: Actor, steps: &[Dir], known: &mut Situation) {
        let board = self.board();
        let end_from = |from| end_of_walk(from, steps, |at| board.check_terrain(at, walker).is_ok());
        match walker {
            Actor::Npc(who) => {
                let start =
                    known.moved(who).unwrap_or(Some(self.parts[who].at).filter(|_| !self.strays(who)));
                known.put(who, start.map(end_from));
            }
            Actor::Player => {
                let mut ends: Vec<_> = self.player_tiles(known).into_iter().map(end_from).collect();
                ends.sort_unstable();
                ends.dedup();
                known.player = Whereabouts::Among(ends);
            }
        }
    }
}

/// The way to look at a tile from beside it.
pub fn facing(from: Point, to: Point) -> Option<Dir> {
    Dir::ALL.iter().copied().find(|&dir| from.step(dir) == to)
}
