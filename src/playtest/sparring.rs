//! One battle, fought many times or told turn by turn.

use serde::Serialize;

use super::estimate::Estimate;
use super::style::Style;
use super::{Options, Playtest, name_of, namesakes, starters};
use crate::battle::Creature;
use crate::catalog::Species;
use crate::check::context::Context;
use crate::diagnostic::counted;
use crate::diagnostic::render::printable;
use crate::duel::{Entrant, commentary};
use crate::engine::{Bag, Battle, Foe, NpcId};

/// This is the `battle` of the JSON report.
#[derive(Serialize)]
pub struct Sparring {
    map: String,
    foe: String,
    wins: Estimate,
    turns: Estimate,
    health_left: Estimate,
    party_level: Estimate,
    /// Only of a single fight.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    log: Vec<String>,
}

fn can_become(from: Species, into: Species) -> bool {
    from == into || from.evolutions().any(|way| can_become(way.into, into))
}

impl Sparring {
    /// With a fresh party and an empty bag. Of several teams it meets the one for its starter, or else each in turn.
    pub fn with_party(context: &Context, trainer: NpcId, party: &[(Species, u8)], options: Options) -> Self {
        let (teams, starters) = (Vec::from_iter(namesakes(context, trainer)), starters(&context.world));
        let is_brought = |&starter: &Species| party.iter().any(|&(species, _)| can_become(starter, species));
        let own = starters.iter().position(is_brought).filter(|_| starters.len() == teams.len());
        Self::of(context, trainer, options, |run, luck| {
            let party = party.iter().map(|&(species, level)| Creature::new(species, level, luck)).collect();
            let npc = teams[own.unwrap_or(run % teams.len())];
            // With no badge the cap would be the first, and with all it is the last.
            (
                Battle { foe: Foe::Trainer { npc, boost: 0 }, map: npc.map },
                Entrant { party, bag: Bag::default(), badges: u32::MAX },
            )
        })
    }

    /// With what the typical bot brings to it, or else any bot. `None` if none fights this trainer.
    pub fn with_bots(
        context: &Context,
        trainer: NpcId,
        playtest: &Playtest,
        options: Options,
    ) -> Option<Self> {
        let brought = |bot| {
            Vec::from_iter(playtest.of_bot(bot).filter_map(|record| record.fought(trainer)?.to_repeat()))
        };
        let fights = [Style::Typical, Style::Completionist, Style::Rusher]
            .map(brought)
            .into_iter()
            .find(|own| !own.is_empty())?;
        Some(Self::of(context, trainer, options, |run, _| {
            let (battle, entrant) = fights[run % fights.len()];
            (battle, entrant.clone())
        }))
    }

    fn of(
        context: &Context,
        npc: NpcId,
        options: Options,
        set_up: impl Fn(usize, &mut fastrand::Rng) -> (Battle, Entrant),
    ) -> Self {
        let mut log = Vec::new();
        let fight = |run| {
            let mut luck = options.luck(run);
            let (battle, own) = set_up(run, &mut luck);
            log.clear();
            let duel = own.try_out(&context.world, battle, 0, luck.u64(..), &mut log);
            (duel, own.party.iter().map(Creature::level).max().unwrap_or(0))
        };
        let fights: Vec<_> = (0..options.runs).map(fight).collect();
        Self {
            map: context.labels.maps[npc.map].clone(),
            foe: name_of(context, npc),
            wins: Estimate::rate(fights.iter().map(|(duel, _)| duel.outcome.is_victory())),
            turns: Estimate::mean(fights.iter().map(|(duel, _)| duel.turns.into())),
            health_left: Estimate::mean(fights.iter().map(|(duel, _)| duel.health)),
            party_level: Estimate::mean(fights.iter().map(|&(_, level)| level.into())),
            log: if let [(duel, _)] = &fights[..] { commentary(&log, duel) } else { Vec::new() },
        }
    }

    pub fn to_text(&self) -> String {
        if !self.log.is_empty() {
            return self.log.join("\n") + "\n";
        }
        format!(
            "A party of level {:.0} beats `{}` in {} of {}.\nIt takes {:.1} turns, and leaves {} of the party's HP.\n",
            self.party_level.value,
            printable(&self.foe),
            self.wins.percent_within(),
            counted(self.wins.runs, "battle"),
            self.turns.value,
            self.health_left.percent(),
        )
    }
}
