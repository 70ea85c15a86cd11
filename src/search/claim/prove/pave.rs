//! Subdivision: cuts the box until intervals or the mean value form settle each part.
//!
//! A part on which the goal may be tight never yields to that, and is handed to calculus.

use super::basic::through;
use super::faces::to_face;
use super::roots::{Narrowing, bracket, open_roots};
use super::screen::RoughBox;
use super::{Prover, false_fact, plain};
use crate::checker::format::{Format, Proof};
use crate::checker::interval::Enclosure;
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Relation, Signs};
use crate::checker::{Facts, Truth};
use crate::search::claim::algebra::Factors;
use crate::search::claim::context::{Chain, Trial, restated, size, variables};
use crate::search::claim::numeric::boxes::{Gradient, Subbox, cut, survey};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::numeric::sample::{Samples, is_standing};
use crate::search::claim::writing::{resolved, sides};
use crate::search::paver::{self, Decision};

/// The most cuts that lead to one box. The certificate's nesting is limited.
const LEVELS: usize = 240;
/// After this many cuts for each axis, a box slides to a face wherever it can.
const DEEP: usize = 4;

enum BoxVerdict {
    Shown(Proof),
    Cut(usize, Decimal),
}

/// A cut has the number of its axis.
type BoxDecision = Decision<Subbox, Proof, (usize, Decimal)>;

/// Adds what is known of the goal's quantities on one box, other than the fixed points.
pub type Preparation = fn(&mut Chain, &Atom) -> Option<()>;

/// How a box on which the goal may be tight is handed to calculus.
#[derive(Clone, Copy)]
enum Sliding {
    Never,
    /// To a face of the box, where intervals show the sign of a slope. That is cheap.
    ToFaces(Preparation),
    /// By all the methods of this prover.
    By(Prover),
}

struct Paving<'g> {
    goal: &'g Atom,
    axes: Vec<Name>,
    gradient: Option<Gradient>,
    /// The fixed points that each box has to bracket.
    roots: Vec<Expr>,
    /// The hypotheses that are no bounds on an axis.
    constraints: Vec<Atom>,
    sliding: Sliding,
}

impl Prover {
    /// Subdivision, for as long as the work lasts.
    pub(super) fn pave(self, facts: &Facts, goal: &Atom) -> Option<Proof> {
        Paving::new(facts, goal, Sliding::By(self))?.run(facts, usize::MAX)
    }
}

/// Linear algebra or a few boxes, which is all that most bounded goals need.
pub fn on_box(facts: &Facts, goal: &Atom) -> Option<Proof> {
    plain(facts, goal).or_else(|| subdivide(facts, goal, 16))
}

/// Subdivision alone, for as long as no more than `most` boxes are open.
pub fn subdivide(facts: &Facts, goal: &Atom, most: usize) -> Option<Proof> {
    if goal.gap()?.1 == Relation::Equal {
        return None;
    }
    Paving::new(facts, goal, Sliding::Never)?.run(facts, most)
}

/// Subdivision and slopes alone, with the hypotheses solved for their variables first.
pub fn on_faces(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let mut chain = Chain::new(facts);
    Prover::new(Format::First).isolate(&mut chain);
    chain.conclude(goal, &on_faces_as_stated)
}

/// The same with the facts as they are. Variables that move together are written in terms of one.
pub fn on_faces_as_stated(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let is_tied = |x: &Name| facts.meaning(x).is_some_and(|value| !facts.is_fixed(&value));
    if !variables([goal]).iter().any(is_tied) || !open_roots(facts, [goal]).is_empty() {
        return by_faces(facts, goal);
    }
    let simple = |side: &Expr| {
        let side = resolved(facts, side)?;
        Some(Factors::new(facts).tidied(&side).unwrap_or(side))
    };
    let untied = sides(goal, simple)?;
    (facts.all_but(4, |facts| through(facts, goal, &untied, restated(&untied), &by_faces)))
        .or_else(|| by_faces(facts, goal))
}

fn by_faces(facts: &Facts, goal: &Atom) -> Option<Proof> {
    by_prepared_boxes(facts, goal, |_, _| Some(()))
}

/// The same, with more facts on each box.
pub fn by_prepared_boxes(facts: &Facts, goal: &Atom, prepare: Preparation) -> Option<Proof> {
    if goal.gap()?.1 == Relation::Equal {
        return None;
    }
    Paving::new(facts, goal, Sliding::ToFaces(prepare))?.run(facts, usize::MAX)
}

