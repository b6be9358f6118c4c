//! How the statement or the option at the cursor is written.

use lsp_types::{Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation};

use super::probe::Probe;
use crate::ast::{Entry, Expected, Field, Statement, key};
use crate::lsp::view::View;
use crate::source::Span;

pub fn help(view: &View, cursor: Span) -> Option<SignatureHelp> {
    let probe = Probe::at(view, cursor)
        .filter(|probe| !probe.expected.iter().any(|next| matches!(next, Expected::Statement(_))))?;
    let (statement, word) = (*probe.around().last()?, probe.word.before());
    // A value that is still missing is a hole that ends before the cursor.
    let is_open = |entry: &&Entry| {
        entry.span.contains(word)
            || entry.value.is_none() && view.game.sources.text(entry.span.after().to(word)).trim().is_empty()
    };
    let entry = statement.entries.iter().filter(|entry| entry.span.start <= word.start).find(is_open);
    let field = entry.map(|entry| entry.field);
    if let Some(callee) = view.callee(statement).filter(|_| matches!(field, None | Some(Field::Argument)))
        && let Some(help) = of_definition(view, statement, callee, entry)
    {
        return Some(help);
    }
    let (parts, doc) = match field.filter(|field| !field.word().is_empty() && *field != Field::At) {
        Some(option) => {
            (vec![(option.word().into(), None), (option.row().usage.into(), field)], option.row().doc)
        }
        None => (statement.keyword.usage_parts(), statement.keyword.row().doc),
    };
    let active = field.or((!statement.has(Field::At)).then_some(Field::At))?;
    let part = |(text, field): (String, Option<Field>)| Part {
        text,
        is_parameter: field.is_some(),
        is_active: field == Some(active),
        doc: field.map(|field| field.row().doc).filter(|own| *own != doc),
    };
    signature(parts.into_iter().map(part), Some(doc))
}

/// The parameters of a stamp or a cutscene. Between arguments, the first that has none yet is active.
fn of_definition(
    view: &View,
    user: &Statement,
    callee: &Statement,
    argument: Option<&Entry>,
) -> Option<SignatureHelp> {
    let parameters = callee.value(key::Parameters)?;
    let first_word = |entry: &Entry| view.token_at(entry.span.before()).map(|token| token.text(view.text()));
    let is_given = |name: &str| {
        user.entries.iter().any(|entry| entry.field == Field::Argument && first_word(entry) == Some(name))
    };
    let mut names = parameters.iter().filter_map(|parameter| Some(parameter.name()?.value.as_str()));
    let active = argument.map_or_else(|| names.find(|name| !is_given(name)), first_word);
    let part = |parameter: &Statement| {
        let name = &parameter.name()?.value;
        let usage = format!("{name} {}", parameter.value(key::Type)?.word().to_uppercase());
        let text = if parameter.has(Field::Default) { format!("[{usage}]") } else { usage };
        Some(Part { text, is_parameter: true, is_active: active == Some(name), doc: None })
    };
    let name = Part { text: callee.name()?.value.clone(), is_parameter: false, is_active: false, doc: None };
    signature([name].into_iter().chain(parameters.iter().filter_map(part)), None)
}

struct Part {
    text: String,
    is_parameter: bool,
    is_active: bool,
    doc: Option<&'static str>,
}

/// `None` if no part is active.
fn signature(parts: impl Iterator<Item = Part>, doc: Option<&str>) -> Option<SignatureHelp> {
    let documentation = |doc: &str| Documentation::String(doc.trim().into());
    let (mut label, mut parameters, mut active) = (String::new(), Vec::new(), None);
    for part in parts {
        label.extend((!label.is_empty()).then_some(' '));
        let start = label.encode_utf16().count() as u32;
        label += &part.text;
        if part.is_parameter {
            active = active.or(part.is_active.then_some(parameters.len() as u32));
            parameters.push(ParameterInformation {
                label: ParameterLabel::LabelOffsets([start, label.encode_utf16().count() as u32]),
                documentation: part.doc.map(documentation),
            });
        }
    }
    let signature = SignatureInformation {
        label,
        documentation: doc.map(documentation),
        parameters: Some(parameters),
        active_parameter: None,
    };
    Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: Some(active?),
    })
}
