//! DreamMist's share codes: `c1.` and then a city's JSON, as raw DEFLATE in URL-safe base64.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

const PREFIX: &str = "c1.";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub fn encode(json: &[u8]) -> io::Result<String> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(json)?;
    Ok(format!("{PREFIX}{}", BASE64.encode(encoder.finish()?)))
}

/// The link that plays a code. `site` may be that of the editor's page already.
pub fn link(site: &str, code: &str) -> String {
    let base = site.split('#').next().unwrap_or_default().trim_end_matches('/');
    format!("{}/editor#visit={code}", base.strip_suffix("/editor").unwrap_or(base))
}

/// What follows the prefix, if a text is a code or a link with one.
pub fn find(text: &str) -> Option<&str> {
    let text = text.trim();
    let in_link = || {
        let (address, fragment) = text.split_once('#').filter(|_| text.starts_with("http"))?;
        fragment
            .strip_prefix("visit=")
            .or(fragment.strip_prefix("remix="))
            .filter(|_| !address.contains(char::is_whitespace))
    };
    in_link().unwrap_or(text).strip_prefix(PREFIX)
}

/// The JSON, cut off one byte past `limit`. Mail may have broken the code into lines.
pub fn decode(code: &str, limit: usize) -> Option<Vec<u8>> {
    let deflated = BASE64.decode(code.split_whitespace().collect::<String>()).ok()?;
    let mut json = Vec::new();
    DeflateDecoder::new(&deflated[..]).take(limit as u64 + 1).read_to_end(&mut json).ok()?;
    Some(json)
}
