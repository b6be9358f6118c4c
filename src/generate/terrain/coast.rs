//! A shore with a beach and islands. Shoals lead to the islands, unless the sea can be surfed.

use super::land::{Land, Tunnel};
use super::scenery::Setting;
use crate::catalog::Dir;
use crate::city::{Point, Rect, Size, TileSet};
use crate::generate::shapes::{coarse, ellipse};
use crate::generate::{Feature, Shapes, SpotKind};

pub fn generate(land: &mut Land) {
    let (site, whole) = (&land.request.site, land.request.site.area.bounds());
    let side = seaward(land);
    let depth = if side.is_vertical() { whole.size.height } else { whole.size.width };
    let (edge, swell) = (whole.side(side, 1).origin, land.dice.noise(14));
    let is_wet = |at: Point| {
        let inland = if side.is_vertical() { at.y - edge.y } else { at.x - edge.x }.abs();
        let (above_sea, height) = (inland * 100 - depth * 48, depth.min(40));
        above_sea < -13 * height || above_sea < 13 * height && above_sea + swell.at(at) * height / 8 < 0
    };
    let dry = land.open.or(&land.filled.without(&site.rim(2))).dilated(2).or(&land.filled).or(&site.barrier);
    // Where the shore meets the rim, it is in line with the trees.
    let rim = site.rim(4);
    let wet = coarse(whole.grown(1), is_wet).and(&rim).or(&TileSet::select(whole, is_wet).without(&rim));
    let mut sea = wet.without(&dry.snapped_out()).and(&site.area).thick();

    let beach = sea.dilated(4).without(&sea);
    let woods = land.dice.noise(7);
    land.clear(&coarse(land.bounds, |at| woods.at(at) > -30).without(&sea.dilated(4)));
    land.clear(&beach);
    land.open = land.open.without(&sea);

    let headlands = headlands(land, &sea, side);
    sea = sea.without(&headlands);
    land.fill(&headlands);
    let islands = raise_islands(land, &sea);
    sea = sea.without(&islands);
    if !land.request.is_surfable {
        land.open = land.open.or(&islands);
    }
    let fords = land.join(Tunnel::Straight).and(&sea);
    let (shelf, shore) = (land.dice.noise(8), land.open.or(&islands));
    let shelves = coarse(land.bounds, |at| shelf.at(at) > -20).and(&shore.dilated(1));
    let shallow = shelves.or(&fords);
    // A narrow channel silts up.
    let deep = sea.without(&shallow).or(&TileSet::from(whole.grown(1)).without(&land.interior));
    let silt = sea.without(&deep.eroded(1).dilated(1)).and(&shallow.dilated(1));
    let shallow = shallow.or(&silt).and(&sea).and(&land.interior);
    let mut shoals = shore.clone();
    shoals.flood(&shallow.or(&shore).thick().and(&shallow).or(&fords));
    let shoals = shoals.and(&sea);
    land.open.flood(&shoals.or(&islands));
    sea = sea.without(&shoals);
    let adrift = islands.or(&shoals).without(&land.open);
    land.fill(&sea.or(&adrift));
    if land.request.is_surfable {
        land.overlooked = land.overlooked.or(&sea);
    }
    land.plan.add(Feature::Brush("water"), sea.or(&headlands));
    land.plan.add(Feature::Brush("cliff"), headlands);
    land.plan.add(Feature::Brush("shoal"), shoals.clone());
    // Nothing is put down in the water.
    land.needed = land.needed.or(&shoals.and(&land.open));
    land.covered = land.covered.or(&shoals);

    let sand = beach.and(&land.open).or(&islands).without(&site.painted);
    for &way in &site.ways {
        let start = land.doorstep(way);
        land.pave(start, |at| sand.contains(at) && sand.contains(at + Point::new(1, 1)), |_| 0);
    }
    let people = site.blocked.without(&site.painted);
    land.plan.add(
        Feature::Brush("path"),
        sand.or(&beach.and(&people)).without(&land.covered).without(&land.roads),
    );
    // Only the ways down to the beach are roads, and trainers should watch all the way.
    land.plan.add(Feature::Brush("path"), land.roads.without(&land.covered));
    let (roads, count) = (std::mem::take(&mut land.roads), 1 + sand.count() as i32 / 110);
    land.covered = land.covered.or(&roads);

    decorate_sea(land, &sea, side);
    land.outcrops();
    land.knolls(count / 2, &sand.eroded(1));
    land.put("palm", count, Setting::Apart, &sand);
    land.put("parasol", count / 3, Setting::Apart, &sand.without(&islands));
    land.put("rock", count, Setting::Against, &sand);
    let grass = land.open.without(&sand.dilated(1)).without(&roads);
    land.fields(150, &grass);
    land.flowers(130, &grass);
}

