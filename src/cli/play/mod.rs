//! `ineko play`.

mod human;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::arguments::{GAME_NAMES, GameArgs, Resources, misread, unanswered};
use super::output::Output;
use super::{Fault, Outcome, Status, terminal};
use crate::certificate::game::{GameQuery, Player};
use crate::certificate::{Bracket, Game};
use crate::exact::play::Move;
use crate::exact::{Atom, Expr, Relation};
use crate::kernel::{Effort, Work};
use crate::limits;
use crate::report::document::{Text, text};
use crate::report::game::{legal_range, mover};
use crate::report::phrases::Scale;
use crate::report::{self, refusal};
use crate::search::Options;
use crate::search::game::{self, Doubt, Refusal};
use crate::syntax::{self, SyntaxError, TypedMove};

const DEFAULT_TURNS: u64 = 1000;

/// Play a game move by move, and find the first mistake
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko play 1 2 0.9                             Alice wins on turn 6
  ineko play 1 2 0.9 --bazza human               try to stop her
  ineko play 1 2 0.9 --alice greedy --bazza greedy --turns 50 -o game.svg
  ineko play 1 2 0.9 --moves max,0.9,max,0.9     replay a game, and judge each move")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Who moves for Alice [default: optimal]
    #[arg(long, value_name = "WHO", value_parser = player())]
    alice: Option<Player>,
    /// Who moves for Bazza [default: optimal]
    #[arg(long, value_name = "WHO", value_parser = player(), hide_possible_values = true)]
    bazza: Option<Player>,
    /// The first moves, with commas between them. `max` is the largest legal move. Play goes on only if a player is named
    #[arg(long, value_name = "X1,X2,…", allow_hyphen_values = true)]
    moves: Option<String>,
    /// The most moves that are made [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(limits::GAME_TURNS)))]
    turns: Option<u32>,
    /// Digits of each move's bracket
    #[arg(long, value_name = "N", default_value_t = Options::default().digits, value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::DIGITS)))]
    digits: u32,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    output: Output,
}

fn player() -> impl TypedValueParser<Value = Player> {
    let described = |player: &Player| {
        PossibleValue::new(player.as_str()).help(match player {
            Player::Optimal => "plays best, from any position",
            Player::Greedy => "always makes the largest legal move",
            Player::Patient => "plays 0 until the largest legal move wins at once",
            Player::Zero => "always plays 0",
            Player::Human => "you, at a prompt",
        })
    };
    PossibleValuesParser::new(Player::ALL.iter().map(described)).try_map(Player::try_from)
}

fn read_moves(text: &str) -> Result<Vec<Move>, SyntaxError> {
    let exactly = |typed| match typed {
        TypedMove::Max => Move::Largest,
        TypedMove::Exactly(x) => Move::Exactly(x),
    };
    Ok(syntax::moves(text, &GAME_NAMES)?.into_iter().map(exactly).collect())
}

impl Args {
    fn query(&self, effort: Effort) -> Result<GameQuery, Fault> {
        let Game { p, q, lambda, mu } = self.game.read(effort)?;
        let moves = self.moves.as_deref().map(read_moves).transpose().map_err(misread("--moves"))?.unwrap_or_default();
        let affordable = limits::TOTAL_DIGITS / u64::from(self.digits);
        let turns = self.turns.map_or(DEFAULT_TURNS.min(affordable).max(moves.len() as u64), u64::from);
        if turns > affordable {
            return Err(Fault::input(format!("--turns times --digits is past the limit of {}", limits::TOTAL_DIGITS)));
        }
        let goes_on = self.moves.is_none() || self.alice.or(self.bazza).is_some();
        let [alice, bazza] = [self.alice, self.bazza].map(|named| named.or(goes_on.then_some(Player::Optimal)));
        Ok(GameQuery { p, q, lambda, mu, moves, alice, bazza, turns: turns.into() })
    }
}

pub fn run(args: &Args) -> Outcome {
    let effort = args.resources.effort();
    let options = Options { digits: args.digits, max_bits: effort.max_bits, ..Options::default() };
    let query = args.query(effort)?;
    let plan = args.output.plan("play", &[], &[])?;
    let mut prompt = human::Prompt::new(effort);
    let record = game::game(&query, &options, |course| prompt.ask(course)).map_err(|refusal| match refusal {
        Refusal::Over(turn) => Fault::input(format!(
            "in --moves: move {turn} is illegal. The game is over: {} has no legal move on turn {turn}.",
            mover(turn)
        )),
        Refusal::Illegal(turn, largest) => {
            let why = illegal(&query, turn, &query.moves[turn - 1], largest.as_ref(), effort);
            Fault::input(format!("in --moves: move {turn} is illegal. {why}"))
        }
        Refusal::Uncertified(rejection) => unanswered(effort)(rejection),
    })?;
    let mut report = report::of(&record.verified);
    for reason in record.doubts.iter().map(|doubt| undecided(*doubt, record.bits)) {
        if args.output.json {
            terminal::warn(format_args!("undecided: {reason}"));
        }
        report.notice("Undecided", reason);
    }
    plan.deliver(&record.verified, report)?;
    Ok(if record.doubts.is_empty() { Status::Decided } else { Status::Undecided })
}

/// What is wrong with a move, and what would be legal.
fn illegal(query: &GameQuery, turn: usize, played: &Move, largest: Option<&Bracket>, effort: Effort) -> Text {
    let range = text!("On turn {}, {} may play {}.", turn.to_string(), mover(turn), legal_range(largest));
    let Move::Exactly(x) = played else { return range };
    let (game, work) = (query.game(), Work::new(effort));
    let (facts, negative) = (Scale::new(&game, &work).facts, Atom::compare(x, Relation::Less, 0));
    let fault = match refusal::undefined_part(&facts, &negative) {
        Some((part, cause)) => text!("It is undefined: {} is {}. ", part, cause.to_string()),
        None if facts.require(&negative).is_ok() => text!("{} is negative. ", x),
        None if !matches!(x, Expr::Number(_)) => {
            text!("{} is too large. ", report::phrases::valued(x, &facts, x, 12))
        }
        None => text!("{} is too large. ", x),
    };
    fault + range
}

fn undecided(doubt: Doubt, bits: u32) -> Text {
    let what = match doubt {
        Doubt::Budget(turn) => format!("whether {} has a legal move on turn {turn}", mover(turn)),
        Doubt::Move(turn) => format!("whether move {turn} is legal, or cannot write it to the digits asked for"),
        Doubt::Choice(turn) => format!("which move {} should make on turn {turn}, so 0 was played", mover(turn)),
        Doubt::Winner(turn) => format!("who wins with best play from turn {turn}"),
    };
    text!(
        "Exact algebra, and intervals of up to {} bits within the limit on work, cannot tell {}. A larger `--max-bits` may help.",
        bits,
        what
    )
}
