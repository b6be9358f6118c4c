//! What is wrong with a game's balance, and which numbers would put it right.

use std::collections::{BTreeMap, BTreeSet};

use super::estimate::Estimate;
use super::party::strength;
use super::record::{Fought, Record, Stretch};
use super::style::Style;
use super::summary::{BattleRow, Summary, fare_of};
use super::{Playtest, namesakes};
use crate::catalog::Species;
use crate::check::context::{Context, zone_site};
use crate::check::{Finding, Site};
use crate::diagnostic::{Code, counted, quoted};
use crate::engine::{ActionId, Asset, Battle, Effect, NpcId, Op};

/// The chance at the first try below which a battle is a wall, and the one that a fix aims at.
const WALL: f64 = 0.25;
const FAIR: f64 = 0.7;
const EASY: f64 = 0.9;
const GRINDING_MINUTES: f64 = 10.0;
/// The share of parties that must arrive worn out for that to be worth telling.
const WORN_OUT: f64 = 0.25;
/// A leader is a pushover if even the rusher wins this often, and the typical bot keeps this much of its HP.
const PUSHOVER: (f64, f64) = (0.95, 0.8);
/// How far below those the intervals may reach.
const DOUBT: f64 = 0.15;
/// The share of its HP that a worthy leader leaves the typical bot.
const WORTHY: f64 = 0.65;
/// The least gap between two starters' chances that is unfair.
const UNFAIR: f64 = 0.5;
/// The share of typical runs that may be short of a fare.
const SHORT: f64 = 0.1;
/// In battles, of which a trainer counts as two.
const LONGEST_DROUGHT: usize = 9;
/// How many battles are fought to try one change of levels.
const TRIALS: usize = 200;

/// A finding, and the numbers in the source that would cure it.
pub struct Imbalance {
    pub finding: Finding,
    pub title: String,
    pub rewrites: Vec<Rewrite>,
}

pub struct Rewrite {
    pub number: Number,
    pub old: i32,
    pub new: i32,
}

pub enum Number {
    /// The level of one of a team.
    Member {
        trainer: Site,
        member: Site,
    },
    /// One end of the levels of an entry of a zone.
    Wild {
        entry: Site,
        is_highest: bool,
    },
    Plain(Site),
}

struct Judge<'j, 'c> {
    context: &'j Context<'c>,
    playtest: &'j Playtest,
}

impl Playtest {
    pub fn findings(&self, context: &Context, summary: &Summary) -> Vec<Imbalance> {
        let judge = Judge { context, playtest: self };
        let battles =
            summary.battles.iter().filter(|row| self.foes_on_the_way.contains(&row.npc)).filter_map(|row| {
                judge.too_hard(row).or_else(|| judge.unfair_starter(row)).or_else(|| judge.pushover(row))
            });
        let zones = (0..context.city.zones.len()).filter_map(|zone| judge.zone_out_of_band(zone));
        battles.chain(judge.fares()).chain(judge.drought()).chain(zones).collect()
    }
}

fn shifted(levels: Vec<(Number, i32)>, shift: i32) -> Vec<Rewrite> {
    levels
        .into_iter()
        .map(|(number, old)| Rewrite { number, old, new: old.saturating_add(shift).clamp(1, 100) })
        .collect()
}

impl Judge<'_, '_> {
    fn typical(&self) -> impl Iterator<Item = &Record> {
        self.playtest.of_bot(Style::Typical)
    }

    /// Fights a battle again with the parties that some runs brought to it, at each shift of levels in turn.
    /// Gives the first shift at which the chance to win and the HP left are as wanted.
    fn first_shift(
        &self,
        npc: NpcId,
        is_counted: impl Fn(&Record) -> bool,
        mut shifts: impl Iterator<Item = i32>,
        is_wanted: impl Fn(f64, f64) -> bool,
    ) -> Option<i32> {
        let fights = self
            .playtest
            .records
            .iter()
            .filter(|record| is_counted(record))
            .filter_map(|record| record.fought(npc));
        let entrants: Vec<_> = fights.filter_map(Fought::to_repeat).collect();
        shifts.find(|&shift| {
            let trials = entrants.iter().cycle().take(TRIALS).zip(0..);
            let duels: Vec<_> = trials
                .map(|(&(battle, own), seed)| own.try_out(&self.context.world, battle, shift, seed, &mut ()))
                .collect();
            let wins = Estimate::rate(duels.iter().map(|duel| duel.outcome.is_victory()));
            wins.runs > 0 && is_wanted(wins.value, Estimate::mean(duels.iter().map(|duel| duel.health)).value)
        })
    }

