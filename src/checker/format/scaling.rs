//! Scaling Bazza's budget to μ = 1: `docs/format.md#scaling`.
//!
//! A query may give Bazza the budget μn, but the checker knows only the game in which he has n.
//! Nothing is lost by that.
//!
//! **Theorem.** Let q > 0, μ > 0 and r = p/q. Dividing every move by μ^(1/q) takes the plays of
//! the game with the budgets λn and μn, one to one, to those of the game with (λ/μ^r)·n and n.
//! It keeps legal moves legal and largest moves largest, so the winners and the last turns are
//! the same.
//!
//! *Proof.* It divides every sum of p-th powers by μ^r, and every sum of q-th powers by μ. Each
//! budget is divided by the same number as the sum that it bounds. ∎
//!
//! In `proofs/coq/Scaling.v` this is `legal_scale`, `largest_scale`, `loses_scale`,
//! `endless_scale`, `wins_scale` and `wins_by_scale`.
//!
//! In the game with μ, a round in which Alice plays s costs her s^p + (2μ − s^q)^r, which is
//! μ^r·φ(s/μ^(1/q)). So fixed points, orbits and their limits are divided by μ^(1/q) too.
//!
//! To *scale* is to go from the user's game to the game with μ = 1. The checker never goes
//! back. A number is *in the user's scale* if it has not been scaled, and all the moves and values
//! of λ in a file are. `r` and `L` depend only on p and q, so they mean the same in both games: the
//! user's threshold is μ^r·L. Nothing here is simplified or rounded.

use super::bracket::Bracket;
use super::obligation::{Group, Malformed, Obligation};
use crate::checker::language::{Atom, Expr, Function, Name, Relation};

/// The passage between the game with this μ and the game with μ = 1.
#[derive(Clone, Copy, Debug)]
pub struct Scaling<'a> {
    pub mu: &'a Expr,
}

impl<'a> Scaling<'a> {
    #[inline]
    pub fn new(mu: &'a Expr) -> Self {
        Self { mu }
    }

    /// Whether μ is the numeral 1, so that scaling writes no division.
    /// Any other way to write 1, such as `2/2`, is treated like any other μ.
    #[inline]
    pub fn is_identity(self) -> bool {
        matches!(self.mu, Expr::Number(mu) if mu.to_u64() == Some(1))
    }

    /// `MU^r`, by which λ is divided. It is written out even if μ is the numeral 1.
    pub fn lambda_factor(self) -> Expr {
        self.lambda_factor_at(Name::R.into())
    }

    /// [`Self::lambda_factor`], with this expression in place of `r`.
    pub fn lambda_factor_at(self, r: Expr) -> Expr {
        self.mu.clone().pow(r)
    }

    /// `MU^(1/q)`, by which a move is divided. It is written out even if μ is the numeral 1.
    pub fn move_factor(self) -> Expr {
        self.mu.clone().pow(Expr::from(1) / Name::Q)
    }

    /// `LAMBDA/MU^r`.
    pub fn scale_lambda(self, lambda: Expr) -> Expr {
        if self.is_identity() { lambda } else { lambda / self.lambda_factor() }
    }

    /// `X/MU^(1/q)`, which the format writes ⟨X⟩. If X may mention `lambda`, use
    /// [`Self::scale_formula`].
    pub fn scale_move(self, x: Expr) -> Expr {
        if self.is_identity() { x } else { x / self.move_factor() }
    }

    /// ⟨LO⟩ and ⟨HI⟩. Dividing by a positive number keeps order, so a move lies in the bracket
    /// exactly if the scaled move lies between these.
    pub(super) fn scale_bracket(self, moves: &Bracket) -> [Expr; 2] {
        moves.bounds().map(|x| self.scale_move(x))
    }

    /// ⟨X⟩ for a move in which the name `lambda` means the user's λ. In the scaled game that name
    /// means the scaled λ, so it is first replaced by `users_lambda`.
    pub fn scale_formula(self, x: &Expr, users_lambda: &Expr) -> Expr {
        self.scale_move(replace_lambda(x, users_lambda))
    }

    /// `MU > 0`, the theorem's hypothesis.
    pub fn hypothesis(self) -> Atom {
        Atom::compare(self.mu, Relation::Greater, 0)
    }

    /// Puts the obligation `MU > 0` before `groups`, which speak of the scaled game. By the theorem
    /// they then speak of the user's game too. MU must be a constant.
    pub(super) fn justify<'g>(self, groups: Vec<Group<'g>>) -> Result<Vec<Group<'g>>, Malformed> {
        if self.is_identity() {
            return Ok(groups);
        }
        if let Some(unknown) = self.mu.unknowns().first() {
            let why = format!("the value of mu may not depend on {unknown}");
            return Err(Malformed::OffSchema(why));
        }
        let positive = Obligation::concluding(None, vec![self.hypothesis()]);
        let mut justified = vec![Group { setting: Vec::new(), obligations: vec![positive] }];
        justified.extend(groups);
        Ok(justified)
    }

    /// Refuses `phi` in what the user wrote, unless μ is the numeral 1. To the checker `phi` is the
    /// φ of the scaled game, and a reader of the query would take it for that of the user's.
    pub(super) fn refuse_phi(self, written: &Expr) -> Result<(), Malformed> {
        if self.is_identity() {
            return Ok(());
        }
        if written.any(&mut |part| matches!(part, Expr::Apply(Function::Phi, _))) {
            let why = "`phi` cannot be used unless mu is 1: write it out";
            return Err(Malformed::OffSchema(why.into()));
        }
        Ok(())
    }
}

/// `x` with `value` in place of the name `lambda`.
pub fn replace_lambda(x: &Expr, value: &Expr) -> Expr {
    x.substitute(&|name| (*name == Name::Lambda).then(|| value.clone()))
}
