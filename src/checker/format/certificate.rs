//! A certificate of any kind, and all that it asserts: `docs/format.md#obligations`.

use super::boundary::Boundary;
use super::claim::{Audit, Claim};
use super::game::Played;
use super::general::{GeneralBoundary, GeneralMap, GeneralOrbit, GeneralPoint};
use super::map::Map;
use super::obligation::{Group, Malformed};
use super::orbit::Orbit;
use super::point::Point;
use super::proof::Evidence;
use super::provenance::{Invocation, Provenance};
use super::region::Region;
use super::value::Evaluation;
use crate::checker::language::Statement;

/// A claim about a query, with the evidence for it. Nobody has checked it yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Certificate {
    pub(crate) content: Content,
    pub(crate) evidence: Evidence,
    /// In a box, since most have none.
    provenance: Option<Box<Provenance>>,
}

/// The query and the claim, in one of the kinds.
// Boxing the largest would put an allocation on every row of a table.
#[allow(clippy::large_enum_variant)]
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Point(Point),
    Orbit(Orbit),
    Boundary(Boundary),
    Map(Map),
    Game(Played),
    Claim(Claim),
    Audit(Audit),
    Region(Region),
    Value(Evaluation),
    GeneralPoint(GeneralPoint),
    GeneralOrbit(GeneralOrbit),
    GeneralBoundary(GeneralBoundary),
    GeneralMap(GeneralMap),
}

impl Certificate {
    #[inline]
    pub(crate) fn new(content: Content, evidence: Evidence) -> Self {
        Self { content, evidence, provenance: None }
    }

    /// The author's name for the result. No checker vouches for it.
    pub(crate) fn name(&self) -> Option<&str> {
        self.provenance.as_ref()?.name.as_deref()
    }

    /// The command that is said to have made it.
    pub(crate) fn made_by(&self) -> Option<&Invocation> {
        self.provenance.as_ref()?.made_by.as_ref()
    }

    pub(crate) fn provenance_mut(&mut self) -> &mut Provenance {
        self.provenance.get_or_insert_default()
    }

    /// The value of the key `kind`.
    pub fn kind(&self) -> &'static str {
        match self.content {
            Content::Point(_) | Content::GeneralPoint(_) => "point",
            Content::Orbit(_) | Content::GeneralOrbit(_) => "orbit",
            Content::Boundary(_) | Content::GeneralBoundary(_) => "boundary",
            Content::Map(_) | Content::GeneralMap(_) => "map",
            Content::Game(_) => "game",
            Content::Claim(_) => "claim",
            Content::Audit(_) => "audit",
            Content::Region(_) => "region",
            Content::Value(_) => "value",
        }
    }

    /// Everything that the certificate asserts. The setting of each group is well formed.
    pub(crate) fn groups(&self) -> Result<Vec<Group<'_>>, Malformed> {
        let groups = match &self.content {
            Content::Point(point) => point.groups()?,
            Content::Orbit(orbit) => orbit.groups()?,
            Content::Boundary(boundary) => boundary.groups()?,
            Content::Map(map) => map.groups()?,
            Content::GeneralMap(map) => map.groups()?,
            Content::Game(game) => game.groups()?,
            Content::Claim(claim) => claim.groups()?,
            Content::Audit(audit) => audit.groups()?,
            Content::Region(region) => region.groups(&self.evidence)?,
            Content::Value(evaluation) => evaluation.groups()?,
            Content::GeneralPoint(point) => point.groups()?,
            Content::GeneralOrbit(orbit) => orbit.groups()?,
            Content::GeneralBoundary(boundary) => boundary.groups()?,
        };
        for group in &groups {
            group.require_well_formed()?;
        }
        Ok(groups)
    }
}

impl Content {
    /// The statements that the query itself holds.
    pub fn statements(&self) -> Vec<&Statement> {
        match self {
            Self::Claim(claim) => vec![&claim.query.statement],
            Self::Audit(audit) => audit.query.claims.iter().map(|claim| &claim.statement).collect(),
            Self::Region(region) => vec![&region.query.statement],
            _ => Vec::new(),
        }
    }
}
