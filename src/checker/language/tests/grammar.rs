//! The plain grammar: what a text means, and that printing keeps the tree.

use fastrand::Rng;

use super::{expr, random_expr};
use crate::checker::language::{
    Atom, Conjunction, Expr, Name, Parity, Relation, Statement, Subject,
};
use crate::checker::limits;

const LEAVES: [&str; 17] = [
    "mu",
    "alice.budget",
    "s_plus",
    "0",
    "2",
    "0.5",
    "1e-30",
    "1e30",
    "e",
    "pi",
    "p",
    "lambda",
    "L",
    "even",
    "x_1",
    "orbit.s12",
    "greedy.end",
];

fn random_formula(random: &mut Rng, depth: u32) -> Vec<Atom> {
    (0..random.u32(1..3)).map(|_| random_atom(random, depth)).collect()
}

fn random_atom(random: &mut Rng, depth: u32) -> Atom {
    if depth == 0 || random.bool() {
        return random_simple_atom(random);
    }
    let formulas = random.usize(2..4);
    let mut formulas: Vec<_> = (0..formulas).map(|_| random_formula(random, depth - 1)).collect();
    match random.u32(..3) {
        0 => Atom::Not(formulas.remove(0)),
        1 => Atom::Iff(formulas.remove(0), formulas.remove(0)),
        _ => Atom::Or(formulas),
    }
}

fn random_simple_atom(random: &mut Rng) -> Atom {
    let side =
        |random: &mut Rng| if random.bool() { expr("x") } else { random_expr(random, &LEAVES, 4) };
    let subject = *random.choice(Subject::ALL).unwrap();
    match random.u32(..9) {
        0 => Atom::Is(subject, *random.choice(subject.words()).unwrap()),
        1 => Atom::IsNot(subject, *random.choice(subject.words()).unwrap()),
        2 => Atom::Whole(*random.choice(Parity::ALL).unwrap(), side(random)),
        _ => Atom::Compare(side(random), *random.choice(Relation::ALL).unwrap(), side(random)),
    }
}

#[test]
fn printing_then_parsing_gives_the_same_tree() {
    let mut random = Rng::with_seed(3);
    for _ in 0..200 {
        let [hypotheses, conclusion] = [0, 1]
            .map(|least| (0..random.u32(least..4)).map(|_| random_atom(&mut random, 2)).collect());
        let statement = Statement { hypotheses, conclusion };
        assert_eq!(statement.to_string().parse().as_ref(), Ok(&statement), "{statement}");
        let atom = &statement.conclusion[0];
        assert_eq!(atom.to_string().parse().as_ref(), Ok(atom), "{atom}");
        let formula = Conjunction(statement.conclusion);
        assert_eq!(formula.to_string().parse().as_ref(), Ok(&formula), "{formula}");
    }
}

#[test]
fn each_name_with_a_spelling_of_its_own_is_read_and_written_so() {
    for (text, name) in [
        ("pi", Name::Pi),
        ("e", Name::E),
        ("p", Name::P),
        ("q", Name::Q),
        ("lambda", Name::Lambda),
        ("orbit.start", Name::Start),
        ("r", Name::R),
        ("L", Name::L),
    ] {
        assert_eq!(name.to_string(), text);
        assert_eq!(Name::named(text), Some(name));
    }
}

#[test]
fn operators_bind_as_in_mathematics() {
    let [a, b, c] = ["a", "b", "c"].map(|name| move || expr(name));
    for (text, tree) in [
        ("a - b - c", (a() - b()) - c()),
        ("a - (b - c)", a() - (b() - c())),
        ("a/b*c", (a() / b()) * c()),
        ("a + b*c", a() + b() * c()),
        ("a^b^c", a().pow(b().pow(c()))),
        ("-a^b", -a().pow(b())),
        ("-a*b", (-a()) * b()),
        ("(-a)^b", (-a()).pow(b())),
    ] {
        assert_eq!((expr(text), tree.to_string()), (tree, text.into()));
    }
    for (text, same) in [
        ("a^-b*c", "(a^(-b))*c"),
        ("2e-1", "0.2"),
        ("e-1", "e - 1"),
        ("2-1", "2 - 1"),
        ("1.50", "15e-1"),
    ] {
        assert_eq!(expr(text), expr(same));
    }
}

#[test]
fn a_chain_is_its_adjacent_pairs() {
    let statement = |text: &str| text.parse::<Statement>().unwrap();
    assert_eq!(
        statement("x in [0, 1] => a < b != c"),
        statement("0 <= x, x <= 1 => a < b and b != c")
    );
    assert_eq!(
        statement("a < b, b <= c, c > d => a != b and b = c").to_string(),
        "a < b <= c, c > d => a != b and b = c"
    );
}

