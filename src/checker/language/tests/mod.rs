//! Expressions, their grammar and their derivatives, and decimals.

mod decimals;
mod derivatives;
mod grammar;

use fastrand::Rng;

use crate::checker::language::{Expr, Function, Operator, Signs};

#[test]
fn the_signs_of_sums_and_products_are_those_of_small_numbers() {
    let sign = |x: i32| Signs::from(x.cmp(&0));
    let sets = [
        &[-2, -1][..],
        &[0],
        &[1, 2],
        &[-2, -1, 0],
        &[0, 1, 2],
        &[-2, -1, 1, 2],
        &[-2, -1, 0, 1, 2],
    ];
    for (xs, ys) in sets.iter().flat_map(|xs| sets.map(|ys| (xs, ys))) {
        let seen = |operation: fn(i32, i32) -> i32| {
            xs.iter()
                .flat_map(|&x| ys.iter().map(move |&y| sign(operation(x, y))))
                .fold(Signs::NONE, |a, b| a | b)
        };
        let (a, b) = (seen(|x, _| x), seen(|_, y| y));
        assert_eq!(
            (a.plus(b), a.times(b)),
            (seen(|x, y| x + y), seen(|x, y| x * y)),
            "{xs:?}, {ys:?}"
        );
    }
}

fn expr(text: &str) -> Expr {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn random_expr(random: &mut Rng, leaves: &[&str], depth: u32) -> Expr {
    match random.u32(..if depth == 0 { 1 } else { 6 }) {
        0 => expr(random.choice(leaves).unwrap()),
        1 | 2 => {
            random_expr(random, leaves, depth - 1).apply(*random.choice(Function::ALL).unwrap())
        }
        _ => {
            let [a, b] = [(); 2].map(|()| random_expr(random, leaves, depth - 1));
            a.binary(*random.choice(Operator::ALL).unwrap(), b)
        }
    }
}
