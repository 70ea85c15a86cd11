//! What the library offers to other programs. All of it is a promise, so it is small.

use std::fmt;

use crate::certificate::{self, Content, Documents, Ending, Entry, point::PointClaim};
use crate::cli::{self, Fault, Status};
use crate::kernel::{self, Effort, Tiers};
use crate::report::document::{Styling, terminal};
use crate::search::{self, Options};
use crate::{limits, report};

/// One game: four positive numbers, kept exactly as written.
#[derive(Clone, Debug)]
pub struct Game(certificate::Game);

impl Game {
    /// Reads p, q and λ in the syntax of the command line, such as `0.9`, `1/sqrt(2)` or `L + 1e-30`.
    pub fn new(p: &str, q: &str, lambda: &str) -> Result<Self, Error> {
        Self::with_mu(p, q, lambda, "1")
    }

    /// The same, where Bazza's budget is μn.
    pub fn with_mu(p: &str, q: &str, lambda: &str, mu: &str) -> Result<Self, Error> {
        guarded(|| cli::read_game([p, q, lambda, mu], Options::default().effort())).map(Self)
    }
}

/// Who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Bazza is left with no move.
    Alice,
    /// Alice is left with no move.
    Bazza,
    /// Play never ends.
    Draw,
    /// The precision did not suffice to tell.
    Undecided,
}

impl Outcome {
    fn of(ending: &Ending) -> Self {
        match ending.outcome {
            certificate::Outcome::Alice => Self::Alice,
            certificate::Outcome::Bazza => Self::Bazza,
            certificate::Outcome::Draw => Self::Draw,
            certificate::Outcome::Undecided => Self::Undecided,
        }
    }
}

/// A certificate that the kernel has checked. It displays as the report that the command line prints.
#[derive(Clone, Debug)]
pub struct Verified(kernel::Verified);

impl Verified {
    /// The certificate's `kind`, such as `"point"`.
    pub fn kind(&self) -> &'static str {
        self.0.certificate().kind()
    }

    /// The certificate in the format `ineko/1`, on one line. Last turns and brackets are read from this.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self.0.certificate()).expect("a certificate is plain data")
    }

    /// Who has a winning strategy. `None` unless the kind is `point`.
    pub fn optimal(&self) -> Option<Outcome> {
        self.point().map(|claim| Outcome::of(&claim.optimal))
    }

    /// Who wins if both always make their largest legal move. `None` unless the kind is `point`.
    pub fn greedy(&self) -> Option<Outcome> {
        self.point().map(|claim| Outcome::of(&claim.greedy))
    }

    fn point(&self) -> Option<&PointClaim> {
        if let Content::Point(point) = &self.0.certificate().content { Some(&point.claim) } else { None }
    }
}

impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&guarded(|| Ok(terminal(&report::of(&self.0), 100, Styling::Plain))).or(Err(fmt::Error))?)
    }
}

/// Why there is no checked certificate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input cannot be read, or is past a limit.
    #[error("{0}")]
    BadInput(String),
    /// The certificate asserts something that is false, or that its evidence does not show.
    #[error("{0}")]
    Invalid(String),
    /// A comparison stays open at the highest precision.
    #[error("{0}")]
    Undecided(String),
}

/// Runs `work` on a stack deep enough for any input within the limits.
fn guarded<T: Send>(work: impl FnOnce() -> Result<T, Fault> + Send) -> Result<T, Error> {
    cli::on_deep_stack(work).map_err(|Fault { status, message }| match status {
        Status::Refuted => Error::Invalid(message),
        Status::Undecided => Error::Undecided(message),
        Status::Decided | Status::BadInput => Error::BadInput(message),
    })
}

fn within_limits(options: &Options) -> Result<(), Fault> {
    let fine = (1..=limits::DIGITS).contains(&options.digits)
        && options.max_bits.is_none_or(|bits| (limits::LEAST_BITS..=limits::BITS).contains(&bits))
        && options.max_turns <= limits::TURNS;
    fine.then_some(()).ok_or_else(|| Fault::input(format!("these options are past a limit: {options:?}")))
}

/// Does what `ineko certify` does. An outcome that cannot be settled is [`Outcome::Undecided`], not an error.
pub fn certify(game: &Game, options: &Options) -> Result<Verified, Error> {
    guarded(|| {
        within_limits(options)?;
        let answer = search::point(&game.0, options).map_err(cli::unanswered(options.effort()))?;
        Ok(Verified(answer.verified))
    })
}

/// Does what `ineko check` does, for the text of one certificate of any kind. Of the options it uses `max_bits`.
pub fn check(json: &str, options: &Options) -> Result<Verified, Error> {
    guarded(|| {
        within_limits(options)?;
        let read = || {
            let mut documents = Documents::new(json.as_bytes())?;
            match (documents.next_document()?, documents.next_document()?) {
                (Some(document), None) => document.read().map(Some),
                _ => Ok(None),
            }
        };
        let Some(Entry::Certificate(certificate)) = read().map_err(|error| Fault::input(cli::unreadable(&error)))?
        else {
            return Err(Fault::input("expected exactly one certificate"));
        };
        let effort = Effort { tiers: Tiers::MpfrOnly, ..options.effort() };
        kernel::check(certificate, effort).map(Verified).map_err(|rejection| Fault {
            status: Status::of(&rejection.failure),
            message: report::document::Text::join(report::refusal::rejection(&rejection, effort), " ").to_string(),
        })
    })
}
