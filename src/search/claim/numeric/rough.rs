//! Fast intervals of doubles, padded for rounding but not rigorous. They tell the search what is not worth trying.
//!
//! They use only operations that are correctly rounded, so every build gets the same values.

use rug::float::Round;

use crate::exact::{Atom, Decimal, Expr, Function, Name, Operator, Quantity, Relation, Signs, Subject, Word};
use crate::interval::{Arithmetic, Enclosure, Mpfr};
use crate::kernel::Truth;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rough {
    pub lo: f64,
    pub hi: f64,
    /// False if some part may have left its domain.
    pub defined: bool,
}

const ANYTHING: Rough = Rough { lo: f64::NEG_INFINITY, hi: f64::INFINITY, defined: false };

impl From<&Enclosure> for Rough {
    fn from(x: &Enclosure) -> Self {
        Self { lo: x.lo().to_f64_round(Round::Down), hi: x.hi().to_f64_round(Round::Up), defined: true }
    }
}

impl From<f64> for Rough {
    fn from(x: f64) -> Self {
        Self { lo: x, hi: x, defined: true }
    }
}

impl From<&Decimal> for Rough {
    fn from(number: &Decimal) -> Self {
        let scale = 10u64.checked_pow(number.exponent().unsigned_abs().min(99) as u32);
        match (number.word().map(|word| word as f64), scale) {
            (Some(word), Some(1)) if word.abs() < 1e15 => word.into(),
            (Some(word), Some(scale)) => {
                let x = if number.exponent() < 0 { word / scale as f64 } else { word * scale as f64 };
                Self::from(x).spanning([x])
            }
            _ => (&Mpfr::new(64).decimal(number)).into(),
        }
    }
}

impl Rough {
    /// A padded interval around `values`, as defined as this one is.
    fn spanning<const N: usize>(self, values: [f64; N]) -> Self {
        if values.iter().any(|x| x.is_nan()) {
            return ANYTHING;
        }
        let (lo, hi) = values.into_iter().fold((f64::MAX, f64::MIN), |(lo, hi), x| (lo.min(x), hi.max(x)));
        let pad = |x: f64| x.abs() * 2.0 * f64::EPSILON + 1e-300;
        Self { lo: lo - pad(lo), hi: hi + pad(hi), ..self }
    }

    fn and(self, other: Self) -> Self {
        Self { defined: self.defined && other.defined, ..self }
    }

    fn map(self, f: impl Fn(f64) -> f64) -> Self {
        self.spanning([f(self.lo), f(self.hi)])
    }

    fn corners(self, y: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        self.and(y).spanning([f(self.lo, y.lo), f(self.lo, y.hi), f(self.hi, y.lo), f(self.hi, y.hi)])
    }

    pub fn middle(self) -> f64 {
        self.lo / 2.0 + self.hi / 2.0
    }

    pub fn signs(self) -> Signs {
        let only_if = |possible, signs| if possible { signs } else { Signs::NONE };
        only_if(self.lo < 0.0, Signs::NEGATIVE)
            | only_if(self.lo <= 0.0 && self.hi >= 0.0, Signs::ZERO)
            | only_if(self.hi > 0.0, Signs::POSITIVE)
    }

    fn neg(self) -> Self {
        Self { lo: -self.hi, hi: -self.lo, ..self }
    }

    fn abs(self) -> Self {
        Self { lo: self.lo.max(-self.hi).max(0.0), hi: self.hi.max(-self.lo), ..self }
    }

    fn add(self, y: Self) -> Self {
        self.and(y).spanning([self.lo + y.lo, self.hi + y.hi])
    }

    pub fn minus(self, y: Self) -> Self {
        self.add(y.neg())
    }

