//! Why a step is out of reach: the first thing in the way, and not all that follows from it.

mod mend;
mod need;
mod wall;

use rustc_hash::FxHashSet;

pub use mend::Mend;
pub use need::Need;

use super::graph::{Bounds, Node, NodeId};
use super::ledger::Asset;
use super::search::{Aim, Hope, Search};
use super::turn::Note;
use super::{Exhausted, Game};
use crate::check::subject::{Owner, Subject, step_site};
use crate::check::{Finding, Site};
use crate::city::TileSet;
use crate::diagnostic::Code;
use need::Source;
use wall::Wall;

/// How many needs deep a cause is looked for.
const DEEPEST: usize = 64;

/// The first thing in the way.
pub struct Cause<'c> {
    pub site: Site,
    /// A clause, such as "the Cut tree at 12,4 needs `hm_cut`, which lies behind it".
    pub text: String,
    pub help: String,
    pub others: Vec<(Site, String)>,
    /// What lets a player get past it, so that the rest of the game can be played.
    pub mend: Mend<'c>,
    /// Whether it lies in the steps' own conditions, which the checks see without playing.
    pub is_in_plot: bool,
}

/// A step that is out of reach.
pub struct Blocked<'c> {
    pub step: usize,
    /// A clause on what that means for the story.
    pub outcome: String,
    pub cause: Cause<'c>,
}

/// All that a player might get to from some point on.
pub struct Horizon<'h, 'c> {
    search: &'h Search<'h, 'c>,
    hope: Hope<'h>,
    /// For each map, where they can come to rest.
    pub tiles: Vec<TileSet>,
    /// The triggers that can play, by map and position.
    pub played: FxHashSet<(usize, usize)>,
}

impl<'c> Cause<'c> {
    fn new(site: Site, text: String, help: impl Into<String>, mend: Mend<'c>) -> Self {
        Self { site, text, help: help.into(), others: Vec::new(), mend, is_in_plot: false }
    }

    fn also(mut self, site: Site, message: impl Into<String>) -> Self {
        self.others.push((site, message.into()));
        self
    }

    pub fn to_finding(&self, code: Code, outcome: &str) -> Finding {
        let finding =
            Finding::new(code, self.site.clone(), format!("{outcome}: {}", self.text)).help(&self.help);
        self.others.iter().fold(finding, |finding, (site, message)| finding.also(site.clone(), message))
    }
}

impl<'h, 'c> Horizon<'h, 'c> {
    pub fn seen_from(
        search: &'h Search<'h, 'c>,
        node: NodeId,
        may_black_out: bool,
    ) -> Result<Self, Exhausted> {
        let hope = Hope::new(search, node, Aim::nowhere(may_black_out), None)?;
        let mut tiles = vec![TileSet::default(); search.game.stages.len()];
        for (_, node, _) in search.graph.reached().skip(1).filter(|&(id, ..)| hope.has_reached[id]) {
            node.add_tiles_to(&mut tiles[node.state.spot.map]);
        }
        let played = hope.notes().filter_map(|(node, note)| match note {
            Note::Played(index) => Some((search.graph.nodes[node].state.spot.map, index)),
            _ => None,
        });
        Ok(Self { search, played: played.collect(), hope, tiles })
    }

    fn game(&self) -> &'h Game<'c> {
        self.search.game
    }

    fn subject(&self) -> &'c Subject<'c> {
        self.game().subject
    }

    /// The nodes that a player might get to.
    fn nodes(&self) -> impl Iterator<Item = (&Node, &Bounds)> {
        let reached = self.search.graph.reached().filter(|&(id, ..)| self.hope.has_reached[id]);
        reached.map(|(_, node, bounds)| (node, bounds))
    }

