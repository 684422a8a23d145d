//! Turns the network's decision and the winning program into a finding.

mod evidence;
mod names;
mod unknown;
mod working;

use crate::analysis::Analysis;
use crate::link::{Index, MAX_WORDS};
use crate::program::{Outcome, Reading, Truth};
use crate::{Finding, Probabilities, Verdict};

/// A verdict is backed when the ranker puts this much belief on readings that give it.
const BACKING: f32 = 0.3;
/// A statement that no program shows to be true is never passed with more confidence than this.
const UNBACKED_CEILING: f32 = 0.7;

fn truth(outcomes: &[Outcome]) -> Truth {
    Truth::all(outcomes.iter().map(|outcome| outcome.truth))
}

pub fn finding(index: &Index, analysis: &Analysis, verdicts: [f32; 3], beliefs: &[f32]) -> Finding {
    let [mut entailed, mut refuted, mut unknown] = verdicts;
    let (verdict, wanted) = match () {
        _ if entailed > refuted && entailed > unknown => (Verdict::Entailed, Truth::True),
        _ if refuted > unknown => (Verdict::Refuted, Truth::False),
        _ => (Verdict::Unknown, Truth::Undefined),
    };
    let ranked = || analysis.readings.iter().zip(beliefs);
    let agreeing = || ranked().filter(|((_, outcomes), _)| truth(outcomes) == wanted);
    let likelier = |a: &(_, &f32), b: &(_, &f32)| a.1.total_cmp(b.1);
    let backed = agreeing().map(|(_, belief)| belief).sum::<f32>() >= BACKING;
    let winner: Option<&(Reading, Vec<Outcome>)> =
        agreeing().max_by(likelier).filter(|_| backed).map(|(found, _)| found);
    if verdict == Verdict::Entailed && winner.is_none() && entailed > UNBACKED_CEILING {
        let half_the_excess = (entailed - UNBACKED_CEILING) / 2.0;
        (entailed, refuted, unknown) = (UNBACKED_CEILING, refuted + half_the_excess, unknown + half_the_excess);
    }
    let writer = names::Writer { index, sentence: &analysis.links.sentence };
    let explanation = match (verdict, winner) {
        (Verdict::Unknown, _) => unknown::reason(&writer, &analysis.links, winner),
        (_, Some((reading, outcomes))) => {
            let deciding = reading.checks.iter().zip(outcomes).filter(|(_, outcome)| outcome.truth == wanted);
            deciding.map(|(check, outcome)| working::of(&writer, check, outcome)).collect::<Vec<_>>().join(" ")
        }
        (_, None) => "This is the model's judgement: no calculation backs it.".to_owned(),
    };
    Finding {
        statement: analysis.links.sentence.text.to_owned(),
        verdict,
        probabilities: Probabilities { entailed, refuted, unknown },
        evidence: evidence::cells(index, &analysis.links, winner.or(ranked().max_by(likelier).map(|(found, _)| found))),
        explanation,
        program: winner.map(|(reading, _)| reading.notation(index)),
    }
}

pub fn unread(statement: &str) -> Finding {
    Finding {
        statement: statement.to_owned(),
        verdict: Verdict::Unknown,
        probabilities: Probabilities { entailed: 0.0, refuted: 0.0, unknown: 1.0 },
        evidence: Vec::new(),
        explanation: format!(
            "This was not checked: it has more than {MAX_WORDS} words. Split it into shorter statements."
        ),
        program: None,
    }
}
