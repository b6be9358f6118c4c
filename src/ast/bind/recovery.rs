//! What to say of a word that the vocabulary does not have here, and how to go on after it.

use super::Binder;
use super::cursor::composed;
use crate::ast::error::{FormError, KeywordError};
use crate::ast::values::NameKind;
use crate::ast::vocabulary::{Keywords, sets, synonyms};
use crate::ast::{Context, Field, Keyword, Statement};
use crate::catalog::Catalog;
use crate::diagnostic::{Mistake, Suggestion};
use crate::source::Span;
use crate::syntax::{Block, Part, TokenKind};

impl<'a> Binder<'a> {
    /// Reports a line that starts with no statement of its block, and reads it as the nearest one.
    pub(super) fn unknown_statement(
        &mut self,
        context: Context,
        owner: Option<&mut Statement>,
    ) -> Option<Statement> {
        let (span, found) = self.describe_next();
        let Some(word) = self.word_at(0) else {
            if self.next_is(TokenKind::Row) {
                self.report(span, KeywordError::Misplaced(Keyword::Row));
            } else {
                self.report(span, FormError::NoStatement { found });
            }
            self.skip_line();
            return None;
        };
        let options = if owner.is_some() { self.frame.takes } else { Keywords::NONE };
        let guess = self.guess_word(word, context, options);
        // In a map, a lone `say` has more likely strayed from someone than from a cutscene.
        let is_strayed_option = context == Context::Map && Field::option(word, sets::THINGS).is_some();
        let is_synonym = |keyword: &Keyword| {
            keyword.yields()
                && synonyms(word).iter().any(|&own| guess.as_ref().is_some_and(|guess| guess.best() == own))
        };
        let known_elsewhere = Keyword::named(word)
            .filter(|keyword| !is_strayed_option && !is_synonym(keyword))
            .map(KeywordError::Misplaced)
            .or_else(|| {
                let on = Self::statements_taking(word)?;
                Some(KeywordError::MisplacedOption {
                    word: word.into(),
                    here: owner.as_ref().map(|owner| owner.keyword),
                    on,
                })
            });
        let place_follows = self.kind_at(1) == Some(TokenKind::Pair) || self.word_at(1) == Some("at");
        // A place cannot follow a keyword that takes arguments first: `hedge at 2,2` is no `ledge`.
        let takes_no_place = |word| {
            Keyword::named(word)
                .is_some_and(|keyword| keyword.is_brush() && !keyword.row().arguments.is_empty())
        };
        let is_like_stamp = guess.as_ref().map_or(place_follows, |guess| {
            self.is_stamp(guess.best()) || place_follows && takes_no_place(guess.best())
        });
        match (known_elsewhere, guess) {
            (Some(misplaced), guess) if guess.as_ref().is_none_or(|guess| !guess.certain) => {
                self.report(span, misplaced)
            }
            // Whether a name is a stamp's is for name resolution to say.
            _ if is_like_stamp && matches!(context, Context::Map | Context::Key) => {
                return Some(self.statement_of(Keyword::UseStamp, context));
            }
            (_, Some(guess)) if guess.only().is_some() => return self.read_as(guess, context, owner),
            (_, guess) => {
                self.report(span, KeywordError::UnknownStatement { word: word.into(), context, guess })
            }
        }
        self.skip_line();
        None
    }

    /// Reads on as if the next word were the guess. If that fails too, the guess is in doubt.
    fn read_as(
        &mut self,
        mut guess: Suggestion,
        context: Context,
        owner: Option<&mut Statement>,
    ) -> Option<Statement> {
        let (span, word) = (self.next_span(), self.word_at(0).unwrap_or_default());
        let reported = self.bound.diagnostics.len();
        let statement = match (Field::option(guess.best(), self.frame.takes), owner) {
            (Some(field), Some(owner)) => {
                self.advance();
                self.option(owner, field, span);
                self.option_line(owner);
                None
            }
            _ => Keyword::named(guess.best()).map(|keyword| self.statement_of(keyword, context)),
        };
        if self.cursor.derailed {
            self.bound.diagnostics.truncate(reported);
            guess.certain = false;
        }
        let error = KeywordError::UnknownStatement { word: word.into(), context, guess: Some(guess) };
        self.bound.diagnostics.push(error.at(span));
        statement
    }

    /// In a zone or a team any word may be a species, so a typo in an option needs a second look.
    pub(super) fn is_misspelt_option(&self, context: Context) -> bool {
        let is_typo = |word| {
            Catalog::Species.find(word).is_none()
                && self.type_ahead().is_none()
                && self.guess_word(word, context, self.frame.takes).is_some()
        };
        let level_follows = matches!(self.kind_at(1), Some(TokenKind::Number | TokenKind::Range));
        context == Context::Zone && !level_follows && self.word_at(0).is_some_and(is_typo)
    }

    /// The nearest of the statements of a block and the options of some statements.
    pub(in crate::ast) fn guess_word(
        &self,
        word: &str,
        context: Context,
        options_of: Keywords,
    ) -> Option<Suggestion> {
        let statements =
            Keyword::all().iter().filter(|keyword| keyword.stands_in(context)).map(|keyword| keyword.word());
        let known: Vec<_> = Field::options(options_of).map(Field::word).chain(statements).collect();
        if let Some(synonym) = synonyms(word).iter().find(|synonym| known.contains(synonym)) {
            return Some(Suggestion::synonym(word, synonym));
        }
        let stamps = self
            .definitions
            .names(NameKind::Stamp)
            .filter(|_| matches!(context, Context::Map | Context::Key));
        let guess =
            self.suggester().nearest(word, known.into_iter().chain(stamps).chain(self.parameter_names()))?;
        // There is so much furniture that most words are somewhat like a piece of it.
        if !guess.certain && Keyword::named(guess.best()).is_some_and(|best| sets::FURNITURE.has(best)) {
            return None;
        }
        // A stamp still to be written, such as `well`, must not become a wall that nobody sees.
        let is_unseen = guess.best() == Keyword::Wall.word();
        let guess = guess.doubted_if(is_unseen);
        // `house_b at 2,2` may put down a stamp that is still to be written.
        let place_follows = self.kind_at(1) == Some(TokenKind::Pair) || self.word_at(1) == Some("at");
        let may_be_stamp = context == Context::Key || context == Context::Map && place_follows;
        Some(if may_be_stamp { guess.of_own_name() } else { guess })
    }

