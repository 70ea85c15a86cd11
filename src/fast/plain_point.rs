//! The pass in doubles over a whole `point` whose query is three numerals and has μ = 1.
//!
//! This is an ordinary row of a table. It writes no obligation out, and allocates nothing.

use super::arithmetic::Arithmetic;
use super::doubles::Hardware;
use super::program::{BoundValue, Registers, numeral};
use super::{recurrence, theorems};
use crate::checker::format::point::Bounds;
use crate::checker::format::{Bracket, Certificate, Content, Evidence, Parameters, Proof};
use crate::checker::language::{Atom, Decimal, Expr, Statement};

/// `true` means that the checker would accept the certificate. `false` means nothing.
pub fn accepts(certificate: &Certificate) -> bool {
    let Content::Point(point) = &certificate.content else {
        return false;
    };
    let Some(mut registers) = registers(&point.query) else {
        return false;
    };
    let mut is_accepted = true;
    let listed = point.each_obligation(|label, statement, bounds| {
        // With μ = 1, moves need no scaling.
        let bracket = match bounds {
            Bounds::Unused => None,
            Bounds::Turns(bracket) | Bounds::Moves(bracket) => Some(bracket),
        };
        is_accepted = is_accepted
            && proof(&certificate.evidence, label)
                .and_then(|proof| follow(&mut registers, statement, bracket, proof))
                .is_some();
    });
    listed.is_ok() && is_accepted
}

#[inline(always)]
fn registers(game: &Parameters) -> Option<Registers<Hardware>> {
    if !game.scaling().is_identity() {
        return None;
    }
    let positive = |expr| {
        let number = numeral(expr).filter(|number| number.sign().is_gt())?;
        Some(Hardware.decimal(number))
    };
    let [p, q, lambda] = [positive(&game.p)?, positive(&game.q)?, positive(&game.lambda)?];
    let r = Hardware.div(&p, &q).ok()?;
    let l = Hardware.pow(&Hardware.integer(2), &Hardware.sub(&r, &Hardware.integer(1))).ok()?;
    Some(Registers::new(Hardware, [p, q, lambda, r, l]))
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
fn follow(
    registers: &mut Registers<Hardware>,
    statement: &'static Statement,
    bracket: Option<&Bracket>,
    proof: &Proof,
) -> Option<()> {
    let is_shown = match (proof, &statement.conclusion[..]) {
        (Proof::Cite { theorem, with: None }, _) => {
            let theorem = theorems::named(theorem)?;
            let bound =
                |end: &Decimal| BoundValue { value: Hardware.decimal(end), parity: end.parity() };
            let bounds = bracket.map(|bracket| [bound(&bracket.lo), bound(&bracket.hi)]);
            theorem.concludes_constant(statement)
                && registers.run(&theorem.hypotheses, bounds.as_ref()).is_some()
        }
        (Proof::Compare, [Atom::Compare(Expr::Name(a), relation, Expr::Name(b))]) => {
            Hardware.shows(registers.input(a)?, *relation, registers.input(b)?)
        }
        (Proof::Iterate { cuts }, goal) if cuts.is_empty() => {
            recurrence::greedy_ends_within(registers, goal, &bracket?.lo, &bracket?.hi)
        }
        _ => false,
    };
    is_shown.then_some(())
}
