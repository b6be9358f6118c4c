//! Each input, and the rules of those that are made in the menu.

use super::Live;
use crate::catalog::{Dir, Item, ItemKind, kit};
use crate::city::Rect;
use crate::engine::{Asset, Choices, Event, Events, Flag, Host, Input, Passage, Save, Spot, Turn};

/// How far the VS Seeker reaches on each axis.
const SEEKER_RANGE: i32 = 8;

impl<C: Choices, E: Events> Turn<'_, '_, Live<'_, '_, C, E>> {
    pub(in crate::engine) fn play(&mut self, input: Input) {
        let save = &mut *self.host.save;
        match input {
            Input::Reopen => self.reopen(),
            // A player who is being carried round a loop cannot act, or open the menu.
            _ if self.visit.force.is_some() => self.slide(),
            Input::Walk(dir) => self.walk(dir),
            Input::Face(dir) => self.visit.facing = dir,
            Input::Talk => self.talk(),
            Input::Use(kit::VS_SEEKER) => self.seek(),
            Input::Use(item) if item.kind() == ItemKind::Rope => self.use_rope(),
            Input::Use(item) => self.host.use_repel(item),
            Input::UseOn(item, slot) => self.host.use_on(item, slot, self.visit.map),
            Input::Hold(slot, item) => hold(save, slot, item),
            Input::Deposit(slot) if slot < save.party.len() && save.party.len() > 1 => {
                save.boxed.push(save.party.remove(slot));
            }
            Input::Withdraw(slot) if slot < save.boxed.len() && save.party.len() < Save::PARTY_SIZE => {
                save.party.push(save.boxed.remove(slot));
            }
            Input::Lead(slot) if slot < save.party.len() => save.party[..=slot].rotate_right(1),
            Input::Deposit(_) | Input::Withdraw(_) | Input::Lead(_) => {}
            Input::Save => {
                save.place = Some((self.visit.spot(), self.visit.facing));
                self.host.emit(Event::Saved);
            }
            Input::Roam(index) => self.roam(index),
            Input::Wait => {
                for id in self.world.npc_ids() {
                    save.set(self.world, Flag::Harvested(id), false);
                }
            }
        }
    }

    /// Progress is stored as it happens, and the player's place only by Save.
    fn reopen(&mut self) {
        let (spot @ Spot { map, at }, facing) =
            self.host.save.place.unwrap_or((self.world.start(), Dir::Down));
        let content = &self.world.city.maps[map];
        if content.bounds().contains(at) {
            self.load(spot, facing, Passage::Reopen);
        } else {
            self.load(Spot { map, at: content.spawn }, Dir::Down, Passage::Reopen);
        }
    }

    /// The charge is spent only if someone is woken.
    fn seek(&mut self) {
        if self.host.save[Asset::Item(kit::VS_SEEKER)] == 0
            || self.host.save.steps < self.host.save.seeker_ready_at
        {
            return;
        }
        let range = Rect::tile(self.visit.at).grown(SEEKER_RANGE);
        for (index, person) in self.world.people[self.visit.map].iter().enumerate() {
            let id = self.id(index);
            if person.can_be_woken()
                && range.contains(self.pose(index).at)
                && self.host.save.has(self.world, Flag::Beaten(id))
                && self.is_shown(index)
            {
                self.host.save.set(self.world, Flag::Woken(id), true);
                self.host.save.seeker_ready_at = self.host.save.steps + kit::SEEKER_CHARGE;
                self.host.emit(Event::Woken(id));
            }
        }
    }
}

/// What it held goes back into the bag.
fn hold(save: &mut Save, slot: usize, item: Option<Item>) {
    if slot < save.party.len()
        && item.is_none_or(|item| item.can_be_held() && save.bag.take(item))
        && let Some(old) = std::mem::replace(&mut save.party[slot].held, item)
    {
        save.bag[old] = save.bag[old].saturating_add(1);
    }
}