    fn lowering(&self, row: &BattleRow, is_counted: impl Fn(&Record) -> bool, aim: f64) -> Option<i32> {
        self.first_shift(row.npc, is_counted, (1..row.level.min(100)).map(|levels| -levels), |wins, _| {
            wins >= aim
        })
    }

    /// Each level of a trainer's team, or that of a Pokémon that stands on a map.
    fn levels_of(&self, npc: NpcId) -> Vec<(Number, i32)> {
        let who = self.context.npc(npc);
        let team = who.npc.trainer.iter().flat_map(|trainer| trainer.team.iter().enumerate());
        let number = |index| Number::Member {
            trainer: who.site(),
            member: who.site().key("trainer").item("team", index),
        };
        match &who.npc.creature {
            Some(creature) if !who.npc.has_team() => {
                vec![(Number::Plain(who.site().key("creature").key("level")), creature.level)]
            }
            _ => team.map(|(index, member)| (number(index), member.level)).collect(),
        }
    }

    /// The same for all of a foe's teams.
    fn all_levels_of(&self, foe: NpcId) -> Vec<(Number, i32)> {
        namesakes(self.context, foe).flat_map(|npc| self.levels_of(npc)).collect()
    }

    /// The lowest and the highest level of each Pokémon that is met on foot.
    fn levels_in(&self, zone: usize) -> Vec<(Number, i32)> {
        let entries = self.context.city.zones[zone].creatures.iter().enumerate();
        let end =
            |index, is_highest| Number::Wild { entry: zone_site(zone).item("creatures", index), is_highest };
        let walkers = entries.filter(|(_, wild)| wild.method.is_none());
        walkers
            .flat_map(|(index, wild)| [(end(index, false), wild.min), (end(index, true), wild.max)])
            .collect()
    }

    /// `aim` is what the shift of levels brings about.
    fn about_foe(
        &self,
        code: Code,
        row: &BattleRow,
        message: String,
        shift: Option<i32>,
        aim: &str,
    ) -> Imbalance {
        let who = self.context.npc(row.npc);
        let rewritten = |levels| shift.map(|shift| shifted(levels, shift)).unwrap_or_default();
        let (shown, rewrites) = (rewritten(self.levels_of(row.npc)), rewritten(self.all_levels_of(row.npc)));
        let list = Vec::from_iter(shown.iter().map(|own| own.new.to_string())).join(", ");
        let noun = if shown.len() == 1 { "level" } else { "levels" };
        let help = match shift {
            Some(_) => format!("at {noun} {list}, {aim}"),
            None => "no change of levels alone cures it; change the species, or what comes before".into(),
        };
        Imbalance {
            finding: Finding::new(code, who.site(), message).help(help),
            title: format!("use {noun} {list}"),
            rewrites,
        }
    }

    fn name(&self, row: &BattleRow) -> String {
        self.context.name(self.context.npc(row.npc))
    }

    fn too_hard(&self, row: &BattleRow) -> Option<Imbalance> {
        let (odds, name) = (row.of_bot(Style::Typical)?, self.name(row));
        let (code, message) = if odds.wins.high < WALL {
            let (wins, level) = (odds.wins.percent(), odds.party_level.value);
            (
                Code::DifficultyWall,
                format!(
                    "a typical player, at level {level:.0}, beats {name} at the first try in {wins} of runs"
                ),
            )
        } else if odds.training_minutes.low > GRINDING_MINUTES {
            let minutes = odds.training_minutes.value;
            (Code::ForcedGrinding, format!("a typical player trains for {minutes:.0} minutes to beat {name}"))
        } else {
            return None;
        };
        // Each loss costs training, so only a battle that is seldom lost needs none.
        let aim = if code == Code::ForcedGrinding { EASY } else { FAIR };
        let shift = self.lowering(row, |record| record.style == Style::Typical, aim);
        let entrants = self.typical().filter_map(|record| record.fought(row.npc)?.entrant.as_deref());
        let worn_out =
            Estimate::rate(entrants.map(|own| strength(&own.party) < Style::Typical.habits().heals_below));
        let mut aim = String::from("most would win at the first try");
        if worn_out.value >= WORN_OUT {
            aim +=
                &format!("; {} arrive worn out, so a `healer` before it may do instead", worn_out.percent());
        }
        Some(self.about_foe(code, row, message, shift, &aim))
    }

