//! The fields of each result, as `python/ineko/_results.py` declares them.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::objects::{Maker, Object, fields};
use crate::checker::format::Content;
use crate::commands::audit::AuditResult;
use crate::commands::boundary::{BoundaryResult, BoundaryRow, Cutoff, Regimes};
use crate::commands::certify::{CertifyResult, FixedPointSet};
use crate::commands::claims::ClaimResult;
use crate::commands::eval::EvalResult;
use crate::commands::map::{MapBox, MapPanel, MapResult};
use crate::commands::orbit::OrbitResult;
use crate::commands::play::{PlayResult, PlayedMove};
use crate::commands::solve::result::{PieceFinding, RegionEdge, RegionPiece, SolveResult};
use crate::report::region::PieceKind;
use crate::report::sheet::how_many_fixed_points;

type FieldDict<'py> = PyResult<Bound<'py, PyDict>>;

pub trait Fields {
    /// Its name in the package.
    const CLASS: &str;

    fn fields<'py>(&self, make: &Maker<'py>, content: &Content) -> FieldDict<'py>;
}

impl Fields for CertifyResult {
    const CLASS: &str = "CertifyResult";

    fn fields<'py>(&self, make: &Maker<'py>, content: &Content) -> FieldDict<'py> {
        let [s_minus, s_plus] = match &self.fixed_points {
            FixedPointSet::Roots { s_minus, s_plus } => {
                [Some(make.bracket(s_minus)?), Some(make.bracket(s_plus)?)]
            }
            _ => [None, None],
        };
        let fixed_points = match content {
            Content::Point(point) => Some(how_many_fixed_points(&point.claim)),
            _ => None,
        };
        Ok(fields!(
            make,
            optimal: make.ending(&self.optimal)?,
            greedy: make.ending(&self.greedy)?,
            fixed_points: fixed_points,
            s_minus: s_minus,
            s_plus: s_plus,
        ))
    }
}

impl Fields for OrbitResult {
    const CLASS: &str = "OrbitResult";

    fn fields<'py>(&self, make: &Maker<'py>, _: &Content) -> FieldDict<'py> {
        Ok(fields!(
            make,
            fate: make.ending(&self.fate)?,
            limit: self.limit.as_ref().map(|limit| make.bracket(limit)).transpose()?,
            steps: make.brackets(&self.steps)?,
            rooms: make.brackets(&self.rooms)?,
        ))
    }
}

impl Fields for BoundaryResult {
    const CLASS: &str = "BoundaryResult";

    fn fields<'py>(&self, make: &Maker<'py>, _: &Content) -> FieldDict<'py> {
        Ok(fields!(make, rows: make.each(&self.rows, |row| boundary_row(make, row))?))
    }
}

fn boundary_row<'py>(make: &Maker<'py>, row: &BoundaryRow) -> Object<'py> {
    let cutoff = |Cutoff { exact, bracket }: &Cutoff| {
        let exact = Some(exact).filter(|exact| !exact.is_empty());
        make.object("Threshold", &fields!(make, exact: exact, bracket: make.bracket(bracket)?))
    };
    let regimes = |Regimes { cuts, outcomes }: &Regimes| {
        let outcomes = make.texts(outcomes.iter().map(|outcome| outcome.as_str()))?;
        make.object("Regimes", &fields!(make, cuts: make.each(cuts, cutoff)?, outcomes: outcomes))
    };
    let fields = fields!(
        make,
        p: &row.p,
        q: &row.q,
        lam: &row.lambda,
        optimal: row.optimal.as_ref().map(regimes).transpose()?,
        greedy: row.greedy.as_ref().map(regimes).transpose()?,
    );
    make.object("BoundaryRow", &fields)
}

impl Fields for MapResult {
    const CLASS: &str = "MapResult";

    fn fields<'py>(&self, make: &Maker<'py>, _: &Content) -> FieldDict<'py> {
        Ok(fields!(make, optimal: panel(make, &self.optimal)?, greedy: panel(make, &self.greedy)?))
    }
}

fn panel<'py>(make: &Maker<'py>, panel: &MapPanel) -> Object<'py> {
    let one_box = |found: &MapBox| {
        let fields = fields!(
            make,
            p: make.bracket(&found.p)?,
            q: make.bracket(&found.q)?,
            lam: make.bracket(&found.lambda)?,
            alpha: make.bracket(&found.alpha)?,
            beta: make.bracket(&found.beta)?,
            outcome: found.outcome.as_str(),
        );
        make.object("MapBox", &fields)
    };
    let fields = fields!(
        make,
        undecided_fraction: make.number(&panel.undecided_fraction)?,
        boxes: make.each(&panel.boxes, one_box)?,
    );
    make.object("MapPanel", &fields)
}

