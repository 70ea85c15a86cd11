//! What is left of a claim that is undecided, and what doubles make of it. None of it is certified.

use rug::Float;

use super::context::{Trial, in_game_of, size, variables};
use super::numeric::margin::{Margin, dimension, is_bounded};
use super::numeric::rough::{RoughPoint, numeric};
use super::numeric::sample::Samples;
use super::numeric::simple::decimal_between;
use super::writing::{replaced, sides};
use super::{ASIDE, OpenBox, Search, prove};
use crate::approx::Rough;
use crate::checker::format::general::is_general;
use crate::checker::format::scaled_statement;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Signs, Statement};
use crate::checker::{Facts, Truth};

/// The most parts of a conclusion that are tried one by one.
const PARTS: usize = 6;
/// The most times that a goal is traded for a simpler one.
const REDUCTIONS: usize = 3;
/// A least gap below this part of the usual one counts as a tie.
const TIE: f64 = 1e-9;

/// The simplest goal that was not proved.
#[derive(Clone, Debug)]
pub struct Leftover {
    /// In the claim's own variables. Its hypotheses come on top of the claim's.
    pub goal: Statement,
    /// How many other parts of the conclusion were not proved either.
    pub others: usize,
    /// The bounds that the search for a counterexample added to those of the hypotheses.
    pub region: OpenBox,
    pub sampling: Sampling,
}

/// Values of the variables, to a few digits.
pub type Place = Vec<(Name, Decimal)>;

/// What some points say of a goal.
#[derive(Clone, Debug)]
pub enum Sampling {
    /// None was found that meets the hypotheses.
    NoPoint,
    /// It seems to be false here.
    Fails(Place),
    /// It says that two sides differ, and their difference takes both signs.
    Crosses,
    /// It fails at none of this many points. At the `unclear` ones, doubles cannot tell.
    Holds { points: usize, unclear: usize, tightest: Option<Tightest> },
}

/// Where the two sides of an inequality came closest.
#[derive(Clone, Debug)]
pub struct Tightest {
    pub place: Place,
    /// Their distance, unless doubles cannot tell it from 0.
    pub margin: Option<Decimal>,
    /// Whether the hypotheses bound every variable.
    pub is_bounded: bool,
}

impl Search<'_> {
    pub(super) fn leftover(&self, claim: &Statement, open: &OpenBox) -> Option<Leftover> {
        let under_claim = |part: &Statement| {
            let hypotheses = [&claim.hypotheses[..], &part.hypotheses].concat();
            in_game_of(claim, Statement { hypotheses, conclusion: part.conclusion.clone() })
        };
        let mut parts = parts(&claim.conclusion);
        if (2..=PARTS).contains(&parts.len()) {
            let unproved: Vec<_> = parts
                .iter()
                .filter(|part| !self.is_provable(&under_claim(part)))
                .cloned()
                .collect();
            // Each part may be easy, and all together too much for the budget.
            if !unproved.is_empty() {
                parts = unproved;
            }
        }
        let others = parts.len().checked_sub(1)?;
        let mut goal = parts.into_iter().min_by_key(|part| part.atoms().map(nodes).sum::<u64>())?;
        for _ in 0..REDUCTIONS {
            let Some(simpler) = self.reduced(&under_claim(&goal)) else { break };
            goal.conclusion = vec![simpler];
        }
        let whole = under_claim(&goal);
        let scaled = scaled_statement(&whole).ok()?;
        let own = variables(whole.atoms().flat_map(Atom::leaves));
        self.with_work(ASIDE, |standing| {
            let facts = standing.with(scaled.hypotheses.iter().cloned());
            let region = narrowed(&facts, open);
            Some(Leftover { goal, others, region, sampling: sampling(&facts, &scaled, &own)? })
        })
    }

    /// A simpler comparison that seems true, and from which the one atom of the conclusion is proved.
    fn reduced(&self, statement: &Statement) -> Option<Atom> {
        let [goal] = &statement.conclusion[..] else { return None };
        if statement.mentions(&Name::mu()) || is_general(statement) {
            return None;
        }
        let candidates = self.with_work(ASIDE, |standing| {
            let facts = standing.with(statement.hypotheses.iter().cloned());
            let mut candidates = simpler_goals(&facts, goal);
            candidates.retain(|simpler| !Samples::new(&facts, simpler).refute(&facts, simpler));
            candidates
        });
        candidates.into_iter().take(REDUCTIONS).find(|simpler| {
            let mut given = statement.clone();
            given.hypotheses.push(simpler.clone());
            self.is_provable(&given)
        })
    }
}

/// The atoms of a conclusion, with an equivalence as its two directions.
fn parts(conclusion: &[Atom]) -> Vec<Statement> {
    let part = |given: &[Atom], shown: &[Atom]| Statement {
        hypotheses: given.to_vec(),
        conclusion: shown.to_vec(),
    };
    let of_atom = |atom: &Atom| match atom {
        Atom::Iff(left, right) => vec![part(left, right), part(right, left)],
        _ => vec![part(&[], std::slice::from_ref(atom))],
    };
    conclusion.iter().flat_map(of_atom).collect()
}

fn nodes(atom: &Atom) -> u64 {
    atom.expressions().into_iter().map(size).sum()
}

