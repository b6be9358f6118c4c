//! What could be written at the cursor.

mod names;
mod paths;
mod snippet;

use std::collections::HashSet;

use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionTextEdit, Documentation, InsertTextFormat,
    MarkupContent, MarkupKind, TextEdit,
};

use super::probe::Probe;
use crate::ast::values::NameKind;
use crate::ast::{Context, Expected, Field, Keyword, Keywords, Statement, key, sets};
use crate::catalog::{Catalog, Item, Species, fold};
use crate::diagnostic::Code;
use crate::lsp::view::View;
use crate::source::Span;

/// One thing that could be written.
struct Offer {
    label: String,
    kind: Kind,
    detail: String,
    doc: &'static str,
    /// What is written, if that is more than the label.
    text: Option<String>,
    snippet: Option<String>,
}

impl Offer {
    fn new(label: impl Into<String>, kind: Kind, detail: impl Into<String>) -> Self {
        Self { label: label.into(), kind, detail: detail.into(), doc: "", text: None, snippet: None }
    }

    fn of_keyword(word: &str, usage: String, kind: Kind, doc: &'static str) -> Self {
        Self { doc, snippet: Some(snippet::of_usage(&usage)), ..Self::new(word, kind, usage) }
    }
}

pub fn complete(view: &View, cursor: Span, takes_snippets: bool) -> Vec<CompletionItem> {
    let of_words = || {
        let probe = Probe::at(view, cursor)?;
        let around = probe.around();
        Some((
            probe.word,
            probe.expected.iter().flat_map(|expected| offers(view, &around, probe.word, expected)).collect(),
        ))
    };
    let Some((replaced, offers)): Option<(_, Vec<_>)> = paths::at(view, cursor).or_else(of_words) else {
        return Vec::new();
    };
    // Changing a word within a statement must not bring a second set of arguments.
    let ends_statement = view.text()[replaced.bytes().end..]
        .trim_start_matches([' ', '\t'])
        .chars()
        .next()
        .is_none_or(|next| "\r\n;}/".contains(next));
    let (range, mut seen) = (view.range(replaced), HashSet::new());
    // A snippet's placeholder stands for any of them, and the client would keep only those that look like it.
    let typed = view.game.sources.text(replaced);
    let is_unfilled =
        snippet::is_placeholder(typed) && !offers.iter().any(|offer: &Offer| offer.label.starts_with(typed));
    let item = |(position, offer): (usize, Offer)| {
        let snippet = offer.snippet.filter(|_| takes_snippets && ends_statement);
        CompletionItem {
            kind: Some(offer.kind),
            detail: Some(offer.detail).filter(|detail| !detail.is_empty()),
            documentation: (!offer.doc.is_empty()).then(|| {
                Documentation::MarkupContent(MarkupContent {
                    kind: MarkupKind::Markdown,
                    value: offer.doc.trim().into(),
                })
            }),
            filter_text: is_unfilled.then(|| typed.into()),
            sort_text: Some(format!("{position:04}")),
            insert_text_format: snippet.is_some().then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(
                range,
                snippet.or(offer.text).unwrap_or_else(|| offer.label.clone()),
            ))),
            label: offer.label,
            ..CompletionItem::default()
        }
    };
    offers
        .into_iter()
        .filter(|offer: &Offer| seen.insert((offer.label.clone(), offer.detail.clone())))
        .enumerate()
        .map(item)
        .collect()
}

