//! Tells text from other files, and finds its encoding, from the first bytes.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// The length of the byte-order mark, and the kind of UTF-16 if that is the encoding.
pub(super) fn detect(start: &[u8]) -> Result<(usize, Option<&'static Encoding>), NotText> {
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
    let (mark, wide) = match Encoding::for_bom(start) {
        Some((encoding, mark)) => (mark, (mark == 2).then_some(encoding)),
        None => (0, [UTF_16LE, UTF_16BE].into_iter().enumerate().find(|(low, _)| mostly_ascii(*low)).map(|it| it.1)),
    };
    let decoded = wide.map(|encoding| encoding.decode_without_bom_handling(start).0);
    let text = decoded.as_ref().map_or(start, |text| text.as_bytes());
    // A tenth of random bytes are such. Text has at most a stray few.
    let controls = text.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    if controls > 1 && 40 * controls > text.len() { Err(NotText::Binary) } else { Ok((mark, wide)) }
}

/// UTF-8 if it is valid, and otherwise Windows-1252.
pub(super) fn narrow(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}
