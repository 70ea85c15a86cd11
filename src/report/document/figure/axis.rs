//! Axes: where a value lies, and which values get a tick.

use pxfm::f_log10;

use super::Text;
use crate::checker::language::Decimal;
use crate::report::document::text;

/// Ends are kept within this size, so that their difference is finite.
const HUGE: f64 = 1e300;
/// The most digits in a tick's label.
const DIGITS: usize = 6;

/// A labelled range of values. Ends that are reversed, equal or out of range are mended.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: Text,
    scale: AxisScale,
    lo: f64,
    hi: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AxisScale {
    Linear,
    Counting,
    Log,
    Blank,
}

impl Axis {
    pub fn linear(label: impl Into<Text>, lo: f64, hi: f64) -> Self {
        Self::new(label.into(), AxisScale::Linear, lo, hi)
    }

    /// A linear axis with ticks at whole numbers only.
    pub fn counting(label: impl Into<Text>, lo: f64, hi: f64) -> Self {
        Self::new(label.into(), AxisScale::Counting, lo, hi)
    }

    pub fn log(label: impl Into<Text>, lo: f64, hi: f64) -> Self {
        Self::new(label.into(), AxisScale::Log, lo, hi)
    }

    /// From 0 to 1, with no label and no ticks. As the upright axis, it makes a panel a number line.
    pub fn blank() -> Self {
        Self::new(Text::default(), AxisScale::Blank, 0.0, 1.0)
    }

    pub(super) fn is_blank(&self) -> bool {
        self.scale == AxisScale::Blank
    }

    fn new(label: Text, scale: AxisScale, a: f64, b: f64) -> Self {
        let (a, b) = match (scale, a.min(b), a.max(b)) {
            (AxisScale::Log, a, b) if b > 0.0 => {
                (if a > 0.0 { a.max(1.0 / HUGE) } else { b.min(HUGE) / 1e6 }, b)
            }
            (AxisScale::Log, ..) => (1.0, 10.0),
            (_, a, _) if a.is_nan() => (0.0, 1.0),
            (_, a, b) => (a, b),
        };
        let floor = if scale == AxisScale::Log { 1.0 / HUGE } else { -HUGE };
        let (lo, hi) = (a.clamp(floor, HUGE), b.clamp(floor, HUGE));
        let size = lo.abs().max(hi.abs());
        let least = match scale {
            AxisScale::Counting => (size * 1e-14).max(1.0),
            _ if size == 0.0 => 1.0,
            _ if lo == hi => size / 5.0,
            // Below this, doubles are too coarse to place ticks evenly.
            _ => size * 1e-14,
        };
        let margin = (least.max(1e-5 / HUGE) - (hi - lo)).max(0.0) / 2.0;
        // Over so short a range the logarithm is straight, and would only lose digits.
        let scale = if scale == AxisScale::Log && hi - lo < size * 1e-4 {
            AxisScale::Linear
        } else {
            scale
        };
        Self { label, scale, lo: lo - margin, hi: hi + margin }
    }

    /// Where a value lies: 0 at the low end and 1 at the high end. It is infinite or NaN if it has
    /// no place.
    pub(super) fn place(&self, value: f64) -> f64 {
        match self.scale {
            AxisScale::Log => {
                (f_log10(value.max(0.0)) - f_log10(self.lo)) / (f_log10(self.hi) - f_log10(self.lo))
            }
            _ if value.is_finite() => ((value - self.lo) / (self.hi - self.lo)).clamp(-HUGE, HUGE),
            _ => value,
        }
    }

