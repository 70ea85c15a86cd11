//! Points that seem to meet the facts. A goal that fails at one of them is not worth a search.

use super::rough::RoughPoint;
use crate::approx::Rough;
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Trial, coarsely, variables};

const WANTED: usize = 40;
const TRIES: usize = 120;
/// The draws in which a change of sign is looked for, and the steps that then close in on it.
const DRAWS: usize = 8;
const HALVINGS: usize = 48;

pub struct Samples(pub Vec<RoughPoint>);

impl Samples {
    /// The same points every time, with many at the ends of their ranges or near them.
    pub fn new(facts: &Facts, goal: &Atom) -> Self {
        let sides = facts.atoms().iter().chain([goal]).flat_map(Atom::expressions);
        if !facts.work.spend(facts.atoms().len() as u64 / 8)
            || !sides.into_iter().all(|side| facts.work.read(side))
        {
            return Self(Vec::new());
        }
        let stated: Vec<_> = facts.atoms().iter().filter(|atom| !is_standing(atom)).collect();
        let mut names = variables(stated.iter().copied().chain([goal]));
        // A definition may use only what is free, or has a shorter chain of definitions.
        names.sort_by_cached_key(|name| {
            let chain = facts.meaning(name).map(|value| facts.reached_from(&value).len());
            let variable = Expr::from(name.clone());
            // So may a bound. The parameters keep their order, in which L comes before λ.
            let waits = !name.is_parameter()
                && facts.about(&variable).any(|(_, bound)| !facts.is_fixed(bound));
            (!facts.is_fixed(&variable), chain, waits)
        });
        // A variable that an equation pins down by itself is drawn before those that it may bound.
        let equations = unsolved(facts, &stated, &names);
        let is_pinned = |name: &Name| {
            let is_alone =
                |gap: &Expr| gap.unknowns().iter().all(|x| x == name || facts.meaning(x).is_some());
            equations.iter().any(|(last, gap)| last == name && is_alone(gap))
        };
        names.sort_by_cached_key(|name| !facts.is_fixed(&name.clone().into()) && !is_pinned(name));
        let ranges: Vec<_> =
            names.iter().map(|name| facts.range(&name.clone().into()).ok()).collect();
        // The bounds on each variable are looked for among the facts.
        let searching = (names.len() * stated.len()) as u64 / 64;
        let any_point = RoughPoint(names.iter().map(|name| (name.clone(), 0.0.into())).collect());
        let price = 2 + searching + stated.iter().map(|fact| any_point.price(fact)).sum::<u64>();
        let is_fixed = names.iter().all(|name| facts.meaning(name).is_some());
        let (mut points, mut dice) = (Vec::new(), Dice(0));
        for attempt in 0..if is_fixed { 1 } else { TRIES } {
            if points.len() == WANTED || !facts.work.spend(price) {
                break;
            }
            let mut point = RoughPoint::default();
            let drawn =
                names.iter().zip(&ranges).enumerate().try_for_each(|(index, (name, range))| {
                    let value = match facts.meaning(name) {
                        Some(value) => point.value(&value)?,
                        None => {
                            let mut range = narrowed(facts, name, range.as_ref()?.into(), &point);
                            // Doubles make little of a game with a tiny exponent.
                            if matches!(name, Name::P | Name::Q) {
                                range.lo = range.lo.max(range.hi.min(1.0) / 100.0);
                            }
                            match equations.iter().find(|(last, _)| last == name) {
                                Some((_, gap)) => dice.zero(facts, gap, &point, name, range)?,
                                // The first attempts put each variable in turn at each of its ends.
                                None => match [range.lo, range.hi][attempt % 2] {
                                    end if attempt / 2 == index && end.is_finite() => {
                                        blurred(end, range)
                                    }
                                    _ => blurred(dice.within(range)?, range),
                                },
                            }
                        }
                    };
                    point.0.push((name.clone(), value));
                    Some(())
                });
            if drawn.is_some() && facts.atoms().iter().all(|fact| meets(facts, &point, fact)) {
                points.push(point);
            }
        }
        Self(points)
    }

    /// Pays for the values of `atom` at all the points.
    pub fn pay(&self, facts: &Facts, atom: &Atom) -> bool {
        let price = || self.0.first().map_or(0, |point| point.price(atom)) * self.0.len() as u64;
        !facts.work.is_spent() && facts.work.spend(price())
    }

    /// Whether `goal` is not worth a search, because it fails at a point or the work is spent.
    pub fn refute(&self, facts: &Facts, goal: &Atom) -> bool {
        !self.pay(facts, goal) || self.0.iter().any(|point| point.truth(goal) == Truth::False)
    }

