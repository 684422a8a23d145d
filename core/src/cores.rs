//! Shares the work on a large table between two cores. A browser has one.

use rayon::prelude::*;

/// More would gain little, and each holds its own working in memory.
pub const CORES: usize = if cfg!(target_family = "wasm") { 1 } else { 2 };
/// With more cells than this, the work repays waking a thread.
const LARGE_TABLE: usize = 20_000;

pub fn is_large(table: &crate::Table) -> bool {
    table.height() * table.width() > LARGE_TABLE
}

/// The results are in the items' order.
pub fn each<T: Send, U: Send>(is_large: bool, items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    if is_large && CORES > 1 {
        items.into_par_iter().map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}
