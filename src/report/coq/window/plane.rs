//! The findings on a window of two variables.
//!
//! The boxes of each finding are a table, which the theorem names. It also says that the tables
//! cover the window, and how little of it is undecided. Boxes whose proofs differ only in their
//! ends share one proof, which Coq runs on each.

use std::collections::BTreeMap;
use std::fmt;

use super::piece::Surroundings;
use super::{BoxCover, Conjunct, TheoremDraft, WindowFinding, by_halves, spelled};
use crate::checker::format::Bracket;
use crate::checker::language::{Decimal, Name};
use crate::limits;
use crate::report::coq::data::GROUP;
use crate::report::coq::evidence::BY_COMPUTING;
use crate::report::coq::statement::filled;
use crate::report::coq::terms::{ANY_BOX, Gap, ends_of_any_box};

/// A list of boxes. `Display` gives its definition, in the one shape that `prove.sh` admits.
#[derive(Clone, Debug)]
pub struct BoxTable {
    name: String,
    boxes: Vec<String>,
}

impl fmt::Display for BoxTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let groups = self.boxes.chunks(GROUP).map(|group| format!("  {}\n", group.join(";\n  ")));
        let groups = groups.collect::<Vec<_>>().join("]; [\n");
        writeln!(f, "Definition {} : list box := concat [[\n{groups}]].", self.name)
    }
}

/// A decimal with no exponent, which Coq reads as a fraction.
fn fraction(number: &Decimal) -> String {
    let places = (-number.exponent()).max(0) as usize;
    let zeros = "0".repeat(number.exponent().max(0) as usize);
    let digits = format!("{:0>1$}{zeros}", number.digits().abs().to_string(), places + 1);
    let (whole, part) = digits.split_at(digits.len() - places);
    let size = if part.is_empty() { whole.into() } else { format!("{whole}.{part}") };
    if number.sign().is_lt() { format!("(-{size})") } else { size }
}

pub(super) fn rectangle([x, y]: [&Bracket; 2]) -> String {
    format!("Box {}", [&x.lo, &x.hi, &y.lo, &y.hi].map(fraction).join(" "))
}

/// Adds the conjuncts of each paving. The names of the tables have this number.
pub(super) fn state(
    axes: &[Name],
    pavings: &[BoxCover],
    number: usize,
    draft: &mut TheoremDraft,
) -> Result<(), Gap> {
    if pavings.iter().map(BoxCover::boxes).sum::<usize>() > limits::COQ_BOXES {
        return Err(format!("Coq takes at most {} boxes", limits::COQ_BOXES));
    }
    for paving in pavings {
        let table = |key: &str, boxes| BoxTable {
            name: format!("boxes_{number}_{}{key}", paving.prefix),
            boxes,
        };
        let (mut tiling, mut left_out) = (Vec::new(), Vec::new());
        for finding in &paving.findings {
            let (classes, unproved) = classes(axes, finding, draft)?;
            left_out.extend(unproved.into_iter().filter(|_| !finding.is_further));
            if classes.is_empty() {
                continue;
            }
            let boxes = classes.iter().flat_map(|class| class.boxes.clone());
            let table = table(&finding.key, boxes.collect());
            draft.conjuncts.push(conjunct(axes, finding, &table.name, &classes)?);
            tiling.extend((!finding.is_further).then(|| table.name.clone()));
            draft.tables.push(table);
        }
        let undecided =
            table("undecided", paving.undecided.iter().copied().map(rectangle).collect());
        let share = format!("{} {}", undecided.name, fraction(paving.undecided_fraction));
        let left_out = (!left_out.is_empty()).then(|| table("left_out", left_out));
        for table in left_out.into_iter().chain([undecided]) {
            tiling.push(table.name.clone());
            draft.tables.push(table);
        }

        let by = |lemma| format!("  apply {lemma}. {BY_COMPUTING}");
        let covered = format!("cover ({}) window", tiling.join(" ++ "));
        let covered = filled(covered.split(' ').map(String::from)).join("\n  ");
        draft.conjuncts.extend([
            Conjunct { statement: covered.trim_start().into(), proof: by("by_cutting") },
            Conjunct { statement: format!("share_at_most {share} window"), proof: by("by_adding") },
        ]);
    }
    Ok(())
}

impl BoxCover<'_> {
    fn boxes(&self) -> usize {
        let counted = self.findings.iter().filter(|finding| !finding.is_further);
        self.undecided.len() + counted.map(|finding| finding.pieces.len()).sum::<usize>()
    }
}

/// Boxes that have one proof.
struct SharedProof {
    boxes: Vec<String>,
    proof: String,
}

/// The boxes of a finding by their proofs, and those whose proofs Coq cannot follow.
fn classes(
    axes: &[Name],
    finding: &WindowFinding,
    draft: &mut TheoremDraft,
) -> Result<(Vec<SharedProof>, Vec<String>), Gap> {
    let ends = finding.pieces.iter().flat_map(|piece| &piece.sides);
    let lengths = ends.flat_map(|side| [&side.lo, &side.hi]).map(|end| fraction(end).len() as u64);
    let around = Surroundings {
        axes,
        ends: &[0, 1].map(ends_of_any_box),
        digits: lengths.max().unwrap_or(0),
        closing: "exact passes.",
        facts: "",
    };
    let (mut classes, mut unproved) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for piece in &finding.pieces {
        let sides = rectangle([piece.sides[0], piece.sides[1]]);
        match draft.take(piece.script(finding, &around)) {
            Some(proof) => classes.entry(proof).or_default().push(sides),
            None => unproved.push(sides),
        }
        if classes.len() > limits::COQ_THEOREMS {
            let most = limits::COQ_THEOREMS;
            return Err(format!("Coq takes at most {most} different proofs of one outcome"));
        }
    }
    let shared = |(proof, boxes)| {
        let proof = format!(
            "  refine (box_by_box _ _ _ _ _).\n  {{\n  intros {ANY_BOX} passes.\n{proof}\n  }}\n  \
             {BY_COMPUTING}"
        );
        SharedProof { boxes, proof }
    };
    Ok((classes.into_iter().map(shared).collect(), unproved))
}

fn conjunct(
    axes: &[Name],
    finding: &WindowFinding,
    table: &str,
    classes: &[SharedProof],
) -> Result<Conjunct, Gap> {
    let (point, conclusion) = (spelled(axes), finding.conclusion(axes)?);
    let cut = |first: &[SharedProof], _: &[SharedProof]| {
        let boxes: usize = first.iter().map(|class| class.boxes.len()).sum();
        format!("refine (in_two_lists {boxes} _ _ _ _).")
    };
    Ok(Conjunct {
        statement: format!("(forall {point} : R, inside {table} {point} ->{conclusion})"),
        proof: by_halves(classes, &|class| &class.proof, &cut),
    })
}
