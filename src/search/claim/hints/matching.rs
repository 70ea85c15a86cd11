//! Finds values for the variables of a pattern that make it into a given expression.
//!
//! A match is only a guess, so it may be loose: the pattern at those values has the value of the
//! target where both are defined, but need not be the same tree.

use std::collections::{BTreeMap, BTreeSet};

use crate::checker::Work;
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Signs};

/// The most matches of one pattern with one target. Sums and products match both ways round.
const WAYS: usize = 4;

/// Values for some variables of a claim. The others stay as they are.
pub type Assignment = BTreeMap<Name, Expr>;

pub struct Matcher<'a> {
    /// The names that may take values.
    pub variables: BTreeSet<Name>,
    pub work: &'a Work,
}

impl Matcher<'_> {
    /// The matches of two comparisons that point the same way, once one is mirrored if need be.
    pub fn atoms(&self, pattern: &Atom, target: &Atom) -> Vec<Assignment> {
        let (Atom::Compare(a, relation, b), Atom::Compare(x, wanted, y)) = (pattern, target) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        for (wanted, sides) in [(*wanted, [x, y]), (wanted.mirrored(), [y, x])] {
            let are_opposite = |one: Signs, other: Signs| {
                one.within(Signs::NONPOSITIVE)
                    && other.within(Signs::NONNEGATIVE)
                    && one != Signs::ZERO
                    && other != Signs::ZERO
            };
            let (own, other) = (relation.signs(), wanted.signs());
            if !are_opposite(own, other) && !are_opposite(other, own) {
                found.extend(self.pairs([a, b], sides, &Assignment::new()));
            }
        }
        found
    }

    /// The matches of two parts that are the same operation.
    pub fn parts(&self, pattern: &Expr, target: &Expr) -> Vec<Assignment> {
        self.by_shape(pattern, target, &Assignment::new())
    }

    /// The matches that extend `values`.
    fn any(&self, pattern: &Expr, target: &Expr, values: &Assignment) -> Vec<Assignment> {
        if let Expr::Name(name) = pattern
            && self.variables.contains(name)
        {
            return Vec::from_iter(with(values, name, target));
        }
        let found = self.by_shape(pattern, target, values);
        if found.is_empty() { self.by_solving(pattern, target, values) } else { found }
    }

    fn by_shape(&self, pattern: &Expr, target: &Expr, values: &Assignment) -> Vec<Assignment> {
        if !self.work.spend(1) {
            return Vec::new();
        }
        match (pattern, target) {
            (Expr::Apply(f, x), Expr::Apply(g, y)) if f == g => self.any(x, y, values),
            (Expr::Binary(f, x), Expr::Binary(g, y)) if f == g => {
                let mut found = self.pairs([&x[0], &x[1]], [&y[0], &y[1]], values);
                if matches!(f, Operator::Add | Operator::Mul | Operator::Min | Operator::Max) {
                    found.extend(self.pairs([&x[0], &x[1]], [&y[1], &y[0]], values));
                }
                found.truncate(WAYS);
                found
            }
            _ => match (spelled_out(pattern), spelled_out(target)) {
                (Some(pattern), _) => self.by_shape(&pattern, target, values),
                (None, Some(target)) => self.by_shape(pattern, &target, values),
                (None, None) if pattern == target => vec![values.clone()],
                (None, None) => Vec::new(),
            },
        }
    }

    fn pairs(
        &self,
        patterns: [&Expr; 2],
        targets: [&Expr; 2],
        values: &Assignment,
    ) -> Vec<Assignment> {
        let first = self.any(patterns[0], targets[0], values);
        let both = first.iter().flat_map(|values| self.any(patterns[1], targets[1], values));
        both.take(WAYS).collect()
    }

    /// For shapes that differ: `x + 1` is t if x is t − 1, and r is t if p is t and q is 1.
    fn by_solving(&self, pattern: &Expr, target: &Expr, values: &Assignment) -> Vec<Assignment> {
        let is_number = |part: &Expr| matches!(part, Expr::Number(number) if number.sign().is_gt());
        let goal = target.clone();
        let (inner, value) = match pattern {
            Expr::Name(Name::R) if self.variables.contains(&Name::P) => {
                let values = with(values, &Name::P, target);
                return Vec::from_iter(
                    values.and_then(|values| with(&values, &Name::Q, &1.into())),
                );
            }
            Expr::Apply(Function::Negate, x) => (&**x, -goal),
            Expr::Binary(operator, pair) => match (operator, &pair[0], &pair[1]) {
                (Operator::Add, x, c) | (Operator::Add, c, x) if is_number(c) => (x, goal - c),
                (Operator::Mul, x, c) | (Operator::Mul, c, x) if is_number(c) => (x, goal / c),
                (Operator::Sub, x, c) if is_number(c) => (x, goal + c),
                (Operator::Sub, c, x) if is_number(c) => (x, c.clone() - goal),
                (Operator::Div, x, c) if is_number(c) => (x, goal * c),
                _ => return Vec::new(),
            },
            _ => return Vec::new(),
        };
        self.any(inner, &value, values)
    }
}

/// `values` with one more, unless the variable has another already.
fn with(values: &Assignment, variable: &Name, value: &Expr) -> Option<Assignment> {
    let mut more = values.clone();
    match more.insert(variable.clone(), value.clone()) {
        Some(old) if old != *value => None,
        _ => Some(more),
    }
}

/// The same with the variables showing that it depends on: p/q for r, `s_plus(lambda)` for `s_plus`.
fn spelled_out(expr: &Expr) -> Option<Expr> {
    let Expr::Name(Name::Quantity(quantity)) = expr else { return expr.formula() };
    let function = Function::ALL.iter().find(|f| f.fixed_point() == Some(*quantity))?;
    Some(Expr::from(Name::Lambda).apply(*function))
}
