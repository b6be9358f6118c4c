//! The uses of named values, of parameters, and of the stamps and cutscenes that have them.

use super::cursor::composed;
use super::{Binder, Expected, Link, Reference};
use crate::ast::error::{DefinitionError, KeywordError};
use crate::ast::values::{Argument, Constant, Name, NameKind, Type};
use crate::ast::{Entry, Field, Keyword, Statement, Value, key};
use crate::diagnostic::quoted;
use crate::source::Spanned;

impl<'a> Binder<'a> {
    fn argument_named(&self, word: &str) -> Option<&Argument> {
        let word = (!self.scope.is_empty()).then(|| composed(word))?;
        self.scope.iter().find(|argument| argument.parameter.value == word)
    }

    /// What a word stands for. The inner `None` is a `let` with an error.
    fn value_named(&self, word: &str) -> Option<Option<&Constant>> {
        match self.argument_named(word) {
            Some(argument) => Some(Some(&argument.value)),
            None => Some(self.definitions.value(self.definitions.get(NameKind::Value, word)?)),
        }
    }

    /// Those of the parameters that can be seen, and of all named values.
    pub(in crate::ast) fn value_names(&self) -> impl Iterator<Item = &str> {
        let parameters = self.scope.iter().map(|argument| argument.parameter.value.as_str());
        parameters.chain(self.definitions.names(NameKind::Value))
    }

    /// The type of the value that the next word names.
    pub(in crate::ast) fn type_ahead(&self) -> Option<Type> {
        Some(self.value_named(self.keyword_ahead()?)??.type_of())
    }

    /// Whether a word names a value of a type, or one whose error hides its type.
    pub(in crate::ast) fn is_value(&self, word: &str, wanted: Type) -> bool {
        self.value_named(word)
            .is_some_and(|value| value.map_or(wanted.can_be_named(), |own| own.type_of() == wanted))
    }

    /// Whether such a value comes next, where an option could come too.
    pub(in crate::ast) fn value_follows(&self, wanted: Type) -> bool {
        self.keyword_ahead().is_some_and(|word| self.is_value(word, wanted))
            && self.option_ahead().is_none()
            && self.parameter_ahead().is_none()
    }

    pub(in crate::ast) fn could_take_value(&mut self, wanted: Type) {
        if self.is_at_cursor() {
            let mut names: Vec<_> =
                self.value_names().filter(|name| self.is_value(name, wanted)).map(String::from).collect();
            names.sort();
            self.could_take(|| names.into_iter().map(|name| Expected::Value(name, wanted)));
        }
    }

    /// Takes the next word if it names a value of a type. The inner `None` is an error that is reported elsewhere.
    pub(in crate::ast) fn take_value(&mut self, wanted: Type) -> Option<Option<Constant>> {
        self.could_take_value(wanted);
        self.keyword_ahead().filter(|word| self.is_value(word, wanted))?;
        Some(self.use_value())
    }

    /// Takes the next word, which names a value.
    pub(in crate::ast) fn use_value(&mut self) -> Option<Constant> {
        let name = self.expect_name("a name")?;
        let found = self.value_named(&name.value).flatten();
        let bytes = match found {
            Some(Constant::Text(text)) => text.len(),
            Some(Constant::Team(team)) => team.size(),
            Some(Constant::Person(path)) => path.iter().map(|name| name.value.len()).sum(),
            Some(Constant::Place(place)) => place.span.bytes().len(),
            Some(Constant::Name(_, name)) => name.value.len(),
            _ => 0,
        };
        let value = found.filter(|_| self.definitions.spend(bytes, name.span).is_some()).cloned();
        let span = name.span;
        match self.argument_named(&name.value).map(|argument| argument.parameter.span) {
            Some(declaration) => self.bound.links.push(Link { name: span, declaration }),
            None => self.bound.references.push(Reference { kind: NameKind::Value, name }),
        }
        value.or_else(|| {
            self.bound.holes.push(span);
            self.give_up()
        })
    }

    /// The value of the parameter that the next word names, even if a dot follows.
    pub(in crate::ast) fn argument_ahead(&self) -> Option<&Constant> {
        Some(&self.argument_named(self.word_at(0)?)?.value)
    }

    /// Reports a word that is no value of the type wanted, if it is another value or nearly the name of one.
    pub(in crate::ast) fn misnamed_value(&mut self, wanted: Type, what: &'static str) -> bool {
        let Some(word) = self.keyword_ahead() else { return false };
        let unspaced = word.match_indices('-').find(|&(at, _)| self.is_value(&word[..at], Type::Number));
        let error = if let Some(found) = self.type_ahead().filter(|_| self.option_ahead().is_none()) {
            DefinitionError::WrongType { name: word.into(), found, what }
        } else if let Some((at, _)) = unspaced.filter(|_| wanted == Type::Number) {
            DefinitionError::UnspacedMinus {
                spaced: format!("{} - {}", &word[..at], word[at + 1..].replace('-', " - ")),
            }
        } else if let Some(guess) =
            self.suggester().nearest(word, self.value_names()).filter(|_| self.option_ahead().is_none())
        {
            DefinitionError::UnknownValue { name: word.into(), guess: guess.of_own_name() }
        } else {
            return false;
        };
        let span = self.next_span();
        self.advance();
        self.derail::<()>(span, error);
        true
    }

