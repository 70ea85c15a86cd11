//! The outcomes of one way of playing a general game, as λ varies.
//!
//! A row of the table gives them if one applies. Otherwise optimal play has the threshold of
//! Theorem 4 of `docs/budgets.md`, and what is left is bracketed.

use rug::Float;

use super::closed_form::{critical_level, in_users_scale};
use super::edge::{EdgeSearch, Straddle, TriedLambda};
use super::proofs::{restated_bound, shifted, with_lemmas};
use super::rows::RowFamily;
use super::scout::{Care, Grain, GuessedFate, Scout, Shortfall};
use crate::approx::{GreedyFate, OptimalFate};
use crate::checker::format::general::{GeneralCut, TurnNumber, regime_hypotheses};
use crate::checker::format::{Bracket, Outcome, Proof, Scaling};
use crate::checker::language::{Atom, Expr, Name, Relation, Subject};
use crate::checker::{Facts, Failure};
use crate::digits;
use crate::search::Options;

/// Doubles bracket an edge to this many digits.
const DOUBLES_DIGITS: u32 = 12;
/// Near an edge of the band of draws, each further digit takes ten times the turns, and a
/// certificate has four such games. So they get one part in this many of the turns allowed.
const BAND_SHARE: u64 = 20;

/// One or two cuts, and the outcome with its proof below the first, on it, above it, and so on.
#[derive(Clone, Debug)]
pub struct Division {
    pub cuts: Vec<GeneralCut>,
    pub regimes: Vec<Option<(Outcome, Proof)>>,
    /// Why a cut is wider than was asked.
    pub shortfall: Option<Shortfall>,
}

/// Divides the range of λ, for the games whose other numbers the facts fix.
pub fn divide(
    facts: &Facts,
    play: Subject,
    scaling: Scaling,
    options: &Options,
    care: Care,
) -> Result<Division, Shortfall> {
    let line = Divider { facts, play, scaling, options, care };
    if let Some(division) = line.by_rows() {
        return Ok(division);
    }
    let finest = Grain::Bits(digits::bits_for(options.digits).max(128) + 128);
    let grain = match care {
        Care::Hasty if options.digits <= DOUBLES_DIGITS => Grain::Doubles,
        _ => finest,
    };
    if play == Subject::GeneralOptimal
        && let Some(division) = line.in_closed_form()
    {
        return Ok(division);
    }
    let not_found = || Failure::NotFound("the threshold", grain.bits());
    // Far enough out, each player wins by turn 3.
    let why_none = || match options.max_turns {
        ..3 => Shortfall::PastMaxTurns,
        _ => Shortfall::Refused(not_found()),
    };
    let division = line.by_bisection(grain).ok_or_else(why_none)?;
    line.vet(&division, care).map_err(Shortfall::Refused)?;
    Ok(division)
}

struct Divider<'a> {
    facts: &'a Facts<'a>,
    play: Subject,
    scaling: Scaling<'a>,
    options: &'a Options,
    care: Care,
}

