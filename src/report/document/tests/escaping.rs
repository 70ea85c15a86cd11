//! Users' text stays text in every place of every form.

use super::{in_html, in_latex};
use crate::report::document::*;

fn everywhere(words: &str) -> Report {
    let layer = Layer::boxes([[[0.0, 0.0], [1.0, 1.0]]]).label(words).key(words);
    let panel = Panel::new(words, Axis::linear(words, 0.0, 1.0), Axis::linear(words, 0.0, 1.0))
        .with([layer]);
    let mut report = Report::new(words, text!("$x = {}$ `{}` *{}*", words, words, words));
    report
        .heading(words)
        .proposition(words, words, [words.into()])
        .paragraph(words, words)
        .notice(words, words);
    report.table(Table::new([words]).caption(words).rows([[words.into()]]));
    report.figure(Figure::beside([panel]).caption(words));
    report
}

#[test]
fn markup_is_escaped() {
    let report = everywhere("<u a=\"&\">");
    for page in [html([&report]), svg(&report).unwrap()] {
        assert!(page.contains("&lt;u a=&quot;&amp;&quot;&gt;"));
        assert!(!page.contains("<u "));
    }
}

#[test]
fn a_string_has_no_template_markup() {
    assert_eq!(in_html(text!("{} {}", "$lambda$ *a* `b` {}", "c")), "$lambda$ *a* `b` {} c");
    assert_eq!(text!("$x = {}$", "lambda").to_string(), "x = lambda");
}

#[test]
fn tex_commands_are_escaped() {
    let source = latex([&everywhere("\\input{x}^^5c")]);
    assert!(source.contains("input") && !source.contains("\\input") && !source.contains("^^"));
    assert_eq!(in_latex("50% & #1 [a]--b's"), r"50\% \& \#1 [a]-{}-b's");
    assert_eq!(in_latex("[a] ?`"), "{}[a] ?{}`");
}

#[test]
fn tex_gets_only_ascii() {
    assert_eq!(
        in_latex("λ ≤ é ő ï ß s₋"),
        r#"\(\lambda\) \(\le\) \'{e} \H{o} \"{\i} {\ss} s\({}_-\)"#
    );
    assert!(in_latex("😀").contains("[U+1F600]"));
    let all: String = (0..0x3100).filter_map(char::from_u32).collect();
    assert!(latex([&everywhere(&all)]).bytes().all(|b| b == b'\n' || (b' '..=b'~').contains(&b)));
}

#[test]
fn tex_source_has_short_lines_and_no_stray_paragraph() {
    for unit in ["7", "word ", " ", "\n\n", "漢", "漢 ", "\\"] {
        let source = in_latex(format!("a{}b", unit.repeat(3000)));
        assert!(
            source.lines().all(|line| !line.trim().is_empty() && line.len() < 1000),
            "{unit:?}"
        );
    }
}

#[test]
fn control_characters_are_shown_and_not_obeyed() {
    let harmful = [
        '\0', '\x07', '\x08', '\x1b', '\x7f', '\u{9b}', '\u{202e}', '\u{2066}', '\u{2028}',
        '\u{ffff}', '\r',
    ];
    let report = everywhere(&String::from_iter(harmful));
    for output in [terminal(&report, 200, Styling::Plain), html([&report]), svg(&report).unwrap()] {
        assert!(!output.contains(harmful));
        assert!(output.contains("u{1b}"));
    }
}
