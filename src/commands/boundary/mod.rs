//! `boundary`: the thresholds at which the outcome changes, in λ or in one exponent.

mod general;
mod result;

use std::path::PathBuf;
use std::sync::Mutex;

use rayon::prelude::*;

pub use self::result::{BoundaryResult, BoundaryRow, Cutoff, Regimes};
use super::reading::{
    RulesText, effort_of, misread, read_mu, require_few_digits, unanswered, validate,
};
use super::reply::{Dossier, Notice, Reply};
use super::saving::{Form, Offer, Targets};
use super::threads::{in_parallel, lock, on_deep_stack};
use super::{Error, Monitor, Options, Status, Task};
use crate::certified::Certified;
use crate::checker::format::boundary::{Line, Unknown};
use crate::checker::language::{Atom, Expr, Name, Relation};
use crate::checker::{Effort, Facts, Rejection, Work};
use crate::limits::BOUNDARY_ROWS;
use crate::report::document::text;
use crate::report::refusal;
use crate::search::boundary::steps::{self, NoSteps};
use crate::search::{self, Answer};
use crate::syntax::{self, Span};

/// `ineko boundary`: the thresholds along one parameter, or a table of them.
///
/// ```
/// use ineko::{BoundaryCommand, Monitor, Outcome};
///
/// let reply = BoundaryCommand::new("4", "2").run(&Monitor::default())?;
/// let optimal = reply.result.rows[0].optimal.as_ref().expect("it is decided");
/// assert_eq!(optimal.cuts[0].bracket.lo.to_u64(), Some(2));
/// assert_eq!(optimal.outcomes, [Outcome::Bazza, Outcome::Draw, Outcome::Alice]);
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BoundaryCommand {
    /// Alice's exponent: an exact number, a range `A..B` or a list `3;4;5` for a table, or `_` to
    /// solve for it.
    pub p: String,
    /// Bazza's exponent, likewise.
    pub q: String,
    /// A number or a range, when an exponent is `_`. Without it, λ is solved for.
    pub lambda: Option<String>,
    /// The exact distance between the rows of a range. By default a round number.
    pub step: Option<String>,
    /// Bazza's budget for each turn. By default 1.
    pub mu: String,
    /// How the budgets grow, and who starts. A general game is solved for λ only.
    pub rules: RulesText,
    /// How many digits to give, and how hard to try.
    pub options: Options,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

impl BoundaryCommand {
    /// With the default options. If neither exponent is `_`, it solves for λ.
    pub fn new(p: &str, q: &str) -> Self {
        Self {
            p: p.into(),
            q: q.into(),
            lambda: None,
            step: None,
            mu: "1".into(),
            rules: RulesText::default(),
            options: Options::default(),
            jobs: None,
        }
    }

    /// Answers it. What cannot be settled is undecided in the result, and is no error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<BoundaryResult>, Error> {
        let result = |dossier: &Dossier| BoundaryResult {
            rows: dossier.results().iter().map(result::row).collect(),
        };
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        let (lines, ranged) = self.lines(effort)?;
        let rules = self.rules.read(effort)?;
        if let (Some(rules), Some(lambda)) = (&rules, &self.lambda)
            && lines[0].solve_for != Unknown::Lambda
        {
            return Err(general::not_for_an_exponent([&self.p, &self.q, lambda], &lines[0], rules));
        }
        let rows = lines.len() as u64;
        require_few_digits(&format!("--digits times the {rows} rows"), rows, &self.options)?;
        let offer = match rows {
            1 => Offer::new("boundary"),
            _ => Offer::new("a table of several certificates").without(&[Form::Json]),
        };
        let targets = offer.targets(paths)?;

        let done = Mutex::new(0);
        let answer = |line| {
            monitor.go_on()?;
            let answer = match &rules {
                None => original(line, &self.options),
                Some(rules) => general::answer(line, rules, &self.options),
            };
            if ranged.is_some() {
                let mut done = lock(&done);
                *done += 1;
                monitor.progress(Task::Rows, *done, Some(rows));
            }
            answer.map_err(unanswered(effort))
        };
        // Every row is answered, so that the error is that of the first bad row on any threads.
        let answers: Vec<_> =
            in_parallel(self.jobs, monitor, || lines.par_iter().map(answer).collect())?;
        let answers = answers.into_iter().collect::<Result<_, _>>()?;
        Ok(dossier(answers, ranged, targets))
    }

    fn unknown(&self) -> Result<Unknown, Error> {
        let is_blank = |text: &str| text.trim() == "_";
        let is_lambda_blank = self.lambda.as_deref().is_none_or(is_blank);
        let why = match (is_blank(&self.p), is_blank(&self.q), is_lambda_blank) {
            (true, false, false) => return Ok(Unknown::P),
            (false, true, false) => return Ok(Unknown::Q),
            (false, false, true) => return Ok(Unknown::Lambda),
            (false, false, false) => {
                "with P, Q and --lambda all given, nothing is left to solve for. \
                 Put _ for P or Q, drop --lambda, or use `ineko certify` for the one game"
            }
            (true, true, _) => "only one of P and Q may be _",
            (_, _, true) => "solving for an exponent needs a value of lambda: add --lambda X",
        };
        Err(Error::input(why))
    }

    /// One line for each row, and the parameter that has a range, if one has.
    fn lines(&self, effort: Effort) -> Result<(Vec<Line>, Option<Name>), Error> {
        let solve_for = self.unknown()?;
        let mu = read_mu(&self.mu, effort)?;
        let mut line = Line { solve_for, p: None, q: None, lambda: None, mu };
        let mut ranged = None;
        for (parameter, what, text) in [
            (Unknown::P, "P", Some(&self.p)),
            (Unknown::Q, "Q", Some(&self.q)),
            (Unknown::Lambda, "--lambda", self.lambda.as_ref()),
        ] {
            let Some(text) = text.filter(|_| parameter != solve_for) else { continue };
            let require_positive = |value: &Expr| validate(&[(parameter.name(), value)], effort);
            if text.contains(';') && syntax::range(text).is_err() {
                if ranged.is_some() || self.step.is_some() {
                    let why =
                        "a list gives the rows itself: drop --step and any other list or range";
                    return Err(Error::input(why));
                }
                let values = syntax::list(text).map_err(misread(what))?;
                if values.len() > BOUNDARY_ROWS {
                    let why = format!("{what} lists more than the limit of {BOUNDARY_ROWS} rows");
                    return Err(Error::input(why));
                }
                values.iter().try_for_each(require_positive)?;
                ranged = Some((parameter, values));
                continue;
            }
            match syntax::range(text).map_err(misread(what))? {
                Span::Fixed(value) => {
                    require_positive(&value)?;
                    line = with(&line, parameter, value);
                }
                Span::Range(..) if ranged.is_some() => {
                    let why = "only one parameter may be a range. For two, use `ineko map`";
                    return Err(Error::input(why));
                }
                Span::Range(from, to) => {
                    require_positive(&from)?;
                    require_positive(&to)?;
                    ranged = Some((parameter, self.values(what, &from, &to, effort)?));
                }
            }
        }
        match ranged {
            Some((parameter, values)) => {
                let lines = values.into_iter().map(|value| with(&line, parameter, value));
                Ok((lines.collect(), Some(parameter.name())))
            }
            None if self.step.is_some() => {
                Err(Error::input("--step needs a range, as in `ineko boundary 2..10 2 --step 0.5`"))
            }
            None => Ok((vec![line], None)),
        }
    }

    /// The values that the parameter called `what` takes in its range.
    fn values(
        &self,
        what: &str,
        from: &Expr,
        to: &Expr,
        effort: Effort,
    ) -> Result<Vec<Expr>, Error> {
        let work = Work::new(effort);
        let facts = Facts::standing(&work);
        let step = self.step.as_deref().map(|text| read_step(text, &facts)).transpose()?;
        let range = format!("the range of {what}");
        steps::values(&facts, from, to, step.as_ref()).map_err(|why| match why {
            NoSteps::Reversed => Error::input(format!("{range} is reversed: write {to}..{from}")),
            NoSteps::Empty => {
                Error::input(format!("{range} is empty: its ends are equal. Write {from}"))
            }
            NoSteps::TooMany => Error::input(format!(
                "{range} has more than the limit of {BOUNDARY_ROWS} rows: take a larger --step"
            )),
            NoSteps::Open(failure) => {
                let why = refusal::failure(&failure, effort);
                Error::of(&failure, format!("cannot tell where {range} ends. {why}"))
            }
        })
    }
}

