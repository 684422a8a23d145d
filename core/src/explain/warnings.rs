//! Tells of the readings that a table cannot settle, and withholds the verdicts that would be guesses.

use crate::analysis::Run;
use crate::link::Index;
use crate::program::{Axis, Check, Condition, Fold, Pick, Series};
use crate::sheet::{Sheet, comma_warning};
use crate::{Finding, Gap, Verdict};

pub fn add_warnings(sheet: &Sheet, findings: &mut [Finding]) {
    let doubts = sheet.doubts();
    for finding in findings {
        let relevant = doubts.iter().filter(|doubt| doubt.bears_on(&finding.evidence));
        finding.warnings.extend(relevant.map(|doubt| doubt.warning.clone()));
        finding.warnings.extend(sheet.foreign_figure(&finding.statement).map(comma_warning));
        match sheet.doubtful_date(&finding.statement) {
            Some(doubt) if finding.verdict == Verdict::Unknown => {
                (finding.explanation, finding.gap) = (doubt, Some(Gap::NotRead));
            }
            doubt => finding.warnings.extend(doubt),
        }
    }
}

/// An unknown, for a reading that puts rows in order by dates of which only the year is known.
pub fn withheld(index: &Index, statement: &str, run: &Run) -> Option<Finding> {
    let calendar = index.calendar.filter(|&column| index.sheet.has_unsettled_dates(column))?;
    run.reading.checks.iter().any(orders_rows).then(|| {
        let name = index.sheet.column_name(calendar);
        let explanation =
            format!("The dates in \"{name}\" cannot be put in order: the day or the month could be first.");
        Finding {
            gap: Some(Gap::NotInTable),
            ..Finding::new(statement, Verdict::Unknown, [0.0, 0.0, 1.0], explanation)
        }
    })
}

fn orders_rows(check: &Check) -> bool {
    let is_by_time = |pick: &Pick| {
        pick.axis == Axis::Row && matches!(pick.condition, Condition::Edge(_) | Condition::Shifted { .. })
    };
    let ranks_lines = match &*check.series {
        Series::Pair { value: series, .. } | Series::Fold { fold: Fold::Rank(..), of: series, .. } => {
            matches!(**series, Series::Lines { .. })
        }
        _ => false,
    };
    ranks_lines || check.picks().into_iter().any(|pick| is_by_time(pick))
}
