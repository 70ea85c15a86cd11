//! Finds a table's separator, header and decimal mark from its start.
//!
//! Each separator is tried, and the one under which most rows read as numbers wins. Columns are taken
//! by position only where nothing above them could be a header and nothing beside them could be an index or μ.

use super::cells::{Cells, Separator, Supply};
use super::heading::{PARAMETERS, heading, parameter, resembles_mu};
use super::layout::{IN_LAMBDA, Layout};
use super::marks::{Marks, Tally};
use super::{COLUMNS, Row, SAMPLE_BYTES};
use crate::syntax::error::quoted;
use crate::syntax::{encoding, names, number, numeral};

/// The rows among which the header and the first data are sought.
const TRIAL_ROWS: usize = 300;

/// A place in the sample.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub byte: usize,
    pub line: u64,
}

/// A row of the sample that is not blank.
struct Line<'a> {
    row: Row<'a>,
    start: Place,
    next: Place,
    cells: Cells,
}

impl Line<'_> {
    fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| is_number(cell)).take(3).count()
    }

    fn is_comment(&self) -> bool {
        self.row.bytes.starts_with(b"#")
    }

    /// How many of p, q and λ it names.
    fn parameters(&self) -> usize {
        (0..3).filter(|&wanted| self.cells.iter().any(|cell| parameter(cell) == Some(wanted))).count()
    }

    fn complaint(&self, cause: impl AsRef<str>) -> String {
        format!("row {}: {}", self.row.number, cause.as_ref())
    }
}

/// The layout, and where the rows of data start.
pub(super) fn layout(sample: &[u8], supply: Supply) -> Result<(Layout, Place), String> {
    if let Some(kind) = other_format(sample) {
        return Err(format!("this is {kind}, not a table in plain text: save it as CSV"));
    }
    let (separators, top) = match declared_separator(sample, supply) {
        Some((separator, byte)) => (vec![separator], Place { byte, line: 2 }),
        None => (Separator::USUAL.to_vec(), Place { byte: 0, line: 1 }),
    };
    let trials = separators
        .into_iter()
        .map(|separator| (separator, lines(sample, supply, separator, top).take(TRIAL_ROWS).collect::<Vec<_>>()));
    // Of equals the last wins, so the more usual go last.
    let (separator, trial) =
        trials.rev().max_by_key(|(_, lines)| merit(lines)).unwrap_or((Separator::COMMA, Vec::new()));
    if trial.is_empty() {
        return Err(match supply {
            Supply::Ended => "the table is empty".into(),
            Supply::More => format!("no row ends within the first {} KiB", SAMPLE_BYTES >> 10),
        });
    }
    let (mut layout, start, data) = match header(&trial) {
        Some(at) => (with_header(&trial[at], &trial[at + 1..], separator)?, trial[at].next, &trial[at + 1..]),
        None => {
            let first = first_data(&trial)?;
            (without_header(&trial[first..], separator)?, trial[first].start, &trial[first..])
        }
    };
    let read: Vec<_> = layout.columns.into_iter().chain(layout.mu).collect();
    let last_read = read.iter().copied().max().unwrap_or_default();
    let numeric = |column: &usize| data.iter().any(|line| is_number(line.cells.get(*column)));
    layout.least = 1 + (last_read + 1..layout.header.len()).rfind(numeric).unwrap_or(last_read);

    let (mut table, mut columns) = (Tally::default(), vec![Tally::default(); layout.header.len()]);
    let mut everything = table;
    for line in lines(sample, supply, separator, start).filter(|line| !layout.skips(line.row.bytes)) {
        table = read.iter().map(|&column| line.cells.get(column)).fold(table, Tally::with);
        everything = line.cells.iter().fold(everything, Tally::with);
        columns.iter_mut().zip(line.cells.iter()).for_each(|(tally, cell)| *tally = tally.with(cell));
    }
    // The other columns may hold lists or version numbers, so they count only where those that are read show nothing.
    let table = Some(table.marks()).filter(|marks| *marks != Marks::Neither).unwrap_or(everything.marks());
    let marks = |(column, tally): (usize, &Tally)| match tally.marks().within(table) {
        Marks::Comma if table != Marks::Comma && !read.contains(&column) => Marks::Mixed,
        marks => marks,
    };
    layout.marks = columns.iter().enumerate().map(marks).collect();
    Ok((layout, start))
}

/// How well a separator reads the rows: a header with numbers under it counts for more than numbers alone.
fn merit(lines: &[Line]) -> impl Ord + use<> {
    let header = header(lines).map(|at| &lines[at].cells);
    let read: Vec<_> = header.iter().flat_map(|cells| cells.iter().map(|cell| parameter(cell).is_some())).collect();
    let fits = |line: &&Line| {
        header.is_some_and(|header| header.filled() == line.cells.filled())
            && line.cells.iter().zip(&read).all(|(cell, read)| !read || is_number(cell))
    };
    let data = lines.iter().filter(|line| line.numbers() == 3).count();
    let named = lines.iter().map(Line::parameters).max();
    (header.is_some() && data > 0, lines.iter().filter(fits).count(), data, named)
}

