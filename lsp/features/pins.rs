//! After a rename, tells the author which ids in players' saves have changed, and offers to keep them.

use std::path::PathBuf;

use lsp_server::{Request, RequestId, Response};
use lsp_types::request::{ApplyWorkspaceEdit, Request as _, ShowMessageRequest};
use serde_json::json;

use crate::analysis::Analysis;
use crate::ast::{Field, Statement};
use crate::city::{City, FieldPath};
use crate::diagnostic::{Edit, counted, quoted};
use crate::lsp::transport;
use crate::lsp::view::View;
use crate::lsp::workspace::Workspace;

const KEEP: &str = "Keep the old id";

#[derive(Default)]
pub struct Pins {
    /// That of the last rename.
    offer: Option<Offer>,
    requests: i32,
}

struct Offer {
    main: PathBuf,
    changes: Vec<Change>,
    can_pin: bool,
    /// Once the author has been asked.
    request: Option<RequestId>,
}

struct Change {
    path: FieldPath,
    old: String,
    new: String,
}

fn ids(city: &City) -> Vec<(FieldPath, &String)> {
    let root = FieldPath::default();
    let maps = city.maps.iter().enumerate().flat_map(|(index, map)| {
        let triggers = map
            .triggers
            .iter()
            .enumerate()
            .map(move |(own, trigger)| (FieldPath::map(index).item("triggers", own), &trigger.id));
        [(FieldPath::map(index), &map.id)].into_iter().chain(triggers)
    });
    let steps = city.story.iter().enumerate().map(|(index, step)| (root.item("story", index), &step.id));
    let quests = city.quests.iter().enumerate().map(|(index, quest)| (root.item("quests", index), &quest.id));
    maps.chain(steps).chain(quests).collect()
}

/// The statement to put an `id` on. Copies from a stamp and the rooms of `staffed` buildings have none of
/// their own.
fn holder<'g>(game: &'g Analysis, path: &FieldPath) -> Option<&'g Statement> {
    let origin = Some(game.origins.locate(path)).filter(|origin| origin.via.is_none())?;
    let statement = Statement::around(&game.statements, origin.statement).pop()?;
    (Field::Id.row().on.has(statement.keyword) && !statement.has(Field::Id)).then_some(statement)
}

impl Pins {
    pub fn compare(&mut self, before: &View, after: &Analysis, client_applies_edits: bool) {
        let pairs = ids(&before.game.city).into_iter().zip(ids(&after.city));
        let changed = pairs.filter(|((path, old), (same, new))| path == same && old != new);
        let changes: Vec<_> = changed
            .map(|((path, old), (_, new))| Change { path, old: old.clone(), new: new.clone() })
            .collect();
        let can_pin =
            client_applies_edits && changes.iter().any(|change| holder(after, &change.path).is_some());
        self.offer = (!changes.is_empty()).then(|| Offer {
            main: before.main.into(),
            changes,
            can_pin,
            request: None,
        });
    }

    pub fn offer(&mut self) {
        let Some(offer) = self.offer.as_mut().filter(|offer| offer.request.is_none()) else { return };
        let Some((Change { old, new, .. }, others)) = offer.changes.split_first() else { return };
        let others = if others.is_empty() {
            String::new()
        } else {
            format!(", and {}", counted(others.len(), "other"))
        };
        let message = format!(
            "This changes the id {} to {}{others}. Players' saves go by ids, so if the game is out, keep the old with `id`.",
            quoted(old),
            quoted(new)
        );
        let actions = Vec::from_iter(offer.can_pin.then(|| json!({ "title": KEEP })));
        self.requests += 1;
        offer.request = Some(self.requests.into());
        transport::send(Request::new(
            self.requests.into(),
            ShowMessageRequest::METHOD.into(),
            json!({ "type": 2, "message": message, "actions": actions }),
        ));
    }

    /// The text may have changed since, so only an id that is still the new one is pinned.
    pub fn take_reply(&mut self, workspace: &Workspace, reply: Response) {
        let Some(offer) = self.offer.take_if(|offer| offer.request.as_ref() == Some(&reply.id)) else {
            return;
        };
        let is_accepted = reply.response_result.is_ok_and(|action| action["title"] == KEEP);
        let Some(game) = workspace.games.get(&offer.main).filter(|_| is_accepted).map(|game| &game.analysis)
        else {
            return;
        };
        let current = ids(&game.city);
        let still_changed = offer
            .changes
            .iter()
            .filter(|change| current.iter().any(|(path, id)| *path == change.path && **id == change.new));
        let edits = still_changed.filter_map(|change| {
            Some(Edit {
                span: holder(game, &change.path)?.head.after(),
                text: format!(" id \"{}\"", change.old),
            })
        });
        let edit = View::of_game(workspace, &offer.main, game).edit(&edits.collect::<Vec<_>>());
        self.requests += 1;
        transport::send(Request::new(
            self.requests.into(),
            ApplyWorkspaceEdit::METHOD.into(),
            json!({ "label": KEEP, "edit": edit }),
        ));
    }
}
