//! Finds a table's separator, header and decimal mark from its start.
//!
//! Each separator is tried, and the one under which most rows read as numbers wins.

use super::cells::{Separator, Supply};
use super::heading::{MU, RULES, mentioned_rules, mentions};
use super::marks::{Marks, may_be_grouped};
use super::row_names::has_numbers;
use super::sample::{SampleLine, SamplePlace, is_number, lines};
use super::{Budgets, Layout, SAMPLE_BYTES, header, position, rules};
use crate::syntax::error::quoted;

/// The rows among which the header and the first data are sought.
const TRIAL_ROWS: usize = 300;

/// The layout, and where the rows of data start.
pub(super) fn layout(
    sample: &[u8],
    supply: Supply,
    budgets: Budgets,
) -> Result<(Layout, SamplePlace), String> {
    if let Some(kind) = other_format(sample) {
        return Err(format!("this is {kind}, not a table in plain text: save it as CSV"));
    }
    let (separators, top) = match declared_separator(sample, supply) {
        Some((separator, byte)) => (vec![separator], SamplePlace { byte, line: 2 }),
        None => (Separator::USUAL.to_vec(), SamplePlace { byte: 0, line: 1 }),
    };
    let trials = separators.into_iter().map(|separator| {
        (separator, lines(sample, supply, separator, top).take(TRIAL_ROWS).collect::<Vec<_>>())
    });
    // Of equals the last wins, so the more usual go last.
    let (separator, trial) = trials
        .rev()
        .max_by_key(|(separator, lines)| merit(lines, *separator))
        .unwrap_or((Separator::COMMA, Vec::new()));
    if trial.is_empty() {
        return Err(match supply {
            Supply::Ended => "the table is empty".into(),
            Supply::More => format!("no row ends within the first {} KiB", SAMPLE_BYTES >> 10),
        });
    }
    let (mut layout, start, above, data) = match header::find(&trial, separator) {
        Some(at) => {
            let data = &trial[at + 1..];
            (
                header::layout(&trial[at], data, separator, budgets)?,
                trial[at].next,
                &trial[..at],
                data,
            )
        }
        None => {
            let (above, data) = trial.split_at(position::first_data(&trial)?);
            (position::layout(data, separator)?, data[0].start, above, data)
        }
    };
    if budgets == Budgets::Read {
        layout.rules = Some(rules::columns(&layout.header)?);
    }
    let last_read = layout.read_columns().max().unwrap_or_default();
    let numeric = |column: &usize| {
        data.iter().any(|line| !line.is_comment() && is_number(line.cells.get(*column)))
    };
    layout.least = 1 + (last_read + 1..layout.header.len()).rfind(numeric).unwrap_or(last_read);

    if let Some(line) = above.iter().find(|line| line.is_data()) {
        layout.notes.push(line.message("its numbers stand above the header, and are skipped"));
    }
    let skipped = above.iter().chain(data.iter().filter(|line| layout.skips(line.row.bytes)));
    let skipped: Vec<_> = skipped.collect();
    if let Some(columns) = layout.rules {
        layout.notes.extend(notes_on_rules(columns, &skipped));
    }
    if layout.mu.is_none()
        && let Some(line) = skipped.iter().find(|line| mentions(&line.text()).contains(&MU))
    {
        layout
            .notes
            .push(line.message("this text mentions μ, but is skipped. μ is 1 or what --mu gives"));
    }
    let rows: Vec<_> = lines(sample, supply, separator, start)
        .filter(|line| !layout.skips(line.row.bytes))
        .collect();
    find_marks(&mut layout, &rows);
    Ok((layout, start))
}

/// Notes on what the table lacks: all columns of the rules, or one that a skipped line mentions.
fn notes_on_rules(columns: [Option<usize>; 3], skipped: &[&SampleLine]) -> Vec<String> {
    let mut notes = Vec::new();
    if columns == [None; 3] {
        notes.push("--budgets finds no column named `alpha`, `beta` or `first`".into());
    }
    // `first` is too common a word.
    for which in [0, 1].into_iter().filter(|&which| columns[which].is_none()) {
        let name = RULES[which];
        let line = skipped.iter().find(|line| mentioned_rules(&line.text()).contains(&which));
        let why =
            format!("this text mentions {name}, but is skipped. It is 1 or what --{name} gives");
        notes.extend(line.map(|line| line.message(why)));
    }
    notes
}