fn other_format(sample: &[u8]) -> Option<&'static str> {
    match sample.trim_ascii_start() {
        [b'<', b'?' | b'!', ..] | [b'<', b'h' | b'H', b't' | b'T', ..] | [b'<', b't', b'a', b'b', ..] => {
            Some("XML or HTML")
        }
        [b'{', b'\\', b'r', b't', b'f', ..] => Some("rich text"),
        [b'{', b'"' | b'\n', ..] | [b'[', b'{' | b'[' | b'\n', ..] => Some("JSON"),
        _ => None,
    }
}

/// The separator that a first line `sep=;` names, and the byte after that line.
fn declared_separator(sample: &[u8], supply: Supply) -> Option<(Separator, usize)> {
    let cut = Separator::COMMA.cut(sample, supply)?;
    let line = sample[..cut.length].to_ascii_lowercase();
    match line.strip_prefix(b"\"").unwrap_or(&line).strip_prefix(b"sep=")? {
        [b'\\', b't', ..] => Some((Separator(b'\t'), cut.next)),
        [byte @ (b',' | b';' | b'\t' | b' ' | b'|' | b':'), ..] => Some((Separator(*byte), cut.next)),
        _ => None,
    }
}

fn lines(sample: &[u8], supply: Supply, separator: Separator, mut at: Place) -> impl Iterator<Item = Line<'_>> {
    let all = std::iter::from_fn(move || {
        let (start, rest) = (at, &sample[at.byte..]);
        // A quote that the sample does not close must not hide the rest of it.
        let whole_lines = || separator.cut(rest, Supply::Ended).filter(|cut| cut.next < rest.len());
        let cut = separator.cut(rest, supply).or_else(whole_lines).filter(|_| !rest.is_empty())?;
        at = Place { byte: at.byte + cut.next, line: at.line + cut.lines };
        Some((Row { number: start.line, bytes: &rest[..cut.length], fault: cut.fault }, start, at))
    });
    all.filter(move |(row, ..)| !separator.is_blank(row.bytes)).map(move |(row, start, next)| {
        let mut cells = Cells::default();
        cells.split(row.bytes, separator);
        Line { row, start, next, cells }
    })
}

/// Whether a cell is a number in some table. A lone name such as `p` or `e` is more likely a heading.
fn is_number(cell: &str) -> bool {
    let numeral = |mark| numeral::short(cell.as_bytes(), mark).is_some();
    let arithmetic = || cell.len() > 1 && parameter(cell).is_none() && number(cell, IN_LAMBDA).is_ok();
    !cell.ends_with(',') && (numeral(b'.') || numeral(b',') || arithmetic())
}

/// The index of the header. A title may name p, q and λ too, so it is the last such row before the data.
fn header(lines: &[Line]) -> Option<usize> {
    let first = lines.iter().position(|line| line.parameters() == 3)?;
    let above_data = lines[first + 1..].iter().take_while(|line| line.numbers() < 3);
    let last = above_data.enumerate().filter(|(_, line)| line.parameters() == 3 && !line.is_comment()).last();
    Some(last.map_or(first, |(below, _)| first + 1 + below))
}

fn with_header(line: &Line, below: &[Line], separator: Separator) -> Result<Layout, String> {
    if line.cells.count() > COLUMNS {
        return Err(line.complaint(format!("the header is past the limit of {COLUMNS} columns")));
    }
    let data: Vec<_> = below.iter().filter(|line| line.numbers() == 3 && !line.is_comment()).collect();
    let used = data.iter().map(|line| line.cells.filled()).max().unwrap_or(0);
    // A separator at the end of each line makes no column.
    let width = line.cells.filled().max(used.min(line.cells.count()));
    let mut header: Vec<String> = line.cells.iter().take(width).map(String::from).collect();
    let as_wide = data.iter().filter(|line| line.cells.count() >= width).count();
    if separator == Separator::SPACES && header[0] == "#" && 2 * as_wide <= data.len() {
        header.remove(0);
    } else if let Some(name) = header[0].strip_prefix('#').filter(|name| !name.is_empty()) {
        header[0] = name.trim_start().into();
    } else if has_unnamed_index(line, &data, separator) {
        header.insert(0, String::new());
    }
    let mut found = [None; 4];
    for (column, which) in header.iter().enumerate().filter_map(|(column, name)| Some((column, parameter(name)?))) {
        if let Some(other) = found[which].replace(column) {
            let (first, second, name) = (other + 1, column + 1, PARAMETERS[which]);
            return Err(line.complaint(format!("columns {first} and {second} are both named `{name}`: rename one")));
        }
    }
    let [p, q, lambda, mu] = found;
    if let (None, Some(cell)) = (mu, header.iter().find(|cell| resembles_mu(cell))) {
        return Err(line.complaint(format!("if the column {} is μ, name it `mu`, and if not, rename it", quoted(cell))));
    }
    let columns = [p, q, lambda].map(Option::unwrap_or_default);
    Ok(Layout { separator, header, header_row: line.row.bytes.into(), columns, mu, least: 0, marks: Vec::new() })
}

