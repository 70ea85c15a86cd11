//! Expressions: trees that denote a real number, or nothing where a part is undefined.

use std::collections::BTreeSet;
use std::sync::Arc;

use rug::Rational;

use super::{Decimal, spelled};

/// A real-valued expression. It is undefined wherever any of its parts is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Expr {
    /// Never negative: −1 is `Negate` of 1, as the parser reads it.
    Number(Decimal),
    Name(Name),
    Apply(Function, Arc<Expr>),
    Binary(Operator, Arc<[Expr; 2]>),
}

/// A constant, a variable, an abbreviation, or a quantity of the game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    Pi,
    E,
    P,
    Q,
    Lambda,
    /// s₁, where the orbit starts.
    Start,
    /// p/q.
    R,
    /// 2^(r−1).
    L,
    /// Fixed by p, q, λ and the start, and not defined for all of them.
    Quantity(Quantity),
    /// s_k, for k ≥ 1. Defined if Alice makes that move.
    Step(u32),
    /// Any other real variable.
    Free(Arc<str>),
}

spelled! {
    /// A number that the game determines.
    Quantity {
        SMinus = "s_minus",
        SPlus = "s_plus",
        OptimalEnd = "optimal.end",
        GreedyEnd = "greedy.end",
        GreedyLimit = "greedy.limit",
        OrbitEnd = "orbit.end",
        OrbitLimit = "orbit.limit",
    }
}

spelled! {
    /// A function of one argument.
    Function { Negate = "-", Sqrt = "sqrt", Cbrt = "cbrt", Exp = "exp", Ln = "ln", Abs = "abs", Phi = "phi" }
}

spelled! {
    /// A function of two arguments.
    Operator { Add = "+", Sub = "-", Mul = "*", Div = "/", Pow = "^", Min = "min", Max = "max" }
}

impl Name {
    /// The names with a spelling of their own, apart from the quantities.
    pub(super) const SPELLINGS: [(&str, Self); 8] = [
        ("pi", Self::Pi),
        ("e", Self::E),
        ("p", Self::P),
        ("q", Self::Q),
        ("lambda", Self::Lambda),
        ("orbit.start", Self::Start),
        ("r", Self::R),
        ("L", Self::L),
    ];

    /// Whether a statement is quantified over it.
    pub fn is_variable(&self) -> bool {
        self.is_parameter() || matches!(self, Self::Free(_))
    }

    /// Whether it is one of the variables that fix the game.
    pub fn is_parameter(&self) -> bool {
        matches!(self, Self::P | Self::Q | Self::Lambda | Self::Start)
    }

    /// Whether the game determines it, with no formula.
    pub fn is_quantity(&self) -> bool {
        matches!(self, Self::Quantity(_) | Self::Step(_))
    }
}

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

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Name(_) => &[],
            Self::Apply(_, x) => std::slice::from_ref(x),
            Self::Binary(_, pair) => &pair[..],
        }
    }

    /// Whether `test` holds of this expression or of one written inside it.
    pub fn any(&self, test: &mut impl FnMut(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// The nodes of the tree, or `None` if there are more than `limit`.
    /// Parts may be shared, so a tree can be far larger than the memory that it takes.
    pub fn nodes(&self, limit: usize) -> Option<usize> {
        let mut count = 0;
        let past = self.any(&mut |_| {
            count += 1;
            count > limit
        });
        (!past).then_some(count)
    }

    /// The formula behind `r`, `L` or `phi(x)`. That of φ may be defined where φ is not.
    pub fn formula(&self) -> Option<Self> {
        match self {
            Self::Name(Name::R) => Some(Self::from(Name::P) / Name::Q),
            Self::Name(Name::L) => Some(Self::from(2).pow(Self::from(Name::R) - 1)),
            Self::Apply(Function::Phi, s) => Some(Self::clone(s).pow(Name::P) + s.slack().pow(Name::R)),
            _ => None,
        }
    }

    /// 2 − s^q: what Alice's move s leaves to Bazza.
    pub fn slack(&self) -> Self {
        Self::from(2) - self.clone().pow(Name::Q)
    }

    /// Rebuilds the tree from the leaves up, passing each node through `change`.
    pub fn rewrite(&self, change: &impl Fn(Self) -> Self) -> Self {
        change(match self {
            Self::Number(_) | Self::Name(_) => self.clone(),
            Self::Apply(function, x) => x.rewrite(change).apply(*function),
            Self::Binary(operator, x) => x[0].rewrite(change).binary(*operator, x[1].rewrite(change)),
        })
    }

    /// Replaces names as written, all at once. It does not look inside `r`, `L` or `phi`.
    pub fn substitute(&self, value: &impl Fn(&Name) -> Option<Self>) -> Self {
        self.rewrite(&|node| match &node {
            Self::Name(name) => value(name).unwrap_or(node),
            _ => node,
        })
    }

    /// The variables and quantities that the value depends on, those inside `r`, `L` and `phi` included.
    pub fn unknowns(&self) -> BTreeSet<Name> {
        let mut found = BTreeSet::new();
        self.any(&mut |node| {
            match node {
                Self::Name(Name::R | Name::L) | Self::Apply(Function::Phi, _) => found.extend([Name::P, Name::Q]),
                Self::Name(name) if name.is_variable() || name.is_quantity() => found.extend([name.clone()]),
                _ => {}
            }
            false
        });
        found
    }

    /// Whether the value may change with the variable `x`.
    pub fn depends_on(&self, x: &Name) -> bool {
        self.unknowns().iter().any(|name| name == x || (name.is_quantity() && x.is_parameter()))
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
        if number.sign().is_lt() { -Self::Number(-&number) } else { Self::Number(number) }
    }
}

impl From<i32> for Expr {
    fn from(n: i32) -> Self {
        Decimal::new(n.into(), 0).into()
    }
}

impl From<&Rational> for Expr {
    fn from(fraction: &Rational) -> Self {
        let [top, bottom] = [fraction.numer(), fraction.denom()].map(|n| Decimal::from_parts(n.clone(), 0));
        if fraction.is_integer() { top.into() } else { Self::from(top) / bottom }
    }
}

impl From<&Expr> for Expr {
    fn from(expr: &Expr) -> Self {
        expr.clone()
    }
}

impl std::ops::Neg for Expr {
    type Output = Self;
    fn neg(self) -> Self {
        self.apply(Function::Negate)
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),+) => {$(
        impl<T: Into<Expr>> std::ops::$operator<T> for Expr {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                self.binary(Operator::$operator, other)
            }
        }
    )+};
}
operators!(Add add, Sub sub, Mul mul, Div div);
