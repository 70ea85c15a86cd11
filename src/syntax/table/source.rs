//! A window on a stream, with UTF-16 turned into UTF-8. Other bytes pass as they are.

use std::io::{self, Read};

use encoding_rs::Decoder;

use super::{SAMPLE_BYTES, TableError};
use crate::syntax::encoding;

const BLOCK: usize = 64 << 10;

pub(super) struct Source<R> {
    input: R,
    utf16: Option<Decoder>,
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
        let (mark, wide) = encoding::detect(&start)?;
        let utf16 = wide.map(|encoding| encoding.new_decoder_without_bom_handling());
        let ended = start.len() < BLOCK;
        let mut source = Self { input, utf16, block: vec![0; BLOCK].into(), buffer: Vec::new(), used: 0, ended };
        source.block[..start.len() - mark].copy_from_slice(&start[mark..]);
        source.append(start.len() - mark);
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
                Ok(count) => {
                    self.ended = count == 0;
                    self.append(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    fn append(&mut self, count: usize) {
        let bytes = &self.block[..count];
        let Some(decoder) = &mut self.utf16 else { return self.buffer.extend_from_slice(bytes) };
        // Two bytes become at most three, and a few may be left from the last block.
        let end = self.buffer.len();
        self.buffer.resize(end + 2 * count + 16, 0);
        let (_, _, written, _) = decoder.decode_to_utf8(bytes, &mut self.buffer[end..], self.ended);
        self.buffer.truncate(end + written);
    }
}
