//! `ineko batch`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder, Run, check, exact, ineko, project};

const ADDED: &str = "optimal,optimal_ends_at,greedy,greedy_ends_at,fixed_points,s_minus_lo,s_minus_hi,s_plus_lo,s_plus_hi,error,\
    optimal_ends_at_lo,optimal_ends_at_hi,greedy_ends_at_lo,greedy_ends_at_hi";

const BY_POSITION: &str = "note: standard input: no header names the columns, so they are taken by position: p, q, lambda\n";

fn batch(table: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    Run::of(Command::new(BINARY).args(["batch", "-"]).args(flags), table.as_ref())
}

fn rows(csv: &str) -> Vec<HashMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// Rows inside and outside the band, with a slow one now and then, so that threads overtake each other.
fn mixed_table(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(6);
    let row = |id| match id % 300 {
        7 => format!("{id},1,2,L + 1e-40\n"),
        _ => format!(
            "{id},{}e-3,{}e-3,{}e-3\n",
            random.u32(250..8000),
            random.u32(250..8000),
            random.u32(500..2000)
        ),
    };
    format!("id,p,q,lambda\n{}", (0..count).map(row).collect::<String>())
}

#[test]
fn the_columns_hold_what_algebra_gives() {
    let run = batch("p,q,lambda\n2,1,1.25\n2,1,1.5\n2,2,1.01\n2,2,1\n3,2,1\n", &[]).expect(0);
    let lines: Vec<_> = run.out.lines().collect();
    assert_eq!(lines[0], format!("p,q,lambda,{ADDED}"));
    // For (2, 1), φ(s) = 2λ reads (s − 1)² = λ − 1, and patient Bazza wins on the first odd turn past 1 + 2√λ/(2 − √(2λ)).
    assert_eq!(lines[1], "2,1,1.25,bazza,7,draw,,two,0.5,0.5,1.5,1.5,,7,7,,");
    let row = &rows(&run.out)[1];
    for (root, order) in [("s_minus", 1), ("s_plus", -1)] {
        let [lo, hi] = ["lo", "hi"]
            .map(|end| (exact(&row[&format!("{root}_{end}")]) - 1u8).square() - exact("0.5"));
        assert!(lo * order > 0 && hi * order < 0, "{row:?}");
    }
    assert_eq!(
        lines[3..],
        [
            "2,2,1.01,alice,102,alice,102,none,,,,,,102,102,102,102",
            "2,2,1,draw,,draw,,all,,,,,,,,,",
            "3,2,1,bazza,7,draw,,double,1,1,1,1,,7,7,,"
        ]
    );
    assert_eq!(
        run.err,
        "5 rows. Optimal play: 1 alice, 3 bazza, 1 draw. Greedy play: 1 alice, 4 draw.\n"
    );
}

#[test]
fn each_row_has_the_certificate_of_certify() {
    let sample = std::fs::read_to_string(project("data/sample.csv")).unwrap();
    for flags in [&[][..], &["--mu", "1.5", "--digits", "20", "--max-turns", "10"]] {
        let lines = batch(&sample, &[flags, &["--json"]].concat()).expect(0).out;
        assert_eq!(lines.lines().count(), rows(&sample).len());
        let folder = Folder::new();
        for (row, line) in rows(&sample).iter().zip(lines.split_inclusive('\n')) {
            let game = ["certify", &row["p"], &row["q"], &row["lambda"], "-o", "one.jsonl"];
            folder.ineko(&[&game, flags].concat()).expect(0);
            assert_eq!(folder.read("one.jsonl"), line);
        }
    }
}

