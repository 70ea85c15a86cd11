//! Exact values: by the normal form, after the fixed points have been rewritten.
//!
//! Two fixed points s and t have s^q + t^q = 2 and φ(s) = φ(t) = 2λ. So t can be written in terms
//! of s, and s^p in terms of s^q, and then the normal form knows all but the value of s. That value
//! is tried too, where s or (s^q − 1)² is a fraction. The second is one if r is 1/2, 2 or 3, and λ
//! is a fraction.

use std::cell::OnceCell;

use rug::{Float, Rational};

use super::lemmas::{ProvedLemmas, carried, equation};
use super::roots::guessed;
use crate::approx::Regime;
use crate::checker::format::{Proof, Summand};
use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::{Atom, Expr, Function, Name, Operator, Relation};
use crate::checker::{Facts, Failure};
use crate::digits::{self, bits_for};
use crate::search::claim::context::Trial;
use crate::search::claim::numeric::simple::simplest_fraction;
use crate::search::claim::prove::RootLevel;

/// The digits of a fixed point from which a closed form is guessed.
const GUESS_DIGITS: u32 = 100;
/// The most bits from which the value of a part is guessed.
const GUESS_BITS: u32 = 1024;
/// The most terms of the continued fraction of a guess.
const TERMS: usize = 120;
/// The work for the algebra on one part.
const WORK: u64 = 400_000;

/// The pairs of distinct fixed points that an expression has.
#[derive(Default)]
pub struct RootTies {
    pairs: Vec<RootPair>,
    /// Those that have a bracket among the facts.
    bracketed: Vec<Expr>,
}

struct RootPair {
    level: RootLevel,
    regime: Regime,
    /// Closed forms of s₋ and s₊, each with the theorem that should show it.
    closed: OnceCell<Option<[(Expr, &'static str); 2]>>,
}

/// A way to rewrite the fixed points.
#[derive(Clone, Copy, PartialEq)]
enum Rewriting {
    /// Not at all.
    Plain,
    /// Only φ at a fixed point.
    Phi,
    /// All in terms of s₋, with the index 0, or of s₊.
    Through(usize),
    /// As closed forms.
    Closed,
}

/// Why a part equals what is put in its place.
#[derive(Clone)]
enum Identity {
    /// It is φ at a fixed point.
    Phi,
    /// It is s^p, for this fixed point s.
    Power(Expr),
    /// It is the other fixed point than this one.
    Other(Expr),
    /// This theorem gives the closed form as both ends of a bracket.
    Closed(&'static str),
}

/// One part, and what is put in its place.
struct Replacement<'t> {
    part: Expr,
    value: Expr,
    level: &'t RootLevel,
    identity: Identity,
}

impl RootTies {
    pub fn knows(&self, root: &Expr) -> bool {
        self.bracketed.contains(root)
    }

    /// Notes a fixed point that has just been bracketed.
    pub fn note(&mut self, root: &Expr, level: RootLevel, regime: Regime) {
        self.bracketed.push(root.clone());
        if self.pairs.iter().all(|pair| pair.level != level) {
            self.pairs.push(RootPair { level, regime, closed: OnceCell::new() });
        }
    }

    /// A fraction that `form` equals, and the proof of that.
    pub fn fraction(&self, lemmas: &ProvedLemmas, form: &Expr, bits: u32) -> Option<(Expr, Proof)> {
        let guess =
            lemmas.facts.enclose(form, bits.min(GUESS_BITS)).ok().and_then(|x| likely_fraction(&x));
        let ways = [
            Rewriting::Plain,
            Rewriting::Phi,
            Rewriting::Through(1),
            Rewriting::Through(0),
            Rewriting::Closed,
        ];
        let mut tried = Vec::new();
        for way in ways {
            let mut replacements = Vec::new();
            let rewritten = self.rewritten(&lemmas.facts, form, way, &mut replacements);
            if tried.contains(&rewritten) {
                continue;
            }
            let value =
                lemmas.facts.within(WORK, |facts| normal_value(facts, &rewritten, guess.as_ref()));
            let found = value.and_then(|value| {
                let proof = proof(lemmas, &value, form, &rewritten, &replacements).ok()?;
                Some((value, proof))
            });
            if found.is_some() {
                return found;
            }
            tried.push(rewritten);
        }
        None
    }

    /// `part`, rewritten from the outside in.
    fn rewritten<'t>(
        &'t self,
        facts: &Facts,
        part: &Expr,
        way: Rewriting,
        made: &mut Vec<Replacement<'t>>,
    ) -> Expr {
        if let Some(replacement) =
            self.pairs.iter().find_map(|pair| pair.replacement(facts, part, way))
        {
            let value = replacement.value.clone();
            made.push(replacement);
            return value;
        }
        match part {
            // The facts on `s_plus(x)` are for x as it stands.
            Expr::Apply(function, x) if function.fixed_point().is_none() => {
                self.rewritten(facts, x, way, made).apply(*function)
            }
            Expr::Binary(operator, pair) => {
                let left = self.rewritten(facts, &pair[0], way, made);
                left.binary(*operator, self.rewritten(facts, &pair[1], way, made))
            }
            _ => part.clone(),
        }
    }
}

impl RootPair {
    /// What is put in place of `part` as a whole, if anything is.
    fn replacement(&self, facts: &Facts, part: &Expr, way: Rewriting) -> Option<Replacement<'_>> {
        let roots = self.level.roots();
        let twice_lambda = Expr::from(2) * self.level.value();
        let is_p = |exponent: &Expr| digits::is_zero(facts, &(exponent.clone() - Name::P));
        let (value, identity) = match (way, part) {
            (Rewriting::Plain, _) => return None,
            (_, Expr::Apply(Function::Phi, s)) if roots.contains(s) => {
                (twice_lambda, Identity::Phi)
            }
            (Rewriting::Through(kept), Expr::Binary(Operator::Pow, pair))
                if pair[0] == roots[kept] && is_p(&pair[1]) =>
            {
                (twice_lambda - roots[kept].slack().pow(Name::R), Identity::Power(pair[0].clone()))
            }
            (Rewriting::Through(kept), _) if *part == roots[1 - kept] => {
                (root_of(roots[kept].slack()), Identity::Other(roots[kept].clone()))
            }
            (Rewriting::Closed, _) => {
                let index = roots.iter().position(|root| root == part)?;
                let (value, theorem) =
                    &self.closed.get_or_init(|| self.closed_forms(facts)).as_ref()?[index];
                (value.clone(), Identity::Closed(theorem))
            }
            _ => return None,
        };
        Some(Replacement { part: part.clone(), value, level: &self.level, identity })
    }

