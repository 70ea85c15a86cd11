//! Reads the numbers of a query, and refuses those that cannot be used.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Error, Monitor, Options, Status, rounding};
use crate::checker::format::general::Rules;
use crate::checker::format::{Parameters, Value};
use crate::checker::language::{Atom, Expr, Name, Relation, Side};
use crate::checker::{Effort, Facts, Failure, Rejection, Truth, Work, check_size};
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
    /// How the budgets grow, and who starts.
    pub rules: RulesText,
}

/// What makes a game general, as it is typed. The default is the original game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RulesText {
    /// α ≥ 0, where Alice's cap on turn n is λn^α.
    pub alpha: String,
    /// β ≥ 0, where Bazza's cap on turn n is μn^β.
    pub beta: String,
    /// Who has turn 1: `alice` or `bazza`.
    pub first: String,
}

impl Default for RulesText {
    fn default() -> Self {
        Self::new("1", "1", "alice")
    }
}

impl RulesText {
    /// The rules with these values of α and β, and this first player.
    pub fn new(alpha: &str, beta: &str, first: &str) -> Self {
        Self { alpha: alpha.into(), beta: beta.into(), first: first.into() }
    }

    /// The rules, once α and β are shown not to be negative. `None` for the original game.
    pub(crate) fn read(&self, effort: Effort) -> Result<Option<Rules>, Error> {
        if *self == Self::default() {
            return Ok(None);
        }
        let rules = Rules {
            alpha: syntax::number(&self.alpha, &[]).map_err(misread("--alpha"))?,
            beta: syntax::number(&self.beta, &[]).map_err(misread("--beta"))?,
            first: read_first("--first", &self.first)?,
        };
        validate_rules(rules, effort)
    }
}

/// The player whom the argument or cell called `what` names, in any letter case.
pub fn read_first(what: &str, text: &str) -> Result<Side, Error> {
    syntax::side(text).map_err(|why| Error::input(format!("{what} {why}")))
}

/// Fails unless α and β are defined and not negative. `None` if these are the original rules.
pub fn validate_rules(rules: Rules, effort: Effort) -> Result<Option<Rules>, Error> {
    if rules == Rules::original() {
        return Ok(None);
    }
    validate_growth("alpha", &rules.alpha, effort)?;
    validate_growth("beta", &rules.beta, effort)?;
    // If a comparison stays open, the general game is still the one that was asked for.
    let work = Work::new(effort);
    let is_one = |growth: &Expr| {
        Facts::standing(&work).compare(&Atom::compare(growth, Relation::Equal, 1)) == Truth::True
    };
    let is_original = rules.first == Side::Alice && is_one(&rules.alpha) && is_one(&rules.beta);
    Ok(if is_original { None } else { Some(rules) })
}

/// Fails unless this value of α or β, which is called `what`, is defined and not negative.
pub fn validate_growth(what: &str, growth: &Expr, effort: Effort) -> Result<(), Error> {
    let work = Work::new(effort);
    let is_not_negative = Atom::compare(growth, Relation::AtLeast, 0);
    check_size(growth, &work)
        .and_then(|()| Facts::standing(&work).require(&is_not_negative))
        .map_err(|failure| unusable_as("not negative", what, &failure, effort))
}

impl GameText {
    /// The original game, with μ = 1.
    pub fn new(p: &str, q: &str, lambda: &str) -> Self {
        let rules = RulesText::default();
        Self { p: p.into(), q: q.into(), lambda: lambda.into(), mu: "1".into(), rules }
    }

    /// [`Self::read_with_rules`], for a caller that knows only the original game.
    pub(crate) fn read(&self, effort: Effort, monitor: &Monitor) -> Result<Parameters, Error> {
        match self.read_with_rules(effort, monitor)? {
            (game, None) => Ok(game),
            _ => Err(Error::input("this needs the original game: no --alpha, --beta or --first")),
        }
    }

    /// The game, once its numbers are shown to be positive, and its rules if it is general.
    pub(crate) fn read_with_rules(
        &self,
        effort: Effort,
        monitor: &Monitor,
    ) -> Result<(Parameters, Option<Rules>), Error> {
        warn_of_spelling("LAMBDA", &self.lambda, &EXPONENT_NAMES, monitor);
        let game = Parameters {
            p: syntax::number(&self.p, &[]).map_err(misread("P"))?,
            q: syntax::number(&self.q, &[]).map_err(misread("Q"))?,
            lambda: syntax::number(&self.lambda, &EXPONENT_NAMES).map_err(misread("LAMBDA"))?,
            mu: read_mu(&self.mu, effort)?,
        };
        let rules = self.rules.read(effort)?;
        if rules.is_some() && Rules::refuse_phi([&game.lambda]).is_err() {
            return Err(Error::input("in LAMBDA: a general game has no `phi`"));
        }
        validate_game(&game, effort)?;
        // Who starts makes no difference to the thresholds.
        let is_linear = |rules: &Rules| rules.alpha == 1.into() && rules.beta == 1.into();
        if rules.as_ref().is_none_or(is_linear)
            && let Some(hint) = rounding::hint(&game)
        {
            monitor.note(format_args!("note: {hint}"));
        }
        Ok((game, rules))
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
    unusable_as("positive", what, failure, effort)
}

/// The error for a value that was not shown to be defined, and to have this sign.
fn unusable_as(sign: &str, what: &str, failure: &Failure, effort: Effort) -> Error {
    if let Some(why) = refusal::invalid_value(failure, effort) {
        return Error::input(format!("{what} {why}"));
    }
    let why = refusal::failure(failure, effort);
    let cannot_tell = format!("cannot tell whether {what} is defined and {sign}. {why}");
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
