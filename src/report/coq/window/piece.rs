//! From the obligation of one piece to the property that its finding speaks of.
//!
//! Coq's checker proves the obligation as the certificate has it. The property then follows by
//! logic alone: where it is denied, by putting in the values of the counterexample.

use std::borrow::Cow;

use super::{WindowFinding, spelled};
use crate::checker::format::{Bracket, Proof, Value};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::report::coq::evidence::{self, ProofScript};
use crate::report::coq::props::Prop;
use crate::report::coq::rows::Claims;
use crate::report::coq::statement::{Sequent, admissible};
use crate::report::coq::terms::{Gap, identifier, real};

/// One obligation about a box, or about a part of one.
#[derive(Clone)]
pub(super) struct PieceObligation<'a> {
    pub sides: Vec<&'a Bracket>,
    /// How the one axis compares with an exact edge, if it is only a part of the box.
    pub edge: Option<(Relation, &'a Expr)>,
    /// Of the variables other than the axes.
    pub setting: Vec<(Name, Value<'a>)>,
    /// The values that the statement has in place of their variables.
    pub written: Vec<(Name, Expr)>,
    pub statement: Cow<'a, Statement>,
    pub proof: &'a Proof,
}

/// What a proof needs to know of the place where it stands.
pub(super) struct Surroundings<'a> {
    pub axes: &'a [Name],
    /// The ends of each side of the box.
    pub ends: &'a [[Expr; 2]],
    /// The most digits of an end that is supplied later.
    pub digits: u64,
    /// The tactic that shows that the checker's test passes.
    pub closing: &'a str,
    /// The names of the facts that may be needed.
    pub facts: &'a str,
}

impl PieceObligation<'_> {
    /// Proves that at each point of the piece the finding is right. The goal has the axes
    /// quantified, with two hypotheses on each and one more beside an edge. On an edge it has
    /// the edge in place of the axis.
    pub fn script(
        &self,
        finding: &WindowFinding,
        around: &Surroundings,
    ) -> Result<ProofScript, Gap> {
        let Surroundings { axes, digits, closing, facts, .. } = *around;
        let (open_axes, hypotheses) = match self.edge {
            Some((Relation::Equal, _)) => (&[][..], 0),
            Some(_) => (axes, 3),
            None => (axes, 2 * axes.len()),
        };
        let layout = self.layout(finding, open_axes, around);
        let mut script =
            evidence::up_to_the_test(&layout, &self.statement, self.proof, &Claims::new(), digits)?;

        let others: Vec<_> = finding.property.layout.quantified().skip(axes.len()).collect();
        let used = format!("piece {}", spelled(layout.quantified()));
        let (introduced, used) = if finding.is_denied {
            ("claimed".into(), self.instance(&layout, open_axes.len(), &used, &others))
        } else {
            (spelled(others), used)
        };
        let places: String = (1..=hypotheses).map(|number| format!(" place_{number}")).collect();
        let names = format!("{}{places} {introduced}", spelled(open_axes));
        // With no name, `intros` would take all that it can.
        let intros =
            if names.trim().is_empty() { String::new() } else { format!(" intros {names}.") };
        script.text = format!(
            "  assert (piece :\n{}).\n  {{\n{}\n  {closing}\n  }}\n  \
             cbv beta.{intros} generalize{places} {facts} ({used}). by_logic.",
            layout.text()?,
            script.text,
        );
        Ok(script)
    }

    /// The obligation, with the sides of the box among its hypotheses.
    fn layout(
        &self,
        finding: &WindowFinding,
        open_axes: &[Name],
        around: &Surroundings,
    ) -> Sequent {
        let mut setting = self.setting.clone();
        if let Some((Relation::Equal, at)) = self.edge {
            setting.insert(0, (around.axes[0].clone(), Value::Exactly(at.clone())));
        }
        let mut layout = Sequent::over(open_axes, &setting, &self.statement);
        let ranges = open_axes.iter().zip(around.ends).flat_map(|(axis, [lo, hi])| {
            Atom::between(lo.clone(), axis.clone().into(), hi.clone()).map(Prop::Atom)
        });
        layout.given.splice(..0, ranges);
        if finding.is_denied {
            // The property assumes this of each parameter, even where the value is a numeral.
            let valued = setting.iter().map(|(name, _)| name).filter(|name| name.is_parameter());
            layout.shown.splice(..0, valued.map(|name| Prop::Atom(admissible(name))));
        }
        layout
    }

    /// The obligation and the property at the same values. A variable that has none may have any,
    /// and gets 1.
    fn instance(&self, layout: &Sequent, axes: usize, piece: &str, others: &[&Name]) -> String {
        let bound = layout.binders[axes..].iter().map(|(name, value)| (name, value.as_ref()));
        let written = self.written.iter().map(|(name, value)| (name, Some(value)));
        let mut values: Vec<_> = bound.chain(written).collect();
        for &name in others {
            values.extend(values.iter().all(|(known, _)| *known != name).then_some((name, None)));
        }
        let lets = values.into_iter().map(|(name, value)| {
            let value = value.map_or("1".into(), |value| real(value, 0));
            format!("let {} := {value} in ", identifier(name))
        });
        let others = spelled(others.iter().copied());
        format!("{}conj ({piece}) (claimed {others})", lets.collect::<String>())
    }
}
