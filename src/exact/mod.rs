//! Expressions and statements, their plain ASCII form, and the normal form that settles ties.
//!
//! Nothing here rounds. A number is what its digits say, and printing then
//! parsing gives back the same tree.

mod decimal;
mod derivative;
mod expr;
pub mod normal;
mod parse;
pub mod play;
mod print;
mod signs;
mod statement;

pub use decimal::{Decimal, NumeralError};
pub use expr::{Expr, Function, Name, Operator, Quantity};
pub use parse::ParseError;
pub use signs::Signs;
pub use statement::{Atom, Conjunction, Parity, Relation, Statement, Subject, Word};

/// Declares an enum whose values have fixed spellings, with `ALL`, `as_str` and `named`.
macro_rules! spelled {
    ($(#[$doc:meta])* $name:ident { $($(#[$inner:meta])* $value:ident = $text:literal),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "String")]
        pub enum $name { $($(#[$inner])* #[doc = concat!("`", $text, "`")] #[serde(rename = $text)] $value),+ }

        impl $name {
            /// Every value.
            pub const ALL: &[Self] = &[$(Self::$value),+];

            /// The spelling in certificates.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$value => $text),+ }
            }

            /// The value that is spelled `text`.
            pub fn named(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.as_str() == text)
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;
            fn try_from(text: String) -> Result<Self, String> {
                Self::named(&text).ok_or_else(|| format!("{text:.40?} is none of {:?}", [$($text),+]))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
}
pub(crate) use spelled;

/// Makes a type's JSON form the string that it prints as and parses from.
macro_rules! json_string {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}

json_string!(Decimal, Expr, Name, Atom, Conjunction, Statement);