#[test]
fn and_binds_tighter_than_or_and_iff() {
    let [a, b, c] = ["a < 1", "b < 1", "c < 1"].map(|text| move || text.parse::<Atom>().unwrap());
    for (text, atoms) in [
        ("a < 1 and b < 1 or c < 1", vec![Atom::Or(vec![vec![a(), b()], vec![c()]])]),
        ("a < 1 and (b < 1 or c < 1)", vec![a(), Atom::Or(vec![vec![b()], vec![c()]])]),
        ("a < 1 or b < 1 or c < 1", vec![Atom::Or(vec![vec![a()], vec![b()], vec![c()]])]),
        ("a < 1 <=> b < 1 and c < 1", vec![Atom::Iff(vec![a()], vec![b(), c()])]),
        ("not(a < 1) and b < 1", vec![Atom::Not(vec![a()]), b()]),
        ("not(a < 1 <=> b < 1)", vec![Atom::Not(vec![Atom::Iff(vec![a()], vec![b()])])]),
    ] {
        assert_eq!(text.parse(), Ok(Conjunction(atoms.clone())));
        assert_eq!(Conjunction(atoms).to_string(), text);
    }
}

#[test]
fn connectives_nest_up_to_their_limit() {
    for (open, close) in [("not(", ")"), ("(0 < 1 or ", ")"), ("(", " <=> 0 < 1)")] {
        let parses = |levels: usize| {
            format!("{}0 < 1{}", open.repeat(levels), close.repeat(levels))
                .parse::<Statement>()
                .is_ok()
        };
        assert!(parses(limits::CONNECTIVES) && !parses(limits::CONNECTIVES + 1), "{open}");
    }
}

#[test]
fn what_is_not_in_the_grammar_is_refused() {
    let expressions = "|2x|2 x|x y|1.|.5|1e|1E5|+1|(1|1)|2**3|sqrt 2|sqrt|min(1)|\
        min(1, 2, 3)|λ|1\t+ 1|alice|not|or|bazza.budget|s_plus()|s_plus(1, 2)|_x|x.y|orbit.s0|orbit.s01|orbit.s+1";
    for text in expressions.split('|') {
        assert!(text.parse::<Expr>().is_err(), "{text}");
    }
    let statements = "x|x < 1,|x < 1, y < 1|x < 1 and y < 1 => x < 1|=> x < 1|x < 1 =>|\
        x == 1|x < 1 => x < 1 => x < 1|optimal = none|phi.roots = draw|optimal < alice|\
        not x < 1|not()|not(x)|x < 1 or|x < 1 or y < 1 => x < 1|x < 1 <=> y < 1 <=> z < 1|\
        x < 1 or y < 1 <=> z < 1|x < 1 <=> y < 1 or z < 1|(x < 1)|(x < 1 and y < 1)|\
        ((x < 1 or y < 1))|((x < 1 or y < 1) and z < 1)|not(x < 1 => y < 1)|x in [0, 1)|x in (0, 1]";
    for text in statements.split('|') {
        assert!(text.parse::<Statement>().is_err(), "{text}");
    }
    for text in ["phi", "min", "and", "2", "x y"] {
        assert!(text.parse::<Name>().is_err(), "{text}");
    }
}

#[test]
fn length_and_nesting_have_limits() {
    let test = || {
        let parses = |text: String| text.parse::<Expr>().is_ok();
        for (open, close) in [("-", ""), ("", "+1"), ("2^", ""), ("abs(", ")"), ("min(1,", ")")] {
            let levels =
                |count: usize| format!("{}1{}", open.repeat(count - 1), close.repeat(count - 1));
            assert!(
                parses(levels(limits::NESTING)) && !parses(levels(limits::NESTING + 1)),
                "{open}{close}"
            );
        }
        let bracketed = |count| format!("{}1{}", "(".repeat(count), ")".repeat(count));
        assert!(
            parses(bracketed(2 * limits::NESTING - 1)) && !parses(bracketed(2 * limits::NESTING))
        );
        let chain = |links| format!("1{}", "<1".repeat(links)).parse::<Statement>().is_ok();
        assert!(chain(limits::TOKENS / 2 - 1) && !chain(limits::TOKENS / 2));
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn what_an_expression_depends_on() {
    for (text, names) in [
        ("pi + e", ""),
        ("r", "p q"),
        ("L*x", "p q x"),
        ("phi(y)", "p q y"),
        ("s_minus", "p q lambda orbit.start"),
        ("s_plus(y)", "p q lambda orbit.start y"),
        ("mu + alice.budget", ""),
        ("orbit.s2 + x", "p q lambda orbit.start x"),
    ] {
        let all = ["p", "q", "lambda", "orbit.start", "x", "y"].into_iter();
        let found: Vec<_> =
            all.filter(|name| expr(text).depends_on(&name.parse().unwrap())).collect();
        assert_eq!(found.join(" "), names, "{text}");
    }
    assert_eq!([4, 3].map(|limit| expr("-x + 1").nodes(limit)), [Some(4), None]);
}

#[test]
fn only_game_first_is_written_with_the_names_of_the_players() {
    for text in
        ["game.first = alice", "game.first != bazza", "game.alpha = 1", "x = 2", "game.first = 3"]
    {
        assert_eq!(text.parse::<Atom>().unwrap().to_string(), text);
    }
    let text = "x = game.first and game.first = bazza";
    assert_eq!(text.parse::<Statement>().unwrap().to_string(), text);
    assert_eq!([Name::first(), Name::P].map(|name| name.spell_value(&expr("2"))), ["bazza", "2"]);
}
