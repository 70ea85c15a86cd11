//! Finds the `point` certificate of a game.

use super::doubles::{MOST_DIGITS, Rough};
use super::roots::Reach;
use super::{Answer, Draft, Options, check_mu, last_turn, roots};
use crate::certificate::point::{FixedPoints, PhiSigns, Point, PointClaim, Roots};
use crate::certificate::{
    Bracket, Certificate, Content, Ending, EndsAt, Evidence, Game, Limit, Outcome, Proof, Sign, Table,
};
use crate::exact::{Atom, Name, Relation};
use crate::kernel::{self, Facts, Rejection, Work};

/// Everything about one game that can be certified. It fails only if the game itself is not valid.
#[inline(always)]
pub fn point(game: &Game, options: &Options) -> Result<Answer, Rejection> {
    guessed(game, options).map_or_else(|| without_doubles(game, options), Ok)
}

/// From doubles, as far as they go. `None` if the kernel refuses any part.
#[inline(always)]
pub(crate) fn guessed(game: &Game, options: &Options) -> Option<Answer> {
    let work = Work::new(options.effort());
    let mut finder = Finder::new(game, options, &work, Some(Rough::of(game)?));
    let content = Content::Point(Point::new(game.clone(), finder.claim().ok()?));
    let verified = kernel::check(Certificate { content, evidence: finder.evidence }, options.effort()).ok()?;
    Some(Answer { verified, open: finder.draft.map(|draft| draft.open).unwrap_or_default() })
}

pub(crate) fn without_doubles(game: &Game, options: &Options) -> Result<Answer, Rejection> {
    let work = Work::new(options.effort());
    let mut finder = Finder::new(game, options, &work, None);
    let claim = finder.claim()?;
    let evidence = std::mem::take(&mut finder.evidence);
    let draft = Draft { evidence, ..*finder.take_draft()? };
    draft.settle(claim, |claim| Content::Point(Point::new(game.clone(), claim)), withdraw)
}

impl Draft<'_> {
    /// The sign of left − right.
    pub(super) fn sign(&mut self, left: Name, right: impl Into<crate::exact::Expr>) -> Sign {
        let (left, right) = (left.into(), right.into());
        let signs = self.facts.difference(&left, &right, |signs| signs.certain().is_some());
        match signs.ok().and_then(|signs| signs.certain()) {
            Some(order) => [Sign::Minus, Sign::Zero, Sign::Plus][(order as i8 + 1) as usize],
            None => {
                self.open.push(self.facts.unsettled(&Atom::Compare(left, Relation::Less, right)));
                Sign::Undecided
            }
        }
    }
}

/// The three signs on which all else hangs.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub p_minus_q: Sign,
    pub lambda_minus_l: Sign,
    pub lambda_minus_1: Sign,
}

impl Cell {
    pub fn of(draft: &mut Draft) -> Self {
        Self {
            p_minus_q: draft.sign(Name::P, Name::Q),
            lambda_minus_l: draft.sign(Name::Lambda, Name::L),
            lambda_minus_1: draft.sign(Name::Lambda, 1),
        }
    }

    fn optimal(self) -> Outcome {
        match self.lambda_minus_l {
            Sign::Plus => Outcome::Alice,
            Sign::Zero => Outcome::Draw,
            Sign::Minus => Outcome::Bazza,
            Sign::Undecided => Outcome::Undecided,
        }
    }

    fn greedy(self) -> Outcome {
        match (self.lambda_minus_l, self.lambda_minus_1) {
            (Sign::Plus, Sign::Plus) => Outcome::Alice,
            (Sign::Minus, Sign::Minus) => Outcome::Bazza,
            (Sign::Zero, _) | (_, Sign::Zero) => Outcome::Draw,
            (Sign::Undecided, _) | (_, Sign::Undecided) => Outcome::Undecided,
            _ => Outcome::Draw,
        }
    }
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
    game: &'a Game,
    options: &'a Options,
    work: &'a Work,
    rough: Option<Rough<'a>>,
    /// Made when it is first needed, since that alone costs more than an ordinary game.
    draft: Option<Box<Draft<'a>>>,
    evidence: Evidence,
}

impl<'a> Finder<'a> {
    fn new(game: &'a Game, options: &'a Options, work: &'a Work, rough: Option<Rough<'a>>) -> Self {
        Self { game, options, work, rough, draft: None, evidence: Table(Vec::with_capacity(9)) }
    }

    fn take_draft(&mut self) -> Result<Box<Draft<'a>>, Rejection> {
        if let Some(draft) = self.draft.take() {
            return Ok(draft);
        }
        check_mu(&self.game.mu, self.work)?;
        Ok(Box::new(Draft::new(Facts::of_setting(&self.game.setting(), self.work)?, self.game, self.options)))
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

