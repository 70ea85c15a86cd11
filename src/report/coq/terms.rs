//! Numerals, names and expressions as Coq's text about real numbers, which is for people to read.

use crate::checker::language::{Decimal, Expr, Function, Name, Operator, Quantity, Subject, Word};

/// Why an obligation has no Coq theorem.
pub(super) type Gap = String;

/// The general game, as a term of `GeneralLanguage.v`.
pub(super) const GENERAL_GAME: &str = "(game_at p q lambda alpha beta first)";

/// A numeral as it is written, and the arguments of `Number` for the term that Coq reads it as.
pub(super) fn numeral(number: &Decimal) -> (String, String) {
    let (digits, exponent) = (number.digits().to_string(), number.exponent());
    let zeros = |count: i64| "0".repeat(count as usize);
    let length = digits.len() as i64;
    if (0..=20).contains(&exponent) {
        let whole = digits + &zeros(exponent);
        (whole.clone(), format!("{whole} 1 0"))
    } else if (-length - 6..0).contains(&exponent) {
        let padded = zeros((1 - exponent - length).max(0)) + &digits;
        let (whole, part) = padded.split_at(padded.len() - (-exponent) as usize);
        (format!("{whole}.{part}"), format!("{digits} 1{} 0", zeros(-exponent)))
    } else {
        let (power, point) = (exponent + length - 1, if length > 1 { "." } else { "" });
        (
            format!("{}{point}{}e{power}", &digits[..1], &digits[1..]),
            format!("{digits} 1{} ({power})", zeros(length - 1)),
        )
    }
}

/// What a proof calls the box, where one proof serves for many.
pub(super) const ANY_BOX: &str = "this_box";

/// The two ends of the first or the second side of that box. Each passes for a variable whose name
/// is Coq's term for it.
pub(super) fn ends_of_any_box(side: usize) -> [Expr; 2] {
    let side = ["x", "y"][side];
    ["lo", "hi"].map(|end| Name::Free(format!("({side}_{end} {ANY_BOX})").into()).into())
}

/// Whether the name is one of those. No other starts with a parenthesis.
pub(super) fn is_end(name: &str) -> bool {
    name.starts_with('(')
}

/// The Coq name of a variable. No keyword or name of the library is that short, or ends in `_`.
pub(super) fn identifier(name: &Name) -> String {
    match name {
        Name::Start => "start".into(),
        // A user's name of this length ends in `_`.
        _ if *name == Name::budget() => "alice_budget".into(),
        Name::Free(text) if name.is_rule() => text.trim_start_matches("game.").into(),
        Name::Free(text) => {
            let short = text.starts_with(|c: char| c.is_ascii_lowercase())
                && text[1..].bytes().all(|c| c.is_ascii_digit());
            if short || ["lo", "hi", "mu"].contains(&&**text) {
                text.to_string()
            } else {
                format!("{text}_")
            }
        }
        _ => name.to_string(),
    }
}

/// A quantity's description in `Language.v` or `GeneralLanguage.v`, and its constructor.
pub(super) fn quantity(name: &Name) -> (String, String) {
    let (text, start, data) = match name {
        Name::Quantity(Quantity::SMinus) => ("s_minus", "", "SMinus"),
        Name::Quantity(Quantity::SPlus) => ("s_plus", "", "SPlus"),
        Name::Quantity(Quantity::OptimalEnd) => ("optimal_end", "", "OptimalEnd"),
        Name::Quantity(Quantity::GreedyEnd) => ("greedy_end", "", "GreedyEnd"),
        Name::Quantity(Quantity::GreedyLimit) => ("greedy_limit", "", "GreedyLimit"),
        Name::Quantity(Quantity::OrbitEnd) => ("orbit_end", " start", "OrbitEnd"),
        Name::Quantity(Quantity::OrbitLimit) => ("orbit_limit", " start", "OrbitLimit"),
        Name::Step(k) => {
            return (format!("(orbit_move p q lambda start {k})"), format!("(Move {k})"));
        }
        Name::Quantity(Quantity::GeneralOptimalEnd) => {
            return (format!("(general_optimal_end {GENERAL_GAME})"), "GeneralOptimalEnd".into());
        }
        Name::Quantity(Quantity::GeneralGreedyEnd) => {
            return (format!("(general_greedy_end {GENERAL_GAME})"), "GeneralGreedyEnd".into());
        }
        Name::Room(n) => {
            return (format!("(general_room {GENERAL_GAME} {n})"), format!("(Room {n})"));
        }
        _ => unreachable!("{name} is no quantity"),
    };
    (format!("({text} p q lambda{start})"), data.into())
}

