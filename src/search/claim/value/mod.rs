//! Finds the `value` certificate of an expression.
//!
//! Each quantity in the expression gets a lemma, which gives its value or a bracket of it. The rest
//! is interval arithmetic. Where cancellation takes digits, the brackets are made again with more.
//!
//! - `lemmas`: the lemmas so far, and why the search may stop.
//! - `turns`, `roots`: the lemmas on play, and on fixed points.
//! - `ties`: exact values.
//! - `reduction`: the walk through the expression, from the inside out.
//! - `bounds`: comparisons with more digits than comparing gives a range.

mod bounds;
mod lemmas;
mod reduction;
mod roots;
mod ties;
mod turns;

pub use lemmas::{Absence, NoValue, Uncertainty};

use self::lemmas::{ProvedLemmas, carried};
use self::reduction::Reduced;
use super::context::{have, lemma};
use super::reads_back;
use crate::certified::Certified;
use crate::checker::format::value::{Evaluation, ValueClaim, ValueQuery};
use crate::checker::format::{Bracket, Certificate, Content, Entries, Evidence, Proof};
use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::{Atom, Decimal, Expr, Name, Quantity};
use crate::checker::{self, Facts, Failure, Work};
use crate::digits::{self, bits_for, digits_for};
use crate::limits;
use crate::search::Options;

/// The digits that a fixed point has at first, beyond those that are asked for.
const GUARD_DIGITS: u32 = 12;
/// Digits that comparing can show of an expression with a bracketed quantity in it.
const RANGE_DIGITS: u32 = 1000;
/// The work of the search is this much, and that of so many powers at the digits asked for.
const WORK: u64 = 30_000_000;
const POWERS: u64 = 2000;

/// A checked certificate, and why its bracket is wider than was asked, if it is.
#[derive(Debug)]
pub struct Evaluated {
    pub certified: Certified,
    pub shortfall: Option<ValueShortfall>,
}

/// Why a bracket has too few digits.
#[derive(Clone, Copy, Debug)]
pub enum ValueShortfall {
    /// At this many bits, the value could not be told from 0.
    NearZero(u32),
    /// The value is too near 0 to write.
    Tiny,
    /// This many bits gave no more digits.
    Precision(u32),
    /// The work ran out, after a try at this many bits.
    Work(u32),
    /// This last turn is only known to lie in a bracket.
    Turn(Quantity),
    /// More digits were found, but no proof of them.
    Proof,
}

/// The expression at one precision.
struct Pass<'a> {
    reduced: Reduced<'a>,
    enclosure: Enclosure,
    bits: u32,
}

/// The value of the query's expression, to `options.digits` digits or as many as can be certified.
pub fn value(query: &ValueQuery, options: &Options) -> Result<Evaluated, NoValue> {
    let units = WORK + POWERS * Work::price(bits_for(options.digits));
    let work = Work::limited(options.effort(), units.min(limits::WORK));
    let expression = query.scaled(&query.expression);
    let mut lemmas = ProvedLemmas::new(&Facts::of_setting(&query.setting(), &work)?, *options);
    let wide_turn = turns::describe(&mut lemmas, &expression)?;

    let (mut passes, mut doubt) = (Vec::<Pass>::new(), None);
    for bits in precisions(&lemmas.facts, &expression, options.digits) {
        let reduced = match Reduced::new(lemmas.clone(), &expression, bits) {
            Ok(reduced) => reduced,
            // Comparing has given fixed numbers every precision already.
            Err(open @ NoValue::InDoubt(_, Uncertainty::Comparison(Failure::Open(..)))) => {
                return Err(open);
            }
            Err(open @ NoValue::InDoubt(..)) if !work.is_spent() => {
                doubt = Some(open);
                continue;
            }
            Err(_) if work.is_spent() => break,
            Err(stop) if passes.is_empty() => return Err(stop),
            Err(_) => break,
        };
        // Algebra is no better for more digits, so it gets the first pass and the second.
        if passes.len() < 2
            && let Some((exact, proof)) = reduced.exact(bits)
        {
            let value = digits::enclose(&lemmas.facts, &exact, options.digits);
            let value = value.ok_or_else(|| lemmas.not_found("the value"))?;
            let shortfall = (value.lo != value.hi && !has_digits(&value, options.digits))
                .then_some(ValueShortfall::Precision(bits));
            let claim = ValueClaim { value, exact: Some(exact) };
            let evidence = vec![("exact".into(), proof), ("value".into(), Proof::Compare)];
            return Ok(Evaluated {
                certified: check(query, claim, Entries(evidence), options)?,
                shortfall,
            });
        }
        let Ok(enclosure) = reduced.lemmas.facts.enclose(&reduced.form, bits) else { continue };
        let is_stuck = wide_turn.is_some()
            && passes.last().is_some_and(|last| enclosure.width() << 1 > last.enclosure.width());
        let is_narrow = digits::is_narrow(&enclosure, options.digits);
        if !is_stuck {
            passes.push(Pass { reduced, enclosure, bits });
        }
        if is_narrow || is_stuck {
            break;
        }
    }
    let Some(last) = passes.last() else {
        return Err(doubt.unwrap_or(Failure::Limit("work", units).into()));
    };

    let is_narrow = digits::is_narrow(&last.enclosure, options.digits);
    let shortfall = match wide_turn {
        _ if is_tiny(&last.enclosure) => ValueShortfall::Tiny,
        _ if is_narrow => ValueShortfall::Proof,
        Some(turn) => ValueShortfall::Turn(turn),
        None if work.is_spent() => ValueShortfall::Work(last.bits),
        None if last.enclosure.signs().certain().is_none() => ValueShortfall::NearZero(last.bits),
        None => ValueShortfall::Precision(last.bits),
    };
    // The proof gets work of its own, in case the passes have used theirs up.
    let work = Work::new(options.effort());
    for bracket in brackets(&last.enclosure, options.digits) {
        let Some(proof) = passes.iter().find_map(|pass| pass.proof_of(&bracket, &work)) else {
            continue;
        };
        let shortfall = (!has_digits(&bracket, options.digits)).then_some(shortfall);
        let claim = ValueClaim { value: bracket, exact: None };
        let certified = check(query, claim, Entries(vec![("value".into(), proof)]), options)?;
        return Ok(Evaluated { certified, shortfall });
    }
    Err(Failure::NotFound("the value", last.bits).into())
}

