//! A hash for where a collision changes an answer, or the work that is counted.

/// It has 64 bits everywhere. `FxHasher` has as many as a pointer, which in WebAssembly is 32.
#[inline]
pub fn hash_of(words: impl IntoIterator<Item = u64>) -> u64 {
    words
        .into_iter()
        .fold(1, |hash: u64, word| (hash ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5).rotate_left(26))
}
