//! The two steps that rest on the mean value theorem.
//!
//! Every operation is continuous on its domain, so a function that is defined
//! along a closed segment is continuous there.

use super::enclose::Scope;
use super::quick::Slots;
use super::size::written_out;
use super::steps::{Shown, goal_gap, prove};
use super::{Facts, Failure};
use crate::certificate::{Proof, Table};
use crate::exact::{Atom, Decimal, Expr, Function, Name, Relation, Signs};
use crate::interval::{Arithmetic, Enclosure, Mpfr};
use crate::limits;

/// `expr` with φ written out, which doubles its argument each time.
fn unfolded(expr: &Expr) -> Result<Expr, Failure> {
    fn nodes(expr: &Expr) -> usize {
        let copies = if matches!(expr, Expr::Apply(Function::Phi, _)) { 2 } else { 1 };
        expr.children().iter().fold(1, |sum, child| sum.saturating_add(nodes(child).saturating_mul(copies)))
    }
    let small = nodes(expr) <= limits::DERIVATIVE_NODES;
    small.then(|| expr.unfolded()).ok_or(Failure::Limit("nodes under a derivative", limits::DERIVATIVE_NODES as u64))
}

/// The goal as "f > 0" or "f ≥ 0".
fn inequality(step: &str, facts: &Facts, goal: &[Atom]) -> Result<(Expr, Relation), Failure> {
    match goal_gap(step, facts, goal)? {
        (_, Relation::Equal) => Err(Failure::bad_step(step, "needs a goal that is an inequality")),
        (f, relation) => Ok((unfolded(&f)?, relation)),
    }
}

/// It holds the derivatives of the arguments of `min` and `max` twice, so it may be exponentially larger than f.
fn derivative(step: &str, facts: &Facts, f: &Expr, x: &Name) -> Result<Expr, Failure> {
    let refusal = || Failure::bad_step(step, format!("cannot differentiate in {x}"));
    // Differentiating walks through each part.
    let paid = !f.any(&mut |part| !facts.work.read(part));
    let slope = (paid && x.is_variable()).then(|| f.derivative(x)).flatten().ok_or_else(refusal)?;
    written_out(&slope, facts.work).map(|()| slope)
}

/// What a `monotone` step leaves to show.
pub struct MonotoneGoals<'a> {
    /// The goal at the anchor, under the facts as they were.
    pub start: Atom,
    /// The facts at a point strictly between the anchor and the variable.
    pub between: Facts<'a>,
    /// The derivative, and how it must compare with 0 there.
    pub slope: (Expr, Relation),
}

/// f(x) = f(c) + f′(ξ)(x − c) for some ξ strictly between c and x, unless x = c.
pub fn monotone_goals<'a>(facts: &Facts<'a>, goal: &[Atom], anchor: &Atom) -> Result<MonotoneGoals<'a>, Failure> {
    let (f, wanted) = inequality("monotone", facts, goal)?;
    let refusal = || Failure::bad_step("monotone", "needs an anchor such as c < x, where c does not depend on x");
    let Atom::Compare(c, towards, variable @ Expr::Name(x)) = anchor else { return Err(refusal()) };
    let onward = Relation::of(towards.signs() & Signs::NONZERO).filter(|way| way.is_strict() && !c.depends_on(x));
    let onward = onward.ok_or_else(refusal)?;
    let slope = derivative("monotone", facts, &f, x)?;
    unfolded(c)?;
    facts.require(anchor)?;

    let strict = wanted.is_strict() && towards.is_strict();
    let start = match goal[0].map(&|side| side.unfolded().substitute(&|name| (name == x).then(|| c.clone()))) {
        Atom::Compare(a, relation, b) if strict => Atom::Compare(a, relation.weakened(), b),
        start => start,
    };
    start.expressions().into_iter().try_for_each(|side| written_out(side, facts.work))?;

    let independent = |atom: &&Atom| match atom {
        Atom::Compare(..) | Atom::Whole(..) => !atom.expressions().iter().any(|side| side.depends_on(x)),
        Atom::Is(..) | Atom::IsNot(..) => !x.is_parameter(),
        Atom::Not(_) | Atom::Play(_) => false,
    };
    let far_bounds =
        facts.about(variable).filter(|(relation, u)| relation.weakened() == onward.weakened() && !u.depends_on(x));
    let mut between = Facts::none(facts.work).with(facts.atoms().iter().filter(independent).cloned());
    between.extend([Atom::compare(c, onward, variable)]);
    between.extend(far_bounds.map(|(_, u)| Atom::compare(variable, onward, u)));
    facts.work.spend(32 * (1 + facts.price()));
    if x.is_parameter() {
        // The theorems hold only for positive parameters.
        between.require(&Atom::compare(0, Relation::Less, variable))?;
    }
    between.require_defined(&f)?;
    let sign = if strict { onward.mirrored() } else { onward.mirrored().weakened() };
    Ok(MonotoneGoals { start, between, slope: (slope, sign) })
}

