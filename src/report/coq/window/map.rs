//! The pieces of a map. Each outcome of each way of playing is a finding.

use std::borrow::Cow;

use super::piece::PieceObligation;
use super::{BoxCover, Property, WindowFinding, WindowShape, WindowSurvey, finding};
use crate::checker::format::general::{GeneralMap, GeneralMapQuery};
use crate::checker::format::map::{Extent, Map, PARAMETERS};
use crate::checker::format::{Bracket, Certificate, Outcome, Scaling, Value};
use crate::checker::language::{Atom, Decimal, Name, Relation, Statement};
use crate::report::coq::statement::Sequent;
use crate::report::coq::terms::ends_of_any_box;

/// One parameter of a map.
struct Dimension<'a> {
    name: Name,
    asked: &'a Extent,
    window: &'a Bracket,
}

/// The boxes of one way of playing, with the bound on the undecided ones.
type Boxes<'a> = (Vec<(Vec<&'a Bracket>, Outcome)>, &'a Decimal);

pub(super) fn original<'a>(map: &'a Map, certificate: &'a Certificate) -> WindowSurvey<'a> {
    let (query, claim) = (&map.query, &map.claim);
    let tilings = [&claim.optimal, &claim.greedy].map(|tiling| {
        let boxes = tiling.boxes.iter().map(|tile| (tile.sides().into(), tile.outcome));
        (boxes.collect(), &tiling.undecided_fraction)
    });
    let dimensions = dimensions(PARAMETERS, query.extents(), claim.window.sides(), query.scaling());
    window(&dimensions, query.scaling(), tilings, certificate)
}

pub(super) fn general<'a>(map: &'a GeneralMap, certificate: &'a Certificate) -> WindowSurvey<'a> {
    let (query, claim) = (&map.query, &map.claim);
    let tilings = [&claim.optimal, &claim.greedy].map(|tiling| {
        let boxes = tiling.boxes.iter().map(|tile| (tile.sides().into(), tile.outcome));
        (boxes.collect(), &tiling.undecided_fraction)
    });
    let names = GeneralMapQuery::names();
    let dimensions = dimensions(names, query.extents(), claim.window.sides(), query.scaling());
    window(&dimensions, query.scaling(), tilings, certificate)
}

/// Each has the name that it has in the settings of the obligations.
fn dimensions<'a, const N: usize>(
    mut names: [Name; N],
    asked: [&'a Extent; N],
    window: [&'a Bracket; N],
    scaling: Scaling,
) -> [Dimension<'a>; N] {
    if !scaling.is_identity() {
        names[2] = Name::Free("budget".into());
    }
    std::array::from_fn(|at| Dimension {
        name: names[at].clone(),
        asked: asked[at],
        window: window[at],
    })
}

fn window<'a>(
    dimensions: &[Dimension<'a>],
    scaling: Scaling,
    tilings: [Boxes<'a>; 2],
    certificate: &'a Certificate,
) -> WindowSurvey<'a> {
    let is_range = |&at: &usize| matches!(dimensions[at].asked, Extent::Range(_));
    let places = Vec::from_iter((0..dimensions.len()).filter(is_range));
    let places = [places[0], places[1]];
    let axes = places.map(|at| dimensions[at].name.clone());

    let mut conditions = vec![scaling.hypothesis()];
    for Dimension { asked, window, .. } in places.map(|at| &dimensions[at]) {
        let ([from, to], [lo, hi]) = (asked.ends(), window.bounds());
        conditions.push(Atom::compare(lo, Relation::AtMost, from));
        conditions.push(Atom::compare(to, Relation::AtMost, hi));
    }

    // Each decided box has one group, and they come in the order of the boxes.
    let groups = certificate.groups().expect("the checker has read these obligations");
    let mut groups = groups.into_iter().filter(|group| !group.setting.is_empty());
    let mut pavings = Vec::new();
    for (prefix, (boxes, undecided_fraction)) in ["optimal_", "greedy_"].into_iter().zip(tilings) {
        let (findings, undecided) = Default::default();
        let mut paving = BoxCover { prefix, findings, undecided, undecided_fraction };
        for (sides, outcome) in boxes {
            let sides = places.map(|at| sides[at]);
            if outcome == Outcome::Undecided {
                paving.undecided.push(sides);
                continue;
            }
            let mut group = groups.next().expect("a decided box has a group");
            let obligation = group.obligations.remove(0);
            let proof = obligation.label.and_then(|label| certificate.evidence.get(&*label));
            let piece = PieceObligation {
                sides: sides.into(),
                edge: None,
                setting: for_any_box(group.setting, dimensions, &axes),
                written: Vec::new(),
                statement: Cow::Owned(obligation.statement.into_owned()),
                proof: proof.expect("the checker has followed this proof"),
            };
            let key = outcome.to_string();
            finding(&mut paving.findings, &key, || outcome_of(&piece, &key, &axes))
                .pieces
                .push(piece);
        }
        paving.findings.sort_by(|a, b| a.key.cmp(&b.key));
        pavings.push(paving);
    }
    let survey = WindowShape::Plane(places.map(|at| dimensions[at].window), pavings);
    WindowSurvey { axes: axes.into(), conditions, survey }
}

/// The side and the end of the box that a general map binds under this name, as `alpha_lo`.
fn end_named(name: &Name, axes: &[Name]) -> Option<(usize, usize)> {
    let name = name.to_string();
    let (rule, end) = name.split_once('_')?;
    let side = axes.iter().position(|axis| axis.to_string() == format!("game.{rule}"))?;
    Some((side, usize::from(end == "hi")))
}

/// The setting of a box, with all taken out of it that differs from box to box. A fixed parameter
/// gets its exact value, in place of a bracket round it.
fn for_any_box<'a>(
    mut setting: Vec<(Name, Value<'a>)>,
    dimensions: &[Dimension],
    axes: &[Name],
) -> Vec<(Name, Value<'a>)> {
    setting.retain(|(name, _)| !axes.contains(name));
    for (name, value) in &mut setting {
        if let Some((side, end)) = end_named(name, axes) {
            *value = Value::Exactly(ends_of_any_box(side)[end].clone());
        } else if let Some(fixed) = dimensions.iter().find(|dimension| dimension.name == *name) {
            *value = Value::Exactly(fixed.asked.ends()[0].clone());
        }
    }
    setting
}

/// The finding that play ends as it does in this piece.
fn outcome_of<'a>(piece: &PieceObligation, key: &str, axes: &[Name]) -> WindowFinding<'a> {
    // The hypotheses of a box only say that the point lies between the ends that have names.
    let mut setting = piece.setting.clone();
    setting.retain(|(name, _)| end_named(name, axes).is_none());
    let statement =
        Statement { hypotheses: Vec::new(), conclusion: piece.statement.conclusion.clone() };
    let property = Property { name: None, layout: Sequent::over(axes, &setting, &statement) };
    WindowFinding {
        key: key.into(),
        property,
        is_denied: false,
        is_further: false,
        pieces: Vec::new(),
    }
}
