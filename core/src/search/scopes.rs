//! Combines picks into the scopes that a check can range over.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Stock;
use crate::program::{Axis, Condition, Pick, Scope, Trace};

const MOST_PICKS: usize = 5;
const BEAM: usize = 48;

/// The scopes of one axis, best first. The empty one is always among them.
pub fn all(stock: &Stock, axis: Axis) -> Vec<Arc<Scope>> {
    let picks: Vec<&Arc<Pick>> = stock.picks.iter().filter(|pick| pick.axis == axis).collect();
    let whole =
        Scope { picks: SmallVec::new(), lines: stock.index.reachable[axis as usize].clone(), trace: Trace::default() };
    // Each scope is kept with the first pick that may still be added, so that no set is built twice.
    let mut scopes = vec![(0.0, 0, whole)];
    let mut frontier = 0..1;
    for _ in 0..MOST_PICKS {
        let mut grown: Vec<(f32, usize, usize, Trace)> = Vec::new();
        for at in frontier {
            let (_, first, scope) = &scopes[at];
            let fitting = (*first..picks.len()).filter_map(|next| Some((next, narrowed(scope, picks[next])?)));
            grown.extend(fitting.map(|(next, trace)| (stock.score(trace), at, next, trace)));
        }
        grown.sort_by(|a, b| b.0.total_cmp(&a.0));
        frontier = scopes.len()..scopes.len() + grown.len().min(BEAM);
        for (score, at, next, trace) in grown.into_iter().take(BEAM) {
            let mut scope = Scope { trace, ..scopes[at].2.clone() };
            scope.lines.intersect_with(&picks[next].lines);
            scope.picks.push(picks[next].clone());
            scopes.push((score, next + 1, scope));
        }
    }
    scopes.sort_by(|a, b| b.0.total_cmp(&a.0));
    scopes.into_iter().map(|(_, _, scope)| Arc::new(scope)).collect()
}

/// The trace of a scope with one more pick, if that pick makes sense there.
fn narrowed(scope: &Scope, pick: &Pick) -> Option<Trace> {
    let trace = scope.trace.join(pick.trace)?;
    let unspoken = pick.trace.covered.is_empty();
    // A name covers its own echoes, so it is never needed twice.
    let repeats = |other: &Arc<Pick>| {
        let both_named = [&other.condition, &pick.condition].iter().all(|found| matches!(found, Condition::Named(_)));
        both_named
            && other.dimension() == pick.dimension()
            && (other.lines.is_subset(&pick.lines) || pick.lines.is_subset(&other.lines))
    };
    if scope.picks.iter().any(repeats) {
        return None;
    }
    let stands_alone = matches!(pick.condition, Condition::Unnamed(_))
        && scope.picks.iter().any(|other| other.lines.count_ones(..) == 1);
    if stands_alone
        || (unspoken
            && (scope.lines.is_subset(&pick.lines) || scope.picks.iter().any(|other| other.trace.covered.is_empty())))
    {
        return None;
    }
    if !scope.lines.is_disjoint(&pick.lines) || pick.is_absent() || scope.lines.is_clear() {
        return (!unspoken || !scope.lines.is_clear()).then_some(trace);
    }
    // Rows can be asked for that do not exist, as in a false look-up. Two names from one column are a list instead.
    let rivals = scope.picks.iter().any(|other| other.dimension() == pick.dimension());
    (pick.axis == Axis::Row && !unspoken && !rivals).then(|| trace.biased(-0.6))
}
