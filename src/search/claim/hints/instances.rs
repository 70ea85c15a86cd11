//! Guesses the values at which an earlier claim is needed.
//!
//! Each part of the claim is matched against each part of the goal and of the facts. A match gives
//! values to some variables, and further matches or plain guesses give the rest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::matching::{Assignment, Matcher};
use crate::checker::format::Entries;
use crate::checker::language::{Atom, Expr, Name, Statement};
use crate::checker::{Facts, instance_of};
use crate::search::claim::context::{parts, size};

/// The most matches that are kept, and the most sets of values that are made of them.
const MATCHES: usize = 40;
const GUESSES: usize = 24;
/// The most ways in which one match is completed.
const COMPLETIONS: usize = 6;
/// What a match counts for, by where it is found: its size times this.
const IN_GOAL: u64 = 4;
const IN_FACTS: u64 = 1;
/// The score of a match that is unlikely to be chance.
const CONVINCING: u64 = 8 * IN_GOAL;

/// Values for the variables of `claim` that may help with `goal`, the likeliest first.
pub fn likely_values(facts: &Facts, claim: &Statement, goal: &[Atom]) -> Vec<Assignment> {
    let free = free_variables(claim.atoms());
    let may_change = |parameter: &Name| {
        let with = Entries(vec![(parameter.clone(), 1.into())]);
        instance_of("cite", claim, &with, facts.work).is_ok()
    };
    let parameters = [Name::P, Name::Q, Name::Lambda].into_iter().filter(may_change);
    let matcher = Matcher { variables: parameters.chain(free.clone()).collect(), work: facts.work };

    let ranked = ranked_matches(facts, &matcher, claim, goal);
    let matches: Vec<_> = ranked.iter().map(|(values, _)| values.clone()).collect();
    let present = free_variables(goal.iter().chain(facts.atoms()));
    let completer = Completer { free: &free, present: &present, matches: &matches };

    // Beside a large match, a small one is chance. Each guess costs an attempt at the goal.
    let best = ranked.first().map_or(0, |(_, score)| *score);
    let large = ranked.into_iter().filter(|(_, score)| 3 * score >= best);
    let mut starts: Vec<_> = large.map(|(values, _)| values).collect();
    // The claim as it stands comes second. Blind guesses come only where nothing matches well.
    let shared = free.intersection(&present);
    let unchanged: Assignment = shared.map(|name| (name.clone(), name.clone().into())).collect();
    if unchanged.len() == free.len() || best < CONVINCING {
        starts.insert(starts.len().min(1), unchanged);
    }

    let mut guesses = Vec::new();
    for start in starts {
        let mut completed = Vec::new();
        completer.complete(start, &mut completed);
        for values in completed {
            if guesses.len() < GUESSES && !guesses.contains(&values) {
                guesses.push(values);
            }
        }
    }
    guesses
}

fn free_variables<'a>(atoms: impl Iterator<Item = &'a Atom>) -> BTreeSet<Name> {
    let names = atoms.flat_map(Atom::expressions).flat_map(Expr::unknowns);
    names.filter(|name| matches!(name, Name::Free(_))).collect()
}

/// The values that make some part of the claim into a part of the goal or the facts, from the
/// largest such part down, each with its score.
fn ranked_matches(
    facts: &Facts,
    matcher: &Matcher,
    claim: &Statement,
    goal: &[Atom],
) -> Vec<(Assignment, u64)> {
    let mut scores = BTreeMap::<Assignment, u64>::new();
    let mut note = |found: Vec<Assignment>, score: u64| {
        for values in found.into_iter().filter(|values| !values.is_empty()) {
            let best = scores.entry(values).or_default();
            *best = score.max(*best);
        }
    };
    let weight = |atom: &Atom| atom.expressions().into_iter().map(size).sum::<u64>();
    let whole = [(&claim.conclusion, goal, IN_GOAL), (&claim.hypotheses, facts.atoms(), IN_FACTS)];
    for (patterns, targets, worth) in whole {
        for pattern in patterns.iter().flat_map(Atom::leaves) {
            for target in targets.iter().flat_map(Atom::leaves) {
                note(matcher.atoms(pattern, target), worth * (1 + weight(pattern)));
            }
        }
    }

    let mut patterns = parts(facts, claim.conclusion.iter().flat_map(Atom::expressions));
    // A variable alone would match everything.
    patterns.retain(|part| !part.children().is_empty() || is_named_function(part));
    for (targets, worth) in [(goal, IN_GOAL), (facts.atoms(), IN_FACTS)] {
        for target in parts(facts, targets.iter().flat_map(Atom::expressions)) {
            for pattern in &patterns {
                // `exp(x)` tells more than `x + y` does.
                let bonus = if pattern.precedence() >= 4 { 3 } else { 0 };
                note(matcher.parts(pattern, target), worth * (size(pattern) + bonus));
            }
        }
    }

    let mut ranked: Vec<_> = scores.into_iter().collect();
    ranked.sort_by_cached_key(|(values, score)| {
        (Reverse(*score), values.values().map(size).sum::<u64>())
    });
    ranked.truncate(MATCHES);
    ranked
}

/// Whether it is a name that stands for a function of the parameters.
fn is_named_function(part: &Expr) -> bool {
    matches!(part, Expr::Name(name) if *name == Name::L || name.is_quantity())
}

/// Gives values to the free variables that a match leaves without.
struct Completer<'a> {
    /// The claim's free variables.
    free: &'a BTreeSet<Name>,
    /// Those of the goal and the facts.
    present: &'a BTreeSet<Name>,
    matches: &'a [Assignment],
}

impl Completer<'_> {
    fn complete(&self, values: Assignment, found: &mut Vec<Assignment>) {
        let Some(missing) = self.free.iter().find(|name| !values.contains_key(name)) else {
            return found.push(values);
        };
        // Two variables of a claim are seldom needed at one value, so those ways come last.
        let agrees = |other: &&Assignment| {
            let differs = |(name, value)| values.get(name).is_some_and(|own| own != value);
            other.contains_key(missing) && !other.iter().any(differs)
        };
        let guesses =
            self.guesses(missing).into_iter().map(|value| [(missing.clone(), value)].into());
        let mut ways: Vec<Assignment> =
            self.matches.iter().filter(agrees).take(3).cloned().collect();
        for guess in guesses {
            if !ways.contains(&guess) {
                ways.push(guess);
            }
        }
        ways.sort_by_key(|way| values.values().any(|value| *value == way[missing]));
        for way in ways {
            if found.len() >= COMPLETIONS {
                return;
            }
            self.complete(values.clone().into_iter().chain(way).collect(), found);
        }
    }

    /// What a variable may stand for, where no match says.
    fn guesses(&self, variable: &Name) -> Vec<Expr> {
        let is_present = self.present.contains(variable);
        // Without μ, a claim is about the game with μ = 1.
        if *variable == Name::mu() {
            return vec![if is_present { Name::mu().into() } else { 1.into() }];
        }
        if *variable == Name::budget() {
            return vec![if is_present { Name::budget().into() } else { Name::Lambda.into() }];
        }
        let own = self.present.iter().filter(|name| *name == variable);
        let others = self.present.iter().filter(|name| *name != variable).take(COMPLETIONS);
        let names = own.chain(others).cloned().chain([Name::R, Name::Lambda, Name::P, Name::Q]);
        names.map(Expr::from).collect()
    }
}