    fn mul(self, y: Self) -> Self {
        self.corners(y, |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
    }

    fn div(self, y: Self) -> Self {
        if y.signs().within(Signs::NONZERO) { self.corners(y, |a, b| a / b) } else { ANYTHING }
    }

    /// Its part that is not negative.
    fn clipped(self) -> Option<Self> {
        (self.hi >= 0.0).then(|| Self { lo: self.lo.max(0.0), hi: self.hi, defined: self.defined && self.lo >= 0.0 })
    }

    fn ln(self) -> Option<Self> {
        self.clipped().map(|x| Self { defined: x.defined && x.lo > 0.0, ..x.map(pxfm::f_log) })
    }

    fn pow(self, y: Self) -> Option<Self> {
        let of_size = |x: Self| {
            let power = y.mul(x.map(pxfm::f_log)).map(pxfm::f_exp).and(x);
            Self { lo: power.lo.max(0.0), defined: power.defined && (x.lo > 0.0 || y.lo > 0.0), ..power }
        };
        let whole = y.lo.ceil();
        if self.lo >= 0.0 || whole > y.hi {
            return self.clipped().map(of_size);
        }
        let (size, odd) = (of_size(self.abs()), whole % 2.0 != 0.0);
        Some(match y.hi - y.lo < 1e-9 {
            true if !odd => size,
            true if self.hi < 0.0 => size.neg(),
            true => Self { lo: -size.hi, ..size },
            false => ANYTHING,
        })
    }
}

/// A value for each variable. One that is missing may be anything.
#[derive(Clone, Debug, Default)]
pub struct Point(pub Vec<(Name, Rough)>);

impl Point {
    pub fn get(&self, name: &Name) -> Option<Rough> {
        self.0.iter().rev().find(|entry| entry.0 == *name).map(|entry| entry.1)
    }

    /// `None` if `expr` is clearly undefined.
    pub fn value(&self, expr: &Expr) -> Option<Rough> {
        Some(match expr {
            Expr::Number(number) => number.into(),
            Expr::Name(name) => return self.get(name).or_else(|| self.named(name)),
            Expr::Apply(function, x) => {
                let x = self.value(x)?;
                match function {
                    Function::Negate => x.neg(),
                    Function::Abs => x.abs(),
                    Function::Sqrt => x.clipped()?.map(f64::sqrt),
                    Function::Exp => x.map(pxfm::f_exp),
                    Function::Ln => x.ln()?,
                    Function::Cbrt => {
                        let root = x.map(|x| pxfm::f_exp(pxfm::f_log(x.abs()) / 3.0).copysign(x));
                        root.mul(Rough { lo: 1.0 - 1e-13, hi: 1.0 + 1e-13, defined: true })
                    }
                    Function::Phi => {
                        let (s, [p, q, r]) = (x.clipped()?, [Name::P, Name::Q, Name::R].map(|x| self.value(&x.into())));
                        s.pow(p?)?.add(Rough::from(2.0).minus(s.pow(q?)?).clipped()?.pow(r?)?)
                    }
                }
            }
            Expr::Binary(operator, pair) => {
                let (x, y) = (self.value(&pair[0])?, self.value(&pair[1])?);
                match operator {
                    Operator::Add => x.add(y),
                    Operator::Sub => x.minus(y),
                    Operator::Mul => x.mul(y),
                    Operator::Div => x.div(y),
                    Operator::Pow => x.pow(y)?,
                    Operator::Min => x.corners(y, f64::min),
                    Operator::Max => x.corners(y, f64::max),
                }
            }
        })
    }

    fn named(&self, name: &Name) -> Option<Rough> {
        let constant = |x: f64| Some(Rough::from(x).spanning([x]));
        let value = |name: Name| self.value(&name.into());
        match name {
            Name::Pi => constant(std::f64::consts::PI),
            Name::E => constant(std::f64::consts::E),
            Name::R => Some(value(Name::P)?.div(value(Name::Q)?)),
            Name::L => Rough::from(2.0).pow(value(Name::R)?.minus(1.0.into())),
            Name::Quantity(root @ (Quantity::SMinus | Quantity::SPlus)) => {
                let u = self.lower_root()?;
                let u = if *root == Quantity::SMinus { u } else { Rough::from(2.0).minus(u) };
                u.clipped()?.pow(Rough::from(1.0).div(value(Name::Q)?))
            }
            _ => Some(ANYTHING),
        }
    }

