//! What `boundary` does differently for a general game.

use crate::certified::Certified;
use crate::checker::Rejection;
use crate::checker::format::boundary::{Line, Unknown};
use crate::checker::format::general::{GeneralLine, Rules};
use crate::checker::format::{Content, Outcome};
use crate::checker::language::{Expr, Name, Subject};
use crate::commands::reply::Notice;
use crate::commands::shortfalls::{self, Sought, play_name};
use crate::commands::{Error, Options};
use crate::report::document::text;
use crate::report::general::cuts::cut_lines;
use crate::syntax::{self, Span};
use crate::{digits, search};

/// The certificate for one line along λ, and the reasons for all that it falls short in.
pub fn answer(
    line: &Line,
    rules: &Rules,
    options: &Options,
) -> Result<(Certified, Vec<Notice>), Rejection> {
    let Line { solve_for, p: Some(p), q: Some(q), mu, .. } = line.clone() else {
        unreachable!("a general game is solved for lambda")
    };
    let Rules { alpha, beta, first } = rules.clone();
    let line = GeneralLine { solve_for, p, q, mu, alpha, beta, first };
    let answer = search::general::boundary(&line, options)?;
    let Content::GeneralBoundary(found) = &answer.certified.certificate().content else {
        unreachable!("the search was for a general boundary")
    };

    let mut notices = shortfalls::notices(&answer.open, Sought::Threshold, options);
    // The status follows the notices, so nothing may be missing without one.
    let plays = [Subject::GeneralOptimal, Subject::GeneralGreedy];
    for (play, line) in plays.into_iter().zip(cut_lines(found)) {
        let is_whole = line.is_some_and(|line| {
            line.cuts.iter().zip(line.regimes.iter().skip(1).step_by(2)).all(|(cut, on_it)| {
                digits::has_digits(&cut.bracket(), options.digits, 0)
                    && (cut.exact.is_none() || *on_it != Outcome::Undecided)
            })
        });
        if !is_whole && answer.open.iter().all(|(open, _)| *open != play) {
            let why = text!(
                "{}: no more could be shown of its threshold, within `--max-turns` and `--max-bits`.",
                play_name(play)
            );
            notices.push(("Undecided", why));
        }
    }
    Ok((answer.certified, notices))
}

/// The refusal to solve for an exponent, with the `solve` command that asks the same. The texts of
/// P, Q and λ have been read once already.
pub fn not_for_an_exponent([p, q, lambda]: [&str; 3], line: &Line, rules: &Rules) -> Error {
    let unknown = line.solve_for;
    let (other, its_text) = match unknown {
        Unknown::P => (Name::Q, q),
        _ => (Name::P, p),
    };
    let mut hypotheses = Vec::new();
    let mut ranges = format!("--for {unknown}=0.5..4");
    for (name, text) in [(other, its_text), (Name::Lambda, lambda)] {
        match syntax::range(text) {
            Ok(Span::Fixed(value)) => hypotheses.push(format!("{name} = {value}")),
            Ok(Span::Range(from, to)) => ranges += &format!(" --for '{name}={from}..{to}'"),
            Err(_) => {
                let values = syntax::list(text).unwrap_or_default();
                let values: Vec<_> = values.iter().map(Expr::to_string).collect();
                hypotheses.push(format!("{name} in {{{}}}", values.join(", ")));
            }
        }
    }
    let one = Expr::from(1);
    let values =
        [(Name::mu(), &line.mu), (Name::alpha(), &rules.alpha), (Name::beta(), &rules.beta)];
    for (name, value) in values.into_iter().filter(|(_, value)| **value != one) {
        hypotheses.push(format!("{name} = {value}"));
    }
    hypotheses.push(format!("game.first = {}", rules.first));
    Error::input(format!(
        "the boundary of a general game is solved for lambda only. To find where Alice wins as \
         {unknown} varies, choose its range and run\n  ineko solve '{} => optimal = alice' {ranges}",
        hypotheses.join(", ")
    ))
}
