//! Timing the language server, from a key to what the editor shows.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use url::Url;

use crate::Game;
use crate::client::{Client, position};

const LINE: &str = "step later goal \"Come back tomorrow\"\n";
const WORDS: &str = "Come back tomorrow, and bring a lamp. \n";
const KEYS: usize = 400;

#[derive(Clone, Copy)]
enum Awaited {
    Diagnostics,
    /// The diagnostics with those of the playthrough.
    Verdict,
    /// To a request with this method.
    Answer(&'static str),
}

/// Types into the main file, a key at a time, and in place of the last key takes it all out and starts again.
struct Typist {
    client: Client,
    uri: String,
    /// The file up to the end of what is typed, and where that starts.
    text: String,
    start: usize,
    keys: usize,
}

impl Typist {
    /// It types after the first `anchor`.
    fn new(game: &Game, anchor: &str, typed: &str) -> Self {
        let (mut client, uri) = (Client::start(), String::from(Url::from_file_path(&game.file).unwrap()));
        let source = format!("\n{}", fs::read_to_string(&game.file).unwrap());
        let start = source.find(anchor).unwrap() + anchor.len();
        client.open(&uri, 0, &source);
        client.wait_for_version(0);
        Self { client, uri, text: [&source[..start], typed].concat(), start, keys: 0 }
    }

    /// Gives the parameters of a request at the cursor.
    fn press(&mut self) -> Value {
        let (text, typed) = (&self.text, self.start + self.keys % (self.text.len() - self.start));
        let (start, key) =
            if typed == text.len() - 1 { (self.start, "") } else { (typed, &text[typed..=typed]) };
        self.keys += 1;
        self.client.change(
            &self.uri,
            self.keys as i64,
            json!({ "start": position(text, start), "end": position(text, typed) }),
            key,
        );
        json!({ "textDocument": { "uri": self.uri }, "position": position(text, start + key.len()) })
    }

    fn time_a_key(&mut self, awaited: Awaited) -> Duration {
        let start = Instant::now();
        let params = self.press();
        if let Awaited::Answer(method) = awaited {
            let (answer, elapsed) = (self.client.request(method, params), start.elapsed());
            assert!(answer["error"].is_null());
            self.client.wait_for_version(self.keys as i64);
            return elapsed;
        }
        self.client.wait_for_version(self.keys as i64);
        if let Awaited::Verdict = awaited {
            self.client.wait_for(|message| {
                message["method"] == "mist/verdict" && message["params"]["verdict"] != "playing"
            });
        }
        start.elapsed()
    }

    /// The 95th percentile, in milliseconds.
    fn latency(&mut self, awaited: Awaited) -> f64 {
        let mut samples: Vec<_> =
            (0..KEYS).map(|_| self.time_a_key(awaited).as_secs_f64() * 1000.0).collect();
        samples.sort_by(f64::total_cmp);
        samples[KEYS * 95 / 100]
    }

    /// Needs Linux.
    fn resident_memory(&self) -> String {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.client.server.id())).unwrap_or_default();
        let kilobytes = status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok());
        kilobytes.map_or("unknown".into(), |kilobytes| format!("{:.0} MB", kilobytes / 1024.0))
    }
}

pub fn print<'g>(games: impl Iterator<Item = &'g Game>) {
    println!(
        "\n| From a key to | Diagnostics | Completion | Verdict | In dialogue | Preview | Memory after 1,200 keys | After 10,000 |\n| --- |{}",
        " --: |".repeat(7)
    );
    for game in games {
        let in_dialogue = Typist::new(game, "say \"", WORDS).latency(Awaited::Verdict);
        let mut typist = Typist::new(game, "", LINE);
        // Memory is read twice after the same kind of typing, in which the prover may still hold earlier revisions.
        let [verdict, completion, diagnostics] =
            [Awaited::Verdict, Awaited::Answer("textDocument/completion"), Awaited::Diagnostics]
                .map(|awaited| typist.latency(awaited));
        let early = typist.resident_memory();
        while typist.keys < 10_000 {
            typist.time_a_key(Awaited::Diagnostics);
        }
        let late = typist.resident_memory();
        // Last, because from its first preview on the server also looks for a walkthrough after each key.
        let preview = typist.latency(Awaited::Answer("mist/preview"));
        println!(
            "| {} | {diagnostics:.1} ms | {completion:.1} ms | {verdict:.1} ms | {in_dialogue:.1} ms | {preview:.1} ms | {early} | {late} |",
            game.name
        );
    }
}
