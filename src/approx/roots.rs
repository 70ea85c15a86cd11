//! The two solutions of φ(s) = 2λ, for λ strictly between 1 and L.
//!
//! With u = s^q and v = 2 − u, the equation is u^r + v^r = 2λ. If u in (0, 1) solves it, then u
//! belongs to s₋ and v to s₊. The unknown is w = ln u, since u may be too small for a double.

use pxfm::{f_exp, f_log};

use super::scaled::{ScaledGame, ULP};

const MOST_STEPS: u32 = 40;

/// A root, as far as doubles can tell.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// ln s^q, in the scaled game.
    pub log: f64,
    /// How far from `log` the sign of φ − 2λ shows through the rounding errors.
    pub blur: f64,
    /// The change in `log` over which the slope stays about the same.
    pub scale: f64,
}

/// The parts of φ = a + b at one value of w.
struct RoughParts {
    w: f64,
    u: f64,
    ln_v: f64,
    /// u^r.
    a: f64,
    /// v^r.
    b: f64,
    /// u/v.
    ratio: f64,
    /// The reciprocal of dφ/dw.
    flatness: f64,
}

impl RoughParts {
    #[inline]
    fn at(w: f64, r: f64) -> Self {
        let u = f_exp(w);
        let v = 2.0 - u;
        let ln_v = f_log(v);
        let a = f_exp(r * w);
        let b = f_exp(r * ln_v);
        let ratio = u / v;
        Self { w, u, ln_v, a, b, ratio, flatness: 1.0 / (r * (a - b * ratio)) }
    }

    /// What to take from w, where φ − 2λ is `residue`.
    #[inline]
    fn step(&self, r: f64, residue: f64) -> f64 {
        let Self { a, b, ratio, flatness, .. } = *self;
        // The second and third derivatives of φ in w are r times these.
        let bend = (r - 1.0) * ratio - 1.0;
        let second = r * a + b * ratio * bend;
        let third = r * r * a + b * ratio * ((1.0 + ratio) * (2.0 * bend + 1.0) - r * ratio * bend);

        let newton = residue * flatness;
        let quadratic = 0.5 * newton * r * second * flatness;
        let cubic = newton * newton * r * third * flatness / 6.0;
        let correction = if quadratic.abs() < 0.2 && cubic.abs() < 0.2 {
            // Householder's method of the third order.
            (1.0 - quadratic) / (1.0 - 2.0 * quadratic + cubic)
        } else {
            // Halley's, held to at most twice Newton's step.
            1.0 / (1.0 - quadratic).max(0.5)
        };
        newton * correction
    }

    /// ln v after that step, by three terms of each series in place of `exp` and `log`.
    #[inline]
    fn ln_v_after(&self, step: f64) -> f64 {
        // v grows by the share (u/v)(1 − e^(−step)).
        let gain = self.ratio * step * (1.0 - step * (0.5 - step / 6.0));
        self.ln_v + gain * (1.0 - gain * (0.5 - gain / 3.0))
    }
}

impl ScaledGame {
    /// s₋ and s₊. λ must lie strictly inside the band.
    #[inline]
    pub fn roots(&self) -> Option<[Estimate; 2]> {
        let mut w = self.first_guess();
        for _ in 0..MOST_STEPS {
            let phi = RoughParts::at(w, self.r);
            let residue = phi.a + phi.b - 2.0 * self.lambda;
            let step = phi.step(self.r, residue);
            let scale = (1.0 / (1.0 + self.r * phi.u)).min(-w);
            // On that scale, a step leaves an error of about its fourth power.
            let has_converged = step.abs() < 1e-4 * scale;
            if has_converged || residue.abs() < self.residue_error(&phi, 0.0, 0.0) * ULP {
                let [below, above] = self.blurs(&phi);
                return Some([
                    Estimate { log: w - step, blur: below, scale },
                    Estimate { log: phi.ln_v_after(step), blur: above, scale },
                ]);
            }
            // w must stay negative, so it goes at most half of the way to 0.
            w = (w - step).min(0.5 * w);
        }
        None
    }

    /// From the parabola at u = 1, or from the one term that varies near u = 0, whichever gives
    /// the larger u.
    #[inline]
    fn first_guess(&self) -> f64 {
        let r = self.r;
        let sum = 2.0 * self.lambda;
        let parabola = 1.0 - ((sum - 2.0) / (r * (r - 1.0))).sqrt();
        if r > 1.0 {
            return f_log(parabola.max(2.0 - f_exp(f_log(sum) / r)));
        }
        let tail = f_log(sum - 2.0 * self.threshold) / r;
        if parabola > 0.0 { tail.max(f_log(parabola)) } else { tail }
    }

    /// The error of a + b − 2λ in units of `ULP`, if a and b have these relative errors.
    #[inline]
    fn residue_error(&self, phi: &RoughParts, of_a: f64, of_b: f64) -> f64 {
        phi.a * of_a + phi.b * of_b + 2.0 * self.lambda * (1.0 + self.lambda_error)
    }

    /// [`Estimate::blur`] for s₋ and for s₊: what intervals of doubles lose in φ(s), over its
    /// slope.
    #[inline]
    fn blurs(&self, phi: &RoughParts) -> [f64; 2] {
        let RoughParts { w, ln_v, a, ratio, flatness, .. } = *phi;
        let r = self.r;
        // They lose in s^p, in the power of 2 − s^q, and in s^q itself.
        let own = |log: f64| self.p + 2.0 + 2.0 * r * log.abs();
        let other = |log: f64| r + 2.0 + 4.0 * r * log.abs();
        let inner = |log: f64| r * (self.q + 2.0 + 2.0 * log.abs());
        let below = self.residue_error(phi, own(w), other(ln_v) + ratio * inner(w));
        let above = ratio * self.residue_error(phi, other(w), own(ln_v)) + a * inner(ln_v);
        [below, above].map(|error| error * ULP * flatness.abs())
    }
}
