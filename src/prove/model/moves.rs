//! The moves that are worth playing from a node.

use std::sync::Arc;

use super::edge::Move;
use super::graph::{Attempt, Builder};
use super::layout::Layout;
use super::places::{Boulders, Node, NodeId};
use super::precision::Level;
use super::strays::Stray;
use crate::catalog::{Dir, ItemKind, Layer, Method, Term};
use crate::city::{Point, Rect, TileSet};
use crate::engine::{Asset, Body, Input, MapId, Person, Pose, Spot};

impl Builder<'_, '_> {
    pub(super) fn attempts(&self, id: NodeId, node: &Node) -> Vec<Attempt> {
        match id {
            NodeId::START => return vec![Attempt::anywhere(Move::Begin)],
            NodeId::CLOSED => return self.openings(),
            _ if node.is_spinning => return Vec::new(),
            _ => {}
        }
        let (mut all, layout) = (Vec::new(), &self.layouts[node.phase.map]);
        self.walks(node, layout, &mut all);
        let has_wild = self.hunts(node, &mut all);
        self.talks(node, layout, !has_wild || self.relevance.assets.contains(&Asset::Money), &mut all);
        self.reloads(node, layout, &mut all);
        all.extend(
            self.relevance.rope().filter(|_| layout.has_rope_exit).map(|_| Attempt::anywhere(Move::Rope)),
        );
        all.extend(
            self.relevance.uses.iter().map(|&(item, target)| Attempt::anywhere(Move::Use(item, target))),
        );
        all
    }

    /// Whether Strength can be switched on in a node, and sets the boulders loose.
    pub(super) fn starts_puzzle(&self, node: &Node) -> bool {
        let (layout, people) = (&self.layouts[node.phase.map], &self.world.people[node.phase.map]);
        let is_at_hand = |person: &Person| {
            person.npc.is_boulder() && person.npc.at.neighbours().any(|at| node.contains(at))
        };
        layout.level == Level::Coarse
            && node.phase.boulders == Boulders::Still
            && !layout.boulders.is_empty()
            && people.iter().any(is_at_hand)
    }

    /// Each step that leaves the node.
    fn walks(&self, node: &Node, layout: &Layout, all: &mut Vec<Attempt>) {
        match &node.region {
            Some(region) => {
                let beyond = layout.enterable.without(region);
                for &dir in Dir::ALL {
                    let rim = beyond.shifted(dir.opposite()).and(region);
                    all.extend(rim.points().map(|from| Attempt::from(from, dir, Move::Walk)));
                }
            }
            None => {
                let open = Dir::ALL.iter().filter(|&&dir| layout.enterable.contains(node.at.step(dir)));
                all.extend(open.map(|&dir| Attempt::from(node.at, dir, Move::Walk)));
            }
        }
        let crossings = self.world.crossings[node.phase.map].iter().filter(|own| node.contains(own.from));
        all.extend(crossings.map(|own| Attempt::from(own.from, own.dir, Move::Walk)));
    }

    /// A step into each zone within the node, and a cast into each beside it. Says whether there is any.
    fn hunts(&self, node: &Node, all: &mut Vec<Attempt>) -> bool {
        let (map, board) = (&self.world.city.maps[node.phase.map], &self.world.boards[node.phase.map]);
        let count = all.len();
        let mut once_a_zone =
            |action: Move, targets: &mut dyn Iterator<Item = Point>, from: &dyn Fn(Point) -> bool| {
                let mut seen = Vec::new();
                for at in targets {
                    let zone = map[Layer::Zone].get(at);
                    if !seen.contains(&zone)
                        && let Some(&dir) = Dir::ALL.iter().find(|&&dir| from(at.step(dir.opposite())))
                    {
                        seen.push(zone);
                        all.push(Attempt {
                            is_hunt: true,
                            ..Attempt::from(at.step(dir.opposite()), dir, action.clone())
                        });
                    }
                }
            };
        if board.zones.is_empty() {
            return false;
        }
        if let Some(region) = &node.region {
            once_a_zone(Move::Walk, &mut board.zones.and(region).points(), &|from| region.contains(from));
        }
        // A player on a lone tile of water can fish from the open water beside it.
        let is_open_water =
            |at: Point| board.surf.contains(at) && self.layouts[node.phase.map].quiet.contains(at);
        let has_better_spot =
            node.region.is_none() && node.is_surfing && node.at.neighbours().any(is_open_water);
        if !has_better_spot && self.relevance.counted.iter().any(|item| item.kind() == ItemKind::Rod) {
            let has_fish = |at: Point| {
                let zone = self.world.city.zones.get(map[Layer::Zone].get(at) as usize - 1);
                board.is_fishable(map, at)
                    && zone.is_some_and(|zone| {
                        zone.creatures.iter().any(|wild| wild.method == Some(Method::Fish))
                    })
            };
            let shore = node.tiles().neighbours().and(&board.zones);
            let bared = shore
                .and(&board.homes)
                .points()
                .filter(|&at| !node.phase.poses.is_empty() && has_fish(at))
                .collect::<Vec<_>>();
            once_a_zone(
                Move::Talk,
                &mut shore.without(&board.homes).points().filter(|&at| has_fish(at)),
                &|from| node.contains(from),
            );
            for at in bared {
                once_a_zone(Move::Talk, &mut [at].into_iter(), &|from| node.contains(from));
            }
        }
        all.len() > count
    }

