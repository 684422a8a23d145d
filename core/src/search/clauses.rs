//! Reads a statement as two or three clauses that must all hold.

use super::{Stock, assemble, keep_best};
use crate::link::Span;
use crate::program::{Axis, Reading};
use crate::words::Cue;

const SPLITS_TRIED: usize = 2;
const READINGS_PER_CLAUSE: usize = 4;
const KEPT: usize = 10;
/// A name from another clause is worth using, but much less than the clause's own words.
const BORROWED_WORTH: f32 = 0.35;

pub fn conjunctions(stock: &Stock) -> Vec<Reading> {
    let splits = splits(stock);
    let mut cuts: Vec<Vec<usize>> = splits.iter().map(|&split| vec![split]).collect();
    if let [a, b] = splits[..] {
        cuts.extend(says_something(stock, Span::of(a.min(b)..a.max(b))).then(|| vec![a.min(b), a.max(b)]));
    }
    let mut read: Vec<(Span, Vec<Reading>)> = Vec::new();
    let mut found = Vec::new();
    for cut in cuts {
        let bounds: Vec<usize> = [0].into_iter().chain(cut).chain([stock.words.end()]).collect();
        let mut joined: Option<Vec<Reading>> = None;
        for words in bounds.windows(2).map(|bounds| Span::of(bounds[0]..bounds[1])) {
            let known = read.iter().position(|(other, _)| *other == words).unwrap_or_else(|| {
                read.push((words, clause(stock, words)));
                read.len() - 1
            });
            let next = &read[known].1;
            joined = Some(joined.map_or_else(
                || next.clone(),
                |so_far| so_far.iter().flat_map(|a| next.iter().map(|b| join(stock, a, b))).collect(),
            ));
        }
        let mut joined = joined.unwrap_or_default();
        keep_best(&mut joined, KEPT / 2 + 1);
        found.extend(joined);
    }
    keep_best(&mut found, KEPT);
    found
}

fn says_something(stock: &Stock, words: Span) -> bool {
    let degrees = stock.sentence.cued(&[
        Cue::Most,
        Cue::Least,
        Cue::Rise,
        Cue::Fall,
        Cue::More,
        Cue::Less,
        Cue::Not,
        Cue::Significant,
        Cue::Best,
        Cue::Worst,
        Cue::Same,
    ]);
    let names = stock.own_picks().filter(|pick| pick.axis == Axis::Row && pick.span().within(words)).count();
    words.len() >= 2 && (names > 0 || words.overlaps(degrees | stock.sentence.literal_words()))
}

/// The likeliest words for a new clause to start at.
fn splits(stock: &Stock) -> Vec<usize> {
    let (sentence, length) = (stock.sentence, stock.words.end());
    let inside = |at: usize| {
        let spans = stock
            .links
            .mentions
            .iter()
            .filter(|mention| mention.span.len() + 1 >= mention.span.end() - mention.span.start())
            .map(|mention| mention.span);
        spans.chain(sentence.literals.iter().map(|(span, _)| *span)).any(|span| span.start() < at && at < span.end())
    };
    let strength = |at: usize| match sentence.word(at) {
        "with" => Some(1),
        "and" => Some(2 + usize::from(sentence.words[at].after_comma)),
        _ if sentence.cues(at).has(Cue::Join) => Some(4),
        _ => sentence.words[at].after_comma.then_some(1),
    };
    let balanced = |at: &usize| {
        !inside(*at) && says_something(stock, Span::of(0..*at)) && says_something(stock, Span::of(*at..length))
    };
    let mut splits: Vec<(usize, usize)> = (2..length)
        .filter(|at| strength(*at).is_some())
        .filter(balanced)
        .filter_map(|at| Some((strength(at)?, at)))
        .collect();
    splits.sort_by_key(|&(strength, at)| (std::cmp::Reverse(strength), at.abs_diff(length / 2)));
    splits.into_iter().take(SPLITS_TRIED).map(|(_, at)| at).collect()
}

fn clause(stock: &Stock, words: Span) -> Vec<Reading> {
    let weights = stock
        .weights
        .iter()
        .enumerate()
        .map(|(word, weight)| if words.has(word) { *weight } else { weight * BORROWED_WORTH });
    // Only names and periods carry over to another clause.
    let shareable = |pick: &crate::program::Pick| {
        pick.span().is_empty() || (super::picks::is_particular(pick) && !pick.span().overlaps(words))
    };
    let picks = stock.picks.iter().filter(|pick| pick.span().within(words) || shareable(pick)).cloned().collect();
    assemble::best(&Stock { words, weights: weights.collect(), picks, ..*stock }, READINGS_PER_CLAUSE)
}

fn join(stock: &Stock, a: &Reading, b: &Reading) -> Reading {
    let trace = a.trace.merge(b.trace).biased(-0.3);
    Reading { checks: a.checks.iter().chain(&b.checks).cloned().collect(), trace, prior: stock.score(trace) }
}
