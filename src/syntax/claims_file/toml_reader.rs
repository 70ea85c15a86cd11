//! Takes keys and texts from TOML, and notes each mistake with its line.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Mistake;
use crate::syntax::error::{SyntaxError, harmless, quoted};
use crate::syntax::{names, spellings};

pub type TomlValue<'a> = Spanned<DeValue<'a>>;

/// A text, and the bytes of the file that give it.
pub type Placed = (String, Range<usize>);

const BACKSLASH: &str =
    "between double quotes TOML takes a backslash for an escape: put LaTeX between single quotes";

pub struct TomlReader<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    /// For each line, whether it is not TOML. What was recovered from such a line is not judged
    /// again.
    broken: Vec<bool>,
    pub mistakes: Vec<Mistake>,
}

impl<'a> TomlReader<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_starts: Vec<_> =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let broken = vec![false; line_starts.len() + 1];
        Self { text, line_starts, broken, mistakes: Vec::new() }
    }

    pub fn line(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    pub fn report(&mut self, place: Range<usize>, cause: String, syntax: Option<SyntaxError>) {
        let line = self.line(place.start);
        if !self.broken[line..=self.line(place.end)].contains(&true) {
            self.mistakes.push(Mistake { line: Some(line), cause, syntax });
        }
    }

    pub fn broken_toml(&mut self, error: &toml::de::Error) {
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
            "this key is given twice: each claim starts with a line `[[claim]]`, and a name is \
             defined once"
                .into()
        } else if source.split_once('=').is_some_and(|(key, _)| needs_quotes(key)) {
            "a key with parentheses, LaTeX or Greek goes between quotes, as in `'g(s)' = 's^p'`"
                .into()
        } else {
            format!("{} is not valid TOML: {}", quoted(source.trim()), harmless(error.message()))
        };
        self.report(byte..byte, cause, None);
        self.broken[line] = true;
    }

    pub fn known_keys(&mut self, table: &DeTable, known: &[&str]) {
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

    /// The text under `key`, with its place.
    pub fn string(&mut self, table: &DeTable, key: &str) -> Option<Placed> {
        self.text_of(table.get(key)?, &quoted(key))
    }

    /// The texts under `key`, which has a list of them, or just one.
    pub fn strings(&mut self, table: &DeTable, key: &str) -> Vec<Placed> {
        let Some(value) = table.get(key) else { return Vec::new() };
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |list| list);
        let what = format!("each entry of `{key}`");
        items.iter().filter_map(|item| self.text_of(item, &what)).collect()
    }

    /// The text that `value` must be. A message calls it `what`.
    pub fn text_of(&mut self, value: &TomlValue, what: &str) -> Option<Placed> {
        let cause = match value.get_ref().as_str() {
            None => format!("{what} must be text, in quotes"),
            Some(_) if self.has_escaped_latex(value.span()) => BACKSLASH.into(),
            Some(text) => return Some((text.into(), value.span())),
        };
        self.report(value.span(), cause, None);
        None
    }

    /// `\frac` and `\ne` are valid TOML, for a form feed or a new line and then some letters.
    fn has_escaped_latex(&self, place: Range<usize>) -> bool {
        let source = self.text.get(place).unwrap_or_default();
        let latex = |after: &str| {
            let name = after.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
            name.len() > 1 && spellings::command(name).is_some()
        };
        source.starts_with('"') && source.replace("\\\\", " ").split('\\').skip(1).any(latex)
    }

    /// Notes an error within a text.
    pub fn report_within(&mut self, (text, place): &Placed, error: SyntaxError) {
        // Where the string has no escapes, the mistake's own line can be named.
        let within =
            text.char_indices().nth(error.column() - 1).map_or(text.trim_end().len(), |(at, _)| at);
        let verbatim = self.text.get(place.clone()).and_then(|source| source.find(text));
        let start = place.start + verbatim.map_or(0, |at| at + within);
        self.report(start..place.end, error.cause().into(), Some(error));
    }
}

/// Whether a key that is typed without quotes looks like the left side of a definition.
fn needs_quotes(key: &str) -> bool {
    let is_mathematics = |c: char| c == '(' || c == '\\' || (c.is_alphabetic() && !c.is_ascii());
    !key.contains(['"', '\'', '#']) && key.contains(is_mathematics)
}