    /// Round values in the range, `most` or fewer if that leaves two.
    pub(crate) fn ticks(&self, most: usize) -> Ticks {
        if self.is_blank() {
            return Ticks { marks: Vec::new(), label: Text::default() };
        }
        if self.scale != AxisScale::Log || self.hi < 10.0 * self.lo {
            return self.even_ticks(most);
        }
        let decades = decade(self.lo)..=decade(self.hi);
        let choose = |digits: &[i64], stride: i64| -> Vec<_> {
            let powers = decades.clone().filter(|power| power % stride == 0);
            let all = powers.flat_map(|power| digits.iter().map(move |&digit| (digit, power)));
            all.filter(|&(digit, power)| self.holds(value(digit, power))).collect()
        };
        let sparse = [1, 2, 5, 10, 20, 50, 100, 200].map(|stride| choose(&[1], stride));
        let chosen = fitting([choose(&[1, 2, 5], 1)].into_iter().chain(sparse), most);
        let plain = chosen.iter().all(|(_, power)| (-3..=4).contains(power));
        let marks = chosen.into_iter().map(|(digit, power)| {
            let scientific = !plain && power != 0;
            let name = if scientific {
                format!("{digit}e{power}")
            } else {
                Decimal::new(digit, power).to_string()
            };
            (self.place(value(digit, power)), Text::math(name))
        });
        Ticks { marks: marks.collect(), label: self.label.clone() }
    }

    fn holds(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.place(value))
    }

    /// Multiples of 1, 2 or 5 times a power of ten. What their digits share moves into the axis's
    /// label.
    fn even_ticks(&self, most: usize) -> Ticks {
        let finest = (decade(self.hi - self.lo) - 1).max(if self.scale == AxisScale::Counting {
            0
        } else {
            i64::MIN
        });
        let steps = (finest..finest + 3).flat_map(|power| [1, 2, 5].map(|digit| (digit, power)));
        let multiples = |(digit, power): (i64, i64)| -> Vec<_> {
            let [first, last] = [self.lo, self.hi].map(|end| (end / value(digit, power)) as i64);
            let all = (first - 1..=last + 1).map(|index| (index * digit, power));
            all.filter(|&(units, power)| self.holds(value(units, power))).collect()
        };
        let chosen = fitting(steps.map(multiples), most);
        let (first, power) = chosen.first().copied().unwrap_or_default();
        let last = chosen.last().map_or(0, |tick| tick.0);
        let digits = |units: i64| units.unsigned_abs().to_string().len();
        let longest = digits(first).max(digits(last));
        let round = 10i64.pow(digits(last - first) as u32);
        let origin = if longest > DIGITS { first.div_euclid(round) * round } else { 0 };
        let scaled = power < 1 - DIGITS as i64 || power > 0 && longest + power as usize > DIGITS;

        let mut label = self.label.clone();
        if origin != 0 {
            label += text!(
                " ${}$ {}",
                Text::math(if origin > 0 { "-" } else { "+" }),
                Decimal::new(origin.abs(), power)
            );
        }
        if scaled {
            label += text!(", in units of {}", Text::math(format!("1e{power}")));
        }
        let name = |units| Text::math(positional(units - origin, if scaled { 0 } else { power }));
        Ticks {
            marks: chosen
                .iter()
                .map(|&(units, _)| (self.place(value(units, power)), name(units)))
                .collect(),
            label,
        }
    }
}

/// The ticks of an axis.
pub(crate) struct Ticks {
    /// Each one's place and name.
    pub marks: Vec<(f64, Text)>,
    /// The axis's label, with any shift and unit that the names leave out.
    pub label: Text,
}

/// Of ever sparser choices, the first with `most` ticks or fewer, or else the last with two.
fn fitting<T>(choices: impl Iterator<Item = Vec<T>>, most: usize) -> Vec<T> {
    let better =
        |best: Vec<T>, next: Vec<T>| if best.len() > most && next.len() >= 2 { next } else { best };
    choices.reduce(better).unwrap_or_default()
}

/// The double nearest to units · 10^power.
fn value(units: i64, power: i64) -> f64 {
    format!("{units}e{power}").parse().unwrap_or(f64::NAN)
}

fn decade(size: f64) -> i64 {
    f_log10(size).floor() as i64
}

/// units · 10^power with all its places, so that neighbours line up.
fn positional(units: i64, power: i64) -> String {
    let places = usize::try_from(-power).unwrap_or(0);
    if places == 0 {
        return format!("{:#}", Decimal::new(units, power));
    }
    let digits = format!("{:01$}", units.abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{}{whole}.{fraction}", if units < 0 { "-" } else { "" })
}
