//! Finds the `point` certificate of a game.

use super::doubles::GameGuess;
use super::roots::Reach;
use super::{Answer, Draft, Options, check_mu, integer_roots, last_turn, roots};
use crate::approx::Regime;
use crate::checker::format::point::{FixedPoints, PhiSigns, Point, PointClaim, Roots};
use crate::checker::format::{
    Bracket, Certificate, Content, Ending, EndsAt, Entries, Evidence, Limit, Outcome, Parameters,
    Proof, Sign,
};
use crate::checker::{Facts, Rejection, Work};
use crate::fast;

/// Everything about one game that can be certified. It fails only if the game itself is not valid.
#[inline(always)]
pub fn point(game: &Parameters, options: &Options) -> Result<Answer, Rejection> {
    guessed(game, options).map_or_else(|| without_doubles(game, options), Ok)
}

/// From doubles, as far as they go. `None` if the checker refuses any part.
#[inline(always)]
pub(crate) fn guessed(game: &Parameters, options: &Options) -> Option<Answer> {
    let work = Work::new(options.effort());
    let mut finder = Finder::new(game, options, &work, Some(GameGuess::of(game)?));
    let content = Content::Point(Point::new(game.clone(), finder.claim().ok()?));
    let certified =
        fast::accept(Certificate::new(content, finder.evidence), options.effort()).ok()?.into();
    Some(Answer { certified, open: finder.draft.map(|draft| draft.open).unwrap_or_default() })
}

pub(crate) fn without_doubles(game: &Parameters, options: &Options) -> Result<Answer, Rejection> {
    let work = Work::new(options.effort());
    let mut finder = Finder::new(game, options, &work, None);
    let claim = finder.claim()?;
    let evidence = std::mem::take(&mut finder.evidence);
    let draft = Draft { evidence, ..*finder.take_draft()? };
    draft.settle(claim, |claim| Content::Point(Point::new(game.clone(), claim)), withdraw)
}

fn opposite(sign: Sign) -> Sign {
    match sign {
        Sign::Plus => Sign::Minus,
        Sign::Minus => Sign::Plus,
        _ => sign,
    }
}

/// Finds each part of a claim in doubles if it can, and otherwise from the game's exact facts.
struct Finder<'a> {
    game: &'a Parameters,
    options: &'a Options,
    work: &'a Work,
    doubles: Option<GameGuess<'a>>,
    /// Made when it is first needed, since that alone costs more than an ordinary game.
    draft: Option<Box<Draft<'a>>>,
    evidence: Evidence,
}

impl<'a> Finder<'a> {
    fn new(
        game: &'a Parameters,
        options: &'a Options,
        work: &'a Work,
        doubles: Option<GameGuess<'a>>,
    ) -> Self {
        Self { game, options, work, doubles, draft: None, evidence: Entries(Vec::with_capacity(9)) }
    }