    /// Whether `expr` seems to be 0 at every point, of which there are some.
    pub fn vanishes(&self, facts: &Facts, expr: &Expr) -> bool {
        !self.0.is_empty() && self.signs(facts, expr) == Signs::NONE
    }

    /// Whether `expr` seems to be 0 at some point.
    pub fn touches(&self, facts: &Facts, expr: &Expr) -> bool {
        let is_zero = |value: Rough| value.defined && Signs::ZERO.within(value.signs());
        self.pay(facts, &Atom::compare(expr, Relation::Equal, 0))
            && self.0.iter().filter_map(|point| point.value(expr)).any(is_zero)
    }

    /// Whether `expr` is 0 at some point, and not just by the rounding of terms that cancel.
    pub fn is_zero_somewhere(&self, facts: &Facts, expr: &Expr) -> bool {
        let is_zero = |value: Rough| value.lo <= 0.0 && value.hi < 1e-290;
        self.pay(facts, &Atom::compare(expr, Relation::Equal, 0))
            && self.0.iter().filter_map(|point| point.value(expr)).any(is_zero)
    }

    /// Whether `expr` clearly has a value at some point, or there is none.
    pub fn is_finite(&self, facts: &Facts, expr: &Expr) -> bool {
        let is_finite = |value: Rough| (value.hi - value.lo).is_finite();
        self.pay(facts, &Atom::compare(expr, Relation::Equal, 0))
            && (self.0.is_empty()
                || self.0.iter().filter_map(|point| point.value(expr)).any(is_finite))
    }

    /// The same points, with `x` at this part of the way from `anchor`. They need not meet the facts.
    pub fn toward(&self, x: &Name, anchor: &Expr, part: f64) -> Self {
        let nearer = |point: &RoughPoint| {
            let (from, to) = (point.value(anchor)?.middle(), point.get(x)?.middle());
            Some(moved(point, x, (from + part * (to - from)).into()))
        };
        Self(self.0.iter().filter_map(nearer).collect())
    }

    /// The same points, with `value` for `x`. They need not meet the facts.
    pub fn at(&self, x: &Name, value: f64) -> Self {
        Self(self.0.iter().map(|point| moved(point, x, value.into())).collect())
    }

    /// The strict signs that `expr` clearly takes, or `ANY` if it is clearly undefined somewhere.
    pub fn signs(&self, facts: &Facts, expr: &Expr) -> Signs {
        if !self.pay(facts, &Atom::compare(expr, Relation::Equal, 0)) {
            return Signs::ANY;
        }
        self.0.iter().fold(Signs::NONE, |seen, point| match point.value(expr).map(Rough::signs) {
            None => Signs::ANY,
            Some(signs) if signs.within(Signs::NONZERO) => seen | signs,
            Some(_) => seen,
        })
    }
}

/// A value that was drawn from a range. An end of that has been rounded, and stands for the true one.
fn blurred(value: f64, range: Rough) -> Rough {
    let is_end = value == range.lo || value == range.hi;
    let blur = if is_end && value.fract() != 0.0 { 1e-14 * value.abs() } else { 0.0 };
    Rough { lo: value - blur, hi: value + blur, defined: true }
}

/// `point` with `value` for `x`.
pub fn moved(point: &RoughPoint, x: &Name, value: Rough) -> RoughPoint {
    let mut point = point.clone();
    point.0.push((x.clone(), value));
    point
}

/// Two neighbouring doubles between `from`, where `test` holds, and `to`, where it does not.
pub fn edge(mut from: f64, mut to: f64, test: impl Fn(f64) -> bool) -> [f64; 2] {
    for _ in 0..HALVINGS {
        let middle = from / 2.0 + to / 2.0;
        *(if test(middle) { &mut from } else { &mut to }) = middle;
    }
    [from, to]
}

/// The gap of each equation that defines nothing, with the last of `names` in it.
fn unsolved(facts: &Facts, stated: &[&Atom], names: &[Name]) -> Vec<(Name, Expr)> {
    let mut found: Vec<(Name, Expr)> = Vec::new();
    for fact in stated {
        let Atom::Compare(a, Relation::Equal, b) = fact else { continue };
        let gap = a.clone() - b;
        let unknowns = gap.unknowns();
        let is_plain = |name: &Name| {
            name.is_variable()
                && (facts.meaning(name).is_none() || facts.is_fixed(&name.clone().into()))
        };
        let is_free = |name: &&Name| unknowns.contains(name) && facts.meaning(name).is_none();
        if let Some(last) = names.iter().rfind(is_free).filter(|_| unknowns.iter().all(is_plain)) {
            found.push((last.clone(), gap));
        }
    }
    found
}

