//! What there is to know about the word or the place under the pointer.

use std::collections::BTreeMap;

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};

use super::navigation::Symbol;
use crate::ast::values::Constant;
use crate::ast::{Field, Keyword, Statement, Word, key, sets};
use crate::check;
use crate::diagnostic::{all_of, counted};
use crate::lookup::Article;
use crate::lsp::view::View;
use crate::source::Span;

/// More than this of one kind are counted, and not named.
const MOST_NAMED: usize = 8;
/// How much of a definition is shown.
const MOST_LINES: usize = 20;

pub fn hover(view: &View, cursor: Span) -> Option<Hover> {
    let token = view.token_at(cursor)?.span;
    let sections = of_word(view, token)
        .map_or_else(|| [of_name(view, cursor), of_place(view, token)], |word| [Some(word), None]);
    let value = sections.into_iter().flatten().reduce(|all, section| format!("{all}\n\n---\n\n{section}"))?;
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value }),
        range: Some(view.range(token)),
    })
}

fn of_word(view: &View, token: Span) -> Option<String> {
    let found = view.game.words.binary_search_by_key(&token, |&(span, _)| span).ok()?;
    let article = match view.game.words[found].1 {
        Word::Statement(keyword) => Article::of_statement(keyword),
        Word::Option(field) => Article::of_option(field),
        Word::Catalog(catalog, key) => Article::of_catalog(catalog, key),
        Word::Code(code) => Article::of_code(code),
        Word::Joint | Word::Choice => return None,
    };
    Some(article.to_markdown())
}

fn of_name(view: &View, cursor: Span) -> Option<String> {
    let symbol = Symbol::at(view, cursor)?;
    let statement = view.around(*symbol.targets(view).first()?).pop()?;
    let mut sections = vec![code_block("mist", view.game.sources.text(statement.head))];
    match statement.keyword {
        Keyword::Let => {
            if let Some(Constant::Number(Some(number))) = statement.value(key::Constant) {
                sections.push(format!("It is {number}."));
            }
        }
        Keyword::Character | Keyword::Cutscene => {
            let lines: Vec<_> = view.game.sources.text(statement.span).lines().take(MOST_LINES).collect();
            sections = vec![code_block("mist", &lines.join("\n"))];
        }
        Keyword::Step | Keyword::Flag => {
            sections.extend(statement.value(key::Goal).map(|goal| code_block("text", goal)));
            sections.push(relations_of(view, &symbol));
        }
        Keyword::Zone => {
            let lines: Vec<_> =
                statement.content.iter().map(|line| view.game.sources.text(line.span)).collect();
            sections.push(code_block("mist", &lines.join("\n")));
        }
        keyword if sets::MAPS.has(keyword) => {
            let (_, map) =
                view.maps().find(|(name, _)| statement.name().is_some_and(|own| own.value == **name))?;
            let region = map.region.map(|at| format!(", at {at} on the region")).unwrap_or_default();
            sections.push(format!(
                "{} with {}{region}. Its spawn is {}.",
                map.size,
                counted(map.doors.len(), "door"),
                map.spawn
            ));
        }
        _ if symbol.declarations.contains(&symbol.word) => {
            sections.extend(statement.span_of(Field::At).and_then(|at| of_place(view, at.after())))
        }
        _ => {}
    }
    Some(sections.join("\n\n"))
}

/// What a statement has to do with a step, in the order that a hover lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    CompletedBy,
    Opens,
    Brings,
    Unlocks,
    Ends,
    CheckedBy,
    PassedTo,
}

impl Relation {
    fn label(self) -> &'static str {
        match self {
            Self::CompletedBy => "Completed by",
            Self::Opens => "Opens",
            Self::Brings => "Brings",
            Self::Unlocks => "Unlocks",
            Self::Ends => "Ends",
            Self::CheckedBy => "Checked by",
            Self::PassedTo => "Passed to",
        }
    }
}

/// Who completes a step, and what it opens and ends.
fn relations_of(view: &View, step: &Symbol) -> String {
    let mut related: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &name in &step.uses {
        let around = view.around(name);
        let Some((statement, entry)) = around.last().and_then(|last| Some((last, last.entry_at(name)?)))
        else {
            continue;
        };
        let relation = match (statement.keyword, entry.field) {
            (Keyword::Complete, _) | (_, Field::Completes) => Relation::CompletedBy,
            (Keyword::Gate | Keyword::Quest, _) | (_, Field::Gate) => Relation::Opens,
            (_, Field::After) => Relation::Brings,
            (_, Field::Requires) => Relation::Unlocks,
            (_, Field::Until) => Relation::Ends,
            (_, Field::Argument) => Relation::PassedTo,
            _ => Relation::CheckedBy,
        };
        related.entry(relation).or_default().push(describe(&around));
    }
    if !related.contains_key(&Relation::PassedTo) {
        related.entry(Relation::CompletedBy).or_default();
    }
    let line = |(relation, mut names): (Relation, Vec<String>)| {
        let more = names.len().saturating_sub(MOST_NAMED);
        names.truncate(MOST_NAMED);
        if more > 0 {
            names.push(counted(more, "other"));
        } else if names.is_empty() {
            names.push("nobody".into());
        }
        format!("- {} {}", relation.label(), all_of(names))
    };
    related.into_iter().map(line).collect::<Vec<_>>().join("\n")
}

/// "`person ann` in `town`", for the innermost statement that is no action.
fn describe(around: &[&Statement]) -> String {
    let named = |own: &Statement| {
        if let Some(stamp) = own.value(key::OfStamp) {
            return format!("`{}`", stamp.value);
        }
        own.name().map_or(format!("`{}`", own.keyword.word()), |name| {
            format!("`{} {}`", own.keyword.word(), name.value)
        })
    };
    let owner = around.iter().skip(1).rfind(|own| sets::PLACED.and(&[Keyword::Exit]).has(own.keyword));
    owner.into_iter().chain(around.first()).map(|own| named(own)).collect::<Vec<_>>().join(" in ")
}

fn of_place(view: &View, token: Span) -> Option<String> {
    let mut copies = view.game.origins.places.iter().filter(|place| place.span.contains(token));
    let place = copies.next()?;
    let (map, name) = (view.game.city.maps.get(place.map)?, view.game.labels.maps.get(place.map)?);
    let is_copy = copies.any(|other| (other.map, other.bounds) != (place.map, place.bounds));
    let rows = check::excerpt(map, place.bounds.middle(), &[]).join("\n");
    Some(format!(
        "**{}** in `{name}`{}\n\n{}",
        place.bounds,
        if is_copy { ", in the first copy of this stamp" } else { "" },
        code_block("text", &rows)
    ))
}

/// Its fence is longer than any in the text, so that an author's words stay text.
fn code_block(language: &str, text: &str) -> String {
    let fence =
        "`".repeat(text.split(|character| character != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}
