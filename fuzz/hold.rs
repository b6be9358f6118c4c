//! What the fuzz targets share.

/// Panics unless a target's invariant holds for some bytes.
pub fn hold(target: &str, bytes: &[u8]) {
    let (_, invariant) =
        mistc::INVARIANTS.iter().find(|(name, _)| *name == target).expect("each target has one");
    if let Err(broken) = invariant(bytes) {
        panic!("{broken}");
    }
}
