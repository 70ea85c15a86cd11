//! Proves what has been forecast for a part of the window.

use std::borrow::Cow;

use super::chart::Chart;
use super::forecast::{Fate, Forecast, candidates};
use crate::checker::format::region::{PieceVerdict, Site, Standing};
use crate::checker::format::{Entries, Group, Proof};
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Statement};
use crate::checker::{self, Facts};
use crate::search::claim::context::{Chain, Tactic, Trial, coarsely, have, only, restated};
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::ordinary::is_ordinary;
use crate::search::claim::prove::{
    by_inequalities, false_fact, falsehood, is_constraint, joined, on_faces, on_faces_as_stated,
    open_roots,
};
use crate::search::claim::refute::{Guide, by_every_means};
use crate::search::claim::{logic, quantities};

/// The work of the first round on one obligation, and how much longer each round is than the last.
const FIRST_ROUND: u64 = 40_000;
const GROWTH: u64 = 5;
/// The other methods get nowhere with less work than this.
const LEAST_IN_GENERAL: u64 = 15_000;
/// How many values of the free variables get a try.
const CANDIDATES: usize = 2;

/// A standing, with a proof for each of its obligations, in the order of [`roles`](Self::roles).
#[derive(Clone, Debug, PartialEq)]
pub struct Established {
    pub standing: Standing,
    pub proofs: Vec<(Cow<'static, str>, Proof)>,
}

impl Established {
    /// The roles of a standing's obligations.
    pub fn roles(standing: &Standing) -> Vec<&'static str> {
        match standing.verdict {
            PieceVerdict::Holds if standing.is_vacuous() => vec!["vacuous"],
            PieceVerdict::Holds if standing.example.is_some() => vec!["example", "holds"],
            PieceVerdict::Holds => vec!["holds"],
            PieceVerdict::Fails => vec!["fails"],
            PieceVerdict::Undecided => Vec::new(),
        }
    }

    pub fn proof(&self, role: &str) -> Option<&Proof> {
        self.proofs.iter().find(|(other, _)| other == role).map(|(_, proof)| proof)
    }
}

/// Some points of the window, and what is needed to prove things of them.
pub struct SiteProver<'a> {
    pub chart: &'a Chart,
    /// The ranges of the axes, and the work that may be done.
    pub window: &'a Facts<'a>,
    pub site: Site<'a>,
    /// Further facts on the axes.
    pub open_ends: Vec<Atom>,
    /// How much of the work may go to methods other than subdivision.
    pub in_general: u64,
    /// Proofs that have served elsewhere.
    pub known: &'a [(Cow<'static, str>, Proof)],
}

