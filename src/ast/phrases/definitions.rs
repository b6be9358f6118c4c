//! Named values, parameters and arguments.

use super::sums::Sums;
use super::{areas, catalog, names, people, term, texts};
use crate::ast::error::{DefinitionError, KeywordError};
use crate::ast::values::{Anchor, Argument, Constant, Name, Place, Type};
use crate::ast::{Binder, Context, Field, Keyword, Keywords, Link, Statement, Value, key};
use crate::catalog::{Catalog, Dir};
use crate::diagnostic::quoted;
use crate::syntax::TokenKind;

const MOST_PARAMETERS: usize = 32;

/// A value of a known type.
fn constant(binder: &mut Binder, of: Type) -> Option<Constant> {
    Some(match of {
        Type::Number => Constant::Number(Sums::default().any(binder, "a number")?),
        Type::Text => Constant::Text(texts::pages(binder)?),
        Type::Team => Constant::Team(people::team(binder)?),
        Type::Direction => Constant::Direction(term::direction(binder)?),
        Type::Person => Constant::Person(names::who(binder)?),
        Type::Place => Constant::Place(areas::place(binder)?),
        Type::Catalog(catalog) => Constant::Catalog(catalog, catalog::of(binder, catalog)?),
        Type::Name(kind) => Constant::Name(kind, names::of(binder, kind)?),
    })
}

/// What a parameter is while its definition is checked by itself.
fn stand_in(of: Type, name: &Name) -> Option<Constant> {
    Some(match of {
        Type::Number => Constant::Number(None),
        Type::Text => Constant::Text(name.value.clone()),
        Type::Team => Constant::Team(Statement::new(Keyword::Team, name.span).into()),
        Type::Direction => Constant::Direction(Dir::default()),
        Type::Person => Constant::Person(vec![name.clone()]),
        Type::Place => Constant::Place(Place {
            anchor: Anchor::Named(vec![name.clone()]),
            offset: None,
            span: name.span,
        }),
        Type::Catalog(catalog) => Constant::Catalog(catalog, catalog.keys().first()?),
        Type::Name(kind) => Constant::Name(kind, name.clone()),
    })
}

/// The value of a `let`, whose first token says what type it is.
pub fn named(binder: &mut Binder) -> Option<Constant> {
    if binder.take_word("team") {
        return constant(binder, Type::Team);
    }
    let of = match binder.kind_at(0) {
        Some(TokenKind::Number | TokenKind::Plus | TokenKind::Minus) => Some(Type::Number),
        Some(TokenKind::Text) => Some(Type::Text),
        _ => binder.type_ahead(),
    };
    if let Some(of) = of {
        return constant(binder, of);
    }
    for of in [Type::Number, Type::Text] {
        binder.could_take_value(of);
    }
    if matches!(binder.kind_at(1), Some(TokenKind::Plus | TokenKind::Minus)) {
        return constant(binder, Type::Number);
    }
    let what = "a number, a text, a species, an item or `team`";
    let (catalog, key) = catalog::entry(binder, &[Catalog::Species, Catalog::Item], &[], what)?;
    Some(Constant::Catalog(catalog, key))
}

pub fn type_of(binder: &mut Binder) -> Option<Type> {
    term::choice(binder, Type::ALL.into_iter().map(|of| (of.word(), of))).or_else(|| binder.give_up())
}

/// `parameters` reads a default itself, since only it knows the type.
pub fn default(_: &mut Binder) -> Option<Constant> {
    None
}

pub fn parameters(binder: &mut Binder) -> Option<Vec<Statement>> {
    binder.take_word("takes");
    let parameter = |binder: &mut Binder| {
        Some(binder.within(Keyword::Parameter, Context::Nothing, |binder, parameter| {
            binder.arguments(parameter);
            let has_default = binder.kind_at(0).is_some_and(|kind| kind != TokenKind::Comma)
                && binder.word_at(0).and_then(|word| Field::option(word, Keyword::Stamp.takes())).is_none();
            if let Some(&of) = parameter.value(key::Type).filter(|_| has_default) {
                binder
                    .add_entry(parameter, Field::Default, |binder| constant(binder, of).map(Value::Default));
            }
        }))
    };
    let is_type = |_: &Binder, word: &str| Type::ALL.iter().any(|of| of.word() == word);
    let mut parameters = binder.separated(TokenKind::Comma, is_type, parameter);
    if let Some(excess) = parameters.get(MOST_PARAMETERS) {
        binder.report(excess.span, DefinitionError::TooManyParameters(MOST_PARAMETERS));
        parameters.truncate(MOST_PARAMETERS);
    }
    let mut stand_ins: Vec<Argument> = Vec::new();
    for (name, &of) in parameters.iter().filter_map(|own| own.name().zip(own.value(key::Type))) {
        if let Some(first) = stand_ins.iter().find(|other| other.parameter.value == name.value) {
            binder.report(
                name.span,
                KeywordError::Repeated { what: quoted(&name.value), first: first.parameter.span },
            );
        } else if Field::option(&name.value, options_of_uses(binder)).is_some() {
            binder.report(name.span, DefinitionError::ParameterIsOption { name: name.value.clone() });
        }
        stand_ins.extend(stand_in(of, name).map(|value| Argument { parameter: name.clone(), value }));
    }
    binder.declare(stand_ins);
    Some(parameters)
}

fn options_of_uses(binder: &Binder) -> Keywords {
    if binder.keyword() == Keyword::Stamp { Keyword::UseStamp.takes() } else { Keyword::Play.takes() }
}

pub fn argument(binder: &mut Binder) -> Option<Box<Argument>> {
    let declared = binder.parameter_ahead()?;
    let name = binder.expect_name("a parameter")?.span;
    let parameter = declared.name()?.clone();
    binder.bound.arguments.push(Link { name, declaration: parameter.span });
    let Some(&of) = declared.value(key::Type) else { return binder.give_up() };
    Some(Box::new(Argument { parameter, value: constant(binder, of)? }))
}

pub fn template(binder: &mut Binder) -> Option<Name> {
    binder.take_word("like");
    names::stamp(binder)
}
