//! Finds the `boundary` certificate of the general games that differ only in λ.

use super::GeneralAnswer;
use super::point::{GeneralDraft, facts_of, hastily_or_with_care};
use super::profile::{Division, divide};
use crate::checker::format::boundary::Located;
use crate::checker::format::general::{
    GeneralBoundary, GeneralBoundaryClaim, GeneralCut, GeneralGreedy, GeneralLine, GeneralOptimal,
};
use crate::checker::format::{Content, Outcome};
use crate::checker::language::Subject;
use crate::checker::{Rejection, Work};
use crate::search::Options;

/// The threshold of optimal play, and that or the band of greedy play. It fails only if the line
/// itself is not valid.
pub fn boundary(line: &GeneralLine, options: &Options) -> Result<GeneralAnswer, Rejection> {
    hastily_or_with_care(|care| {
        let mut draft = GeneralDraft::default();
        let mut divided = |key: &str, play| -> Result<_, Rejection> {
            let work = Work::new(options.effort());
            let facts = facts_of(&line.setting(), &line.mu, &work)?;
            Ok(match divide(&facts, play, line.scaling(), options, care) {
                Ok(division) => Some(record(&mut draft, key, play, division)),
                Err(why) => {
                    draft.open.push((play, why));
                    None
                }
            })
        };
        let optimal = match divided("optimal", Subject::GeneralOptimal)? {
            Some(([threshold, _], regimes)) => {
                Located::Decided(GeneralOptimal { threshold, regimes })
            }
            None => Located::Undecided,
        };
        let greedy = match divided("greedy", Subject::GeneralGreedy)? {
            Some(([lower, upper], regimes)) => {
                Located::Decided(GeneralGreedy { lower, upper, regimes })
            }
            None => Located::Undecided,
        };
        let claim = GeneralBoundaryClaim { optimal, greedy };
        draft.answer(Content::GeneralBoundary(GeneralBoundary::new(line.clone(), claim)), options)
    })
}

/// Takes the proofs into the draft, and gives the first and the last cut, and the regimes.
fn record(
    draft: &mut GeneralDraft,
    key: &str,
    play: Subject,
    Division { cuts, regimes, shortfall }: Division,
) -> ([GeneralCut; 2], Vec<Outcome>) {
    draft.open.extend(shortfall.map(|why| (play, why)));
    let mut outcomes = Vec::new();
    for (regime, number) in regimes.into_iter().zip(1..) {
        outcomes.push(regime.as_ref().map_or(Outcome::Undecided, |(outcome, _)| *outcome));
        draft.evidence.0.extend(regime.map(|(_, proof)| (format!("{key}.{number}").into(), proof)));
    }
    ([cuts[0].clone(), cuts[cuts.len() - 1].clone()], outcomes)
}
