//! The proof steps of `docs/format.md#proofs`: one function for each, named after it.
//!
//! Each takes facts and a goal, and gives `Ok` only if every atom of the goal holds at every point
//! where all the facts do. The steps that play the game are in `game`.

use super::format::{Entries, Lemma, Proof, Summand, theorems};
use super::game::{general, iterate, replay};
use super::language::{Atom, Decimal, Expr, Name, Relation, Signs, Statement};
use super::limits;
use super::logic::{
    Facts, Failure, Shown, facts_at_anchor, inequality, instance_of, mean_value_bound,
    monotone_goals, partial_derivative,
};

/// Follows `proof` from the facts to the goal.
pub fn prove(facts: &Facts, goal: &[Atom], proof: &Proof) -> Shown {
    // Looking at an atom costs about an eighth of a unit, whatever the step then does with it.
    facts.work.spend(1 + goal.len() as u64 / 8);
    if facts.work.is_spent() {
        return Err(Failure::OUT_OF_WORK);
    }
    if facts.size() > limits::FACTS {
        return Err(Failure::Limit("facts in one proof", limits::FACTS as u64));
    }
    let shown = match proof {
        Proof::Compare => compare(facts, goal),
        Proof::Cite { theorem, with } => cite(facts, goal, theorem, with.as_ref()),
        Proof::Instance { of, by, with } => instance(facts, goal, of, by, with),
        Proof::Substitute(known) => substitute(facts, goal, known),
        Proof::Whether { that, holds, fails } => whether(facts, goal, &that.0, holds, fails),
        Proof::Have { lemmas, then } => have(facts, goal, lemmas, then),
        Proof::Cases { left, right, less, equal, greater } => {
            cases(facts, goal, left, right, [less, equal, greater])
        }
        Proof::Split { term, at, parts } => split(facts, goal, term, at, parts),
        Proof::Absurd(fact) => absurd(facts, fact),
        Proof::Combine(summands) => combine(facts, goal, summands),
        Proof::Monotone { anchor, inside, derivative, slope, start } => {
            let inside = inside.as_deref().unwrap_or_default();
            monotone(facts, goal, anchor, inside, derivative, slope, start)
        }
        Proof::MeanValue(centre) => mean_value(facts, goal, centre),
        Proof::Iterate { cuts } => iterate(facts, goal, cuts),
        Proof::Replay => replay(facts, goal),
        Proof::Patient(step) => general::patient(facts, goal, step),
        Proof::Plan(step) => general::plan(facts, goal, step),
        Proof::Rooms(turns) => general::rooms(facts, goal, *turns),
        Proof::RoomBounds => general::room_bounds(facts, goal),
        Proof::Trap(turn) => general::trap(facts, goal, turn.0),
        Proof::Shift { anchor, by } => shift(facts, goal, anchor, by),
    };
    match shown {
        // Whatever failed once the work had run out might have passed with more.
        Err(_) if facts.work.is_spent() => Err(Failure::OUT_OF_WORK),
        shown => shown,
    }
}

/// `docs/format.md#comparing`: each atom of the goal is found true by itself.
fn compare(facts: &Facts, goal: &[Atom]) -> Shown {
    for atom in goal {
        facts.require(atom)?;
    }
    Ok(())
}

/// `docs/format.md#cite`: the goal is part of what a theorem concludes, and its hypotheses hold.
///
/// A row of the table needs no test that the values of its free variables are defined: each occurs
/// in a comparison or parity among its hypotheses, which is false if a part of it is undefined. The
/// test `each_free_variable_occurs_in_a_hypothesis` holds the table to that.
fn cite(facts: &Facts, goal: &[Atom], name: &str, with: Option<&Entries<Name, Expr>>) -> Shown {
    let none = Entries::default();
    let with = with.unwrap_or(&none);
    if let Some(claim) = facts.claims.get(name) {
        return apply_lemma("cite", facts, goal, claim, with);
    }
    let Some(theorem) = theorems::named(name) else {
        let why = format!("names {name:.40?}, which is no theorem and no earlier proved claim");
        return Err(Failure::bad_step("cite", why));
    };
    apply("cite", facts, goal, &theorem.statement, with)
        .map_err(|failure| failure.needed_by(theorem.name))
}

/// `docs/format.md#instance`: a statement is proved from the standing facts alone, so it holds at
/// every point, and it is then used as a theorem is.
fn instance(
    facts: &Facts,
    goal: &[Atom],
    statement: &Statement,
    by: &Proof,
    with: &Entries<Name, Expr>,
) -> Shown {
    let hypotheses = facts.restarted().with(statement.hypotheses.iter().cloned());
    prove(&hypotheses, &statement.conclusion, by)?;
    apply_lemma("instance", facts, goal, statement, with)
}

