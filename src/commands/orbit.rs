//! `orbit`: the greedy recurrence step by step, and its fate.

use std::path::PathBuf;

use super::reading::{GAME_NAMES, GameText, effort_of, misread, require_few_digits};
use super::reading::{require_within, unanswered, validate, warn_of_spelling};
use super::reply::{Dossier, Reply};
use super::saving::Offer;
use super::threads::on_deep_stack;
use super::values::{DecimalBracket, GameEnd};
use super::{Error, Monitor, Options, Status};
use crate::checker::format::orbit::OrbitQuery;
use crate::checker::format::{Content, Parameters};
use crate::checker::language::Name;
use crate::{limits, search, syntax};

/// Alice's greedy first move.
pub const DEFAULT_START: &str = "lambda^(1/p)";
pub const DEFAULT_STEPS: u32 = 20;

/// `ineko orbit`: the greedy recurrence from one start.
///
/// ```
/// use ineko::{GameText, Monitor, OrbitCommand, Outcome};
///
/// let mut command = OrbitCommand::new(GameText::new("1", "2", "0.9"));
/// command.steps = 5;
/// let orbit = command.run(&Monitor::default())?.result;
/// assert_eq!(orbit.fate.outcome, Outcome::Draw);
/// assert_eq!(orbit.steps.len(), 5);
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OrbitCommand {
    /// The game.
    pub game: GameText,
    /// The first term. It may use `p`, `q`, `r`, `L` and `lambda`. By default, Alice's greedy move.
    pub start: String,
    /// How many terms to enclose. By default 20.
    pub steps: u32,
    /// How many digits to give, and how hard to try.
    pub options: Options,
}

/// What `orbit` finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OrbitResult {
    /// How the recurrence ends.
    pub fate: GameEnd,
    /// Holds what the terms tend to, if that is certified.
    pub limit: Option<DecimalBracket>,
    /// Hold the first terms.
    pub steps: Vec<DecimalBracket>,
}

impl OrbitCommand {
    /// With the default start, steps and options.
    pub fn new(game: GameText) -> Self {
        let options = Options::default();
        Self { game, start: DEFAULT_START.into(), steps: DEFAULT_STEPS, options }
    }

    /// Answers it. What cannot be settled is undecided in the result, and is no error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<OrbitResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        require_within("steps", self.steps, 0..=limits::STEPS)?;
        let Parameters { p, q, lambda, mu } = self.game.read(effort, monitor)?;
        warn_of_spelling("--start", &self.start, &GAME_NAMES, monitor);
        let start = syntax::number(&self.start, &GAME_NAMES).map_err(misread("--start"))?;
        let values = [(Name::P, &p), (Name::Q, &q), (Name::Lambda, &lambda), (Name::Start, &start)];
        validate(&values, effort)?;
        require_few_digits("--steps times --digits", self.steps.into(), &self.options)?;
        let targets = Offer::new("orbit").targets(paths)?;
        monitor.go_on()?;

        let query = OrbitQuery { p, q, lambda, mu, start };
        let answer =
            search::orbit(&query, self.steps, &self.options).map_err(unanswered(effort))?;
        let status = if answer.open.is_empty() { Status::Decided } else { Status::Undecided };
        let mut dossier = Dossier::new(answer.certified, status, targets);
        dossier.explain(&answer.open);
        Ok(dossier)
    }
}

fn result(dossier: &Dossier) -> OrbitResult {
    let Content::Orbit(orbit) = dossier.content() else {
        unreachable!("the search was for an orbit")
    };
    let claim = &orbit.claim;
    OrbitResult {
        fate: GameEnd::of(claim.outcome, &claim.ends_at),
        limit: claim.limit_bracket.as_ref().map(DecimalBracket::of),
        steps: claim.steps.iter().map(DecimalBracket::of).collect(),
    }
}
