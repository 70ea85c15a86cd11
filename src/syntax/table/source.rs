//! A window on a stream, with UTF-16 turned into UTF-8. Other bytes pass as they are.

use std::io::{self, Chain, Cursor, Read, Take};

use super::{SAMPLE_BYTES, TableError};
use crate::syntax::encoding::{self, Decoded};

const BLOCK: usize = 64 << 10;

pub(super) struct Source<R> {
    /// The bytes that told the encoding, and then the rest.
    input: Decoded<Chain<Cursor<Vec<u8>>, Take<R>>>,
    block: Box<[u8]>,
    buffer: Vec<u8>,
    /// The bytes of `buffer` that have been consumed.
    used: usize,
    ended: bool,
}

impl<R: Read> Source<R> {
    /// Refuses what is not text, and reads at least the sample.
    pub fn open(mut input: R) -> Result<Self, TableError> {
        let mut start = Vec::new();
        input.by_ref().take(BLOCK as u64).read_to_end(&mut start)?;
        let wide = encoding::detect(&start)?;
        // A terminal that is read again after the end of its input waits for more.
        let rest = input.take(if start.len() < BLOCK { 0 } else { u64::MAX });
        let mut source = Self {
            input: encoding::decoder(Cursor::new(start).chain(rest), wide),
            block: vec![0; BLOCK].into(),
            buffer: Vec::new(),
            used: 0,
            ended: false,
        };
        source.fill(SAMPLE_BYTES + 1)?;
        Ok(source)
    }

    /// What has been read and not consumed.
    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    /// Whether nothing will follow what is pending.
    pub fn ended(&self) -> bool {
        self.ended
    }

    pub fn consume(&mut self, bytes: usize) {
        self.used += bytes;
    }

    /// Reads until `wanted` bytes are pending or the input ends.
    pub fn fill(&mut self, wanted: usize) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.used));
        while !self.ended && self.buffer.len() < wanted {
            match self.input.read(&mut self.block) {
                Ok(0) => self.ended = true,
                Ok(count) => self.buffer.extend_from_slice(&self.block[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
