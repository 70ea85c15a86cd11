//! The front of `ineko solve`: its input, the words of its report, and its forms.
//!
//! The regions here are written by hand, so that the words do not depend on the search. Each set
//! is that of a claim simple enough to solve by hand.

use serde_json::{Value, json};

use crate::support::{Folder, Run, check, ineko};

fn solve(claim: &str, more: &[&str]) -> Run {
    ineko(&[&["solve", claim], more].concat())
}

#[track_caller]
fn refused(claim: &str, range: &str, words: &str) {
    let run = solve(claim, &["--for", range]).expect(2).says(words);
    assert!(run.out.is_empty() && run.err.contains("in --for: ") && run.err.contains('^'));
}

/// The query that the command reads, whatever the search then makes of it.
#[track_caller]
fn query(claim: &str, range: &str) -> Value {
    let run = solve(claim, &["--for", range, "--digits", "1", "--budget", "1", "--json"]);
    assert!([0, 3].contains(&run.status), "{run:?}");
    run.json()["query"].clone()
}

/// `holds`, `met` (with an example), `vacuous`, `fails`, `open`, `undefined PART`, or
/// `fails NAME=VALUE …`.
fn standing(words: &str) -> Value {
    match words.split_once(' ').unwrap_or((words, "")) {
        ("holds", _) => json!({"verdict": "holds"}),
        ("met", _) => json!({"verdict": "holds", "example": {}}),
        ("vacuous", _) => json!({"verdict": "holds", "vacuous": true}),
        ("open", _) => json!({"verdict": "undecided"}),
        ("undefined", part) => json!({"verdict": "fails", "undefined": part}),
        ("fails", values) => {
            let values = values.split_whitespace().filter_map(|pair| pair.split_once('='));
            let values: Value = values.collect();
            json!({"verdict": "fails", "counterexample": values})
        }
        _ => panic!("no standing: {words}"),
    }
}

/// A certificate from `END | PIECE | END | …`, where a piece is a standing, or is
/// `AT: BELOW, ON, ABOVE`.
fn region(statement: &str, x: &str, row: &str) -> Value {
    let row: Vec<_> = row.split(" | ").collect();
    let piece = |parts: &[&str]| {
        let mut piece = match parts[1].split_once(": ") {
            None => standing(parts[1]),
            Some((at, sides)) => {
                let sides: Vec<_> = sides.split(", ").map(standing).collect();
                let edge = json!({"at": at, "below": sides[0], "on": sides[1], "above": sides[2]});
                json!({"verdict": "undecided", "edge": edge})
            }
        };
        piece["box"] = json!({x: {"lo": parts[0], "hi": parts[2]}});
        piece
    };
    let (lo, hi) = (row[0], row[row.len() - 1]);
    json!({
        "format": "ineko/2",
        "kind": "region",
        "query": {"statement": statement, "for": [{"variable": x, "from": lo, "to": hi}]},
        "claim": {
            "window": {x: {"lo": lo, "hi": hi}},
            "pieces": row.windows(3).step_by(2).map(piece).collect::<Vec<_>>(),
        },
        "evidence": {"holds": "compare", "fails": "compare", "example": "compare"},
    })
}

#[track_caller]
fn report(statement: &str, row: &str) -> Run {
    check(&region(statement, "x", row)).expect(0)
}

#[track_caller]
fn never_says(run: Run, words: &str) -> Run {
    let text = run.out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(!text.contains(words), "{words:?} in:\n{}", run.out);
    run
}

/// `x < y` on the square from 0 to 4: it holds on an eighth of it, and fails on a quarter.
fn plane(x: &str, y: &str) -> Value {
    let piece = |(words, [a, b, c, d]): (&str, [&str; 4])| {
        let mut piece = standing(words);
        piece["box"] = json!({x: {"lo": a, "hi": b}, y: {"lo": c, "hi": d}});
        piece
    };
    let pieces = [
        ("open", ["0", "4", "2", "3"]),
        ("holds", ["0", "2", "3", "4"]),
        ("open", ["2", "4", "3", "4"]),
        ("open", ["0", "2", "0", "2"]),
        ("fails", ["2", "4", "0", "2"]),
    ];
    let side = json!({"lo": "0", "hi": "4"});
    let axes = [x, y].map(|name| json!({"variable": name, "from": "0", "to": "4"}));
    json!({
        "format": "ineko/2",
        "kind": "region",
        "query": {"statement": format!("{x} < {y}"), "for": axes},
        "claim": {
            "window": {x: side, y: side},
            "undecided_fraction": "0.625",
            "pieces": pieces.map(piece),
        },
        "evidence": {"holds": "compare", "fails": "compare"},
    })
}

