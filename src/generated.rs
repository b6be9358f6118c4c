//! Keeps the files that are written from the compiler's tables current.

use std::path::Path;
use std::{env, fs};

/// With `MISTC_UPDATE` set, it writes the file instead.
#[track_caller]
pub fn assert_current(path: &str, expected: &str) {
    let full = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if env::var_os("MISTC_UPDATE").is_some() {
        fs::write(&full, expected).unwrap();
    }
    assert!(
        fs::read_to_string(full).unwrap() == expected,
        "{path} is out of date: run `MISTC_UPDATE=1 cargo test --lib`"
    );
}
