//! Play mode. Commands and replies are JSON, whose types are in `web/src/play/protocol.ts`.

use mistc::play_mode::{self, Reply};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

const UNPLAYABLE: &str = "this game cannot be played";

/// A game that a person is playing.
#[wasm_bindgen]
pub struct Session(play_mode::Session);

#[wasm_bindgen]
impl Session {
    /// The seed starts the dice.
    #[wasm_bindgen(constructor)]
    pub fn new(bundle: &str, seed: u32) -> Result<Self, JsError> {
        play_mode::Session::open(bundle, seed.into()).map(Self).ok_or_else(|| JsError::new(UNPLAYABLE))
    }

    /// The reply is `null` if there is nothing new to show.
    pub fn take(&mut self, command: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.take(serde_json::from_str(command)?))?)
    }

    /// Goes on in a newer version of the game.
    pub fn reload(&mut self, bundle: &str) -> Result<String, JsError> {
        let reply: Reply = self.0.reload(bundle).ok_or_else(|| JsError::new(UNPLAYABLE))?;
        Ok(serde_json::to_string(&Some(reply))?)
    }
}