/// Whether it only says that a parameter is positive.
pub fn is_standing(atom: &Atom) -> bool {
    matches!(atom, Atom::Compare(zero, Relation::Less | Relation::AtMost, Expr::Name(name))
        if name.is_parameter() && *zero == 0.into())
}

/// Doubles cannot confirm an equation, so one passes only if it is a definition or all but exact.
pub fn meets(facts: &Facts, point: &RoughPoint, fact: &Atom) -> bool {
    match (point.truth(fact), fact) {
        (Truth::Unknown, Atom::Compare(a, relation, b)) => {
            let unused =
                matches!(b, Expr::Name(name) if is_standing(fact) && point.get(name).is_none());
            let gap = point.value(a).zip(point.value(b)).map(|(a, b)| a.minus(b));
            let tie = gap.is_some_and(|gap| gap.hi - gap.lo < 1e-6)
                && Signs::ZERO.within(relation.signs());
            // A fact holds for being one, even where it is false.
            let is_true =
                || facts.holds(fact) && !coarsely(facts, &[], |facts| facts.contradicts(fact));
            unused || tie || (facts.is_fixed(a) && facts.is_fixed(b) && is_true())
        }
        (truth, _) => truth != Truth::False,
    }
}

/// The range of `name`, given the variables that have been drawn.
fn narrowed(facts: &Facts, name: &Name, mut range: Rough, point: &RoughPoint) -> Rough {
    // Bounds on p/q are bounds on q, once p is drawn.
    let ratio = [Name::R.into(), Expr::from(Name::P) / Name::Q];
    let of_ratio = ratio.iter().filter(|_| *name == Name::Q).flat_map(|ratio| facts.about(ratio));
    let of_ratio = of_ratio.filter(|(_, bound)| **bound != 0.into());
    let of_ratio =
        of_ratio.map(|(relation, bound)| (relation.mirrored(), Expr::from(Name::P) / bound));
    let variable = Expr::from(name.clone());
    for (relation, bound) in
        facts.about(&variable).map(|(relation, bound)| (relation, bound.clone())).chain(of_ratio)
    {
        let Some(bound) = point.value(&bound).filter(|bound| bound.defined) else { continue };
        if relation.signs().within(Signs::NONNEGATIVE) {
            range.lo = range.lo.max(bound.hi);
        }
        if relation.signs().within(Signs::NONPOSITIVE) {
            range.hi = range.hi.min(bound.lo);
        }
    }
    range
}

/// A fixed sequence that looks random.
struct Dice(u64);

impl Dice {
    fn unit(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A value of `x` in the range at which `gap` seems to be 0.
    fn zero(
        &mut self,
        facts: &Facts,
        gap: &Expr,
        point: &RoughPoint,
        x: &Name,
        range: Rough,
    ) -> Option<Rough> {
        let price = point.price(&Atom::compare(gap, Relation::Equal, 0));
        let signs = |value: f64| {
            facts.work.spend(price);
            moved(point, x, value.into()).value(gap).map_or(Signs::NONE, Rough::signs)
        };
        let first = self.within(range)?;
        let side = signs(first);
        if Signs::ZERO.within(side) {
            return Some(first.into());
        }
        let other = (0..DRAWS).filter_map(|_| self.within(range)).find(|&to| signs(to) == -side)?;
        let [a, b] = edge(first, other, |value| signs(value) == side);
        // The zero may lie a little past the last double at which the sign is clear.
        let pad = 1e-12 * (1.0 + a.abs());
        Some(Rough { lo: a.min(b) - pad, hi: a.max(b) + pad, defined: true })
    }

    fn within(&mut self, Rough { lo, hi, .. }: Rough) -> Option<f64> {
        let (kind, u) = (self.unit(), self.unit());
        let t = match (kind * 14.0) as u32 {
            0 => 0.0,
            1 => 1.0,
            2 | 3 => u * u * u * u,
            4 | 5 => 1.0 - u * u * u * u,
            6 => u * 1e-6,
            7 => 1.0 - u * 1e-6,
            _ => u,
        };
        let far = |t: f64| t / (1.02 - t);
        (lo <= hi).then(|| match (lo.is_finite(), hi.is_finite()) {
            (true, true) => (lo + t * (hi - lo)).min(hi),
            (true, false) => lo + far(t) * lo.abs().max(1.0),
            (false, true) => hi - far(t) * hi.abs().max(1.0),
            (false, false) => far(t) - far(1.0 - t),
        })
    }
}
