//! Expressions: `docs/format.md#statements`.
//!
//! At each point an expression denotes a real number, or is undefined. Two expressions are `==` if
//! their trees are the same, with numerals compared by value.
//!
//! Building an expression never simplifies it: `x - x` is a tree of three nodes, and is undefined
//! wherever x is.

use std::collections::BTreeSet;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;

use rug::Rational;

use super::{Decimal, Name, Quantity, spelled};

/// A real-valued expression. It is undefined wherever any of its parts is.
///
/// A clone shares its parts with the original, so it is cheap.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expr {
    /// Never negative: −1 is `Negate` of 1, as the parser reads it.
    Number(Decimal),
    Name(Name),
    Apply(Function, Arc<Expr>),
    Binary(Operator, Arc<[Expr; 2]>),
}

spelled! {
    /// A function of one argument x.
    Function {
        Negate = "-",
        /// Defined for x ≥ 0.
        Sqrt = "sqrt",
        /// The real cube root, defined for every x.
        Cbrt = "cbrt",
        Exp = "exp",
        /// Defined for x > 0.
        Ln = "ln",
        Abs = "abs",
        /// φ(x) = x^p + (2 − x^q)^r, defined for x ≥ 0 and 2 − x^q ≥ 0.
        Phi = "phi",
        /// The quantity `s_minus` of the game with λ = x, if x > 0 and that game has it.
        SMinus = "s_minus",
        /// The same for `s_plus`.
        SPlus = "s_plus",
    }
}

spelled! {
    /// A function of two arguments x and y.
    Operator {
        Add = "+",
        Sub = "-",
        Mul = "*",
        /// Defined for y ≠ 0.
        Div = "/",
        /// Defined for x > 0, for x = 0 and y > 0, and for x < 0 and whole y.
        Pow = "^",
        Min = "min",
        Max = "max",
    }
}

impl Function {
    /// The quantity that it gives at another λ, if it is `s_minus` or `s_plus`.
    pub fn fixed_point(self) -> Option<Quantity> {
        match self {
            Self::SMinus => Some(Quantity::SMinus),
            Self::SPlus => Some(Quantity::SPlus),
            _ => None,
        }
    }
}

// Looking at an expression.

impl Expr {
    /// The arguments of its outermost operation, from left to right.
    pub fn children(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Name(_) => &[],
            Self::Apply(_, x) => std::slice::from_ref(x),
            Self::Binary(_, pair) => pair.as_slice(),
        }
    }

    /// Whether `test` holds of this expression or of one written inside it.
    ///
    /// It tries each node before its children, from left to right, and stops at the first success.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// The nodes of the tree, or `None` if there are more than `limit`.
    ///
    /// Parts may be shared, so a tree can be far larger than the memory that it takes. That is why
    /// counting stops at the limit.
    pub fn nodes(&self, limit: usize) -> Option<usize> {
        let mut count = 0;
        let is_past_limit = self.any(&mut |_| {
            count += 1;
            count > limit
        });
        if is_past_limit { None } else { Some(count) }
    }

    /// The variables and quantities that it mentions, those inside `r`, `L` and `phi` included.
    ///
    /// A quantity counts as itself only, and not as the parameters that determine it.
    /// `s_plus(x)` counts as p, q, `s_plus` and the unknowns of x, so it goes wherever a quantity
    /// may go and nowhere else.
    pub fn unknowns(&self) -> BTreeSet<Name> {
        let mut found = BTreeSet::new();
        self.add_unknowns_to(&mut found);
        found
    }

    fn add_unknowns_to(&self, found: &mut BTreeSet<Name>) {
        match self {
            Self::Name(Name::R | Name::L) | Self::Apply(Function::Phi, _) => {
                found.extend([Name::P, Name::Q]);
            }
            Self::Apply(function, _) => {
                if let Some(quantity) = function.fixed_point() {
                    found.extend([Name::P, Name::Q, Name::Quantity(quantity)]);
                }
            }
            Self::Name(name) if name.is_variable() || name.is_quantity() => {
                found.insert(name.clone());
            }
            _ => {}
        }
        for child in self.children() {
            child.add_unknowns_to(found);
        }
    }

    /// Whether the value may change with the variable `x`, while the other variables stay as they
    /// are. A quantity may change with every parameter and rule. A fact such as `y = x` plays no
    /// part.
    pub fn depends_on(&self, x: &Name) -> bool {
        let unknowns = self.unknowns();
        unknowns.contains(x) || (x.fixes_a_game() && unknowns.iter().any(Name::is_quantity))
    }
}

// Making one expression from another.

