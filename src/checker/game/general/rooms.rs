//! The steps on greedy play of a general game: `docs/general-format.md#rooms`.
//!
//! The *room* yₙ is what the mover's cap leaves for the move of turn n, if all moves so far were
//! the largest. The first negative room loses. These steps are `greedy_rooms` and `theorem_8` of
//! `proofs/coq/GeneralStatements.v`.

use super::run::{
    Run, Setback, at_each_level, ends, game_numbers, require_concluded, starter, whole,
};
use crate::checker::format::general::Stretch;
use crate::checker::format::stated;
use crate::checker::game::referee::Amount;
use crate::checker::language::{
    Atom, Decimal, Expr, Function, Name, Quantity, Relation, Side, Signs, Subject, Word,
};
use crate::checker::limits;
use crate::checker::logic::{Facts, Failure, Shown, Truth};

/// The expression for yₙ has n powers one inside the other. It is kept up to this turn.
const SHORT_TURNS: u64 = 24;

/// The rooms y₁, y₂, …. Each holds its room at the points in view where the game gets that far.
pub struct RoomWalk<'a> {
    run: &'a Run<'a>,
    turn: u64,
    /// The exponents by which Alice and Bazza pay for the other's move.
    rates: [Amount; 2],
    /// The mover's cap without λ on the last turn, and on the one before.
    growths: [Option<Amount>; 2],
    room: Option<Amount>,
}

impl<'a> RoomWalk<'a> {
    pub fn new(run: &'a Run<'a>) -> Result<Self, Setback> {
        let rates = [run.exchange_rate(Side::Alice)?, run.exchange_rate(Side::Bazza)?];
        Ok(Self { run, turn: 0, rates, growths: [None, None], room: None })
    }

    /// Goes on to the next turn, and gives its room.
    pub fn advance(&mut self) -> Result<&Amount, Setback> {
        let run = self.run;
        let mover = run.first.mover(self.turn + 1);
        let gain = self.gain()?;
        let room = if run.has_equal_exponents {
            // Both pay the same for each move, so all of the last cap has been spent.
            let cap = |side, growth: &Option<Amount>| Some(run.with_factor(side, growth.clone()?));
            let own = cap(mover, &self.growths[0]).ok_or(Setback::Unsure)?;
            run.difference(&own, cap(mover.other(), &self.growths[1]).as_ref())
        } else {
            let cost = self.room.as_ref().map(|room| self.cost_to(mover, room)).transpose()?;
            let mut room = run.difference(&gain, cost.as_ref());
            if self.turn > SHORT_TURNS {
                room.exact = None;
            }
            room
        };
        Ok(self.room.insert(room))
    }

    /// Goes on to the next turn n, and gives Δ(n): what the mover's cap has gained.
    fn gain(&mut self) -> Result<Amount, Setback> {
        self.turn += 1;
        let mover = self.run.first.mover(self.turn);
        let growth = self.run.growth(mover, self.turn)?;
        let gained = self.run.difference(&growth, self.growths[1].as_ref());
        self.growths = [Some(growth), self.growths[0].take()];
        Ok(self.run.with_factor(mover, gained))
    }

    /// What a move that takes all of the other side's room costs this one.
    fn cost_to(&self, payer: Side, room: &Amount) -> Result<Amount, Setback> {
        self.run.power(room, &self.rates[usize::from(payer == Side::Bazza)])
    }

    /// Goes on to the next turn, and requires that its room is not negative.
    pub fn survive(&mut self) -> Result<&Amount, Setback> {
        let run = self.run;
        let turn = self.turn + 1;
        let room = self.advance()?;
        run.require(turn, &run.count(0), Relation::AtMost, room)?;
        Ok(room)
    }
}

/// `docs/general-format.md#rooms-1`: the winner always has a move, and by some turn the loser has
/// none.
pub fn rooms(facts: &Facts, goal: &[Atom], turns: Stretch) -> Shown {
    let (earliest, latest) = ends(turns)?;
    let loser = starter(facts)?.mover(latest);
    let [not_before, by] =
        Atom::between(whole(earliest), Quantity::GeneralGreedyEnd.into(), whole(latest));
    let wins = Atom::Is(Subject::GeneralGreedy, loser.other().word());
    require_concluded("rooms", goal, &[wins, not_before, by])?;
    let is_one_game = facts.is_fixed(&game_numbers());

    at_each_level(facts, goal, |run| {
        let mut walk = RoomWalk::new(run)?;
        // After a room that may be negative, more bits may stop the run before a false condition.
        let mut may_be_over = false;
        let doubted = |setback, may_be_over| if may_be_over { Setback::Unsure } else { setback };
        for n in 1..latest {
            if n < earliest || run.first.mover(n) != loser {
                walk.survive().map_err(|setback| doubted(setback, may_be_over))?;
                continue;
            }
            let room = walk.advance()?;
            if room.value.signs() == Signs::NEGATIVE {
                // The game has ended by now at every point in view.
                return Ok(());
            }
            may_be_over |=
                is_one_game && run.require(n, &run.count(0), Relation::AtMost, room).is_err();
        }
        run.require(latest, walk.advance()?, Relation::Less, &run.count(0))
            .map_err(|setback| doubted(setback, may_be_over))
    })
}

