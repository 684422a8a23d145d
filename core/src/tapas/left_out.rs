//! What did not fit in a model's window.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftOut {
    /// The table's rows and columns in all.
    pub size: [usize; 2],
    pub rows: usize,
    pub columns: usize,
    pub cell_ends: bool,
    pub statement_end: bool,
}

impl LeftOut {
    /// A sentence for the result. `None` when everything fitted.
    pub fn warning(&self, window: usize) -> Option<String> {
        let [height, width] = self.size;
        let parts = [
            (self.rows > 0, format!("the last {} of {height} rows", self.rows)),
            (self.columns > 0, format!("the last {} of {width} columns", self.columns)),
            (self.cell_ends, "the ends of long cells".to_owned()),
            (self.statement_end, "the end of the statement".to_owned()),
        ];
        let lost: Vec<String> = parts.into_iter().filter_map(|(is_lost, part)| is_lost.then_some(part)).collect();
        (!lost.is_empty()).then(|| format!("What did not fit in its window of {window} tokens: {}.", lost.join(", ")))
    }
}