impl Fields for ClaimResult {
    const CLASS: &str = "ProveResult";

    fn fields<'py>(&self, make: &Maker<'py>, _: &Content) -> FieldDict<'py> {
        Ok(fields!(
            make,
            statement: &self.statement,
            verdict: self.verdict.as_str(),
            counterexample: self.counterexample.as_ref().map(|at| make.point(at)).transpose()?,
            caveats: make.texts(&self.caveats)?,
        ))
    }
}

impl Fields for AuditResult {
    const CLASS: &str = "AuditResult";

    fn fields<'py>(&self, make: &Maker<'py>, content: &Content) -> FieldDict<'py> {
        let claim = |(name, claim): &(String, ClaimResult)| {
            let fields = claim.fields(make, content)?;
            fields
                .update(fields!(make, name: name, uses: make.texts(&claim.uses)?).as_mapping())?;
            make.object("AuditedClaim", &fields)
        };
        Ok(fields!(make, title: &self.title, claims: make.each(&self.claims, claim)?))
    }
}

impl Fields for SolveResult {
    const CLASS: &str = "SolveResult";

    fn fields<'py>(&self, make: &Maker<'py>, _: &Content) -> FieldDict<'py> {
        let fraction = self.undecided_fraction.as_ref().map(|share| make.number(share));
        Ok(fields!(
            make,
            statement: &self.statement,
            variables: make.texts(&self.variables)?,
            pieces: make.each(&self.pieces, |found| piece(make, found))?,
            undecided_fraction: fraction.transpose()?,
        ))
    }
}

fn piece<'py>(make: &Maker<'py>, piece: &RegionPiece) -> Object<'py> {
    let part = |found: &PieceFinding| make.object("Finding", &finding(make, found)?);
    let edge = |edge: &RegionEdge| {
        let fields = fields!(
            make,
            at: &edge.at,
            below: edge.below.as_ref().map(part).transpose()?,
            on: part(&edge.on)?,
            above: edge.above.as_ref().map(part).transpose()?,
        );
        make.object("Edge", &fields)
    };
    let fields = fields!(
        make,
        sides: make.brackets(&piece.sides)?,
        edge: piece.edge.as_ref().map(edge).transpose()?,
    );
    fields.update(finding(make, &piece.finding)?.as_mapping())?;
    make.object("Piece", &fields)
}

fn finding<'py>(make: &Maker<'py>, found: &PieceFinding) -> FieldDict<'py> {
    let (verdict, kind) = match found.kind {
        PieceKind::Holds => ("holds", "holds"),
        PieceKind::Vacuous => ("holds", "vacuous"),
        PieceKind::PerhapsVacuous => ("holds", "perhaps vacuous"),
        PieceKind::Fails => ("fails", "fails"),
        PieceKind::Undefined => ("fails", "undefined"),
        PieceKind::Undecided => ("undecided", "undecided"),
    };
    Ok(fields!(
        make,
        verdict: verdict,
        kind: kind,
        counterexample: make.point(&found.counterexample)?,
        undefined: &found.undefined,
    ))
}

impl Fields for EvalResult {
    const CLASS: &str = "EvaluateResult";

    fn fields<'py>(&self, make: &Maker<'py>, _: &Content) -> FieldDict<'py> {
        Ok(fields!(make, value: make.bracket(&self.value)?, exact: &self.exact))
    }
}

impl Fields for PlayResult {
    const CLASS: &str = "PlayResult";

    fn fields<'py>(&self, make: &Maker<'py>, _: &Content) -> FieldDict<'py> {
        let one_move = |PlayedMove { exact, bracket }: &PlayedMove| {
            make.object("Move", &fields!(make, exact: exact, bracket: make.bracket(bracket)?))
        };
        Ok(fields!(
            make,
            outcome: self.outcome.map_or("unfinished", |outcome| outcome.as_str()),
            ends_at: make.last_turn(&self.ends_at)?,
            moves: make.each(&self.moves, one_move)?,
            first_mistake: self.first_mistake,
        ))
    }
}
