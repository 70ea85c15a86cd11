//! Asking for a form of output by a flag: `--latex`, `--format json`, `--plot`.
//!
//! What can be printed is printed. A file is written only under a name that was typed.

use super::catalogue::is_among;
use super::line::{CommandLine, Misstep, OUTPUT, cited};
use super::subject::form_of;
use crate::commands::saving::Form;

/// These ask for a picture in any form.
const PLOT: &str = "plot graph figure picture draw image";

fn named(word: &str) -> Option<Form> {
    match word.trim_start_matches(['-', '.']).to_lowercase().as_str() {
        "latex" | "tikz" => Some(Form::Tex),
        "coq" => Some(Form::Coq),
        "bundle" => Some(Form::Bundle),
        "certificate" | "cert" => Some(Form::Json),
        // `-v` asks for more words, and not for Coq.
        "v" => None,
        word if is_among(word, PLOT) => Some(Form::Svg),
        word => {
            Form::ALL.iter().copied().find(|form| form.as_str().strip_prefix('.') == Some(word))
        }
    }
}

pub fn is_form(flag: &str) -> bool {
    named(flag).is_some()
}

fn is_plot(word: &str) -> bool {
    is_among(word.trim_start_matches('-'), PLOT)
}

fn is_picture(form: Form) -> bool {
    form.is_among(&[Form::Svg])
}

/// Whether this path has the form that `word` asks for.
fn has_form(word: &str, path: &str) -> bool {
    form_of(path)
        .is_some_and(|form| Some(form) == named(word) || (is_plot(word) && is_picture(form)))
}

/// Whether the word after such a flag is the file to write. It is not if it may be one to read.
pub fn goes_with(flag: &str, next: &str) -> bool {
    has_form(flag, next) && !matches!(named(flag), Some(Form::Csv | Form::Json | Form::Jsonl))
}

pub fn respell(line: &mut CommandLine) -> Result<(), Misstep> {
    let is_own = |name: &str| name == "--json" || (name == "--coq" && line.command == "check");
    let asks = |name: &str| name == "--format" || (is_form(name) && !is_own(name));
    let flags = line.flags.iter().enumerate().filter(|(_, flag)| asks(&flag.name));
    // Beside `--format png`, nothing is left for `--plot` to ask.
    let Some((index, _)) = flags.min_by_key(|(_, flag)| is_plot(&flag.name)) else { return Ok(()) };
    let flag = line.flags.remove(index);
    match (flag.name.as_str(), flag.value) {
        ("--format", None) => return Err(Misstep::new("`--format` needs a value", [])),
        ("--format", Some(word)) if is_among(&word.to_lowercase(), "text txt plain") => {}
        ("--format", Some(word)) => ask_for(&word, line)?,
        (name, Some(path)) if has_form(name, &path) => line.add(OUTPUT, path),
        (name, Some(path)) => {
            let cause = format!("{} does not end as {} asks", cited(&path), cited(name));
            return Err(Misstep::new(cause, []));
        }
        (name, None) => ask_for(name, line)?,
    }
    respell(line)
}

/// Makes the line give the form that `word` names, or refuses it.
fn ask_for(word: &str, line: &mut CommandLine) -> Result<(), Misstep> {
    let Some(form) = named(word) else {
        let endings: Vec<_> = Form::ALL.iter().map(|form| form.as_str()).collect();
        let cause = format!(
            "{} is no form of output. To save a result, give -o a path that ends in one of {}",
            cited(word),
            endings.join(" ")
        );
        return Err(Misstep::new(cause, []));
    };
    if line.all(OUTPUT).any(|path| has_form(word, path)) {
        return Ok(());
    }
    let saves = line.has(OUTPUT);
    match form {
        Form::Json | Form::Jsonl if !saves => line.add_switch("--json"),
        Form::Csv if !saves && line.command == "batch" => {}
        Form::Tex if !saves && !line.has("--json") && !line.is(&["batch", "check"]) => {
            line.add_switch("--fragment");
        }
        _ if is_picture(form) && line.is(&["prove", "audit", "eval", "batch"]) => {
            let cause = format!(
                "{} draws no picture: `certify`, `orbit`, `boundary`, `map`, `solve` and `play` do",
                line.command
            );
            return Err(Misstep::new(cause, [line.clone()]));
        }
        _ => {
            let cause = "this form is saved to a file, which -o names: the ending gives the form";
            return Err(Misstep::new(cause, [saving(form, line)]));
        }
    }
    Ok(())
}

/// The line that saves this form, under the name that it gives without an ending, or a new one.
fn saving(form: Form, line: &CommandLine) -> CommandLine {
    let mut line = line.clone();
    let outputs = line.flags.iter_mut().filter(|flag| flag.name == OUTPUT);
    let mut paths = outputs.filter_map(|flag| flag.value.as_mut());
    match paths.find(|path| form_of(path).is_none()) {
        Some(path) => *path += form.as_str(),
        None if is_picture(form) => line.add(OUTPUT, format!("plot{form}")),
        None if form == Form::Json && line.command == "batch" => line.add(OUTPUT, "output.jsonl"),
        None => line.add(OUTPUT, format!("output{form}")),
    }
    line
}
