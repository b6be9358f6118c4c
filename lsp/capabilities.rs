//! What the server offers, and what it needs to know of the client.

use serde_json::{Value, json};

use super::features::{FIX_ALL, REWRITE, TOKEN_MODIFIERS, TOKEN_TYPES};
use crate::analysis::Settings;

pub fn of_server(client: &Abilities) -> Value {
    // The protocol allows these options only to a client that has asked for them.
    let options = |is_asked_for: bool, options: Value| if is_asked_for { options } else { true.into() };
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
            "renameProvider": options(client.has("/textDocument/rename/prepareSupport"), json!({ "prepareProvider": true })),
            "codeActionProvider": options(client.takes_code_actions(), json!({ "codeActionKinds": ["quickfix", REWRITE, FIX_ALL] })),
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
pub struct Abilities(Value);

impl Abilities {
    pub fn of_client(initialize: &Value) -> Self {
        Self(initialize["capabilities"].clone())
    }

    pub fn get(&self, pointer: &str) -> Option<&Value> {
        self.0.pointer(pointer)
    }

    pub fn has(&self, pointer: &str) -> bool {
        self.get(pointer).is_some_and(|value| !matches!(value, Value::Null | Value::Bool(false)))
    }

    pub fn takes_snippets(&self) -> bool {
        self.has("/textDocument/completion/completionItem/snippetSupport")
    }

    pub fn takes_code_actions(&self) -> bool {
        self.has("/textDocument/codeAction/codeActionLiteralSupport")
    }
}

/// Takes the options that are given, from `initializationOptions` or the `mist` section of the settings.
pub fn configure(settings: &mut Settings, options: &Value) {
    settings.advice = options["advice"].as_bool().unwrap_or(settings.advice);
    settings.allow_outside = options["allowOutside"].as_bool().unwrap_or(settings.allow_outside);
}