/// The description of `s_minus` or `s_plus` at another value of λ.
pub(super) fn fixed_point_at(root: Quantity, lambda: &Expr) -> String {
    format!("({root} p q {})", real(lambda, 6))
}

/// An answer as a proposition, and as data.
pub(super) fn answer(subject: Subject, word: Word) -> (String, String) {
    let outcome = match word {
        Word::Alice => "AliceWins",
        Word::Bazza => "BazzaWins",
        Word::Draw => "Draw",
        Word::None => return ("no_root p q lambda".into(), "(Roots NoRoot)".into()),
        Word::Some => return ("one_or_two_roots p q lambda".into(), "(Roots SomeRoots)".into()),
        Word::All => return ("only_roots p q lambda".into(), "(Roots AllRoots)".into()),
    };
    let (prefix, game) = match subject {
        Subject::GeneralOptimal => ("general_", GENERAL_GAME),
        Subject::GeneralGreedy => ("general_greedy_", GENERAL_GAME),
        Subject::Greedy => ("greedy_", "p q lambda"),
        Subject::Optimal | Subject::Orbit | Subject::FixedPoints => ("", "p q lambda"),
    };
    let text = match (subject, outcome.strip_suffix("Wins")) {
        (Subject::Orbit, _) => format!("has_outcome p q lambda start {outcome}"),
        (_, Some(player)) => format!("{prefix}wins {game} {player}"),
        (_, None) => format!("{prefix}drawn {game}"),
    };
    (text, format!("({subject:?} {outcome})"))
}

/// `expr` as a real number, in parentheses if it binds less tightly than `least`.
/// The levels are those of [`Expr::precedence`], and 6 for the argument of a function.
pub(super) fn real(expr: &Expr, least: u8) -> String {
    let (level, text) = match expr {
        Expr::Number(number) => (6, numeral(number).0),
        Expr::Name(Name::Free(end)) if is_end(end) => (5, format!("real_end {end}")),
        Expr::Name(Name::Pi) => (6, "PI".into()),
        Expr::Name(Name::E) => (5, "exp 1".into()),
        Expr::Name(Name::R) => (2, "p / q".into()),
        Expr::Name(Name::L) => (5, "threshold p q".into()),
        Expr::Name(name) if name.is_quantity() => (5, format!("the {}", quantity(name).0)),
        Expr::Name(name) => (6, identifier(name)),
        Expr::Apply(function, x) => match (function, &**x) {
            // Coq would read -0.5 as one numeral, which is another term.
            (Function::Negate, Expr::Number(_)) => (3, format!("- ({})", real(x, 0))),
            (Function::Negate, _) => (3, format!("- {}", real(x, 4))),
            (Function::Abs, _) => (5, format!("Rabs {}", real(x, 6))),
            (Function::Phi, _) => (5, format!("phi p q {}", real(x, 6))),
            _ => match function.fixed_point() {
                Some(root) => (5, format!("the {}", fixed_point_at(root, x))),
                None => (5, format!("{function} {}", real(x, 6))),
            },
        },
        Expr::Binary(operator, x) => match (operator, expr.precedence()) {
            (Operator::Min | Operator::Max, _) => {
                (5, format!("R{operator} {} {}", real(&x[0], 6), real(&x[1], 6)))
            }
            (Operator::Pow, level) => {
                (level, format!("{} ** {}", real(&x[0], 5), real(&x[1], level)))
            }
            (_, level) => {
                (level, format!("{} {operator} {}", real(&x[0], level), real(&x[1], level + 1)))
            }
        },
    };
    if level < least { format!("({text})") } else { text }
}
