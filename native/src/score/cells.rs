//! Scores marked cells against a statement's evidence.

use std::collections::BTreeSet;

use veritab_core::dataset::Statement;
use veritab_core::{Position, Table};

/// One right answer against the cells that were marked. A spanning cell counts once.
pub struct Comparison {
    pub relevant: BTreeSet<Position>,
    pub marked: BTreeSet<Position>,
}

impl Comparison {
    /// Takes the version of the evidence that suits best. `None` for a statement with no evidence.
    pub fn best(table: &Table, statement: &Statement, marked: &[Position]) -> Option<Comparison> {
        let origins = |cells: &[Position]| cells.iter().map(|&cell| table.origin(cell)).collect();
        let versions =
            statement.evidence.iter().map(|gold| Comparison { relevant: origins(gold), marked: origins(marked) });
        versions.max_by(|a, b| a.f1().total_cmp(&b.f1()))
    }

    pub fn f1(&self) -> f64 {
        2.0 * self.agreed() as f64 / (self.relevant.len() + self.marked.len()).max(1) as f64
    }

    /// Adds to the counts of relevant and irrelevant cells, each split into marked and not marked.
    pub fn count_into(&self, confusion: &mut [[usize; 2]; 2], cells_in_table: usize) {
        let (agreed, either) = (self.agreed(), self.relevant.union(&self.marked).count());
        confusion[0][0] += agreed;
        confusion[0][1] += self.relevant.len() - agreed;
        confusion[1][0] += self.marked.len() - agreed;
        confusion[1][1] += cells_in_table.saturating_sub(either);
    }

    fn agreed(&self) -> usize {
        self.relevant.intersection(&self.marked).count()
    }
}
