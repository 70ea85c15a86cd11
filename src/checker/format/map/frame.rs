//! What the maps of the original and of the general game share: `docs/format.md#map`.

use super::query::Extent;
use crate::checker::format::bracket::Bracket;
use crate::checker::format::obligation::{Group, Malformed, Obligation, Value};
use crate::checker::format::outcome::Outcome;
use crate::checker::format::scaling::Scaling;
use crate::checker::format::tiling::{Rectangle, TiledPlane};
use crate::checker::language::{Atom, Decimal, Name, Relation};

/// The window of a map of N parameters.
pub(in crate::checker::format) struct MapFrame<'a, const N: usize> {
    pub names: &'a [Name; N],
    pub window: [&'a Bracket; N],
    /// The places of the two ranges. The other parameters are fixed.
    pub axes: [usize; 2],
}

impl<'a, const N: usize> MapFrame<'a, N> {
    /// The obligations that the window holds what the query asks about.
    pub fn holds(&self, extents: [&Extent; N]) -> Result<Group<'static>, Malformed> {
        let sides = (0..N).map(|at| side_holds(&self.names[at], self.window[at], extents[at]));
        Ok(Group { setting: Vec::new(), obligations: sides.collect::<Result<_, _>>()? })
    }

    /// Requires that the boxes under this key of the claim tile the window, and that the fraction
    /// bounds the undecided ones.
    ///
    /// That the window has x₀ < x₁ and y₀ < y₁ follows from the obligation LO ≤ FROM < TO ≤ HI.
    pub fn require_filled_by(
        &self,
        key: &str,
        undecided_fraction: &'a Decimal,
        mut boxes: impl Iterator<Item = ([&'a Bracket; N], Outcome)> + Clone,
    ) -> Result<(), Malformed> {
        let Self { names, window, axes } = self;
        let plane = TiledPlane {
            axes: axes.map(|place| &names[place]),
            window: axes.map(|place| window[place]),
            undecided_fraction,
            kind: "map",
            key: &format!("{key}.boxes"),
            noun: &format!("{key} boxes"),
        };
        plane.require_tiled_by(boxes.clone().map(|(sides, outcome)| Rectangle {
            sides: axes.map(|place| sides[place]),
            is_undecided: outcome == Outcome::Undecided,
        }))?;
        let fixed = Vec::from_iter((0..N).filter(|place| !axes.contains(place)));
        match boxes.position(|(sides, _)| fixed.iter().any(|&at| sides[at] != window[at])) {
            Some(index) => Err(plane.misfit(index)),
            None => Ok(()),
        }
    }
}

/// That a side of the window holds only games, and all that the query asks about:
/// `0 < LO and LO <= FROM and TO <= HI`, and for a range also `FROM < TO`.
/// For α and β, LO may be 0.
fn side_holds(
    name: &Name,
    side: &Bracket,
    extent: &Extent,
) -> Result<Obligation<'static>, Malformed> {
    let [from, to] = extent.ends();
    if let Some(unknown) = from.unknowns().union(&to.unknowns()).next() {
        let why = format!("the window of a map may not depend on {unknown}");
        return Err(Malformed::OffSchema(why));
    }
    let [lo, hi] = side.bounds();
    let from_zero = if name.is_rule() { Relation::AtMost } else { Relation::Less };
    let mut conclusion = vec![
        Atom::compare(0, from_zero, &lo),
        Atom::compare(lo, Relation::AtMost, from),
        Atom::compare(to, Relation::AtMost, hi),
    ];
    if let Extent::Range(_) = extent {
        conclusion.push(Atom::compare(from, Relation::Less, to));
    }
    Ok(Obligation::concluding(None, conclusion))
}

/// The bindings that give the user's λ this range.
pub(in crate::checker::format) fn lambda_within<'a>(
    range: &'a Bracket,
    scaling: Scaling,
) -> Vec<(Name, Value<'a>)> {
    if scaling.is_identity() {
        return vec![(Name::Lambda, Value::Within(range))];
    }
    // The user's λ is called `budget` here, since `lambda` is the scaled one.
    let budget = Name::Free("budget".into());
    let scaled = scaling.scale_lambda(budget.clone().into());
    vec![(budget, Value::Within(range)), (Name::Lambda, Value::Exactly(scaled))]
}
