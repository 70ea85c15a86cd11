//! A map or a region as one theorem about its window.
//!
//! The theorem is a conjunction. Each *finding* in it says that a *property* of a point is true, or
//! false, on some *pieces* of the window. A piece is one obligation of the certificate.
//!
//! - `piece`: from the obligation of a piece to the property.
//! - `line`, `plane`: the findings with one axis, and with two.
//! - `facts`: what is said of exact numbers.
//! - `map`, `region`: the pieces of each kind.

mod facts;
mod line;
mod map;
mod piece;
mod plane;
mod region;

use super::evidence::ProofScript;
use super::statement::Sequent;
use super::terms::{Gap, identifier};
use crate::checker::format::{Bracket, Certificate, Content};
use crate::checker::language::{Atom, Decimal, Name};
use facts::ExactFacts;
use piece::PieceObligation;
pub(super) use plane::BoxTable;

/// What may be true of a point of the window.
#[derive(Clone)]
struct Property {
    /// What the theorem calls it. With no name, it is written out where it is used.
    name: Option<String>,
    /// Its first variables are the axes.
    layout: Sequent,
}

/// That a property is true on some pieces, or that it is false there.
struct WindowFinding<'a> {
    /// A word for it, such as `holds`.
    key: String,
    property: Property,
    is_denied: bool,
    /// Whether it only says more about pieces that another finding has.
    is_further: bool,
    pieces: Vec<PieceObligation<'a>>,
}

/// Boxes that tile a window of two variables.
struct BoxCover<'a> {
    /// What goes before a word to make it the key of one of its tables.
    prefix: &'static str,
    findings: Vec<WindowFinding<'a>>,
    undecided: Vec<[&'a Bracket; 2]>,
    undecided_fraction: &'a Decimal,
}

/// What is found in a window, by the number of its axes.
enum WindowShape<'a> {
    Line(Vec<WindowFinding<'a>>),
    Plane([&'a Bracket; 2], Vec<BoxCover<'a>>),
}

/// All that a map or a region asserts.
pub(super) struct WindowSurvey<'a> {
    axes: Vec<Name>,
    /// That the window holds the ranges of the query, and whatever else is said of exact numbers.
    conditions: Vec<Atom>,
    survey: WindowShape<'a>,
}

/// One member of the theorem's conjunction.
struct Conjunct {
    statement: String,
    proof: String,
}

/// The theorem, as it is put together.
#[derive(Default)]
struct TheoremDraft {
    facts: ExactFacts,
    conjuncts: Vec<Conjunct>,
    /// What the proofs of the pieces need. Its text is not used.
    needs: ProofScript,
    tables: Vec<BoxTable>,
    gaps: Vec<Gap>,
}

/// A window in Coq.
pub(super) struct WindowTheorem {
    /// The statement and its proof, unless there is nothing to state.
    pub theorem: Option<(String, ProofScript)>,
    pub tables: Vec<BoxTable>,
    /// Why some pieces are left out of it.
    pub gaps: Vec<Gap>,
}

impl<'a> WindowSurvey<'a> {
    /// `None` if the certificate is of another kind.
    pub fn of(certificate: &'a Certificate) -> Option<Self> {
        match &certificate.content {
            Content::Map(found) => Some(map::original(found, certificate)),
            Content::GeneralMap(found) => Some(map::general(found, certificate)),
            Content::Region(found) => Some(region::window(found, &certificate.evidence)),
            _ => None,
        }
    }

    /// The names of its tables have the number of the result.
    pub fn theorem(&self, number: usize) -> WindowTheorem {
        let mut draft = TheoremDraft::default();
        match self.write(number, &mut draft) {
            Ok(theorem) => WindowTheorem { theorem, tables: draft.tables, gaps: draft.gaps },
            Err(gap) => WindowTheorem { theorem: None, tables: Vec::new(), gaps: vec![gap] },
        }
    }

