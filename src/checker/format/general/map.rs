//! The general `map`, the outcomes over a window of two of p, q, λ, α and β:
//! `docs/general-format.md#map`.
//!
//! It is the original `map`, but that a fixed parameter has its exact value in each box, and that a
//! box may name its proof.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::rules::Rules;
use crate::checker::format::assertion::Assertion;
use crate::checker::format::bracket::Bracket;
use crate::checker::format::json::json_object;
use crate::checker::format::map::{Extent, MapFrame, lambda_within};
use crate::checker::format::obligation::{Group, Malformed, Obligation, Value};
use crate::checker::format::outcome::Outcome;
use crate::checker::format::scaling::Scaling;
use crate::checker::language::{Atom, Decimal, Expr, Name, Side, Statement, Subject};

pub type GeneralMap = Assertion<GeneralMapQuery, GeneralMapClaim>;

/// Two ranges and three fixed values, in the user's scale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralMapQuery {
    pub p: Extent,
    pub q: Extent,
    pub lambda: Extent,
    pub mu: Expr,
    pub alpha: Extent,
    pub beta: Extent,
    pub first: Side,
}

/// What a general `map` certificate asserts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralMapClaim {
    pub window: GeneralWindow,
    pub optimal: GeneralTiling,
    pub greedy: GeneralTiling,
}

/// The closed box that is tiled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralWindow {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
    pub alpha: Bracket,
    pub beta: Bracket,
}

/// The outcomes of one way of playing, over the window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralTiling {
    /// At least the share of the window's area that the undecided boxes take.
    pub undecided_fraction: Decimal,
    pub boxes: Vec<GeneralTile>,
}

/// A closed box, and the outcome at every point of it where the fixed parameters have their values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct GeneralTile {
    pub p: Bracket,
    pub q: Bracket,
    pub lambda: Bracket,
    pub alpha: Bracket,
    pub beta: Bracket,
    pub outcome: Outcome,
    /// The label of its proof, if that is not the one of its outcome.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

json_object!(GeneralMapQuery, GeneralMapClaim, GeneralWindow, GeneralTiling, GeneralTile);

impl GeneralWindow {
    pub fn sides(&self) -> [&Bracket; 5] {
        [&self.p, &self.q, &self.lambda, &self.alpha, &self.beta]
    }
}

impl GeneralTile {
    pub fn sides(&self) -> [&Bracket; 5] {
        [&self.p, &self.q, &self.lambda, &self.alpha, &self.beta]
    }
}

impl GeneralMapQuery {
    /// The order of every array of five in a general map.
    pub fn names() -> [Name; 5] {
        [Name::P, Name::Q, Name::Lambda, Name::alpha(), Name::beta()]
    }

    pub fn extents(&self) -> [&Extent; 5] {
        [&self.p, &self.q, &self.lambda, &self.alpha, &self.beta]
    }

    pub fn scaling(&self) -> Scaling<'_> {
        Scaling::new(&self.mu)
    }

    /// The places of the two ranges, x and y. `None` unless there are exactly two.
    pub fn axes(&self) -> Option<[usize; 2]> {
        let is_range = |&place: &usize| matches!(self.extents()[place], Extent::Range(_));
        Vec::from_iter((0..5).filter(is_range)).try_into().ok()
    }

    /// The scaled games of the box with these sides: its setting, and the hypotheses of its
    /// statement. Those follow from the setting, and only give names to the ends of α and β.
    pub fn games_in<'a>(&self, sides: [&'a Bracket; 5]) -> (Vec<(Name, Value<'a>)>, Vec<Atom>) {
        let [p, q, lambda, alpha, beta] = sides;
        let value = |extent: &Extent, side| match extent {
            Extent::Fixed(value) => Value::Exactly(value.clone()),
            Extent::Range(_) => Value::Within(side),
        };
        let mut setting = vec![
            (Name::P, value(&self.p, p)),
            (Name::Q, value(&self.q, q)),
            (Name::alpha(), value(&self.alpha, alpha)),
            (Name::beta(), value(&self.beta, beta)),
            (Name::first(), Value::Exactly(self.first.number())),
        ];
        match &self.lambda {
            Extent::Fixed(fixed) => {
                let scaled = self.scaling().scale_lambda(fixed.clone());
                setting.push((Name::Lambda, Value::Exactly(scaled)));
            }
            Extent::Range(_) => setting.extend(lambda_within(lambda, self.scaling())),
        }

        let mut hypotheses = Vec::new();
        for (name, extent, side, ends) in [
            (Name::alpha(), &self.alpha, alpha, ["alpha_lo", "alpha_hi"]),
            (Name::beta(), &self.beta, beta, ["beta_lo", "beta_hi"]),
        ] {
            if let Extent::Range(_) = extent {
                let [lo, hi] = ends.map(|end| Name::Free(end.into()));
                hypotheses.extend(Atom::between(lo.clone(), name.into(), hi.clone()));
                setting.extend([lo, hi].into_iter().zip(side.bounds().map(Value::Exactly)));
            }
        }
        (setting, hypotheses)
    }
}

impl GeneralMap {
    pub(in crate::checker::format) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let (query, GeneralMapClaim { window, optimal, greedy }) = (&self.query, &self.claim);
        let Some(axes) = query.axes() else {
            let why = "a general map needs two ranges and three fixed values";
            return Err(Malformed::OffSchema(why.into()));
        };
        Rules::refuse_phi(query.extents().into_iter().flat_map(Extent::ends).chain([&query.mu]))?;
        let is_undecided = |tile: &&GeneralTile| tile.outcome == Outcome::Undecided;
        let mut undecided = optimal.boxes.iter().chain(&greedy.boxes).filter(is_undecided);
        if undecided.any(|tile| tile.by.is_some()) {
            return Err(Malformed::OffSchema("an undecided box has no `by`".into()));
        }

        let names = GeneralMapQuery::names();
        let frame = MapFrame { names: &names, window: window.sides(), axes };
        let mut groups = vec![frame.holds(query.extents())?];
        for (key, play, tiling) in [
            ("optimal", Subject::GeneralOptimal, optimal),
            ("greedy", Subject::GeneralGreedy, greedy),
        ] {
            let boxes = tiling.boxes.iter().map(|tile| (tile.sides(), tile.outcome));
            frame.require_filled_by(key, &tiling.undecided_fraction, boxes)?;
            groups.extend(tiling.boxes.iter().filter_map(|tile| self.group_of(key, play, tile)));
        }
        query.scaling().justify(groups)
    }

    /// What a box asserts, unless it is undecided.
    fn group_of<'a>(&self, key: &str, play: Subject, tile: &'a GeneralTile) -> Option<Group<'a>> {
        let conclusion = tile.outcome.statement(play)?.conclusion.clone();
        let (setting, hypotheses) = self.query.games_in(tile.sides());
        let label = match &tile.by {
            Some(by) => Cow::from(by),
            None => format!("{key}.{}", tile.outcome).into(),
        };
        let statement = Cow::Owned(Statement { hypotheses, conclusion });
        let obligations = vec![Obligation { label: Some(label), bounds: None, statement }];
        Some(Group { setting, obligations })
    }
}
