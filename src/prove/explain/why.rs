//! Follows a need back, from source to source, to the first that is out of reach.

use super::source::Source;
use super::wall::{self, Wall};
use std::collections::BTreeSet;

use super::no_return::Errand;
use super::{Blame, Blocked, Cause, Horizon, Need, Patch};
use crate::catalog::{EvolveBy, Role, Term};
use crate::check::Site;
use crate::check::context::{Cue, step_site};
use crate::diagnostic::all_of;
use crate::engine::{Asset, StepId};

/// How many needs deep a cause is looked for.
const DEEPEST: usize = 64;
const MOST_SOURCES: usize = 4;

impl Horizon<'_, '_> {
    /// For a step that cannot be done in one game with all of its `rivals`.
    pub(super) fn blocked(&self, step: StepId, rivals: Vec<StepId>) -> Blocked {
        let name = self.context.step_name(step);
        if rivals.is_empty() {
            return Blocked {
                step,
                outcome: format!("{name} can never be completed"),
                cause: self.why(Need::Step(step), &mut Vec::new()),
            };
        }
        let text = format!(
            "{name} can be completed, but not in one game with {}",
            all_of(rivals.iter().map(|&own| self.context.step_name(own)))
        );
        let source = self.sources(Need::Step(step)).into_iter().next();
        let mut needs = source.iter().flat_map(|source| &source.needs).map(|&(need, _)| need);
        let scarce = needs
            .find(|need| matches!(need, Need::Amount(Asset::Item(_) | Asset::Money, _) | Need::Species(_)));
        let help = match scarce {
            Some(need) => format!(
                "they may need more than the game gives of {}; hand out more, or give a way back",
                self.name(need)
            ),
            None => {
                "let the choice be made again, or give a way back; or make one of them a side quest".into()
            }
        };
        let cause = Cause::new(
            source.map_or(step_site(step), |source| source.site),
            text,
            help,
            Patch::Grant(Need::Step(step)),
        );
        Blocked {
            step,
            outcome: "the story can never be finished".into(),
            cause: self.with_sources(cause, scarce),
        }
    }

    /// Points at the few places that give something, of which there is too little.
    fn with_sources(&self, cause: Cause, need: Option<Need>) -> Cause {
        let Some(need) = need.filter(|need| !matches!(need, Need::Amount(Asset::Money, _))) else {
            return cause;
        };
        self.sources(need)
            .into_iter()
            .take(MOST_SOURCES)
            .fold(cause, |cause, source| cause.also(source.site, "some comes from here"))
    }

    /// Why a Pokémon that the player can have does not evolve into what is needed.
    fn why_not_evolved(&self, need: Need, chain: &mut Vec<Need>) -> Option<Cause> {
        let (species, way) = self.failed_evolution(need)?;
        let site = self
            .sources(Need::Species(species))
            .into_iter()
            .find(|source| self.can_get_to(source))
            .map(|source| source.site);
        let items = way.items().map(|item| Need::Amount(Asset::Item(item), 1));
        if let Some(lacking) =
            items.chain(way.partner.map(Need::Species)).find(|&own| !self.has(own) && !chain.contains(&own))
        {
            return Some(self.for_want_of(
                lacking,
                &site.unwrap_or_default(),
                &format!("getting {}", self.name(need)),
                chain,
            ));
        }
        let cap = self.context.world.cap(self.most_of(Asset::Badges));
        let (text, help) = match (way.level.filter(|&level| level > cap), way.night) {
            _ if way.by != EvolveBy::Level => return None,
            (Some(level), _) => (
                format!("{} evolves at level {level}, and the cap stays at {cap}", species.name()),
                "raise the cap, or give a badge before it",
            ),
            (None, Some(night)) => {
                let time = if night { "at night" } else { "by day" };
                (
                    format!("{} evolves only {time}, and no map with a battle has that", species.name()),
                    "give a map `time clock`",
                )
            }
            (None, None) => (
                format!("{} never gains the level that evolves it", species.name()),
                "give the player battles to fight, under a cap that allows it",
            ),
        };
        Some(Cause::new(Site::default(), text, help, Patch::Grant(need)))
    }

    /// Why a player never gets to something, unless they do.
    pub fn why_not_at(&self, thing: &Source) -> Option<Cause> {
        (!self.can_get_to(thing)).then(|| self.why_not_from(thing, None, &mut Vec::new()))
    }

