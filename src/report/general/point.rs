//! The report on a general `point` certificate.

use super::strategy;
use super::wording::{caps, echo, facts, rules, setting};
use crate::checker::Work;
use crate::checker::format::general::{GeneralPoint, GeneralPointClaim};
use crate::checker::format::{Evidence, Outcome};
use crate::report::document::{Enunciation, Report, text};
use crate::report::findings;
use crate::report::phrases::{OUTCOMES_DIFFER, ending};

pub fn report(point: &GeneralPoint, evidence: &Evidence, work: &Work) -> Report {
    let (game, GeneralPointClaim { optimal, greedy }) = (&point.query, &point.claim);
    let facts = facts(game, work);
    let mut report =
        Report::new(text!("The inekoalaty game with {}", echo(game, work)), caps(game, &facts));
    report.paragraph("The rules", rules(game.first)).pages_only();
    let strategy = strategy::sentences(game, optimal.outcome, evidence, &facts);
    report.proposition("Optimal play", ending(optimal.outcome, &optimal.ends_at), strategy.clone());
    report.proposition("Greedy play", ending(greedy.outcome, &greedy.ends_at), []);
    let outcomes = [optimal.outcome, greedy.outcome];
    if optimal.outcome != greedy.outcome && !outcomes.contains(&Outcome::Undecided) {
        report.notice("Notice", OUTCOMES_DIFFER);
    }
    let ends = findings::UNDER.into_iter().zip([optimal, greedy]);
    let found = ends.map(|(under, end)| findings::outcome(under, end.outcome, &end.ends_at));
    let has_threshold = strategy.iter().any(|sentence| sentence.has_name("L"));
    let enunciation =
        Enunciation::of_findings(setting(game, work), found.zip([strategy, Vec::new()]));
    let preface = if has_threshold {
        text!("Put $r = p/q$ and $L = 2^(r - 1)$.")
    } else {
        Default::default()
    };
    report.state(enunciation.notation(findings::notation([&game.lambda])).preface(preface));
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
