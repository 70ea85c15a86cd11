//! Why a text is not a certificate. Each of these has the exit status 2: `docs/format.md#files`.

use std::io;

use super::label::Format;
use crate::checker::limits;

/// Why a text is not a certificate.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The object that starts on `line` is not JSON. `error` counts its lines from there.
    #[error("not a certificate: {error}{}", counted_from(*.line))]
    NotJson { line: u64, error: serde_json::Error },
    /// A key or a value is not as the format has it.
    #[error("not a certificate: {0}")]
    Schema(#[from] serde_json::Error),
    /// It is not a whole object in UTF-8, with a `format` and a `kind`.
    #[error("not a certificate: {0}")]
    Shape(&'static str),
    #[error(
        "the format is {0:.40?}, which is newer than {newest}: update ineko to check it",
        newest = Format::NEWEST
    )]
    Newer(String),
    /// It holds something that came with a later format than its label.
    #[error("not a certificate: it is labelled {label}, but holds parts of {needed}")]
    Mislabelled { label: Format, needed: Format },
    #[error("not a certificate: the format is {0:.40?}, not \"ineko/1\" or \"ineko/2\"")]
    UnknownFormat(String),
    #[error("not a certificate: there is no kind {0:.40?}")]
    UnknownKind(String),
    #[error("a certificate is longer than the limit of {} MiB", limits::CERTIFICATE_BYTES >> 20)]
    TooLong,
    #[error("the JSON is nested past the limit of {} levels", limits::JSON_NESTING)]
    TooDeep,
}

fn counted_from(line: u64) -> String {
    if line == 1 { String::new() } else { format!(" of the object that starts on line {line}") }
}
