//! A puzzle's tiles, with a margin of wall.

use crate::catalog::{Dir, Generator, Term, Theme};
use crate::city::{Point, Rect, Size, TileSet};
use crate::diagnostic::counted;
use crate::generate::terrain::add_walls;
use crate::generate::{Feature, Plan, Refusal, Request, Shapes};

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    Wall,
    Rock,
    Floor,
    Ice,
    Arrow(Dir),
    Ledge(Dir),
    Boulder,
}

/// A tile, by its position in reading order.
pub type Cell = usize;

#[derive(Clone)]
pub struct Board {
    pub bounds: Rect,
    pub tiles: Vec<Tile>,
    pub from: Cell,
    pub to: Cell,
    /// The first tiles within the wall, at the two ends.
    pub thresholds: [Cell; 2],
    /// Those that a search may change. They start as walls.
    pub free: Vec<Cell>,
    pub is_free: Vec<bool>,
    /// The author's floor, which must be within reach.
    pub needed: Vec<Cell>,
    /// The tiles on which a wall is one in the map too, unlike those of the margin.
    walled: TileSet,
}

impl Board {
    pub fn new(request: &Request) -> Result<Self, Refusal> {
        let site = &request.site;
        let (Some(from), Some(to)) = (site.from, site.to) else { return Err(Refusal::EndsTooClose) };
        if let Some(at) = site.acting.first() {
            return Err(Refusal::Interferes(at));
        }
        let (rim, bounds) = (site.rim(1), site.area.bounds().grown(2));
        let inner = site.area.without(&rim).without(&site.blocked);
        // From an end, through the wall if there is one, to its threshold.
        let way_in = |end: Point| {
            let gap = Some(end).filter(|&at| site.area.contains(at));
            let gap = gap.or_else(|| end.neighbours().find(|&at| site.area.contains(at)));
            let gap = gap.filter(|&at| !site.blocked.contains(at)).ok_or(Refusal::BadEnd(end))?;
            let threshold = [gap].into_iter().chain(gap.neighbours()).find(|&at| inner.contains(at));
            Ok([end, gap, threshold.ok_or(Refusal::BadEnd(end))?])
        };
        let ways = [way_in(from)?, way_in(to)?];
        if ways[0][2].distance(ways[1][2]) < 3 {
            return Err(Refusal::EndsTooClose);
        }
        let gaps: TileSet = ways.iter().map(|way| Rect::tile(way[1])).collect();
        let is_an_end = |tiles: Rect| tiles.contains(from) || tiles.contains(to);
        let exits: TileSet =
            site.ways.iter().map(|way| way.tiles).filter(|&tiles| !is_an_end(tiles)).collect();
        let people = site.blocked.without(&site.painted);
        let leaks = site.painted.without(&site.blocked).or(&people).or(&exits);
        if let Some(at) = leaks.and(&rim).without(&gaps).first() {
            return Err(Refusal::OpenEdge(at));
        }

        let tiles = vec![Tile::Wall; bounds.size.tiles()];
        let is_free = vec![false; tiles.len()];
        let (free, needed) = (Vec::new(), Vec::new());
        let walled = site.area.or(&site.walled);
        let mut board =
            Self { bounds, tiles, from: 0, to: 0, thresholds: [0; 2], free, is_free, needed, walled };
        let floor = site.needed.or(&site.painted).or(&exits).and(&inner);
        (board.from, board.to) = (board.cell(from), board.cell(to));
        board.thresholds = ways.map(|way| board.cell(way[2]));
        board.needed = floor.points().map(|at| board.cell(at)).collect();
        let ends: TileSet = [from, to].into_iter().map(Rect::tile).collect();
        let lining = lining(request)
            .without(&floor.dilated(1))
            .without(&ways.iter().map(|way| Rect::tile(way[2])).collect());
        board.free =
            inner.without(&floor).without(&ends).without(&lining).points().map(|at| board.cell(at)).collect();
        // On ice, a slide starts at the very edge.
        let slick =
            if request.kind == Generator::Ice { gaps.without(&site.painted) } else { TileSet::default() };
        for (tiles, tile) in [(gaps.and(&rim), Tile::Floor), (slick.and(&rim), Tile::Ice)] {
            tiles.points().for_each(|at| board.set(at, tile));
        }
        for at in floor.points().chain([from, to]) {
            board.set(at, Tile::Floor);
        }
        for &cell in &board.free {
            board.is_free[cell] = true;
        }
        Ok(board)
    }

    pub fn cell(&self, at: Point) -> Cell {
        let within = at - self.bounds.origin;
        (within.y * self.bounds.size.width + within.x) as usize
    }

    pub fn point(&self, cell: Cell) -> Point {
        let (cell, width) = (cell as i32, self.bounds.size.width);
        self.bounds.origin + Point::new(cell % width, cell / width)
    }

