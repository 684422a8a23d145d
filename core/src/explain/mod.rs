//! Turns the network's decision and the winning program into a finding.

mod caution;
mod comparison;
mod correction;
mod evidence;
mod names;
mod tally;
mod unknown;
mod warnings;
mod working;

pub use evidence::cells_read;
pub use warnings::add_warnings;

use crate::analysis::{Analysis, Run};
use crate::link::{Index, Links, MAX_WORDS};
use crate::model::CellScorer;
use crate::program::{Check, Outcome, Truth};
use crate::{Clause, Finding, Gap, Verdict};
use names::Writer;

/// A verdict is backed when the ranker puts this much belief on readings that give it.
const BACKING: f32 = 0.2;
const UNBACKED: &str = "This is the model's judgement: no calculation backs it.";

fn verdict_of(truth: Truth) -> Verdict {
    match truth {
        Truth::True => Verdict::Entailed,
        Truth::False => Verdict::Refuted,
        Truth::Undefined => Verdict::Unknown,
    }
}

fn likeliest_verdict(verdicts: [f32; 3]) -> Verdict {
    match verdicts {
        [entailed, refuted, unknown] if entailed > refuted && entailed > unknown => Verdict::Entailed,
        [_, refuted, unknown] if refuted > unknown => Verdict::Refuted,
        _ => Verdict::Unknown,
    }
}

pub fn finding(
    index: &Index,
    analysis: &Analysis,
    mut verdicts: [f32; 3],
    beliefs: &[f32],
    scorer: &CellScorer,
) -> Finding {
    let (links, ranked) = (&analysis.links, || analysis.runs.iter().zip(beliefs));
    let is_backed = |verdict| {
        ranked().filter(|(run, _)| verdict_of(run.truth) == verdict).map(|(_, belief)| belief).sum::<f32>() >= BACKING
    };
    if caution::has_no_foothold(links) {
        verdicts = [0.0, 0.0, 1.0];
    } else if likeliest_verdict(verdicts) == Verdict::Entailed && !is_backed(Verdict::Entailed) {
        verdicts = caution::unless_a_guess(verdicts);
    }
    let verdict = likeliest_verdict(verdicts);
    let agreeing = || ranked().filter(|(run, _)| verdict_of(run.truth) == verdict);
    let likelier = |a: &(&Run, &f32), b: &(&Run, &f32)| a.1.total_cmp(b.1);
    let winner = agreeing().max_by(likelier).filter(|_| is_backed(verdict)).map(|(run, _)| run);
    if let Some(unknown) = winner.and_then(|run| warnings::withheld(index, links.sentence.text, run)) {
        return unknown;
    }
    let writer = Writer { index, sentence: &links.sentence };
    let unchecked = winner.filter(|_| verdict == Verdict::Entailed).and_then(|run| caution::unchecked(links, run));
    let reservation = unchecked.or_else(|| caution::unless_added_up(&writer, winner?));
    let shown = winner.filter(|_| reservation.is_none() || verdict != Verdict::Entailed);
    if verdict == Verdict::Entailed {
        verdicts = caution::capped(verdicts, links, shown);
    }

    let mut finding = Finding::new(links.sentence.text, verdict, verdicts, UNBACKED.to_owned());
    let clauses: Vec<Clause> = winner
        .iter()
        .flat_map(|run| run.checks())
        .map(|(check, outcome)| clause(&writer, links, check, outcome))
        .collect();
    if verdict == Verdict::Unknown {
        let undefined = winner.and_then(|run| run.checks().find(|(_, outcome)| outcome.truth == Truth::Undefined));
        let (gap, reason) = unknown::reason(&writer, links, undefined);
        (finding.gap, finding.explanation) = (Some(gap), reason);
    } else if let Some(run) = winner {
        let deciding =
            clauses.iter().filter(|clause| clause.verdict == verdict).map(|clause| clause.explanation.clone());
        let sentences = caution::loose_links(&writer, run).into_iter().chain(deciding).chain(reservation);
        finding.explanation = sentences.collect::<Vec<_>>().join(" ");
        finding.correction = run.checks().find_map(|(check, outcome)| correction::of(&writer, check, outcome));
    }
    finding.program = shown.map(|run| run.reading.notation(index));
    finding.clauses = if clauses.len() > 1 { clauses } else { Vec::new() };
    let likeliest = ranked().max_by(likelier).map(|(run, _)| run);
    finding.evidence = evidence::choose(index, links, winner, likeliest, scorer.choose(index, analysis, beliefs));
    finding
}

fn clause(writer: &Writer, links: &Links, check: &Check, outcome: &Outcome) -> Clause {
    let explanation = match outcome.truth {
        Truth::Undefined => unknown::reason(writer, links, Some((check, outcome))).1,
        _ => {
            let slip = correction::slip(writer, check, outcome).map(|slip| format!(" {slip}"));
            working::of(writer, check, outcome) + &slip.unwrap_or_default()
        }
    };
    Clause {
        text: writer.sentence.quote_figure(check.words).to_owned(),
        verdict: verdict_of(outcome.truth),
        explanation,
    }
}

pub fn unread(statement: &str) -> Finding {
    let explanation =
        format!("This was not checked: it has more than {MAX_WORDS} words. Split it into shorter statements.");
    Finding { gap: Some(Gap::NotRead), ..Finding::new(statement, Verdict::Unknown, [0.0, 0.0, 1.0], explanation) }
}
