//! The parts into which the line is cut.

use rug::float::Round;

use super::closed_form::Landmark;
use super::scale::LineScale;
use crate::checker::format::Bracket;
use crate::checker::language::{Atom, Decimal, Name, Relation};
use crate::search::claim::solve::attempt::Established;

/// One end of a stretch.
#[derive(Clone, Debug)]
pub struct StretchEnd {
    /// The last decimal of the stretch that is worked with.
    pub inner: Decimal,
    /// The number up to which the stretch goes on, and which is no part of it.
    pub open: Option<Landmark>,
}

/// An interval of the line.
#[derive(Clone, Debug)]
pub struct LineStretch {
    pub from: StretchEnd,
    pub to: StretchEnd,
}

/// A part of the line, with what is proved of it.
#[derive(Clone, Debug)]
pub enum LinePart {
    Stretch(LineStretch, Option<Established>),
    /// A number between two stretches, at which one of them at least is open.
    Point(Landmark, Established),
}

impl StretchEnd {
    pub fn closed(inner: Decimal) -> Self {
        Self { inner, open: None }
    }
}

impl LineStretch {
    pub fn closed(Bracket { lo, hi }: Bracket) -> Self {
        Self { from: StretchEnd::closed(lo), to: StretchEnd::closed(hi) }
    }

    pub fn inner(&self) -> Bracket {
        Bracket { lo: self.from.inner.clone(), hi: self.to.inner.clone() }
    }

    /// Short decimals around it.
    pub fn outer(&self, scale: &LineScale) -> Bracket {
        let lo = self.from.open.as_ref().map(|mark| &mark.bracket.lo);
        let hi = self.to.open.as_ref().map(|mark| &mark.bracket.hi);
        Bracket {
            lo: lo.map_or(self.from.inner.clone(), |lo| scale.rounded_near(lo, Round::Down)),
            hi: hi.map_or(self.to.inner.clone(), |hi| scale.rounded_near(hi, Round::Up)),
        }
    }

    /// The facts that its open ends add to those of [`outer`](Self::outer).
    pub fn open_ends(&self, x: &Name) -> Vec<Atom> {
        let ends = [(&self.from, Relation::Greater), (&self.to, Relation::Less)];
        let fact = |(end, way): (&StretchEnd, _)| {
            Some(Atom::compare(x.clone(), way, &end.open.as_ref()?.value))
        };
        ends.into_iter().filter_map(fact).collect()
    }

    /// The parts on each side of a decimal.
    pub fn halves(&self, cut: Decimal) -> [Self; 2] {
        let cut = StretchEnd::closed(cut);
        [Self { from: self.from.clone(), to: cut.clone() }, Self { from: cut, to: self.to.clone() }]
    }
}