impl<'a> Divider<'a> {
    /// The facts of one regime.
    fn facts_in(&self, cuts: &[GeneralCut], regime: usize) -> Facts<'a> {
        self.facts.with(regime_hypotheses(self.scaling, &Vec::from_iter(cuts), regime))
    }

    fn vet(&self, Division { cuts, regimes, .. }: &Division, care: Care) -> Result<(), Failure> {
        for (index, regime) in regimes.iter().enumerate() {
            if let Some((outcome, proof)) = regime
                && let Some(goal) = outcome.statement(self.play)
            {
                care.vet(&self.facts_in(cuts, index), &goal.conclusion, proof)?;
            }
        }
        Ok(())
    }

    /// The cut at this λ of the scaled game.
    fn cut_at(&self, lambda: &Expr) -> Option<GeneralCut> {
        let exact = in_users_scale(self.facts, self.scaling, lambda);
        let Bracket { lo, hi } = digits::enclose(self.facts, &exact, self.options.digits)?;
        Some(GeneralCut { lo, hi, exact: Some(exact) })
    }

    fn by_rows(&self) -> Option<Division> {
        use Outcome::{Alice, Bazza, Draw};
        let rows = RowFamily::that_applies(self.facts, self.play)?;
        let mut cuts: Vec<_> =
            rows.edges().into_iter().map(|edge| self.cut_at(edge)).collect::<Option<_>>()?;
        cuts.dedup();
        let outcomes: &[_] =
            if cuts.len() == 1 { &[Bazza, Draw, Alice] } else { &[Bazza, Draw, Draw, Draw, Alice] };
        let mut regimes = Vec::new();
        for (index, &outcome) in outcomes.iter().enumerate() {
            regimes.push(Some((outcome, rows.cite(&self.facts_in(&cuts, index), outcome)?)));
        }
        Some(Division { cuts, regimes, shortfall: None })
    }

    /// The threshold of optimal play, if the two lemmas meet at a level that is short to write.
    fn in_closed_form(&self) -> Option<Division> {
        // A scan that does not end, as near the balanced line, is seen soonest in doubles.
        let rough = Scout::new(self.facts, Grain::Doubles, self.options.max_turns)?;
        let game = rough.doubles(&rough.game.lambda);
        let is_endless =
            game.critical(rough.turns()).is_none() && game.optimal(64) != OptimalFate::Overflow;
        if is_endless {
            return None;
        }
        let scout = Scout::new(self.facts, Grain::Bits(256), self.options.max_turns)?;
        let critical = scout.game.critical(scout.turns())?;
        let cuts = vec![self.cut_at(&critical_level(self.facts, &critical)?)?];
        let exact = self.scaling.scale_lambda(cuts[0].exact.clone()?);

        let victory = |lambda: &Float| match scout.fate(self.play, lambda) {
            GuessedFate::Optimal(OptimalFate::Won(victory)) => Some(victory),
            _ => None,
        };
        let on_it = victory(&critical.lambda);
        let nudge = critical.lambda.clone() >> 160;
        // The side of whoever wins on the threshold follows from there. The other is open.
        let side = |regime, relation, near: Float| {
            let victory = victory(&near)?;
            let proof = match on_it.filter(|on_it| on_it.winner() == victory.winner()) {
                Some(on_it) => shifted(Name::Lambda, relation, &exact, on_it.win.proof()),
                None => {
                    let goal = [Atom::Is(self.play, victory.winner().word())];
                    let facts = self.facts_in(&cuts, regime);
                    with_lemmas(&facts, &goal, victory.win.proof(), &restated_bound)?
                }
            };
            Some((Outcome::from(victory.winner()), proof))
        };
        let below = side(0, Relation::Less, critical.lambda.clone() - &nudge)?;
        let above = side(2, Relation::Greater, critical.lambda.clone() + &nudge)?;
        if (below.0, above.0) != (Outcome::Bazza, Outcome::Alice) {
            return None;
        }
        // In the open square, the two lemmas may meet and still leave the threshold itself.
        let shortfall = on_it.is_none().then_some(Shortfall::OnThreshold);
        let on_it = on_it.map(|victory| (victory.winner().into(), victory.win.proof()));
        let division = Division { cuts, regimes: vec![Some(below), on_it, Some(above)], shortfall };
        self.vet(&division, self.care).ok()?;
        Some(division)
    }

    fn by_bisection(&self, grain: Grain) -> Option<Division> {
        let mut scout = Scout::new(self.facts, grain, self.options.max_turns)?;
        let has_band = self.play == Subject::GeneralGreedy && scout.game.is_balanced();
        if scout.game.is_balanced() {
            scout.most_turns = (scout.most_turns / BAND_SHARE).max(scout.most_turns.min(100));
        }
        let search = EdgeSearch::new(&scout, self.play, self.scaling)?;
        let is_sharp =
            |ends: &Straddle| digits::has_digits(&ends.bracket(), self.options.digits, 0);

        let mut wins = search.between_wins(self.options.digits)?;
        // One decimal with no winner, such as a lone draw, leaves a bracket two units wide.
        if !is_sharp(&wins) && digits::has_digits(&wins.bracket(), self.options.digits - 1, 0) {
            wins = search.between_wins(self.options.digits + 1)?;
        }
        let draws = (has_band && !is_sharp(&wins))
            .then(|| search.draws(&wins, self.options.digits))
            .flatten()
            .filter(|Straddle(least, most)| least.lambda < most.lambda);

        let win = |probe: &TriedLambda, relation| {
            let (outcome, step) = probe.fate.outcome(scout.game.first)?;
            let anchor = self.scaling.scale_lambda(probe.lambda.clone().into());
            Some((outcome, shifted(Name::Lambda, relation, &anchor, step)))
        };
        let (bazza, alice) = (win(&wins.0, Relation::AtMost), win(&wins.1, Relation::AtLeast));
        let (edges, regimes) = match draws {
            Some(Straddle(least, most)) => {
                let turn = trap_turn(&least).max(trap_turn(&most))?;
                let draw = Some((Outcome::Draw, Proof::Trap(TurnNumber(turn))));
                let edges = vec![Straddle(wins.0, least), Straddle(most, wins.1)];
                (edges, vec![bazza, None, draw, None, alice])
            }
            None => (vec![wins], vec![bazza, None, alice]),
        };

        let shortfall = edges.iter().find(|edge| !is_sharp(edge)).map(|edge| {
            if self.facts.work.left() < crate::limits::WORK / 100 {
                Shortfall::Refused(Failure::OUT_OF_WORK)
            } else if has_band {
                Shortfall::NearEdge
            } else if self.play == Subject::GeneralOptimal && scout.game.is_in_open_square() {
                Shortfall::Gap(edge.bracket())
            } else {
                Shortfall::PastMaxTurns
            }
        });
        let cut =
            |Straddle(below, above)| GeneralCut { lo: below.lambda, hi: above.lambda, exact: None };
        Some(Division { cuts: edges.into_iter().map(cut).collect(), regimes, shortfall })
    }
}

fn trap_turn(probe: &TriedLambda) -> Option<u64> {
    match probe.fate {
        GuessedFate::Greedy(GreedyFate::TrappedOn(turn)) => Some(turn),
        _ => None,
    }
}
