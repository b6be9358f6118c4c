//! The engine's inputs, events and state in the naive player's terms.

use mistc::engine::{
    self, Actor, Asset, Dir, Event, Flag, Gait, Item, Line, MapId, Obstruction, Passage, Point, Species,
    StepId, Term, TriggerId, World,
};

use crate::playing::naive::city::{Tile, direction};
use crate::playing::naive::log::{Entry, Foe, Obstacle, Outcome, Question, Who};
use crate::playing::naive::play::Input;
use crate::playing::naive::state::{Health, Mark, Pokemon, Profile, State};

/// The one id that the random games use without having such a step.
const UNKNOWN_STEP: &str = "lost";

pub fn dir(dir: Dir) -> Tile {
    direction(dir.word()).unwrap()
}

fn tile(at: Point) -> Tile {
    (at.x, at.y)
}

fn species(species: Species) -> u16 {
    species.number() as u16
}

fn who(actor: Actor) -> Who {
    match actor {
        Actor::Player => Who::Player,
        Actor::Npc(index) => Who::Npc(index),
    }
}

fn asset(asset: Asset) -> &'static str {
    match asset {
        Asset::Item(item) => item.key(),
        Asset::Money => "money",
        Asset::Badges => "badge",
    }
}

fn step<'a>(world: &'a World, step: StepId) -> &'a str {
    step.of(&world.city.story).map_or(UNKNOWN_STEP, |step| &step.id)
}

pub fn input(input: engine::Input) -> Input {
    match input {
        engine::Input::Walk(way) => Input::Go(dir(way)),
        engine::Input::Face(way) => Input::Turn(dir(way)),
        engine::Input::Talk => Input::Talk,
        engine::Input::Use(item) => Input::Use(item.key()),
        engine::Input::UseOn(item, member) => Input::UseOn(item.key(), member),
        engine::Input::Hold(member, item) => Input::Hold(member, item.map(Item::key)),
        engine::Input::Deposit(member) => Input::Deposit(member),
        engine::Input::Withdraw(position) => Input::Withdraw(position),
        engine::Input::Lead(member) => Input::Lead(member),
        engine::Input::Save => Input::Save,
        engine::Input::Reopen => Input::Reopen,
        engine::Input::Roam(index) => Input::Roam(index),
        engine::Input::Wait => Input::Wait,
    }
}

pub fn foe(foe: engine::Foe) -> Foe {
    match foe {
        engine::Foe::Trainer { npc, boost } => Foe::Trainer(npc.index, boost),
        engine::Foe::Wild { species: own, level, npc: None } => Foe::Roaming(species(own), level),
        engine::Foe::Wild { species: own, level, npc: Some(_) } => Foe::Standing(species(own), level),
        engine::Foe::Raid { species: own, level, .. } => Foe::Raid(species(own), level),
    }
}

pub fn outcome(outcome: engine::Outcome) -> Outcome {
    match outcome {
        engine::Outcome::Won => Outcome::Won,
        engine::Outcome::Caught => Outcome::Caught,
        engine::Outcome::Fled => Outcome::Fled,
        engine::Outcome::Lost => Outcome::Lost,
    }
}

pub fn health(health: engine::Health) -> Health {
    match health {
        engine::Health::Full => Health::Full,
        engine::Health::Hurt => Health::Hurt,
        engine::Health::Fainted => Health::Fainted,
    }
}

fn passage(passage: Passage) -> &'static str {
    match passage {
        Passage::NewGame => "new game",
        Passage::Door(_) => "door",
        Passage::Edge => "edge",
        Passage::Warp => "warp",
        Passage::Rope => "rope",
        Passage::Reopen => "reopen",
        Passage::Blackout => "blackout",
    }
}

fn gait(gait: Gait) -> &'static str {
    match gait {
        Gait::Walk => "walk",
        Gait::Jump => "jump",
        Gait::Embark => "embark",
        Gait::Slide => "slide",
        Gait::Scripted => "scripted",
    }
}

fn obstacle(by: Obstruction) -> Obstacle {
    match by {
        Obstruction::Border => Obstacle::Border,
        Obstruction::Solid => Obstacle::Solid,
        Obstruction::Ledge => Obstacle::Ledge,
        Obstruction::Water => Obstacle::Water,
        Obstruction::Gate(_) => Obstacle::Gate,
        Obstruction::Occupant(_) => Obstacle::Someone,
        Obstruction::Unknown => panic!("a real game knows what is in the way"),
    }
}

fn line(line: Line) -> &'static str {
    match line {
        Line::Say(_) => "script",
        Line::Dialogue(_) => "dialogue",
        Line::Locked(_) => "locked",
        Line::Done(_) => "done",
        Line::Defeat(_) => "defeat",
        Line::Gate(_) => "gate",
        Line::Obstacle(_) => "obstacle",
        Line::TooTired => "too tired",
        Line::Follower => "follower",
        Line::EmptyDen => "empty den",
        Line::Unripe => "unripe",
        Line::NoBite => "no bite",
    }
}

fn question(question: engine::Question) -> Question {
    match question {
        engine::Question::Ask(_) => Question::Script,
        engine::Question::FieldMove(_) => Question::FieldMove,
        engine::Question::PickBerries(_) => Question::Berries,
        engine::Question::Raid(_) => Question::Raid,
        engine::Question::AnotherRepel => Question::AnotherRepel,
        engine::Question::TakeBack => Question::TakeBack,
    }
}

