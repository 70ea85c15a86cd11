//! Expressions and atoms in rough intervals. They tell the search what is not worth trying.

use rug::float::Round;

use crate::approx::{GeneralRanges, Rough};
use crate::checker::interval::{Enclosure, Mpfr};
use crate::checker::language::{
    Atom, Decimal, Expr, Function, Name, Operator, Quantity, Relation, Side, Signs, Subject, Word,
};
use crate::checker::{Facts, Truth};
use crate::search::claim::context::{Trial, variables};

impl From<&Enclosure> for Rough {
    fn from(x: &Enclosure) -> Self {
        Self {
            lo: x.lo().to_f64_round(Round::Down),
            hi: x.hi().to_f64_round(Round::Up),
            defined: true,
        }
    }
}

impl From<&Decimal> for Rough {
    fn from(number: &Decimal) -> Self {
        let scale = 10u64.checked_pow(number.exponent().unsigned_abs().min(99) as u32);
        match (number.word().map(|word| word as f64), scale) {
            (Some(word), Some(1)) if word.abs() < 1e15 => word.into(),
            (Some(word), Some(scale)) => {
                let x =
                    if number.exponent() < 0 { word / scale as f64 } else { word * scale as f64 };
                Self::around(x)
            }
            _ => (&Mpfr::new(64).decimal(number)).into(),
        }
    }
}

/// A value for each variable. One that is missing may be anything.
#[derive(Clone, Debug, Default)]
pub struct RoughPoint(pub Vec<(Name, Rough)>);

impl RoughPoint {
    /// The box that the facts allow the variables of `atom`.
    pub fn of_ranges(facts: &Facts, atom: &Atom) -> Option<Self> {
        let range = |x: Name| Some((x.clone(), Rough::from(&facts.range(&x.into()).ok()?)));
        variables([atom]).into_iter().map(range).collect::<Option<_>>().map(Self)
    }

    pub fn get(&self, name: &Name) -> Option<Rough> {
        self.0.iter().rev().find(|entry| entry.0 == *name).map(|entry| entry.1)
    }

    /// `None` if `expr` is clearly undefined.
    pub fn value(&self, expr: &Expr) -> Option<Rough> {
        Some(match expr {
            Expr::Number(number) => number.into(),
            Expr::Name(name) => return self.get(name).or_else(|| self.named(name)),
            Expr::Apply(function, x) => {
                let x = self.value(x)?;
                match function {
                    Function::Negate => x.neg(),
                    Function::Abs => x.abs(),
                    Function::Sqrt => x.sqrt()?,
                    Function::Exp => x.exp(),
                    Function::Ln => x.ln()?,
                    Function::Cbrt => x.cbrt(),
                    Function::SMinus => self.fixed_point(Quantity::SMinus, x)?,
                    Function::SPlus => self.fixed_point(Quantity::SPlus, x)?,
                    Function::Phi => {
                        let [p, q, r] = [Name::P, Name::Q, Name::R].map(|x| self.value(&x.into()));
                        Rough::phi(x, p?, q?, r?)?
                    }
                }
            }
            Expr::Binary(operator, pair) => {
                let (x, y) = (self.value(&pair[0])?, self.value(&pair[1])?);
                match operator {
                    Operator::Add => x.add(y),
                    Operator::Sub => x.minus(y),
                    Operator::Mul => x.mul(y),
                    Operator::Div => x.div(y),
                    Operator::Pow => x.pow(y)?,
                    Operator::Min => x.min(y),
                    Operator::Max => x.max(y),
                }
            }
        })
    }

    fn named(&self, name: &Name) -> Option<Rough> {
        let value = |name: Name| self.value(&name.into());
        match name {
            Name::Pi => Some(Rough::around(std::f64::consts::PI)),
            Name::E => Some(Rough::around(std::f64::consts::E)),
            Name::R => Some(value(Name::P)?.div(value(Name::Q)?)),
            Name::L => Rough::threshold(value(Name::R)?),
            Name::Quantity(root @ (Quantity::SMinus | Quantity::SPlus)) => {
                self.fixed_point(*root, value(Name::Lambda)?)
            }
            Name::Quantity(Quantity::OptimalEnd) => {
                Rough::last_turn(Subject::Optimal, value(Name::R)?, value(Name::Lambda)?)
            }
            Name::Quantity(Quantity::GreedyEnd) => {
                Rough::last_turn(Subject::Greedy, value(Name::R)?, value(Name::Lambda)?)
            }
            Name::Quantity(Quantity::GreedyLimit) => {
                let root = |root| self.fixed_point(root, value(Name::Lambda)?);
                match value(Name::R)?.minus(1.0.into()).signs() {
                    Signs::NEGATIVE => root(Quantity::SMinus),
                    Signs::POSITIVE => root(Quantity::SPlus),
                    _ => {
                        let (lower, upper) = (root(Quantity::SMinus)?, root(Quantity::SPlus)?);
                        Some(Rough { hi: upper.hi, ..lower })
                    }
                }
            }
            Name::Quantity(Quantity::GeneralOptimalEnd) => {
                self.general_turn(Subject::GeneralOptimal)
            }
            Name::Quantity(Quantity::GeneralGreedyEnd) => self.general_turn(Subject::GeneralGreedy),
            _ => Some(Rough::ANYTHING),
        }
    }

