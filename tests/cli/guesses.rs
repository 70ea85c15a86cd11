//! What a new user types before reading the manual.
//!
//! A guess is held to the plain line that asks the same, which the other tests hold to the truth.

use crate::support::{BINARY, Folder, Run, ineko};

/// The words of a line, which may have single or double quotes.
fn words(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for c in line.chars() {
        match (c, quote) {
            ('\'' | '"', None) => quote = Some(c),
            (_, Some(open)) if c == open => quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().unwrap().push(c),
        }
    }
    words
}

fn run(folder: &Folder, line: &str) -> Run {
    folder.ineko(&words(line).iter().map(String::as_str).collect::<Vec<_>>())
}

/// The lines that a refusal offers, without the program's name.
fn offers(refusal: &Run) -> Vec<&str> {
    let offered = refusal.err.split_once("\nTry").map_or("", |(_, offered)| offered);
    offered.lines().filter_map(|line| line.strip_prefix("  ineko ")).collect()
}

/// Has a shell run an offered line, as it would if that were pasted.
fn paste(folder: &Folder, offered: &str) -> Run {
    let run = folder.run("sh", &["-c", &format!("'{BINARY}' {offered}")]);
    assert!(run.status < 2, "{offered}: {}", run.err);
    run
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("params.csv", "p,q,lambda\n3,2,1.2\n");
    for name in ["claims.toml", "claims.txt"] {
        folder.write(name, "[[claim]]\nname = 'A'\nstatement = 'x^2 >= 0'\n");
    }
    run(&folder, "certify 3 2 1.2 -o certificate.json").expect(0);
    folder
}

#[test]
fn a_line_with_one_meaning_prints_what_its_plain_form_does() {
    let cases: [(&str, &[&str]); 18] = [
        (
            "certify 3 2 1.2",
            &[
                "certify --p 3 --q 2 --lambda 1.2",
                "certify --λ=1.2 -q 2 -p 3",
                "certify 3 2 --lambda 1.2",
                "certify p=3 q=2 lambda=1.2",
                "certify q = 2, λ = 1,2, p = 3",
                "certify 'p=3, q=2 and l=1.2'",
                "certify '(3, 2, 1.2)'",
                "certify '(3; 2; 1,2)'",
                "certify [3, 2, 1.2]",
                "certify 3,2,1.2",
                "certify '(λ, p, q) = (1.2, 3, 2)'",
                "certify '(lambda=1.2, q=2, p=3)'",
                "certify —p 3 –q 2 —lambda 1.2",
                "certify ‘(3, 2, 1.2)’",
                r#"certify '{"q": 2, "p": 3, "lambda": 1.2}'"#,
                r"certify '$p=3$, $q=2$, $\lambda=1.2$'",
                "3 2 1.2",
                "--p 3 --q 2 --lambda 1.2",
                "verify 3 2 1.2",
                "Certify 3 2 1.2 --format text",
            ],
        ),
        ("certify 2 2 1 --mu 3", &["certify p=q=2 lambda=1 mu=3"]),
        ("certify 3 2 1.2 --fragment", &["certify 3 2 1.2 --latex", "3 2 1.2 --format tex"]),
        (
            "certify 3 2 1.2 --digits 30 --json",
            &["--json certify 3 2 1.2 --precision 30", "3 2 1.2 digits=30 --format JSON"],
        ),
        ("orbit 1 2 0.9 --steps 3 --start 0.5", &["orbit 1 2 0.9 -n 3 --x0 0.5"]),
        ("play 1 2 0.9 --turns 4 --alice greedy --bazza greedy", &["play 1 2 0.9 -n4 --greedy"]),
        ("boundary 3 2", &["threshold 3 2", "boundary '(3,2)'", "boundary q=2 p=3"]),
        ("boundary 3 _ --lambda 1.2", &["boundary p=3 λ=1.2", "boundary 3 q --lambda 1.2"]),
        (
            "boundary 3..5 2 --step 1",
            &[
                "boundary 3,4,5 2",
                "boundary '3;4;5' 2",
                "boundary '{3, 4, 5}' 2",
                "boundary 3:5 2 -n 3",
            ],
        ),
        (
            "map --p 1..4 --q 2 --lambda 0..4 --depth 2 --json",
            &[
                "map 1:4 2 [0,4] -d 2 --json",
                "map --pmin 1 --pmax 4 --q 2 --lambda-range 0..4 -d 2 --json",
                "plot --p 1 4 --q 2 --lambda 0 to 4 -d 2 --json",
            ],
        ),
        (
            "batch --p 3 --q 2 --lambda 1..1.5/3",
            &[
                "sweep 3 2 1..1.5 --step 0.25",
                "batch p=3 q=2 lambda=1:1.5 --points 3",
                "batch --p 3 --q 2 --lambda 'np.linspace(1, 1.5, 3)'",
                "batch --p 3 --q 2 --lambda 1,1.25,1.5",
            ],
        ),
        ("batch params.csv", &["params.csv", "batch --csv params.csv", "sweep -i params.csv"]),
        ("check certificate.json", &["verify certificate.json", "certificate.json"]),
        (
            "prove 'p = 3, q = 2, 1.5 <= lambda <= 2 => optimal = alice' --json",
            &[
                "prove 'Alice wins' --lambda 1.5..2 --q 2 --p 3 --json",
                "prove p=3 q=2 'if 1.5 <= λ <= 2 then Alice wins' --json",
                "verify 'for p = 3, q = 2, λ in [1.5, 2], Bazza loses' --json",
            ],
        ),
        ("prove 'p > 1, q > 1 => L > 0' --json", &["prove 'p, q > 1 => L > 0' --json"]),
        (
            "solve 'a = 2 => x <= a' --for x=0..3 --digits 2",
            &[
                "solve 'x <= a' a=2 x=0..3 -d 2",
                "solve 'a = 2 => x <= a' --for x 0 3 -d 2",
                "solve 'a = 2 => x <= a' --for '0 <= x <= 3' -d 2",
                "solve 'a = 2 => x <= a' --for 'x in [0, 3]' -d 2",
                "solve 'a = 2 => x <= a' --for x --from 0 --to 3 -d 2",
            ],
        ),
        ("eval L --p 3 --q 2", &["eval L 3 2", "evaluate L q=2 p=3", "eval -p 3 -q 2 L"]),
        ("eval eps*lambda --define eps=3 --lambda 2", &["eval eps*lambda eps=3 l=2"]),
    ];
    let folder = folder();
    for (plain, guesses) in cases {
        let expected = run(&folder, plain).expect(0);
        assert!(!expected.err.contains("read as:"), "{plain}: {}", expected.err);
        for guess in guesses {
            assert_eq!(run(&folder, guess).expect(0).out, expected.out, "{guess}");
        }
    }
}

