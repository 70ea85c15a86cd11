//! What is known at a place in a proof, and how a formula is printed there.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::atoms::{CHARACTERS, is_short, states};
use super::simplify::simplified;
use crate::checker::format::claim::Audit;
use crate::checker::language::{
    Atom, Expr, Name, Operator, Quantity, Relation, Statement, Subject, Word,
};
use crate::checker::{Facts, Truth, Work};
use crate::report::document::{Text, text};
use crate::report::phrases::listed;

/// A letter, and what it stands for.
pub type Letter = (Name, Expr);

/// What all places in one proof share.
pub struct Telling<'a> {
    pub audit: Option<&'a Audit>,
    /// Whether the claim has μ, so that the proof is about the scaled game.
    pub is_scaled: bool,
    /// The letters that the proof's changes of variable use.
    pub letters: Vec<Letter>,
    pub assertions: RefCell<Vec<Statement>>,
}

impl<'a> Telling<'a> {
    pub fn new(audit: Option<&'a Audit>, is_scaled: bool, letters: Vec<Letter>) -> Self {
        Self { audit, is_scaled, letters, assertions: RefCell::default() }
    }
}

#[derive(Clone)]
pub struct ProofPlace<'a> {
    pub telling: &'a Telling<'a>,
    /// What the checker knows here, and what the letters stand for.
    pub facts: Facts<'a>,
    /// The claim's own, as long as its variables have their own values.
    pub hypotheses: &'a [Atom],
    /// What the sentences here take for granted: hypotheses, cases and ranges.
    pub assumed: Vec<Atom>,
    pub cases: Vec<Atom>,
    /// The other facts that the reader has been given.
    pub said: Vec<Atom>,
    /// What the last lemma that was told says.
    pub last_said: Vec<Atom>,
    /// The letters that have been introduced and still have their values.
    pub letters: Vec<Letter>,
    /// Those of them that the checker does not know here, and that are put in for the reader.
    pub abbreviations: Vec<Letter>,
    /// The variables that have a meaning for the reader, though the facts may not mention them.
    pub taken: BTreeSet<Name>,
    /// How many more levels of lemmas and cases are spelled out.
    pub levels: u32,
}

impl<'a> ProofPlace<'a> {
    pub fn new(
        telling: &'a Telling<'a>,
        statement: &'a Statement,
        levels: u32,
        work: &'a Work,
    ) -> Self {
        let place = Self {
            telling,
            facts: Facts::standing(work).with(statement.hypotheses.iter().cloned()),
            hypotheses: &statement.hypotheses,
            assumed: statement.hypotheses.clone(),
            cases: Vec::new(),
            said: Vec::new(),
            last_said: Vec::new(),
            letters: Vec::new(),
            abbreviations: Vec::new(),
            taken: statement.atoms().flat_map(Atom::expressions).flat_map(Expr::unknowns).collect(),
            levels,
        };
        Self { said: place.opposites(&statement.hypotheses), ..place }
    }

    /// A copy, which is paid for.
    pub fn branch(&self) -> Self {
        self.facts.work.spend(1 + (self.facts.atoms().len() + self.taken.len()) as u64 / 4);
        Self { last_said: Vec::new(), ..self.clone() }
    }

    /// The same place, in the case that `atoms` hold.
    pub fn in_case(&self, atoms: &[Atom]) -> Self {
        let mut place = self.branch();
        place.facts.extend(atoms.iter().cloned());
        place.assumed.extend_from_slice(atoms);
        // The reader is given a denied comparison as its opposite.
        let opposites = self.opposites(atoms);
        place.cases.extend(atoms.iter().chain(&opposites).cloned());
        place.said.extend(opposites);
        place
    }

    /// What the denials among `atoms` say, where that can be said with no `not`.
    pub fn opposites(&self, atoms: &[Atom]) -> Vec<Atom> {
        let denials = atoms.iter().filter(|atom| matches!(atom, Atom::Not(_)));
        let opposites = denials.map(|atom| self.without_not(atom));
        opposites.filter(|atom| !matches!(atom, Atom::Not(_))).collect()
    }