    /// `chain` has what is being looked for already, each need for the sake of the one before.
    fn why(&self, need: Need, chain: &mut Vec<Need>) -> Cause {
        chain.push(need);
        if let Some(cause) = self.why_not_evolved(need, chain) {
            return cause;
        }
        let mut sources = self.sources(need);
        let is_used =
            |source: &Source| self.can_get_to(source) && source.needs.iter().all(|&(need, _)| self.has(need));
        // One that can be used has done all that it can for an amount, unless it has given nothing.
        sources.retain(|source| {
            !matches!(need, Need::Amount(asset, _) if self.most_of(asset) > 0) || !is_used(source)
        });
        sources.sort_by_key(|source| {
            (source.needs.iter().any(|(other, _)| chain.contains(other)), !self.can_get_to(source))
        });
        match sources.into_iter().next() {
            Some(source) => self.why_not_from(&source, Some(need), chain),
            None => self.lack_of_sources(need),
        }
    }

    fn why_not_from(&self, source: &Source, need: Option<Need>, chain: &mut Vec<Need>) -> Cause {
        let with_source = |cause: Cause| match need {
            Some(need) => cause.also(source.site.clone(), format!("{} comes from here", self.name(need))),
            None => cause,
        };
        if let Some((unmet, site)) = source.needs.iter().find(|&&(unmet, _)| !self.has(unmet)) {
            if !chain.contains(unmet) && chain.len() < DEEPEST {
                return self.for_want_of(*unmet, site, &source.name, chain);
            }
            let text =
                format!("{} waits for {}, which cannot be had before it", source.name, self.name(*unmet));
            let cause = Cause::new(
                site.clone(),
                text,
                "remove this condition, or make it wait for something earlier",
                Patch::Grant(*unmet),
            );
            return Cause { is_in_plot: true, circle: Some((*unmet, self.blame(*unmet, chain))), ..cause };
        }
        let is_walled_off =
            !self.can_get_to(source) && self.reached.tiles[source.map].and(&source.tiles).is_empty();
        let wall = is_walled_off.then(|| wall::first(self, source.map, &source.tiles)).flatten();
        match wall {
            Some(Wall::Closed(cause)) => with_source(cause),
            Some(Wall::Warp(warp)) if chain.len() < DEEPEST => {
                // It stands for the warp, so that warps which lead to each other end the search.
                chain.push(Need::Amount(Asset::Money, 0));
                self.why_not_from(&warp, need, chain)
            }
            Some(Wall::Locked { name, site, key, spot })
                if chain.contains(&key) || chain.len() >= DEEPEST =>
            {
                let is_direct = need == Some(key);
                let place = if is_direct {
                    "which lies behind it"
                } else {
                    "which takes something that lies behind it"
                };
                let text = format!("{name} needs {}, {place}", self.name(key));
                let help = format!("put {} on the near side, or open another way", source.name);
                let cause = with_source(Cause::new(site, text, help, Patch::Open(vec![spot])));
                Cause { circle: Some((key, self.blame(key, chain))), ..cause }
            }
            Some(Wall::Locked { name, site, key, .. }) => self.for_want_of(key, &site, &name, chain),
            _ => self.never_delivers(source, need),
        }
    }

    /// Where nothing gives what is needed, the place that needs it is the one to point at.
    fn for_want_of(&self, need: Need, site: &Site, name: &str, chain: &mut Vec<Need>) -> Cause {
        let blame = self.blame(need, chain);
        let cause = self.why(need, chain);
        match cause.circle {
            Some((closing, _)) if closing == need => return Cause { circle: None, ..cause },
            Some((closing, known)) if known < blame => {
                let (text, help) = match need {
                    Need::Amount(asset, _) => (
                        format!("and only {} can be had before it", self.most_of(asset)),
                        "ask for less, or hand out more before it",
                    ),
                    _ => (
                        "which cannot be had before it".into(),
                        "remove this condition, or make it wait for something earlier",
                    ),
                };
                let own = Cause::new(
                    site.clone(),
                    format!("{name} needs {}, {text}", self.name(need)),
                    help,
                    Patch::Grant(need),
                );
                let own = Cause {
                    is_in_plot: cause.is_in_plot,
                    circle: Some((closing, blame)),
                    others: cause.others,
                    ..own
                };
                return own.also(cause.site, cause.text);
            }
            Some(_) => return cause.also(site.clone(), format!("{name} needs {}", self.name(need))),
            None => {}
        }
        match cause.site.path.0.is_empty() && cause.site.map.is_none() {
            true => Cause {
                site: site.clone(),
                text: format!("{name} needs {}, and {}", self.name(need), cause.text),
                ..cause
            },
            false => cause,
        }
    }

