//! Messages that are wrong, or come in the wrong order.

use serde_json::{Value, json};

use super::client::Client;
use super::editor::Editor;
use crate::playing::scaled_games;

#[test]
fn each_request_gets_an_answer_whenever_it_comes() {
    let mut client = Client::spawn();
    let mut code = |method: &str, params: Value| client.request(method, params)["error"]["code"].as_i64();
    let unopened = json!({ "textDocument": { "uri": "file:///nowhere.mist" }, "position": { "line": 9, "character": 9 } });
    assert_eq!(code("textDocument/hover", unopened.clone()), Some(-32002));
    assert_eq!(code("initialize", Value::Null), None);
    assert_eq!(code("initialize", json!({})), Some(-32600));
    assert_eq!(code("textDocument/teleport", json!({})), Some(-32601));
    assert_eq!(code("textDocument/hover", json!([1])), Some(-32602));
    assert_eq!(code("textDocument/hover", unopened.clone()), None);
    assert_eq!(code("shutdown", Value::Null), None);
    assert_eq!(code("textDocument/hover", unopened), Some(-32600));
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[test]
fn it_ends_when_the_client_goes() {
    let mut client = Client::start();
    drop(client.server.stdin.take());
    assert_eq!(client.server.wait().unwrap().code(), Some(1));
}

#[test]
fn garbage_costs_only_itself() {
    let mut client = Client::start();
    client.send_bodies(&["{\"id\": ".into()]);
    assert_eq!(client.wait_for(|message| !message["error"].is_null())["error"]["code"], -32700);
    client.notify("textDocument/didOpen", json!({ "textDocument": 3 }));
    client.change("untitled:a", 1, Value::Null, "never opened");
    client.send(json!({ "id": 77, "result": null }));
    let half_an_emoji = r#"{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","languageId":"mist","version":2,"text":"city t 8x8 by \"\ud83d\ud83d\ude00\" {\r}"}}}"#;
    client.send_bodies(&[half_an_emoji.into()]);
    let far = json!({ "start": { "line": 99, "character": 0 }, "end": { "line": 1, "character": 99 } });
    client.change("untitled:a", 3, far, " darck");
    client.wait_for_version(3);
    assert_eq!(client.diagnostics["untitled:a"][0]["range"]["start"], json!({ "line": 1, "character": 2 }));
}

#[test]
fn stale_and_cancelled_requests_are_dropped() {
    let mut client = Client::start();
    let document = json!({ "uri": "untitled:a", "version": 2 });
    // The first request keeps the server busy while the rest arrive.
    client.open("untitled:a", 1, &scaled_games::side_quests(40, 5, false).repeat(20));
    let request = |id: &str, method: &str| json!({ "id": id, "method": method, "params": { "textDocument": document } });
    let messages = [
        request("first", "textDocument/foldingRange"),
        request("stale", "textDocument/semanticTokens/full"),
        request("cancelled", "textDocument/documentSymbol"),
        json!({ "method": "$/cancelRequest", "params": { "id": "cancelled" } }),
        json!({ "method": "textDocument/didChange", "params": { "textDocument": document, "contentChanges": [{ "text": "" }] } }),
    ];
    client.send_bodies(&messages.map(|message| message.to_string()));
    assert_eq!(
        ["stale", "cancelled"]
            .map(|id| client.wait_for(|message| message["id"] == id)["error"]["code"].take()),
        [-32801, -32800]
    );
}

#[test]
fn typing_does_not_wait_for_the_prover() {
    let mut editor = Editor::new("city t 8x8 {}");
    editor.type_at(0..editor.text().len(), &scaled_games::hopeless_puzzle());
    editor.client.wait_for(|message| message["params"]["verdict"] == "playing");
    editor.replace("lass", "lsas");
    assert_eq!((editor.codes_in("town.mist"), &*editor.verdict), (vec!["unknown_look"], "not_run"));
}

#[test]
fn a_client_gets_nothing_that_it_has_not_offered_to_take() {
    let mut client = Client::spawn();
    let offered =
        client.request("initialize", json!({ "capabilities": {} }))["result"]["capabilities"].take();
    assert_eq!([&offered["renameProvider"], &offered["codeActionProvider"]], [true, true]);
    let text = "step met\ncity t 8x8 {\n  person ida lass at 2,2 completes met say \"Hi.\"\n  mark idle 1,1\n  sign at 2,2 \"Hi.\"\n  \n}\n";
    client.open("untitled:a", 1, text);
    client.wait_for_version(1);
    let found = client.diagnostics["untitled:a"].to_string();
    assert!(found.contains("shared_tile") && found.contains("unused_mark"), "{found}");
    assert!(!found.contains("relatedInformation") && !found.contains("tags"), "{found}");
    let mut ask = |method: &str, line: u32, character: u32| {
        let at = json!({ "line": line, "character": character });
        let params = json!({ "textDocument": { "uri": "untitled:a" }, "position": at, "range": { "start": at, "end": at } });
        client.request(&format!("textDocument/{method}"), params)["result"].take()
    };
    let hover = ask("hover", 2, 10)["contents"].take();
    let value = hover["value"].as_str().unwrap();
    assert_eq!(hover["kind"], "plaintext");
    assert!(value.starts_with("person ida") && !value.contains("```") && !value.contains("**"), "{value}");
    let items = ask("completion", 5, 2).to_string();
    assert!(items.contains("plaintext") && !items.contains("markdown") && !items.contains("${"), "{items}");
    assert!(ask("signatureHelp", 2, 14)["signatures"][0]["parameters"][0]["label"].is_string());
    let symbols = ask("documentSymbol", 0, 0);
    assert_eq!([&symbols[2]["name"], &symbols[2]["containerName"]], ["ida", "t"]);
    let is_old = |symbol: &Value| symbol["kind"].as_u64().unwrap() <= 18 && symbol["location"].is_object();
    assert!(symbols.as_array().unwrap().iter().all(is_old), "{symbols}");
    assert_eq!(ask("codeAction", 3, 8), Value::Null);
}
