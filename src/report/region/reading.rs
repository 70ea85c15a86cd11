//! What each piece of a region asserts, sorted into the kinds that a report keeps apart, and in the
//! claim's own terms.

use crate::checker::format::general::is_general;
use crate::checker::format::region::{ExactEdge, Piece, PieceVerdict, Region, Standing};
use crate::checker::format::{Bracket, scaled_statement};
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Quantity, Relation};
use crate::checker::{Facts, Truth};
use crate::report::document::Colour;

/// What is certified of a claim at every point of a piece, for all values of its other variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceKind {
    /// It holds, and its hypotheses can be met.
    Holds,
    /// It holds because nothing meets its hypotheses.
    Vacuous,
    /// It holds, but it is not settled whether its hypotheses can be met.
    PerhapsVacuous,
    /// It fails.
    Fails,
    /// It fails, and a part of it is undefined at the counterexample.
    Undefined,
    /// Nothing is certified.
    Undecided,
}

impl PieceKind {
    /// In the order of a report. Undecided boxes come last, so that nothing covers them.
    pub(super) const ALL: [Self; 6] = [
        Self::Holds,
        Self::Vacuous,
        Self::PerhapsVacuous,
        Self::Fails,
        Self::Undefined,
        Self::Undecided,
    ];

    /// Whether the claim is true there, vacuously or not. `None` if that is undecided.
    pub fn holds(self) -> Option<bool> {
        match self {
            Self::Holds | Self::Vacuous | Self::PerhapsVacuous => Some(true),
            Self::Fails | Self::Undefined => Some(false),
            Self::Undecided => None,
        }
    }

    /// Its name in a table or a legend.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Holds => "holds",
            Self::Vacuous => "holds vacuously",
            Self::PerhapsVacuous => "holds, perhaps vacuously",
            Self::Fails => "fails",
            Self::Undefined => "fails, with a part undefined",
            Self::Undecided => "undecided",
        }
    }

    pub(super) fn colour(self) -> Colour {
        match self {
            Self::Holds => Colour::Holding,
            Self::Vacuous => Colour::Draw,
            Self::PerhapsVacuous => Colour::Doubtful,
            Self::Fails => Colour::Failing,
            Self::Undefined => Colour::Muted,
            Self::Undecided => Colour::Undecided,
        }
    }

    /// How much it says. Of two kinds that are both true of a point, the report names the higher.
    fn rank(self) -> u8 {
        match self {
            Self::Undecided => 0,
            Self::PerhapsVacuous | Self::Fails => 1,
            Self::Holds | Self::Vacuous | Self::Undefined => 2,
        }
    }
}

/// A standing, as it is reported.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub kind: PieceKind,
    /// Where it fails: values of other variables. They may depend on the point. It fails for all
    /// values of a variable that has none.
    pub counterexample: Vec<(Name, Expr)>,
    /// There exactly if the kind is `Undefined`.
    pub undefined: Option<Expr>,
}

/// A piece, as it is reported.
pub struct PieceReading<'a> {
    /// In the order of the axes.
    pub sides: Vec<&'a Bracket>,
    pub whole: Reading,
    pub edge: Option<EdgeReading<'a>>,
}

/// The parts into which a number cuts a piece. A part that is known to be empty is `None`.
pub struct EdgeReading<'a> {
    pub at: &'a Expr,
    pub below: Option<Reading>,
    pub on: Reading,
    pub above: Option<Reading>,
}

impl Reading {
    pub(super) const UNDECIDED: Self =
        Self { kind: PieceKind::Undecided, counterexample: Vec::new(), undefined: None };

    /// Takes in another reading of the same points.
    pub(super) fn learn(&mut self, other: &Self) {
        if other.kind.rank() > self.kind.rank() {
            *self = other.clone();
        }
    }

    /// Whether the two are reported as one, whatever their counterexamples are.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.undefined == other.undefined
    }
}

