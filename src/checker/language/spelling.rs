//! Enums whose values have fixed spellings.
//!
//! Each spelling is written once, beside its value. So reading and writing cannot disagree, in a
//! statement or in JSON.

/// Declares such an enum. For example,
///
/// ```text
/// spelled! {
///     /// The remainder of a whole number modulo 2.
///     Parity { Even = "even", Odd = "odd" }
/// }
/// ```
///
/// declares `enum Parity { Even, Odd }`. A value prints as its spelling, and in JSON it is that
/// string. Values are ordered as they are listed.
macro_rules! spelled {
    (
        $(#[$enum_doc:meta])*
        $name:ident {
            $( $(#[$value_doc:meta])* $value:ident = $spelling:literal ),+ $(,)?
        }
    ) => {
        $(#[$enum_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        // Without this, serde would also read the object `{"even": null}` as a value.
        #[serde(try_from = "String")]
        pub enum $name {
            $(
                $(#[$value_doc])*
                #[doc = concat!("`", $spelling, "`")]
                #[serde(rename = $spelling)]
                $value,
            )+
        }

        impl $name {
            /// Every value.
            pub(crate) const ALL: &[Self] = &[$(Self::$value),+];

            /// The spelling in certificates.
            pub(crate) fn as_str(self) -> &'static str {
                match self {
                    $(Self::$value => $spelling,)+
                }
            }

            /// The value that is spelled `text`.
            pub(crate) fn named(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.as_str() == text)
            }
        }

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                match Self::named(&text) {
                    Some(value) => Ok(value),
                    None => Err(format!("{text:.40?} is none of {:?}", [$($spelling),+])),
                }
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
