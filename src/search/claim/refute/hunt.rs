//! Counterexamples that are not simple: subdivides, discards the boxes where the claim holds, and
//! follows the weakest.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rug::Float;

use super::scaling::{chosen_variables, with_scaled_lambda};
use super::shorten::shortened;
use super::witness::{Witness, closed_form, is_suspect, witness};
use crate::approx::Rough;
use crate::checker::interval::Enclosure;
use crate::checker::language::{Atom, Decimal, Expr, Name, Relation, Signs, Statement};
use crate::checker::{Facts, Truth};
use crate::search::claim::algebra::zeros;
use crate::search::claim::context::{Trial, size};
use crate::search::claim::numeric::boxes::{Gradient, Subbox, cut, survey};
use crate::search::claim::numeric::rough::{RoughPoint, numeric};
use crate::search::claim::numeric::simple::{decimal_below, fraction_between};
use crate::search::claim::writing::{filled, resolved};

/// The work that pays for following one more box.
const WORK_PER_BOX: u64 = 8_000;

/// The least and the greatest value of each variable, or `None` where there is no bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenBox(pub Vec<(Name, [Option<Decimal>; 2])>);

struct Hunt<'s> {
    statement: &'s Statement,
    names: Vec<Name>,
    /// The value of each of `names` in terms of the axes.
    values: Vec<Expr>,
    axes: Vec<Name>,
    /// Each atom of the statement that is not compound, at any depth, in terms of the axes.
    comparisons: HashMap<&'s Atom, Comparison>,
    /// What it costs to cut a box and to find the rough values in it.
    price: u64,
}

struct Comparison {
    difference: Expr,
    relation: Relation,
    gradient: Option<Gradient>,
}

/// A box in which the claim may fail.
struct Lead {
    /// How well the claim does at the centre.
    margin: Float,
    ranges: Vec<Enclosure>,
    halves: Vec<Subbox>,
    suspects: Vec<Vec<Expr>>,
}

pub fn hunt(
    standing: &Facts,
    statement: &Statement,
    stop: &AtomicBool,
) -> Result<Witness, OpenBox> {
    let facts = with_definitions(standing, statement);
    let names = chosen_variables(statement);
    let axes: Vec<_> = names.iter().filter(|x| facts.meaning(x).is_none()).cloned().collect();
    let comparison = |atom| {
        let (a, relation, b) = numeric(atom).unwrap_or((0.into(), Relation::Equal, 0.into()));
        let difference = resolved(&facts, &(a - b))?;
        let gradient = Gradient::new(&facts, &difference, &axes);
        Some((atom, Comparison { difference, relation, gradient }))
    };
    // No comparison says the same as an outcome of the general game, so only doubles tell of one.
    let leaves = statement.atoms().flat_map(Atom::leaves);
    let comparisons = leaves.filter(|leaf| !leaf.is_general_outcome()).map(comparison).collect();
    let values: Option<Vec<_>> =
        names.iter().map(|x| resolved(&facts, &x.clone().into())).collect();
    let (Some(comparisons), Some(values)) = (comparisons, values) else {
        return Err(OpenBox::default());
    };
    let price = values.iter().map(size).sum::<u64>() * (8 + axes.len() as u64) / 32;
    let hunt = Hunt { statement, names, values, axes, comparisons, price };

    let width = (standing.work.left() / WORK_PER_BOX).clamp(4, 4096) as usize;
    let (mut open, mut region, mut is_whole) = (vec![Subbox::default()], OpenBox::default(), true);
    let mut tried = std::collections::BTreeSet::new();
    while !open.is_empty() && !standing.work.is_spent() && !stop.load(Relaxed) {
        let judge = |facts: &Facts, cell: &Subbox| {
            let lead = hunt.lead(facts, cell);
            (lead.is_some() || !facts.work.is_spent()).then_some(lead)
        };
        let judged: Vec<_> =
            survey(&facts, &open, judge).into_iter().map(Option::flatten).collect();
        // A box that the work did not suffice for is lost, but has not been discarded.
        is_whole &= judged.iter().all(Option::is_some);
        let mut leads: Vec<_> = judged.into_iter().flatten().flatten().collect();
        if is_whole && !leads.is_empty() {
            region = hunt.hull(&leads);
            is_whole = leads.len() <= width;
        }
        leads.sort_by(|a, b| a.margin.total_cmp(&b.margin));
        leads.truncate(width);
        for point in leads
            .iter()
            .flat_map(|lead| &lead.suspects)
            .filter(|point| tried.insert(Vec::clone(point)))
        {
            if let Some(found) = hunt.refute(standing, point) {
                let refute = |point: &[Expr]| hunt.refute(standing, point);
                return Ok(shortened(standing, point.clone(), &refute).unwrap_or(found));
            }
        }
        open = leads.into_iter().flat_map(|lead| lead.halves).collect();
    }
    Err(region)
}