    fn parameter_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.callee_parameters().iter().filter_map(|parameter| Some(parameter.name()?.value.as_str()))
    }

    fn statements_taking(word: &str) -> Option<Keywords> {
        Field::ALL
            .iter()
            .filter(|field| field.word() == word)
            .map(|field| field.row().on)
            .reduce(Keywords::union)
    }

    /// Reports whatever stands where an option should, and goes on at the next thing that makes sense.
    pub(super) fn unknown_option(&mut self, statement: &mut Statement) {
        let (span, found) = self.describe_next();
        let of = statement.keyword;
        let Some(word) = self.word_at(0).filter(|_| !self.cursor.derailed) else {
            if self.next_is(TokenKind::Comma) && matches!(of, Keyword::Wildlife | Keyword::Member) {
                self.advance();
                self.report(
                    span,
                    FormError::CommaBetweenLines { ends_line: self.at_end() || self.next_continues() },
                );
                return self.postpone_rest();
            }
            let kind = self.kind_at(0);
            self.derail::<()>(span, FormError::Unexpected { found, kind, of });
            return self.skip_to_option();
        };
        let guess = self.guess_word(word, Context::Nothing, self.frame.takes);
        let certain = guess.as_ref().is_some_and(|guess| guess.certain);
        let stands_alone = self.kind_at(1).is_none_or(|_| {
            self.word_at(1).is_some_and(|next| Field::option(next, self.frame.takes).is_some())
        });
        let error = if let Some(after) = phrase_of(word) {
            KeywordError::OutsideItsPhrase { word: word.into(), after }
        } else if sets::BARE_PLACE.has(of)
            && self.lacks_place(statement)
            && stands_alone
            && self.word_at(1) != Some("at")
            && !certain
        {
            self.report(span, KeywordError::MissingAt { of });
            return self.option(statement, Field::At, span);
        } else if let Some(on) = Self::statements_taking(word).filter(|_| !certain) {
            KeywordError::MisplacedOption { word: word.into(), here: Some(of), on }
        } else if !certain && self.starts_next_statement() {
            self.report(span, FormError::RunOn { word: word.into() });
            return self.postpone_rest();
        } else if let Some(keyword) = Keyword::named(word).filter(|_| !certain) {
            KeywordError::Misplaced(keyword)
        } else {
            return self.misspelt_option(statement, word, span, guess);
        };
        self.derail::<()>(span, error);
        self.skip_to_option();
    }

    fn starts_next_statement(&self) -> bool {
        let context = self.cursor.context;
        let is_species = || self.word_at(0).and_then(|word| Catalog::Species.find(word)).is_some();
        self.statement_ahead(context).is_some()
            && (!matches!(context, Context::Zone | Context::Team) || is_species())
    }

    fn misspelt_option(
        &mut self,
        statement: &mut Statement,
        word: &str,
        span: Span,
        mut guess: Option<Suggestion>,
    ) {
        let reported = self.bound.diagnostics.len();
        let field =
            guess.as_ref().and_then(Suggestion::only).and_then(|best| Field::option(best, self.frame.takes));
        self.advance();
        if let Some(field) = field {
            self.option(statement, field, span);
        }
        if field.is_none() || self.bound.diagnostics.len() > reported {
            self.bound.diagnostics.truncate(reported);
            guess.iter_mut().for_each(|guess| guess.certain = false);
            self.cursor.derailed = true;
        }
        let error = KeywordError::UnknownOption {
            word: word.into(),
            of: statement.keyword,
            takes: self
                .parameter_names()
                .map(String::from)
                .chain(Field::options(self.frame.takes).map(|option| option.word().into()))
                .collect(),
            guess,
        };
        self.bound.diagnostics.push(error.at(span));
    }

    fn skip_to_option(&mut self) {
        self.skip_part();
        while !self.at_end() && !self.next_is_block() && self.option_ahead().is_none() {
            self.skip_part();
        }
    }

    pub(super) fn skip_line(&mut self) {
        while !self.at_end() {
            self.skip_part();
        }
    }

    /// Passes over a part, and remembers the word after it if that might have been declared here.
    fn skip_part(&mut self) {
        let declares =
            self.word_at(0).is_some_and(|word| Self::statements_taking(word).is_none() || word == "as");
        self.bound.lost_names.extend(self.word_at(1).filter(|_| declares).map(composed));
        if let Some(Part::Block(block)) = self.advance() {
            self.skip_block(block);
        }
    }

    pub(super) fn skip_block(&mut self, block: &'a Block) {
        block.lines.iter().for_each(|line| self.each_statement(line, Context::Nothing, Self::skip_line));
    }
}

/// What a word that is no option of its own must directly follow.
fn phrase_of(word: &str) -> Option<&'static str> {
    match word {
        "loop" | "run" | "pause" => Some("the stops of a `patrol`"),
        "width" => Some("a line, such as `4,15 -> 19,15`"),
        "platforms" => Some("the url of a `backdrop`"),
        _ => None,
    }
}