#[test]
fn any_other_gets_lines_that_run_and_ask_the_same() {
    let cases: [(&str, &[&str]); 45] = [
        ("orbit 1 2 0.9 --alpha 1 --turns 6", &["orbit 1 2 0.9 --alpha 1 --steps 3"]),
        ("prove 'x > 0' '=> x^2 > 0'", &["prove 'x > 0 => x^2 > 0'"]),
        ("orbit 1 2 0.9 --beta 2 --turns 6", &["orbit 1 2 0.9 --beta 2 --steps 6"]),
        (
            "prove 'λ > L => Alice wins' --greedy",
            &["prove 'under greedy play, λ > L => Alice wins'"],
        ),
        ("prove 'p > q' 'L > 1'", &["prove 'p > q => L > 1'", "prove '(p > q) and (L > 1)'"]),
        ("solve 'x^2 < 2' x", &["solve 'x^2 < 2' --for x=0..4"]),
        ("solve 'x^2 < 2 for x in [1,3]'", &["solve 'x^2 < 2 for x in [1,3]' --for x=1..3"]),
        ("sweep 3 2 'np.arange(1, 2, 0.25)'", &["batch --p 3 --q 2 --lambda 1..1.75/4"]),
        ("boundary 'range(3, 6)' 2", &["boundary 3..5 2 --step 1"]),
        ("certify p=3 q=2 'lambda>1.2'", &["boundary 3 2"]),
        ("certify 3 2 'math.sqrt(2)'", &["certify 3 2 'sqrt(2)'"]),
        ("certify 3 2 'np.float64(1.2)' --bazza-first", &["certify 3 2 1.2 --first bazza"]),
        ("play 1 2 0.6 greedy", &["play 1 2 0.6 --alice greedy --bazza greedy"]),
        ("certify r=1.5 lambda=1.2", &["certify 1.5 1 1.2"]),
        ("boundary --p 3 4 5 --q 2", &["boundary '3;4;5' 2"]),
        ("prove -f claims.toml --timeout 10", &["audit claims.toml"]),
        ("certify 3 2 1.2 --plot", &["certify 3 2 1.2 -o plot.svg"]),
        ("3 2 1.2 --format pdf -o fig --precision 4", &["certify 3 2 1.2 -o fig.pdf --digits 4"]),
        ("certify 3 2 1.2 out.json", &["certify 3 2 1.2 -o out.json"]),
        ("certify 3 2 1.2 --tol 1e-20", &["certify 3 2 1.2 --digits 21"]),
        ("certfy 3 2 1.2 --digit 5", &["certify 3 2 1.2 --digits 5"]),
        ("certify 3 2 1.2 --verbose", &["certify 3 2 1.2"]),
        ("certify 3 2 sqrt2", &["certify 3 2 'sqrt(2)'"]),
        ("certify 3 2 L + 0.1", &["certify 3 2 'L + 0.1'"]),
        ("certify p=3 q=2 L=1.2", &["certify 3 2 1.2"]),
        ("certify 3 2 --p 1.2", &["certify 1.2 3 2"]),
        ("certify '(3,2, 1.2)'", &["boundary 3,2 1.2", "certify 3 2 1.2"]),
        ("certify 3 2", &["boundary 3 2"]),
        ("certify 3 2 1,2,3", &["batch --p 3 --q 2 --lambda '1;2;3'"]),
        ("orbit 1 2 0.9 20", &["orbit 1 2 0.9 --steps 20", "orbit 1 2 0.9 --start 20"]),
        ("boundary 2 --lambda 1.2", &["boundary 2 _ --lambda 1.2", "boundary _ 2 --lambda 1.2"]),
        ("boundary '1,5, 2,5' 2", &["boundary '1.5;2.5' 2", "boundary '1;5;2;5' 2"]),
        ("boundary [2,3] 2", &["boundary 2..3 2", "boundary '2;3' 2"]),
        ("threshold", &["boundary 3 2"]),
        ("sweep", &["batch --p 3 --q 2 --lambda 1..1.5/11"]),
        ("sweep 3 2 1:0.25:1.5", &["batch --p 3 --q 2 --lambda 1..1.5/3"]),
        (
            "batch --p 3 --q 2 --lambda 1,2",
            &["batch --p 3 --q 2 --lambda '1;2'", "batch --p 3 --q 2 --lambda 1.2"],
        ),
        ("map 1 2", &["boundary 1 2 -o plot.svg"]),
        ("check claims.toml", &["audit claims.toml"]),
        ("audit 'x^2 >= 0'", &["prove 'x^2 >= 0'"]),
        ("prove 'λ < L, Bazza wins' --p 3", &["prove 'for p = 3: λ < L => Bazza wins'"]),
        ("prove Alice wins --lambda L+1", &["prove 'lambda = L + 1 => Alice wins'"]),
        (
            "prove 'x^2 >= 0' --plot --name \"Li's $x$\"",
            &[r"prove 'x^2 >= 0' --name 'Li'\''s $x$'"],
        ),
        ("solve --q 2 --lambda 0.9 --for p", &["boundary _ 2 --lambda 0.9"]),
        ("play bazza 1 2 0.6", &["play 1 2 0.6 --bazza human"]),
    ];
    let folder = folder();
    for (guess, expected) in cases {
        let before = folder.names();
        let refusal = run(&folder, guess).expect(2);
        assert_eq!(folder.names(), before, "{guess}");
        let mut offered = offers(&refusal);
        offered.sort();
        let mut expected = expected.to_vec();
        expected.sort();
        assert_eq!(offered, expected, "{guess}: {}", refusal.err);
        for line in offered {
            assert!(!paste(&folder, line).err.contains("read as:"), "{line}");
        }
    }
}

