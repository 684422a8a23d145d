//! The working of a check over many items: counts, ranges, and "all", "most" and "only".

use super::names::{list, superlative};
use super::working::Working;
use crate::program::{Axis, Criterion, End, Item, Listing, OperandKind, Outcome, Quantifier, Relation, Series, Test};
use crate::value::Number;

impl Working<'_> {
    fn miscount(&self) -> String {
        match &self.check.quantifier {
            Quantifier::Count(count)
                if count.test.on_number(&Number::bare(self.outcome.passing as f64)) == Some(false) =>
            {
                format!("; the statement says {}", self.writer.claim(count))
            }
            Quantifier::AllBut(count) if self.outcome.truth == crate::program::Truth::False => {
                format!("; the statement says all but {}", self.writer.claim(count))
            }
            Quantifier::Share(_) => {
                format!(", which is {:.1}%", 100.0 * self.outcome.passing as f64 / self.outcome.known.max(1) as f64)
            }
            _ => String::new(),
        }
    }

    pub fn census(&self, listing: Listing) -> String {
        let (items, sheet) = (&self.outcome.worked.items, &self.writer.index.sheet);
        let name = |item: &Item| match listing {
            Listing::Sections => {
                sheet.rows[item.at[0]].section.map(|cell| self.writer.text(cell).to_owned()).unwrap_or_default()
            }
            Listing::ColumnGroups => self.writer.text(sheet.columns[item.at[1]].headers[0]).to_owned(),
            _ => self.label(&self.check.series, items, item),
        };
        let (row, column) = (sheet.table.row_word(), sheet.table.column_word());
        let noun = [row, &format!("data {column}"), column, "section", &format!("{column} group")][listing as usize]
            .to_owned();
        let names =
            if items.is_empty() { String::new() } else { format!(" ({})", list(items.iter().map(name), items.len())) };
        let (count, plural) = (items.len(), if items.len() == 1 { "" } else { "s" });
        let kind = if self.check.scopes[1].picks.is_empty() { "" } else { "such " };
        format!("the table has {count} {kind}{noun}{plural}{}{names}{}", self.conditions(), self.miscount())
    }

    pub fn range(&self) -> String {
        let items = &self.outcome.worked.items;
        let sized = || items.iter().filter_map(|item| Some((item.number?.amount(), item)));
        let [low, high] =
            [sized().min_by(|a, b| a.0.total_cmp(&b.0)), sized().max_by(|a, b| a.0.total_cmp(&b.0))].map(|end| {
                end.map_or_else(String::new, |(_, item)| {
                    format!("{} ({})", self.value(item), self.label(&self.check.series, items, item))
                })
            });
        format!("{} runs from {low} to {high}", self.subject(items))
    }

    /// How many items pass, which, and one that does not.
    pub fn tally(&self) -> String {
        let (series, Outcome { worked, passes, passing, known, .. }) = (&*self.check.series, self.outcome);
        let items = &worked.items;
        let those = |wanted: bool| (0..items.len()).filter(move |&at| passes[at] == Some(wanted));
        let (things, predicate) = match (series, self.check.operand(), self.check.criteria.first()) {
            (Series::Pair { arithmetic, .. } | Series::Steps { arithmetic, .. }, Some(operand), _) => {
                let way = arithmetic.direction().map_or("at", |direction| ["up", "down", "apart"][direction as usize]);
                let by = if operand.kind == OperandKind::Implied && operand.test.relation() != Some(Relation::Equal) {
                    String::new()
                } else {
                    format!(" {}", self.writer.claim(operand))
                };
                ("comparisons".to_owned(), format!("are {way}{by}"))
            }
            (_, Some(operand), _) => {
                (format!("values of {}", self.subject(items)), format!("are {}", self.writer.claim(operand)))
            }
            (_, _, Some(Criterion::Among(pick))) => {
                let row = self.writer.row_word();
                (format!("{row}s{}", self.conditions()), format!("are {row}s where {}", self.writer.condition(pick)))
            }
            _ => (format!("values of {}", self.subject(items)), "count".to_owned()),
        };
        let amount = if *passing == 0 {
            "none of".to_owned()
        } else if passing == known {
            "all".to_owned()
        } else {
            format!("{passing} of")
        };
        let mut text = format!("{amount} {known} {things}{} {predicate}", self.left_out(items));
        if *passing > 0 && passing < known {
            text += &format!(" ({})", list(those(true).map(|at| self.label(series, items, &items[at])), *passing));
        }
        if items.len() > *known {
            text += &format!(", with {} missing", items.len() - known);
        }
        let example = match self.check.quantifier {
            Quantifier::All => those(false).next().or(those(true).next()),
            Quantifier::Only(ref pick) => those(true).find(|&at| !pick.holds(&items[at])),
            _ => those(false).next().filter(|_| *passing == 0),
        };
        let numeric = matches!(series, Series::Cells { .. })
            && matches!(self.check.operand().map(|operand| &operand.test), Some(Test::Number(..)));
        match example {
            Some(_) if numeric && (*passing == 0 || passing == known) => {
                format!("{text}: {}{}", self.range(), self.miscount())
            }
            Some(at) => format!("{text}: {}{}", self.item(series, worked, at), self.miscount()),
            None => text + &self.miscount(),
        }
    }

    /// Who leads in each line: "Ours has the highest in 2 of 3 (BLEU, F1); Baseline has the highest Recall, 71.2".
    pub fn winners(&self, end: End, axis: Axis) -> String {
        let (Outcome { worked, passes, passing, known, .. }, writer) = (self.outcome, self.writer);
        let those = |wanted| worked.items.iter().zip(passes).filter(move |(_, passes)| **passes == Some(wanted));
        let line = |item: &Item, axis: Axis| writer.line(axis, item.at[axis as usize]);
        let holder = self.check.holders().next().map_or_else(String::new, |pick| writer.choice(pick));
        let mut text = format!("{holder} is the {} in {passing} of {known}", superlative(end, 1));
        if *passing > 0 {
            text += &format!(" ({})", list(those(true).map(|(item, _)| line(item, axis)), *passing));
        }
        if let Some((item, _)) = those(false).next() {
            let rival = line(item, Axis::BOTH[1 - axis as usize]);
            text += &format!("; in {} it is {rival}, with {}", line(item, axis), self.value(item));
        }
        text + &self.miscount()
    }
}
