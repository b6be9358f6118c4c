use crate::source::Span;

/// A change to the source that resolves a diagnostic.
#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// Whether it is beyond doubt what the author meant.
    pub safe: bool,
    pub edits: Vec<Edit>,
}

/// New text for a span. An empty span inserts, and an empty text removes.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Fix {
    /// An unsafe fix of one edit.
    pub fn new(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self { title: title.into(), safe: false, edits: vec![Edit { span, text: text.into() }] }
    }

    /// An unsafe fix that puts `text` in place of a span.
    pub fn write(span: Span, text: &str) -> Self {
        Self::new(format!("write `{text}`"), span, text)
    }

    pub fn safe(self) -> Self {
        self.safe_if(true)
    }

    pub fn safe_if(self, safe: bool) -> Self {
        Self { safe, ..self }
    }
}
