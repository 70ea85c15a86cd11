//! What seems to become of a claim at one point of the window. It tells the search what to prove,
//! and where an edge lies.
//!
//! - `reading`: how well atoms hold, in doubles.
//! - `weakest`: the worst values of the free variables.
//! - `values`: such values as formulas, which may serve on a whole box.

mod reading;
mod values;
mod weakest;

pub use values::candidates;

use self::reading::seems_undefined;
use self::weakest::{Descent, Probe};
use super::chart::Chart;
use crate::checker::format::Value;
use crate::checker::format::region::PieceVerdict;
use crate::checker::interval::Undefined;
use crate::checker::language::{Atom, Expr, Quantity, Relation};
use crate::checker::{Facts, Truth, Work};
use crate::search::claim::context::{Chain, Trial, parts};
use crate::search::claim::logic::truth_of_all;
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::prove::{Narrowing, cite_for, open_roots, rootless};
use crate::search::claim::refute::{add_missing, add_values};

/// The work for settling what doubles cannot, as a number of powers.
const CONFIRMING: u64 = 3_000;

/// A numeral that calls for a higher precision than this is too much for doubles.
const LONG_BITS: u32 = 160;

/// The ways in which a claim can stand at a point. Each gets pieces of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    Holds,
    Vacuous,
    Fails,
    /// It fails, and this part of its conclusion is undefined.
    Undefined(Expr),
}

impl Fate {
    pub fn verdict(&self) -> PieceVerdict {
        match self {
            Self::Holds | Self::Vacuous => PieceVerdict::Holds,
            Self::Fails | Self::Undefined(_) => PieceVerdict::Fails,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Forecast {
    pub fate: Fate,
    /// Whether the fate rests on a tie that the checker's arithmetic could not settle.
    pub is_blind: bool,
    /// The values of the axes.
    origin: RoughPoint,
    weakest: Probe,
    /// Plain choices of the free variables that meet the hypotheses, and at which the claim fails if
    /// it does anywhere.
    examples: Vec<Probe>,
}

impl Forecast {
    /// In doubles, where the axes have these values.
    pub fn rough(chart: &Chart, window: &Facts, at: &[Expr]) -> Self {
        let values = at.iter().map(|value| RoughPoint::default().value(value));
        let values = values.map(|value| value.unwrap_or(crate::approx::Rough::ANYTHING));
        let origin = RoughPoint(chart.axes.iter().cloned().zip(values).collect());
        let descent = Descent { chart, work: window.work, origin };
        let (weakest, mut examples) = descent.run();
        let fate = if !weakest.hypotheses.holds {
            Fate::Vacuous
        } else if weakest.conclusion.holds {
            Fate::Holds
        } else {
            failure(chart, window, |part| weakest.point.value(part).is_none_or(seems_undefined))
        };
        if examples.is_empty() {
            examples.push(weakest.clone());
        }
        Self { fate, is_blind: false, origin: descent.origin, weakest, examples }
    }

    /// The same, with what doubles cannot tell left to the checker's arithmetic.
    pub fn exact(chart: &Chart, window: &Facts, at: &[Expr]) -> Self {
        let mut forecast = Self::rough(chart, window, at);
        let Probe { hypotheses, conclusion, .. } = forecast.weakest;
        // Doubles take a number that is very near a whole one for that, as an exponent.
        let bits =
            window.bits(&Vec::from_iter(at.iter().map(|x| Atom::compare(x, Relation::Equal, 0))));
        let is_long = bits > LONG_BITS;
        let is_sure = hypotheses.is_sure && conclusion.is_sure;
        if !is_sure || (is_long && chart.freedom() == 0) {
            let units = CONFIRMING * Work::price(bits);
            match window.within(units, |window| forecast.confirmed(chart, window, at)) {
                Some(fate) => forecast.fate = fate,
                None => forecast.is_blind = !is_sure,
            }
        }
        forecast
    }

    /// The values of all the variables where the claim does worst.
    pub fn point(&self) -> &RoughPoint {
        &self.weakest.point
    }

    /// The values of the free variables there, as formulas.
    pub fn weakest_values(&self, chart: &Chart) -> Vec<Expr> {
        values::formulas(chart, &self.weakest, values::Rounding::Relative(17))
    }

    /// What comparing finds where the claim does worst.
    fn confirmed(&self, chart: &Chart, window: &Facts, at: &[Expr]) -> Option<Fate> {
        let mut facts = window.restarted();
        for (axis, value) in chart.axes.iter().zip(at) {
            facts.bind(axis, &Value::Exactly(value.clone())).ok()?;
        }
        if truth_of_all(&facts, &chart.on_axes) == Truth::False {
            return Some(Fate::Vacuous);
        }
        let mut chain = Chain::new(&facts);
        for (x, value) in chart.values_as_written(&self.weakest_values(chart))? {
            match self.truth(&mut chain, &[Atom::compare(&value, Relation::Equal, &value)]) {
                Truth::True => chain.facts.extend([Atom::compare(x, Relation::Equal, value)]),
                Truth::False if chart.freedom() == 0 => return Some(Fate::Vacuous),
                _ => return None,
            }
        }
        match self.truth(&mut chain, &chart.statement.hypotheses) {
            Truth::True => {}
            // Other values of the free variables may still meet them.
            Truth::False if chart.freedom() == 0 => return Some(Fate::Vacuous),
            _ => return None,
        }
        match self.truth(&mut chain, &chart.statement.conclusion) {
            Truth::True => Some(Fate::Holds),
            Truth::False => Some(failure(chart, window, |part| {
                let is_missing = Atom::Not(vec![Atom::compare(part, Relation::Equal, part)]);
                matches!(chain.facts.range(part), Err(Undefined::Certainly(_)))
                    || chain.facts.atoms().contains(&is_missing)
            })),
            Truth::Unknown => None,
        }
    }

    /// Adds what the game says at a point, and compares.
    fn truth(&self, chain: &mut Chain, atoms: &[Atom]) -> Truth {
        let has_roots = self.point().value(&Quantity::SMinus.into()).is_some_and(|s| s.defined);
        for leaf in atoms.iter().flat_map(Atom::leaves) {
            if let Atom::Is(subject, _) | Atom::IsNot(subject, _) = leaf {
                subject.words().iter().find_map(|word| cite_for(chain, &Atom::Is(*subject, *word)));
            }
        }
        if !open_roots(&chain.facts, atoms).is_empty() && !has_roots {
            rootless(chain);
        }
        add_values(chain, atoms, Narrowing::Secants);
        let mut missing = Vec::new();
        for part in parts(&chain.facts, atoms.iter().flat_map(Atom::expressions)) {
            missing.extend(add_missing(chain, self.point(), part).map(|_| part));
        }
        // A comparison of something that does not exist is false.
        for leaf in atoms.iter().flat_map(Atom::leaves) {
            if leaf.expressions().iter().any(|side| side.any(&mut |part| missing.contains(&part))) {
                chain.facts.extend([Atom::Not(vec![leaf.clone()])]);
            }
        }
        truth_of_all(&chain.facts, atoms)
    }
}

/// How a claim fails, given which parts are undefined there. A part counts only if no choice of the
/// free variables could mend it.
fn failure(chart: &Chart, window: &Facts, is_undefined: impl Fn(&Expr) -> bool) -> Fate {
    let parts = parts(window, chart.statement.conclusion.iter().flat_map(Atom::expressions));
    let undefined = parts.into_iter().find(|part| chart.is_pinned(part) && is_undefined(part));
    undefined.map_or(Fate::Fails, |part| Fate::Undefined(part.clone()))
}
