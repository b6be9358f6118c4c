//! An area while it is being generated.

use super::{add_walls, material, spots};
use crate::catalog::{Dir, Generator, Material};
use crate::city::{Point, Rect, TileSet};
use crate::generate::dice::Dice;
use crate::generate::paths::{cheapest, tiles_of};
use crate::generate::{Feature, Lot, Plan, Request, Shapes, SpotKind, Way};

pub struct Land<'r> {
    pub request: &'r Request,
    pub dice: Dice,
    pub plan: Plan,
    /// Where ground may be opened: all but the rim and what the author has made solid.
    pub interior: TileSet,
    /// That of the interior.
    pub bounds: Rect,
    /// Where a player can walk.
    pub open: TileSet,
    /// What must stay bare floor, with nothing and nobody on it.
    pub needed: TileSet,
    /// What is drawn as a path.
    pub roads: TileSet,
    /// Open tiles that have something on them already.
    pub covered: TileSet,
    /// Tiles that are not open, and are no wall either: water, buildings, ledges and the like.
    pub filled: TileSet,
    /// Those of them that do not stop a trainer's sight.
    pub overlooked: TileSet,
    pub landmarks: Vec<(SpotKind, Point)>,
    /// Whether ground is opened in squares of two by two, as trees need and as the rock of caves looks best.
    is_coarse: bool,
}

/// How the ways that join the parts of a land look.
#[derive(Clone, Copy, PartialEq)]
pub enum Tunnel {
    Winding,
    Straight,
    Narrow,
}

impl<'r> Land<'r> {
    pub fn new(request: &'r Request) -> Option<Self> {
        let (site, material) = (&request.site, material(request));
        let depth = if matches!(request.walls, Some(Material::Hedge | Material::Fence)) { 1 } else { 2 };
        let unblocked = site.area.without(&site.blocked).without(&site.barrier);
        let mut interior = unblocked.without(&site.rim(depth));
        if material.is_tree() {
            interior = site.area.without(&site.rim(depth)).snapped_in().and(&unblocked);
        }
        interior.first()?;
        let mut ways: TileSet = site.ways.iter().map(|way| way.tiles).collect();
        if request.kind == Generator::Maze {
            // An exit goes no further than through the outer wall.
            let exits = site.ways.iter().filter(|way| way.side.is_some()).map(|way| way.tiles);
            ways = ways.without(&exits.collect::<TileSet>().without(&site.rim(3)));
        }
        let needed = site.needed.or(&ways).and(&unblocked);
        let in_view = site.sights.dilated(1).and(&interior);
        let mut land = Self {
            request,
            dice: Dice::new(request.seed),
            plan: Plan::default(),
            bounds: interior.bounds(),
            interior,
            open: needed.or(&site.painted.and(&unblocked)),
            needed,
            roads: TileSet::default(),
            covered: site.painted.clone(),
            filled: site.blocked.clone(),
            overlooked: site.blocked.without(&site.painted).or(&site.acting),
            landmarks: Vec::new(),
            is_coarse: material.is_tree() || request.kind == Generator::Caverns,
        };
        land.clear(&land.open.or(&in_view));
        Some(land)
    }

    /// Opens tiles, as far as they are in the interior.
    pub fn clear(&mut self, tiles: &TileSet) {
        let whole = if self.is_coarse { &tiles.snapped_out() } else { tiles };
        self.open = self.open.or(&whole.and(&self.interior));
    }

    /// Puts down something that cannot be walked on.
    pub fn fill(&mut self, tiles: &TileSet) {
        self.filled = self.filled.or(tiles);
        (self.open, self.interior) = (self.open.without(tiles), self.interior.without(tiles));
    }

    pub fn walls(&self) -> TileSet {
        self.request.site.area.without(&self.open).without(&self.filled)
    }

    /// The open tiles with nothing on them, which nobody needs.
    pub fn spare(&self) -> TileSet {
        self.open.without(&self.needed).without(&self.roads).without(&self.covered)
    }

    pub fn any_point(&mut self, within: Rect) -> Point {
        within.origin + Point::new(self.dice.below(within.size.width), self.dice.below(within.size.height))
    }

