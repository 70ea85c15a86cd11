//! Cuts a stream into chunks of raw rows.

use std::io::{self, Read};
use std::ops::Range;

use super::cells::{END_OF_CELL, Row, RowFault, Supply, is_line_end};
use super::source::Source;
use super::{Budgets, Layout, SAMPLE_BYTES, TableError, sniff};

/// A chunk takes no more rows once it has this many bytes.
const CHUNK_BYTES: usize = 256 << 10;

/// A table that is being read.
pub struct Reader<R> {
    source: Source<R>,
    layout: Layout,
    /// The line that the pending bytes start on.
    line: u64,
    /// The fault of the last row. After one that was too long, the rest of it is still to be
    /// dropped.
    last_fault: Option<RowFault>,
    /// The line of the latest header, if it orders the columns otherwise than the first.
    other_header: Option<u64>,
}

/// Consecutive rows. Reuse it to avoid allocating.
#[derive(Clone, Debug, Default)]
pub struct Chunk {
    bytes: Vec<u8>,
    rows: Vec<(u64, Range<usize>, Option<RowFault>)>,
}

impl Chunk {
    /// The rows, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| self.row(index))
    }

    /// Refills it with up to `most` rows for a [listed](Layout::listed) layout, numbered from
    /// `first`, and returns how many. `next_row` gives the cells of one, or says that none is left.
    pub fn list(
        &mut self,
        first: u64,
        most: usize,
        mut next_row: impl FnMut(&mut dyn FnMut(&str)) -> bool,
    ) -> usize {
        self.bytes.clear();
        self.rows.clear();
        for number in (first..).take(most.max(1)) {
            let start = self.bytes.len();
            let mut take = |cell: &str| {
                self.bytes.extend_from_slice(cell.as_bytes());
                self.bytes.push(END_OF_CELL);
            };
            if start >= CHUNK_BYTES || !next_row(&mut take) {
                break;
            }
            self.rows.push((number, start..self.bytes.len(), None));
        }
        self.rows.len()
    }

    /// One row. Panics if there are not that many.
    pub fn row(&self, index: usize) -> Row<'_> {
        let (number, place, fault) = self.rows[index].clone();
        Row { number, bytes: &self.bytes[place], fault }
    }
}

impl<R: Read> Reader<R> {
    /// Reads the start of `input`, which needs no buffering, and finds the table's layout.
    pub fn open(input: R, budgets: Budgets) -> Result<Self, TableError> {
        let mut source = Source::open(input)?;
        let (sample, supply) = match source.pending() {
            all if all.len() <= SAMPLE_BYTES => (all, Supply::Ended),
            all => (&all[..SAMPLE_BYTES], Supply::More),
        };
        let (layout, start) =
            sniff::layout(sample, supply, budgets).map_err(TableError::Columns)?;
        source.consume(start.byte);
        Ok(Self { source, layout, line: start.line, last_fault: None, other_header: None })
    }

    /// How to read the rows. Clone it for other threads.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Refills `chunk` with up to `most` rows, at least one, and returns how many: 0 only at the
    /// end of the table. It does not wait for more input while it has rows to give.
    pub fn read(&mut self, chunk: &mut Chunk, most: usize) -> io::Result<usize> {
        chunk.bytes.clear();
        chunk.rows.clear();
        while chunk.rows.len() < most.max(1) && chunk.bytes.len() < CHUNK_BYTES {
            if self.last_fault == Some(RowFault::TooLong) {
                self.drop_line()?;
            }
            let pending = self.source.pending();
            let supply = if self.source.ended() { Supply::Ended } else { Supply::More };
            if pending.is_empty() && supply == Supply::Ended {
                break;
            }
            let Some(cut) = self.layout.separator.cut(pending, supply) else {
                if !chunk.rows.is_empty() {
                    break;
                }
                // A long row is scanned again after each read, so the reads grow with it.
                self.source.fill(pending.len() + 1 + pending.len() / 1024 * 256)?;
                continue;
            };
            let row = &pending[..cut.length];
            match self.layout.header_agrees(row) {
                Some(true) => self.other_header = None,
                Some(false) => self.other_header = Some(self.line),
                None => {}
            }
            if cut.fault == Some(RowFault::TooLong) || !self.layout.skips(row) {
                let fault = cut.fault.or(self.other_header.map(RowFault::OtherHeader));
                chunk.rows.push((
                    self.line,
                    chunk.bytes.len()..chunk.bytes.len() + row.len(),
                    fault,
                ));
                chunk.bytes.extend_from_slice(row);
            }
            self.line += cut.lines;
            self.last_fault = cut.fault;
            self.source.consume(cut.next);
        }
        Ok(chunk.rows.len())
    }

    /// Drops all before the next line end, which then reads as a blank row.
    fn drop_line(&mut self) -> io::Result<()> {
        loop {
            let pending = self.source.pending();
            let end = pending.iter().position(is_line_end);
            self.source.consume(end.unwrap_or(pending.len()));
            if end.is_some() || self.source.ended() {
                self.last_fault = None;
                return Ok(());
            }
            self.source.fill(1)?;
        }
    }
}
