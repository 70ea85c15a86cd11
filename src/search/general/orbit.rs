//! Finds the `orbit` certificate of a general game: the rooms of greedy play.

use rug::Float;

use super::GeneralAnswer;
use super::ending::find_ending;
use super::point::{GeneralDraft, facts_of, hastily_or_with_care};
use super::scout::Shortfall;
use crate::checker::format::general::{GeneralGame, GeneralOrbit, GeneralOrbitClaim};
use crate::checker::format::{Bracket, Content, Ending, EndsAt, Proof};
use crate::checker::game::Amount;
use crate::checker::game::general::{RoomWalk, Run};
use crate::checker::interval::Mpfr;
use crate::checker::language::{Decimal, Expr, Name, Signs, Subject};
use crate::checker::{Facts, Failure, Rejection, Work};
use crate::search::Options;
use crate::{digits, limits};

/// The ending of greedy play, and the rooms of its first `turns` turns.
pub fn orbit(
    game: &GeneralGame,
    turns: u32,
    options: &Options,
) -> Result<GeneralAnswer, Rejection> {
    hastily_or_with_care(|care| {
        let play = Subject::GeneralGreedy;
        let work = Work::new(options.effort());
        let facts = facts_of(&game.setting(), &game.mu, &work)?;
        let mut draft = GeneralDraft::default();
        let found = find_ending(&facts, play, game.scaling(), options, care);
        let Ending { outcome, ends_at } = draft.note("greedy", play, found);

        let mut count = u64::from(turns);
        if let EndsAt::Between(last) = &ends_at {
            count = count.min(last.lo.to_u64().unwrap_or(count));
        }
        let (rooms, is_whole) = rooms(&facts, game, count as usize, options);
        if !is_whole {
            let bits = options.effort().last_bits(digits::bits_for(options.digits));
            draft
                .open
                .push((play, Shortfall::Refused(Failure::NotFound("the further rooms", bits))));
        }
        draft.evidence.0.push(("rooms".into(), Proof::RoomBounds));
        let claim = GeneralOrbitClaim { outcome, ends_at, rooms };
        draft.answer(Content::GeneralOrbit(GeneralOrbit::new(game.clone(), claim)), options)
    })
}

/// Brackets of the first `count` rooms, or of as many as the precision gives, and whether that is
/// all that there are.
fn rooms(
    facts: &Facts,
    game: &GeneralGame,
    count: usize,
    options: &Options,
) -> (Vec<Bracket>, bool) {
    let digits = options.digits;
    let units = 4_000_000 + 32 * count as u64 * Work::price(digits::bits_for(digits) + 128);
    let work = Work::limited(options.effort(), units.min(limits::WORK / 6));
    let facts = facts.metered_by(&work);
    let mut best = Vec::new();
    for bits in digits::levels(&facts, &[Name::Lambda.into()], digits + 20) {
        let mut found = Vec::new();
        if walk(&facts, game, count, bits, digits, &mut found).is_some() {
            return (found, true);
        }
        if found.len() > best.len() {
            best = found;
        }
    }
    (best, false)
}

/// Adds rooms to `found` at one precision. `None` if that gives out before the end.
fn walk(
    facts: &Facts,
    game: &GeneralGame,
    count: usize,
    bits: u32,
    digits: u32,
    found: &mut Vec<Bracket>,
) -> Option<()> {
    let run = Run::new(facts, bits).ok()?;
    let mut walk = RoomWalk::new(&run).ok()?;
    let factor = |turn| run.amount(game.room_factor(turn).unwrap_or_else(|| 1.into())).ok();
    let factors = [factor(2)?, factor(1)?];
    for turn in 1..=count {
        let room = walk.advance().ok()?;
        found.push(bracket(facts, room, &factors[turn % 2], Mpfr::new(bits), digits)?);
        if room.value.signs() == Signs::NEGATIVE {
            break;
        }
    }
    Some(())
}

/// A bracket of a room in the user's scale, if this precision gives its sign and its digits.
fn bracket(
    facts: &Facts,
    room: &Amount,
    factor: &Amount,
    mpfr: Mpfr,
    digits: u32,
) -> Option<Bracket> {
    let is_exactly = |value: &Decimal| {
        let scaled = Expr::from(value.clone()) / factor.exact.clone()?;
        Some(digits::is_zero(facts, &(room.exact.clone()? - scaled)))
    };
    let zero = Decimal::new(0, 0);
    if room.value.signs().certain().is_none_or(|sign| sign.is_eq()) {
        let is_zero = room.value.signs() == Signs::ZERO || is_exactly(&zero)?;
        return is_zero.then(|| Bracket::point(zero));
    }
    let value = mpfr.mul(&room.value, &factor.value);
    let is_negative = room.value.signs() == Signs::NEGATIVE;
    let size = mpfr.abs(&value);
    // Another checker's enclosure may reach a little further than this one.
    let spare = Float::with_val(64, size.hi() >> (mpfr.bits() - 8));
    let wider = mpfr.between(size.lo().clone() - &spare, size.hi().clone() + spare);
    if !digits::is_narrow(&wider, digits) {
        return None;
    }
    let signed = |size: &Decimal| if is_negative { -size } else { size.clone() };
    let Bracket { lo, hi } =
        digits::bracket(&wider, digits, |size| is_exactly(&signed(size)) == Some(true))?;
    Some(if is_negative { Bracket { lo: -&hi, hi: -&lo } } else { Bracket { lo, hi } })
}
