//! Certificates as JSON text.

use crate::certified::Certified;
use crate::checker::format::Certificate;

/// A longer certificate is not for a person to read, and is not indented.
const READABLE_BYTES: usize = 10_000;

/// A certificate with no spaces and no line break.
pub fn compact(certificate: &Certificate) -> String {
    serde_json::to_string(certificate).expect("a certificate is plain data")
}

/// A certificate on one line.
pub fn line(certified: &Certified) -> String {
    compact(certified.certificate()) + "\n"
}

pub fn lines(results: &[Certified]) -> String {
    results.iter().map(line).collect()
}

/// A certificate, indented if it is short enough for a person to read.
pub fn readable(certified: &Certified) -> String {
    let line = line(certified);
    if line.len() > READABLE_BYTES {
        return line;
    }
    serde_json::to_string_pretty(certified.certificate()).expect("a certificate is plain data")
        + "\n"
}
