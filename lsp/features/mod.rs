//! The answers to requests, a file to a feature.

mod actions;
mod completion;
mod generators;
mod hints;
mod hover;
mod navigation;
mod outline;
mod preview;
mod probe;
mod rename;
mod signature;
mod tokens;

use lsp_server::ErrorCode;
use lsp_types::{Position, Range, TextDocumentIdentifier};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::capabilities::Abilities;
use super::view::View;
use super::workspace::Workspace;
pub use actions::{FIX_ALL, REWRITE};
pub use preview::PREVIEW;
pub use tokens::{TOKEN_MODIFIERS, TOKEN_TYPES};

/// Why a request has no answer.
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

#[derive(Default)]
pub struct Features {
    pub client: Abilities,
}

/// All that any request about a document says, as far as it is needed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    position: Position,
    range: Option<Range>,
    #[serde(default)]
    new_name: String,
    #[serde(default)]
    context: Value,
}

type Feature = fn(&Features, &View, &Params) -> Result<Value, Refusal>;

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::new(ErrorCode::RequestFailed, message)
    }
}

fn reply(result: impl Serialize) -> Result<Value, Refusal> {
    serde_json::to_value(result).map_err(|cause| Refusal::new(ErrorCode::InternalError, cause.to_string()))
}

fn feature(method: &str) -> Option<Feature> {
    Some(match method.strip_prefix("textDocument/").unwrap_or(method) {
        PREVIEW => |_, view, _| reply(preview::of(view)),
        "completion" => |own, view, asked| {
            reply(completion::complete(view, view.cursor(asked.position), own.client.takes_snippets()))
        },
        "signatureHelp" => |_, view, asked| reply(signature::help(view, view.cursor(asked.position))),
        "hover" => |_, view, asked| reply(hover::hover(view, view.cursor(asked.position))),
        "definition" => |_, view, asked| reply(navigation::definitions(view, view.cursor(asked.position))),
        "references" => |_, view, asked| {
            reply(navigation::references(
                view,
                view.cursor(asked.position),
                asked.context["includeDeclaration"] == true,
            ))
        },
        "documentHighlight" => {
            |_, view, asked| reply(navigation::highlights(view, view.cursor(asked.position)))
        }
        "documentLink" => |_, view, _| reply(navigation::links(view)),
        "prepareRename" => |_, view, asked| reply(rename::prepare(view, view.cursor(asked.position))?),
        "rename" => {
            |_, view, asked| reply(rename::rename(view, view.cursor(asked.position), &asked.new_name)?)
        }
        "codeAction" => |_, view, asked| {
            reply(actions::at(view, view.span(asked.range.unwrap_or_default()), &asked.context["only"]))
        },
        "formatting" => |_, view, _| reply(actions::format(view)),
        "documentSymbol" => |_, view, _| reply(outline::symbols(view)),
        "foldingRange" => |_, view, _| reply(outline::folds(view)),
        "inlayHint" => {
            |_, view, asked| reply(hints::within(view, view.span(asked.range.unwrap_or_default())))
        }
        "semanticTokens/full" | "semanticTokens/range" => {
            |_, view, asked| reply(tokens::within(view, asked.range.map(|range| view.span(range))))
        }
        _ => return None,
    })
}

impl Features {
    pub fn answer(&self, workspace: &Workspace, method: &str, params: Value) -> Result<Value, Refusal> {
        if method == "workspace/symbol" {
            return reply(outline::search(workspace, params["query"].as_str().unwrap_or_default()));
        }
        let feature = feature(method).ok_or_else(|| {
            Refusal::new(ErrorCode::MethodNotFound, format!("mistc does not answer `{method}`"))
        })?;
        let params: Params = serde_json::from_value(params)
            .map_err(|cause| Refusal::new(ErrorCode::InvalidParams, cause.to_string()))?;
        View::of(workspace, &params.text_document.uri)
            .map_or(Ok(Value::Null), |view| feature(self, &view, &params))
    }
}