    pub fn free_bounds(&self) -> Rect {
        self.free.iter().map(|&cell| Rect::tile(self.point(cell))).reduce(Rect::around).unwrap_or_default()
    }

    fn set(&mut self, at: Point, tile: Tile) {
        let cell = self.cell(at);
        self.tiles[cell] = tile;
    }

    /// Changes a tile, if it is free.
    pub fn put(&mut self, cell: Cell, tile: Tile) {
        if self.is_free[cell] {
            self.tiles[cell] = tile;
        }
    }

    /// For any cell but those of the margin.
    pub fn step(&self, cell: Cell, dir: Dir) -> Cell {
        match dir {
            Dir::Down => cell + self.bounds.size.width as usize,
            Dir::Up => cell - self.bounds.size.width as usize,
            Dir::Left => cell - 1,
            Dir::Right => cell + 1,
        }
    }

    pub fn neighbours(&self, cell: Cell) -> [Cell; 4] {
        [Dir::Down, Dir::Up, Dir::Left, Dir::Right].map(|dir| self.step(cell, dir))
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        matches!(self.tiles[cell], Tile::Wall | Tile::Rock)
    }

    pub fn all(&self, tile: Tile) -> TileSet {
        TileSet::select(self.bounds, |at| self.tiles[self.cell(at)] == tile)
    }

    pub fn walls(&self) -> TileSet {
        self.all(Tile::Wall).and(&self.walled)
    }

    pub fn plan(&self, request: &Request, moves: i32) -> Plan {
        let own = request.site.area.without(&request.site.painted).without(&request.site.blocked);
        let all = |tile| self.all(tile).and(&own);
        let mut plan = Plan { boulders: all(Tile::Boulder).points().collect(), ..Plan::default() };
        stock(&mut plan, request, &all(Tile::Wall));
        plan.add(Feature::Brush("rock"), all(Tile::Rock));
        plan.add(Feature::Ice, all(Tile::Ice));
        for &dir in Dir::ALL {
            plan.add(Feature::Push(dir), all(Tile::Arrow(dir)));
            plan.add(Feature::Ledge(dir), all(Tile::Ledge(dir)));
        }
        plan.spawn = request.site.from;
        plan.figures = match plan.boulders.len() {
            0 => counted(moves as usize, "move"),
            boulders => format!(
                "{moves} push{}, {}",
                if moves == 1 { "" } else { "es" },
                counted(boulders, "boulder")
            ),
        };
        plan
    }
}

/// Rock needs a second tile of thickness to look like a wall, and gets it where the puzzle has room to spare.
fn lining(request: &Request) -> TileSet {
    let is_rock =
        request.walls.is_none() && request.theme.is_none_or(|theme| theme.interior().built().is_none());
    let rim = request.site.rim(2);
    let left = request.site.area.without(&rim).bounds().size;
    let has_room = match request.kind {
        Generator::Ice => left.width.min(left.height) >= 6,
        Generator::Boulders => left.width.min(left.height) >= 10,
        _ => false,
    };
    if is_rock && has_room { rim } else { TileSet::default() }
}

/// Whether some walls can lose a rectangle, and have no mass worn down to a line by it.
pub fn can_spare(walls: &TileSet, rect: Rect) -> bool {
    let left = walls.without(&rect.into());
    walls.thick().and(&left).without(&left.thick()).is_empty()
}

/// Stubs and islands of a high wall look odd, so within the puzzle those are freight or, outdoors, rocks.
fn stock(plan: &mut Plan, request: &Request, walls: &TileSet) {
    let inner = walls.without(&request.site.rim(1));
    let (stacks, singles, mut objects): (&[_], &[_], _) = match request.theme {
        _ if request.walls.is_some() => return add_walls(plan, request, walls),
        Some(Theme::Workshop) => (&["crates", "crates", "workbench"], &["crate", "drum", "crate"], inner),
        Some(Theme::Base) => (&["tanks", "crates", "railing", "crates", "console"], &["crate"], inner),
        Some(Theme::Lab) => (&["bookcase", "machine", "bookcase"], &["crate", "books"], inner),
        Some(Theme::House | Theme::Tower) => (&[], &["crate"], inner),
        Some(_) => return add_walls(plan, request, walls),
        None => (&[], &["rock"], inner.without(&walls.thick())),
    };
    add_walls(plan, request, &walls.without(&objects));
    for &word in stacks.iter().cycle() {
        let Some(corner) = objects.square_corners().first() else { break };
        objects.remove(Size::new(2, 2).at(corner));
        plan.add(Feature::Brush(word), Rect::tile(corner).into());
    }
    for (run, &word) in objects.rects().into_iter().zip(singles.iter().cycle()) {
        plan.add(Feature::Brush(word), run.into());
    }
}
