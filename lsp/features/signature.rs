//! How the statement or the option at the cursor is written.

use lsp_types::{Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureInformation};

use super::probe::Probe;
use crate::ast::{Entry, Expected, Field};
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
    let field = statement
        .entries
        .iter()
        .filter(|entry| entry.span.start <= word.start)
        .find(is_open)
        .map(|entry| entry.field);
    let (parts, doc) = match field.filter(|field| !field.word().is_empty() && *field != Field::At) {
        Some(option) => {
            (vec![(option.word().into(), None), (option.row().usage.into(), field)], option.row().doc)
        }
        None => (statement.keyword.usage_parts(), statement.keyword.row().doc),
    };
    let active = field.or((!statement.has(Field::At)).then_some(Field::At))?;
    let (mut label, mut parameters, mut active_parameter) = (String::new(), Vec::new(), None);
    for (part, field) in parts {
        label.extend((!label.is_empty()).then_some(' '));
        let start = label.encode_utf16().count() as u32;
        label += &part;
        let Some(field) = field else { continue };
        active_parameter = active_parameter.or((field == active).then_some(parameters.len() as u32));
        let documentation = Some(field.row().doc)
            .filter(|own| *own != doc)
            .map(|own| Documentation::String(own.trim().into()));
        parameters.push(ParameterInformation {
            label: ParameterLabel::LabelOffsets([start, label.encode_utf16().count() as u32]),
            documentation,
        });
    }
    let signature = SignatureInformation {
        label,
        documentation: Some(Documentation::String(doc.trim().into())),
        parameters: Some(parameters),
        active_parameter: None,
    };
    Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: Some(active_parameter?),
    })
}
