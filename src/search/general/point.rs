//! Finds the `point` certificate of a general game.

use super::GeneralAnswer;
use super::ending::{Found, find_ending};
use super::scout::{Care, Shortfall};
use crate::checker::format::general::{GeneralGame, GeneralPoint, GeneralPointClaim, Rules};
use crate::checker::format::{Certificate, Content, Ending, Evidence, Proof, Value};
use crate::checker::language::{Expr, Name, Subject};
use crate::checker::{self, Facts, Rejection, Work};
use crate::fast;
use crate::search::{Options, check_mu};

/// Both endings of one game. It fails only if the game itself is not valid.
pub fn point(game: &GeneralGame, options: &Options) -> Result<GeneralAnswer, Rejection> {
    hastily_or_with_care(|care| {
        let work = Work::new(options.effort());
        let facts = facts_of(&game.setting(), &game.mu, &work)?;
        let mut draft = GeneralDraft::default();
        let mut ending = |label, play| {
            draft.note(label, play, find_ending(&facts, play, game.scaling(), options, care))
        };
        let optimal = ending("optimal", Subject::GeneralOptimal);
        let greedy = ending("greedy", Subject::GeneralGreedy);
        let claim = GeneralPointClaim { optimal, greedy };
        draft.answer(Content::GeneralPoint(GeneralPoint::new(game.clone(), claim)), options)
    })
}

/// The facts of a setting, if it is that of a game.
pub(super) fn facts_of<'w>(
    setting: &[(Name, Value)],
    mu: &Expr,
    work: &'w Work,
) -> Result<Facts<'w>, Rejection> {
    check_mu(mu, work)?;
    let facts = Facts::of_setting(setting, work)?;
    checker::discharge(&facts, &Rules::obligation(), &Proof::Compare)?;
    Ok(facts)
}

/// Runs a search without care, and again with it unless that has gone as far as care would.
pub(super) fn hastily_or_with_care(
    search: impl Fn(Care) -> Result<GeneralAnswer, Rejection>,
) -> Result<GeneralAnswer, Rejection> {
    let is_refused = |(_, why): &(Subject, Shortfall)| matches!(why, Shortfall::Refused(_));
    match search(Care::Hasty) {
        Ok(answer) if !answer.open.iter().any(is_refused) => Ok(answer),
        _ => search(Care::Checked),
    }
}

/// The evidence and the open questions so far.
#[derive(Default)]
pub(super) struct GeneralDraft {
    pub evidence: Evidence,
    pub open: Vec<(Subject, Shortfall)>,
}

impl GeneralDraft {
    pub fn note(
        &mut self,
        label: &'static str,
        play: Subject,
        Found { ending, proof, shortfall }: Found,
    ) -> Ending {
        self.evidence.0.extend(proof.map(|proof| (label.into(), proof)));
        self.open.extend(shortfall.map(|why| (play, why)));
        ending
    }

    pub fn answer(self, content: Content, options: &Options) -> Result<GeneralAnswer, Rejection> {
        let certificate = Certificate::new(content, self.evidence);
        let certified = fast::accept(certificate, options.effort())?.into();
        Ok(GeneralAnswer { certified, open: self.open })
    }
}
