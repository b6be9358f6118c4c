//! Where each part of a lowered city came from.

use std::collections::HashMap;
use std::iter;
use std::sync::Arc;

use super::Generated;
use super::area::Area;
use crate::ast::{Field, Keyword, Statement, key};
use crate::catalog::Layer;
use crate::city::{FieldPath, Point, Rect, Segment};
use crate::diagnostic::{Basis, Code, Diagnostic};
use crate::generate::Spot;
use crate::source::Span;

/// Turns a path in the city, or a tile, into the text that made it.
#[derive(Debug, Default)]
pub struct Origins {
    pub(super) root: Origin,
    /// For each map, what was painted on it, in order.
    pub(super) strokes: Vec<Vec<Stroke>>,
    /// One for each time that a place was worked out. In a stamp that is once for each copy.
    pub places: Vec<WorkedOut>,
    pub generated: Vec<Arc<Generated>>,
    /// Each use of a generated place, with its `generate` statement.
    pub generated_places: Vec<(Span, Span, Spot)>,
}

/// What a place in the source came to.
#[derive(Debug)]
pub struct WorkedOut {
    pub span: Span,
    pub map: usize,
    pub bounds: Rect,
    /// Whether its text says less than that: it is a name, or has an offset.
    pub is_computed: bool,
}

/// The text that made something.
#[derive(Clone, Debug, Default)]
pub struct Located {
    /// The words to point at.
    pub span: Span,
    /// All of the statement that they are in.
    pub statement: Span,
    /// The use of the stamp or the cutscene that the statement is in.
    pub via: Option<Arc<Located>>,
    /// The statement's keyword and arguments, and what it is.
    pub(super) head: Span,
    pub keyword: Option<Keyword>,
    /// Whether it stands in for a short form.
    pub is_synthetic: bool,
    /// All of the `character` that it is an appearance of.
    pub(super) character: Option<Span>,
    /// Whether it has words of a character, or of the arguments of a use.
    pub(super) borrows: bool,
}

/// The origin of an object of the city, or of a list of them.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    at: Located,
    /// The statement's arguments and options.
    fields: Vec<(Field, Span)>,
    /// The fields that have origins of their own: lists, and what `extra` set.
    named: Vec<(Box<str>, Origin)>,
    items: Vec<Origin>,
}

/// One statement's painting.
#[derive(Debug)]
pub struct Stroke {
    pub area: Area,
    pub layers: &'static [Layer],
    pub by: Located,
}

impl Located {
    /// Points at a statement's keyword, arguments and place.
    pub(super) fn of(statement: &Statement, via: &Option<Arc<Self>>) -> Self {
        let place = statement
            .span_of(Field::At)
            .filter(|_| statement.keyword.is_brush() || statement.keyword.row().arguments.is_empty());
        Self {
            span: statement.head.to(place.unwrap_or(statement.head)),
            statement: statement.span,
            via: via.clone(),
            head: statement.head,
            keyword: Some(statement.keyword),
            is_synthetic: statement.is_synthetic,
            character: statement.character,
            borrows: via.is_some() || statement.character.is_some(),
        }
    }

    /// The other places that a mistake at `span` rests on: this statement, if the words stand in a definition or
    /// an argument, and each use that led here.
    pub fn trail(&self, span: Span) -> Vec<(Span, &'static str)> {
        let own = (self.head, "it is used here");
        let uses = self.chain().skip(1).map(|via| {
            let label = match via.keyword {
                _ if via.character.is_some_and(|character| character.contains(span)) => own.1,
                Some(Keyword::Trainer) => "the team is used here",
                keyword => Statement::use_label(keyword == Some(Keyword::Play)),
            };
            (via.statement, (via.span, label))
        });
        let all = self.borrows.then_some((self.statement, own)).into_iter().chain(uses);
        all.filter(|(statement, _)| self.keyword.is_some() && !statement.contains(span))
            .map(|(_, related)| related)
            .collect()
    }

    /// The head of the one appearance that a mistake in the words of a character is about. A mistake that rests on
    /// nothing but those words is the same in all of them.
    pub fn appearance(&self, code: Code, span: Span) -> Option<Span> {
        let borrower =
            self.chain().find(|own| own.character.is_some_and(|character| character.contains(span)));
        borrower.filter(|_| code.basis() != Basis::Nothing).map(|own| own.head)
    }

    /// Moves a diagnostic to its [`appearance`](Self::appearance), and adds its [`trail`](Self::trail).
    pub fn traced(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let Some(words) = diagnostic.span else { return diagnostic };
        let mut trail = self.trail(words);
        if let Some(head) = self.appearance(diagnostic.code, words) {
            diagnostic.span = Some(head);
            diagnostic.related.retain(|related| related.span != Some(head));
            trail.retain(|(span, _)| !span.contains(head));
            trail.insert(0, (words, "they have this from their character"));
        }
        trail.into_iter().fold(diagnostic, |diagnostic, (span, label)| diagnostic.related(span, label))
    }

    /// This, and then each use of a stamp or a cutscene that it came through.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |located| located.via.as_deref())
    }
}

