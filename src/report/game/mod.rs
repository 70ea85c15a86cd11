//! The report on a `game` certificate. What comes from its `analysis` is marked wherever it is
//! shown.

mod analysis;
mod budgets;
mod figure;
mod judgement;

pub use self::judgement::outlook;

use self::analysis::Analysis;
use self::budgets::Budget;
use self::judgement::judgement;
use super::document::{Colour, FragmentShape, Report, Table, Text, text};
use super::general::wording;
use super::phrases::{Scale, colour, ending, lies_in, rules};
use super::sheet::{Sheet, ends};
use crate::checker::format::game::{Finish, GameQuery, Played, Player};
use crate::checker::format::{Bracket, Outcome};
use crate::checker::language::Expr;
use crate::checker::language::play::Move;
use crate::checker::{Effort, Work};

/// The most turns that a table shows in the terminal, and on a page.
const TERMINAL_ROWS: usize = 40;
const PAGE_ROWS: usize = 200;

/// Who has this turn.
pub fn mover(query: &GameQuery, turn: usize) -> &'static str {
    wording::name(query.mover(turn))
}

/// A move with its size: `1.2`, `max = 0.9`, `√2 ∈ […]`.
pub fn sized(played: &Move, size: &Bracket) -> Text {
    match played {
        Move::Largest if size.lo == size.hi => text!("max = {}", &size.lo),
        Move::Largest => text!("max {}", Text::bracket(&size.lo, &size.hi)),
        Move::Exactly(Expr::Number(number)) => number.into(),
        Move::Exactly(x) => lies_in(x, size),
    }
}

/// The moves that are legal, given a bracket of the largest.
pub fn legal_range(largest: Option<&Bracket>) -> Text {
    let size = largest.map(|Bracket { lo, hi }| {
        if lo == hi { text!(" = {}", lo) } else { text!(" $in {}$", Text::bracket(lo, hi)) }
    });
    text!("from 0 to max{}", size.unwrap_or_default())
}

pub(super) fn report(game: &Played, work: &Work) -> Report {
    let (parameters, made) = (game.query.game(), game.claim.played.len());
    let (echo, derived, rules) = match game.query.general() {
        Some(general) => (
            wording::echo(&general, work),
            wording::caps(&general, &wording::facts(&general, work)),
            wording::rules(general.first),
        ),
        None => {
            let scale = Scale::new(&parameters, work);
            (scale.echo(), scale.derived(), rules())
        }
    };
    let mut report = Report::new(text!("A game with {}", &echo), derived);
    report.paragraph("The rules", rules).pages_only();
    report.paragraph("Players", players(game));
    let legal = match made {
        0 => Text::default(),
        1 => "The one move is legal.".into(),
        _ => text!("All {} moves are legal.", made.to_string()),
    };
    report.proposition("This game", outcome(game), [legal]);
    if game.claim.outcome != Finish::Undecided {
        report.certified();
    }

    let (analysis, budgets) = (Analysis::of(game), budgets::after_each_move(game, work));
    if made > 0 {
        report.table(table(game, &budgets, analysis.as_ref(), TERMINAL_ROWS)).terminal_only();
        let key = text!(
            "Budgets, rounded: what the mover has left this turn, and what the opponent has for \
             the next."
        );
        let more = if made > TERMINAL_ROWS { " A CSV or JSON file has every turn." } else { "" };
        report.paragraph("", key.clone() + more).terminal_only();
        let unchecked = if analysis.is_some() { " The last column is not certified." } else { "" };
        let whole = table(game, &budgets, analysis.as_ref(), PAGE_ROWS);
        report.table(whole.caption(outcome(game)).caveat(key + unchecked)).pages_only();
        report.lead_with(FragmentShape::Table);
    }
    match &analysis {
        Some(analysis) => report.notice("Analysis", judgement(game, analysis)),
        None if game.analysis.is_some() => report.notice(
            "Analysis",
            "The file's analysis does not fit its game, and is not shown. No checker vouches for \
             it.",
        ),
        None => &mut report,
    };
    let first_mistake = analysis.and_then(|analysis| analysis.first_mistake);
    report.figure(figure::figure(game, &budgets, first_mistake, echo));
    report
}

