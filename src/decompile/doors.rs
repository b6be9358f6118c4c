//! Doors: where each is written, and whether it needs `arrive`, or needs writing at all.

use std::collections::HashMap;

use super::names::Names;
use super::node::Node;
use super::paint::Site;
use super::survey::gate_on;
use super::{Draft, literals};
use crate::ast::{Field, Keyword};
use crate::catalog::Layer;
use crate::city::{City, Door, FieldPath, Map, Point, Rect};

/// A door as it is written.
pub struct Doorway {
    pub at: Point,
    /// Its own map, for a door that leads nowhere.
    pub to: usize,
    pub arrive: Option<Point>,
}

/// The doors of each map.
pub fn find(city: &City, names: &Names) -> Vec<Vec<Doorway>> {
    let of_map = |(index, map): (usize, &Map)| {
        let spare = map.bounds().points().find(|&at| is_walkable(map, at)).unwrap_or_default();
        // Mist makes a door's tile walkable, so one in a wall is written elsewhere and moved by `extra`.
        let doorway = |door: &Door| {
            let to = names.map_with_id(&door.to).unwrap_or(index);
            let arrive = Some(literals::nearest(door.arrival, city.maps[to].size));
            Doorway { at: if is_walkable(map, door.at) { door.at } else { spare }, to, arrive }
        };
        map.doors.iter().map(doorway).collect()
    };
    let mut doors: Vec<Vec<Doorway>> = city.maps.iter().enumerate().map(of_map).collect();
    leave_out_arrivals(city, &mut doors);
    doors
}

fn is_walkable(map: &Map, at: Point) -> bool {
    map.bounds().contains(at) && map[Layer::Solid].get(at) == 0
}

/// The k-th door to a map lands in front of the k-th door back without being told.
fn leave_out_arrivals(city: &City, doors: &mut [Vec<Doorway>]) {
    let mut between: HashMap<(usize, usize), Vec<Point>> = HashMap::new();
    for (from, doors) in doors.iter().enumerate() {
        doors.iter().for_each(|door| between.entry((from, door.to)).or_default().push(door.at));
    }
    for (from, doors) in doors.iter_mut().enumerate() {
        let mut taken = vec![0; city.maps.len()];
        for door in doors {
            let back =
                between.get(&(door.to, from)).and_then(|back| back.get(taken[door.to]).or(back.last()));
            let front = back.map(|&back| Door::front(back, city.maps[door.to].size));
            door.arrive.take_if(|arrive| Some(*arrive) == front);
            taken[door.to] += 1;
        }
    }
}

impl Draft<'_> {
    pub fn door(&mut self, map: usize, position: usize, site: Option<Site>) -> Option<Node> {
        if self.is_automatic(map, position) {
            return None;
        }
        let (own, survey, names) = (&self.city.maps[map], &self.surveys[map], self.names);
        let door = &survey.doors[position];
        let keyword = site.and_then(|site| Keyword::named(site.word)).unwrap_or(Keyword::Door);
        let target = self.staffed.option(map, door.to, self.city, names);
        let target = target.unwrap_or_else(|| format!("to {}", names.maps[door.to]));
        let arguments = format!("at {} {target}", site.map_or(door.at, |site| site.corner));
        let object = FieldPath::map(map).item("doors", position);
        let mut written = self.declare(keyword, &arguments, &object, &own.doors[position].extra);
        // Both also shape the doors around it, so they stay whatever an `extra` sets.
        written.brief("(arrive)", Field::Arrive, door.arrive);
        let gate = gate_on(own, Rect::tile(door.at), &survey.given.gates);
        written.brief("(gate)", Field::Gate, gate.map(|step| &names.steps[step]));
        Some(written.finish(Vec::new(), &names.maps[map], 1, &mut self.attachments))
    }

    /// Whether a door is the one that its room would be given anyway. Of two that would each be given for
    /// the sake of the other, the first is written.
    fn is_automatic(&self, map: usize, position: usize) -> bool {
        let from = self.surveys[map].doors[position].to;
        let asking = self.surveys[from].doors.iter().enumerate();
        let mut asking = asking.filter(|(_, door)| door.to == map && door.arrive.is_none());
        self.looks_automatic(map, position)
            && asking.any(|(position, _)| from < map || !self.looks_automatic(from, position))
    }

    fn looks_automatic(&self, map: usize, position: usize) -> bool {
        let (own, survey) = (&self.city.maps[map], &self.surveys[map]);
        let [others @ .., last] = &survey.doors[..] else { return false };
        position == others.len()
            && survey.given.is_room
            && !survey.plan.is_bare
            && last.at == Point::new(own.size.width / 2, own.size.height - 1)
            && last.to != map
            && last.arrive.is_none()
            && others.iter().all(|other| other.to != last.to)
            && survey.site_of(position).is_none()
            && !survey.given.gated.contains(last.at)
            && own.doors[position].extra.is_empty()
            && self.corrections.extras(&FieldPath::map(map).item("doors", position)).is_none()
    }

    /// The tiles that `MAP.front` names: one for each map that just one door leads to.
    pub fn fronts(&self, map: usize) -> Vec<(Point, String)> {
        let (doors, mut counts) = (&self.surveys[map].doors, vec![0; self.city.maps.len()]);
        doors.iter().for_each(|door| counts[door.to] += 1);
        let named = |door: &Doorway| {
            (Door::front(door.at, self.city.maps[map].size), format!("{}.front", self.names.maps[door.to]))
        };
        doors.iter().filter(|door| counts[door.to] == 1 && door.to != map).map(named).collect()
    }
}
