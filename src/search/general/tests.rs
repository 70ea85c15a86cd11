//! Ties, many digits and extreme numbers. The expected values come from algebra by hand.

use fastrand::Rng;

use super::{GeneralAnswer, Shortfall, boundary, point};
use crate::checker::format::boundary::{Located, Unknown};
use crate::checker::format::general::{GeneralCut, GeneralGame, GeneralLine};
use crate::checker::format::{Content, Ending, EndsAt, Outcome};
use crate::checker::language::{Atom, Expr, Side};
use crate::checker::{self, Facts, Work};
use crate::digits;
use crate::search::Options;

/// From "p q lambda alpha beta first".
fn game(text: &str) -> GeneralGame {
    let words: Vec<_> = text.split(' ').collect();
    let [p, q, lambda, alpha, beta] = [0, 1, 2, 3, 4].map(|i| words[i].parse::<Expr>().unwrap());
    GeneralGame { p, q, lambda, mu: 1.into(), alpha, beta, first: Side::named(words[5]).unwrap() }
}

fn checked(answer: &GeneralAnswer) -> &Content {
    let certificate = answer.certified.certificate();
    checker::check(certificate.clone(), answer.certified.effort()).unwrap();
    &certificate.content
}

fn endings(game: &GeneralGame, options: &Options) -> ([Ending; 2], Vec<Shortfall>) {
    let answer = point(game, options).unwrap();
    let Content::GeneralPoint(found) = checked(&answer) else { panic!("{answer:?}") };
    let endings = [found.claim.optimal.clone(), found.claim.greedy.clone()];
    (endings, answer.open.into_iter().map(|(_, why)| why).collect())
}

fn won(ending: &Ending) -> String {
    match &ending.ends_at {
        EndsAt::Between(turns) if turns.lo == turns.hi => {
            format!("{} {:#}", ending.outcome, turns.lo)
        }
        _ => ending.outcome.to_string(),
    }
}

/// The optimal threshold, and the first cut of greedy play.
fn thresholds(game: &GeneralGame, options: &Options) -> [GeneralCut; 2] {
    let GeneralGame { p, q, mu, alpha, beta, first, .. } = game.clone();
    let line = GeneralLine { solve_for: Unknown::Lambda, p, q, mu, alpha, beta, first };
    let answer = boundary(&line, options).unwrap();
    let Content::GeneralBoundary(found) = checked(&answer) else { panic!("{answer:?}") };
    match (&found.claim.optimal, &found.claim.greedy) {
        (Located::Decided(optimal), Located::Decided(greedy)) => {
            [optimal.threshold.clone(), greedy.lower.clone()]
        }
        _ => panic!("{answer:?}"),
    }
}

fn holds(cut: &GeneralCut, value: &str) -> bool {
    let work = Work::new(Options::default().effort());
    let bounds = Atom::between(cut.lo.clone(), value.parse().unwrap(), cut.hi.clone());
    bounds.iter().all(|bound| Facts::standing(&work).require(bound).is_ok())
}

#[test]
fn a_tie_is_settled_late_in_a_game_and_is_told_from_a_near_tie() {
    // With p = q and Bazza first, he is stuck on the first odd n with λ(n − 1) > n.
    // With p = 1, q = 2 and Bazza first, Alice is stuck on the first even n with λn < 1 + (n/2 − 1)√2.
    for (text, optimal) in [
        ("1 1 1.001 1 1 bazza", "alice 1003"),
        ("1 1 1.001+1e-60 1 1 bazza", "alice 1001"),
        ("1 2 (1+499*sqrt(2))/1000 1 1 bazza", "bazza 1002"),
        ("1 2 (1+499*sqrt(2))/1000-1e-60 1 1 bazza", "bazza 1000"),
        ("1 2 2/9-1e-300 2 2 alice", "bazza 3"),
    ] {
        let ([found, _], open) = endings(&game(text), &Options::default());
        assert_eq!(won(&found), optimal, "{text}: {open:?}");
    }
}

