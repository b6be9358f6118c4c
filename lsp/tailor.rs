//! Cuts a reply down to what its client has said that it takes.
//!
//! The features answer for a client that takes everything. What a client leaves unsaid, it is taken not to have.

use serde_json::{Value, json};

use super::capabilities::Abilities;

/// Every client knows the kinds of symbols and of completions up to this one.
const LAST_OLD_KIND: u64 = 18;
/// What stands in for a newer kind: `Variable` among symbols, and `Value` among completions.
const OLD_SYMBOL: u64 = 13;
const OLD_COMPLETION: u64 = 12;

impl Abilities {
    pub fn tailor(&self, method: &str, params: &Value, reply: &mut Value) {
        match method {
            "textDocument/hover" => {
                self.markup(reply.get_mut("contents"), "/textDocument/hover/contentFormat")
            }
            "textDocument/completion" => {
                for item in entries(Some(reply)) {
                    let formats = "/textDocument/completion/completionItem/documentationFormat";
                    self.markup(item.get_mut("documentation"), formats);
                    self.kind(item, "/textDocument/completion/completionItemKind/valueSet", OLD_COMPLETION);
                }
            }
            "textDocument/signatureHelp" => {
                let offsets = "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport";
                for signature in entries(reply.get_mut("signatures")).filter(|_| !self.has(offsets)) {
                    spell_out_parameters(signature);
                }
            }
            "textDocument/documentSymbol" => {
                if reply.is_array()
                    && !self.has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
                {
                    *reply = flattened(reply, &params["textDocument"]["uri"], None).into();
                }
                self.symbols(Some(reply), "/textDocument/documentSymbol/symbolKind/valueSet");
            }
            "workspace/symbol" => self.symbols(Some(reply), "/workspace/symbol/symbolKind/valueSet"),
            // Such a client takes only commands, and the server has none.
            "textDocument/codeAction" if !self.takes_code_actions() => *reply = Value::Null,
            "textDocument/codeAction" => {
                for action in entries(Some(reply)) {
                    self.keep_if(action, "isPreferred", "/textDocument/codeAction/isPreferredSupport");
                    self.diagnostics(action);
                }
            }
            "textDocument/foldingRange" => {
                let limit = self.get("/textDocument/foldingRange/rangeLimit").and_then(Value::as_u64);
                if let Some((folds, limit)) = reply.as_array_mut().zip(limit) {
                    folds.truncate(limit.try_into().unwrap_or(usize::MAX));
                }
            }
            "textDocument/publishDiagnostics" => self.diagnostics(reply),
            _ => {}
        }
    }

    fn diagnostics(&self, holder: &mut Value) {
        for found in entries(holder.get_mut("diagnostics")) {
            self.keep_if(found, "relatedInformation", "/textDocument/publishDiagnostics/relatedInformation");
            self.keep_if(found, "tags", "/textDocument/publishDiagnostics/tagSupport");
        }
    }

    fn keep_if(&self, object: &mut Value, field: &str, ability: &str) {
        if let Some(fields) = object.as_object_mut().filter(|_| !self.has(ability)) {
            fields.remove(field);
        }
    }

    fn symbols(&self, list: Option<&mut Value>, kinds: &str) {
        for symbol in entries(list) {
            self.kind(symbol, kinds, OLD_SYMBOL);
            self.symbols(symbol.get_mut("children"), kinds);
        }
    }

    /// A client that lists its kinds has promised to cope with any other.
    fn kind(&self, object: &mut Value, kinds: &str, stand_in: u64) {
        if !self.has(kinds) && object["kind"].as_u64() > Some(LAST_OLD_KIND) {
            object["kind"] = stand_in.into();
        }
    }

    fn markup(&self, content: Option<&mut Value>, formats: &str) {
        let takes = |format: &str| {
            self.get(formats).and_then(Value::as_array).is_some_and(|all| all.contains(&format.into()))
        };
        if let Some(content) = content.filter(|_| !takes("markdown")) {
            let text = without_markdown(content["value"].as_str().unwrap_or_default());
            *content = json!({ "kind": "plaintext", "value": text });
        }
    }
}

fn entries(list: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    list.and_then(Value::as_array_mut).into_iter().flatten()
}

fn spell_out_parameters(signature: &mut Value) {
    let label: Vec<_> = signature["label"].as_str().unwrap_or_default().encode_utf16().collect();
    for parameter in entries(signature.get_mut("parameters")) {
        let [start, end] = [0, 1].map(|end| parameter["label"][end].as_u64().unwrap_or(0) as usize);
        parameter["label"] = String::from_utf16_lossy(label.get(start..end).unwrap_or_default()).into();
    }
}

fn flattened(symbols: &Value, uri: &Value, container: Option<&Value>) -> Vec<Value> {
    let with_children = |symbol: &Value| {
        let location = json!({ "uri": uri, "range": symbol["range"] });
        let mut own = json!({ "name": symbol["name"], "kind": symbol["kind"], "location": location });
        if let Some(container) = container {
            own["containerName"] = container.clone();
        }
        [vec![own], flattened(&symbol["children"], uri, Some(&symbol["name"]))].concat()
    };
    symbols.as_array().into_iter().flatten().flat_map(with_children).collect()
}

/// Of the little that the server writes: fences, rules and bold type. Backticks stay, as in its messages.
fn without_markdown(markdown: &str) -> String {
    let (mut fence, mut lines) = (None, Vec::new());
    for line in markdown.lines() {
        let ticks = &line[..line.len() - line.trim_start_matches('`').len()];
        match fence {
            Some(open) if line == open => fence = None,
            Some(_) => lines.push(line.to_string()),
            None if ticks.len() >= 3 => fence = Some(ticks),
            None if line == "---" => drop(lines.pop()),
            None => lines.push(line.replace("**", "")),
        }
    }
    lines.join("\n")
}