/// A side that has no exit, if there is one.
fn seaward(land: &mut Land) -> Dir {
    let (ways, bounds) = (&land.request.site.ways, land.request.site.area.bounds());
    let mut sides = [Dir::Down, Dir::Right, Dir::Left, Dir::Up];
    land.dice.shuffle(&mut sides[..3]);
    let ways_near =
        |side: &Dir| ways.iter().filter(|way| bounds.side(*side, 5).contains(way.tiles.middle())).count();
    sides.into_iter().min_by_key(ways_near).unwrap_or_default()
}

/// Cliffs that close the sea towards other maps, whose land would otherwise cut it off in a straight line.
fn headlands(land: &mut Land, sea: &TileSet, seaward: Dir) -> TileSet {
    let (site, crags) = (&land.request.site, land.dice.noise(6));
    let (whole, mut rock) = (site.area.bounds(), TileSet::default());
    for side in site.ways.iter().filter_map(|way| way.side).filter(|&side| side != seaward) {
        rock.add(whole.side(side, 2));
        rock = rock.or(&coarse(whole.side(side, 4), |at| crags.at(at) > 0));
    }
    rock.and(sea).thick()
}

fn raise_islands(land: &mut Land, sea: &TileSet) -> TileSet {
    let mut shallows = TileSet::from(land.bounds.grown(12)).without(&sea.eroded(2).and(&land.interior));
    let (mut islands, mut wanted) = (TileSet::default(), 1 + sea.count() / 350);
    for attempt in 0..60 * wanted {
        let shrink = (attempt / 20).min(2) as i32;
        let size = Size::new(land.dice.within(6..=11) - shrink, land.dice.within(5..=7) - shrink);
        let island = size.at(land.any_point(land.bounds));
        if wanted > 0 && !shallows.meets(island) {
            // Two ovals, in opposite corners.
            let across = if land.dice.chance(50) { Dir::Left } else { Dir::Right };
            for (across, down) in [(across, Dir::Up), (across.opposite(), Dir::Down)] {
                let oval = island
                    .side(across, size.width - land.dice.within(1..=size.width / 3))
                    .side(down, size.height - 1);
                islands = islands.or(&ellipse(oval).thick());
            }
            shallows.add(island.grown(3));
            land.landmarks.push((SpotKind::Island, island.middle()));
            wanted -= 1;
        }
    }
    islands
}

/// Each thing stands in open water, so it shuts no surfer out.
fn decorate_sea(land: &mut Land, sea: &TileSet, seaward: Dir) {
    let (mut taken, whole) =
        (TileSet::from(land.bounds.grown(6)).without(&sea.eroded(1)), land.request.site.area.bounds());
    // A broken reef marks where the sea ends.
    let (swell, mut reef) = (land.dice.noise(4), TileSet::default());
    for at in whole.side(seaward, 1).points() {
        for depth in 0..(swell.at(at) + 70) / 55 {
            reef.insert(at.towards(seaward.opposite(), depth));
        }
    }
    let reef = reef.and(sea).without(&TileSet::from(whole).without(sea).dilated(1));
    taken = taken.or(&reef.dilated(1));
    land.plan.add(Feature::Brush("sea_rock"), reef);
    for (word, side, one_in) in [("sailboat", 3, 500), ("sea_rock", 1, 90)] {
        let (mut corners, tiles) = (TileSet::default(), sea.count() as i32);
        let mut wanted = (tiles + land.dice.below(one_in)) / one_in;
        for _ in 0..wanted * 8 {
            let rect = Size::new(side, side).at(land.any_point(whole));
            if wanted > 0 && !taken.meets(rect) {
                corners.insert(rect.origin);
                taken.add(Rect::grown(rect, 1));
                wanted -= 1;
            }
        }
        land.plan.add(Feature::Brush(word), corners);
    }
}
