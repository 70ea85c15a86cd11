//! Definitions, steps and earlier claims, in `prove` and `audit`.

use serde_json::{Value, json};

use crate::support::{Folder, check, ineko};

fn verdicts(audit: &Value) -> Vec<&str> {
    let claims = audit["claim"]["claims"].as_array().unwrap();
    claims.iter().map(|claim| claim["verdict"].as_str().unwrap()).collect()
}

#[test]
fn a_definition_is_written_out_and_listed() {
    let arguments = ["prove", "λ > c(p) => optimal = alice", "--define", "c(x) = 2^(x/q - 1)"];
    ineko(&arguments).expect(0).says("λ > 2^(p/q − 1) ⇒").says("c(x) = 2^(x/q − 1)");
    ineko(&["prove", "p > 0", "--define", "c = 1"]).expect(0).says("`c` is defined but not used");
    ineko(&["prove", "c > 0", "--define", "c = c"]).expect(2).says("in --define: `c` is defined");
    ineko(&["prove", "p > 0", "--have", "p >"]).expect(2).says("in --have");
}

#[test]
fn a_false_step_is_named_and_never_used() {
    // The step would give the claim at once. Both fail at x = 1/2 alone.
    let claim = "2*x = 1 => x >= 1";
    ineko(&["prove", claim, "--have", "x > 2"]).expect(1).says("Step 1, x > 2, is refuted at x =");
    let run = ineko(&["prove", "x > 1 => x > 0", "--have", "x > 2", "--json"]).expect(0);
    assert_eq!(run.json()["format"], "ineko/1");
    run.says("Step 1, x > 2, is refuted");
}

const LEANING: &str = r#"
[[claim]]
name = "False"
statement = "x > 0 => x^2 >= x"
[[claim]]
name = "True"
statement = "x > 1 => x^2 > x"
[[claim]]
name = "On the false one"
statement = "y > 0 => y^4 >= y^2"
uses = ["False"]
[[claim]]
name = "Beyond its hypotheses"
statement = "y > 0 => y^2 > y"
uses = ["True"]
[[claim]]
name = "Needs nothing"
statement = "y > 1 => y > 0"
uses = ["True", "On the false one"]
"#;

#[test]
fn an_earlier_claim_makes_no_false_claim_true_and_each_form_says_what_leans_on_it() {
    let folder = Folder::new();
    folder.write("claims.toml", LEANING);
    let outputs = ["a.json", "a.csv", "a.html", "a.tex"];
    let mut arguments = vec!["audit", "claims.toml", "--budget", "1"];
    arguments.extend(outputs.iter().flat_map(|name| ["-o", name]));
    folder.ineko(&arguments).expect(1).says("It leans on False, which is refuted").says(
        "Under uses it names On the false one, which is refuted. Its proof does not use that claim.",
    );
    for name in &outputs[1..] {
        let words = folder.read(name).replace('\n', " ");
        assert!(words.contains("which is refuted, and so was not used"), "{name}");
    }
    let saved: Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    assert_eq!(verdicts(&saved), ["refuted", "proved", "refuted", "refuted", "proved"]);
    assert_eq!(saved["format"], json!("ineko/1"));
    check(&saved).expect(0);
}

#[test]
fn a_claim_with_mu_has_its_steps_and_its_counterexample_in_its_own_scale() {
    // At p = q = 1 and μ = 4 the threshold is 4. The step is true of λ, and false of λ/μ.
    let claim = "p = 1, q = 1, mu = 4, lambda = 3 => optimal = alice";
    let run = ineko(&["prove", claim, "--have", "lambda > 2", "--have", "lambda < 1"]).expect(1);
    assert!(!run.out.contains("Step 1"), "{}", run.out);
    run.says("Step 2, λ < 1, is refuted").says("λ = 3, μ = 4").says("λ/μ^r < L");
}

#[test]
fn a_proof_cites_earlier_claims_whatever_the_threads() {
    let folder = Folder::new();
    let file = r#"
        [define]
        "k(x)" = "ln(1 + x) - 2*x/(2 + x)"
        [[claim]]
        name = "Lemma"
        statement = "x > 0 => k(x) > 0"
        [[claim]]
        name = "Corollary"
        statement = "mu > 1, lambda > 1, z > 0 => k(lambda^z*mu - 1) + k(z^lambda) > 0"
        uses = ["Lemma"]
        [[claim]]
        name = "Other side"
        statement = "-1 < x <= 0 => k(x) <= 0"
        [[claim]]
        name = "By cases"
        statement = "a > 0, b > 0 => (k(a^b + b^a*a - 1) > 0 <=> a^b + b^a*a - 1 > 0)"
        uses = ["Lemma", "Other side"]
    "#;
    folder.write("claims.toml", file);
    let [one, two] = ["1", "2"].map(|jobs| {
        folder.ineko(&["audit", "claims.toml", "--jobs", jobs, "--json"]).expect(0).json()
    });
    assert_eq!(one, two);
    assert!(one["evidence"]["claim.2"].to_string().contains(r#""theorem":"claim.1""#));
    check(&one).expect(0).says("Leans on");
}
