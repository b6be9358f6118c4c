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
        Self { keyword, span, head: span, entries: Vec::new(), content: Vec::new() }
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
        let nested = self.entries.iter().filter_map(|entry| match entry.value.as_ref()? {
            Value::Brush(inner)
            | Value::Meaning(inner)
            | Value::Script(inner)
            | Value::Team(inner)
            | Value::From(inner)
            | Value::Else(inner) => Some(&**inner),
            _ => None,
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
