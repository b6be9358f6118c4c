//! Messages on standard input and output.
//!
//! lsp-server's own reader ends at the first message that it cannot parse, and allocates whatever length a
//! header claims. This one goes on.

use std::io::{BufRead, Read, Write};

use lsp_server::{ErrorCode, Message, Notification};
use serde_json::json;

use super::Event;
use crate::os;

/// `None` if the input ends before the message does.
pub fn next_event(input: &mut impl BufRead) -> Option<Event> {
    let body = next_body(input)?;
    let body = String::from_utf8_lossy(&body);
    let message =
        serde_json::from_str(&body).or_else(|_| serde_json::from_str(&without_lone_surrogates(&body)));
    Some(message.map_or_else(|cause| Event::Garbled(cause.to_string()), Event::Message))
}

fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut header = Vec::new();
        input.read_until(b'\n', &mut header).ok().filter(|&read| read > 0)?;
        let header = String::from_utf8_lossy(&header).trim().to_ascii_lowercase();
        match (header.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => length = number.trim().parse().ok(),
            (None, Some(length)) if header.is_empty() => {
                let mut body = Vec::new();
                return input
                    .take(length)
                    .read_to_end(&mut body)
                    .ok()
                    .filter(|&read| read as u64 == length)
                    .map(|_| body);
            }
            _ => {}
        }
    }
}

/// An editor's text can hold half an emoji. U+FFFD takes one column too, so positions stay right.
fn without_lone_surrogates(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut repaired, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(backslash) = rest.find('\\') {
        let (plain, escape) = rest.split_at(backslash);
        let (kept, length) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (&escape[..12], 12),
            (Some(0xd800..=0xdfff), _) => ("\u{fffd}", 6),
            _ => escape.get(..2).map_or(("\\", 1), |short| (short, 2)),
        };
        repaired.extend([plain, kept]);
        rest = &escape[length..];
    }
    repaired + rest
}

/// A client that has gone closes standard input too, which ends the server.
pub fn send(message: impl Into<Message>) {
    // One write a message, which a host can pass on as it is.
    let mut bytes = Vec::new();
    let _ = message
        .into()
        .write(&mut bytes)
        .and_then(|()| os::stdout().write_all(&bytes))
        .and_then(|()| os::stdout().flush());
}

pub fn notify<N: lsp_types::notification::Notification>(params: N::Params) {
    send(Notification::new(N::METHOD.into(), params));
}

/// The answer to what has no id, which lsp-server's `Response` cannot hold.
pub fn refuse_garbled(cause: &str) {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": cause });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    crate::cli::to_stdout(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
}
