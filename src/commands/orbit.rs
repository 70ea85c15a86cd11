//! `orbit`: the greedy recurrence step by step, and its fate.

use std::path::PathBuf;

use super::reading::{GAME_NAMES, GameText, effort_of, misread, require_few_digits};
use super::reading::{require_within, unanswered, validate, warn_of_spelling};
use super::reply::{Dossier, Reply};
use super::saving::Offer;
use super::shortfalls::{self, Sought};
use super::threads::unless_cancelled;
use super::values::{DecimalBracket, GameEnd};
use super::{Error, Monitor, Options, Status};
use crate::checker::format::claim::Verdict;
use crate::checker::format::general::GeneralGame;
use crate::checker::format::orbit::OrbitQuery;
use crate::checker::format::{Content, Parameters};
use crate::checker::language::Name;
use crate::report::tally::verdicts;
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
    /// A general game takes no other.
    pub start: String,
    /// Whether the command line has `--start`, whatever its value.
    pub(crate) is_start_given: bool,
    /// How many terms to enclose, or in a general game how many rooms. By default 20.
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
    /// Hold the first terms. A general game has none.
    pub steps: Vec<DecimalBracket>,
    /// Hold the rooms of a general game, from turn 1. The original game has none.
    pub rooms: Vec<DecimalBracket>,
}

impl OrbitCommand {
    /// With the default start, steps and options.
    pub fn new(game: GameText) -> Self {
        let options = Options::default();
        Self {
            game,
            start: DEFAULT_START.into(),
            is_start_given: false,
            steps: DEFAULT_STEPS,
            options,
        }
    }

    /// Answers it. What cannot be settled is undecided in the result, and is no error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<OrbitResult>, Error> {
        unless_cancelled(monitor, || Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        require_within("steps", self.steps, 0..=limits::STEPS)?;
        let Parameters { p, q, lambda, mu } = match self.game.read_with_rules(effort, monitor)? {
            (game, None) => game,
            (game, Some(rules)) => {
                return self.rooms(&GeneralGame::new(game, rules), paths, monitor);
            }
        };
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

    fn rooms(
        &self,
        game: &GeneralGame,
        paths: &[PathBuf],
        monitor: &Monitor,
    ) -> Result<Dossier, Error> {
        if self.is_start_given || self.start != DEFAULT_START {
            return Err(Error::input(
                "--start belongs to the original game's recurrence. The rooms of a general game \
                 are those of greedy play from turn 1: drop --start, or give first moves to \
                 `ineko play --moves`",
            ));
        }
        require_few_digits("--steps times --digits", self.steps.into(), &self.options)?;
        let targets = Offer::new("orbit").targets(paths)?;
        monitor.go_on()?;

        let answer = search::general::orbit(game, self.steps, &self.options)
            .map_err(unanswered(self.options.effort()))?;
        let is_decided = answer.open.is_empty() && verdicts(&answer.certified) == [Verdict::Proved];
        let status = if is_decided { Status::Decided } else { Status::Undecided };
        let mut dossier = Dossier::new(answer.certified, status, targets);
        for notice in shortfalls::notices(&answer.open, Sought::Ending, &self.options) {
            dossier.notice(notice);
        }
        Ok(dossier)
    }
}

fn result(dossier: &Dossier) -> OrbitResult {
    if let Content::GeneralOrbit(orbit) = dossier.content() {
        let claim = &orbit.claim;
        return OrbitResult {
            fate: GameEnd::of(claim.outcome, &claim.ends_at),
            limit: None,
            steps: Vec::new(),
            rooms: claim.rooms.iter().map(DecimalBracket::of).collect(),
        };
    }
    let Content::Orbit(orbit) = dossier.content() else {
        unreachable!("the search was for an orbit")
    };
    let claim = &orbit.claim;
    OrbitResult {
        fate: GameEnd::of(claim.outcome, &claim.ends_at),
        limit: claim.limit_bracket.as_ref().map(DecimalBracket::of),
        steps: claim.steps.iter().map(DecimalBracket::of).collect(),
        rooms: Vec::new(),
    }
}
