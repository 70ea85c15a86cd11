//! `ineko play`.

mod human;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::arguments::{GameArgs, Resources};
use super::output::Output;
use super::progress::ProgressLine;
use crate::checker::format::game::Player;
use crate::commands::play::PlayCommand;
use crate::commands::{Error, Options, Status};
use crate::limits;

/// Play a game move by move, and find the first mistake
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ineko play 1 2 0.9                             Alice wins on turn 6
  ineko play 1 2 0.9 --bazza human               try to stop her
  ineko play 1 2 0.9 --alice greedy --bazza greedy --turns 50 -o game.svg
  ineko play 1 2 0.9 --moves max,0.9,max,0.9     replay a game, and judge each move
  ineko play 1 2 0.398 --beta 1/2                Bazza wins by pacing himself")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Who moves for Alice [default: optimal]
    #[arg(long, value_name = "WHO", value_parser = player())]
    alice: Option<Player>,
    /// Who moves for Bazza [default: optimal]
    #[arg(long, value_name = "WHO", value_parser = player(), hide_possible_values = true)]
    bazza: Option<Player>,
    /// The first moves, with commas between them. `max` is the largest legal move. Play goes on
    /// only if a player is named
    #[arg(long, value_name = "X1,X2,…", allow_hyphen_values = true)]
    moves: Option<String>,
    /// The most moves that are made [default: 1000]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(limits::GAME_TURNS)))]
    turns: Option<u32>,
    /// Digits of each move's bracket
    #[arg(long, value_name = "N", default_value_t = Options::default().digits)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::DIGITS)))]
    digits: u32,
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    output: Output,
}

fn player() -> impl TypedValueParser<Value = Player> {
    let described = |player: &Player| {
        PossibleValue::new(player.as_str()).help(match player {
            Player::Optimal => "plays best: from any position, or from the start of a general game",
            Player::Greedy => "always makes the largest legal move",
            Player::Patient => "plays 0 until the largest legal move wins at once",
            Player::Zero => "always plays 0",
            Player::Human => "you, at a prompt",
        })
    };
    PossibleValuesParser::new(Player::ALL.iter().map(described)).try_map(Player::try_from)
}

pub fn run(args: Args) -> Result<Status, Error> {
    let Args { game, alice, bazza, moves, turns, digits, resources, output } = args;
    let options = Options { digits, ..resources.options() };
    let command = PlayCommand { game: game.into(), alice, bazza, moves, turns, options };
    let mut prompt = human::Prompt::default();
    output.deliver(&ProgressLine::without_bar(), |paths, monitor| {
        command.answer(paths, monitor, |seat| prompt.ask(seat))
    })
}
