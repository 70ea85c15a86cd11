//! Why one step of a proof holds, as the end of a sentence: "by hypothesis", "by the theorem …".
//!
//! Each reason is worked out from the facts that the checker had at that step. Where the work for
//! that runs out, the reason is a [`summary`], which says less.

use super::summary::{listed, summary};
use crate::checker::format::{Entries, Proof, Summand};
use crate::checker::language::{Atom, Expr, Name, Relation, Signs};
use crate::checker::{Facts, MonotoneGoals, monotone_goals, theorems};
use crate::report::document::{Text, text};

/// The longest list of atoms that is quoted, in characters.
const CHARACTERS: usize = 180;

/// A place in a proof.
#[derive(Clone)]
pub struct ProofPlace<'a> {
    /// What the checker knows here.
    pub facts: Facts<'a>,
    /// The claim's own.
    pub hypotheses: &'a [Atom],
    /// What the cases that lead here add to the hypotheses.
    pub cases: Vec<Atom>,
}

impl ProofPlace<'_> {
    /// Why `proof` shows `goal` here.
    pub fn reason(&self, goal: &[Atom], proof: &Proof) -> Text {
        let reason = match proof {
            Proof::Compare => Some(self.compared(goal)),
            Proof::Cite { theorem, with } => cited(theorem, with.as_ref()),
            Proof::Combine(terms) => {
                quoted(&premises(goal, terms)).map(|used| text!("by algebra from {}", used))
            }
            Proof::Monotone { anchor, inside: None, derivative, slope, start } => {
                let goals = monotone_goals(&self.facts, goal, anchor).ok();
                goals.and_then(|goals| {
                    self.monotone(goal, goals, anchor, derivative, [start, slope])
                })
            }
            _ => None,
        };
        reason.unwrap_or_else(|| summary(proof))
    }

    fn compared(&self, goal: &[Atom]) -> Text {
        let mut sources = Vec::new();
        for source in goal.iter().map(|atom| self.source(atom)) {
            if !sources.contains(&source) {
                sources.push(source);
            }
        }
        text!("by {}", listed(sources))
    }

    /// What makes comparing find `atom` true.
    fn source(&self, atom: &Atom) -> Text {
        let standing = Facts::standing(self.facts.work);
        if states(self.hypotheses, atom) {
            return text!("hypothesis");
        } else if states(standing.atoms(), atom) {
            return text!("assumption");
        } else if states(&self.cases, atom) {
            return text!("the choice of this case");
        }
        let Atom::Compare(a, relation, b) = atom else { return text!("the above") };
        if states(self.facts.atoms(), atom) {
            return text!("the above");
        }
        let gap = a.clone() - b;
        let view = self.facts.at(self.facts.work.effort.first_bits());
        let is_enclosed = |bits| {
            self.facts.enclose(&gap, bits).is_ok_and(|gap| gap.signs().within(relation.signs()))
        };
        if *relation != Relation::Equal && is_enclosed(self.facts.work.effort.first_bits()) {
            text!("interval arithmetic")
        } else if a == b || view.exact(&gap).is_some() {
            text!("exact algebra")
        } else if self.facts.is_fixed(&gap) && self.facts.levels([&gap]).any(is_enclosed) {
            text!("interval arithmetic")
        } else {
            text!("direct comparison")
        }
    }

    /// The gap's sign at the anchor, and its derivative's sign on just the range where the checker
    /// checked that.
    fn monotone(
        &self,
        goal: &[Atom],
        goals: MonotoneGoals,
        anchor: &Atom,
        d: &Expr,
        [start, slope]: [&Proof; 2],
    ) -> Option<Text> {
        let Atom::Compare(c, _, x) = anchor else { return None };
        let gap = match goal {
            [Atom::Compare(_, Relation::Less | Relation::AtMost, _)] => {
                "the right side minus the left"
            }
            _ => "the left side minus the right",
        };
        let mut range = Vec::new();
        for (relation, bound) in goals.between.about(x) {
            match relation {
                Relation::Greater => range.insert(0, Atom::compare(bound, Relation::Less, x)),
                _ => range.push(Atom::compare(x, relation, bound)),
            }
        }
        // The lower bounds stand first, so the last of them and the first upper bound make a chain.
        let range = quoted(&range)?;
        let (at_start, along) = (goals.start.gap()?.1, goals.slope.1);
        let between = ProofPlace { facts: goals.between, hypotheses: &[], cases: Vec::new() };
        let is_short = d.nodes(CHARACTERS).is_some() && d.to_string().len() <= CHARACTERS / 2;
        Some(text!(
            "because {} is {} at {} ({}), and its derivative in {}{} is {} for {} ({})",
            gap,
            sign_word(at_start),
            quoted(&[Atom::compare(x, Relation::Equal, c)])?,
            self.means(&goals.start, start),
            x,
            if is_short { text!(", which is {},", d) } else { Text::default() },
            sign_word(along),
            range,
            between.means(&Atom::compare(d, along, 0), slope)
        ))
    }

    /// A reason that quotes no facts, for within another.
    fn means(&self, goal: &Atom, proof: &Proof) -> Text {
        if *proof == Proof::Compare {
            self.compared(std::slice::from_ref(goal))
        } else {
            summary(proof)
        }
    }
}