/// On a face the goal may be a tie.
fn on_one_face(facts: &Facts, goal: &Atom) -> Option<Proof> {
    match facts.truth(goal) {
        Truth::True => Some(Proof::Compare),
        Truth::False => None,
        Truth::Unknown => by_faces(facts, goal),
    }
}

impl<'g> Paving<'g> {
    fn new(facts: &Facts, goal: &'g Atom, sliding: Sliding) -> Option<Self> {
        let is_bound = |fact: &Atom| {
            let sides = fact.expressions();
            sides.iter().any(|side| facts.is_fixed(side))
                && sides.iter().any(|side| matches!(side, Expr::Name(x) if x.is_variable()))
        };
        let stated = facts.atoms().iter().filter(|fact| !is_standing(fact) && !is_bound(fact));
        let mut constraints: Vec<_> =
            stated.filter(|fact| matches!(fact, Atom::Compare(..))).cloned().collect();
        let mut names = variables([goal]);
        if !names.is_empty() {
            let is_linked = |fact: &Atom, names: &[Name]| {
                variables([fact]).iter().any(|x| names.binary_search(x).is_ok())
            };
            let price = constraints.iter().flat_map(Atom::expressions).map(size).sum::<u64>() / 8;
            loop {
                facts.work.spend(price).then_some(())?;
                let linked = variables(
                    constraints.iter().filter(|fact| is_linked(fact, &names)).chain([goal]),
                );
                if linked == names {
                    break;
                }
                names = linked;
            }
            constraints.retain(|fact| is_linked(fact, &names));
        }
        let mut axes: Vec<_> = variables(constraints.iter().chain([goal]))
            .into_iter()
            .filter(|x| facts.meaning(x).is_none())
            .collect();
        // Where only their ratio matters, p and q make one axis.
        let has = |names: &[Name]| {
            let mut sides = constraints.iter().chain([goal]).flat_map(Atom::expressions);
            sides.any(|side| {
                side.any(&mut |part| {
                    matches!(part, Expr::Name(x) if names.contains(x))
                        || matches!(part, Expr::Apply(Function::Phi, _))
                })
            })
        };
        if axes.starts_with(&[Name::P, Name::Q])
            && !has(&[Name::P, Name::Q])
            && facts.about(&Name::R.into()).next().is_some()
        {
            axes.splice(..2, [Name::R]);
        }
        let gradient =
            Gradient::new(facts, &goal.gap()?.0, &axes).filter(|_| !axes.contains(&Name::R));
        Some(Self { goal, axes, gradient, roots: open_roots(facts, [goal]), constraints, sliding })
    }

    /// With every variable fixed, only the brackets of the fixed points can be narrowed.
    fn at_point(&self, facts: &Facts) -> Option<Proof> {
        let tries = if matches!(self.sliding, Sliding::ToFaces(_)) { 1 } else { usize::MAX };
        let halvings = [8, 24, 64, 200, 600].into_iter().filter(|_| !self.roots.is_empty());
        halvings.take(tries).find_map(|halvings| self.compared(facts, halvings))
    }

    fn compared(&self, facts: &Facts, halvings: u32) -> Option<Proof> {
        let narrowings: &[_] = match self.sliding {
            Sliding::ToFaces(_) if !self.roots.is_empty() => {
                &[Narrowing::Secants, Narrowing::Tightly]
            }
            _ => &[Narrowing::Halvings(halvings)],
        };
        for narrowing in narrowings {
            let mut chain = Chain::new(facts);
            if let Sliding::ToFaces(prepare) = self.sliding {
                prepare(&mut chain, self.goal)?;
            }
            self.roots.iter().try_for_each(|root| bracket(&mut chain, root, *narrowing))?;
            let bits = facts.bits(std::slice::from_ref(self.goal)).max(2 * halvings + 64);
            let (gap, relation) = self.goal.gap()?;
            if chain.facts.enclose(&gap, bits).ok()?.signs().within(relation.signs()) {
                return Some(chain.close(&[], Proof::Compare));
            }
        }
        None
    }

    /// Works through the boxes level by level, with at most `most` of them open at once.
    fn run(&self, facts: &Facts, most: usize) -> Option<Proof> {
        if self.axes.is_empty() {
            return self.at_point(facts);
        }
        let judge = |depth, open: &[Subbox]| self.level(facts, depth, open, most).ok_or(());
        let paved = paver::pave(Subbox::default(), judge).ok()?;
        Some(paved.fold(|proof| proof, |(axis, at), halves| joined(&self.axes[axis], at, halves)))
    }

