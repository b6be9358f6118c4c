//! The figures of all runs. This is the `playtest` of the JSON report.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Playtest;
use super::estimate::Estimate;
use super::record::{Fought, Halt, Milestone, Record, seconds};
use super::style::Style;
use crate::catalog::Species;
use crate::check::context::Context;
use crate::city::{Action, Check};
use crate::engine::{ActionId, NpcId, StepId};

#[derive(Serialize)]
pub struct Summary {
    pub runs: usize,
    pub seed: u64,
    /// The typical bot's, in all.
    pub minutes: f64,
    pub bots: Vec<BotRow>,
    /// Both are in the order of play.
    pub battles: Vec<BattleRow>,
    pub steps: Vec<StepRow>,
    pub stops: Vec<StopRow>,
    pub assumptions: Vec<String>,
}

#[derive(Serialize)]
pub struct BotRow {
    pub bot: Style,
    pub finished: Estimate,
    /// Of the runs that finish, if any does.
    pub minutes: Estimate,
    pub blackouts: Estimate,
}

/// Its own figures are the typical bot's, or those of all bots where that one passes it by.
#[derive(Serialize)]
pub struct BattleRow {
    #[serde(skip)]
    pub npc: NpcId,
    pub map: String,
    pub foe: String,
    pub x: i32,
    pub y: i32,
    /// Where a source has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub is_leader: bool,
    /// The foe's highest.
    pub level: i32,
    pub first_try: f64,
    #[serde(flatten)]
    pub odds: Odds,
    pub by_bot: Vec<Group>,
    pub by_starter: Vec<Group>,
    pub by_both: Vec<Group>,
}

#[derive(Serialize)]
pub struct Odds {
    /// At the first try, like the next three.
    pub wins: Estimate,
    pub party_level: Estimate,
    /// The share of the HP that the party began with.
    pub health_left: Estimate,
    pub at_minute: Estimate,
    pub training_minutes: Estimate,
}

#[derive(Serialize)]
pub struct Group {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot: Option<Style>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starter: Option<&'static str>,
    #[serde(flatten)]
    pub odds: Odds,
}

#[derive(Serialize)]
pub struct StepRow {
    pub step: String,
    pub by_bot: Vec<Progress>,
}

#[derive(Serialize)]
pub struct Progress {
    pub bot: Style,
    pub at_minute: Estimate,
    /// Since the step before.
    pub minutes: Estimate,
    pub level: Estimate,
    pub money: Estimate,
    pub balls: Estimate,
    pub potions: Estimate,
}

/// Runs that ended early, for one reason on one map. The tile is that of the first.
#[derive(Serialize)]
pub struct StopRow {
    pub bot: Style,
    pub runs: usize,
    pub map: String,
    pub x: i32,
    pub y: i32,
    pub reason: String,
}

impl Odds {
    pub fn of<'r>(battles: impl Iterator<Item = &'r Fought>) -> Self {
        let battles: Vec<_> = battles.collect();
        let mean = |of: fn(&Fought) -> f64| Estimate::mean(battles.iter().map(|own| of(own)));
        Self {
            wins: Estimate::rate(battles.iter().map(|own| own.is_won)),
            party_level: mean(|own| own.level.into()),
            health_left: mean(|own| own.health),
            at_minute: mean(|own| own.at / 60.0),
            training_minutes: mean(|own| own.training / 60.0),
        }
    }
}

impl BattleRow {
    pub fn of_bot(&self, bot: Style) -> Option<&Odds> {
        self.by_bot.iter().find(|group| group.bot == Some(bot)).map(|group| &group.odds)
    }
}

impl StepRow {
    pub fn of_bot(&self, bot: Style) -> Option<&Progress> {
        self.by_bot.iter().find(|own| own.bot == bot)
    }
}

