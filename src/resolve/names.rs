//! Which declarations are used, and which names lead nowhere.

use std::collections::{HashMap, HashSet};

use super::Program;
use crate::ast::Link;
use crate::ast::values::{Name, NameKind};
use crate::diagnostic::{Code, Diagnostic, Suggester, Suggestion, all_of, quoted, with_article};
use crate::source::Span;

/// More names than this are no help in a message.
const MOST_LISTED: usize = 8;

/// The uses of names, gathered while resolving and lowering.
pub struct Names<'a> {
    lost: &'a HashSet<String>,
    is_whole: bool,
    suggester: Suggester,
    /// The uses of each declaration that has any.
    uses: HashMap<Span, HashSet<Span>>,
    /// All uses of one unknown name are one mistake.
    unknown: Vec<Unknown>,
    unknown_by_name: HashMap<(Sought, String), usize>,
}

/// What a name was taken for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sought {
    Game(NameKind),
    /// `within` reads "in the map `x`" or the like.
    Person {
        within: String,
    },
    Place {
        within: String,
    },
}

/// One use of a name that is not declared as what was sought.
pub struct Dangling<'n> {
    pub name: &'n Name,
    pub sought: Sought,
    /// What it is instead, and where.
    pub is_a: Option<(&'static str, Span)>,
    /// The uses of the stamps and cutscenes that it is in, each with what to say of it.
    pub via: Vec<(Span, &'static str)>,
}

struct Unknown {
    name: String,
    sought: Sought,
    is_a: Option<(&'static str, Span)>,
    via: Vec<(Span, &'static str)>,
    /// At least one.
    uses: Vec<Span>,
    guess: Option<(Suggestion, Span)>,
    /// All that there is, if that is little.
    declared: Option<Vec<String>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(program: &Program<'a>) -> Self {
        Self {
            lost: &program.bound.lost_names,
            is_whole: program.is_whole,
            suggester: Suggester::default(),
            uses: HashMap::new(),
            unknown: Vec::new(),
            unknown_by_name: HashMap::new(),
        }
    }

    pub fn link(&mut self, name: Span, declaration: Span) {
        self.uses.entry(declaration).or_default().insert(name);
    }

    /// Each use of a name with its declaration, in the order written. A use in a stamp can have several.
    pub fn links(&self) -> Vec<Link> {
        let links = self
            .uses
            .iter()
            .flat_map(|(&declaration, uses)| uses.iter().map(move |&name| Link { name, declaration }));
        let mut links: Vec<_> = links.collect();
        links.sort_unstable();
        links
    }

    pub fn is_used(&self, declaration: Span) -> bool {
        self.uses.contains_key(&declaration)
    }

    /// Notes a name that leads nowhere. On its first use, gives the one of `known` that was surely meant.
    pub fn dangling<'k>(
        &mut self,
        dangling: Dangling,
        known: impl Iterator<Item = (&'k str, Span)>,
    ) -> Option<String> {
        let Dangling { name, sought, is_a, via } = dangling;
        if self.lost.contains(&name.value) || !self.is_whole && !matches!(sought, Sought::Person { .. }) {
            return None;
        }
        let index =
            *self.unknown_by_name.entry((sought.clone(), name.value.clone())).or_insert(self.unknown.len());
        if let Some(unknown) = self.unknown.get_mut(index) {
            unknown.uses.push(name.span);
            return None;
        }
        let mut seen = Vec::new();
        let nearest = self
            .suggester
            .nearest(&name.value, known.inspect(|&known| seen.push(known)).map(|(name, _)| name));
        seen.sort_by_key(|&(_, span)| span);
        let guess = nearest.and_then(|guess| {
            let &(_, declaration) = seen.iter().find(|(name, _)| *name == guess.best())?;
            Some((guess.of_own_name().doubted_if(is_a.is_some()), declaration))
        });
        let meant =
            guess.as_ref().filter(|(guess, _)| guess.certain).map(|(guess, _)| guess.best().to_owned());
        let is_short_list = seen.len() <= MOST_LISTED && !self.suggester.is_spent();
        let declared = is_short_list.then(|| seen.iter().map(|(name, _)| quoted(name)).collect());
        self.unknown.push(Unknown {
            name: name.value.clone(),
            sought,
            is_a,
            via,
            uses: vec![name.span],
            guess,
            declared,
        });
        meant
    }

    /// One diagnostic for each unknown name.
    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.unknown.iter().map(|unknown| self.diagnose(unknown))
    }

    fn diagnose(&self, unknown: &Unknown) -> Diagnostic {
        let mut seen = HashSet::new();
        let uses: Vec<Span> = unknown.uses.iter().copied().filter(|&span| seen.insert(span)).collect();
        let name = quoted(&unknown.name);
        let (code, noun, within) = match &unknown.sought {
            Sought::Game(kind @ NameKind::Map) => (Code::UnknownMap, kind.noun(), ""),
            Sought::Game(kind @ (NameKind::Step | NameKind::Quest)) => (Code::UnknownStep, kind.noun(), ""),
            Sought::Game(kind @ NameKind::Zone) => (Code::UnknownZone, kind.noun(), ""),
            Sought::Game(NameKind::Stamp) => (Code::UnknownStamp, "brush or stamp", ""),
            Sought::Game(kind @ (NameKind::Value | NameKind::Cutscene | NameKind::Character)) => {
                (Code::UnknownDefinition, kind.noun(), "")
            }
            Sought::Person { within } => (Code::UnknownPerson, "person", &**within),
            Sought::Place { within } => (Code::UnknownPlace, "place", &**within),
        };
        let mut error = match unknown.is_a {
            Some((other, declaration)) => {
                let message =
                    format!("{name} is {}, not {} {within}", with_article(other), with_article(noun));
                Diagnostic::new(Code::WrongKind, uses[0], message.trim_end())
                    .related(declaration, format!("the {other} is declared here"))
            }
            None => Diagnostic::new(
                code,
                uses[0],
                format!("there is no {noun} called {name} {within}").trim_end(),
            ),
        };
        error = match (&unknown.guess, &unknown.sought, unknown.is_a) {
            (_, Sought::Place { .. }, Some(("map", _))) => error
                .help(format!("write `{0}.front`, `{0}.door` or `{0}.exit` for the way there", unknown.name)),
            (Some((guess, declaration)), ..) => {
                // If every use agrees against the declaration, the typo may well be there.
                let guess = guess.clone().doubted_if(uses.len() > 1 && !self.is_used(*declaration));
                guess
                    .offer(error, &uses)
                    .related(*declaration, format!("{} is declared here", quoted(guess.best())))
            }
            (None, sought, _) => {
                let listed = unknown.declared.as_ref().filter(|names| !names.is_empty());
                let error = error.with(listed, |error, names| {
                    error.help(format!(
                        "there {} {}",
                        if names.len() == 1 { "is only" } else { "are" },
                        all_of(names)
                    ))
                });
                error.help(how_to_declare(sought, &unknown.name))
            }
        };
        error = unknown.via.iter().fold(error, |error, &(span, label)| error.related(span, label));
        uses[1..].iter().copied().fold(error, Diagnostic::repeated_at)
    }
}

fn how_to_declare(sought: &Sought, name: &str) -> String {
    let declaration = match sought {
        Sought::Game(NameKind::Map) => format!("room {name} {{ … }}"),
        Sought::Game(NameKind::Zone) => format!("zone {name} {{ … }}"),
        Sought::Game(NameKind::Stamp) => format!("stamp {name} 2x2 {{ … }}"),
        Sought::Game(NameKind::Cutscene) => format!("cutscene {name} {{ … }}"),
        Sought::Game(NameKind::Character) => format!("character {name} LOOK"),
        Sought::Game(kind) => format!("{} {name}", kind.noun()),
        Sought::Place { .. } => format!("mark {name} AREA"),
        Sought::Person { .. } => return "only people of the same map can act in a cutscene".into(),
    };
    format!("to add it, write {}", quoted(&declaration))
}