fn players(game: &Played) -> Text {
    let query = &game.query;
    let named =
        [1, 2].into_iter().filter_map(|turn| Some((mover(query, turn), query.player(turn)?)));
    let mut sentences = Vec::new();
    match query.moves.len().min(game.claim.played.len()) {
        0 => {}
        1 => sentences.push(text!("The first move is given.")),
        given => sentences.push(text!("The first {} moves are given.", given.to_string())),
    }
    if let unplayed @ 1.. = query.moves.len().saturating_sub(game.claim.played.len()) {
        sentences.push(text!(
            "The game stops with {} of the given moves unplayed and unchecked.",
            unplayed
        ));
    }
    sentences
        .extend(named.clone().map(|(side, player)| text!("{} is `{}`.", side, player.as_str())));
    let mut unchecked: Vec<_> = named
        .map(|named| named.1)
        .filter(|player| matches!(player, Player::Optimal | Player::Patient))
        .collect();
    unchecked.dedup();
    if !unchecked.is_empty() {
        let names = Text::join(unchecked.iter().map(|player| player.as_str()), " or ");
        sentences.push(text!("No checker vouches that a move is {}.", names));
    }
    if query.rules().is_some() && unchecked.contains(&Player::Optimal) {
        sentences.push(text!(
            "In a general game, `optimal` follows a strategy that is proved only from the start."
        ));
    }
    if sentences.is_empty() { "None.".into() } else { Text::join(sentences, " ") }
}

fn outcome(game: &Played) -> Text {
    let next = game.claim.played.len() + 1;
    let (side, turn) = (mover(&game.query, next), next.to_string());
    match game.claim.outcome {
        Finish::Alice => ending(Outcome::Alice, &game.claim.ends_at),
        Finish::Bazza => ending(Outcome::Bazza, &game.claim.ends_at),
        Finish::Unfinished => text!("*Unfinished*: {} still has a move on turn {}.", side, turn),
        Finish::Undecided => {
            text!("{} from turn {} on.", Text::from("Undecided").verdict(Colour::Undecided), turn)
        }
    }
}

/// The turns to show out of `made`: all if they fit, and otherwise the first, the last, and those
/// around a mistake.
fn is_shown(turn: usize, made: usize, mistake: Option<usize>, rows: usize) -> bool {
    made <= rows
        || turn <= rows / 3
        || turn + rows / 5 > made
        || mistake.is_some_and(|at| at.abs_diff(turn) <= 2)
}

fn table(
    game: &Played,
    budgets: &[[Budget; 2]],
    analysis: Option<&Analysis>,
    rows: usize,
) -> Table {
    let (claim, mistake) = (&game.claim, analysis.and_then(|analysis| analysis.first_mistake));
    let row = |turn: usize| {
        let budget = |side: usize| match budgets.get(turn - 1).map(|pair| &pair[side]) {
            Some(Budget::About(x)) => x.into(),
            Some(Budget::Negligible) => text!("$~ 0$"),
            None => "?".into(),
        };
        let judged = analysis.map(|analysis| {
            let winner = analysis.winners[turn];
            let word = match winner {
                Outcome::Alice => "Alice",
                Outcome::Bazza => "Bazza",
                _ => winner.as_str(),
            };
            let mark = if mistake == Some(turn) { " (!)" } else { "" };
            Text::from(word).verdict(colour(winner)) + Text::from(mark).verdict(Colour::Bad)
        });
        let played = sized(&claim.played[turn - 1], &claim.moves[turn - 1]);
        [turn.to_string().into(), mover(&game.query, turn).into(), played, budget(0), budget(1)]
            .into_iter()
            .chain(judged)
            .collect()
    };
    let shown = |turn| is_shown(turn, claim.played.len(), mistake, rows);
    let rows = (1..=claim.played.len()).filter_map(|turn| match shown(turn) {
        true => Some(row(turn)),
        false => shown(turn - 1).then(|| vec![Text::default(), text!("$...$")]),
    });
    let header = ["turn", "mover", "move", "Alice has", "Bazza has"];
    Table::new(header.into_iter().chain(analysis.map(|_| "best play")))
        .rows(rows.collect::<Vec<Vec<Text>>>())
}

pub(super) fn sheet(game: &Played) -> Sheet {
    let work = Work::new(Effort { max_bits: None });
    let (analysis, budgets) = (Analysis::of(game), budgets::after_each_move(game, &work));
    let row = |(index, (played, size)): (usize, (&Move, _))| {
        let budget = |side: usize| match budgets.get(index).map(|pair| &pair[side]) {
            Some(Budget::About(x)) => x.to_string(),
            Some(Budget::Negligible) => "0".into(),
            None => String::new(),
        };
        let winner = analysis
            .as_ref()
            .map(|analysis| analysis.winners[index + 1].to_string())
            .unwrap_or_default();
        let [lo, hi] = ends(size);
        let side = mover(&game.query, index + 1).to_lowercase();
        vec![
            (index + 1).to_string(),
            side,
            played.clone().into(),
            lo,
            hi,
            budget(0),
            budget(1),
            winner,
        ]
    };
    Sheet {
        header: vec![
            "turn",
            "mover",
            "played",
            "move_lo",
            "move_hi",
            "alice_has",
            "bazza_has",
            "unchecked_best_play",
        ],
        rows: game.claim.played.iter().zip(&game.claim.moves).enumerate().map(row).collect(),
    }
}