#[test]
fn a_range_that_is_no_range_is_refused_with_its_cause() {
    for (range, words) in [
        ("x=2..1", "the range is reversed. Put the smaller end first: 1..2"),
        ("x=1/2..0.5", "the range is empty"),
        ("x=1", "this is one value"),
        ("x=1-2", "`1-2` is ambiguous"),
        ("x=[0, 1, 2]", "a range is written `A..B`"),
        ("x <= 1", "as in `lambda=1..2`"),
        ("=0..1", "the variable is missing"),
        ("x=0..", "a number is missing (column 6)"),
        ("x=0..1, y=0..1", "each variable needs a --for of its own"),
        ("x=0..y", "`y` is not a number"),
        ("x=0..inf", "`inf` is not a real number"),
        ("x=ln(0)..1", "the lower end is undefined: ln(0) is the logarithm of"),
        ("x=0..1 + 1/0", "the upper end is undefined: 1/0 is a division by zero"),
        ("x=0..9^9^9^9", "past the limit"),
    ] {
        refused("x < y", range, words);
    }
    for name in ["p", "q", "lambda", "mu"] {
        refused("optimal = alice", &format!("{name}=-1..1"), &format!("{name} is positive"));
    }
}

#[test]
fn only_a_variable_of_the_claim_can_be_solved_for() {
    for (claim, name, words) in [
        ("x > 0", "y", "`y` is no variable of the claim: its only variable is `x`"),
        ("x > 0", "mu", "`mu` is no variable of the claim"),
        ("2 > 1", "x", "it has none"),
        ("L > 1", "lambda", "its variables are `p`, `q`"),
        ("s_plus(2) > 1", "lambda", "its variables are `p`, `q`"),
        ("optimal = alice", "lamda", "did you mean `lambda`?"),
        ("r > 1", "r", "Fix q and solve for p"),
        ("L > 1", "L", "Fix q and solve for p"),
        ("x > pi", "pi", "is a constant"),
        ("s_minus > 1", "s_minus", "is determined by the game"),
        ("optimal.end = 8", "optimal.end", "is determined by the game"),
        ("optimal = alice", "optimal", "belongs in an outcome"),
        ("p/q > 1", "p/q", "`p/q` is not a variable"),
        ("phi(s_plus) > 1", "mu", "`phi` belongs to the game with μ = 1"),
    ] {
        refused(claim, &format!("{name}=1..2"), words);
    }
    solve("x > c", &["--define", "c = 2", "--for", "c=1..2"]).expect(2).says("--define makes it");
}

#[test]
fn the_flags_must_fit_the_number_of_variables() {
    let [x, y, z] = ["x=0..1", "y=0..1", "z=0..1"];
    let cases: [(&[&str], &str); 6] = [
        (&[], "--for is missing"),
        (&["--for", x, "--for", y, "--for", z], "--for is given 3 times"),
        (&["--for", x, "--for", "x=1..2"], "`x` has a range already"),
        (&["--for", x, "--depth", "3"], "--depth is for two variables"),
        (&["--for", x, "--for", y, "--digits", "12"], "--digits is for one variable"),
        (&["--for", x, "--for", y, "--depth", "17"], "--depth"),
    ];
    for (flags, words) in cases {
        solve("x < y + z", flags).expect(2).says(words);
    }
}

#[test]
fn a_variable_that_the_hypotheses_fix_is_refused() {
    for hypotheses in
        ["p = 3", "3 = p", "2*p = 6", "q = 2, p = 2*q", "q = 2*p, q = 6", "r = 2, q = 1", "p^2 = 4"]
    {
        refused(&format!("{hypotheses} => p > 2"), "p=1..5", "fixes p, so it cannot range");
    }
    solve("q = 2*p => p > 2", &["--for", "p=1..5", "--for", "q=1..5"])
        .expect(2)
        .says("fixes q once p is given, which leaves only a curve");
    // Each of these holds on a whole interval of p.
    for hypotheses in ["q = 2*p", "abs(p) = p", "max(p, 3) = 3", "q = 2, p*(q - 2) = 0"] {
        query(&format!("{hypotheses} => p > 0"), "p=1..5");
    }
}

