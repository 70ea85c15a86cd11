//! A first guess in doubles, which settles an ordinary game with no big numbers.
//!
//! The arithmetic is that of `approx`. Here a game's numerals become doubles, and its roots become
//! decimal brackets. Each method gives `None` where the rounding errors leave a doubt.

use std::f64::consts::{LN_2, LOG10_E};

use pxfm::f_exp;

use super::last_turn::optimal_formula;
use super::long_game::SHORT;
use super::roots::Reach;
use crate::approx::{Estimate, Regime, ScaledGame, ULP, clear_sign};
use crate::checker::format::{Bracket, Parameters, Sign};
use crate::checker::language::{Decimal, Expr, Operator};

/// With more digits, few roots are clear of both ends of a bracket.
const MOST_DIGITS: u32 = 13;
/// A root that may be a decimal as short as this is left to exact algebra, which can show that it
/// is.
const SHORT_DECIMAL: i64 = 100_000_000;

/// A game as it was written, and in doubles.
pub(super) struct GameGuess<'a> {
    game: &'a Parameters,
    scaled: ScaledGame,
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
        Expr::Number(number) if number.exponent().abs() <= 40 => number
            .word()
            .filter(|&word| word > 0)
            .map(|word| shifted(word as f64, number.exponent())),
        _ => None,
    };
    match expr {
        Expr::Binary(Operator::Div, pair) => Some(numeral(&pair[0])? / numeral(&pair[1])?),
        _ => numeral(expr),
    }
}

impl<'a> GameGuess<'a> {
    #[inline]
    pub fn of(game: &'a Parameters) -> Option<Self> {
        let mu = if game.scaling().is_identity() { None } else { Some(value(&game.mu)?) };
        let scaled = ScaledGame::new(value(&game.p)?, value(&game.q)?, value(&game.lambda)?, mu)?;
        Some(Self { game, scaled })
    }

    /// Doubles cannot show a tie, so one counts only if it is plain from how the game is written.
    pub fn regime(&self) -> Option<Regime> {
        let Self { game, scaled } = self;
        let is_level = || game.p == game.q;
        let is_one = || game.scaling().is_identity() && game.lambda == 1.into();
        let p_minus_q = scaled.p_minus_q().or_else(|| is_level().then_some(Sign::Zero))?;
        let lambda_minus_1 = scaled.lambda_minus_1().or_else(|| is_one().then_some(Sign::Zero))?;
        let lambda_minus_l = match p_minus_q {
            Sign::Zero => lambda_minus_1,
            _ => scaled.lambda_minus_l()?,
        };
        Some(Regime { p_minus_q, lambda_minus_l, lambda_minus_1 })
    }

    /// The last turn of optimal play, and the theorem that gives it.
    pub fn optimal_end(&self, regime: Regime) -> Option<(u64, &'static str)> {
        let formula = optimal_formula(regime)?;
        Some((self.scaled.optimal_last_turn(regime)?, formula.theorem))
    }

    /// The last turn of a short greedy game.
    pub fn greedy_end(&self) -> Option<u64> {
        self.scaled.greedy_last_turn(SHORT)
    }

    /// s₋ and s₊, if λ lies clearly inside the band.
    pub fn roots(&self) -> Option<[Estimate; 2]> {
        if !self.scaled.is_inside_band() {
            return None;
        }
        self.scaled.roots()
    }

    /// The brackets of s₋ and s₊ in the user's scale, and whether the second reaches past the end
    /// of the domain.
    pub fn brackets(&self, roots: [Estimate; 2], digits: u32) -> Option<([Bracket; 2], Reach)> {
        if digits > MOST_DIGITS {
            return None;
        }
        let scaled = &self.scaled;
        let [s_minus, s_plus] = roots.map(|root| {
            let log = scaled.ln_users_move(root.log);
            let rounding = (1.0 + log.abs() + scaled.unscaling_error()) * ULP;
            bracket(log, root.blur / scaled.q() + rounding, digits)
        });
        let (s_minus, _) = s_minus?;
        let (s_plus, hi) = s_plus?;
        let log_end = scaled.ln_users_move(LN_2);
        let reach = match clear_sign(hi, f_exp(log_end), 3.0 + 2.0 * log_end.abs())? {
            Sign::Plus => Reach::PastTheEnd,
            _ => Reach::Inside,
        };
        Some(([s_minus, s_plus], reach))
    }
}

/// Decimals around e^`log` that keep a relative distance of `blur` from it, and about the upper
/// one.
///
/// They are neighbours if they can be. Otherwise they have one more digit, and are no further apart
/// than is promised.
fn bracket(log: f64, blur: f64, digits: u32) -> Option<(Bracket, f64)> {
    let is_moderate = log.abs() < 600.0 && blur < 1e-6;
    if !is_moderate {
        return None;
    }
    let value = f_exp(log);
    let around = |places: i64| {
        let units = shifted(value, places);
        ((units - units * blur).floor(), (units + units * blur).ceil())
    };
    let mut places = i64::from(digits) - 1 - (log * LOG10_E).floor() as i64;
    let (mut lo, mut hi) = around(places);
    if hi - lo > 1.0 {
        if Decimal::new(lo as i64 + 1, 0).word()? < SHORT_DECIMAL {
            return None;
        }
        places += 1;
        (lo, hi) = around(places);
    }
    let [below, above] = [lo, hi].map(|end| Decimal::new(end as i64, -places));
    let is_narrow = (hi - lo) * shifted(1.0, i64::from(digits) - 1) <= hi;
    is_narrow.then(|| (Bracket { lo: below, hi: above }, shifted(hi, -places)))
}
