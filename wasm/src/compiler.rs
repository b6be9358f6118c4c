//! The command line, and through it the language server.

use std::ops::ControlFlow;

use mistc::cli::{self, Ending, Host, HostedServer};
use wasm_bindgen::prelude::wasm_bindgen;

/// One run of `mistc`.
#[wasm_bindgen]
pub struct Process {
    host: Host,
    ending: Ending,
}

#[wasm_bindgen]
impl Process {
    /// Runs a command to its end, unless it is `lsp`.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, arguments: Vec<String>) -> Self {
        cli::set_host(host.clone());
        Self { host, ending: cli::start(arguments) }
    }

    /// The exit code, or nothing while the language server runs.
    #[wasm_bindgen(getter)]
    pub fn status(&self) -> Option<u8> {
        if let Ending::Exited(status) = self.ending { Some(status) } else { None }
    }

    /// Hands the server the next bytes of standard input, or none at its end.
    pub fn receive(&mut self, bytes: &[u8]) {
        if let Some(server) = self.server() {
            server.receive(bytes);
        }
    }

    /// Lets the server work. It gives the milliseconds until it should again, unless more arrives.
    pub fn work(&mut self) -> f64 {
        match self.server().map(HostedServer::work) {
            Some(ControlFlow::Continue(rest)) => return rest.as_secs_f64() * 1000.0,
            Some(ControlFlow::Break(was_shut_down)) => self.ending = Ending::Exited((!was_shut_down).into()),
            None => {}
        }
        0.0
    }

    fn server(&mut self) -> Option<&mut HostedServer> {
        cli::set_host(self.host.clone());
        if let Ending::Serving(server) = &mut self.ending { Some(server) } else { None }
    }
}
