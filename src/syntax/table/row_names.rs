//! Rows with one cell more than their header.
//!
//! R and pandas leave the column of row names out of the header. But the extra cell could as well
//! be the last: a column with no name, or nothing after a closing separator. Where both readings
//! give numbers and the first cells are not plainly names, the table is refused.

use std::collections::BTreeSet;

use super::cells::Separator;
use super::heading::{MU, parameter};
use super::sample::{SampleLine, is_number};

/// Whether each row starts with a name that the header leaves out.
pub(super) fn has_row_names(
    header: &SampleLine,
    data: &[&SampleLine],
    separator: Separator,
) -> Result<bool, String> {
    let width = header.cells.count();
    let is_indented =
        |line: &SampleLine| line.row.bytes.first().is_some_and(u8::is_ascii_whitespace);
    let is_padded = |line: &SampleLine| line.row.bytes.last().is_some_and(u8::is_ascii_whitespace);
    let is_outdented = |line: &SampleLine| is_indented(header) && !is_indented(line);
    let counts_rows = counts_rows(data);
    // Between spaces an empty cell is not counted, and shows only as room to spare. A name fits
    // left of the header, as a wide p does not. Many loops end each row with a space, so that alone
    // is no sign.
    let indent = header.row.bytes.iter().take_while(|byte| **byte == b' ').count();
    let fits_left = |line: &SampleLine| {
        header.row.bytes.starts_with(b"\t") || line.cells.get(0).len() <= indent
    };
    let hides_a_cell = |line: &SampleLine| {
        let may_be_named = counts_rows || line.row.bytes.starts_with(b"\"");
        (is_outdented(line) && fits_left(line))
            || (is_padded(line) && !is_padded(header) && may_be_named)
    };
    let is_long = |line: &SampleLine| {
        line.cells.count() > width || (separator == Separator::SPACES && hides_a_cell(line))
    };
    let long = data.iter().filter(|line| is_long(line)).count();
    if 2 * long <= data.len() || !data.iter().any(|line| has_numbers(header, line, 1)) {
        return Ok(false);
    }

    let names: Vec<_> = data.iter().map(|line| line.cells.get(0)).collect();
    let is_quoted = |line: &&SampleLine| {
        let quotes = line.row.bytes.iter().filter(|byte| **byte == b'"').count();
        line.row.bytes.starts_with(b"\"") && quotes < 2 * line.cells.filled()
    };
    let no_other_reading = !data.iter().any(|line| has_numbers(header, line, 0));
    // A name may look like any number: R calls a second copy of its first row `1.1`.
    let could_be_names = names.iter().collect::<BTreeSet<_>>().len() == names.len();
    // R quotes its row names and not its numbers. Quoted text may also be a label that the header
    // does name.
    let may_be_labels =
        !names.iter().all(|name| is_number(name)) && parameter(header.cells.get(0)).is_none();
    if no_other_reading || (could_be_names && !may_be_labels && data.iter().all(is_quoted)) {
        return Ok(true);
    }

    let last_is_filled = data.iter().any(|line| line.cells.filled() > width);
    if !last_is_filled && !could_be_names {
        return Ok(false);
    }
    let set_off = could_be_names && data.iter().all(|line| is_outdented(line));
    // `1,2,0,9` may be three numbers, one of them with a decimal comma.
    let may_be_split =
        separator == Separator::COMMA && !data.iter().any(|line| line.row.bytes.contains(&b'.'));
    if last_is_filled && (counts_rows || set_off) && !may_be_split {
        return Ok(true);
    }
    let otherwise = match (last_is_filled, may_be_split) {
        (true, true) => "name the last column, or put quotes around numbers with a decimal comma",
        (true, false) => "name the last column",
        (false, _) => "let the header and the rows start and end alike",
    };
    Err(header.message(format!(
        "the rows seem to have one cell more than the header. If their first is a row name, start \
         the header with a heading for it, such as `id`. If not, {otherwise}"
    )))
}

/// Whether the first cells are whole numbers that rise by one from row to row.
fn counts_rows(data: &[&SampleLine]) -> bool {
    let whole: Option<Vec<u64>> = data.iter().map(|line| line.cells.get(0).parse().ok()).collect();
    whole.is_some_and(|numbers| match numbers[..] {
        [only] => only <= 1,
        _ => numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1)),
    })
}

/// Whether a row has numbers for p, q and λ, `shift` cells to the right of their headings.
pub(super) fn has_numbers(header: &SampleLine, line: &SampleLine, shift: usize) -> bool {
    let required = header
        .cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| parameter(cell).is_some_and(|which| which != MU));
    required.map(|(column, _)| line.cells.get(column + shift)).all(is_number)
}
