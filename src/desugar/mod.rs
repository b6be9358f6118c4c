//! Rewrites the short forms as the statements that they stand for, so that later stages know only the core.
//!
//! | Written | Becomes |
//! | --- | --- |
//! | `flag` | A side quest of one step |
//! | `game` | A `city` that is only a way to the start |
//! | A character's name, `like` | The options of the character, or of the stamp |
//! | `pad`, `hole` | Stamps of one tile, with a trigger |
//! | `guard`, `trader`, `collector`, `switch`, `quiz`, `ferry` | People and signs with scripts |
//! | `choose` | A chain of `ask`s |
//! | `generate boulders` | One with a `place` for its boulders |

mod characters;
mod choices;
mod dealers;
mod error;
mod flags;
mod puzzles;
mod rooms;
mod travel;

use std::borrow::Cow;
use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::values::{Name, NameKind};
use crate::ast::{Bound, Field, Keyword, Statement, Value, key, sets};
use crate::catalog::{FieldMove, Generator, Species};
use crate::diagnostic::{Diagnostic, Mistake};
use crate::source::{Span, Spanned};

/// A game in the core of the language.
pub struct Desugared<'a> {
    /// The top level. What has no short form in it is not copied.
    pub statements: Vec<Cow<'a, Statement>>,
    /// The species that a `starter` offers, if anything depends on the choice.
    pub starters: Vec<Species>,
    /// Maps that a pad or a port was to be put on, and that no statement declares.
    pub unwritten_maps: Vec<Name>,
}

struct Rewriter<'r, 'a> {
    declared: FxHashMap<(NameKind, &'a str), &'a Statement>,
    asks_for_starter: bool,
    starters: Vec<Species>,
    /// They come after all the story's steps, whose numbers they thus leave alone.
    flags: Vec<Statement>,
    flag_names: FxHashSet<String>,
    /// Statements for other maps than the one where they were written.
    guests: Vec<(Name, Statement)>,
    report: &'r mut Vec<Diagnostic>,
}

pub fn desugar<'a>(written: &'a [Statement], bound: &Bound, report: &mut Vec<Diagnostic>) -> Desugared<'a> {
    let declared =
        written.iter().rev().filter_map(|own| Some(((own.keyword.declares()?, &*own.name()?.value), own)));
    let mut rewriter = Rewriter {
        declared: declared.collect(),
        asks_for_starter: bound.asks_for_starter,
        starters: Vec::new(),
        flags: Vec::new(),
        flag_names: FxHashSet::default(),
        guests: Vec::new(),
        report,
    };
    let mut statements = Vec::with_capacity(written.len());
    for statement in written {
        match statement.keyword {
            Keyword::Flag => rewriter.flags.push(flags::declared(statement)),
            Keyword::Game => statements.push(Cow::Owned(rooms::lobby(statement))),
            Keyword::Ferry => rewriter.ferry(statement),
            _ if statement.is_template()
                || statement.keyword == Keyword::Character
                || !rewriter.has_sugar(statement) =>
            {
                statements.push(Cow::Borrowed(statement));
            }
            _ => {
                let mut own = statement.clone();
                rewriter.room_from_stamp(&mut own);
                rewriter.within(&mut own, statement.name().filter(|_| sets::MAPS.has(statement.keyword)));
                statements.push(Cow::Owned(own));
            }
        }
    }
    let unwritten_maps = seat(rewriter.guests, &mut statements);
    statements.extend(rewriter.flags.into_iter().map(Cow::Owned));
    Desugared { statements, starters: rewriter.starters, unwritten_maps }
}

/// Adds each guest to its map, and gives the names of the maps that are not there.
fn seat(guests: Vec<(Name, Statement)>, statements: &mut [Cow<Statement>]) -> Vec<Name> {
    if guests.is_empty() {
        return Vec::new();
    }
    let maps = statements.iter().enumerate().rev().filter(|(_, own)| sets::MAPS.has(own.keyword));
    let positions: FxHashMap<_, _> =
        maps.filter_map(|(position, map)| Some((map.name()?.value.clone(), position))).collect();
    let mut unwritten = Vec::new();
    for (map, guest) in guests {
        match positions.get(&map.value) {
            Some(&position) => statements[position].to_mut().content.push(guest),
            None => unwritten.push(map),
        }
    }
    unwritten
}

