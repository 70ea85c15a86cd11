//! The mean value theorem, for the steps `monotone` and `mean_value`.
//!
//! It needs a function that is continuous on a closed segment and differentiable inside it. Two
//! properties of the language give that. Every operation is continuous on its domain, so an
//! expression that is defined along a closed segment is continuous there. And if an expression and
//! the formula for its derivative (`docs/format.md#derivatives`) are both defined throughout an
//! open segment, then that formula is its derivative there.

use std::collections::BTreeMap;

use super::enclose::Scope;
use super::facts::Facts;
use super::failure::Failure;
use super::size::written_out;
use super::work::Work;
use crate::checker::format::Entries;
use crate::checker::interval::{Enclosure, Mpfr, Partial, Undefined};
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Relation};
use crate::checker::limits;

/// A goal of one inequality as `f > 0` or `f >= 0`, with `r`, `L` and φ written out in f.
pub fn inequality(step: &str, facts: &Facts, goal: &[Atom]) -> Result<(Expr, Relation), Failure> {
    let (gap, relation) = facts.gap_of_goal(step, goal)?;
    if relation == Relation::Equal {
        return Err(Failure::bad_step(step, "needs a goal that is an inequality"));
    }
    check_unfolded_size(&gap)?;
    Ok((gap.unfolded(), relation))
}

/// Writing φ out doubles its argument, so nested φs grow exponentially. This counts beforehand.
fn check_unfolded_size(expr: &Expr) -> Result<(), Failure> {
    fn nodes(expr: &Expr) -> usize {
        let below = expr.children().iter().map(nodes).fold(0, usize::saturating_add);
        let copies = if matches!(expr, Expr::Apply(Function::Phi, _)) { 2 } else { 1 };
        below.saturating_mul(copies).saturating_add(1)
    }
    if nodes(expr) > limits::DERIVATIVE_NODES {
        return Err(Failure::Limit("nodes under a derivative", limits::DERIVATIVE_NODES as u64));
    }
    Ok(())
}

/// The formula for ∂f/∂x.
pub fn partial_derivative(step: &str, facts: &Facts, f: &Expr, x: &Name) -> Result<Expr, Failure> {
    let refusal = || Failure::bad_step(step, format!("cannot differentiate in {x}"));
    // Differentiating walks through each part of f, to see whether it depends on x.
    let is_out_of_work = f.any(&mut |part| !facts.work.read(part));
    if is_out_of_work || !x.is_variable() {
        return Err(refusal());
    }
    let derivative = f.derivative(x).ok_or_else(refusal)?;
    // It may be exponentially larger than f: that of min(u, v) holds u′ and v′ twice.
    written_out(&derivative, facts.work)?;
    Ok(derivative)
}

/// What a `monotone` step leaves to show.
pub struct MonotoneGoals<'a> {
    /// The goal at the anchor, to be shown from the facts as they were.
    pub start: Atom,
    /// The facts in which x stands for a point strictly between the anchor and the old x.
    pub between: Facts<'a>,
    /// The gap, which must be defined under `between`.
    pub f: Expr,
    /// The derivative, and how it must compare with 0 under `between`.
    pub slope: (Expr, Relation),
}

/// Reduces a goal `f(x) > 0` or `f(x) >= 0`, by the numbered steps of `docs/format.md#monotone`.
///
/// Say that the anchor is `c < x` or `c <= x`; the other direction is its mirror image. If x = c,
/// the goal is its own start. Otherwise f(x) = f(c) + f′(ξ)(x − c) for some ξ with c < ξ < x. So
///
/// - if f′ ≥ 0 between, then f(x) ≥ f(c), and the goal follows from itself at c;
/// - if f′ > 0 between and c < x, then f(x) > f(c), and f(c) ≥ 0 is enough for f(x) > 0.
///
/// The second way is the *strict* step. It is taken if both the goal and the anchor are strict.
pub fn monotone_goals<'a>(
    facts: &Facts<'a>,
    goal: &[Atom],
    anchor: &Atom,
) -> Result<MonotoneGoals<'a>, Failure> {
    // 1. The goal is defined at x, and the anchor holds.
    let (f, wanted) = inequality("monotone", facts, goal)?;
    let Some(segment) = Segment::of(anchor) else {
        let why = "needs an anchor such as c < x, where c does not depend on x";
        return Err(Failure::bad_step("monotone", why));
    };
    let Segment { c, x, .. } = segment;
    let derivative = partial_derivative("monotone", facts, &f, x)?;
    // c is put in for each x of the goal, so it is held to the same size as f.
    check_unfolded_size(c)?;
    facts.require(anchor)?;
    let is_strict = wanted.is_strict() && segment.has_length;

    // 2. The goal at c. Proving it shows that f is defined there.
    let c_for_x = |name: &Name| (name == x).then(|| c.clone());
    let mut start = goal[0].map(&|side| side.unfolded().substitute(&c_for_x));
    if is_strict && let Atom::Compare(_, relation, _) = &mut start {
        *relation = relation.weakened();
    }
    for side in start.expressions() {
        written_out(side, facts.work)?;
    }

    // 3. What is known of ξ.
    let between = segment.facts_inside(facts);

    // ξ is positive if x is a parameter, as the theorems assume.
    if x.is_parameter() {
        between.require(&Atom::compare(0, Relation::Less, x.clone()))?;
    }

    // 5. f′(ξ) has the sign of x − c, or may be 0 as well if the step is not strict.
    let sign = segment.direction.mirrored();
    let sign = if is_strict { sign } else { sign.weakened() };
    Ok(MonotoneGoals { start, between, f, slope: (derivative, sign) })
}