    fn unfair_starter(&self, row: &BattleRow) -> Option<Imbalance> {
        let typical = || row.by_both.iter().filter(|group| group.bot == Some(Style::Typical));
        let worst = typical().min_by(|a, b| a.odds.wins.value.total_cmp(&b.odds.wins.value))?;
        let best = typical().max_by(|a, b| a.odds.wins.value.total_cmp(&b.odds.wins.value))?;
        let (low, high) = (worst.odds.wins, best.odds.wins);
        if high.value - low.value < UNFAIR || high.low <= low.high || low.high > UNFAIR {
            return None;
        }
        let [unlucky, lucky] = [worst.starter?, best.starter?].map(Species::with_key);
        let (unlucky, lucky) = (unlucky?, lucky?);
        let message = format!(
            "a typical player beats {} at the first try in {} of runs with {}, and in {} with {}",
            self.name(row),
            low.percent(),
            unlucky.name(),
            high.percent(),
            lucky.name(),
        );
        let shift = self.lowering(
            row,
            |record| record.style == Style::Typical && self.playtest.starters[record.starter] == unlucky,
            FAIR,
        );
        let aim = format!(
            "most would win with {} too; a wild Pokémon that counters this team would also help",
            unlucky.name()
        );
        Some(self.about_foe(Code::UnfairStarter, row, message, shift, &aim))
    }

    fn pushover(&self, row: &BattleRow) -> Option<Imbalance> {
        let (rusher, typical) = (row.of_bot(Style::Rusher)?, row.of_bot(Style::Typical)?);
        let is_above = |own: Estimate, bar: f64| own.value >= bar && own.low >= bar - DOUBT && own.runs > 1;
        if !row.is_leader || !is_above(rusher.wins, PUSHOVER.0) || !is_above(typical.health_left, PUSHOVER.1)
        {
            return None;
        }
        let message = format!(
            "even a player who rushes beats the leader {} in {} of runs, and a typical one keeps {} of their HP",
            self.name(row),
            rusher.wins.percent(),
            typical.health_left.percent(),
        );
        let shift = self.first_shift(
            row.npc,
            |record| record.style == Style::Typical,
            1..100,
            |_, health| health <= WORTHY,
        );
        Some(self.about_foe(
            Code::Pushover,
            row,
            message,
            shift,
            "it would cost a typical party a third of its HP",
        ))
    }

    fn fares(&self) -> Vec<Imbalance> {
        let mut purses: BTreeMap<ActionId, Vec<i32>> = BTreeMap::new();
        for (&id, &money) in self.typical().flat_map(|record| &record.fares) {
            purses.entry(id).or_default().push(money.try_into().unwrap_or(i32::MAX));
        }
        purses.into_iter().filter_map(|(id, purses)| self.fare(id, purses)).collect()
    }

    fn fare(&self, id: ActionId, mut purses: Vec<i32>) -> Option<Imbalance> {
        let (context, fare) = (self.context, fare_of(self.context, id));
        let short = Estimate::rate(purses.iter().map(|&money| money < fare));
        if short.low <= SHORT {
            return None;
        }
        purses.sort_unstable();
        // Those who cannot pay the first time never show what they would have at the next.
        let times = self.playtest.times_asked.get(&id).map_or(1, |&times| times.max(1));
        let within_reach = (purses[purses.len() / 20] / times / 10 * 10).max(1);
        let site = context.action_site(id).key("check");
        let rewrite = |site| Rewrite { number: Number::Plain(site), old: fare, new: within_reach };
        let mut rewrites = vec![rewrite(site.clone())];
        for branch in context.world.action(id).op.branches() {
            context.world.each_action(branch, &mut |inner, op| {
                if matches!(*op, Op::Apply(Effect::Take(Asset::Money, amount)) if amount == fare.unsigned_abs()) {
                    rewrites.push(rewrite(context.action_site(inner)));
                }
            });
        }
        let message = format!(
            "a typical player has {} here, and cannot pay {fare} in {} of runs",
            purses[purses.len() / 2],
            short.percent()
        );
        let help = format!("19 in 20 could pay {within_reach}; or give them a way to earn it first");
        let finding = Finding::new(Code::UnaffordableFare, site, message).help(help);
        Some(Imbalance { finding, title: format!("ask {within_reach}"), rewrites })
    }

