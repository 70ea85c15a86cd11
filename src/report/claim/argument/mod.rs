//! A proof in words, from the goal down.
//!
//! Each sentence is true under the claim's hypotheses, the letters that have been introduced, and
//! the cases and ranges that the steps above it have opened. Each formula in it is one that the
//! checker verified at that place, or one whose sides it finds equal to those of such a formula.
//!
//! - `place`: what is known at a place in the proof, and how a formula is printed there.
//! - `goal`: what is to be shown, and how much of that the reader has been told.
//! - `outline`: the walk through the proof. The other files tell one kind of step each.

mod atoms;
mod cases;
mod contradiction;
mod general;
mod goal;
mod lemmas;
mod letters;
mod outline;
mod place;
mod reason;
mod recurrence;
mod simplify;
mod slope;
mod theorem;

use std::borrow::Cow;

use self::goal::{Rest, Target, Told, compacted, is_contradiction};
use self::place::{ProofPlace, Telling};
use super::assumptions::Vocabulary;
use crate::checker::format::claim::Audit;
use crate::checker::format::general::is_general;
use crate::checker::format::{Proof, scaled_statement};
use crate::checker::language::{Atom, Expr, Function, Name, Statement, Subject};
use crate::checker::{Effort, Work};
use crate::report::document::{Step, Text, text};
use crate::report::phrases::listed;

pub use goal::is_absurd;

/// The most levels of lemmas and cases that are spelled out.
const LEVELS: u32 = 5;
/// The work that goes into one attempt at telling a proof.
const WORK: u64 = 150_000;
/// The highest precision that is used to choose the words. What needs more gets vaguer ones.
const BITS: u32 = 256;

pub struct Argument {
    pub steps: Vec<Step>,
    /// Each formula that the steps assert, under all that is assumed where it stands. For a claim
    /// with μ they are about the scaled game.
    pub assertions: Vec<Statement>,
}

/// The words for a `proof` that the checker has accepted. It may cite the claims of the `audit`.
pub fn explained(
    claim: &Statement,
    proof: &Proof,
    audit: Option<&Audit>,
    effort: Effort,
) -> Argument {
    let statement = scaled_statement(claim).unwrap_or(Cow::Borrowed(claim));
    let is_scaled = claim.mentions(&Name::mu());
    let effort = Effort { max_bits: Some(effort.max_bits.map_or(BITS, |most| most.min(BITS))) };
    let attempt = |levels| {
        let work = Work::limited(effort, WORK);
        let telling = Telling::new(audit, is_scaled, letters::given_in(proof));
        let place = ProofPlace::new(&telling, &statement, levels, &work);
        let scaling = is_scaled.then(|| scaling(&place, claim, &statement));
        let steps = in_steps(&place, &statement, proof);
        if work.is_spent() || Step::count(&steps) > goal::STEPS {
            return None;
        }
        let assertions = telling.assertions.take();
        if !assertions.iter().all(|said| general::is_legible(said, is_general(claim))) {
            return None;
        }
        Some(Argument { steps: scaling.into_iter().chain(steps).collect(), assertions })
    };
    let mut argument = (0..=LEVELS).rev().find_map(attempt).unwrap_or_else(|| Argument {
        steps: vec![text!("The conclusion follows {}.", Rest::of(proof).summary()).into()],
        assertions: Vec::new(),
    });
    let vocabulary = Vocabulary::of([claim], &Work::limited(effort, WORK));
    // In a claim with μ, φ is that of the scaled game, so it is defined after the scaling.
    let at = usize::from(is_scaled);
    argument.steps.splice(at..at, notation(&vocabulary, &argument.assertions));
    argument
}

fn in_steps(place: &ProofPlace, statement: &Statement, proof: &Proof) -> Vec<Step> {
    let goal = &statement.conclusion;
    let sentence = match place.clone().tell(Target::of_claim(goal), Rest::of(proof)) {
        Told::Steps(steps) => return steps.into_iter().map(compacted).collect(),
        Told::Reason(why) if is_contradiction(proof) => {
            text!("No point meets the hypotheses, {}.", why)
        }
        Told::Reason(why) => match place.asserted(goal) {
            Some(words) => text!("{} {}, {}.", atoms::we_have(goal), words, why),
            None => text!("The conclusion follows {}.", why),
        },
    };
    vec![sentence.into()]
}

/// The step from a claim with μ to the `scaled` statement, which is what its proof is about.
fn scaling(place: &ProofPlace, claim: &Statement, scaled: &Statement) -> Step {
    let mut words = text!(
        "Dividing each move by $mu^(1/q)$ gives the game with $lambda′ = lambda/mu^r$ for $lambda$ \
         and 1 for $mu$, which has the same outcomes and last turns. The rest is about that game, \
         whose own numbers have a prime."
    );
    // The scaled statement opens with what has just been said.
    let own = scaled.hypotheses.len() - claim.hypotheses.len();
    let (hypotheses, conclusion) = (scaled.hypotheses[own..].to_vec(), scaled.conclusion.clone());
    let reading = Statement { hypotheses, conclusion }.map(&|side| place.marked(side));
    // Both games are told in the same words.
    let in_words =
        |statement: &Statement| Vec::from_iter(statement.atoms().map(Atom::in_general_game));
    if in_words(&reading) != in_words(claim) && atoms::is_short(reading.atoms()) {
        words += text!(" The claim then reads {}.", reading);
    }
    words.into()
}

/// Defines what the proof speaks of and the claim's own definitions leave out.
fn notation(vocabulary: &Vocabulary, assertions: &[Statement]) -> Option<Step> {
    let is_used = |test: &dyn Fn(&Expr) -> bool| {
        let atoms = assertions.iter().flat_map(|assertion| &assertion.conclusion);
        atoms.flat_map(|atom| atom.expressions()).any(|side| side.any(&mut |part| test(part)))
    };
    let counts_roots =
        (assertions.iter().flat_map(Statement::atoms).flat_map(Atom::leaves)).any(|atom| {
            matches!(atom, Atom::Is(Subject::FixedPoints, _) | Atom::IsNot(Subject::FixedPoints, _))
        });
    let has_phi = counts_roots || is_used(&|part| matches!(part, Expr::Apply(Function::Phi, _)));
    let has_threshold = is_used(&|part| *part == Name::L.into());
    let has_ratio = has_phi || has_threshold || is_used(&|part| *part == Name::R.into());
    let definitions = [
        (has_ratio && !vocabulary.defines(&Name::R), text!("$r = p/q$")),
        (has_threshold && !vocabulary.defines(&Name::L), text!("$L = 2^(r - 1)$")),
        (has_phi && !vocabulary.defines_phi(), text!("$phi(s) = s^p + (2 - s^q)^r$")),
    ];
    let missing: Vec<Text> =
        definitions.into_iter().filter(|(is_new, _)| *is_new).map(|(_, words)| words).collect();
    (!missing.is_empty()).then(|| text!("From here on, {}.", listed(missing)).into())
}
