//! Decimals on the line of one variable: how near two of them are, and which lie between them.

use rug::Float;
use rug::float::Round;

use crate::checker::format::Bracket;
use crate::checker::interval::Mpfr;
use crate::checker::language::Decimal;
use crate::digits;
use crate::search::claim::numeric::simple::decimal_between;

/// Doubles locate an edge to about this many digits at no cost, and a closed form is recognised by
/// them.
const FREE_DIGITS: u32 = 14;

#[derive(Clone, Debug)]
pub struct LineScale {
    /// Those that were asked for.
    pub digits: u32,
    /// Those that an edge with no closed form gets. They are fewer if the forecasts are rough.
    pub reachable: u32,
    /// The digits to which an edge is located before it is rounded.
    pub located: u32,
    /// Two numbers that agree to this many digits are not told apart.
    pub finest: u32,
    /// What the size of a number counts as, beside 0: 1, or less in a small window.
    unit: Decimal,
    pub bits: u32,
}

impl LineScale {
    /// `is_rough` if the forecasts are no better than doubles.
    pub fn new(window: &Bracket, digits: u32, is_rough: bool) -> Self {
        let size = window.hi.clone().max(-&window.lo);
        let unit = Decimal::new(1, (digits::magnitude(&size) - 1).min(0));
        let reachable = if is_rough { digits.min(FREE_DIGITS - 2) } else { digits };
        let numerals = window.lo.bits().max(window.hi.bits());
        let mut scale =
            Self { digits, reachable, located: 0, finest: 0, unit, bits: numerals + 128 };
        // In a narrow window, the digits that its ends share tell nothing.
        let shared = (0..).find(|&shared| !scale.agree(&window.lo, &window.hi, shared + 1));
        scale.located = (reachable + 2).max(FREE_DIGITS).max(shared.unwrap_or(0) + 6);
        scale.finest = if is_rough { scale.located } else { 2 * scale.located + 6 };
        scale.bits += digits::bits_for(scale.exact());
        scale
    }

    /// The digits to which a closed form is known: more than any that matter.
    pub fn exact(&self) -> u32 {
        self.finest.max(self.digits + 2) + 3
    }

    pub fn float(&self, number: &Decimal) -> Float {
        Mpfr::new(self.bits).decimal(number).lo().clone()
    }

    /// What the width of a bracket is measured against.
    fn size(&self, lo: &Decimal, hi: &Decimal) -> Decimal {
        let size = hi.clone().max(-lo);
        let holds_zero = lo.sign().is_le() && hi.sign().is_ge();
        if holds_zero { size.max(self.unit.clone()) } else { size }
    }

    /// Whether hi − lo ≤ 10^(1 − digits) · the larger size of the two.
    pub fn agree(&self, lo: &Decimal, hi: &Decimal, digits: u32) -> bool {
        let size = self.size(lo, hi);
        let allowed = Decimal::from_parts(size.digits(), size.exponent() + 1 - i64::from(digits));
        let mpfr = Mpfr::new(self.bits);
        mpfr.sub(&mpfr.decimal(hi), &mpfr.decimal(lo)).lo() <= mpfr.decimal(&allowed).hi()
    }

    /// The same for two numbers in either order.
    pub fn is_near(&self, a: &Decimal, b: &Decimal, digits: u32) -> bool {
        self.agree(a.min(b), a.max(b), digits)
    }

    /// A short decimal near the middle. Many orders of magnitude are halved as such.
    pub fn middle(&self, lo: &Decimal, hi: &Decimal) -> Option<Decimal> {
        if hi.sign().is_le() && lo < hi {
            return self.middle(&-hi, &-lo).map(|middle| -&middle);
        }
        if lo.sign().is_gt() {
            let [from, to] = [lo, hi].map(digits::magnitude);
            if to - from > 3 {
                return Some(Decimal::new(1, from.midpoint(to)));
            }
        } else if digits::magnitude(hi).max(digits::magnitude(&-lo)) > 3 {
            return Some(if lo.sign().is_lt() { 0.into() } else { hi.clone().min(10.into()) })
                .filter(|middle| middle < hi)
                .or_else(|| self.halfway(lo, hi));
        }
        self.halfway(lo, hi)
    }

    /// A short decimal at about half of the way.
    fn halfway(&self, lo: &Decimal, hi: &Decimal) -> Option<Decimal> {
        let (lo, width) = (self.float(lo), self.float(hi) - self.float(lo));
        let at = |part: f64| width.clone() * part + &lo;
        decimal_between(&at(0.4), &at(0.6))
    }

    /// The nearest decimal of this many digits that is not on the wrong side of `number`.
    pub fn rounded(&self, number: &Decimal, digits: u32, round: Round) -> Decimal {
        self.on_grid(number, self.place(number, digits), round)
    }

    /// The same with two digits more than were asked for.
    pub fn rounded_near(&self, number: &Decimal, round: Round) -> Decimal {
        self.rounded(number, self.digits + 2, round)
    }

    /// The decimal next to `number`, at this many digits.
    pub fn beside(&self, number: &Decimal, digits: u32, round: Round) -> Decimal {
        let place = self.place(number, digits);
        let start = self.on_grid(number, place, round);
        if start != *number {
            return start;
        }
        let step = if round == Round::Up { 1 } else { -1 };
        Decimal::from_parts(in_units(&start, place, round) + step, place)
    }

    /// The power of ten of the last of this many digits.
    fn place(&self, number: &Decimal, digits: u32) -> i64 {
        let size = self.size(number, number);
        digits::magnitude(&size) - i64::from(digits)
    }

    fn on_grid(&self, number: &Decimal, place: i64, round: Round) -> Decimal {
        if number.exponent() >= place {
            return number.clone();
        }
        Decimal::from_parts(in_units(number, place, round), place)
    }
}

/// `number` in whole units of 10^`place`, which is near its last digit or above that.
fn in_units(number: &Decimal, place: i64, round: Round) -> rug::Integer {
    let shift = number.exponent() - place;
    if number.sign().is_eq() {
        return 0.into();
    }
    let power = rug::Integer::from(rug::Integer::u_pow_u(10, shift.unsigned_abs() as u32));
    match round {
        _ if shift >= 0 => number.digits() * power,
        Round::Up => number.digits().div_rem_ceil(power).0,
        _ => number.digits().div_rem_floor(power).0,
    }
}
