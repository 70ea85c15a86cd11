//! Each row of the table of theorems, cited at a point and beside it.

use std::collections::BTreeSet;

use super::{EFFORT, rows};
use crate::checker::format::Proof;
use crate::checker::language::{Atom, Conjunction, Expr, Name, Side};
use crate::checker::{Facts, Failure, Truth, Work, prove, theorems};

const POINTS: &str = include_str!("../../../tests/cases/proofs/theorems.txt");

fn equations(text: &str) -> Vec<Atom> {
    text.replace(", ", " and ").parse::<Conjunction>().expect(text).0
}

#[test]
fn every_line_is_a_row_with_a_name_of_its_own_a_point_and_a_near_miss() {
    let names: BTreeSet<_> = theorems::all().iter().map(|theorem| theorem.name).collect();
    assert_eq!(names.len(), rows(theorems::TABLE).filter(|row| !row[0].starts_with('[')).count());
    let tried: BTreeSet<_> = rows(POINTS).filter(|row| row.len() >= 3).map(|row| row[0]).collect();
    assert_eq!(
        names.symmetric_difference(&tried).collect::<Vec<_>>(),
        [&""; 0],
        "see tests/cases/proofs/theorems.txt"
    );
}

#[test]
fn a_name_finds_its_own_row_and_no_other() {
    assert!(
        theorems::all()
            .iter()
            .all(|row| theorems::named(row.name).is_some_and(|found| found.name == row.name))
    );
    assert!(
        ["", "alice_win", "alice_wans", "Alice_wins"]
            .iter()
            .all(|name| theorems::named(name).is_none())
    );
}

/// Otherwise `cite` could put an undefined expression into a row. A compound hypothesis does not
/// count, since it can hold with an undefined part. Nor does `game.first`: it occurs only in rows
/// with a subject, where nothing can be put in its place.
#[test]
fn each_free_variable_occurs_in_a_hypothesis() {
    let free = |atoms: &[Atom]| -> BTreeSet<_> {
        let names = atoms.iter().flat_map(Atom::expressions).flat_map(Expr::unknowns);
        names.filter(|name| matches!(name, Name::Free(_))).collect()
    };
    for theorem in theorems::all() {
        let all: Vec<_> = theorem.statement.atoms().cloned().collect();
        let mut simple = theorem.statement.hypotheses.clone();
        simple.retain(|atom| !atom.is_compound());
        if all.iter().any(|atom| matches!(atom, Atom::Is(..))) {
            simple.push(Side::Alice.starts());
        }
        assert!(free(&all).is_subset(&free(&simple)), "{}", theorem.name);
    }
}

#[test]
fn a_theorem_applies_at_its_point_and_at_no_near_miss() {
    for row in rows(POINTS) {
        let (work, point) = (Work::new(EFFORT), equations(row[1]));
        let theorem = theorems::named(row[0]).expect(row[0]);
        let (goal, proof) = (&theorem.statement.conclusion, Proof::cite(theorem.name));
        let facts = Facts::standing(&work).with(point.clone());
        assert!(prove(&facts, goal, &proof).is_ok(), "{} at {}", row[0], row[1]);
        assert!(
            goal.iter().all(|atom| facts.compare(atom) != Truth::False),
            "{} is false at {}",
            row[0],
            row[1]
        );

        for miss in &row[2..] {
            let changes = equations(miss);
            let kept = |old: &&Atom| {
                changes.iter().all(|new| new.expressions()[0] != old.expressions()[0])
            };
            let facts =
                Facts::standing(&work).with(point.iter().filter(kept).chain(&changes).cloned());
            // A near miss against a standing fact is no game at all, and it is the setting that
            // refuses it.
            if facts.atoms().iter().take(4).any(|standing| facts.contradicts(standing)) {
                let Atom::Compare(Expr::Name(name), _, value) = &changes[0] else {
                    panic!("{miss}")
                };
                let value = crate::checker::format::Value::Exactly(value.clone());
                assert!(
                    matches!(Facts::standing(&work).bind(name, &value), Err(Failure::False(_))),
                    "{miss}"
                );
                continue;
            }
            match prove(&facts, goal, &proof) {
                Err(Failure::False(attempt)) => assert_eq!(attempt.theorem, Some(theorem.name)),
                other => panic!("{} with {miss}: {other:?}", row[0]),
            }
        }
    }
}