    /// A guess at s₋ and s₊.
    fn closed_forms(&self, facts: &Facts) -> Option<[(Expr, &'static str); 2]> {
        let lambda = self.level.value();
        if !facts.is_fixed(&lambda) {
            return None;
        }
        let found = guessed(facts, &lambda, self.regime, GUESS_DIGITS)?;
        let bits = bits_for(GUESS_DIGITS) + 64;
        let mpfr = Mpfr::new(bits);
        let [lower, upper] = found.each_ref().map(|(bracket, _)| {
            mpfr.between(
                mpfr.decimal(&bracket.lo).lo().clone(),
                mpfr.decimal(&bracket.hi).hi().clone(),
            )
        });
        let forms = match [&lower, &upper].map(|s| likely_fraction(s).map(|s| Expr::from(&s))) {
            [Some(lower), Some(upper)] => [lower, upper],
            [Some(lower), None] => [lower.clone(), root_of(lower.slack())],
            [None, Some(upper)] => [root_of(upper.slack()), upper],
            [None, None] => {
                let power = mpfr.pow(&upper, &facts.enclose(&Name::Q.into(), bits).ok()?).ok()?;
                let x = mpfr.sub(&power, &mpfr.integer(1));
                let x = Expr::from(&likely_fraction(&mpfr.mul(&x, &x))?).apply(Function::Sqrt);
                [root_of(Expr::from(1) - &x), root_of(Expr::from(1) + &x)]
            }
        };
        let [(_, below), (_, above)] = found;
        let [lower, upper] = forms;
        Some([(lower, below), (upper, above)])
    }
}

/// x^(1/q).
fn root_of(x: Expr) -> Expr {
    x.pow(Expr::from(1) / Name::Q)
}

/// The simplest fraction in `x`, if it is much simpler than the width of `x` would make likely.
fn likely_fraction(x: &Enclosure) -> Option<Rational> {
    let fraction = simplest_fraction(x.lo(), x.hi(), TERMS)?;
    let chance: Float = x.width() * fraction.denom() * fraction.denom();
    (chance << 16 < 1).then_some(fraction)
}

/// The fraction that the normal form finds for `expr`, or confirms. It sees a tie between nested
/// roots only as a difference of 0, which is what the guess is for.
fn normal_value(facts: &Facts, expr: &Expr, guess: Option<&Rational>) -> Option<Expr> {
    let view = facts.at(facts.bits(&[Atom::compare(expr, Relation::Equal, 0)]));
    let is_value =
        |guess: &&Rational| view.exact(&(Expr::from(*guess) - expr)).is_some_and(|gap| gap == 0);
    let value = view.exact(expr).or_else(|| guess.filter(is_value).cloned())?;
    Some(Expr::from(&value))
}

/// The proof that `value = form`, which the checker has taken.
fn proof(
    lemmas: &ProvedLemmas,
    value: &Expr,
    form: &Expr,
    rewritten: &Expr,
    replacements: &[Replacement],
) -> Result<Proof, Failure> {
    let mut inner = lemmas.nested();
    for replacement in replacements {
        replacement.add_to(&mut inner)?;
    }
    let (goal, known) = (equation(value, form), equation(value, rewritten));
    let then = carried(&goal, &known, Proof::Compare);
    let proof = inner.concluded(then.clone());
    inner.add([goal], then)?;
    Ok(proof)
}

impl Replacement<'_> {
    /// Adds that the part equals its value.
    fn add_to(&self, lemmas: &mut ProvedLemmas) -> Result<(), Failure> {
        let goal = equation(&self.value, &self.part);
        let twice_lambda = Expr::from(2) * self.level.value();
        let less = |fact: Atom| Proof::Combine(vec![Summand { fact, times: (-1).into() }]);
        if !matches!(self.identity, Identity::Closed(_)) {
            lemmas.cite("two_roots", &self.level.with())?;
        }
        match &self.identity {
            Identity::Phi => Ok(()),
            Identity::Power(s) => {
                let is_fixed = equation(&s.clone().apply(Function::Phi), &twice_lambda);
                lemmas.add([goal], less(is_fixed))
            }
            Identity::Other(s) => {
                let [lower, upper] = self.level.roots().map(|root| root.pow(Name::Q));
                let power = self.part.clone().pow(Name::Q);
                let mut inner = lemmas.nested();
                inner.add(
                    [equation(&s.slack(), &power)],
                    less(equation(&(lower + upper), &2.into())),
                )?;
                let by = Proof::Substitute(equation(&root_of(power), &self.part));
                lemmas.add([goal], inner.concluded(by))
            }
            Identity::Closed(theorem) => {
                let with = [vec![("lo", &self.value), ("hi", &self.value)], self.level.with()];
                let mut inner = lemmas.nested();
                inner.cite(theorem, &with.concat())?;
                lemmas.add([goal], inner.concluded(Proof::Compare))
            }
        }
    }
}
