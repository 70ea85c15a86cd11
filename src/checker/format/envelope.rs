//! The outermost object of a certificate, read and written: `docs/format.md#files`.
//!
//! The types of `query` and `claim` depend on `format` and `kind`, and keys come in any order. So
//! the text is read twice: for those two keys alone, and then strictly and in full.

use std::borrow::Cow;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize, Serializer};

use super::assertion::Assertion;
use super::certificate::{Certificate, Content};
use super::error::ReadError;
use super::game::{GameClaim, GameQuery, Played};
use super::json::{AnyJson, Entries};
use super::label::Format;
use super::provenance::{Invocation, Provenance};

/// One JSON object of a file.
// Boxing the certificate would put an allocation on every row of a table.
#[allow(clippy::large_enum_variant)]
#[derive(Debug)]
pub enum Entry {
    Certificate(Certificate),
    /// What `batch` writes for a row that it could not read. It asserts nothing.
    BadRow,
}

// The next three are read only from a whole document, which is an object. So they need not be
// guarded against a list, as the structs inside them are by `json_object!`.

/// The keys that say how to read the others.
#[derive(Deserialize)]
struct Preamble {
    format: Option<String>,
    kind: Option<String>,
}

/// All the keys of a certificate.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope<'a, Query, Claim, Analysis, Proofs> {
    format: Cow<'a, str>,
    kind: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    made_by: Option<Cow<'a, Invocation>>,
    query: Query,
    claim: Claim,
    #[serde(skip_serializing_if = "Option::is_none")]
    analysis: Option<Analysis>,
    evidence: Proofs,
}

/// All the keys of a bad row. It has no others, so a certificate that lacks its `format` is not
/// taken for one. `row` may hold any JSON, which is not looked at, even for a repeated key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BadRowKeys {
    #[serde(rename = "row")]
    _row: IgnoredAny,
    #[serde(rename = "error")]
    _error: String,
}

/// Reads the text of a document: one JSON object, whose nesting is within the limit.
pub(super) fn read(text: &str) -> Result<Entry, ReadError> {
    let Preamble { format, kind } = parse(text)?;
    let Some(format) = format else {
        return match parse::<BadRowKeys>(text) {
            Ok(_) => Ok(Entry::BadRow),
            Err(_) => Err(ReadError::Shape("it has no `format`")),
        };
    };
    let Some(label) = Format::named(&format) else {
        return Err(other_format(format));
    };
    let Some(kind) = kind else {
        return Err(ReadError::Shape("it has no `kind`"));
    };
    let certificate = match kind.as_str() {
        "point" => read_either(text, Content::Point, Content::GeneralPoint),
        "orbit" => read_either(text, Content::Orbit, Content::GeneralOrbit),
        "boundary" => read_either(text, Content::Boundary, Content::GeneralBoundary),
        "map" => read_either(text, Content::Map, Content::GeneralMap),
        "game" => read_kind(text, game),
        "claim" => read_kind(text, Content::Claim),
        "audit" => read_kind(text, Content::Audit),
        "region" => read_kind(text, Content::Region),
        "value" => read_kind(text, Content::Value),
        _ => Err(ReadError::UnknownKind(kind)),
    }?;
    let needed = certificate.format();
    if needed > label {
        return Err(ReadError::Mislabelled { label, needed });
    }
    Ok(Entry::Certificate(certificate))
}

fn other_format(format: String) -> ReadError {
    match format.strip_prefix("ineko/").map(str::parse::<u64>) {
        Some(Ok(3..)) => ReadError::Newer(format),
        _ => ReadError::UnknownFormat(format),
    }
}

/// Reads a certificate whose parts have the types that `content` takes.
fn read_kind<Query, Claim, Analysis>(
    text: &str,
    content: fn(Assertion<Query, Claim, Analysis>) -> Content,
) -> Result<Certificate, ReadError>
where
    Query: DeserializeOwned,
    Claim: DeserializeOwned,
    Analysis: DeserializeOwned,
{
    let Envelope { format: _, kind: _, name, made_by, query, claim, analysis, evidence } =
        parse(text)?;
    let mut certificate = Certificate::new(content(Assertion { query, claim, analysis }), evidence);
    if name.is_some() {
        let (name, made_by) = (name.map(Cow::into_owned), made_by.map(Cow::into_owned));
        *certificate.provenance_mut() = Provenance { name, made_by };
    } else if made_by.is_some() {
        return Err(ReadError::Shape("it has `made_by`, but no `name`"));
    }
    Ok(certificate)
}

/// Reads a kind that is about a general game if its query has the key `alpha`.
fn read_either<Q1, C1, Q2, C2>(
    text: &str,
    original: fn(Assertion<Q1, C1>) -> Content,
    general: fn(Assertion<Q2, C2>) -> Content,
) -> Result<Certificate, ReadError>
where
    Q1: DeserializeOwned,
    C1: DeserializeOwned,
    Q2: DeserializeOwned,
    C2: DeserializeOwned,
{
    #[derive(Deserialize)]
    struct QueryKeys {
        query: Entries<String, IgnoredAny>,
    }
    let has_alpha = || parse(text).is_ok_and(|QueryKeys { query }| query.get("alpha").is_some());
    // The original query refuses that key, so at most one of the two can be read.
    match read_kind(text, original) {
        Err(_) if has_alpha() => read_kind(text, general),
        read => read,
    }
}

/// A game, whose analysis has been read with no repeated key at any depth.
fn game(read: Assertion<GameQuery, GameClaim, Entries<String, AnyJson>>) -> Content {
    let analysis = read.analysis.map(|Entries(remarks)| {
        Entries(remarks.into_iter().map(|(key, AnyJson(value))| (key, value)).collect())
    });
    Content::Game(Played { query: read.query, claim: read.claim, analysis })
}

fn parse<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let mut input = serde_json::Deserializer::from_str(text);
    // The nesting is already known to be within our limit, which is higher than serde_json's.
    input.disable_recursion_limit();
    T::deserialize(&mut input)
}

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.content {
            Content::Point(point) => write(self, point, out),
            Content::Orbit(orbit) => write(self, orbit, out),
            Content::Boundary(boundary) => write(self, boundary, out),
            Content::Map(map) => write(self, map, out),
            Content::GeneralMap(map) => write(self, map, out),
            Content::Game(game) => write(self, game, out),
            Content::Claim(claim) => write(self, claim, out),
            Content::Audit(audit) => write(self, audit, out),
            Content::Region(region) => write(self, region, out),
            Content::Value(evaluation) => write(self, evaluation, out),
            Content::GeneralPoint(point) => write(self, point, out),
            Content::GeneralOrbit(orbit) => write(self, orbit, out),
            Content::GeneralBoundary(boundary) => write(self, boundary, out),
        }
    }
}

fn write<S: Serializer>(
    certificate: &Certificate,
    assertion: &Assertion<impl Serialize, impl Serialize, impl Serialize>,
    out: S,
) -> Result<S::Ok, S::Error> {
    let envelope = Envelope {
        format: certificate.format().as_str().into(),
        kind: certificate.kind().into(),
        name: certificate.name().map(Cow::Borrowed),
        made_by: certificate.name().and(certificate.made_by()).map(Cow::Borrowed),
        query: &assertion.query,
        claim: &assertion.claim,
        analysis: assertion.analysis.as_ref(),
        evidence: &certificate.evidence,
    };
    envelope.serialize(out)
}