    /// s₋^q, by bisection.
    fn lower_root(&self) -> Option<Rough> {
        let [r, lambda, threshold] = [Name::R, Name::Lambda, Name::L].map(|name| self.value(&name.into()));
        let (r, lambda) = (r?, lambda?);
        let outside = lambda.minus(1.0.into()).mul(lambda.minus(threshold?));
        if outside.lo > 0.0 {
            return None;
        }
        let falling = r.minus(1.0.into());
        let beyond = |u: f64| {
            let phi = Rough::from(u).pow(r)?.add(Rough::from(2.0).minus(u.into()).pow(r)?);
            Some(lambda.add(lambda).minus(phi).mul(falling).signs())
        };
        // Bisecting the bits of u finds a tiny root as well as any other.
        let edge = |is_above: &dyn Fn(Option<Signs>) -> bool| {
            let (mut lo, mut hi) = (0, 1f64.to_bits());
            while hi - lo > 1 << 16 {
                let middle = lo + (hi - lo) / 2;
                *(if is_above(beyond(f64::from_bits(middle))) { &mut hi } else { &mut lo }) = middle;
            }
            [lo, hi].map(f64::from_bits)
        };
        let lo = edge(&|signs| signs != Some(Signs::NEGATIVE))[0];
        let hi = edge(&|signs| signs == Some(Signs::POSITIVE))[1];
        Some(Rough { lo: lo.min(hi), hi, defined: outside.hi < 0.0 })
    }

    /// What a value of `atom` costs, in the kernel's units.
    pub fn price(atom: &Atom) -> u64 {
        let price = |side: &Expr| {
            let roots = side.unknowns().iter().filter(|name| name.is_quantity()).count() as u64;
            super::super::context::size(side) / 8 + 40 * roots
        };
        1 + atom.expressions().into_iter().map(price).sum::<u64>()
    }

    /// `Unknown` at a tie, and wherever doubles cannot tell.
    pub fn truth(&self, atom: &Atom) -> Truth {
        let Some((left, relation, right)) = numeric(atom) else { return Truth::Unknown };
        let Some(gap) = self.value(&left).zip(self.value(&right)).map(|(x, y)| x.minus(y)) else { return Truth::False };
        match gap.signs() {
            signs if signs.within(relation.signs()) && gap.defined => Truth::True,
            signs if signs.within(!relation.signs()) => Truth::False,
            _ => Truth::Unknown,
        }
    }
}

/// A comparison that holds just where `atom` does.
pub fn numeric(atom: &Atom) -> Option<(Expr, Relation, Expr)> {
    let lambda = || Expr::from(Name::Lambda);
    let outcome = |subject: &Subject, word: &Word| {
        let edge = |operator| Expr::from(1).binary(operator, Name::L);
        Some(match (subject, word) {
            (Subject::Optimal, Word::Alice) => (lambda(), Relation::Greater, Name::L.into()),
            (Subject::Optimal, Word::Bazza) => (lambda(), Relation::Less, Name::L.into()),
            (Subject::Optimal, Word::Draw) => (lambda(), Relation::Equal, Name::L.into()),
            (Subject::Greedy, Word::Alice) => (lambda(), Relation::Greater, edge(Operator::Max)),
            (Subject::Greedy, Word::Bazza) => (lambda(), Relation::Less, edge(Operator::Min)),
            (Subject::Greedy, Word::Draw) => ((lambda() - 1) * (lambda() - Name::L), Relation::AtMost, 0.into()),
            _ => return None,
        })
    };
    match atom {
        Atom::Compare(left, relation, right) => Some((left.clone(), *relation, right.clone())),
        Atom::Is(subject, word) => outcome(subject, word),
        Atom::IsNot(subject, word) => {
            outcome(subject, word).and_then(|(left, is, right)| Some((left, Relation::of(!is.signs())?, right)))
        }
        _ => None,
    }
}
