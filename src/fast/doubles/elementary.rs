//! exp, ln and powers of [`Doubles`], each with its error bound.
//!
//! Of pxfm only what is documented as correctly rounded is used: exp, log, expm1 and log1p, and not
//! pow or cbrt. Correct rounding is assumed, which is an error of half a unit in the last place.
//! Below, u = 2⁻⁵³ bounds the relative error of one rounding to nearest. pxfm is allowed 2u.

use super::Doubles;

/// An increasing function that pxfm rounds correctly.
#[derive(Clone, Copy)]
pub(super) enum Increasing {
    Exp,
    ExpM1,
    /// For x ≥ 0, other than the point 0. A lower end of 0 gives −∞.
    Ln,
    /// For x > −1.
    Ln1p,
}

impl Increasing {
    #[inline(always)]
    fn at(self, x: f64) -> f64 {
        match self {
            Self::Exp => pxfm::f_exp(x),
            Self::ExpM1 => pxfm::f_expm1(x),
            Self::Ln => pxfm::f_log(x),
            Self::Ln1p => pxfm::f_log1p(x),
        }
    }

    /// An argument whose value is known exactly, and that value.
    #[inline(always)]
    fn exact_point(self) -> (f64, f64) {
        match self {
            Self::Exp => (0.0, 1.0),
            Self::Ln => (1.0, 0.0),
            Self::ExpM1 | Self::Ln1p => (0.0, 0.0),
        }
    }

    /// (step, scale) such that f(x + width) − f(x) ≤ step·scale·(1 + step) if step ≤ 1, given an
    /// upper bound on f(x). This holds because eʷ − 1 ≤ w(1 + w) for w ≤ 1, and ln(1 + w) ≤ w.
    #[inline(always)]
    fn rise(self, x: f64, width: f64, upper_bound: f64) -> (f64, f64) {
        match self {
            Self::Exp => (width, upper_bound),
            Self::ExpM1 => (width, 1.0 + upper_bound),
            Self::Ln => (width / x, 1.0),
            Self::Ln1p => (width / (1.0 + x), 1.0),
        }
    }

    /// The image of an interval. A thin one takes a single call of the function.
    #[inline(always)]
    pub(super) fn image(self, x: Doubles) -> Doubles {
        let value = self.at(x.lo());
        let (below, above) = (value.next_down(), value.next_up());
        let (step, scale) = self.rise(x.lo(), x.hi() - x.lo(), above);
        let is_thin = step < 1e-9 && (1e-270..1e270).contains(&value.abs());
        let image = if is_thin {
            // 1 + 2·10⁻⁹ covers 1 + step, and the five roundings that give `rise`. Should `rise`
            // underflow, far less is lost than the half unit that `above` has to spare.
            let rise = step * scale * (1.0 + 2e-9);
            Doubles::between(below, above).plus(Doubles::between(0.0, rise))
        } else {
            Doubles::between(below, self.at(x.hi()).next_up())
        };
        // The image does not pass the exact value unless the interval passes its argument.
        let (argument, exact) = self.exact_point();
        Doubles::between(
            if x.lo() >= argument && image.lo() < exact { exact } else { image.lo() },
            if x.hi() <= argument && image.hi() > exact { exact } else { image.hi() },
        )
    }
}

/// eˣ.
#[inline]
pub(super) fn exp(x: Doubles) -> Doubles {
    let image = Increasing::Exp.image(x);
    if image.lo() < 0.0 { Doubles::between(0.0, image.hi()) } else { image }
}

/// x^y for x ≥ 0, with y > 0 if x may be 0.
#[inline(always)]
pub(super) fn real_power(x: Doubles, y: Doubles) -> Doubles {
    thin_power(x, y).unwrap_or_else(|| wide_power(x, y))
}

#[inline(never)]
fn wide_power(x: Doubles, y: Doubles) -> Doubles {
    if x.hi() == 0.0 { x } else { exp(y.times(Increasing::Ln.image(x))) }
}

/// x^y by one logarithm and one exponential, for thin intervals [x₀, x₁] and [y₀, y₁]. `None` if
/// they are not thin, or if the power is very near 1, or near overflow or underflow.
///
/// Let l be ln x₀ rounded, and t be y₀·l rounded. Then x^y = eᵗ·eᵈ, where
///
/// d = (y₀·l − t) + (y − y₀)·l + y·ln(x/x₀) + y·(ln x₀ − l).
///
/// 1. The first term is `residue`. A fused multiply-add gives it exactly, as t is far from
///    underflow.
/// 2. The second lies between 0 and (y₁ − y₀)·l. In the third, 0 ≤ ln(x/x₀) ≤ (x₁ − x₀)/x₀. So
///    their sum lies between `below` and `above`. Both are under 10⁻¹⁰ in size, so the few
///    roundings in them, and in the sums below, come to less than 10⁻²⁴.
/// 3. The fourth is at most 2u·|y·l| in size, and |y·l| exceeds |t| by less than 2·10⁻¹⁰.
/// 4. So |d| < 1.01·10⁻¹⁰, and eᵈ is within d² < 1.1·10⁻²⁰ of 1 + d.
/// 5. eᵗ is `value`·(1 + η) with |η| ≤ 2u. The last rounding of each end moves it by u·`value`.
///
/// So relative to `value`, each end has to allow 2u|t| for 3, 3u for 5, and under 2·10⁻²⁰ for all
/// the rest. `noise` is 2u|t| + 4u, and u > 10⁻¹⁶.
#[inline(always)]
fn thin_power(x: Doubles, y: Doubles) -> Option<Doubles> {
    let l = pxfm::f_log(x.lo());
    let t = y.lo() * l;
    let from_y = (y.hi() - y.lo()) * l;
    let step = (x.hi() - x.lo()) / x.lo();
    let below = from_y.min(0.0) + (y.lo() * step).min(0.0);
    let above = from_y.max(0.0) + (y.hi() * step).max(0.0);
    // An infinite end, or x₀ = 0, fails this test. `min` and `max` drop the NaN of 0·∞, but then
    // another term is infinite, or t is 0, infinite or NaN.
    let applies = above - below < 1e-10 && (1e-9..600.0).contains(&t.abs());
    if !applies {
        return None;
    }
    let value = pxfm::f_exp(t);
    let residue = y.lo().mul_add(l, -t);
    let noise = (t.abs() + 2.0) * f64::EPSILON;
    Some(Doubles::between(
        value.mul_add(residue + below - noise, value),
        value.mul_add(residue + above + noise, value),
    ))
}

/// xⁿ for n ≥ 1, by squaring.
pub(super) fn whole_power(x: Doubles, n: u32) -> Doubles {
    match n {
        ..=1 => x,
        _ if n.is_multiple_of(2) => Doubles::of(whole_power(x, n / 2).inari().sqr()),
        _ => whole_power(x, n - 1).times(x),
    }
}
