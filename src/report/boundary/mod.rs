//! The report on a `boundary` certificate, and on a table of them.

pub(super) mod picture;
mod powers;
mod rows;

pub(super) use self::rows::table;
pub(super) use self::rows::{row, sheet};
use super::document::{Enunciation, Report, Text, text};
use super::findings;
use super::phrases::{lies_in, rules, verdict};
use super::remark::{is_guessed, on_thresholds};
use crate::checker::format::boundary::{Boundary, Line, Profile, Threshold};
use crate::checker::format::{Bracket, Outcome};
use crate::checker::language::{Atom, Expr, Name, Relation, Subject};
use crate::checker::{Facts, Work};

/// The two ways of playing, with their names.
pub(super) const PLAYS: [(Subject, &str); 2] =
    [(Subject::Optimal, "Optimal play"), (Subject::Greedy, "Greedy play")];

pub(super) fn report(boundary: &Boundary, work: &Work) -> Report {
    let (line, facts) = (&boundary.query, Facts::standing(work));
    let x = line.solve_for.name();
    let mut report =
        Report::new(text!("Thresholds in {} for {}", &x, echo(line, None)), formulas(line));
    report.paragraph("The rules", rules()).pages_only();
    for (subject, name) in PLAYS {
        match profile(boundary, subject) {
            Some(profile) => report
                .proposition(name, regimes(&x, &profile), thresholds(&x, &profile))
                .certified(),
            None => report.proposition(name, verdict(Outcome::Undecided) + ".", []),
        };
    }
    if let Some(words) = on_thresholds(line, &facts) {
        report.remark(words);
    }
    report.state(enunciation(boundary));
    report.figure(picture::lengths(boundary, &facts));
    report
}

/// The statement for a paper.
fn enunciation(boundary: &Boundary) -> Enunciation {
    let (line, x) = (&boundary.query, boundary.query.solve_for.name());
    let profiles = PLAYS.map(|(subject, _)| profile(boundary, subject));
    let found = findings::UNDER.into_iter().zip(&profiles).map(|(under, profile)| {
        let ranges = profile.as_ref().map(|known| ranges(&x, &known.places(), known.regimes));
        (ranges.and_then(|ranges| findings::regimes(under, ranges)), Vec::new())
    });
    let mut brackets = Vec::new();
    for cut in profiles.iter().flatten().flat_map(|profile| &profile.cuts) {
        let threshold = cut.first.threshold;
        let words = valued(threshold);
        if words != (&threshold.exact).into() && !brackets.contains(&words) {
            brackets.push(words);
        }
    }
    let values = match brackets.is_empty() {
        true => Text::default(),
        false => text!("Here {}.", super::phrases::listed(brackets)),
    };
    let reason = formulas(line) + text!(" Alice wins for greater $lambda$, and Bazza for smaller.");
    Enunciation::of_findings(text!("Let {}, and let ${} > 0$.", echo(line, None), x.clone()), found)
        .notation(values)
        .proof(vec![reason.into()])
}

/// What is certified about one way of playing, unless it is undecided.
fn profile(boundary: &Boundary, subject: Subject) -> Option<Profile<'_>> {
    boundary.claim.profiles().ok()?.into_iter().find(|profile| profile.subject == subject)
}

/// "p = 3, q = 2", but for a parameter that has a range.
pub(super) fn echo(line: &Line, ranged: Option<&Name>) -> Text {
    let given = line
        .given()
        .filter(|(name, _)| Some(name) != ranged)
        .map(|(name, value)| text!("${} = {}$", name, value));
    Text::join(
        given.chain((!line.scaling().is_identity()).then(|| text!("$mu = {}$", &line.mu))),
        ", ",
    )
}

/// Where the thresholds come from.
fn formulas(line: &Line) -> Text {
    let [threshold, unit] = if line.scaling().is_identity() {
        [text!("$2^(p/q - 1)$"), text!("$1$")]
    } else {
        [text!("$2^(p/q - 1)*mu^(p/q)$"), text!("$mu^(p/q)$")]
    };
    text!(
        "Optimal play is a draw at $lambda = {}$. Greedy play is a draw for $lambda$ between that \
         and {}, inclusive.",
        threshold,
        unit
    )
}

/// "Bazza wins for λ < 1. Draw for 1 ≤ λ ≤ √2. …"
fn regimes(x: &Name, profile: &Profile) -> Text {
    sentences(ranges(x, &profile.places(), profile.regimes))
}

/// A sentence for each range that is decided.
pub(super) fn sentences(ranges: Vec<(Outcome, Text)>) -> Text {
    let decided = ranges.into_iter().filter(|(outcome, _)| *outcome != Outcome::Undecided);
    Text::join(decided.map(|(outcome, range)| text!("{} {}.", verdict(outcome), range)), " ")
}

/// "for λ < 1" and so on, for each run of regimes with one outcome, where the cuts are at these places.
pub(super) fn ranges(x: &Name, places: &[&Expr], regimes: &[Outcome]) -> Vec<(Outcome, Text)> {
    let numbered: Vec<_> = regimes.iter().copied().enumerate().collect();
    let ranges = numbered.chunk_by(|a, b| a.1 == b.1).map(|run| {
        let ((first, outcome), (last, _)) = (run[0], run[run.len() - 1]);
        // A regime with an odd index is a cut, which then belongs to the run.
        let relation = |index: usize| [Relation::Less, Relation::AtMost][index % 2];
        let from = first.checked_sub(1).map(|index| places[index / 2]);
        let range = match (from, places.get(last / 2)) {
            (None, None) => text!("for every {}", x),
            (Some(cut), _) if first == last && first % 2 == 1 => text!("at ${} = {}$", x, cut),
            (Some(from), None) => {
                text!("for {}", Atom::compare(x.clone(), relation(first).mirrored(), from))
            }
            (None, Some(&to)) => text!("for {}", Atom::compare(x.clone(), relation(last), to)),
            (Some(from), Some(&to)) => {
                text!("for ${} {} {} {} {}$", from, relation(first), x, relation(last), to)
            }
        };
        (outcome, range)
    });
    ranges.collect()
}

/// The closed form, with its bracket unless that would only repeat it.
pub(super) fn closed_form(exact: &Expr, bracket: &Bracket) -> Text {
    match exact {
        Expr::Number(_) if bracket.lo == bracket.hi => exact.into(),
        _ => lies_in(exact, bracket),
    }
}

fn valued(threshold: &Threshold) -> Text {
    closed_form(&threshold.exact, &threshold.bracket())
}

fn thresholds(x: &Name, profile: &Profile) -> Vec<Text> {
    let mut sentences = Vec::new();
    for cut in &profile.cuts {
        let name = match cut.first.key {
            _ if cut.second.is_some() => "The lower and the upper threshold are both",
            "lower" => "The lower threshold, at the edge of Bazza's region, is",
            "upper" => "The upper threshold, at the edge of Alice's region, is",
            "second_lower" => "Bazza's region ends at",
            "second_upper" => "Alice's region ends at",
            _ => "The threshold is",
        };
        sentences.push(text!("{} ${} = {}$.", name, x, valued(cut.first.threshold)));
    }
    let absent = [(Outcome::Bazza, "Bazza", "lower"), (Outcome::Alice, "Alice", "upper")];
    let mut absent = absent.into_iter().filter(|(winner, ..)| !profile.regimes.contains(winner));
    if profile.cuts.is_empty() {
        sentences.push(text!("There is no threshold."));
    } else if let Some((_, who, which)) = absent.next() {
        sentences.push(text!("There is no {} threshold: {} wins for no {}.", which, who, x));
    }
    sentences
}
