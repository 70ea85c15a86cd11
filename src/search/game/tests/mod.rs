//! The judging of positions, against a solver that knows only the rules.

mod grid;
mod strategies;

use crate::checker::format::{Outcome, Parameters};
use crate::checker::language::Expr;
use crate::checker::{Facts, Work};
use crate::search::Options;
use crate::search::game::judge::Reserve;
use crate::search::game::theory::{Role, Roles, Theory};

fn game([p, q, lambda]: [&str; 3]) -> Parameters {
    Parameters {
        p: p.parse().unwrap(),
        q: q.parse().unwrap(),
        lambda: lambda.parse().unwrap(),
        mu: 1.into(),
    }
}

/// Lends `test` the judge of a game. It takes the turn, and Alice's and Bazza's budgets for their
/// next turns.
fn with_judge(
    parameters: [&str; 3],
    test: impl FnOnce(&dyn Fn(u64, [&str; 2]) -> Option<Outcome>),
) {
    let work = Work::limited(Options::default().effort(), u64::MAX);
    let facts = Facts::of_setting(&game(parameters).setting(), &work).unwrap();
    let roles = Roles::of(&facts).unwrap();
    let theory = Theory::new(&facts, roles, 128).unwrap();
    test(&|turn, budgets| {
        let mut budgets = budgets.map(|budget| budget.parse::<Expr>().unwrap());
        if roles.on_turn(1) == Role::Spreader {
            budgets.reverse();
        }
        let values = budgets.each_ref().map(|budget| facts.enclose(budget, 128).unwrap());
        theory
            .board(values, &|index| Some(budgets[index].clone()))
            .winner(roles.on_turn(turn), Reserve::Unknown)
    });
}

#[test]
fn a_player_on_the_border_holds() {
    use Outcome::{Alice, Bazza, Draw};
    // Each budget of Alice's is exactly a threshold, worked out by hand. Then come the results
    // below, on and above it.
    let borders = [
        // A strike leaves Bazza 9 − 3² = 0.
        (["1", "2", "0.6"], 1, "3", "9", [Bazza, Bazza, Alice]),
        // After Bazza's 3 she has 2.8, and he has 9 again. H is 2·3 here, and he cannot do better.
        (["1", "2", "0.6"], 2, "6", "16", [Bazza, Bazza, Alice]),
        // Three moves of 2 cost her 6, and she earns 4.5 meanwhile: E₃.
        (["1", "2", "0.75"], 1, "1.5", "8", [Bazza, Alice, Alice]),
        // Spending √(B − 4λ²) leaves Bazza just too little for a strike of his own.
        (["1", "2", "0.75"], 1, "sqrt(197.75)", "200", [Bazza, Alice, Alice]),
        // At λ = L, ever more moves near √2 drain her of (B − 2)/(2√2).
        (["1", "2", "L"], 1, "1/sqrt(2)", "4", [Bazza, Draw, Draw]),
        (["2", "2", "1"], 2, "5", "5", [Bazza, Draw, Draw]),
    ];
    for (parameters, turn, alice, bazza, results) in borders {
        with_judge(parameters, |judge| {
            let found = ["- 1e-20", "", "+ 1e-20"]
                .map(|step| judge(turn, [format!("{alice} {step}").trim(), bazza]));
            assert_eq!(found, results.map(Some), "{parameters:?}, {alice}, {bazza}");
        });
    }
}
