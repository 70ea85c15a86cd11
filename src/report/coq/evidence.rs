//! The proof of a laid-out statement: its evidence as data, for `Checker.v` to run.

use std::collections::BTreeSet;
use std::iter::successors;

use super::data::{Data, list};
use super::props::Prop;
use super::rows::Claims;
use super::statement::{Sequent, standing};
use super::steps::{Writer, row_name};
use super::terms::{Gap, identifier};
use crate::checker::format::Proof;
use crate::checker::language::play::Caps;
use crate::checker::language::{Atom, Name, Relation, Statement};
use crate::limits;

/// The proof of one theorem.
#[derive(Clone, Debug, Default)]
pub(super) struct ProofScript {
    pub text: String,
    /// The rows of the table that it cites.
    pub rows: BTreeSet<String>,
    /// Whether it, or its theorem, needs the library's files on the general game.
    pub is_general: bool,
}

/// The tactic that shows that a test passes.
pub(super) const BY_COMPUTING: &str = "vm_cast_no_check (eq_refl true).";

/// The proof script of `layout`.
pub(super) fn script(
    layout: &Sequent,
    statement: &Statement,
    proof: &Proof,
    claims: &Claims,
) -> Result<ProofScript, Gap> {
    let mut script = up_to_the_test(layout, statement, proof, claims, 0)?;
    script.text += &format!("\n  {BY_COMPUTING}");
    Ok(script)
}

/// The script that leaves only the goal that the checker's test passes. `digits` is the length of
/// any numerals that are supplied later.
pub(super) fn up_to_the_test(
    layout: &Sequent,
    statement: &Statement,
    proof: &Proof,
    claims: &Claims,
    digits: u64,
) -> Result<ProofScript, Gap> {
    let from = |data| {
        let data = Data { digits, ..data };
        written(Writer { layout, claims, data, cited: BTreeSet::new() }, statement, proof)
    };
    if !layout.is_general() {
        // Evidence may speak of the general game though its statement does not.
        let script = from(Data::new())?;
        if !script.is_general {
            return Ok(script);
        }
    }
    Ok(ProofScript { is_general: true, ..from(Data::general())? })
}

fn written(mut writer: Writer, statement: &Statement, proof: &Proof) -> Result<ProofScript, Gap> {
    let Writer { layout, claims, .. } = writer;
    if layout.binders.len() > limits::COQ_VARIABLES {
        return Err(format!("Coq takes at most {} variables", limits::COQ_VARIABLES));
    }
    if layout.depth() > limits::COQ_HYPOTHESES {
        return Err(format!(
            "Coq takes at most {} hypotheses and conditions",
            limits::COQ_HYPOTHESES
        ));
    }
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

    let (lemma, evidence) = match &layout.play {
        Some(play) => (
            if play.caps == Caps::Original { "replayed" } else { "general_replayed" },
            format!("{}\n    {}", writer.data.props(&layout.shown)?, writer.moves(play)?),
        ),
        None => {
            let mut setting: Vec<_> = values
                .iter()
                .map(|(_, value)| format!("HasValue {}", writer.data.expr(value)))
                .collect();
            for atom in standing() {
                setting.push(writer.data.atom(&atom)?);
            }
            let setting = list(setting);
            let mut steps = writer.step(&statement.conclusion, proof)?;
            // The steps show a long conclusion at once, with its conditions. To look each atom up
            // again would be slow.
            let is_long = layout.groups().is_some() && statement.conclusion.len() > 1;
            if !is_long {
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
                None => ("checked", writer.data.props(&layout.shown)?),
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
    // An earlier claim is named inside the proof, so that the file still loads if Coq fails on it.
    let (mut text, mut rows) = (String::new(), BTreeSet::new());
    for cited in writer.cited {
        if let Some(claim) = claims.get(&cited) {
            text += &format!("  pose ({} := {}).\n", row_name(&cited), claim.term()?);
        } else {
            rows.insert(cited);
        }
    }
    text += &format!(
        "  intros {names}.\n  refine ({lemma} {levels}%positive {point}\n    {given}\n    \
         {evidence}\n    _{equal})."
    );
    Ok(ProofScript { text, rows, is_general: writer.data.is_general })
}

/// The precisions to try. The first should settle whatever is no tie, because the normal form is
/// slow on long numerals.
fn levels(data: &Data) -> impl Iterator<Item = u64> {
    let top = (8 * data.digits).max(7 * data.exponent).clamp(1024, limits::COQ_BITS);
    successors(Some((128 + 4 * data.digits).min(top)), move |&bits| {
        (bits < top).then(|| (4 * bits).min(top))
    })
}
