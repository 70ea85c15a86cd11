//! Takes the roots from the digits of doubles to about a hundred, in the balls of `fast`.
//!
//! With u = s^q and v = 2 − u, Newton's method solves u^r + v^r = 2λ for w = log₂ u. The radii only
//! tell how far the digits can be trusted: what comes out is still a guess.

use std::f64::consts::{LOG2_E, LOG10_2};

use super::roots::Reach;
use crate::approx::Estimate;
use crate::checker::format::{Bracket, Parameters};
use crate::checker::language::{Expr, Operator, Signs};
use crate::digits::bits_for;
use crate::fast::{Ball, InBalls, in_balls};

/// Each step doubles the digits, and the widest ball has eight times those of a double.
const MOST_STEPS: u32 = 6;
/// The steps go on until a root is this much sharper than its last digit.
const SHARPNESS: f64 = 1e-4;

/// The brackets of s₋ and s₊ between neighbouring decimals, in the user's scale, and whether the
/// second reaches past the end of the domain. `None` if a root is too near such a decimal to tell.
#[inline]
pub(super) fn brackets(
    game: &Parameters,
    s_minus: Estimate,
    digits: u32,
) -> Option<([Bracket; 2], Reach)> {
    in_balls(bits_for(digits), &mut Sharpening { game, s_minus, digits })
}

struct Sharpening<'a> {
    game: &'a Parameters,
    s_minus: Estimate,
    digits: u32,
}

impl InBalls for Sharpening<'_> {
    type Found = ([Bracket; 2], Reach);

    #[inline(never)]
    fn at<const N: usize>(&mut self) -> Option<Self::Found> {
        let (game, one, two) = (self.game, Ball::<N>::integer(1), Ball::integer(2));
        let per_q = value(&game.q)?.reciprocal();
        let r = value(&game.p)? * per_q;
        let (mut sum, mut log_mu) = (two * value(&game.lambda)?, Ball::integer(0));
        if !game.scaling().is_identity() {
            log_mu = value(&game.mu)?.log2();
            sum = sum * (-(r * log_mu)).exp2();
        }

        let stretch = per_q.roughly().0;
        let last_digit = Ball::<N>::ten_to(-i64::from(self.digits)).roughly().0;
        let (w, error) = self.newton(r, sum, SHARPNESS * last_digit / stretch)?;
        let log_move = |log_power: Ball<N>| (log_power + log_mu) * per_q;
        let s_minus = self.bracket(log_move(w), error * stretch)?;
        // Since u < v, an error in log u is a smaller one in log v.
        let (u, log_end) = (w.exp2(), log_move(one));
        let s_plus = self.bracket(log_move((two - u).log2()), error * u.roughly().0 * stretch)?;
        let reach = match (Ball::decimal(&s_plus.hi) - log_end.exp2()).signs() {
            Signs::POSITIVE => Reach::PastTheEnd,
            Signs::NEGATIVE => Reach::Inside,
            _ => return None,
        };
        Some(([s_minus, s_plus], reach))
    }
}

impl Sharpening<'_> {
    /// w, and about how far the method has left it from the root: at most `enough`, or as little as
    /// its radius.
    #[inline(always)]
    fn newton<const N: usize>(
        &self,
        r: Ball<N>,
        sum: Ball<N>,
        enough: f64,
    ) -> Option<(Ball<N>, f64)> {
        let mut w = Ball::around(self.s_minus.log * LOG2_E, 0.0).midpoint();
        for _ in 0..MOST_STEPS {
            let log_v = (Ball::integer(2) - w.exp2()).log2();
            let (a, b) = ((r * w).exp2(), (r * log_v).exp2());
            let slope = Ball::ln_2() * r * (a - b * (w - log_v).exp2());
            let step = (a + b - sum) * slope.reciprocal();
            let (size, radius) = step.roughly();
            let error = 4.0 * size * size / self.s_minus.scale;
            w = w - step;
            if error <= enough.max(radius) {
                return Some((w, error));
            }
            w = w.midpoint();
        }
        None
    }

    /// The neighbours of 2^`log`, which has a relative `error` beyond its radius.
    #[inline(always)]
    fn bracket<const N: usize>(&self, log: Ball<N>, error: f64) -> Option<Bracket> {
        let digits = i64::from(self.digits);
        let (root, leading) = (log.exp2(), (log.roughly().0 * LOG10_2).floor());
        // A ball that is in range has a logarithm of moderate size.
        let exponent = (root.signs() == Signs::POSITIVE).then(|| leading as i64 + 1 - digits)?;
        let units = root * Ball::ten_to(-exponent);
        // Next to a power of ten, doubles may have put the leading digit in the wrong place.
        if !(Ball::ten_to(digits - 1).is_below(units) && units.is_below(Ball::ten_to(digits))) {
            return None;
        }
        let [lo, hi] = units.between_neighbours(error, exponent)?;
        Some(Bracket { lo, hi })
    }
}

/// A decimal or a fraction.
#[inline(always)]
fn value<const N: usize>(expr: &Expr) -> Option<Ball<N>> {
    let numeral = |expr: &Expr| match expr {
        Expr::Number(number) => Some(Ball::decimal(number)),
        _ => None,
    };
    match expr {
        Expr::Binary(Operator::Div, pair) => {
            Some(numeral(&pair[0])? * numeral(&pair[1])?.reciprocal())
        }
        _ => numeral(expr),
    }
}
