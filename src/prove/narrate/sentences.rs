//! Legs in plain words.

use super::{Fighter, amount_of, team_of};
use crate::catalog::{Dir, Role, Species, Term};
use crate::check::context::Context;
use crate::city::{Action, Actor, Point};
use crate::diagnostic::{all_of, counted, quoted};
use crate::engine::{Asset, Event, Foe, Gait, Input, NpcId, Outcome, Passage, Question};
use crate::prove::replay::{Leg, Pick};

/// The legs [belong together](super::belong_together).
pub fn text(context: &Context, legs: &[Leg]) -> String {
    let (first, last) = (&legs[0], &legs[legs.len() - 1]);
    let walk = (!first.walk.is_empty())
        .then(|| format!("Walk {} to {}.", counted(first.walk.len(), "tile"), first.spot.at));
    let sentences = match (&first.events[..], first.input) {
        _ if first.is_slide() => {
            let dirs = legs.iter().enumerate().flat_map(|(position, leg)| {
                let slide = if let Some(Input::Walk(dir)) = leg.input { Some(dir) } else { None };
                leg.walk.iter().copied().filter(move |_| position > 0).chain(slide)
            });
            vec![format!(
                "Slide to {} by pressing {}.",
                last.end.at,
                dirs.map(Dir::word).collect::<Vec<_>>().join(", ")
            )]
        }
        (&[Event::Pushed { from, dir, .. }], _) => {
            vec![format!("Push the boulder at {from} {} {}.", counted(legs.len(), "tile"), dir.word())]
        }
        (_, Some(Input::Roam(index))) if first.is_wait() => {
            let mut ends = Vec::new();
            for event in legs.iter().flat_map(|leg| &leg.events) {
                if let Event::Moved { who: Actor::Npc(index), to, .. } = *event {
                    ends.retain(|&(other, _)| other != index);
                    ends.push((index, to));
                }
            }
            let name = |index| context.name(context.npc(NpcId { map: first.spot.map, index }));
            let ends: Vec<_> =
                ends.into_iter().map(|(index, at)| format!("{} is at {at}", name(index))).collect();
            vec![if ends.is_empty() {
                format!("Wait for {} to turn.", name(index))
            } else {
                format!("Wait until {}.", all_of(ends))
            }]
        }
        ([], Some(Input::Walk(dir))) => vec![format!("Step {} to {}.", dir.word(), first.end.at)],
        _ => {
            let teller = Teller { context, leg: first };
            let events = (0..first.events.len()).filter_map(|position| teller.event(position));
            let picks = first.picks.iter().filter_map(|&pick| teller.pick(pick));
            let again = (legs.len() > 1).then(|| format!("Do that {} times in all.", legs.len()));
            teller.input().into_iter().chain(events).chain(picks).chain(again).collect()
        }
    };
    walk.into_iter().chain(sentences).collect::<Vec<_>>().join(" ")
}

struct Teller<'t, 'c> {
    context: &'t Context<'c>,
    leg: &'t Leg,
}

impl Teller<'_, '_> {
    fn name(&self, id: NpcId) -> String {
        self.context.name(self.context.npc(id))
    }

    /// For what is done in the menu.
    fn input(&self) -> Option<String> {
        let (pokemon, item) =
            (self.leg.subject.map_or("a Pokémon", Species::name), |item| amount_of(Asset::Item(item), 1));
        Some(match self.leg.input? {
            Input::Walk(_) | Input::Face(_) | Input::Talk | Input::Roam(_) => return None,
            Input::Use(used) => format!("Use {}.", item(used)),
            Input::UseOn(used, _) => format!("Use {} on {pokemon}.", item(used)),
            Input::Hold(_, Some(held)) => format!("Let {pokemon} hold {}.", item(held)),
            Input::Hold(_, None) => format!("Take back what {pokemon} holds."),
            Input::Deposit(_) => format!("Put {pokemon} in the box."),
            Input::Withdraw(_) => format!("Take {pokemon} out of the box."),
            Input::Lead(_) => format!("Put {pokemon} first."),
            Input::Save => "Save.".into(),
            Input::Reopen => "Close the game, and open it again.".into(),
            Input::Wait => "Come back on a later day.".into(),
        })
    }

    /// For the choices that leave no event.
    fn pick(&self, pick: Pick) -> Option<String> {
        Some(match pick {
            Pick::Period(period) => format!("It has to be {}.", period.word()),
            Pick::Train(_, level) => format!("That takes training it to level {level}."),
            Pick::Waste(item, count) => {
                format!("Use up {} in the battle.", amount_of(Asset::Item(item), count))
            }
            Pick::Faint(_) => "Let one of the party faint.".into(),
            _ => return None,
        })
    }

    /// Where the row of someone's steps that starts at an event ends.
    fn end_of_steps(&self, position: usize, mover: Actor) -> Option<Point> {
        let steps = self.leg.events[position..].iter().map_while(|event| match *event {
            Event::Moved { who, to, .. } if who == mover => Some(to),
            _ => None,
        });
        steps.last()
    }

