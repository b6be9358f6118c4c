//! The JavaScript object that stands in for a system. `npm/src/host.ts` has the same methods.

use std::cell::RefCell;
use std::io::{self, ErrorKind};

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// All that mistc asks of the world outside.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "object")]
    pub type Host;

    #[wasm_bindgen(method, catch)]
    pub(super) fn stat(this: &Host, path: &str, follows_links: bool) -> Result<Stats, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn fstat(this: &Host, file: i32) -> Result<Stats, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn open(this: &Host, path: &str, flags: &str) -> Result<i32, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn read(this: &Host, file: i32, buffer: &mut [u8]) -> Result<usize, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn write(this: &Host, file: i32, bytes: &[u8]) -> Result<usize, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn fchmod(this: &Host, file: i32, mode: u32) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn fsync(this: &Host, file: i32) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn close(this: &Host, file: i32) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn readdir(this: &Host, path: &str) -> Result<Vec<String>, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn realpath(this: &Host, path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn readlink(this: &Host, path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn rename(this: &Host, from: &str, to: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn unlink(this: &Host, path: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn mkdir(this: &Host, path: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn resolve(this: &Host, path: &str) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch, js_name = pathOfUrl)]
    pub(super) fn path_of_url(this: &Host, url: &str) -> Result<String, Failure>;
    #[wasm_bindgen(method, js_name = urlOfPath)]
    pub(super) fn url_of_path(this: &Host, path: &str) -> String;
    #[wasm_bindgen(method)]
    pub(super) fn isatty(this: &Host, file: i32) -> bool;
    #[wasm_bindgen(method)]
    pub(super) fn env(this: &Host, name: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = cacheFolder)]
    pub(super) fn cache_folder(this: &Host) -> Option<String>;
    #[wasm_bindgen(method, catch)]
    pub(super) fn download(
        this: &Host,
        url: &str,
        limit: usize,
        milliseconds: f64,
    ) -> Result<Vec<u8>, Failure>;
    #[wasm_bindgen(method)]
    pub(super) fn now(this: &Host) -> f64;
    #[wasm_bindgen(method)]
    pub(super) fn sleep(this: &Host, milliseconds: f64);
    #[wasm_bindgen(method)]
    pub(super) fn page(this: &Host) -> String;
    #[wasm_bindgen(method, catch)]
    pub(super) fn serve(this: &Host, port: u16) -> Result<String, Failure>;
    #[wasm_bindgen(method)]
    pub(super) fn put(this: &Host, name: &str, media_type: &str, text: &str);
    #[wasm_bindgen(method)]
    pub(super) fn browse(this: &Host, address: &str);

    pub(super) type Stats;

    #[wasm_bindgen(method, getter)]
    pub(super) fn mode(this: &Stats) -> u32;
    #[wasm_bindgen(method, getter)]
    pub(super) fn size(this: &Stats) -> f64;
    #[wasm_bindgen(method, getter)]
    pub(super) fn modified(this: &Stats) -> f64;
    #[wasm_bindgen(method, getter)]
    pub(super) fn created(this: &Stats) -> f64;
    #[wasm_bindgen(method, getter)]
    pub(super) fn identity(this: &Stats) -> String;

    /// An error as Node throws them.
    pub(super) type Failure;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> Option<String>;
}

thread_local! {
    static HOST: RefCell<Host> = RefCell::new(JsValue::UNDEFINED.into());
}

/// From now on, everything is asked of this one.
pub fn set_host(host: Host) {
    HOST.set(host);
}

pub(super) fn host() -> Host {
    HOST.with_borrow(Host::clone)
}

impl From<Failure> for io::Error {
    /// In the words of Linux, so that reports are those of the native build.
    fn from(failure: Failure) -> Self {
        let (kind, words) = match failure.code().as_deref() {
            Some("ENOENT") => (ErrorKind::NotFound, "No such file or directory"),
            Some("EEXIST") => (ErrorKind::AlreadyExists, "File exists"),
            Some("EACCES") => (ErrorKind::PermissionDenied, "Permission denied"),
            Some("EPERM") => (ErrorKind::PermissionDenied, "Operation not permitted"),
            Some("EISDIR") => (ErrorKind::IsADirectory, "Is a directory"),
            Some("ENOTDIR") => (ErrorKind::NotADirectory, "Not a directory"),
            Some("EPIPE") => (ErrorKind::BrokenPipe, "Broken pipe"),
            Some("ENOSPC") => (ErrorKind::StorageFull, "No space left on device"),
            Some("EROFS") => (ErrorKind::ReadOnlyFilesystem, "Read-only file system"),
            Some("ELOOP") => (ErrorKind::Other, "Too many levels of symbolic links"),
            Some("EADDRINUSE") => (ErrorKind::AddrInUse, "Address already in use"),
            _ => return Self::other(failure.message().unwrap_or_default()),
        };
        Self::new(kind, words)
    }
}
