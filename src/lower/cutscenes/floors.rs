//! Where people can walk and where the player may be, at one point of a cutscene.

use super::route::{Floor, end_of};
use super::{Situation, Stage, Whereabouts};
use crate::ast::{Field, Keyword, key};
use crate::catalog::{Dir, Layer, Term};
use crate::city::{Actor, Point, Rect};
use crate::engine::Board;
use crate::source::Span;

/// Where the player may be on more tiles than this, nothing is assumed.
const MOST_PLAYER_TILES: usize = 32;

impl Stage<'_, '_, '_> {
    fn board(&self) -> &Board {
        self.board.get_or_init(|| Board::of_tiles(self.tiles))
    }

    /// Whether someone may have left their tile before any cutscene has moved them.
    fn strays(&self, who: usize) -> bool {
        let statement = &self.parts[who].statement;
        let watches = statement.has(Field::Team) && !statement.has(Field::OnCue);
        watches || [Field::Wander, Field::Patrol, Field::Approach].iter().any(|&field| statement.has(field))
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
        let has_come = self.step_of(who, key::After).map_or(Some(true), |step| known.is_done(&step));
        let has_gone = self.step_of(who, key::Until).map_or(Some(false), |step| known.is_done(&step));
        match (has_come, has_gone) {
            (Some(false), _) | (_, Some(true)) => Some(false),
            (Some(true), Some(false)) => Some(true),
            _ => None,
        }
    }

    pub(super) fn floor(&mut self, walker: Actor, known: &Situation, span: Span) -> Option<Floor> {
        self.cx.visit_tiles(self.tiles.bounds().size.tiles() + self.parts.len() * 16, span)?;
        let board = self.board();
        let mut open = board.all.without(&board.solid).without(&board.surf);
        let own = match walker {
            Actor::Npc(who) => Some(self.parts[who].placed.id),
            Actor::Player => None,
        };
        if own.is_some() {
            open = open.without(&board.ledges);
        }
        let mut floor = Floor { open, doubtful: self.tiles[Layer::Gate].select(|_| true) };
        for (who, part) in self.parts.iter().enumerate().filter(|(_, part)| Some(part.placed.id) != own) {
            let (statement, is_there) = (&part.statement, self.is_there(who, known));
            if is_there == Some(false) || statement.keyword == Keyword::Sign || statement.has(Field::Hidden) {
                continue;
            }
            let can_be_cleared =
                matches!(statement.keyword, Keyword::Item | Keyword::Obstacle | Keyword::Wild);
            let stays = is_there.is_some() && !can_be_cleared;
            match known.moved(who) {
                Some(Some(at)) if stays => floor.open.remove(Rect::tile(at)),
                None if stays && !self.strays(who) => floor.open.remove(Rect::tile(part.at)),
                moved => floor.doubtful.add(Rect::tile(moved.flatten().unwrap_or(part.at))),
            }
        }
        Some(floor)
    }

    /// Keeps track of some steps that the author has counted out. Only walls are taken to stop them.
    pub(super) fn note_steps(&self, walker: Actor, steps: &[Dir], known: &mut Situation) {
        let board = self.board();
        match walker {
            Actor::Npc(who) => {
                let start =
                    known.moved(who).unwrap_or(Some(self.parts[who].at).filter(|_| !self.strays(who)));
                known.put(who, start.map(|from| end_of(from, steps, |at| board.bears_people(at))));
            }
            Actor::Player => {
                let is_free = |at| board.is_open(at) && !board.surf.contains(at);
                let mut ends: Vec<_> =
                    self.player_tiles(known).into_iter().map(|from| end_of(from, steps, is_free)).collect();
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
