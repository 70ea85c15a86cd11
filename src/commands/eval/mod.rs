//! `eval`: a bracket of any expression of the claim language.

mod query;
mod reasons;

use std::path::PathBuf;

use super::reading::effort_of;
use super::reply::{Dossier, Reply};
use super::saving::{Form, Offer};
use super::threads::{in_parallel, on_deep_stack};
use super::values::DecimalBracket;
use super::{Error, Monitor, Options, Status, caveats};
use crate::checker::format::Content;
use crate::checker::format::claim::Verdict;
use crate::search::claim::value::{Evaluated, value};

/// `ineko eval`: a bracket of one expression, and its exact value if that is found to be rational.
///
/// ```
/// use ineko::{EvalCommand, Monitor};
///
/// let mut command = EvalCommand::new("L^2/3");
/// command.p = Some("3".into());
/// command.q = Some("2".into());
/// let found = command.run(&Monitor::default())?.result;
/// assert_eq!(found.value.lo.to_string(), "0.666666666666");
/// assert_eq!(found.exact.as_deref(), Some("2/3"));
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EvalCommand {
    /// Whatever may stand on one side of a comparison in a claim, with no free variable.
    pub expression: String,
    /// Alice's exponent. Like the other parameters, it may be left out if the expression does not
    /// depend on it.
    pub p: Option<String>,
    /// Bazza's exponent.
    pub q: Option<String>,
    /// Alice's budget for each turn. It may use `p`, `q`, `r` and `L`.
    pub lambda: Option<String>,
    /// Bazza's budget for each turn. Without it the game has μ = 1, and `mu` cannot be used.
    pub mu: Option<String>,
    /// Each `NAME = EXPR` or `NAME(x, y) = EXPR`. They are written out first.
    pub define: Vec<String>,
    /// How many digits to give, and how hard to try.
    pub options: Options,
    /// Threads. By default all cores. The result does not depend on it.
    pub jobs: Option<u16>,
}

/// What `eval` finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EvalResult {
    /// Holds the value. If it has fewer digits than were asked for, the status is undecided.
    pub value: DecimalBracket,
    /// The value as a fraction in lowest terms, such as `-2/3`, `13` or `1/1e30`, if it is shown to
    /// be one.
    pub exact: Option<String>,
}

impl EvalCommand {
    /// With no parameters, and the default options.
    pub fn new(expression: &str) -> Self {
        Self {
            expression: expression.into(),
            p: None,
            q: None,
            lambda: None,
            mu: None,
            define: Vec::new(),
            options: Options::default(),
            jobs: None,
        }
    }

    /// Answers it. An expression that is undefined is [`Error::BadInput`], and one that may be so
    /// is [`Error::Undecided`].
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<EvalResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        let (query, typed) = query::read(self, effort, monitor)?;
        let caveats = caveats::of_typed(&typed, Verdict::Proved, &[]);
        let targets = Offer::new("eval").without(&[Form::Svg]).targets(paths)?;

        let found = in_parallel(self.jobs, monitor, || value(&query, &self.options))?;
        let Evaluated { certified, shortfall } = found.map_err(|why| {
            // How the text was read may be the very reason.
            for warning in &caveats.warnings {
                monitor.note(format_args!("warning: in EXPR: {warning}"));
            }
            reasons::no_value(&query, why, effort)
        })?;
        let status = if shortfall.is_some() { Status::Undecided } else { Status::Decided };
        let mut dossier = Dossier::new(certified, status, targets);
        for notice in caveats.notices() {
            dossier.aside(&notice);
        }
        dossier.caveats.push(caveats);
        if let Some(shortfall) = shortfall {
            dossier.notice(("Undecided", reasons::too_wide(shortfall, self.options.digits)));
        }
        Ok(dossier)
    }
}

fn result(dossier: &Dossier) -> EvalResult {
    let Content::Value(evaluation) = dossier.content() else {
        unreachable!("the search was for a value")
    };
    let claim = &evaluation.claim;
    EvalResult {
        value: DecimalBracket::of(&claim.value),
        exact: claim.exact.as_ref().map(ToString::to_string),
    }
}
