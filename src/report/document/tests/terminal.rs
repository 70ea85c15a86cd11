//! The terminal's layout.

use crate::checker::language::Decimal;
use crate::report::document::*;

#[test]
fn labels_stand_in_a_column_beside_wrapped_text() {
    let mut report = Report::new("Title", text!("$p = 3$"));
    report.paragraph("Rules", "Only on pages.").pages_only();
    report.proposition("Optimal", "Alice wins.", [text!("This is so because $lambda > L$ holds.")]);
    report.paragraph("Roots", "None.").terminal_only();
    let rows = [[9.into(), "a".into()], [10.into(), "漢字".into()]];
    report.table(Table::new(["n", "name"]).rows(rows));
    let expected = "Title\np = 3\n\nOptimal  Alice wins.\n         This is so because\n         λ \
         > L holds.\nRoots    None.\n\n n  name\n 9  a\n10  漢字\n";
    assert_eq!(terminal(&report, 30, Styling::Plain), expected);
    let page = html([&report]);
    assert!(page.contains("Only on pages.") && !page.contains("Roots"));
}

#[test]
fn colour_is_closed_on_each_line() {
    let report = Report::new("", Text::from("Alice wins the game at once").verdict(Colour::Alice));
    let expected = "\x1b[1;34mAlice wins the game\x1b[0m\n\x1b[1;34mat once\x1b[0m\n";
    assert_eq!(terminal(&report, 20, Styling::Coloured), expected);
}

#[test]
fn a_long_word_is_cut_and_a_long_numeral_is_not() {
    let digits = "7".repeat(50);
    let report =
        Report::new("漢".repeat(15), text!("It is {}.", digits.parse::<Decimal>().unwrap()));
    let expected = format!("{}\n{}\nIt is\n{digits}.\n", "漢".repeat(10), "漢".repeat(5));
    assert_eq!(terminal(&report, 20, Styling::Plain), expected);
}
