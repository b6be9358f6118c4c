//! What is dotted over open ground. Nothing solid goes where there is no way round it.

use super::land::Land;
use super::material;
use crate::catalog::{Brush, BrushId, Dir, Term, Theme};
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::shapes::{coarse, has_way_round};
use crate::generate::{Feature, Shapes};

/// How many places are tried for each thing that is wanted.
const TRIES: i32 = 30;

/// Where something may go.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Anywhere,
    /// With open ground all round it.
    Apart,
    Against,
}

impl Land<'_> {
    /// One for so many open tiles, give or take.
    pub fn one_in(&mut self, tiles: i32) -> i32 {
        (self.open.count() as i32 + self.dice.below(tiles)) / tiles
    }

    /// Finds rectangles of `ground` that are at least `gap` apart. Solid ones are taken out of the open tiles.
    fn find_places(
        &mut self,
        ground: &TileSet,
        count: i32,
        gap: i32,
        solid: Option<Setting>,
        mut size: impl FnMut(&mut Self, i32) -> Size,
    ) -> Vec<Rect> {
        let (mut taken, mut found) = (TileSet::from(self.bounds.grown(16)).without(ground), Vec::new());
        let runs: Vec<_> = ground.runs().collect();
        for attempt in 0..count * TRIES {
            let Some(run) = self.dice.pick(&runs).filter(|_| (found.len() as i32) < count) else { break };
            let (size, at) = (size(self, attempt / count), self.any_point(run));
            let rect = size.at(at - Point::new(self.dice.below(size.width), 0));
            if !self.bounds.encloses(rect) || taken.meets(rect) {
                continue;
            }
            if let Some(setting) = solid {
                let is_open = |at| self.open.contains(at);
                let is_apart = || rect.grown(1).points().all(is_open);
                if !has_way_round(rect, is_open)
                    || setting != Setting::Anywhere && is_apart() != (setting == Setting::Apart)
                {
                    continue;
                }
                self.open.remove(rect);
            }
            taken.add(rect.grown(gap));
            found.push(rect);
        }
        if solid.is_some() {
            self.fill(&found.iter().copied().collect());
        }
        found
    }

    /// Objects or things of the catalog.
    pub fn put(&mut self, word: &'static str, count: i32, setting: Setting, ground: &TileSet) {
        let Some(brush) = BrushId::named(word) else { return };
        let is_tree = matches!(brush.brush(), Brush::Tree(_));
        let found = self
            .find_places(&ground.and(&self.spare()), count, 1, Some(setting), |_, _| brush.picture().size());
        let corners = found.iter().map(|rect| Rect::tile(rect.origin)).collect();
        self.plan.add(if is_tree { Feature::Trees(word) } else { Feature::Brush(word) }, corners);
    }

    pub fn dot(&mut self, word: &'static str, one_in: i32, setting: Setting) {
        let count = self.one_in(one_in);
        self.put(word, count, setting, &self.open.clone());
    }

    pub fn lone_trees(&mut self, one_in: i32) {
        let own = material(self.request);
        // The crown of a round tree would hide what is behind it.
        let ground = self.spare().and(&self.spare().shifted(Dir::Down));
        let count = self.one_in(one_in);
        self.put(if own.is_tree() { own.word() } else { "tree" }, count, Setting::Apart, &ground);
    }

    /// As many as were asked for, or else `usual`. They get smaller as it proves hard to find room.
    pub fn ponds(&mut self, usual: i32) {
        // One that nobody asked for is left out, rather than made a puddle.
        let (count, least) =
            self.request.pools.map_or((usual, Size::new(5, 3)), |count| (count, Size::new(3, 2)));
        let ground = self.spare().without(&self.roads.dilated(1));
        let found = self.find_places(&ground, count, 3, Some(Setting::Anywhere), |land, round| {
            let shrink = round / (TRIES / 4);
            Size::new(
                (land.dice.within(5..=8) - shrink).max(least.width),
                (land.dice.within(4..=5) - shrink).max(least.height),
            )
        });
        let mut water: TileSet = found.iter().copied().collect();
        for pond in found.into_iter().filter(|pond| pond.size.width > 4 && pond.size.height > 2) {
            // Bites out of its corners, where that leaves no pocket.
            for _ in 0..4 {
                let bite = Size::new(
                    self.dice.within(1..=pond.size.width / 3),
                    self.dice.within(1..=(pond.size.height - 1) / 2),
                );
                let bite = self.in_a_corner(pond, bite);
                let left = water.and(&pond.into()).without(&bite.into());
                if left.without(&left.thick()).is_empty()
                    && bite.points().flat_map(Point::neighbours).any(|at| self.open.contains(at))
                {
                    water.remove(bite);
                    self.filled.remove(bite);
                    self.open.add(bite);
                }
            }
        }
        if self.request.theme == Some(Theme::Volcano) {
            return self.plan.add(Feature::Brush("lava"), water);
        }
        if self.request.is_surfable {
            self.overlooked = self.overlooked.or(&water);
        }
        self.plan.add(Feature::Brush("water"), water);
    }

    fn in_a_corner(&mut self, of: Rect, size: Size) -> Rect {
        let slack = Point::new(of.size.width - size.width, of.size.height - size.height);
        size.at(of.origin + Point::new(slack.x * self.dice.below(2), slack.y * self.dice.below(2)))
    }

    /// Tall grass or, with nothing to live in it, light grass.
    pub fn grow(&mut self, tiles: &TileSet) {
        self.cover(if self.request.has_wildlife { "tall_grass" } else { "meadow" }, &tiles.thick());
    }

    pub fn cover(&mut self, word: &'static str, tiles: &TileSet) {
        let tiles = tiles.and(&self.open).without(&self.covered).without(&self.needed);
        self.covered = self.covered.or(&tiles);
        self.plan.add(Feature::Brush(word), tiles);
    }

    /// Fields of overlapping rectangles, which keep to `ground`.
    pub fn fields(&mut self, one_in: i32, ground: &TileSet) {
        let (count, ground) = (self.one_in(one_in).max(1), ground.and(&self.spare()));
        let cores = self.find_places(&ground, count, 4, None, |land, round| {
            let shrink = round / (TRIES / 3);
            Size::new(land.dice.within(4..=6) - shrink, land.dice.within(4..=5) - shrink)
        });
        let mut grass = TileSet::default();
        for core in cores {
            grass.add(core);
            for _ in 0..2 {
                grass.add(core.moved(Point::new(self.dice.within(-2..=2), self.dice.within(-2..=2))));
            }
        }
        self.grow(&grass.and(&ground));
        // However little room there is, the zone must be somewhere.
        if self.request.has_wildlife
            && self.plan.layers.iter().all(|(own, _)| *own != Feature::Brush("tall_grass"))
        {
            let spare = self.spare();
            if let Some(corner) = ground.first().or(spare.first()) {
                self.cover("tall_grass", &spare.and(&Rect::tile(corner).grown(3).into()));
            }
        }
    }

    /// Small clumps, in which the flowers stand cornerwise.
    pub fn flowers(&mut self, one_in: i32, ground: &TileSet) {
        let count = self.one_in(one_in);
        let clumps = self.find_places(&ground.and(&self.spare()), count, 2, None, |land, _| {
            Size::new(land.dice.within(2..=3), 2)
        });
        let mut flowers = TileSet::default();
        for clump in clumps {
            let parity = self.dice.below(2);
            for at in clump.points().filter(|at| (at.x + at.y) % 2 == parity) {
                flowers.insert(at);
            }
        }
        self.cover("flowers", &flowers);
    }

    /// Beds of flowers with a fence behind them.
    pub fn gardens(&mut self, count: i32, ground: &TileSet) {
        let size = |land: &mut Self, _| Size::new(land.dice.within(3..=5), 3);
        for garden in self.find_places(&ground.and(&self.spare()), count, 2, None, size) {
            let fence = garden.side(Dir::Up, 1);
            if has_way_round(fence, |at| self.open.contains(at)) {
                self.fill(&fence.into());
                self.plan.add(Feature::Brush("fence"), fence.into());
            }
            let word = self.dice.pick(&["flowers", "tulips", "bluebells"]).unwrap_or("flowers");
            self.cover(word, &garden.into());
        }
    }

    /// Masses of rock with open ground all round them.
    pub fn knolls(&mut self, count: i32, ground: &TileSet) {
        let size = |land: &mut Self, round| {
            let most = 4 - round / (TRIES / 3);
            Size::new(land.dice.within(2..=most), land.dice.within(2..=most.min(3)))
        };
        let found = self.find_places(&ground.and(&self.spare()), count, 3, Some(Setting::Apart), size);
        self.plan.add(Feature::Wall, found.into_iter().collect());
    }

    /// Turns some of the walls into cliffs, where they are deep enough.
    pub fn outcrops(&mut self) {
        if !material(self.request).is_tree() {
            return;
        }
        let (noise, walls) = (self.dice.noise(14), self.walls());
        let rock = coarse(self.bounds.grown(2), |at| noise.at(at) > 45).and(&walls.snapped_in());
        let rock = rock.eroded(1).thick().dilated(1);
        self.fill(&rock);
        self.plan.add(Feature::Brush("cliff"), rock);
    }

    /// Wild Pokémon on all the floor, as in a cave.
    pub fn haunt(&mut self) {
        if self.request.has_wildlife {
            self.plan.add(Feature::Encounters, self.open.without(&self.request.site.painted));
        }
    }

    /// What lies about in a cave or a room of this theme.
    pub fn clutter(&mut self, one_in: i32) {
        let words = self.request.theme.map_or(&["rock"][..], |theme| theme.interior().in_corners);
        for &word in words {
            self.dot(word, one_in * words.len() as i32, Setting::Against);
        }
    }
}