/// Someone's name in the source, or else what they are.
pub fn name_of(context: &Context, id: NpcId) -> String {
    let npc = context.npc(id).npc;
    let species = npc.creature.as_ref().and_then(|own| Species::numbered(own.species));
    let label = context.labels.npcs[id.map][id.index].clone();
    label.or(species.map(|own| own.key().into())).unwrap_or_else(|| npc.describe())
}

pub fn fare_of(context: &Context, id: ActionId) -> i32 {
    if let Action::If { check: Check::Money { amount }, .. } = context.world.action(id).source {
        *amount
    } else {
        0
    }
}

impl Playtest {
    pub(super) fn of_bot(&self, bot: Style) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.style == bot)
    }

    pub fn summary(&self, context: &Context) -> Summary {
        let bots: Vec<_> = Style::ALL.into_iter().map(|bot| self.bot_row(bot)).collect();
        let mut battles: Vec<_> =
            context.world.npc_ids().filter_map(|npc| self.battle_row(context, npc)).collect();
        // Minutes would mislead, since the runs that get far are not those that stop early.
        let met_after = |row: &BattleRow| {
            let is_counted =
                |record: &&Record| record.style == Style::Typical || row.of_bot(Style::Typical).is_none();
            let fights = self.records.iter().filter(is_counted).filter_map(|record| record.fought(row.npc));
            Estimate::mean(fights.map(|own| own.steps_done as f64)).value.round() as usize
        };
        battles.sort_by(|a, b| a.odds.at_minute.value.total_cmp(&b.odds.at_minute.value));
        battles.sort_by_cached_key(met_after);
        let mut steps: Vec<_> = StepId::range(context.city.story.len())
            .filter(|&step| !context.city.story[step].is_flag())
            .collect();
        let position = |step, bot| {
            self.of_bot(bot).find_map(|record| record.milestones.iter().position(|own| own.step == step))
        };
        steps.sort_by_cached_key(|&step| {
            (position(step, Style::Typical).unwrap_or(usize::MAX), position(step, Style::Completionist))
        });
        let steps = steps.into_iter().filter_map(|step| self.step_row(context, step)).collect();
        Summary {
            runs: self.records.len(),
            seed: self.seed,
            minutes: bots[Style::Typical as usize].minutes.value,
            bots,
            battles,
            steps,
            stops: self.stop_rows(context),
            assumptions: assumptions(),
        }
    }

    fn bot_row(&self, bot: Style) -> BotRow {
        let finishes = self.of_bot(bot).any(|own| own.halt.is_none());
        let timed = self.of_bot(bot).filter(|own| own.halt.is_none() || !finishes);
        BotRow {
            bot,
            finished: Estimate::rate(self.of_bot(bot).map(|own| own.halt.is_none())),
            minutes: Estimate::mean(timed.map(|own| own.seconds / 60.0)),
            blackouts: Estimate::mean(self.of_bot(bot).map(|own| own.blackouts.into())),
        }
    }

    fn battle_row(&self, context: &Context, id: NpcId) -> Option<BattleRow> {
        let person = context.world.person(id);
        let team = person.npc.trainer.iter().flat_map(|trainer| &trainer.team).map(|member| member.level);
        let level = team.max().or(person.pokemon().map(|(_, level)| level.into()))?;
        let fights: Vec<_> =
            self.records.iter().filter_map(|record| Some((record, record.fought(id)?))).collect();
        let group = |bot: Option<Style>, starter: Option<usize>| {
            let is_in = |record: &Record| {
                bot.is_none_or(|own| own == record.style) && starter.is_none_or(|own| own == record.starter)
            };
            let odds = Odds::of(fights.iter().filter(|(record, _)| is_in(record)).map(|&(_, fought)| fought));
            let starter = starter.and_then(|own| self.starters.get(own)).map(|species| species.key());
            (odds.wins.runs > 0).then_some(Group { bot, starter, odds })
        };
        let odds = group(Some(Style::Typical), None).or_else(|| group(None, None))?.odds;
        let starters = || (0..self.starters.len()).map(Some);
        let pairs =
            Style::ALL.into_iter().flat_map(|bot| starters().map(move |starter| (Some(bot), starter)));
        Some(BattleRow {
            npc: id,
            map: context.labels.maps[id.map].clone(),
            foe: name_of(context, id),
            x: person.npc.at.x,
            y: person.npc.at.y,
            file: None,
            line: None,
            is_leader: person.is_gym(),
            level,
            first_try: odds.wins.value,
            odds,
            by_bot: Style::ALL.into_iter().filter_map(|bot| group(Some(bot), None)).collect(),
            by_starter: starters().filter_map(|starter| group(None, starter)).collect(),
            by_both: pairs.filter_map(|(bot, starter)| group(bot, starter)).collect(),
        })
    }

    fn step_row(&self, context: &Context, step: StepId) -> Option<StepRow> {
        let progress = |bot| {
            let reached = self.of_bot(bot).filter_map(|Record { milestones, .. }| {
                let position = milestones.iter().position(|own| own.step == step)?;
                Some((
                    &milestones[position],
                    position.checked_sub(1).map_or(0.0, |before| milestones[before].at),
                ))
            });
            let reached: Vec<_> = reached.collect();
            let mean = |of: fn(&Milestone, f64) -> f64| {
                Estimate::mean(reached.iter().map(|&(own, before)| of(own, before)))
            };
            (!reached.is_empty()).then(|| Progress {
                bot,
                at_minute: mean(|own, _| own.at / 60.0),
                minutes: mean(|own, before| (own.at - before) / 60.0),
                level: mean(|own, _| own.level.into()),
                money: mean(|own, _| own.money.into()),
                balls: mean(|own, _| own.balls.into()),
                potions: mean(|own, _| own.potions.into()),
            })
        };
        let by_bot: Vec<_> = Style::ALL.into_iter().filter_map(progress).collect();
        (!by_bot.is_empty()).then(|| StepRow { step: context.labels.steps[step].clone(), by_bot })
    }

    fn stop_rows(&self, context: &Context) -> Vec<StopRow> {
        let mut rows = BTreeMap::new();
        for (bot, (why, spot)) in self.records.iter().filter_map(|record| Some((record.style, record.halt?)))
        {
            let (map, reason) = (context.labels.maps[spot.map].clone(), reason(context, why));
            rows.entry((spot.map, why, bot))
                .or_insert(StopRow { bot, runs: 0, map, x: spot.at.x, y: spot.at.y, reason })
                .runs += 1;
        }
        rows.into_values().collect()
    }
}

