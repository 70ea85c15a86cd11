//! A table that is never wider than the line.
//!
//! Widths are estimates, in tenths of an em of the table's letters.

use super::super::tex::text;
use super::super::{Table, Text, lettering, share};

const GUTTER: usize = 12;
/// The estimates are those of a wide face. This share of them holds Computer Modern, and Times.
const NARROWER: f64 = 0.88;
/// What a column gets besides, since a short word may have only letters that are no narrower.
const SLACK: usize = 2;
/// A row cannot break across pages, so a table with a taller one is printed as paragraphs.
const TALLEST_ROW: usize = 36;
/// A table of more lines than this breaks across pages.
const TALLEST_FLOAT: usize = 34;

/// A table, laid out for a line.
pub struct Tabular<'a> {
    table: &'a Table,
    /// The source that describes its columns.
    columns: String,
    /// The source that sets the space between them, if they fill the line.
    spacing: String,
    lines: usize,
}

impl<'a> Tabular<'a> {
    /// Nothing if a line of this width has no room for its columns.
    pub fn new(table: &'a Table, line: usize) -> Option<Self> {
        let count = table.header.len();
        let room = line.checked_sub(GUTTER * count.checked_sub(1)?)?;
        let tenths = |ems: f64| (10.0 * NARROWER * ems).ceil() as usize;
        let widest = |measure: fn(&Text) -> f64| -> Vec<usize> {
            let column = |at| table.all_rows().map(move |row| tenths(measure(&row[at])));
            (0..count).map(|at| column(at).fold(8, usize::max) + SLACK).collect()
        };
        let (wanted, least) = (widest(lettering::width), widest(lettering::widest_word));
        if wanted.iter().sum::<usize>() <= room {
            let letters = (0..count).map(|at| if table.is_counts(at) { 'r' } else { 'l' });
            let lines = table.rows.len();
            return Some(Self { table, columns: letters.collect(), spacing: String::new(), lines });
        }

        let spare = room.checked_sub(least.iter().sum())?;
        let extras: Vec<_> =
            wanted.iter().zip(&least).map(|(all, part)| all.saturating_sub(*part)).collect();
        let widths: Vec<_> = share(&extras, spare).iter().zip(&least).map(|(a, b)| a + b).collect();
        let height = |row: &Vec<Text>| {
            let cells = row.iter().zip(&widths);
            cells.map(|(cell, width)| tenths(lettering::width(cell)).div_ceil(*width)).max()
        };
        let heights: Vec<_> = table.all_rows().filter_map(height).collect();
        if heights.iter().any(|height| *height > TALLEST_ROW) {
            return None;
        }
        // Rounding must not make the parts wider than the whole.
        let part = |width: f64| format!("{:.3}\\linewidth", width / (line + 2 * count) as f64);
        let column = |(at, &width): (usize, &usize)| {
            let ragged = if table.is_counts(at) { "left" } else { "right" };
            format!("\n  >{{\\ragged{ragged}\\arraybackslash}}p{{{}}}", part(width as f64))
        };
        Some(Self {
            table,
            columns: widths.iter().enumerate().map(column).collect(),
            spacing: format!("\\setlength{{\\tabcolsep}}{{{}}}", part(GUTTER as f64 / 2.0)),
            lines: heights.iter().sum(),
        })
    }

    pub fn fits_on_a_page(&self) -> bool {
        self.lines <= TALLEST_FLOAT
    }

    /// For the inside of a float.
    pub fn whole(&self) -> String {
        let Self { table, columns, spacing, .. } = self;
        format!(
            "\\small{spacing}\n\\begin{{tabular}}{{@{{}}{columns}@{{}}}}\n\
             \\toprule\n{}\\midrule\n{}\\bottomrule\n\\end{{tabular}}\n",
            self.row(&table.header),
            table.rows.iter().map(|cells| self.row(cells)).collect::<String>(),
        )
    }

    /// With its header on each page. `caption` is source, and may be empty.
    pub fn long(&self, caption: &str) -> String {
        let Self { table, columns, spacing, .. } = self;
        let head = format!("\\toprule\n{}\\midrule\n", self.row(&table.header));
        let first = match caption {
            "" => String::new(),
            _ => format!("{caption}\\\\\n{head}\\endfirsthead\n"),
        };
        format!(
            "{{\\small{spacing}\n\\begin{{longtable}}{{@{{}}{columns}@{{}}}}\n\
             {first}{head}\\endhead\n\\bottomrule\n\\endfoot\n{}\\end{{longtable}}}}\n",
            table.rows.iter().map(|cells| self.row(cells)).collect::<String>(),
        )
    }

    fn row(&self, cells: &[Text]) -> String {
        let source = cells.iter().map(text).collect::<Vec<_>>().join(" & ") + " \\\\\n";
        // In columns of their natural widths nothing breaks.
        if self.spacing.is_empty() { source.replace(",\\allowbreak ", ", ") } else { source }
    }
}

/// The same rows in one column, for a table that no line has room for.
pub fn in_one_column(table: &Table) -> Vec<Text> {
    let entry = |row: &Vec<Text>| {
        let cells = table.header.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
        Text::join(cells.map(|(name, cell)| name.clone() + ": " + cell), "; ")
    };
    table.rows.iter().map(entry).collect()
}
