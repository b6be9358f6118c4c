//! Builds the statements that a short form stands for. They point at the text of that form.

use super::values::{Anchor, Condition, Name, Place, Shape, Test};
use super::{Entry, Field, Keyword, Statement, Value};
use crate::source::{Span, Spanned};

impl Statement {
    /// An empty statement that stands in for this one, or for a part of it.
    pub fn derive(&self, keyword: Keyword) -> Self {
        Self { head: self.head, is_synthetic: true, ..Self::new(keyword, self.span) }
    }

    pub fn with(self, value: Value) -> Self {
        let head = self.head;
        self.with_spanned(value, head)
    }

    pub fn with_spanned(mut self, value: Value, span: Span) -> Self {
        self.entries.push(Entry { field: value.field(), span, value: Some(value) });
        self
    }

    pub fn at(self, place: Place) -> Self {
        let span = place.span;
        self.with_spanned(Value::At(vec![Spanned::new(Shape::Place(place), span)]), span)
    }

    pub fn at_anchor(self, anchor: Anchor) -> Self {
        let span = self.head;
        self.at(Place { anchor, offset: None, span })
    }

    /// Takes over what `other` has of some fields.
    pub fn copying(mut self, other: &Self, fields: &[Field]) -> Self {
        self.entries.extend(other.entries.iter().filter(|entry| fields.contains(&entry.field)).cloned());
        self.borrowed_bytes = self.borrowed_bytes.max(other.borrowed_bytes);
        self
    }

    pub fn holding(mut self, content: impl IntoIterator<Item = Self>) -> Self {
        self.content.extend(content);
        self
    }

    /// Gives an `if` or an `ask` its second branch.
    pub fn otherwise(self, actions: impl IntoIterator<Item = Self>) -> Self {
        let branch = self.derive(Keyword::Else).holding(actions);
        self.with(Value::Else(branch.into()))
    }

    /// Gives someone a script that plays on every talk.
    pub fn playing(self, actions: impl IntoIterator<Item = Self>) -> Self {
        let script = self.derive(Keyword::Script).with(Value::Always(())).holding(actions);
        self.with(Value::Script(script.into()))
    }

    /// A `say` or an `ask`, which points at its text.
    pub fn speech(&self, keyword: Keyword, text: Spanned<String>) -> Self {
        Self { head: text.span, ..self.derive(keyword) }.with(Value::Text(text.value))
    }

    pub fn check(&self, test: Test) -> Self {
        self.derive(Keyword::If).with(Value::Condition(Condition::of(test, self.head)))
    }

    pub fn completion(&self, step: &Name) -> Self {
        self.derive(Keyword::Complete).with_spanned(Value::OfStep(step.clone()), step.span)
    }

    /// A sign's text and every `say`, as pages in the order written.
    pub fn dialogue(&self) -> Option<Spanned<String>> {
        let pages = self.entries.iter().filter_map(|entry| match &entry.value {
            Some(Value::Text(text) | Value::Say(text)) => Some(Spanned::new(text.clone(), entry.span)),
            _ => None,
        });
        pages.reduce(|all, page| Spanned::new(all.value + "\n\n" + &page.value, all.span))
    }
}
