//! Cutting a file into its JSON objects: `docs/format.md#files`.
//!
//! A file is an optional byte-order mark, and then objects with any white space around them.
//! serde_json finds the end of each. One object is held at a time and no more of it is read than
//! the limit allows, so the memory that is used does not grow with the file.

use std::io::{self, BufRead, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::envelope::{self, Entry};
use super::error::ReadError;
use crate::checker::limits;

/// The text of one JSON object, within the limits on bytes and nesting.
pub struct Document {
    text: String,
    line: u64,
}

impl Document {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line of the file on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn read(&self) -> Result<Entry, ReadError> {
        envelope::read(&self.text)
    }
}

/// The objects of a file. After an error nobody knows where the next one starts, so the caller
/// must stop.
pub struct Documents<R> {
    input: R,
    /// The line on which the next byte of `input` lies.
    line: u64,
}

impl<R: BufRead> Documents<R> {
    pub fn new(mut input: R) -> io::Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        if input.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Self { input, line: 1 })
    }

    /// The next object, or `None` at the end of the file.
    pub fn next_document(&mut self) -> Result<Option<Document>, ReadError> {
        match self.skip_white_space()? {
            None => return Ok(None),
            Some(b'{') => {}
            Some(_) => return Err(ReadError::Shape("expected a JSON object, in UTF-8")),
        }
        let bytes = self.take_object()?;
        if nesting(&bytes) > limits::JSON_NESTING {
            return Err(ReadError::TooDeep);
        }
        let text = String::from_utf8(bytes).map_err(|_| ReadError::Shape("it is not UTF-8"))?;
        let line = self.line;
        self.line += text.matches('\n').count() as u64;
        Ok(Some(Document { text, line }))
    }

    /// Takes white space from the input. Gives the byte that follows, and leaves it there.
    fn skip_white_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.input.fill_buf()?.first() {
                Some(b'\n') => self.line += 1,
                Some(b' ' | b'\t' | b'\r') => {}
                other => return Ok(other.copied()),
            }
            self.input.consume(1);
        }
    }

    /// Takes the object that the input starts with.
    fn take_object(&mut self) -> Result<Vec<u8>, ReadError> {
        let mut recorder = Recorder { input: &mut self.input, bytes: Vec::new() };
        // serde_json has no buffer, so it takes nothing past the object's `}`. It skips a value
        // without recursion, so any nesting is safe here.
        let skipped =
            IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(&mut recorder));
        match skipped {
            Ok(IgnoredAny) => Ok(recorder.bytes),
            Err(error) if error.is_io() => Err(ReadError::Io(error.into())),
            Err(_) if recorder.is_full() => Err(ReadError::TooLong),
            Err(error) if error.is_eof() => {
                Err(ReadError::Shape("the file ends in the middle of it"))
            }
            Err(error) => Err(ReadError::NotJson { line: self.line, error }),
        }
    }
}

/// Passes on one byte at a time and keeps a copy. At the limit it acts as if the input had ended.
struct Recorder<'a, R> {
    input: &'a mut R,
    bytes: Vec<u8>,
}

impl<R> Recorder<'_, R> {
    /// The limit does not count the `}` that ends the object.
    fn is_full(&self) -> bool {
        self.bytes.len() > limits::CERTIFICATE_BYTES
    }
}

impl<R: BufRead> Read for Recorder<'_, R> {
    #[inline]
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() || self.is_full() {
            return Ok(0);
        }
        let Some(&byte) = self.input.fill_buf()?.first() else {
            return Ok(0);
        };
        self.input.consume(1);
        self.bytes.push(byte);
        buffer[0] = byte;
        Ok(1)
    }
}

/// The most brackets that are open at once, in a text that is known to be JSON.
fn nesting(json: &[u8]) -> usize {
    let mut open = 0;
    let mut most = 0;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'{' | b'[' => open += 1,
            b'}' | b']' => open -= 1,
            b'"' => skip_string(&mut bytes),
            _ => {}
        }
        most = most.max(open);
    }
    most
}

/// Takes the rest of a string, with its closing quote.
fn skip_string(bytes: &mut std::slice::Iter<u8>) {
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => break,
            // The next byte is escaped, so it does not close the string.
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
}