    /// Where players come in, or else the middle of the south side.
    pub fn home(&self) -> Point {
        let ways = self.request.site.ways.iter();
        let entrance = ways.filter_map(|way| {
            way.tiles
                .points()
                .filter(|&at| self.open.contains(at))
                .min_by_key(|at| at.distance(way.tiles.middle()))
        });
        let south = self.bounds.side(Dir::Down, 1).middle();
        let nearest = || self.open.points().min_by_key(|at| at.distance(south));
        entrance.take(1).next().or_else(nearest).unwrap_or(south)
    }

    /// Digs until all that is open hangs together, and closes what cannot be joined. Gives what was dug.
    pub fn join(&mut self, tunnel: Tunnel) -> TileSet {
        let (before, site, noise) = (self.open.clone(), &self.request.site, self.dice.noise(5));
        let diggable = site.area.without(&self.filled).without(&site.barrier);
        let roomy = self.interior.or(&self.open).square_corners();
        let cost = |at: Point, _| {
            let roughness = if tunnel == Tunnel::Winding { 12 + noise.at(at) / 10 } else { 12 };
            let is_tight = tunnel != Tunnel::Narrow && !roomy.contains(at);
            let is_rim = !self.interior.contains(at) && !before.contains(at);
            diggable.contains(at).then(|| roughness + 12 * i32::from(is_tight) + 120 * i32::from(is_rim))
        };
        let turn = if tunnel == Tunnel::Winding { 4 } else { 30 };
        // Borůvka's algorithm: in each round, every patch but the largest digs to its nearest neighbour.
        let (mut open, mut enclosed) = (before.clone(), TileSet::default());
        loop {
            let mut patches: Vec<_> = open.without(&enclosed).patches().collect();
            patches.sort_by_cached_key(TileSet::count);
            patches.pop();
            if patches.is_empty() {
                break;
            }
            let mut dug = TileSet::default();
            for patch in &patches {
                if !patch.and(&dug).is_empty() {
                    continue;
                }
                let shore = patch.without(&patch.eroded(1));
                let outwards = |at, dir| if patch.contains(at) { None } else { cost(at, dir) };
                match cheapest(shore.points(), |at| open.contains(at) && !patch.contains(at), turn, outwards)
                {
                    Some(path) => dug = dug.or(&tiles_of(&path)),
                    None => enclosed = enclosed.or(patch),
                }
            }
            let wide = match tunnel {
                Tunnel::Narrow if !self.is_coarse => dug.clone(),
                _ if self.is_coarse => dug.snapped_out(),
                _ => dug.squares(),
            };
            dug.flood(&wide.and(&self.interior));
            open = open.or(&dug);
        }
        self.open = open;
        self.close_pockets();
        self.open.without(&before)
    }

    /// What the author needs stays open even if their own things shut it in, which the checks then report.
    pub fn close_pockets(&mut self) {
        let mut kept =
            self.needed.or(&self.request.site.painted).and(&self.open).or(&Rect::tile(self.home()).into());
        kept.flood(&self.open);
        self.open = self.open.and(&kept);
    }

    /// Rock that is one tile thin cannot be drawn as a wall, so it goes.
    pub fn remove_thin_walls(&mut self) {
        let solid = TileSet::from(self.bounds.grown(2)).without(&self.open.or(&self.overlooked));
        self.clear(&solid.without(&solid.thick()));
        self.close_pockets();
    }

    /// Lays a road two tiles wide from a tile to a goal, and gives where it ends. `toll` is added for each step.
    pub fn pave(
        &mut self,
        start: Point,
        is_goal: impl Fn(Point) -> bool,
        toll: impl Fn(Point) -> i32,
    ) -> Option<Point> {
        let passable = self.interior.or(&self.open);
        let roomy = passable.square_corners();
        let cost =
            |at: Point, _| passable.contains(at).then(|| 2 + 8 * i32::from(!roomy.contains(at)) + toll(at));
        let path = cheapest([start].into_iter(), is_goal, 8, cost)?;
        let mut road = tiles_of(&path);
        road.flood(&road.squares().and(&passable));
        self.lay_road(&road);
        path.first().copied()
    }

    pub fn lay_road(&mut self, road: &TileSet) {
        (self.roads, self.open) = (self.roads.or(road), self.open.or(road));
        self.clear(road);
    }