#[test]
fn nothing_is_offered_that_would_ask_something_else() {
    let folder = folder();
    folder.write("more.csv", "p,q,lambda\n1,2,1\n");
    for guess in [
        "certify 3,2,1,2",
        "certify p=3 p=2 lambda=1",
        "certify p=3 q=2 x=1.2",
        "certify 3 2 1,000",
        "orbit 3 2",
        "certify 3 2 1.2 --gamma 2",
        "certify 3 2 1.2 -p 30",
        "certify 3 2 1.2 -q",
        "certify 'p > 1' 2 1.2",
        "certify 3 2 1.2 --alice-first=false",
        "prove 'λ > L => optimal = alice' --greedy",
        "prove 'x > 1' y",
        "map --pmin 1",
        "boundary 3 2 --from 1 --to 2",
        "check certificate.json --lambda 2",
        "batch params.csv more.csv",
        "batch --p 3 --q 2 --lambda 1..2 --step 0.3",
    ] {
        assert_eq!(offers(&run(&folder, guess).expect(2)), [""; 0], "{guess}");
    }
}

#[test]
fn a_plain_line_keeps_its_reading() {
    let folder = folder();
    let comma = run(&folder, "boundary 3,4 2 --json").expect(0).says("`3,4` is read as 3.4");
    assert_eq!(comma.json()["query"]["p"], "3.4");
    assert_eq!(run(&folder, "eval -p --p 3 --json").json()["claim"]["value"]["lo"], "-3");
    run(&folder, "prove -n=-n").expect(0);
    folder.write("p=3", "p,q,lambda\n1,2,1\n");
    run(&folder, "batch p=3").expect(0).says("1 row.");
}

