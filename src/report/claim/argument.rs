//! A proof in words: its outline, and a count of the steps that the outline leaves out.

use std::cell::Cell;
use std::collections::BTreeSet;

use crate::certificate::Proof;
use crate::exact::{Atom, Expr, Relation, Statement};
use crate::kernel::{Facts, Work, theorems};
use crate::report::document::{Text, text};

/// The most sentences that are spelled out.
const SENTENCES: usize = 10;
/// The longest formula that is quoted.
const CHARACTERS: usize = 90;

pub fn explained(statement: &Statement, proof: &Proof, work: &Work) -> Vec<Text> {
    let facts = Facts::standing(work).with(statement.hypotheses.iter().cloned());
    let writer =
        |depth| Writer { facts: &facts, is_under_way: Cell::new(false) }.outline(&statement.conclusion, proof, depth);
    let fits = |sentences: &Vec<Text>| sentences.len() <= SENTENCES;
    (1..=4).rev().map(writer).find(fits).unwrap_or_else(|| vec![sentence(summary(proof))])
}

struct Writer<'a> {
    facts: &'a Facts<'a>,
    /// Whether a sentence has been written for the next to follow from.
    is_under_way: Cell<bool>,
}

impl Writer<'_> {
    /// Sentences that show `goal`. Past `depth` a proof gets one sentence.
    fn outline(&self, goal: &[Atom], proof: &Proof, depth: u32) -> Vec<Text> {
        let Some(deeper) = depth.checked_sub(1) else { return vec![self.brief(goal, proof)] };
        match proof {
            Proof::Have { lemmas, then } => {
                let mut sentences: Vec<_> =
                    lemmas.iter().flat_map(|lemma| self.outline(&lemma.that.0, &lemma.by, deeper)).collect();
                let is_shown = |atom| lemmas.iter().any(|lemma| lemma.that.0.contains(atom));
                if !goal.iter().all(is_shown) && !matches!(**then, Proof::Absurd(_)) {
                    sentences.extend(self.outline(goal, then, depth));
                }
                sentences
            }
            Proof::Cases { left, right, less, equal, greater } => {
                let branches = [(Relation::Less, &**less), (Relation::Equal, equal), (Relation::Greater, greater)];
                let case = |(relation, proof): (Relation, &Proof)| {
                    let case = Atom::compare(left, relation, right);
                    self.is_under_way.set(true);
                    match is_absurd(proof) {
                        true if is_step(proof) => vec![text!("The case {} cannot occur.", case)],
                        true => vec![text!("The case {} is ruled out {}.", case, summary(proof))],
                        false if *proof == Proof::Compare && goal.iter().all(|atom| has_sides(atom, left, right)) => {
                            vec![text!("If {}, there is nothing to show.", case)]
                        }
                        false if deeper == 0 || is_step(proof) => {
                            vec![text!("If {}, then {}.", case, self.clause(goal, proof))]
                        }
                        false => [vec![text!("Let {}.", case)], self.outline(goal, proof, deeper)].concat(),
                    }
                };
                branches.into_iter().flat_map(case).collect()
            }
            _ => vec![self.brief(goal, proof)],
        }
    }

    fn brief(&self, goal: &[Atom], proof: &Proof) -> Text {
        match proof {
            _ if is_absurd(proof) || goal.iter().any(is_falsehood) => text!("The hypotheses contradict each other."),
            _ => text!(
                "{} {}.",
                if self.is_under_way.replace(true) { "Then" } else { "We have" },
                self.clause(goal, proof)
            ),
        }
    }

    fn clause(&self, goal: &[Atom], proof: &Proof) -> Text {
        let shown = quoted(goal).unwrap_or_else(|| text!("the next bound holds"));
        let how = match proof {
            Proof::Compare if goal.iter().all(|atom| self.facts.atoms().contains(atom)) => text!("by hypothesis"),
            Proof::Compare if goal.iter().any(|atom| !matches!(atom, Atom::Compare(..))) => text!("by the above"),
            Proof::Compare if goal.iter().any(|atom| matches!(atom, Atom::Compare(_, Relation::Equal, _))) => {
                text!("by exact algebra")
            }
            Proof::Cite { theorem, .. } => match theorems::named(theorem).map(|row| &row.statement) {
                Some(row) if row.conclusion == goal => {
                    text!("by the theorem `{}`, since {}", &**theorem, &row.hypotheses[..])
                }
                _ => text!("by the theorem `{}`", &**theorem),
            },
            Proof::Combine(terms) => {
                let is_numeric = |fact: &&Atom| fact.expressions().iter().all(|side| matches!(side, Expr::Number(_)));
                let used: Vec<_> =
                    terms.iter().map(|term| &term.fact).filter(|fact| !is_numeric(fact)).cloned().collect();
                quoted(&used).map_or_else(|| text!("by algebra"), |used| text!("by algebra from {}", used))
            }
            Proof::Monotone { anchor: anchor @ Atom::Compare(c, _, x), derivative, .. } => {
                let slope = Some(derivative).filter(|d| d.to_string().len() < CHARACTERS).map(|d| text!(" {}", d));
                text!(
                    "because the gap is least at ${} = {}$: its derivative{} keeps one sign for {}",
                    x,
                    c,
                    slope.unwrap_or_default(),
                    anchor
                )
            }
            _ => summary(proof),
        };
        text!("{}, {}", shown, how)
    }
}

