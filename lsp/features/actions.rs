//! Quick fixes, "fix all", declaring what is missing, and formatting.

use lsp_types::{CodeAction, CodeActionKind, TextEdit};
use serde_json::Value;

use crate::analysis::{self, Input};
use crate::ast::{Keyword, sets};
use crate::cli::Disk;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix};
use crate::lsp::diagnostics::to_protocol;
use crate::lsp::view::View;
use crate::source::{FileId, Overlay, Span};
use crate::syntax;

pub const REWRITE: &str = "refactor.rewrite";
pub const FIX_ALL: &str = "source.fixAll.mist";

/// `only` lists the kinds that the client wants, if not all.
pub fn at(view: &View, selection: Span, only: &Value) -> Vec<CodeAction> {
    let is_listed = |kind: &str| {
        only.as_array()
            .map(|kinds| kinds.iter().filter_map(Value::as_str).any(|wanted| kind.starts_with(wanted)))
    };
    let touches = |span: Span| {
        span.file == selection.file && span.start <= selection.end && selection.start <= span.end
    };
    let diagnostics = view.workspace.games.get(view.main).map_or(&[][..], |game| game.report().diagnostics);
    let here = diagnostics
        .iter()
        .filter(|found| is_listed("quickfix") != Some(false) && found.occurrences().any(touches));
    let action = |fix: &Fix, kind| CodeAction {
        title: fix.title.clone(),
        kind: Some(kind),
        edit: Some(view.edit(&fix.edits)),
        ..CodeAction::default()
    };
    let mut actions = Vec::new();
    for found in here {
        let diagnostics = Some(vec![to_protocol(view, found)]);
        actions.extend(found.fixes.iter().chain(&declare(view, found)).map(|fix| CodeAction {
            diagnostics: diagnostics.clone(),
            is_preferred: Some(fix.safe),
            ..action(fix, CodeActionKind::QUICKFIX)
        }));
    }
    if is_listed(REWRITE) != Some(false) {
        let rewrites = super::generators::actions(view, selection);
        actions.extend(rewrites.iter().map(|fix| action(fix, CodeActionKind::REFACTOR_REWRITE)));
    }
    let safe_fixes =
        diagnostics.iter().filter(|found| found.fixes.first().is_some_and(|fix| fix.safe)).count();
    if is_listed(FIX_ALL) == Some(true) && safe_fixes > 0 {
        actions.push(action(&fix_all(view), CodeActionKind::new(FIX_ALL)));
    } else if safe_fixes > 1 && actions.iter().any(|action| action.is_preferred == Some(true)) {
        actions.push(action(&fix_all(view), CodeActionKind::QUICKFIX));
    }
    actions
}

fn fix_all(view: &View) -> Fix {
    let loader = Overlay { files: &view.workspace.buffers, under: &Disk };
    let fixed =
        analysis::apply_fixes(Input::File(view.main), &loader, &view.workspace.quick_settings(), false)
            .analysis
            .sources;
    let edits = view.game.sources.iter().filter_map(|(file, old)| {
        difference(file, &old.text, &fixed[fixed.with_path(old.path.as_deref()?)?].text)
    });
    Fix { title: "apply all safe fixes of the game".into(), safe: true, edits: edits.collect() }
}

/// One edit of whole lines, from the first that differs to the last.
fn difference(file: FileId, old: &str, new: &str) -> Option<Edit> {
    fn shared<'t>(old: impl Iterator<Item = &'t str>, new: impl Iterator<Item = &'t str>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(line, _)| line.len()).sum()
    }
    let start = shared(old.split_inclusive('\n'), new.split_inclusive('\n'));
    let end = shared(old[start..].split_inclusive('\n').rev(), new[start..].split_inclusive('\n').rev());
    (old != new).then(|| Edit {
        span: Span::new(file, start..old.len() - end),
        text: new[start..new.len() - end].into(),
    })
}

/// Adds a step, a map or a zone after the last of its kind, or else after the declaration that uses it.
fn declare(view: &View, found: &Diagnostic) -> Option<Fix> {
    let (name, around) = (view.game.sources.text(found.span?), view.around(found.span?));
    let (keyword, rest) = match (found.code, around.last()?.keyword) {
        _ if !syntax::is_word(name) => return None,
        (Code::UnknownStep, _) => (Keyword::Step, ""),
        (Code::UnknownZone, _) => (Keyword::Zone, " {}"),
        (Code::UnknownMap, Keyword::Exit) => (Keyword::Map, " 20x16 { border tree }"),
        (Code::UnknownMap, _) => (Keyword::Room, " {}"),
        _ => return None,
    };
    let sibling = view
        .game
        .statements
        .iter()
        .rfind(|statement| statement.keyword == keyword && !sets::MAPS.has(keyword));
    let after = sibling.unwrap_or(around.first()?).span;
    let text = &view.game.sources[after.file].text;
    let end = text[after.bytes().end..].find(['\r', '\n']).map_or(text.len(), |end| after.bytes().end + end);
    let gap = if text.contains("\r\n") { "\r\n" } else { "\n" }.repeat(if sibling.is_some() { 1 } else { 2 });
    let word = keyword.word();
    Some(Fix::new(
        format!("declare the {word} `{name}`"),
        Span::new(after.file, end..end),
        format!("{gap}{word} {name}{rest}"),
    ))
}

/// A file with a syntax error is left alone. Saying so on every save would only add to its diagnostics.
pub fn format(view: &View) -> Option<Vec<TextEdit>> {
    let edit = difference(view.file, view.text(), &analysis::format_text(view.text())?);
    Some(edit.into_iter().map(|edit| TextEdit::new(view.range(edit.span), edit.text)).collect())
}
