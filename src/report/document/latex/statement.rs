//! A statement in its environment, and its proof.

use super::super::enunciation::Passage;
use super::super::tex::text;
use super::super::{AuthorsName, Enunciation, Footing, Step, Text};

/// LaTeX's numbered lists nest four deep, and a paper may have put a proof inside one.
const DEEPEST: usize = 3;
/// LaTeX's letters for items end at z.
const LONGEST: usize = 26;

/// The environments that the name of a true statement, such as "Lemma 2", may ask for.
const KINDS: [&str; 9] = [
    "lemma",
    "theorem",
    "proposition",
    "corollary",
    "fact",
    "claim",
    "example",
    "observation",
    "remark",
];

/// The environment that a name asks for, if it suits the footing, and whether all else before its
/// title is a number, which the paper will give anew.
pub fn kind_in(name: &str, footing: Footing) -> Option<(&'static str, bool)> {
    let suitable: &[&str] = match footing {
        Footing::Established => &KINDS,
        Footing::Disproved => &["counterexample"],
        Footing::Open => &["question", "conjecture", "problem"],
    };
    let (head, _) = AuthorsName::head_and_title(name);
    let (first, rest) = head.split_once(' ').unwrap_or((head, ""));
    let kind = suitable.iter().find(|kind| kind.eq_ignore_ascii_case(first))?;
    Some((kind, rest.chars().all(|c| c.is_ascii_digit() || c == '.')))
}

pub fn default_environment(footing: Footing) -> &'static str {
    match footing {
        Footing::Established => "proposition",
        Footing::Disproved => "counterexample",
        Footing::Open => "question",
    }
}

/// The line that makes an environment for statements.
pub fn new_theorem(environment: &str) -> String {
    let word = environment.trim_end_matches('*');
    let star = &environment[word.len()..];
    format!("\\newtheorem{star}{{{environment}}}{{{}}}", Text::from(word).capitalized())
}

/// The statement alone. `labels` is the source that follows its head.
pub fn statement(
    enunciation: &Enunciation,
    environment: &str,
    title: &Text,
    labels: &str,
) -> String {
    let title = match text(title) {
        none if none.is_empty() => none,
        // The first bracket outside braces would end it.
        bracketed if bracketed.contains(']') => format!("[{{{bracketed}}}]"),
        plain => format!("[{plain}]"),
    };
    let mut out = format!("\\begin{{{environment}}}{title}{labels}\n");
    for passage in &enunciation.passages {
        out += &match passage {
            Passage::Prose(words) => line(words),
            Passage::Quotation(words) => {
                format!("\\begin{{quote}}\n{}\\end{{quote}}\n", line(words))
            }
            Passage::Items(items) => list(items.iter().map(line)),
        };
    }
    out + &line(&enunciation.notation) + &format!("\\end{{{environment}}}\n")
}

/// Nothing, if there is nothing to say.
pub fn proof(preface: &Text, steps: &[Step]) -> String {
    let body = match steps {
        [] => return String::new(),
        [alone] if alone.steps.is_empty() => line(preface) + &line(&alone.text),
        _ => {
            let mut list = numbered(steps, 1);
            // The sign that ends a proof belongs on the last line, inside all the lists.
            let ends = list.len() - list.trim_end_matches("\\end{enumerate}\n").len();
            list.insert_str(list.len() - ends, "\\qedhere\n");
            // With no words before it, the first item would run into the head of the proof.
            let opening =
                if preface.is_empty() { "We argue in steps.\n".into() } else { line(preface) };
            opening + &list
        }
    };
    format!("\\begin{{proof}}\n{body}\\end{{proof}}\n")
}

fn line(words: &Text) -> String {
    if words.is_empty() { String::new() } else { text(words) + "\n" }
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: String = items.map(|item| format!("\\item {item}")).collect();
    format!("\\begin{{enumerate}}\n{items}\\end{{enumerate}}\n")
}

fn numbered(steps: &[Step], depth: usize) -> String {
    list(steps.iter().map(|step| {
        if step.steps.is_empty() || depth == DEEPEST || step.steps.len() > LONGEST {
            line(&run_in(step))
        } else {
            line(&step.text) + &numbered(&step.steps, depth + 1)
        }
    }))
}

/// A step with those that it opens, in one paragraph. Brackets show how far its assumptions reach.
fn run_in(step: &Step) -> Text {
    if step.steps.is_empty() {
        return step.text.clone();
    }
    step.text.clone() + " [" + Text::join(step.steps.iter().map(run_in), " ") + "]"
}
