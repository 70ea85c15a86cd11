//! The JSON form. Reading is strict: a key that is repeated or unknown is an
//! error, so that no two readers can take one file to say different things.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Display};
use std::io::{self, BufRead};
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Assertion, Certificate, Content, Evidence};
use crate::limits;

pub const FORMAT: &str = "ineko/1";

/// Why a text is not a certificate.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("not a certificate: {0}")]
    Schema(#[from] serde_json::Error),
    #[error("not a certificate: {0}")]
    Shape(&'static str),
    #[error("the format is {0:.40?}, which is newer than {FORMAT}: update ineko to check it")]
    Newer(String),
    #[error("not a certificate: the format is {0:.40?}, not {FORMAT:?}")]
    UnknownFormat(String),
    #[error("not a certificate: {FORMAT} has no kind {0:.40?}")]
    UnknownKind(String),
    #[error("a certificate is longer than the limit of {} MiB", limits::CERTIFICATE_BYTES >> 20)]
    TooLong,
    #[error("the JSON is nested past the limit of {} levels", limits::JSON_NESTING)]
    TooDeep,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a, Query, Claim, Analysis, Proofs> {
    format: Cow<'a, str>,
    kind: Cow<'a, str>,
    query: Query,
    claim: Claim,
    #[serde(skip_serializing_if = "Option::is_none")]
    analysis: Option<Analysis>,
    evidence: Proofs,
}

pub(super) fn write_file<S: Serializer>(
    kind: &str,
    assertion: &Assertion<impl Serialize, impl Serialize, impl Serialize>,
    evidence: &Evidence,
    out: S,
) -> Result<S::Ok, S::Error> {
    let Assertion { query, claim, analysis } = assertion;
    File { format: FORMAT.into(), kind: kind.into(), query, claim, analysis: analysis.as_ref(), evidence }
        .serialize(out)
}

pub(super) fn read_file<Q: DeserializeOwned, C: DeserializeOwned, A: DeserializeOwned>(
    text: &str,
    content: fn(Assertion<Q, C, A>) -> Content,
) -> Result<Certificate, ReadError> {
    let File { query, claim, analysis, evidence, .. } = parse(text)?;
    Ok(Certificate { content: content(Assertion { query, claim, analysis }), evidence })
}

/// `Documents` has bounded the nesting, which may be deeper than serde_json's own bound.
fn parse<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let mut input = serde_json::Deserializer::from_str(text);
    input.disable_recursion_limit();
    T::deserialize(&mut input)
}

/// One JSON value of a file.
#[allow(clippy::large_enum_variant)]
#[derive(Debug)]
pub enum Entry {
    Certificate(Certificate),
    /// What `batch` writes for a row that it could not read.
    BadRow,
}

/// The text of one JSON object, within the limits.
pub struct Document {
    pub text: String,
    objects: usize,
    /// The line of the file on which it starts.
    pub line: u64,
}

impl Document {
    pub fn read(&self) -> Result<Entry, ReadError> {
        #[derive(Deserialize)]
        struct Head {
            format: Option<String>,
            kind: Option<String>,
            #[serde(rename = "analysis")]
            _analysis: Option<Unread>,
        }
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct BadRow {
            #[serde(rename = "row")]
            _row: IgnoredAny,
            #[serde(rename = "error")]
            _error: String,
        }
        let Head { format, kind, .. } = parse(&self.text)?;
        let Some(format) = format else {
            return parse(&self.text).map(|_: BadRow| Entry::BadRow).or(Err(ReadError::Shape("it has no `format`")));
        };
        match format.strip_prefix("ineko/").and_then(|version| version.parse::<u64>().ok()) {
            _ if format == FORMAT => {}
            Some(2..) => return Err(ReadError::Newer(format)),
            _ => return Err(ReadError::UnknownFormat(format)),
        }
        let certificate = Certificate::read_kind(&kind.ok_or(ReadError::Shape("it has no `kind`"))?, &self.text)?;
        // serde would also take a list for an object. Writing it back shows whether it did.
        let mut objects = 0;
        certificate.serialize(&mut serde_json::Serializer::with_formatter(io::sink(), ObjectCount(&mut objects)))?;
        if objects != self.objects {
            return Err(ReadError::Shape("it has a list or a string where an object belongs, or the reverse"));
        }
        Ok(Entry::Certificate(certificate))
    }
}

struct ObjectCount<'a>(&'a mut usize);

