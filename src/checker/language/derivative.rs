//! Symbolic derivatives, by the table of `docs/format.md#derivatives`.
//!
//! Let an expression f be defined on an interval of the variable, with the other variables held
//! still. Wherever in it the formula f′ is defined too, f is differentiable and f′ is its
//! derivative, from one side at an end. So at a point where f has a corner or a vertical tangent,
//! the formula is undefined: that of |u| divides by |u|, and that of √u by √u.
//!
//! The formula does not show that f is defined: that of ln x is 1/x, which has a value at −1. The
//! caller has to show both.
//!
//! The form of f′ fixes the width of its enclosure, so every checker must build the same tree.

use super::{Expr, Function, Name, Operator};

impl Expr {
    /// The derivative in the variable `x`.
    ///
    /// `None` if it depends on `x` through a quantity of the game, or through `r`, `L` or `phi`.
    /// Those three can be [unfolded](Self::unfolded) beforehand.
    pub fn derivative(&self, x: &Name) -> Option<Self> {
        if !self.depends_on(x) {
            return Some(Self::from(0));
        }
        match self {
            Self::Number(_) => Some(Self::from(0)),
            Self::Name(name) if name == x => Some(Self::from(1)),
            Self::Name(_) => None,
            Self::Apply(function, u) => of_function(self, *function, u, x),
            Self::Binary(operator, pair) => of_operator(self, *operator, pair, x),
        }
    }
}

/// The derivative of f = function(u).
fn of_function(f: &Expr, function: Function, u: &Expr, x: &Name) -> Option<Expr> {
    let du = u.derivative(x)?;
    Some(match function {
        Function::Negate => -du,
        Function::Sqrt => du / (Expr::from(2) * f),
        Function::Cbrt => du / (Expr::from(3) * f.clone().pow(2)),
        Function::Exp => times(f.clone(), du),
        Function::Ln => du / u,
        // u/|u| is the sign of u.
        Function::Abs => times(u.clone() / f, du),
        Function::Phi | Function::SMinus | Function::SPlus => return None,
    })
}

/// The derivative of f = operator(u, v).
fn of_operator(f: &Expr, operator: Operator, pair: &[Expr; 2], x: &Name) -> Option<Expr> {
    let [u, v] = pair.clone();
    let du = u.derivative(x)?;
    let dv = v.derivative(x)?;
    Some(match operator {
        Operator::Add => plus(du, dv),
        Operator::Sub => minus(du, dv),
        Operator::Mul => plus(times(du, v), times(u, dv)),
        // (u′v − uv′)/v² is (u′ − fv′)/v.
        Operator::Div => minus(du, times(f.clone(), dv)) / v,
        // The next formula would hold u⁰, which is undefined at u = 0.
        Operator::Pow if is_numeral(&v, 1) => du,
        // v · u^(v−1) · u′. At u < 0, v is whole and the rule is that for whole powers. At u = 0,
        // u^(v−1) is defined only for v > 1, and there the derivative is 0.
        Operator::Pow if !v.depends_on(x) => times(v.clone() * u.pow(v - 1), du),
        // f = exp(v · ln u), which needs u > 0. The product v′ · ln u is made without `times`, so
        // that ln u stays even if v′ is 0, and the formula is defined only for u > 0.
        Operator::Pow => {
            let through_v = dv * u.clone().apply(Function::Ln);
            let through_u = times(v / u, du);
            f.clone() * plus(through_v, through_u)
        }
        // min(u, v) and max(u, v) are (u + v ∓ |u − v|)/2.
        Operator::Min => (du.clone() + &dv - of_distance(u, v, du, dv)) / 2,
        Operator::Max => (du.clone() + &dv + of_distance(u, v, du, dv)) / 2,
    })
}

/// The derivative of |u − v|.
fn of_distance(u: Expr, v: Expr, du: Expr, dv: Expr) -> Expr {
    let difference = u - v;
    let sign = difference.clone() / difference.apply(Function::Abs);
    sign * (du - dv)
}

fn is_numeral(expr: &Expr, n: i32) -> bool {
    *expr == Expr::from(n)
}

/// a · b, without a factor 1, and 0 if a factor is the numeral 0.
///
/// To drop the other factor makes the formula defined at more points. It is still right there. For
/// a numeral 0 is either a factor that f itself has, as in 0 · v, or the derivative of a part that
/// is constant wherever it is defined. In the first case 0 · v is constant, even where v has no
/// derivative. In the second, a constant part adds nothing to the derivative of the whole.
fn times(a: Expr, b: Expr) -> Expr {
    if is_numeral(&a, 0) || is_numeral(&b, 0) {
        Expr::from(0)
    } else if is_numeral(&a, 1) {
        b
    } else if is_numeral(&b, 1) {
        a
    } else {
        a * b
    }
}

/// a + b, without a term 0.
fn plus(a: Expr, b: Expr) -> Expr {
    if is_numeral(&a, 0) {
        b
    } else if is_numeral(&b, 0) {
        a
    } else {
        a + b
    }
}

/// a − b, or a if b is the numeral 0.
fn minus(a: Expr, b: Expr) -> Expr {
    if is_numeral(&b, 0) { a } else { a - b }
}
