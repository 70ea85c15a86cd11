//! The report on a general `point` certificate.

use super::strategy;
use super::wording::{caps, echo, facts, rules};
use crate::checker::Work;
use crate::checker::format::general::{GeneralPoint, GeneralPointClaim};
use crate::checker::format::{Evidence, Outcome};
use crate::report::document::{Report, text};
use crate::report::phrases::ending;

pub fn report(point: &GeneralPoint, evidence: &Evidence, work: &Work) -> Report {
    let (game, GeneralPointClaim { optimal, greedy }) = (&point.query, &point.claim);
    let facts = facts(game, work);
    let mut report =
        Report::new(text!("The inekoalaty game with {}", echo(game, work)), caps(game, &facts));
    report.paragraph("The rules", rules(game.first)).pages_only();
    report.proposition(
        "Optimal play",
        ending(optimal.outcome, &optimal.ends_at),
        strategy::sentences(game, optimal.outcome, evidence, &facts),
    );
    report.proposition("Greedy play", ending(greedy.outcome, &greedy.ends_at), []);
    let outcomes = [optimal.outcome, greedy.outcome];
    if optimal.outcome != greedy.outcome && !outcomes.contains(&Outcome::Undecided) {
        report.notice(
            "Notice",
            "The two outcomes differ. Optimal play is the game; greedy against greedy is only one \
             way to play it.",
        );
    }
    report
}

/// The claim on one line.
pub fn sentence(point: &GeneralPoint) -> String {
    let game = &point.query;
    let mu =
        if game.scaling().is_identity() { String::new() } else { format!(", mu = {}", game.mu) };
    let [optimal, greedy] =
        [&point.claim.optimal, &point.claim.greedy].map(|end| ending(end.outcome, &end.ends_at));
    format!(
        "p = {}, q = {}, lambda = {}{mu}, alpha = {}, beta = {}, first = {}. Optimal play: \
         {optimal} Greedy play: {greedy}",
        game.p, game.q, game.lambda, game.alpha, game.beta, game.first
    )
}