#[test]
fn caps_past_the_range_of_doubles_are_played() {
    // Bazza's first move costs Alice 2^500, and on turn 3 she has λ·3^1000.
    let ([optimal, greedy], _) = endings(&game("1 2 1e-400 1000 1000 alice"), &Options::default());
    assert_eq!([won(&optimal), won(&greedy)], ["bazza 3", "bazza 3"]);
    let [optimal, _] = thresholds(&game("1 2 1 1000 1000 alice"), &Options::default());
    assert!(holds(&optimal, "(sqrt(2)/3)^1000"), "{optimal:?}");
}

#[test]
fn a_greedy_threshold_has_any_digits() {
    // The room of turn 3 is 8λ − √(4 − λ²), and μ = 9 multiplies λ by 3.
    for (mu, value) in [(1, "2/sqrt(65)"), (9, "6/sqrt(65)")] {
        for count in [1, 12, 13, 40, 2000] {
            let options = Options { digits: count, ..Options::default() };
            let game = GeneralGame { mu: mu.into(), ..game("1 2 1 2 2 alice") };
            let [_, greedy] = thresholds(&game, &options);
            assert!(holds(&greedy, value), "{count}: {greedy:?}");
            assert!(digits::has_digits(&greedy.bracket(), count, 0), "{count}: {greedy:?}");
        }
    }
}

#[test]
fn a_game_past_the_turns_keeps_the_winner_that_a_theorem_gives() {
    let options = Options { max_turns: 100, ..Options::default() };
    let ([optimal, _], open) = endings(&game("1 2 0.7071 1 1 bazza"), &options);
    assert_eq!(optimal, Ending { outcome: Outcome::Bazza, ends_at: EndsAt::Undecided });
    assert!(matches!(open[..], [Shortfall::PastMaxTurns]), "{open:?}");
}

/// With constant caps, a first move of all fills both at λ = 1. At (½, ½), Alice's largest move on
/// turn 3 leaves Bazza none on turn 4 if λ > 2/√3.
#[test]
fn a_near_tie_hides_no_end() {
    for (text, play, expected) in [
        ("1 2 1+1e-18 0 0 alice", 0, "alice 2"),
        ("1 2 1+1e-18 0 0 alice", 1, "alice 2"),
        ("1 2 1-1e-40 0 0 alice", 1, "bazza 3"),
        ("1 1 1+1e-90 0 0 alice", 0, "alice 2"),
        ("1 2 2/sqrt(3)+1e-18 1/2 1/2 alice", 0, "alice 4"),
    ] {
        let (found, open) = endings(&game(text), &Options::default());
        assert_eq!(won(&found[play]), expected, "{text}: {open:?}");
    }
}

#[test]
fn more_turns_are_not_advised_where_they_will_not_help() {
    let options = Options { max_turns: 1000, ..Options::default() };
    let (_, open) = endings(&game("1 10 L*6^r/1.5 3/2 6 bazza"), &options);
    assert!(matches!(open[0], Shortfall::LeftOut), "{open:?}");
    let (_, open) = endings(&game("1 2 0.9 1e9 1 alice"), &options);
    assert!(matches!(open[0], Shortfall::Overflow), "{open:?}");
}

#[test]
fn outside_the_open_square_random_games_have_a_threshold_in_closed_form_with_a_winner_on_it() {
    let mut random = Rng::with_seed(4);
    for _ in 0..40 {
        let [p, q] = [(); 2].map(|()| random.u32(1..=4));
        let mut growths = [random.u32(0..=30), random.u32(11..=30)];
        random.shuffle(&mut growths);
        let [alpha, beta] = growths;
        // Near the balanced line the games are long.
        let tilt = (alpha as i32 - 10) * q as i32 - (beta as i32 - 10) * p as i32;
        if tilt.abs() < 12 {
            continue;
        }
        let first = random.choice(["alice", "bazza"]).unwrap();
        let text = format!("{p} {q} 1 {alpha}/10 {beta}/10 {first}");
        let [optimal, _] = thresholds(&game(&text), &Options::default());
        let on_it = GeneralGame { lambda: optimal.exact.expect(&text), ..game(&text) };
        let ([ending, _], open) = endings(&on_it, &Options::default());
        assert!(won(&ending).contains(' '), "{text}: {ending:?}, {open:?}");
    }
}
