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
        Html = ".html",
        Tex = ".tex",
        Coq = ".v",
        Bundle = "/",
    }
}

impl Form {
    /// Whether a result that cannot take the forms `lacking` cannot take this one.
    pub fn is_among(self, lacking: &[Self]) -> bool {
        lacking.contains(&self)
    }
}

/// The figure of the one report, in a form that is a picture.
pub fn picture(_form: Form, reports: &[Report]) -> Result<Vec<u8>, &'static str> {
    let [report] = reports else {
        return Err("a picture shows one result. Use .html for several");
    };
    document::svg(report).map(Vec::from).ok_or("this result has no picture")
}
