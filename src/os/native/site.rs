//! A web server for one person.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, thread};

use tiny_http::{Header, Request, Response, Server};

/// The media type and the text of each file, by its path.
type Files = Mutex<HashMap<String, (&'static str, String)>>;

/// Some files, served on loopback from a folder whose name no other site or user can guess.
pub struct Site {
    port: u16,
    folder: String,
    files: Arc<Files>,
}

impl Site {
    /// Port 0 is any that is free.
    pub fn start(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = listener.local_addr()?.port();
        let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
        let files = Arc::<Files>::default();
        let served = files.clone();
        thread::Builder::new().spawn(move || {
            for request in server.incoming_requests() {
                answer(request, &served);
            }
        })?;
        // The keys of a `RandomState` come from the system's source of secrets.
        let secret = RandomState::new();
        Ok(Self { port, folder: format!("/{:016x}{:016x}/", secret.hash_one(0), secret.hash_one(1)), files })
    }

    /// Of the file with the empty name.
    pub fn address(&self) -> String {
        format!("http://{}:{}{}", Ipv4Addr::LOCALHOST, self.port, self.folder)
    }

    pub fn put(&self, name: &str, media_type: &'static str, text: String) {
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.insert(format!("{}{name}", self.folder), (media_type, text));
    }
}

fn answer(request: Request, files: &Files) {
    let file = files.lock().unwrap_or_else(PoisonError::into_inner).get(request.url()).cloned();
    let status = if file.is_some() { 200 } else { 404 };
    let (media_type, text) =
        file.unwrap_or(("text/plain", "Open the address that `mistc play` printed.\n".into()));
    let headers = [("Content-Type", media_type), ("Cache-Control", "no-store")];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    let response = headers.fold(Response::from_data(text).with_status_code(status), Response::with_header);
    // The tab may have been closed.
    let _ = request.respond(response);
}

/// If there is none, the address has been printed.
pub fn open_in_browser(address: &str) {
    let _ = open::that_detached(address);
}
