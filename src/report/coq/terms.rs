//! Expressions and atoms in Coq, twice: as text about real numbers, and as data for `Checker.v`.
//!
//! Coq checks that the two agree. Only the text is for people, and it states every domain.

use std::collections::HashSet;

use crate::checker::language::{
    Atom, Decimal, Expr, Function, Name, Operator, Parity, Quantity, Relation, Subject, Word,
};

/// Why an obligation has no Coq theorem.
pub(super) type Gap = String;

/// A proposition about Coq's total functions: it says nothing of its own domain.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Prop {
    Atom(Atom),
    HasPower(Expr, Expr),
    /// 0 ≤ 2 − s^q.
    HasSlack(Expr),
    Exists(Name),
}

/// What the atoms say, after what makes them defined. Conditions that hold at a glance are left
/// out.
pub(super) fn spelled<'a>(
    defined: &[&Expr],
    atoms: impl IntoIterator<Item = &'a Atom>,
) -> Vec<Prop> {
    let mut props = Vec::new();
    defined.iter().for_each(|expr| domain(expr, &mut props));
    for atom in atoms {
        atom.expressions().into_iter().for_each(|expr| domain(expr, &mut props));
        props.push(Prop::Atom(atom.clone()));
    }
    let mut seen = HashSet::new();
    props.retain(|prop| seen.insert(prop.clone()));
    props
}

pub(super) fn is_positive_numeral(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(number) if number.sign().is_gt())
}

fn domain(expr: &Expr, props: &mut Vec<Prop>) {
    expr.children().iter().for_each(|child| domain(child, props));
    let above_zero = |relation, x: &Expr| Prop::Atom(Atom::compare(0, relation, x));
    match expr {
        Expr::Name(name) if name.is_quantity() => props.push(Prop::Exists(name.clone())),
        Expr::Apply(function @ (Function::Sqrt | Function::Phi), x) => {
            props
                .extend((!matches!(**x, Expr::Number(_))).then(|| above_zero(Relation::AtMost, x)));
            props.extend((*function == Function::Phi).then(|| Prop::HasSlack(Expr::clone(x))));
        }
        Expr::Apply(Function::Ln, x) if !is_positive_numeral(x) => {
            props.push(above_zero(Relation::Less, x))
        }
        Expr::Binary(Operator::Div, x) if !is_positive_numeral(&x[1]) => {
            // p, q and λ are stated to be positive.
            let is_settled = matches!(x[1], Expr::Name(Name::P | Name::Q | Name::Lambda));
            props.extend(
                (!is_settled).then(|| Prop::Atom(Atom::compare(&x[1], Relation::Unequal, 0))),
            );
        }
        Expr::Binary(Operator::Pow, x) if !is_positive_numeral(&x[0]) => {
            let is_natural =
                matches!(&x[1], Expr::Number(n) if n.sign().is_gt() && n.exponent() >= 0);
            props.extend((!is_natural).then(|| Prop::HasPower(x[0].clone(), x[1].clone())));
        }
        _ => {}
    }
}

/// A numeral as it is written, and the arguments of `Number` for the term that Coq reads it as.
fn numeral(number: &Decimal) -> (String, String) {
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

/// The Coq name of a variable. No keyword or name of the library is that short, or ends in `_`.
pub(super) fn identifier(name: &Name) -> String {
    match name {
        Name::Start => "start".into(),
        Name::Free(text) => {
            let short = text.starts_with(|c: char| c.is_ascii_lowercase())
                && text[1..].bytes().all(|c| c.is_ascii_digit());
            if short || ["lo", "hi"].contains(&&**text) {
                text.to_string()
            } else {
                format!("{text}_")
            }
        }
        _ => name.to_string(),
    }
}

/// A quantity's description in `Language.v`, and its constructor.
fn quantity(name: &Name) -> (String, String) {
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
        _ => unreachable!("{name} is no quantity"),
    };
    (format!("({text} p q lambda{start})"), data.into())
}

/// An answer as a proposition, and as data.
fn answer(subject: Subject, word: Word) -> (String, String) {
    let outcome = match word {
        Word::Alice => "AliceWins",
        Word::Bazza => "BazzaWins",
        Word::Draw => "Draw",
        Word::None => return ("no_root p q lambda".into(), "(Roots NoRoot)".into()),
        Word::Some => return ("one_or_two_roots p q lambda".into(), "(Roots SomeRoots)".into()),
        Word::All => return ("only_roots p q lambda".into(), "(Roots AllRoots)".into()),
    };
    let prefix = if subject == Subject::Greedy { "greedy_" } else { "" };
    let text = match (subject, outcome.strip_suffix("Wins")) {
        (Subject::Orbit, _) => format!("has_outcome p q lambda start {outcome}"),
        (_, Some(player)) => format!("{prefix}wins p q lambda {player}"),
        (_, None) => format!("{prefix}drawn p q lambda"),
    };
    (text, format!("({subject:?} {outcome})"))
}

