//! The stamps, cutscenes, values and characters of a game, which are known before any line is bound.
//!
//! A definition is bound once where it stands, with stand-ins for its parameters, which finds the mistakes that
//! do not depend on them. Each use then binds its lines again, with the arguments of that use.

use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;

use super::cursor::composed;
use super::{Binder, Bound};
use crate::ast::error::DefinitionError;
use crate::ast::values::{Argument, Constant, NameKind};
use crate::ast::{Keyword, Statement, key};
use crate::diagnostic::{Diagnostic, Mistake, Suggester};
use crate::source::Span;
use crate::syntax::{Line, Part, TokenKind};

/// How many definitions may use each other in a row.
pub const DEEPEST_USE: usize = 32;
/// The bytes of all definitions, each counted once for every use: as many as a source may have.
pub const MOST_EXPANDED: usize = 4 << 20;

/// Of several with one name, only the first is here.
#[derive(Default)]
pub struct Definitions<'a> {
    stamps: FxHashMap<String, Definition<'a>>,
    cutscenes: FxHashMap<String, Definition<'a>>,
    values: FxHashMap<String, Definition<'a>>,
    characters: FxHashMap<String, Definition<'a>>,
    expanded: Cell<usize>,
    depth: Cell<usize>,
    /// The use that went past a limit. Nothing is expanded after it.
    refused: Cell<Option<Span>>,
}

pub struct Definition<'a> {
    line: &'a Line,
    text: &'a str,
    name: Span,
    /// Whether it is being bound. A use within it is then a circle, which name resolution reports.
    is_open: Cell<bool>,
    parameters: OnceCell<Vec<Statement>>,
    is_sound: OnceCell<bool>,
    /// The parameters that it uses, by where they are declared.
    used: OnceCell<Option<Vec<Span>>>,
    value: OnceCell<Option<Constant>>,
}

impl<'a> Definitions<'a> {
    /// From the top level of all files: each line with the text of its file.
    pub fn of(lines: impl Iterator<Item = (&'a Line, &'a str)>) -> Self {
        let mut all = Self::default();
        for (line, text) in lines {
            let [Part::Token { token: first, .. }, Part::Token { token: name, .. }, ..] = &line.parts[..]
            else {
                continue;
            };
            let of_kind = match keyword_meant(first.text(text)).filter(|_| name.kind == TokenKind::Word) {
                Some(Keyword::Stamp) => &mut all.stamps,
                Some(Keyword::Cutscene) => &mut all.cutscenes,
                Some(Keyword::Let) => &mut all.values,
                Some(Keyword::Character) => &mut all.characters,
                _ => continue,
            };
            of_kind.entry(composed(name.text(text))).or_insert(Definition {
                line,
                text,
                name: name.span,
                is_open: Cell::new(false),
                parameters: OnceCell::new(),
                is_sound: OnceCell::new(),
                used: OnceCell::new(),
                value: OnceCell::new(),
            });
        }
        all
    }

