//! Pads, holes and ferries.

use rustc_hash::FxHashMap;

use super::characters::inherit;
use super::error::PatternError;
use super::{Rewriter, saying, text_or};
use crate::ast::values::{Anchor, Goods, Name, NameKind, Place, Shape, Test};
use crate::ast::{Field, Keyword, Statement, Value, key};
use crate::catalog::limits;
use crate::city::Point;
use crate::source::Spanned;

impl Rewriter<'_, '_> {
    /// A pad or a hole.
    pub(super) fn warp_tiles(&mut self, tile: &Statement, map: Option<&Name>, core: &mut Vec<Statement>) {
        let (far_map, arrival) = (tile.value(key::To), tile.value(key::Arrive));
        let mut there = warp(tile, far_map);
        if let Some(place) = arrival {
            there = there.at(place.clone());
        }
        core.push(tile_with(tile, there).copying(tile, &[Field::At]));
        let Some(arrival) = arrival.filter(|_| tile.keyword == Keyword::Pad) else { return };
        let back = |map| tile_with(tile, warp(tile, map).copying(tile, &[Field::At])).at(arrival.clone());
        match (far_map, map) {
            (None, _) => core.push(back(None)),
            (Some(far_map), Some(map)) => self.guests.push((far_map.clone(), back(Some(map)))),
            (Some(far_map), None) => self.report(far_map.span, PatternError::FarPadInStamp),
        }
    }

    /// Takes the pads out of a sketch's keys, and gives each its two tiles.
    pub(super) fn drawn_pads(&mut self, sketch: &mut Statement) -> Vec<Statement> {
        let is_pad =
            |key: &Statement| key.value(key::Meaning).is_some_and(|meaning| meaning.keyword == Keyword::Pad);
        if sketch.keyword != Keyword::Sketch || !sketch.content.iter().any(is_pad) {
            return Vec::new();
        }
        let corner = match sketch.value(key::At).map(|area| &area[..]) {
            Some([Spanned { value: Shape::Place(corner), .. }]) => corner.clone(),
            _ => Place { anchor: Anchor::Tile((0, 0)), offset: None, span: sketch.head },
        };
        let mut drawn: FxHashMap<char, Vec<Point>> = FxHashMap::default();
        for (y, row) in (0..).zip(sketch.content.iter().filter_map(|row| row.value(key::Characters))) {
            for (x, character) in (0..).zip(row) {
                drawn.entry(character.value).or_default().push(Point::new(x, y));
            }
        }
        let mut pads = Vec::new();
        for key in sketch.content.iter_mut().filter(|key| is_pad(key)) {
            let meaning = key
                .entries
                .iter_mut()
                .find(|entry| entry.field == Field::Meaning)
                .and_then(|entry| entry.value.take());
            let Some(Value::Meaning(pad)) = meaning else { continue };
            let characters = key.value(key::Character).into_iter().flatten();
            for (&character, tiles) in characters.filter_map(|character| drawn.get_key_value(character)) {
                match tiles[..] {
                    [first, second] if !pad.has(Field::Arrive) && !pad.has(Field::To) => {
                        let pad = Statement { span: sketch.span, ..(*pad).clone() }.at(moved(&corner, first));
                        pads.push(pad.with(Value::Arrive(moved(&corner, second))));
                    }
                    _ => self.report(pad.head, PatternError::UnpairedPad(character)),
                }
            }
        }
        pads
    }

    /// Puts the pilot on the map of each port.
    pub(super) fn ferry(&mut self, written: &Statement) {
        let mut ferry = written.clone();
        self.take_on_character(&mut ferry);
        self.within(&mut ferry, None);
        let ports = std::mem::take(&mut ferry.content);
        if let Some(excess) = ports.get(limits::INNER_MAPS) {
            return self.report(excess.head, PatternError::TooManyPorts);
        } else if ports.len() < 2 {
            self.report(ferry.head, PatternError::LonelyPort);
        }
        for port in &ports {
            let mut pilot = Statement { keyword: Keyword::Person, ..port.clone() };
            inherit(&mut pilot, &ferry, |field| field != Field::Allow);
            pilot.entries.retain(|entry| entry.field != Field::OfMap);
            pilot.borrowed_bytes = u32::try_from(ferry.size()).unwrap_or(u32::MAX);
            if !pilot.has(Field::Script) {
                let greeting = pilot.dialogue().map(|text| port.speech(Keyword::Say, text));
                // A warp ends the script, so each offer is only made after a No to the one before.
                let others = ports.iter().filter(|other| other.span != port.span);
                let offers: Vec<_> = others.filter_map(|other| self.passage(&ferry, other)).collect();
                let declined = saying(port, pilot.get(key::Declined));
                pilot.entries.retain(|entry| entry.field != Field::Say);
                pilot = pilot.playing(greeting.into_iter().chain(offers).chain(declined));
            }
            self.guests.extend(port.value(key::OfMap).map(|map| (map.clone(), pilot)));
        }
    }

