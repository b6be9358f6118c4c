//! Natural caves, by cellular automaton.

use super::land::{Land, Tunnel};
use super::scenery::Setting;
use crate::city::TileSet;
use crate::generate::Shapes;

/// The share of the interior that is floor, in percent.
const FLOOR: std::ops::RangeInclusive<usize> = 44..=56;
const SMALLEST_CHAMBER: usize = 12;

pub fn generate(land: &mut Land) {
    let (mut floor, mut density) = (TileSet::default(), 53);
    for _ in 0..12 {
        let dice = &mut land.dice;
        floor = TileSet::select(land.bounds, |_| dice.chance(density)).and(&land.interior);
        for _ in 0..3 {
            floor = floor.or(&land.open).voted(5).and(&land.interior);
        }
        floor = floor.voted(5).on_lattice().squares().and(&land.interior).thick();
        let share = 100 * floor.count() / land.interior.count().max(1);
        if FLOOR.contains(&share) {
            break;
        }
        density += if share < *FLOOR.start() { 2 } else { -2 };
    }
    let slivers = floor.patches().filter(|patch| patch.count() < SMALLEST_CHAMBER);
    land.clear(&slivers.fold(floor.clone(), |floor, sliver| floor.without(&sliver)));
    land.join(Tunnel::Winding);
    land.remove_thin_walls();
    land.ponds(0);
    let (count, halls) = (land.one_in(130), land.open.eroded(2));
    land.knolls(count, &halls);
    land.clutter(40);
    land.dot("rock", 160, Setting::Apart);
    land.haunt();
}
