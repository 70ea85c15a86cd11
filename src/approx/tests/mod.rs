//! Expected values come from exact algebra, or from `tests/cases/points.csv`.

mod algebra;
mod points;

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-11 * expected.abs(), "{found} is not {expected}");
}