pub(super) fn monotone(facts: &Facts, goal: &[Atom], anchor: &Atom, d: &Expr, slope: &Proof, start: &Proof) -> Shown {
    let goals = monotone_goals(facts, goal, anchor)?;
    let (derivative, sign) = goals.slope;
    prove(facts, &[goals.start], start)?;
    goals.between.require(&Atom::compare(derivative, Relation::Equal, d))?;
    prove(&goals.between, &[Atom::compare(d, sign, 0)], slope)
}

/// An enclosure of f: its value at the centre, plus its gradient on the box times the way from there.
/// `slopes` are the partial derivatives in the centre's variables.
pub fn mean_value_bound(
    facts: &Facts,
    f: &Expr,
    centre: &Table<Name, Decimal>,
    slopes: &[Expr],
    bits: u32,
) -> Option<Enclosure> {
    let (tier, view, names) = (Mpfr::new(bits), facts.at(bits), f.unknowns());
    let (mut whole, mut middle) = (Slots::new(tier, facts.work), Slots::new(tier, facts.work));
    for name in &names {
        let range = view.enclose(&name.clone().into()).ok()?;
        let c = centre.get(name).map(|c| tier.decimal(c));
        // The way from the centre may pass through 0, even if the variable never is 0.
        let way = c.as_ref().map(|c| tier.hull(&range, c)).map(|way| tier.between(way.lo().clone(), way.hi().clone()));
        whole.values.push((name, way.unwrap_or_else(|| range.clone())));
        middle.values.push((name, c.unwrap_or(range)));
    }
    whole.enclose(f).ok()?;
    let mut sum = middle.enclose(f).ok()?;
    for ((x, _), slope) in centre.0.iter().zip(slopes).filter(|((x, _), _)| names.contains(x)) {
        let way = tier.sub(&whole.name(x).ok()?, &middle.name(x).ok()?);
        sum = tier.add(&sum, &tier.mul(&whole.enclose(slope).ok()?, &way));
    }
    Some(sum)
}

pub(super) fn mean_value(facts: &Facts, goal: &[Atom], centre: &Table<Name, Decimal>) -> Shown {
    let (f, _) = inequality("mean_value", facts, goal)?;
    if centre.0.len() > limits::DEFINITIONS {
        return Err(Failure::Limit("variables in one `mean_value`", limits::DEFINITIONS as u64));
    }
    let slopes: Vec<_> =
        centre.0.iter().map(|(x, _)| derivative("mean_value", facts, &f, x)).collect::<Result<_, _>>()?;
    let positive = |bits| {
        mean_value_bound(facts, &f, centre, &slopes, bits).is_some_and(|f| Mpfr::new(bits).signs(&f) == Signs::POSITIVE)
    };
    let shown = facts.rungs([&f, &f]).into_iter().any(positive);
    shown.then_some(()).ok_or_else(|| Failure::Unproved(facts.attempt(&goal[0])))
}
