//! `ineko eval`. The long decimals come from Newton's method in python-flint, and the fractions
//! from algebra by hand.

use rug::Rational;
use rug::ops::Pow;
use serde_json::Value;

use crate::support::{Folder, Run, check, ends, exact, ineko};

const GAME: &str = "--p 3 --q 2 --lambda 1.2";
/// It is 0, which the normal form does not see.
const HIDDEN_ZERO: &str = "ln(sqrt(2) + 1) + ln(sqrt(2) - 1)";

fn eval(expression: &str, flags: &str) -> Run {
    ineko(&[&["eval", expression], &flags.split_whitespace().collect::<Vec<_>>()[..]].concat())
}

/// The claim of a certificate that `check` accepts.
#[track_caller]
fn claim(expression: &str, flags: &str, status: i32) -> Value {
    let certificate = eval(expression, &format!("{flags} --json")).expect(status).json();
    assert_eq!([&certificate["format"], &certificate["kind"]], ["ineko/2", "value"]);
    check(&certificate).expect(0);
    certificate["claim"].clone()
}

#[track_caller]
fn assert_has_digits(claim: &Value, digits: i32) {
    let [lo, hi] = ends(&claim["value"]);
    let size = lo.clone().abs().max(hi.clone().abs());
    assert!(hi - lo <= size * Rational::from(10).pow(1 - digits), "{claim}");
}

#[test]
fn a_bracket_holds_the_value_and_has_its_digits() {
    for (expression, flags, value) in [
        ("(s_minus/s_plus)^(p - q)", GAME, "0.40627618222680204986491200434297"),
        ("s_minus - s_plus", GAME, "-0.77790266729884047572262411807587"),
        ("greedy.limit^s_minus", GAME, "1.1546791393518581492092168601093"),
        ("s_minus(s_plus)", GAME, "0.34535382613026957994691740179128"),
        ("s_plus(1.1)", "--p 3 --q 2", "1.2295784987241174175275932065268"),
        ("s_plus(1.1) + s_plus", "--p 3 --q 2 --lambda 1", "2.2295784987241174175275932065268"),
        ("greedy.limit", "--p 1 --q 2 --lambda 0.9", "0.46411010564593264477630180161404"),
        ("s_plus", "--p 3 --q 2 --lambda 3 --mu 2", "1.6733785480822735686045362545055"),
        ("s_plus(3)", "--p 3 --q 2 --mu 2", "1.6733785480822735686045362545055"),
        ("L", "--p pi --q 2", "1.4853432117760096680988285057268"),
        ("-ln(2)", GAME, "-0.69314718055994530941723212145818"),
        // Near λ = 1, s₊ − 1 is about √(2(λ − 1)/(r(r − 1)))/q, which is √(2/3)·10⁻⁵⁰ here.
        ("s_plus - 1", "--p 3 --q 2 --lambda 1+1e-100", "8.1649658092772603273242802490196e-51"),
    ] {
        for digits in [1, 12, 25] {
            let claim = claim(expression, &format!("{flags} --digits {digits}"), 0);
            let [lo, hi] = ends(&claim["value"]);
            assert!(lo < exact(value) && exact(value) < hi, "{expression}: {claim}");
            assert_has_digits(&claim, digits);
            assert_eq!(claim.get("exact"), None);
        }
    }
}

#[test]
fn fixed_points_give_thousands_of_digits() {
    let claim = claim("s_minus/s_plus", &format!("{GAME} --digits 3000"), 0);
    assert_has_digits(&claim, 3000);
    assert_eq!(&claim["value"]["lo"].as_str().unwrap()[2972..2997], "0630579103104175109689135");
}

#[test]
fn digits_that_get_no_proof_are_not_given() {
    // The part between the bars is 0, so the slope in s₊ is undefined.
    let expression = "1/3 + abs(ln(s_plus^2 - 1) - ln(s_plus - 1) - ln(s_plus + 1))";
    let claim = claim(expression, &format!("{GAME} --digits 1500"), 3);
    let [lo, hi] = ends(&claim["value"]);
    assert!(lo * 3u32 < 1 && hi * 3u32 > 1);
    assert_has_digits(&claim, 1000);
}

