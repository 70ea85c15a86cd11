//! The pass over a whole `point` whose query is three numerals and has μ = 1.
//!
//! This is an ordinary row of a table. It writes no obligation out.

use super::arithmetic::Arithmetic;
use super::program::{BoundValue, Registers, numeral};
use super::tiers::{InAnyTier, climb};
use super::{recurrence, theorems};
use crate::checker::Effort;
use crate::checker::format::point::{Bounds, FixedPoints, Point, Roots};
use crate::checker::format::{Bracket, Certificate, Content, Evidence, Parameters, Proof};
use crate::checker::language::{Atom, Decimal, Expr, Statement};

/// `true` means that the checker would accept the certificate. `false` means nothing.
pub fn accepts(certificate: &Certificate, effort: Effort) -> bool {
    let Content::Point(point) = &certificate.content else {
        return false;
    };
    // One end of a bracket may be short, but not both.
    let bits = match &point.claim.fixed_points {
        FixedPoints::Roots(Roots { s_minus, .. }) => s_minus.lo.bits().max(s_minus.hi.bits()),
        _ => 0,
    };
    point.query.scaling().is_identity()
        && climb(effort, bits, &mut PlainPoint { point, evidence: &certificate.evidence }).is_some()
}

struct PlainPoint<'a> {
    point: &'a Point,
    evidence: &'a Evidence,
}

impl InAnyTier for PlainPoint<'_> {
    type Found = ();

    #[inline(always)]
    fn run<A: Arithmetic>(&mut self, arithmetic: A) -> Option<()> {
        let Self { point, evidence } = *self;
        let mut registers = Registers::new(arithmetic, inputs(arithmetic, &point.query)?);
        let mut is_accepted = true;
        let listed = point.each_obligation(|label, statement, bounds| {
            // With μ = 1, moves need no scaling.
            let bracket = match bounds {
                Bounds::Unused => None,
                Bounds::Turns(bracket) | Bounds::Moves(bracket) => Some(bracket),
            };
            is_accepted = is_accepted
                && proof(evidence, label)
                    .and_then(|proof| follow(&mut registers, statement, bracket, proof))
                    .is_some();
        });
        (listed.is_ok() && is_accepted).then_some(())
    }
}

/// p, q, λ, r and L.
#[inline(always)]
fn inputs<A: Arithmetic>(arithmetic: A, game: &Parameters) -> Option<[A::Interval; 5]> {
    let p = arithmetic.decimal(positive(&game.p)?);
    let q = arithmetic.decimal(positive(&game.q)?);
    let lambda = arithmetic.decimal(positive(&game.lambda)?);
    let r = arithmetic.div(&p, &q).ok()?;
    let l = arithmetic.threshold(&r).ok()?;
    Some([p, q, lambda, r, l])
}

fn positive(expr: &Expr) -> Option<&Decimal> {
    numeral(expr).filter(|number| number.sign().is_gt())
}

#[inline(always)]
fn bound<A: Arithmetic>(arithmetic: A, end: &Decimal) -> BoundValue<A> {
    BoundValue { value: arithmetic.decimal(end), parity: end.parity() }
}

/// Fresh evidence has the very same literal for its label, which spares comparing the letters.
#[inline(always)]
fn proof<'a>(evidence: &'a Evidence, label: &'static str) -> Option<&'a Proof> {
    match evidence.0.iter().find(|entry| std::ptr::eq(&*entry.0, label)) {
        Some((_, proof)) => Some(proof),
        None => evidence.get(label),
    }
}

/// `Some` if the proof shows the statement's conclusion, with the bracket's ends for `lo` and `hi`.
#[inline(always)]
fn follow<A: Arithmetic>(
    registers: &mut Registers<A>,
    statement: &'static Statement,
    bracket: Option<&Bracket>,
    proof: &Proof,
) -> Option<()> {
    let arithmetic = registers.arithmetic;
    let is_shown = match (proof, &statement.conclusion[..]) {
        (Proof::Cite { theorem, with: None }, _) => {
            let theorem = theorems::named(theorem)?;
            #[allow(clippy::manual_map, reason = "a closure could not lend the two in place")]
            let bounds = match bracket {
                Some(Bracket { lo, hi }) => Some(&[bound(arithmetic, lo), bound(arithmetic, hi)]),
                None => None,
            };
            theorem.concludes_constant(statement)
                && registers.run(&theorem.hypotheses, bounds).is_some()
        }
        (Proof::Compare, [Atom::Compare(Expr::Name(a), relation, Expr::Name(b))]) => {
            arithmetic.shows(registers.input(a)?, *relation, registers.input(b)?)
        }
        (Proof::Iterate { cuts }, goal) if cuts.is_empty() => {
            recurrence::greedy_ends_within(registers, goal, &bracket?.lo, &bracket?.hi)
        }
        _ => false,
    };
    is_shown.then_some(())
}
