//! Makes the engine's outside choices as an edge of the model made them.

use super::player::Pick;
use crate::catalog::{Dir, Evolution, Item, ItemKind, PartOfDay, Species, kit};
use crate::engine::{Bag, Battle, Choices, Foe, Health, NpcId, Outcome, Pokemon, Pool, Question};
use crate::prove::model::{Decision, Growth, Relevance, Tactics, Waste};

/// What the edge does not mention goes as it does for a player in a hurry.
pub struct Script<'s> {
    relevance: &'s Relevance,
    /// Those that are still to be made.
    decisions: Vec<Decision>,
    rolls: u32,
    pub picks: Vec<Pick>,
}

impl<'s> Script<'s> {
    pub fn new(relevance: &'s Relevance, decisions: &[Decision]) -> Self {
        Self { relevance, decisions: decisions.to_vec(), rolls: 0, picks: Vec::new() }
    }

    /// Takes out the first decision that `read` makes something of.
    fn take<T>(&mut self, read: impl Fn(Decision) -> Option<T>) -> Option<T> {
        let position = self.decisions.iter().position(|&own| read(own).is_some())?;
        read(self.decisions.remove(position))
    }

    /// The evolution that comes of the battle that has just been taken out.
    fn growth(&self) -> Option<Growth> {
        let before_next = self.decisions.iter().take_while(|own| !matches!(own, Decision::Battle(..)));
        before_next
            .copied()
            .find_map(|own| if let Decision::Evolve(growth) = own { Some(growth) } else { None })
    }

    /// All the items that the model counts as one.
    fn alike(&self, item: Item) -> Vec<Item> {
        let pool = self.relevance.pool(item);
        self.relevance
            .items()
            .filter(|&other| other == item || pool.is_some() && self.relevance.pool(other) == pool)
            .collect()
    }
}

impl Choices for Script<'_> {
    fn answer(&mut self, question: Question) -> bool {
        let given = self.take(|own| {
            if let Decision::Answer(asked, yes) = own { (asked == question).then_some(yes) } else { None }
        });
        let yes = given.unwrap_or(!matches!(question, Question::AnotherRepel | Question::TakeBack));
        self.picks.push(Pick::Answer(yes));
        yes
    }

    fn partner(&mut self, among: &[Species]) -> usize {
        let picked = self
            .take(|own| if let Decision::Partner(picked) = own { Some(picked) } else { None })
            .unwrap_or(0);
        self.picks.extend(among.get(picked).copied().map(Pick::Partner));
        picked
    }

    fn period(&mut self) -> PartOfDay {
        let period = self
            .decisions
            .iter()
            .find_map(|&own| if let Decision::Period(period) = own { Some(period) } else { None });
        let period = period.unwrap_or(PartOfDay::Day);
        if period != PartOfDay::Day && !self.picks.contains(&Pick::Period(period)) {
            self.picks.push(Pick::Period(period));
        }
        period
    }

    fn encounter(&mut self, _: Pool, _: f64) -> Option<(Species, u8)> {
        let roll = self.rolls;
        self.rolls += 1;
        let (species, level) = self.take(|own| match own {
            Decision::Encounter(number, species, level) if number == roll => Some((species, level)),
            _ => None,
        })?;
        self.picks.push(Pick::Encounter(roll, species, level));
        Some((species, level))
    }

    fn wander(&mut self, _: NpcId) -> (Dir, bool) {
        let turn =
            self.take(|own| if let Decision::Wander(dir, steps) = own { Some((dir, steps)) } else { None });
        let (dir, steps) = turn.unwrap_or((Dir::Down, false));
        self.picks.push(Pick::Wander(dir, steps));
        (dir, steps)
    }

    fn purchase(&mut self, _: &[Item]) -> Option<(Item, u32)> {
        let (item, count) = self
            .take(|own| if let Decision::Purchase(item, count) = own { Some((item, count)) } else { None })?;
        self.picks.push(Pick::Purchase(item, count));
        Some((item, count))
    }

    fn battle(&mut self, &Battle { foe, .. }: &Battle, party: &mut [Pokemon], bag: &mut Bag) -> Outcome {
        let planned = self.take(|own| {
            if let Decision::Battle(npc, tactics) = own {
                (npc == foe.npc()).then_some(tactics)
            } else {
                None
            }
        });
        let Tactics { outcome, waste } =
            planned.unwrap_or(Tactics { outcome: Outcome::Won, waste: Waste::Nothing });
        if let Some(Growth { from, way, level }) = self.growth().filter(|_| planned.is_some())
            && let Some(slot) = party.iter().position(|own| own.species == from)
        {
            let own = &mut party[slot];
            own.level = level.max(own.level + 1);
            own.is_female = from.evolutions().nth(way).and_then(|way| way.female).or(own.is_female);
            self.picks.push(Pick::Train(slot, own.level));
        }
        if outcome == Outcome::Caught && matches!(foe, Foe::Wild { .. }) {
            kit::BALLS.into_iter().any(|ball| bag.take(ball));
        }
        match waste {
            Waste::Nothing => {}
            Waste::One(item) => self.picks.extend(
                self.alike(item).into_iter().find(|&item| bag.take(item)).map(|item| Pick::Waste(item, 1)),
            ),
            Waste::All(item) => {
                let counts = self.alike(item).into_iter().map(|item| (item, std::mem::take(&mut bag[item])));
                self.picks.extend(
                    counts.filter(|&(_, count)| count > 0).map(|(item, count)| Pick::Waste(item, count)),
                );
            }
            Waste::Faint => {
                if let [_, .., last] = party {
                    last.health = Health::Fainted;
                    self.picks.push(Pick::Faint(party.len() - 1));
                }
            }
        }
        let uses_medicine = self
            .relevance
            .counted
            .iter()
            .any(|item| matches!(item.kind(), ItemKind::Medicine | ItemKind::Revive));
        if let Some(lead) = party.iter_mut().find(|own| uses_medicine && own.health == Health::Full) {
            lead.health = Health::Hurt;
        }
        self.picks.push(Pick::Outcome(outcome));
        outcome
    }

    fn evolution(&mut self, pokemon: &Pokemon, ways: &[Evolution]) -> Option<usize> {
        let way = self.take(|own| match own {
            Decision::Evolve(Growth { from, way, .. }) if from == pokemon.species => {
                from.evolutions().nth(way)
            }
            _ => None,
        })?;
        self.picks.push(Pick::Evolve(way.into));
        ways.iter().position(|&own| own == way)
    }

    fn boarder(&mut self, party: &[Pokemon]) -> Option<usize> {
        let kind = self.take(|own| if let Decision::Board(kind) = own { Some(kind) } else { None })?;
        let slot = party.iter().position(|own| self.relevance.kinds.get(&own.species).copied() == kind)?;
        self.picks.push(Pick::Board(slot));
        Some(slot)
    }
}