/// `around` has the statements that the `word` is in, outermost first.
fn offers(view: &View, around: &[&Statement], word: Span, expected: &Expected) -> Vec<Offer> {
    let is_on_a_tile = around.last().is_some_and(|statement| sets::ON_A_TILE.has(statement.keyword));
    let stamps = || names::declared(view, NameKind::Stamp);
    match *expected {
        Expected::Statement(context) => {
            let own = Keyword::all().iter().filter(|keyword| keyword.stands_in(context)).map(|&keyword| {
                let usage =
                    if context == Context::Key { keyword.usage_without_place() } else { keyword.usage() };
                Offer::of_keyword(keyword.word(), usage, Kind::KEYWORD, keyword.row().doc)
            });
            own.chain(matches!(context, Context::Map | Context::Key).then(stamps).into_iter().flatten())
                .collect()
        }
        Expected::Option { of, ref given } => options(of, given).collect(),
        Expected::Joint("and" | "all") if is_on_a_tile => Vec::new(),
        Expected::Joint(joint) => vec![Offer::new(joint, Kind::KEYWORD, "")],
        Expected::Choice(choice) => vec![Offer::new(choice, Kind::ENUM_MEMBER, "")],
        Expected::Catalog(catalog) => of_catalog(catalog, around.last().copied(), word),
        Expected::Name(kind) => names::declared(view, kind),
        Expected::Value(ref name, of) => vec![Offer::new(name, Kind::CONSTANT, of.word())],
        Expected::Parameter(ref name, of) => {
            let usage = format!("{name} {}", of.word().to_uppercase());
            vec![Offer::of_keyword(name, usage, Kind::PROPERTY, "")]
        }
        Expected::Place(ref path) => names::places(view, around, word, path),
        Expected::BarePlace => {
            let with_at = |offer: Offer| Offer {
                text: (!offer.label.contains('.')).then(|| format!("at {}", offer.label)),
                ..offer
            };
            names::places(view, around, word, &[]).into_iter().map(with_at).collect()
        }
        Expected::Person(ref path) => names::people(view, around, path),
        Expected::Brush => {
            let has_trees = around.iter().any(|statement| statement.keyword == Keyword::Border);
            let brushes = sets::ONE_TILE_BRUSHES.union(if has_trees { sets::TREES } else { Keywords::NONE });
            let offer = |brush: Keyword| {
                Offer::of_keyword(brush.word(), brush.usage_without_place(), Kind::KEYWORD, brush.row().doc)
            };
            brushes.iter().map(offer).chain(stamps()).collect()
        }
        Expected::Code => {
            let codes = Code::ALL.iter().filter(|code| !code.leaves_hole());
            codes
                .map(|code| Offer {
                    doc: code.summary(),
                    ..Offer::new(code.name(), Kind::CONSTANT, code.severity().name())
                })
                .collect()
        }
    }
}

fn options(of: Keywords, given: &[Field]) -> impl Iterator<Item = Offer> {
    let open = Field::options(of).filter(|field| {
        field.row().repeats || !given.iter().any(|&other| other == *field || field.contradicts(other))
    });
    open.map(|field| Offer::of_keyword(field.word(), field.usage(), Kind::PROPERTY, field.row().doc))
}

/// Only what suits the statement: a member's own abilities, its own moves first, and items that can be held or sold.
fn of_catalog(catalog: Catalog, statement: Option<&Statement>, word: Span) -> Vec<Offer> {
    let species = statement.and_then(|statement| statement.value(key::Species));
    let field = statement.and_then(|statement| statement.entry_at(word.before())).map(|entry| entry.field);
    let offer = |key: &str, detail: &str| Offer::new(fold(key), Kind::VALUE, detail);
    match (catalog, species) {
        (Catalog::Species, _) => Species::all()
            .map(|own| {
                offer(own.key(), &format!("#{} {}", own.number(), own.types().collect::<Vec<_>>().join(", ")))
            })
            .collect(),
        (Catalog::Move, Some(species)) => {
            let own = species.learnset().map(|(key, level)| offer(key, &format!("level {level}")));
            let others = catalog.keys().iter().filter(|&&key| species.learnset().all(|(own, _)| own != key));
            own.chain(others.map(|key| offer(key, catalog.noun()))).collect()
        }
        (Catalog::Ability, Some(species)) => {
            species.abilities().map(|key| offer(key, catalog.noun())).collect()
        }
        (Catalog::Item, _) => {
            let suits = |item: &Item| {
                (item.can_be_held() || field != Some(Field::Held))
                    && (item.price().is_some() || field != Some(Field::Sells))
            };
            Item::all().filter(suits).map(|item| offer(item.key(), catalog.noun())).collect()
        }
        _ => catalog.keys().iter().map(|key| offer(key, catalog.noun())).collect(),
    }
}
