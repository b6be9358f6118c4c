//! What the server offers, and what it needs to know of the client.

use serde_json::{Value, json};

use super::features::{FIX_ALL, TOKEN_MODIFIERS, TOKEN_TYPES};
use crate::analysis::Settings;

pub fn of_server() -> Value {
    json!({
        "serverInfo": { "name": "mistc", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "completionProvider": { "triggerCharacters": [".", "\"", "/"] },
            "signatureHelpProvider": { "triggerCharacters": [" "] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "renameProvider": { "prepareProvider": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix", FIX_ALL] },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "foldingRangeProvider": true,
            "documentLinkProvider": {},
            "inlayHintProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": TOKEN_TYPES, "tokenModifiers": TOKEN_MODIFIERS },
                "full": true,
                "range": true,
            },
        },
    })
}

/// What a client can do. They are read one by one, so that a field of a newer protocol does no harm.
#[derive(Default)]
pub struct Abilities {
    pub snippets: bool,
}

impl Abilities {
    pub fn of_client(initialize: &Value) -> Self {
        let has = |path: &str| initialize["capabilities"].pointer(path) == Some(&Value::Bool(true));
        Self { snippets: has("/textDocument/completion/completionItem/snippetSupport") }
    }
}

/// Takes the options that are given, from `initializationOptions` or the `mist` section of the settings.
pub fn configure(settings: &mut Settings, options: &Value) {
    settings.advice = options["advice"].as_bool().unwrap_or(settings.advice);
    settings.allow_outside = options["allowOutside"].as_bool().unwrap_or(settings.allow_outside);
}