    /// Cites the theorem for a sign of minus, zero or plus.
    #[inline(always)]
    fn cite_by(&mut self, label: &'static str, sign: Sign, [minus, zero, plus]: [&'static str; 3]) {
        match sign {
            Sign::Minus => self.record(label, Proof::cite(minus)),
            Sign::Zero => self.record(label, Proof::cite(zero)),
            Sign::Plus => self.record(label, Proof::cite(plus)),
            Sign::Undecided => {}
        }
    }

    fn claim(&mut self) -> Result<PointClaim, Rejection> {
        let cell = match self.rough.as_ref().and_then(Rough::cell) {
            Some(cell) => cell,
            None => self.exactly(Cell::of)?,
        };
        self.cite_by("optimal", cell.lambda_minus_l, ["bazza_wins", "nobody_wins", "alice_wins"]);
        let optimal = Ending { outcome: cell.optimal(), ends_at: self.optimal_end(cell)? };

        let outcome = cell.greedy();
        let (ends_at, fixed_points, limit) = match outcome {
            Outcome::Alice | Outcome::Bazza => {
                let [wins, rootless] = match outcome {
                    Outcome::Alice => ["greedy_alice", "no_roots_above"],
                    _ => ["greedy_bazza", "no_roots_below"],
                };
                self.record("greedy", Proof::cite(wins));
                let ends_at = self.greedy_end(cell, &optimal.ends_at)?;
                self.record("roots", Proof::cite(rootless));
                (ends_at, FixedPoints::None, None)
            }
            Outcome::Draw => {
                self.record("greedy", Proof::cite("greedy_draw"));
                let limit = self.limit(cell);
                (EndsAt::NoWinner, self.fixed_points(cell)?, limit)
            }
            Outcome::Undecided => (EndsAt::NoWinner, FixedPoints::Undecided, None),
        };

        self.cite_by("ends", cell.lambda_minus_l, ["ends_above", "ends_on", "ends_below"]);
        self.cite_by("middle", cell.lambda_minus_1, ["middle_above", "middle_on", "middle_below"]);
        self.record("exponents", Proof::Compare);
        let signs = PhiSigns { ends: opposite(cell.lambda_minus_l), middle: opposite(cell.lambda_minus_1) };
        let greedy = Ending { outcome, ends_at };
        Ok(PointClaim { optimal, greedy, fixed_points, signs, p_minus_q: Some(cell.p_minus_q), limit })
    }

    fn optimal_end(&mut self, cell: Cell) -> Result<EndsAt, Rejection> {
        if !cell.optimal().has_winner() {
            return Ok(EndsAt::NoWinner);
        }
        let Some((turn, theorem)) = self.rough.as_ref().and_then(|rough| rough.optimal_end(cell)) else {
            return self.exactly(|draft| last_turn::optimal(draft, cell));
        };
        self.record("optimal.end", Proof::cite(theorem));
        Ok(EndsAt::Between(Bracket::point(turn.into())))
    }

    fn greedy_end(&mut self, cell: Cell, optimal: &EndsAt) -> Result<EndsAt, Rejection> {
        if let Some(proof) = last_turn::level(cell, optimal) {
            self.record("greedy.end", proof);
            return Ok(optimal.clone());
        }
        let Some(turn) = self.rough.as_ref().and_then(Rough::greedy_end) else {
            return self.exactly(last_turn::greedy);
        };
        self.record("greedy.end", Proof::Iterate { cuts: Vec::new() });
        Ok(EndsAt::Between(Bracket::point(turn.into())))
    }

    fn limit(&mut self, cell: Cell) -> Option<Limit> {
        let (limit, theorem) = match (cell.lambda_minus_1, cell.p_minus_q) {
            (Sign::Zero, _) => (Limit::Start, "greedy_rests"),
            (_, Sign::Minus) => (Limit::SMinus, "greedy_falls"),
            (_, Sign::Plus) => (Limit::SPlus, "greedy_rises"),
            _ => return None,
        };
        self.record("limit", Proof::cite(theorem));
        Some(limit)
    }

    fn fixed_points(&mut self, cell: Cell) -> Result<FixedPoints, Rejection> {
        if cell.p_minus_q == Sign::Zero {
            self.record("roots", Proof::cite("all_roots"));
            return Ok(FixedPoints::All);
        }
        let rough = self.rough.as_ref().filter(|rough| rough.is_inside_band());
        let estimates = rough.and_then(Rough::solve);
        let guess = match (cell.lambda_minus_1, rough.zip(estimates)) {
            (Sign::Zero, _) if !self.game.is_scaled() => {
                Some(([1, 1].map(|one| Bracket::point(one.into())), Reach::Inside))
            }
            (_, Some((rough, estimates))) if self.options.digits <= MOST_DIGITS => {
                let brackets = |roots| rough.brackets(roots, self.options.digits);
                brackets(estimates).or_else(|| brackets(rough.sharpened(estimates)?))
            }
            _ => None,
        };
        let found = match guess {
            Some((brackets, reach)) => roots::proved(brackets, cell, reach),
            None => self.exactly(|draft| roots::brackets_near(draft, cell, estimates.map(|[lower, _]| lower)))?,
        };
        let Some([(s_minus, below), (s_plus, above)]) = found else { return Ok(FixedPoints::Undecided) };
        self.record("s_minus", below);
        self.record("s_plus", above);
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