    fn talks(&self, node: &Node, layout: &Layout, mut may_provoke: bool, all: &mut Vec<Attempt>) {
        let (board, people) = (&self.world.boards[node.phase.map], &self.world.people[node.phase.map]);
        for (index, (person, part)) in people.iter().zip(&layout.parts).enumerate() {
            let (npc, is_provokable) = (person.npc, may_provoke && !part.is_tracked && person.npc.has_team());
            all.extend(part.roams.then(|| Attempt::anywhere(Move::Roam(index))));
            if !part.matters && !is_provokable {
                continue;
            }
            let pose = node
                .phase
                .poses
                .iter()
                .copied()
                .find(|pose| pose.index == index)
                .unwrap_or(Pose::home(index, npc));
            let is_obstacle = matches!(person.body, Body::Obstacle(_));
            let strays = self.strays[node.phase.map].iter().enumerate();
            let mut strays =
                strays.filter(|(_, own)| own.id.index == index && !own.within_call.is_empty()).peekable();
            if node.region.is_none()
                && node.at.distance(pose.at) > 2
                && strays.peek().is_none()
                && !is_provokable
                || is_obstacle && pose.is_cleared
            {
                continue;
            }
            let ways = board.ways_to_address(pose.at).filter(|&(from, _)| node.contains(from));
            let starts: Vec<_> =
                ways.filter(|&(from, dir)| !is_obstacle || from.step(dir) == pose.at).collect();
            let each = |action: Move| {
                starts.iter().map(move |&(from, dir)| Attempt::from(from, dir, action.clone()))
            };
            if is_provokable {
                // One is enough, since all that can come of it is what comes of any battle.
                let entries = |at: Point| Dir::ALL.iter().map(move |&dir| (at.step(dir.opposite()), dir));
                let sight = board.sight(pose.at, pose.dir).flat_map(entries);
                let mut steps = sight
                    .filter(|&(from, _)| node.contains(from))
                    .map(|(from, dir)| Attempt::from(from, dir, Move::Walk));
                if let Some(attempt) = each(Move::Talk).next().or_else(|| steps.next()) {
                    all.push(Attempt { provoked: Some(index), ..attempt });
                    may_provoke = false;
                }
                if !part.matters {
                    continue;
                }
            }
            if npc.is_boulder() && layout.level == Level::Coarse && node.phase.boulders == Boulders::Still {
                let shove = |dir| Move::Shove(Arc::new([Input::Talk, Input::Walk(dir), Input::Walk(dir)]));
                all.extend(starts.iter().map(|&(from, dir)| Attempt::from(from, dir, shove(dir))));
            }
            for (position, stray) in strays {
                let hails = hails(node, layout, stray, starts.is_empty() || part.is_cover);
                all.extend(hails.into_iter().map(|attempt| Attempt { supposed: vec![position], ..attempt }));
            }
            if is_obstacle && part.is_forgettable {
                all.extend(each(Move::Clear));
            } else if part.is_staged || npc.watches() && !part.is_forgettable && !part.is_extra {
                all.extend(each(Move::Talk));
            } else if !(starts.is_empty() || npc.is_boulder() && node.phase.boulders != Boulders::Still) {
                all.push(Attempt { starts, ..Attempt::anywhere(Move::Talk) });
            }
        }
    }

    /// Saving and continuing, once for each place that the node's tiles are in when the map is loaded again.
    fn reloads(&self, node: &Node, layout: &Layout, all: &mut Vec<Attempt>) {
        let survey =
            self.precision.surveys.get(&node.spot()).filter(|_| node.phase.boulders == Boulders::Still);
        for route in survey.iter().filter(|_| layout.level == Level::Coarse).flat_map(|survey| &survey.routes)
        {
            all.push(Attempt::from(node.at, Dir::Down, Move::Shove(route.clone())));
        }
        if node.is_fresh && !layout.wading.contains(node.at) {
            return;
        }
        let places = self.fresh_places(node.phase.map, node.tiles());
        all.extend(places.map(|at| Attempt::from(at, Dir::Down, Move::Reload)));
    }

    fn openings(&self) -> Vec<Attempt> {
        let entrances = self.precision.handover.iter().flat_map(|own| &own.entrances);
        let spots = entrances
            .flat_map(|(&map, tiles)| self.fresh_places(map, tiles.clone()).map(move |at| Spot { map, at }));
        [Move::Reopen].into_iter().chain(spots.map(Move::Continue)).map(Attempt::anywhere).collect()
    }

    /// One of some tiles for each place that they are in when their map has just been loaded.
    fn fresh_places(&self, map: MapId, mut left: TileSet) -> impl Iterator<Item = Point> {
        let (layout, surf) = (&self.layouts[map], &self.world.boards[map].surf);
        let quiet = layout.quiet.without(&layout.boulder_homes);
        std::iter::from_fn(move || {
            let at = left.first()?;
            let mut place = TileSet::from(Rect::tile(at));
            if quiet.contains(at) {
                place.flood(&if surf.contains(at) { quiet.and(surf) } else { quiet.without(surf) });
            }
            left = left.without(&place);
            Some(at)
        })
    }
}

/// Meetings with someone who is not followed, wherever those might take place. `is_far` says that the node has no
/// sure way to address them where it has them.
fn hails(node: &Node, layout: &Layout, stray: &Stray, is_far: bool) -> Vec<Attempt> {
    let (index, part, mut all) = (stray.id.index, layout.parts[stray.id.index], Vec::new());
    for (tiles, walks_up) in [(&stray.within_call, false), (&stray.within_sight, true)] {
        let meets =
            node.region.as_ref().map_or(tiles.contains(node.at), |region| !region.and(tiles).is_empty());
        if meets && part.leads {
            let tiles = node.tiles().and(tiles);
            all.extend(tiles.points().map(|at| Attempt::from(at, Dir::Down, Move::Hail(index, walks_up))));
        } else if meets && (is_far || part.is_staged && part.is_tracked) {
            all.push(Attempt::anywhere(Move::Hail(index, walks_up)));
        }
    }
    all
}
