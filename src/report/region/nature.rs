//! What happens to the formulas of a claim at a number, or within a thin bracket: a crossing, a
//! tangency, a pole or a jump.
//!
//! The certificate does not say. All that is said here without a "perhaps" follows from the
//! checker's own intervals and exact values. Only formulas that have one value at each point are
//! looked at: those in the variable and in what the hypotheses define.

use std::collections::BTreeMap;

use rug::Rational;

use crate::checker::interval::Cause;
use crate::checker::language::{Atom, Expr, Name, Operator, Quantity, Relation, Signs, Statement};
use crate::checker::{Facts, Truth};
use crate::digits;
use crate::report::document::{Text, text};
use crate::report::refusal::undefined_part;

/// The most comparisons of a claim that are looked at.
const COMPARISONS: usize = 16;
/// The highest derivative that is taken, and the most nodes that one may have.
const ORDER: usize = 6;
const NODES: usize = 5000;

/// What is found at a place.
pub struct Nature {
    /// One word for it, if it is certain.
    pub name: Option<&'static str>,
    pub sentence: Text,
    /// Whether the sentence is true of the whole range.
    pub is_general: bool,
}

impl Nature {
    fn named(name: &'static str, sentence: Text) -> Self {
        Self { name: Some(name), sentence, is_general: false }
    }

    fn unnamed(sentence: Text) -> Self {
        Self { name: None, sentence, is_general: false }
    }
}

/// The formulas of a claim, as functions of one variable.
pub struct Formulas<'a> {
    claim: &'a Statement,
    x: &'a Name,
    /// What the hypotheses set other variables equal to.
    values: BTreeMap<Name, &'a Expr>,
    /// The standing facts, and those equations.
    facts: Facts<'a>,
}

impl<'a> Formulas<'a> {
    pub fn new(claim: &'a Statement, x: &'a Name, standing: &Facts<'a>) -> Self {
        let mut values = BTreeMap::new();
        let mut facts = standing.clone();
        for hypothesis in &claim.hypotheses {
            let Atom::Compare(a, Relation::Equal, b) = hypothesis else { continue };
            let defined = [(a, b), (b, a)].into_iter().find_map(|(side, value)| {
                let Expr::Name(name) = side else { return None };
                let is_new = name.is_variable() && name != x && !values.contains_key(name);
                (is_new && !facts.reached_from(value).contains(name)).then_some((name, value))
            });
            if let Some((name, value)) = defined {
                values.insert(name.clone(), value);
                facts.extend([Atom::compare(name.clone(), Relation::Equal, value)]);
            }
        }
        Self { claim, x, values, facts }
    }

