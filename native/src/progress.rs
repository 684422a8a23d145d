//! Shows how long work is going, on standard error: a live line on a terminal, and occasional plain lines in a log.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::terminal;

/// Work that ends sooner than this shows nothing.
const FIRST_DRAW: Duration = Duration::from_millis(500);
const FIRST_LOG_LINE: Duration = Duration::from_secs(3);
const BETWEEN_LOG_LINES: Duration = Duration::from_secs(15);

/// Counts finished items, from any thread. The live line goes away when it is dropped.
pub struct Progress {
    bar: ProgressBar,
    label: String,
    total: Option<u64>,
    /// How long after the start to next draw or log.
    due: Mutex<Duration>,
    is_live: bool,
}

impl Progress {
    /// `label` names what is counted, as in "statements checked".
    pub fn new(label: &str, total: Option<u64>) -> Progress {
        let template = match total {
            Some(_) => "{prefix}: {bar:24} {human_pos}/{human_len}, {eta} left {wide_msg}",
            None => "{prefix}: {human_pos} in {elapsed} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        let is_live = io::stderr().is_terminal();
        Progress {
            bar: bar.with_style(style).with_prefix(label.to_owned()),
            label: label.to_owned(),
            total,
            due: Mutex::new(if is_live { FIRST_DRAW } else { FIRST_LOG_LINE }),
            is_live,
        }
    }

    pub fn advance(&self, items: u64) {
        self.bar.inc(items);
        let elapsed = self.bar.elapsed();
        let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
        if elapsed < *due {
            return;
        }
        if self.is_live {
            *due = Duration::MAX;
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        } else {
            *due = elapsed + BETWEEN_LOG_LINES;
            let total = self.bar.length().map_or(String::new(), |total| format!(" of {}", HumanCount(total)));
            let (done, seconds) = (HumanCount(self.bar.position()), elapsed.as_secs());
            let left = self.bar.length().map_or(String::new(), |_| format!(", {} left", HumanDuration(self.bar.eta())));
            let line = format!("{}: {done}{total} in {seconds} s{left}; {}", self.label, self.bar.message());
            terminal::note(line.trim_end_matches([';', ' ']));
        }
    }

    /// Advances work that a time limit may end early. The total becomes what there is time for.
    pub fn advance_within(&self, items: u64, time_left: Option<Duration>) {
        if let Some((time_left, total)) = time_left.zip(self.total) {
            let done = self.bar.position() + items;
            let more = done as f64 * time_left.div_duration_f64(self.bar.elapsed());
            self.bar.set_length(total.min(done.saturating_add(more as u64)));
        }
        self.advance(items);
    }

    /// Shows a remark after the count, such as the latest loss.
    pub fn set_message(&self, message: String) {
        self.bar.set_message(message);
    }

    /// Clears the live line while something else is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