/// Whether rows are numbered in a column that the header leaves out, as R quotes it and pandas indents for it.
fn has_unnamed_index(header: &Line, data: &[&Line], separator: Separator) -> bool {
    let indented = separator == Separator::SPACES && header.row.bytes.starts_with(b"  ");
    let index = |line: &Line| {
        let set_off = indented || line.row.bytes.starts_with(b"\"");
        line.cells.get(0).parse::<u64>().ok().filter(|_| set_off && line.cells.filled() == header.cells.count() + 1)
    };
    let indices: Option<Vec<_>> = data.iter().map(|line| index(line)).collect();
    indices.is_some_and(|indices| matches!(indices[..], [0 | 1, ..]) && indices.is_sorted_by(|a, b| a < b))
}

/// The index of the first row of data, in a table where no row names all of p, q and λ.
fn first_data(lines: &[Line]) -> Result<usize, String> {
    let is_data = |line: &Line| !line.is_comment() && (line.numbers() >= 2 || is_number(line.cells.get(0)));
    let first = lines.iter().position(is_data);
    let above = &lines[..first.unwrap_or(lines.len())];
    let width = first.map(|first| lines[first].cells.filled());
    let could_be_header = |line: &&Line| {
        let text = encoding::narrow(line.row.bytes);
        let words: Vec<_> = text.split([',', ';', '\t', ' ', '|']).filter(|word| !heading(word).is_empty()).collect();
        // A title that lists p, q and λ in their usual order agrees with reading by position.
        let named: Vec<_> = words.iter().filter_map(|word| parameter(word)).collect();
        let adjacent = first.is_some_and(|first| lines[first].start.line == line.next.line);
        let as_wide = Some(line.cells.filled()) == width && adjacent && !line.is_comment();
        as_wide || line.parameters() == 2 || (named.len() >= 2 && named != [0, 1, 2])
    };
    match (above.iter().rfind(could_be_header), first) {
        (Some(line), _) => Err(incomplete_header(line)),
        (None, Some(first)) => Ok(first),
        (None, None) => Err(format!(
            "found no header that names p, q and lambda, and no row of numbers: row {} is {}",
            lines[0].row.number,
            quoted(encoding::narrow(lines[0].row.bytes))
        )),
    }
}

fn incomplete_header(line: &Line) -> String {
    let absent = |which: &usize| line.cells.iter().all(|cell| parameter(cell) != Some(*which));
    let missing: Vec<_> = (0..3).filter(absent).map(|which| PARAMETERS[which]).collect();
    let advice = match line.cells.iter().find(|cell| names::closest(&heading(cell), &missing).is_some()) {
        Some(cell) if line.cells.filled() > 1 => format!("is {} a misspelling?", quoted(cell)),
        None if line.cells.iter().any(|cell| cell == "?") => {
            "the `?` may be a λ lost in saving, so write `lambda`".into()
        }
        _ => "name the columns p, q and lambda, with the same separator as the rows".into(),
    };
    let text = quoted(encoding::narrow(line.row.bytes));
    line.complaint(format!("the header {text} has no column `{}`: {advice}", missing.join("` or `")))
}

fn without_header(data: &[Line], separator: Separator) -> Result<Layout, String> {
    let Some(first) = data.iter().find(|line| line.numbers() == 3) else {
        return Err(data[0].complaint("there is no header, and no row has three numbers for p, q and lambda"));
    };
    let good: Vec<_> = data.iter().filter(|line| line.numbers() == 3 && !line.is_comment()).collect();
    let is_plain = |line: &Line| line.cells.iter().enumerate().all(|(column, cell)| is_number(cell) == (column < 3));
    let (plain, doubtful): (Vec<&Line>, Vec<_>) = good.iter().partition(|line| is_plain(line));
    if plain.len() < doubtful.len() {
        let commas = if separator == Separator::COMMA { ", and quote numbers with a decimal comma" } else { "" };
        let cause = format!(
            "with {} columns and no header, it is not clear which are p, q and lambda",
            doubtful[0].cells.filled()
        );
        return Err(doubtful[0].complaint(format!("{cause}: add a header{commas}")));
    }
    let width = plain.iter().map(|line| line.cells.filled()).max().unwrap_or(first.cells.filled()).min(COLUMNS);
    let name = |column: usize| if column < 3 { PARAMETERS[column].into() } else { format!("column_{}", column + 1) };
    let header = (0..width).map(name).collect();
    Ok(Layout { separator, header, header_row: Vec::new(), columns: [0, 1, 2], mu: None, least: 0, marks: Vec::new() })
}
