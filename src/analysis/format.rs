//! Formats one file, which need not be a whole game.

use super::{Analysis, Input, Settings, imports, load};
use crate::ast::Keyword;
use crate::source::{FileId, Loader, Span};
use crate::syntax;

/// A file's syntax errors and, if it has none, its text in the one style.
pub fn format(input: Input, loader: &dyn Loader) -> (Analysis, Option<String>) {
    let (mut analysis, mut settings) = (Analysis::default(), Settings::default());
    settings.mist_only = true;
    let formatted = load::main_file(input, loader, &settings, &mut analysis).and_then(|file| {
        let text = &analysis.sources[file].text;
        if let Some((bytes, error)) = imports::other_language(text) {
            analysis.diagnostics.push(error.at(Span::new(file, bytes)));
            return None;
        }
        let tree = syntax::parse(file, text, Keyword::is_declaration, &mut analysis.diagnostics);
        analysis.diagnostics.is_empty().then(|| syntax::format(&tree, text))
    });
    (analysis, formatted)
}

/// A text in the one style, unless it has syntax errors.
pub fn format_text(text: &str) -> Option<String> {
    let mut errors = Vec::new();
    let tree = syntax::parse(FileId::default(), text, Keyword::is_declaration, &mut errors);
    (errors.is_empty() && imports::other_language(text).is_none()).then(|| syntax::format(&tree, text))
}
