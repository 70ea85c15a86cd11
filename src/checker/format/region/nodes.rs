//! The limit on the size of a region's obligations: `docs/limits.md#proofs`.
//!
//! A short file can have a long statement and many pieces, and each piece takes a copy of the
//! statement. Nothing here can make a statement pass.

use crate::checker::format::obligation::{Group, Malformed};
use crate::checker::language::Statement;
use crate::checker::limits::REGION_NODES;

/// How many atoms and nodes the obligations of a region may still take.
pub(super) struct NodesLeft {
    left: usize,
    /// The size of the query's statement, which is read through to make an obligation of any size.
    least_price: usize,
}

impl NodesLeft {
    pub fn new(claim: &Statement) -> Self {
        Self { left: REGION_NODES, least_price: size(claim).unwrap_or(usize::MAX) }
    }

    /// Pays for the obligations of a group.
    pub fn take(&mut self, group: &Group) -> Result<(), Malformed> {
        for obligation in &group.obligations {
            let price = size(&obligation.statement).unwrap_or(usize::MAX).max(self.least_price);
            if price > self.left {
                return Err(Malformed::OffSchema(format!(
                    "the obligations of a region are past the limit of {REGION_NODES} nodes"
                )));
            }
            self.left -= price;
        }
        Ok(())
    }
}

/// The atoms and nodes of a statement. Its parts may be shared, so counting stops at the limit.
fn size(statement: &Statement) -> Option<usize> {
    let mut size = 0;
    for atom in statement.atoms() {
        size += atom.size();
        for side in atom.expressions() {
            size += side.nodes(REGION_NODES.checked_sub(size)?)?;
        }
    }
    Some(size)
}
