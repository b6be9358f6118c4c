//! Articles on statements, options and codes.

use super::Article;
use crate::ast::{Field, Keyword, Keywords};
use crate::diagnostic::Code;

impl Article {
    pub fn of_statement(keyword: Keyword) -> Self {
        let kind = if keyword.is_brush() { "brush" } else { "statement" };
        Self::new(keyword.word(), kind, keyword.row().doc)
            .with("usage", [keyword.usage()])
            .with("options", Field::options(keyword.takes()).map(Field::word))
    }

    pub fn of_option(field: Field) -> Self {
        let on = field.row().on;
        Self::new(field.word(), "option", field.row().doc)
            .with("usage", [field.usage()])
            .with("of", on.iter().filter(|_| on != Keywords::ALL).map(Keyword::word))
    }

    pub fn of_code(code: Code) -> Self {
        Self::new(code.name(), "code", code.summary())
            .with("more", [format!("mistc explain {}", code.name())])
    }
}
