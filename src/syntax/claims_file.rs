//! The TOML file of a paper's claims. All its mistakes are reported at once, each with its line.

use std::collections::HashMap;
use std::fmt;
use std::io::Read;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{SyntaxError, harmless, quoted};
use super::{TypedClaim, claim, encoding, names, spellings};
use crate::checker::language::Statement;
use crate::limits::CLAIMS_FILE_BYTES;

/// A paper's claims, in order. There is at least one, and their names differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaimsFile {
    /// The title, if one is given.
    pub title: Option<String>,
    /// The claims.
    pub claims: Vec<NamedClaim>,
}

/// One `[[claim]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedClaim {
    /// Never empty.
    pub name: String,
    /// What is claimed.
    pub statement: Statement,
    /// On the spellings in it that may have been meant otherwise.
    pub warnings: Vec<String>,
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

    let mut reader = ClaimsReader::new(&text);
    let (document, errors) = DeTable::parse_recoverable(&text);
    errors.iter().for_each(|error| reader.broken_toml(error));
    let file = reader.document(document.get_ref());
    let mut mistakes = reader.mistakes;
    mistakes.sort_by_key(|mistake| mistake.line);
    if !mistakes.is_empty() {
        Err(Mistakes(mistakes))
    } else if file.claims.is_empty() {
        Err(whole(
            "the file has no claims: each is a `[[claim]]` with a `name` and a `statement`".into(),
        ))
    } else {
        Ok(file)
    }
}

type TomlValue<'a> = Spanned<DeValue<'a>>;

const BACKSLASH: &str =
    "between double quotes TOML takes a backslash for an escape: put LaTeX between single quotes";

struct ClaimsReader<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    /// For each line, whether it is not TOML. What was recovered from such a line is not judged
    /// again.
    broken: Vec<bool>,
    /// The line on which each name first stands.
    names: HashMap<String, usize>,
    mistakes: Vec<Mistake>,
}

impl<'a> ClaimsReader<'a> {
    fn new(text: &'a str) -> Self {
        let line_starts: Vec<_> =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let broken = vec![false; line_starts.len() + 1];
        Self { text, line_starts, broken, names: HashMap::new(), mistakes: Vec::new() }
    }

    fn line(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    fn report(&mut self, place: Range<usize>, cause: String, syntax: Option<SyntaxError>) {
        let line = self.line(place.start);
        if !self.broken[line..=self.line(place.end)].contains(&true) {
            self.mistakes.push(Mistake { line: Some(line), cause, syntax });
        }
    }

    fn broken_toml(&mut self, error: &toml::de::Error) {
        let byte = error.span().map_or(0, |span| span.start);
        let line = self.line(byte);
        if self.broken[line] {
            return;
        }
        let source = self.text[self.line_starts[line - 1]..].lines().next().unwrap_or_default();
        let cause = if error.message().contains("escape")
            || error.message().contains("unicode value")
        {
            BACKSLASH.into()
        } else if source
            .split_once('=')
            .is_some_and(|(_, value)| value.trim_start().starts_with(['“', '”', '„', '‘']))
        {
            "TOML needs straight quotes, and these are curly".into()
        } else if source.contains('\u{a0}') {
            "outside quotes TOML allows no no-break space, and this line has one: retype its spaces"
                .into()
        } else if source.starts_with("```") {
            "a code fence is not TOML: delete this line".into()
        } else if error.message().contains("duplicate key") {
            "this key is given twice: each claim starts with a line `[[claim]]`".into()
        } else {
            format!("{} is not valid TOML: {}", quoted(source.trim()), harmless(error.message()))
        };
        self.report(byte..byte, cause, None);
        self.broken[line] = true;
    }

    fn known_keys(&mut self, table: &DeTable, known: &[&str]) {
        for key in table.keys().filter(|key| !known.contains(&key.get_ref().as_ref())) {
            let advice = match names::closest(key.get_ref(), known) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the keys here are `{}`", known.join("`, `")),
            };
            self.report(
                key.span(),
                format!("unknown key {}: {advice}", quoted(key.get_ref())),
                None,
            );
        }
    }

    fn string(&mut self, table: &DeTable, key: &str) -> Option<(String, Range<usize>)> {
        let value = table.get(key)?;
        let source = self.text.get(value.span()).unwrap_or_default();
        // `\frac` and `\ne` are valid TOML, for a form feed or a new line and then some letters.
        let latex = |after: &str| {
            let name = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            name.len() > 1 && spellings::command(name).is_some()
        };
        let cause = match value.get_ref().as_str() {
            None => format!("`{key}` must be text, in quotes"),
            Some(_)
                if source.starts_with('"')
                    && source.replace("\\\\", " ").split('\\').skip(1).any(latex) =>
            {
                BACKSLASH.into()
            }
            Some(text) => return Some((text.into(), value.span())),
        };
        self.report(value.span(), cause, None);
        None
    }

    fn document(&mut self, table: &DeTable) -> ClaimsFile {
        self.known_keys(table, &["title", "claim"]);
        let title = self.string(table, "title").map(|(title, _)| title);
        let claims =
            table.get("claim").map_or_else(Vec::new, |value| match value.get_ref().as_array() {
                Some(list) => list.iter().filter_map(|entry| self.claim(entry)).collect(),
                None => {
                    self.not_a_claim(value);
                    Vec::new()
                }
            });
        ClaimsFile { title, claims }
    }

    fn not_a_claim(&mut self, value: &TomlValue) {
        self.report(
            value.span(),
            "each claim starts with a line `[[claim]]`, in double brackets".into(),
            None,
        );
    }

    fn claim(&mut self, entry: &TomlValue) -> Option<NamedClaim> {
        let Some(table) = entry.get_ref().as_table() else {
            self.not_a_claim(entry);
            return None;
        };
        self.known_keys(table, &["name", "statement", "note"]);
        for wanted in ["name", "statement"] {
            // A misspelt key has been reported already.
            if !table.keys().any(|key| names::closest(key.get_ref(), &[wanted]).is_some()) {
                self.report(entry.span(), format!("this claim has no `{wanted}`"), None);
            }
        }
        let name = self.string(table, "name").map(|(name, place)| self.name(name, place));
        let note = self.string(table, "note").map(|(note, _)| note);
        let (text, place) = self.string(table, "statement")?;
        match claim(&text) {
            Ok(TypedClaim { statement, warnings }) => Some(NamedClaim {
                name: name?,
                statement,
                warnings,
                note,
                line: self.line(place.start),
            }),
            Err(error) => {
                // Where the string has no escapes, the mistake's own line can be named.
                let within = text
                    .char_indices()
                    .nth(error.column() - 1)
                    .map_or(text.trim_end().len(), |(at, _)| at);
                let verbatim = self.text.get(place.clone()).and_then(|source| source.find(&text));
                let start = place.start + verbatim.map_or(0, |at| at + within);
                self.report(start..place.end, error.cause().into(), Some(error));
                None
            }
        }
    }

    fn name(&mut self, name: String, place: Range<usize>) -> String {
        let name = name.trim().to_owned();
        if name.is_empty() {
            self.report(place, "the name is empty".into(), None);
        } else if let Some(first) = self.names.get(&name) {
            self.report(
                place,
                format!("the name {} is already used on line {first}", quoted(&name)),
                None,
            );
        } else {
            self.names.insert(name.clone(), self.line(place.start));
        }
        name
    }
}
