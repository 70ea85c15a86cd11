//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use crate::commands::Error;
use crate::commands::ordered::Flow;
use crate::report::document::{self, Report, Styling};

/// The longest line of a report, and the width where there is no terminal.
const WIDTH: usize = 100;

/// Writes a result. A reader that has gone away is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    flow_after(out.write_all(text.as_ref()).and_then(|()| out.flush())).map(drop)
}

/// Writes whole lines of a stream. It says `Stop` if nobody reads them any more.
pub fn write(lines: &[u8]) -> Result<Flow, Error> {
    flow_after(io::stdout().write_all(lines))
}

fn flow_after(written: io::Result<()>) -> Result<Flow, Error> {
    match written {
        Ok(()) => Ok(Flow::More),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Flow::Stop),
        Err(error) => Err(Error::input(format!("cannot write the output: {error}"))),
    }
}

/// Writes a line to standard error, where a failure has nowhere to be reported.
pub fn warn(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// A report as standard output can show it.
pub fn render(report: &Report) -> String {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let coloured = io::stdout().is_terminal()
        && set("NO_COLOR").is_none()
        && set("TERM").is_none_or(|term| term != "dumb");
    let columns = terminal_size::terminal_size_of(io::stdout())
        .map_or(WIDTH, |(width, _)| usize::from(width.0));
    document::terminal(
        report,
        columns.min(WIDTH),
        if coloured { Styling::Coloured } else { Styling::Plain },
    )
}