#[test]
fn a_range_may_be_spelled_as_claims_and_numbers_are() {
    let plain = json!([{"variable": "lambda", "from": "0.5", "to": "sqrt(2)"}]);
    for range in ["λ=0.5..√2", " lambda = 0,5 .. sqrt(2) ", r"$\lambda = .5..\sqrt{2}$"] {
        assert_eq!(query("lambda > 0", range)["for"], plain, "{range}");
    }
    assert_eq!(query("x_1 < 2", "x₁=−1..1")["for"][0]["from"], "-1");
    assert_eq!(query("p > 0", "p=0..1")["for"][0]["from"], "0");
}

#[test]
fn to_solve_for_mu_is_to_ask_about_the_game_with_that_budget() {
    let asked = query("p = 1, q = 1, lambda = 9 => optimal = alice", "μ=1..2");
    assert_eq!(asked["statement"], "p = 1, q = 1, lambda = 9, mu > 0 => optimal = alice");
}

#[test]
fn the_warnings_and_hints_of_prove_are_given() {
    let flags = ["--for", "lamda=1..2", "--define", "c = 1"];
    solve("lamda > 0", &flags).says("did you mean `lambda`?").says("`c` is defined but not used");
    check(&region("lamda > 0", "lamda", "1 | holds | 2")).says("did you mean `lambda`?");
}

#[test]
fn a_bracketed_edge_is_named_and_is_in_neither_set() {
    let row = "-2 | fails | -1.415 | open | -1.414 | holds | 0 | holds | 1.414 | open | 1.415 | \
               fails | 2";
    report("x^2 <= 2", row)
        .says("Holds for −1.414 ≤ x ≤ 1.414 (between edges 1 and 2).")
        .says("Fails for −2 ≤ x ≤ −1.415 (up to edge 1) and for 1.415 ≤ x ≤ 2 (from edge 2).")
        .says("Edge 2 In [1.414, 1.415]. The claim holds just below this bracket, and fails just")
        .says("Inside it the claim is not decided.")
        .says("In all: 1 proved");
}

#[test]
fn a_wide_undecided_piece_is_no_edge() {
    let run = report("x^2 <= 2", "0 | holds | 1 | open | 1.5 | fails | 2")
        .says("Holds for 0 ≤ x ≤ 1.")
        .says("Not decided for 1 < x < 1.5.");
    never_says(run, "Edge");
    check(&region("x^2 <= 2", "x", "0 | open | 2")).says("0 proved, 0 refuted, 1 undecided");
}

#[test]
fn an_exact_edge_belongs_to_the_side_that_is_certified_for_it() {
    let row = |edge| format!("0 | holds | 1.414 | sqrt(2): {edge} | 1.415 | fails | 2");
    report("x < sqrt(2)", &row("holds, fails, fails"))
        .says("Holds for 0 ≤ x < √2.")
        .says("Fails for √2 ≤ x ≤ 2.")
        .says("x = √2 ∈ [1.41421356237, 1.41421356238].")
        .says("cross there");
    report("x <= sqrt(2)", &row("holds, holds, fails"))
        .says("Holds for 0 ≤ x ≤ √2.")
        .says("Fails for √2 < x ≤ 2.");
    report("x <= sqrt(2)", &row("holds, open, fails"))
        .says("Holds for 0 ≤ x < √2.")
        .says("Fails for √2 < x ≤ 2.")
        .says("Not decided at x = √2.");
}

#[test]
fn an_isolated_point_is_not_lost_between_its_neighbours() {
    report("x != 1", "0 | holds | 0.9 | 1: holds, fails, holds | 1.1 | holds | 2")
        .says("Holds for 0 ≤ x < 1 and for 1 < x ≤ 2.")
        .says("Fails only at x = 1.");
    report("x = 1", "0 | 1: fails, holds, fails | 2").says("Holds only at x = 1.");
    // It may fail where nothing is decided.
    let run = report("x != 1", "0 | 1: holds, fails, holds | 2 | open | 3").says("Fails at x = 1.");
    never_says(run, "only at");
}

