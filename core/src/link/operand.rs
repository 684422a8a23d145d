//! Turns a statement's figures, and the words around them, into tests.

use super::{Sentence, Span, years};
use crate::program::{Operand, OperandKind, Relation, Test, Trace};
use crate::value::{Bound, Date, Literal, Number, Unit};
use crate::words::Cue;

/// Every way to take each figure. They overlap, and the search chooses among them.
pub fn find(sentence: &Sentence) -> Vec<Operand> {
    let mut figures: Vec<(Span, Literal, OperandKind)> = Vec::new();
    let mut operands = Vec::new();
    for &(span, literal) in &sentence.literals {
        if let Some(decade) = decade(sentence, span) {
            operands.push(decade);
            continue;
        }
        // "a third of" is no third place.
        let is_fraction =
            matches!(sentence.word(span.start().wrapping_sub(1)), "a" | "one") && sentence.word(span.end()) == "of";
        if is_fraction && matches!(literal, Literal::Number(Number { unit: Unit::Ordinal, .. })) {
            continue;
        }
        figures.push((span, literal, OperandKind::Written));
        if let Literal::Number(number) = literal {
            if matches!(sentence.word(span.end()), "p" | "pence" | "cent" | "cents") && number.unit == Unit::None {
                let small_change = Literal::Number(Number { scale: 0.01, ..number });
                figures.push((span | Span::at(span.end()), small_change, OperandKind::Written));
            }
            let lead = Span::of(span.start().saturating_sub(4)..span.start())
                | Span::of(span.end()..sentence.words.len().min(span.end() + 1));
            if number.figure > 0.0
                && number.unit != Unit::Ordinal
                && lead.overlaps(sentence.cued(&[Cue::Negative, Cue::Fall]))
            {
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
    for (figure, literal, kind) in figures {
        for (relation, cue) in relations(sentence, figure, &literal) {
            let (test, mut trace) = match (literal, kind) {
                (Literal::Date(date), _) => (Test::Date(relation, date), Trace::of(figure | cue, 0.0)),
                (Literal::Number(number), OperandKind::Negated) => {
                    let sign = sentence
                        .cued(&[Cue::Negative, Cue::Fall])
                        .iter()
                        .map(Span::at)
                        .min_by_key(|sign| sign.distance(figure));
                    let trace =
                        Trace { own: figure | cue, covered: figure | cue | sign.unwrap_or_default(), bias: -0.5 };
                    (Test::Number(mirrored(relation), number), trace)
                }
                (Literal::Number(number), _) => (Test::Number(relation, number), Trace::of(figure | cue, 0.0)),
            };
            // "fell below 25" need not speak of a change.
            let verb = cue.start().wrapping_sub(1);
            if sentence.cues(verb).any(&[Cue::Rise, Cue::Fall])
                && sentence.cues(cue.start()).any(&[Cue::Over, Cue::Under])
            {
                trace.covered |= Span::at(verb);
            }
            operands.push(Operand { test, kind, figure, trace });
        }
    }
    operands.extend(ranges(sentence));
    operands.extend(sequences(sentence));
    operands.extend(implied(sentence));
    operands
}

/// "the 1990s", "the late 1990s".
fn decade(sentence: &Sentence, span: Span) -> Option<Operand> {
    let start = years::parse(sentence.word(span.start())).filter(|year| year % 10 == 0)?;
    let ending = sentence.words.get(span.start() + 1)?;
    let (first, last) = match sentence.word(span.start().wrapping_sub(1)) {
        _ if ending.text != "s" => return None,
        "early" => (0, 4),
        "mid" => (3, 7),
        "late" => (5, 9),
        _ => (0, 9),
    };
    let year = |offset: i16| Number::bare(f64::from(start + offset));
    let figure = Span::of(span.start() - usize::from(last - first < 9)..span.start() + 2);
    Some(Operand {
        test: Test::Between(year(first), year(last)),
        kind: OperandKind::Written,
        figure,
        trace: Trace::of(figure, 0.0),
    })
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

/// `2,000` is not.
fn is_year(sentence: &Sentence, figure: Span) -> bool {
    years::parse(sentence.quote(Span::at(figure.start()))).is_some()
}

/// What the words around a figure may say of it, each with the words that say it.
fn relations(sentence: &Sentence, figure: Span, literal: &Literal) -> Vec<(Relation, Span)> {
    use Relation::*;
    let plain = (Equal, Span::EMPTY);
    let or_equal = sentence.quote(figure).contains(['=', '≤', '≥']);
    match literal {
        Literal::Number(Number { bound: Bound::Below, .. }) => {
            return vec![(if or_equal { AtMost } else { Below }, Span::EMPTY)];
        }
        Literal::Number(Number { bound: Bound::Above, .. }) => {
            return vec![(if or_equal { AtLeast } else { Above }, Span::EMPTY)];
        }
        _ => {}
    }
    // "20 or more", "20 goals or more"
    let joint = (figure.end()..figure.end() + 2).find(|&at| matches!(sentence.word(at), "or" | "and"));
    let joint =
        joint.filter(|&at| sentence.word(at + 2) != "than" && (at == figure.end() || sentence.word(at) == "or"));
    if let Some(joint) = joint {
        let (cues, span) = (sentence.cues(joint + 1), Span::of(joint..sentence.words.len().min(joint + 2)));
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
    let dated = matches!(literal, Literal::Date(_)) || is_year(sentence, figure);
    match (before(1), before(0)) {
        ("at", "least") => vec![(AtLeast, two)],
        ("at", "most") => vec![(AtMost, two)],
        ("up", "to") if sentence.cues(at - 1).has(Cue::Rise) => vec![(AtMost, two), plain],
        (
            _,
            "include" | "includes" | "included" | "contains" | "contained" | "crosses" | "crossed" | "spans"
            | "spanned",
        ) => vec![plain, (Inside, one)],
        ("close" | "near", "to") => vec![(About, two)],
        ("prior", "to") => vec![(Below, two)],
        (_, ">") if sentence.gap(one, figure).starts_with('=') => vec![(AtLeast, one)],
        (_, "<") if sentence.gap(one, figure).starts_with('=') => vec![(AtMost, one)],
        (_, "over") if dated && sentence.word(figure.end()) == "and" => vec![plain],
        (_, "≥") => vec![(AtLeast, one)],
        (_, "≤") => vec![(AtMost, one)],
        ("or", "before") => vec![(AtMost, two)],
        ("or", "after") => vec![(AtLeast, two)],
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
        (_, "reach" | "reached" | "reaches" | "reaching" | "met" | "meet" | "meets" | "hit" | "hits") => {
            vec![(AtLeast, one), plain]
        }
        (_, "within" | "top") => vec![(AtMost, one), plain],
        (_, "over") if sentence.word(at + 1) == "the" && sentence.cues(figure.end() - 1).has(Cue::Time) => vec![plain],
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
            // "from 3.1% in 2023 to 2.9%"
            _ if is_year(sentence, first)
                && !is_year(sentence, second)
                && sentence.word(first.start().wrapping_sub(1)) == "in" =>
            {
                return None;
            }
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
        if word.text == "double" && ["digit", "figure"].iter().any(|next| sentence.word(at + 1).starts_with(next)) {
            let figure = Span::of(at..at + 2);
            operands.extend([Unit::None, Unit::Percent].map(|unit| Operand {
                test: Test::Number(Relation::AtLeast, Number { unit, ..Number::bare(10.0) }),
                kind: OperandKind::Written,
                figure,
                trace: Trace::of(figure, 0.0),
            }));
        } else if cues.has(Cue::Negative) && word.text != "below" {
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
