//! What a player is on a map for.

use std::collections::BTreeMap;

use crate::catalog::Role;
use crate::check::context::Cue;
use crate::city::{Rect, TileSet};
use crate::engine::{MapId, NpcId, Op, TriggerId, World};

pub struct Destination {
    pub target: Target,
    pub purpose: Purpose,
    /// Any one of them will do.
    pub tiles: TileSet,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// With the map that it leads to. Doors side by side are one.
    Door(MapId),
    Edge(MapId),
    Cue(Cue),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Exit,
    /// It completes a step of the story.
    Step,
    Item,
}

impl Destination {
    pub fn all(world: &World, map: MapId) -> Vec<Self> {
        let (board, mut exits) = (&world.boards[map], BTreeMap::<_, TileSet>::new());
        let doors = world.city.maps[map]
            .doors
            .iter()
            .filter_map(|door| Some((Target::Door(world.map(&door.to)?), door.at)));
        for (target, at) in
            doors.chain(world.crossings[map].iter().map(|own| (Target::Edge(own.to.map), own.from)))
        {
            exits.entry(target).or_default().insert(at);
        }
        let exits = exits.into_iter().flat_map(|(target, tiles)| {
            tiles.patches().map(move |tiles| Self { target, purpose: Purpose::Exit, tiles })
        });
        let talks = world.people[map].iter().enumerate().map(|(index, person)| {
            let purpose = person
                .completes
                .map(|_| Purpose::Step)
                .or((person.npc.role == Role::Item).then_some(Purpose::Item));
            (
                Cue::Talk(NpcId { map, index }),
                purpose,
                board.talking_tiles(person.npc.at).map(Rect::tile).collect(),
            )
        });
        let triggers = world.triggers[map].iter().enumerate();
        let triggers = triggers.map(|(index, own)| {
            (Cue::Trigger(TriggerId { map, index }), None, TileSet::from(own.trigger.area))
        });
        let cues = talks.chain(triggers).filter_map(|(cue, purpose, tiles)| {
            let mut purposes = Vec::from_iter(purpose);
            world.each_action(cue.actions(world), &mut |_, op| {
                purposes.extend(
                    matches!(op, Op::Warp(_))
                        .then_some(Purpose::Exit)
                        .or(matches!(op, Op::Step(_)).then_some(Purpose::Step)),
                );
            });
            Some(Self { target: Target::Cue(cue), purpose: purposes.into_iter().min()?, tiles })
        });
        exits.chain(cues).collect()
    }
}
