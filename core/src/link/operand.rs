//! Turns a statement's figures, and the words around them, into tests.

use super::{Sentence, Span};
use crate::program::{Operand, OperandKind, Relation, Test, Trace};
use crate::value::{Bound, Date, Literal, Number, Unit};
use crate::words::Cue;

/// Every way to take each figure. They overlap, and the search chooses among them.
pub fn find(sentence: &Sentence) -> Vec<Operand> {
    let mut figures: Vec<(Span, Literal, OperandKind)> = Vec::new();
    for &(span, literal) in &sentence.literals {
        figures.push((span, literal, OperandKind::Written));
        if let Literal::Number(number) = literal {
            let lead = Span::of(span.start().saturating_sub(4)..span.start())
                | Span::of(span.end()..sentence.words.len().min(span.end() + 1));
            if number.figure > 0.0 && number.unit != Unit::Ordinal && lead.overlaps(sentence.cued(&[Cue::Negative])) {
                figures.push((
                    span,
                    Literal::Number(Number { figure: -number.figure, ..number }),
                    OperandKind::Negated,
                ));
            }
        }
    }
    figures.extend(
        super::proportion::find(sentence).into_iter().map(|(span, number, kind)| (span, Literal::Number(number), kind)),
    );
    let mut operands = Vec::new();
    for (figure, literal, kind) in figures {
        for (relation, cue) in relations(sentence, figure, &literal) {
            let (test, trace) = match (literal, kind) {
                (Literal::Date(date), _) => (Test::Date(relation, date), Trace::of(figure | cue, 0.0)),
                (Literal::Number(number), OperandKind::Negated) => {
                    let sign =
                        sentence.cued(&[Cue::Negative]).iter().map(Span::at).min_by_key(|sign| sign.distance(figure));
                    let trace =
                        Trace { own: figure | cue, covered: figure | cue | sign.unwrap_or_default(), bias: -0.5 };
                    (Test::Number(mirrored(relation), number), trace)
                }
                (Literal::Number(number), _) => (Test::Number(relation, number), Trace::of(figure | cue, 0.0)),
            };
            operands.push(Operand { test, kind, figure, trace });
        }
    }
    operands.extend(ranges(sentence));
    operands.extend(sequences(sentence));
    operands.extend(implied(sentence));
    operands
}

/// A loss of more than 5 is a result below -5.
fn mirrored(relation: Relation) -> Relation {
    match relation {
        Relation::Above => Relation::Below,
        Relation::Below => Relation::Above,
        Relation::AtLeast => Relation::AtMost,
        Relation::AtMost => Relation::AtLeast,
        other => other,
    }
}

/// What the words around a figure may say of it, each with the words that say it.
fn relations(sentence: &Sentence, figure: Span, literal: &Literal) -> Vec<(Relation, Span)> {
    use Relation::*;
    let plain = (Equal, Span::EMPTY);
    match literal {
        Literal::Number(Number { bound: Bound::Below, .. }) => return vec![(Below, Span::EMPTY)],
        Literal::Number(Number { bound: Bound::Above, .. }) => return vec![(Above, Span::EMPTY)],
        _ => {}
    }
    if matches!(sentence.word(figure.end()), "or" | "and") && sentence.word(figure.end() + 2) != "than" {
        let (cues, span) =
            (sentence.cues(figure.end() + 1), Span::of(figure.end()..sentence.words.len().min(figure.end() + 2)));
        if cues.any(&[Cue::More, Cue::Better, Cue::Later, Cue::Over]) {
            return vec![(AtLeast, span), plain];
        } else if cues.any(&[Cue::Less, Cue::Worse, Cue::Earlier, Cue::Under]) {
            return vec![(AtMost, span), plain];
        }
    }
    let filler = |at: &usize| matches!(sentence.word(*at), "a" | "an" | "the" | "of" | "end" | "start");
    let Some(at) = (0..figure.start()).rev().take(4).find(|at| !filler(at)) else { return vec![plain] };
    let before = |steps: usize| sentence.word(at.wrapping_sub(steps));
    let (one, two) = (Span::at(at), Span::of(at.saturating_sub(1)..at + 1));
    let cues = sentence.cues(at);
    // "just over" and "no more than" change the comparison that starts at `start`.
    let qualified = |relation: Relation, start: usize, span: Span| {
        let wider = span | Span::at(start.saturating_sub(1));
        match (sentence.word(start.wrapping_sub(1)), relation) {
            ("just" | "slightly" | "little" | "barely" | "narrowly", Above) => (JustOver, wider),
            ("just" | "slightly" | "little" | "barely" | "narrowly", Below) => (Nearly, wider),
            ("no", Above) => (AtMost, wider),
            ("no", Below) => (AtLeast, wider),
            _ => (relation, span),
        }
    };
    let dated = Test::Number(Equal, if let Literal::Number(number) = literal { *number } else { Number::bare(2000.0) })
        .on_dates()
        .is_some();
    match (before(1), before(0)) {
        ("at", "least") => vec![(AtLeast, two)],
        ("at", "most") => vec![(AtMost, two)],
        ("up", "to") => vec![(AtMost, two), plain],
        ("close" | "near", "to") => vec![(About, two)],
        ("prior", "to") => vec![(Below, two)],
        (_, "≥") => vec![(AtLeast, one)],
        (_, "≤") => vec![(AtMost, one)],
        (_, "than") => {
            let degree = [Cue::More, Cue::Less, Cue::Better, Cue::Worse, Cue::Earlier, Cue::Later];
            let Some(start) = (0..at).rev().take(7).find(|&word| sentence.cues(word).any(&degree)) else {
                return vec![plain];
            };
            let (cues, span) = (sentence.cues(start), one | Span::at(start));
            let relation = if cues.any(&[Cue::More, Cue::Better, Cue::Later]) { Above } else { Below };
            let mut found = vec![qualified(relation, start, span)];
            let either_way = cues.any(&[Cue::Better, Cue::Worse]) || matches!(sentence.word(start), "higher" | "lower");
            found.extend(
                (either_way && start + 1 == at && !cues.any(&[Cue::More, Cue::Less]))
                    .then_some((mirrored(relation), span)),
            );
            found.extend((dated || start + 1 < at).then_some(plain));
            found
        }
        (_, "since" | "from") if dated => vec![(AtLeast, one), plain],
        (_, "by" | "until" | "through" | "till") if dated => vec![(AtMost, one), plain],
        (_, "reach" | "reached" | "met" | "meet" | "hit") => vec![(AtLeast, one), plain],
        (_, "within" | "top") => vec![(AtMost, one), plain],
        _ if cues.has(Cue::Over) => vec![qualified(Above, at, one), plain],
        _ if cues.has(Cue::Under) => vec![qualified(Below, at, one), plain],
        _ if cues.has(Cue::About) => vec![(About, one)],
        _ if cues.has(Cue::Nearly) => vec![(Nearly, one)],
        _ => vec![plain],
    }
}

