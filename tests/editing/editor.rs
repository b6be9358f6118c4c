//! An editor with a folder of files. Tests find their places by text: `"at la|b"` is the `|` in `at lab`.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::{Value, json};
use url::Url;

use super::client::{Client, position};
use crate::support::{Folder, Game};

pub struct Editor {
    pub client: Client,
    pub folder: Folder,
    /// The open ones, by name.
    pub texts: BTreeMap<String, String>,
    /// The one that is being edited.
    pub current: String,
    pub verdict: String,
    version: i64,
}

impl Editor {
    pub fn new(source: &str) -> Self {
        Self::of(&Game::new(source), "town.mist")
    }

    pub fn of(game: &Game, opened: &str) -> Self {
        let (texts, current, verdict) = Default::default();
        let mut editor =
            Self { client: Client::start(), folder: game.saved(), texts, current, verdict, version: 0 };
        editor.open(opened);
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.folder.path("").canonicalize().unwrap().join(name)).unwrap().into()
    }

    pub fn name(&self, uri: &str) -> String {
        let path = Url::parse(uri).unwrap().to_file_path().unwrap();
        path.strip_prefix(self.folder.path("").canonicalize().unwrap())
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    }

    pub fn text(&self) -> &str {
        &self.texts[&self.current]
    }

    pub fn text_of(&self, name: &str) -> String {
        self.texts.get(name).cloned().unwrap_or_else(|| self.folder.text(name))
    }

    pub fn open(&mut self, name: &str) {
        self.current = name.into();
        if !self.texts.contains_key(name) {
            self.texts.insert(name.into(), self.folder.text(name));
            self.version += 1;
            self.client.open(&self.uri(name), self.version, &self.texts[name]);
            self.settle();
        }
    }

    /// Waits for the last edit's diagnostics, with those of the playthrough.
    pub fn settle(&mut self) {
        self.client.wait_for_version(self.version);
        self.wait_for_verdict();
    }

    pub fn wait_for_verdict(&mut self) {
        let is_final = |message: &Value| {
            message["method"] == "mist/verdict" && message["params"]["verdict"] != "playing"
        };
        self.verdict = self.client.wait_for(is_final)["params"]["verdict"].as_str().unwrap().into();
    }

    /// Does not wait for the server.
    pub fn type_at(&mut self, bytes: Range<usize>, new: &str) {
        let range =
            json!({ "start": position(self.text(), bytes.start), "end": position(self.text(), bytes.end) });
        self.version += 1;
        self.client.change(&self.uri(&self.current), self.version, range, new);
        self.texts.get_mut(&self.current).unwrap().replace_range(bytes, new);
    }

    pub fn replace(&mut self, old: &str, new: &str) {
        let start = self.text().find(old).unwrap();
        self.type_at(start..start + old.len(), new);
        self.settle();
    }

    pub fn respond(&mut self, method: &str, place: &str, mut params: Value) -> Value {
        let found =
            self.text().find(&place.replacen('|', "", 1)).unwrap_or_else(|| panic!("there is no {place}"));
        let at = position(self.text(), found + place.find('|').unwrap_or(0));
        let range = if place.is_empty() {
            json!({ "start": at, "end": position(self.text(), self.text().len()) })
        } else {
            json!({ "start": at, "end": at })
        };
        (params["textDocument"], params["position"], params["range"]) =
            (json!({ "uri": self.uri(&self.current) }), at, range);
        self.client.request(method, params)
    }

    /// With no place it is about the whole text.
    pub fn ask(&mut self, method: &str, place: &str) -> Value {
        let mut response = self.respond(
            &format!("textDocument/{method}"),
            place,
            json!({ "context": { "includeDeclaration": true } }),
        );
        assert!(response["error"].is_null(), "{response}");
        response["result"].take()
    }

    /// The text that a range covers.
    pub fn covered(&self, name: &str, range: &Value) -> String {
        let text = self.text_of(name);
        text[offset(&text, &range["start"])..offset(&text, &range["end"])].into()
    }

    /// `FILE:LINE text` for each location.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let name = location["uri"].as_str().map_or(self.current.clone(), |uri| self.name(uri));
            format!(
                "{name}:{} {}",
                location["range"]["start"]["line"].as_u64().unwrap() + 1,
                self.covered(&name, &location["range"])
            )
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }

    pub fn codes_in(&self, name: &str) -> Vec<&str> {
        let list = self.client.diagnostics.get(&self.uri(name)).and_then(Value::as_array);
        list.into_iter().flatten().map(|found| found["code"].as_str().unwrap()).collect()
    }

    pub fn apply(&mut self, edit: &Value) {
        let current = self.current.clone();
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            self.open(&self.name(uri));
            let bytes =
                |range: &Value| offset(self.text(), &range["start"])..offset(self.text(), &range["end"]);
            let mut edits: Vec<_> = edits
                .as_array()
                .unwrap()
                .iter()
                .map(|edit| (bytes(&edit["range"]), edit["newText"].as_str().unwrap()))
                .collect();
            edits.sort_by_key(|(bytes, _)| bytes.start);
            edits.into_iter().rev().for_each(|(bytes, new)| self.type_at(bytes, new));
            self.settle();
        }
        self.current = current;
    }
}

pub fn offset(text: &str, position: &Value) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<_> =
        text[line_start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
    line_start + String::from_utf16(&units).unwrap().len()
}
