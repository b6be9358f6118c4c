//! The natures and the type chart.

use std::array;

/// Each nature's key, the stat that it raises and the one that it lowers. Both are empty for a neutral one.
pub fn natures() -> impl Iterator<Item = [&'static str; 3]> {
    include_str!("data/natures.tsv").lines().map(|line| {
        let mut cells = line.split('\t');
        array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

/// Each type, with what its moves multiply damage by against each type, in the same order.
pub fn type_chart() -> impl Iterator<Item = (&'static str, [f64; 18])> {
    include_str!("data/types.tsv").lines().map(|line| {
        let mut cells = line.split('\t');
        let key = cells.next().unwrap_or_default();
        (key, array::from_fn(|_| cells.next().and_then(|halves| halves.parse().ok()).unwrap_or(2.0) / 2.0))
    })
}
