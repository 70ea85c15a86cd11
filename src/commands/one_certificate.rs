//! Reads the text of one certificate, and says why it is refused.

use super::Error;
use crate::checker::format::{Certificate, Documents, Entry, ReadError};
use crate::checker::{Effort, Rejection};
use crate::report::document::Text;
use crate::report::refusal;
use crate::syntax::harmless;

/// Why a text is no certificate. The message may quote the file, so it is cut short and made
/// harmless.
pub fn unreadable(error: &ReadError) -> String {
    harmless(&format!("{:.400}", error.to_string()))
}

pub fn only_certificate(json: &str) -> Result<Certificate, Error> {
    match only_entry(json).map_err(|error| Error::input(unreadable(&error)))? {
        Some(Entry::Certificate(certificate)) => Ok(certificate),
        _ => Err(Error::input("expected exactly one certificate")),
    }
}

/// What the text holds, if it is exactly one JSON object.
fn only_entry(json: &str) -> Result<Option<Entry>, ReadError> {
    let mut documents = Documents::new(json.as_bytes())?;
    match (documents.next_document()?, documents.next_document()?) {
        (Some(document), None) => document.read().map(Some),
        _ => Ok(None),
    }
}

pub fn rejected(effort: Effort) -> impl Fn(Rejection) -> Error {
    move |rejection| {
        let reasons = Text::join(refusal::rejection(&rejection, effort), " ");
        Error::of(&rejection.failure, reasons.to_string())
    }
}
