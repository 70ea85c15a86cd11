//! What the fast path needs of an interval arithmetic, and the checker's own as one such.

use crate::checker::Work;
use crate::checker::interval::{Enclosure, Mpfr, Partial, Undefined};
use crate::checker::language::{Decimal, Expr, Operator, Relation, Signs};

/// φ(s) = a + b, with u = s^q, v = 2 − u, a = s^p and b = v^r.
pub struct PhiParts<Interval> {
    pub s: Interval,
    pub u: Interval,
    pub v: Interval,
    pub a: Interval,
    pub b: Interval,
    pub value: Interval,
}

/// If each argument holds a real number, the result holds the true value. An operation that may be
/// undefined gives no interval. The domains are those of [`Mpfr`].
pub trait Arithmetic: Copy {
    type Interval: Clone;

    /// Whether it is so cheap that it may play a game turn by turn, and pay no work for that.
    const PLAYS_GAMES: bool = true;

    /// An interval that holds this one. It may hold 0 even if `x` is known not to be 0.
    fn enclosing(self, x: &Enclosure) -> Self::Interval;
    fn decimal(self, number: &Decimal) -> Self::Interval;
    fn integer(self, n: i64) -> Self::Interval;
    fn pi(self) -> Self::Interval;

    fn neg(self, x: &Self::Interval) -> Self::Interval;
    fn abs(self, x: &Self::Interval) -> Self::Interval;
    fn exp(self, x: &Self::Interval) -> Self::Interval;
    fn cbrt(self, x: &Self::Interval) -> Self::Interval;
    fn sqrt(self, x: &Self::Interval) -> Partial<Self::Interval>;
    fn ln(self, x: &Self::Interval) -> Partial<Self::Interval>;

