//! Proves what has been forecast for a part of the window.

use std::borrow::Cow;

use super::chart::Chart;
use super::forecast::{Fate, Forecast, candidates};
use super::methods::{ProofMethods, as_lemma, happens_to_serve, is_accepted};
use crate::checker::Facts;
use crate::checker::format::region::{PieceVerdict, Site, Standing};
use crate::checker::format::{Group, Proof};
use crate::checker::language::{Atom, Decimal};
use crate::search::claim::context::Trial;
use crate::search::claim::numeric::rough::RoughPoint;
use crate::search::claim::prove::joined;

/// How many values of the free variables get a try.
const CANDIDATES: usize = 3;

/// A standing, with a proof for each of its obligations, in the order of [`roles`](Self::roles).
#[derive(Clone, Debug, PartialEq)]
pub struct Established {
    pub standing: Standing,
    pub proofs: Vec<(Cow<'static, str>, Proof)>,
}

impl Standing {
    /// The verdict, and nothing more.
    pub fn bare(verdict: PieceVerdict) -> Self {
        Self { verdict, vacuous: None, example: None, counterexample: None, undefined: None }
    }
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

impl<'a> SiteProver<'a> {
    /// With subdivision alone.
    pub fn new(chart: &'a Chart, window: &'a Facts<'a>, site: Site<'a>) -> Self {
        Self { chart, window, site, open_ends: Vec::new(), in_general: 0, known: &[] }
    }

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
        let here = window.with(self.ranges());
        let mut tried = candidates(chart, window, fate, forecasts).take(CANDIDATES);
        tried.find_map(|(chosen, point)| {
            if window.work.is_spent() {
                return None;
            }
            let values = chart.counterexample(chart.values(&here, &chosen)?);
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
        self.passes(found, is_accepted)
    }

    /// The same for proofs that were made for other points.
    pub fn happens_to_accept(&self, found: &Established) -> bool {
        self.passes(found, happens_to_serve)
    }

    fn passes(&self, found: &Established, test: fn(&Facts, &[Atom], &Proof) -> bool) -> bool {
        let is_proved = |group: &Group| {
            let (role, facts, goal) = self.sequent(group)?;
            test(&facts, goal, found.proof(role)?).then_some(())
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
            let lemma = as_lemma(&facts, goal, found.proof(role)?.clone());
            proofs.push((role.to_owned().into(), lemma));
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
            if proof != more || !happens_to_serve(&facts, goal, proof) {
                let own = std::mem::replace(proof, Proof::Compare);
                *proof = joined(&self.chart.axes[axis], cut.clone(), vec![own, more.clone()]);
            }
        }
        true
    }

    /// The facts on the axes.
    fn ranges(&self) -> Vec<Atom> {
        let bindings = self.chart.axes.iter().zip(&self.site.bindings);
        bindings.flat_map(|(x, (_, value))| value.atoms(x)).collect()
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
        let methods = ProofMethods { chart: self.chart, point, in_general: self.in_general };
        // An example comes last, and is the cheaper to fail on.
        for group in self.groups(&standing)?.iter().rev() {
            let (role, facts, goal) = self.sequent(group)?;
            let mut known = self.known.iter().filter(|(other, _)| other == role);
            let known = known
                .find(|(_, proof)| facts.share(8, |facts| happens_to_serve(facts, goal, proof)));
            let proof = match known {
                Some((_, proof)) => proof.clone(),
                None if role == "example" => {
                    let methods = ProofMethods { in_general: self.in_general / 3, ..methods };
                    facts.share(3, |facts| methods.proof(facts, goal))?
                }
                None => methods.proof(&facts, goal)?,
            };
            proofs.push((role.to_owned().into(), proof));
        }
        Some(Established { standing, proofs })
    }
}
