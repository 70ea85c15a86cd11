//! Expressions, their grammar and their derivatives, and decimals.

mod decimals;
mod derivatives;
mod grammar;

use fastrand::Rng;

use crate::exact::{Expr, Function, Operator};

fn expr(text: &str) -> Expr {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn random_expr(random: &mut Rng, leaves: &[&str], depth: u32) -> Expr {
    match random.u32(..if depth == 0 { 1 } else { 6 }) {
        0 => expr(random.choice(leaves).unwrap()),
        1 | 2 => random_expr(random, leaves, depth - 1).apply(*random.choice(Function::ALL).unwrap()),
        _ => {
            let [a, b] = [(); 2].map(|()| random_expr(random, leaves, depth - 1));
            a.binary(*random.choice(Operator::ALL).unwrap(), b)
        }
    }
}
