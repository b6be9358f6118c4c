//! The engine's rules: what one deed of the player's leads to.
//!
//! A turn can be played with some details left open. Where a rule asks for one, the turn forks and notes
//! what it took to be so, and [`outcomes`] plays every fork. With nothing left open it plays the real game.

mod bag;
mod event;
mod people;
mod script;
mod talk;
mod walk;

pub use event::{Ending, Event, Passage};

use super::ledger::{ActionId, Fact, Facts};
use super::state::{Detail, Phase, Precision, State};
use super::{Exhausted, Game};
use crate::catalog::{Dir, kit};
use crate::city::{Map, Point};
use crate::engine::Board;

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Begin,
    Press { from: Point, dir: Dir },
    Talk { from: Point, dir: Dir },
}

/// What a turn assumed and did, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    /// An open fact was taken to hold already.
    Holds(Fact),
    Lacks(Fact),
    /// A counter's sources were taken to add up to `amount`, or to fall short of it.
    Sum {
        counter: usize,
        amount: i32,
        is_reached: bool,
    },
    /// An open pose or count was taken to be one way or the other.
    Guessed(Detail),
    Gains(Fact),
    Chose(Choice),
    BlackedOut,
    /// One of its map's triggers played.
    Played(usize),
    /// The player had what this `if` asks for.
    Passed(ActionId),
}

/// One of the player's answers. The first, 0, is yes, winning, or getting away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    question: Question,
    /// How often it had been asked in this turn before.
    repeat: usize,
    pub answer: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Question {
    FreePartner,
    Encounter,
    Battle(usize),
    Action(ActionId),
}

/// How one way of playing a turn ended.
pub struct Played<'c> {
    pub state: State,
    pub notes: Vec<Note>,
    /// Only of a turn in the real game.
    pub events: Vec<Event<'c>>,
}

/// Facts that are known to hold, though they are not tracked. A turn does not fork on them.
pub struct Given {
    pub facts: Facts,
    /// Those that a turn has asked for.
    pub used: Vec<Fact>,
}

/// Who decides where a turn can go more than one way.
enum Guide<'t> {
    /// The branch to take at each fork, of how many. Forks beyond the list are added to it.
    Forks { list: &'t mut Vec<(usize, usize)>, passed: usize, given: &'t mut Given },
    /// The answers that are not the first.
    Player(&'t [Choice]),
}

struct Turn<'t, 'c> {
    game: &'t Game<'c>,
    precision: &'t Precision,
    guide: Guide<'t>,
    state: State,
    notes: Vec<Note>,
    taken_as_given: Vec<Fact>,
    events: Vec<Event<'c>>,
    /// Whether a map has been loaded, which ends whatever was going on.
    has_arrived: bool,
    /// The obstacles with no pose that have been cleared in this turn.
    cleared: Vec<usize>,
    /// Tiles and actions passed, for the budget.
    work: usize,
}

/// What a turn costs beside its [`Turn::work`].
const TURN_COST: usize = 32;

/// Every way that a deed can turn out.
pub fn outcomes<'c>(
    game: &Game<'c>,
    precision: &Precision,
    state: &State,
    deed: Deed,
    given: &mut Given,
) -> Result<Vec<Played<'c>>, Exhausted> {
    let (mut all, mut forks) = (Vec::new(), Vec::new());
    loop {
        let (played, work) =
            Turn::play(game, precision, state, deed, Guide::Forks { list: &mut forks, passed: 0, given });
        game.budget
            .spend(TURN_COST + work + played.notes.len() * 4 + state.poses.len() + state.facts.len())?;
        all.push(played);
        while forks.pop_if(|(taken, of)| *taken + 1 == *of).is_some() {}
        let Some((taken, _)) = forks.last_mut() else { return Ok(all) };
        *taken += 1;
    }
}

/// Plays a deed in the real game. `total` leaves nothing open.
pub fn play_for_real<'c>(
    game: &Game<'c>,
    total: &Precision,
    state: &State,
    deed: Deed,
    answers: &[Choice],
) -> Played<'c> {
    Turn::play(game, total, state, deed, Guide::Player(answers)).0
}

impl Choice {
    /// Whether a player would make it, whose answers are the first but for these.
    pub fn agrees_with(self, answers: &[Self]) -> bool {
        self.answer == Self::among(answers, self.question, self.repeat)
    }

    fn among(answers: &[Self], question: Question, repeat: usize) -> usize {
        answers
            .iter()
            .find(|choice| (choice.question, choice.repeat) == (question, repeat))
            .map_or(0, |choice| choice.answer)
    }
}

