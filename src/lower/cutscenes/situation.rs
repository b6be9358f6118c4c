use crate::city::{Point, Rect};

/// Of each kind of fact, only so many are kept. Knowing less costs a cutscene a few more actions.
const MOST_KNOWN: usize = 64;

/// What holds whenever a cutscene gets to one of its actions.
#[derive(Clone)]
pub struct Situation {
    /// The frame whose names and coordinates the cutscene uses.
    pub frame: usize,
    /// Whose script it is.
    pub owner: Option<usize>,
    pub player: Whereabouts,
    /// Whether each is done, by its id.
    steps: Vec<(String, bool)>,
    /// Those whom the cutscene has moved, and where to if that is known.
    places: Vec<(usize, Option<Point>)>,
}

/// Where the player is.
#[derive(Clone, PartialEq)]
pub enum Whereabouts {
    Within(Rect),
    TalkingTo(usize),
    /// Nothing is known if there are none.
    Among(Vec<Point>),
}

fn set<K: PartialEq, V>(facts: &mut Vec<(K, V)>, key: K, value: V) {
    facts.retain(|(known, _)| *known != key);
    facts.drain(..facts.len().saturating_sub(MOST_KNOWN));
    facts.push((key, value));
}

impl Situation {
    pub fn new(frame: usize, owner: Option<usize>, player: Whereabouts) -> Self {
        Self { frame, owner, player, steps: Vec::new(), places: Vec::new() }
    }

    pub fn learn(&mut self, step: Option<String>, is_done: bool) {
        if let Some(step) = step {
            set(&mut self.steps, step, is_done);
        }
    }

    pub fn forget(&mut self, step: Option<String>) {
        self.steps.retain(|(known, _)| Some(known) != step.as_ref());
    }

    pub fn is_done(&self, step: &str) -> Option<bool> {
        self.steps.iter().find(|(known, _)| known == step).map(|&(_, is_done)| is_done)
    }

    pub fn put(&mut self, who: usize, at: Option<Point>) {
        set(&mut self.places, who, at);
    }

    /// `None` for someone whom the cutscene has not moved.
    pub fn moved(&self, who: usize) -> Option<Option<Point>> {
        self.places.iter().find(|&&(known, _)| known == who).map(|&(_, at)| at)
    }

    /// What holds after either of two branches.
    pub fn either([mut first, second]: [Self; 2]) -> Self {
        first.steps.retain(|fact| second.steps.contains(fact));
        let moved: Vec<_> = first.places.iter().chain(&second.places).map(|&(who, _)| who).collect();
        for who in moved {
            if first.moved(who) != second.moved(who) {
                first.put(who, None);
            }
        }
        if first.player != second.player {
            first.player = Whereabouts::Among(Vec::new());
        }
        first
    }
}
