//! Obligations, the statements that a certificate asserts: `docs/format.md#obligations`.
//!
//! An obligation says that its statement holds wherever the variables have the values that its
//! setting and its bounds give them. A *setting* is a list of *bindings*, each of which gives one
//! variable a value or a range. Obligations with the same setting form a group.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::bracket::Bracket;
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::checker::limits;

/// A `query` or `claim` that means nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    /// It has no place in the format. The exit status is 2.
    #[error("{0}")]
    OffSchema(String),
    /// Its parts contradict each other. The exit status is 1.
    #[error("{0}")]
    Inconsistent(String),
}

impl Malformed {
    pub(super) fn too_large_an_orbit() -> Self {
        let limit = limits::WRITTEN_NODES;
        Self::OffSchema(format!("written out, the orbit is past the limit of {limit} nodes"))
    }
}

/// What a setting says of a variable.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    Exactly(Expr),
    /// Any value in the bracket.
    Within(&'a Bracket),
}

impl Value<'_> {
    /// The hypotheses that give `name` this value.
    pub fn atoms(&self, name: &Name) -> Vec<Atom> {
        let name = Expr::from(name.clone());
        match self {
            Self::Exactly(value) => vec![Atom::compare(name, Relation::Equal, value)],
            Self::Within(Bracket { lo, hi }) => Atom::between(lo.clone(), name, hi.clone()).into(),
        }
    }
}

/// Obligations that share a setting. The checker makes sure that some point meets the setting, so
/// that none of them holds for want of one. It does not do so for a statement's own hypotheses.
#[derive(Clone, Debug, Default)]
pub struct Group<'a> {
    pub setting: Vec<(Name, Value<'a>)>,
    pub obligations: Vec<Obligation<'a>>,
}

impl Group<'_> {
    /// Requires that each binding is of a new variable, in terms of those before it. Then a point
    /// that meets the setting can be found by giving the variables their values in order, provided
    /// that each value is defined and allowed, as λ must be positive. `Facts::bind` shows that.
    pub(super) fn require_well_formed(&self) -> Result<(), Malformed> {
        for (index, (name, value)) in self.setting.iter().enumerate() {
            let earlier = &self.setting[..index];
            let is_bound = |name: &Name| earlier.iter().any(|(bound, _)| bound == name);
            if !name.is_variable() || is_bound(name) {
                return Err(Malformed::OffSchema(format!("{name} cannot be given a value")));
            }
            if let Value::Exactly(value) = value
                && let Some(unknown) = value.unknowns().iter().find(|unknown| !is_bound(unknown))
            {
                let why = format!("the value of {name} may not depend on {unknown}");
                return Err(Malformed::OffSchema(why));
            }
        }
        Ok(())
    }
}

/// One statement that has to be proved.
#[derive(Clone, Debug)]
pub struct Obligation<'a> {
    /// The key of its proof in `evidence`. Without one, it is proved by comparing.
    pub label: Option<Cow<'a, str>>,
    /// The values of the variables `lo` and `hi`, bound after the setting.
    pub bounds: Option<[Expr; 2]>,
    pub statement: Cow<'a, Statement>,
}

impl<'a> Obligation<'a> {
    pub fn new(label: impl Into<Cow<'a, str>>, statement: &'a Statement) -> Self {
        Self { label: Some(label.into()), bounds: None, statement: Cow::Borrowed(statement) }
    }

    /// An obligation with no hypotheses of its own.
    pub fn concluding(label: Option<Cow<'a, str>>, conclusion: Vec<Atom>) -> Self {
        let statement = Statement { hypotheses: Vec::new(), conclusion };
        Self { label, bounds: None, statement: Cow::Owned(statement) }
    }

    /// The same, with these values for `lo` and `hi`.
    pub fn bounded(self, bounds: [Expr; 2]) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// The bindings of `lo` and `hi`, if it has them.
    pub fn bindings(&self) -> impl Iterator<Item = (&Name, &Expr)> {
        bound_names().iter().zip(self.bounds.iter().flatten())
    }
}

/// The variables `lo` and `hi`.
pub(crate) fn bound_names() -> &'static [Name; 2] {
    static NAMES: LazyLock<[Name; 2]> =
        LazyLock::new(|| [Name::Free("lo".into()), Name::Free("hi".into())]);
    &NAMES
}

/// The `&'static Statement` that a text in the source spells. It is parsed when first used.
macro_rules! stated {
    ($text:expr) => {{
        static STATEMENT: std::sync::LazyLock<$crate::checker::language::Statement> =
            std::sync::LazyLock::new(|| $text.parse().expect("a statement in the source parses"));
        &*STATEMENT
    }};
}
pub(crate) use stated;
