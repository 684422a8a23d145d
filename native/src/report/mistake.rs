//! One wrong verdict, beside its table.

use std::collections::BTreeSet;

use maud::{Markup, html};
use veritab_core::dataset::{Case, Statement};
use veritab_core::{Finding, Position, Table, Verdict};

use crate::score::Comparison;
use crate::terminal::plain;

/// Of a longer table, this many rows are drawn from the top, and as many again that hold evidence.
const MOST_ROWS: usize = 60;

pub fn draw(case: &Case, statement: &Statement, label: Verdict, finding: &Finding) -> Markup {
    let unlabelled = || Comparison { relevant: BTreeSet::new(), marked: finding.evidence.iter().copied().collect() };
    let cells = Comparison::best(&case.table, statement, &finding.evidence).unwrap_or_else(unlabelled);
    let odds = finding.probabilities;
    html! {
        article.mistake {
            div {
                h3 { (plain(&statement.text)) }
                p { "Labelled " b { (label.name()) } ", but called " b { (finding.verdict.name()) } "." }
                p { (plain(&finding.explanation)) }
                @if let Some(program) = &finding.program { p { code { (plain(program)) } } }
                p.aside {
                    (format!("entailed {:.2}, refuted {:.2}, unknown {:.2}", odds.entailed, odds.refuted, odds.unknown))
                    br;
                    (plain(&case.id)) ", statement " (plain(&statement.id))
                }
            }
            .grid { (grid(&case.table, &cells)) }
        }
    }
}

fn grid(table: &Table, Comparison { relevant, marked }: &Comparison) -> Markup {
    let later: BTreeSet<usize> = relevant.union(marked).map(|[row, _]| *row).filter(|&row| row >= MOST_ROWS).collect();
    let rows: Vec<usize> = (0..table.height().min(MOST_ROWS)).chain(later.into_iter().take(MOST_ROWS)).collect();
    // A cell that spans rows is drawn in each, so that leaving rows out cannot shift the columns.
    let starts = |row| (0..table.width()).map(move |column| (column, table.origin([row, column])));
    let cell = |origin: Position| {
        let [_, columns] = table.extent(origin);
        html! {
            td.marked[marked.contains(&origin)].relevant[relevant.contains(&origin)]
                colspan=[(columns > 1).then_some(columns)] { (plain(table.text(origin))) }
        }
    };
    html! {
        table {
            @if !table.caption.is_empty() { caption { (plain(&table.caption)) } }
            @for &row in &rows {
                tr { @for (column, origin) in starts(row) { @if origin[1] == column { (cell(origin)) } } }
            }
        }
        @if rows.len() < table.height() { p.aside { (table.height() - rows.len()) " more rows are not drawn." } }
        @if !table.notes.is_empty() { p.aside { (plain(&table.notes)) } }
    }
}