    pub fn holds(&self, atom: &Atom) -> bool {
        self.facts.compare(atom) == Truth::True
    }

    /// Whether the reader has `atom` from the hypotheses, the cases or an earlier sentence.
    pub fn is_known(&self, atom: &Atom) -> bool {
        if !self.facts.work.spend(1 + self.facts.atoms().len() as u64 / 16) {
            return false;
        }
        let standing = self.facts.restarted();
        [self.hypotheses, &self.assumed, &self.said, standing.atoms()]
            .into_iter()
            .any(|facts| states(facts, atom))
    }

    /// The same condition, without each atom that plainly follows from the others.
    pub fn without_repetition(&self, mut atoms: Vec<Atom>) -> Vec<Atom> {
        for index in (0..atoms.len()).rev() {
            if atoms.len() == 1 || !self.facts.work.spend(1 + atoms.len() as u64) {
                break;
            }
            let atom = atoms.remove(index);
            if self.facts.restarted().with(atoms.iter().cloned()).compare(&atom) != Truth::True {
                atoms.insert(index, atom);
            }
        }
        atoms
    }

    /// `expr` with the reader's letters in it.
    pub fn abbreviated(&self, expr: &Expr) -> Expr {
        let letter = |part: Expr| match self.abbreviations.iter().find(|(_, value)| *value == part)
        {
            Some((name, _)) => name.clone().into(),
            None => part,
        };
        if self.abbreviations.is_empty() { expr.clone() } else { expr.rewrite(&letter) }
    }

    /// An expression that is defined here, in the simplest form that the checker finds equal to it.
    pub fn tidied(&self, expr: &Expr) -> Expr {
        // Each part is looked at once for each part around it.
        let price = expr.nodes(2 * CHARACTERS).map(|nodes| (1 + nodes * nodes / 64) as u64);
        if !price.is_some_and(|price| self.facts.work.spend(price)) {
            return expr.clone();
        }
        let short = self.with_known_exponents(&self.abbreviated(expr));
        let is_nonnegative = |base: &Expr| self.holds(&Atom::compare(base, Relation::AtLeast, 0));
        let simple = simplified(&short, &is_nonnegative);
        if simple == short || self.are_equal(expr, &simple) { simple } else { short }
    }

    /// Whether exact algebra finds two expressions equal, where both are defined.
    pub fn are_equal(&self, a: &Expr, b: &Expr) -> bool {
        let facts = self.facts.with([a, b].map(|side| Atom::compare(side, Relation::Equal, side)));
        let view = facts.at(facts.work.effort.first_bits());
        view.exact(&(a.clone() - b)).is_some_and(|difference| difference == 0)
    }

    /// After a change of variables, p, q and r give way in exponents to the values that they have.
    fn with_known_exponents(&self, expr: &Expr) -> Expr {
        if self.letters.is_empty() {
            return expr.clone();
        }
        let view = self.facts.at(self.facts.work.effort.first_bits());
        let value = |name: &Name| {
            if !matches!(name, Name::P | Name::Q | Name::R) {
                return None;
            }
            let value = view.exact(&name.clone().into())?;
            (value.numer().significant_bits() + value.denom().significant_bits() <= 20)
                .then(|| Expr::from(&value))
        };
        expr.rewrite(&|part| match &part {
            Expr::Binary(Operator::Pow, pair) => pair[0].clone().pow(pair[1].substitute(&value)),
            _ => part,
        })
    }

    /// Atoms that hold here, as the reader gets them.
    pub fn displayed(&self, atoms: &[Atom]) -> Vec<Atom> {
        let displayed = |atom: &Atom| match atom {
            _ if !self.facts.work.spend(self.hypotheses.len() as u64 / 16) => atom.clone(),
            Atom::Compare(..) if !self.hypotheses.contains(atom) => {
                atom.map(&|side| self.tidied(side))
            }
            // The parts of a compound atom need not be defined.
            _ => atom.clone(),
        };
        atoms.iter().map(displayed).collect()
    }