/// The precision of each pass.
fn precisions(facts: &Facts, expression: &Expr, digits: u32) -> Vec<u32> {
    let numerals = [expression.clone(), Name::P.into(), Name::Q.into(), Name::Lambda.into()];
    digits::levels(facts, &numerals, digits + GUARD_DIGITS)
}

/// Whether all of `x` is nearer to 0 than any decimal of a certificate but 0.
fn is_tiny(x: &Enclosure) -> bool {
    let mpfr = Mpfr::new(64);
    let least = mpfr.decimal(&Decimal::new(1, -limits::DECIMAL_EXPONENT));
    mpfr.abs(x).hi() < least.lo()
}

/// Brackets that hold `x`, the best first.
fn brackets(x: &Enclosure, digits: u32) -> Vec<Bracket> {
    let mut found = Vec::new();
    let is_apart_from_0 = x.signs().certain().is_some() && !is_tiny(x);
    if is_apart_from_0 && digits::is_narrow(x, digits) {
        found.extend(digits::bracket(x, digits, |_| false));
        found.extend(digits::outward(x, digits.min(RANGE_DIGITS)));
    } else if is_apart_from_0 {
        // Two digits past those that are right.
        let known =
            x.hi().get_exp().zip(x.width().get_exp()).map_or(0, |(size, width)| size - width);
        let shown = (digits_for(known.max(0) as u32) + 2).min(digits + 2);
        found.extend(digits::outward(x, shown));
        found.extend(digits::outward(x, shown.saturating_sub(4).clamp(1, RANGE_DIGITS)));
    } else if let Some(Bracket { lo, hi }) = digits::outward(x, 2) {
        // To show a bracket such as ±1e-19000 takes Python or Coq far longer than it is worth.
        let least = Decimal::new(1, -100 - i64::from(digits.min(RANGE_DIGITS - 100)));
        found.push(Bracket {
            lo: if lo.sign().is_lt() { lo.min(-&least) } else { lo },
            hi: if hi.sign().is_gt() { hi.max(least) } else { hi },
        });
    }
    found
}

/// Whether the bracket leaves 0 out, and has hi − lo ≤ 10^(1 − digits) · max(|lo|, |hi|).
fn has_digits(Bracket { lo, hi }: &Bracket, digits: u32) -> bool {
    let size = if hi.sign().is_lt() {
        Bracket { lo: -hi, hi: -lo }
    } else {
        Bracket { lo: lo.clone(), hi: hi.clone() }
    };
    size.lo.sign().is_gt() && digits::has_digits(&size, digits, 0)
}

impl Pass<'_> {
    /// A proof that the expression lies in the bracket, if this pass is precise enough for it.
    fn proof_of(&self, bracket: &Bracket, work: &Work) -> Option<Proof> {
        let Reduced { lemmas, expression, form, .. } = &self.reduced;
        let mpfr = Mpfr::new(self.bits + 64);
        let reaches_below = self.enclosure.lo() < mpfr.decimal(&bracket.lo).lo();
        let reaches_above = self.enclosure.hi() > mpfr.decimal(&bracket.hi).hi();
        if reaches_below || reaches_above {
            return None;
        }
        let facts = lemmas.facts.metered_by(work);
        let between = |middle: &Expr| {
            let [lo, hi] = bracket.bounds();
            Atom::between(lo, middle.clone(), hi)
        };
        let mut sides = Vec::new();
        for (goal, reduced) in between(expression).into_iter().zip(between(form)) {
            let by = bounds::comparison(&facts, &reduced)?;
            sides.push(lemma(goal.clone(), carried(&goal, &reduced, by)));
        }
        sides.retain(|lemma| lemma.by != Proof::Compare);
        Some(lemmas.concluded(have(sides, Proof::Compare)))
    }
}

fn check(
    query: &ValueQuery,
    claim: ValueClaim,
    evidence: Evidence,
    options: &Options,
) -> Result<Certified, Failure> {
    let content = Content::Value(Evaluation::new(query.clone(), claim));
    let certificate = Certificate::new(content, evidence);
    if !reads_back(&certificate) {
        let limit = limits::CERTIFICATE_BYTES as u64;
        return Err(Failure::Limit("the size of a certificate", limit));
    }
    let verified = checker::check(certificate, options.effort());
    verified.map(Certified::from).map_err(|rejection| rejection.failure)
}
