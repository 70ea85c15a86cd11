//! Finds where in a window a claim holds.

use super::Search;
use crate::certified::Certified;
use crate::checker::format::region::{
    Piece, PieceVerdict, Region, RegionClaim, RegionQuery, Standing,
};
use crate::checker::format::{Bracket, Certificate, Content, Entries};
use crate::checker::{self, Facts, Rejection, Work};
use crate::digits;

/// How closely the edges are to be located.
#[derive(Clone, Copy, Debug)]
pub struct Fineness {
    /// With one variable: the significant digits of an edge.
    pub digits: u32,
    /// With two: how often each range is halved. By default that depends on the claim.
    pub depth: Option<u8>,
}

/// A checked region.
#[derive(Debug)]
pub struct Solved {
    pub certified: Certified,
    /// With one variable: the undecided pieces that are wider than the digits allow.
    pub wide: Vec<Bracket>,
}

/// Why there is no region.
#[derive(Debug)]
pub enum NoRegion {
    /// The range at this place of the query needs numbers past the limit on a box's ends.
    Places(usize),
    /// The pieces would not fit in a certificate.
    TooLarge,
    Rejected(Rejection),
}

impl Search<'_> {
    /// The query must have one or two variables, each with a range that rises.
    pub fn solve(&self, query: RegionQuery, fineness: Fineness) -> Result<Solved, NoRegion> {
        let work = Work::new(self.effort());
        let facts = Facts::standing(&work);
        let mut window = Entries::default();
        for (place, axis) in query.axes.iter().enumerate() {
            let end =
                |end| digits::enclose(&facts, end, fineness.digits).ok_or(NoRegion::Places(place));
            let side = Bracket { lo: end(&axis.from)?.lo, hi: end(&axis.to)?.hi };
            window.0.push((axis.variable.clone(), side));
        }
        if fineness.depth > Some(20) {
            return Err(NoRegion::TooLarge);
        }
        let is_plane = query.axes.len() == 2;
        let wide = if is_plane { Vec::new() } else { vec![window.0[0].1.clone()] };
        let pieces = vec![Piece::new(window.clone(), Standing::bare(PieceVerdict::Undecided))];
        let claim = RegionClaim { window, undecided_fraction: is_plane.then(|| 1.into()), pieces };
        let content = Content::Region(Region::new(query, claim));
        let certificate = Certificate { content, evidence: Entries::default() };
        let verified = checker::check(certificate, self.effort()).map_err(NoRegion::Rejected)?;
        Ok(Solved { certified: verified.into(), wide })
    }
}
