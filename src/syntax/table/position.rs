//! Tables with no header, whose columns are taken by position.
//!
//! That is done only where nothing above them could be a header, and nothing beside them could be
//! an index or μ.

use super::cells::{Separator, comment};
use super::heading::{PARAMETERS, heading, mentions, parameter};
use super::sample::{SampleLine, is_number};
use super::{COLUMNS, Layout};
use crate::syntax::error::quoted;
use crate::syntax::{encoding, names};

/// The index of the first row of data, once it is clear that the lines above it are only titles and
/// comments.
pub(super) fn first_data(lines: &[SampleLine]) -> Result<usize, String> {
    let is_data = |line: &SampleLine| {
        !line.is_comment() && (line.numbers() >= 2 || is_number(line.cells.get(0)))
    };
    let first = lines.iter().position(is_data);
    let above = &lines[..first.unwrap_or(lines.len())];
    let width = first.map(|first| lines[first].cells.filled());

    // Text that lists p, q and λ in their usual order agrees with reading by position.
    let agrees = |line: &SampleLine| line.parameters() != 2 && mentions(&line.text()) == [0, 1, 2];
    let is_as_wide = |line: &SampleLine| match line.is_comment() {
        true => !agrees(line) && width.is_some_and(|width| could_be_headings(line, width)),
        false => Some(line.cells.filled()) == width || lists_parameters(line),
    };
    if let Some(line) = above.iter().rfind(|line| is_as_wide(line) || line.parameters() == 2) {
        return Err(unread_header(line));
    }
    // A header may take several lines, as with one comment for each column.
    let mut mentioned: Vec<_> = above.iter().flat_map(|line| mentions(&line.text())).collect();
    mentioned.dedup();
    if mentioned.len() >= 2
        && !mentioned.chunks(3).all(|three| three == [0, 1, 2])
        && let Some(line) = above.iter().rfind(|line| !mentions(&line.text()).is_empty())
    {
        return Err(unread_header(line));
    }
    first.ok_or_else(|| {
        let (number, text) = (lines[0].row.number, quoted(lines[0].text()));
        format!(
            "found no header that names p, q and lambda, and no row of numbers: row {number} \
             is {text}"
        )
    })
}

/// Whether a line starts with p, q or λ and mentions them all, as `p q log lambda` does and a title
/// does not.
fn lists_parameters(line: &SampleLine) -> bool {
    let text = line.text();
    let first_word = text.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
    first_word.and_then(parameter).is_some() && (0..3).all(|which| mentions(&text).contains(&which))
}

/// Whether a comment falls into one heading for each column, with or without a label such as
/// `Columns:` before them.
fn could_be_headings(line: &SampleLine, width: usize) -> bool {
    let text = encoding::narrow(comment(line.row.bytes).unwrap_or_default());
    let unlabelled = text.split_once(':').map_or(&*text, |(_, rest)| rest);
    let is_unit = |word: &str| word.starts_with(['(', '[']);
    let fits = |text: &str, between: &str| {
        let words: Vec<_> =
            text.split(between).map(str::trim).filter(|word| !word.is_empty()).collect();
        let headings = words.iter().filter(|word| !is_unit(word)).count();
        headings == width && !words.iter().any(|word| word.parse::<u64>().is_ok())
    };
    [",", ";", "\t", "|", "  ", " "]
        .iter()
        .any(|between| fits(&text, between) || fits(unlabelled, between))
}

fn unread_header(line: &SampleLine) -> String {
    let text = quoted(line.text());
    let absent = |which: &usize| line.cells.iter().all(|cell| parameter(cell) != Some(*which));
    let missing: Vec<_> = (0..3).filter(absent).map(|which| PARAMETERS[which]).collect();
    if missing.is_empty() {
        return line.message(format!(
            "the header {text} has more words than the rows have cells: write one word for each \
             column, and no others"
        ));
    }
    let rename = "name the columns p, q and lambda, with the same separator as the rows";
    let advice =
        match line.cells.iter().find(|cell| names::closest(&heading(cell), &missing).is_some()) {
            Some(cell) if line.cells.filled() > 1 => format!("is {} a misspelling?", quoted(cell)),
            None if line.cells.iter().any(|cell| cell == "?") => {
                "the `?` may be a λ lost in saving, so write `lambda`".into()
            }
            _ if line.parameters() == 0 => {
                format!("{rename}. If this is no header, add one below it")
            }
            _ => rename.into(),
        };
    line.message(format!("the header {text} has no column `{}`: {advice}", missing.join("` or `")))
}

pub(super) fn layout(data: &[SampleLine], separator: Separator) -> Result<Layout, String> {
    // MATLAB displays a matrix as `1.0e+03 *` above numbers that are so many times too small.
    if data[0].text().trim_end().ends_with('*') {
        return Err(
            data[0].message("this is a factor for all the rows below: save the numbers themselves")
        );
    }
    let good: Vec<_> = data.iter().filter(|line| line.is_data()).collect();
    let Some(first) = good.first() else {
        return Err(
            data[0].message("there is no header, and no row has three numbers for p, q and lambda")
        );
    };
    let is_plain = |line: &SampleLine| {
        line.cells.iter().enumerate().all(|(column, cell)| is_number(cell) == (column < 3))
    };
    let (plain, doubtful): (Vec<&SampleLine>, Vec<_>) =
        good.iter().partition(|line| is_plain(line));
    let width = plain
        .iter()
        .map(|line| line.cells.filled())
        .max()
        .unwrap_or(first.cells.filled())
        .min(COLUMNS);
    // A few rows that are too long are merely bad. A number in a column of text would be passed
    // over.
    let has_fourth_number =
        |line: &SampleLine| line.cells.iter().take(width).skip(3).any(is_number);
    if let Some(line) =
        doubtful.iter().find(|line| plain.len() < doubtful.len() || has_fourth_number(line))
    {
        let commas = if separator == Separator::COMMA {
            ", and quote numbers with a decimal comma"
        } else {
            ""
        };
        return Err(line.message(format!(
            "with {} columns and no header, it is not clear which are p, q and lambda: add a \
             header{commas}",
            line.cells.filled()
        )));
    }
    let name = |column: usize| {
        if column < 3 { PARAMETERS[column].into() } else { format!("column_{}", column + 1) }
    };
    let notes =
        vec!["no header names the columns, so they are taken by position: p, q, lambda".into()];
    Ok(Layout { notes, ..Layout::new(separator, (0..width).map(name).collect(), [0, 1, 2], None) })
}
