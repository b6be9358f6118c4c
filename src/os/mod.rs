//! The disk, the terminal, the clock and the network, for the command line and the language server.
//!
//! `native` is the standard library and some crates. WebAssembly has no system, so `hosted` offers the same
//! names over a JavaScript object: Node's files for the npm package, and a map in memory for the playground.

#[cfg(target_family = "wasm")]
mod hosted;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::path::Path;

#[cfg(target_family = "wasm")]
pub use hosted::*;
#[cfg(not(target_family = "wasm"))]
pub use native::*;

// The methods of `Path` that look at the disk would not ask the host.

pub fn exists(path: &Path) -> bool {
    fs::metadata(path).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file())
}

pub fn is_dir(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_dir())
}

pub fn is_symlink(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_symlink())
}