    fn drought(&self) -> Option<Imbalance> {
        let all = || self.typical().map(|record| &record.drought);
        let is_long = |stretch: &Stretch| stretch.length() > LONGEST_DROUGHT;
        let mut long: Vec<_> = all().filter(|own| is_long(own)).collect();
        long.sort_by_key(|own| own.length());
        let usual = *long.get(long.len() / 2).filter(|_| Estimate::rate(all().map(is_long)).low > 0.5)?;

        // The trainers are to blame where they are at least half of it, and else the zone.
        let trainers: BTreeSet<_> =
            usual.trainers().flat_map(|npc| namesakes(self.context, npc).next()).collect();
        let zone = usual.zone.filter(|_| 4 * trainers.len() < usual.length());
        let (site, place, levels, foes) = match zone {
            Some(zone) => {
                let place = format!("in {}", quoted(&self.context.labels.zones[zone]));
                (zone_site(zone), place, self.levels_in(zone), "its wild Pokémon".into())
            }
            None => {
                let last = self.context.npc(usual.battles.iter().rev().find_map(|battle| battle.foe.npc())?);
                let levels = trainers.iter().flat_map(|&npc| self.all_levels_of(npc)).collect();
                (
                    last.site(),
                    format!("by {}", self.context.name(last)),
                    levels,
                    counted(trainers.len(), "trainer"),
                )
            }
        };
        let is_blamed = |battle: &Battle| {
            battle.foe.npc().map_or(zone.is_some(), |npc| {
                zone.is_none() && namesakes(self.context, npc).any(|own| trainers.contains(&own))
            })
        };
        let highest = levels.iter().map(|&(_, level)| level).max().unwrap_or(0).min(100);
        let drop =
            (1..highest).find(|&drop| self.lasts(&long, |battle| if is_blamed(battle) { -drop } else { 0 }));

        let battles = counted(usual.battles.len(), "battle");
        let message = format!(
            "{place} a typical player has fought {battles} with no healing, is worn out, and can reach no healer"
        );
        let title =
            drop.map_or(String::new(), |drop| format!("lower {foes} by {}", counted(drop as usize, "level")));
        let help = format!("put a `healer` on the way{}{title}", if drop.is_some() { ", or " } else { "" });
        let rewrites = drop.map(|drop| shifted(levels, -drop)).unwrap_or_default();
        Some(Imbalance { finding: Finding::new(Code::NoHealing, site, message).help(help), title, rewrites })
    }

    /// Whether most parties get through their stretches with no need of a healer, when each battle's levels are shifted.
    fn lasts(&self, stretches: &[&Stretch], shift: impl Fn(&Battle) -> i32) -> bool {
        let known = stretches.iter().filter_map(|own| Some((&own.battles, own.entrant.as_deref()?)));
        let mut seeds = 0..;
        let trials = known.map(|(battles, entrant)| {
            let mut own = entrant.clone();
            battles.iter().zip(&mut seeds).all(|(battle, seed)| {
                own.fight(&self.context.world, *battle, shift(battle), seed, &mut ());
                strength(&own.party) >= Style::Typical.habits().heals_below
            })
        });
        Estimate::rate(trials).value >= FAIR
    }

    /// The band is from a third of the party's level to two above it.
    fn zone_out_of_band(&self, zone: usize) -> Option<Imbalance> {
        let met = self.typical().filter_map(|record| record.zones.iter().find(|own| own.0 == zone));
        let party = Estimate::mean(met.map(|&(_, level)| level.into()));
        let levels = self.levels_in(zone);
        let wild = Estimate::mean(levels.iter().map(|&(_, level)| level.into()));
        let is_out =
            wild.value > party.high + 2.0 || wild.value < party.low / 3.0 && party.low - wild.value > 10.0;
        if party.runs * 2 < self.typical().count() || wild.runs == 0 || !is_out {
            return None;
        }
        let (name, fitting) = (quoted(&self.context.labels.zones[zone]), (party.value * 0.7).round());
        let rewrites = shifted(levels, (fitting - wild.value).round() as i32);
        let message = format!(
            "the wild Pokémon of {name} are about level {:.0}, and a typical player first meets them at level {:.0}",
            wild.value, party.value
        );
        let finding = Finding::new(Code::ZoneOutOfBand, zone_site(zone), message)
            .help(format!("about level {fitting} would suit"));
        Some(Imbalance { finding, title: format!("bring them to about level {fitting}"), rewrites })
    }
}
