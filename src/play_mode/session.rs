//! One game in progress, with its history.

use std::cell::RefCell;
use std::collections::VecDeque;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Scene;
use super::beats::{Beat, Director};
use super::bundle::{Bundle, Names};
use super::carry_over::CarryOver;
use super::chooser::{Chooser, Prompt, Settings};
use super::status::{Status, menu};
use crate::catalog::Dir;
use crate::city::{Actor, Point};
use crate::engine::{Event, Input, MapId, Plain, Save, Spot, State, World, step, ways_towards};

/// How many inputs can be undone.
const LONGEST_HISTORY: usize = 1000;
/// How long those who roam take over a step, in milliseconds.
const ROAM_TIME: u32 = 300;
/// A wanderer takes one turn in this many.
const WANDERERS_PACE: u8 = 3;

self_cell::self_cell!(
    struct Game {
        owner: Bundle,
        #[covariant]
        dependent: World,
    }
);

/// What the person does. All but `Start`, `Choose`, `Undo` and `Set` do nothing while a prompt is open.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Command {
    /// From one of the bundle's checkpoints or else a new game, and near a tile of a map or else where that has them.
    Start {
        checkpoint: Option<usize>,
        at: Option<(MapId, i32, i32)>,
    },
    Walk {
        dir: Dir,
    },
    Face {
        dir: Dir,
    },
    Talk,
    /// Opens the game's menu as a prompt.
    Menu,
    /// One of the prompt's options.
    Choose {
        option: usize,
    },
    /// A moment passes, in which those who roam take a turn.
    Tick,
    Undo,
    Set(Settings),
}

/// What follows from a command.
#[derive(Debug, Serialize)]
pub struct Reply {
    beats: Vec<Beat>,
    /// Once the beats have been shown.
    prompt: Option<Prompt>,
    status: Status,
}

/// With the dice in it, an input that is undone and made again ends the same.
#[derive(Clone)]
struct Position {
    state: State,
    seed: u64,
}

/// How far an input gets with the answers so far.
struct Attempt {
    after: Position,
    /// They end at the prompt, if there is one.
    events: Vec<Event>,
    prompt: Option<Prompt>,
    commentaries: Vec<Vec<String>>,
}

/// What waits for an answer.
enum Pending {
    Menu(Vec<Input>),
    Move(Move),
}

#[derive(Default)]
struct Move {
    /// `None` begins the game.
    input: Option<Input>,
    answers: Vec<usize>,
    /// How many of its events have been shown.
    shown: usize,
}

/// A game that a person is playing.
pub struct Session {
    game: Game,
    settings: Settings,
    now: Position,
    history: VecDeque<Position>,
    /// With the number of its options.
    pending: Option<(Pending, usize)>,
}

impl Session {
    /// `None` unless the text is a [`Bundle`] of a city that can be walked.
    pub fn open(bundle: &str, seed: u64) -> Option<Self> {
        let game = Game::new(Bundle::unpack(bundle)?, |bundle| World::new(&bundle.city));
        let world = Some(game.borrow_dependent()).filter(|world| world.is_playable())?;
        let now = Position { state: State::new(world, &mut Plain, &mut ()), seed };
        Some(Self { game, settings: Settings::default(), now, history: VecDeque::new(), pending: None })
    }

    /// Goes on in a newer version of the game, from before any input that waits for an answer.
    pub fn reload(&mut self, bundle: &str) -> Option<Reply> {
        let mut new = Self::open(bundle, self.now.seed)?;
        let carry_over = CarryOver::new(self.parts(), new.parts());
        let carry = |own: &Position| Position { state: carry_over.state(&own.state), seed: own.seed };
        let (now, history) = (carry(&self.now), self.history.iter().map(carry).collect());
        let is_beginning = matches!(self.pending, Some((Pending::Move(Move { input: None, .. }), _)));
        (new.now, new.history, new.settings) = (now, history, self.settings);
        *self = new;
        Some(if is_beginning { self.start(None, None) } else { self.look(0) })
    }

    fn parts(&self) -> (&World<'_>, &Names) {
        (self.game.borrow_dependent(), &self.game.borrow_owner().names)
    }

    /// `None` if there is nothing new to show.
    pub fn take(&mut self, command: Command) -> Option<Reply> {
        match command {
            Command::Start { checkpoint, at } => Some(self.start(checkpoint, at)),
            Command::Choose { option } => self.choose(option),
            Command::Undo => self.undo(),
            Command::Set(settings) => {
                self.settings = settings;
                None
            }
            _ if self.pending.is_some() => None,
            Command::Walk { dir } => Some(self.input(Input::Walk(dir))),
            Command::Face { dir } => Some(self.input(Input::Face(dir))),
            Command::Talk => Some(self.input(Input::Talk)),
            Command::Menu => Some(self.open_menu()),
            Command::Tick => self.tick(),
        }
    }

    fn reply(&self, beats: Vec<Beat>, prompt: Option<Prompt>) -> Reply {
        Reply { beats, prompt, status: Status::of(self.parts().0, &self.now.state) }
    }

    fn scene(&self, millis: u32) -> Beat {
        Beat::Scene { scene: Scene::of(self.parts().0, &self.now.state), millis }
    }

    fn look(&self, millis: u32) -> Reply {
        self.reply(vec![self.scene(millis)], None)
    }

