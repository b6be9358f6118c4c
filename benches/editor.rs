//! Timing the language server, from a key to what the editor shows.

use std::fs;
use std::time::Instant;

use serde_json::{Value, json};
use url::Url;

use crate::Game;
use crate::client::{Client, position};

const LINE: &str = "step later goal \"Come back tomorrow\"\n";
const KEYS: usize = 400;

/// Types a line at the start of the main file, a key at a time, and then takes it out and starts again.
struct Typist {
    client: Client,
    uri: String,
    keys: usize,
}

impl Typist {
    fn new(game: &Game) -> Self {
        let (mut client, uri) = (Client::start(), String::from(Url::from_file_path(&game.file).unwrap()));
        client.open(&uri, 0, &format!("\n{}", fs::read_to_string(&game.file).unwrap()));
        client.wait_for_version(0);
        Self { client, uri, keys: 0 }
    }

    /// Gives the parameters of a request at the cursor.
    fn press(&mut self) -> Value {
        let typed = self.keys % LINE.len();
        let (start, key) = if typed == LINE.len() - 1 { (0, "") } else { (typed, &LINE[typed..=typed]) };
        self.keys += 1;
        self.client.change(
            &self.uri,
            self.keys as i64,
            json!({ "start": position(LINE, start), "end": position(LINE, typed) }),
            key,
        );
        json!({ "textDocument": { "uri": self.uri }, "position": position(LINE, start + key.len()) })
    }

    /// The 95th percentile in milliseconds, to the answer to a request or else to the diagnostics.
    fn latency(&mut self, method: Option<&str>) -> f64 {
        let time_a_key = |_| {
            let start = Instant::now();
            let params = self.press();
            let answered = method.map(|method| (self.client.request(method, params), start.elapsed()));
            self.client.wait_for_version(self.keys as i64);
            assert!(answered.as_ref().is_none_or(|(answer, _)| answer["error"].is_null()));
            answered.map_or(start.elapsed(), |(_, elapsed)| elapsed).as_secs_f64() * 1000.0
        };
        let mut samples: Vec<_> = (0..KEYS).map(time_a_key).collect();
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
        "\n| From a key to | Diagnostics | Completion | Preview | Memory after 800 keys | After 10,000 |\n| --- |{}",
        " --: |".repeat(5)
    );
    for game in games {
        let mut typist = Typist::new(game);
        let (diagnostics, completion) =
            (typist.latency(None), typist.latency(Some("textDocument/completion")));
        let early = typist.resident_memory();
        while typist.keys < 10_000 {
            typist.latency(None);
        }
        let late = typist.resident_memory();
        // Last, because from its first preview on the server also looks for a walkthrough after each key.
        let preview = typist.latency(Some("mist/preview"));
        println!(
            "| {} | {diagnostics:.1} ms | {completion:.1} ms | {preview:.1} ms | {early} | {late} |",
            game.name
        );
    }
}
