//! What the player has, and what they can do with it.

use serde::Serialize;

use crate::catalog::{Item, ItemKind, fold};
use crate::engine::{Flag, Health, Input, Plain, Pokemon, State, StepId, World, step};

#[derive(Debug, Serialize)]
pub struct Status {
    done: Vec<StepId>,
    /// Whether there is a main story, and all of it is done.
    finished: bool,
    money: u32,
    badges: u32,
    bag: Vec<(String, u32)>,
    party: Vec<String>,
    boxed: Vec<String>,
}

fn describe(pokemon: &Pokemon) -> String {
    let held = pokemon.held.map(|item| format!(" with {}", fold(item.key()))).unwrap_or_default();
    let health = if pokemon.health == Health::Fainted { ", fainted" } else { "" };
    format!("{} {}{held}{health}", pokemon.species.name(), pokemon.level)
}

impl Status {
    pub fn of(world: &World, State { save, .. }: &State) -> Self {
        let (steps, is_done) =
            (StepId::range(world.city.story.len()), |&step: &StepId| save.has(world, Flag::Done(step)));
        let mut main = steps.clone().filter(|&step| world.quest_of(step).is_none()).peekable();
        let held = Item::all().filter(|&item| save.bag[item] > 0);
        Self {
            done: steps.filter(is_done).collect(),
            finished: main.peek().is_some() && main.all(|step| is_done(&step)),
            money: save.money,
            badges: save.badges,
            bag: held.map(|item| (fold(item.key()), save.bag[item])).collect(),
            party: save.party.iter().map(describe).collect(),
            boxed: save.boxed.iter().map(describe).collect(),
        }
    }
}

/// The inputs of the game's menu that would change something, which is found by trying each.
pub fn menu(world: &World, state: &State) -> Vec<(String, Input)> {
    let (save, mut entries) = (&state.save, Vec::new());
    let items: Vec<_> = Item::all().filter(|&item| save.bag[item] > 0).collect();
    entries.extend(items.iter().map(|&item| (format!("Use {}", fold(item.key())), Input::Use(item))));
    for (slot, pokemon) in save.party.iter().enumerate() {
        let name = describe(pokemon);
        for &item in &items {
            entries.push((format!("Use {} on {name}", fold(item.key())), Input::UseOn(item, slot)));
            // Almost anything can be held, and only these matter outside a battle.
            if matches!(item.kind(), ItemKind::Held | ItemKind::Evolve) {
                entries.push((format!("Give {} to {name}", fold(item.key())), Input::Hold(slot, Some(item))));
            }
        }
        entries.push((format!("Take the item from {name}"), Input::Hold(slot, None)));
        entries.push((format!("Lead with {name}"), Input::Lead(slot)));
        entries.push((format!("Put {name} into the box"), Input::Deposit(slot)));
    }
    for (slot, pokemon) in save.boxed.iter().enumerate() {
        entries.push((format!("Take {} from the box", describe(pokemon)), Input::Withdraw(slot)));
    }
    entries.push(("Let some days pass".into(), Input::Wait));
    entries.push(("Save".into(), Input::Save));
    entries.push(("Close the game and continue".into(), Input::Reopen));
    entries.retain(|&(_, input)| {
        let mut after = state.clone();
        step(world, &mut after, input, &mut Plain, &mut ());
        after != *state
    });
    entries
}
