//! One file of an analysed game, as a request sees it.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::Path;

use lsp_types::{Location, Position, Range, TextEdit, Uri, WorkspaceEdit};

use super::lines::Lines;
use super::workspace::Workspace;
use crate::analysis::Analysis;
use crate::ast::values::NameKind;
use crate::ast::{Keyword, Statement, key};
use crate::city::Map;
use crate::diagnostic::Edit;
use crate::source::{FileId, Span};
use crate::syntax::{Token, TokenKind, Tree};

pub struct View<'w> {
    pub workspace: &'w Workspace,
    pub main: &'w Path,
    pub game: &'w Analysis,
    pub file: FileId,
    /// For each file of the game.
    lines: Vec<OnceCell<Lines<'w>>>,
}

impl<'w> View<'w> {
    pub fn of(workspace: &'w Workspace, uri: &Uri) -> Option<Self> {
        let path = workspace.path_of(uri);
        let (main, game) = workspace.game_of(&path)?;
        Some(Self {
            file: game.analysis.sources.with_path(&path)?,
            ..Self::of_game(workspace, main, &game.analysis)
        })
    }

    /// Its file is the main one.
    pub fn of_game(workspace: &'w Workspace, main: &'w Path, game: &'w Analysis) -> Self {
        Self {
            workspace,
            main,
            game,
            file: FileId::default(),
            lines: game.sources.iter().map(|_| OnceCell::new()).collect(),
        }
    }

    /// Another file of the same game.
    pub fn turned_to(self, file: FileId) -> Self {
        Self { file, ..self }
    }

    pub fn text(&self) -> &'w str {
        &self.game.sources[self.file].text
    }

    pub fn tree(&self) -> Option<&'w Tree> {
        self.game.trees.iter().find(|tree| tree.file == self.file)
    }

    pub fn tokens(&self) -> &'w [Token] {
        self.tree().map_or(&[], |tree| &tree.tokens)
    }

    /// Those of the top level of this file.
    pub fn statements(&self) -> impl Iterator<Item = &'w Statement> {
        self.game.statements.iter().filter(|statement| statement.span.file == self.file)
    }

    /// The maps of the city, each with its name in the source.
    pub fn maps(&self) -> impl Iterator<Item = (&'w String, &'w Map)> {
        self.game.labels.maps.iter().zip(&self.game.city.maps)
    }

    /// The statements that hold a span, outermost first.
    pub fn around(&self, span: Span) -> Vec<&'w Statement> {
        Statement::around(&self.game.statements, span)
    }

    /// The statement that declares the name at a span.
    pub fn declarer(&self, name: Span) -> Option<&'w Statement> {
        self.around(name).into_iter().rfind(|own| own.names().any(|own| own.span == name))
    }

    /// The declaration of a game-wide name.
    pub fn declaration(&self, kind: NameKind, name: &str) -> Option<&'w Statement> {
        self.declarations(kind).find(|statement| statement.name().is_some_and(|own| own.value == name))
    }

    pub fn declarations(&self, kind: NameKind) -> impl Iterator<Item = &'w Statement> + use<'w> {
        let with_steps = self.game.statements.iter().flat_map(|outer| {
            [outer].into_iter().chain(outer.content.iter().filter(|_| outer.keyword == Keyword::Quest))
        });
        with_steps.filter(move |statement| statement.keyword.declares() == Some(kind))
    }

    /// The stamp or the cutscene that a statement uses.
    pub fn callee(&self, user: &Statement) -> Option<&'w Statement> {
        match user.value(key::OfStamp).or(user.value(key::Template)) {
            Some(stamp) => self.declaration(NameKind::Stamp, &stamp.value),
            None => self.declaration(NameKind::Cutscene, &user.value(key::OfCutscene)?.value),
        }
    }

    fn lines(&self, file: FileId) -> &Lines<'w> {
        self.lines[file.index()].get_or_init(|| Lines::new(&self.game.sources[file].text))
    }

    pub fn span(&self, range: Range) -> Span {
        Span::new(self.file, self.lines(self.file).bytes(range))
    }

    /// The empty span at a position.
    pub fn cursor(&self, position: Position) -> Span {
        self.span(Range::new(position, position))
    }

    /// The token that the cursor is in or touches. Of two it is the word.
    pub fn token_at(&self, cursor: Span) -> Option<Token> {
        let from = self.tokens().partition_point(|token| token.span.end < cursor.start);
        let touched = self.tokens()[from..].iter().take_while(|token| token.span.start <= cursor.start);
        touched.copied().min_by_key(|token| (token.kind != TokenKind::Word, token.kind == TokenKind::LineEnd))
    }

    pub fn range(&self, span: Span) -> Range {
        self.lines(span.file).range(span.bytes())
    }

    pub fn uri(&self, file: FileId) -> Option<Uri> {
        self.workspace.uri_of(self.game.sources[file].path.as_deref()?)
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        Some(Location::new(self.uri(span.file)?, self.range(span)))
    }

    #[expect(clippy::mutable_key_type, reason = "the protocol's type has this key")]
    pub fn edit(&self, edits: &[Edit]) -> WorkspaceEdit {
        let mut changes: HashMap<Uri, Vec<TextEdit>> = HashMap::new();
        for (Location { uri, range }, text) in
            edits.iter().filter_map(|edit| Some((self.location(edit.span)?, &edit.text)))
        {
            changes.entry(uri).or_default().push(TextEdit::new(range, text.clone()));
        }
        WorkspaceEdit::new(changes)
    }
}
