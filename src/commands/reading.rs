//! Reads the numbers of a query, and refuses those that cannot be used.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Error, Monitor, Options, Status};
use crate::checker::format::{Parameters, Value};
use crate::checker::language::{Expr, Name};
use crate::checker::{Effort, Facts, Failure, Rejection, Work, check_size};
use crate::limits;
use crate::report::document::Text;
use crate::report::refusal;
use crate::search::check_mu;
use crate::syntax::{self, SyntaxError};

/// The names that LAMBDA may mention.
pub const EXPONENT_NAMES: [Name; 4] = [Name::P, Name::Q, Name::R, Name::L];
/// The names that a move may mention.
pub const GAME_NAMES: [Name; 5] = [Name::P, Name::Q, Name::R, Name::L, Name::Lambda];

/// The numbers of one game as they are typed, such as `0.9`, `1/sqrt(2)` or `L + 1e-30`.
///
/// A command reads them when it runs, at the precision that its options allow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameText {
    /// Alice's exponent.
    pub p: String,
    /// Bazza's exponent.
    pub q: String,
    /// Alice's budget for each turn. It may use `p`, `q`, `r` and `L`.
    pub lambda: String,
    /// Bazza's budget for each turn. Results are in the scale that it sets.
    pub mu: String,
}

impl GameText {
    /// The game with μ = 1.
    pub fn new(p: &str, q: &str, lambda: &str) -> Self {
        Self { p: p.into(), q: q.into(), lambda: lambda.into(), mu: "1".into() }
    }

    /// The game, once its numbers are shown to be positive.
    pub(crate) fn read(&self, effort: Effort, monitor: &Monitor) -> Result<Parameters, Error> {
        warn_of_spelling("LAMBDA", &self.lambda, &EXPONENT_NAMES, monitor);
        let game = Parameters {
            p: syntax::number(&self.p, &[]).map_err(misread("P"))?,
            q: syntax::number(&self.q, &[]).map_err(misread("Q"))?,
            lambda: syntax::number(&self.lambda, &EXPONENT_NAMES).map_err(misread("LAMBDA"))?,
            mu: read_mu(&self.mu, effort)?,
        };
        validate_game(&game, effort)?;
        Ok(game)
    }
}

/// An error in the argument called `what`, pointing at the place.
pub fn misread(what: &str) -> impl Fn(SyntaxError) -> Error {
    move |error| Error::input(format!("in {what}: {}", error.pointed()))
}

/// Says so if the argument called `what` may have been meant otherwise than it is read.
pub fn warn_of_spelling(what: &str, text: &str, allowed: &[Name], monitor: &Monitor) {
    for warning in syntax::number_warnings(text, allowed) {
        monitor.note(format_args!("warning: in {what}: {warning}"));
    }
}

/// μ, once it is shown to be positive.
pub fn read_mu(text: &str, effort: Effort) -> Result<Expr, Error> {
    let mu = syntax::number(text, &[]).map_err(misread("--mu"))?;
    check_mu(&mu, &Work::new(effort)).map_err(|failure| unusable("mu", &failure, effort))?;
    Ok(mu)
}

/// [`validate`] for p, q and λ.
pub fn validate_game(game: &Parameters, effort: Effort) -> Result<(), Error> {
    validate(&[(Name::P, &game.p), (Name::Q, &game.q), (Name::Lambda, &game.lambda)], effort)
}

/// Fails with a message that names the first of these values that is undefined or out of range.
pub fn validate(values: &[(Name, &Expr)], effort: Effort) -> Result<(), Error> {
    let work = Work::new(effort);
    let mut facts = Facts::standing(&work);
    for (name, value) in values {
        let what = if *name == Name::Start { "the start".into() } else { name.to_string() };
        check_size(value, &work)
            .and_then(|()| facts.bind(name, &Value::Exactly(Expr::clone(value))))
            .map_err(|failure| unusable(&what, &failure, effort))?;
    }
    Ok(())
}

fn unusable(what: &str, failure: &Failure, effort: Effort) -> Error {
    if let Some(why) = refusal::invalid_value(failure, effort) {
        return Error::input(format!("{what} {why}"));
    }
    let why = refusal::failure(failure, effort);
    let cannot_tell = format!("cannot tell whether {what} is defined and positive. {why}");
    match failure {
        Failure::Limit(..) => Error::input(format!("cannot use {what}. {why}")),
        Failure::Open(..) => Error::Undecided(cannot_tell),
        _ => Error::BadInput(cannot_tell),
    }
}

/// The error for a search that gave no certificate at all.
pub fn unanswered(effort: Effort) -> impl Fn(Rejection) -> Error {
    move |rejection| {
        let message = || {
            let reasons = Text::join(refusal::rejection(&rejection, effort), " ");
            format!("nothing could be certified. {reasons}")
        };
        match (&rejection.failure, Status::of(&rejection.failure)) {
            (Failure::Malformed(why), Status::BadInput) => Error::input(why.to_string()),
            (_, Status::BadInput) => Error::BadInput(message()),
            // That the checker refuses a guess of the search refutes nothing.
            _ => Error::Undecided(message()),
        }
    }
}

/// The effort that the options allow, unless one of them is past its limit.
pub fn effort_of(options: &Options) -> Result<Effort, Error> {
    let bits = limits::LEAST_BITS..=limits::BITS;
    let is_within = (1..=limits::DIGITS).contains(&options.digits)
        && options.max_bits.is_none_or(|max_bits| bits.contains(&max_bits))
        && options.max_turns <= limits::TURNS;
    if !is_within {
        return Err(Error::input(format!("these options are past a limit: {options:?}")));
    }
    Ok(options.effort())
}

/// Fails unless the field called `what` is in its range.
pub fn require_within<T: PartialOrd + Display>(
    what: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if !range.contains(&value) {
        let (least, most) = range.into_inner();
        return Err(Error::input(format!("{what} is {value}, not from {least} to {most}")));
    }
    Ok(())
}

/// Fails if so many brackets have too many digits in all. `product` names the two factors.
pub fn require_few_digits(product: &str, brackets: u64, options: &Options) -> Result<(), Error> {
    let most = limits::TOTAL_DIGITS;
    if brackets * u64::from(options.digits) > most {
        return Err(Error::input(format!("{product} is past the limit of {most}")));
    }
    Ok(())
}
