//! `batch` on general games.

use std::process::Command;

use crate::support::{BINARY, Folder, Run};

fn batch(table: &str, flags: &[&str]) -> Run {
    Run::of(Command::new(BINARY).args(["batch", "-"]).args(flags), table.as_bytes())
}

/// The cells from `optimal` to `fixed_points` of each row.
fn answers(run: &Run) -> Vec<String> {
    let mut table = csv::Reader::from_reader(run.out.as_bytes());
    let from = table.headers().unwrap().iter().position(|name| name == "optimal").unwrap();
    let cells = |row: csv::StringRecord| Vec::from_iter(row.iter().skip(from).take(5)).join(",");
    table.records().map(|row| cells(row.unwrap())).collect()
}

const SQUARES: &str = "alice,14,bazza,3,";
const BAZZA_FIRST: &str = "alice,7,draw,,";
const ORIGINAL: &str = "alice,6,draw,,two";

#[test]
fn the_columns_are_read_under_their_usual_headings() {
    let rows = "1,2,0.23,2,2,\n1,2,0.9,NA,,Bazza\n1,2,0.9,1.0,2/2,ALICE\n";
    for headings in ["alpha,beta,first", "α,β,First player", r"$\alpha$,beta (Bazza),game.first"]
    {
        let run = batch(&format!("p,q,lambda,{headings}\n{rows}"), &["--budgets"]).expect(0);
        assert_eq!(answers(&run), [SQUARES, BAZZA_FIRST, ORIGINAL]);
        assert!(run.err.starts_with("3 rows."), "{}", run.err);
    }
    let run = batch("beta;lambda;q;p\n0,500;0,398;2;1\n", &["--budgets"]).expect(0);
    assert_eq!(answers(&run), ["bazza,5,bazza,3,"]);
}

#[test]
fn a_row_with_the_default_rules_gets_the_original_certificate() {
    let plain = batch("p,q,lambda\n1,2,0.9\n", &["--json"]);
    let table = "p,q,lambda,alpha,first\n1,2,0.9,1.0,alice\n";
    assert_eq!(batch(table, &["--json", "--budgets", "--alpha", "2"]).out, plain.out);
    batch("p,q,lambda\n1,2,0.9\n", &["--budgets"]).expect(0).says("--budgets finds no column");
}

#[test]
fn without_the_flag_the_columns_are_copied_with_a_warning() {
    let table = "p,q,lambda,α,first\n1,2,0.9,2,bazza\n";
    let run = batch(table, &[]).expect(0).says("the columns `α` and `first` are only copied");
    assert_eq!(answers(&run.says("add --budgets")), [ORIGINAL]);
}

#[test]
fn the_flags_are_for_the_rows_that_give_no_value() {
    assert_eq!(answers(&batch("p,q,lambda\n1,2,0.9\n", &["--first", "bazza"])), [BAZZA_FIRST]);
    let table = "p,q,lambda,alpha,beta\n1,2,0.23,2,\n1,2,0.9,,1\n";
    assert_eq!(answers(&batch(table, &["--budgets", "--beta", "2"])), [SQUARES, ORIGINAL]);
}

#[test]
fn a_bad_or_undecided_row_costs_only_itself() {
    for (row, status, message) in [
        ("1,2,1,-2,1,", 2, "row 2: alpha must not be negative"),
        ("1,2,1,1,x,", 2, "row 2, column beta: `x` is not a number"),
        ("1,2,1,1,1,2", 2, "row 2, column first: it must be `alice` or `bazza`, not `2`"),
        ("0,2,1,2,1,", 2, "row 2: p must be positive"),
        ("1,2,1,2", 2, "row 2: the table has 6 columns, but this row has only 4"),
        ("1,4,0.965,1/2,0,", 3, "row 2: Optimal play: with α < 1"),
    ] {
        let table = format!("p,q,lambda,alpha,beta,first\n{row}\n1,2,0.23,2,2,alice\n");
        assert_eq!(
            answers(&batch(&table, &["--budgets"]).expect(status).says(message))[1],
            SQUARES
        );
    }
}

#[test]
fn a_table_that_could_be_misread_is_refused() {
    for (table, message) in [
        ("p,q,lambda,alpha,α\n1,2,1,2,3\n", "columns 4 and 5 are both named `alpha`"),
        ("p,q,lambda,alpha,beta_value\n1,2,1,2,3\n", "if the column `beta_value` is `beta`"),
        ("p,q,lambda,alpha,starter\n1,2,1,2,bazza\n", "if the column `starter` is `first`"),
        (
            "p,q,lambda,alpha,beta\n1,2,1,2,3\np,q,lambda,beta,alpha\n1,2,1,2,3\n",
            "2 bad rows. The first is row 3: the header in row 3 orders the columns in another way",
        ),
    ] {
        batch(table, &["--budgets"]).expect(2).says(message);
    }
    batch("# beta = 2\np,q,lambda,alpha\n1,2,1,2\n", &["--budgets"])
        .says("mentions beta, but is skipped");
}

#[test]
fn check_puts_general_and_original_games_in_one_table() {
    let folder = Folder::new();
    folder.write("games.csv", "p,q,lambda,first\n1,2,0.9,alice\n1,2,0.9,bazza\n");
    folder.ineko(&["batch", "games.csv", "--budgets", "-o", "games.jsonl"]).expect(0);
    folder
        .ineko(&["check", "games.jsonl", "-o", "checked.csv"])
        .expect(0)
        .says("alpha = 1, beta = 1, first = bazza. Optimal play: Alice wins")
        .says("2 proved");
    let sheet = folder.read("checked.csv");
    for (first, answer) in [("alice", ORIGINAL), ("bazza", BAZZA_FIRST)] {
        assert!(sheet.contains(&format!("\n1,2,0.9,1,1,1,{first},{answer},")), "{sheet}");
    }
}