/// What a `combine` step rests on: its facts, and the signs of what it multiplies the inequalities
/// by.
fn premises(goal: &[Atom], terms: &[Summand]) -> Vec<Atom> {
    let is_strict = matches!(goal, [Atom::Compare(_, relation, _)] if relation.is_strict());
    let mut premises: Vec<_> = terms.iter().map(|term| term.fact.clone()).collect();
    for (index, Summand { fact, times }) in terms.iter().enumerate() {
        let sign = if is_strict && index == 0 { Relation::Greater } else { Relation::AtLeast };
        let premise = Atom::compare(times, sign, 0);
        let is_equation = matches!(fact, Atom::Compare(_, Relation::Equal, _));
        if !is_equation && !times.unknowns().is_empty() && !premises.contains(&premise) {
            premises.push(premise);
        }
    }
    premises.retain(|atom| !atom.expressions().iter().all(|side| matches!(side, Expr::Number(_))));
    premises
}

fn cited(name: &str, with: Option<&Entries<Name, Expr>>) -> Option<Text> {
    let instance =
        |atom: &Atom| atom.map(&|side| side.substitute(&|name| with?.get(name).cloned()));
    let hypotheses: Vec<_> =
        theorems::named(name)?.statement.hypotheses.iter().map(instance).collect();
    Some(text!("by the theorem `{}`, since {}", name, quoted(&hypotheses)?))
}

/// Whether `atom` is among `facts`, or follows from those that compare its two sides.
pub fn states(facts: &[Atom], atom: &Atom) -> bool {
    let Atom::Compare(a, wanted, b) = atom else { return facts.contains(atom) };
    let mut signs = Signs::ANY;
    for fact in facts {
        match fact {
            Atom::Compare(left, relation, right) if (left, right) == (a, b) => {
                signs = signs & relation.signs()
            }
            Atom::Compare(left, relation, right) if (left, right) == (b, a) => {
                signs = signs & -relation.signs()
            }
            _ => {}
        }
    }
    signs.within(wanted.signs())
}

/// What a number is that stands in this relation to 0.
fn sign_word(relation: Relation) -> &'static str {
    match relation {
        Relation::Less => "negative",
        Relation::AtMost => "at most 0",
        Relation::Equal => "0",
        Relation::Unequal => "not 0",
        Relation::AtLeast => "at least 0",
        Relation::Greater => "positive",
    }
}

/// The atoms, unless there are none or they are too long to quote.
pub fn quoted(atoms: &[Atom]) -> Option<Text> {
    let mut length = 0;
    for atom in atoms {
        for side in atom.expressions() {
            side.nodes(CHARACTERS)?;
        }
        length += atom.to_string().len();
        if length > CHARACTERS {
            return None;
        }
    }
    (!atoms.is_empty()).then(|| atoms.into())
}
