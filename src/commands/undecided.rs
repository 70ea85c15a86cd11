//! What is said of a claim that is undecided: the goal that is left, what sampling makes of it, and
//! what to try.

use super::reply::Notice;
use crate::checker::format::scaled_statement;
use crate::checker::language::{Atom, Name, Quantity, Relation, Statement, Subject};
use crate::checker::{Effort, Facts, Truth, Work};
use crate::limits;
use crate::report::claim::general::with_value;
use crate::report::document::{Text, text};
use crate::search::claim::{Leftover, OpenBox, Place, Sampling, Tightest};

/// The work that goes into seeing where the hypotheses put a claim.
const WORK: u64 = 100_000;

pub fn notices(left: &Leftover, budget: u32) -> Vec<Notice> {
    vec![
        ("Left open", goal(left) + described(&left.region)),
        ("Sampling", text!("Not certified. {}", sampled(&left.sampling))),
        ("Try", advice(&left.sampling, budget)),
    ]
}

/// The note on a claim about optimal play whose hypotheses put it among the games that the theorems
/// do not always settle.
pub fn beyond_theorems(claim: &Statement, effort: Effort) -> Option<Notice> {
    let scaled = scaled_statement(claim).ok()?;
    let is_on_optimal_play = scaled.subjects().any(|subject| subject == Subject::GeneralOptimal)
        || scaled.mentions(&Name::Quantity(Quantity::GeneralOptimalEnd));
    if !is_on_optimal_play {
        return None;
    }
    let work = Work::limited(effort, WORK);
    let facts = Facts::standing(&work).with(scaled.hypotheses.iter().cloned());
    let holds = |atom: Atom| facts.compare(&atom) == Truth::True;
    let is_slow = |growth: Name| holds(Atom::compare(growth, Relation::Less, 1));
    let are_equal = holds(Atom::compare(Name::P, Relation::Equal, Name::Q));
    if !is_slow(Name::alpha()) || !is_slow(Name::beta()) || are_equal {
        return None;
    }
    let note = text!(
        "If both caps have an exponent below 1 and $p != q$, the theorems may leave a range of \
         $lambda$ in which optimal play is not known. `ineko boundary` shows that range."
    );
    Some(("Note", note))
}

fn goal(Leftover { goal, others, .. }: &Leftover) -> Text {
    let mut said = text!("It remains to show {}", &goal.conclusion[..]);
    if !goal.hypotheses.is_empty() {
        said = text!("{} where {}", said, &goal.hypotheses[..]);
    }
    match others {
        0 => text!("{}.", said),
        1 => text!("{}, and one more part of the conclusion.", said),
        _ => text!("{}, and {} more parts of the conclusion.", said, *others),
    }
}

fn described(region: &OpenBox) -> Text {
    let ranges =
        region.0.iter().filter(|(x, _)| *x != Name::first()).filter_map(|(x, ends)| match ends {
            [Some(lo), Some(hi)] => Some(text!("${} <= {} <= {}$", lo, x, hi)),
            [Some(lo), None] => Some(text!("${} >= {}$", x, lo)),
            [None, Some(hi)] => Some(text!("${} <= {}$", x, hi)),
            [None, None] => None,
        });
    let ranges = Text::join(ranges, ", ");
    if ranges.is_empty() {
        ranges
    } else {
        text!(" The search for a counterexample was left with {}.", ranges)
    }
}

fn sampled(sampling: &Sampling) -> Text {
    let (points, unclear, tightest) = match sampling {
        Sampling::NoPoint => {
            return text!(
                "No sample met the conditions, as is common with equations and narrow ranges."
            );
        }
        Sampling::Fails(place) => return text!("That goal seems to be false{}.", near(place)),
        Sampling::Crosses => {
            return text!(
                "The difference of its sides takes both signs, so that goal is likely false where it is 0."
            );
        }
        Sampling::Holds { points, unclear, tightest } => (*points, *unclear, tightest),
    };
    let found = match (points, unclear) {
        _ if unclear == points => text!("Floating point cannot tell whether that goal holds."),
        (1, _) => text!("That goal held at the one point that was tried."),
        (_, 0) => text!("That goal held at all {} points that were tried.", points),
        _ => text!(
            "That goal held at {} points, and floating point could not tell at {} more.",
            points - unclear,
            unclear
        ),
    };
    match tightest {
        None => found,
        Some(Tightest { place, margin: None, .. }) if place.is_empty() => {
            text!("{} The two sides seem to be equal.", found)
        }
        Some(Tightest { place, margin: None, .. }) => {
            text!("{} It is tightest{}, where the two sides seem to meet.", found, near(place))
        }
        Some(Tightest { place, margin: Some(margin), .. }) => {
            text!("{} The least margin seen is about {}{}.", found, margin, near(place))
        }
    }
}

fn near(place: &Place) -> Text {
    if place.is_empty() {
        return Text::default();
    }
    text!(" near {}", Text::join(place.iter().map(|(x, value)| with_value(x, value.clone())), ", "))
}

fn advice(sampling: &Sampling, budget: u32) -> Text {
    let more = (4 * budget).min(limits::BUDGET);
    let step = "a step on the way, with `--have` or with `have` in a claims file. It is proved first, and then used.";
    let step = Text::message(step);
    match sampling {
        Sampling::Holds {
            tightest: Some(Tightest { margin: Some(_), is_bounded: true, .. }),
            ..
        } if more > budget => {
            text!(
                "Raise the budget, as with `--budget {}`. With a margin on a bounded region, more boxes may be enough.",
                more
            )
        }
        Sampling::Holds { .. } | Sampling::NoPoint => text!("Give {}", step),
        Sampling::Crosses => text!(
            "Ask for `<` on one part of the range and `>` on another. A counterexample needs a closed form."
        ),
        Sampling::Fails(_) => text!(
            "Fix the variables at exact values near there, to have a counterexample certified."
        ),
    }
}
