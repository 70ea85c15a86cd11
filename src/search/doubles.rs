//! A first guess in doubles, which settles an ordinary game with no big numbers.
//!
//! Each method gives `None` where its estimate of the rounding errors leaves a doubt. Only IEEE arithmetic and
//! correctly rounded functions are used, so every build makes the same guesses and has the same doubts.

use std::f64::consts::{LN_2, LOG10_E};

use pxfm::{f_exp, f_expm1, f_log, f_log1p};
use rug::Float;

use super::last_turn::{SHORT, optimal_formula};
use super::point::Cell;
use super::roots::Reach;
use crate::certificate::{Bracket, Game, Sign};
use crate::exact::{Decimal, Expr, Operator, Parity};

const ULP: f64 = f64::EPSILON;
/// With more digits, few roots are clear of both ends of a bracket.
pub(super) const MOST_DIGITS: u32 = 13;
/// A root that may be a decimal as short as this is left to exact algebra, which can show that it is.
const SHORT_DECIMAL: i64 = 100_000_000;

/// A game, scaled to μ = 1.
pub(super) struct Rough<'a> {
    game: &'a Game,
    p: f64,
    q: f64,
    r: f64,
    lambda: f64,
    /// L.
    threshold: f64,
    ln_mu: f64,
    /// The relative error of λ, in ulps.
    lambda_error: f64,
}

/// A root, as far as doubles can tell.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub log: f64,
    /// How far from `log` the sign of φ − 2λ shows through the rounding errors.
    pub blur: f64,
    /// The change in `log` over which the slope stays about the same.
    pub scale: f64,
}

/// x·10^power, for a result in range.
#[inline]
fn shifted(mut x: f64, mut power: i64) -> f64 {
    const TENS: [f64; 23] = {
        let (mut tens, mut n) = ([1.0; 23], 1);
        while n < tens.len() {
            (tens[n], n) = (10.0 * tens[n - 1], n + 1);
        }
        tens
    };
    loop {
        let step = power.clamp(-22, 22);
        let ten = TENS[step.unsigned_abs() as usize];
        (x, power) = (if step < 0 { x / ten } else { x * ten }, power - step);
        if power == 0 {
            return x;
        }
    }
}

/// A positive decimal or fraction of moderate size, within about an ulp.
fn value(expr: &Expr) -> Option<f64> {
    let numeral = |expr: &Expr| match expr {
        Expr::Number(number) if number.exponent().abs() <= 40 => {
            number.word().filter(|&word| word > 0).map(|word| shifted(word as f64, number.exponent()))
        }
        _ => None,
    };
    match expr {
        Expr::Binary(Operator::Div, pair) => Some(numeral(&pair[0])? / numeral(&pair[1])?),
        _ => numeral(expr),
    }
}

/// The sign of a − b, if they are further apart than this many ulps.
fn sign(a: f64, b: f64, ulps: f64) -> Option<Sign> {
    ((a - b).abs() > ulps * ULP * a).then_some(if a > b { Sign::Plus } else { Sign::Minus })
}

impl<'a> Rough<'a> {
    pub fn of(game: &'a Game) -> Option<Self> {
        let (p, q, mut lambda) = (value(&game.p)?, value(&game.q)?, value(&game.lambda)?);
        let (r, mut ln_mu, mut lambda_error) = (p / q, 0.0, 1.0);
        if game.is_scaled() {
            ln_mu = f_log(value(&game.mu)?);
            lambda *= f_exp(-r * ln_mu);
            lambda_error += 3.0 + r * (1.0 + 4.0 * ln_mu.abs());
        }
        let threshold = f_exp((r - 1.0) * LN_2);
        let in_range = (1e-3..900.0).contains(&r) && (1e-270..1e270).contains(&lambda);
        in_range.then_some(Self { game, p, q, r, lambda, threshold, ln_mu, lambda_error })
    }

    /// The relative error of λ/L, in ulps.
    fn gap_error(&self) -> f64 {
        self.lambda_error + 4.0 + 3.0 * self.r
    }

    pub fn cell(&self) -> Option<Cell> {
        let game = self.game;
        let is_one = || !game.is_scaled() && game.lambda == 1.into();
        let p_minus_q = sign(self.p, self.q, 4.0).or_else(|| (game.p == game.q).then_some(Sign::Zero))?;
        let lambda_minus_1 =
            sign(self.lambda, 1.0, 2.0 * self.lambda_error).or_else(|| is_one().then_some(Sign::Zero))?;
        let lambda_minus_l = match p_minus_q {
            Sign::Zero => lambda_minus_1,
            _ => sign(self.lambda, self.threshold, self.gap_error())?,
        };
        Some(Cell { p_minus_q, lambda_minus_l, lambda_minus_1 })
    }

