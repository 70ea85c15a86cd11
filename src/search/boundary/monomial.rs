//! Positive numbers as products of powers, and the ways in which one is written.
//!
//! This is only about looks. Its caller keeps a rewritten number only if the checker finds it equal
//! to the old one.

use std::collections::BTreeMap;

use rug::ops::Pow;
use rug::{Integer, Rational};

use crate::checker::Facts;
use crate::checker::language::{Decimal, Expr, Function, Name, Operator};

/// Factors are sought up to here. What is left counts as a prime, unless it is a perfect power.
const TRIAL_DIVISORS: u32 = 1000;
/// The largest number that is multiplied out.
const MULTIPLIED_BITS: u32 = 20_000;

/// Each base with its exponent, which is never 0.
#[derive(Clone, Default)]
pub struct PowerProduct {
    integers: BTreeMap<Integer, Rational>,
    others: BTreeMap<Expr, Rational>,
}

/// The fraction that `expr` equals, if the normal form finds one.
pub fn fraction(facts: &Facts, expr: &Expr) -> Option<Rational> {
    facts.at(facts.work.effort.first_bits()).exact(expr)
}

/// The decimal that `x` equals, if there is one.
pub fn decimal(x: &Rational) -> Option<Decimal> {
    let mut rest = x.denom().clone();
    let [twos, fives] = [2, 5].map(|prime| rest.remove_factor_mut(&prime.into()));
    let places = twos.max(fives);
    let digits =
        || Integer::from(2).pow(places - twos) * Integer::from(5).pow(places - fives) * x.numer();
    (rest == 1).then(|| Decimal::from_parts(digits(), -i64::from(places)))
}

pub fn length(expr: &Expr) -> usize {
    expr.to_string().len()
}

/// `x` as a fraction, or as a decimal if that is shorter.
pub fn numeral(x: &Rational) -> Expr {
    let fraction = Expr::from(x);
    decimal(x)
        .map(Expr::from)
        .filter(|decimal| length(decimal) < length(&fraction))
        .unwrap_or(fraction)
}

fn add<K: Ord + Clone>(powers: &mut BTreeMap<K, Rational>, base: K, exponent: Rational) {
    let sum = powers.remove(&base).unwrap_or_default() + exponent;
    if sum != 0 {
        powers.insert(base, sum);
    }
}

impl PowerProduct {
    pub fn of(facts: &Facts, expr: &Expr) -> Self {
        let mut monomial = Self::default();
        monomial.multiply(facts, expr, &1.into());
        monomial
    }

    /// Multiplies by `expr`^`k`.
    fn multiply(&mut self, facts: &Facts, expr: &Expr, k: &Rational) {
        let power = match expr {
            Expr::Number(number) if number.sign().is_gt() => {
                self.multiply_integer(number.digits(), k);
                return self.multiply_integer(10.into(), &(k.clone() * number.exponent()));
            }
            Expr::Binary(operator @ (Operator::Mul | Operator::Div), pair) => {
                self.multiply(facts, &pair[0], k);
                Some((
                    pair[1].clone(),
                    Rational::from(if *operator == Operator::Mul { 1 } else { -1 }),
                ))
            }
            Expr::Binary(Operator::Pow, pair) => {
                fraction(facts, &pair[1]).map(|y| (pair[0].clone(), y))
            }
            Expr::Apply(Function::Sqrt, x) => Some((Expr::clone(x), (1, 2).into())),
            Expr::Apply(Function::Cbrt, x) => Some((Expr::clone(x), (1, 3).into())),
            Expr::Apply(Function::Exp, y) => fraction(facts, y).map(|y| (Name::E.into(), y)),
            _ => None,
        };
        match power {
            Some((base, y)) => self.multiply(facts, &base, &(y * k)),
            None => match fraction(facts, expr).filter(|value| *value > 0) {
                Some(value) => self.multiply(facts, &Expr::from(&value), k),
                None => add(&mut self.others, expr.clone(), k.clone()),
            },
        }
    }

    fn multiply_integer(&mut self, mut n: Integer, k: &Rational) {
        for divisor in 2..TRIAL_DIVISORS {
            if n == 1 {
                return;
            } else if n.is_divisible_u(divisor) {
                let count = n.remove_factor_mut(&divisor.into());
                add(&mut self.integers, divisor.into(), k.clone() * count);
            }
        }
        let degree = (2..=16)
            .rev()
            .find(|&degree| n.clone().root_rem(Integer::new(), degree).1 == 0)
            .unwrap_or(1);
        if n > 1 {
            add(&mut self.integers, n.root(degree), k.clone() * degree);
        }
    }

