//! What a claim takes for granted: the ranges of its variables, and the meanings of its names.

use std::collections::BTreeSet;

use super::general;
use crate::checker::format::general::is_general;
use crate::checker::language::{Atom, Expr, Function, Name, Quantity, Statement, Subject};
use crate::checker::{Facts, Work};
use crate::report::document::{Text, text};
use crate::report::general::wording::rules_where;
use crate::report::phrases;
use crate::report::phrases::listed;

/// The most free variables that are named.
const NAMED: usize = 8;

/// What some statements mention.
#[derive(Default)]
pub struct Vocabulary {
    names: BTreeSet<Name>,
    subjects: BTreeSet<Subject>,
    has_phi: bool,
    /// Whether a fixed point has an argument.
    has_root_elsewhere: bool,
    /// Whether a statement without `mu` depends on Bazza's budget.
    has_unit_budget: bool,
    /// Whether a `not`, `or` or `<=>` has a comparison that may be undefined.
    has_partial_operand: bool,
    /// Whether a hypothesis may leave points out by being undefined there.
    has_partial_hypothesis: bool,
    /// Whether a statement is about play in the original game.
    has_original_play: bool,
    /// Which game the statements are about, if one is general.
    which_game: Vec<Text>,
}

impl Vocabulary {
    pub fn of<'s>(statements: impl IntoIterator<Item = &'s Statement>, work: &Work) -> Self {
        let (mut vocabulary, standing) = (Self::default(), Facts::standing(work));
        let is_partial = |side: &Expr| standing.enclose(side, 64).is_err();
        let statements = Vec::from_iter(statements);
        vocabulary.which_game = general::which_game(&statements);
        for statement in statements {
            let mut own = Self::default();
            for leaf in statement.atoms().flat_map(Atom::leaves) {
                own.read(leaf);
                vocabulary.read(leaf);
            }
            let has_caps = own.is_about_play() || is_general(statement);
            vocabulary.has_unit_budget |= has_caps && !own.has_mu();
            vocabulary.has_original_play |= own.is_about_play() && !is_general(statement);
            let mut sides = statement.hypotheses.iter().flat_map(Atom::expressions);
            vocabulary.has_partial_hypothesis |= sides.any(is_partial);
            let compound = statement.atoms().filter(|atom| atom.is_compound());
            vocabulary.has_partial_operand |= compound.flat_map(Atom::expressions).any(is_partial);
        }
        vocabulary.add_what_definitions_use();
        vocabulary
    }

    fn read(&mut self, atom: &Atom) {
        if let Atom::Is(subject, _) | Atom::IsNot(subject, _) = atom {
            self.subjects.insert(*subject);
        }
        for side in atom.expressions() {
            side.any(&mut |part| {
                match part {
                    Expr::Name(name) => _ = self.names.insert(name.clone()),
                    Expr::Apply(Function::Phi, _) => self.has_phi = true,
                    Expr::Apply(function, _) => {
                        let root = function.fixed_point();
                        self.has_root_elsewhere |= root.is_some();
                        self.names.extend(root.map(Name::Quantity));
                    }
                    _ => {}
                }
                false
            });
        }
    }

    fn add_what_definitions_use(&mut self) {
        self.has_phi |= self.has_unit_roots() || self.subjects.contains(&Subject::FixedPoints);
        if self.has_orbit() {
            self.names.insert(Name::Start);
        }
        if self.is_about_play() {
            self.names.extend([Name::P, Name::Q, Name::Lambda]);
        }
        // The reasons for a verdict on play in the original game or on φ speak of L.
        if self.has_original_play || self.has_phi {
            self.names.insert(Name::L);
        }
        // The step to the game with μ = 1 speaks of r.
        if self.names.contains(&Name::L) || (self.is_about_play() && self.has_mu()) {
            self.names.insert(Name::R);
        }
        if self.names.contains(&Name::R) {
            self.names.extend([Name::P, Name::Q]);
        }
    }

    fn has_any(&self, quantities: &[Quantity]) -> bool {
        quantities.iter().any(|quantity| self.names.contains(&Name::Quantity(*quantity)))
    }

    fn has_roots(&self) -> bool {
        self.has_any(&[Quantity::SMinus, Quantity::SPlus])
    }

    /// Whether the fixed points may be those of a game with μ = 1, which φ defines.
    fn has_unit_roots(&self) -> bool {
        self.has_roots() && self.has_unit_budget
    }

    fn has_mu(&self) -> bool {
        self.names.contains(&Name::mu())
    }

    fn has_orbit(&self) -> bool {
        self.subjects.contains(&Subject::Orbit)
            || self.has_any(&[Quantity::OrbitEnd, Quantity::OrbitLimit])
            || self.names.iter().any(|name| matches!(name, Name::Step(_) | Name::Start))
    }

    /// Whether something in it depends on the rules of the game, and so on Bazza's budget.
    fn is_about_play(&self) -> bool {
        !self.subjects.is_empty() || self.names.iter().any(Name::is_quantity)
    }

    /// Whether the paragraphs say what `name` stands for.
    pub fn defines(&self, name: &Name) -> bool {
        self.names.contains(name)
    }

    pub fn variables(&self) -> Vec<Name> {
        self.names.iter().filter(|name| name.is_variable()).cloned().collect()
    }

    pub fn defines_phi(&self) -> bool {
        self.has_phi
    }

    /// The rules of the game that the statements are about, if they are about one.
    pub fn rules(&self) -> Option<Text> {
        if !self.which_game.is_empty() {
            return Some(rules_where(text!("Alice starts unless stated")));
        }
        (self.has_mu() || self.names.iter().any(Name::is_parameter)).then(phrases::rules)
    }

    /// The assumptions and the definitions, each with its label, if there are any.
    pub fn paragraphs(&self) -> Vec<(&'static str, Text)> {
        let paragraphs = [("Assumptions", self.assumptions()), ("Definitions", self.definitions())];
        paragraphs.into_iter().filter(|(_, body)| !body.is_empty()).collect()
    }

    fn assumptions(&self) -> Text {
        let named = |wanted: fn(&Name) -> bool| {
            self.names.iter().filter(move |name| wanted(name)).map(Text::from)
        };
        let mut sentences = Vec::new();
        let parameters = named(|name| matches!(name, Name::P | Name::Q | Name::Lambda));
        match &parameters.collect::<Vec<_>>()[..] {
            [] => {}
            [one] => sentences.push(text!("{} is positive.", one)),
            several => sentences.push(text!("{} are positive.", listed(several.to_vec()))),
        }
        if self.names.contains(&Name::Start) {
            sentences.push(text!("${} >= 0$.", Name::Start));
        }
        match &named(|name| matches!(name, Name::Free(_)) && *name != Name::mu() && !name.is_rule())
            .collect::<Vec<_>>()[..]
        {
            [] => {}
            [one] => sentences.push(text!("{} is a real variable.", one)),
            many if many.len() > NAMED => {
                let first = Text::join(&many[..NAMED], ", ");
                sentences.push(text!(
                    "{} and {} more are real variables.",
                    first,
                    many.len() - NAMED
                ));
            }
            several => sentences.push(text!("{} are real variables.", listed(several.to_vec()))),
        }
        sentences.extend(match (self.has_mu(), self.has_unit_budget) {
            (false, false) => None,
            (false, true) => Some(text!("Bazza's budget is $mu = 1$.")),
            (true, false) => Some(text!("Bazza's budget $mu$ is any positive number.")),
            (true, true) => Some(text!(
                "Bazza's budget $mu$ is any positive number in a claim that mentions it, and 1 in \
                 the others."
            )),
        });
        sentences.extend_from_slice(&self.which_game);
        sentences.extend(self.on_undefined_parts());
        Text::join(sentences, " ")
    }

    fn on_undefined_parts(&self) -> Option<Text> {
        if self.has_partial_operand {
            return Some(text!(
                "Where a part of a comparison is undefined, the comparison is false, and so its \
                 negation is true."
            ));
        }
        self.has_partial_hypothesis
            .then(|| text!("A hypothesis holds only where all its parts are defined."))
    }

    /// The assumptions of one statement as it would open, but for those on the `given` variables:
    /// "Let p and q be positive, and let x be real."
    pub fn setting(&self, given: &[&Name]) -> Text {
        let variables = self.variables();
        let own = variables.iter().filter(|name| !given.contains(name) && !name.is_rule());
        let (positive, real): (Vec<_>, Vec<_>) =
            own.partition(|name| name.is_positive() || **name == Name::mu());
        let clause = |names: Vec<&Name>, kind| {
            let names: Vec<_> = names.into_iter().map(Text::from).collect();
            (!names.is_empty()).then(|| text!("let {} be {}", listed(names), kind))
        };
        let clauses = [
            clause(positive, "positive"),
            clause(real, "real"),
            self.names.contains(&Name::Start).then(|| text!("let ${} >= 0$", Name::Start)),
            // The caps of a general game are told with μ. The original game has none.
            (self.has_unit_budget && !self.which_game.is_empty()).then(|| text!("let $mu = 1$")),
        ];
        let clauses = Text::join(clauses.into_iter().flatten(), ", and ");
        let first = (!clauses.is_empty()).then(|| clauses.capitalized() + ".");
        Text::join(first.iter().chain(&self.which_game), " ")
    }

    /// The definitions as they would close a statement, but for those of the two ways to play.
    pub fn notation(&self) -> Text {
        let formulas = self.formulas();
        let first = (!formulas.is_empty()).then(|| text!("Here {}.", listed(formulas)));
        let terms = self.roots().into_iter().chain(self.course());
        Text::join(first.into_iter().chain(terms).chain(self.on_undefined_parts()), " ")
    }

    pub(super) fn definitions(&self) -> Text {
        let formulas = self.formulas().into_iter().map(|formula| formula + ".");
        Text::join(formulas.chain(self.roots()).chain(self.plays()).chain(self.course()), " ")
    }

    fn formulas(&self) -> Vec<Text> {
        let has = |name| self.names.contains(&name);
        let formulas = [
            (has(Name::E), text!("$e$ is Euler's number")),
            (has(Name::R), text!("$r = p/q$")),
            (has(Name::L), text!("$L = 2^(r - 1)$")),
            (self.has_phi, text!("$phi(s) = s^p + (2 - s^q)^r$, defined for $0 <= s <= 2^(1/q)$")),
        ];
        used(formulas)
    }

    /// The sentences on the ways to play, which are a part of the rules.
    fn plays(&self) -> Vec<Text> {
        let asks = |subject| self.subjects.contains(&subject);
        let plays = [
            (
                asks(Subject::Optimal) || self.has_any(&[Quantity::OptimalEnd]),
                text!("*Optimal* is who has a winning strategy."),
            ),
            (
                asks(Subject::Greedy)
                    || self.has_any(&[Quantity::GreedyEnd, Quantity::GreedyLimit]),
                text!("*Greedy* is who wins if both always make their largest legal move."),
            ),
        ];
        used(plays)
    }

    /// The sentences on the fixed points.
    fn roots(&self) -> Vec<Text> {
        let asks = |subject| self.subjects.contains(&subject);
        let roots = [
            (
                self.has_roots() && self.has_mu(),
                text!(
                    "$s_minus$ and $s_plus$ are the least and the greatest solution of \
                     $s^p + (2*mu - s^q)^r = 2*lambda$ with $0 <= s <= (2*mu)^(1/q)$, defined if it \
                     has one or two."
                ),
            ),
            (
                self.has_roots() && !self.has_mu(),
                text!(
                    "$s_minus$ and $s_plus$ are the least and the greatest solution of \
                     $phi(s) = 2*lambda$, defined if it has one or two."
                ),
            ),
            (
                self.has_root_elsewhere,
                text!("$s_minus(x)$ and $s_plus(x)$ are their values for $lambda = x$."),
            ),
            (
                asks(Subject::FixedPoints),
                text!(
                    "The fixed points are *none*, *some* or *all* as $phi(s) = 2*lambda$ has no \
                     solution, has one or two, or always holds."
                ),
            ),
        ];
        used(roots)
    }

    /// The sentences on the course of play.
    fn course(&self) -> Vec<Text> {
        let has_end =
            self.has_any(&[Quantity::OptimalEnd, Quantity::GreedyEnd, Quantity::OrbitEnd]);
        let course = [
            (
                self.has_orbit(),
                text!(
                    "The *orbit* is the recurrence of greedy play, started from {} in place of \
                     $lambda^(1/p)$.",
                    Name::Start
                ),
            ),
            (
                has_end,
                text!(
                    "A *last turn* is the one on which the loser has no move, defined if there is \
                     a loser."
                ),
            ),
            (
                self.has_any(&[Quantity::OptimalEnd]),
                text!(
                    "Under optimal play it is the earliest turn by which the winner can be sure to \
                     have won."
                ),
            ),
            (
                self.has_any(&[Quantity::GreedyLimit, Quantity::OrbitLimit]),
                text!("A *limit* is that of Alice's moves, defined if play is endless."),
            ),
        ];
        used(course)
    }
}

/// The words whose condition holds.
fn used<const N: usize>(all: [(bool, Text); N]) -> Vec<Text> {
    all.into_iter().filter(|(is_used, _)| *is_used).map(|(_, words)| words).collect()
}