    /// The general games at this point, if it says who starts.
    pub fn general_game(&self) -> Option<GeneralRanges> {
        let value = |name: Name| self.value(&name.into());
        let first = match self.truth(&Side::Bazza.starts()) {
            Truth::True => Side::Bazza,
            Truth::False => Side::Alice,
            Truth::Unknown => return None,
        };
        Some(GeneralRanges {
            r: value(Name::R)?,
            lambda: value(Name::Lambda)?,
            alpha: value(Name::alpha())?,
            beta: value(Name::beta())?,
            first,
        })
    }

    fn general_turn(&self, play: Subject) -> Option<Rough> {
        self.general_game().map_or(Some(Rough::ANYTHING), |games| games.last_turn(play))
    }

    /// Whether the general game has this outcome.
    fn general_outcome(&self, play: Subject, word: Word) -> Truth {
        let possible = self.general_game().map_or([true; 3], |games| games.outcomes(play));
        let words = [Word::Bazza, Word::Draw, Word::Alice].into_iter().zip(possible);
        match &Vec::from_iter(words.filter_map(|(word, may)| may.then_some(word)))[..] {
            [only] => Truth::from(*only == word),
            several if !several.contains(&word) => Truth::False,
            _ => Truth::Unknown,
        }
    }

    /// s₋ or s₊ of the game with this λ.
    fn fixed_point(&self, root: Quantity, lambda: Rough) -> Option<Rough> {
        let [q, r, threshold] = [Name::Q, Name::R, Name::L].map(|name| self.value(&name.into()));
        let u = Rough::lower_root_power(r?, lambda, threshold?)?;
        let u = if root == Quantity::SMinus { u } else { Rough::from(2.0).minus(u) };
        Rough::move_with_power(u, q?)
    }

    /// What a value of `atom` costs, in the checker's units.
    pub fn price(&self, atom: &Atom) -> u64 {
        let mut eighths =
            64 * atom.leaves().into_iter().filter(|leaf| leaf.is_general_outcome()).count() as u64;
        for side in atom.expressions() {
            side.any(&mut |part| {
                eighths += match part {
                    Expr::Name(Name::Quantity(Quantity::OptimalEnd)) => 16,
                    Expr::Name(Name::Quantity(Quantity::GreedyEnd)) => 80,
                    Expr::Name(name) if name.is_general() => 128,
                    Expr::Name(name) if name.is_quantity() => 320,
                    Expr::Apply(Function::SMinus | Function::SPlus, _) => 320,
                    // Its value is looked for among those of all the variables.
                    Expr::Name(_) => 1 + self.0.len() as u64 / 16,
                    Expr::Number(number) => 1 + u64::from(number.bits()) / 256,
                    Expr::Apply(Function::Phi, _) => 4,
                    _ => 1,
                };
                false
            });
        }
        1 + eighths / 8
    }

    /// `Unknown` at a tie between rounded numbers, and wherever doubles cannot tell.
    pub fn truth(&self, atom: &Atom) -> Truth {
        let Some((left, relation, right)) = numeric(atom) else {
            return match atom {
                Atom::Is(play, word) if play.is_general() => self.general_outcome(*play, *word),
                Atom::IsNot(play, word) if play.is_general() => !self.general_outcome(*play, *word),
                _ => Truth::of_compound(atom, |atoms| self.truth_of_all(atoms)),
            };
        };
        let Some((x, y)) = self.value(&left).zip(self.value(&right)) else {
            return Truth::False;
        };
        // Rounding pads an interval, so a single number is exact, as a last turn is.
        let is_tie = x == y && x.lo == x.hi;
        let gap = if is_tie { Rough { lo: 0.0, hi: 0.0, ..x } } else { x.minus(y) };
        match gap.signs() {
            signs if signs.within(relation.signs()) && gap.defined => Truth::True,
            signs if signs.within(!relation.signs()) => Truth::False,
            _ => Truth::Unknown,
        }
    }

    pub fn truth_of_all(&self, atoms: &[Atom]) -> Truth {
        Truth::all(atoms.iter().map(|atom| self.truth(atom)))
    }
}

/// A comparison that holds just where `atom` does.
pub fn numeric(atom: &Atom) -> Option<(Expr, Relation, Expr)> {
    let lambda = || Expr::from(Name::Lambda);
    let outcome = |subject: &Subject, word: &Word| {
        let edge = |operator| Expr::from(1).binary(operator, Name::L);
        Some(match (subject, word) {
            (Subject::Optimal, Word::Alice) => (lambda(), Relation::Greater, Name::L.into()),
            (Subject::Optimal, Word::Bazza) => (lambda(), Relation::Less, Name::L.into()),
            (Subject::Optimal, Word::Draw) => (lambda(), Relation::Equal, Name::L.into()),
            (Subject::Greedy, Word::Alice) => (lambda(), Relation::Greater, edge(Operator::Max)),
            (Subject::Greedy, Word::Bazza) => (lambda(), Relation::Less, edge(Operator::Min)),
            (Subject::Greedy, Word::Draw) => {
                ((lambda() - 1) * (lambda() - Name::L), Relation::AtMost, 0.into())
            }
            _ => return None,
        })
    };
    match atom {
        Atom::Compare(left, relation, right) => Some((left.clone(), *relation, right.clone())),
        Atom::Is(subject, word) => outcome(subject, word),
        Atom::IsNot(subject, word) => outcome(subject, word)
            .and_then(|(left, is, right)| Some((left, Relation::of(!is.signs())?, right))),
        _ => None,
    }
}
