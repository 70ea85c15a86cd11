//! The pieces of a region. Its properties are its claim, that the claim is vacuous, and that a part
//! of the claim is defined.

use std::borrow::Cow;

use super::piece::PieceObligation;
use super::{BoxCover, Property, WindowFinding, WindowShape, WindowSurvey, finding};
use crate::checker::format::region::{PieceVerdict, Region, Site, Standing};
use crate::checker::format::{Bracket, Evidence, Value, scaled_name, scaled_statement};
use crate::checker::language::{Atom, Expr, Name, Relation, Statement};
use crate::report::coq::statement::Sequent;

const CHECKED: &str = "the checker has read this region";

pub(super) fn window<'a>(region: &'a Region, evidence: &'a Evidence) -> WindowSurvey<'a> {
    let claim = &region.query.statement;
    let own_names: Vec<_> = region.query.axes.iter().map(|axis| &axis.variable).collect();
    let in_proofs = |name: &&Name| {
        if claim.mentions(&Name::mu()) { scaled_name(name) } else { (*name).clone() }
    };
    let mut sorter = Sorter {
        claim,
        scaled: scaled_statement(claim).expect(CHECKED),
        axes: own_names.iter().map(in_proofs).collect(),
        evidence,
        undefined: Vec::new(),
        findings: Vec::new(),
    };

    let mut undecided = Vec::new();
    for (piece, number) in region.claim.pieces.iter().zip(1..) {
        let sides = region.in_order(&piece.sides).expect(CHECKED);
        let ranges = own_names.iter().zip(&sides);
        let bindings = ranges.map(|(&name, side)| (name.clone(), Value::Within(side))).collect();
        let place = Whereabouts { sides: &sides, edge: None, label: number.to_string() };
        sorter.sort(&piece.standing(), &Site { bindings, only: None }, &place);
        if let Some(edge) = &piece.edge {
            for (relation, key, standing) in edge.parts() {
                let site = Site::by_edge(own_names[0], sides[0], relation, &edge.at);
                let label = format!("{number}.{key}");
                sorter.sort(
                    standing,
                    &site,
                    &Whereabouts { sides: &sides, edge: Some((relation, &edge.at)), label },
                );
            }
        }
        if let (PieceVerdict::Undecided, &[x, y]) = (piece.verdict, &sides[..]) {
            undecided.push([x, y]);
        }
    }

    let sides = region.in_order(&region.claim.window).expect(CHECKED);
    let mut conditions = Vec::new();
    for (axis, side) in region.query.axes.iter().zip(&sides) {
        conditions.push(Atom::compare(side.lo.clone(), Relation::AtMost, &axis.from));
        conditions.push(Atom::compare(&axis.to, Relation::AtMost, side.hi.clone()));
    }
    let Sorter { axes, mut findings, .. } = sorter;
    findings.sort_by_key(|finding| finding.is_further);
    let survey = match &region.claim.undecided_fraction {
        None => WindowShape::Line(findings),
        Some(undecided_fraction) => {
            let paving = BoxCover { prefix: "", findings, undecided, undecided_fraction };
            WindowShape::Plane([sides[0], sides[1]], vec![paving])
        }
    };
    WindowSurvey { axes, conditions, survey }
}

/// Where a standing is.
struct Whereabouts<'p, 'a> {
    sides: &'p [&'a Bracket],
    edge: Option<(Relation, &'a Expr)>,
    /// What follows the role in the label of a proof that is its own.
    label: String,
}

/// Puts the obligations of each standing under their findings.
struct Sorter<'a> {
    claim: &'a Statement,
    scaled: Cow<'a, Statement>,
    axes: Vec<Name>,
    evidence: &'a Evidence,
    /// The parts of the claim that are undefined somewhere.
    undefined: Vec<Expr>,
    findings: Vec<WindowFinding<'a>>,
}

impl<'a> Sorter<'a> {
    fn sort(&mut self, standing: &Standing, site: &Site<'a>, place: &Whereabouts<'_, 'a>) {
        let values = standing.example.iter().chain(&standing.counterexample);
        let written: Vec<_> = values
            .flat_map(|values| values.0.clone())
            .filter(|(_, value)| value.unknowns().iter().any(Name::is_quantity))
            .collect();
        for mut group in standing.groups(self.claim, site, |role| role.into()).expect(CHECKED) {
            let obligation = group.obligations.remove(0);
            let role = obligation.label.expect("a piece's obligation has a label");
            let own = self.evidence.get(&*format!("{role}.{}", place.label));
            group.setting.retain(|(name, _)| !self.axes.contains(name));
            let piece = PieceObligation {
                sides: place.sides.to_vec(),
                edge: place.edge,
                setting: group.setting,
                written: written.clone(),
                statement: obligation.statement,
                proof: own.or_else(|| self.evidence.get(&*role)).expect(CHECKED),
            };
            if let Some(part) = &standing.undefined {
                self.add_undefined(part, piece.clone());
            }
            let conclusion = self.scaled.conclusion.clone();
            let absurd = vec![Atom::compare(0, Relation::Less, 0)];
            match &*role {
                "holds" | "fails" => self.add(&role, "claim", conclusion, piece),
                _ => self.add(&role, "vacuous", absurd, piece),
            }
        }
    }

    fn add_undefined(&mut self, part: &Expr, piece: PieceObligation<'a>) {
        if !self.undefined.contains(part) {
            self.undefined.push(part.clone());
        }
        let number = 1 + self.undefined.iter().take_while(|known| *known != part).count();
        let is_defined = vec![Atom::compare(part, Relation::Equal, part)];
        self.add(
            &format!("undefined_{number}"),
            &format!("part_{number}_defined"),
            is_defined,
            piece,
        );
    }

    /// Adds a piece to the finding with this key. The finding is about the property with this
    /// name, which is that the claim's hypotheses give this conclusion.
    fn add(&mut self, key: &str, name: &str, conclusion: Vec<Atom>, piece: PieceObligation<'a>) {
        let new = || {
            let statement = Statement { hypotheses: self.scaled.hypotheses.clone(), conclusion };
            let layout = Sequent::over(&self.axes, &[], &statement);
            WindowFinding {
                key: key.into(),
                property: Property { name: Some(name.into()), layout },
                is_denied: !["holds", "vacuous"].contains(&key),
                is_further: !["holds", "vacuous", "fails"].contains(&key),
                pieces: Vec::new(),
            }
        };
        finding(&mut self.findings, key, new).pieces.push(piece);
    }
}