/// The step, once it is shown to be positive.
fn read_step(text: &str, facts: &Facts) -> Result<Expr, Error> {
    let step = syntax::number(text, &[]).map_err(misread("--step"))?;
    if let Err(failure) = facts.require(&Atom::compare(&step, Relation::Greater, 0)) {
        let why = refusal::invalid_value(&failure, facts.work.effort)
            .unwrap_or_else(|| "cannot be shown to be positive".into());
        return Err(Error::input(format!("--step {why}")));
    }
    Ok(step)
}

fn with(line: &Line, parameter: Unknown, value: Expr) -> Line {
    let mut line = line.clone();
    match parameter {
        Unknown::P => line.p = Some(value),
        Unknown::Q => line.q = Some(value),
        Unknown::Lambda => line.lambda = Some(value),
    }
    line
}

/// The certificate for one line of the original game, and the reasons for what it leaves open.
fn original(line: &Line, options: &Options) -> Result<(Certified, Vec<Notice>), Rejection> {
    let Answer { certified, open } = search::boundary::boundary(line, options)?;
    let reason = |why| ("Undecided", refusal::failure(why, options.effort()));
    let mut notices: Vec<_> = open.iter().map(reason).collect();
    notices.dedup();
    Ok((certified, notices))
}

fn dossier(
    answers: Vec<(Certified, Vec<Notice>)>,
    ranged: Option<Name>,
    targets: Targets,
) -> Dossier {
    let (results, open): (Vec<_>, Vec<_>) = answers.into_iter().unzip();
    let first_open = open.into_iter().enumerate().find(|(_, notices)| !notices.is_empty());
    let status = if first_open.is_none() { Status::Decided } else { Status::Undecided };
    let is_table = ranged.is_some();
    let mut dossier = Dossier::of_rows(results, ranged, status, targets);
    match first_open {
        None => {}
        Some((index, notices)) if is_table => {
            dossier.notice(("Undecided", text!("First in row {}. {}", index + 1, &notices[0].1)));
        }
        Some((_, notices)) => notices.into_iter().for_each(|notice| dossier.notice(notice)),
    }
    dossier
}