/// [`apply`], for a statement in which nothing need show that a value is defined.
fn apply_lemma(
    step: &str,
    facts: &Facts,
    goal: &[Atom],
    statement: &Statement,
    with: &Entries<Name, Expr>,
) -> Shown {
    for (_, value) in &with.0 {
        facts.require_defined(value)?;
    }
    apply(step, facts, goal, statement, with)
}

/// Shows the goal by a statement that holds at every point, `with` these values.
fn apply(
    step: &str,
    facts: &Facts,
    goal: &[Atom],
    statement: &Statement,
    with: &Entries<Name, Expr>,
) -> Shown {
    let Statement { hypotheses, conclusion } = instance_of(step, statement, with, facts.work)?;
    // Each atom of the goal may be compared, to its last node, with each one of the conclusion.
    let sides = goal.iter().flat_map(Atom::expressions);
    let nodes: usize = sides.filter_map(|side| side.nodes(usize::MAX)).sum();
    let size: usize = goal.iter().map(Atom::size).sum();
    if !facts.work.spend((nodes + size) as u64 * conclusion.len() as u64 / 64) {
        return Err(Failure::OUT_OF_WORK);
    }
    if let Some(atom) = goal.iter().find(|atom| !conclusion.contains(atom)) {
        return Err(Failure::bad_step(
            step,
            format!("uses {statement}, which does not conclude {atom}"),
        ));
    }
    compare(facts, &hypotheses)
}

/// `docs/format.md#substitute`: a true comparison stays true when equals are put for equals.
///
/// A fact `u = v` shows that both are defined, so the goal is defined wherever `known` is.
fn substitute(facts: &Facts, goal: &[Atom], known: &Atom) -> Shown {
    let matches = match (goal, known) {
        ([Atom::Compare(a, wanted, b)], Atom::Compare(u, relation, v)) => {
            wanted == relation && facts.are_equal(a, u) && facts.are_equal(b, v)
        }
        _ => false,
    };
    if !matches {
        let why = format!("needs equations among the facts that turn {known} into the goal");
        return Err(Failure::bad_step("substitute", why));
    }
    facts.require(known)
}

/// `docs/format.md#whether`: some atoms all hold, or else they do not.
fn whether(facts: &Facts, goal: &[Atom], that: &[Atom], holds: &Proof, fails: &Proof) -> Shown {
    prove(&facts.with(that.iter().cloned()), goal, holds)?;
    prove(&facts.with([Atom::Not(that.to_vec())]), goal, fails)
}

/// `docs/format.md#have`: each lemma is proved, and is a fact from then on.
fn have(facts: &Facts, goal: &[Atom], lemmas: &[Lemma], then: &Proof) -> Shown {
    prove(&with_lemmas(facts, lemmas)?, goal, then)
}

fn with_lemmas<'a>(facts: &Facts<'a>, lemmas: &[Lemma]) -> Result<Facts<'a>, Failure> {
    let mut facts = facts.with([]);
    for Lemma { that, by } in lemmas {
        prove(&facts, &that.0, by)?;
        facts.extend(that.0.iter().cloned());
    }
    Ok(facts)
}

/// `docs/format.md#cases`: of two numbers that are defined, the left is less, equal or greater.
fn cases(facts: &Facts, goal: &[Atom], left: &Expr, right: &Expr, proofs: [&Proof; 3]) -> Shown {
    facts.require_defined(left)?;
    facts.require_defined(right)?;
    let relations = [Relation::Less, Relation::Equal, Relation::Greater];
    for (relation, proof) in relations.into_iter().zip(proofs) {
        prove(&facts.with([Atom::compare(left, relation, right)]), goal, proof)?;
    }
    Ok(())
}

/// `docs/format.md#split`: a number that is defined lies in one of the parts between the cuts.
///
/// The cuts need not be in order. A number lies in the part that ends at the first cut that it
/// does not exceed, or in the last part if it exceeds them all.
fn split(facts: &Facts, goal: &[Atom], term: &Expr, cuts: &[Decimal], parts: &[Proof]) -> Shown {
    if parts.len() != cuts.len() + 1 {
        let why = format!("has {} cuts but {} parts", cuts.len(), parts.len());
        return Err(Failure::bad_step("split", why));
    }
    facts.require_defined(term)?;
    for (index, proof) in parts.iter().enumerate() {
        let mut bounds = Vec::new();
        if index > 0 {
            bounds.push(Atom::compare(cuts[index - 1].clone(), Relation::AtMost, term));
        }
        if index < cuts.len() {
            bounds.push(Atom::compare(term, Relation::AtMost, cuts[index].clone()));
        }
        prove(&facts.with(bounds), goal, proof)?;
    }
    Ok(())
}