#[test]
fn what_is_said_of_an_empty_side_of_an_edge_is_ignored() {
    // No point of the piece is below 1, so the checker takes any verdict there.
    let mut certificate = region("x > 1", "x", "1 | 1: holds, fails, holds | 2");
    certificate["evidence"]["holds.1.below"] = json!({"absurd": "x < 1"});
    check(&certificate).expect(0).says("Holds for 1 < x ≤ 2.").says("Fails only at x = 1.");
}

#[test]
fn the_range_is_the_one_that_was_asked_for_and_not_its_rounding() {
    let mut certificate = region("x < sqrt(2)", "x", "-3.2 | sqrt(2): holds, fails, fails | 1.5");
    certificate["query"]["for"][0] = json!({"variable": "x", "from": "-pi", "to": "sqrt(2)"});
    check(&certificate).expect(0).says("Holds for −π ≤ x < √2.").says("Fails only at x = √2.");
}

#[test]
fn vacuous_truth_is_kept_apart() {
    let with_evidence = |row| {
        let mut certificate = region("x > 1 => x < 9", "x", row);
        certificate["evidence"]["vacuous"] = json!({"absurd": "x > 1"});
        check(&certificate).expect(0)
    };
    with_evidence("0 | vacuous | 0.999 | holds | 1.001 | met | 2 | holds | 3")
        .says("Holds for 1.001 ≤ x ≤ 2 (from edge 1).")
        .says("Holds vacuously for 0 ≤ x ≤ 0.999 (up to edge 1): nothing meets the hypotheses")
        .says("Holds, but perhaps vacuously, for 2 < x ≤ 3")
        .says("Inside it the claim holds, perhaps vacuously.");
    with_evidence("0 | 1: vacuous, vacuous, met | 2")
        .says("Holds for 1 < x ≤ 2.")
        .says("Holds vacuously for 0 ≤ x ≤ 1:");
}

#[test]
fn an_undefined_part_is_named() {
    report("sqrt(x) < 5", "-1 | undefined sqrt(x) | -0.001 | open | 0 | holds | 1")
        .says("Fails for −1 ≤ x ≤ −0.001 (up to edge 1), where √x is undefined.");
}

#[test]
fn poles_tangencies_and_crossings_are_told_apart() {
    let around = |part: &str| format!("0 | 1: open, undefined {part}, open | 2");
    report("1/(x - 1) > 0", &around("1/(x - 1)")).says("1/(x − 1) has a pole there.");
    let removable = "(x^2 - 1)/(x - 1)";
    let run = report(&format!("{removable} > 0"), &around(removable)).says("a division by zero");
    never_says(never_says(run, "pole"), "jump");
    let step = "abs(x - 1)/(x - 1)";
    never_says(report(&format!("{step} > 0"), &around(step)).says("Perhaps it has a jump"), "pole");

    let tied = "0 | 1: open, fails, open | 2";
    report("(x - 1)^2 > 0", tied).says("touch there without crossing: a tangency");
    never_says(report("(x - 1)^3 > 0", tied).says("cross there"), "tangency");
    report("abs(x - 1) > 0", tied).says("are equal there");

    let near_root_of_2 =
        |sides: [&str; 2]| format!("0 | {} | 1.414 | open | 1.415 | {} | 2", sides[0], sides[1]);
    report("1/(x^2 - 2) > 0", &near_root_of_2(["fails", "holds"])).says("has a pole inside it");
    report("x <= 1.414", &near_root_of_2(["holds", "fails"])).says("are equal at x = 1.414.");
    report("x^2 = 2", &near_root_of_2(["fails"; 2])).says("equal at exactly one point in it");
    report("(x^2 - 2)^2 > 0", &near_root_of_2(["holds"; 2]))
        .says("Not decided in the bracket [1.414, 1.415].")
        .says("perhaps a tangency, which is not certified");
}

