//! Sentences with mathematics in them.
//!
//! Only a literal template has markup. A string is always plain words, and has lost its
//! control characters by the time it is a [`Text`].

use std::fmt;

use super::{Colour, formula, logic};
use crate::checker::language::{
    Atom, Conjunction, Decimal, Expr, Name, Quantity, Relation, Statement,
};

/// Writes a [`Text`](crate::report::document::Text) from a template and anything that converts to
/// one.
///
/// In the template `$…$` is mathematics, `*…*` is emphasis, backticks hold code, and `{}` is the
/// next argument, inside any of these too. Mathematics is in the plain grammar, but may be a
/// fragment, and may also use Greek letters by name, `x_n`, `s_(k + 1)`, `...`, `->`, `~`, `in` and
/// `∞`.
macro_rules! text {
    ($template:literal $(, $argument:expr)* $(,)?) => {{
        use $crate::report::document::Text;
        const { Text::check_template($template, <[&str]>::len(&[$(stringify!($argument)),*])) };
        Text::from_template($template, [$(Text::from($argument)),*])
    }};
}
pub(crate) use text;

/// Words and mathematics. It displays as Unicode with no escape codes.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Text(pub(super) Vec<Snippet>);

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Snippet {
    Words(Face, String),
    /// ASCII source for [`formula`].
    Math(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Face {
    Plain,
    Strong,
    Code,
    /// Code that keeps its backticks where there is no font for it.
    Quoted,
    Verdict(Colour),
    /// The name of an earlier claim, as it was typed.
    Cited,
    /// The key of a label in LaTeX, which prints as its number.
    Reference,
}

impl Text {
    /// The same words, emphasised.
    pub fn strong(self) -> Self {
        self.in_face(Face::Strong)
    }

    /// The same words, as code.
    pub fn code(self) -> Self {
        self.in_face(Face::Code)
    }

    /// The same words, with no emphasis.
    pub fn plain(self) -> Self {
        let plain = |snippet| match snippet {
            Snippet::Words(Face::Strong | Face::Cited | Face::Verdict(_), words) => {
                Self(vec![Snippet::Words(Face::Plain, words)])
            }
            other => Self(vec![other]),
        };
        Self::join(self.0.into_iter().map(plain), "")
    }

    /// The same words, as the name of a claim that a proof leans on.
    pub fn cited(self) -> Self {
        self.in_face(Face::Cited)
    }

    /// `key` must be harmless to TeX.
    pub(super) fn reference(key: &str) -> Self {
        Self::from(key).in_face(Face::Reference)
    }

    /// Writes `new` where it cites the claim `name`, and says whether it does.
    pub(super) fn replace_citation(&mut self, name: &str, new: &Self) -> bool {
        let citation = Self::from(name).cited();
        let is_cited = citation.0.first().is_some_and(|cited| self.0.contains(cited));
        let replaced = |snippet| match Self(vec![snippet]) {
            same if same == citation => new.clone(),
            other => other,
        };
        *self = Self::join(std::mem::take(&mut self.0).into_iter().map(replaced), "");
        is_cited
    }

    /// Whether it opens by saying that something is undecided.
    pub(super) fn is_undecided(&self) -> bool {
        matches!(self.0.first(), Some(Snippet::Words(Face::Verdict(Colour::Undecided), _)))
    }

    /// Whether an `or` is shown as one relation, such as `x ∈ {1, 2}`.
    pub fn abbreviates(atom: &Atom) -> bool {
        logic::abbreviation(atom).is_some()
    }

    /// A Greek letter, by its name.
    pub fn greek(name: &str) -> Option<Self> {
        formula::GREEK.iter().find(|letter| letter.0 == name).map(|letter| Self::math(letter.0))
    }

    /// A message of the reader, which puts what was typed between backticks.
    pub fn message(message: &str) -> Self {
        let faces = [Face::Plain, Face::Quoted].into_iter().cycle();
        Self::join(
            message.split('`').zip(faces).map(|(words, face)| Self::from(words).in_face(face)),
            "",
        )
    }

    /// The same words, emphasised in the colour of an outcome.
    pub fn verdict(self, colour: Colour) -> Self {
        self.in_face(Face::Verdict(colour))
    }

    /// The closed interval from `lo` to `hi`, or the one number if they are equal.
    pub fn bracket(lo: &Decimal, hi: &Decimal) -> Self {
        if lo == hi {
            return lo.into();
        }
        let [lo, hi] = aligned([lo.to_string(), hi.to_string()]);
        Self::math(format!("[{lo}, {hi}]"))
    }

    /// The items with `separator` between them.
    pub fn join(items: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, item) in items.into_iter().enumerate() {
            joined += if index == 0 { "" } else { separator };
            joined += item;
        }
        joined
    }

    /// Those that are not empty, one after another.
    pub fn sentences(all: impl IntoIterator<Item = Self>) -> Self {
        Self::join(all.into_iter().filter(|sentence| !sentence.is_empty()), " ")
    }

    /// The same words, as they open a sentence.
    pub fn capitalized(mut self) -> Self {
        if let Some(Snippet::Words(Face::Plain, words)) = self.0.first_mut()
            && let Some(first) = words.get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        self
    }

    /// The same words, as they go on with a sentence.
    pub fn continuing(self) -> Self {
        let mut words = self.plain();
        if let Some(Snippet::Words(Face::Plain, first)) = words.0.first_mut()
            && let Some(letter) = first.get_mut(..1)
        {
            letter.make_ascii_lowercase();
        }
        words
    }

    /// Writes `new` for `old` in its mathematics.
    pub fn respell(&mut self, old: &str, new: &str) {
        for snippet in &mut self.0 {
            if let Snippet::Math(source) = snippet {
                *source = source.replace(old, new);
            }
        }
    }

    /// Whether its mathematics has this name.
    pub fn has_name(&self, name: &str) -> bool {
        self.0.iter().any(|snippet| match snippet {
            Snippet::Math(source) => {
                source.split(|c: char| !c.is_alphanumeric() && c != '.').any(|word| word == name)
            }
            Snippet::Words(..) => false,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn math(source: impl ToString) -> Self {
        let source = source.to_string();
        Self(if source.is_empty() { Vec::new() } else { vec![Snippet::Math(source)] })
    }

    fn in_face(mut self, new: Face) -> Self {
        for snippet in &mut self.0 {
            if let Snippet::Words(face @ Face::Plain, _) = snippet {
                *face = new;
            }
        }
        self
    }

    /// Stops the build if a template and its arguments do not fit.
    pub const fn check_template(template: &str, arguments: usize) {
        let (mut rest, mut holes, mut dollars) = (template.as_bytes(), 0, 0);
        while let [first, after @ ..] = rest {
            holes += matches!(rest, [b'{', b'}', ..]) as usize;
            dollars += (*first == b'$') as usize;
            rest = after;
        }
        assert!(holes == arguments, "the template needs one argument for each pair of braces");
        assert!(dollars % 2 == 0, "the template leaves a `$` open");
    }

    /// The work behind `text!`.
    pub fn from_template<const N: usize>(template: &'static str, arguments: [Self; N]) -> Self {
        let (mut text, mut face, mut arguments) =
            (Self::default(), Face::Plain, arguments.into_iter());
        for (index, span) in template.split('$').enumerate() {
            if index % 2 == 1 {
                text += Self::filled_math(span, &mut arguments);
                continue;
            }
            for (index, mut rest) in span.split("{}").enumerate() {
                if index > 0 {
                    text += arguments.next().unwrap_or_default().in_face(face);
                }
                while let Some(at) = rest.find(|c| c == '`' || (c == '*' && face != Face::Code)) {
                    text += Self::from(&rest[..at]).in_face(face);
                    let marked =
                        if rest[at..].starts_with('`') { Face::Code } else { Face::Strong };
                    face = if face == marked { Face::Plain } else { marked };
                    rest = &rest[at + 1..];
                }
                text += Self::from(rest).in_face(face);
            }
        }
        text
    }

    /// Mathematics with holes. An argument keeps its meaning: beside an operator it gets
    /// parentheses.
    fn filled_math(span: &str, arguments: &mut impl Iterator<Item = Self>) -> Self {
        let mut parts = span.split("{}");
        let (mut text, mut source) = (Self::default(), parts.next().unwrap_or_default().to_owned());
        for (after, argument) in parts.zip(arguments) {
            match &argument.0[..] {
                [Snippet::Math(inner)] => {
                    let tight = source.trim_end().ends_with(['-', '*', '/', '^', '_'])
                        || after.trim_start().starts_with(['*', '/', '^']);
                    let open = inner.parse::<Expr>().is_ok_and(|inner| inner.precedence() < 5);
                    source += &if tight && open { format!("({inner})") } else { inner.clone() };
                }
                [Snippet::Words(_, count)] if count.bytes().all(|b| b.is_ascii_digit()) => {
                    source += count
                }
                _ => text += Self::math(std::mem::take(&mut source)) + argument,
            }
            source += after;
        }
        text + Self::math(source)
    }
}

/// Two numerals with equally many decimals, if that takes few zeros: then the eye finds where they
/// differ.
fn aligned(numerals: [String; 2]) -> [String; 2] {
    let mantissa = |numeral: &str| numeral.find('e').unwrap_or(numeral.len());
    let decimals = |numeral: &str| numeral.find('.').map(|point| mantissa(numeral) - point);
    let (Some(a), Some(b)) = (decimals(&numerals[0]), decimals(&numerals[1])) else {
        return numerals;
    };
    numerals.map(|mut numeral| {
        let missing = a.max(b) - decimals(&numeral).unwrap_or(0);
        if a.min(b) > 6 && missing <= 3 {
            numeral.insert_str(mantissa(&numeral), &"0".repeat(missing));
        }
        numeral
    })
}

/// Whether a character could move the cursor, reorder or hide text, or make XML ill-formed.
fn is_harmful(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}')
        || matches!(c, '\u{fff9}'..='\u{fffb}' | '\u{fffe}' | '\u{ffff}')
}

impl From<&str> for Text {
    fn from(raw: &str) -> Self {
        let mut words = String::with_capacity(raw.len());
        for c in raw.chars() {
            match c {
                '\n' | '\r' | '\t' => words.push(' '),
                c if is_harmful(c) => words.extend(c.escape_unicode()),
                c => words.push(c),
            }
        }
        Self(if words.is_empty() { Vec::new() } else { vec![Snippet::Words(Face::Plain, words)] })
    }
}

impl From<&Text> for Text {
    fn from(text: &Self) -> Self {
        text.clone()
    }
}

macro_rules! converts {
    ($make:expr => $($source:ty),+) => {$(
        impl From<$source> for Text {
            fn from(value: $source) -> Self {
                Self::from(&value)
            }
        }

        impl From<&$source> for Text {
            fn from(value: &$source) -> Self {
                $make(value)
            }
        }
    )+};
}
converts!(|value: &dyn fmt::Display| Text::from(value.to_string().as_str()) => String, usize, u32, u64, i32);
converts!(Text::math => Expr, Name, Quantity, Decimal, Relation);
converts!(|atom| Text::math(logic::atom(atom)) => Atom);
converts!(|all: &Conjunction| Text::from(&all.0[..]) => Conjunction);
converts!(|statement| Text::math(logic::statement(statement)) => Statement);

impl From<&[Atom]> for Text {
    fn from(atoms: &[Atom]) -> Self {
        Self::math(logic::formula(atoms))
    }
}

impl<T: Into<Text>> std::ops::AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        for snippet in more.into().0 {
            match (self.0.last_mut(), snippet) {
                (Some(Snippet::Words(face, words)), Snippet::Words(next, more))
                    if *face == next =>
                {
                    words.push_str(&more)
                }
                (_, snippet) => self.0.push(snippet),
            }
        }
    }
}

impl<T: Into<Text>> std::ops::Add<T> for Text {
    type Output = Self;
    fn add(mut self, more: T) -> Self {
        self += more;
        self
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|snippet| match snippet {
            Snippet::Words(Face::Quoted, words) => write!(f, "`{words}`"),
            Snippet::Words(_, words) => f.write_str(words),
            Snippet::Math(source) => f.write_str(&formula::unicode(source)),
        })
    }
}
