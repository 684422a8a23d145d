//! `eval --report`: one HTML file that needs no other. Maud escapes every text that goes into it.

mod mistake;
mod plots;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use veritab_core::Verdict;

use crate::batch::Checked;
use crate::score::{Scores, shown};
use crate::terminal::plain;

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

#[derive(Default)]
pub struct Report {
    mistakes: Vec<Markup>,
}

impl Report {
    pub fn add(&mut self, Checked { case, findings, .. }: &Checked) {
        for (statement, finding) in case.statements.iter().zip(findings) {
            if let Some(label) = statement.label.filter(|&label| label != finding.verdict) {
                self.mistakes.push(mistake::draw(case, statement, label, finding));
            }
        }
    }

    pub fn html(&self, scores: &Scores, model: &str) -> Result<String> {
        let verdicts = Verdict::ALL.map(Verdict::name);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    title { "Veritab: evaluation of " (plain(model)) }
                    style { (PreEscaped(include_str!("report.css"))) }
                }
                body {
                    h1 { "Evaluation of " (plain(model)) }
                    p { (scores.headline()) }
                    (summary(scores))
                    .panels {
                        (panel("Verdicts", confusion("label \\ verdict", verdicts, verdicts, &scores.confusion)))
                        (panel("Cells", cells(scores)))
                        (panel("Accuracy by statement length", plots::by_length(&scores.by_length)?))
                        (panel("Calibration", plots::calibration(&scores.calibration)?))
                        (panel("Accuracy by kind", kinds(scores)))
                    }
                    h2 { "Errors: " (self.mistakes.len()) }
                    p { span.marked { "Filled" } " cells were marked by the model. "
                        span.relevant { "Framed" } " cells are the labelled evidence." }
                    @for mistake in &self.mistakes { (mistake) }
                }
            }
        };
        Ok(page.into_string())
    }
}

fn panel(title: &str, content: Markup) -> Markup {
    html! { section { h2 { (title) } (content) } }
}

fn summary(scores: &Scores) -> Markup {
    html! {
        table { @for (name, score, meaning) in scores.lines() {
            tr { th { (name) } td.number { (shown(score)) } td { (meaning) } }
        } }
    }
}

fn cells(scores: &Scores) -> Markup {
    if scores.statements_with_evidence == 0 {
        return html! { p { "No statement has labelled evidence." } };
    }
    confusion("label \\ model", ["relevant", "irrelevant"], ["marked", "not marked"], &scores.cell_confusion)
}

/// Each count is shaded by its share of its row.
fn confusion<const N: usize>(corner: &str, rows: [&str; N], columns: [&str; N], counts: &[[usize; N]; N]) -> Markup {
    let shade = |count: usize, row: &[usize; N]| {
        format!("background: rgb(47 111 191 / {}%)", 55 * count / row.iter().sum::<usize>().max(1))
    };
    html! {
        table.confusion {
            tr { th { (corner) } @for name in columns { th { (name) } } }
            @for (name, row) in rows.iter().zip(counts) {
                tr { th { (name) } @for &count in row { td.number style=(shade(count, row)) { (count) } } }
            }
        }
    }
}

fn kinds(scores: &Scores) -> Markup {
    html! {
        @if scores.by_kind.is_empty() {
            p { "No statement has a kind." }
        } @else {
            table {
                tr { th { "kind" } th { "statements" } th colspan="2" { "accuracy" } }
                @for (kind, score) in &scores.by_kind {
                    tr {
                        th { (plain(kind)) }
                        td.number { (score.statements) }
                        td.number { (shown(Some(score.accuracy))) }
                        td { meter max="100" value=(score.accuracy) {} }
                    }
                }
            }
        }
    }
}
