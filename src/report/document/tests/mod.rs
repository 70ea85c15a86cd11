//! Tests of reports' printers.

mod escaping;
mod figures;
mod terminal;
mod ticks;
mod typesetting;

use crate::report::document::{Report, Text, html, latex};

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn in_html(text: impl Into<Text>) -> String {
    between(&html([&Report::new("", text)]), "<p>", "</p>").into()
}

fn in_latex(text: impl Into<Text>) -> String {
    between(&latex([&Report::new("", text)]), "\\boldmath }\n\n", "\n\n\\end{document}").into()
}
