//! The rows of a table as they are read, with a way to count the first ones beforehand.

use std::collections::VecDeque;
use std::io::Read;

use crate::commands::files::Input;
use crate::commands::{Error, Monitor};
use crate::syntax::table::{Budgets, Chunk, Layout, Reader};

pub struct TableStream<'a> {
    name: String,
    reader: Reader<Box<dyn Read + Send + 'a>>,
    /// Rows that were read to count them, one in each chunk.
    ahead: VecDeque<Chunk>,
}

impl<'a> TableStream<'a> {
    /// Finds the table's layout, and passes on the notes about it.
    pub fn open(input: &'a Input, budgets: Budgets, monitor: &Monitor) -> Result<Self, Error> {
        let name = if *input == Input::Stdin { "standard input".into() } else { input.name() };
        let reader = Reader::open(input.open()?, budgets)
            .map_err(|error| Error::input(format!("{name}: {error}")))?;
        for note in reader.layout().notes() {
            monitor.note(format_args!("note: {name}: {note}"));
        }
        if let Some(warning) = reader.layout().unread_rules() {
            monitor.note(format_args!("warning: {name}: {warning}"));
        }
        Ok(Self { name, reader, ahead: VecDeque::new() })
    }

    pub fn layout(&self) -> &Layout {
        self.reader.layout()
    }

    /// Fills `chunk` with at most so many rows, and says how many: 0 at the end.
    pub fn read(&mut self, chunk: &mut Chunk, most: usize) -> Result<usize, Error> {
        if let Some(next) = self.ahead.pop_front() {
            *chunk = next;
            return Ok(1);
        }
        let read = self.reader.read(chunk, most);
        read.map_err(|error| Error::input(format!("cannot read {}: {error}", self.name)))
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
