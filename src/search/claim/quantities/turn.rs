//! A last turn as a whole number of known parity.

use rug::float::Round;
use rug::{Float, Integer};

use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Decimal, Expr, Name, Parity, Quantity, Relation, Signs};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Chain, Trial, restated};

/// The most binary digits of a turn that is written out.
const BITS: i32 = 3000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoundSide {
    Lower,
    Upper,
}

impl BoundSide {
    pub fn other(self) -> Self {
        if self == Self::Lower { Self::Upper } else { Self::Lower }
    }

    /// The nearest turn of the same parity that this bound rules out.
    pub fn beyond(self, end: &Integer) -> Integer {
        end.clone() + if self == Self::Lower { -2 } else { 2 }
    }

    /// `bound R x` for a lower bound, and `x R bound` for an upper one.
    pub fn order(self, x: &Expr, relation: Relation, bound: &Expr) -> Atom {
        match self {
            Self::Lower => Atom::compare(bound, relation, x),
            Self::Upper => Atom::compare(x, relation, bound),
        }
    }

    /// Whether `x R bound` bounds x on this side.
    pub fn is_given_by(self, relation: Relation) -> bool {
        let signs = if self == Self::Lower { Signs::NONNEGATIVE } else { Signs::NONPOSITIVE };
        relation.signs().within(signs)
    }
}

pub fn numeral(n: &Integer) -> Expr {
    Decimal::from_parts(n.clone(), 0).into()
}

pub struct DescribedTurn {
    pub quantity: Quantity,
    pub name: Expr,
    pub parity: Parity,
}

impl DescribedTurn {
    /// The last turn `quantity`, if its parity is a fact.
    pub fn of(facts: &Facts, quantity: Quantity) -> Option<Self> {
        let name = Expr::from(quantity);
        facts.atoms().iter().find_map(|fact| match fact {
            Atom::Whole(parity, n) if *n == name => {
                Some(Self { quantity, name: name.clone(), parity: *parity })
            }
            _ => None,
        })
    }

    pub fn all(facts: &Facts) -> Vec<Self> {
        let quantities = [Quantity::OptimalEnd, Quantity::GreedyEnd];
        quantities.into_iter().filter_map(|quantity| Self::of(facts, quantity)).collect()
    }

    /// A comparison as `turn R other`, if a last turn is one of its sides.
    pub fn compared_in<'a>(facts: &Facts, atom: &'a Atom) -> Option<(Self, Relation, &'a Expr)> {
        let Atom::Compare(a, relation, b) = atom else { return None };
        Self::all(facts).into_iter().find_map(|turn| match turn {
            _ if turn.name == *a => Some((turn, *relation, b)),
            _ if turn.name == *b => Some((turn, relation.mirrored(), a)),
            _ => None,
        })
    }

    /// Comparisons of the turn with a number, one of which may say the same as `atom`: that is so if
    /// the turn is its only unknown, and does not stand alone yet.
    pub fn solved(&self, facts: &Facts, atom: &Atom) -> Vec<Atom> {
        let Atom::Compare(a, relation, b) = atom else { return Vec::new() };
        let (gap, name) = (a.clone() - b, Name::Quantity(self.quantity));
        if [a, b].contains(&&self.name) || gap.unknowns() != [name.clone()].into() {
            return Vec::new();
        }
        let either_way = |value| {
            [*relation, relation.mirrored()].map(|way| Atom::compare(&self.name, way, &value))
        };
        zeros(facts, &gap, &name).into_iter().flat_map(either_way).collect()
    }

    pub fn bound(&self, side: BoundSide, end: &Integer) -> Atom {
        side.order(&self.name, Relation::AtMost, &numeral(end))
    }

    /// The nearest number of this parity that is at least a lower bound, or at most an upper one.
    fn rounded(&self, side: BoundSide, x: &Float) -> Option<Integer> {
        if x.get_exp().is_some_and(|bits| bits > BITS) {
            return None;
        }
        let (round, inward) =
            if side == BoundSide::Lower { (Round::Up, 1) } else { (Round::Down, -1) };
        let whole = x.to_integer_round(round)?.0;
        Some(if whole.is_odd() == (self.parity == Parity::Odd) { whole } else { whole + inward })
    }

    /// The outermost turn on this side that the enclosure of `expr` holds.
    fn within(&self, facts: &Facts, side: BoundSide, expr: &Expr) -> Option<Integer> {
        let bits = facts.bits(&[Atom::compare(expr, Relation::Equal, 0)]);
        let range = facts.enclose(expr, bits).ok()?;
        self.rounded(side, if side == BoundSide::Lower { range.lo() } else { range.hi() })
    }

    /// The outermost turn on this side that the fixed bounds among the facts leave.
    pub fn known(&self, facts: &Facts, side: BoundSide) -> Option<Integer> {
        self.within(facts, side, &self.name)
    }

    /// The outermost turn on this side that stands in `relation` to a fixed number, if there is one.
    pub fn allowed(
        &self,
        facts: &Facts,
        side: BoundSide,
        relation: Relation,
        number: &Expr,
    ) -> Option<Integer> {
        if !side.is_given_by(relation) {
            return None;
        }
        let end = self.within(facts, side, number)?;
        let is_allowed = facts.holds(&Atom::compare(numeral(&end), relation, number));
        Some(if is_allowed { end } else { side.other().beyond(&end) })
    }

    /// Adds the bound `end`, once `proof` has shown that the turn is less than 2 past it.
    pub fn round(
        &self,
        chain: &mut Chain,
        side: BoundSide,
        end: &Integer,
        proof: Proof,
    ) -> Option<()> {
        let end = numeral(end);
        let (m, n) = if side == BoundSide::Lower { (&end, &self.name) } else { (&self.name, &end) };
        let theorem = if self.parity == Parity::Even { "evens_apart" } else { "odds_apart" };
        chain.cite(theorem, &[("m", m), ("n", n)], &|facts, goal| facts.accept(goal, proof.clone()))
    }

    /// Rounds the fixed bounds among the facts inward, past each turn that the facts rule out.
    pub fn round_bounds(&self, chain: &mut Chain) {
        for side in [BoundSide::Lower, BoundSide::Upper] {
            let Some(mut end) = self.known(&chain.facts, side) else { continue };
            let short_of = |end: &Integer| side.order(&self.name, Relation::Less, &numeral(end));
            // Facts that contradict each other would move the bound for ever.
            while !self.is_empty(&chain.facts) {
                let stated = short_of(&side.beyond(&end));
                if !chain.facts.holds(&self.bound(side, &end))
                    && self.round(chain, side, &end, restated(&stated)).is_none()
                {
                    break;
                }
                if !chain.facts.holds(&short_of(&end)) {
                    break;
                }
                end = side.other().beyond(&end);
            }
        }
    }

    fn is_empty(&self, facts: &Facts) -> bool {
        let is_false = |fact: &&Atom| {
            fact.expressions().contains(&&self.name)
                && !fact.is_compound()
                && facts.contradicts(fact)
        };
        facts.work.is_spent() || facts.atoms().iter().rev().take(2).any(|fact| is_false(&fact))
    }
}