impl SiteProver<'_> {
    /// Shows that the claim has this fate throughout. The forecasts are for some of the points.
    pub fn fate(&self, fate: &Fate, forecasts: &[&Forecast]) -> Option<Established> {
        let Self { chart, window, .. } = *self;
        let bare = Standing::bare(fate.verdict());
        let middle = forecasts[forecasts.len() / 2].point();
        if *fate == Fate::Vacuous {
            return self.establish(Standing { vacuous: Some(true), ..bare }, middle);
        }
        if *fate == Fate::Holds && chart.statement.hypotheses.is_empty() {
            return self.establish(bare, middle);
        }
        let mut tried = candidates(chart, window, fate, forecasts).take(CANDIDATES);
        tried.find_map(|(chosen, point)| {
            if window.work.is_spent() {
                return None;
            }
            let values = chart.counterexample(chart.values(window, &chosen)?);
            let standing = match fate {
                Fate::Holds => Standing { example: Some(values), ..bare.clone() },
                _ => Standing {
                    counterexample: (!values.0.is_empty()).then_some(values),
                    undefined: if let Fate::Undefined(part) = fate {
                        Some(part.clone())
                    } else {
                        None
                    },
                    ..bare.clone()
                },
            };
            self.establish(standing, &point)
        })
    }

    /// Shows the verdict that the forecasts share, with nothing on why.
    pub fn verdict(&self, forecasts: &[&Forecast]) -> Option<Established> {
        let verdict = forecasts[0].fate.verdict();
        if forecasts.iter().any(|forecast| forecast.fate.verdict() != verdict) {
            return None;
        }
        if verdict == PieceVerdict::Fails {
            return self.fate(&Fate::Fails, forecasts);
        }
        let met = forecasts.iter().find(|forecast| forecast.fate == Fate::Holds);
        self.establish(Standing::bare(verdict), met.unwrap_or(&forecasts[0]).point())
    }

    /// Whether the checker takes these proofs here.
    pub fn accepts(&self, found: &Established) -> bool {
        let is_proved = |group: &Group| {
            let (role, facts, goal) = self.sequent(group)?;
            is_accepted(&facts, goal, found.proof(role)?).then_some(())
        };
        let groups = self.groups(&found.standing);
        groups.is_some_and(|groups| groups.iter().all(|group| is_proved(group).is_some()))
    }

    /// The same with each proof as a lemma, which serves wherever the facts of these points hold.
    /// By itself a proof may fail on fewer points, if it cuts a range that they do not reach.
    pub fn as_lemmas(&self, found: &Established) -> Option<Established> {
        let mut proofs = Vec::new();
        for group in self.groups(&found.standing)?.iter().rev() {
            let (role, facts, goal) = self.sequent(group)?;
            let hypotheses = facts.atoms()[facts.restarted().atoms().len()..].to_vec();
            let of = Statement { hypotheses, conclusion: goal.to_vec() };
            let by = Box::new(found.proof(role)?.clone());
            proofs.push((
                role.to_owned().into(),
                Proof::Instance { of, by, with: Entries::default() },
            ));
        }
        Some(Established { standing: found.standing.clone(), proofs })
    }

    /// Makes `found` serve on all these points, if `next` says the same of those that lie above
    /// `cut` on this axis. What is undecided joins what is undecided.
    pub fn join(
        &self,
        found: &mut Option<Established>,
        next: Option<&Established>,
        axis: usize,
        cut: &Decimal,
    ) -> bool {
        let (found, next) = match (found, next) {
            (Some(found), Some(next)) if found.standing == next.standing => (found, next),
            (found, next) => return found.is_none() && next.is_none(),
        };
        let Some(groups) = self.groups(&found.standing) else { return false };
        // Each part of a `split` has the facts that it had. But the values must be defined on both.
        let Some(sequents) =
            groups.iter().rev().map(|it| self.sequent(it)).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let proofs = found.proofs.iter_mut().zip(&next.proofs);
        for (((_, proof), (_, more)), (_, facts, goal)) in proofs.zip(sequents) {
            if proof != more || !is_accepted(&facts, goal, proof) {
                let own = std::mem::replace(proof, Proof::Compare);
                *proof = joined(&self.chart.axes[axis], cut.clone(), vec![own, more.clone()]);
            }
        }
        true
    }

    fn groups(&self, standing: &Standing) -> Option<Vec<Group<'_>>> {
        standing.groups(&self.chart.claim, &self.site, |role| role.into()).ok()
    }

    /// The role of a group's obligation, the facts that its proof starts from, and its goal.
    fn sequent<'g>(&self, group: &'g Group) -> Option<(&'g str, Facts<'_>, &'g [Atom])> {
        let [obligation] = &group.obligations[..] else { return None };
        let mut facts = Facts::of_setting(&group.setting, self.window.work).ok()?;
        facts.extend(self.open_ends.iter().chain(&obligation.statement.hypotheses).cloned());
        Some((obligation.label.as_deref()?, facts, &obligation.statement.conclusion))
    }

    fn establish(&self, standing: Standing, point: &RoughPoint) -> Option<Established> {
        let mut proofs = Vec::new();
        // An example comes last, and is the cheaper to fail on.
        for group in self.groups(&standing)?.iter().rev() {
            let (role, facts, goal) = self.sequent(group)?;
            let mut known = self.known.iter().filter(|(other, _)| other == role);
            let known =
                known.find(|(_, proof)| facts.share(8, |facts| is_accepted(facts, goal, proof)));
            let proof = match known {
                Some((_, proof)) => proof.clone(),
                None if role == "example" => {
                    facts.share(3, |facts| self.proof(facts, goal, point, self.in_general / 3))?
                }
                None => self.proof(&facts, goal, point, self.in_general)?,
            };
            proofs.push((role.to_owned().into(), proof));
        }
        Some(Established { standing, proofs })
    }

    /// Searches in rounds of growing length: in each by subdivision, and then by every means.
    fn proof(
        &self,
        facts: &Facts,
        goal: &[Atom],
        point: &RoughPoint,
        in_general: u64,
    ) -> Option<Proof> {
        let guided = |facts: &Facts, show: Tactic| {
            let guide = Guide { point, show };
            if goal == [falsehood()] {
                return self.absurdity(facts, guide);
            }
            let mut chain = Chain::new(facts);
            guide.affirm(&mut chain, goal)?;
            Some(chain.close(goal, Proof::Compare))
        };
        let generally = |facts: &Facts| {
            let proof = (facts.all_but(3, |facts| guided(facts, &by_any_method)))
                .or_else(|| logic::formula(facts, goal))?;
            with_spare_work(facts, |facts| is_accepted(facts, goal, &proof)).then_some(proof)
        };
        let mut allowed = if in_general < LEAST_IN_GENERAL {
            0
        } else {
            in_general.min(facts.work.left() / 8 * 7)
        };
        let mut units = FIRST_ROUND;
        let mut may_subdivide = true;
        while !facts.work.is_spent() && (may_subdivide || allowed > 0) {
            if may_subdivide {
                let for_boxes = facts.work.left().saturating_sub(allowed);
                let share = if allowed == 0 { for_boxes } else { (4 * units).min(for_boxes) };
                let found = facts.within(share, |facts| {
                    let found = guided(facts, &by_subdivision);
                    // More work helps only a search that ran out of it.
                    may_subdivide = share < for_boxes && facts.work.left() < share / 2;
                    found
                });
                if found.is_some() {
                    return found;
                }
            }
            let share = if 3 * units >= allowed { allowed } else { units };
            if let Some(proof) = (share > 0).then(|| facts.within(share, generally)).flatten() {
                return Some(proof);
            }
            allowed -= share;
            units *= GROWTH;
        }
        None
    }

    /// Shows any goal, by denying a hypothesis that has no free variable.
    fn absurdity(&self, facts: &Facts, guide: Guide) -> Option<Proof> {
        if let Some(proof) = false_fact(facts) {
            return Some(proof);
        }
        let is_definition = |atom: &Atom| matches!(atom, Atom::Compare(Expr::Name(x), Relation::Equal, _) if !self.chart.axes.contains(x));
        let mut doubted = self.chart.statement.hypotheses.clone();
        doubted.retain(|atom| !is_definition(atom));
        let mut chain = Chain::new(&only(facts, |fact| !doubted.contains(fact)));
        doubted.retain(|atom| self.chart.is_pinned_atom(atom));
        guide.deny(&mut chain, &doubted)?;
        let lemmas = chain.into_lemmas();
        let facts = facts.with(lemmas.iter().flat_map(|lemma| lemma.that.0.clone()));
        Some(have(lemmas, false_fact(&facts)?))
    }
}

