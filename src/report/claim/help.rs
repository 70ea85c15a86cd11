//! What became of the help that came with a claim: its steps, and the earlier claims that it uses.

use super::caveats::Gravity;
use std::collections::BTreeSet;

use super::point;
use crate::checker::format::Proof;
use crate::checker::format::claim::{Counterexample, Verdict};
use crate::checker::format::general::is_general;
use crate::checker::language::{Atom, Expr, Name, Statement};
use crate::report::document::{Text, text};

/// A remark with its label.
type Labelled = (Gravity, Text);

/// The indices of the earlier claims of an audit that a proof cites.
pub fn cited_claims(proof: &Proof) -> BTreeSet<usize> {
    let mut cited: BTreeSet<_> = proof.subproofs().into_iter().flat_map(cited_claims).collect();
    if let Proof::Cite { theorem, .. } = proof {
        let number = theorem.strip_prefix("claim.").and_then(|number| number.parse::<usize>().ok());
        cited.extend(number.and_then(|number| number.checked_sub(1)));
    }
    cited
}

/// "g(s) = s^p", for a definition that this claim uses.
pub fn definition(name: &str, arguments: &[Name], value: &Expr, claim: &Statement) -> Text {
    // In a general claim, the letters α and β are the rules.
    let is_taken = is_general(claim) && ["alpha", "beta"].contains(&name);
    let name = Name::Free(name.into());
    let listed: Vec<_> = arguments.iter().map(Name::to_string).collect();
    let head = if listed.is_empty() {
        name
    } else {
        Name::Free(format!("{name}({})", listed.join(", ")).into())
    };
    match is_taken {
        true => text!("{} stands for {}", Text::message(&format!("`{head}`")), value),
        false => text!("${} = {}$", head, value),
    }
}

/// On an earlier claim, called `name`, that a claim names and that no proof of it cites.
pub fn uncited(name: &str, of_lemma: Verdict, of_claim: Verdict) -> Option<Labelled> {
    Some(match (of_lemma, of_claim) {
        (Verdict::Proved, Verdict::Proved) => {
            (Gravity::Note, text!("The proof does not need *{}*.", name))
        }
        (Verdict::Proved, Verdict::Refuted) => return None,
        (Verdict::Proved, Verdict::Undecided) => (
            Gravity::Note,
            text!(
                "It leans on *{}*, which is proved, but that was not enough. A `have` step can \
                 state it at the values that are needed.",
                name
            ),
        ),
        (verdict, Verdict::Proved) => (
            Gravity::Warning,
            text!(
                "Under `uses` it names *{}*, which is {}. Its proof does not use that claim.",
                name,
                verdict.to_string()
            ),
        ),
        (verdict, _) => (
            Gravity::Warning,
            text!("It leans on *{}*, which is {}, and so was not used.", name, verdict.to_string()),
        ),
    })
}

/// On a step that is proved, in a claim that is undecided.
pub fn proved_step(number: usize, step: &[Atom]) -> Labelled {
    (Gravity::Note, text!("Step {}, {}, is proved from the hypotheses.", number, step))
}

pub fn refuted_step(number: usize, step: &[Atom], values: &Counterexample) -> Labelled {
    let place = if values.0.is_empty() { Text::default() } else { text!(" at {}", point(values)) };
    (
        Gravity::Warning,
        text!("Step {}, {}, is refuted{}, and so was not used.", number, step, place),
    )
}

pub fn undecided_step(number: usize, step: &[Atom]) -> Labelled {
    (Gravity::Warning, text!("Step {}, {}, is undecided, and so was not used.", number, step))
}