    /// One of some steps that is out of reach, and why.
    pub fn first_blocked(&self, steps: &[usize]) -> Option<Blocked<'c>> {
        if let Some(&step) = steps.iter().find(|&&step| !self.has(Need::Step(step))) {
            let outcome = format!("{} can never be completed", self.subject().step_name(step));
            return Some(Blocked { step, outcome, cause: self.why(Need::Step(step), &mut Vec::new()) });
        }
        // Each can be done, but no one game does them all. The best game shows which one is left out.
        let games = || self.nodes().map(|(_, bounds)| &bounds.most);
        let best = games().max_by_key(|game| steps.iter().filter(|&&step| game.contains(step)).count())?;
        let &step = steps.iter().find(|&&step| !best.contains(step))?;
        let mut with_step = games().filter(|game| game.contains(step));
        let first = with_step.next()?.clone();
        let possible_too = with_step.fold(first, |all, game| all.or(game));
        let rival = steps
            .iter()
            .find(|&&other| !possible_too.contains(other))
            .map_or("all the others".into(), |&other| self.subject().step_name(other));
        let text =
            format!("{} can be completed, but not in one game with {rival}", self.subject().step_name(step));
        let help = match self.game().ledger.counters.iter().find(|counter| counter.taken > 0) {
            Some(counter) if counter.asset == Asset::Money => {
                "there may be too little money for all that is taken; otherwise let a choice be made again, or give a way back"
            }
            Some(_) => {
                "there may be too few items for all that is taken; otherwise let a choice be made again, or give a way back"
            }
            None => "let the choice be made again, or give a way back; or make one of the two a side quest",
        };
        let site =
            self.sources(Need::Step(step)).into_iter().next().map_or(step_site(step), |source| source.site);
        Some(Blocked {
            step,
            outcome: "the story can never be finished".into(),
            cause: Cause::new(site, text, help, Mend::Grant(Need::Step(step))),
        })
    }

    /// Why a player never gets to something, unless they do.
    pub fn why_not_at(&self, thing: &Source<'c>) -> Option<Cause<'c>> {
        (!self.can_get_to(thing)).then(|| self.why_not_from(thing, None, &mut Vec::new()))
    }

    /// `chain` has what is being looked for already, each need for the sake of the one before.
    fn why(&self, need: Need<'c>, chain: &mut Vec<Need<'c>>) -> Cause<'c> {
        chain.push(need);
        if let Some((item, site)) = self.missing_stone(need).filter(|(item, _)| !chain.contains(item)) {
            return self.for_want_of(item, &site, &format!("getting {}", self.name(need)), chain);
        }
        let mut sources = self.sources(need);
        let is_used = |source: &Source<'c>| {
            self.can_get_to(source) && source.needs.iter().all(|&(need, _)| self.has(need))
        };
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

    fn why_not_from(
        &self,
        source: &Source<'c>,
        need: Option<Need<'c>>,
        chain: &mut Vec<Need<'c>>,
    ) -> Cause<'c> {
        let with_source = |cause: Cause<'c>| match need {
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
                Mend::Grant(*unmet),
            );
            return Cause { is_in_plot: true, ..cause };
        }
        let is_walled_off = !self.can_get_to(source) && self.tiles[source.map].and(&source.tiles).is_empty();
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
                with_source(Cause::new(site, text, help, Mend::Open(vec![spot])))
            }
            Some(Wall::Locked { name, site, key, .. }) => self.for_want_of(key, &site, &name, chain),
            _ => self.never_delivers(source, need),
        }
    }

    /// Where nothing gives what is needed, the place that needs it is the one to point at.
    fn for_want_of(&self, need: Need<'c>, site: &Site, name: &str, chain: &mut Vec<Need<'c>>) -> Cause<'c> {
        let cause = self.why(need, chain);
        match cause.site.path.0.is_empty() && cause.site.map.is_none() {
            true => Cause {
                site: site.clone(),
                text: format!("{name} needs {}, and {}", self.name(need), cause.text),
                ..cause
            },
            false => cause,
        }
    }

    fn lack_of_sources(&self, need: Need<'c>) -> Cause<'c> {
        let (text, help) = match need {
            Need::Step(step) => {
                let text = format!("nobody completes {}", self.name(need));
                return Cause {
                    is_in_plot: true,
                    ..Cause::new(step_site(step), text, "give someone `completes`", Mend::Grant(need))
                };
            }
            Need::Amount(asset, _) if self.most_of(asset) > 0 => (
                format!("only {} can be had", self.most_of(asset)),
                "ask for less, or hand out more before it",
            ),
            Need::Amount(..) => ("nothing in the game gives that".into(), "hand it out before it is needed"),
            Need::Pokemon(_) | Need::Partner => {
                ("none can be had".into(), "put one in a zone, or `give` one, before it is needed")
            }
        };
        Cause::new(Site::default(), text, help, Mend::Grant(need))
    }

    /// For a source that a player gets to with all that it needs.
    fn never_delivers(&self, source: &Source<'c>, need: Option<Need<'c>>) -> Cause<'c> {
        let (npc, until) = match source.owner {
            Some(Owner::Npc(_, npc)) => (Some(npc), &npc.story.until),
            Some(Owner::Trigger(_, trigger)) => (None, &trigger.until),
            None => (None, &None),
        };
        let (problem, help) = match self
            .subject()
            .world
            .step_in(until)
            .filter(|&step| self.has(Need::Step(step)))
        {
            Some(step) => (
                format!("is gone by then, since {} is done", self.subject().step_name(step)),
                "make `until` a later step",
            ),
            None if !self.can_get_to(source) && npc.is_none() => (
                "never plays".into(),
                "arriving by a door or a warp is not a step, and of two triggers on a tile only the first plays",
            ),
            None if !self.can_get_to(source) => {
                ("is on a map that nothing leads to".into(), "add a door, an exit or a warp")
            }
            None if npc.is_some_and(|npc| npc.gift.is_some() && npc.can_battle()) => {
                ("battles, and so hands over no `gift`".into(), "`give` it in a script")
            }
            None if !source.needs.is_empty() => (
                "cannot be got back to with all that it needs".into(),
                "what it waits for lies past a ledge, a warp or another way with no return",
            ),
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
        Cause::new(
            source.site.clone(),
            format!("{} {problem}", source.name),
            help,
            need.map_or(Mend::Open(Vec::new()), Mend::Grant),
        )
    }
}
