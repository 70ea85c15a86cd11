//! φ and the greedy recurrence in the user's scale, as curves to draw.
//!
//! They are functions of a coordinate x = s^power. With an extreme exponent, s or s^q leaves the
//! range of a double where x does not, so each power of s is taken straight from x. NaN stands for
//! a value that there is not.

use std::cmp::Ordering;

use pxfm::f_pow;

use super::plotted::PlottedGame;

pub struct Curves {
    pub game: PlottedGame,
    /// The coordinate is s to this power.
    pub power: f64,
    /// The s^q below which Alice has no next move: 2μ − (2λ)^(q/p), or 0 if that is negative. The
    /// caller finds it with more bits, since doubles would lose its sign.
    pub stuck_below: f64,
}

impl Curves {
    /// The coordinate of s.
    pub fn place(&self, s: f64) -> f64 {
        f_pow(s, self.power)
    }

    /// The coordinate at which s^q is `u`.
    fn with_q_th_power(&self, u: f64) -> f64 {
        f_pow(u, self.power / self.game.q)
    }

    /// The coordinate at which s^p is `budget`: Alice's largest move.
    fn spending(&self, budget: f64) -> f64 {
        f_pow(budget, self.power / self.game.p)
    }

    /// The middle of φ's domain, where s^q = μ.
    pub fn middle(&self) -> f64 {
        self.with_q_th_power(self.game.mu)
    }

    /// The end of φ's domain, where s^q = 2μ.
    pub fn top(&self) -> f64 {
        self.with_q_th_power(2.0 * self.game.mu)
    }

    /// Alice's first move in greedy play.
    pub fn start(&self) -> f64 {
        self.spending(self.game.lambda)
    }

    /// The least move after which Alice has another.
    pub fn least_with_a_step(&self) -> f64 {
        self.with_q_th_power(self.stuck_below)
    }

    /// What Bazza's largest reply costs Alice: (2μ − s^q)^r.
    fn reply_cost(&self, x: f64) -> f64 {
        // Rounding must not move the end of the domain, so x is compared and not its power.
        let slack = match x.partial_cmp(&self.top()) {
            Some(Ordering::Less) => {
                (2.0 * self.game.mu - f_pow(x, self.game.q / self.power)).max(0.0)
            }
            Some(Ordering::Equal) => 0.0,
            _ => f64::NAN,
        };
        f_pow(slack, self.game.r())
    }

    /// φ(s) = s^p + (2μ − s^q)^r.
    pub fn phi(&self, x: f64) -> f64 {
        f_pow(x, self.game.p / self.power) + self.reply_cost(x)
    }

    /// Alice's next move, (2λ − (2μ − s^q)^r)^(1/p).
    pub fn step(&self, x: f64) -> f64 {
        let budget = 2.0 * self.game.lambda - self.reply_cost(x);
        // If Alice is never stuck, a negative budget is only a rounding error.
        let has_move = budget >= 0.0 || (budget < 0.0 && self.stuck_below == 0.0);
        if has_move { self.spending(budget.max(0.0)) } else { f64::NAN }
    }
}
