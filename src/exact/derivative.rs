//! Symbolic derivatives. Wherever an expression and the result are both
//! defined along a range of the variable, the result is the derivative there.

use super::{Expr, Function, Name, Operator};

impl Expr {
    /// The same value with `r`, `L` and `phi` written out.
    pub fn unfolded(&self) -> Self {
        self.rewrite(&|node| node.formula().map_or(node, |formula| formula.unfolded()))
    }

    /// The derivative in the variable `x`. `None` if it goes through `r`, `L`,
    /// `phi` or a quantity of the game: unfold the first three beforehand.
    pub fn derivative(&self, x: &Name) -> Option<Self> {
        if !self.depends_on(x) {
            return Some(0.into());
        }
        let this = || self.clone();
        Some(match self {
            Self::Number(_) => 0.into(),
            Self::Name(name) => (name == x).then(|| 1.into())?,
            Self::Apply(function, u) => {
                let (du, u) = (u.derivative(x)?, Self::clone(u));
                match function {
                    Function::Negate => -du,
                    Function::Sqrt => du / (Self::from(2) * self),
                    Function::Cbrt => du / (Self::from(3) * this().pow(2)),
                    Function::Exp => times(this(), du),
                    Function::Ln => du / u,
                    Function::Abs => times(u / self, du),
                    Function::Phi => return None,
                }
            }
            Self::Binary(operator, pair) => {
                let [u, v] = <[Self; 2]>::clone(pair);
                let (du, dv) = (u.derivative(x)?, v.derivative(x)?);
                match operator {
                    Operator::Add => plus(du, dv),
                    Operator::Sub => minus(du, dv),
                    Operator::Mul => plus(times(du, v), times(u, dv)),
                    Operator::Div => minus(du, times(this(), dv)) / v,
                    Operator::Pow if v == 1.into() => du,
                    Operator::Pow if !v.depends_on(x) => times(v.clone() * u.pow(v - 1), du),
                    Operator::Pow => this() * plus(dv * u.clone().apply(Function::Ln), times(v / u, du)),
                    // min and max are (u + v ∓ |u − v|)/2.
                    Operator::Min | Operator::Max => {
                        let kink = (u.clone() - &v) / (u - v).apply(Function::Abs) * (du.clone() - &dv);
                        (if *operator == Operator::Min { du + dv - kink } else { du + dv + kink }) / 2
                    }
                }
            }
        })
    }
}

// A factor is dropped with a zero only where the zero is the derivative of a constant.

fn times(a: Expr, b: Expr) -> Expr {
    if a == 0.into() || b == 1.into() {
        a
    } else if b == 0.into() || a == 1.into() {
        b
    } else {
        a * b
    }
}

fn plus(a: Expr, b: Expr) -> Expr {
    if a == 0.into() {
        b
    } else if b == 0.into() {
        a
    } else {
        a + b
    }
}

fn minus(a: Expr, b: Expr) -> Expr {
    if b == 0.into() { a } else { a - b }
}
