//! The loop that takes messages in order, and the life of a connection.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, Uri};
use serde_json::{Value, from_value};

use super::capabilities::{self, Abilities};
use super::diagnostics::Publisher;
use super::features::{Features, PREVIEW, Refusal};
use super::prover::Job;
use super::workspace::Workspace;
use super::{Event, transport, uris};
use crate::analysis::Settings;
use crate::cli::watcher::{TIME_TO_SETTLE, Watcher};
use crate::os::{Instant, LONGEST_WAIT};

/// Requests that a client makes again by itself once the text has changed.
const REPEATED: [&str; 5] =
    ["semanticTokens", "inlayHint", "documentHighlight", "codeAction", "documentLink"];

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

pub struct Server {
    phase: Phase,
    workspace: Workspace,
    features: Features,
    publisher: Publisher,
    waiting: VecDeque<Event>,
    watcher: Watcher,
    next_look: Instant,
}

impl Server {
    pub fn new(settings: Settings, prover: Sender<Job>, watcher: Watcher) -> Self {
        let (features, publisher, waiting) = Default::default();
        Self {
            phase: Phase::Starting,
            workspace: Workspace::new(settings, prover),
            features,
            publisher,
            waiting,
            watcher,
            next_look: Instant::now(),
        }
    }

    /// Takes all that has arrived, and lowers what it has changed. It breaks when the client leaves, with whether
    /// that asked for a shutdown first.
    pub fn take_in(&mut self, events: &Receiver<Event>) -> ControlFlow<bool> {
        loop {
            self.waiting.extend(events.try_iter());
            match self.waiting.pop_front() {
                Some(Event::Closed) => return ControlFlow::Break(self.phase == Phase::ShutDown),
                Some(Event::Message(Message::Notification(exit))) if exit.method == "exit" => {
                    return ControlFlow::Break(self.phase == Phase::ShutDown);
                }
                Some(event) => drop(self.guarded(|server| server.take(event))),
                None => {
                    self.guarded(Self::catch_up);
                    // What came meanwhile goes before the report, which it may outdate.
                    self.waiting.extend(events.try_iter());
                    if self.waiting.is_empty() {
                        return ControlFlow::Continue(());
                    }
                }
            }
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn serve(mut self, events: &Receiver<Event>) -> bool {
        loop {
            if let ControlFlow::Break(was_shut_down) = self.take_in(events) {
                return was_shut_down;
            }
            let rest = self.report();
            self.waiting.extend(events.recv_timeout(rest));
        }
    }

    /// Publishes what is due, and gives the time until there is more to do.
    pub fn report(&mut self) -> Duration {
        if self.phase == Phase::Serving {
            self.guarded(|server| server.publisher.publish(&mut server.workspace, &server.features.client));
        }
        let wake = self.workspace.last_report_due().map_or(self.next_look, |due| due.min(self.next_look));
        wake.saturating_duration_since(Instant::now())
    }

    /// A bug of mistc's costs one answer, and not the author's editor.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        panic::catch_unwind(AssertUnwindSafe(|| work(self))).ok()
    }

    fn catch_up(&mut self) {
        if self.next_look <= Instant::now() {
            self.next_look = Instant::now() + LONGEST_WAIT;
            self.workspace.look_at_disk();
        }
        if self.phase == Phase::Serving {
            self.workspace.refresh();
        }
        if self.watcher.follow(self.workspace.records_of_disk()) {
            self.look_soon();
        }
    }

    fn look_soon(&mut self) {
        self.next_look = self.next_look.min(Instant::now() + TIME_TO_SETTLE);
    }

    fn take(&mut self, event: Event) {
        match event {
            Event::Message(Message::Request(request)) => {
                let id = request.id.clone();
                let failure = || Err(Refusal::new(ErrorCode::InternalError, "mistc has a bug here"));
                transport::send(
                    match self.guarded(|server| server.answer(request)).unwrap_or_else(failure) {
                        Ok(result) => Response { id, response_result: Ok(result) },
                        Err(Refusal { code, message }) => Response::new_err(id, code as i32, message),
                    },
                );
            }
            Event::Message(Message::Notification(notification)) if self.phase == Phase::Serving => {
                drop(self.note(notification))
            }
            Event::Disk => self.look_soon(),
            Event::Garbled(cause) => transport::refuse_garbled(&cause),
            Event::Proved(proof) => self.workspace.take_proof(*proof),
            Event::Message(_) | Event::Closed => {}
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> Result<Value, Refusal> {
        match (self.phase, method.as_str()) {
            (Phase::Starting, "initialize") => Ok(self.initialize(&params)),
            (Phase::Starting, _) => {
                Err(Refusal::new(ErrorCode::ServerNotInitialized, "`initialize` comes first"))
            }
            (Phase::ShutDown, _) | (_, "initialize") => {
                Err(Refusal::new(ErrorCode::InvalidRequest, "it is too late for this"))
            }
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            _ if self.is_cancelled(&id) => Err(Refusal::new(ErrorCode::RequestCanceled, "cancelled")),
            _ if REPEATED.iter().any(|name| method.contains(name)) && self.is_outdated(&params) => {
                Err(Refusal::new(ErrorCode::ContentModified, "the text has changed"))
            }
            _ => {
                if method == PREVIEW {
                    self.workspace.expect_previews();
                }
                self.workspace.refresh();
                let mut reply = self.features.answer(&self.workspace, &method, params.clone())?;
                self.features.client.tailor(&method, &params, &mut reply);
                Ok(reply)
            }
        }
    }

    fn still_to_come(&self, method: &str) -> impl Iterator<Item = &Value> {
        self.waiting.iter().filter_map(move |event| match event {
            Event::Message(Message::Notification(later)) if later.method == method => Some(&later.params),
            _ => None,
        })
    }

    fn is_cancelled(&self, id: &RequestId) -> bool {
        self.still_to_come("$/cancelRequest")
            .any(|params| from_value::<RequestId>(params["id"].clone()).is_ok_and(|other| other == *id))
    }

    fn is_outdated(&self, params: &Value) -> bool {
        self.still_to_come("textDocument/didChange")
            .any(|change| change["textDocument"]["uri"] == params["textDocument"]["uri"])
    }

    fn initialize(&mut self, params: &Value) -> Value {
        (self.phase, self.features.client) = (Phase::Serving, Abilities::of_client(params));
        capabilities::configure(&mut self.workspace.settings, &params["initializationOptions"]);
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let folders = folders.chain([&params["rootUri"]]).filter_map(|uri| uri.as_str()?.parse::<Uri>().ok());
        self.workspace.folders = folders.map(|uri| (uris::real_path(&uri), uris::given_path(&uri))).collect();
        capabilities::of_server(&self.features.client)
    }

    /// One that is malformed has no id to be refused by.
    fn note(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            "textDocument/didOpen" => {
                let document = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.workspace.open(document.uri, document.version, document.text);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                self.workspace.change(&text_document.uri, text_document.version, content_changes);
            }
            "textDocument/didClose" => {
                self.workspace.close(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri)
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => self.workspace.look_at_disk(),
            "workspace/didChangeConfiguration" => {
                capabilities::configure(&mut self.workspace.settings, &params["settings"]["mist"]);
                self.workspace.forget_everything();
            }
            _ => {}
        }
        Ok(())
    }
}
