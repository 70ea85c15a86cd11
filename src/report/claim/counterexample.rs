//! What goes wrong at a counterexample, with the values there.

use crate::checker::format::Proof;
use crate::checker::format::claim::Counterexample;
use crate::checker::language::{
    Atom, Expr, Function, Name, Operator, Relation, Signs, Statement, Subject, Word,
};
use crate::checker::{Facts, Truth, Work};
use crate::digits;
use crate::report::document::{Text, text};
use crate::report::phrases::{lies_in, valued};
use crate::report::refusal::undefined_part;

const DIGITS: u32 = 12;

pub fn explained(
    statement: &Statement,
    values: &Counterexample,
    proof: &Proof,
    work: &Work,
) -> Vec<Text> {
    let bindings =
        values.0.iter().map(|(name, value)| Atom::compare(name.clone(), Relation::Equal, value));
    let mut facts = Facts::standing(work).with(bindings);
    if let Proof::Have { lemmas, .. } = proof {
        facts.extend(lemmas.iter().flat_map(|lemma| lemma.that.0.iter().cloned()));
    }
    let Some(atom) = statement.conclusion.iter().find(|atom| facts.compare(atom) == Truth::False)
    else {
        return Vec::new();
    };
    let met = if statement.hypotheses.is_empty() {
        text!("")
    } else {
        text!("The hypotheses hold there. ")
    };
    match (atom, undefined_part(&facts, atom)) {
        (_, Some((part, cause))) => {
            vec![text!(
                "{}{} is undefined: it is {}. So {} is false.",
                met,
                part,
                cause.to_string(),
                atom
            )]
        }
        (Atom::Compare(a, _, b), _) => vec![met + comparison(&facts, atom, a, b)],
        (Atom::Is(subject, _) | Atom::IsNot(subject, _), _) => {
            vec![met + outcome(&facts, *subject)]
        }
        _ => Vec::new(),
    }
}

fn comparison(facts: &Facts, atom: &Atom, a: &Expr, b: &Expr) -> Text {
    let signs = facts.difference(a, b, |signs| signs.certain().is_some()).unwrap_or(Signs::ANY);

    let shown = [a, b]
        .into_iter()
        .filter(|side| !is_numeral(side) && !matches!(side, Expr::Name(x) if x.is_variable()));
    let mut values: Vec<_> = shown
        .filter_map(|side| match facts.is_fixed(side) {
            true => digits::enclose(facts, side, DIGITS).map(|value| lies_in(side, &value)),
            false => digits::outward(&facts.enclose(side, 128).ok()?, DIGITS)
                .map(|value| lies_in(side, &value)),
        })
        .collect();
    // Twelve digits may not tell the two sides apart.
    let gap = a.clone() - b;
    let [first, second] = [a, b].map(|side| digits::enclose(facts, side, DIGITS));
    if signs != Signs::ZERO && first.zip(second).is_some_and(|(x, y)| x.lo <= y.hi && y.lo <= x.hi)
    {
        values.push(valued(&gap, facts, &gap, 3));
    }
    let how = if signs == Signs::ZERO { ", since the two sides are exactly equal" } else { "" };
    let values =
        if values.is_empty() { Text::default() } else { text!(": ") + Text::join(values, ", ") };
    text!("{} is false{}{}.", atom, how, values)
}

/// Whether it is a number whose value needs no telling, as −1 and 1/2 are.
fn is_numeral(expr: &Expr) -> bool {
    match expr {
        Expr::Number(_) => true,
        Expr::Apply(Function::Negate, x) => is_numeral(x),
        Expr::Binary(Operator::Div, pair) => pair.iter().all(is_numeral),
        _ => false,
    }
}

fn outcome(facts: &Facts, subject: Subject) -> Text {
    let word =
        subject.words().iter().find(|word| facts.atoms().contains(&Atom::Is(subject, **word)));
    let reason = match (subject, word) {
        (Subject::Optimal, Some(Word::Alice)) => {
            text!("Alice wins under optimal play, since $lambda > L$")
        }
        (Subject::Optimal, Some(Word::Bazza)) => {
            text!("Bazza wins under optimal play, since $lambda < L$")
        }
        (Subject::Optimal, Some(Word::Draw)) => text!("Optimal play is a draw, since $lambda = L$"),
        (Subject::Greedy, Some(Word::Alice)) => {
            text!("Alice wins greedy against greedy, since $lambda > max(1, L)$")
        }
        (Subject::Greedy, Some(Word::Bazza)) => {
            text!("Bazza wins greedy against greedy, since $lambda < min(1, L)$")
        }
        (Subject::Greedy, Some(Word::Draw)) => {
            text!("Greedy against greedy is a draw, since $min(1, L) <= lambda <= max(1, L)$")
        }
        _ => return Text::default(),
    };
    text!("{}, where {}.", reason, valued(Name::L, facts, &Name::L.into(), DIGITS))
}