/// The comparison that an outcome means; or a comparison with a bound in place of a variable, or
/// with its terms collected.
fn simpler_goals(facts: &Facts, goal: &Atom) -> Vec<Atom> {
    let Atom::Compare(_, relation, _) = goal else {
        return Vec::from_iter(numeric(goal).map(|(a, relation, b)| Atom::Compare(a, relation, b)));
    };
    let mut found = Vec::new();
    let unknowns = goal.expressions().into_iter().flat_map(Expr::unknowns);
    for x in unknowns.filter(Name::is_variable).map(Expr::from) {
        for (way, bound) in facts.about(&x).filter(|(_, bound)| *bound != &x) {
            let Some(Atom::Compare(a, _, b)) = sides(goal, |side| replaced(facts, side, &x, bound))
            else {
                continue;
            };
            found.push(Atom::Compare(
                a,
                if way.is_strict() { relation.weakened() } else { *relation },
                b,
            ));
        }
    }
    let samples = Samples::new(facts, goal);
    let is_tighter = |simpler: &Atom| {
        let gaps = goal.gap().zip(simpler.gap());
        gaps.is_some_and(|((old, _), (new, _))| {
            samples.signs(facts, &(old - new)).within(Signs::POSITIVE)
        })
    };
    found.retain(|simpler| {
        dimension(facts, simpler) < dimension(facts, goal) && is_tighter(simpler)
    });
    found.extend(
        prove::simplest_form(facts, goal).filter(|simpler| nodes(simpler) + 2 < nodes(goal)),
    );
    found
}

/// `region`, without the ends that the facts give too.
fn narrowed(facts: &Facts, region: &OpenBox) -> OpenBox {
    let news = |(x, [lo, hi]): &(Name, [Option<Decimal>; 2])| {
        let range = Rough::from(&facts.range(&x.clone().into()).ok()?);
        let lo = lo.clone().filter(|lo| Rough::from(lo).lo > range.lo);
        let hi = hi.clone().filter(|hi| Rough::from(hi).hi < range.hi);
        Some((x.clone(), [lo, hi]))
    };
    OpenBox(region.0.iter().filter_map(news).collect())
}

/// `facts` are the hypotheses of the statement, and `own` the variables that its author sees.
fn sampling(facts: &Facts, statement: &Statement, own: &[Name]) -> Option<Sampling> {
    let whole = Atom::Not(statement.conclusion.clone());
    let mut samples = Samples::new(facts, &whole);
    if !samples.pay(facts, &whole) {
        return None;
    }
    // An equation may only seem to hold, as where a side underflows. Then a failure says nothing.
    let clearly_meets = |point: &RoughPoint| {
        let is_met = |fact: &Atom| point.truth(fact) == Truth::True || is_definition(facts, fact);
        statement.hypotheses.iter().all(is_met)
    };
    let truth = |point: &RoughPoint| point.truth_of_all(&statement.conclusion);
    samples.0.retain(|point| truth(point) != Truth::False || clearly_meets(point));
    if samples.0.is_empty() {
        return Some(Sampling::NoPoint);
    }
    if let Some(point) = samples.0.iter().find(|point| truth(point) == Truth::False) {
        return Some(Sampling::Fails(place(facts, point, own)));
    }
    if let [Atom::Compare(a, Relation::Unequal, b)] = &statement.conclusion[..]
        && samples.signs(facts, &(a.clone() - b)) == Signs::NONZERO
    {
        return Some(Sampling::Crosses);
    }
    let points = samples.0.len();
    let unclear = samples.0.iter().filter(|point| truth(point) == Truth::Unknown).count();
    let least = match &statement.conclusion[..] {
        [goal] => Margin::least(facts, goal).map(|margin| (goal, margin)),
        _ => None,
    };
    let Some((goal, margin)) = least else {
        return Some(Sampling::Holds { points, unclear, tightest: None });
    };
    if margin.least < 0.0 && clearly_meets(&margin.point) {
        return Some(Sampling::Fails(place(facts, &margin.point, own)));
    }
    let tightest = Tightest {
        place: place(facts, &margin.point, own),
        margin: rounded(margin.least, 2).filter(|_| margin.least > TIE * margin.usual),
        is_bounded: is_bounded(facts, goal),
    };
    // The goal may be tighter where it could not be judged.
    let is_trusted = unclear == 0 || tightest.margin.is_none();
    Some(Sampling::Holds { points, unclear, tightest: is_trusted.then_some(tightest) })
}

fn is_definition(facts: &Facts, fact: &Atom) -> bool {
    match fact {
        Atom::Compare(Expr::Name(x), Relation::Equal, value) => {
            x.is_variable() && facts.meaning(x).as_ref() == Some(value)
        }
        _ => false,
    }
}

/// The variables that the claim leaves free, by the names that it gives them.
fn place(facts: &Facts, point: &RoughPoint, own: &[Name]) -> Place {
    let is_scaled = point.get(&Name::budget()).is_some();
    let value = |(name, value): &(Name, Rough)| {
        if facts.is_fixed(&name.clone().into()) || (is_scaled && *name == Name::Lambda) {
            return None;
        }
        let name = if *name == Name::budget() { Name::Lambda } else { name.clone() };
        if !own.contains(&name) {
            return None;
        }
        Some((name, rounded(value.middle(), 4)?))
    };
    point.0.iter().filter_map(value).collect()
}

/// The shortest decimal that agrees with `x` to about this many digits.
fn rounded(x: f64, digits: u32) -> Option<Decimal> {
    let slack = x.abs() / f64::from(10u32.pow(digits)) + 1e-200;
    decimal_between(&Float::with_val(64, x - slack), &Float::with_val(64, x + slack))
}