impl Expr {
    /// The formula behind `r`, `L` or `phi(x)`, if this is one of them.
    ///
    /// Where the expression is defined, so is its formula, with the same value. But the formula of
    /// φ may be defined where φ is not: at x = −1 for whole p and q, or at x^q > 2 for whole r.
    pub fn formula(&self) -> Option<Self> {
        match self {
            Self::Name(Name::R) => Some(Self::from(Name::P) / Name::Q),
            Self::Name(Name::L) => Some(Self::from(2).pow(Self::from(Name::R) - 1)),
            Self::Apply(Function::Phi, s) => {
                Some(Self::clone(s).pow(Name::P) + s.slack().pow(Name::R))
            }
            _ => None,
        }
    }

    /// The expression with every `r`, `L` and `phi` replaced by its [formula](Self::formula).
    ///
    /// It may be defined at more points. Each `phi` doubles its argument, so the caller has to
    /// bound the size beforehand.
    pub fn unfolded(&self) -> Self {
        self.rewrite(&|node| match node.formula() {
            // The formulas of `L` and `phi` hold an `r`.
            Some(formula) => formula.unfolded(),
            None => node,
        })
    }

    /// 2 − s^q: what Alice's move s leaves to Bazza.
    pub fn slack(&self) -> Self {
        Self::from(2) - self.clone().pow(Name::Q)
    }

    /// Rebuilds the tree from the leaves up, passing each node through `change`.
    pub fn rewrite(&self, change: &impl Fn(Self) -> Self) -> Self {
        let rebuilt = match self {
            Self::Number(_) | Self::Name(_) => self.clone(),
            Self::Apply(function, x) => x.rewrite(change).apply(*function),
            Self::Binary(operator, pair) => {
                let left = pair[0].rewrite(change);
                let right = pair[1].rewrite(change);
                left.binary(*operator, right)
            }
        };
        change(rebuilt)
    }

    /// Replaces each name that has a `value`, all at once: what is put in is not replaced again.
    ///
    /// It replaces names as they are written, and so not the p and q inside `r`, `L` or `phi`, nor
    /// the parameters on which a quantity depends.
    pub fn substitute(&self, value: &impl Fn(&Name) -> Option<Self>) -> Self {
        self.rewrite(&|node| match &node {
            Self::Name(name) => value(name).unwrap_or(node),
            _ => node,
        })
    }
}

// Writing expressions in Rust. Each of these makes the node that it names, and nothing else.

impl Expr {
    pub fn apply(self, function: Function) -> Self {
        Self::Apply(function, Arc::new(self))
    }

    pub fn binary(self, operator: Operator, other: impl Into<Self>) -> Self {
        Self::Binary(operator, Arc::new([self, other.into()]))
    }

    pub fn pow(self, exponent: impl Into<Self>) -> Self {
        self.binary(Operator::Pow, exponent)
    }
}

impl Neg for Expr {
    type Output = Self;
    fn neg(self) -> Self {
        self.apply(Function::Negate)
    }
}

impl<T: Into<Expr>> Add<T> for Expr {
    type Output = Self;
    fn add(self, other: T) -> Self {
        self.binary(Operator::Add, other)
    }
}

impl<T: Into<Expr>> Sub<T> for Expr {
    type Output = Self;
    fn sub(self, other: T) -> Self {
        self.binary(Operator::Sub, other)
    }
}

impl<T: Into<Expr>> Mul<T> for Expr {
    type Output = Self;
    fn mul(self, other: T) -> Self {
        self.binary(Operator::Mul, other)
    }
}

impl<T: Into<Expr>> Div<T> for Expr {
    type Output = Self;
    fn div(self, other: T) -> Self {
        self.binary(Operator::Div, other)
    }
}

// Expressions for names and numbers.

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl From<Name> for Expr {
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}

impl From<Quantity> for Expr {
    fn from(quantity: Quantity) -> Self {
        Self::Name(Name::Quantity(quantity))
    }
}

impl From<Decimal> for Expr {
    fn from(number: Decimal) -> Self {
        if number.sign().is_lt() {
            let size = -&number;
            return Self::Number(size).apply(Function::Negate);
        }
        Self::Number(number)
    }
}

impl From<i32> for Expr {
    fn from(n: i32) -> Self {
        Self::from(Decimal::new(i64::from(n), 0))
    }
}

impl From<&Rational> for Expr {
    fn from(fraction: &Rational) -> Self {
        let numerator = Self::from(Decimal::from_parts(fraction.numer().clone(), 0));
        if fraction.is_integer() {
            return numerator;
        }
        numerator / Decimal::from_parts(fraction.denom().clone(), 0)
    }
}