    fn take_draft(&mut self) -> Result<Box<Draft<'a>>, Rejection> {
        if let Some(draft) = self.draft.take() {
            return Ok(draft);
        }
        check_mu(&self.game.mu, self.work)?;
        Ok(Box::new(Draft::new(
            Facts::of_setting(&self.game.setting(), self.work)?,
            self.game,
            self.options,
        )))
    }

    fn exactly<T>(&mut self, find: impl FnOnce(&mut Draft<'a>) -> T) -> Result<T, Rejection> {
        let mut draft = self.take_draft()?;
        let found = find(&mut draft);
        self.evidence.0.append(&mut draft.evidence.0);
        self.draft = Some(draft);
        Ok(found)
    }

    #[inline(always)]
    fn record(&mut self, label: &'static str, proof: Proof) {
        self.evidence.0.push((label.into(), proof));
    }

    /// A proof is large, and this way it is made in its place.
    #[inline(always)]
    fn cite(&mut self, label: &'static str, theorem: &'static str) {
        self.evidence.0.extend(std::iter::once_with(|| (label.into(), Proof::cite(theorem))));
    }

    /// Cites the theorem for a sign of minus, zero or plus.
    #[inline(always)]
    fn cite_by(&mut self, label: &'static str, sign: Sign, [minus, zero, plus]: [&'static str; 3]) {
        match sign {
            Sign::Minus => self.cite(label, minus),
            Sign::Zero => self.cite(label, zero),
            Sign::Plus => self.cite(label, plus),
            Sign::Undecided => {}
        }
    }

    fn claim(&mut self) -> Result<PointClaim, Rejection> {
        let regime = match self.doubles.as_ref().and_then(GameGuess::regime) {
            Some(regime) => regime,
            None => self.exactly(Draft::regime)?,
        };
        self.cite_by("optimal", regime.lambda_minus_l, ["bazza_wins", "nobody_wins", "alice_wins"]);
        let optimal = Ending { outcome: regime.optimal(), ends_at: self.optimal_end(regime)? };

        let outcome = regime.greedy();
        let (ends_at, fixed_points, limit) = match outcome {
            Outcome::Alice | Outcome::Bazza => {
                let [wins, rootless] = match outcome {
                    Outcome::Alice => ["greedy_alice", "no_roots_above"],
                    _ => ["greedy_bazza", "no_roots_below"],
                };
                self.cite("greedy", wins);
                let ends_at = self.greedy_end(regime, &optimal.ends_at)?;
                self.cite("roots", rootless);
                (ends_at, FixedPoints::None, None)
            }
            Outcome::Draw => {
                self.cite("greedy", "greedy_draw");
                let limit = self.limit(regime);
                (EndsAt::NoWinner, self.fixed_points(regime)?, limit)
            }
            Outcome::Undecided => (EndsAt::NoWinner, FixedPoints::Undecided, None),
        };

        self.cite_by("ends", regime.lambda_minus_l, ["ends_above", "ends_on", "ends_below"]);
        self.cite_by(
            "middle",
            regime.lambda_minus_1,
            ["middle_above", "middle_on", "middle_below"],
        );
        self.record("exponents", Proof::Compare);
        let signs = PhiSigns {
            ends: opposite(regime.lambda_minus_l),
            middle: opposite(regime.lambda_minus_1),
        };
        let greedy = Ending { outcome, ends_at };
        Ok(PointClaim {
            optimal,
            greedy,
            fixed_points,
            signs,
            p_minus_q: Some(regime.p_minus_q),
            limit,
        })
    }

    fn optimal_end(&mut self, regime: Regime) -> Result<EndsAt, Rejection> {
        if !regime.optimal().has_winner() {
            return Ok(EndsAt::NoWinner);
        }
        let Some((turn, theorem)) =
            self.doubles.as_ref().and_then(|doubles| doubles.optimal_end(regime))
        else {
            return self.exactly(|draft| last_turn::optimal(draft, regime));
        };
        self.cite("optimal.end", theorem);
        Ok(EndsAt::Between(Bracket::point(turn.into())))
    }

    fn greedy_end(&mut self, regime: Regime, optimal: &EndsAt) -> Result<EndsAt, Rejection> {
        if let Some(proof) = last_turn::level(regime, optimal) {
            self.record("greedy.end", proof);
            return Ok(optimal.clone());
        }
        let Some(turn) = self.doubles.as_ref().and_then(GameGuess::greedy_end) else {
            return self.exactly(last_turn::greedy);
        };
        self.record("greedy.end", Proof::Iterate { cuts: Vec::new() });
        Ok(EndsAt::Between(Bracket::point(turn.into())))
    }

    fn limit(&mut self, regime: Regime) -> Option<Limit> {
        let (limit, theorem) = match (regime.lambda_minus_1, regime.p_minus_q) {
            (Sign::Zero, _) => (Limit::Start, "greedy_rests"),
            (_, Sign::Minus) => (Limit::SMinus, "greedy_falls"),
            (_, Sign::Plus) => (Limit::SPlus, "greedy_rises"),
            _ => return None,
        };
        self.cite("limit", theorem);
        Some(limit)
    }

    fn fixed_points(&mut self, regime: Regime) -> Result<FixedPoints, Rejection> {
        if regime.p_minus_q == Sign::Zero {
            self.cite("roots", "all_roots");
            return Ok(FixedPoints::All);
        }
        let doubles = self.doubles.as_ref();
        let estimates = doubles.and_then(GameGuess::roots);
        let guess = match (regime.lambda_minus_1, doubles.zip(estimates)) {
            (Sign::Zero, _) if self.game.scaling().is_identity() => {
                Some(([1, 1].map(|one| Bracket::point(one.into())), Reach::Inside))
            }
            (_, Some((doubles, estimates))) => {
                let digits = self.options.digits;
                doubles
                    .brackets(estimates, digits)
                    .or_else(|| integer_roots::brackets(self.game, estimates[0], digits))
            }
            _ => None,
        };
        let found = match guess {
            Some((brackets, reach)) => roots::proved(brackets, regime, reach),
            None => self.exactly(|draft| {
                roots::brackets_near(draft, regime, estimates.map(|[lower, _]| lower))
            })?,
        };
        let Some([(s_minus, below), (s_plus, above)]) = found else {
            return Ok(FixedPoints::Undecided);
        };
        self.cite("s_minus", below);
        self.cite("s_plus", above);
        Ok(FixedPoints::Roots(Roots { s_minus, s_plus }))
    }
}

pub(super) fn ending(outcome: Outcome, last_turn: impl FnOnce() -> EndsAt) -> Ending {
    Ending { outcome, ends_at: if outcome.has_winner() { last_turn() } else { EndsAt::NoWinner } }
}

fn withdraw(claim: &mut PointClaim, label: &str) {
    let undecided = Ending { outcome: Outcome::Undecided, ends_at: EndsAt::NoWinner };
    match label {
        "optimal" => claim.optimal = undecided,
        "greedy" => claim.greedy = undecided,
        "optimal.end" => claim.optimal.ends_at = EndsAt::Undecided,
        "greedy.end" => claim.greedy.ends_at = EndsAt::Undecided,
        "ends" => claim.signs.ends = Sign::Undecided,
        "middle" => claim.signs.middle = Sign::Undecided,
        "exponents" => claim.p_minus_q = Some(Sign::Undecided),
        "limit" => claim.limit = None,
        _ => claim.fixed_points = FixedPoints::Undecided,
    }
}
