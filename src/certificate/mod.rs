//! Certificates: plain data, its JSON form, and the statements that each kind asserts.
//!
//! Nothing here judges. A kind only translates its `query` and `claim` into
//! obligations, as `docs/kinds.md` lays down, and the kernel does the rest.

pub mod boundary;
pub mod claim;
pub mod game;
mod json;
pub mod map;
mod obligation;
pub mod orbit;
mod parts;
pub mod point;
mod proof;

pub use json::{Document, Documents, Entry, ReadError, Table};
pub use obligation::{Group, Malformed, Obligation, Value};
pub(crate) use obligation::{bound_names, interned, stated};
pub use parts::{Bracket, Ending, EndsAt, Game, Limit, Outcome, Sign};
pub use proof::{Evidence, Lemma, Proof, Term};

/// A claim about a query, with the evidence for it. Nobody has checked it yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Certificate {
    pub(crate) content: Content,
    pub(crate) evidence: Evidence,
}

/// What one kind of certificate holds besides its evidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Assertion<Query, Claim, Analysis = Nothing> {
    pub query: Query,
    pub claim: Claim,
    /// Remarks for which no checker vouches.
    pub analysis: Option<Analysis>,
}

/// The `analysis` of the kinds that may not have one.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Nothing {}

impl<Query, Claim, Analysis> Assertion<Query, Claim, Analysis> {
    pub fn new(query: Query, claim: Claim) -> Self {
        Self { query, claim, analysis: None }
    }
}

/// Lists the kinds. Each is an [`Assertion`] with a method `groups`.
macro_rules! kinds {
    ($($variant:ident($assertion:ty) = $name:literal,)+) => {
        // Boxing the largest would put an allocation on every row of a table.
        #[allow(clippy::large_enum_variant)]
        #[derive(Clone, Debug, PartialEq)]
        pub enum Content { $($variant($assertion)),+ }

        impl Certificate {
            /// The value of the key `kind`.
            pub fn kind(&self) -> &'static str {
                match self.content { $(Content::$variant(_) => $name),+ }
            }

            /// Everything that the certificate asserts.
            pub(crate) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
                let groups = match &self.content { $(Content::$variant(assertion) => assertion.groups()?),+ };
                groups.iter().try_for_each(Group::well_formed)?;
                Ok(groups)
            }

            fn read_kind(kind: &str, text: &str) -> Result<Self, ReadError> {
                match kind {
                    $($name => json::read_file(text, Content::$variant),)+
                    _ => Err(ReadError::UnknownKind(kind.into())),
                }
            }
        }

        impl serde::Serialize for Certificate {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                match &self.content {
                    $(Content::$variant(assertion) => json::write_file($name, assertion, &self.evidence, out)),+
                }
            }
        }
    };
}

kinds! {
    Point(point::Point) = "point",
    Orbit(orbit::Orbit) = "orbit",
    Boundary(boundary::Boundary) = "boundary",
    Map(map::Map) = "map",
    Game(game::Played) = "game",
    Claim(claim::Claim) = "claim",
    Audit(claim::Audit) = "audit",
}
