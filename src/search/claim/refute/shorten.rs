//! Rounds a counterexample as far as it stays one.

use rug::Float;

use super::Witness;
use crate::checker::Facts;
use crate::checker::language::{Decimal, Expr};
use crate::search::claim::numeric::simple::{complexity, decimal_between};

/// A simpler counterexample than `point`, if `refute` takes one that is near it or of its kind.
pub fn shortened(
    standing: &Facts,
    mut point: Vec<Expr>,
    refute: &dyn Fn(&[Expr]) -> Option<Witness>,
) -> Option<Witness> {
    let mut found = None;
    // One value may hold another in place until it has been rounded itself.
    for axis in (0..point.len()).rev().chain(0..point.len()) {
        for value in simpler(standing, &point[axis]) {
            if !standing.work.spend(point.len() as u64 / 8) {
                return found;
            }
            let mut moved = point.clone();
            moved[axis] = value;
            if let Some(simpler) = refute(&moved) {
                (point, found) = (moved, Some(simpler));
                break;
            }
        }
    }
    found
}

/// The roundings of `value`, and the powers of ten between it and 1, simplest first.
fn simpler(standing: &Facts, value: &Expr) -> Vec<Expr> {
    let current = complexity(value);
    let Ok(range) = standing.enclose(value, 64 + current.min(30_000) as u32 / 8) else {
        return Vec::new();
    };
    let (value, is_simpler) = (range.lo(), |x: &Expr| complexity(x) < current);
    let roundings =
        (0..).map(|halvings| value.clone().abs() >> halvings).map_while(|reach: Float| {
            let sides = [(value.clone() - &reach, value.clone()), (value.clone(), reach + value)];
            let sides =
                sides.into_iter().filter_map(|(lo, hi)| decimal_between(&lo, &hi).map(Expr::from));
            Some(sides.filter(is_simpler).collect::<Vec<_>>()).filter(|simpler| !simpler.is_empty())
        });
    let mut found: Vec<_> = roundings.take(range.lo().prec() as usize).flatten().collect();
    let place = i64::from(value.get_exp().unwrap_or(0)) * 3 / 10;
    let places = [0, 1, 2, 3, 6, 9, 12, 20, 30, 50, 100, 200, 500]
        .into_iter()
        .filter(|power| *power <= place.abs());
    found.extend(
        places
            .map(|power| {
                Decimal::new(if *value < 0 { -1 } else { 1 }, power * place.signum()).into()
            })
            .filter(is_simpler),
    );
    found.sort_by_cached_key(|x| (complexity(x), x.clone()));
    found.dedup();
    found
}