fn reason(context: &Context, why: Halt) -> String {
    match why {
        Halt::Beaten(Some(id)) => format!("it keeps losing to {}", context.name(context.npc(id))),
        Halt::Beaten(None) => "it keeps losing to wild Pokémon".into(),
        Halt::Fare(id) => format!("it cannot pay {}, and finds no way to earn it", fare_of(context, id)),
        Halt::NotCaught(species) => format!("it fails to catch the {} that the story needs", species.name()),
        Halt::NotEvolved(species) => format!("its {} does not evolve as the story needs", species.name()),
        Halt::Stuck => "it finds no way on with the story".into(),
        Halt::OutOfTime => "it is still not done after some 30 hours".into(),
        Halt::Undecided => "the way on is `undecided`; try a higher `--effort`".into(),
        Halt::DeadEnd => "the game goes no further".into(),
    }
}

fn assumptions() -> Vec<String> {
    use seconds::{BATTLE, DOOR, STEP, TEXT, TURN};
    vec![
        format!("A step takes {STEP} s, a door {DOOR} s, a text {TEXT} s, and a battle {BATTLE} s and {TURN} s a turn."),
        "Bots know the way and each puzzle's solution, so people will take longer.".into(),
        "Bots use their strongest attack, and no status moves or Repels. They buy only potions and balls.".into(),
        "A bot that is beaten trains for a level and tries again. From the second time it also builds up its party.".into(),
    ]
}
