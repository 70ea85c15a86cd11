//! Powers that share a guess at a root.

use rug::{Float, Rational};

use super::containment::rational_power;
use crate::checker::interval::{Mpfr, sharing_roots};

#[test]
fn a_shared_guess_gives_narrow_enclosures_near_and_far() {
    const BITS: u32 = 1100;
    let (mpfr, mut random) = (Mpfr::new(BITS), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        let centre = Float::with_val(BITS, random.u32(2..5000)).sqrt() / 7u8;
        sharing_roots(|| {
            for _ in 0..12 {
                let offset = Float::with_val(53, random.f64() - 0.5)
                    >> [20, 540, 552, 556, 600, 1000u32][random.usize(..6)];
                let x = centre.clone() + offset;
                let y = Rational::from((
                    2 * random.i32(-900..900) + 1,
                    [1000, 500, 8, 2718][random.usize(..4)],
                ));
                let power = mpfr.pow_exact(&mpfr.between(x.clone(), x.clone()), &y).unwrap();
                let [lo, hi] = rational_power(mpfr, &x, &y);
                assert!(*power.lo() <= lo && hi <= *power.hi(), "{x}^{y}");
                assert!(power.width() << (BITS - 20) < lo, "{x}^{y}");
            }
        });
    }
}
