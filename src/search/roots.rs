//! Finds the two solutions of φ(s) = 2λ.
//!
//! With u = s^q they are u and 2 − u, where u in (0, 1) solves u^r + (2 − u)^r = 2λ.
//! Bisection in ln u finds it whether it is 1e-14851 or 1 − 1e-1500, and Newton's method adds the
//! digits.

use rug::{Float, Rational};

use super::{Draft, polynomial};
use crate::approx::{Estimate, Regime};
use crate::checker::format::{Bracket, Sign};
use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::{Atom, Decimal, Expr, Function, Name, Relation, Signs};
use crate::checker::logic::Scope;
use crate::checker::{Facts, Truth, Work};
use crate::digits::{self, bits_for};

/// The bits of u's own scale that bisection hands to Newton's method.
const HANDOVER: u32 = 40;

/// The brackets of s₋ and s₊ in the user's scale, each with the theorem that proves it.
type Cited = [(Bracket, &'static str); 2];

/// Those for λ in the closed band and p ≠ q.
pub(super) fn brackets(draft: &mut Draft, regime: Regime) -> Option<Cited> {
    brackets_near(draft, regime, None)
}

/// The same, from what doubles made of u.
pub(super) fn brackets_near(
    draft: &mut Draft,
    regime: Regime,
    guess: Option<Estimate>,
) -> Option<Cited> {
    let (facts, game, digits) = (&draft.facts, draft.game, draft.options.digits);
    let scaling = game.scaling();
    let exactly = |u: i32| digits::enclose(facts, &scaling.move_with_power(u), digits);
    let found = match (regime.p_minus_q, regime.lambda_minus_1, regime.lambda_minus_l) {
        (Sign::Undecided | Sign::Zero, ..) => return None,
        (_, Sign::Zero, _) => exactly(1).map(|double| [double.clone(), double]),
        (_, _, Sign::Zero) => exactly(2).map(|top| [Bracket::point(Decimal::new(0, 0)), top]),
        _ => solved(draft, regime, guess),
    };
    let Some([s_minus, s_plus]) = found else {
        draft.give_up("the fixed points");
        return None;
    };
    let end = Expr::from(2).pow(Expr::from(1) / Name::Q);
    let past_the_end =
        Atom::compare(scaling.scale_move(s_plus.hi.clone().into()), Relation::AtLeast, end);
    let reach =
        if facts.compare(&past_the_end) == Truth::True { Reach::PastTheEnd } else { Reach::Inside };
    proved([s_minus, s_plus], regime, reach)
}

/// Where the upper end of the bracket of s₊ lies in the domain of φ.
#[derive(Clone, Copy)]
pub(super) enum Reach {
    Inside,
    PastTheEnd,
}

/// Each bracket with its theorem, if the sign of p − q is known.
pub(super) fn proved(
    [s_minus, s_plus]: [Bracket; 2],
    regime: Regime,
    reach: Reach,
) -> Option<Cited> {
    let theorems = match (regime.p_minus_q, reach) {
        (Sign::Minus, Reach::PastTheEnd) => ["s_minus_hill", "s_plus_hill_edge"],
        (Sign::Minus, Reach::Inside) => ["s_minus_hill", "s_plus_hill"],
        (Sign::Plus, Reach::PastTheEnd) => ["s_minus_valley", "s_plus_valley_edge"],
        (Sign::Plus, Reach::Inside) => ["s_minus_valley", "s_plus_valley"],
        _ => return None,
    };
    Some([(s_minus, theorems[0]), (s_plus, theorems[1])])
}

fn solved(draft: &Draft, regime: Regime, guess: Option<Estimate>) -> Option<[Bracket; 2]> {
    let scaling = draft.game.scaling();
    let digits = draft.options.digits;
    // Some seconds for bisection, beyond what the digits themselves take.
    let work =
        Work::limited(draft.options.effort(), 6_000_000 + 100 * Work::price(bits_for(digits)));
    let facts = &draft.facts.metered_by(&work);
    let inverse = Expr::from(1) / Name::Q;
    // s = u^(1/q), so a small q asks for more bits of u.
    let stretch = facts.enclose(&inverse, 64).ok()?.hi().get_exp()?.max(0) as u32;
    let wanted =
        (bits_for(digits) + 12).checked_add(stretch).filter(|&bits| bits < crate::limits::BITS)?;
    let at_one =
        if regime.lambda_minus_1 == Sign::Minus { Signs::POSITIVE } else { Signs::NEGATIVE };
    let (log_u, known) = match guess.and_then(handover) {
        Some(start) => start,
        None => (bisect(facts, at_one, wanted)?, HANDOVER),
    };

    let view = facts.at(wanted + 32 + log_u.lo().get_exp()?.max(0) as u32);
    let mpfr = view.mpfr();
    let by_powers = || polynomial::roots(facts, |bits| newton(facts, &log_u, known, bits), wanted);
    let mut roots = match mpfr.prefers_exact_exponents().then(by_powers).flatten() {
        Some(roots) => roots.map(|s| around(s, wanted)),
        None => {
            let exponent = view.enclose(&inverse).ok()?;
            let (u, s_minus) = if log_u.width() << wanted <= 1 {
                (mpfr.exp(&log_u), mpfr.exp(&mpfr.mul(&log_u, &exponent)))
            } else {
                let u = newton(facts, &log_u, known, wanted)?;
                let s_minus = view.power(&u, &inverse, &exponent).ok()?;
                (u, s_minus)
            };
            [s_minus, view.power(&mpfr.sub(&mpfr.integer(2), &u), &inverse, &exponent).ok()?]
        }
    };
    if !scaling.is_identity() {
        let scale = view.enclose(&scaling.move_factor()).ok()?;
        roots = roots.map(|s| mpfr.mul(&s, &scale));
    }
    let is_root = |s: &Decimal| {
        let phi = scaling.scale_move(s.clone().into()).apply(Function::Phi);
        let residue = phi - Expr::from(2) * Name::Lambda;
        facts.enclose(&residue, 256).is_ok() && digits::is_zero(facts, &residue)
    };
    let [s_minus, s_plus] = roots.map(|s| digits::bracket(&s, digits, is_root));
    Some([s_minus?, s_plus?])
}

/// An interval of w = ln u from doubles, and the bits of u's own scale that it has, if they are
/// enough for Newton's method.
fn handover(guess: Estimate) -> Option<(Enclosure, u32)> {
    let known =
        Float::with_val(53, guess.scale / guess.blur).get_exp().filter(|&bits| bits > 24)?;
    let [lo, hi] = [-guess.blur, guess.blur].map(|side| Float::with_val(64, guess.log) + side);
    Some((Mpfr::new(64).between(lo, hi), known as u32))
}

/// An interval of w = ln u: at most 2^(−wanted) wide, or else narrow enough for Newton's method.
fn bisect(facts: &Facts, at_one: Signs, wanted: u32) -> Option<Enclosure> {
    // The root has −w between `near` and `far`.
    let (mut near, mut far): (Float, Option<Float>) = (Float::new(64), None);
    let game = [Name::Lambda.into(), Name::R.into()];
    for bits in digits::levels(facts, &game, 1).into_iter().chain([wanted + 64]) {
        let mpfr = Mpfr::new(bits);
        let (lambda, r) =
            (facts.enclose(&game[0], bits).ok()?, facts.enclose(&game[1], bits).ok()?);
        let is_nearer_one = |depth: &Float| {
            let w = mpfr.between(-depth.clone(), -depth.clone());
            let rest = mpfr.pow(&mpfr.sub(&mpfr.integer(2), &mpfr.exp(&w)), &r).ok()?;
            let signs = mpfr
                .sub(&mpfr.add(&mpfr.exp(&mpfr.mul(&r, &w)), &rest), &mpfr.add(&lambda, &lambda))
                .signs();
            (facts.work.spend(3 * Work::price(bits)) && signs.certain().is_some())
                .then_some(signs == at_one)
        };
        loop {
            if let Some(far) = &far {
                let width = Float::with_val(64, far - &near);
                let u = (-Float::with_val(64, far)).exp();
                let for_newton =
                    width.clone() << HANDOVER <= scale(&u, &near, r.hi()) && u.is_normal();
                if width << wanted <= 1 || for_newton {
                    return Some(mpfr.between(-far.clone(), -near));
                }
            }
            let middle = between(&near, far.as_ref(), bits);
            // A probe may happen to hit the root, so a second one decides whether precision is
            // lacking.
            let probe = |depth: Float| is_nearer_one(&depth).map(|nearer| (nearer, depth));
            match probe(middle.clone()).or_else(|| probe(between(&middle, far.as_ref(), bits))) {
                Some((true, depth)) if depth > near => near = depth,
                Some((false, depth)) if far.as_ref().is_none_or(|far| depth < *far) => {
                    far = Some(depth)
                }
                _ => break,
            }
        }
    }
    None
}

/// A point between two depths, of which the first may be 0 and the second infinite. It halves
/// orders of magnitude first.
fn between(near: &Float, far: Option<&Float>, bits: u32) -> Float {
    let near = Float::with_val(bits, near);
    match far {
        None if near.is_zero() => near + 1u8,
        None => near.square() + 1u8,
        Some(far) if near.is_zero() => Float::with_val(bits, far).square().min(far) / 2u8,
        Some(far) if near.clone() * 4u8 < *far => (near * far).sqrt(),
        Some(far) => (near + far) / 2u8,
    }
}

/// The change in ln u over which the slope of u^r + (2 − u)^r stays about the same.
fn scale(u: &Float, depth: &Float, r: &Float) -> Float {
    (Float::with_val(64, u * r) + 1u8).recip().min(&Float::with_val(64, depth))
}

/// An interval that should hold u, of relative width 2^(−wanted). Each step doubles the precision.
fn newton(facts: &Facts, log_u: &Enclosure, known: u32, wanted: u32) -> Option<Enclosure> {
    let exponent = Expr::from(Name::R);
    let exact: Option<Rational> = Mpfr::new(wanted)
        .prefers_exact_exponents()
        .then(|| facts.at(128).exact(&exponent))
        .flatten();
    let rough_r = facts.enclose(&exponent, 64).ok()?;
    let mut u = (Float::with_val(log_u.lo().prec() + 16, log_u.lo() + log_u.hi()) / 2u8).exp();
    let small = (-scale(&u, &-log_u.hi().clone(), rough_r.hi()).get_exp()?).max(0) as u32;
    let goal = (wanted + 4).saturating_sub(small).max(HANDOVER);
    let halved = |&good: &u32| (good / 2 + 8 > known).then_some(good / 2 + 4);
    let schedule: Vec<u32> = std::iter::successors(Some(goal), halved).collect();

    // The bits lost to cancellation show in the width of the first step.
    let mut guard = log_u.lo().prec() / 2;
    for good in schedule.into_iter().rev() {
        loop {
            let bits = good + small + guard;
            if bits > facts.work.effort.last_bits(wanted).max(wanted) + 128
                || !facts.work.spend(2 * Work::price(bits))
            {
                return None;
            }
            let (view, mpfr) = (facts.at(bits), Mpfr::new(bits));
            let (r, lambda) =
                (view.enclose(&exponent).ok()?, view.enclose(&Name::Lambda.into()).ok()?);
            let power = |x: &Enclosure| match &exact {
                Some(r) if mpfr.prefers_exact_exponents() => mpfr.pow_exact(x, r).ok(),
                _ => mpfr.pow(x, &r).ok(),
            };
            let x = mpfr.between(u.clone(), u.clone());
            let y = mpfr.sub(&mpfr.integer(2), &x);
            let (a, b) = (power(&x)?, power(&y)?);
            let residue = mpfr.sub(&mpfr.add(&a, &b), &mpfr.add(&lambda, &lambda));
            let coarse = Mpfr::new(bits - good / 2 + 8);
            let slope =
                coarse.mul(&r, &coarse.sub(&coarse.div(&a, &x).ok()?, &coarse.div(&b, &y).ok()?));
            match coarse.div(&residue, &slope) {
                Ok(step) if step.width() << (good + small) <= u => {
                    u = Float::with_val(bits, &u - step.lo());
                    break;
                }
                _ => guard *= 2,
            }
        }
    }
    Some(around(u, wanted))
}

/// An interval around x > 0, of relative width 2^(−bits).
fn around(x: Float, bits: u32) -> Enclosure {
    let margin = Float::with_val(64, &x >> (bits + 1));
    Mpfr::new(bits + 32).between(x.clone() - &margin, x + margin)
}