pub fn event(world: &World, event: Event) -> Entry {
    match event {
        Event::Arrived(spot, how) => Entry::Arrived(spot.map.0, tile(spot.at), passage(how)),
        Event::Moved { who: actor, to, gait: how } => Entry::Moved(who(actor), tile(to), gait(how)),
        Event::Blocked { who: actor, at, by } => Entry::Blocked(who(actor), tile(at), obstacle(by)),
        Event::FellShort(id) => Entry::FellShort(id.index),
        Event::Spun => Entry::Spun,
        Event::Pushed { boulder, from, dir: way } => Entry::Pushed(boulder.index, tile(from), dir(way)),
        Event::Cleared(id) => Entry::Cleared(id.index),
        Event::Strengthened => Entry::Strengthened,
        Event::Triggered(id) => Entry::Triggered(id.index),
        Event::Spotted(id) => Entry::Spotted(id.index),
        Event::Met(id) => Entry::Met(id.index),
        Event::Acted(_) => Entry::Acted,
        Event::Branched(_, holds) => Entry::Branched(holds),
        Event::Absent(id) => Entry::Absent(id.index),
        Event::Said(text) => Entry::Said(line(text)),
        Event::Answered(asked, answer) => Entry::Answered(question(asked), answer),
        Event::Picked(own) => Entry::Picked(species(own)),
        Event::Battled(against, end) => Entry::Battled(foe(against), outcome(end)),
        Event::Got(what, count) => Entry::Got(asset(what), count.into()),
        Event::Spent(what, count) => Entry::Spent(asset(what), count.into()),
        Event::Received(own) => Entry::Received(species(own)),
        Event::Boarded(own) => Entry::Boarded(species(own)),
        Event::Evolved(from, into) => Entry::Evolved(species(from), species(into)),
        Event::Healed => Entry::Healed,
        Event::Completed(id) => Entry::Completed(step(world, id).into()),
        Event::RepelRanOut => Entry::RepelRanOut,
        Event::Woken(id) => Entry::Woken(id.index),
        Event::Saved => Entry::Saved,
    }
}

fn pokemon(
    &engine::Pokemon { species: own, level, health: state, held, is_female }: &engine::Pokemon,
) -> Pokemon {
    Pokemon {
        species: species(own),
        level,
        first_level: 0,
        health: health(state),
        held: held.map(Item::key),
        is_female,
    }
}

fn profile(world: &World, save: &engine::Save) -> Profile {
    let mut flags = Vec::new();
    for id in world.npc_ids() {
        let own = [
            (Flag::Beaten(id), Mark::Beaten),
            (Flag::Taken(id), Mark::Taken),
            (Flag::Approached(id), Mark::WalkedUp),
            (Flag::Played(id), Mark::ScriptPlayed),
            (Flag::Harvested(id), Mark::Resting),
            (Flag::Woken(id), Mark::WantsRematch),
        ];
        flags.extend(own.map(|(flag, mark)| (flag, (mark, id.map.0, id.index))));
    }
    for (map, triggers) in world.triggers.iter().enumerate() {
        flags.extend((0..triggers.len()).map(|index| {
            (Flag::Triggered(TriggerId { map: MapId(map), index }), (Mark::TriggerPlayed, map, index))
        }));
    }
    let steps = StepId::range(world.city.story.len())
        .chain(world.npc_ids().filter_map(|id| world.person(id).completes));
    Profile {
        done: steps.filter(|&id| save.has(world, Flag::Done(id))).map(|id| step(world, id).into()).collect(),
        marks: flags.into_iter().filter(|&(flag, _)| save.has(world, flag)).map(|(_, mark)| mark).collect(),
        bag: Item::all()
            .filter(|&item| save.bag[item] > 0)
            .map(|item| (item.key(), save.bag[item].into()))
            .collect(),
        money: save.money.into(),
        badges: save.badges as usize,
        party: save.party.iter().map(pokemon).collect(),
        boxed: save.boxed.iter().map(pokemon).collect(),
        boarder: save.boarder.map(|(own, since)| (pokemon(&own), since)),
        rematches: save.rematches.iter().map(|(id, &count)| ((id.map.0, id.index), count.min(5))).collect(),
    }
}

/// The first part in which two states differ.
pub fn difference(
    world: &World,
    engine::State { save, visit }: &engine::State,
    naive: &State,
) -> Option<String> {
    fn unlike<T: PartialEq + std::fmt::Debug>(engine: T, naive: T) -> Option<String> {
        (engine != naive).then(|| format!("\nthe engine has {engine:?}\nand the other  {naive:?}"))
    }
    let mut own = Profile::clone(&naive.profile);
    for pokemon in
        own.party.iter_mut().chain(&mut own.boxed).chain(own.boarder.iter_mut().map(|(own, _)| own))
    {
        pokemon.first_level = 0;
    }
    let poses =
        world.people[visit.map].iter().enumerate().map(|(index, person)| visit.pose(index, person.npc));
    unlike(
        (
            visit.map.0,
            tile(visit.at),
            dir(visit.facing),
            visit.is_surfing,
            visit.has_strength,
            visit.follower.map(tile),
        ),
        (
            naive.map,
            naive.at,
            naive.facing,
            naive.is_surfing,
            naive.has_strength,
            naive.follower.map(|own| own.at),
        ),
    )
    .or_else(|| {
        unlike(
            Vec::from_iter(
                poses.map(|pose| (tile(pose.at), dir(pose.dir), pose.is_cleared, pose.stop as usize)),
            ),
            naive.people.iter().map(|own| (own.at, own.facing, own.is_cleared, own.next_stop)).collect(),
        )
    })
    .or_else(|| {
        let saved = save.place.map(|(spot, facing)| (spot.map.0, tile(spot.at), dir(facing)));
        unlike(
            (save.steps, save.repel.map(|(item, left)| (item.key(), left)), saved),
            (naive.steps, naive.repel, naive.saved),
        )
    })
    .or_else(|| unlike(profile(world, save), own))
}
