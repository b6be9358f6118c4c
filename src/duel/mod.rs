//! One battle, apart from the rest of its game: how a bot fights it, and how it is told.

mod commentary;
mod tactics;

pub use commentary::commentary;
pub use tactics::{Aim, POTIONS, Pupil, Tactics, USUAL_SLIPS};

use crate::battle::{Creature, Field, Fight, Kind, Log, Rules};
use crate::engine::{Bag, Battle, Foe, Health, Outcome, World};

/// What a player brings to a battle.
#[derive(Clone)]
pub struct Entrant {
    pub party: Vec<Creature>,
    pub bag: Bag,
    pub badges: u32,
}

pub struct Duel {
    pub outcome: Outcome,
    pub turns: u32,
    /// The share that is left of the HP that the party began with.
    pub health: f64,
    /// The first of the foes, as the battle leaves it.
    pub foe: Option<Creature>,
}

fn hp_of(party: &[Creature]) -> f64 {
    party.iter().map(|own| f64::from(own.hp)).sum()
}

pub fn health_for_engine(own: &Creature) -> Health {
    match own.is_able() {
        false => Health::Fainted,
        true if own.is_fresh() => Health::Full,
        true => Health::Hurt,
    }
}

/// `shift` is added to each of the foe's levels.
fn opponents(
    world: &World,
    &Battle { foe, map }: &Battle,
    shift: i32,
    badges: u32,
    luck: &mut fastrand::Rng,
) -> (Rules, Vec<Creature>) {
    let shifted = |level: i32| level.saturating_add(shift).clamp(1, 100);
    let wild = Rules::on(world, map, None, badges);
    match foe {
        Foe::Trainer { npc, boost } => {
            let trainer = world.person(npc).npc.trainer.as_deref();
            let members = trainer.iter().flat_map(|own| &own.team);
            let team = members.filter_map(|member| Creature::of_team(member, shift + i32::from(boost), luck));
            (Rules::on(world, map, trainer, badges), team.collect())
        }
        Foe::Wild { species, level, .. } => {
            (wild, vec![Creature::new(species, shifted(level.into()) as u8, luck)])
        }
        Foe::Raid { species, level, .. } => {
            let boss = Creature::new(species, shifted(level.into()) as u8, luck).into_raid_boss();
            (Rules { kind: Kind::Raid, ..wild }, vec![boss])
        }
    }
}

/// A battle as a bot fights it.
pub struct Match<'m, 'c> {
    pub world: &'m World<'c>,
    pub battle: Battle,
    pub shift: i32,
    pub badges: u32,
}

impl Match<'_, '_> {
    pub fn play(
        &self,
        party: &mut [Creature],
        bag: &mut Bag,
        tactics: &mut Tactics,
        log: &mut impl Log,
    ) -> Duel {
        let (mut luck, hp) = (tactics.luck.fork(), hp_of(party));
        let (rules, mut foes) = opponents(self.world, &self.battle, self.shift, self.badges, &mut luck);
        let fight = Fight::begin(Field::new(rules, party, &mut foes, bag), tactics, &mut luck, log);
        // A team of species that DreamMist does not know puts up no fight.
        let (outcome, turns) = fight.map_or((Outcome::Won, 0), |mut fight| (fight.play(), fight.field.turns));
        Duel { outcome, turns, health: (hp_of(party) / hp.max(1.0)).min(1.0), foe: foes.into_iter().next() }
    }
}

impl Entrant {
    /// Fights to win, as the typical bot does, and is unchanged by it.
    pub fn try_out(&self, world: &World, battle: Battle, shift: i32, seed: u64, log: &mut impl Log) -> Duel {
        self.clone().fight(world, battle, shift, seed, log)
    }

    /// The same, but it is left as the battle leaves it.
    pub fn fight(
        &mut self,
        world: &World,
        battle: Battle,
        shift: i32,
        seed: u64,
        log: &mut impl Log,
    ) -> Duel {
        let luck = fastrand::Rng::with_seed(seed).fork();
        let mut tactics = Tactics { slips: USUAL_SLIPS, aim: Aim::Win, reserved: &[], luck };
        Match { world, battle, shift, badges: self.badges }.play(
            &mut self.party,
            &mut self.bag,
            &mut tactics,
            log,
        )
    }
}
