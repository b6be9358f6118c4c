//! The engine, a test to a rule. The rules are listed in `docs/engine.md`.

mod allocation;
mod arriving;
mod blocking;
mod flood;
mod obstacles;
mod party;
mod saving;
mod scripts;
mod session;
mod sliding;
mod story;
mod talking;
mod watching;
mod wildlife;
