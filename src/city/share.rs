//! DreamMist's share codes: `c1.` and then a city's JSON, as raw DEFLATE in URL-safe base64.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use url::Url;

use super::{City, Grid, Map};

/// Where DreamMist is played.
pub const SITE: &str = "https://dreammist.games";
/// The most bytes that the site stores of a city, counted as by [`stored_size`]. Codes and files have no limit.
pub const MOST_STORED: usize = 4 << 20;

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

/// Whether a text is the link to a city that is saved to an account: `/g/ID`, `/play/ID` or `#remix=ID`.
pub fn is_link_to_account(text: &str) -> bool {
    let text = text.trim();
    let is_id = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    // A browser's address bar hides the scheme.
    let scheme = if SITE.strip_prefix("https://").is_some_and(|host| text.starts_with(host)) {
        "https://"
    } else {
        ""
    };
    let link = Url::parse(&[scheme, text].concat()).ok().filter(|link| link.scheme().starts_with("http"));
    link.is_some_and(|link| {
        let page = link.path().trim_end_matches('/');
        let remixed = link.fragment().and_then(|fragment| fragment.strip_prefix("remix="));
        page.strip_prefix("/g/").or(page.strip_prefix("/play/")).or(remixed).is_some_and(is_id)
    })
}

/// The JSON, cut off one byte past `limit`. Mail may have broken the code into lines.
pub fn decode(code: &str, limit: usize) -> Option<Vec<u8>> {
    let deflated = BASE64.decode(code.split_whitespace().collect::<String>()).ok()?;
    let mut json = Vec::new();
    DeflateDecoder::new(&deflated[..]).take(limit as u64 + 1).read_to_end(&mut json).ok()?;
    Some(json)
}

/// Nearly all the bytes of a city as the site's database prints it, with a space after each comma and colon.
pub fn stored_size(city: &City) -> usize {
    let of_grid = |grid: &Grid, map: &Map| {
        let further_digits = grid.runs().map(|(run, value)| run.size.tiles() * value.ilog10() as usize);
        map.size.tiles() * "0, ".len() + further_digits.sum::<usize>()
    };
    let of_map = |map: &Map| {
        let rest =
            serde_json::to_vec(&(&map.npcs, &map.doors, &map.triggers, &map.extra)).unwrap_or_default();
        let spaces = rest.iter().filter(|byte| matches!(byte, b',' | b':')).count();
        map.grids.iter().map(|grid| of_grid(grid, map)).sum::<usize>() + rest.len() + spaces
    };
    city.maps.iter().map(of_map).sum()
}