/// `docs/format.md#absurd`: if a fact is false, no point meets the facts, and any goal holds.
fn absurd(facts: &Facts, fact: &Atom) -> Shown {
    if !facts.contradicts(fact) {
        let why = format!("needs {fact} to be a fact that the facts contradict");
        return Err(Failure::bad_step("absurd", why));
    }
    Ok(())
}

/// `docs/format.md#combine`: the goal's gap is a sum of multiples of the gaps of true comparisons.
///
/// For a goal `gap = 0` each summand is 0. For `gap ≥ 0` none is negative. For `gap > 0` the first
/// is positive as well.
fn combine(facts: &Facts, goal: &[Atom], summands: &[Summand]) -> Shown {
    let refuse = |why: &str| Err(Failure::bad_step("combine", why));
    const NOT_STRICT: &str = "needs a strict first fact for a strict goal";

    // 1. The goal is one comparison, whose sides are defined.
    let (mut remainder, wanted) = facts.gap_of_goal("combine", goal)?;
    // Each summand makes the remainder one level deeper.
    if summands.len() > limits::NESTING {
        return Err(Failure::Limit("terms in one `combine`", limits::NESTING as u64));
    }
    if wanted == Relation::Greater && summands.is_empty() {
        return refuse(NOT_STRICT);
    }

    // 2. Each summand, `times` × the gap of `fact`, has the sign that the goal needs of it.
    for (index, Summand { fact, times }) in summands.iter().enumerate() {
        let Some((gap, known)) = fact.gap() else {
            return refuse(&format!("cannot use {fact}"));
        };
        facts.require(fact)?;
        let must_be_positive = wanted == Relation::Greater && index == 0;
        if must_be_positive {
            if known != Relation::Greater {
                return refuse(NOT_STRICT);
            }
            facts.require(&Atom::compare(times, Relation::Greater, 0))?;
        } else if known == Relation::Equal {
            facts.require_defined(times)?;
        } else if wanted == Relation::Equal {
            return refuse(&format!("cannot use {fact} for an equation"));
        } else {
            facts.require(&Atom::compare(times, Relation::AtLeast, 0))?;
        }
        remainder = remainder - times.clone() * gap;
    }

    // 3. Nothing remains. The normal form uses intervals only for signs, and the second level
    //    already holds every numeral, so higher ones are not tried.
    for bits in facts.useful_levels(&[&remainder]).into_iter().take(2) {
        if facts.at(bits).exact(&remainder).is_some_and(|value| value == 0) {
            return Ok(());
        }
    }
    refuse(&format!("needs {remainder} to have the normal form 0"))
}

/// `docs/format.md#monotone`: the goal holds at the anchor, and its gap does not shrink from there.
///
/// [`monotone_goals`] says why these goals are enough.
fn monotone(
    facts: &Facts,
    goal: &[Atom],
    anchor: &Atom,
    inside: &[Lemma],
    derivative: &Expr,
    slope_proof: &Proof,
    start_proof: &Proof,
) -> Shown {
    let goals = monotone_goals(facts, goal, anchor)?;
    let (true_derivative, sign) = goals.slope;
    prove(facts, &[goals.start], start_proof)?;
    let between = with_lemmas(&goals.between, inside)?;
    between.require_defined(&goals.f)?;
    between.require(&Atom::compare(true_derivative, Relation::Equal, derivative))?;
    prove(&between, &[Atom::compare(derivative, sign, 0)], slope_proof)
}

/// `docs/general-format.md#shift`: the goal holds at the anchor, and the way from there keeps it.
fn shift(facts: &Facts, goal: &[Atom], anchor: &Atom, by: &Proof) -> Shown {
    prove(&facts_at_anchor(facts, goal, anchor)?, goal, by)
}

/// `docs/format.md#mean_value`: the goal's gap has an enclosure that is positive.
fn mean_value(facts: &Facts, goal: &[Atom], centre: &Entries<Name, Decimal>) -> Shown {
    let (gap, _) = inequality("mean_value", facts, goal)?;
    // Each variable takes a derivative, which may be large.
    if centre.0.len() > limits::DEFINITIONS {
        return Err(Failure::Limit("variables in one `mean_value`", limits::DEFINITIONS as u64));
    }
    let mut slopes = Vec::new();
    for (variable, _) in &centre.0 {
        slopes.push(partial_derivative("mean_value", facts, &gap, variable)?);
    }
    for bits in facts.useful_levels(&[&gap]) {
        let bound = mean_value_bound(facts, &gap, centre, &slopes, bits);
        if bound.is_some_and(|bound| bound.signs() == Signs::POSITIVE) {
            return Ok(());
        }
    }
    Err(Failure::Unproved(facts.attempt(&goal[0])))
}