#[test]
fn a_long_sum_gets_its_bracket() {
    let terms: Vec<_> = (1..=300).map(|k| format!("{k}*s_plus")).collect();
    let [lo, hi] = ends(&claim(&format!("({})/45150", terms.join(" + ")), GAME, 0)["value"]);
    assert_eq!([lo, hi], ["1.31020963621", "1.31020963622"].map(exact));
}

#[test]
fn a_rational_value_is_exact() {
    for (expression, flags, value) in [
        ("sqrt(2)^2", "", "2"),
        ("-1/3", "", "-1/3"),
        ("sqrt(3 + 2*sqrt(2)) - sqrt(2)", "", "1"),
        ("lambda*mu", "--lambda 2 --mu 3", "6"),
        ("g(c)", "--define c=p/2 --define g(x)=x^2 --p 3", "9/4"),
        ("s_minus", "--p 3 --q 2 --lambda 1", "1"),
        ("s_minus", "--p 3 --q 2 --lambda L", "0"),
        ("s_plus^q", "--p 3 --q 2 --lambda sqrt(2)", "2"),
        ("s_minus^q + s_plus^q", GAME, "2"),
        ("s_minus^q + s_plus^q", "--p 3 --q 2 --lambda 3 --mu 2", "4"),
        ("s_minus^3 + s_plus^2 + s_plus^p + s_minus^q", GAME, "22/5"),
        ("sqrt(s_minus^q + s_plus^q - 2)", GAME, "0"),
        ("phi(greedy.limit)^2", "--p 3 --q 2 --lambda sqrt(1.3)", "26/5"),
        // (2/3)² + (4/3)² = 20/9, and 1.4 + √(2 − 1.96) = 1.6.
        ("s_minus", "--p 2 --q 1 --lambda 10/9", "2/3"),
        ("s_plus", "--p 1 --q 2 --lambda 0.8", "7/5"),
        // At r = 2, (s₋s₊)^q = 2 − λ.
        ("(s_minus*s_plus)^2", "--p 4 --q 2 --lambda 1.234567", "765433/1000000"),
        ("optimal.end", GAME, "13"),
        // At p = q, Bazza is stuck on the first even turn above λ/(λ − 1).
        ("greedy.end", "--p 2 --q 2 --lambda 1+1e-20", "100000000000000000002"),
        ("greedy.limit", "--p 2 --q 2 --lambda 1", "1"),
    ] {
        let claim = claim(expression, flags, 0);
        assert_eq!(claim["exact"], value, "{expression}");
        let ([lo, hi], value) = (ends(&claim["value"]), value.parse::<Rational>().unwrap());
        assert!(lo <= value && value <= hi, "{expression}: {claim}");
        let is_short = (value.clone() * 1_000_000u32).is_integer() && value < 1000;
        assert_eq!(lo == hi, is_short, "{expression}: {claim}");
    }
}

#[test]
fn a_value_that_is_only_near_a_fraction_is_not_exact() {
    for (expression, flags, near) in [
        ("s_minus^q + s_plus^q + exp(-200)", GAME, "2"),
        ("s_plus", "--p 1 --q 2 --lambda 0.8-exp(-500)", "1.4"),
    ] {
        let claim = claim(expression, flags, 0);
        assert_eq!(claim.get("exact"), None);
        assert!(ends(&claim["value"])[1] > exact(near));
    }
}

#[test]
fn too_wide_a_bracket_is_undecided_and_says_why() {
    for (expression, flags, value, why) in [
        (HIDDEN_ZERO, "", "0", "cannot be told from 0"),
        ("ln(s_plus^2 - 1) - ln(s_plus - 1) - ln(s_plus + 1)", GAME, "0", "cannot be told from 0"),
        ("pi", "--digits 50 --max-bits 64", "3.14159265358979323846264", "at 64 bits"),
    ] {
        let [lo, hi] = ends(&claim(expression, flags, 3)["value"]);
        assert!(lo < exact(value) && exact(value) < hi, "{expression}");
        eval(expression, flags).expect(3).says("wider than --digits").says(why);
    }
    eval("greedy.end", "--p 1 --q 2 --lambda 1+1e-14").expect(3).says("--max-turns");
    eval("exp(-1e9*p)", "--p 3").expect(3).says("too near 0 to write");
}

