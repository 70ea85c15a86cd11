//! A verdict does not hang on how a claim is spelled.

use fastrand::Rng;

use super::settled;
use crate::checker::language::{Atom, Expr, Name, Statement};
use crate::search::claim::Search;
use crate::syntax;

const TABLES: [&str; 3] = [
    include_str!("../../../../tests/cases/claims.tsv"),
    include_str!("../../../../tests/cases/lemmas.tsv"),
    include_str!("../../../../tests/cases/more-lemmas.tsv"),
];

/// With `r` for `p/q` or the other way round, and with `L` written out.
fn with_other_names(rng: &mut Rng, expr: &Expr) -> Expr {
    let parsed = |text: &str| text.parse::<Expr>().unwrap();
    let threshold =
        parsed(["L", "2^(p/q - 1)", "2^(r - 1)", "2^r/2", "2^((p - q)/q)"][rng.usize(..5)]);
    let ratio = parsed(["r", "p/q"][rng.usize(..2)]);
    let with_r = parsed(&expr.to_string().replace("(p/q", "(r"));
    with_r.substitute(&|name| match name {
        Name::L => Some(threshold.clone()),
        Name::R => Some(ratio.clone()),
        _ => None,
    })
}

/// The same comparison: perhaps scaled or brought to one side, and perhaps with its sides swapped.
fn respelled(rng: &mut Rng, atom: &Atom) -> Atom {
    let Atom::Compare(a, relation, b) = atom else { return atom.clone() };
    let (a, b) = (with_other_names(rng, a), with_other_names(rng, b));
    let (a, b) = match rng.u32(..6) {
        0 => (Expr::from(2) * a, Expr::from(2) * b),
        1 => (a / 3, b / 3),
        2 => (a - b, 0.into()),
        _ if (&a, &b) == (&Name::P.into(), &Name::Q.into()) && rng.bool() => {
            (Name::R.into(), 1.into())
        }
        _ => (a, b),
    };
    if rng.bool() {
        Atom::Compare(a, *relation, b)
    } else {
        Atom::Compare(b, relation.mirrored(), a)
    }
}

#[test]
fn a_respelled_claim_keeps_its_verdict() {
    let mut rng = Rng::with_seed(13);
    let rows = TABLES.iter().flat_map(|table| table.lines().skip(1));
    let mut rows: Vec<Vec<_>> = rows.map(|row| row.split('\t').collect()).collect();
    rng.shuffle(&mut rows);
    let mut changed = 0;
    for row in &rows[..40] {
        let claim = syntax::claim(row[1]).unwrap().statement;
        let mut each =
            |atoms: &[Atom]| atoms.iter().map(|atom| respelled(&mut rng, atom)).collect();
        let mut other =
            Statement { hypotheses: each(&claim.hypotheses), conclusion: each(&claim.conclusion) };
        rng.shuffle(&mut other.hypotheses);
        changed += usize::from(other != claim);
        let verdict = settled(&other.to_string(), Search::default()).0.verdict;
        assert_eq!(verdict.as_str(), row[0], "{other}, respelled from {claim}");
    }
    assert!(changed >= 35, "only {changed} claims were changed");
}
