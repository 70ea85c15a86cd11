//! The arguments that several commands share, and their errors.

use clap::{Args, value_parser};

use super::{Fault, STACK_BYTES, Status};
use crate::certificate::{Game, Value};
use crate::exact::{Expr, Name};
use crate::kernel::{Effort, Facts, Failure, Rejection, Tiers, Work, check_size};
use crate::limits;
use crate::report::{document::Text, refusal};
use crate::search::{Options, check_mu};
use crate::syntax::{self, SyntaxError};

/// The names that LAMBDA may mention.
pub const EXPONENT_NAMES: [Name; 4] = [Name::P, Name::Q, Name::R, Name::L];
/// The names that a move may mention.
pub const GAME_NAMES: [Name; 5] = [Name::P, Name::Q, Name::R, Name::L, Name::Lambda];

/// An error in the argument called `what`, pointing at the place.
pub fn misread(what: &str) -> impl Fn(SyntaxError) -> Fault {
    move |error| Fault::input(format!("in {what}: {}", error.pointed()))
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
}

impl GameArgs {
    pub fn read(&self, effort: Effort) -> Result<Game, Fault> {
        read_game([&self.p, &self.q, &self.lambda, &self.mu.mu], effort)
    }
}

/// The game with this p, q, λ and μ, once they are shown to be positive.
pub fn read_game([p, q, lambda, mu]: [&str; 4], effort: Effort) -> Result<Game, Fault> {
    let game = Game {
        p: syntax::number(p, &[]).map_err(misread("P"))?,
        q: syntax::number(q, &[]).map_err(misread("Q"))?,
        lambda: syntax::number(lambda, &EXPONENT_NAMES).map_err(misread("LAMBDA"))?,
        mu: Mu { mu: mu.into() }.read(effort)?,
    };
    validate(&[(Name::P, &game.p), (Name::Q, &game.q), (Name::Lambda, &game.lambda)], effort)?;
    Ok(game)
}

/// Fails with a message that names the first of these values that is undefined or out of range.
pub fn validate(values: &[(Name, &Expr)], effort: Effort) -> Result<(), Fault> {
    let work = Work::new(effort);
    let mut facts = Facts::standing(&work);
    values.iter().try_for_each(|(name, value)| {
        let what = if *name == Name::Start { "the start".into() } else { name.to_string() };
        let bound = check_size(value, &work).and_then(|()| facts.bind(name, &Value::Exactly(Expr::clone(value))));
        bound.map_err(|failure| unusable(&what, &failure, effort))
    })
}

fn unusable(what: &str, failure: &Failure, effort: Effort) -> Fault {
    match refusal::invalid_value(failure, effort) {
        Some(why) => Fault::input(format!("{what} {why}")),
        None if matches!(failure, Failure::Limit(..)) => {
            Fault::input(format!("cannot use {what}. {}", refusal::failure(failure, effort)))
        }
        None => Fault {
            status: if matches!(failure, Failure::Open(..)) { Status::Undecided } else { Status::BadInput },
            message: format!(
                "cannot tell whether {what} is defined and positive. {}",
                refusal::failure(failure, effort)
            ),
        },
    }
}

/// The fault for a search that gave no certificate at all.
pub fn unanswered(effort: Effort) -> impl Fn(Rejection) -> Fault {
    move |rejection| match (&rejection.failure, Status::of(&rejection.failure)) {
        (Failure::Malformed(why), Status::BadInput) => Fault::input(why.to_string()),
        (_, status) => Fault {
            status: if status == Status::BadInput { status } else { Status::Undecided },
            message: format!("nothing could be certified. {}", Text::join(refusal::rejection(&rejection, effort), " ")),
        },
    }
}

#[derive(Args)]
pub struct Mu {
    /// Bazza's budget for each turn. Results are in the scale that it sets
    #[arg(long, value_name = "X", default_value = "1", allow_hyphen_values = true)]
    mu: String,
}

impl Mu {
    pub fn read(&self, effort: Effort) -> Result<Expr, Fault> {
        let mu = syntax::number(&self.mu, &[]).map_err(misread("--mu"))?;
        check_mu(&mu, &Work::new(effort)).map_err(|failure| unusable("mu", &failure, effort))?;
        Ok(mu)
    }
}

/// What every command may be told about its resources.
#[derive(Args)]
pub struct Resources {
    /// The precision at which a comparison is given up as undecided [default: 65536, or more if --digits needs it]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(i64::from(limits::LEAST_BITS)..=i64::from(limits::BITS)))]
    max_bits: Option<u32>,
    /// Threads. The output does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Resources {
    pub fn effort(&self) -> Effort {
        Effort { max_bits: self.max_bits, tiers: Tiers::All }
    }

    /// More threads than cores would only take memory.
    pub fn threads(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or(cores, |jobs| usize::from(jobs).min(2 * cores))
    }

    /// Runs `work` with rayon's parallel iterators on `--jobs` threads.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T, Fault> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads()).stack_size(STACK_BYTES).build();
        Ok(pool.map_err(|error| Fault::input(format!("cannot start threads: {error}")))?.install(work))
    }
}

#[derive(Args)]
pub struct Accuracy {
    /// Significant digits of each bracket
    #[arg(long, value_name = "N", default_value_t = Options::default().digits, value_parser = value_parser!(u32).range(1..=i64::from(limits::DIGITS)))]
    digits: u32,
    /// A longer greedy game gets a bracket for its last turn, not the exact turn
    #[arg(long, value_name = "N", default_value_t = Options::default().max_turns, value_parser = value_parser!(u64).range(..=limits::TURNS))]
    max_turns: u64,
    #[command(flatten)]
    pub resources: Resources,
}

impl Accuracy {
    pub fn options(&self) -> Options {
        Options { digits: self.digits, max_bits: self.resources.max_bits, max_turns: self.max_turns }
    }
}
