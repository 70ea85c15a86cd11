//! The kind `value` in Coq.

use super::{coqc, covered_whole, results};

#[test]
fn coq_proves_values() {
    covered_whole(&results(&[
        "eval (s_minus/s_plus)^(p-q) --p 3 --q 2 --lambda 1.2",
        "eval s_minus^p+s_plus^p --p 3 --q 2 --lambda 1.2",
        "eval s_minus^q+s_plus^q --p 3 --q 2 --lambda 3 --mu 2",
        "eval s_plus(1.1)+s_plus --p 3 --q 2 --lambda 1",
        "eval s_minus(greedy.limit) --p 3 --q 2 --lambda 1.2",
        "eval s_minus*s_plus --p 4 --q 2 --lambda 1.36",
        "eval greedy.end/optimal.end --p 1 --q 2 --lambda 1.01",
        "eval -ln(2)",
    ]));
}

/// Each change is made in the statement and in its data alike, so it is the checker that says no.
#[test]
fn coq_itself_refuses_a_moved_bracket_a_wrong_fraction_and_a_changed_query() {
    for (command, old, new) in [
        ("eval 1000*s_plus --p 3 --q 2 --lambda 1.2 --digits 4", "1311", "1309"),
        ("eval 617*(s_minus^q+s_plus^q) --p 3 --q 2 --lambda 1.2", "1234", "1235"),
        ("eval sqrt(p) --p 617", "617", "618"),
    ] {
        let honest = covered_whole(&results(&[command]));
        assert!(honest.contains(old));
        let run = coqc(&honest.replace(old, new)).expect(1);
        run.says("\"true = true\" while it is expected to have type");
    }
}
