//! That the benchmark compares fairly. No time is judged here.

#![cfg(unix)]

#[allow(dead_code, reason = "the benchmark uses the rest")]
#[path = "../benches/process.rs"]
mod process;

use std::{env, fs};

#[test]
fn what_is_timed_inherits_only_the_path() {
    assert!(env::var_os("CARGO_MANIFEST_DIR").is_some(), "there must be something to inherit");
    let folder = tempfile::tempdir().unwrap();
    let script = r#"echo "$CARGO_MANIFEST_DIR$HOME$LD_LIBRARY_PATH$PATH" >>seen"#;
    process::side_by_side(&[vec!["sh", "-c", script]], Some(folder.path()), 0);

    let seen = fs::read_to_string(folder.path().join("seen")).unwrap();
    let mut seen: Vec<&str> = seen.lines().collect();
    seen.dedup();
    assert_eq!(seen, [env::var("PATH").unwrap()]);
}
