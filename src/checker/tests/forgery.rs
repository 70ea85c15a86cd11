//! Random proofs of random statements, each of which fails at a known point. None may be accepted.
//!
//! `FORGERIES=1000000 cargo test --release forgery` tries more of them.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::checker::format::{Entries, Lemma, Proof, Summand};
use crate::checker::language::{
    Atom, Conjunction, Decimal, Expr, Function, Name, Operator, Relation, Statement,
};
use crate::checker::{Facts, Work, monotone_goals, prove, theorems};

const NUMBERS: [&str; 9] = ["0", "0", "1", "1", "-1", "2", "-2", "0.5", "3"];
const VARIABLES: [&str; 5] = ["x", "x", "x", "y", "p"];

fn pick<T: std::str::FromStr<Err: std::fmt::Debug>>(random: &mut Rng, texts: &[&str]) -> T {
    texts[random.usize(..texts.len())].parse().unwrap()
}

fn expression(random: &mut Rng, depth: u32) -> Expr {
    match random.u32(..if depth == 0 { 3 } else { 9 }) {
        0 => pick(random, &NUMBERS),
        1 if random.u32(..4) == 0 => Name::R.into(),
        1 | 2 => pick(random, &VARIABLES),
        3 | 4 => expression(random, depth - 1).apply(*random.choice(Function::ALL).unwrap()),
        5 => expression(random, depth - 1).pow(pick::<Expr>(random, &NUMBERS)),
        _ => expression(random, depth - 1)
            .binary(*random.choice(Operator::ALL).unwrap(), expression(random, depth - 1)),
    }
}

/// The value at a point, in doubles and by none of the checker's code. NaN is undefined. `None`
/// means that rounding might have changed a sign, and then the case is not used.
fn value(expr: &Expr, point: &[f64; 3]) -> Option<f64> {
    let parts =
        expr.children().iter().map(|part| value(part, point)).collect::<Option<Vec<_>>>()?;
    if parts.iter().any(|part| part.is_nan()) {
        return Some(f64::NAN);
    }
    let mut exact = true;
    let mut round = |(result, error): (rug::Float, std::cmp::Ordering)| {
        exact &= error.is_eq();
        if result.is_finite() { result.to_f64() } else { f64::NAN }
    };
    macro_rules! nearest {
        ($operation:expr) => {
            round(rug::Float::with_val_round(53, $operation, rug::float::Round::Nearest))
        };
    }
    let [a, b] = [0, 1].map(|i| rug::Float::with_val(53, parts.get(i).unwrap_or(&0.0)));
    let result = match expr {
        Expr::Number(number) => number.to_string().parse().ok()?,
        Expr::Name(Name::Q) => 2.0,
        Expr::Name(Name::R) => point[2] / 2.0,
        Expr::Name(name) => {
            point[["x", "y", "p"].iter().position(|text| *text == name.to_string())?]
        }
        Expr::Apply(Function::SMinus | Function::SPlus, _) => return None,
        Expr::Apply(Function::Negate, _) => -parts[0],
        Expr::Apply(Function::Abs, _) => parts[0].abs(),
        Expr::Apply(Function::Sqrt, _) => nearest!(a.sqrt_ref()),
        Expr::Apply(Function::Cbrt, _) => nearest!(a.cbrt_ref()),
        Expr::Apply(Function::Exp, _) => nearest!(a.exp_ref()),
        Expr::Apply(Function::Ln, _) => nearest!(a.ln_ref()),
        Expr::Apply(Function::Phi, _) if a < 0 || nearest!(a.square_ref()) > 2.0 => f64::NAN,
        Expr::Apply(Function::Phi, s) => {
            value(&(Expr::clone(s).pow(Name::P) + s.slack().pow(Expr::from(Name::P) / 2)), point)?
        }
        Expr::Binary(Operator::Add, _) => nearest!(&a + &b),
        Expr::Binary(Operator::Sub, _) => nearest!(&a - &b),
        Expr::Binary(Operator::Mul, _) => nearest!(&a * &b),
        Expr::Binary(Operator::Div, _) => nearest!(&a / &b),
        Expr::Binary(Operator::Pow, _) if a == 0 && b == 0 => f64::NAN,
        Expr::Binary(Operator::Pow, _) => nearest!(rug::ops::Pow::pow(&a, &b)),
        Expr::Binary(Operator::Min, _) => parts[0].min(parts[1]),
        Expr::Binary(Operator::Max, _) => parts[0].max(parts[1]),
    };
    (exact && (result.is_nan() || result == 0.0 || (1e-99..1e99).contains(&result.abs())))
        .then_some(result)
}