#[test]
fn a_result_records_the_plain_form_of_its_command() {
    let named = run(&Folder::new(), "q=2 p=3 λ=1.2 --precision 4 --name A --json").expect(0);
    let plain = ineko(&["certify", "3", "2", "1.2", "--digits", "4", "--name", "A", "--json"]);
    assert!(named.out.contains("--digits"));
    assert_eq!(named.out, plain.out);
}

#[test]
fn a_newcomers_lines_run_or_get_a_line_that_does() {
    let folder = folder();
    let mut without_help = Vec::new();
    for line in include_str!("data/newcomer.txt").lines() {
        let line = line.strip_prefix("ineko ").unwrap();
        let cheaply =
            if line.starts_with("map -") || line.starts_with("map p") { " --depth 2" } else { "" };
        let answer = run(&folder, &format!("{line}{cheaply}"));
        if answer.status == 2 && offers(&answer).is_empty() {
            without_help.push(line);
        }
        offers(&answer).into_iter().for_each(|offered| _ = paste(&folder, offered));
    }
    // No game has an infinite exponent.
    assert_eq!(without_help, ["boundary 2 inf"]);
}

#[test]
fn a_threshold_that_is_missed_by_rounding_gets_a_hint_and_the_same_answer() {
    const HINT: &str = "rounding of a double";
    // √2 = 1.41421356237309504…, so the nearest double lies above it.
    for (game, threshold, play, outcome) in [
        ("3 2 1.4142135623730951", "L", "optimal", "alice"),
        ("1 2 1.0000000000000002", "1", "greedy", "alice"),
        ("3 2 0.9999999999999999", "1", "greedy", "bazza"),
        ("0.30000000000000004 0.3 1", "L", "optimal", "bazza"),
        ("2 2 1 --mu 1.0000000000000002", "1.0000000000000002^r*L", "optimal", "bazza"),
        ("4 2 8.000000000000002 --mu 2", "2^r*L", "optimal", "alice"),
    ] {
        let folder = Folder::new();
        let answer = run(&folder, &format!("certify {game} --json")).expect(0).says(HINT);
        assert_eq!(answer.json()["claim"][play]["outcome"], outcome, "{game}");
        answer.says(&format!("give λ as `{threshold}`"));
    }
    run(&Folder::new(), "certify 1 2 0.7071067811865476 --first bazza --max-turns 9").says(HINT);
    for game in ["3 2 1.2000000000000002", "3 2 1.4142", "3 2 L+1e-16", "4 2 2.0000000000000000"] {
        let answer = run(&Folder::new(), &format!("certify {game}")).expect(0);
        assert!(!answer.err.contains(HINT), "{game}");
    }
    for lambda in ["1.0000000000000002", "0.9999999999999999", "1.4142135623730951"] {
        let grid = format!("batch --p 3 --q 2 --lambda 1.2000000000000002;{lambda};{lambda}");
        let table = run(&Folder::new(), &grid).expect(0).says("in row 2, and perhaps");
        assert_eq!(table.err.matches(HINT).count(), 1);
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let rows = vec!["3"; 10_001].join(";");
    ineko(&["boundary", &rows, "2"]).expect(2).says("limit of 10000 rows");
    ineko(&["certify", "3", "2", "1", "--name", &"n".repeat(2001)]).expect(2).says("2000");
    ineko(&["prove", "a > 0", &"a=1 ".repeat(200)]).expect(2).says("one argument");
    let long = [&["verify"][..], &["a.json"; 200]].concat();
    ineko(&long).expect(2).says("unrecognized subcommand");
}