    /// For the link from the last of a chain to a need.
    fn blame(&self, need: Need, chain: &[Need]) -> Blame {
        match (need, chain.last()) {
            (Need::Amount(asset, _), _) if self.most_of(asset) > 0 => Blame::TooMuch,
            (Need::Step(awaited), Some(&Need::Step(own))) if own < awaited => Blame::Backwards,
            _ => Blame::None,
        }
    }

    fn lack_of_sources(&self, need: Need) -> Cause {
        let (text, help) = match need {
            Need::Step(step) => {
                let text = format!("nobody completes {}", self.name(need));
                return Cause {
                    is_in_plot: true,
                    ..Cause::new(step_site(step), text, "give someone `completes`", Patch::Grant(need))
                };
            }
            Need::Amount(asset, _) if self.most_of(asset) > 0 => {
                let maps: BTreeSet<_> = self.sources(need).iter().map(|source| source.map).collect();
                let names = maps.iter().map(|&map| self.context.map_name(map));
                let place =
                    (1..=MOST_SOURCES).contains(&maps.len()).then(|| format!(", in {}", all_of(names)));
                (
                    format!("only {} can be had{}", self.most_of(asset), place.unwrap_or_default()),
                    "ask for less, or hand out more before it",
                )
            }
            Need::Amount(..) => ("nothing in the game gives that".into(), "hand it out before it is needed"),
            Need::Species(_) | Need::Surfer | Need::Partner => {
                ("none can be had".into(), "put one in a zone, or `give` one, before it is needed")
            }
        };
        self.with_sources(Cause::new(Site::default(), text, help, Patch::Grant(need)), Some(need))
    }

    /// For a source that a player gets to with all that it needs.
    fn never_delivers(&self, source: &Source, need: Option<Need>) -> Cause {
        let world = &self.context.world;
        let (npc, until) = match source.cue {
            Some(Cue::Talk(id)) => (Some(world.person(id).npc), world.person(id).until),
            Some(Cue::Trigger(id)) => (None, world.triggers[id.map][id.index].until),
            None => (None, None),
        };
        let time = source.missing_time.map(Term::word).unwrap_or_default();
        let mut errand = None;
        let (problem, help) = match until.filter(|&step| world.has_step(step) && self.has(Need::Step(step))) {
            None if !time.is_empty() => {
                (format!("has it only at {time}, which it never is on this map"), "give the map `time clock`")
            }
            None if self.can_get_to(source) && npc.is_some_and(|npc| npc.role == Role::Shop) => (
                "sells it, but all the money that can be had by then is too little".into(),
                "ask for less, or hand out more money before it",
            ),
            Some(step) => (
                format!("is gone by then, since {} is done", self.context.step_name(step)),
                "make `until` a later step",
            ),
            None if !self.can_get_to(source) && matches!(source.cue, Some(Cue::Trigger(_))) => (
                "never plays".into(),
                "arriving by a door or a warp is not a step, and of two triggers on a tile only the first plays",
            ),
            None if !self.can_get_to(source) => {
                ("is on a map that nothing leads to".into(), "add a door, an exit or a warp")
            }
            None if npc.is_some_and(|npc| npc.gift.is_some() && npc.can_battle()) => {
                ("battles, and so hands over no `gift`".into(), "`give` it in a script")
            }
            None if !source.needs.is_empty() => {
                let needs = source.needs.iter().map(|&(need, _)| need).collect();
                errand = Some(Errand { name: source.name.clone(), site: source.site.clone(), needs });
                (
                    "cannot be got back to with all that it needs".into(),
                    "what it waits for lies past a ledge, a warp or another way with no return",
                )
            }
            None if npc.is_some_and(|npc| npc.has_done_text()) => {
                ("only says their `done` text by then".into(), "remove `done`")
            }
            None => (
                format!(
                    "never gets as far as {}",
                    need.map_or("that".into(), |need| format!("giving {}", self.name(need)))
                ),
                "a script that plays once is spent by its first play, and a `warp` ends it; only the first of two on a tile is talked to",
            ),
        };
        let patch = need.map_or(Patch::Open(Vec::new()), Patch::Grant);
        Cause { errand, ..Cause::new(source.site.clone(), format!("{} {problem}", source.name), help, patch) }
    }
}