#[test]
fn counterexamples_and_the_other_variables_are_shown() {
    let claim = "z = 2, 0 <= y <= 1 => y < p*z/2";
    let row = "0 | open | 1e-9 | fails y=1 z=2 | 0.5 | fails y=1 z=2 | 0.9";
    check(&region(claim, "p", row))
        .expect(0)
        .says("Range 0 < p ≤ 0.9.")
        .says("for all values of y that meet the hypotheses")
        .says("Fails for 1e-9 ≤ p ≤ 0.9. A counterexample is y = 1.")
        .says("p is positive, so the certified pieces start just above 0");
    report("y < x", "0 | fails y=x | 1 | fails y=3 | 2")
        .says("Counterexamples: y = x for 0 ≤ x ≤ 1; y = 3 for 1 < x ≤ 2.");
}

#[test]
fn a_plane_gets_a_sketch_and_the_share_of_each_kind() {
    check(&plane("x", "y"))
        .expect(0)
        .says("█ holds ░ fails ? undecided")
        .says("Holds on 1 box, 12.5% of the window.")
        .says("Fails on 1 box, 25% of the window.")
        .says("Not decided on 3 boxes, at most 62.5% of the window.");
}

#[test]
fn the_table_has_a_row_for_each_piece() {
    let folder = Folder::new();
    let row = "-1 | undefined sqrt(t) | -0.5 | open | 0 | 1: open, fails, open | 2";
    folder.write("line.json", region("sqrt(t) < 1", "t", row).to_string());
    folder.write("plane.json", plane("u", "v").to_string());
    folder.ineko(&["check", "line.json", "-o", "line.csv"]).expect(0);
    assert_eq!(
        folder.read("line.csv"),
        "t_lo,t_hi,verdict,kind,counterexample,undefined,edge,below,on,above\n\
         -1,-0.5,fails,undefined,,sqrt(t),,,,\n\
         -0.5,0,undecided,undecided,,,,,,\n\
         0,2,undecided,undecided,,,1,undecided,fails,undecided\n"
    );
    folder.ineko(&["check", "plane.json", "-o", "plane.csv"]).expect(0);
    let table = folder.read("plane.csv");
    assert!(table.starts_with("u_lo,u_hi,v_lo,v_hi,verdict,kind,counterexample,undefined\n"));
    assert!(table.contains("\n0,2,3,4,holds,holds,,\n"));
    let both = folder.ineko(&["check", "line.json", "plane.json", "-o", "both.csv"]);
    both.expect(2).says("regions in different variables");
}

#[test]
fn every_form_is_saved_for_one_variable_and_for_two() {
    let forms = ["r.json", "r.jsonl", "r.csv", "r.svg", "r.html", "r.tex", "r.v", "bundle/"];
    let outputs: Vec<_> = forms.iter().flat_map(|path| ["-o", path]).collect();
    let ranges: [&[&str]; 2] = [
        &["x^2 < 2", "--for", "x=0..2"],
        &["x^2 < y", "--for", "x=0..2", "--for", "y=0..2", "--depth", "2"],
    ];
    for question in ranges {
        let folder = Folder::new();
        let solved = folder.ineko(&[&["solve"], question, &outputs].concat()).expect(0);
        assert_eq!(folder.names().len(), forms.len());
        assert!(folder.read("r.svg").contains("holds") && folder.read("r.html").contains("<svg"));
        // The report is made from the certificate alone.
        let checked = folder.ineko(&["check", "r.json"]).expect(0);
        let words = |out: &str| Vec::from_iter(out.replace('✓', "").split_whitespace()).join(" ");
        assert!(words(&checked.out).contains(&words(&solved.out)), "{}", checked.out);
    }
}

#[test]
fn any_name_stays_text_in_the_pages() {
    let folder = Folder::new();
    let row = "0 | holds | 1.414 | sqrt(2): holds, fails, fails | 1.415 | fails | 2";
    folder.write("line.json", region("script_1 < sqrt(2)", "script_1", row).to_string());
    folder.write("plane.json", plane("input_a_b", "end").to_string());
    folder
        .ineko(&["check", "line.json", "plane.json", "-o", "all.html", "-o", "all.tex"])
        .expect(0);
    assert!(!folder.read("all.html").contains("<script"));
    let compile = "pdflatex -interaction=nonstopmode -halt-on-error all.tex | tr -cd '\\n -~'";
    folder.run("sh", &["-c", compile]).says("Output written on all.pdf");
}