    /// The offer of a trip to a port, and the trip.
    fn passage(&self, ferry: &Statement, port: &Statement) -> Option<Statement> {
        let (map, fare) = (port.value(key::OfMap)?, ferry.get(key::Fare));
        let title = self.declaration(NameKind::Map, Some(map))?.title().value;
        let price = fare.map(|fare| format!(" The fare is {}.", fare.value)).unwrap_or_default();
        let payment = fare.map(|fare| {
            let waived =
                text_or(ferry, ferry.get(key::Lacking), "Short of the fare? Then this trip is on me.");
            let take =
                ferry.derive(Keyword::Take).with_spanned(Value::Taken(Goods::Money(*fare.value)), fare.span);
            ferry
                .check(Test::Money(*fare.value))
                .holding([take])
                .otherwise([ferry.speech(Keyword::Say, waived)])
        });
        let offer = port.speech(
            Keyword::Ask,
            text_or(port, port.get(key::Offer), &format!("Shall we go to {title}?{price}")),
        );
        let offer = offer.holding(payment).holding([warp(port, Some(map)).at(landing(port)?)]);
        Some(match port.get(key::When) {
            Some(when) => port
                .derive(Keyword::If)
                .with_spanned(Value::Condition(when.value.clone()), when.span)
                .holding([offer]),
            None => offer,
        })
    }
}

fn landing(port: &Statement) -> Option<Place> {
    if port.has(Field::Arrive) {
        return port.value(key::Arrive).cloned();
    }
    let [Spanned { value: Shape::Place(post), .. }] = &port.value(key::At)?[..] else { return None };
    Some(moved(post, Point::default().step(port.value(key::Facing).copied().unwrap_or_default())))
}

fn moved(place: &Place, by: Point) -> Place {
    let (x, y) = place.offset.unwrap_or_default();
    Place { offset: Some((x.saturating_add(by.x), y.saturating_add(by.y))), ..place.clone() }
}

pub fn warp(source: &Statement, map: Option<&Name>) -> Statement {
    let warp = source.derive(Keyword::Warp);
    match map {
        Some(map) => warp.with(Value::OfMap(map.clone())),
        None => warp,
    }
}

/// A trigger on all of its map or stamp, which plays on every step.
pub fn tripwire(source: &Statement, actions: impl IntoIterator<Item = Statement>) -> Statement {
    let name = Spanned::new(source.keyword.word().into(), source.head);
    let trigger = source.derive(Keyword::Trigger).with(Value::Name(name)).with(Value::Always(()));
    trigger.at_anchor(Anchor::All).holding(actions)
}

/// The use of a stamp of one tile, which thus repeats over any area or key.
fn tile_with(tile: &Statement, warp: Statement) -> Statement {
    let marking = tile
        .value(key::Marking)
        .map(|brush| (**brush).clone().copying(tile, &[Field::Zone, Field::Surf]).at_anchor(Anchor::All));
    let words = tile.dialogue().map(|text| tile.speech(Keyword::Say, text));
    let mut trigger =
        tripwire(tile, words.into_iter().chain([warp])).copying(tile, &[Field::After, Field::Until]);
    // Otherwise a warp pad is drawn over the brush.
    if marking.is_some() || tile.has(Field::Bare) {
        trigger = trigger.with(Value::Bare(()));
    }
    let stamp =
        tile.derive(Keyword::Stamp).with(Value::StampSize((1, 1))).holding(marking).holding([trigger]);
    Statement { expansion: Some(stamp.into()), ..tile.derive(Keyword::UseStamp) }
}
