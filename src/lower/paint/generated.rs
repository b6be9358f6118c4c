//! Painting what generators have planned, and telling them what else is painted.

use std::sync::Arc;

use super::brushes::{self, Paint, TREE_LAYERS};
use super::{Painted, Painter};
use crate::ast::values::NameKind;
use crate::ast::{Field, Keyword, Statement, key, sets};
use crate::catalog::{Behavior, Brush, BrushKind, Layer};
use crate::city::{Map, Rect, TileSet};
use crate::engine::{Board, Ground, Spread};
use crate::generate::Feature;
use crate::lower::area::Area;
use crate::lower::error::GenerateError;
use crate::lower::layout::{Layout, Placed};
use crate::lower::origins::Stroke;
use crate::lower::{Context, Generated, maps};

/// Whether a statement lays new ground under all of a generator's area, and so is no thing to keep.
pub fn is_backdrop(placed: &Placed, generator: &Placed) -> bool {
    let is_ground = match placed.statement().keyword {
        Keyword::Brush(brush) => matches!(brush.kind(), BrushKind::Ground | BrushKind::Patch),
        keyword => keyword == Keyword::Paint && placed.statement().value(key::Grid) == Some(&Layer::Ground),
    };
    is_ground && generator.area.to_set().without(&placed.area.to_set()).is_empty()
}

/// The map as some statements alone would paint it, and the tiles that they touch.
pub fn rehearse<'p, 'a: 'p>(
    cx: &mut Context<'_, 'a>,
    layout: &mut Layout<'a>,
    statements: impl Iterator<Item = &'p Placed<'a>>,
) -> (Map, TileSet) {
    let (mut map, floor) = (Map::empty(layout.size), maps::floor_of(cx.game.maps[layout.map].body.statement));
    let mut painter = Painter {
        cx,
        layout,
        map: &mut map,
        floor,
        in_the_way: TileSet::default(),
        painted: Painted::default(),
    };
    // A scatter finds its own way round what is generated.
    for placed in statements.filter(|own| own.statement().keyword != Keyword::Scatter) {
        painter.statement(placed);
    }
    let strokes = painter
        .painted
        .strokes
        .iter()
        .filter(|stroke| stroke.layers.iter().any(|&layer| layer != Layer::Zone));
    let painted = strokes.flat_map(|stroke| stroke.area.rects()).copied().collect();
    (map, painted)
}

impl<'a> Painter<'_, '_, 'a> {
    /// Generators paint right after the last backdrop, and so under the author's own things.
    pub(super) fn with_generators(&mut self, all: &[Placed<'a>]) {
        let generators: Vec<_> = self.generators(all);
        let is_backdrop =
            |placed: &Placed| generators.iter().any(|(generator, _)| is_backdrop(placed, generator));
        let (early, late) = all.split_at(all.iter().rposition(is_backdrop).map_or(0, |last| last + 1));
        for (_, generated) in &generators {
            self.reserve(generated);
        }
        for placed in early {
            self.statement(placed);
        }
        let mut planned = TileSet::default();
        for (generator, generated) in &generators {
            let site = &generated.request.site;
            let own = site.area.without(&site.painted);
            // One that stands on another's place was not known to that one.
            for paint in [Paint::Clear, Paint::Ground(self.floor)]
                .into_iter()
                .filter(|_| !own.and(&planned).is_empty())
            {
                self.stroke(paint, own.runs().collect(), self.located(generator));
            }
            planned = planned.or(&own);
            for (feature, tiles) in generated.plan().iter().flat_map(|plan| &plan.layers) {
                self.feature(generator, *feature, tiles);
            }
        }
        for placed in late {
            self.statement(placed);
        }
    }

    /// In the order that they ran.
    fn generators<'p>(&self, all: &'p [Placed<'a>]) -> Vec<(&'p Placed<'a>, Arc<Generated>)> {
        let ran = self.layout.generated.iter();
        ran.filter_map(|(id, generated)| Some((all.iter().find(|own| own.id == *id)?, generated.clone()?)))
            .collect()
    }

    /// Keeps `scatter` and `furnish` out of a puzzle, and off the landings of ledges.
    fn reserve(&mut self, generated: &Generated) {
        let site = &generated.request.site;
        if generated.request.kind.is_puzzle() {
            self.in_the_way = self.in_the_way.or(&site.area);
            for end in site.from.into_iter().chain(site.to) {
                self.in_the_way.add(Rect::tile(end).grown(1));
            }
        }
        for (feature, tiles) in generated.plan().iter().flat_map(|plan| &plan.layers) {
            if matches!(feature, Feature::Ledge(_)) {
                self.in_the_way = self.in_the_way.or(&tiles.dilated(2));
            }
        }
    }

    fn feature(&mut self, generator: &Placed, feature: Feature, tiles: &TileSet) {
        let (statement, by) = (generator.statement(), self.located(generator));
        let zone = |name| self.cx.number(NameKind::Zone, name).unwrap_or(0);
        let (wild, fished) = (zone(statement.value(key::Zone)), zone(statement.value(key::Fishing)));
        let paint = match feature {
            Feature::Wall => Paint::Raw(Layer::Solid, 1),
            Feature::Ice => Paint::Behavior(Behavior::Ice),
            Feature::Push(dir) => Paint::Behavior(Behavior::Push(dir)),
            Feature::Ledge(dir) => Paint::Behavior(Behavior::Ledge(dir)),
            Feature::Encounters => Paint::Raw(Layer::Zone, wild),
            Feature::Brush(word) | Feature::Trees(word) => match Brush::named(word) {
                Some(Brush::Water) => Paint::Water { surf: statement.has(Field::Surf), zone: fished },
                Some(Brush::Tree(tree)) => {
                    for corner in tiles.points() {
                        brushes::one_tree(self.map, corner, tree, true);
                    }
                    let area = tiles.squares().runs().collect();
                    return self.painted.strokes.push(Stroke { area, layers: TREE_LAYERS, by });
                }
                Some(brush) => Paint::of_brush(brush, statement, if word == "tall_grass" { wild } else { 0 }),
                None => return,
            },
        };
        let area: Area = match paint {
            Paint::Thing(picture) => tiles.points().map(|corner| picture.size().at(corner)).collect(),
            _ => tiles.rects().into_iter().collect(),
        };
        self.stroke(paint, area, by);
    }

    /// A puzzle closes its own sides, but knows nothing of what lies beyond them.
    pub(super) fn check_puzzles(&mut self, all: &[Placed<'a>]) {
        let stays = |own: &Statement| {
            sets::THINGS.has(own.keyword) && !own.has(Field::Until) && !own.has(Field::After)
        };
        for (generator, generated) in
            self.generators(all).into_iter().filter(|(_, own)| own.request.kind.is_puzzle())
        {
            let site = &generated.request.site;
            let Some((from, to)) = site.from.zip(site.to) else { continue };
            let people =
                all.iter().filter(|own| stays(own.statement()) && !own.statement().has(Field::Hidden));
            let doors = self.map.doors.iter().map(|door| Rect::tile(door.at));
            let mut occupied = site.area.or(&people.map(|own| own.area.bounds()).chain(doors).collect());
            for end in [from, to] {
                occupied.remove(Rect::tile(end));
            }
            let (board, mut spread) = (Board::of_tiles(self.map), Spread::starting_at(from));
            let closed = self.map[Layer::Gate].select(|_| true);
            Ground { occupied, closed, ..Ground::open(self.map, &board) }.spread(&mut spread);
            if spread.stood.contains(to) {
                self.cx.report(self.located(generator).span, GenerateError::WalkedRound { from, to });
            }
        }
    }
}
