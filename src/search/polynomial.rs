//! Thousands of digits of both roots, where p and q are fractions.
//!
//! With p = a/d, q = b/d and s = w^d, the two roots solve w₁^b + w₂^b = 2 and w₁^a + w₂^a = 2λ.
//! Newton's method on that pair needs only integer powers, and doubles its precision at each step.

use rug::Float;
use rug::ops::Pow;

use crate::checker::Facts;
use crate::checker::interval::Enclosure;
use crate::checker::language::Name;

/// The bits that the first guess has.
const START: u32 = 512;
/// The most bits that an exponent may have, and the most that a step may lose to cancellation.
const EXPONENT_BITS: u32 = 24;
const LOST_BITS: u32 = 64;
const GUARD: u32 = EXPONENT_BITS + LOST_BITS + 16;

/// s₋ and s₊ to `wanted` bits. `lower` finds s₋^q to some bits. `None` if this way does not apply.
pub(super) fn roots(
    facts: &Facts,
    lower: impl FnOnce(u32) -> Option<Enclosure>,
    wanted: u32,
) -> Option<[Float; 2]> {
    let [p, q] = [Name::P, Name::Q].map(|name| facts.at(128).exact(&name.into()));
    let (p, q) = (p?, q?);
    let d = p.denom().clone().lcm(q.denom());
    let [a, b, d] = [(p * &d).into_numer_denom().0, (q * &d).into_numer_denom().0, d]
        .map(|n| n.to_u32().filter(|&n| n < 1 << EXPONENT_BITS));
    let (a, b, d, top) = (a?, b?, d?, wanted + 2 * GUARD);

    let u = Float::with_val(START, lower(START)?.lo());
    let mut w = [u.clone(), 2u8 - u].map(|u| (u.ln() / b).exp());
    let sum = facts.enclose(&Name::Lambda.into(), top).ok()?.lo().clone() * 2u8;
    let schedule: Vec<_> =
        std::iter::successors(Some(top), |&bits| (bits > START).then_some(bits / 2 + GUARD))
            .collect();
    for bits in schedule.into_iter().rev() {
        let [[x, u], [y, v]] = w.each_ref().map(|w| powers(w, [a, b], bits));
        // The residues have lost half their bits, so the rest of the step needs only the other
        // half.
        let short = |value: Float| Float::with_val(bits / 2 + GUARD, value);
        let (e, f) =
            (short(2u8 - u.clone() - &v) / b, short(Float::with_val(bits, &sum - &x) - &y) / a);
        let [x, u, y, v] = [x, u, y, v].map(short);
        let determinant = u.clone() * &y - v.clone() * &x;
        ((x.clone() + &y).get_exp()? - determinant.get_exp()? < LOST_BITS as i32).then_some(())?;
        let changes = [e.clone() * y - f.clone() * v, f * u - e * x];
        for (w, change) in w.iter_mut().zip(changes) {
            *w = Float::with_val(bits, &*w + &(change / &determinant * &*w));
        }
    }
    Some(w.map(|w| w.pow(d))).filter(|roots| roots.iter().all(Float::is_normal))
}

/// Two powers of w, from the same squares.
fn powers(w: &Float, exponents: [u32; 2], bits: u32) -> [Float; 2] {
    let (mut square, mut products) = (Float::with_val(bits, w), [None::<Float>, None]);
    for bit in 0..=exponents[0].max(exponents[1]).ilog2() {
        if bit > 0 {
            square.square_mut();
        }
        for (product, _) in products.iter_mut().zip(exponents).filter(|(_, n)| n >> bit & 1 == 1) {
            *product =
                Some(product.take().map_or_else(|| square.clone(), |product| product * &square));
        }
    }
    products.map(|product| product.unwrap_or_else(|| Float::with_val(bits, 1)))
}