#[test]
fn both_checkers_read_the_lines_back_and_skip_bad_rows() {
    let folder = Folder::new();
    folder.write("in.csv", mixed_table(60) + "60,1,two,3\n");
    let run = folder.ineko(&["batch", "in.csv", "-o", "out.jsonl", "-o", "out.csv"]).expect(2);
    assert_eq!(run.out, "");
    assert_eq!(folder.read("out.csv"), folder.ineko(&["batch", "in.csv"]).out);
    assert!(
        folder
            .read("out.jsonl")
            .lines()
            .last()
            .unwrap()
            .starts_with(r#"{"row":62,"error":"row 62, column q"#)
    );
    check(&folder.read("out.jsonl")).expect(0).says("60 valid").says("1 bad row");
    folder.run("python3", &[project("proofs/verify.py").to_str().unwrap(), "out.jsonl"]).expect(0);
}

#[test]
fn the_output_keeps_its_order_on_any_number_of_threads() {
    let table = mixed_table(1500);
    let alone = batch(&table, &["--jobs", "1"]).expect(0);
    assert!(rows(&alone.out).iter().map(|row| row["id"].parse::<usize>().unwrap()).eq(0..1500));
    let together = batch(&table, &["--jobs", "4"]).expect(0);
    assert_eq!((alone.out, alone.err), (together.out, together.err));
}

#[test]
fn a_table_gives_the_same_answers_however_it_was_saved() {
    let clean = batch("p,q,lambda\n1,2,0.9\n3,2,1.25\n", &[]).expect(0).out;
    let utf16: Vec<u8> = "\u{feff}p\tq\tlambda\r\n1\t2\t0.9\r\n3\t2\t1.25"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for table in [
        &utf16[..],
        b"1 2 0.9\n\n3 2 1.25\n",
        b"sep=;\rA sweep\rp;q;lambda\r1;2;0,9\r;;\r3;2;\"1,25\"\r",
    ] {
        assert_eq!(batch(table, &[]).expect(0).out, clean);
    }
    assert_eq!(
        batch("p,q,lambda\n", &[]).expect(0).says("0 rows").out,
        format!("p,q,lambda,{ADDED}\n")
    );
}

#[test]
fn what_is_assumed_goes_to_standard_error() {
    assert!(batch("3 2 1.2\n", &[]).expect(0).err.starts_with(BY_POSITION));
    let run = batch("p\tq\tlambda\n1\t3\t2\t1.2\n", &[]).expect(0);
    assert!(
        run.err.contains("row name") && run.out.contains("\n1,3,2,1.2,bazza,13,"),
        "{}{}",
        run.err,
        run.out
    );
}

#[test]
fn a_bad_row_costs_only_itself() {
    let table = "p,q,lambda,mu\n0,2,1,\n1,2,1/0,\n1,2,1,-1\n1,x,1,\n1,2,9^9^9^9,\n1,2,2,\n";
    let run =
        batch(table, &[]).expect(2).says("5 bad rows. The first is row 2: p must be positive");
    let rows = rows(&run.out);
    for (row, cause) in
        rows.iter().zip(["row 2: p ", "row 3: lambda ", "row 4: mu ", "row 5, column q", "row 6: "])
    {
        assert!(row["error"].starts_with(cause) && row["optimal"].is_empty(), "{row:?}");
    }
    assert_eq!([&rows[5]["optimal"], &rows[5]["error"]], ["alice", ""]);
}

#[test]
fn an_undecided_row_gives_status_3_unless_one_is_bad() {
    let table = "p,q,lambda\n1,2,L + 1e-60*pi - 3e-60\n1,2,2\n";
    let run = batch(table, &["--max-bits", "64"])
        .expect(3)
        .says("1 undecided row: row 2")
        .says("--max-bits");
    assert_eq!(rows(&run.out)[0]["optimal"], "undecided");
    batch(format!("{table}1,2,\n"), &["--max-bits", "64"]).expect(2);
    assert_eq!(rows(&batch(table, &[]).expect(0).out)[0]["optimal"], "alice");
}

#[test]
fn a_cell_of_mu_comes_before_the_flag() {
    // With p = q Alice wins if and only if λ > μ.
    let rows = rows(&batch("p,q,lambda,mu\n2,2,2,\n2,2,2,1\n", &["--mu", "3"]).expect(0).out);
    assert_eq!([&rows[0]["optimal"], &rows[1]["optimal"]], ["bazza", "alice"]);
}

#[test]
fn a_long_game_reads_as_a_range_until_more_turns_are_allowed() {
    let turn = |flags| {
        rows(&batch("1.234,2.717,1.0000000001\n", flags).expect(0).out)[0]["greedy_ends_at"].clone()
    };
    let range: Vec<u32> = turn(&[]).split("..").map(|end| end.parse().unwrap()).collect();
    assert!(range[0] < 202_636 && 202_636 < range[1]);
    assert_eq!(turn(&["--max-turns", "300000"]), "202636");
}

#[test]
fn the_input_stays_text_and_keeps_apart_from_the_answers() {
    let table =
        "p,q,lambda,=note,error,input_error\n1,2,2,=1+1,\"a,\"\"b\"\"\nc\",-3\n1,2,-L,@x,+y,\n";
    let out = batch(table, &[]).expect(2).out;
    assert!(out.starts_with(&format!("p,q,lambda,'=note,input_input_error,input_error,{ADDED}\n")));
    let cells = |row: usize| {
        ["lambda", "'=note", "input_input_error", "input_error"]
            .map(|name| rows(&out)[row][name].clone())
    };
    assert_eq!(cells(0), ["2", "'=1+1", "a,\"b\"\nc", "-3"]);
    assert_eq!(cells(1), ["'-L", "'@x", "'+y", ""]);
}

#[test]
fn what_cannot_be_done_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    folder.write("in.csv", "1,2,2\n");
    folder.write("long.csv", "1,2,2\n".repeat(201));
    folder.write("book.xlsx", b"PK\x03\x04\x14\0\x06\0[Content_Types].xml");
    for (table, path, cause) in [
        ("in.csv", "out.svg", "no such form"),
        ("in.csv", "out.json", "no such form"),
        ("in.csv", "in.csv", "overwrite the input"),
        ("long.csv", "out.html", "at most 200 rows"),
        ("book.xlsx", "out.jsonl", "save the table as CSV"),
        ("missing.csv", "out.jsonl", "cannot read missing.csv"),
    ] {
        assert_eq!(
            folder.ineko(&["batch", table, "-o", "out.csv", "-o", path]).expect(2).says(cause).out,
            ""
        );
        assert_eq!(std::fs::read_dir(folder.path(".")).unwrap().count(), 3);
    }
    ineko(&["batch", "-"]).expect(2).says("the table is empty");
}

#[test]
fn a_short_table_can_be_saved_as_a_page() {
    let folder = Folder::new();
    folder.write("in.csv", "2,1,1.25\n2,2,1.01\n");
    folder.ineko(&["batch", "in.csv", "-o", "out.html", "-o", "out.csv"]).expect(0);
    assert!(["1.25", "1.01"].iter().all(|lambda| folder.read("out.html").contains(lambda)));
    assert_eq!(rows(&folder.read("out.csv")).len(), 2);
}

#[test]
fn it_answers_an_endless_table_and_stops_quietly_when_its_reader_leaves() {
    let mut command = Command::new(BINARY);
    command
        .args(["batch", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let writer =
        std::thread::spawn(
            move || while input.write_all("1,2,0.9\n".repeat(500).as_bytes()).is_ok() {},
        );
    let row = BufReader::new(child.stdout.take().unwrap()).lines().nth(100).unwrap().unwrap();
    assert!(row.starts_with("1,2,0.9,alice,"));
    let mut err = String::new();
    child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
    assert_eq!((child.wait().unwrap().code(), err.as_str()), (Some(0), BY_POSITION));
    writer.join().unwrap();
}