    /// The k for which it is 2^k.
    pub fn log2(&self) -> Option<Rational> {
        let is_power = self.others.is_empty() && self.integers.keys().all(|base| *base == 2);
        is_power.then(|| self.integers.values().sum())
    }

    /// The greatest k > 0 for which it is the k-th power of a product of whole powers, and that
    /// product.
    pub fn as_power(&self) -> (Rational, Self) {
        let exponents = self.integers.values().chain(self.others.values());
        let gcd = exponents.fold((Integer::new(), Integer::from(1)), |(n, d), k| {
            (n.gcd(k.numer()), d.lcm(k.denom()))
        });
        let k = if gcd.0 == 0 { Rational::from(1) } else { Rational::from(gcd) };
        let mut root = self.clone();
        root.integers
            .values_mut()
            .chain(root.others.values_mut())
            .for_each(|exponent| *exponent /= &k);
        (k, root)
    }

    /// With whole powers multiplied out and one square root: `3*sqrt(6)/2`.
    pub fn as_surd(&self) -> Option<Expr> {
        let (mut coefficient, mut radicand, mut rest) =
            (Rational::from(1), Rational::from(1), self.clone());
        rest.integers.retain(|_, k| *k.denom() > 2);
        for (base, k) in self.integers.iter().filter(|(_, k)| *k.denom() <= 2) {
            let (half, whole) = k.clone().fract_trunc(Integer::new());
            let bits = whole.clone().abs() * base.significant_bits();
            coefficient *=
                Rational::from(base).pow(whole.to_i32().filter(|_| bits <= MULTIPLIED_BITS)?);
            radicand *= Rational::from(base).pow(half.cmp0() as i32);
        }
        let (top, bottom) = radicand.into_numer_denom();
        let root = match (top == 1, bottom == 1) {
            (true, true) => None,
            (true, false) if coefficient.is_integer() => {
                Some((Rational::from(bottom), Rational::from((-1, 2))))
            }
            _ => {
                coefficient /= &bottom;
                Some((Rational::from(top * bottom), Rational::from((1, 2))))
            }
        };
        let root = root.map(|(radicand, k)| (Expr::from(&radicand), k));
        Some(product(&coefficient, root.into_iter().chain(rest.powers()).collect()))
    }

    /// With nothing multiplied out: `2^99`.
    pub fn as_powers(&self) -> Expr {
        product(&1.into(), self.powers())
    }

    /// Integers that have the same exponent, or opposite ones, share a base.
    fn powers(&self) -> Vec<(Expr, Rational)> {
        let mut shared = BTreeMap::<Rational, Rational>::new();
        for (base, k) in &self.integers {
            *shared.entry(k.clone().abs()).or_insert_with(|| 1.into()) *=
                Rational::from(base).pow(k.cmp0() as i32);
        }
        let shared = shared.into_iter().map(|(k, base)| match base.numer().to_u8() {
            Some(1) => (numeral(&base.recip()), -k),
            _ => (numeral(&base), k),
        });
        shared.chain(self.others.clone()).collect()
    }
}

fn power(base: Expr, k: &Rational) -> Expr {
    match (k.numer().to_u8(), k.denom().to_u8()) {
        (Some(1), Some(1)) => base,
        (Some(1), Some(2)) => base.apply(Function::Sqrt),
        _ => base.pow(numeral(k)),
    }
}

fn product(coefficient: &Rational, powers: Vec<(Expr, Rational)>) -> Expr {
    if let [(base, k)] = &powers[..]
        && *coefficient == 1
        && *k.denom() > 2
    {
        return power(base.clone(), k);
    }
    let [mut top, mut bottom] = match numeral(coefficient) {
        Expr::Binary(Operator::Div, pair) => (*pair).clone().map(|part| vec![part]),
        number => [vec![number], Vec::new()],
    };
    top.retain(|factor| *factor != 1.into());
    for (base, k) in powers {
        if k > 0 { &mut top } else { &mut bottom }.push(power(base, &k.abs()));
    }
    let [top, bottom] = [top, bottom].map(|factors| factors.into_iter().reduce(|a, b| a * b));
    bottom.into_iter().fold(top.unwrap_or_else(|| 1.into()), |top, bottom| top / bottom)
}
