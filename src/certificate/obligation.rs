//! Obligations: the statements that a certificate asserts, grouped by their setting.

use std::borrow::Cow;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::Bracket;
use crate::exact::{Atom, Expr, Name, Relation, Statement};

/// A `query` or `claim` that means nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    /// It has no place in the format.
    #[error("{0}")]
    OffSchema(String),
    /// Its parts contradict each other.
    #[error("{0}")]
    Inconsistent(String),
}

/// What a setting says of a variable.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    Exactly(Expr),
    Within(&'a Bracket),
}

/// Obligations that share a setting. The kernel makes sure that some point
/// meets the setting, so that none of them holds for want of one.
#[derive(Clone, Debug, Default)]
pub struct Group<'a> {
    pub setting: Vec<(Name, Value<'a>)>,
    pub obligations: Vec<Obligation<'a>>,
}

#[derive(Clone, Debug)]
pub struct Obligation<'a> {
    /// Where `evidence` has its proof. Without one, it is proved by comparing.
    pub label: Option<Cow<'a, str>>,
    /// The values of the variables `lo` and `hi`, bound after the setting.
    pub bounds: Option<[Expr; 2]>,
    pub statement: Cow<'a, Statement>,
}

/// The variables `lo` and `hi`.
pub(crate) fn bound_names() -> &'static [Name; 2] {
    static NAMES: LazyLock<[Name; 2]> = LazyLock::new(|| ["lo", "hi"].map(|name| Name::Free(name.into())));
    &NAMES
}

/// The one copy of a statement from the source or the table of theorems, so that its address can stand for it.
pub(crate) fn interned(statement: Statement) -> &'static Statement {
    static KNOWN: Mutex<Vec<&'static Statement>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.iter().copied().find(|known| **known == statement).unwrap_or_else(|| {
        known.push(Box::leak(Box::new(statement)));
        known[known.len() - 1]
    })
}

/// A statement in the plain grammar, parsed once.
macro_rules! stated {
    ($text:expr) => {{
        static STATEMENT: std::sync::LazyLock<&$crate::exact::Statement> = std::sync::LazyLock::new(|| {
            $crate::certificate::interned($text.parse().expect("a statement in the source parses"))
        });
        *STATEMENT
    }};
}
pub(crate) use stated;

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

impl<'a> Obligation<'a> {
    pub fn new(label: impl Into<Cow<'a, str>>, statement: &'a Statement) -> Self {
        Self { label: Some(label.into()), bounds: None, statement: Cow::Borrowed(statement) }
    }

    /// An obligation with no hypotheses of its own.
    pub fn concluding(label: Option<Cow<'a, str>>, conclusion: Vec<Atom>) -> Self {
        Self { label, bounds: None, statement: Cow::Owned(Statement { hypotheses: Vec::new(), conclusion }) }
    }

    pub fn bounded(self, bounds: [Expr; 2]) -> Self {
        Self { bounds: Some(bounds), ..self }
    }

    /// The bindings of `lo` and `hi`, if it has them.
    pub fn bindings(&self) -> impl Iterator<Item = (&Name, &Expr)> {
        bound_names().iter().zip(self.bounds.iter().flatten())
    }
}

impl Group<'_> {
    /// Each binding is of a new variable, in terms of those before it.
    pub(super) fn well_formed(&self) -> Result<(), Malformed> {
        for (index, (name, value)) in self.setting.iter().enumerate() {
            let bound = |name: &Name| self.setting[..index].iter().any(|(earlier, _)| earlier == name);
            if !name.is_variable() || bound(name) {
                return Err(Malformed::OffSchema(format!("{name} cannot be given a value")));
            }
            if let Value::Exactly(value) = value
                && let Some(unknown) = value.unknowns().into_iter().find(|unknown| !bound(unknown))
            {
                return Err(Malformed::OffSchema(format!("the value of {name} may not depend on {unknown}")));
            }
        }
        Ok(())
    }
}
