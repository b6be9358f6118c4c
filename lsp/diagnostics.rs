//! Tells the client what is wrong, and what the playthrough has shown.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::notification::{Notification, PublishDiagnostics};
use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString,
    PublishDiagnosticsParams, Uri,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::capabilities::Abilities;
use super::game::Game;
use super::transport::{notify, send};
use super::view::View;
use super::workspace::Workspace;
use crate::diagnostic::render::{RELATED_SHOWN, printable};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::os::Instant;

/// What an editor shows faded.
const UNUSED: [Code; 6] = [
    Code::UnusedStamp,
    Code::UnusedMark,
    Code::UnusedZone,
    Code::NoEffect,
    Code::AfterWarp,
    Code::NeverThere,
];

/// `mist/verdict` follows the diagnostics of each analysis.
#[derive(Deserialize, Serialize)]
pub struct VerdictOfGame {
    main: Uri,
    files: Vec<Uri>,
    /// As in the JSON report, or `playing` while the prover is at it.
    verdict: String,
    meaning: String,
}

impl Notification for VerdictOfGame {
    type Params = Self;
    const METHOD: &str = "mist/verdict";
}

/// Knows what the client shows, so that it can be taken back.
#[derive(Default)]
pub struct Publisher {
    shown: BTreeMap<Uri, (Option<i32>, Vec<lsp_types::Diagnostic>)>,
    /// How many there were at the last report. When one is closed, its diagnostics have to go.
    games: usize,
}

impl Publisher {
    /// Does nothing while a game's report still waits for its playthrough.
    #[expect(clippy::mutable_key_type, reason = "a URI's order does not change")]
    pub fn publish(&mut self, workspace: &mut Workspace, client: &Abilities) {
        let last_due = workspace.last_report_due();
        let is_too_early = last_due.is_some_and(|due| due > Instant::now());
        let has_news = last_due.is_some() || self.games != workspace.games.len();
        if is_too_early || !has_news {
            return;
        }
        let mut current: BTreeMap<_, _> = workspace
            .documents
            .values()
            .map(|document| (document.uri.clone(), (Some(document.version), Vec::new())))
            .collect();
        let mut verdicts = Vec::new();
        for (main, game) in &workspace.games {
            let view = View::of_game(workspace, main, &game.analysis);
            for found in game.report().shown().0 {
                let Some(uri) = found.span.map_or_else(|| workspace.uri_of(main), |span| view.uri(span.file))
                else {
                    continue;
                };
                let (list, new) = (&mut current.entry(uri).or_default().1, to_protocol(&view, found));
                // A file that two games share has its mistakes once.
                if workspace.games.len() == 1 || !list.contains(&new) {
                    list.push(new);
                }
            }
            verdicts.extend(game.report_at.and_then(|_| verdict_of(&view, game)));
        }
        for uri in self.shown.keys().chain(current.keys()).collect::<BTreeSet<_>>() {
            if self.shown.get(uri) != current.get(uri) {
                let (version, diagnostics) = current.get(uri).cloned().unwrap_or_default();
                let mut params = json!(PublishDiagnosticsParams::new(uri.clone(), diagnostics, version));
                client.tailor(PublishDiagnostics::METHOD, &Value::Null, &mut params);
                send(lsp_server::Notification::new(PublishDiagnostics::METHOD.into(), params));
            }
        }
        for verdict in verdicts {
            notify::<VerdictOfGame>(verdict);
        }
        (self.shown, self.games) = (current, workspace.games.len());
        for game in workspace.games.values_mut() {
            game.report_at = None;
        }
    }
}

fn verdict_of(view: &View, game: &Game) -> Option<VerdictOfGame> {
    let verdict = game.report().verdict;
    let (verdict, meaning) = if game.is_being_played() {
        ("playing", "the story is being played")
    } else {
        (verdict.name(), verdict.meaning())
    };
    let lock =
        view.game.saves.as_ref().and_then(|saves| view.workspace.uri_of(saves.file()?.path.as_deref()?));
    Some(VerdictOfGame {
        main: view.workspace.uri_of(view.main)?,
        files: view.game.sources.iter().filter_map(|(file, _)| view.uri(file)).chain(lock).collect(),
        verdict: verdict.into(),
        meaning: meaning.into(),
    })
}

pub fn to_protocol(view: &View, found: &Diagnostic) -> lsp_types::Diagnostic {
    let help = found.help.iter().map(|help| format!("help: {help}"));
    let trace = (1..).zip(&found.trace).map(|(number, event)| format!("{number}. {event}"));
    let lines = [found.message.clone()]
        .into_iter()
        .chain(help)
        .chain(trace)
        .map(|line| printable(&line).into_owned());
    let related = found.related.iter().take(RELATED_SHOWN).filter_map(|related| {
        Some(DiagnosticRelatedInformation {
            location: view.location(related.span?)?,
            message: printable(&related.message).into(),
        })
    });
    lsp_types::Diagnostic {
        range: found.span.map(|span| view.range(span)).unwrap_or_default(),
        severity: Some(match found.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Advice => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(NumberOrString::String(found.code.name().into())),
        source: Some("mistc".into()),
        message: lines.collect::<Vec<_>>().join("\n"),
        related_information: Some(related.collect()).filter(|related: &Vec<_>| !related.is_empty()),
        tags: UNUSED.contains(&found.code).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Default::default()
    }
}
