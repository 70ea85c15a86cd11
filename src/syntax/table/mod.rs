//! Tables of (p, q, λ) as people save them, read as a stream in constant memory.
//!
//! A [`Reader`] only cuts the text into rows, so that one thread can feed many. Its [`Layout`]
//! makes numbers of a row, on any thread. The layout depends only on the first [`SAMPLE_BYTES`] of
//! the text, and a bad row costs only itself.

mod cells;
mod header;
mod heading;
mod layout;
mod listed;
mod marks;
mod position;
mod reader;
mod row_names;
mod rules;
mod sample;
mod sniff;
mod source;

use std::io;

pub use cells::{Cells, Row};
pub use layout::{Layout, RowValues};
pub use reader::{Chunk, Reader};
pub use rules::{Budgets, RowRules};

use super::NotText;
use crate::limits::{COLUMNS, ROW_BYTES};

/// The bytes from which the separator, the header and the decimal mark are found.
pub const SAMPLE_BYTES: usize = 128 << 10;

/// Why a whole table is refused.
#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("{}{}", .0, advice(.0))]
    NotText(#[from] NotText),
    /// It is text, but its columns cannot be told.
    #[error("{0}")]
    Columns(String),
}

fn advice(file: &NotText) -> &'static str {
    match file {
        NotText::Workbook | NotText::Binary => ": save the table as CSV",
        NotText::Compressed | NotText::Utf32 => "",
    }
}
