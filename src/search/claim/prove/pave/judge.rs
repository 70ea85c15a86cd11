//! What becomes of one box: a proof on it, or a cut.

use super::faces::to_face;
use super::on_one_face;
use super::paving::{BoxVerdict, Paving, Sliding};
use super::screen::{RoughBox, RoughSlopes};
use crate::checker::format::Proof;
use crate::checker::interval::Enclosure;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Signs};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Trial, variables};
use crate::search::claim::numeric::boxes::{Gradient, Subbox, cut};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::prove::false_fact;
use crate::search::claim::writing::{filled, resolved, sides};

/// After this many cuts for each axis, a box slides to a face wherever it can.
const DEEP: usize = 4;
/// The work for telling a tie from a near miss.
const TIE: u64 = 500;

impl Paving<'_> {
    /// `None` if the goal fails in this box, or the box cannot be cut.
    pub fn judge(&self, facts: &Facts, cell: &Subbox, slides: bool) -> Option<BoxVerdict> {
        let screen = match self.sliding {
            Sliding::ToFaces(_) => {
                let atoms =
                    Atom::Not(self.constraints.iter().chain([self.goal]).cloned().collect());
                Some(RoughBox::new(facts, self.goal, &atoms)?)
            }
            _ => None,
        };
        let halvings = 6 + (cell.cuts.len() / self.axes.len()) as u32;
        if screen.as_ref().is_none_or(RoughBox::may_compare)
            && let Some(proof) = self.compared(facts, halvings)
        {
            return Some(BoxVerdict::Shown(proof));
        }
        let bits = facts.bits(std::slice::from_ref(self.goal));
        let ranges = self
            .axes
            .iter()
            .map(|x| facts.enclose(&x.clone().into(), bits).ok())
            .collect::<Option<Vec<_>>>()?;
        let Some(centre) = ranges.iter().map(cut).collect::<Option<Vec<_>>>() else {
            return self.on_face(facts, cell, &ranges);
        };
        let point = self.point(facts, &centre)?;
        let broken = self.constraints.iter().find(|fact| point.truth(fact) == Truth::False);
        let may_be_empty = broken.is_some_and(|_| {
            screen.as_ref().is_none_or(|screen| screen.may_break_one(&self.constraints))
        });
        if let Some(proof) = may_be_empty.then(|| false_fact(facts)).flatten() {
            return Some(BoxVerdict::Shown(proof));
        }
        let fails = point.truth(self.goal) == Truth::False;
        if fails && self.constraints.iter().all(|fact| point.truth(fact) == Truth::True) {
            return None;
        }
        let gradient = self.gradient.as_ref().filter(|_| !fails);
        let by_mean_value = || self.by_mean_value(facts, gradient?, &centre, bits);

        let axis = if let Some(screen) = &screen {
            let slopes = gradient.map_or(Vec::new(), |it| screen.slopes(facts, it.slopes()));
            let may_serve = gradient.is_some() && screen.may_use_mean_value(&point, &slopes);
            let proof = (may_serve.then(by_mean_value).flatten())
                .or_else(|| self.by_a_face(facts, cell, screen, &slopes));
            if let Some(proof) = proof {
                return Some(BoxVerdict::Shown(proof));
            }
            let widest = |atom: &Atom| screen.widest(facts, &atom.gap()?.0, &self.axes);
            // Where the goal fails in a part of the box, a constraint has to cut that part off.
            let binding = screen.open_constraint(&self.constraints);
            let chosen = match binding.filter(|_| fails || screen.dips(&slopes)) {
                Some(constraint) if fails || cell.cuts.len().is_multiple_of(2) => {
                    widest(constraint)
                }
                Some(_) => widest(self.goal),
                None => screen.loosest(&slopes).or_else(|| widest(self.goal)),
            };
            chosen.and_then(|x| self.axes.iter().position(|axis| axis == x))
        } else {
            if let Some(proof) =
                by_mean_value().or_else(|| slides.then(|| self.by_prover(facts))?)
            {
                return Some(BoxVerdict::Shown(proof));
            }
            // The slopes may mislead, so every fourth cut goes to the axis that has had the fewest.
            let gradient = gradient.filter(|_| cell.cuts.len() % 4 != 3);
            gradient.and_then(|gradient| gradient.steepest(facts, &ranges))
        };
        let axis = axis.or_else(|| cell.least_cut(0..ranges.len()))?;
        let at = centre[axis].clone();
        // A slide to a face may end a tie in any box. Calculus is tried only on a few.
        if screen.is_none() && self.is_tie(facts, &point, &centre) {
            return Some(BoxVerdict::CutAtTie(axis, at));
        }
        Some(BoxVerdict::Cut(axis, at))
    }

    /// Whether the centre meets the constraints, and the sides of the goal are exactly equal there.
    fn is_tie(&self, facts: &Facts, point: &RoughPoint, centre: &[Decimal]) -> bool {
        let Atom::Compare(a, _, b) = self.goal else { return false };
        if point.truth(self.goal) != Truth::Unknown
            || point.truth_of_all(&self.constraints) != Truth::True
        {
            return false;
        }
        let value = |x: &Name| {
            let axis = self.axes.iter().position(|axis| axis == x)?;
            Some(Expr::from(centre[axis].clone()))
        };
        let equation = Atom::compare(a, Relation::Equal, b);
        sides(&equation, |side| filled(facts, side, &value))
            .is_some_and(|there| facts.within(TIE, |facts| facts.holds(&there)))
    }

    fn by_mean_value(
        &self,
        facts: &Facts,
        gradient: &Gradient,
        centre: &[Decimal],
        bits: u32,
    ) -> Option<Proof> {
        let (bound, centre) = gradient.bound(facts, centre, bits)?;
        let is_defined = |side| facts.enclose(side, bits).is_ok();
        let is_shown =
            bound.signs() == Signs::POSITIVE && self.goal.expressions().into_iter().all(is_defined);
        is_shown.then_some(Proof::MeanValue(centre))
    }

    fn by_prover(&self, facts: &Facts) -> Option<Proof> {
        let Sliding::By(prover) = self.sliding else { return None };
        facts.share(2, |facts| prover.slide(facts, self.goal, &Samples::new(facts, self.goal)))
    }

    /// A slide costs several boxes. So it has to end a tie, an endless range or a long run of cuts,
    /// or to spare doing the work on the constraints once for each part of a range.
    fn by_a_face(
        &self,
        facts: &Facts,
        cell: &Subbox,
        screen: &RoughBox,
        slopes: &RoughSlopes,
    ) -> Option<Proof> {
        let is_deep = slopes.len() == 1 || cell.cuts.len() >= DEEP * self.axes.len();
        let is_apart =
            |x: &Name| !self.constraints.is_empty() && !variables(&self.constraints).contains(x);
        let worth = |x: &Name, way| {
            is_deep || is_apart(x) || screen.is_endless(x) || screen.is_tight_on_face(x, way)
        };
        to_face(facts, self.goal, slopes, worth, &on_one_face)
    }

    /// Some range is a single point, or too thin to cut. The others may still be cut.
    fn on_face(&self, facts: &Facts, cell: &Subbox, ranges: &[Enclosure]) -> Option<BoxVerdict> {
        false_fact(facts).map(BoxVerdict::Shown).or_else(|| {
            let axis =
                cell.least_cut((0..ranges.len()).filter(|&axis| cut(&ranges[axis]).is_some()))?;
            Some(BoxVerdict::Cut(axis, cut(&ranges[axis])?))
        })
    }

    fn point(&self, facts: &Facts, centre: &[Decimal]) -> Option<RoughPoint> {
        let mut point =
            RoughPoint(self.axes.iter().cloned().zip(centre.iter().map(Into::into)).collect());
        facts
            .work
            .spend(self.constraints.iter().chain([self.goal]).map(|atom| point.price(atom)).sum())
            .then_some(())?;
        for name in variables(self.constraints.iter().chain([self.goal])) {
            if point.get(&name).is_none() {
                let value =
                    resolved(facts, &name.clone().into()).and_then(|value| point.value(&value));
                point.0.extend(value.map(|value| (name, value)));
            }
        }
        Some(point)
    }
}
