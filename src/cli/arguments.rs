//! The arguments that several commands share.

use std::path::Path;

use clap::{Args, value_parser};

use crate::commands::files::Input;
use crate::commands::reading::{GameText, RulesText};
use crate::commands::{Error, Options, claims, threads};
use crate::limits;
use crate::syntax::harmless;

/// A file, or standard input for `-`.
pub fn input(path: &Path) -> Input {
    if path == Path::new("-") { Input::Stdin } else { Input::File(path.into()) }
}

#[derive(Args)]
pub struct GameArgs {
    /// Alice's exponent: an exact number, such as 3, 0.25, 1/3 or 'sqrt(2)'
    #[arg(allow_hyphen_values = true)]
    p: String,
    /// Bazza's exponent
    #[arg(allow_hyphen_values = true)]
    q: String,
    /// Alice's budget for each turn. It may use p, q, r = p/q and L = 2^(r-1)
    #[arg(allow_hyphen_values = true)]
    lambda: String,
    #[command(flatten)]
    mu: Mu,
    #[command(flatten)]
    rules: RulesArgs,
}

impl From<GameArgs> for GameText {
    fn from(GameArgs { p, q, lambda, mu, rules }: GameArgs) -> Self {
        Self { p, q, lambda, mu: mu.mu, rules: rules.into() }
    }
}

#[derive(Args)]
pub struct Mu {
    /// Bazza's budget for each turn. Results are in the scale that it sets
    #[arg(long, value_name = "X", default_value = "1", allow_hyphen_values = true)]
    pub mu: String,
}

/// The flags that make a game general.
#[derive(Args)]
pub struct RulesArgs {
    /// Alice's cap on turn n is λn^α: this is α ≥ 0
    #[arg(long, value_name = "X", default_value = "1", allow_hyphen_values = true)]
    alpha: String,
    /// Bazza's cap on turn n is μn^β: this is β ≥ 0
    #[arg(long, value_name = "X", default_value = "1", allow_hyphen_values = true)]
    beta: String,
    /// Who has turn 1
    #[arg(long, value_name = "alice|bazza", default_value = "alice")]
    first: String,
}

impl From<RulesArgs> for RulesText {
    fn from(RulesArgs { alpha, beta, first }: RulesArgs) -> Self {
        Self { alpha, beta, first }
    }
}

/// The same flags, for a command that must refuse them and say what to type.
#[derive(Args)]
pub struct NoRules {
    #[arg(long, hide = true, allow_hyphen_values = true)]
    alpha: Option<String>,
    #[arg(long, hide = true, allow_hyphen_values = true)]
    beta: Option<String>,
    #[arg(long, hide = true)]
    first: Option<String>,
}

impl NoRules {
    /// Fails if one is given. `advice` gets the hypotheses that say the same in a claim.
    pub fn refuse(&self, command: &str, advice: impl FnOnce(&str) -> String) -> Result<(), Error> {
        let flags = [("alpha", &self.alpha), ("beta", &self.beta), ("first", &self.first)];
        let given = flags.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
        let (flags, hypotheses): (Vec<_>, Vec<_>) = given
            .map(|(name, value)| {
                (format!("--{name}"), format!("game.{name} = {:.80}", harmless(value)))
            })
            .unzip();
        if flags.is_empty() {
            return Ok(());
        }
        let advice = advice(&hypotheses.join(", "));
        Err(Error::input(format!("{command} takes no {}. {advice}", flags.join(" or "))))
    }

    /// The same for a command that reads claims.
    pub fn refuse_for_claims(&self, command: &str) -> Result<(), Error> {
        self.refuse(command, |hypotheses| {
            format!("A claim states its own game: put `{hypotheses}` among its hypotheses")
        })
    }
}

/// What every command may be told about its resources.
#[derive(Args)]
pub struct Resources {
    /// The precision at which a comparison is given up as undecided [default: 65536, or more if
    /// --digits needs it]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(BITS))]
    max_bits: Option<u32>,
    /// Threads. The output does not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(u16).range(1..=i64::from(threads::MOST_JOBS)))]
    pub jobs: Option<u16>,
}

const BITS: std::ops::RangeInclusive<i64> = limits::LEAST_BITS as i64..=limits::BITS as i64;

impl Resources {
    pub fn options(&self) -> Options {
        Options { max_bits: self.max_bits, ..Options::default() }
    }
}

#[derive(Args)]
pub struct Accuracy {
    /// Significant digits of each bracket
    #[arg(long, value_name = "N", default_value_t = Options::default().digits)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(limits::DIGITS)))]
    digits: u32,
    /// A longer greedy game gets a bracket for its last turn, not the exact turn. A general game
    /// is followed no further
    #[arg(long, value_name = "N", default_value_t = Options::default().max_turns)]
    #[arg(value_parser = value_parser!(u64).range(..=limits::TURNS))]
    max_turns: u64,
    #[command(flatten)]
    pub resources: Resources,
}

impl Accuracy {
    pub fn options(&self) -> Options {
        Options { digits: self.digits, max_turns: self.max_turns, ..self.resources.options() }
    }
}

#[derive(Args)]
pub struct SearchArgs {
    /// How long to search on each claim. One unit is a fixed amount of work, very roughly a
    /// second's
    #[arg(long, value_name = "N", default_value_t = claims::default_budget())]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(limits::BUDGET)))]
    pub budget: u32,
    #[command(flatten)]
    pub resources: Resources,
}