impl<'t, 'c> Turn<'t, 'c> {
    fn play(
        game: &'t Game<'c>,
        precision: &'t Precision,
        state: &State,
        deed: Deed,
        guide: Guide<'t>,
    ) -> (Played<'c>, usize) {
        let mut turn = Self {
            game,
            precision,
            guide,
            state: state.clone(),
            notes: Vec::new(),
            taken_as_given: Vec::new(),
            events: Vec::new(),
            has_arrived: false,
            cleared: Vec::new(),
            work: 0,
        };
        match deed {
            Deed::Begin => turn.begin(),
            // The player may not even get to where the deed is done.
            _ if turn.meets_rubble() => {}
            Deed::Press { from, dir } => turn.press(from, dir),
            Deed::Talk { from, dir } => turn.talk(from, dir),
        }
        turn.forget_needless_poses();
        (Played { state: turn.state, notes: turn.notes, events: turn.events }, turn.work)
    }

    fn begin(&mut self) {
        if self.game.ledger.partner.is_none() {
            self.pick(Question::FreePartner, &kit::FREE_PARTNERS);
        }
        self.state.phase = Phase::Playing;
        self.arrive(self.game.subject.world.start(), Passage::NewGame);
    }

    fn map(&self) -> &'c Map {
        &self.game.subject.city.maps[self.state.spot.map]
    }

    fn board(&self) -> &'c Board {
        &self.game.subject.world.boards[self.state.spot.map]
    }

    fn is_real(&self) -> bool {
        matches!(self.guide, Guide::Player(_))
    }

    fn tell(&mut self, event: Event<'c>) {
        if self.is_real() {
            self.events.push(event);
        }
    }

    fn fork(&mut self, branches: usize) -> usize {
        let Guide::Forks { list, passed, .. } = &mut self.guide else { return 0 };
        if *passed == list.len() {
            list.push((0, branches));
        }
        *passed += 1;
        list[*passed - 1].0
    }

    fn choose(&mut self, question: Question, answers: usize) -> usize {
        let repeat = self
            .notes
            .iter()
            .filter(|note| matches!(note, Note::Chose(choice) if choice.question == question))
            .count();
        let answer = match self.guide {
            Guide::Player(answers) => Choice::among(answers, question, repeat),
            Guide::Forks { .. } => self.fork(answers),
        };
        self.notes.push(Note::Chose(Choice { question, repeat, answer }));
        answer
    }

    fn guess(&mut self, detail: Detail) -> bool {
        self.guess_among(detail, 2) == 1
    }

    fn guess_among(&mut self, detail: Detail, cases: usize) -> usize {
        self.notes.push(Note::Guessed(detail));
        self.fork(cases)
    }

    /// Whether a fact holds, if that is known without a fork.
    fn known(&self, fact: Fact) -> Option<bool> {
        if self.precision.facts.contains(fact) {
            return Some(self.state.facts.binary_search(&fact).is_ok());
        }
        if self.taken_as_given.contains(&fact) {
            return Some(true);
        }
        self.notes.iter().rev().find_map(|&note| match note {
            Note::Holds(other) | Note::Gains(other) if other == fact => Some(true),
            Note::Lacks(other) if other == fact => Some(false),
            _ => None,
        })
    }

    fn holds(&mut self, fact: Fact) -> bool {
        self.known(fact).unwrap_or_else(|| {
            if let Guide::Forks { given, .. } = &mut self.guide
                && given.facts.contains(fact)
            {
                given.used.extend((!given.used.contains(&fact)).then_some(fact));
                self.taken_as_given.push(fact);
                return true;
            }

            let holds = self.fork(2) == 1;
            self.notes.push(if holds { Note::Holds(fact) } else { Note::Lacks(fact) });
            holds
        })
    }

    fn is_marked(&mut self, mark: Option<Fact>) -> bool {
        mark.is_some_and(|fact| self.holds(fact))
    }

    /// Whether the step of a field is done, or `otherwise` if the field is left out.
    fn is_done(&mut self, field: &Option<String>, otherwise: bool) -> bool {
        self.game.subject.world.step_in(field).map_or(otherwise, |step| self.holds(step))
    }

    fn gain(&mut self, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            if self.known(fact) != Some(true) {
                self.notes.push(Note::Gains(fact));
                if self.precision.facts.contains(fact) {
                    self.state.facts.insert(self.state.facts.partition_point(|&other| other < fact), fact);
                }
            }
        }
    }
}