    fn start(&mut self, checkpoint: Option<usize>, at: Option<(MapId, i32, i32)>) -> Reply {
        let (world, bundle) = (self.game.borrow_dependent(), self.game.borrow_owner());
        let kept = checkpoint.and_then(|index| bundle.checkpoints.get(index));
        let spot = at.and_then(|(map, x, y)| place_near(world, map, Point::new(x, y)));
        self.now.state = kept.cloned().unwrap_or_else(|| State::new(world, &mut Plain, &mut ()));
        self.history.clear();
        self.pending = None;
        if let Some((spot, facing)) = spot {
            self.now.state.warp(world, spot, facing);
        } else if kept.is_none() {
            self.now.state.save = Save::new(world);
            return self.play(Move::default());
        }
        self.look(0)
    }

    fn undo(&mut self) -> Option<Reply> {
        match self.pending.take() {
            Some((Pending::Move(Move { input: None, .. }), _)) => return Some(self.start(None, None)),
            Some(_) => {}
            None => self.now = self.history.pop_back()?,
        }
        Some(self.look(0))
    }

    fn open_menu(&mut self) -> Reply {
        let (labels, inputs): (Vec<_>, Vec<_>) = menu(self.parts().0, &self.now.state).into_iter().unzip();
        let prompt = Prompt::of_list("The menu".into(), labels.into_iter(), Some("Back"));
        self.pending = Some((Pending::Menu(inputs), prompt.options.len()));
        self.reply(Vec::new(), Some(prompt))
    }

    fn choose(&mut self, option: usize) -> Option<Reply> {
        Some(match self.pending.take_if(|(_, options)| option < *options)?.0 {
            Pending::Menu(inputs) => match inputs.get(option) {
                Some(&input) => self.input(input),
                None => self.look(0),
            },
            Pending::Move(mut waiting) => {
                waiting.answers.push(option);
                self.play(waiting)
            }
        })
    }

    fn input(&mut self, input: Input) -> Reply {
        self.play(Move { input: Some(input), ..Move::default() })
    }

    /// Plain steps are taken all at once, and cannot be undone. Walking up to the player is played like an input.
    fn tick(&mut self) -> Option<Reply> {
        let (world, before) = (self.game.borrow_dependent(), self.now.state.visit.clone());
        let mut pace = Rng::with_seed(self.now.seed).fork();
        for (index, person) in world.people[before.map].iter().enumerate() {
            if !person.npc.roams() || person.npc.patrol.is_none() && pace.u8(..WANDERERS_PACE) > 0 {
                continue;
            }
            let turn = Move { input: Some(Input::Roam(index)), ..Move::default() };
            let Attempt { after, events, .. } = self.try_out(&turn);
            if events.iter().any(|event| matches!(event, Event::Spotted(_))) {
                return Some(self.play(turn));
            }
            self.now = after;
        }
        if self.now.state.visit == before {
            self.now.seed = pace.u64(..);
            return None;
        }
        Some(self.look(ROAM_TIME))
    }

    fn try_out(&self, Move { input, answers, .. }: &Move) -> Attempt {
        let (world, events, mut state) = (self.parts().0, RefCell::default(), self.now.state.clone());
        let mut chooser = Chooser {
            world,
            settings: self.settings,
            dice: Rng::with_seed(self.now.seed),
            answers: answers.iter(),
            money: state.save.money,
            badges: state.save.badges,
            events: &events,
            open: None,
            commentaries: Vec::new(),
        };
        match *input {
            Some(input) => step(world, &mut state, input, &mut chooser, &mut &events),
            None => state = State::new(world, &mut chooser, &mut &events),
        }
        let (prompt, length) = chooser.open.unzip();
        let mut events = events.take();
        events.truncate(length.unwrap_or(usize::MAX));
        let after = Position { state, seed: chooser.dice.u64(..) };
        Attempt { after, events, prompt, commentaries: chooser.commentaries }
    }

    fn play(&mut self, mut own: Move) -> Reply {
        let Attempt { after, events, prompt, commentaries } = self.try_out(&own);
        let (world, names) = self.parts();
        let mut director = Director {
            world,
            names,
            state: self.now.state.clone(),
            commentaries: commentaries.into_iter(),
            beats: Vec::new(),
        };
        let (old, new) = events.split_at(own.shown.min(events.len()));
        for &event in old {
            director.take(event);
        }
        director.beats.clear();
        for &event in new {
            director.take(event);
        }
        let mut beats = director.beats;
        if let Some(prompt) = &prompt {
            own.shown = events.len();
            self.pending = Some((Pending::Move(own), prompt.options.len()));
        } else {
            let before = std::mem::replace(&mut self.now, after);
            if own.input.is_some() && before.state != self.now.state {
                self.history.drain(..self.history.len().saturating_sub(LONGEST_HISTORY));
                self.history.push_back(before);
            }
            beats.push(self.scene(0));
        }
        self.reply(beats, prompt)
    }
}

/// The nearest tile with nothing on it, from below if that is as near, and the way to face the goal from there.
fn place_near(world: &World, map: MapId, goal: Point) -> Option<(Spot, Dir)> {
    let board = map.of(&world.boards).filter(|board| board.all.contains(goal))?;
    let taken = board.homes.or(&board.doorways).or(&board.triggers).or(&board.gated);
    let at =
        board.floor(Actor::Npc(0)).without(&taken).points().min_by_key(|at| (at.distance(goal), -at.y))?;
    Some((Spot { map, at }, ways_towards(at, goal).next().unwrap_or_default()))
}