    /// Whether λ lies clearly between 1 and L.
    pub fn is_inside_band(&self) -> bool {
        let signs = [1.0, self.threshold].map(|edge| sign(self.lambda, edge, self.gap_error()));
        matches!(signs, [Some(a), Some(b)] if a != b)
    }

    /// The last turn of optimal play, and the theorem that gives it. It follows the thresholds of [`optimal_formula`].
    pub fn optimal_end(&self, cell: Cell) -> Option<(u64, &'static str)> {
        let formula = optimal_formula(cell)?;
        let (lambda, l) = (self.lambda, self.threshold);
        let (threshold, ulps) = if cell.p_minus_q == Sign::Plus {
            let both = f_exp(f_log(2.0 * lambda) / self.r);
            let first = both * f_exp(-LN_2 / self.r);
            let turns =
                if lambda > l { 2.0 + 2.0 * (2.0 - first) / (both - 2.0) } else { 1.0 + 2.0 * first / (2.0 - both) };
            (turns, (8.0 + self.lambda_error) / (both - 2.0).abs())
        } else {
            (1.0 + lambda.min(l) / (lambda - l).abs(), self.gap_error() * l / (lambda - l).abs())
        };
        // The least turn above the threshold that has the right parity.
        let odd = f64::from(u8::from(formula.parity == Parity::Odd));
        let next = |x: f64| (2.0 * ((x.max(1.0) - odd) / 2.0).floor() + 2.0 + odd) as u64;
        let error = (8.0 + ulps) * ULP * threshold.abs().max(1.0);
        (error < 1.0 && next(threshold - error) == next(threshold + error)).then(|| (next(threshold), formula.theorem))
    }

    /// The last turn of a short greedy game. It follows bₙ − 1, which keeps its digits where play is slow.
    pub fn greedy_end(&self) -> Option<u64> {
        let rules = [(2.0 * (self.lambda - 1.0), self.r), (0.0, 1.0 / self.r)];
        let mut offset = self.lambda - 1.0;
        for turn in 1..=SHORT {
            // A near tie is no matter for doubles. A guess that is wrong in spite of this only costs time.
            if (offset + 1.0).abs() < 1e-9 {
                return None;
            } else if offset < -1.0 {
                return Some(turn);
            }
            let (income, exponent) = rules[(turn % 2) as usize];
            offset = income - f_expm1(exponent * f_log1p(offset));
        }
        None
    }

    /// ln u for both solutions of u^r + (2 − u)^r = 2λ, by Householder's method. λ lies strictly inside the band.
    pub fn solve(&self) -> Option<[Estimate; 2]> {
        let (r, sum) = (self.r, 2.0 * self.lambda);
        // From the parabola at u = 1, or from the one term that varies near u = 0, whichever is larger.
        let parabola = 1.0 - ((sum - 2.0) / (r * (r - 1.0))).sqrt();
        let mut w = if r > 1.0 {
            f_log(parabola.max(2.0 - f_exp(f_log(sum) / r)))
        } else {
            let tail = f_log(sum - 2.0 * self.threshold) / r;
            if parabola > 0.0 { tail.max(f_log(parabola)) } else { tail }
        };
        for _ in 0..40 {
            let (u, a) = (f_exp(w), f_exp(r * w));
            let (v, ln_v) = (2.0 - u, f_log(2.0 - u));
            let (b, ratio) = (f_exp(r * ln_v), u / v);
            // The first three derivatives in w are r times these.
            let bend = (r - 1.0) * ratio - 1.0;
            let (slope, curve) = (a - b * ratio, r * a + b * ratio * bend);
            let third = r * r * a + b * ratio * ((1.0 + ratio) * (2.0 * bend + 1.0) - r * ratio * bend);
            let (residue, flatness) = (a + b - sum, 1.0 / (r * slope));
            let newton = residue * flatness;
            let (second, third) = (0.5 * newton * r * curve * flatness, newton * newton * r * third * flatness / 6.0);
            let step = newton
                * if second.abs() < 0.2 && third.abs() < 0.2 {
                    (1.0 - second) / (1.0 - 2.0 * second + third)
                } else {
                    1.0 / (1.0 - second).max(0.5)
                };
            let error = |of_a: f64, of_b: f64| a * of_a + b * of_b + sum * (1.0 + self.lambda_error);
            let scale = (1.0 / (1.0 + r * u)).min(-w);
            // On that scale, a step leaves an error of about its fourth power.
            if step.abs() < 1e-4 * scale || residue.abs() < error(0.0, 0.0) * ULP {
                // What intervals of doubles lose in φ(s): in s^p, in the power of 2 − s^q, and in s^q itself.
                let own = |log: f64| self.p + 2.0 + 2.0 * r * log.abs();
                let other = |log: f64| r + 2.0 + 4.0 * r * log.abs();
                let inner = |log: f64| r * (self.q + 2.0 + 2.0 * log.abs());
                let below = error(own(w), other(ln_v) + ratio * inner(w));
                let above = ratio * error(other(w), own(ln_v)) + a * inner(ln_v);
                let [below, above] = [below, above].map(|error| error * ULP * flatness.abs());
                let gain = ratio * step * (1.0 - step * (0.5 - step / 6.0));
                let ln_v = ln_v + gain * (1.0 - gain * (0.5 - gain / 3.0));
                return Some([
                    Estimate { log: w - step, blur: below, scale },
                    Estimate { log: ln_v, blur: above, scale },
                ]);
            }
            w = (w - step).min(0.5 * w);
        }
        None
    }