    /// In a claim with μ, the user's budget is λ, and what belongs to the scaled game has a prime.
    pub fn marked(&self, expr: &Expr) -> Expr {
        if !self.telling.is_scaled {
            return expr.clone();
        }
        let spelled = |spelling: String| Expr::from(Name::Free(spelling.into()));
        expr.rewrite(&|part| match &part {
            Expr::Name(name) if *name == Name::budget() => Name::Lambda.into(),
            Expr::Name(
                name @ (Name::Lambda
                | Name::Quantity(Quantity::SMinus | Quantity::SPlus | Quantity::GreedyLimit)),
            ) => spelled(format!("{name}′")),
            Expr::Apply(root, x) if root.fixed_point().is_some() => {
                spelled(format!("{root}′({x})"))
            }
            _ => part,
        })
    }

    /// The words for `expr`, unless it is too long.
    pub fn formula(&self, expr: &Expr) -> Option<Text> {
        expr.nodes(CHARACTERS)?;
        (expr.to_string().len() <= CHARACTERS).then(|| self.marked(expr).into())
    }

    /// The words for atoms that are supposed, unless there are none or they are too long.
    pub fn quoted(&self, atoms: &[Atom]) -> Option<Text> {
        if atoms.is_empty() || !is_short(atoms) {
            return None;
        }
        let marked: Vec<_> = atoms.iter().map(|atom| atom.map(&|side| self.marked(side))).collect();
        if marked.len() > 1 && marked.iter().any(Atom::is_compound) {
            return Some(marked[..].into());
        }
        Some(listed(Atom::chains(&marked).map(|chain| self.worded(chain)).collect()))
    }

    /// A chain of comparisons, or another atom. One that has no usual symbols is a clause.
    fn worded(&self, chain: &[Atom]) -> Text {
        let solutions = |word: &Word, is_so: bool| {
            let budget = self.marked(&Name::Lambda.into());
            let has = match (word, is_so) {
                (Word::None, true) => "has no solution",
                (Word::None, false) => "has a solution",
                (Word::All, true) => "holds wherever its left side is defined",
                (Word::All, false) => "has at most two solutions",
                (_, true) => "has one or two solutions",
                (_, false) => "has no solution or infinitely many",
            };
            text!("$phi(s) = 2*{}$ {}", budget, has)
        };
        match chain {
            [Atom::Is(Subject::FixedPoints, word)] => solutions(word, true),
            [Atom::IsNot(Subject::FixedPoints, word)] => solutions(word, false),
            [Atom::Whole(parity, number)] => text!("{} is {}", number, parity.to_string()),
            _ => chain.into(),
        }
    }

    /// The same for atoms that are said to hold here, as they stand.
    pub fn asserted(&self, atoms: &[Atom]) -> Option<Text> {
        let words = self.quoted(atoms)?;
        self.record(atoms);
        Some(words)
    }

    /// The same for atoms as the checker has them.
    pub fn stated(&self, atoms: &[Atom]) -> Option<Text> {
        self.asserted(&self.displayed(atoms))
    }

    /// Notes that the words assert `atoms` here.
    pub fn record(&self, atoms: &[Atom]) {
        self.facts.work.spend(self.assumed.len() as u64 / 4);
        let assertion = Statement { hypotheses: self.assumed.clone(), conclusion: atoms.to_vec() };
        self.telling.assertions.borrow_mut().push(assertion);
    }

    /// The words for what a step rests on. `a = a` is how a proof says that a is defined.
    pub fn premises(&self, atoms: &[Atom]) -> Option<Text> {
        let mut parts = Vec::new();
        let mut others = Vec::new();
        for atom in atoms {
            match atom {
                Atom::Compare(a, Relation::Equal, b) if a == b => {
                    parts.push(text!("{} is defined", self.formula(&self.abbreviated(a))?));
                    self.record(std::slice::from_ref(atom));
                }
                _ => others.push(atom.clone()),
            }
        }
        if !others.is_empty() {
            parts.push(self.stated(&others)?);
        }
        (!parts.is_empty()).then(|| listed(parts))
    }
}
