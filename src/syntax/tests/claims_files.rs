//! Claims files.

use super::{assert_mentions, utf16};
use crate::syntax::claims_file;

const FILE: &str = r#"title = "Café"

[[claim]]
name = "One"
statement = 'p \le q => \lambda > 0'
note = "two\nlines"

[[claim]]
name = "Two"
statement = "\\lambda > 1 => optimal = alice"
"#;

#[test]
fn every_encoding_and_line_end_gives_the_same_claims() {
    let file = claims_file(FILE).unwrap();
    assert_eq!(file.title.as_deref(), Some("Café"));
    let summary: Vec<_> = file
        .claims
        .iter()
        .map(|c| (&*c.name, c.typed.statement.to_string(), c.note.as_deref(), c.line))
        .collect();
    let first = ("One", "p <= q => lambda > 0".to_owned(), Some("two\nlines"), 5);
    assert_eq!(summary, [first, ("Two", "lambda > 1 => optimal = alice".to_owned(), None, 10)]);
    let marked = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    for bytes in [
        utf16(&marked, u16::to_le_bytes),
        utf16(FILE, u16::to_be_bytes),
        marked.into(),
        FILE.replace('\n', "\r").into(),
        FILE.chars().map(|c| c as u8).collect(),
    ] {
        assert_eq!(claims_file(bytes).as_ref(), Ok(&file));
    }
}

#[test]
fn all_mistakes_come_at_once_with_their_lines() {
    let text = r#"titel = "x"
[[claim]]
name = "A"
statement = "p < => q > 1"
[[claim]]
name = "A"
statement = "\lambda > 1"
[[claim]]
statment = "p > 0"
[[claim]]
name = 5
statement = "p \ne q => \frac{1}{2} > 0"
[[claim]]
name = "B"
statement = '''
p < q
=> 1/2p > 0'''
"#;
    let expected = [
        (1, "did you mean `title`"),
        (4, "found `=>`"),
        (6, "already used on line 3"),
        (7, "single quotes"),
        (8, "no `name`"),
        (9, "did you mean `statement`"),
        (11, "must be text"),
        (12, "single quotes"),
        (17, "ambiguous"),
    ];
    let mistakes = claims_file(text).unwrap_err();
    assert_eq!(mistakes.0.len(), expected.len(), "{mistakes}");
    for (mistake, (line, cause)) in mistakes.0.iter().zip(expected) {
        assert_mentions(mistake, &[&format!("line {line}: "), cause]);
    }
}

#[test]
fn a_file_of_another_shape_is_told_so() {
    for (text, cause) in [
        ("", "no claims"),
        ("[claim]\nname = 'a'\nstatement = 'p > 0'", "double brackets"),
        ("[[claims]]\nname = 'a'", "did you mean `claim`"),
        (
            "[[claim]]\nname = 'a'\nstatement = 'p > 0'\nname = 'b'",
            "line 4: this key is given twice",
        ),
        ("title = “x”", "curly"),
        ("title =\u{a0}'x'", "no-break space"),
        ("PK\x03\x04", "not text"),
        (&format!("title = {}", "[".repeat(100_000)), "line 1"),
    ] {
        assert_mentions(claims_file(text).unwrap_err(), &[cause]);
    }
}

#[test]
fn definitions_steps_and_earlier_claims_are_read() {
    let text = r#"
[[claim]]
name = "Lemma\u00a01"
statement = "g(1) > 0"
[[claim]]
name = "B"
statement = "x > c => x > 0"
uses = "Lemma 1"
have = ["c > 0", 'x \ne 0']
[define]
"g(s)" = "c*s"
c = "2^r"
spare = "1"
"#;
    let file = claims_file(text).unwrap();
    let [a, b] = &file.claims[..] else { panic!("{file:?}") };
    assert_eq!(a.typed.statement.to_string(), "2^r*1 > 0");
    assert_eq!(b.uses, [0]);
    assert_eq!(b.typed.steps, [["2^r > 0".parse().unwrap()], ["x != 0".parse().unwrap()]]);
    assert_eq!(file.warnings, [(13, "`spare` is defined but not used.".into())]);
}

#[test]
fn mistakes_in_definitions_steps_and_uses_have_their_lines() {
    let text = r#"[define]
a = "a + 1"
b = 2
[[claim]]
name = "Lemma 1"
statement = "a > 0"
uses = ["Lemma 1",
  "Twin", "Last"]
[[claim]]
name = "Twin"
statement = "p > 0"
have = ["p >", 3]
[[claim]]
name = "Twin"
statement = "p > 0"
[[claim]]
name = "Last"
statement = "p > 0"
uses = ["lemma 1"]
"#;
    let expected = [
        (2, "in terms of itself"),
        (3, "must be text"),
        (7, "this claim itself"),
        (8, "line 10 or that on line 14"),
        (8, "comes later, on line 17"),
        (12, "must be text"),
        (12, "found the end"),
        (14, "already used"),
        (19, "did you mean `Lemma 1`"),
    ];
    let mistakes = claims_file(text).unwrap_err();
    assert_eq!(mistakes.0.len(), expected.len(), "{mistakes}");
    for (mistake, (line, cause)) in mistakes.0.iter().zip(expected) {
        assert_mentions(mistake, &[&format!("line {line}: "), cause]);
    }
    assert_mentions(
        claims_file("[define]\ng(s) = 's'").unwrap_err(),
        &["line 2", "between quotes"],
    );
    assert_mentions(claims_file("[[define]]\nc = '1'").unwrap_err(), &["single brackets"]);
}