fn quoted(atoms: &[Atom]) -> Option<Text> {
    let length: usize = atoms.iter().map(|atom| atom.to_string().len()).sum();
    (1..=2 * CHARACTERS).contains(&length).then(|| atoms.into())
}

fn sentence(how: Text) -> Text {
    text!("The conclusion follows {}.", how)
}

fn has_sides(atom: &Atom, a: &Expr, b: &Expr) -> bool {
    atom.expressions() == [a, b] || atom.expressions() == [b, a]
}

fn is_step(proof: &Proof) -> bool {
    !matches!(proof, Proof::Have { .. } | Proof::Cases { .. })
}

fn is_falsehood(atom: &Atom) -> bool {
    *atom == Atom::compare(0, Relation::Less, 0)
}

fn is_absurd(proof: &Proof) -> bool {
    match proof {
        Proof::Absurd(_) => true,
        Proof::Have { then, .. } => is_absurd(then),
        Proof::Cases { less, equal, greater, .. } => [less, equal, greater].into_iter().all(|proof| is_absurd(proof)),
        _ => false,
    }
}

/// What a proof uses.
#[derive(Default)]
struct Census<'p> {
    theorems: BTreeSet<&'p str>,
    cases: Vec<(&'p Expr, &'p Expr)>,
    boxes: usize,
    slides: BTreeSet<&'p Expr>,
    has_mean_value: bool,
    has_algebra: bool,
}

impl<'p> Census<'p> {
    fn count(&mut self, proof: &'p Proof) {
        match proof {
            Proof::Cite { theorem, .. } => drop(self.theorems.insert(theorem)),
            Proof::Have { lemmas, then } => {
                lemmas.iter().map(|lemma| &lemma.by).chain([&**then]).for_each(|proof| self.count(proof))
            }
            Proof::Cases { left, right, less, equal, greater } => {
                if !self.cases.contains(&(left, right)) {
                    self.cases.push((left, right));
                }
                [less, equal, greater].into_iter().for_each(|proof| self.count(proof));
            }
            Proof::Split { parts, .. } => {
                self.boxes += parts.iter().filter(|part| !matches!(part, Proof::Split { .. })).count();
                parts.iter().for_each(|proof| self.count(proof));
            }
            Proof::Monotone { anchor, slope, start, .. } => {
                self.slides.extend(anchor.expressions().last());
                [slope, start].into_iter().for_each(|proof| self.count(proof));
            }
            Proof::MeanValue(_) => self.has_mean_value = true,
            Proof::Combine(_) => self.has_algebra = true,
            Proof::Compare | Proof::Absurd(_) | Proof::Iterate { .. } | Proof::Replay => {}
        }
    }
}

/// "by cases on …, the theorem … and algebra".
fn summary(proof: &Proof) -> Text {
    let mut census = Census::default();
    census.count(proof);
    let Census { theorems, cases, boxes, slides, has_mean_value, has_algebra } = census;
    let mut means = Vec::new();
    if !cases.is_empty() {
        let signs =
            cases.iter().take(5).map(|&(a, b)| Text::from(if *b == 0.into() { a.clone() } else { a.clone() - b }));
        let more = (cases.len() > 5).then(|| text!("{} more", cases.len() - 5));
        means.push(text!("cases on the sign of {}", listed(signs.chain(more).collect())));
    }
    if !theorems.is_empty() {
        let names: Vec<_> = theorems.iter().map(|name| Text::from(*name).code()).collect();
        means.push(text!("the {} {}", if names.len() == 1 { "theorem" } else { "theorems" }, listed(names)));
    }
    if !slides.is_empty() {
        means.push(text!("monotonicity in {}", listed(slides.into_iter().map(Text::from).collect())));
    }
    let arithmetic = if has_mean_value { "the mean value form in interval arithmetic" } else { "interval arithmetic" };
    match boxes {
        0 if has_algebra && !has_mean_value => means.push(text!("algebra")),
        0 if means.is_empty() || has_mean_value => means.push(arithmetic.into()),
        0 => {}
        _ => means.push(text!("{} on each of {} boxes", arithmetic, boxes)),
    }
    text!("by {}", Text::join(means, "; by "))
}

/// "a, b and c".
fn listed(mut items: Vec<Text>) -> Text {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { Text::join(items, ", ") + " and " + last }
}