impl serde_json::ser::Formatter for ObjectCount<'_> {
    fn begin_object<W: ?Sized + io::Write>(&mut self, _: &mut W) -> io::Result<()> {
        *self.0 += 1;
        Ok(())
    }
}

/// Cuts a stream into its JSON objects, holding one at a time. It cannot go on after an error.
pub struct Documents<R> {
    bytes: io::Bytes<R>,
    line: u64,
}

impl<R: BufRead> Documents<R> {
    pub fn new(mut input: R) -> io::Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        if input.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            input.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Self { bytes: input.bytes(), line: 1 })
    }

    pub fn next_document(&mut self) -> Result<Option<Document>, ReadError> {
        let (mut text, mut objects, mut depth, mut line) = (Vec::new(), 0, 0, self.line);
        let (mut quoted, mut escaped) = (false, false);
        for byte in self.bytes.by_ref() {
            let byte = byte?;
            self.line += u64::from(byte == b'\n');
            match byte {
                b' ' | b'\t' | b'\r' | b'\n' if depth == 0 => {
                    line = self.line;
                    continue;
                }
                _ if depth == 0 && byte != b'{' => return Err(ReadError::Shape("expected a JSON object, in UTF-8")),
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => quoted = !quoted,
                _ if quoted => {}
                b'{' => (depth, objects) = (depth + 1, objects + 1),
                b'[' => depth += 1,
                b'}' | b']' => depth -= 1,
                _ => {}
            }
            text.push(byte);
            match depth {
                0 => {
                    let text = String::from_utf8(text).or(Err(ReadError::Shape("it is not UTF-8")))?;
                    return Ok(Some(Document { text, objects, line }));
                }
                _ if depth > limits::JSON_NESTING => return Err(ReadError::TooDeep),
                _ if text.len() > limits::CERTIFICATE_BYTES => return Err(ReadError::TooLong),
                _ => {}
            }
        }
        if text.is_empty() { Ok(None) } else { Err(ReadError::Shape("the file ends in the middle of it")) }
    }
}

/// A JSON object with keys of its own choosing, none of them twice, in the file's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<K, V>(pub Vec<(K, V)>);

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Table<K, V> {
    pub fn get<Key: ?Sized>(&self, key: &Key) -> Option<&V>
    where
        K: PartialEq<Key>,
    {
        self.0.iter().find(|entry| entry.0 == *key).map(|entry| &entry.1)
    }
}

impl<K: Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: Deserialize<'de> + Ord + Clone + Display, V: Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de, K: Deserialize<'de> + Ord + Clone + Display, V: Deserialize<'de>> Visitor<'de> for Table<K, V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        let mut seen = BTreeSet::new();
        while let Some(key) = map.next_key::<K>()? {
            if !seen.insert(key.clone()) {
                return Err(de::Error::custom(format_args!("duplicate key `{key:.40}`")));
            }
            if seen.len() > limits::KEYS {
                return Err(de::Error::custom(format_args!("an object is past the limit of {} keys", limits::KEYS)));
            }
            self.0.push((key, map.next_value()?));
        }
        Ok(self)
    }
}

/// Any value that has no repeated key, at any depth.
struct Unread;

impl<'de> Deserialize<'de> for Unread {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($value:ty)?)),+) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<Self, E> {
            Ok(self)
        }
    )+};
}

impl<'de> Visitor<'de> for Unread {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    scalars!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Self, S::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self, M::Error> {
        Table::<String, Self>::default().visit_map(map).map(|_| self)
    }
}

/// A value that is an object, one of a few words, or `null`.
pub(super) enum Choice<Object> {
    Object(Object),
    Word(String),
    Null,
}

impl<'de, Object: Deserialize<'de>> Deserialize<'de> for Choice<Object> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Reader<Object>(PhantomData<Object>);
        impl<'de, Object: Deserialize<'de>> Visitor<'de> for Reader<Object> {
            type Value = Choice<Object>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object or a word")
            }

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(Choice::Null)
            }

            fn visit_str<E>(self, word: &str) -> Result<Self::Value, E> {
                Ok(Choice::Word(word.into()))
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Self::Value, M::Error> {
                Object::deserialize(de::value::MapAccessDeserializer::new(map)).map(Choice::Object)
            }
        }
        input.deserialize_any(Reader(PhantomData))
    }
}