/// The pieces of a region that has been checked.
pub fn pieces<'a>(region: &'a Region, facts: &Facts) -> Vec<PieceReading<'a>> {
    let claim = &region.query.statement;
    let scaled = scaled_statement(claim).expect("the checker has scaled it");
    let in_own_terms = |expr: &Expr| {
        let expr = if is_general(claim) { expr.substitute(&as_typed) } else { expr.clone() };
        if claim.mentions(&Name::mu()) { expr.rewrite(&unscaled) } else { expr }
    };
    let read = |standing: &Standing| {
        let undefined = standing.undefined.as_ref();
        let kind = match standing.verdict {
            PieceVerdict::Undecided => PieceKind::Undecided,
            PieceVerdict::Fails if undefined.is_some() => PieceKind::Undefined,
            PieceVerdict::Fails => PieceKind::Fails,
            PieceVerdict::Holds if standing.is_vacuous() => PieceKind::Vacuous,
            PieceVerdict::Holds if standing.example.is_some() => PieceKind::Holds,
            PieceVerdict::Holds if scaled.hypotheses.is_empty() => PieceKind::Holds,
            PieceVerdict::Holds => PieceKind::PerhapsVacuous,
        };
        let values = standing.counterexample.iter().flat_map(|values| &values.0);
        Reading {
            kind,
            counterexample: values.map(|(x, value)| (x.clone(), in_own_terms(value))).collect(),
            undefined: undefined.map(|part| without_unit(in_own_terms(part))),
        }
    };
    let piece = |piece: &'a Piece| {
        let sides = region.in_order(&piece.sides).expect("the checker has seen each side");
        let whole = read(&piece.standing());
        let edge = piece.edge.as_ref().map(|edge| cut(edge, sides[0], &whole, read, facts));
        PieceReading { sides, whole, edge }
    };
    region.claim.pieces.iter().map(piece).collect()
}

fn cut<'a>(
    edge: &'a ExactEdge,
    side: &Bracket,
    whole: &Reading,
    read: impl Fn(&Standing) -> Reading,
    facts: &Facts,
) -> EdgeReading<'a> {
    let part = |standing| {
        let mut reading = read(standing);
        reading.learn(whole);
        reading
    };
    // Anything can be certified of a part that is empty, so it counts only if it certainly is not.
    let beside =
        |end: Expr, standing| match facts.compare(&Atom::compare(&edge.at, Relation::Unequal, end))
        {
            Truth::True => Some(part(standing)),
            Truth::False => None,
            Truth::Unknown => Some(whole.clone()),
        };
    let [lo, hi] = side.bounds();
    EdgeReading {
        at: &edge.at,
        below: beside(lo, &edge.below),
        on: part(&edge.on),
        above: beside(hi, &edge.above),
    }
}

/// What a general claim calls a last turn of its game.
fn as_typed(name: &Name) -> Option<Expr> {
    match name {
        Name::Quantity(Quantity::GeneralOptimalEnd) => Some(Quantity::OptimalEnd.into()),
        Name::Quantity(Quantity::GeneralGreedyEnd) => Some(Quantity::GreedyEnd.into()),
        _ => None,
    }
}

/// One node of an expression about the game with μ = 1, in terms of the game with the claim's μ.
fn unscaled(node: Expr) -> Expr {
    let unit_of_budgets = || Expr::from(Name::mu()).pow(Name::R);
    match &node {
        Expr::Name(name) if *name == Name::budget() => Name::Lambda.into(),
        Expr::Name(Name::Lambda) => node / unit_of_budgets(),
        Expr::Name(Name::Quantity(Quantity::SMinus | Quantity::SPlus | Quantity::GreedyLimit)) => {
            node / unit_of_moves()
        }
        Expr::Apply(root @ (Function::SMinus | Function::SPlus), budget) => {
            cancelled(Expr::clone(budget) * unit_of_budgets()).apply(*root) / unit_of_moves()
        }
        // With `mu`, a report's φ is that of the claim's game, and this one is not.
        Expr::Apply(Function::Phi, _) => node.formula().unwrap_or(node),
        _ => cancelled(node),
    }
}

fn unit_of_moves() -> Expr {
    Expr::from(Name::mu()).pow(Expr::from(1) / Name::Q)
}

/// x for (x/u)·u, if u is a power of μ and so is not 0.
fn cancelled(node: Expr) -> Expr {
    if let Expr::Binary(Operator::Mul, product) = &node
        && let [Expr::Binary(Operator::Div, quotient), unit] = &**product
        && quotient[1] == *unit
        && (*unit == unit_of_moves() || *unit == Expr::from(Name::mu()).pow(Name::R))
    {
        return quotient[0].clone();
    }
    node
}

/// x for x/μ^(1/q), which is undefined exactly where x is.
fn without_unit(part: Expr) -> Expr {
    match &part {
        Expr::Binary(Operator::Div, pair) if pair[1] == unit_of_moves() => pair[0].clone(),
        _ => part,
    }
}
