//! The TOML file of a paper's claims. All its mistakes are reported at once, each with its line.

mod entries;
mod toml_reader;

use std::fmt;
use std::io::Read;

use toml::de::DeTable;

use self::toml_reader::TomlReader;
use super::error::SyntaxError;
use super::{TypedClaim, encoding};
use crate::limits::CLAIMS_FILE_BYTES;

/// A paper's claims, in order. There is at least one, and their names differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaimsFile {
    /// The title, if one is given.
    pub title: Option<String>,
    /// The claims.
    pub claims: Vec<NamedClaim>,
    /// Those that are on no one claim, each after its line.
    pub warnings: Vec<(usize, String)>,
    /// All of the file, decoded.
    pub text: String,
}

/// One `[[claim]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedClaim {
    /// Never empty.
    pub name: String,
    /// What is claimed.
    pub typed: TypedClaim,
    /// The earlier claims that it may use, each once, by their indices in the file.
    pub uses: Vec<usize>,
    /// The note, if one is given.
    pub note: Option<String>,
    /// The line of the statement, from 1.
    pub line: usize,
}

/// Something wrong in a claims file. It prints as one line, and for a statement two more that point
/// at the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The line, from 1, unless the whole file is at fault.
    pub line: Option<usize>,
    /// What is wrong, on one line.
    pub cause: String,
    /// The error within a statement.
    pub syntax: Option<SyntaxError>,
}

/// Every mistake of a file, in order of lines. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistakes(pub Vec<Mistake>);

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)?;
        self.syntax.iter().try_for_each(|error| write!(f, "\n{}", error.excerpt()))
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Mistake::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Mistakes {}

/// Reads a claims file in UTF-8, UTF-16 or Windows-1252, with any line ending.
pub fn claims_file(bytes: impl AsRef<[u8]>) -> Result<ClaimsFile, Mistakes> {
    let whole = |cause: String| Mistakes(vec![Mistake { line: None, cause, syntax: None }]);
    let bytes = bytes.as_ref();
    if bytes.len() > CLAIMS_FILE_BYTES {
        return Err(whole(format!(
            "the file is past the limit of {} MiB",
            CLAIMS_FILE_BYTES >> 20
        )));
    }
    let wide = encoding::detect(bytes).map_err(|why| whole(why.to_string()))?;
    let mut body = Vec::new();
    encoding::decoder(bytes, wide).read_to_end(&mut body).map_err(|why| whole(why.to_string()))?;
    let text = encoding::narrow(&body).replace("\r\n", "\n").replace('\r', "\n");

    let mut reader = TomlReader::new(&text);
    let (document, errors) = DeTable::parse_recoverable(&text);
    errors.iter().for_each(|error| reader.broken_toml(error));
    let file = entries::document(&mut reader, document.get_ref());
    let mut mistakes = reader.mistakes;
    mistakes.sort_by_key(|mistake| mistake.line);
    if !mistakes.is_empty() {
        Err(Mistakes(mistakes))
    } else if file.claims.is_empty() {
        Err(whole(
            "the file has no claims: each is a `[[claim]]` with a `name` and a `statement`".into(),
        ))
    } else {
        Ok(ClaimsFile { text: text.clone(), ..file })
    }
}
