//! The two functions that give a [`Verified`], and what a caller can ask of one.
//!
//! Here the checker alone judges every certificate, also one that the fast path has accepted.

use std::fmt;

use super::one_certificate::{only_certificate, rejected};
use super::reading::{GameText, RulesText, effort_of, unanswered};
use super::reply::plain_text;
use super::saving::json;
use super::threads::{in_parallel, on_deep_stack, on_deep_stack_if_possible};
use super::{Error, Monitor, Options, caveats};
use crate::certified::Certified;
use crate::checker::format::point::PointClaim;
use crate::checker::format::{Certificate, Content, Outcome, Parameters};
use crate::checker::{self, Effort, Verified};
use crate::report;
use crate::search;

/// One game: four positive numbers, kept exactly as written.
#[derive(Clone, Debug)]
pub struct Game(Parameters);

impl Game {
    /// Reads p, q and λ in the syntax of the command line, such as `0.9`, `1/sqrt(2)` or
    /// `L + 1e-30`.
    pub fn new(p: &str, q: &str, lambda: &str) -> Result<Self, Error> {
        Self::with_mu(p, q, lambda, "1")
    }

    /// The same, where Bazza's budget is μn.
    pub fn with_mu(p: &str, q: &str, lambda: &str, mu: &str) -> Result<Self, Error> {
        let text = GameText { mu: mu.into(), ..GameText::new(p, q, lambda) };
        on_deep_stack(|| text.read(Options::default().effort(), &Monitor::default())).map(Self)
    }
}

impl Verified {
    /// The certificate's `kind`, such as `"point"`.
    pub fn kind(&self) -> &'static str {
        self.certificate().kind()
    }

    /// The certificate on one line, labelled with the oldest format that can hold it.
    pub fn to_json(&self) -> String {
        on_deep_stack_if_possible(|| json::compact(self.certificate()))
    }

    /// For a `point` of a general game: its rules, and the outcomes of optimal and of greedy play.
    pub fn general_outcomes(&self) -> Option<(RulesText, Outcome, Outcome)> {
        let Content::GeneralPoint(point) = &self.certificate().content else { return None };
        let (game, claim) = (&point.query, &point.claim);
        let [alpha, beta] = [&game.alpha, &game.beta]
            .map(|growth| on_deep_stack_if_possible(|| growth.to_string()));
        let rules = RulesText::new(&alpha, &beta, game.first.as_str());
        Some((rules, claim.optimal.outcome, claim.greedy.outcome))
    }

    /// Who has a winning strategy. `None` unless the kind is `point` and the game is the original
    /// one.
    pub fn optimal(&self) -> Option<Outcome> {
        point_claim(self).map(|claim| claim.optimal.outcome)
    }

    /// Who wins if both always make their largest legal move. `None` unless the kind is `point` and
    /// the game is the original one.
    pub fn greedy(&self) -> Option<Outcome> {
        point_claim(self).map(|claim| claim.greedy.outcome)
    }
}

fn point_claim(verified: &Verified) -> Option<&PointClaim> {
    match &verified.certificate().content {
        Content::Point(point) => Some(&point.claim),
        _ => None,
    }
}

/// The report that the command line prints.
impl fmt::Display for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = on_deep_stack(|| {
            let certified = Certified::from(self.clone());
            let mut caveats = Vec::new();
            if caveats::has_claims(&certified) {
                caveats = in_parallel(Some(1), &Monitor::default(), || caveats::of(&certified))?;
            }
            Ok(plain_text(&report::of(&certified, &caveats)))
        });
        f.write_str(&text.or(Err(fmt::Error))?)
    }
}

/// Does what `ineko certify` does, and has the checker confirm it. An outcome that cannot be
/// settled is [`Outcome::Undecided`], not an error.
///
/// [`CertifyCommand`](crate::CertifyCommand) gives last turns and brackets as values.
pub fn certify(game: &Game, options: &Options) -> Result<Verified, Error> {
    on_deep_stack(|| {
        let effort = effort_of(options)?;
        let answer = search::point(&game.0, options).map_err(unanswered(effort))?;
        verify(answer.certified.certificate().clone(), effort)
    })
}

/// Does what `ineko check` does, for the text of one certificate of any kind. Of the options it
/// uses `max_bits`.
pub fn check(json: &str, options: &Options) -> Result<Verified, Error> {
    on_deep_stack(|| {
        let effort = effort_of(options)?;
        verify(only_certificate(json)?, effort)
    })
}

fn verify(certificate: Certificate, effort: Effort) -> Result<Verified, Error> {
    checker::check(certificate, effort).map_err(rejected(effort))
}
