//! The variables of a claim that is solved for some of them: the axes, those that equations define,
//! and the free ones, each with the places where something changes.

use std::collections::BTreeSet;

use crate::checker::Facts;
use crate::checker::format::claim::Counterexample;
use crate::checker::format::region::Site;
use crate::checker::format::{Entries, Value};
use crate::checker::language::{Atom, Expr, Function, Name, Quantity, Relation, Statement};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Trial, variables};
use crate::search::claim::refute::{
    chosen_variables, closed_form, features, scaled_lambda, users_name,
};
use crate::search::claim::writing::filled;

pub struct Chart {
    /// The claim as it was asked.
    pub claim: Statement,
    /// What it asserts. All names here are those of this statement.
    pub statement: Statement,
    pub axes: Vec<Name>,
    /// The hypotheses that speak of the axes alone.
    pub on_axes: Vec<Atom>,
    /// The other variables. Each depends only on the axes and on those before it.
    pub others: Vec<Coordinate>,
    /// The equations among the hypotheses that define a variable but are not written so, each with
    /// the definition.
    pub solved: Vec<(Atom, Atom)>,
    /// Expressions in the axes and the free variables, at whose zeros something may change.
    pub features: Vec<Expr>,
}

pub struct Coordinate {
    pub name: Name,
    pub rule: CoordinateRule,
    /// The hypotheses of which this is the last variable, apart from its definition.
    pub hypotheses: Vec<Atom>,
}

pub enum CoordinateRule {
    Defined(Expr),
    /// With the values at which something may change.
    Free(Vec<Expr>),
}

type Assignments = Vec<(Name, Expr)>;

impl Chart {
    /// `window` holds the ranges of the axes.
    pub fn new(window: &Facts, claim: Statement, statement: Statement, axes: Vec<Name>) -> Self {
        let mut names = chosen_variables(&statement);
        names.extend(scaled_lambda(&statement).map(|_| Name::Lambda));
        names.retain(|name| !axes.contains(name));
        let (mut definitions, mut hypotheses) = (Assignments::new(), Vec::new());
        let mut solved = Vec::new();
        for hypothesis in &statement.hypotheses {
            match definition(window, hypothesis, &names, &definitions) {
                Some((name, value)) => {
                    let definition = Atom::compare(name.clone(), Relation::Equal, &value);
                    if definition != *hypothesis {
                        solved.push((hypothesis.clone(), definition));
                    }
                    definitions.push((name, value));
                }
                None => hypotheses.push(hypothesis.clone()),
            }
        }
        let features = features(window, &statement);
        let features = features.iter().filter_map(|f| written_out(window, f, &definitions));
        let features: BTreeSet<_> =
            features.filter(|f| !f.unknowns().iter().any(Name::is_quantity)).collect();

        let mut ready = |left: &[Name]| {
            let is_ready = |atom: &mut Atom| !variables([&*atom]).iter().any(|x| left.contains(x));
            hypotheses.extract_if(.., is_ready).collect()
        };
        let on_axes = ready(&names);
        let mut others = Vec::new();
        let mut known = axes.clone();
        while let Some(index) = next(&names, &definitions) {
            let name = names.remove(index);
            known.push(name.clone());
            let rule = match definitions.iter().find(|(defined, _)| *defined == name) {
                Some((_, value)) => CoordinateRule::Defined(value.clone()),
                None => {
                    let mut places = places(window, &features, &name, &known);
                    // Algebra does not solve φ(s) = 2λ, but the game has names for the solutions.
                    let phi = Expr::from(name.clone()).apply(Function::Phi);
                    if known.contains(&Name::Lambda)
                        && !name.is_parameter()
                        && statement.has_part(|part| *part == phi)
                    {
                        places.extend([Quantity::SMinus, Quantity::SPlus].map(Expr::from));
                    }
                    CoordinateRule::Free(places)
                }
            };
            others.push(Coordinate { name, rule, hypotheses: ready(&names) });
        }
        Self {
            claim,
            statement,
            axes,
            on_axes,
            others,
            solved,
            features: features.into_iter().collect(),
        }
    }

    /// What the claim calls an axis.
    pub fn asked_axis(&self, axis: usize) -> Name {
        users_name(&self.axes[axis])
    }

