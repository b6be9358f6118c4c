//! The way of someone who leaves with no place to go.

use super::route::Floor;
use super::{CutsceneBuilder, Situation};
use crate::ast::key;
use crate::ast::values::NameKind;
use crate::catalog::{Dir, Layer, Term};
use crate::city::{Point, Rect, TileSet};
use crate::engine::LONGEST_SIDESTEP;
use crate::source::Span;

/// They are out of the picture after so many steps.
const OUT_OF_SIGHT: usize = 12;

/// What stands between someone and the ways out.
struct Obstacles<'o> {
    from: Point,
    /// With the gates that are shut left out.
    floor: &'o Floor,
    /// The player is on one of these.
    player: &'o [Point],
}

impl Obstacles<'_> {
    /// Whether some steps get the walker away, wherever the player is.
    fn let_pass(&self, steps: &[Dir]) -> bool {
        let passes = |player: Option<Point>| {
            let (mut at, mut bumps) = (self.from, Vec::new());
            for &dir in steps.iter().take(OUT_OF_SIGHT) {
                match at.step(dir) {
                    next if self.floor.open.contains(next) && Some(next) != player => at = next,
                    next => bumps.push(next),
                }
            }
            bumps.first().is_none_or(|&first| {
                self.player.len() > 1
                    && Some(first) == player
                    && bumps.len() <= LONGEST_SIDESTEP
                    && at.distance(first) > 1
            })
        };
        passes(None) && self.player.iter().all(|&at| passes(Some(at)))
    }

    /// A way across the player's tiles, with a step aside and on for when they stand in it.
    fn sidestepping(&self, goals: &[Point]) -> Option<Vec<Dir>> {
        let routes = self.floor.routes_to(goals);
        let plain = routes.way_from(self.from)?;
        let end = |steps: &[Dir]| self.floor.follow(self.from, steps, None);
        let last =
            (0..plain.len().min(OUT_OF_SIGHT)).find(|&step| self.player.contains(&end(&plain[..=step])))?;
        let asides = Dir::ALL.iter().filter(|aside| aside.is_vertical() != plain[last].is_vertical());
        let ways = asides.filter_map(|&aside| {
            let past = [&plain[..=last], &[aside, plain[last]]].concat();
            let rest = routes.way_from(end(&past))?;
            Some([past, rest].concat())
        });
        ways.filter(|steps| self.let_pass(steps)).min_by_key(Vec::len)
    }
}

fn without(floor: &Floor, tiles: &TileSet) -> Floor {
    Floor { open: floor.open.without(tiles), dry: floor.dry.without(tiles), doubtful: floor.doubtful.clone() }
}

impl CutsceneBuilder<'_, '_, '_> {
    /// The start of the `nearest` way out, unless a gate or the player stops it and another way works. Where none
    /// does, the checks say so.
    pub(super) fn departure(
        &mut self,
        who: usize,
        from: Point,
        nearest: Vec<Dir>,
        floor: &Floor,
        span: Span,
        known: &Situation,
    ) -> Option<Vec<Dir>> {
        let (goals, player) = (self.ways_out(), &self.player_tiles(known));
        let ungated = &without(floor, &self.closed_gates(known));
        let obstacles = Obstacles { from, floor: ungated, player };
        let mut steps = nearest;
        if !obstacles.let_pass(&steps) {
            self.cx.visit_tiles(floor.dry.count() * 64, span)?;
            let free = without(ungated, &player.iter().map(|&at| Rect::tile(at)).collect());
            let clear = || free.routes_to(&goals).way_from(from);
            let to_own_gate = || free.routes_to(&self.before_own_gate(who, &goals)).way_from(from);
            let shortest = || ungated.routes_to(&goals).past_player(from, player);
            let other = clear()
                .or_else(|| shortest().filter(|steps| obstacles.let_pass(steps)))
                .or_else(to_own_gate)
                .or_else(|| obstacles.sidestepping(&goals));
            steps = other.unwrap_or(steps);
        }
        steps.truncate(OUT_OF_SIGHT);
        Some(steps)
    }

    /// The tiles beside the ways out that someone's leaving opens.
    fn before_own_gate(&self, who: usize, ways_out: &[Point]) -> Vec<Point> {
        let step = self.cx.number(NameKind::Step, self.parts[who].statement.value(key::Until));
        let own = ways_out.iter().filter(|&&at| Some(self.tiles[Layer::Gate].get(at)) == step);
        own.flat_map(|at| at.neighbours()).collect()
    }
}