#[test]
fn an_undefined_expression_names_its_innermost_undefined_part() {
    for (expression, flags, words) in [
        ("2 + 1/(p - 3)", "--p 3", "1/(p − 3) is undefined: it is a division by zero"),
        ("sqrt(ln(1 - pi))", "", "error: ln(1 − π) is undefined: it is the logarithm"),
        ("1/(s_minus^q + s_plus^q - 2)", GAME, "is undefined: it is a division by zero"),
        ("1 + phi(2)", GAME, "error: φ(2) is undefined"),
        ("1 + s_plus", "--p 3 --q 2 --lambda 2", "error: s₊ is undefined: there is no fixed point"),
        ("s_plus(-1)", GAME, "s₊(−1) is undefined: there is no fixed point"),
        ("s_plus(1/0)", GAME, "error: 1/0 is undefined"),
        ("2*s_plus(1)", "--p 3 --q 2 --mu 2", "error: s₊(1) is undefined"),
        ("s_minus", "--p 2 --q 2 --lambda 1", "every point is one"),
        ("optimal.end", "--p 3 --q 2 --lambda sqrt(2)", "nobody wins optimal play"),
        ("0*greedy.end", GAME, "nobody wins greedy play"),
        ("greedy.limit", "--p 3 --q 2 --lambda 2", "greedy play ends"),
        (&format!("1/({HIDDEN_ZERO}) + 1/0"), "", "error: 1/0 is undefined"),
    ] {
        assert_eq!(eval(expression, flags).expect(2).says(words).out, "");
    }
}

#[test]
fn what_may_be_defined_is_not_called_undefined() {
    for expression in [format!("1/({HIDDEN_ZERO})"), format!("s_plus(1 + {HIDDEN_ZERO})")] {
        let run = eval(&expression, "--p 3 --q 2 --max-bits 512").expect(3);
        assert!(!run.says("cannot tell whether").err.contains("undefined"));
    }
}

#[test]
fn what_is_no_number_is_refused_with_what_to_do() {
    for (expression, flags, words) in [
        ("L", "--p 3", "depends on q: give --q"),
        ("s_plus", "--p 3", "give --q and --lambda"),
        ("mu", GAME, "give --mu"),
        ("lambda", "--lambda L", "--lambda depends on p and q"),
        ("lamda + 1", GAME, "did you mean `lambda`?"),
        ("x", "", "--define 'x = …'"),
        ("p < q", GAME, "`ineko prove`"),
        ("optimal = alice", GAME, "`ineko solve`"),
        ("phi(1)", "--p 3 --q 2 --mu 2", "`phi` belongs to the game with μ = 1"),
        ("1", "--q -1", "q must be positive"),
        ("9^9^9^9", "", "past the limit"),
        ("1", "-o value.svg", "eval has no such form"),
    ] {
        eval(expression, flags).expect(2).says(words);
    }
    eval("L(3)", GAME).expect(0).says("is read as the product");
}

#[test]
fn it_is_saved_in_each_form_and_check_prints_the_same_report() {
    let folder = Folder::new();
    let outputs = ["v.json", "v.csv", "v.html", "v.tex", "v.v", "bundle/"].map(|path| ["-o", path]);
    let query = ["eval", "-L^2/3", "--p", "3", "--q", "2", "--digits", "3"];
    let run = folder.ineko(&[&query[..], &outputs.concat()].concat()).expect(0);
    assert_eq!(
        folder.read("v.csv"),
        "expression,p,q,lambda,mu,value_lo,value_hi,exact\n'-L^2/3,3,2,,,-0.667,-0.666,'-2/3\n"
    );
    assert!(folder.read("v.v").contains("Theorem certified_exact"));
    let checked = folder.ineko(&["check", "v.json"]).expect(0).says("= −2/3").says("1 proved");
    assert!(checked.out.replace(" ✓", "").contains(run.out.trim()), "{}", checked.out);
    folder.run("pdflatex", &["-halt-on-error", "v.tex"]).expect(0);
}
