//! A table, and the sharing of a line among its columns.

use super::Text;
use super::text::Snippet;

/// Rows of any number under one header. Columns of numbers alone are aligned to the right.
#[derive(Clone, Debug)]
pub struct Table {
    /// The whole caption.
    pub(super) caption: Text,
    /// The end of it, without which the table would mislead.
    pub(super) caveat: Text,
    pub(super) header: Vec<Text>,
    pub(super) rows: Vec<Vec<Text>>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self {
            caption: Text::default(),
            caveat: Text::default(),
            header: header.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
        }
    }

    pub fn caption(self, caption: impl Into<Text>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Ends the caption with words that stay even if an author replaces it.
    pub fn caveat(self, caveat: impl Into<Text>) -> Self {
        let caveat = caveat.into();
        Self { caption: Text::sentences([self.caption, caveat.clone()]), caveat, ..self }
    }

    /// Adds rows. A short one is filled with empty cells, and a long one adds columns.
    pub fn rows(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = Text>>) -> Self {
        self.rows.extend(rows.into_iter().map(Vec::from_iter));
        let columns = self.rows.iter().map(Vec::len).fold(self.header.len(), usize::max);
        for row in self.rows.iter_mut().chain([&mut self.header]) {
            row.resize(columns, Text::default());
        }
        self
    }

    pub(super) fn all_rows(&self) -> impl Iterator<Item = &Vec<Text>> {
        [&self.header].into_iter().chain(&self.rows)
    }

    /// Whether a column holds nothing but counts, such as turns.
    pub(super) fn is_counts(&self, column: usize) -> bool {
        let is_count = |cell: &Text| match &cell.0[..] {
            [] => true,
            [Snippet::Words(_, words)] => {
                words.len() <= 20 && words.bytes().all(|b| b.is_ascii_digit())
            }
            _ => false,
        };
        self.rows.iter().all(|row| is_count(&row[column]))
    }
}

/// Shares `room` among columns that would like `wanted`, by narrowing the widest first.
pub(super) fn share(wanted: &[usize], room: usize) -> Vec<usize> {
    let widest = wanted.iter().copied().max().unwrap_or(0).min(room);
    let fits = |cap: &usize| wanted.iter().map(|width| width.min(cap)).sum::<usize>() <= room;
    let cap = (1..=widest).rev().find(fits).unwrap_or(1);
    wanted.iter().map(|&width| width.min(cap)).collect()
}
