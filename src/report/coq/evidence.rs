//! The proof of a laid-out statement: its evidence as data, for `Checker.v` to run.

use std::collections::BTreeSet;
use std::iter::successors;

use super::statement::{Sequent, admissible};
use super::terms::{Data, Gap, Prop, identifier, list};
use crate::checker::format::{Proof, Summand};
use crate::checker::language::play::{Move, Play};
use crate::checker::language::{Atom, Decimal, Expr, Name, Quantity, Relation, Statement};
use crate::checker::theorems::{self, Theorem};
use crate::limits;

/// The proof script of `layout`, and the rows of the table that it cites.
pub(super) fn script(
    layout: &Sequent,
    statement: &Statement,
    proof: &Proof,
) -> Result<(String, BTreeSet<&'static str>), Gap> {
    if layout.binders.len() > limits::COQ_VARIABLES {
        return Err(format!("Coq takes at most {} variables", limits::COQ_VARIABLES));
    }
    if layout.depth() > limits::COQ_HYPOTHESES {
        return Err(format!(
            "Coq takes at most {} hypotheses and conditions",
            limits::COQ_HYPOTHESES
        ));
    }
    let mut writer = Writer { layout, data: Data::new(), rows: BTreeSet::new() };
    let mut values: Vec<_> =
        layout.binders.iter().filter_map(|(name, value)| Some((name, value.clone()?))).collect();
    // The checker wants a start even if the statement says nothing of one.
    values
        .extend(layout.names().all(|name| *name != Name::Start).then(|| (&Name::Start, 0.into())));
    let equations = values
        .iter()
        .map(|(name, value)| Prop::Atom(Atom::compare((*name).clone(), Relation::Equal, value)));
    let given =
        writer.data.props(&equations.chain(layout.given.iter().cloned()).collect::<Vec<_>>())?;
    let denied = list(
        layout
            .denied
            .iter()
            .map(|props| writer.data.props(props))
            .collect::<Result<Vec<_>, _>>()?,
    );

    let (lemma, evidence) = match &layout.play {
        Some(play) => (
            "replayed",
            format!("{}\n    {}", writer.data.props(&layout.shown)?, writer.moves(play)?),
        ),
        None => {
            let mut setting: Vec<_> = values
                .iter()
                .map(|(_, value)| format!("HasValue {}", writer.data.expr(value)))
                .collect();
            for name in [Name::P, Name::Q, Name::Lambda, Name::Start] {
                setting.push(writer.data.atom(&admissible(&name))?);
            }
            let setting = list(setting);
            let mut steps = writer.step(&statement.conclusion, proof)?;
            // The steps show a long conclusion at once, with its conditions. To look each atom up
            // again would be slow.
            let is_long = layout.groups().is_some() && statement.conclusion.len() > 1;
            if layout.denied.is_empty() && !is_long {
                steps = format!(
                    "(Have {} {steps} ByComparing)",
                    writer.data.atoms(&statement.conclusion)?
                );
            }
            let (lemma, goal) = match layout.groups() {
                Some(groups) => {
                    let groups =
                        groups.map(|group| Ok(format!("\n    {}", writer.data.props(group)?)));
                    ("checked_in_groups", list(groups.collect::<Result<Vec<_>, Gap>>()?))
                }
                None => ("checked", format!("({}, {denied})", writer.data.props(&layout.shown)?)),
            };
            (lemma, format!("{goal}\n    (Have {setting} ByComparing\n    {steps})"))
        }
    };
    if writer.data.digits > limits::COQ_DIGITS {
        return Err(format!("Coq reads numerals of at most {} digits", limits::COQ_DIGITS));
    }

    let bound = |name: &Name| {
        if layout.names().any(|bound| bound == name) { identifier(name) } else { "0".into() }
    };
    let point = list(writer.data.variables.iter().map(bound));
    let levels = list(levels(&writer.data).map(|bits| bits.to_string()));
    let names = layout.names().map(identifier).collect::<Vec<_>>().join(" ");
    let equal = " eq_refl".repeat(values.len());
    let text = format!(
        "  intros {names}.\n  refine ({lemma} {levels}%positive {point}\n    {given}\n    \
         {evidence}\n    _{equal}).\n  vm_cast_no_check (eq_refl true)."
    );
    Ok((text, writer.rows))
}

/// The precisions to try. The first should settle whatever is no tie, because the normal form is
/// slow on long numerals.
fn levels(data: &Data) -> impl Iterator<Item = u64> {
    let top = (8 * data.digits).max(7 * data.exponent).clamp(1024, limits::COQ_BITS);
    successors(Some((128 + 4 * data.digits).min(top)), move |&bits| {
        (bits < top).then(|| (4 * bits).min(top))
    })
}

/// The free variables of a row, in the order in which `Cite` takes their values.
fn free_variables(layout: &Sequent) -> impl Iterator<Item = &Name> {
    layout.names().filter(|name| !name.is_parameter())
}

/// Defines `row_NAME`: the row as data, with its proof from `Theorems.v`.
pub(super) fn row(theorem: &Theorem) -> Result<String, Gap> {
    let (layout, mut data, name) =
        (Sequent::new(&[], &theorem.statement), Data::new(), theorem.name);
    let arguments: Vec<_> =
        layout.names().map(|name| format!("(v {}%nat)", data.index(name))).collect();
    let (given, shown, arguments) =
        (data.props(&layout.given)?, data.props(&layout.shown)?, arguments.join(" "));
    Ok(format!(
        "Definition row_{name} := Row\n  {given}\n  {shown}\n  (fun v => Theorems.{name} \
         {arguments}).\n"
    ))
}

struct Writer<'a> {
    layout: &'a Sequent,
    data: Data,
    rows: BTreeSet<&'static str>,
}

impl Writer<'_> {
    /// The goal serves only for hints: the signs in `combine`, and how far to `iterate`.
    fn step(&mut self, goal: &[Atom], proof: &Proof) -> Result<String, Gap> {
        Ok(match proof {
            Proof::Compare => "ByComparing".into(),
            Proof::Cite { theorem, with } => {
                let theorem = theorems::named(theorem).ok_or("it cites an unknown theorem")?;
                self.rows.insert(theorem.name);
                let value = |name: &Name| {
                    with.as_ref()
                        .and_then(|with| with.get(name).cloned())
                        .unwrap_or(name.clone().into())
                };
                let layout = Sequent::new(&[], &theorem.statement);
                let values = list(free_variables(&layout).map(|name| self.data.expr(&value(name))));
                format!("(Cite row_{} {values})", theorem.name)
            }
            Proof::Have { lemmas, then } => {
                let mut pairs = Vec::new();
                for lemma in lemmas {
                    let that = self.data.atoms(&lemma.that.0)?;
                    pairs.push(format!("\n    ({that}, {})", self.step(&lemma.that.0, &lemma.by)?));
                }
                format!("(Lemmas {}\n    {})", list(pairs), self.step(goal, then)?)
            }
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
                inside: None,
                derivative,
                slope,
                start,
            } => {
                // Only the strictness of the inner goals matters here.
                let strict = toward.is_strict() && is_strict(goal);
                let like = |relation| [Atom::compare(0, relation, 0)];
                let slope = self
                    .step(&like(if strict { Relation::Less } else { Relation::AtMost }), slope)?;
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
            Proof::Monotone { .. }
            | Proof::Instance { .. }
            | Proof::Substitute(_)
            | Proof::Whether { .. }
            | Proof::Replay => {
                return Err("the Coq library lacks one of its steps".into());
            }
        })
    }

    fn moves(&mut self, play: &Play) -> Result<String, Gap> {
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
