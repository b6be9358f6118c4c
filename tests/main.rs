//! All tests that use mistc from outside: through the library's public surface, or the real binary.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod battle;
mod benchmark;
mod cases;
mod command_line;
mod conformance;
mod decompiling;
mod diffing;
mod editing;
mod engine;
mod examples;
mod fixing;
mod formatting;
mod furnishing;
mod fuzzed;
mod generating;
mod keeping;
mod layers;
mod learning;
mod limits;
mod mutations;
mod pages;
mod pictures;
mod play_mode;
mod playing;
mod playtesting;
mod problems;
mod properties;
mod saved_forms;
mod saves;
mod showing;
mod support;
mod translating;
mod writing;
