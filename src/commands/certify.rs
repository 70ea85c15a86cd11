//! `certify`: who wins one game, on which turn, and where the fixed points lie.

use std::path::{Path, PathBuf};

use super::reading::{GameText, effort_of, unanswered};
use super::reply::{Dossier, Reply};
use super::saving::{Offer, Targets};
use super::threads::on_deep_stack;
use super::values::{DecimalBracket, GameEnd};
use super::{Error, Monitor, Options, Status};
use crate::checker::format::point::{FixedPoints, PointClaim};
use crate::checker::format::{Content, Ending, EndsAt, Outcome, Sign};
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
}

impl CertifyCommand {
    /// With the default options.
    pub fn new(game: GameText) -> Self {
        Self { game, options: Options::default() }
    }

    /// Answers it. What cannot be settled is undecided in the result, and is no error.
    pub fn run(&self, monitor: &Monitor) -> Result<Reply<CertifyResult>, Error> {
        on_deep_stack(|| Ok(Reply::new(self.answer(&[], monitor)?, result)))
    }

    pub(crate) fn answer(&self, paths: &[PathBuf], monitor: &Monitor) -> Result<Dossier, Error> {
        let effort = effort_of(&self.options)?;
        let game = self.game.read(effort, monitor)?;
        let targets = offer().targets(paths)?;
        monitor.go_on()?;
        let answer = search::point(&game, &self.options).map_err(unanswered(effort))?;
        Ok(dossier(answer, targets))
    }
}

fn offer() -> Offer {
    Offer::new("certify")
}

/// The reply for a game that has been answered elsewhere, perhaps as a row of the file `table`.
pub(super) fn reply(answer: Answer, table: Option<&Path>) -> Reply<CertifyResult> {
    Reply::new(dossier(answer, offer().sparing(table).no_targets()), result)
}

fn dossier(answer: Answer, targets: Targets) -> Dossier {
    let status = status(claim(&answer.certified.certificate().content));
    let mut dossier = Dossier::new(answer.certified, status, targets);
    dossier.explain(&answer.open);
    dossier
}

/// The claim in what [`search::point`] gives.
pub(super) fn claim(content: &Content) -> &PointClaim {
    let Content::Point(point) = content else { unreachable!("the search was for a point") };
    &point.claim
}

/// A last turn that is only bracketed counts as decided.
pub(super) fn status(claim: &PointClaim) -> Status {
    let is_open = |ending: &Ending| {
        ending.outcome == Outcome::Undecided || ending.ends_at == EndsAt::Undecided
    };
    let has_open_part = is_open(&claim.optimal)
        || is_open(&claim.greedy)
        || [claim.signs.ends, claim.signs.middle].contains(&Sign::Undecided)
        || claim.fixed_points == FixedPoints::Undecided;
    if has_open_part { Status::Undecided } else { Status::Decided }
}

fn result(dossier: &Dossier) -> CertifyResult {
    let claim = claim(dossier.content());
    CertifyResult {
        optimal: GameEnd::of(claim.optimal.outcome, &claim.optimal.ends_at),
        greedy: GameEnd::of(claim.greedy.outcome, &claim.greedy.ends_at),
        fixed_points: match &claim.fixed_points {
            FixedPoints::None => FixedPointSet::None,
            FixedPoints::All => FixedPointSet::All,
            FixedPoints::Undecided => FixedPointSet::Undecided,
            FixedPoints::Roots(roots) => FixedPointSet::Roots {
                s_minus: DecimalBracket::of(&roots.s_minus),
                s_plus: DecimalBracket::of(&roots.s_plus),
            },
        },
    }
}
