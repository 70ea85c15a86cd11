//! Tells text from other files by the first bytes, and decodes it.
//!
//! A file is in UTF-16 or in a narrow encoding. [`decoder`] makes the first kind narrow too, and
//! [`narrow`] then reads any part of it. Nothing else is guessed.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// What a file is, if not text that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    /// xlsx, xls, ods and their like.
    #[error("this is a workbook or an archive, not text")]
    Workbook,
    /// gzip, xz or zstd.
    #[error("this file is compressed: unpack it first")]
    Compressed,
    /// Text, four bytes to a character.
    #[error("this file is in UTF-32: save it as UTF-8")]
    Utf32,
    /// Anything else.
    #[error("this is a binary file, not text")]
    Binary,
}

/// The kind of UTF-16 that a file with this start is in, or `None` if its encoding is narrow.
pub(super) fn detect(start: &[u8]) -> Result<Option<&'static Encoding>, NotText> {
    match start {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(NotText::Workbook),
        [0x1f, 0x8b, ..] | [0xfd, b'7', b'z', b'X', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            return Err(NotText::Compressed);
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(NotText::Utf32),
        [b'%', b'P', b'D', b'F', b'-', ..] => return Err(NotText::Binary),
        _ => {}
    }
    // Without a mark, UTF-16 shows in the zero byte beside each ASCII character.
    let mostly_ascii = |low: usize| {
        let ascii = start.chunks_exact(2).filter(|pair| pair[low] != 0 && pair[1 - low] == 0);
        4 * ascii.count() > start.len()
    };
    let wide = match Encoding::for_bom(start) {
        Some((encoding, _)) => Some(encoding).filter(|&encoding| encoding != UTF_8),
        None if mostly_ascii(0) => Some(UTF_16LE),
        None if mostly_ascii(1) => Some(UTF_16BE),
        None => None,
    };
    let decoded = wide.map(|encoding| encoding.decode_without_bom_handling(start).0);
    let text = decoded.as_ref().map_or(start, |text| text.as_bytes());
    // A tenth of random bytes are such. Text has at most a stray few.
    let controls = text.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    if controls > 1 && 40 * controls > text.len() { Err(NotText::Binary) } else { Ok(wide) }
}

/// A file as narrow text: see [`decoder`].
pub(super) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops the byte-order mark of `file`, and turns UTF-16 into UTF-8. Other bytes pass as they are,
/// since they may be Windows-1252. `wide` is what [`detect`] found.
pub(super) fn decoder<R: Read>(file: R, wide: Option<&'static Encoding>) -> Decoded<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(wide)
        .bom_sniffing(false)
        // The decoder of UTF-16 drops its own mark.
        .strip_bom(wide.is_none())
        .build(file)
}

/// UTF-8 if it is valid, and otherwise Windows-1252.
pub(super) fn narrow(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}
