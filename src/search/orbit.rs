//! Finds the `orbit` certificate of a start.

use rug::Float;

use super::last_turn::{Formula, by_formula, by_playing};
use super::point::ending;
use super::{Answer, Draft, Options, check_mu, have, roots};
use crate::checker::format::orbit::{Orbit, OrbitClaim, OrbitQuery};
use crate::checker::format::{Bracket, Content, EndsAt, Limit, Outcome, Proof, Sign, stated};
use crate::checker::game::Recurrence;
use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::{Name, Parity};
use crate::checker::{Facts, Rejection, Work};
use crate::digits;

const FATES: [(&str, (Outcome, Option<Limit>)); 8] = [
    ("orbit_overshoots", (Outcome::Alice, None)),
    ("orbit_rests", (Outcome::Draw, Some(Limit::Start))),
    ("orbit_escapes_up", (Outcome::Alice, None)),
    ("orbit_escapes_down", (Outcome::Bazza, None)),
    ("orbit_rises_to_plus", (Outcome::Draw, Some(Limit::SPlus))),
    ("orbit_rises_to_minus", (Outcome::Draw, Some(Limit::SMinus))),
    ("orbit_falls_to_minus", (Outcome::Draw, Some(Limit::SMinus))),
    ("orbit_falls_to_plus", (Outcome::Draw, Some(Limit::SPlus))),
];

/// The fate of the recurrence from one start, and its first `steps` terms.
pub fn orbit(query: &OrbitQuery, steps: u32, options: &Options) -> Result<Answer, Rejection> {
    let (game, work) = (query.game(), Work::new(options.effort()));
    check_mu(&game.mu, &work)?;
    let mut draft = Draft::new(Facts::of_setting(&query.setting(), &work)?, &game, options);
    let claim = claim(&mut draft, steps);
    draft.settle(claim, |claim| Content::Orbit(Orbit::new(query.clone(), claim)), withdraw)
}

fn claim(draft: &mut Draft, steps: u32) -> OrbitClaim {
    let fate = draft.first_that_applies(&FATES);
    let (outcome, limit) = fate.as_ref().map_or((Outcome::Undecided, None), |fate| fate.1);
    let mut by_iterating = Proof::Iterate { cuts: Vec::new() };
    if let Some((proof, _)) = &fate {
        draft.record("fate", proof.clone());
        if outcome == Outcome::Draw {
            draft.record("limit", proof.clone());
            // Budgets may shrink past any precision, and then only the theorem shows that play goes
            // on.
            let endless = &stated!("orbit.fate = draw").conclusion;
            by_iterating = have(endless, proof.clone(), by_iterating);
            draft.facts.extend(endless.iter().cloned());
        }
    }
    let overshoots = fate.is_some_and(|fate| fate.0 == Proof::cite("orbit_overshoots"));
    let ends_at = ending(outcome, || match overshoots {
        false if draft.sign(Name::P, Name::Q) == Sign::Zero => {
            by_formula(draft, "end", stated!("lo <= orbit.end <= hi"), &level_formula(outcome))
        }
        _ => by_playing(draft, "end", |facts| Recurrence::orbit(facts)),
    })
    .ends_at;
    let limit_bracket = limit.and_then(|limit| limit_bracket(draft, limit));
    let moves = match &ends_at {
        EndsAt::Between(turns) => turns.lo.to_u64().map_or(u64::MAX, |turn| turn / 2),
        _ => u64::MAX,
    };
    let steps = terms(draft, moves.min(steps.into()) as usize);
    draft.record("steps", by_iterating);
    OrbitClaim { outcome, ends_at, limit, limit_bracket, steps }
}

/// At p = q the budget moves by the same amount each round.
fn level_formula(outcome: Outcome) -> Formula {
    let (theorem, parity, threshold) = match outcome {
        Outcome::Alice => ("orbit_level_up", Parity::Even, "2 + (2 - orbit.start^p)/(lambda - 1)"),
        _ => ("orbit_level_down", Parity::Odd, "1 + orbit.start^p/(1 - lambda)"),
    };
    Formula { theorem, parity, threshold }
}

fn start(draft: &Draft) -> Option<Bracket> {
    let start = draft.game.scaling().move_factor() * Name::Start;
    digits::enclose(&draft.facts, &start, draft.options.digits)
}

fn limit_bracket(draft: &mut Draft, limit: Limit) -> Option<Bracket> {
    let (bracket, proof) = if limit == Limit::Start {
        (start(draft)?, Proof::Compare)
    } else {
        let regime = draft.regime();
        let [s_minus, s_plus] = roots::brackets(draft, regime)?;
        let (bracket, theorem) = if limit == Limit::SMinus { s_minus } else { s_plus };
        (bracket, Proof::cite(theorem))
    };
    draft.record("limit.bracket", proof);
    Some(bracket)
}

/// Brackets of the first `count` terms, or of as many as the precision gives to the digits asked
/// for.
fn terms(draft: &mut Draft, count: usize) -> Vec<Bracket> {
    let digits = draft.options.digits;
    let units = 4_000_000 + 8 * count as u64 * Work::price(digits::bits_for(digits) + 128);
    let work = Work::limited(draft.options.effort(), units.min(crate::limits::WORK / 3));
    let facts = draft.facts.metered_by(&work);
    let recurrence = Recurrence::orbit(&facts);
    let mut found: Vec<_> = start(draft).into_iter().take(count).collect();
    let mut levels = digits::levels(&facts, &[recurrence.first().clone()], digits + 20).into_iter();
    while let Some(bits) = levels.next().filter(|_| (1..count).contains(&found.len())) {
        let Ok(scale) = facts.enclose(&draft.game.scaling().move_factor(), bits) else { continue };
        let mpfr = Mpfr::new(bits);
        let moves = recurrence.moves(bits).take(count).skip(found.len());
        found.extend(moves.map_while(|s| term(&mpfr.mul(&s, &scale), mpfr, digits)));
    }
    if found.len() < count && draft.open.is_empty() {
        draft.give_up("the further steps");
    }
    found
}

/// A bracket with hi − lo ≤ 10^(1 − digits) · max(1, hi), if the enclosure is that good.
fn term(s: &Enclosure, mpfr: Mpfr, digits: u32) -> Option<Bracket> {
    if s.point().is_some() && s.lo().is_zero() {
        return digits::outward(s, 1);
    }
    // Another checker's enclosure may reach a little further than this one.
    let room = Float::with_val(64, s.hi() >> (mpfr.bits() - 8)) * u8::from(s.point().is_none());
    let wider = mpfr.between((s.lo().clone() - &room).max(&Float::new(2)), s.hi().clone() + room);
    if digits::is_narrow(&wider, digits) {
        return digits::bracket(&wider, digits, |value| {
            s.point().is_some() && mpfr.decimal(value).point() == s.point()
        });
    }
    digits::outward(&wider, 1).filter(|bracket| digits::has_digits(bracket, digits, 1))
}

fn withdraw(claim: &mut OrbitClaim, label: &str) {
    match label {
        "fate" => (claim.outcome, claim.ends_at) = (Outcome::Undecided, EndsAt::NoWinner),
        "end" => claim.ends_at = EndsAt::Undecided,
        "limit" => (claim.limit, claim.limit_bracket) = (None, None),
        "limit.bracket" => claim.limit_bracket = None,
        _ => claim.steps.clear(),
    }
}
