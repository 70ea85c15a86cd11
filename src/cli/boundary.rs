//! `ineko boundary`.

use rayon::prelude::*;

use super::arguments::{Accuracy, Mu, misread, unanswered, validate};
use super::output::{Form, Output};
use super::{Fault, Outcome, Status, terminal};
use crate::certificate::boundary::{Line, Unknown};
use crate::exact::{Atom, Expr, Name, Relation};
use crate::kernel::{Effort, Facts, Work};
use crate::limits;
use crate::limits::BOUNDARY_ROWS;
use crate::report::{self, refusal};
use crate::search::boundary::steps::{self, NoSteps};
use crate::search::{self, Answer};
use crate::syntax::{self, Span};

/// The thresholds at which the outcome changes, in λ or in one exponent
#[derive(clap::Args)]
#[command(mut_arg("max_turns", |arg| arg.hide(true)), after_help = "\
Examples:
  ineko boundary 3 2 --digits 50
  ineko boundary _ 2 --lambda 1.2                the p at which each outcome flips
  ineko boundary 2..10 2 --step 0.5 -o table.csv -o table.tex
  ineko boundary 3 2 -o plot.svg")]
pub struct Args {
    /// Alice's exponent: an exact number, a range A..B for a table, or _ to solve for it
    #[arg(allow_hyphen_values = true)]
    p: String,
    /// Bazza's exponent, likewise
    #[arg(allow_hyphen_values = true)]
    q: String,
    /// Alice's budget for each turn, when P or Q is _. A number or a range
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    lambda: Option<String>,
    /// The exact distance between the rows of a range [default: a round number that gives 9 to 20 rows]
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    step: Option<String>,
    #[command(flatten)]
    mu: Mu,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Outcome {
    let options = args.accuracy.options();
    let (lines, ranged) = args.lines(options.effort())?;
    if lines.len() as u64 * u64::from(options.digits) > limits::TOTAL_DIGITS {
        let (rows, most) = (lines.len(), limits::TOTAL_DIGITS);
        return Err(Fault::input(format!("--digits times the {rows} rows is past the limit of {most}")));
    }
    let plan = match lines.len() {
        1 => args.output.plan("boundary", &[], &[])?,
        _ => args.output.plan("a table of several certificates", &[Form::Json], &[])?,
    };
    let bar = ranged.as_ref().map(|_| terminal::progress("rows", Some(lines.len() as u64)));
    let answer = |line| {
        bar.iter().for_each(|bar| bar.inc(1));
        search::boundary::boundary(line, &options).map_err(unanswered(options.effort()))
    };
    let answers: Vec<_> = args.accuracy.resources.in_parallel(|| lines.par_iter().map(answer).collect())?;
    bar.iter().for_each(|bar| bar.finish_and_clear());
    let answers = answers.into_iter().collect::<Result<Vec<Answer>, _>>()?;
    let status = if answers.iter().all(|answer| answer.open.is_empty()) { Status::Decided } else { Status::Undecided };
    let Some(ranged) = ranged else {
        return plan.deliver_answer(&answers[0].verified, &answers[0].open).map(|()| status);
    };
    let (results, open): (Vec<_>, Vec<_>) = answers.into_iter().map(|answer| (answer.verified, answer.open)).unzip();
    let mut table = report::boundary::table(&results, &ranged);
    if let Some((row, failure)) = open.iter().zip(1usize..).find_map(|(open, row)| Some((row, open.first()?))) {
        let reason =
            crate::report::document::text!("First in row {}. {}", row, refusal::failure(failure, options.effort()));
        if args.output.json {
            terminal::warn(format_args!("undecided: {reason}"));
        }
        table.notice("Undecided", reason);
    }
    plan.deliver_all(&results, table).map(|()| status)
}

impl Args {
    fn unknown(&self) -> Result<Unknown, Fault> {
        let refuse = |why: &str| Err(Fault::input(why));
        match (self.p.trim() == "_", self.q.trim() == "_", self.lambda.as_deref().map(str::trim)) {
            (false, false, None | Some("_")) => Ok(Unknown::Lambda),
            (false, false, Some(_)) => refuse(
                "with P, Q and --lambda all given, nothing is left to solve for. \
                 Put _ for P or Q, drop --lambda, or use `ineko certify` for the one game",
            ),
            (true, true, _) => refuse("only one of P and Q may be _"),
            (_, _, None | Some("_")) => refuse("solving for an exponent needs a value of lambda: add --lambda X"),
            (true, ..) => Ok(Unknown::P),
            (false, ..) => Ok(Unknown::Q),
        }
    }

    /// One line for each row, and the parameter that has a range, if one has.
    fn lines(&self, effort: Effort) -> Result<(Vec<Line>, Option<Name>), Fault> {
        let solve_for = self.unknown()?;
        let mut line = Line { solve_for, p: None, q: None, lambda: None, mu: self.mu.read(effort)? };
        let typed = [(Unknown::P, "P", Some(&self.p)), (Unknown::Q, "Q", Some(&self.q))];
        let mut ranged = None;
        for (parameter, what, text) in typed.into_iter().chain([(Unknown::Lambda, "--lambda", self.lambda.as_ref())]) {
            let Some(text) = text.filter(|_| parameter != solve_for) else { continue };
            let positive = |value: &Expr| validate(&[(parameter.name(), value)], effort);
            match syntax::range(text).map_err(misread(what))? {
                Span::Fixed(value) => line = positive(&value).map(|()| with(&line, parameter, value))?,
                Span::Range(..) if ranged.is_some() => {
                    return Err(Fault::input("only one parameter may be a range. For two, use `ineko map`"));
                }
                Span::Range(from, to) => {
                    [&from, &to].into_iter().try_for_each(positive)?;
                    ranged = Some((parameter, self.values(what, &from, &to, effort)?));
                }
            }
        }
        match ranged {
            Some((parameter, values)) => {
                Ok((values.into_iter().map(|value| with(&line, parameter, value)).collect(), Some(parameter.name())))
            }
            None if self.step.is_some() => {
                Err(Fault::input("--step needs a range, as in `ineko boundary 2..10 2 --step 0.5`"))
            }
            None => Ok((vec![line], None)),
        }
    }

    fn values(&self, what: &str, from: &Expr, to: &Expr, effort: Effort) -> Result<Vec<Expr>, Fault> {
        let work = Work::new(effort);
        let facts = Facts::standing(&work);
        let step = self.step.as_ref().map(|step| syntax::number(step, &[]).map_err(misread("--step"))).transpose()?;
        if let Some(Err(failure)) = step.as_ref().map(|step| facts.require(&Atom::compare(step, Relation::Greater, 0)))
        {
            let why =
                refusal::invalid_value(&failure, effort).unwrap_or_else(|| "cannot be shown to be positive".into());
            return Err(Fault::input(format!("--step {why}")));
        }
        steps::values(&facts, from, to, step.as_ref()).map_err(|why| match why {
            NoSteps::Reversed => Fault::input(format!("the range of {what} is reversed: write {to}..{from}")),
            NoSteps::Empty => Fault::input(format!("the range of {what} is empty: its ends are equal. Write {from}")),
            NoSteps::TooMany => Fault::input(format!(
                "the range of {what} has more than the limit of {BOUNDARY_ROWS} rows: take a larger --step"
            )),
            NoSteps::Open(failure) => Fault {
                status: Status::of(&failure),
                message: format!("cannot tell where the range of {what} ends. {}", refusal::failure(&failure, effort)),
            },
        })
    }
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
