//! Standard error while a command runs: its notes, and a progress bar if that is a terminal.

use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::terminal;
use crate::commands::threads::lock;
use crate::commands::{Monitor, Progress, Task};

/// Most searches end sooner, and show no bar.
const SEARCH_DELAY: Duration = Duration::from_millis(300);

pub struct ProgressLine {
    /// The tasks that get a bar, with their labels.
    labels: &'static [(Task, &'static str)],
    /// When the first of them was heard of.
    start: OnceLock<Instant>,
    bar: Mutex<Option<ProgressBar>>,
}

impl ProgressLine {
    pub fn with_bar(labels: &'static [(Task, &'static str)]) -> Self {
        Self { labels, start: OnceLock::new(), bar: Mutex::new(None) }
    }

    pub fn without_bar() -> Self {
        Self::with_bar(&[])
    }

    pub fn monitor(&self) -> Monitor<'_> {
        Monitor::default().on_progress(|progress| self.show(progress)).on_note(|note| {
            self.clear();
            terminal::warn(note);
        })
    }

    /// Takes the bar away, so that something else can be written.
    pub fn clear(&self) {
        if let Some(bar) = self.bar().take() {
            bar.finish_and_clear();
        }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        lock(&self.bar)
    }

    fn show(&self, Progress { task, done, total }: Progress) {
        let Some((_, label)) = self.labels.iter().find(|(shown, _)| *shown == task) else { return };
        if task == Task::Searching && self.start.get_or_init(Instant::now).elapsed() < SEARCH_DELAY
        {
            return;
        }
        if task == Task::BuildingCoq && Some(done) == total {
            return self.clear();
        }
        let mut bar = self.bar();
        let bar = bar.get_or_insert_with(|| new_bar(label, total));
        match task {
            // The bar of a map stays full while it is checked.
            Task::Checking => bar.set_message(*label),
            _ => bar.set_position(done),
        }
    }
}

/// Without a `length` it only counts.
fn new_bar(label: &'static str, length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length), "{msg} {wide_bar} {percent}%"),
        None => (ProgressBar::no_length(), "{msg} {human_pos}"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_message(label)
}