/// `docs/general-format.md#room_bounds`.
pub fn room_bounds(facts: &Facts, goal: &[Atom]) -> Shown {
    // Each atom as `yₖ R value`.
    let mut bounds = Vec::new();
    for atom in goal {
        let refusal = || Failure::bad_step("room_bounds", format!("cannot show {atom}"));
        let (k, relation, value) = match atom {
            Atom::Compare(Expr::Name(Name::Room(k)), Relation::AtMost, value) => {
                (*k, Relation::AtMost, value)
            }
            Atom::Compare(value, Relation::AtMost, Expr::Name(Name::Room(k))) => {
                (*k, Relation::AtLeast, value)
            }
            _ => return Err(refusal()),
        };
        if !facts.work.read(value) || value.unknowns().iter().any(Name::is_quantity) {
            return Err(refusal());
        }
        if k > limits::STEPS {
            return Err(Failure::Limit("steps", limits::STEPS.into()));
        }
        facts.require_defined(value)?;
        bounds.push((u64::from(k), relation, value));
    }
    bounds.sort_by_key(|(k, ..)| *k);
    let last = bounds.last().map_or(0, |(k, ..)| *k);

    at_each_level(facts, goal, |run| {
        let mut walk = RoomWalk::new(run)?;
        let mut pending = bounds.iter().peekable();
        for n in 1..=last {
            // A room is defined if none before it is negative.
            let room = if n < last { walk.survive()? } else { walk.advance()? };
            while let Some((_, relation, value)) = pending.next_if(|(k, ..)| *k == n) {
                run.require(n, room, *relation, &run.amount(*value)?)?;
            }
        }
        Ok(())
    })
}

/// `docs/general-format.md#trap`: in a balanced game, one turn of Alice's shows that play is
/// endless.
pub fn trap(facts: &Facts, goal: &[Atom], turn: u64) -> Shown {
    require_concluded("trap", goal, &[Atom::Is(Subject::GeneralGreedy, Word::Draw)])?;
    if turn < 2 || starter(facts)?.mover(turn) != Side::Alice {
        return Err(Failure::bad_step("trap", "needs a turn of Alice's, after the first"));
    }

    // 1. The game is balanced.
    let balance =
        stated!("0 < game.alpha and 0 < game.beta and (game.alpha - 1)/p = (game.beta - 1)/q");
    for atom in &balance.conclusion {
        facts.require(atom)?;
    }

    // 3. κ lies in the band by a factor w on each side. These bounds on z go with that band.
    let kappa = Expr::from(Name::Lambda) * Name::alpha() / Expr::from(Name::beta()).pow(Name::R);
    let distance = (Expr::from(Name::alpha()) - 1).apply(Function::Abs);
    let w = (whole(turn + 3) / whole(turn - 1)).pow(distance);
    let half = Expr::from(Decimal::new(5, -1));
    let is_hill = facts.compare(&Atom::compare(Name::P, Relation::Less, Name::Q)) == Truth::True;
    let (least, most, z_bounds) = if is_hill {
        (Expr::from(Name::L) * &w, 1.into(), vec![(Relation::AtMost, half)])
    } else {
        let bounds = vec![(Relation::AtLeast, half), (Relation::AtMost, 1.into())];
        (w.clone(), Expr::from(Name::L), bounds)
    };
    facts.require(&Atom::compare(least, Relation::AtMost, &kappa))?;
    facts.require(&Atom::compare(kappa * w, Relation::AtMost, most))?;

    // 2. No room is negative up to the turn, and z is the share of Bazza's next gain that Alice's
    //    move takes.
    at_each_level(facts, goal, |run| {
        let mut walk = RoomWalk::new(run)?;
        for _ in 1..turn {
            walk.survive()?;
        }
        let room = walk.survive()?.clone();
        let z = run.quotient(&walk.cost_to(Side::Bazza, &room)?, &walk.gain()?)?;
        for (relation, bound) in &z_bounds {
            run.require(turn, &z, *relation, &run.amount(bound)?)?;
        }
        Ok(())
    })
}
