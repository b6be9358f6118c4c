//! What each variable has to do with. A search that is about one thing leaves the others out.

use super::graph::Graph;
use super::{Quantity, Relevance, is_plain_trainer};
use crate::catalog::{Item, ItemKind};
use crate::engine::{Asset, Flag, World};

/// In the order of the diagrams, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// The place of the last Save, which parts sets that have little in common.
    Saved,
    Story,
    /// With its position among the side quests.
    Quest(usize),
    Party,
    Adrift,
    /// What comes and goes all over the game, and the trainers and items that only feed it.
    Supplies,
}

/// One for each variable. It is a guess, on which only the time of a search hangs.
pub fn topics(world: &World, relevance: &Relevance, graph: &Graph) -> Vec<Topic> {
    let is_supply = |item: Item| {
        let is_used_up = matches!(item.kind(), ItemKind::Repel { .. } | ItemKind::Rope | ItemKind::Candy);
        item.kind() == ItemKind::Ball || is_used_up && !relevance.named.contains(&Asset::Item(item))
    };
    let own = |var| match graph.variables.quantity(var) {
        Quantity::Saved => Some(Topic::Saved),
        Quantity::Adrift(_) => Some(Topic::Adrift),
        Quantity::Team | Quantity::Owned(_) | Quantity::Boarder => Some(Topic::Party),
        Quantity::Hurt | Quantity::Fainted | Quantity::Asset(Asset::Money) => Some(Topic::Supplies),
        Quantity::Asset(Asset::Badges) => Some(Topic::Story),
        Quantity::Asset(Asset::Item(item)) => is_supply(item).then_some(Topic::Supplies),
        Quantity::Flag(Flag::Done(step)) => Some(
            (world.has_step(step)).then(|| world.quest_of(step)).flatten().map_or(Topic::Story, Topic::Quest),
        ),
        Quantity::Flag(Flag::Beaten(id)) => is_plain_trainer(world.person(id)).then_some(Topic::Supplies),
        Quantity::Flag(Flag::Taken(id)) => {
            let person = world.person(id);
            (person.completes.is_none()
                && person.gift.is_none_or(|(item, _)| !relevance.counts(item) || is_supply(item)))
            .then_some(Topic::Supplies)
        }
        Quantity::Flag(_) | Quantity::Errands(_) => None,
    };
    let mut topics: Vec<_> = graph.variables.all().map(own).collect();
    // The rest go with the steps that they change with, and then with the items that those take.
    for _ in 0..2 {
        let known = topics.clone();
        for transfer in graph.transfers.all() {
            let changed = transfer
                .iter()
                .filter(|update| update.change.is_some())
                .filter_map(|update| known[update.var.index()]);
            let Some(topic) = changed.filter(|topic| matches!(topic, Topic::Story | Topic::Quest(_))).min()
            else {
                continue;
            };
            for update in transfer.iter().filter(|update| {
                known[update.var.index()].is_none() && (update.change.is_some() || update.low > 0)
            }) {
                let own = &mut topics[update.var.index()];
                *own = Some(own.map_or(topic, |own| own.min(topic)));
            }
        }
    }
    topics.into_iter().map(|topic| topic.unwrap_or(Topic::Story)).collect()
}
