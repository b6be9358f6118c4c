//! Pairs the exits, and puts the outdoor maps on the region so that each pair lines up.

use std::collections::BTreeSet;

use super::alignment::{centred, line_up};
use super::{Opening, ROOM_SIZE, Region, overlap};
use crate::ast::values::NameKind;
use crate::ast::{Field, Keyword, key};
use crate::catalog::Dir;
use crate::city::{Point, Size};
use crate::lower::Context;
use crate::lower::area::{point, size};
use crate::lower::error::{ExitError, Misalignment};
use crate::resolve::MapDeclaration;

/// A map whose size could not be read is taken to be so large that nothing leaves it.
const UNKNOWN_SIZE: Size = Size::new(128, 128);
/// Of an exit that is given no range.
const USUAL_WIDTH: i32 = 4;
/// The space left between maps that no exit joins.
const GAP: i32 = 8;

pub fn lay_out<'a>(cx: &mut Context<'_, 'a>) -> Region<'a> {
    let maps = &cx.game.maps;
    let sizes = maps.iter().map(|map| size_of(map).unwrap_or(UNKNOWN_SIZE)).collect();
    let region =
        Region { sizes, positions: vec![None; maps.len()], openings: Vec::new(), placed: Vec::new() };
    let mut planner = Planner { region, touching: vec![Vec::new(); maps.len()], ready: BTreeSet::new(), cx };
    let mut as_written: Vec<usize> = (0..maps.len()).collect();
    as_written.sort_by_key(|&map| maps[map].written);
    as_written.iter().for_each(|&map| planner.declare_exits(map));

    for (index, map) in maps.iter().enumerate() {
        let statement = map.body.statement;
        let is_origin = index == 0 && statement.keyword == Keyword::City;
        if let Some(position) =
            statement.value(key::Region).map(|&pair| point(pair)).or(is_origin.then(Point::default))
        {
            planner.place(index, position, None);
        }
    }
    planner.take_exits();
    for map in as_written.into_iter().filter(|&map| maps[map].is_outdoor()) {
        planner.place_apart(map);
    }
    let region = planner.region;
    // Maps may lie anywhere while a size or an exit is in doubt.
    if maps.iter().all(|map| size_of(map).is_some())
        && region.openings.iter().all(|opening| opening.tiles.is_some())
    {
        overlap::report(cx, &region);
    }
    region
}

fn size_of(map: &MapDeclaration) -> Option<Size> {
    let statement = map.body.statement;
    statement.value(key::Size).map(|&pair| size(pair)).or((!statement.has(Field::Size)).then_some(ROOM_SIZE))
}

struct Planner<'p, 'c, 'a> {
    cx: &'p mut Context<'c, 'a>,
    region: Region<'a>,
    /// For each map, the written exits that lead from or to it.
    touching: Vec<Vec<usize>>,
    /// The exits that have a side placed. The first written is taken first.
    ready: BTreeSet<usize>,
}

