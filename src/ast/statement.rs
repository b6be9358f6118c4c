use std::slice;

use super::values::Name;
use super::vocabulary::Key;
use super::{Field, Keyword, Value, key};
use crate::diagnostic::capitalised;
use crate::source::{Span, Spanned};

/// A statement, with typed values for its arguments and options, wherever they were written.
#[derive(Clone, Debug)]
pub struct Statement {
    pub keyword: Keyword,
    /// All of it, block included.
    pub span: Span,
    /// Its keyword and arguments.
    pub head: Span,
    pub entries: Vec<Entry>,
    /// The statements in its block.
    pub content: Vec<Statement>,
    /// The stamp or the cutscene that it uses, bound with its arguments. A stamp with no parameters needs none.
    pub expansion: Option<Box<Statement>>,
    /// How many bytes of definitions its names stand for.
    pub borrowed_bytes: u32,
    /// All of the `character` that it has taken options from.
    pub character: Option<Span>,
    /// Whether the compiler made it up, in place of a short form.
    pub is_synthetic: bool,
}

/// An argument or an option.
#[derive(Clone, Debug)]
pub struct Entry {
    pub field: Field,
    /// An option's word included.
    pub span: Span,
    /// `None` is a hole: the field was expected at `span`, and what stood there has been reported.
    pub value: Option<Value>,
}

impl Statement {
    pub fn new(keyword: Keyword, span: Span) -> Self {
        let (entries, content) = (Vec::new(), Vec::new());
        Self {
            keyword,
            span,
            head: span,
            entries,
            content,
            expansion: None,
            borrowed_bytes: 0,
            character: None,
            is_synthetic: false,
        }
    }

    /// How many bytes it would take with its names written out.
    pub fn size(&self) -> usize {
        self.span.bytes().len() + self.borrowed_bytes as usize
    }

    /// Every value of a field that repeats.
    pub fn all<'a, K: Key + 'a>(&'a self, _: K) -> impl Iterator<Item = Spanned<&'a K::Value>> {
        let entries = self.entries.iter().filter(|entry| entry.field == K::FIELD);
        entries.filter_map(|entry| Some(Spanned::new(K::pick(entry.value.as_ref()?)?, entry.span)))
    }

    pub fn get<'a, K: Key + 'a>(&'a self, key: K) -> Option<Spanned<&'a K::Value>> {
        self.all(key).next()
    }

    pub fn value<'a, K: Key + 'a>(&'a self, key: K) -> Option<&'a K::Value> {
        self.get(key).map(|found| found.value)
    }

    /// Where a field was written, even if its value is a hole.
    pub fn span_of(&self, field: Field) -> Option<Span> {
        self.entries.iter().find(|entry| entry.field == field).map(|entry| entry.span)
    }

    pub fn has(&self, field: Field) -> bool {
        self.span_of(field).is_some()
    }

    /// The statements in its block, and those that are values of its options.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let nested =
            self.entries.iter().filter_map(|entry| entry.value.as_ref()).flat_map(|value| match value {
                Value::Brush(inner)
                | Value::Meaning(inner)
                | Value::Script(inner)
                | Value::Team(inner)
                | Value::From(inner)
                | Value::Else(inner) => slice::from_ref(&**inner),
                Value::Parameters(parameters) => parameters,
                _ => &[],
            });
        self.content.iter().chain(nested)
    }

    /// Calls `visit` with itself and all that it holds.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }

    /// Those of some statements and their children that hold a span, outermost first.
    pub fn around(statements: &[Self], span: Span) -> Vec<&Self> {
        let holds = |statement: &&Self| statement.span.contains(span);
        std::iter::successors(statements.iter().find(holds), |outer| outer.children().find(holds)).collect()
    }

    /// The argument or option that holds a span.
    pub fn entry_at(&self, span: Span) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.span.contains(span))
    }

    /// What a report says of the use of a cutscene, or of a stamp.
    pub fn use_label(is_play: bool) -> &'static str {
        if is_play { "the cutscene is played here" } else { "the stamp is put down here" }
    }

    /// Whether it is a definition that means nothing until it is used with arguments.
    pub fn is_template(&self) -> bool {
        self.keyword == Keyword::Cutscene || self.has(Field::Parameters)
    }

    /// What it is called: by its argument, or else by `as`.
    pub fn name(&self) -> Option<&Name> {
        self.value(key::Name).or(self.value(key::As))
    }

    /// Both its argument and its `as`, as far as it has them.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.value(key::Name).into_iter().chain(self.value(key::As))
    }

    /// The brush that a border or a scatter paints with. Any other statement is its own.
    pub fn brush(&self) -> &Self {
        self.value(key::Brush).map_or(self, |brush| brush)
    }

    /// What players see: its title, or one derived from its name, with the text that it came from.
    pub fn title(&self) -> Spanned<String> {
        match (self.get(key::Title), self.value(key::Name)) {
            (Some(title), _) => Spanned::new(title.value.clone(), title.span),
            (None, Some(name)) => Spanned::new(title_from(&name.value), name.span),
            (None, None) => Spanned::new(String::new(), self.head),
        }
    }
}

pub fn title_from(name: &str) -> String {
    name.split('_').map(capitalised).collect::<Vec<_>>().join(" ")
}