/// Sets the decimal marks of the parameters, and of each column.
fn find_marks(layout: &mut Layout, rows: &[SampleLine]) {
    let mut columns = vec![Marks::Neither; layout.header.len()];
    for line in rows {
        columns
            .iter_mut()
            .zip(line.cells.iter())
            .for_each(|(marks, cell)| *marks = *marks | Marks::of(cell));
    }
    let read = layout.read_columns().fold(Marks::Neither, |marks, column| marks | columns[column]);
    let all = columns.iter().fold(Marks::Neither, |all, marks| all | *marks);
    // The other columns count only where the parameters show nothing. A point in them may be in a
    // date or a version.
    layout.marks = match (read, all) {
        (Marks::Neither, Marks::Point) if layout.separator != Separator::COMMA => Marks::Neither,
        (Marks::Neither, _) => all,
        _ => read,
    };
    layout.column_marks = columns;
    let (mark, name, meaning) = match (read, layout.marks) {
        // A spreadsheet saves with tabs in every locale, so nothing tells which this one was.
        (Marks::Neither, Marks::Neither) if layout.separator == Separator::TAB => {
            (b'.', "point", "a decimal point, not a mark between thousands")
        }
        (Marks::Neither, Marks::Point) => {
            (b',', "comma", "a mark between thousands, since another column has decimal points")
        }
        (Marks::Neither, Marks::Comma) => {
            (b',', "comma", "a decimal comma, since another column has them")
        }
        _ => return,
    };
    let note = rows.iter().find_map(|line| {
        let mut cells = layout.read_columns().map(|column| line.cells.get(column));
        let cell = quoted(cells.find(|cell| may_be_grouped(cell, mark))?);
        Some(line.message(format!("the {name} in {cell} is taken for {meaning}")))
    });
    layout.notes.extend(note);
}

/// How well a separator reads the rows: a header with numbers under it counts for more than numbers
/// alone.
fn merit(lines: &[SampleLine], separator: Separator) -> impl Ord + use<> {
    let header = header::find(lines, separator).map(|at| &lines[at]);
    let fits = |header: &SampleLine, line: &SampleLine| {
        let width = header.cells.count();
        if separator == Separator::SPACES {
            // Spaces lose the empty cells between tabs, so they must fit exactly to win.
            line.cells.count() == width && has_numbers(header, line, 0)
        } else {
            // Above a row that is too short, an empty heading may be only a tab that aligns the
            // next one.
            let may_be_shifted = line.cells.count() < header.cells.filled()
                && header.cells.iter().any(str::is_empty);
            (line.cells.filled() <= width && !may_be_shifted && has_numbers(header, line, 0))
                || (line.cells.count() == width + 1 && has_numbers(header, line, 1))
        }
    };
    let fitting = header.map_or(0, |header| lines.iter().filter(|line| fits(header, line)).count());
    let data = lines.iter().filter(|line| line.is_data()).count();
    let named = lines.iter().map(SampleLine::parameters).max();
    // Where a header fits, spaces get no credit for the numbers that they cut out of text.
    (header.is_some() && data > 0, fitting, if fitting > 0 { 0 } else { data }, named)
}

fn other_format(sample: &[u8]) -> Option<&'static str> {
    match sample.trim_ascii_start() {
        [b'<', b'?' | b'!', ..]
        | [b'<', b'h' | b'H', b't' | b'T', ..]
        | [b'<', b't', b'a', b'b', ..] => Some("XML or HTML"),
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
        [b'\\', b't', ..] => Some((Separator::TAB, cut.next)),
        [byte @ (b',' | b';' | b'\t' | b' ' | b'|' | b':'), ..] => {
            Some((Separator(*byte), cut.next))
        }
        _ => None,
    }
}
