//! The way back from the game with μ = 1 to the user's, by which answers are found and shown.
//!
//! These methods of [`Scaling`] stand outside the checker, since no obligation is made with them.

use crate::checker::format::{Scaling, replace_lambda};
use crate::checker::language::{Expr, Name};

impl Scaling<'_> {
    /// `MU`, by which Bazza's budget is divided.
    pub fn mu_factor(self) -> Expr {
        self.mu.clone()
    }

    /// `2*MU`, which Bazza gains in a round. It is written out even if μ is the numeral 1.
    pub fn round_income(self) -> Expr {
        Expr::from(2) * self.mu
    }

    /// `(MU*U)^(1/q)`: the user's move whose scaled form has the q-th power U.
    pub fn move_with_power(self, u: i32) -> Expr {
        (self.mu.clone() * u).pow(Expr::from(1) / Name::Q)
    }

    /// `MU^r*LAMBDA`, which undoes [`Self::scale_lambda`].
    pub fn unscale_lambda(self, lambda: Expr) -> Expr {
        if self.is_identity() { lambda } else { self.lambda_factor() * lambda }
    }

    /// Undoes [`Self::scale_formula`]: `lambda` means the scaled λ in `x`, and the user's λ in
    /// the result.
    pub fn unscale_formula(self, x: Expr) -> Expr {
        if self.is_identity() {
            return x;
        }
        replace_lambda(&x, &self.scale_lambda(Name::Lambda.into())) * self.move_factor()
    }
}
