//! What a generator's `place` statements put on its places.

use crate::ast::{Keyword, Statement, key, sets};
use crate::catalog::edges;
use crate::catalog::{Brush, Dir, Generator};
use crate::city::Point;
use crate::generate::{Lot, Plan, Spot, SpotKind};
use crate::lower::Context;
use crate::lower::area::size;
use crate::lower::error::GenerateError;
use crate::lower::layout::{Layout, Placed};
use crate::resolve::Item;
use crate::source::Span;

/// A statement, and its places.
pub type Seated = (Span, Vec<Spot>);

pub struct Guest<'a> {
    statement: &'a Statement,
    count: usize,
    seat: Seat,
}

#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Lot(Lot),
    Boulders,
    Door,
    Trainer,
    Sign,
    Talker,
    Prize,
}

pub fn of<'a>(
    cx: &mut Context<'_, 'a>,
    layout: &Layout<'a>,
    generator: &Placed,
    kind: Generator,
) -> Vec<Guest<'a>> {
    let mut guests = Vec::new();
    for (item, place) in layout.guests_of(generator.id) {
        let (statement, count) =
            (item.statement, place.value(key::Copies).map_or(1, |&count| count as usize));
        if cx.build(count, place.head).is_none() {
            break;
        }
        match seat_of(cx, item) {
            _ if place.is_synthetic => guests.push(Guest { statement, count, seat: Seat::Boulders }),
            _ if kind.is_puzzle() => cx.report(place.head, GenerateError::GuestInPuzzle),
            Some(seat) => guests.push(Guest { statement, count, seat }),
            // A stamp that is not there has been reported.
            None if statement.keyword == Keyword::UseStamp => {}
            None => cx.report(statement.head, GenerateError::NoGuest(statement.keyword)),
        }
    }
    guests
}

fn seat_of(cx: &Context, item: &Item) -> Option<Seat> {
    let keyword = item.statement.keyword;
    Some(match (keyword, keyword.drawing()) {
        (_, Some(Brush::Building(picture) | Brush::Thing(picture))) => Seat::Lot(Lot {
            size: picture.size(),
            door: picture.door().map_or(picture.width / 2, |door| door.x),
            is_cave: picture.door().is_some_and(|door| door.tile == edges::MOUTH[1]),
        }),
        (Keyword::UseStamp, _) => {
            let stamp = cx.game.stamps[item.stamp?].statement;
            let size = size(*stamp.value(key::StampSize)?);
            let entrance = stamp.value(key::Entrance).and_then(|place| place.as_tile());
            Seat::Lot(Lot {
                size,
                door: entrance.map_or(size.width / 2, |(x, _)| x.clamp(0, size.width - 1)),
                is_cave: false,
            })
        }
        (Keyword::Door, _) => Seat::Door,
        (Keyword::Trainer, _) => Seat::Trainer,
        (Keyword::Sign, _) => Seat::Sign,
        (Keyword::Item | Keyword::Wild | Keyword::Raid, _) => Seat::Prize,
        _ if sets::TALKERS.has(keyword) => Seat::Talker,
        _ => return None,
    })
}

pub fn lots(guests: &[Guest]) -> Vec<Lot> {
    let lots =
        |guest: &Guest| if let Seat::Lot(lot) = guest.seat { vec![lot; guest.count] } else { Vec::new() };
    guests.iter().flat_map(lots).collect()
}

/// The places of each guest, and the names of those that are left.
pub fn seat(cx: &mut Context, guests: &[Guest], plan: &Plan) -> (Vec<Seated>, Vec<(String, Spot)>) {
    use SpotKind::{Clearing, DeadEnd, Island, Room, Watch, Wayside};
    let bare = |&at: &Point| Spot { kind: SpotKind::Start, at, facing: None };
    let (mut left, mut lots) = (plan.spots.clone(), plan.lots.iter().map(bare));
    let mut seated: Vec<_> = guests.iter().map(|guest| (guest.statement.span, Vec::new())).collect();
    for (guest, (_, spots)) in guests.iter().zip(&mut seated) {
        match guest.seat {
            Seat::Lot(_) => spots.extend(lots.by_ref().take(guest.count)),
            Seat::Boulders => spots.extend(plan.boulders.iter().map(bare)),
            _ => {}
        }
    }
    // Those with the least choice go first. Trainers and talkers are spread along the way, in the order written.
    let seats: [(Seat, &[SpotKind], bool); 5] = [
        (Seat::Door, &[DeadEnd, Room, Clearing], false),
        (Seat::Trainer, &[Watch], true),
        (Seat::Sign, &[Wayside, Watch, DeadEnd], false),
        (Seat::Prize, &[DeadEnd, Island, Room, Clearing, Wayside], false),
        (Seat::Talker, &[Wayside, Room, Clearing, Watch, Island, DeadEnd], true),
    ];
    for (seat, kinds, is_spread) in seats {
        let suits = |spot: &&Spot| seat != Seat::Door || spot.facing == Some(Dir::Down);
        let mut choice: Vec<Spot> = Vec::new();
        let wanted: usize = guests.iter().filter(|guest| guest.seat == seat).map(|guest| guest.count).sum();
        for &kind in kinds {
            if choice.len() < wanted {
                choice.extend(left.iter().filter(|spot| spot.kind == kind).filter(suits));
            }
        }
        let position = |nth| {
            if is_spread && wanted < choice.len() { (2 * nth + 1) * choice.len() / (2 * wanted) } else { nth }
        };
        let mut chosen = (0..wanted).filter_map(|nth| choice.get(position(nth)));
        let mut has_failed = false;
        for (guest, (_, spots)) in guests.iter().zip(&mut seated).filter(|(guest, _)| guest.seat == seat) {
            spots.extend(chosen.by_ref().take(guest.count));
            left.retain(|spot| !spots.contains(spot));
            if spots.len() < guest.count && !std::mem::replace(&mut has_failed, true) {
                let error =
                    GenerateError::TooFewPlaces { of: guest.statement.keyword, wanted, found: choice.len() };
                cx.report(guest.statement.head, error);
            }
        }
    }
    // In reading order, as a sketch would have them.
    for (_, spots) in &mut seated {
        spots.sort_by_key(|spot| (spot.at.y, spot.at.x));
    }
    let numbered = |kind: SpotKind| (1..).zip(left.iter().filter(move |spot| spot.kind == kind));
    let names =
        SpotKind::ALL.into_iter().flat_map(numbered).map(|(number, &spot)| (spot.kind.name(number), spot));
    (seated, names.collect())
}