/// The way from the anchor c to the variable x, along which every other variable stays the same.
#[derive(Clone, Copy)]
struct Segment<'a> {
    c: &'a Expr,
    x: &'a Name,
    /// How c compares with a point inside the segment: `<` or `>`.
    direction: Relation,
    /// Whether the anchor rules out x = c.
    has_length: bool,
}

impl<'a> Segment<'a> {
    fn of(anchor: &'a Atom) -> Option<Self> {
        let Atom::Compare(c, relation, Expr::Name(x)) = anchor else {
            return None;
        };
        let direction = match relation {
            Relation::Less | Relation::AtMost => Relation::Less,
            Relation::Greater | Relation::AtLeast => Relation::Greater,
            Relation::Equal | Relation::Unequal => return None,
        };
        if c.depends_on(x) {
            return None;
        }
        Some(Self { c, x, direction, has_length: relation.is_strict() })
    }

    /// The facts that hold at each point ξ strictly inside the segment, written with x for ξ.
    fn facts_inside<'w>(self, facts: &Facts<'w>) -> Facts<'w> {
        let Self { c, x, direction, .. } = self;
        let variable = Expr::from(x.clone());

        let mut inside = facts.without(x);

        // c < ξ. And since ξ < x, a fact x ≤ u or x < u gives ξ < u.
        inside.extend([Atom::compare(c, direction, &variable)]);
        for (relation, u) in facts.about(&variable) {
            if relation.weakened() == direction.weakened() && !u.depends_on(x) {
                inside.extend([Atom::compare(&variable, direction, u)]);
            }
        }

        inside
    }
}

/// An enclosure of f by `docs/format.md#mean_value`. `slopes` are its partial derivatives in the
/// variables of the centre, in their order.
///
/// Take a point x in view, and let c be that point with the centre's values put in. Both lie in a
/// box on which f and its slopes are defined. Go from c to x one variable at a time. Each leg lies
/// in the box, so for some points ξᵢ of the box,
///
/// f(x) = f(c) + Σ ∂ᵢf(ξᵢ)·(xᵢ − cᵢ).
///
/// The facts need not hold at c or at the ξᵢ, so they serve only to find the box.
pub fn mean_value_bound(
    facts: &Facts,
    f: &Expr,
    centre: &Entries<Name, Decimal>,
    slopes: &[Expr],
    bits: u32,
) -> Option<Enclosure> {
    let view = facts.at(bits);
    let mpfr = view.mpfr();
    let mut whole_box = Ranges { mpfr, work: facts.work, of: BTreeMap::new() };
    let mut at_centre = whole_box.clone();
    for name in f.unknowns() {
        let range = view.enclose(&name.clone().into()).ok()?;
        let (side, middle) = match centre.get(&name) {
            Some(value) => {
                let middle = mpfr.decimal(value);
                let hull = mpfr.hull(&range, &middle);
                // The segment may pass through 0 even if the variable never is 0, so the side is
                // made anew from its ends, without the nonzero flag.
                (mpfr.between(hull.lo().clone(), hull.hi().clone()), middle)
            }
            None => (range.clone(), range),
        };
        whole_box.of.insert(name.clone(), side);
        at_centre.of.insert(name, middle);
    }

    // This only shows that f is defined on the box.
    whole_box.enclose(f).ok()?;
    let mut sum = at_centre.enclose(f).ok()?;
    for ((x, _), slope) in centre.0.iter().zip(slopes) {
        // If f does not mention x, its slope in x is 0.
        let (Some(side), Some(middle)) = (whole_box.of.get(x), at_centre.of.get(x)) else {
            continue;
        };
        let change = mpfr.mul(&whole_box.enclose(slope).ok()?, &mpfr.sub(side, middle));
        sum = mpfr.add(&sum, &change);
    }
    Some(sum)
}

/// A box: an interval for each of some names, and nothing else known.
#[derive(Clone)]
struct Ranges<'a> {
    mpfr: Mpfr,
    work: &'a Work,
    of: BTreeMap<Name, Enclosure>,
}

impl Scope for Ranges<'_> {
    fn mpfr(&self) -> Mpfr {
        self.mpfr
    }

    fn name(&self, name: &Name) -> Partial<Enclosure> {
        self.of.get(name).cloned().ok_or(Undefined::Perhaps)
    }

    fn afford(&self, expr: &Expr) -> bool {
        // Looking a name up among very many costs a little more.
        self.work.spend(Work::price_of(expr, self.mpfr.bits()) + self.of.len() as u64 / 64)
    }
}
