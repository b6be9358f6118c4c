//! Parses the files of a game, following its imports.

use std::collections::BTreeMap;
use std::ops::Range;

use super::error::FileError;
use super::files::Files;
use crate::ast::{Binder, Bound, Definitions, Keyword, key};
use crate::source::{FileId, Span, Spanned};
use crate::syntax::{self, Line, Part, TokenKind, Tree};

pub const DEEPEST_IMPORT: usize = 64;

/// Parses a file and, in the place of each import, what that reads.
pub struct Parser<'a> {
    pub files: Files<'a>,
    pub trees: Vec<Tree>,
    /// The top level of the whole game, as positions of a tree and a line.
    pub lines: Vec<(usize, usize)>,
    /// By the path of each import, the whole text of each file that it brought in.
    pub imported: BTreeMap<Span, Vec<Span>>,
}

impl<'a> Parser<'a> {
    pub fn run(files: Files<'a>, main: FileId) -> Self {
        let mut parser = Self { files, trees: Vec::new(), lines: Vec::new(), imported: BTreeMap::new() };
        parser.parse(main, 0);
        parser
    }

    fn parse(&mut self, file: FileId, depth: usize) {
        let text = &self.files.sources[file].text;
        if let Some((bytes, error)) = other_language(text) {
            self.files.is_whole = false;
            return self.files.report.push(error.at(Span::new(file, bytes)));
        }
        let tree = syntax::parse(file, text, Keyword::is_declaration, self.files.report);
        let paths: Vec<_> = tree.lines.iter().map(|line| import_path(line, text)).collect();
        let position = self.trees.len();
        self.trees.push(tree);
        for (line, path) in paths.into_iter().enumerate() {
            self.lines.push((position, line));
            match path {
                None => {}
                Some(None) => self.files.is_whole = false,
                Some(Some(path)) if depth == DEEPEST_IMPORT => {
                    self.files.is_whole = false;
                    self.files.report.push(FileError::DeepImports.at(path.span));
                }
                Some(Some(path)) => {
                    let first = self.trees.len();
                    for found in self.files.imported(Spanned::new(&path.value, path.span)) {
                        if let Some(file) = self.files.mist(found, path.span) {
                            self.parse(file, depth + 1);
                        }
                    }
                    let whole =
                        |tree: &Tree| Span::new(tree.file, 0..self.files.sources[tree.file].text.len());
                    self.imported.insert(path.span, self.trees[first..].iter().map(whole).collect());
                }
            }
        }
    }
}

/// What shows a text to be a city's JSON, or a script for the builder.
pub fn other_language(text: &str) -> Option<(Range<usize>, FileError)> {
    let start = text.len() - text.trim_start().len();
    if text[start..].strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return Some((start..start + 1, FileError::JsonAsMist));
    }
    let starts_line = |&(at, _): &(usize, &str)| at == 0 || text[..at].ends_with('\n');
    let (at, word) = text.match_indices("const ").find(starts_line).filter(|_| text.contains(");"))?;
    Some((at..at + word.len() - 1, FileError::ScriptAsMist))
}

/// For an import, its path if that can be read. Its errors are reported when the whole game is bound.
fn import_path(line: &Line, text: &str) -> Option<Option<Spanned<String>>> {
    // A misspelt `import` is followed too, or all that it declares would be missed.
    let [Part::Token { token: first, .. }, rest @ ..] = &line.parts[..] else { return None };
    let text_follows =
        matches!(rest.first(), Some(Part::Token { token, .. }) if token.kind == TokenKind::Text);
    if first.text(text) != Keyword::Import.word() && !text_follows {
        return None;
    }
    let statements = Binder::new(text, &Definitions::default(), &mut Bound::default()).top_level(line);
    let import = statements.iter().find(|statement| statement.keyword == Keyword::Import)?;
    Some(import.get(key::Path).map(|path| Spanned::new(path.value.clone(), path.span)))
}
