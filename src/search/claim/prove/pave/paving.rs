//! The axes along which a box is cut, and the levels of its cuts.

use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Decimal, Expr, Function, Name};
use crate::search::claim::context::{Chain, Trial, size, variables};
use crate::search::claim::numeric::boxes::{Gradient, Subbox, survey};
use crate::search::claim::numeric::sample::is_standing;
use crate::search::claim::prove::Prover;
use crate::search::claim::prove::roots::{Narrowing, bracket, open_roots};
use crate::search::paver::{self, Decision};

/// The most cuts that lead to one box. The certificate's nesting is limited.
const LEVELS: usize = 240;
/// A paving that is still growing seldom finishes for less than this many times its next level.
const LEVELS_TO_SHRINK: u64 = 8;

pub enum BoxVerdict {
    Shown(Proof),
    Cut(usize, Decimal),
    /// The same, where the two sides of the goal are equal at the box's centre.
    CutAtTie(usize, Decimal),
}

/// A cut has the number of its axis.
type BoxDecision = Decision<Subbox, Proof, (usize, Decimal)>;

/// Adds what is known of the goal's quantities on one box, other than the fixed points.
pub type Preparation = fn(&mut Chain, &Atom) -> Option<()>;

/// How a box on which the goal may be tight is handed to calculus.
#[derive(Clone, Copy)]
pub enum Sliding {
    Never,
    /// To a face of the box, where intervals show the sign of a slope. That is cheap.
    ToFaces(Preparation),
    /// By all the methods of this prover.
    By(Prover),
}

pub struct Paving<'g> {
    pub goal: &'g Atom,
    pub axes: Vec<Name>,
    pub gradient: Option<Gradient>,
    /// The fixed points that each box has to bracket.
    pub roots: Vec<Expr>,
    /// The hypotheses that are no bounds on an axis.
    pub constraints: Vec<Atom>,
    pub sliding: Sliding,
}

impl<'g> Paving<'g> {
    pub fn new(facts: &Facts, goal: &'g Atom, sliding: Sliding) -> Option<Self> {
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

    /// By intervals on the box, with brackets of the fixed points.
    pub fn compared(&self, facts: &Facts, halvings: u32) -> Option<Proof> {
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
    pub fn run(&self, facts: &Facts, most: usize) -> Option<Proof> {
        if self.axes.is_empty() {
            return self.at_point(facts);
        }
        // The boxes of each level so far, and what one of them cost.
        let mut history = Vec::new();
        let judge = |depth, open: &[Subbox]| {
            let left = facts.work.left();
            if self.is_out_of_reach(&history, open.len(), left) {
                return Err(());
            }
            let verdicts = self.level(facts, depth, open, most).ok_or(())?;
            if self.is_tight_all_along(&verdicts) {
                return Err(());
            }
            history.push((open.len(), (left - facts.work.left()) / open.len() as u64));
            Ok(open.iter().zip(verdicts).map(|(cell, it)| self.decision(cell, it)).collect())
        };
        let paved = paver::pave(Subbox::default(), judge).ok()?;
        Some(paved.fold(|proof| proof, |(axis, at), halves| joined(&self.axes[axis], at, halves)))
    }

    /// Whether the open boxes are many, are still growing in number, and would use up the work in a
    /// few more levels. What is left of it then goes to other methods, or is saved.
    fn is_out_of_reach(&self, history: &[(usize, u64)], open: usize, work: u64) -> bool {
        let recent = &history[history.len().saturating_sub(self.axes.len() + 1)..];
        let price = recent.iter().map(|level| level.1).min().unwrap_or(0);
        open > self.few()
            && recent.iter().all(|level| level.0 < open)
            && price * open as u64 * LEVELS_TO_SHRINK > work
    }

    /// Whether the ties run through the insides of so many boxes that calculus is not tried on them.
    /// Intervals settle no box around a tie, so cutting would only follow them for ever.
    fn is_tight_all_along(&self, verdicts: &[BoxVerdict]) -> bool {
        let ties = verdicts.iter().filter(|it| matches!(it, BoxVerdict::CutAtTie(..))).count();
        verdicts.len() > self.few() && ties > self.axes.len()
    }

    /// So many boxes may surround one point.
    fn few(&self) -> usize {
        4 << self.axes.len().min(4)
    }

    fn level(
        &self,
        facts: &Facts,
        depth: usize,
        open: &[Subbox],
        most: usize,
    ) -> Option<Vec<BoxVerdict>> {
        if open.len() > most || depth >= LEVELS.min(most) || facts.work.is_spent() {
            return None;
        }
        // Sliding is dear, so it is tried only while the trouble is confined to a few boxes.
        let is_confined = open.len() <= self.few() && most > LEVELS;
        let slides = is_confined
            && depth > 0
            && depth.is_multiple_of(self.axes.len())
            && (depth / self.axes.len()).is_power_of_two();
        let verdicts = survey(facts, open, |facts, cell| self.judge(facts, cell, slides));
        verdicts.into_iter().map(Option::flatten).collect()
    }

    fn decision(&self, cell: &Subbox, verdict: BoxVerdict) -> BoxDecision {
        match verdict {
            BoxVerdict::Shown(proof) => Decision::Settled(proof),
            BoxVerdict::Cut(axis, at) | BoxVerdict::CutAtTie(axis, at) => {
                let halves = cell.halves(axis, &self.axes[axis], &at);
                Decision::Cut((axis, at), halves.into())
            }
        }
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