    fn of_kind(&self, kind: NameKind) -> Option<&FxHashMap<String, Definition<'a>>> {
        match kind {
            NameKind::Stamp => Some(&self.stamps),
            NameKind::Cutscene => Some(&self.cutscenes),
            NameKind::Value => Some(&self.values),
            NameKind::Character => Some(&self.characters),
            NameKind::Map | NameKind::Step | NameKind::Quest | NameKind::Zone => None,
        }
    }

    pub(in crate::ast) fn get(&self, kind: NameKind, word: &str) -> Option<&Definition<'a>> {
        self.of_kind(kind).filter(|all| !all.is_empty())?.get(&composed(word))
    }

    pub(in crate::ast) fn names(&self, kind: NameKind) -> impl Iterator<Item = &str> {
        self.of_kind(kind).into_iter().flatten().map(|(name, _)| name.as_str())
    }

    /// The error for going past a limit, once all lines are bound.
    pub fn refusal(&self) -> Option<Diagnostic> {
        self.refused.get().map(|span| DefinitionError::TooLarge.at(span))
    }

    pub(super) fn expanded(&self) -> usize {
        self.expanded.get()
    }

    /// Counts bytes that a use is about to bring in.
    pub(super) fn spend(&self, bytes: usize, used_at: Span) -> Option<()> {
        if self.expanded.get() + bytes > MOST_EXPANDED || self.depth.get() >= DEEPEST_USE {
            self.refused.set(self.refused.get().or(Some(used_at)));
        }
        self.refused.get().is_none().then(|| self.expanded.set(self.expanded.get() + bytes))
    }

    /// Binds a definition apart from the game, so that nothing in it is recorded twice.
    fn bind(
        &self,
        definition: &Definition,
        arguments: Option<Vec<Argument>>,
        depth: usize,
    ) -> Option<(Statement, Bound)> {
        if definition.is_open.replace(true) {
            return None;
        }
        let mut bound = Bound::default();
        let mut binder = Binder::new(definition.text, self, &mut bound);
        (binder.is_instance, binder.depth) = (arguments.is_some(), depth);
        binder.scope = arguments.unwrap_or_default();
        self.depth.set(self.depth.get() + 1);
        let statement = binder.top_level(definition.line).into_iter().next();
        self.depth.set(self.depth.get() - 1);
        definition.is_open.set(false);
        Some((statement?, bound))
    }

    /// What a `let` stands for, unless it has an error.
    pub(super) fn value<'d>(&self, definition: &'d Definition) -> Option<&'d Constant> {
        if definition.value.get().is_none() && !definition.is_open.get() {
            let bound = self.spend(0, definition.name).and_then(|()| self.bind(definition, None, 0));
            let sound = bound.filter(|(_, bound)| bound.is_sound() && bound.holes.is_empty());
            let _ = definition
                .value
                .set(sound.and_then(|(statement, _)| statement.value(key::Constant).cloned()));
        }
        definition.value.get()?.as_ref()
    }

    /// Those of a stamp or a cutscene. Only its head is read, so this leads to no other.
    pub(super) fn parameters<'d>(&self, definition: &'d Definition) -> &'d [Statement] {
        definition.parameters.get_or_init(|| {
            let head = Binder::new(definition.text, self, &mut Bound::default()).head(definition.line);
            head.and_then(|head| head.value(key::Parameters).cloned()).unwrap_or_default()
        })
    }

    /// Whether it is certain that nothing in a stamp or a cutscene uses one of its parameters.
    pub(super) fn ignores(&self, definition: &Definition, parameter: Span) -> bool {
        let find = || {
            self.spend(0, definition.name)?;
            let (_, bound) = self.bind(definition, None, 0).filter(|(_, bound)| bound.is_sound())?;
            Some(bound.links.iter().map(|link| link.declaration).collect())
        };
        !definition.is_open.get()
            && definition.used.get_or_init(find).as_ref().is_some_and(|used| !used.contains(&parameter))
    }

    /// A stamp or a cutscene with some arguments, and what binding it found. One with a mistake of its own has none.
    pub(super) fn instance(
        &self,
        definition: &Definition,
        arguments: Vec<Argument>,
        used_at: Span,
        depth: usize,
    ) -> Option<(Statement, Bound)> {
        if definition.is_open.get() {
            return None;
        }
        let whole =
            definition.line.parts.last().map_or(definition.name, |last| definition.name.to(last.span()));
        self.spend(whole.bytes().len(), used_at)?;
        let check = || self.bind(definition, None, 0).is_some_and(|(_, bound)| bound.is_sound());
        definition.is_sound.get_or_init(check).then(|| self.bind(definition, Some(arguments), depth))?
    }
}

/// The statement that a word of the top level starts, or would with its typo fixed.
pub(super) fn keyword_meant(word: &str) -> Option<Keyword> {
    Keyword::named(word).or_else(|| {
        let guess = Suggester::default().nearest(word, ["stamp", "cutscene", "character"])?;
        Keyword::named(guess.best())
    })
}