    fn level(
        &self,
        facts: &Facts,
        depth: usize,
        open: &[Subbox],
        most: usize,
    ) -> Option<Vec<BoxDecision>> {
        if open.len() > most || depth >= LEVELS.min(most) || facts.work.is_spent() {
            return None;
        }
        // Sliding is dear, so it is tried only while the trouble is confined to a few boxes.
        let is_confined = open.len() <= 4 << self.axes.len().min(4) && most > LEVELS;
        let slides = is_confined
            && depth > 0
            && depth.is_multiple_of(self.axes.len())
            && (depth / self.axes.len()).is_power_of_two();
        let verdicts = survey(facts, open, |facts, cell| self.judge(facts, cell, slides));
        let decide = |(cell, verdict): (&Subbox, Option<Option<_>>)| match verdict?? {
            BoxVerdict::Shown(proof) => Some(Decision::Settled(proof)),
            BoxVerdict::Cut(axis, at) => {
                let halves = cell.halves(axis, &self.axes[axis], &at);
                Some(Decision::Cut((axis, at), halves.into()))
            }
        };
        open.iter().zip(verdicts).map(decide).collect()
    }

    /// `None` if the goal fails in this box, or the box cannot be cut.
    fn judge(&self, facts: &Facts, cell: &Subbox, slides: bool) -> Option<BoxVerdict> {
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
        let by_mean_value = || {
            let (bound, centre) = gradient?.bound(facts, &centre, bits)?;
            let is_defined = |side| facts.enclose(side, bits).is_ok();
            (bound.signs() == Signs::POSITIVE
                && self.goal.expressions().into_iter().all(is_defined))
            .then_some(Proof::MeanValue(centre))
        };

        let axis = if let Some(screen) = &screen {
            let slopes = gradient.map_or(Vec::new(), |it| screen.slopes(facts, it.slopes()));
            let may_serve = gradient.is_some() && screen.may_use_mean_value(&point, &slopes);
            // A slide costs several boxes, so it has to end a tie, an endless range or a long run
            // of cuts.
            let is_deep = slopes.len() == 1 || cell.cuts.len() >= DEEP * self.axes.len();
            // It also spares doing the work on the constraints once for each part of a range.
            let is_apart = |x: &Name| {
                !self.constraints.is_empty() && !variables(&self.constraints).contains(x)
            };
            let worth = |x: &Name, way| {
                is_deep || is_apart(x) || screen.is_endless(x) || screen.is_tight_on_face(x, way)
            };
            let proof = (may_serve.then(by_mean_value).flatten())
                .or_else(|| to_face(facts, self.goal, &slopes, worth, &on_one_face));
            if let Some(proof) = proof {
                return Some(BoxVerdict::Shown(proof));
            }
            let widest = |atom: &Atom| screen.widest(facts, &atom.gap()?.0, &self.axes);
            // Where the goal fails in a part of the box, a constraint has to cut that part off.
            let binding = screen.open_constraint(&self.constraints);
            let binding = binding.filter(|_| fails || screen.dips(&slopes));
            let chosen = match binding {
                Some(constraint) if fails || cell.cuts.len() % 2 == 0 => widest(constraint),
                Some(_) => widest(self.goal),
                None => screen.loosest(&slopes).or_else(|| widest(self.goal)),
            };
            chosen.and_then(|x| self.axes.iter().position(|axis| axis == x))
        } else {
            let by_sliding = || {
                let Sliding::By(prover) = self.sliding else { return None };
                facts.share(2, |facts| {
                    prover.slide(facts, self.goal, &Samples::new(facts, self.goal))
                })
            };
            if let Some(proof) = by_mean_value().or_else(|| slides.then(by_sliding)?) {
                return Some(BoxVerdict::Shown(proof));
            }
            // The slopes may mislead, so every fourth cut goes to the axis that has had the fewest.
            let gradient = gradient.filter(|_| cell.cuts.len() % 4 != 3);
            gradient.and_then(|gradient| gradient.steepest(facts, &ranges))
        };
        let axis = axis.or_else(|| cell.least_cut(0..ranges.len()))?;
        Some(BoxVerdict::Cut(axis, centre[axis].clone()))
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

/// The proof for both sides of a cut. Cuts along one variable share a step.
pub fn joined(x: &Name, cut: Decimal, halves: Vec<Proof>) -> Proof {
    let (term, mut at, mut parts) = (Expr::from(x.clone()), Vec::new(), Vec::new());
    for (half, cut) in halves.into_iter().zip([Some(cut), None]) {
        match half {
            Proof::Split { term: same, at: cuts, parts: proofs } if same == term => {
                at.extend(cuts);
                parts.extend(proofs);
            }
            proof => parts.push(proof),
        }
        at.extend(cut);
    }
    Proof::Split { term, at, parts }
}
