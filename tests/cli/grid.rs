//! `ineko batch` on a grid, and the columns for last turns that are always numbers.

use std::collections::HashMap;

use rug::Rational;
use rug::ops::Pow;

use crate::support::{Folder, Run, check, exact, ineko};

fn grid([p, q, lambda]: [&str; 3], flags: &[&str]) -> Run {
    ineko(&[&["batch", "--p", p, "--q", q, "--lambda", lambda], flags].concat())
}

fn column(run: &Run, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(run.out.as_bytes());
    reader
        .deserialize()
        .map(|row: Result<HashMap<String, String>, _>| row.unwrap()[name].clone())
        .collect()
}

#[test]
fn the_points_are_exact_and_include_both_ends() {
    for (values, points) in [
        ("1..2/4", &["1", "4/3", "5/3", "2"][..]),
        ("0.3..0.1/3", &["0.3", "0.2", "0.1"]),
        ("1/2..3/2/3", &["0.5", "1", "1.5"]),
        ("7; 1..3/3 ;1,5", &["7", "1", "2", "3", "1.5"]),
        ("1.024;2.048", &["1.024", "2.048"]),
        ("1..L/3", &["1", "1 + 0.5*(L - 1)", "L"]),
    ] {
        let run = grid(["3", "2", values], &[]).expect(0);
        assert_eq!(column(&run, "lambda"), points);
        assert_eq!(run.err.lines().count(), 1, "{}", run.err);
    }
}

#[test]
fn a_grid_gives_what_the_table_of_its_rows_does() {
    let folder = Folder::new();
    let mut table = String::from("p,q,lambda,mu,alpha,beta,first\n");
    for p in ["1", "2", "3"] {
        for lambda in ["0.9", "1.1"] {
            for mu in ["1", "2"] {
                for first in ["alice", "bazza"] {
                    table += &format!("{p},2,{lambda},{mu},1,1,{first}\n");
                }
            }
        }
    }
    folder.write("table.csv", &table);
    for form in [&[][..], &["--json"]] {
        let flags = [&["--mu", "1;2", "--first", "alice;Bazza"], form].concat();
        let ours = grid(["1..3/3", "2", "0.9;1.1"], &flags).expect(0).out;
        let words = [&["batch", "table.csv", "--budgets"], form].concat();
        assert_eq!(ours, folder.ineko(&words).expect(0).out);
    }
    check(&grid(["3", "2", "1..L/4"], &["--json"]).out).expect(0).says("4 proved");
}

#[test]
fn what_may_be_meant_otherwise_is_refused_or_noted() {
    for (values, message) in [
        ("1..2", "needs its number of points, as in `1..2/11`"),
        ("1..2/0.5", "needs its number of points"),
        ("1..2/1", "at least 2 points"),
        ("1..2/99999999999999999999", "too many points"),
        ("1,2", "a list has semicolons"),
        ("1,2..3/3", "a list has semicolons"),
        ("1;", "a number is missing (column 3)"),
        ("1..L/3", "in --p"),
        ("1..9^9^9^9^9/3", "in --p"),
    ] {
        assert!(grid([values, "2", "1"], &[]).expect(2).says(message).out.is_empty());
    }
    grid(["1/3..4/3", "2", "1"], &[]).expect(0).says("counts the points from 1/3 to 4");
    grid(["1..3/2", "2", "1"], &[]).expect(0).says("For the end 3/2, write 1..3/2/N");
    grid(["0..1/2", "2", "1"], &[]).expect(2).says("1 bad row: row 1: p must be positive");
    grid(["1", "2", "1"], &["table.csv"]).expect(2).says("cannot be used with");
    ineko(&["batch", "--p", "1", "--q", "2"]).expect(2).says("--lambda");
}

#[test]
fn the_bounds_on_last_turns_are_numbers_with_all_their_digits() {
    // For p = q = 2 and λ = 1 + 1/k with k even, Bazza has no move on turn k + 2.
    let run = grid(["2", "2", "1 + 1e-18;1 + 1e-30;1"], &[]).expect(0);
    for name in ["optimal_ends_at_lo", "optimal_ends_at_hi", "greedy_ends_at_hi"] {
        let cells = column(&run, name);
        assert_eq!([&cells[0], &cells[2]], ["1000000000000000002", ""]);
        assert!(cells[1].ends_with("e30"));
        assert_eq!(exact(&cells[1]), Rational::from(10).pow(30u32) + 2u8);
    }
    let run = grid(["1", "2", "1 + 1e-20"], &[]).expect(0);
    let [both, lo, hi] =
        ["", "_lo", "_hi"].map(|end| column(&run, &format!("greedy_ends_at{end}")));
    assert_eq!(both[0], format!("{}..{}", lo[0], hi[0]));
}
