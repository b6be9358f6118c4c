use std::io::{self, Read};
use std::time::Duration;

use ureq::Agent;

pub struct Downloader(Agent);

impl Downloader {
    /// `patience` is for each file.
    pub fn new(patience: Duration) -> Self {
        // It fails only if there is one already.
        #[allow(deprecated, reason = "public pictures need no post-quantum secrecy")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        Self(Agent::config_builder().timeout_global(Some(patience)).build().into())
    }

    /// At most `limit` bytes of it.
    pub fn get(&self, url: &str, limit: usize) -> io::Result<Vec<u8>> {
        let (mut response, mut bytes) = (self.0.get(url).call().map_err(io::Error::other)?, Vec::new());
        response.body_mut().as_reader().take(limit as u64).read_to_end(&mut bytes).map(|_| bytes)
    }
}
