//! LaTeX that goes into a paper with no hand edit. These tests need pdflatex.

use std::collections::{BTreeSet, HashSet};

use crate::support::{Folder, ineko, project};

const REFUTED: &str = "Generalized Inekoalaty Game with Different Exponents";

const LEMMAS: &str = r#"
title = 'On $\varphi$'
[[claim]]
name = "Lemma 1"
statement = "x > 0 => ln(1 + x) > 2*x/(2 + x)"
[[claim]]
name = "Lemma 2"
statement = "a > 0, b > 0 => ln(1 + a^b*b^a) > 2*a^b*b^a/(2 + a^b*b^a)"
uses = ["Lemma 1"]
[[claim]]
name = 'At $\lambda = 1$ [sic] \input{none} $\input{none}$ 100% #_^~{ 漢'
statement = "lambda = 1 => optimal = draw"
[[claim]]
name = "Theorem 3"
statement = "p > q => (greedy = draw <=> 1 <= lambda <= L)"
[[claim]]
name = "Empty"
statement = "x > 1, x < 0 => x = 5"
"#;

/// The fragment that a command prints, on one line.
fn printed(arguments: &[&str], status: i32) -> String {
    let out = ineko(&[arguments, &["--fragment"]].concat()).expect(status).out;
    out.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Compiles these fragments of a folder as one paper, with no packages but those that they name.
fn compile(folder: &Folder, names: &[String], options: &str) {
    let mut packages = BTreeSet::new();
    for name in names {
        let source = folder.read(name);
        let comment = source.lines().next().unwrap().strip_prefix('%').unwrap();
        let (_, named) = comment.split_once("\\usepackage{").unwrap();
        packages.extend(named.split_once('}').unwrap().0.split(", ").map(str::to_owned));
    }
    let packages = Vec::from_iter(packages).join(",");
    let inputs: String = names.iter().map(|name| format!("\\input{{{name}}}\n")).collect();
    folder.write(
        "paper.tex",
        format!(
            "\\documentclass[{options}]{{amsart}}\\usepackage{{{packages}}}\n\
             \\begin{{document}}\n{inputs}\\end{{document}}\n"
        ),
    );
    typeset(folder, "paper");
}

/// Runs pdflatex twice, and fails on anything that an author would have to mend.
pub fn typeset(folder: &Folder, stem: &str) {
    let once = format!("pdflatex -interaction=nonstopmode -halt-on-error {stem}.tex");
    let line = format!("{once} > /dev/null; {once} | tr -cd '\\n -~'");
    let log = folder.run("sh", &["-c", &line]).says("Output written on").out;
    let faults = ["Overfull", "multiply defined", "undefined", "too large"];
    let is_fault = |part: &&str| faults.iter().any(|fault| part.contains(fault));
    assert_eq!(Vec::from_iter(log.split("\n\n").filter(is_fault)), [""; 0]);
}

#[test]
fn every_kind_goes_into_one_amsart_paper() {
    let folder = Folder::new();
    folder.write("lemmas.toml", LEMMAS);
    let mut commands: Vec<Vec<String>> = [
        "certify 3 2 1.2",
        "certify 3 2 1.2 --no-proof",
        "certify 3 2 1.2 --environment figure",
        "certify 1 2 L+0.1 --mu 2 --digits 300",
        "certify 1 2 0.398 --beta 1/2 --environment theorem*",
        "orbit 3 2 1.2 --steps 60 --digits 40",
        "orbit 3 2 1.2 --environment lemma",
        "boundary 2..4 2",
        "boundary 2..4 2 --digits 400 --step 1",
        "boundary _ 2 --lambda 1..2",
        "boundary 1..4 2 --mu 3 --digits 20",
        "map --depth 3 --bare",
        "map --depth 3 --panel greedy",
        "batch --p 3;4 --q 2 --lambda 1..L/3",
        "batch --p 1 --q 2 --lambda 0.398;0.5 --beta 1/2 --mu 1;2",
        "audit lemmas.toml",
        "audit lemmas.toml --environment table",
    ]
    .map(|line| line.split(' ').map(str::to_owned).collect())
    .into();
    for format in ["ineko-1", "ineko-2"] {
        for entry in project("tests/fixtures").join(format).read_dir().unwrap() {
            commands.push(vec!["check".into(), entry.unwrap().path().display().to_string()]);
        }
    }
    let mut names = Vec::new();
    let mut sources = HashSet::new();
    for command in &commands {
        let name = format!("part{}.tex", names.len());
        let arguments = command.iter().map(String::as_str).chain(["--fragment", "-o", &name]);
        let run = folder.ineko(&Vec::from_iter(arguments));
        assert!(run.status < 2, "{command:?}: {}", run.err);
        let source = folder.read(&name);
        for unwanted in ["\\documentclass", "take turns", "\\textnormal", "Verdict)", " -{}-"] {
            assert!(!source.contains(unwanted), "{command:?} has {unwanted}");
        }
        // A fixture may hold the very result of a command above.
        if sources.insert(source) {
            names.push(name);
        }
    }
    for size in ["10pt", "12pt"] {
        compile(&folder, &names, size);
    }
}

#[test]
fn a_statement_stands_in_its_environment_with_its_hypotheses() {
    let claim = ["prove", "p > q, 1 < lambda < L => optimal = bazza"];
    let whole = printed(&claim, 0);
    let (_, rest) = whole.split_once("\\begin{proposition}").unwrap();
    let (statement, after) = rest.split_once("\\end{proposition}").unwrap();
    for words in [
        r"Let \(p\), \(q\) and \(\lambda\) be positive. If",
        r"If \(p > q\) and \(1 < \lambda < L\), then Bazza wins under optimal play.",
        r"\(L = 2^{r - 1}\)",
    ] {
        assert!(statement.contains(words), "no {words} in {statement}");
    }
    assert!(
        after.contains("\\begin{proof}") && after.contains("for the outcome under optimal play")
    );

    let general = printed(&["prove", "p = q, game.alpha = game.beta => optimal = greedy"], 0);
    assert!(general.contains(r"and let \(\mu = 1\). Alice's cap"), "{general}");

    let flags =
        ["--environment", "lem", "--no-proof", "--label", "lem:b", "--caption", "For $p>q$"];
    let chosen = printed(&[&claim[..], &flags].concat(), 0);
    assert!(chosen.contains(r"\begin{lem}[For \(p > q\)]\label{lem:b} Let"), "{chosen}");
    assert!(!chosen.contains("proof") && !chosen.contains("proposition"));
}

#[test]
fn what_is_not_proved_is_not_stated() {
    for environment in [&[][..], &["--environment", "theorem"]] {
        let refuted = printed(&[&["prove", "x > 0 => x^2 > x"], environment].concat(), 1);
        assert!(refuted.contains(r"The following claim is false. \begin{quote}"), "{refuted}");
        assert!(!refuted.contains("proposition"));
    }
    let tie = ["prove", "exp(1e-400) - 1 > ln(1 + 1e-400)", "--max-bits", "64", "--budget", "1"];
    let open = printed(&tie, 3);
    assert!(open.contains("\\begin{question}") && open.contains("neither proved nor refuted"));
    assert!(!open.contains("\\begin{proof}"));
    assert!(printed(&["prove", "x > 1, x < 0 => x = 5"], 0).contains("This is vacuous"));
}

#[test]
fn a_name_gives_the_environment_only_where_it_suits_the_verdict() {
    for (claim, status, name, head) in [
        ("1 < 2", 0, "Example 3", r"\begin{example}\label"),
        ("1 < 2", 0, "Theorem 2 (On $p$)", r"\begin{theorem}[On \(p\)]\label"),
        ("1 < 2", 0, "Lemma 2: Main (weak) bound", r"\begin{lemma}[Main (weak) bound]"),
        ("1 < 2", 0, "Lemma 2 (a (b)) and (c)", r"\begin{lemma}[Lemma 2 (a (b)) and (c)]"),
        ("1 < 2", 0, "Counterexample 3", r"\begin{proposition}[Counterexample 3]"),
        ("2 < 1", 1, "Counterexample 4.1", r"\begin{counterexample}\label"),
        ("2 < 1", 1, "Theorem 5", r"\begin{counterexample}[Theorem 5]"),
    ] {
        let fragment = printed(&["prove", claim, "--name", name], status);
        assert!(fragment.contains(head), "{fragment}");
    }
}

#[test]
fn each_claim_of_a_file_can_go_to_its_own_place() {
    let folder = Folder::new();
    folder.write("lemmas.toml", LEMMAS);
    folder.ineko(&["audit", "lemmas.toml", "-o", "all.json"]).expect(1);
    let save = |flags: &[&str], name: &str| {
        folder.ineko(&[&["check", "all.json", "--fragment", "-o", name], flags].concat())
    };
    save(&["--only", "Lemma 1", "--label", "mine"], "one.tex").expect(0);
    save(&["--only", "Lemma 2"], "two.tex").expect(0);
    let two = folder.read("two.tex");
    assert!(two.matches("\\begin{lemma}").count() == 1 && two.contains("Lemma~\\ref{"), "{two}");
    compile(&folder, &["one.tex".into(), "two.tex".into()], "");

    save(&["--label", "a", "--environment", "corollary"], "all.tex").expect(0);
    let all = folder.read("all.tex");
    assert_eq!(all.matches("\\begin{corollary}").count(), 4);
    assert!(all.contains(r"\begin{counterexample}[{At \(\lambda = 1\) [sic]"), "{all}");
    assert!(all.contains("\\label{a:theorem-3}") && !all.contains("\\input"));

    save(&["--only", "Lemma 7"], "none.tex").expect(2).says("There are 'Lemma 1', 'Lemma 2'");
    save(&["--caption", "One"], "none.tex").expect(2).says("--only NAME");
    assert!(!folder.path("none.tex").exists());
}

#[test]
fn a_proof_names_no_flag_and_no_row_of_the_table() {
    let folder = Folder::new();
    let claims = project("data/corrected.toml").display().to_string();
    folder.ineko(&["audit", &claims, "--fragment", "-o", "all.tex"]).expect(0);
    let long = printed(&["certify", "3", "2", "1-1e-12", "--max-turns", "0"], 0);
    assert!(long.contains("on a turn between"));
    let source = folder.read("all.tex") + &long;
    // Each row's name has an underscore, which a word can show only in the typewriter font.
    assert!(source.contains("\\begin{proof}") && !source.contains("\\tt"), "{source}");
    assert!(!source.contains("\\texttt") && !source.contains("-{}-"));
}

#[test]
fn a_column_of_closed_forms_keeps_one_style() {
    let table = printed(&["boundary", "2.8..3.4", "2", "--step", "0.2"], 0);
    // L = 2^(p/2 − 1).
    for exponent in ["2/5", "1/2", "3/5", "7/10"] {
        assert!(table.contains(&format!(r"\(2^{{{exponent}}} \in")), "{table}");
    }
    // With μ = 3 and p = 1 the threshold is 2^(−1/2)·3^(1/2), and with p = 1.5 it is no square root.
    let scaled = printed(&["boundary", "1..1.5", "2", "--step", "0.5", "--mu", "3"], 0);
    assert!(scaled.contains(r"2^{-1/2} \cdot 3^{1/2}") && !scaled.contains("sqrt"), "{scaled}");
    // 2λ = 2.4 stands in a logarithm, beside that of 2μ = 9/5.
    let logarithms = printed(&["boundary", "3", "_", "--lambda", "0.4;1.2", "--mu", "0.9"], 0);
    assert!(logarithms.contains("12/5") && !logarithms.contains("(2.4)"), "{logarithms}");
}

#[test]
fn a_caveat_outlasts_the_caption() {
    let recurrence = "not a game under the rules";
    for (line, caveat) in [
        ("orbit 1 2 0.9 --start 0.2", recurrence),
        ("orbit 1 2 0.9 --start 0.2 --environment figure", recurrence),
        ("orbit 4 2 1.7 --start lambda --environment lemma", recurrence),
        ("play 1 2 0.8 --moves 0.7", "The last column is not certified"),
        ("boundary 1;3 2 --beta 2", "nothing is certified strictly inside"),
        ("boundary 1;6 2 --environment figure", "between the dots are not certified"),
        ("map --depth 3", REFUTED),
    ] {
        let command = Vec::from_iter(line.split(' '));
        let own = printed(&[&command[..], &["--caption", "Mine"]].concat(), 0);
        assert!(own.contains("\\caption{Mine}") || own.contains("[Mine]"), "{own}");
        for source in [printed(&command, 0), own] {
            assert_eq!(source.matches(caveat).count(), 1, "{line}");
        }
    }
    assert!(!printed(&["orbit", "1", "2", "0.9"], 0).contains(recurrence));
}

#[test]
fn mathematics_that_stays_text_gets_a_note() {
    let run = ineko(&["prove", "1 < 2", "--fragment", "--caption", "$f(x)$ for $1,000$ turns"]);
    run.expect(0).says(r"[\(f(x)\) for").says("`$1,000$` stays text");
}

#[test]
fn a_table_that_does_not_float_shares_its_page_with_floats() {
    let folder = Folder::new();
    let paragraphs = "batch --p 1;5/2 --q 2 --lambda 0.5;L;1+1e-30 --mu 1;2";
    // At these places, a longtable that follows at once runs off the page.
    for (line, lines, height) in [(paragraphs, 26, 6), ("orbit 3 2 1.2 --steps 35", 34, 3)] {
        folder
            .ineko(&Vec::from_iter(line.split(' ').chain(["--fragment", "-o", "t.tex"])))
            .expect(0);
        let float = format!(
            "\\begin{{figure}}[htbp]\\rule{{3cm}}{{{height}cm}}\\caption{{x}}\\end{{figure}}"
        );
        let [before, after] = [lines, 60].map(|count| "Text.\\par ".repeat(count));
        folder.write(
            "paper.tex",
            format!(
                "\\documentclass{{amsart}}\\usepackage{{array,booktabs,longtable}}\\begin{{document}}\n\
                 {before}{float}{float}Text.\\par\\input{{t}}\n{float}{after}\\end{{document}}\n"
            ),
        );
        typeset(&folder, "paper");
    }
}

#[test]
fn the_table_of_solve_states_its_claim_and_joins_its_pieces() {
    let table = printed(&["solve", "x^2 <= 4", "--for", "x=0..3", "--environment", "table"], 0);
    assert!(table.contains(r"the claim \(x^2 \le 4\), for \(0 \le x \le 3\)"), "{table}");
    let rows = r"\midrule \(0 \le x \le 2\) & holds \\ \(2 < x \le 3\) & fails \\ \bottomrule";
    assert!(table.contains(rows), "{table}");
}

#[test]
fn a_statement_repeats_a_definition_that_another_has_changed() {
    let folder = Folder::new();
    let claim = |(name, more)| {
        format!(
            "[[claim]]\nname = '{name}'\nstatement = 'p = 3, q = 2, λ = 1.2{more} => s_minus < 0.6'\n"
        )
    };
    let claims = [("A", ""), ("B", ""), ("C", ", mu = 1"), ("D", "")];
    folder.write("a.toml", claims.map(claim).concat());
    let source = folder.ineko(&["audit", "a.toml", "--fragment", "--no-proof"]).expect(0).out;
    let defines: Vec<_> =
        source.split("\\begin{").skip(1).map(|part| part.contains("Here")).collect();
    assert_eq!(defines, [true, false, true, true]);
}

#[test]
fn a_proof_does_not_lean_on_its_goal_or_on_a_bound_from_nowhere() {
    let told = |claim| printed(&["prove", claim], 0);
    let band = told("p > q => (greedy != draw <=> lambda not in [1, L])");
    assert!(!band.contains(r"contradicts \(\lambda > L\)"), "{band}");
    let logarithm = told("not ln(x) >= x");
    assert!(!logarithm.contains("0 < 0") && !logarithm.contains("0 = 0"), "{logarithm}");
    let turn = told("p = 2, q = 5, 0.8 <= lambda <= 0.82 => optimal.end <= 10");
    assert!(turn.contains("(which holds by interval arithmetic)"), "{turn}");
}

#[test]
fn flags_that_would_do_nothing_or_harm_are_refused() {
    let folder = Folder::new();
    for (flags, message) in [
        (&["--label", "a"][..], "add --fragment"),
        (&["--fragment", "-o", "a.html"], "add -o FILE.tex"),
        (&["--fragment", "--json"], "add -o FILE.tex"),
        (&["--fragment", "--label", "a}\\input{b"], "a label has"),
        (&["--fragment", "--environment", "\\begin{lemma}"], "give the name alone"),
        (&["--fragment", "--environment", "table", "-o", "a.tex"], "gives no table, only a"),
        (&["--fragment", "--caption", &"a".repeat(2001)], "longer than 2000"),
    ] {
        folder.ineko(&[&["prove", "1 < 2"], flags].concat()).expect(2).says(message);
    }
    assert!(folder.names().is_empty());
}

#[test]
fn remarks_name_the_refuted_paper_and_bare_drops_them() {
    let folder = Folder::new();
    for line in [
        "certify 3 2 1.2",
        "certify 1 2 0.9",
        "orbit 4 2 1.7 --start lambda",
        "boundary 3 2",
        "boundary 2..4 2",
        "map --depth 3",
    ] {
        let command = Vec::from_iter(line.split(' ').chain(["-o", "a.html", "-o", "a.tex"]));
        folder.ineko(&command).expect(0).says(REFUTED);
        assert!(folder.read("a.html").contains(REFUTED));
        let bare = folder.ineko(&[&command[..], &["--bare"]].concat()).expect(0).out;
        for shown in [bare, folder.read("a.html"), folder.read("a.tex")] {
            assert!(!shown.contains("he paper") && !shown.contains("refuted"), "{line}");
        }
    }
}

#[test]
fn a_report_marks_what_is_certified_and_nothing_else() {
    let folder = Folder::new();
    folder.ineko(&["certify", "3", "2", "1.2", "-o", "a.json", "-o", "a.html"]).expect(0);
    let checked = folder.ineko(&["check", "a.json"]).expect(0).out;
    let (certified, remark) = checked.split_once("Not certified.").unwrap();
    assert!(remark.contains("guesses thresholds") && !certified.contains("paper"));
    // The certificate has both outcomes and the fixed points, but no sign between three points.
    let marked = ["turn 13. ✓", "never ends. ✓", "1.31020963622]. ✓"];
    assert!(marked.iter().all(|words| certified.contains(words)), "{checked}");
    assert_eq!(certified.matches('✓').count(), marked.len());
    // A page has one more mark, in its legend.
    assert_eq!(folder.read("a.html").matches('✓').count(), marked.len() + 1);

    let tie = ["prove", "exp(1e-400) - 1 > ln(1 + 1e-400)", "--max-bits", "64", "--budget", "1"];
    folder.ineko(&[&tie[..], &["-o", "b.html"]].concat()).expect(3);
    assert_eq!(folder.read("b.html").matches('✓').count(), 1);
}
