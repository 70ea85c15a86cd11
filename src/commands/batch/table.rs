//! The rows of a table as they are read, with a way to count the first ones beforehand.

use std::collections::VecDeque;
use std::io::Read;

use crate::commands::files::Input;
use crate::commands::{Error, Monitor};
use crate::syntax::table::{Budgets, Chunk, Layout, Reader};

/// Rows that are given cell by cell, and not as the text of a file.
pub trait Listing: Send {
    /// The name of each column.
    fn header(&self) -> Vec<String>;

    /// How many rows there are, if that can be told.
    fn length(&self) -> Option<u64>;

    /// Gives `take` each cell of the next row. `false` at the end.
    fn next_row(&mut self, take: &mut dyn FnMut(&str)) -> bool;
}

pub struct TableStream<'a> {
    name: String,
    rows: RowReader<'a>,
    /// Rows that were read to count them, one in each chunk.
    ahead: VecDeque<Chunk>,
}

enum RowReader<'a> {
    Text(Box<Reader<Box<dyn Read + Send + 'a>>>),
    Listed { listing: Box<dyn Listing>, layout: Box<Layout>, given: u64 },
}

impl<'a> TableStream<'a> {
    /// Finds the table's layout, and passes on the notes about it.
    pub fn open(input: &'a Input, budgets: Budgets, monitor: &Monitor) -> Result<Self, Error> {
        let name = if *input == Input::Stdin { "standard input".into() } else { input.name() };
        let reader = Reader::open(input.open()?, budgets)
            .map_err(|error| Error::input(format!("{name}: {error}")))?;
        Ok(Self::new(name, RowReader::Text(reader.into()), monitor))
    }

    /// The same for rows that are listed. Messages count them from 1.
    pub fn listed(
        listing: Box<dyn Listing>,
        budgets: Budgets,
        monitor: &Monitor,
    ) -> Result<Self, Error> {
        let layout = Layout::listed(listing.header(), budgets).map_err(Error::input)?.into();
        Ok(Self::new("the table".into(), RowReader::Listed { listing, layout, given: 0 }, monitor))
    }

    fn new(name: String, rows: RowReader<'a>, monitor: &Monitor) -> Self {
        let table = Self { name, rows, ahead: VecDeque::new() };
        let name = &table.name;
        for note in table.layout().notes() {
            monitor.note(format_args!("note: {name}: {note}"));
        }
        if let Some(warning) = table.layout().unread_rules() {
            monitor.note(format_args!("warning: {name}: {warning}"));
        }
        table
    }

    pub fn layout(&self) -> &Layout {
        match &self.rows {
            RowReader::Text(reader) => reader.layout(),
            RowReader::Listed { layout, .. } => layout,
        }
    }

    /// How many rows there are, if that is known before they are read.
    pub fn length(&self) -> Option<u64> {
        match &self.rows {
            RowReader::Text(_) => None,
            RowReader::Listed { listing, .. } => listing.length(),
        }
    }

    /// Fills `chunk` with at most so many rows, and says how many: 0 at the end.
    pub fn read(&mut self, chunk: &mut Chunk, most: usize) -> Result<usize, Error> {
        if let Some(next) = self.ahead.pop_front() {
            *chunk = next;
            return Ok(1);
        }
        match &mut self.rows {
            RowReader::Text(reader) => reader
                .read(chunk, most)
                .map_err(|error| Error::input(format!("cannot read {}: {error}", self.name))),
            RowReader::Listed { listing, given, .. } => {
                let count = chunk.list(*given + 1, most, |take| listing.next_row(take));
                *given += count as u64;
                Ok(count)
            }
        }
    }

    /// It is asked before any row is read.
    pub fn has_at_most(&mut self, rows: usize) -> Result<bool, Error> {
        let mut ahead = VecDeque::new();
        let mut chunk = Chunk::default();
        while ahead.len() <= rows && self.read(&mut chunk, 1)? > 0 {
            ahead.push_back(chunk.clone());
        }
        self.ahead = ahead;
        Ok(self.ahead.len() <= rows)
    }
}