    fn add(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn sub(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn mul(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn min(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn max(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    fn div(self, x: &Self::Interval, y: &Self::Interval) -> Partial<Self::Interval>;
    fn pow(self, x: &Self::Interval, y: &Self::Interval) -> Partial<Self::Interval>;

    /// An interval that holds both, and all that lies between them.
    fn hull(self, x: &Self::Interval, y: &Self::Interval) -> Self::Interval;
    /// The signs that a point of `x` may have.
    fn signs(self, x: &Self::Interval) -> Signs;
    /// The units of work that the top operation of `expr` takes.
    fn price(self, expr: &Expr) -> u64;

    /// Whether every point of `x` is less than every point of `y`.
    fn is_below(self, x: &Self::Interval, y: &Self::Interval) -> bool {
        self.signs(&self.sub(x, y)) == Signs::NEGATIVE
    }

    /// L = 2^(r − 1).
    #[inline(always)]
    fn threshold(self, r: &Self::Interval) -> Partial<Self::Interval> {
        self.pow(&self.integer(2), &self.sub(r, &self.integer(1)))
    }

    /// x^y and x^z, which can share a logarithm.
    #[inline(always)]
    fn powers(
        self,
        x: &Self::Interval,
        [y, z]: [&Self::Interval; 2],
    ) -> Partial<[Self::Interval; 2]> {
        Ok([self.pow(x, y)?, self.pow(x, z)?])
    }

    /// φ(s) for the exponents p, q and r = p/q, if s is certainly in its domain.
    #[inline(always)]
    fn phi(
        self,
        s: &Self::Interval,
        [p, q, r]: [&Self::Interval; 3],
    ) -> Option<PhiParts<Self::Interval>> {
        let [a, u] = self.powers(s, [p, q]).ok()?;
        let v = self.sub(&self.integer(2), &u);
        let b = self.pow(&v, r).ok()?;
        // A whole power is defined for a negative number too.
        let is_inside = |x| self.signs(x).certain().is_some_and(|sign| sign.is_ge());
        (is_inside(s) && is_inside(&v)).then(|| PhiParts {
            s: s.clone(),
            value: self.add(&a, &b),
            u,
            v,
            a,
            b,
        })
    }

    /// The value of φ(t), if it follows cheaply from the parts at a point next to t.
    #[inline(always)]
    fn phi_near(
        self,
        _parts: &PhiParts<Self::Interval>,
        _t: &Self::Interval,
        _exponents: [&Self::Interval; 3],
    ) -> Option<Self::Interval> {
        None
    }

    /// (1 + x)^y − 1, for x > −1.
    #[inline(always)]
    fn growth(self, x: &Self::Interval, y: &Self::Interval) -> Partial<Self::Interval> {
        let one = self.integer(1);
        Ok(self.sub(&self.pow(&self.add(x, &one), y)?, &one))
    }

    /// `x operator y`, if that is certainly defined.
    #[inline(always)]
    fn operate(
        self,
        operator: Operator,
        x: &Self::Interval,
        y: &Self::Interval,
    ) -> Option<Self::Interval> {
        match operator {
            Operator::Add => Some(self.add(x, y)),
            Operator::Sub => Some(self.sub(x, y)),
            Operator::Mul => Some(self.mul(x, y)),
            Operator::Min => Some(self.min(x, y)),
            Operator::Max => Some(self.max(x, y)),
            Operator::Div => self.div(x, y).ok(),
            Operator::Pow => self.pow(x, y).ok(),
        }
    }

    /// Whether `x relation y` is shown by a gap between the two, or by their being one and the same
    /// point. The checker would see either.
    #[inline(always)]
    fn shows(self, x: &Self::Interval, relation: Relation, y: &Self::Interval) -> bool {
        let allows = |sign: Signs| sign.within(relation.signs());
        (allows(Signs::NEGATIVE) && self.is_below(x, y))
            || (allows(Signs::POSITIVE) && self.is_below(y, x))
            || (allows(Signs::ZERO) && self.signs(&self.sub(x, y)) == Signs::ZERO)
    }
}

/// Leaves it to the checker to say that something is certainly undefined.
#[inline]
pub fn require(is_defined: bool) -> Partial<()> {
    if is_defined { Ok(()) } else { Err(Undefined::Perhaps) }
}

/// Implements each method by the one of `Mpfr` that has its name.
macro_rules! forward {
    ($($method:ident($($argument:ident: $kind:ty),*) -> $result:ty;)+) => {$(
        fn $method(self, $($argument: $kind),*) -> $result {
            Mpfr::$method(self, $($argument),*)
        }
    )+};
}

impl Arithmetic for Mpfr {
    type Interval = Enclosure;

    const PLAYS_GAMES: bool = false;

    fn enclosing(self, x: &Enclosure) -> Enclosure {
        x.clone()
    }

    forward! {
        decimal(number: &Decimal) -> Enclosure;
        integer(n: i64) -> Enclosure;
        pi() -> Enclosure;
        neg(x: &Enclosure) -> Enclosure;
        abs(x: &Enclosure) -> Enclosure;
        exp(x: &Enclosure) -> Enclosure;
        cbrt(x: &Enclosure) -> Enclosure;
        sqrt(x: &Enclosure) -> Partial<Enclosure>;
        ln(x: &Enclosure) -> Partial<Enclosure>;
        add(x: &Enclosure, y: &Enclosure) -> Enclosure;
        sub(x: &Enclosure, y: &Enclosure) -> Enclosure;
        mul(x: &Enclosure, y: &Enclosure) -> Enclosure;
        min(x: &Enclosure, y: &Enclosure) -> Enclosure;
        max(x: &Enclosure, y: &Enclosure) -> Enclosure;
        div(x: &Enclosure, y: &Enclosure) -> Partial<Enclosure>;
        pow(x: &Enclosure, y: &Enclosure) -> Partial<Enclosure>;
        hull(x: &Enclosure, y: &Enclosure) -> Enclosure;
    }

    fn signs(self, x: &Enclosure) -> Signs {
        x.signs()
    }

    fn price(self, expr: &Expr) -> u64 {
        Work::price_of(expr, self.bits())
    }
}