    /// From here on the statement takes the parameters of a stamp or a cutscene as options.
    pub(in crate::ast) fn call(&mut self, kind: NameKind, name: &Name) {
        self.frame.callee = self.definitions.get(kind, &name.value);
        if kind == NameKind::Cutscene && self.frame.callee.is_none() {
            self.give_up::<()>();
        }
    }

    /// Whether an error hides the parameters that a statement's block would use.
    pub(super) fn has_unknown_parameters(&self, statement: &Statement) -> bool {
        let is_untyped = |parameter: &Statement| parameter.value(key::Type).is_none();
        statement.keyword == Keyword::Play && self.frame.callee.is_none()
            || statement.value(key::Parameters).is_some_and(|all| all.iter().any(is_untyped))
    }

    pub(super) fn callee_parameters(&self) -> &'a [Statement] {
        self.frame.callee.map_or(&[], |callee| self.definitions.parameters(callee))
    }

    /// The parameter of the present statement's stamp or cutscene that comes next.
    pub(in crate::ast) fn parameter_ahead(&self) -> Option<&'a Statement> {
        let word = composed(self.frame.callee.and_then(|_| self.keyword_ahead())?);
        self.callee_parameters().iter().find(|own| own.name().is_some_and(|name| name.value == word))
    }

    /// Makes the parameters of the definition that is being bound visible, unless it has arguments for them.
    pub(in crate::ast) fn declare(&mut self, arguments: impl IntoIterator<Item = Argument>) {
        if !self.is_instance {
            self.is_template = true;
            self.scope.extend(arguments);
        }
    }

    /// Gives a whole statement the expansion of the stamp or the cutscene that it uses.
    pub(super) fn expand(&mut self, statement: &mut Statement, misread: bool) {
        let is_play = statement.keyword == Keyword::Play;
        if !is_play && self.callee_parameters().is_empty() {
            return;
        }
        let arguments = if misread { None } else { self.arguments_of(statement) };
        if self.is_template {
            return;
        }
        let instance = self.frame.callee.zip(arguments).and_then(|(callee, arguments)| {
            self.definitions.instance(callee, arguments, statement.head, self.depth)
        });
        let Some((expansion, found)) = instance else { return self.bound.holes.push(statement.head) };
        if !found.holes.is_empty() || !found.is_sound() {
            self.bound.holes.push(statement.head);
        }
        let label = Statement::use_label(is_play);
        self.bound
            .diagnostics
            .extend(found.diagnostics.into_iter().map(|found| found.related(statement.head, label)));
        statement.expansion = Some(expansion.into());
    }

    /// One for each parameter that needs one.
    fn arguments_of(&mut self, statement: &Statement) -> Option<Vec<Argument>> {
        let is_hole =
            |field| statement.entries.iter().any(|entry| entry.field == field && entry.value.is_none());
        if is_hole(Field::Argument) {
            return None;
        }
        let (mut arguments, mut missing) = (Vec::new(), Vec::new());
        for parameter in self.callee_parameters() {
            let name = parameter.name()?;
            let mut given =
                statement.all(key::Argument).filter(|given| given.value.parameter.span == name.span);
            let first = given.next();
            if let Some((first, second)) = first.zip(given.next()) {
                self.report(
                    second.span,
                    KeywordError::Repeated { what: quoted(&name.value), first: first.span },
                );
            }
            match first.map(|given| &given.value.value).or(parameter.value(key::Default)) {
                Some(value) => arguments.push(Argument { parameter: name.clone(), value: value.clone() }),
                None if parameter.has(Field::Default) => return None,
                // It is reported once, as unused.
                None if self.frame.callee.is_some_and(|own| self.definitions.ignores(own, name.span)) => {}
                None => missing
                    .push(Spanned::new((name.value.clone(), *parameter.value(key::Type)?), parameter.span)),
            }
        }
        if missing.is_empty() {
            return Some(arguments);
        }
        self.report(statement.head, DefinitionError::MissingArguments(missing));
        None
    }

    /// Reads `like CHARACTER`, or takes someone's own name for one. Says whether they are one.
    pub(super) fn character(&mut self, statement: &mut Statement) -> bool {
        let start = self.next_span();
        if self.take_word("like") {
            let entry = self.entry(Field::OfCharacter, start);
            statement.entries.push(entry);
            return true;
        }
        let is_character = |name: &&Name| self.definitions.get(NameKind::Character, &name.value).is_some();
        let Some(name) = statement.value(key::Name).filter(is_character).cloned() else { return false };
        self.bound.references.push(Reference { kind: NameKind::Character, name: name.clone() });
        let (span, value) = (name.span, Some(Value::OfCharacter(name)));
        statement.entries.push(Entry { field: Field::OfCharacter, span, value });
        true
    }
}
