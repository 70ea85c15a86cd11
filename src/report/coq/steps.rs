//! The steps of a proof, as terms of the type `proof` of `Checker.v`.

use std::collections::BTreeSet;

use super::data::{Data, list};
use super::general;
use super::props::spelled;
use super::rows::{CitedRow, Claims};
use super::statement::{Sequent, standing};
use super::terms::Gap;
use crate::checker::format::{Entries, Lemma, Proof, Summand};
use crate::checker::language::play::{Move, Play};
use crate::checker::language::{Atom, Decimal, Expr, Name, Quantity, Relation, Statement};
use crate::limits;

pub(super) struct Writer<'a> {
    pub layout: &'a Sequent,
    pub claims: &'a Claims,
    pub data: Data,
    /// The names of the rows, and the labels of the claims, that have been cited.
    pub cited: BTreeSet<String>,
}

/// What the file calls a row or an earlier claim.
pub(super) fn row_name(cited: &str) -> String {
    format!("row_{}", cited.replace('.', "_"))
}

impl Writer<'_> {
    /// The goal serves only for hints: the signs in `combine`, and how far to `iterate`.
    pub(super) fn step(&mut self, goal: &[Atom], proof: &Proof) -> Result<String, Gap> {
        Ok(match proof {
            Proof::Compare => "ByComparing".into(),
            Proof::Cite { theorem, with } => {
                self.cite(theorem, with.as_ref().unwrap_or(&Entries::default()))?
            }
            Proof::Instance { of, by, with } => self.instance(of, by, with)?,
            Proof::Substitute(known) => format!("(Substitute ({}))", self.data.atom(known)?),
            Proof::Whether { that, holds, fails } => {
                let that = self.data.conjunction(&spelled(&[], &that.0))?;
                let (holds, fails) = (self.step(goal, holds)?, self.step(goal, fails)?);
                format!("(Whether {that}\n    {holds}\n    {fails})")
            }
            Proof::Have { lemmas, then } => self.have(goal, lemmas, then)?,
            Proof::Cases { left, right, less, equal, greater } => {
                let [less, equal, greater] =
                    [less, equal, greater].map(|proof| self.step(goal, proof));
                let (left, right) = (self.data.expr(left), self.data.expr(right));
                format!("(Cases {left} {right}\n    {}\n    {}\n    {})", less?, equal?, greater?)
            }
            Proof::Split { term, at, parts } => {
                let term = self.data.expr(term);
                format!(
                    "(Have [HasValue {term}] ByComparing {})",
                    self.split(goal, &term, at, parts)?
                )
            }
            Proof::Absurd(atom) => format!("(Absurd ({}))", self.data.atom(atom)?),
            Proof::Combine(terms) => {
                let terms =
                    terms.iter().enumerate().map(|(index, term)| self.term(goal, index, term));
                format!("(Combine {})", list(terms.collect::<Result<Vec<_>, _>>()?))
            }
            Proof::Monotone {
                anchor: Atom::Compare(c, toward, Expr::Name(x)),
                inside,
                derivative,
                slope,
                start,
            } => {
                // Only the strictness of the inner goals matters here.
                let strict = toward.is_strict() && is_strict(goal);
                let like = |relation| [Atom::compare(0, relation, 0)];
                let sign = like(if strict { Relation::Less } else { Relation::AtMost });
                // Coq lets the lemmas at the head of a slope's proof serve for the derivative too.
                let slope = match inside {
                    Some(lemmas) => self.have(&sign, lemmas, slope)?,
                    None => self.step(&sign, slope)?,
                };
                let start = if strict {
                    self.step(&like(Relation::AtMost), start)
                } else {
                    self.step(goal, start)
                }?;
                let (c, x, derivative) =
                    (self.data.expr(c), self.data.index(x), self.data.expr(derivative));
                format!("(Monotone {c} {toward:?} {x} {derivative}\n    {slope}\n    {start})")
            }
            Proof::MeanValue(centre) => {
                let pairs = centre.0.iter().map(|(x, c)| {
                    format!("({}%nat, {})", self.data.index(x), self.data.expr(&c.clone().into()))
                });
                format!("(MeanValue {})", list(pairs))
            }
            Proof::Iterate { .. } => {
                format!(
                    "(Iterate {} {})",
                    self.turns(goal, Quantity::GreedyEnd)?,
                    self.turns(goal, Quantity::OrbitEnd)?
                )
            }
            Proof::Patient(step) => self.general(general::patient(step)?),
            Proof::Plan(step) => self.general(general::plan(step)?),
            Proof::Rooms(turns) => self.general(general::rooms(turns)?),
            Proof::RoomBounds => self.general(general::room_bounds(goal)?),
            Proof::Trap(turn) => self.general(general::trap(*turn)?),
            Proof::Shift { anchor: Atom::Compare(c, toward, Expr::Name(x)), by } => {
                let (c, x, by) = (self.data.expr(c), self.data.index(x), self.step(goal, by)?);
                self.general(format!("(Shift {c} {toward:?} {x}\n    {by})"))
            }
            Proof::Monotone { .. } | Proof::Shift { .. } | Proof::Replay => {
                return Err("the Coq library lacks one of its steps".into());
            }
        })
    }

    /// Notes that `step` is one of `GeneralSteps.v`.
    fn general(&mut self, step: String) -> String {
        self.data.is_general = true;
        step
    }

    fn have(&mut self, goal: &[Atom], lemmas: &[Lemma], then: &Proof) -> Result<String, Gap> {
        let mut pairs = Vec::new();
        for lemma in lemmas {
            let that = self.data.atoms(&lemma.that.0)?;
            pairs.push(format!("\n    ({that}, {})", self.step(&lemma.that.0, &lemma.by)?));
        }
        Ok(format!("(Lemmas {}\n    {})", list(pairs), self.step(goal, then)?))
    }

    fn cite(&mut self, name: &str, with: &Entries<Name, Expr>) -> Result<String, Gap> {
        let of_table = CitedRow::of_table(name);
        let Some(row) = self.claims.get(name).or(of_table.as_ref()) else {
            return Err(format!("it cites {name}, which is not covered"));
        };
        self.cited.insert(name.into());
        // The row numbers its variables in its own way, so each free one needs a value.
        let mut values = Vec::new();
        let numbered = row.numbered().1;
        self.data.is_general |= numbered.is_general;
        for (index, variable) in numbered.variables.iter().enumerate() {
            let value = match with.get(variable) {
                Some(value) => self.data.expr(value),
                None if variable.fixes_a_game() => continue,
                None => self.data.expr(&variable.clone().into()),
            };
            values.push(format!("({index}%nat, {value})"));
        }
        let step = format!("(Cite {} {})", row_name(name), list(values));
        self.after_values(&row.statement, with, step)
    }

    fn instance(
        &mut self,
        of: &Statement,
        by: &Proof,
        with: &Entries<Name, Expr>,
    ) -> Result<String, Gap> {
        let given = self.data.props(&spelled(&[], standing().iter().chain(&of.hypotheses)))?;
        let shown = self.data.atoms(&of.conclusion)?;
        let by = self.step(&of.conclusion, by)?;
        let values = list(with.0.iter().map(|(variable, value)| {
            format!("({}%nat, {})", self.data.index(variable), self.data.expr(value))
        }));
        let step = format!("(Instance {given}\n    {shown}\n    {by}\n    {values})");
        self.after_values(of, with, step)
    }

    /// `step`, which puts values into `statement`, after the facts that make them fit.
    ///
    /// They add conditions inside a compound atom, which Coq overlooks only if they are facts.
    fn after_values(
        &mut self,
        statement: &Statement,
        with: &Entries<Name, Expr>,
        step: String,
    ) -> Result<String, Gap> {
        if !statement.atoms().any(Atom::is_compound) {
            return Ok(step);
        }
        let mut facts = Vec::new();
        for (variable, value) in &with.0 {
            facts.push(if variable.is_parameter() {
                self.data.atom(&Atom::compare(0, Relation::Less, value))?
            } else {
                format!("HasValue {}", self.data.expr(value))
            });
        }
        Ok(format!("(Have {} ByComparing {step})", list(facts)))
    }

    pub(super) fn moves(&mut self, play: &Play) -> Result<String, Gap> {
        if play.moves.len() > limits::COQ_MOVES {
            return Err(format!("Coq replays at most {} moves", limits::COQ_MOVES));
        }
        let moves = play.moves.iter().map(|(choice, [lo, hi])| {
            let choice = if let Move::Exactly(x) = choice {
                format!("Some {}", self.data.expr(x))
            } else {
                "None".into()
            };
            format!("({choice}, {}, {})", self.data.expr(lo), self.data.expr(hi))
        });
        Ok(format!("{} {:?}", list(moves), play.next))
    }

    /// Halves the list of parts, so that each has its two cuts among few facts.
    fn split(
        &mut self,
        goal: &[Atom],
        term: &str,
        at: &[Decimal],
        parts: &[Proof],
    ) -> Result<String, Gap> {
        if let [part] = parts {
            return self.step(goal, part);
        }
        let half = at.len() / 2;
        let cut = self.data.expr(&at[half].clone().into());
        let below = self.split(goal, term, &at[..half], &parts[..=half])?;
        Ok(format!(
            "(Split {term} {cut}\n    {below}\n    {})",
            self.split(goal, term, &at[half + 1..], &parts[half + 1..])?
        ))
    }

    fn term(
        &mut self,
        goal: &[Atom],
        index: usize,
        Summand { fact, times }: &Summand,
    ) -> Result<String, Gap> {
        let sign = match fact {
            Atom::Compare(_, Relation::Equal, _) => "None",
            _ if index == 0 && is_strict(goal) => "(Some Greater)",
            _ => "(Some AtLeast)",
        };
        Ok(format!("Term ({}) {} {sign}", self.data.atom(fact)?, self.data.expr(times)))
    }

    /// How far the goal needs the recurrence with this last turn to be followed. Coq takes every
    /// step.
    fn turns(&self, goal: &[Atom], end: Quantity) -> Result<u64, Gap> {
        let needs = goal.iter().flat_map(|atom| match atom {
            Atom::Compare(x, _, hi) if *x == end.into() => Some(self.whole(hi)),
            Atom::Compare(Expr::Name(Name::Step(k)), ..)
            | Atom::Compare(_, _, Expr::Name(Name::Step(k)))
                if end == Quantity::OrbitEnd =>
            {
                Some(2 * u64::from(*k))
            }
            _ => None,
        });
        let ends = goal.iter().any(|atom| atom.expressions().contains(&&end.into()));
        match needs.max().unwrap_or(if ends { limits::COQ_TURNS } else { 0 }) {
            turns @ ..=limits::COQ_TURNS => Ok(turns),
            _ => Err(format!("Coq follows the recurrence for at most {} turns", limits::COQ_TURNS)),
        }
    }

    /// The value of a bound on a turn, or the most that Coq would try.
    fn whole(&self, bound: &Expr) -> u64 {
        match bound {
            Expr::Number(number) => number.to_u64().unwrap_or(u64::MAX),
            Expr::Name(name) => {
                let value = self
                    .layout
                    .binders
                    .iter()
                    .find(|(bound, _)| bound == name)
                    .and_then(|(_, value)| value.as_ref());
                value.map_or(limits::COQ_TURNS, |value| self.whole(value))
            }
            _ => limits::COQ_TURNS,
        }
    }
}

fn is_strict(goal: &[Atom]) -> bool {
    matches!(goal, [Atom::Compare(_, relation, _)] if relation.is_strict())
}
