//! What JavaScript calls. `tools/build-wasm` makes two modules of it, since every preview page carries the engine
//! and need not carry the compiler.

#![cfg(target_family = "wasm")]

#[cfg(feature = "compiler")]
mod compiler;
#[cfg(not(feature = "compiler"))]
mod engine;
