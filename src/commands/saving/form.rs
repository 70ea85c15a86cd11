//! The forms that a path may ask for.

use crate::checker::language::spelled;
use crate::report::document::{self, Report};

spelled! {
    /// What a path asks for, by its ending.
    Form {
        Json = ".json",
        Jsonl = ".jsonl",
        Csv = ".csv",
        Svg = ".svg",
        Pdf = ".pdf",
        Png = ".png",
        Html = ".html",
        Tex = ".tex",
        Coq = ".v",
        Bundle = "/",
    }
}

impl Form {
    /// Whether a result that cannot take the forms `lacking` cannot take this one. The lack
    /// of SVG stands for the lack of any picture.
    pub fn is_among(self, lacking: &[Self]) -> bool {
        lacking.contains(if matches!(self, Self::Pdf | Self::Png) { &Self::Svg } else { &self })
    }
}

/// The figure of the one report, in a form that is a picture.
pub fn picture(form: Form, reports: &[Report]) -> Result<Vec<u8>, &'static str> {
    let [report] = reports else {
        return Err("a picture shows one result. Use .html for several");
    };
    let file = match form {
        Form::Pdf => report.pdf(),
        Form::Png => report.png(),
        _ => document::svg(report).map(Vec::from),
    };
    file.ok_or("this result has no picture")
}
