//! A language client that drives the real binary over its standard input and output. The benchmark uses it too.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

/// Only so that a server which hangs fails the test, and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub server: Child,
    incoming: Receiver<Value>,
    /// What has arrived and has not been asked for.
    pub unread: VecDeque<Value>,
    /// What the server last said of each URI.
    pub diagnostics: BTreeMap<String, Value>,
    requests: u64,
}

impl Client {
    pub fn spawn() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mistc"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, incoming)) =
            (BufReader::new(server.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 && output.read_line(&mut header).unwrap() > 0 {
                let mut body =
                    vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
                output.read_exact(&mut body).unwrap();
                let _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        Self { server, incoming, unread: VecDeque::new(), diagnostics: BTreeMap::new(), requests: 0 }
    }

    pub fn start() -> Self {
        let mut client = Self::spawn();
        let text_document = json!({
            "completion": {
                "completionItem": { "snippetSupport": true, "documentationFormat": ["markdown"] },
                "completionItemKind": { "valueSet": [] },
            },
            "hover": { "contentFormat": ["markdown"] },
            "signatureHelp": { "signatureInformation": { "parameterInformation": { "labelOffsetSupport": true } } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [] } },
            "codeAction": { "codeActionLiteralSupport": {}, "isPreferredSupport": true },
            "rename": { "prepareSupport": true },
            "publishDiagnostics": { "relatedInformation": true, "tagSupport": { "valueSet": [1] } },
        });
        client.request("initialize", json!({ "capabilities": { "textDocument": text_document } }));
        client.notify("initialized", json!({}));
        client
    }

    /// In one write, so that they arrive together.
    pub fn send_bodies(&mut self, bodies: &[String]) {
        let framed: String =
            bodies.iter().map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).collect();
        self.server.stdin.as_mut().unwrap().write_all(framed.as_bytes()).unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_bodies(&[message.to_string()]);
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.requests += 1;
        let id = self.requests;
        self.send(json!({ "id": id, "method": method, "params": params }));
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    /// Takes the first message that passes a test, and leaves those before it unread.
    pub fn wait_for(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        if let Some(position) = self.unread.iter().position(&test) {
            return self.unread.remove(position).unwrap();
        }
        loop {
            let message = self.incoming.recv_timeout(PATIENCE).expect("the server says nothing");
            if message["method"] == "textDocument/publishDiagnostics" {
                self.diagnostics.insert(
                    message["params"]["uri"].as_str().unwrap().into(),
                    message["params"]["diagnostics"].clone(),
                );
            }
            if test(&message) {
                return message;
            }
            self.unread.push_back(message);
        }
    }

    pub fn open(&mut self, uri: &str, version: i64, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({ "textDocument": { "uri": uri, "languageId": "mist", "version": version, "text": text } }),
        );
    }

    pub fn change(&mut self, uri: &str, version: i64, range: Value, text: &str) {
        self.notify("textDocument/didChange", json!({ "textDocument": { "uri": uri, "version": version }, "contentChanges": [{ "range": range, "text": text }] }));
    }

    /// Waits for the diagnostics of a version, and drops all that came before them.
    pub fn wait_for_version(&mut self, version: i64) {
        let is_it = |message: &Value| {
            message["method"] == "textDocument/publishDiagnostics" && message["params"]["version"] == version
        };
        let before = self.unread.iter().position(is_it);
        self.wait_for(is_it);
        let later = self.unread.split_off(before.unwrap_or(self.unread.len()));
        self.unread.retain(|message| !message["id"].is_null());
        self.unread.extend(later);
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// The protocol's position of a byte.
pub fn position(text: &str, offset: usize) -> Value {
    let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    json!({ "line": text[..offset].matches('\n').count(), "character": text[line_start..offset].encode_utf16().count() })
}
