//! Tables whose header names p, q and λ.

use super::cells::{Separator, comment};
use super::heading::{MU, PARAMETERS, heading, parameter, resembles_mu, rule};
use super::row_names::has_row_names;
use super::sample::{SampleLine, is_number};
use super::{Budgets, COLUMNS, Layout};
use crate::syntax::error::quoted;

/// The index of the header. A title or a comment may name p, q and λ too.
pub(super) fn find(lines: &[SampleLine], separator: Separator) -> Option<usize> {
    let first = lines.iter().position(|line| line.parameters() == 3)?;
    let data_start =
        (first + 1..lines.len()).find(|&at| lines[at].is_data()).unwrap_or(lines.len());
    let widest = lines[data_start..]
        .iter()
        .filter(|line| line.is_data())
        .map(|line| line.cells.count())
        .max();
    let has_rows_below =
        |line: &SampleLine| widest.is_some_and(|widest| widest >= line.cells.filled());
    // Spaces cut `Columns: p q lambda` or `run id p q lambda` into too many headings, and so shift
    // p, q and λ.
    let may_be_shifted = |line: &SampleLine| {
        let leading = line.cells.iter().take_while(|cell| parameter(cell).is_some()).count();
        let scattered = line.cells.iter().skip(leading).any(|cell| parameter(cell).is_some());
        separator == Separator::SPACES && scattered && widest.is_some() && !has_rows_below(line)
    };
    // Spaces would also cut a heading between tabs, and pass `lambda / L` off as λ.
    let cuts_a_heading = |line: &SampleLine| {
        let is_qualified = |cell: &str| {
            let (named, others): (Vec<_>, Vec<_>) =
                cell.split_whitespace().partition(|word| parameter(word).is_some());
            !named.is_empty() && others.iter().any(|word| comment(word.as_bytes()) != Some(b""))
        };
        let text = line.text();
        separator == Separator::SPACES
            && text.trim().contains('\t')
            && text.split('\t').any(is_qualified)
    };
    // A comment below all the rows is no header.
    let is_footer = |line: &SampleLine| {
        line.is_comment() && widest.is_none() && lines[..first].iter().any(SampleLine::is_data)
    };
    (first..data_start)
        .filter(|&at| lines[at].parameters() == 3 && !is_footer(&lines[at]))
        .filter(|&at| !may_be_shifted(&lines[at]) && !cuts_a_heading(&lines[at]))
        .max_by_key(|&at| (!lines[at].is_comment(), has_rows_below(&lines[at]), at))
}

/// The layout that `line` gives to the rows below it.
pub(super) fn layout(
    line: &SampleLine,
    below: &[SampleLine],
    separator: Separator,
    budgets: Budgets,
) -> Result<Layout, String> {
    if line.cells.count() > COLUMNS {
        return Err(line.message(format!("the header is past the limit of {COLUMNS} columns")));
    }
    let data: Vec<_> = below.iter().filter(|line| line.is_data()).collect();
    let mut header: Vec<String> = line.cells.iter().map(String::from).collect();
    let mut notes = Vec::new();
    if line.is_comment() && header[0].is_empty() {
        // As in `#,p,q,lambda`, where the mark is a heading.
        header[0] = "#".into();
    } else if has_row_names(line, &data, separator)? {
        header.insert(0, String::new());
        notes.push(line.message(
            "the header has one cell fewer than the rows, so their first is taken for a row name",
        ));
    }
    // A separator at the end of each line makes no column.
    let used = data.iter().map(|line| line.cells.filled()).max().unwrap_or(0);
    while header.len() > used && header.last().is_some_and(String::is_empty) {
        header.pop();
    }
    if separator == Separator::SPACES && used > 0 && header.len() > used {
        let (last, next) = (quoted(&header[used - 1]), quoted(&header[used]));
        notes.push(line.message(format!(
            "{next} is taken for an empty column, and not for a part of the heading {last}"
        )));
    }

    let [p, q, lambda, mu] = parameter_columns(&header).map_err(|why| line.message(why))?;
    if mu.is_none() {
        notes.extend(unread_numbers(&header, &data, budgets));
    }
    let columns = [p, q, lambda].map(Option::unwrap_or_default);
    Ok(Layout {
        header_row: line.row.bytes.into(),
        notes,
        ..Layout::new(separator, header, columns, mu)
    })
}

/// The column of each of [`PARAMETERS`], unless there is a doubt about one.
pub(super) fn parameter_columns(header: &[String]) -> Result<[Option<usize>; 4], String> {
    let mut found = [None; 4];
    for (column, which) in
        header.iter().enumerate().filter_map(|(column, name)| Some((column, parameter(name)?)))
    {
        if let Some(other) = found[which].replace(column) {
            let (first, second, name) = (other + 1, column + 1, PARAMETERS[which]);
            return Err(format!(
                "columns {first} and {second} are both named `{name}`: rename one"
            ));
        }
    }
    if found[MU].is_none()
        && let Some(cell) = header.iter().find(|cell| resembles_mu(cell))
    {
        let cell = quoted(cell);
        return Err(format!("if the column {cell} is μ, name it `mu`, and if not, rename it"));
    }
    Ok(found)
}

/// A note on the columns that could be μ under another name.
fn unread_numbers(header: &[String], data: &[&SampleLine], budgets: Budgets) -> Option<String> {
    let is_read = |cell: &str| {
        parameter(cell).is_some() || (budgets == Budgets::Read && rule(cell).is_some())
    };
    let is_numeric = |column: usize| data.iter().any(|line| is_number(line.cells.get(column)));
    let has_index = ["", "id", "index", "row", "i", "no", "no.", "run", "case"]
        .contains(&heading(&header[0]).as_str());
    let mut unread = (usize::from(has_index)..header.len())
        .filter(|&column| !is_read(&header[column]) && is_numeric(column));
    let first = unread.next()?;
    let name =
        if header[first].is_empty() { (first + 1).to_string() } else { quoted(&header[first]) };
    let others = if unread.next().is_some() { " and in later ones" } else { "" };
    Some(format!(
        "no column is named `mu`, so μ is 1 or what --mu gives. The numbers in column \
         {name}{others} are only copied"
    ))
}
