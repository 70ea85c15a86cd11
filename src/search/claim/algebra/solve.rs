//! Closed forms for where an expression may be 0. Some may be spurious or undefined, and some may
//! be missed.

use std::collections::BTreeMap;

use rug::Rational;

use super::{E, FactorKind, Factors, Monomial, Poly};
use crate::checker::Facts;
use crate::checker::language::{Expr, Function, Name, Operator};
use crate::search::claim::context::{parts, size};
use crate::search::claim::writing::filled;

/// How many functions deep an equation is unwrapped.
const DEPTH: u32 = 6;
/// The most nodes of a part that is matched with another, and the most pairs.
const PART: u64 = 5;
const MATCHES: usize = 8;

/// Values of `x`, in terms of the other variables, at which `expr` may be 0.
pub fn zeros(facts: &Facts, expr: &Expr, x: &Name) -> Vec<Expr> {
    let mut solver = Solver { algebra: Factors::new(facts), x, found: Vec::new() };
    solver.solve(expr, DEPTH);
    solver.found
}

/// Values of `x` at which `expr` is 0 because two of its parts become the same, as the terms of
/// f(x) − f(y) do at x = y.
pub fn matching_zeros(facts: &Facts, expr: &Expr, x: &Name) -> Vec<Expr> {
    let mut inner = Vec::new();
    for part in parts(facts, [expr]) {
        if let Expr::Binary(Operator::Pow, _)
        | Expr::Apply(Function::Sqrt | Function::Ln | Function::Exp, _) = part
        {
            inner.extend(
                part.children()
                    .iter()
                    .filter(|child| size(child) <= PART && !facts.is_fixed(child)),
            );
        }
    }
    inner.sort();
    inner.dedup();
    let (moving, still): (Vec<_>, Vec<_>) = inner.into_iter().partition(|part| part.depends_on(x));
    let mut found = Vec::new();
    for (a, b) in moving.iter().flat_map(|a| still.iter().map(move |b| (a, b))).take(MATCHES) {
        for value in zeros(facts, &(Expr::clone(a) - *b), x) {
            let there = filled(facts, expr, &|name| (name == x).then(|| value.clone()));
            let is_zero = there
                .and_then(|there| Factors::new(facts).read(&there))
                .is_some_and(|poly| poly.0.is_empty());
            if is_zero && !found.contains(&value) {
                found.push(value);
            }
        }
    }
    found
}

struct Solver<'a> {
    algebra: Factors<'a>,
    x: &'a Name,
    found: Vec<Expr>,
}

impl Solver<'_> {
    fn moves(&self, factor: usize) -> bool {
        let (facts, written) = (self.algebra.facts, &self.algebra.factors[factor].written);
        facts.work.read(written) && facts.reached_from(written).contains(self.x)
    }

    fn solve(&mut self, expr: &Expr, depth: u32) -> Option<()> {
        let depth = depth.checked_sub(1)?;
        let poly = self.algebra.read(expr)?;
        let (common, rest) = self.algebra.factored(&poly)?;
        for (&factor, k) in &common.0 {
            if *k > 0 && self.moves(factor) {
                self.invert(factor, 0.into(), depth);
            }
        }
        // The coefficient of each monomial in the factors that move with x.
        let mut powers = BTreeMap::<Monomial, Poly>::new();
        for (monomial, c) in rest.0 {
            let (moving, still) =
                monomial.0.into_iter().partition(|&(factor, _)| self.moves(factor));
            powers.entry(Monomial(moving)).or_default().add(Monomial(still), c);
        }
        let terms: Vec<_> =
            powers.iter().map(|(monomial, c)| (monomial, self.algebra.write(c))).collect();
        match &terms[..] {
            [(m, a), (n, b)] => self.reach(&n.over(m), -a.clone() / b, depth),
            [(one, c), (m, b), (n, a)] if one.0.is_empty() && m.times(m) == **n => {
                let root = (b.clone().pow(2) - Expr::from(4) * a * c).apply(Function::Sqrt);
                for root in [-root.clone(), root] {
                    self.reach(m, (root - b) / (Expr::from(2) * a), depth);
                }
                Some(())
            }
            _ => None,
        }
    }

    /// Solves `monomial` = `value`.
    fn reach(&mut self, monomial: &Monomial, value: Expr, depth: u32) -> Option<()> {
        let value = self.algebra.simplified(&value)?;
        let (&factor, k) = monomial.0.first_key_value()?;
        if monomial.0.len() > 1 {
            let ln = |x: Expr| x.apply(Function::Ln);
            return self.solve(&(ln(self.algebra.write_monomial(monomial)) - ln(value)), depth);
        }
        let root =
            |value: Expr| if *k == 1 { value } else { value.pow(&Rational::from(k.recip_ref())) };
        self.invert(factor, root(value.clone()), depth);
        if k.is_integer() && k.clone().abs() != 1 {
            self.invert(factor, -root(if k.numer().is_even() { value } else { -value }), depth);
        }
        Some(())
    }

    /// Solves `factor` = `value`.
    fn invert(&mut self, factor: usize, value: Expr, depth: u32) -> Option<()> {
        let written = |factor: usize| self.algebra.factors[factor].written.clone();
        let ln = |x: Expr| x.apply(Function::Ln);
        let equations = match &self.algebra.factors[factor].kind {
            FactorKind::Opaque(Expr::Name(name)) if name == self.x => {
                let value = self.algebra.simplified(&value)?;
                if !self.found.contains(&value) {
                    self.found.push(value);
                }
                return Some(());
            }
            FactorKind::Sum(_) => vec![written(factor) - value],
            FactorKind::Ln(inner) => vec![written(*inner) - value.apply(Function::Exp)],
            FactorKind::Power(E, y) => vec![self.algebra.write_monomial(y) - ln(value)],
            FactorKind::Power(base, y)
                if self.moves(*base) && !y.0.keys().any(|&factor| self.moves(factor)) =>
            {
                vec![written(*base) - value.pow(Expr::from(1) / self.algebra.write_monomial(y))]
            }
            FactorKind::Power(base, y) => {
                vec![self.algebra.write_monomial(y) * ln(written(*base)) - ln(value)]
            }
            FactorKind::Opaque(Expr::Apply(Function::Abs, u)) => {
                vec![Expr::clone(u) - &value, Expr::clone(u) + value]
            }
            FactorKind::Opaque(Expr::Apply(Function::Cbrt, u)) => {
                vec![Expr::clone(u) - value.pow(3)]
            }
            FactorKind::Opaque(Expr::Binary(Operator::Min | Operator::Max, pair)) => {
                pair.iter().map(|side| side.clone() - &value).collect()
            }
            FactorKind::Opaque(Expr::Binary(Operator::Pow, pair))
                if !pair[1].depends_on(self.x) =>
            {
                vec![pair[0].clone() - value.pow(Expr::from(1) / &pair[1])]
            }
            _ => Vec::new(),
        };
        for equation in equations {
            self.solve(&equation, depth);
        }
        Some(())
    }
}