/// Shows a comparison by intervals on boxes, which is cheap also when it fails.
fn by_subdivision(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let ordinary = |facts: &Facts, goal: &Atom| {
        let mut chain = Chain::new(facts);
        if !open_roots(facts, [goal]).is_empty() {
            place_threshold(&mut chain);
        }
        chain.conclude(goal, &|facts, goal| {
            by_inequalities(facts, goal, &on_faces_as_stated, &on_faces_as_stated)
        })
    };
    if is_ordinary(goal) {
        ordinary(facts, goal)
    } else {
        quantities::on_box(facts, goal, &ordinary)
    }
}

/// Where the range of λ ends at L, adds that it does. The theorems on the fixed points need it.
fn place_threshold(chain: &mut Chain) {
    let (lambda, threshold) = (Expr::from(Name::Lambda), Expr::from(Name::L));
    let rows = [(Relation::Less, "ends_above"), (Relation::Greater, "ends_below")];
    for (way, row) in rows {
        let ends = chain.facts.about(&lambda).filter(|(stated, _)| *stated == way);
        let ends: Vec<_> = ends.map(|(_, end)| Atom::compare(&lambda, way, end)).collect();
        let placed = Atom::compare(&lambda, way, &threshold);
        let is_placed = |end: &Atom| {
            chain.show(&placed, &|facts, goal| facts.accept(goal, restated(end))).is_some()
        };
        if ends.iter().filter(|end| end.expressions()[1] != &0.into()).any(is_placed) {
            chain.cite(row, &[], &|_, _| None);
        }
    }
}

fn by_any_method(facts: &Facts, goal: &Atom) -> Option<Proof> {
    let has_constraint = facts.atoms().iter().any(|fact| is_constraint(facts, fact));
    let by_boxes = |facts: &Facts| by_inequalities(facts, goal, &on_faces, &on_faces);
    ((is_ordinary(goal) && has_constraint).then(|| facts.share(3, by_boxes)).flatten())
        .or_else(|| by_every_means(facts, goal))
}

fn is_accepted(facts: &Facts, goal: &[Atom], proof: &Proof) -> bool {
    let has_range = goal.iter().flat_map(Atom::expressions).any(|side| !facts.is_fixed(side));
    let check = |facts: &Facts| checker::prove(facts, goal, proof).is_ok();
    if has_range { coarsely(facts, goal, check) } else { check(facts) }
}

/// Runs `job` on as much work as any search has had, and then pays for it.
fn with_spare_work<T>(facts: &Facts, job: impl FnOnce(&Facts) -> T) -> T {
    const SPARE: u64 = 20_000_000;
    let work = checker::Work::limited(facts.work.effort, SPARE);
    let result = job(&facts.metered_by(&work));
    facts.work.spend(SPARE - work.left());
    result
}