    fn at(&self, place: &Expr) -> Facts<'a> {
        self.facts.with([Atom::compare(self.x.clone(), Relation::Equal, place)])
    }

    fn between(&self, [lo, hi]: [&Expr; 2]) -> Facts<'a> {
        self.facts.with(Atom::between(lo, self.x.clone().into(), hi))
    }

    /// The comparisons that are functions of the variable alone, and continuous where they are
    /// defined. Each comes with the difference of its sides. Those of the conclusion are first.
    fn comparisons(&self) -> Vec<(&'a Atom, Expr)> {
        let facts = self.at(&1.into());
        // The facts know the fixed points of the game with μ = 1 only.
        let has_mu = self.claim.mentions(&Name::mu());
        let is_continuous = |name: &Name| match name {
            Name::Quantity(Quantity::SMinus | Quantity::SPlus) => !has_mu,
            _ => name.is_variable(),
        };
        let is_fixed = |name: &Name| match name.is_quantity() {
            true => {
                [Name::P, Name::Q, Name::Lambda].iter().all(|x| facts.is_fixed(&x.clone().into()))
            }
            false => facts.is_fixed(&name.clone().into()),
        };
        let atoms = self.claim.conclusion.iter().chain(&self.claim.hypotheses);
        let comparisons = atoms.flat_map(Atom::leaves).filter_map(|atom| {
            let Atom::Compare(a, _, b) = atom else { return None };
            let gap = a.clone() - b;
            let names = self.facts.reached_from(&gap);
            let varies = names.contains(self.x) || names.iter().any(Name::is_quantity);
            let is_function = names.iter().all(|name| is_continuous(name) && is_fixed(name));
            (varies && is_function && !self.is_definition(atom)).then_some((atom, gap))
        });
        comparisons.take(COMPARISONS).collect()
    }

    fn is_definition(&self, atom: &Atom) -> bool {
        let Atom::Compare(a, Relation::Equal, b) = atom else { return false };
        [(a, b), (b, a)].into_iter().any(|(side, value)| {
            matches!(side, Expr::Name(name) if self.values.get(name) == Some(&value))
        })
    }

    /// What happens at one number.
    pub fn at_number(&self, place: &Expr) -> Option<Nature> {
        let facts = self.at(place);
        let comparisons = self.comparisons();
        let undefined = comparisons.iter().find_map(|(atom, _)| undefined_part(&facts, atom));
        if let Some((part, cause)) = undefined {
            return Some(self.undefined_at(place, &part, cause));
        }
        let is_tied = |(_, gap): &&(&Atom, Expr)| sign(&facts, gap) == Some(Signs::ZERO);
        let Some((atom, gap)) = comparisons.iter().find(is_tied) else { return self.jump() };
        Some(match self.order_of_zero(gap, place) {
            Some(order) if order.is_multiple_of(2) => Nature::named(
                "Tangency",
                text!("The two sides of {} touch there without crossing: a tangency.", *atom),
            ),
            Some(_) => Nature::named("Crossing", text!("The two sides of {} cross there.", *atom)),
            None => Nature::named("Tie", text!("The two sides of {} are equal there.", *atom)),
        })
    }

    fn undefined_at(&self, place: &Expr, part: &Expr, cause: Cause) -> Nature {
        let undefined = text!("{} is undefined there: it is {}.", part, cause.to_string());
        let Some([dividend, divisor]) = self.as_quotient(part) else {
            return Nature::named("Undefined", undefined);
        };
        // A dividend that stays away from 0, over a divisor that has an isolated zero.
        let around = neighbourhood(place);
        if is_nonzero(&self.between(around.each_ref()), &dividend)
            && self.order_of_zero(&divisor, place).is_some()
        {
            return Nature::named("Pole", text!("{} has a pole there.", part));
        }
        let beside = around.each_ref().map(|end| digits::approximate(&self.at(end), part));
        let sizes = beside.map(f64::abs);
        let guess = match beside {
            _ if sizes.iter().all(|size| *size > 1e9) => text!(" Perhaps it has a pole there."),
            [below, above] if (below - above).abs() > 1e-6 * (1.0 + sizes[0]) => {
                text!(" Perhaps it has a jump there.")
            }
            _ => Text::default(),
        };
        Nature::named("Undefined", undefined + guess)
    }

    /// What happens between two numbers that are close together.
    pub fn in_bracket(&self, ends: [&Expr; 2]) -> Option<Nature> {
        let (inside, at_ends) = (self.between(ends), ends.map(|end| self.at(end)));
        let changes_sign = |expr: &Expr| {
            let signs = at_ends.each_ref().map(|facts| sign(facts, expr));
            let opposite = [Some(Signs::NEGATIVE), Some(Signs::POSITIVE)];
            is_defined(&inside, expr) && opposite.iter().all(|sign| signs.contains(sign))
        };
        let comparisons = self.comparisons();

        let mut quotients = Vec::new();
        for (_, gap) in &comparisons {
            gap.any(&mut |part| {
                quotients.extend(self.as_quotient(part).map(|pair| (part.clone(), pair)));
                quotients.len() >= COMPARISONS
            });
        }
        for (part, [dividend, divisor]) in &quotients {
            if !changes_sign(divisor) {
                continue;
            }
            return Some(match is_nonzero(&inside, dividend) {
                true => Nature::named("Pole", text!("{} has a pole inside it.", part)),
                false => Nature::named(
                    "Undefined",
                    text!("{} is a division by zero somewhere inside it.", part),
                ),
            });
        }
        if let Some((atom, gap)) = comparisons.iter().find(|(_, gap)| changes_sign(gap)) {
            let slope = self.derivatives(gap).next();
            let is_monotone = slope.is_some_and(|slope| is_nonzero(&inside, &slope));
            let how_often = if is_monotone { "exactly one point" } else { "some point" };
            let sentence =
                text!("The two sides of {} cross: they are equal at {} in it.", *atom, how_often);
            let is_equation = matches!(atom, Atom::Compare(_, Relation::Equal, _));
            if is_equation && self.claim.conclusion.iter().eq([*atom]) {
                return Some(Nature::named(
                    "Solution",
                    sentence + text!(" There the claim holds."),
                ));
            }
            return Some(Nature::named("Crossing", sentence));
        }

        for (end, facts) in ends.iter().zip(&at_ends) {
            let is_tied = |(_, gap): &&(&Atom, Expr)| sign(facts, gap) == Some(Signs::ZERO);
            if let Some((atom, _)) = comparisons.iter().find(is_tied) {
                let sentence =
                    text!("The two sides of {} are equal at ${} = {}$.", *atom, self.x, *end);
                return Some(Nature::unnamed(sentence));
            }
        }

        let may_vanish = |expr: &Expr| is_defined(&inside, expr) && !is_nonzero(&inside, expr);
        if let Some((part, _)) = quotients.iter().find(|(_, [_, divisor])| may_vanish(divisor)) {
            let sentence = text!("{} may have a pole inside it, which is not certified.", part);
            return Some(Nature::unnamed(sentence));
        }
        let nearly_meet = |(atom, gap): &(&Atom, Expr)| {
            let signs = at_ends.each_ref().map(|facts| sign(facts, gap));
            let keeps_sign = signs[0] == signs[1] && signs[0].is_some_and(|s| s != Signs::ZERO);
            if !keeps_sign || !may_vanish(gap) {
                return None;
            }
            let bounds = digits::outward(&inside.enclose(gap, self.bits(ends)).ok()?, 1)?;
            Some(Nature::unnamed(text!(
                "The two sides of {} differ by at most {} in it: perhaps a tangency, which is not \
                 certified.",
                *atom,
                (-&bounds.lo).max(bounds.hi)
            )))
        };
        comparisons.iter().find_map(nearly_meet).or_else(|| self.jump())
    }

    fn bits(&self, ends: [&Expr; 2]) -> u32 {
        self.facts.levels(ends).take(2).last().unwrap_or(128)
    }

    /// Says so if the claim changes with the variable only through a last turn.
    fn jump(&self) -> Option<Nature> {
        let sides = self.claim.atoms().flat_map(Atom::expressions);
        let mut quantities = Vec::new();
        for name in sides.flat_map(Expr::unknowns) {
            if name == *self.x {
                return None;
            }
            if name.is_quantity() && !quantities.contains(&name) {
                quantities.push(name);
            }
        }
        let [turn @ Name::Quantity(Quantity::OptimalEnd | Quantity::GreedyEnd)] = &quantities[..]
        else {
            return None;
        };
        if self.claim.subjects().next().is_some() {
            return None;
        }
        let sentence = text!(
            "The claim depends on {} only through the {}, which changes in jumps.",
            self.x,
            turn
        );
        Some(Nature { is_general: true, ..Nature::unnamed(sentence) })
    }

    /// The value of an expression, if that is one fraction wherever it is defined.
    fn constant(&self, expr: &Expr) -> Option<Rational> {
        self.facts.is_fixed(expr).then(|| self.facts.at(64).exact(expr))?
    }

    /// The dividend and the divisor of a/b, or of b^n for a constant n < 0.
    fn as_quotient(&self, part: &Expr) -> Option<[Expr; 2]> {
        match part {
            Expr::Binary(Operator::Div, pair) => Some((**pair).clone()),
            Expr::Binary(Operator::Pow, pair) => {
                let [base, exponent] = &**pair;
                let value = self.constant(exponent)?;
                (value.is_integer() && value < 0).then(|| [1.into(), base.clone()])
            }
            _ => None,
        }
    }

    /// For an expression that is 0 at `place`: the order of its first derivative that is not, if
    /// that derivative is defined all around.
    fn order_of_zero(&self, expr: &Expr, place: &Expr) -> Option<usize> {
        let (there, around) = (self.at(place), self.between(neighbourhood(place).each_ref()));
        if !is_defined(&around, expr) {
            return None;
        }
        for (derivative, order) in self.derivatives(expr).zip(1..=ORDER) {
            if !is_defined(&around, &derivative) {
                return None;
            }
            if sign(&there, &derivative)? != Signs::ZERO {
                return Some(order);
            }
        }
        None
    }

    /// The first derivative, the second and so on, for as long as they have short formulas.
    fn derivatives(&self, expr: &Expr) -> impl Iterator<Item = Expr> {
        // The derivative of u¹ has u⁰, which is undefined where u is 0.
        let without_first_powers = |node: Expr| match &node {
            Expr::Binary(Operator::Pow, pair)
                if self.constant(&pair[1]).is_some_and(|n| n == 1) =>
            {
                pair[0].clone()
            }
            _ => node,
        };
        let next = move |expr: &Expr| {
            let derivative = expr.rewrite(&without_first_powers).derivative(self.x)?;
            derivative.nodes(NODES).map(|_| derivative)
        };
        std::iter::successors(self.written_out(expr).as_ref().and_then(next), next)
    }

    /// The expression in the variable alone, if that is short and has no quantity of the game.
    fn written_out(&self, expr: &Expr) -> Option<Expr> {
        let step = |node: Expr| match &node {
            Expr::Name(name) if self.values.contains_key(name) => self.values[name].clone(),
            _ => node.formula().unwrap_or(node),
        };
        // This comes to an end, since no value leads back to its own variable.
        let mut expr = expr.clone();
        loop {
            expr.nodes(NODES)?;
            let written = expr.rewrite(&step);
            if written == expr {
                return expr.unknowns().iter().all(|name| name == self.x).then_some(expr);
            }
            expr = written;
        }
    }
}

/// The ends of a very small interval around a number.
fn neighbourhood(place: &Expr) -> [Expr; 2] {
    let radius = Expr::from(10).pow(-30);
    [place.clone() - &radius, place.clone() + radius]
}

/// The one sign that an expression has, if it is defined and that is known.
fn sign(facts: &Facts, expr: &Expr) -> Option<Signs> {
    let signs = facts.difference(expr, &0.into(), |signs| signs.certain().is_some()).ok()?;
    signs.certain().map(|_| signs)
}

fn is_defined(facts: &Facts, expr: &Expr) -> bool {
    facts.compare(&Atom::compare(expr, Relation::Equal, expr)) == Truth::True
}

fn is_nonzero(facts: &Facts, expr: &Expr) -> bool {
    sign(facts, expr).is_some_and(|sign| sign != Signs::ZERO)
}