fn holds(atom: &Atom, point: &[f64; 3]) -> Option<bool> {
    let all = |atoms: &Vec<Atom>| {
        atoms.iter().try_fold(true, |so_far, atom| Some(holds(atom, point)? && so_far))
    };
    let (a, relation, b) = match atom {
        Atom::Compare(a, relation, b) => (a, relation, b),
        Atom::Not(atoms) => return Some(!all(atoms)?),
        Atom::Iff(left, right) => return Some(all(left)? == all(right)?),
        Atom::Or(lists) => {
            return lists.iter().try_fold(false, |so_far, list| Some(all(list)? || so_far));
        }
        _ => return None,
    };
    let order = value(a, point)?.partial_cmp(&value(b, point)?);
    Some(
        order.is_some_and(|order| {
            crate::checker::language::Signs::from(order).within(relation.signs())
        }),
    )
}

/// One in four is compound.
fn atom(random: &mut Rng, depth: u32) -> Atom {
    let formula = |random: &mut Rng| -> Vec<_> {
        (0..random.u32(1..3)).map(|_| atom(random, depth / 2)).collect()
    };
    match random.u32(..12) {
        0 => Atom::Not(formula(random)),
        1 => Atom::Or(vec![formula(random), formula(random)]),
        2 => Atom::Iff(formula(random), formula(random)),
        _ => comparison(random, depth),
    }
}

fn comparison(random: &mut Rng, depth: u32) -> Atom {
    let (left, right) = (expression(random, depth), random.u32(..=depth) / 2);
    let right = if random.bool() { pick(random, &NUMBERS) } else { expression(random, right) };
    Atom::compare(left, *random.choice(Relation::ALL).unwrap(), right)
}

/// A proof whose shape fits the goal, so that it gets past the first checks.
fn proof(random: &mut Rng, facts: &Facts, goal: &Atom, depth: u32) -> Proof {
    let fact = |random: &mut Rng| random.choice(facts.atoms()).unwrap().clone();
    let under = |random: &mut Rng, more: &[Atom]| {
        proof(random, &facts.with(more.to_vec()), goal, depth - 1)
    };
    match random.u32(..if depth == 0 { 6 } else { 14 }) {
        0 | 1 => Proof::Compare,
        2 if random.bool() => Proof::Absurd(fact(random)),
        2 => Proof::Absurd(facts.atoms().last().unwrap().clone()),
        3 => Proof::Combine(
            (0..random.u32(..3))
                .map(|_| Summand { fact: fact(random), times: expression(random, 0) })
                .collect(),
        ),
        4 | 5 => {
            Proof::MeanValue(Entries(vec![(pick(random, &VARIABLES), pick(random, &NUMBERS))]))
        }
        6 => {
            let (left, right) = (expression(random, 1), expression(random, 0));
            let [less, equal, greater] = [Relation::Less, Relation::Equal, Relation::Greater]
                .map(|relation| Box::new(under(random, &[Atom::compare(&left, relation, &right)])));
            Proof::Cases { left, right, less, equal, greater }
        }
        7 => {
            let at: Vec<Decimal> = vec![pick(random, &NUMBERS), pick(random, &NUMBERS)];
            Proof::Split {
                term: expression(random, 1),
                at,
                parts: (0..3).map(|_| under(random, &[])).collect(),
            }
        }
        8 => {
            let theorem = random.choice(theorems::all()).unwrap();
            let with = Entries(
                ["x", "y", "a", "b", "s", "t"]
                    .map(|x| (x.parse().unwrap(), expression(random, 1)))
                    .into(),
            );
            let instance =
                |atom: &Atom| atom.map(&|side| side.substitute(&|name| with.get(name).cloned()));
            let that: Vec<_> = theorem.statement.conclusion.iter().map(instance).collect();
            let (then, by) = (
                under(random, &that),
                Proof::Cite { theorem: theorem.name.into(), with: Some(with) },
            );
            Proof::Have { lemmas: vec![Lemma { that: Conjunction(that), by }], then: then.into() }
        }
        9 | 10 => {
            // A part of the goal or of a fact, so that the case has a bearing on it.
            let whole = if random.bool() { goal.clone() } else { fact(random) };
            let that = random.choice(whole.operands()).map_or(vec![whole.clone()], <[_]>::to_vec);
            let (holds, fails) = (under(random, &that), under(random, &[Atom::Not(that.clone())]));
            Proof::Whether { that: Conjunction(that), holds: holds.into(), fails: fails.into() }
        }
        _ => {
            let way = *random.choice(Relation::ALL).unwrap();
            let anchor =
                Atom::compare(expression(random, 0), way, pick::<Expr>(random, &VARIABLES));
            let Ok(left) = monotone_goals(facts, std::slice::from_ref(goal), &anchor) else {
                return Proof::Compare;
            };
            let (derivative, sign) = left.slope;
            let slope =
                proof(random, &left.between, &Atom::compare(&derivative, sign, 0), depth - 1)
                    .into();
            // A fact of the old point, which need not hold on the way.
            let lemma = Lemma { that: Conjunction(vec![fact(random)]), by: Proof::Compare };
            Proof::Monotone {
                inside: random.bool().then(|| vec![lemma]),
                anchor,
                derivative,
                slope,
                start: proof(random, facts, &left.start, depth - 1).into(),
            }
        }
    }
}

