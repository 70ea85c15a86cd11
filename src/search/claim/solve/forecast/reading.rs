//! How well atoms hold at a point, in doubles. What doubles cannot tell apart is taken for a tie.

use crate::approx::Rough;
use crate::checker::Truth;
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::search::claim::numeric::rough::{RoughPoint, numeric};

#[derive(Clone, Copy, Debug)]
pub struct AtomReading {
    pub holds: bool,
    /// How far it is from changing: positive if it holds, negative if it fails, and 0 at a tie.
    pub margin: f64,
    /// False if a tie was assumed.
    pub is_sure: bool,
}

impl AtomReading {
    pub const TRUE: Self = Self { holds: true, margin: f64::INFINITY, is_sure: true };

    pub fn of_all(point: &RoughPoint, atoms: &[Atom]) -> Self {
        atoms.iter().map(|atom| Self::of(point, atom)).fold(Self::TRUE, Self::and)
    }

    /// Whether a variable can have this value: it is defined, and positive for a parameter.
    pub fn of_value(point: &RoughPoint, name: &Name, value: &Expr) -> Self {
        if name.is_parameter() {
            return Self::of_comparison(point, value, Relation::Greater, &0.into());
        }
        match point.value(value) {
            None => Self::undefined(true),
            Some(value) if seems_undefined(value) => Self::undefined(false),
            Some(value) => Self { is_sure: value.defined, ..Self::TRUE },
        }
    }

    fn undefined(is_sure: bool) -> Self {
        Self { holds: false, margin: f64::NEG_INFINITY, is_sure }
    }

    fn of(point: &RoughPoint, atom: &Atom) -> Self {
        let all = |atoms: &[Atom]| Self::of_all(point, atoms);
        match atom {
            Atom::Not(atoms) => all(atoms).denied(),
            Atom::Or(lists) => {
                lists.iter().map(|list| all(list).denied()).fold(Self::TRUE, Self::and).denied()
            }
            Atom::Iff(left, right) => {
                let (a, b) = (all(left), all(right));
                a.and(b.denied()).denied().and(b.and(a.denied()).denied())
            }
            _ => match numeric(atom) {
                Some((a, relation, b)) => Self::of_comparison(point, &a, relation, &b),
                None => match point.truth(atom) {
                    Truth::True => Self { margin: 1.0, ..Self::TRUE },
                    Truth::False => Self { holds: false, margin: -1.0, is_sure: true },
                    Truth::Unknown => Self { holds: true, margin: 0.0, is_sure: false },
                },
            },
        }
    }

    fn of_comparison(point: &RoughPoint, a: &Expr, relation: Relation, b: &Expr) -> Self {
        let (Some(x), Some(y)) = (point.value(a), point.value(b)) else {
            return Self::undefined(true);
        };
        if seems_undefined(x) || seems_undefined(y) {
            return Self::undefined(false);
        }
        let gap = x.minus(y);
        // Rounding pads an interval, so a single number is exact, as a last turn is.
        let is_exact = x == y && x.lo == x.hi;
        let is_tie = !gap.signs().within(Signs::NONZERO);
        let signs = if is_tie { Signs::ZERO } else { gap.signs() };
        let holds = signs.within(relation.signs());
        let size = if is_tie { 0.0 } else { gap.middle().abs() };
        let margin = if holds { size } else { -size };
        Self { holds, margin, is_sure: gap.defined && (is_exact || !is_tie) }
    }

    pub fn and(self, other: Self) -> Self {
        let surely_fails = |reading: Self| reading.is_sure && !reading.holds;
        Self {
            holds: self.holds && other.holds,
            margin: self.margin.min(other.margin),
            is_sure: (self.is_sure && other.is_sure) || surely_fails(self) || surely_fails(other),
        }
    }

    fn denied(self) -> Self {
        Self { holds: !self.holds, margin: -self.margin, ..self }
    }
}

/// On the edge of a domain, a value is bounded if the edge belongs to the domain.
pub fn seems_undefined(value: Rough) -> bool {
    !value.defined && !(value.hi - value.lo).is_finite()
}
