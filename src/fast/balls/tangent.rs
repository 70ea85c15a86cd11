//! φ at one end of a bracket from its parts at the other: `docs/arithmetic.md#the-other-end`.

use super::ball::{Ball, THIN, two_to};
use crate::checker::language::Signs;
use crate::fast::arithmetic::PhiParts;

/// No product of a few numbers with such exponents leaves the range of doubles.
const MODERATE: std::ops::RangeInclusive<i32> = -150..=150;

/// φ(t), if t is so near the point of `parts` that a tangent will do. Then t is in the domain.
#[inline(always)]
pub fn phi_near<const N: usize>(
    parts: &PhiParts<Ball<N>>,
    t: Ball<N>,
    [p, q, r]: [Ball<N>; 3],
) -> Option<Ball<N>> {
    let PhiParts { s, u, v, a, b, value } = *parts;
    let (p, q, r, a, b) = (double(p)?, double(q)?, double(r)?, double(a)?, double(b)?);
    let ratio = double(u)? / double(v)?;

    // t = s·(1 + τ), with τ within `blur` of `step`.
    let gap = t - s;
    let shift = Some(gap.exponent - s.exponent).filter(|shift| (-500..=0).contains(shift))?;
    let unit = two_to(shift) / double(Ball { exponent: 0, ..s })?;
    let (step, blur) = (f64::from(gap.sign) * gap.size.double() * unit, gap.radius * unit);

    let most = step.abs() + blur;
    let stretched = (r + 1.0) * (q + 1.0) * most;
    let error = p * (blur + two_to(-27) * most) + 5.0 * (1.0 + ratio) * stretched * stretched;
    let change = Ball::around(p * step * (a - b * ratio), error * (a + b * ratio));
    (stretched * (1.0 + ratio) <= two_to(-24)).then_some(value + change)
}

/// A double within a share 2⁻³¹ + 2⁻⁵² of each point, if the ball is thin, positive and moderate.
#[inline(always)]
fn double<const N: usize>(x: Ball<N>) -> Option<f64> {
    (x.signs() == Signs::POSITIVE && x.radius <= THIN && MODERATE.contains(&x.exponent))
        .then(|| x.size.double() * two_to(x.exponent))
}