    /// Starts a road at a way in, and gives the tile from which to pave. At an exit it takes the middle two tiles,
    /// as the road on the next map does.
    pub fn doorstep(&mut self, way: Way) -> Point {
        let (first, last, middle) = (way.tiles.origin, way.tiles.last(), way.tiles.middle());
        let (road, inner) = match way.side {
            None => (Rect::tile(middle), middle),
            Some(Dir::Up) => {
                (Rect::new(middle.x, first.y, 2, way.tiles.size.height), Point::new(middle.x, last.y - 1))
            }
            Some(Dir::Down) => {
                (Rect::new(middle.x, first.y, 2, way.tiles.size.height), Point::new(middle.x, first.y))
            }
            Some(Dir::Left) => {
                (Rect::new(first.x, middle.y, way.tiles.size.width, 2), Point::new(last.x - 1, middle.y))
            }
            Some(Dir::Right) => {
                (Rect::new(first.x, middle.y, way.tiles.size.width, 2), Point::new(first.x, middle.y))
            }
        };
        self.lay_road(&TileSet::from(road).and(&way.tiles.into()).and(&self.open));
        inner
    }

    /// Whether a building can stand somewhere, with a tile of open ground round it.
    pub fn has_room_for(&self, lot: Rect) -> bool {
        let is_inside = |at: Point| self.interior.contains(at);
        !self.needed.meets(lot)
            && !self.covered.meets(lot)
            && !self.filled.meets(lot.grown(1))
            && lot.points().all(is_inside)
            && lot.side(Dir::Down, 1).moved(Point::new(0, 1)).points().all(is_inside)
    }

    /// Gives the tile before its door.
    pub fn build(&mut self, lot: Lot, corner: Point) -> Point {
        let (rect, front) = (lot.size.at(corner), corner + Point::new(lot.door, lot.size.height));
        self.clear(&rect.grown(1).into());
        self.fill(&rect.into());
        self.needed.insert(front);
        front
    }

    pub fn place_lots_anywhere(&mut self) -> Option<()> {
        for &lot in &self.request.lots {
            let home = self.home();
            let mut corners: Vec<_> = (0..400).map(|_| self.any_point(self.bounds)).collect();
            // The foot of a hill is in line with the trees.
            let is_hill = lot.is_cave && self.request.theme.is_none();
            corners.retain(|&corner| {
                self.has_room_for(lot.size.at(corner)) && !(is_hill && (corner.y + lot.size.height) % 2 == 1)
            });
            let corner = corners.into_iter().take(8).max_by_key(|corner| corner.distance(home))?;
            if is_hill {
                self.raise_hill(lot.size.at(corner));
            }
            self.build(lot, corner);
            self.plan.lots.push(corner);
        }
        Some(())
    }

    fn raise_hill(&mut self, mouth: Rect) {
        let site = &self.request.site;
        // Its foot is at the mouth, and it widens further back.
        let mut hill = TileSet::default();
        for (back, reach) in [(0, 2), (2, 3), (4, 4)] {
            let [west, east] = [(); 2].map(|()| reach + self.dice.within(0..=2));
            hill.add(Rect::between(
                mouth.origin - Point::new(west, 5),
                mouth.last() + Point::new(east, -back),
            ));
        }
        let free = site.area.without(&self.open.or(&self.filled).or(&site.painted).dilated(2));
        let mut rock = TileSet::from(mouth);
        rock.flood(&free.and(&hill).snapped_in());
        rock.remove(mouth);
        self.fill(&rock);
        self.plan.add(Feature::Brush("cliff"), rock);
    }

    pub fn finish(mut self) -> Option<Plan> {
        self.open.first()?;
        let walls = self.walls();
        add_walls(&mut self.plan, self.request, &walls);
        let roads = self.roads.without(&self.covered).without(&self.filled.without(&self.overlooked));
        if self.request.theme.is_none() && !roads.is_empty() {
            self.plan.layers.insert(0, (Feature::Brush("path"), roads));
        }
        (self.plan.spots, self.plan.figures, self.plan.spawn) = spots::find(&self);
        Some(self.plan)
    }
}
