//! Pictures that are cut, and obstacles that pass for scenery.

use std::collections::HashSet;

use crate::catalog::{Brush, Dir, FieldMove, Layer, Look, Piece, Role, Tree, tiles};
use crate::check::context::Context;
use crate::check::{Finding, Site};
use crate::city::{Map, Point, Rect, TileSet};
use crate::diagnostic::Code;
use crate::engine::MapId;

pub fn check(context: &Context, map: MapId, found: &mut Vec<Finding>) {
    let content = &context.city.maps[map];
    camouflage(context, map, found);
    let mut covered = TileSet::default();
    for Cut { what, kept, lost: (at, layer) } in cut_buildings(content).into_iter().chain(cut_trees(content))
    {
        // One stroke often cuts several tiles.
        if !covered.meets(Rect::tile(at).grown(2)) {
            let finding = Finding::new(
                Code::PaintedOver,
                Site::painted(map, at, layer),
                format!("this cuts the piece at {at} out of {what}"),
            )
            .also(Site::painted(map, kept.0, kept.1), "it is painted here");
            found.push(
                finding.help("later statements paint over earlier ones; move one of them clear of the other"),
            );
        }
        covered.insert(at);
    }
}

/// A building or a tree of which a piece is painted over.
struct Cut {
    what: String,
    /// A piece that is still there.
    kept: (Point, Layer),
    lost: (Point, Layer),
}

/// An obstacle is drawn with the same tile as one of the brushes.
fn camouflage(context: &Context, map: MapId, found: &mut Vec<Finding>) {
    let content = &context.city.maps[map];
    for who in context.people_of(map).filter(|who| who.npc.role == Role::Obstacle) {
        let field = who.npc.field.unwrap_or_default();
        let tile = field.tile();
        let (brush, others) = match field {
            FieldMove::Cut => ("tall_grass", "`small_tree`, `fence` or `tree`"),
            FieldMove::Smash => ("rocks", "`wall`, `cliff` or `rock`"),
            FieldMove::Strength => ("boulder", "`wall`, `cliff` or `rock`"),
        };
        let (at, decor) = (who.npc.at, &content[Layer::Decor]);
        let is_solid = |at| content[Layer::Solid].get(at) != 0;
        let vanishes_in_grass = tile == tiles::TALL_GRASS && decor.get(at) != tiles::BARE_SPOT;
        let is_twin = |&near: &Point| decor.get(near) == tile && (is_solid(near) || vanishes_in_grass);
        let Some(twin) = at.neighbours().chain([at]).find(is_twin) else { continue };
        let (outcome, help) = match is_solid(twin) {
            true => ("passes for part of the wall", format!("build the wall beside it of {others}")),
            false => (
                "vanishes in it",
                "keep the grass a tile away, or leave the compiler to bare the ground under it".into(),
            ),
        };
        let message = format!(
            "{} at {at} is drawn just like the `{brush}` beside it, so it {outcome}",
            context.name(who)
        );
        let finding = Finding::new(Code::CamouflagedObstacle, who.site(), message)
            .also(Site::painted(map, twin, Layer::Decor), "this looks the same");
        found.push(finding.help(help));
    }
}

/// Whether a tile that stands where a piece should is one of Mist's, and not the editor's own work.
fn is_foreign(found: u32, expected: u32) -> bool {
    found != expected && Look::of(found).is_some()
}

/// A building is known by a corner, and taken to be one if at least a third of it is there.
fn cut_buildings(map: &Map) -> Vec<Cut> {
    let decor = &map[Layer::Decor];
    let mut seen = HashSet::new();
    let mut cuts = Vec::new();
    for (run, tile) in decor.runs().filter(|&(_, tile)| Look::of(tile) == Some(Look::Building)) {
        let candidates = Brush::buildings().flat_map(|(name, building)| {
            let is_corner = |piece: &&Piece| {
                piece.tile == tile
                    && [0, building.width - 1].contains(&piece.x)
                    && [0, building.height - 1].contains(&piece.y)
            };
            building
                .pieces
                .iter()
                .filter(is_corner)
                .map(move |corner| (name, building, run.origin - corner.offset()))
        });
        let judged = candidates.map(|(name, building, corner)| {
            let present = building.at(corner).filter(|&(at, piece)| decor.get(at) == piece.tile).count();
            let is_lost = |&(at, piece): &(Point, &Piece)| {
                map.bounds().contains(at) && is_foreign(decor.get(at), piece.tile)
            };
            (present, name, building.size().at(corner), building.at(corner).find(is_lost))
        });
        if let Some((present, name, rect, Some((at, _)))) = judged.max_by_key(|judged| judged.0)
            && present * 3 >= rect.size.tiles()
            && seen.insert(rect.origin)
        {
            cuts.push(Cut {
                what: format!("a `{name}`"),
                kept: (run.origin, Layer::Decor),
                lost: (at, Layer::Decor),
            });
        }
    }
    cuts
}

fn cut_trees(map: &Map) -> Vec<Cut> {
    let pieces = |tree: Tree| tree.pieces().map(|((x, y), layer, tile)| (layer, x, y, tile));
    let trees: Vec<_> = Brush::trees().map(pieces).collect();
    // Import joins a trunk with the crown in front of it.
    let unjoined = |tile| {
        tiles::TREE_JOINT.iter().position(|&joint| joint == tile).map_or(tile, |half| tiles::TREE_TRUNK[half])
    };
    let runs = |layer| map[layer].runs().map(|(run, tile)| (run, unjoined(tile)));
    let mut cuts = Vec::new();
    let mut tiles = vec![<[TileSet; 4]>::default(); trees.len()];
    for layer in [Layer::Decor, Layer::Above] {
        for (run, tile) in runs(layer) {
            let mut pieces = trees.iter().flatten();
            if let Some(piece) = pieces.position(|piece| (piece.0, piece.3) == (layer, tile)) {
                tiles[piece / 4][piece % 4].add(run);
            }
        }
    }
    // That all trees are whole is far quicker to see than which are cut.
    let are_whole = |[left, right, left_trunk, right_trunk]: &[TileSet; 4]| {
        left.shifted(Dir::Right) == *right
            && left.shifted(Dir::Down) == *left_trunk
            && right.shifted(Dir::Down) == *right_trunk
    };
    if tiles.iter().all(are_whole) {
        return cuts;
    }
    for layer in [Layer::Decor, Layer::Above] {
        for (run, tile) in runs(layer) {
            let Some((tree, own)) = trees.iter().find_map(|tree| {
                Some((tree, tree.iter().find(|piece| (piece.0, piece.3) == (layer, tile))?))
            }) else {
                continue;
            };
            let corner = run.origin - Point::new(own.1, own.2);
            let lost = tree.iter().map(|&(layer, x, y, piece)| (layer, corner + Point::new(x, y), piece));
            let mut lost = lost.filter(|&(layer, at, piece)| {
                map.bounds().contains(at) && is_foreign(unjoined(map[layer].get(at)), piece)
            });
            cuts.extend(lost.next().map(|(cut, at, _)| Cut {
                what: "a tree".into(),
                kept: (run.origin, layer),
                lost: (at, cut),
            }));
        }
    }
    cuts
}