fn least(a: Float, b: Float) -> Float {
    a.min(&b)
}

/// The hypotheses, with each equation solved for a variable: no box would ever land on one.
fn with_definitions<'a>(standing: &Facts<'a>, statement: &Statement) -> Facts<'a> {
    let mut facts = standing.with(statement.hypotheses.iter().cloned());
    for (gap, _) in
        statement.hypotheses.iter().filter_map(Atom::gap).filter(|gap| gap.1 == Relation::Equal)
    {
        if !facts.work.read(&gap) {
            break;
        }
        let free = facts
            .reached_from(&gap)
            .into_iter()
            .filter(|x| x.is_variable() && facts.meaning(x).is_none());
        let solved = free.rev().find_map(|x| {
            Some(Atom::compare(x.clone(), Relation::Equal, zeros(&facts, &gap, &x).first()?))
        });
        facts.extend(solved);
    }
    facts
}

impl Hunt<'_> {
    fn lead(&self, facts: &Facts, cell: &Subbox) -> Option<Lead> {
        facts.work.spend(self.price).then_some(())?;
        let bits = facts.bits(&self.statement.conclusion);
        let ranges = self
            .axes
            .iter()
            .map(|x| facts.enclose(&x.clone().into(), bits).ok())
            .collect::<Option<Vec<_>>>()?;
        let cuts: Vec<_> = ranges.iter().map(cut).collect();
        let centre: Vec<_> = (cuts.iter().zip(&ranges))
            .map(|(cut, range)| cut.clone().or_else(|| decimal_below(range.lo(), bits / 3)))
            .collect::<Option<_>>()?;
        let whole = self.point(ranges.iter().map(Into::into).collect());
        is_suspect(facts, self.statement, &whole).then_some(())?;

        let Statement { hypotheses, conclusion } = self.statement;
        let is_excluded = |atom| self.truth(facts, atom, None, bits) == Truth::False;
        let is_open = |atom: &&Atom| self.truth(facts, atom, Some(&centre), bits) != Truth::True;
        let open: Vec<_> = conclusion.iter().filter(is_open).collect();
        if open.is_empty() || hypotheses.iter().any(is_excluded) {
            return None;
        }

        let at_centre: Vec<_> = centre.iter().cloned().map(Expr::from).collect();
        let margin = |atom| self.margin(facts, atom, &at_centre, bits);
        let missed = hypotheses.iter().map(margin).fold(Float::new(64), least);
        let margin = open.into_iter().map(margin).reduce(least)?.max(&Float::new(64)) - missed;

        let fractions = ranges
            .iter()
            .map(|range| fraction_between(range.lo(), range.hi()).map(|x| Expr::from(&x)));
        let mut suspects: Vec<_> = fractions.collect::<Option<_>>().into_iter().collect();
        suspects.extend((margin == 0).then_some(at_centre));
        suspects.retain(|point: &Vec<Expr>| {
            let values = point.iter().filter_map(|value| RoughPoint::default().value(value));
            is_suspect(facts, self.statement, &self.point(values.collect()))
        });
        let axis = cell.least_cut((0..cuts.len()).filter(|&axis| cuts[axis].is_some()));
        let halves = axis.map(|axis| cell.halves(axis, &self.axes[axis], &centre[axis]));
        Some(Lead { margin, ranges, halves: halves.into_iter().flatten().collect(), suspects })
    }

    /// The truth of an atom on a box, by intervals and, given a centre, by the mean value form.
    fn truth(&self, facts: &Facts, atom: &Atom, centre: Option<&[Decimal]>, bits: u32) -> Truth {
        let Some(Comparison { difference, relation, gradient }) = self.comparisons.get(atom) else {
            let each = |atom: &Atom| self.truth(facts, atom, centre, bits);
            return Truth::of_compound(atom, |atoms| Truth::all(atoms.iter().map(each)));
        };
        let truth = |range: Enclosure| match range.signs() {
            signs if signs.within(relation.signs()) => Some(Truth::True),
            signs if signs.within(!relation.signs()) => Some(Truth::False),
            _ => None,
        };
        let by_mean_value = || truth(gradient.as_ref()?.bound(facts, centre?, bits)?.0);
        facts
            .enclose(difference, bits)
            .ok()
            .and_then(truth)
            .or_else(by_mean_value)
            .unwrap_or(Truth::Unknown)
    }

    /// By how much an atom holds at a point. It is 0 if it cannot be told.
    fn margin(&self, facts: &Facts, atom: &Atom, point: &[Expr], bits: u32) -> Float {
        let of_all = |atoms: &[Atom]| {
            let margins = atoms.iter().map(|atom| self.margin(facts, atom, point, bits));
            margins.reduce(least).unwrap_or(Float::new(64))
        };
        match atom {
            Atom::Not(atoms) => -of_all(atoms),
            Atom::Or(lists) => {
                -lists.iter().map(|list| -of_all(list)).reduce(least).unwrap_or(Float::new(64))
            }
            Atom::Iff(left, right) => {
                let (a, b) = (of_all(left), of_all(right));
                least(a.clone(), b.clone()).max(&least(-a, -b))
            }
            _ if atom.is_general_outcome() => {
                let values = point.iter().filter_map(|value| RoughPoint::default().value(value));
                match with_scaled_lambda(self.statement, &self.point(values.collect())).truth(atom)
                {
                    Truth::True => Float::with_val(64, 1),
                    Truth::False => Float::with_val(64, -1),
                    Truth::Unknown => Float::new(64),
                }
            }
            _ => self.gap(facts, &self.comparisons[atom], point, bits),
        }
    }

    fn gap(&self, facts: &Facts, comparison: &Comparison, point: &[Expr], bits: u32) -> Float {
        let at_point = self.filled(facts, &comparison.difference, point);
        let value = match at_point.map(|difference| facts.enclose(&difference, bits)) {
            Some(Ok(range)) if range.signs().within(Signs::NONZERO) => range.lo().clone(),
            Some(Err(_)) if comparison.difference.unknowns().iter().any(Name::is_quantity) => {
                let point = self.point(
                    point.iter().filter_map(|value| RoughPoint::default().value(value)).collect(),
                );
                let value = point
                    .value(&comparison.difference)
                    .filter(|value| value.signs().within(Signs::NONZERO));
                Float::with_val(64, value.map_or(0.0, |value| value.middle()))
            }
            _ => Float::new(64),
        };
        let holds =
            value.cmp0().is_some_and(|sign| Signs::from(sign).within(comparison.relation.signs()));
        if holds { value.abs() } else { -value.abs() }
    }

    fn filled(&self, facts: &Facts, expr: &Expr, point: &[Expr]) -> Option<Expr> {
        filled(facts, expr, &|name| {
            self.axes.binary_search(name).ok().map(|axis| point[axis].clone())
        })
    }

    /// Rough values of all the variables, given those of the axes.
    fn point(&self, axes: Vec<Rough>) -> RoughPoint {
        let axes = RoughPoint(self.axes.iter().cloned().zip(axes).collect());
        RoughPoint(
            self.names
                .iter()
                .zip(&self.values)
                .filter_map(|(x, value)| Some((x.clone(), axes.value(value)?)))
                .collect(),
        )
    }

    fn refute(&self, standing: &Facts, point: &[Expr]) -> Option<Witness> {
        let values = self
            .values
            .iter()
            .map(|value| Some(closed_form(standing, &self.filled(standing, value, point)?)));
        let values: Vec<_> =
            self.names.iter().cloned().zip(values.collect::<Option<Vec<_>>>()?).collect();
        witness(standing, self.statement, &values)
    }

    fn hull(&self, leads: &[Lead]) -> OpenBox {
        let bounds = |axis: usize| {
            let ranges = || leads.iter().map(|lead| &lead.ranges[axis]);
            let lo = ranges().map(Enclosure::lo).min_by(|a, b| a.total_cmp(b))?.clone();
            let hi = ranges().map(Enclosure::hi).max_by(|a, b| a.total_cmp(b))?.clone();
            // Three digits of the width, and no more than a line can hold.
            let lost = lo
                .get_exp()
                .zip((hi.clone() - &lo).get_exp())
                .map_or(0, |(size, width)| (size - width).max(0));
            let digits = (3 + lost.unsigned_abs() * 3 / 10).min(12);
            let slack = |x: Float| x.clone() + (x.abs() >> 100);
            Some([
                decimal_below(&slack(lo), digits),
                decimal_below(&slack(-hi), digits).map(|hi| -&hi),
            ])
        };
        OpenBox(
            self.axes
                .iter()
                .enumerate()
                .filter_map(|(axis, x)| Some((x.clone(), bounds(axis)?)))
                .collect(),
        )
    }
}