impl Planner<'_, '_, '_> {
    fn declare_exits(&mut self, map: usize) {
        let maps = &self.cx.game.maps;
        for statement in
            maps[map].body.statement.content.iter().filter(|statement| statement.keyword == Keyword::Exit)
        {
            let Some(&side) = statement.value(key::Direction) else { continue };
            let tiles = statement.value(key::Stretch).map(|&(first, last)| first..last + 1);
            let to = self.cx.find(NameKind::Map, statement.value(key::To));
            let mut opening = Opening {
                id: self.region.openings.len(),
                map,
                side,
                tiles,
                to,
                statement,
                is_written: true,
                partner: None,
            };
            let edge = self.region.edge(&opening);
            if opening.tiles.as_ref().is_some_and(|tiles| tiles.start < 0 || tiles.end > edge.end) {
                let span = statement.span_of(Field::Stretch).unwrap_or(statement.head);
                opening.tiles = self.cx.fail(span, ExitError::ExitOffEdge { side, last: edge.end - 1 });
                opening.to = None;
            } else if let Some(to) = to {
                let span = statement.span_of(Field::To).unwrap_or(statement.head);
                if let Some(room) = [map, to].into_iter().map(|end| &maps[end]).find(|end| !end.is_outdoor())
                {
                    opening.to = self.cx.fail(
                        span,
                        ExitError::ExitOfRoom { name: room.name.into(), room: room.body.statement.head },
                    );
                } else if to == map {
                    opening.to = self.cx.fail(span, ExitError::ExitToItself);
                } else {
                    for end in [map, to] {
                        self.touching[end].push(opening.id);
                    }
                }
            } else if !statement.has(Field::Stretch) {
                opening.tiles = Some(centred(&edge, USUAL_WIDTH));
            }
            self.region.openings.push(opening);
        }
    }

    fn place(&mut self, map: usize, position: Point, by: Option<usize>) {
        self.region.positions[map] = Some(position);
        self.region.placed.push((map, by));
        self.ready.extend(&self.touching[map]);
    }

    /// Puts a map that nothing has placed, and all that its exits lead to, east of the others.
    fn place_apart(&mut self, map: usize) {
        if self.region.positions[map].is_some() {
            return;
        }
        let rects = |region: &Region, maps: &[(usize, _)]| {
            maps.iter().filter_map(|&(map, _)| region.rect(map)).collect::<Vec<_>>()
        };
        let others = rects(&self.region, &self.region.placed);
        let east = others.iter().map(|rect| rect.columns().end + GAP).max().unwrap_or(0);
        self.place(map, Point::new(east, 0), None);
        self.take_exits();
        let group = rects(&self.region, &self.region.placed[others.len()..]);
        if group.iter().any(|rect| others.iter().any(|other| rect.grown(1).overlap(*other).is_some())) {
            let shift = group.iter().map(|rect| east - rect.origin.x).max().unwrap_or(0);
            for &(map, _) in &self.region.placed[others.len()..] {
                self.region.positions[map] =
                    self.region.positions[map].map(|position| position.towards(Dir::Right, shift));
            }
        }
    }

    fn take_exits(&mut self) {
        while let Some(near) = self.ready.pop_first() {
            let Opening { to: Some(to), partner: None, statement, .. } = self.region.openings[near] else {
                continue;
            };
            if self.cx.visit_tiles(self.touching[to].len() * 4, statement.head).is_none() {
                return;
            }
            let far = self.partner(near, to);
            self.region.openings[near].partner = Some(far);
            self.region.openings[far].partner = Some(near);
            if let Err(problem) = self.join(near, far) {
                let ends = [near, far].map(|end| &self.region.openings[end]);
                let names = ends.map(|end| self.cx.game.maps[end.map].name.to_owned());
                let other = ends[1].is_written.then_some(ends[1].statement.head);
                let range = statement.span_of(Field::Stretch);
                self.cx.report(
                    statement.head,
                    ExitError::Misaligned { problem, names, side: ends[0].side, other, range },
                );
                self.region.openings[far].tiles = None;
            }
        }
    }

    /// The first free exit back of the same width. With none, the far map is given one.
    fn partner(&mut self, near: usize, to: usize) -> usize {
        let openings = &self.region.openings;
        let own = &openings[near];
        let free = |map: usize, side: Dir, to: usize| {
            let is_free = move |end: &Opening| {
                end.map == map && end.side == side && end.to == Some(to) && end.partner.is_none()
            };
            self.touching[map].iter().copied().filter(move |&end| is_free(&openings[end]))
        };
        let fits =
            |a: usize, b: usize| openings[a].width().zip(openings[b].width()).is_none_or(|(a, b)| a == b);
        let back = || free(to, own.side.opposite(), own.map);
        // One that fits no exit at all was surely meant for this one, and is reported as too wide or narrow.
        let unmatched =
            || back().next().filter(|&far| !free(own.map, own.side, to).any(|other| fits(other, far)));
        if let Some(far) = back().find(|&far| fits(near, far)).or_else(unmatched) {
            return far;
        }
        let given = Opening {
            id: openings.len(),
            map: to,
            side: own.side.opposite(),
            tiles: None,
            to: Some(own.map),
            is_written: false,
            ..*own
        };
        self.region.openings.push(given);
        self.region.openings.len() - 1
    }

    fn join(&mut self, near: usize, far: usize) -> Result<(), Misalignment> {
        let region = &self.region;
        let (a, b) = (&region.openings[near], &region.openings[far]);
        let width = a.width().or(b.width()).unwrap_or(USUAL_WIDTH);
        if let Some(other) = b.width().filter(|&other| other != width) {
            return Err(Misalignment::Widths {
                own: width,
                other,
                start: a.tiles.as_ref().map_or(0, |tiles| tiles.start),
            });
        }
        let tiles = match (region.rect(a.map), region.rect(b.map)) {
            (Some(here), Some(there)) => line_up(a, b, here, there, width)?,
            _ => {
                let [own, other] =
                    [a, b].map(|end| end.tiles.clone().unwrap_or_else(|| centred(&region.edge(end), width)));
                if let Some(short) =
                    [a, b].into_iter().map(|end| region.edge(end).end).find(|&length| length < width)
                {
                    return Err(Misalignment::TooWide { width, edge: short });
                }
                [own, other]
            }
        };
        for (end, tiles) in [near, far].into_iter().zip(tiles) {
            self.region.openings[end].tiles = Some(tiles);
        }
        self.place_beyond(near, far);
        self.place_beyond(far, near);
        Ok(())
    }

    /// Puts the map of `far`, if it has no position yet, where that opening meets `near`.
    fn place_beyond(&mut self, near: usize, far: usize) {
        let Region { openings, sizes, positions, .. } = &self.region;
        let (a, b) = (&openings[near], &openings[far]);
        let (Some(position), None) = (positions[a.map], positions[b.map]) else { return };
        if let (Some(here), Some(there)) = (a.rect(sizes[a.map], 1), b.rect(sizes[b.map], 1)) {
            self.place(b.map, (position + here.origin).step(a.side) - there.origin, Some(far));
        }
    }
}