impl<'a> Rewriter<'_, 'a> {
    fn has_sugar(&self, outer: &Statement) -> bool {
        let mut found = false;
        outer.walk(&mut |statement| {
            found |= sets::PUZZLES.union(sets::WARPS).has(statement.keyword)
                || statement.keyword == Keyword::Choose
                || statement.value(key::Generator) == Some(&Generator::Boulders)
                || statement.keyword == Keyword::Starter && self.asks_for_starter
                || statement.expansion.is_some()
                || statement.has(Field::OfCharacter)
                || statement.has(Field::Template);
        });
        found
    }

    /// Rewrites all that a statement holds. `map` is the one that it is on, which a stamp does not know.
    fn within(&mut self, statement: &mut Statement, map: Option<&Name>) {
        for inner in mem::take(&mut statement.content) {
            self.rewrite(inner, map, &mut statement.content);
        }
        for value in statement.entries.iter_mut().filter_map(|entry| entry.value.as_mut()) {
            match value {
                Value::Script(inner)
                | Value::From(inner)
                | Value::Else(inner)
                | Value::Brush(inner)
                | Value::Marking(inner) => {
                    self.within(inner, map);
                }
                Value::Meaning(meaning) => {
                    // All that can follow a key becomes one statement.
                    let (mut core, stand_in) = (Vec::new(), meaning.derive(Keyword::Plain));
                    self.rewrite(mem::replace(meaning, stand_in), map, &mut core);
                    if let Some(only) = core.pop() {
                        **meaning = only;
                    }
                }
                _ => {}
            }
        }
        if let Some(expansion) = &mut statement.expansion {
            self.within(expansion, None);
        }
    }

    fn rewrite(&mut self, mut statement: Statement, map: Option<&Name>, core: &mut Vec<Statement>) {
        self.take_on_character(&mut statement);
        let pads = self.drawn_pads(&mut statement);
        self.within(&mut statement, map);
        match statement.keyword {
            Keyword::Pad | Keyword::Hole => self.warp_tiles(&statement, map, core),
            Keyword::Guard => core.push(self.guard(&statement, map)),
            Keyword::Trader | Keyword::Collector => core.push(self.trader(&statement, map)),
            Keyword::Switch => core.extend(self.switch(&statement, map)),
            Keyword::Quiz => core.extend(self.quiz(&statement, map)),
            Keyword::Generate if statement.value(key::Generator) == Some(&Generator::Boulders) => {
                let boulder = statement.derive(Keyword::Obstacle).with(Value::Hindrance(FieldMove::Strength));
                let place = statement.derive(Keyword::Place).with(Value::Meaning(boulder.into()));
                core.push(statement.holding([place]));
            }
            Keyword::Choose => core.extend(self.choose(statement)),
            Keyword::Starter if self.asks_for_starter => {
                let record = self.remember_starter(&statement);
                core.push(statement);
                core.extend(record);
            }
            _ => core.push(statement),
        }
        for pad in pads {
            self.rewrite(pad, map, core);
        }
    }

    fn declaration(&self, kind: NameKind, name: Option<&Name>) -> Option<&'a Statement> {
        self.declared.get(&(kind, &*name?.value)).copied()
    }

    fn report(&mut self, span: Span, error: impl Mistake) {
        self.report.push(error.at(span));
    }
}

/// A `say` of the text of an option, if that is given.
fn saying(statement: &Statement, text: Option<Spanned<&String>>) -> Option<Statement> {
    text.map(|text| statement.speech(Keyword::Say, text.cloned()))
}

/// The text of an option, or what is said without it.
fn text_or(statement: &Statement, text: Option<Spanned<&String>>, usual: &str) -> Spanned<String> {
    text.map_or_else(|| Spanned::new(usual.into(), statement.head), Spanned::cloned)
}

/// Someone with the looks, the place and the presence that a short form gives them.
fn person(statement: &Statement) -> Statement {
    let person = statement.derive(Keyword::Person).copying(statement, PRESENCE);
    person.copying(statement, &[Field::Name, Field::Title, Field::Look, Field::Facing])
}

/// A sign that cutscenes can call by its name.
fn sign(statement: &Statement) -> Statement {
    let title = statement.title();
    let sign = statement
        .derive(Keyword::Sign)
        .copying(statement, PRESENCE)
        .with_spanned(Value::ShownAs(title.value), title.span);
    match statement.get(key::Name) {
        Some(name) => sign.with_spanned(Value::As(name.value.clone()), name.span),
        None => sign,
    }
}

const PRESENCE: &[Field] =
    &[Field::At, Field::After, Field::Until, Field::Requires, Field::Portrait, Field::NoPortrait];
