//! A battle in which every roll is the same number.

use std::collections::VecDeque;

use mistc::battle::{
    Ability, Choice, Creature, Difficulty, Event, Field, Fight, Kind, Learner, Luck, Member, Move, Place,
    Player, Rules, Status, Weather, Who,
};
use mistc::engine::{Bag, Item, Outcome, Species};

pub struct Fixed(pub f64);

impl Luck for Fixed {
    fn roll(&mut self) -> f64 {
        self.0
    }
}

pub fn item(key: &str) -> Item {
    Item::with_key(key).unwrap()
}

/// `[SPECIES] [LEVEL] [MOVE]… [ability=A] [held=I] [nature=N] [hp=N] [STATUS]`. It is a Mew of level 50 with a
/// neutral nature and no ability unless it says otherwise, and with no move it only does a Swords Dance.
pub fn creature(text: &str) -> Creature {
    let words = || text.split_whitespace();
    let value = |name: &str| words().find_map(|word| word.strip_prefix(name)?.strip_prefix('='));
    let moves: Vec<_> = words().filter(|word| Move::with_key(word).is_some()).map(String::from).collect();
    let member = Member {
        species: words().find_map(Species::with_key).map_or(151, Species::number),
        level: words().find_map(|word| word.parse().ok()).unwrap_or(50),
        held: value("held").map(String::from),
        moves: if moves.is_empty() { vec!["swords-dance".into()] } else { moves },
        nature: Some(value("nature").unwrap_or("hardy").into()),
        ..Member::default()
    };
    let mut creature = Creature::of_team(&member, 0, &mut Fixed(0.0)).unwrap();
    creature.ability = Ability::with_key(value("ability").unwrap_or(""));
    creature.hp = value("hp").map_or(creature.hp, |hp| hp.parse().unwrap());
    creature.status = words().find_map(Status::with_key);
    creature
}

pub fn moves_of(creature: &Creature) -> Vec<&'static str> {
    creature.moves.iter().map(|known| known.which.key).collect()
}

/// With no choices left it uses its first move on the first foe. It sends in its last reserve.
#[derive(Default)]
pub struct Cues {
    pub choices: VecDeque<Choice>,
    pub forgets: Option<usize>,
}

impl Learner for Cues {
    fn forget(&mut self, _: &Creature, _: Move) -> Option<usize> {
        self.forgets
    }
}

impl Player for Cues {
    fn choose(&mut self, _: &Field, _: Place) -> Choice {
        self.choices.pop_front().unwrap_or(Choice::Move(0, Place::Foe))
    }

    fn replace(&mut self, field: &Field, place: Place) -> usize {
        field.reserves(place).last().unwrap()
    }
}

pub struct Arena {
    pub rules: Rules,
    pub party: Vec<Creature>,
    pub foes: Vec<Creature>,
    pub bag: Bag,
    pub cues: Cues,
    roll: f64,
    pub log: Vec<(Who, Event)>,
    pub outcome: Option<Outcome>,
}

/// Each side is a list of [`creature`]s, parted by commas. The foe is a hard trainer, and every roll is 0.5.
pub fn duel(party: &str, foes: &str) -> Arena {
    let [party, foes] = [party, foes].map(|side| side.split(',').map(creature).collect());
    let rules = Rules { kind: Kind::Trainer, difficulty: Difficulty::Hard, ..Rules::WILD };
    let (bag, cues, log) = Default::default();
    Arena { rules, party, foes, bag, cues, roll: 0.5, log, outcome: None }
}

/// What one turn of the player's first move takes from the foe.
pub fn damage(user: &str, target: &str) -> u16 {
    duel(user, target).turns(1).dealt(Place::Foe)
}

/// Whether something happens on a roll just below a chance, and not on one just above it.
pub fn has_chance(chance: f64, happens: impl Fn(f64) -> bool) -> bool {
    happens(chance - 0.0005) && !happens(chance + 0.0005)
}

impl Arena {
    pub fn rolling(self, roll: f64) -> Self {
        Self { roll, ..self }
    }

    pub fn in_weather(self, weather: Weather) -> Self {
        Self { rules: Rules { weather, ..self.rules }, ..self }
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { rules: Rules { kind, ..self.rules }, ..self }
    }

    pub fn against(self, difficulty: Difficulty) -> Self {
        Self { rules: Rules { difficulty, ..self.rules }, ..self }
    }

    pub fn double(self) -> Self {
        Self { rules: Rules { is_double: true, ..self.rules }, ..self }
    }

    pub fn choosing(mut self, choices: &[Choice]) -> Self {
        self.cues.choices.extend(choices);
        self
    }

    pub fn with(mut self, key: &str) -> Self {
        self.bag[item(key)] += 1;
        self
    }

    pub fn using(self, key: &str) -> Self {
        self.with(key).choosing(&[Choice::Use(item(key))])
    }

    fn run(
        mut self,
        play: impl FnOnce(&mut Fight<Cues, Fixed, Vec<(Who, Event)>>) -> Option<Outcome>,
    ) -> Self {
        let (field, mut luck) =
            (Field::new(self.rules, &mut self.party, &mut self.foes, &mut self.bag), Fixed(self.roll));
        self.outcome = play(&mut Fight::begin(field, &mut self.cues, &mut luck, &mut self.log).unwrap());
        self
    }

    pub fn turns(self, count: usize) -> Self {
        self.run(|fight| (0..count).find_map(|_| fight.turn().break_value()))
    }

    pub fn finished(self) -> Self {
        self.run(|fight| Some(fight.play()))
    }

    pub fn events(&self, place: Place) -> impl Iterator<Item = Event> {
        self.log.iter().filter(move |(who, _)| who.place == Some(place)).map(|&(_, event)| event)
    }

    pub fn saw(&self, place: Place, event: Event) -> bool {
        self.events(place).any(|own| own == event)
    }

    pub fn hits(&self, place: Place) -> Vec<u16> {
        self.events(place)
            .filter_map(|event| if let Event::Hit { damage, .. } = event { Some(damage) } else { None })
            .collect()
    }

    pub fn dealt(&self, place: Place) -> u16 {
        self.hits(place).iter().sum()
    }

    pub fn used(&self, place: Place) -> Vec<&'static str> {
        self.events(place)
            .filter_map(|event| if let Event::Used(used) = event { Some(used.key) } else { None })
            .collect()
    }

    /// Who moved, in order.
    pub fn movers(&self) -> Vec<Place> {
        self.log
            .iter()
            .filter(|(_, event)| matches!(event, Event::Used(_)))
            .filter_map(|(who, _)| who.place)
            .collect()
    }

    /// Of the first on each side.
    pub fn hp(&self) -> [u16; 2] {
        [self.party[0].hp, self.foes[0].hp]
    }
}
