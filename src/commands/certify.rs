//! `certify`: who wins one game, on which turn, and where the fixed points lie.

use std::path::{Path, PathBuf};

use super::reading::{GameText, effort_of, unanswered};
use super::reply::{Dossier, Notice, Reply};
use super::saving::{Form, Offer, Targets};
use super::shortfalls::{self, Sought};
use super::threads::unless_cancelled;
use super::values::{DecimalBracket, GameEnd};
use super::{Error, Monitor, Options, Status};
use crate::checker::Rejection;
use crate::checker::format::general::GeneralGame;
use crate::checker::format::point::FixedPoints;
use crate::checker::format::{Content, Ending, Sign};
use crate::report::tally::ending_is_undecided;
use crate::search::{self, Answer};

/// `ineko certify`: all about one game.
///
/// ```
/// use ineko::{CertifyCommand, FixedPointSet, GameText, Monitor, Outcome};
///
/// let reply = CertifyCommand::new(GameText::new("3", "2", "1.2")).run(&Monitor::default())?;
/// assert_eq!(reply.result.optimal.outcome, Outcome::Bazza);
/// assert_eq!(reply.result.optimal.ends_at.to_u64(), Some(13));
/// let FixedPointSet::Roots { s_minus, .. } = &reply.result.fixed_points else { panic!() };
/// assert_eq!(s_minus.lo.to_string(), "0.532306968919");
/// # Ok::<(), ineko::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CertifyCommand {
    /// The game.
    pub game: GameText,
    /// How many digits to give, and how hard to try.
    pub options: Options,
}

/// What `certify` finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CertifyResult {
    /// The game under best play.
    pub optimal: GameEnd,
    /// The game in which both always make their largest legal move.
    pub greedy: GameEnd,
    /// The solutions of φ(s) = 2λ.
    pub fixed_points: FixedPointSet,
}

/// The solutions of φ(s) = 2λ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FixedPointSet {
    /// There is none.
    None,
    /// Every s of the domain is one.
    All,
    /// The least and the greatest, which may be the same.
    #[non_exhaustive]
    Roots {
        /// Holds the least.
        s_minus: DecimalBracket,
        /// Holds the greatest.
        s_plus: DecimalBracket,
    },
    /// The precision did not suffice to tell.
    Undecided,
    /// The game is general, and has no φ.
    Inapplicable,
}

impl CertifyCommand {
    /// With the default options.
    pub fn new(game: GameText) -> Self {
        Self { game, options: Options::default() }
    }

    /// Answers it. What cannot be settled is undecided in the result, and is no error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<CertifyResult>, Error> {
        unless_cancelled(monitor, || Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        let (game, rules) = self.game.read_with_rules(effort, monitor)?;
        let targets = offer(rules.is_some()).targets(paths)?;
        monitor.go_on()?;
        let mut shortfalls = Vec::new();
        let answer = match rules {
            None => search::point(&game, &self.options),
            Some(rules) => general(&GeneralGame::new(game, rules), &self.options, &mut shortfalls),
        };
        Ok(dossier(answer.map_err(unanswered(effort))?, shortfalls, targets))
    }
}

/// Answers a general game. The reasons for what it leaves open go to `shortfalls`.
pub(super) fn general(
    game: &GeneralGame,
    options: &Options,
    shortfalls: &mut Vec<Notice>,
) -> Result<Answer, Rejection> {
    let answer = search::general::point(game, options)?;
    *shortfalls = shortfalls::notices(&answer.open, Sought::Ending, options);
    Ok(Answer { certified: answer.certified, open: Vec::new() })
}

fn offer(is_general: bool) -> Offer {
    if is_general {
        Offer::new("a general game, of which `ineko orbit` draws the rooms,").without(&[Form::Svg])
    } else {
        Offer::new("certify")
    }
}

/// The reply for a game that has been answered elsewhere, perhaps as a row of the file `table`.
pub(super) fn reply(
    answer: Answer,
    shortfalls: Vec<Notice>,
    table: Option<&Path>,
) -> Reply<CertifyResult> {
    let is_general = matches!(answer.certified.certificate().content, Content::GeneralPoint(_));
    let targets = offer(is_general).sparing(table).no_targets();
    Reply::new(dossier(answer, shortfalls, targets), result)
}

fn dossier(answer: Answer, shortfalls: Vec<Notice>, targets: Targets) -> Dossier {
    let status = status(&answer.certified.certificate().content);
    let mut dossier = Dossier::new(answer.certified, status, targets);
    dossier.explain(&answer.open);
    shortfalls.into_iter().for_each(|notice| dossier.notice(notice));
    dossier
}

/// The endings of optimal and of greedy play, in what the search gives for one game.
#[inline]
pub(super) fn endings(content: &Content) -> [&Ending; 2] {
    match content {
        Content::Point(point) => [&point.claim.optimal, &point.claim.greedy],
        Content::GeneralPoint(point) => [&point.claim.optimal, &point.claim.greedy],
        _ => unreachable!("the search was for a point"),
    }
}

/// A last turn that is only bracketed counts as decided.
pub(super) fn status(content: &Content) -> Status {
    let is_open = |ending: &Ending| ending_is_undecided(ending.outcome, &ending.ends_at);
    let mut has_open_part = endings(content).into_iter().any(is_open);
    if let Content::Point(point) = content {
        let claim = &point.claim;
        has_open_part |= [claim.signs.ends, claim.signs.middle].contains(&Sign::Undecided)
            || claim.fixed_points == FixedPoints::Undecided;
    }
    if has_open_part { Status::Undecided } else { Status::Decided }
}

fn result(dossier: &Dossier) -> CertifyResult {
    let content = dossier.content();
    let [optimal, greedy] = endings(content).map(|end| GameEnd::of(end.outcome, &end.ends_at));
    let Content::Point(point) = content else {
        return CertifyResult { optimal, greedy, fixed_points: FixedPointSet::Inapplicable };
    };
    let fixed_points = match &point.claim.fixed_points {
        FixedPoints::None => FixedPointSet::None,
        FixedPoints::All => FixedPointSet::All,
        FixedPoints::Undecided => FixedPointSet::Undecided,
        FixedPoints::Roots(roots) => FixedPointSet::Roots {
            s_minus: DecimalBracket::of(&roots.s_minus),
            s_plus: DecimalBracket::of(&roots.s_plus),
        },
    };
    CertifyResult { optimal, greedy, fixed_points }
}