    fn write(
        &self,
        number: usize,
        draft: &mut TheoremDraft,
    ) -> Result<Option<(String, ProofScript)>, Gap> {
        let mut lines = Vec::new();
        let findings: Vec<_> = match &self.survey {
            WindowShape::Line(findings) => {
                line::state(&self.axes[0], findings, draft)?;
                findings.iter().collect()
            }
            WindowShape::Plane(window, pavings) => {
                lines.push(format!("  let window := {} in", plane::rectangle(*window)));
                plane::state(&self.axes, pavings, number, draft)?;
                pavings.iter().flat_map(|paving| &paving.findings).collect()
            }
        };
        if draft.conjuncts.is_empty() {
            return Ok(None);
        }
        for finding in findings {
            let definition = finding.property.definition(&self.axes)?;
            lines.extend(definition.filter(|definition| !lines.contains(definition)));
        }
        for condition in self.conditions.iter().filter(|atom| !facts::is_plain(atom)) {
            draft.facts.prove(std::slice::from_ref(condition))?;
        }
        draft.conjuncts.extend(draft.facts.worth_stating());

        let statements = draft.conjuncts.iter().map(|conjunct| format!("  {}", conjunct.statement));
        lines.push(statements.collect::<Vec<_>>().join(" /\\\n"));
        let mut text = format!("  cbv beta zeta.\n{}", draft.facts.assertions());
        for (index, Conjunct { proof, .. }) in draft.conjuncts.iter().enumerate() {
            let split = if index + 1 < draft.conjuncts.len() { "  split.\n" } else { "" };
            text += &format!("{split}  {{\n{proof}\n  }}\n");
        }
        text.pop();
        Ok(Some((lines.join("\n"), ProofScript { text, ..draft.needs.clone() })))
    }
}

impl TheoremDraft {
    /// The text of a piece's proof. If there is none, the reason is noted.
    fn take(&mut self, proof: Result<ProofScript, Gap>) -> Option<String> {
        match proof {
            Ok(proof) => {
                self.needs.rows.extend(proof.rows);
                self.needs.is_general |= proof.is_general;
                Some(proof.text)
            }
            Err(gap) => {
                self.gaps.extend((!self.gaps.contains(&gap)).then_some(gap));
                None
            }
        }
    }
}

impl Property {
    /// The proposition about a point, on lines that are indented further than the theorem's.
    fn body(&self, axes: &[Name]) -> Result<String, Gap> {
        let mut layout = self.layout.clone();
        layout.binders.drain(..axes.len());
        Ok(format!("  {}", layout.text()?.replace('\n', "\n  ")))
    }

    /// The `let` that gives it its name, if it has one.
    fn definition(&self, axes: &[Name]) -> Result<Option<String>, Gap> {
        let Some(name) = &self.name else { return Ok(None) };
        Ok(Some(format!("  let {name} ({} : R) :=\n{} in", spelled(axes), self.body(axes)?)))
    }
}

impl WindowFinding<'_> {
    /// What follows the `->` after the condition that a point lies in the pieces.
    fn conclusion(&self, axes: &[Name]) -> Result<String, Gap> {
        let not = if self.is_denied { "~ " } else { "" };
        Ok(match &self.property.name {
            Some(name) => format!(" {not}{name} {}", spelled(axes)),
            None => format!("\n{}", self.property.body(axes)?),
        })
    }
}

/// The finding with this key. It is made if it is not there yet.
fn finding<'f, 'a>(
    findings: &'f mut Vec<WindowFinding<'a>>,
    key: &str,
    new: impl FnOnce() -> WindowFinding<'a>,
) -> &'f mut WindowFinding<'a> {
    let place = findings.iter().position(|finding| finding.key == key).unwrap_or_else(|| {
        findings.push(new());
        findings.len() - 1
    });
    &mut findings[place]
}

/// The names, with spaces between them.
fn spelled<'n>(names: impl IntoIterator<Item = &'n Name>) -> String {
    names.into_iter().map(identifier).collect::<Vec<_>>().join(" ")
}

/// Joins the proofs of neighbouring parts by halves, which keeps the whole proof shallow. `cut`
/// gives the tactic that leaves two goals, for these two halves.
fn by_halves<T>(
    parts: &[T],
    proof: &impl Fn(&T) -> &str,
    cut: &impl Fn(&[T], &[T]) -> String,
) -> String {
    if let [part] = parts {
        return proof(part).into();
    }
    let (first, second) = parts.split_at(parts.len() / 2);
    let [former, latter] = [first, second].map(|half| by_halves(half, proof, cut));
    format!("  {}\n  {{\n{former}\n  }}\n{latter}", cut(first, second))
}
