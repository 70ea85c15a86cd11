//! The last turn of a general game, on a range of games that has one outcome.

use super::{MOST_TURNS, last_turn};
use crate::approx::{GeneralDoubles, GreedyFate, OptimalFate, Victory};
use crate::checker::Facts;
use crate::checker::format::Proof;
use crate::checker::format::general::{Stretch, TurnNumber};
use crate::checker::game::general::game_numbers;
use crate::checker::language::{Atom, Conjunction, Decimal, Expr, Relation, Side, Subject, Word};
use crate::search::claim::context::{Chain, Tactic, Trial, coarsely, only};
use crate::search::claim::numeric::sample::Samples;
use crate::search::claim::ordinary::is_ordinary;
use crate::search::general::{restated_bound, with_lemmas};

/// Adds bounds on the last turn, from the samples with the shortest game and the longest. `word`
/// is the outcome, which has been shown. `show` gets the conditions that intervals do not settle.
pub fn bound_turn(chain: &mut Chain, play: Subject, word: Word, show: Tactic) -> Option<()> {
    let winner = Side::named(word.as_str())?;
    let end = last_turn(play);
    let has_bounds = |facts: &Facts| facts.range(&end).is_ok_and(|range| range.point().is_some());
    // A hypothesis on the last turn is no bound that the game gives.
    let is_derived = chain.facts.is_fixed(&game_numbers()) && has_bounds(&chain.facts);
    if !is_derived {
        let facts = only(&chain.facts, is_ordinary);
        let samples = Samples::new(&facts, &Atom::Is(play, word));
        let games: Vec<_> =
            samples.0.iter().filter_map(|point| Some(point.general_game()?.middle())).collect();
        let turns = MOST_TURNS.min(facts.work.left() / 256);
        facts.work.spend(16 * games.len() as u64);
        match play {
            Subject::GeneralOptimal => optimal(chain, &games, winner, turns, show),
            _ => greedy(chain, &games, winner, turns, show),
        }?;
    }
    // Only a definition settles a tie that has the last turn in it.
    let turn = chain.facts.range(&end).ok()?.point()?.to_integer()?;
    let equation = Atom::compare(end, Relation::Equal, Decimal::from_parts(turn, 0));
    chain.add([equation], Proof::Compare);
    Some(())
}

fn whole(n: u64) -> Expr {
    Decimal::from(n).into()
}

/// Adds `that` by this step, with lemmas for its conditions.
fn add(chain: &mut Chain, that: Vec<Atom>, step: Proof, show: Tactic) -> Option<()> {
    let show =
        |facts: &Facts, atom: &Atom| restated_bound(facts, atom).or_else(|| show(facts, atom));
    let prove =
        |facts: &Facts| coarsely(facts, &[], |facts| with_lemmas(facts, &that, step, &show));
    let proof = chain.facts.share(2, prove)?;
    chain.add(that, proof);
    Some(())
}

fn optimal(
    chain: &mut Chain,
    games: &[GeneralDoubles],
    winner: Side,
    most_turns: u64,
    show: Tactic,
) -> Option<()> {
    let victory = |game: &GeneralDoubles| match game.optimal(most_turns) {
        OptimalFate::Won(victory) if victory.winner() == winner => Some(victory),
        _ => None,
    };
    let victories: Vec<Victory> = games.iter().filter_map(victory).collect();
    let end = last_turn(Subject::GeneralOptimal);

    let win = victories.iter().map(|victory| victory.win).max_by_key(|win| win.turn())?;
    let by = Atom::compare(&end, Relation::AtMost, whole(win.turn()));
    add(chain, vec![by], win.proof(), show)?;
    let stand = victories.iter().map(|victory| victory.stand).min_by_key(|stand| stand.turn())?;
    let not_before = Atom::compare(whole(stand.turn()), Relation::AtMost, &end);
    add(chain, vec![not_before], stand.proof(), show)
}

fn greedy(
    chain: &mut Chain,
    games: &[GeneralDoubles],
    winner: Side,
    most_turns: u64,
    show: Tactic,
) -> Option<()> {
    let turn = |game: &GeneralDoubles| match game.greedy(most_turns) {
        GreedyFate::EndsOn(turn) if game.first.mover(turn) != winner => Some(turn),
        _ => None,
    };
    let turns: Vec<_> = games.iter().filter_map(turn).collect();
    let (least, most) = (*turns.iter().min()?, *turns.iter().max()?);
    // The samples may have missed the shortest game.
    [least, 2].into_iter().find_map(|lo| {
        let bounds = Atom::between(whole(lo), last_turn(Subject::GeneralGreedy), whole(most));
        let step = Proof::Rooms(Stretch { lo: TurnNumber(lo), hi: TurnNumber(most) });
        add(chain, bounds.into(), step, show)
    })
}

/// Adds that there is no last turn, where the outcome has been shown to be a draw. That makes each
/// of the `comparisons` that has it false, which is added too.
pub fn deny_turn(chain: &mut Chain, play: Subject, comparisons: &[&Atom]) {
    let end = last_turn(play);
    let row = match play {
        Subject::GeneralOptimal => "general_optimal_end_exists",
        _ => "general_greedy_end_exists",
    };
    let has_winner = Atom::IsNot(play, Word::Draw);
    let exists = Atom::compare(&end, Relation::Equal, &end);
    for atom in comparisons.iter().copied().chain([&exists]) {
        let mut inner = Chain::new(&chain.facts.with([atom.clone()]));
        inner.add([has_winner.clone()], Proof::cite(row));
        let holds = inner.close(&[], Proof::Absurd(has_winner.clone())).into();
        let that = Conjunction(vec![atom.clone()]);
        let by = Proof::Whether { that, holds, fails: Proof::Compare.into() };
        chain.add([Atom::Not(vec![atom.clone()])], by);
    }
}
