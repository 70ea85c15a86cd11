//! Standard output, standard error, and progress bars.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};

use super::Fault;
use crate::report::document::{self, Report, Styling};

/// The longest line of a report, and the width where there is no terminal.
const WIDTH: usize = 100;

/// Writes a result. A reader that has gone away is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Fault> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_ref()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Fault::input(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a line to standard error, where a failure has nowhere to be reported.
pub fn warn(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// A report as standard output can show it.
pub fn render(report: &Report) -> String {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let coloured =
        io::stdout().is_terminal() && set("NO_COLOR").is_none() && set("TERM").is_none_or(|term| term != "dumb");
    let columns = terminal_size::terminal_size_of(io::stdout()).map_or(WIDTH, |(width, _)| usize::from(width.0));
    document::terminal(report, columns.min(WIDTH), if coloured { Styling::Coloured } else { Styling::Plain })
}

/// A bar on standard error, if that is a terminal. Without a `length` it only counts. It clears itself when dropped.
pub fn progress(what: &'static str, length: Option<u64>) -> ProgressBar {
    let template = if length.is_some() { "{msg} {wide_bar} {percent}%" } else { "{msg} {human_pos}" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    length.map_or_else(ProgressBar::no_length, ProgressBar::new).with_style(style).with_message(what)
}