impl Origin {
    pub(super) fn of(statement: &Statement, via: &Option<Arc<Located>>) -> Self {
        let fields = statement.entries.iter().map(|entry| (entry.field, entry.span)).collect();
        let mut origin = Self { at: Located::of(statement, via), fields, ..Self::default() };
        for extra in statement.all(key::Extra) {
            origin.named.push((extra.value.field.value.as_str().into(), origin.part(extra.span)));
        }
        origin
    }

    pub(super) fn span(&self) -> Span {
        self.at.span
    }

    /// The origin of something that has no more to it than these words of the same statement.
    pub(super) fn part(&self, span: Span) -> Self {
        Self { at: Located { span, ..self.at.clone() }, ..Self::default() }
    }

    pub(super) fn add_list(&mut self, key: &str, items: Vec<Self>) {
        let span = self.field(key).unwrap_or(self.at.span);
        self.named.push((key.into(), Self { items, ..self.part(span) }));
    }

    /// Adds a list whose entries are some words each.
    pub(super) fn add_spans(&mut self, key: &str, spans: impl Iterator<Item = Span>) {
        self.add_list(key, spans.map(|span| self.part(span)).collect());
    }

    /// The argument or option that sets a field of the city.
    fn field(&self, key: &str) -> Option<Span> {
        let setters: &[Field] = match key {
            "name" => &[Field::Title, Field::ShownAs, Field::Name],
            "id" => &[Field::Id, Field::Name],
            "x" | "y" => &[Field::At],
            "to" => &[Field::To, Field::OfMap],
            "tx" => &[Field::Arrive, Field::To],
            "width" | "height" => &[Field::Size],
            "author" => &[Field::By],
            "dialogue" | "text" => &[Field::Say, Field::Text],
            "gift" => &[Field::Gift, Field::Contents],
            "path" | "points" => &[Field::Patrol],
            "shop" => &[Field::Sells],
            "locked" => &[Field::Requires],
            "who" => &[Field::Who],
            "check" => &[Field::Condition],
            "step" => &[Field::OfStep],
            "once" => &[Field::Once, Field::Always],
            _ => &[],
        };
        let by_table =
            setters.iter().find_map(|setter| self.fields.iter().find(|(field, _)| field == setter));
        by_table.or_else(|| self.fields.iter().find(|(field, _)| field.word() == key)).map(|&(_, span)| span)
    }
}

impl Origins {
    /// The most exact text that is known for a path. Objects that Mist has no statement for, such as a
    /// person's `story`, are passed through.
    pub fn locate(&self, path: &FieldPath) -> Located {
        let (origin, span) = self.follow(path);
        Located { span, ..origin.at.clone() }
    }

    /// An argument or option of the statement that made an object, if it has it.
    pub fn option(&self, path: &FieldPath, field: Field) -> Option<Span> {
        self.follow(path).0.fields.iter().find(|&&(own, _)| own == field).map(|&(_, span)| span)
    }

    fn follow(&self, path: &FieldPath) -> (&Origin, Span) {
        let mut origin = &self.root;
        let mut span = origin.at.span;
        for segment in &path.0 {
            let inner = match segment {
                Segment::Index(index) => origin.items.get(*index),
                Segment::Key(key) => {
                    origin.named.iter().find(|(name, _)| **name == **key).map(|(_, inner)| inner)
                }
            };
            match (inner, segment) {
                (Some(inner), _) => (origin, span) = (inner, inner.at.span),
                (None, Segment::Key(key)) => span = origin.field(key).unwrap_or(span),
                (None, Segment::Index(_)) => break,
            }
        }
        (origin, span)
    }

    /// For each condition that the source has, how many `if` actions were made of it. The tests that the compiler
    /// adds of itself are not among them.
    pub fn conditions(&self) -> HashMap<Span, usize> {
        let (mut copies, mut waiting) = (HashMap::new(), vec![&self.root]);
        while let Some(Origin { at, named, items, .. }) = waiting.pop() {
            let is_written = at.keyword == Some(Keyword::If) && at.span != at.head;
            if is_written && named.iter().any(|(key, _)| &**key == "then") {
                *copies.entry(at.span).or_default() += 1;
            }
            waiting.extend(named.iter().map(|(_, inner)| inner).chain(items));
        }
        copies
    }

    /// Each statement that painted on a map, with its tiles, in order. A stamp's come before the one that
    /// puts it down.
    pub fn strokes_of(&self, map: usize) -> Vec<(Span, Vec<Rect>)> {
        let strokes = self.strokes.get(map).into_iter().flatten();
        strokes
            .flat_map(|stroke| stroke.by.chain().map(|by| (by.statement, stroke.area.rects().to_vec())))
            .collect()
    }

    /// The last statement that painted a tile in one of its grids.
    pub fn painter(&self, map: usize, tile: Point, layer: Layer) -> Option<&Located> {
        let painted = |stroke: &&Stroke| stroke.layers.contains(&layer) && stroke.area.contains(tile);
        self.strokes.get(map)?.iter().rev().find(painted).map(|stroke| &stroke.by)
    }
}