    /// Where cancellation in φ − 2λ blurs the roots, one Newton step with longer numbers makes them as sharp as doubles.
    #[cold]
    pub fn sharpened(&self, [lower, upper]: [Estimate; 2]) -> Option<[Estimate; 2]> {
        const BITS: u32 = 120;
        (!self.game.is_scaled() && lower.blur < 1e-9 * lower.scale).then_some(())?;
        let long = |expr: &Expr| match expr {
            Expr::Number(number) => Some(Float::with_val(BITS, number.to_rational()?)),
            _ => None,
        };
        let (r, w) = (long(&self.game.p)? / long(&self.game.q)?, Float::with_val(BITS, lower.log));
        let u = w.clone().exp();
        let ln_v = (2u8 - u.clone()).ln();
        let (a, b) = ((w * &r).exp(), (r * &ln_v).exp());
        let ratio = u.to_f64() / (2.0 - u.to_f64());
        let slope = self.r * (a.to_f64() - b.to_f64() * ratio);
        let step = (a + b - long(&self.game.lambda)? * 2u8).to_f64() / slope;
        let sharp = |root: Estimate, log: f64| Estimate { log, blur: 1e-8 * root.blur + log.abs() * ULP, ..root };
        Some([sharp(lower, lower.log - step), sharp(upper, (ln_v + ratio * step).to_f64())])
    }

    /// The brackets of s₋ and s₊ in the user's scale, and whether the second reaches past the end of the domain.
    pub fn brackets(&self, roots: [Estimate; 2], digits: u32) -> Option<([Bracket; 2], Reach)> {
        let [s_minus, s_plus] = roots.map(|root| {
            let log = (root.log + self.ln_mu) / self.q;
            let scaling = if self.ln_mu == 0.0 { 0.0 } else { 3.0 + (1.0 + 3.0 * self.ln_mu.abs()) / self.q };
            bracket(log, root.blur / self.q + (1.0 + log.abs() + scaling) * ULP, digits)
        });
        let ((s_minus, _), (s_plus, hi)) = (s_minus?, s_plus?);
        let log_end = (LN_2 + self.ln_mu) / self.q;
        let reach = match sign(hi, f_exp(log_end), 3.0 + 2.0 * log_end.abs())? {
            Sign::Plus => Reach::PastTheEnd,
            _ => Reach::Inside,
        };
        Some(([s_minus, s_plus], reach))
    }
}

/// Decimals around e^`log` that keep a relative distance of `blur` from it, and about the upper one.
///
/// They are neighbours if they can be. Otherwise they have one more digit, and are no further apart than is promised.
fn bracket(log: f64, blur: f64, digits: u32) -> Option<(Bracket, f64)> {
    (log.abs() < 600.0 && blur < 1e-6).then_some(())?;
    let (value, least) = (f_exp(log), shifted(1.0, i64::from(digits) - 1));
    let around = |places: i64| {
        let units = shifted(value, places);
        ((units - units * blur).floor(), (units + units * blur).ceil())
    };
    let mut places = i64::from(digits) - 1 - (log * LOG10_E).floor() as i64;
    let (mut lo, mut hi) = around(places);
    if hi - lo > 1.0 {
        (Decimal::new(lo as i64 + 1, 0).word()? >= SHORT_DECIMAL).then_some(())?;
        places += 1;
        (lo, hi) = around(places);
    }
    let [below, above] = [lo, hi].map(|end| Decimal::new(end as i64, -places));
    ((hi - lo) * least <= hi).then(|| (Bracket { lo: below, hi: above }, shifted(hi, -places)))
}