/// `expr` as a real number, in parentheses if it binds less tightly than `least`.
/// The levels are those of [`Expr::precedence`], and 6 for the argument of a function.
pub(super) fn real(expr: &Expr, least: u8) -> String {
    let (level, text) = match expr {
        Expr::Number(number) => (6, numeral(number).0),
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
            _ => (5, format!("{function} {}", real(x, 6))),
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

fn unsupported(atom: &Atom) -> Gap {
    format!("the Coq library has no term for \"{atom}\"")
}

impl Prop {
    pub(super) fn text(&self) -> Result<String, Gap> {
        Ok(match self {
            Self::Atom(Atom::Compare(a, Relation::Unequal, b)) => {
                format!("{} <> {}", real(a, 0), real(b, 0))
            }
            Self::Atom(Atom::Compare(a, relation, b)) => {
                format!("{} {relation} {}", real(a, 0), real(b, 0))
            }
            Self::Atom(Atom::Is(subject, word)) => answer(*subject, *word).0,
            Self::Atom(Atom::IsNot(subject, word)) => format!("~ {}", answer(*subject, *word).0),
            Self::Atom(Atom::Whole(parity, n)) => format!("{parity} {}", real(n, 6)),
            Self::Atom(atom) => return Err(unsupported(atom)),
            Self::HasPower(a, b) => format!("has_power {} {}", real(a, 6), real(b, 6)),
            Self::HasSlack(s) => format!("0 <= 2 - {} ^^ q", real(s, 5)),
            Self::Exists(name) => format!("defined {}", quantity(name).0),
        })
    }
}

/// Coq reads each further member of a list or a conjunction one level deeper on its stack.
/// So one that is longer than this is written in groups of this length.
pub(super) const GROUP: usize = 100;

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    if items.len() <= GROUP {
        return format!("[{}]", items.join("; "));
    }
    let groups = items.chunks(GROUP).map(|group| format!("\n    [{}]", group.join("; ")));
    format!("(concat [{}])", groups.collect::<Vec<_>>().join(";"))
}

/// Writes data, and numbers the variables as it meets them.
pub(super) struct Data {
    pub variables: Vec<Name>,
    /// The most digits that a numeral has had.
    pub digits: u64,
    /// The largest size that a numeral's exponent has had.
    pub exponent: u64,
}

impl Data {
    pub(super) fn new() -> Self {
        Self {
            variables: vec![Name::P, Name::Q, Name::Lambda, Name::Start],
            digits: 0,
            exponent: 0,
        }
    }

    pub(super) fn index(&mut self, name: &Name) -> usize {
        self.variables.iter().position(|known| known == name).unwrap_or_else(|| {
            self.variables.push(name.clone());
            self.variables.len() - 1
        })
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Number(number) => {
                self.digits = self.digits.max(number.digits().to_string().len() as u64);
                self.exponent = self.exponent.max(number.exponent().unsigned_abs());
                format!("(Number {})", numeral(number).1)
            }
            Expr::Name(Name::Pi) => "Pi".into(),
            Expr::Name(Name::E) => "(Apply Exp (Number 1 1 0))".into(),
            Expr::Name(Name::R) => "Ratio".into(),
            Expr::Name(Name::L) => "Threshold".into(),
            Expr::Name(name) if name.is_quantity() => format!("(Quantity {})", quantity(name).1),
            Expr::Name(name) => format!("(Var {})", self.index(name)),
            Expr::Apply(function, x) => format!("(Apply {function:?} {})", self.expr(x)),
            Expr::Binary(operator, x) => {
                format!("(Binary {operator:?} {} {})", self.expr(&x[0]), self.expr(&x[1]))
            }
        }
    }

    pub(super) fn atom(&mut self, atom: &Atom) -> Result<String, Gap> {
        Ok(match atom {
            Atom::Compare(a, relation, b) => {
                format!("Compare {} {relation:?} {}", self.expr(a), self.expr(b))
            }
            Atom::Is(subject, word) => format!("Is {}", answer(*subject, *word).1),
            Atom::IsNot(subject, word) => format!("IsNot {}", answer(*subject, *word).1),
            Atom::Whole(Parity::Even, n) => format!("Even {}", self.expr(n)),
            Atom::Whole(Parity::Odd, n) => format!("Odd {}", self.expr(n)),
            _ => return Err(unsupported(atom)),
        })
    }

    pub(super) fn atoms(&mut self, atoms: &[Atom]) -> Result<String, Gap> {
        Ok(list(atoms.iter().map(|atom| self.atom(atom)).collect::<Result<Vec<_>, _>>()?))
    }

    pub(super) fn props(&mut self, props: &[Prop]) -> Result<String, Gap> {
        let items = props.iter().map(|prop| match prop {
            Prop::Atom(atom) => self.atom(atom),
            Prop::HasPower(a, b) => Ok(format!("HasPower {} {}", self.expr(a), self.expr(b))),
            Prop::HasSlack(s) => Ok(format!("has_slack {}", self.expr(s))),
            Prop::Exists(name) => Ok(format!("Exists {}", quantity(name).1)),
        });
        Ok(list(items.collect::<Result<Vec<_>, _>>()?))
    }
}