    fn event(&self, position: usize) -> Option<String> {
        let (context, events) = (self.context, &self.leg.events);
        let before = position.checked_sub(1).map(|position| events[position]);
        let is_from_menu =
            !matches!(self.leg.input, None | Some(Input::Walk(_) | Input::Talk | Input::Roam(_)));
        let is_shopping = self.leg.picks.iter().any(|pick| matches!(pick, Pick::Purchase(..)));
        Some(match events[position] {
            Event::Arrived(spot, passage) => {
                let map = context.map_name(spot.map);
                match (passage, self.leg.input) {
                    (Passage::NewGame, _) => format!("Start at {} in {map}.", spot.at),
                    (Passage::Edge, Some(Input::Walk(dir))) => format!("Go {} into {map}.", dir.compass()),
                    (Passage::Door(_) | Passage::Edge, _) => format!("Take the door to {map}."),
                    (Passage::Warp | Passage::Rope, _) => format!("You are taken to {} in {map}.", spot.at),
                    (Passage::Reopen, _) => format!("You are at {} in {map}.", spot.at),
                    (Passage::Blackout, _) => format!("You wake at {}.", spot.at),
                }
            }
            Event::Moved { who: Actor::Player, to, gait } => {
                let end = self.end_of_steps(position, Actor::Player)?;
                match gait {
                    _ if matches!(before, Some(Event::Moved { who: Actor::Player, gait: same, .. }) if same == gait) =>
                    {
                        return None;
                    }
                    Gait::Walk => return None,
                    Gait::Jump => format!("Jump the ledge to {to}."),
                    Gait::Embark => format!("Surf onto the water at {to}."),
                    Gait::Slide => match self.leg.input {
                        Some(Input::Walk(dir)) => format!("Pressing {} slides you to {end}.", dir.word()),
                        _ => format!("You slide to {end}."),
                    },
                    Gait::Scripted => format!("You are walked to {end}."),
                }
            }
            Event::Spun => "The push tiles never let go.".into(),
            Event::Pushed { from, dir, .. } => format!("Push the boulder at {from} {}.", dir.word()),
            Event::Cleared(id) => format!("Clear {} at {}.", self.name(id), context.npc(id).npc.at),
            Event::Strengthened => "Use Strength.".into(),
            Event::Triggered(id) => {
                format!("Step into the trigger {}.", quoted(&context.labels.triggers[id.map][id.index]))
            }
            Event::Spotted(id) => match self.end_of_steps(position + 1, Actor::Npc(id.index)) {
                Some(at) => format!("Step into the sight of {}, who comes to {at}.", self.name(id)),
                None => format!("Step in front of {}.", self.name(id)),
            },
            Event::Met(id) if !events.contains(&Event::Spotted(id)) => match context.npc(id).npc {
                npc if npc.role == Role::Item => format!("Pick up {} at {}.", self.name(id), npc.at),
                npc if npc.is_sign() => format!("Read {} at {}.", self.name(id), npc.at),
                npc if npc.roams() => format!("Talk to {}, who walks about near here.", self.name(id)),
                _ => format!("Talk to {}.", self.name(id)),
            },
            Event::Answered(Question::Ask(id), yes) => {
                let Action::Ask { text, .. } = context.world.action(id).source else { return None };
                let last_page = text.rsplit("\n\n").next().unwrap_or_default();
                format!("Answer {} to \"{last_page}\"", if yes { "yes" } else { "no" })
            }
            Event::Picked(species) => format!("Pick {}.", species.name()),
            Event::Battled(foe, outcome) => self.battle(foe, outcome),
            Event::Got(asset @ Asset::Item(_), amount) if is_shopping => {
                format!("Buy {}.", amount_of(asset, amount))
            }
            Event::Got(asset, amount) => format!("You get {}.", amount_of(asset, amount)),
            Event::Spent(asset, amount) if !is_from_menu && !is_shopping => {
                format!("You give up {}.", amount_of(asset, amount))
            }
            Event::Received(species)
                if before != Some(Event::Picked(species))
                    && !self.leg.picks.contains(&Pick::Outcome(Outcome::Caught)) =>
            {
                format!("You get {}.", species.name())
            }
            Event::Boarded(species) => format!("Leave {} there.", species.name()),
            Event::Evolved(from, into) => format!("{} evolves into {}.", from.name(), into.name()),
            Event::Completed(step) if context.world.has_step(step) => {
                let verb = if context.city.story[step].is_flag() { "sets" } else { "completes" };
                format!("That {verb} {}.", context.step_name(step))
            }
            Event::RepelRanOut => format!(
                "The Repel runs out on the step to {}, so nothing else happens there.",
                self.leg.end.at
            ),
            _ => return None,
        })
    }

    fn battle(&self, foe: Foe, outcome: Outcome) -> String {
        let verb = match outcome {
            Outcome::Won if foe.pokemon().is_some() => "Knock out",
            Outcome::Won => "Beat",
            Outcome::Caught => "Catch",
            Outcome::Lost => "Lose to",
            Outcome::Fled => "Run from",
        };
        let team = all_of(
            team_of(self.context, foe).iter().map(|Fighter { species, level }| format!("{species} {level}")),
        );
        match foe.npc() {
            Some(id) => format!("{verb} {} ({team}).", self.name(id)),
            None if self.leg.input == Some(Input::Talk)
                && !self.leg.events.iter().any(|event| matches!(event, Event::Cleared(_))) =>
            {
                format!("Fish here. {verb} a wild {team}.")
            }
            None => format!("{verb} a wild {team} here."),
        }
    }
}
