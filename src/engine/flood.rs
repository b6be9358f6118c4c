//! Where the player can walk on one map, worked out a row at a time. It is tested against [`step`](super::step).

use std::iter;

use super::Board;
use crate::catalog::{Behavior, Dir, Term};
use crate::city::{Actor, Map, Point, TileSet};

/// A map as it is at one moment.
pub struct Ground<'a> {
    pub map: &'a Map,
    pub board: &'a Board,
    /// Closed gates.
    pub closed: TileSet,
    /// Tiles that someone or something stands on.
    pub occupied: TileSet,
    pub can_surf: bool,
    /// Tiles that may or may not end a slide or be in its way, where that is not known.
    pub doubtful: TileSet,
}

/// How far a player can get on one map.
#[derive(Clone, Default)]
pub struct Spread {
    /// Where they can come to rest.
    pub stood: TileSet,
    /// What they can step or slide onto. Arriving by a door or a warp is not a step.
    pub stepped: TileSet,
}

/// A step that the tiles allow. Nobody may stand on either tile, and `to` may have no closed gate.
pub struct Stride {
    /// The ledge that it jumps.
    pub over: Option<Point>,
    pub to: Point,
    /// Whether it leads from land onto surf water.
    pub needs_surf: bool,
}

impl Board {
    pub fn stride(&self, map: &Map, from: Point, dir: Dir) -> Option<Stride> {
        let (next, is_surfing) = (from.step(dir), self.surf.contains(from));
        match map.behavior(next) {
            // A ledge's own `solid` and gate are ignored.
            Behavior::Ledge(jump) => {
                let to = next.step(dir);
                (jump == dir && !is_surfing && self.bears_people(to)).then_some(Stride {
                    over: Some(next),
                    to,
                    needs_surf: false,
                })
            }
            Behavior::Surf => Some(Stride { over: None, to: next, needs_surf: !is_surfing }),
            _ => self.is_open(next).then_some(Stride { over: None, to: next, needs_surf: false }),
        }
    }

    /// The way that a tile sends a player who came onto it going `dir`.
    pub fn forced(&self, map: &Map, at: Point, dir: Dir) -> Option<Dir> {
        match map.behavior(at) {
            _ if self.doors.contains(at) => None,
            Behavior::Ice => Some(dir),
            Behavior::Push(push) => Some(push),
            _ => None,
        }
    }
}

impl<'a> Ground<'a> {
    /// With every gate open, nobody about, and a Water type in the party.
    pub fn open(map: &'a Map, board: &'a Board) -> Self {
        let none = TileSet::default;
        Self { map, board, closed: none(), occupied: none(), can_surf: true, doubtful: none() }
    }

    /// Where one step ends, if it can be taken: on the next tile, or beyond a ledge.
    pub fn step(&self, from: Point, dir: Dir) -> Option<Point> {
        let Stride { over, to, needs_surf } = self.board.stride(self.map, from, dir)?;
        let is_taken = over.into_iter().chain([to]).any(|at| self.occupied.contains(at));
        (!is_taken && !self.closed.contains(to) && (self.can_surf || !needs_surf)).then_some(to)
    }

    /// Each tile that one press of a direction takes the player onto, and the way that they are going.
    /// A loop of push tiles makes it endless.
    pub fn glide(&self, from: Point, dir: Dir) -> impl Iterator<Item = (Point, Dir)> {
        iter::successors(self.step(from, dir).map(|at| (at, dir)), |&(at, dir)| {
            let onward = self.board.forced(self.map, at, dir)?;
            Some((self.step(at, onward)?, onward))
        })
    }

    /// Adds all that can be reached from where the player has stood. Plain floor is filled a row at a
    /// time, and only the steps onto other tiles are taken one by one.
    pub fn spread(&self, spread: &mut Spread) {
        let board = self.board;
        let special = board.ledges.or(&board.ice).or(&board.push).or(&board.doors);
        let dry = board.all.without(&board.solid).without(&board.surf);
        let passable = if self.can_surf { dry.or(&board.surf) } else { dry };
        let plain = passable.without(&self.closed).without(&self.occupied).without(&special);
        let mut pushed_from = TileSet::default();
        let mut tried = TileSet::default();
        loop {
            spread.stood.flood(&plain);
            let fresh = spread.stood.without(&tried);
            tried = spread.stood.clone();
            for &dir in Dir::ALL {
                for from in special.shifted(dir.opposite()).and(&fresh).points() {
                    self.follow(from, dir, spread, &mut pushed_from);
                }
            }
            if spread.stood.without(&tried).is_empty() {
                break;
            }
        }
        spread.stepped = spread.stepped.or(&spread.stood.neighbours().and(&plain));
    }

    /// At least all the tiles that one step or jump from `from` can end on.
    pub fn fringe(&self, from: &TileSet) -> TileSet {
        let next = from.neighbours();
        let free =
            self.board.passable().without(&self.board.ledges).without(&self.closed).without(&self.occupied);
        next.or(&next.and(&self.board.ledges).neighbours()).and(&free)
    }

    /// Where a cutscene's steps can leave a player who was on any of some tiles. A step onto one of the
    /// `uncertain` tiles may be blocked.
    pub fn scripted(&self, from: &TileSet, steps: &[Dir], uncertain: &TileSet) -> TileSet {
        let free = self.board.floor(Actor::Player).without(&self.closed).without(&self.occupied);
        let surely_free = free.without(uncertain);
        steps.iter().fold(from.clone(), |tiles, &dir| {
            tiles.shifted(dir).and(&free).or(&tiles.without(&surely_free.shifted(dir.opposite())))
        })
    }

    fn follow(&self, from: Point, dir: Dir, spread: &mut Spread, pushed_from: &mut TileSet) {
        let mut rest = None;
        for (at, _) in self.glide(from, dir) {
            if let Some(before) =
                rest.filter(|&before| self.doubtful.contains(before) || self.doubtful.contains(at))
            {
                spread.stood.insert(before);
            }
            spread.stepped.insert(at);
            // What follows a push tile is the same from every side, so it has been seen.
            if self.board.doors.contains(at) || self.board.push.contains(at) && !pushed_from.insert(at) {
                return;
            }
            rest = Some(at);
        }
        if let Some(rest) = rest {
            spread.stood.insert(rest);
        }
    }
}

/// Where a cutscene's steps end. Each onto a tile that is not free is skipped.
pub fn end_of_walk(from: Point, steps: &[Dir], is_free: impl Fn(Point) -> bool) -> Point {
    steps.iter().fold(from, |at, &dir| if is_free(at.step(dir)) { at.step(dir) } else { at })
}

/// The steps that someone may lose in getting round the player. `move … to` plans for that, since one list
/// of steps must do for every side that the player can talk from.
pub const LONGEST_SIDESTEP: usize = 2;

impl Spread {
    pub fn starting_at(at: Point) -> Self {
        let mut spread = Self::default();
        spread.stood.insert(at);
        spread
    }
}