/// "between 4 and 5 million", "from March to May", "70-75%".
fn ranges(sentence: &Sentence) -> impl Iterator<Item = Operand> {
    sentence.literals.windows(2).filter_map(|pair| {
        let [(first, from), (second, to)] = [pair[0], pair[1]];
        let opener = (0..first.start()).rev().take(3).find(|&at| matches!(sentence.word(at), "between" | "from"));
        let link = first.up_to(second);
        let joined = match link
            .iter()
            .map(|at| sentence.word(at))
            .find(|word| matches!(*word, "and" | "to" | "through" | "until"))
        {
            Some("and") => opener.is_some() && link.len() <= 3,
            Some(_) => link.len() <= 3,
            None => link.is_empty() && matches!(sentence.gap(first, second), "-" | "–" | "—"),
        };
        let as_date = |literal| match literal {
            Literal::Date(date) => Some(date),
            Literal::Number(number) => match Test::Number(Relation::Equal, number).on_dates()? {
                Test::Date(_, date) => Some(date),
                _ => None,
            },
        };
        let test = match (from, to) {
            _ if !joined => return None,
            (Literal::Number(mut low), Literal::Number(high)) => {
                if low.scale == 1.0 && low.figure < high.figure {
                    low.scale = high.scale;
                }
                low.unit = if low.unit == Unit::None { high.unit } else { low.unit };
                if low.amount() <= high.amount() { Test::Between(low, high) } else { Test::Between(high, low) }
            }
            _ => {
                let (from, to) = (as_date(from)?, as_date(to)?);
                Test::Period(Date { year: from.year.or(to.year), ..from }, to)
            }
        };
        let own = first | second | opener.map(Span::at).unwrap_or_default();
        Some(Operand { test, kind: OperandKind::Written, figure: first | second, trace: Trace::of(own, -0.1) })
    })
}

/// Figures with only punctuation between them, as in a score or an interval.
fn sequences(sentence: &Sentence) -> Vec<Operand> {
    let joined = |a: &(Span, Literal), b: &(Span, Literal)| {
        let numbers = matches!((a.1, b.1), (Literal::Number(_), Literal::Number(_)));
        numbers && (a.0.end() == b.0.start() || (a.0.end() + 1 == b.0.start() && sentence.word(a.0.end()) == "to"))
    };
    let runs = sentence.literals.chunk_by(joined).filter(|run| run.len() > 1);
    runs.map(|run| {
        let figure: Span = run.iter().map(|(span, _)| *span).collect();
        let figures = run.iter().filter_map(|(_, literal)| match literal {
            Literal::Number(number) => Some(number.figure),
            Literal::Date(_) => None,
        });
        Operand {
            test: Test::Figures(figures.collect()),
            kind: OperandKind::Written,
            figure,
            trace: Trace::of(figure, 0.2),
        }
    })
    .collect()
}

/// Tests with no figure: "a loss", "no goals", "significant", "has no value".
fn implied(sentence: &Sentence) -> Vec<Operand> {
    let against = |relation, figure| Test::Number(relation, Number::bare(figure));
    let mut operands = Vec::new();
    for (at, word) in sentence.words.iter().enumerate() {
        let (here, cues) = (Span::at(at), word.cues);
        // A heading such as "Profit" may need the same word.
        let shared = Trace { own: Span::EMPTY, covered: here, bias: -0.5 };
        let mut add = |test, trace| operands.push(Operand { test, kind: OperandKind::Implied, figure: here, trace });
        if cues.has(Cue::Negative) && word.text != "below" {
            add(against(Relation::Below, 0.0), shared);
        } else if cues.has(Cue::Positive) || word.text == "any" {
            add(against(Relation::Above, 0.0), shared);
        } else if cues.has(Cue::Significant) {
            add(Test::Number(Relation::Below, Number { step: 0.01, ..Number::bare(0.05) }), shared.biased(0.5));
        } else if matches!(word.text.as_str(), "no" | "not" | "nt" | "without" | "never" | "none" | "nil") {
            add(against(Relation::Equal, 0.0), Trace::of(here, -0.6));
            add(Test::Blank, Trace::of(here, -0.8));
        } else if matches!(word.text.as_str(), "missing" | "blank" | "empty" | "unavailable") {
            add(Test::Blank, Trace::of(here, 0.0));
        } else if word.text == "once" {
            add(against(Relation::Equal, 1.0), Trace::of(here, 0.0));
        }
    }
    operands
}