/// A goal and its proof. `instance` and `substitute` fit only a goal that is made for them, which is
/// done here by replacing variables with no regard for what else depends on them.
fn attempt(random: &mut Rng, facts: &Facts) -> (Atom, Proof) {
    let fact = |random: &mut Rng| random.choice(facts.atoms()).unwrap().clone();
    let replaced = |atom: &Atom, from: &Expr, to: &Expr| {
        atom.map(&|side| side.rewrite(&|part| if part == *from { to.clone() } else { part }))
    };
    match random.u32(..7) {
        0 | 1 => {
            let (variable, value): (Name, _) = (pick(random, &VARIABLES), expression(random, 1));
            let general = match random.u32(..4) {
                0 => fact(random),
                // These tempt it to take a value that is undefined, or not positive.
                1 => Atom::compare(variable.clone(), Relation::Equal, variable.clone()),
                2 => Atom::compare(0, Relation::Less, variable.clone()),
                _ => atom(random, 1),
            };
            let hypotheses = (0..random.u32(..2)).map(|_| fact(random)).collect();
            let goal = replaced(&general, &variable.clone().into(), &value);
            let by = Proof::Compare.into();
            let of = Statement { hypotheses, conclusion: vec![general] };
            (goal, Proof::Instance { of, by, with: Entries(vec![(variable, value)]) })
        }
        2 => {
            let (known, link) = (fact(random), fact(random));
            let [from, to, ..] = link.expressions()[..] else { panic!("{link}") };
            (replaced(&known, from, to), Proof::Substitute(known))
        }
        _ => {
            let goal = atom(random, 3);
            let proof = proof(random, facts, &goal, 2);
            (goal, proof)
        }
    }
}

#[test]
fn no_false_statement_is_proved() {
    let count = std::env::var("FORGERIES").map_or(2000, |count| count.parse().unwrap());
    let (mut random, mut true_and_proved) = (Rng::with_seed(2), 0);
    let mut accepted_steps = BTreeSet::new();
    for _ in 0..count {
        let point = [
            pick(&mut random, &NUMBERS),
            pick(&mut random, &NUMBERS),
            pick(&mut random, &["0.5", "1", "2", "4"]),
        ];
        let hypotheses: Vec<_> = (0..10).map(|i| atom(&mut random, i / 4)).collect();
        let hypotheses = hypotheses.into_iter().filter(|atom| holds(atom, &point) == Some(true));
        let work = Work::limited(crate::checker::Effort { max_bits: Some(128) }, 100_000);
        let facts =
            Facts::standing(&work).with(["q = 2".parse().unwrap()].into_iter().chain(hypotheses));
        let (goal, proof) = attempt(&mut random, &facts);
        let Some(truth) = holds(&goal, &point) else { continue };
        let accepted = prove(&facts, std::slice::from_ref(&goal), &proof).is_ok();
        let facts = Conjunction(facts.atoms().to_vec());
        assert!(
            truth || !accepted,
            "{facts} => {goal} fails at {point:?}: {}",
            serde_json::json!(proof)
        );
        true_and_proved += u32::from(accepted);
        if accepted && let serde_json::Value::Object(step) = serde_json::json!(proof) {
            accepted_steps.extend(step.keys().cloned());
        }
    }
    for step in ["instance", "substitute", "whether"] {
        assert!(accepted_steps.contains(step), "no `{step}` got through");
    }
    assert!(
        true_and_proved > count / 100,
        "only {true_and_proved} proofs got through, so the test shows little"
    );
}