    /// The points at which the axes have these values, in their order.
    pub fn site<'a>(&self, values: impl IntoIterator<Item = Value<'a>>) -> Site<'a> {
        Site { bindings: self.axes.iter().map(users_name).zip(values).collect(), only: None }
    }

    /// The free variables, each with its places.
    pub fn free(&self) -> impl Iterator<Item = (&Name, &[Expr])> {
        self.others.iter().filter_map(|other| match &other.rule {
            CoordinateRule::Free(places) => Some((&other.name, &places[..])),
            CoordinateRule::Defined(_) => None,
        })
    }

    /// How many variables are left to choose at a point of the window.
    pub fn freedom(&self) -> usize {
        self.free().count()
    }

    /// Whether `expr` has one value at each point of the window.
    pub fn is_pinned(&self, expr: &Expr) -> bool {
        let is_free = |other: &Coordinate| match &other.rule {
            _ if !expr.depends_on(&other.name) => false,
            CoordinateRule::Free(_) => true,
            CoordinateRule::Defined(value) => !self.is_pinned(value),
        };
        !self.others.iter().any(is_free)
    }

    /// Whether `atom` is true or false at each point of the window, whatever is chosen there.
    pub fn is_pinned_atom(&self, atom: &Atom) -> bool {
        variables([atom]).into_iter().all(|x| self.is_pinned(&x.into()))
    }

    /// The other variables, each in terms of those before it. `chosen` has such a value for each
    /// free one.
    pub fn values_as_written(&self, chosen: &[Expr]) -> Option<Assignments> {
        let mut chosen = chosen.iter();
        let value = |Coordinate { name, rule, .. }: &Coordinate| match rule {
            CoordinateRule::Defined(value) => Some((name.clone(), value.clone())),
            CoordinateRule::Free(_) => Some((name.clone(), chosen.next()?.clone())),
        };
        self.others.iter().map(value).collect()
    }

    /// The same in terms of the axes alone.
    pub fn values(&self, window: &Facts, chosen: &[Expr]) -> Option<Assignments> {
        let mut values = Assignments::new();
        for (name, value) in self.values_as_written(chosen)? {
            let plain = written_out(window, &value, &values)?;
            let is_as_stated = plain == value && !chosen.contains(&value);
            let is_short = is_as_stated || plain.children().is_empty();
            values.push((name, if is_short { plain } else { closed_form(window, &plain) }));
        }
        Some(values)
    }

    /// Such values as a certificate has them.
    pub fn counterexample(&self, mut values: Assignments) -> Counterexample {
        if scaled_lambda(&self.statement).is_some() {
            values.retain(|(name, _)| *name != Name::Lambda);
        }
        values.iter_mut().for_each(|(name, _)| *name = users_name(name));
        values.sort_by(|a, b| a.0.cmp(&b.0));
        Entries(values)
    }
}

/// One of `names` that has no definition yet, with the value that `hypothesis` gives it.
fn definition(
    window: &Facts,
    hypothesis: &Atom,
    names: &[Name],
    definitions: &Assignments,
) -> Option<(Name, Expr)> {
    let Atom::Compare(a, Relation::Equal, b) = hypothesis else { return None };
    let is_new = |name: &Name, value: &Expr| {
        names.contains(name)
            && definitions.iter().all(|(defined, _)| defined != name)
            && !leads_to(value, name, definitions)
    };
    for (side, value) in [(a, b), (b, a)] {
        if let Expr::Name(name) = side
            && is_new(name, value)
        {
            return Some((name.clone(), value.clone()));
        }
    }
    let gap = a.clone() - b;
    gap.unknowns().into_iter().rev().filter(|name| names.contains(name)).find_map(|name| {
        let [value] = &window.share(8, |window| zeros(window, &gap, &name))[..] else {
            return None;
        };
        is_new(&name, value).then(|| (name, value.clone()))
    })
}

/// Whether `expr` depends on `x`, through the definitions or directly.
fn leads_to(expr: &Expr, x: &Name, definitions: &Assignments) -> bool {
    let mut reached = vec![x];
    while let Some((name, _)) = definitions.iter().find(|(name, value)| {
        !reached.contains(&name) && reached.iter().any(|x| value.depends_on(x))
    }) {
        reached.push(name);
    }
    reached.iter().any(|x| expr.depends_on(x))
}

/// The place in `names` of the variable to take next: one whose definition is ready, or a free one.
fn next(names: &[Name], definitions: &Assignments) -> Option<usize> {
    let value =
        |name: &Name| definitions.iter().find(|entry| entry.0 == *name).map(|entry| &entry.1);
    let is_ready = |value: &Expr| !names.iter().any(|name| value.depends_on(name));
    let defined = names.iter().position(|name| value(name).is_some_and(is_ready));
    defined.or_else(|| names.iter().position(|name| value(name).is_none()))
}

/// `expr` with no defined variable left in it.
pub fn written_out(window: &Facts, expr: &Expr, definitions: &[(Name, Expr)]) -> Option<Expr> {
    let value = |name: &Name| {
        definitions.iter().find(|entry| entry.0 == *name).map(|entry| entry.1.clone())
    };
    let mut expr = expr.clone();
    // A fixed point at another λ keeps its p and q, however often it is written out.
    for _ in 0..=definitions.len() {
        if expr.unknowns().iter().any(|name| value(name).is_some()) {
            expr = filled(window, &expr, &value)?;
        }
    }
    Some(expr)
}

/// The zeros in `x` of those features that have only `known` variables, and 0.
pub fn places<'e>(
    window: &Facts,
    features: impl IntoIterator<Item = &'e Expr>,
    x: &Name,
    known: &[Name],
) -> Vec<Expr> {
    let mut found = BTreeSet::from([Expr::from(0)]);
    for feature in features {
        if feature.depends_on(x) && feature.unknowns().iter().all(|name| known.contains(name)) {
            found.extend(window.share(8, |window| zeros(window, feature, x)));
        }
    }
    found.into_iter().collect()
}
