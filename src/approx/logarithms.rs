//! Scaling and the edges of the band in base-2 logarithms, where both are linear in r.
//!
//! The window of a map may be narrower than a double can tell, so these take floats of any length.
//! Each operation rounds to nearest.

use rug::Float;

use super::regime::BandEdge;

pub struct LogScaling {
    log_mu: Float,
}

impl LogScaling {
    pub fn new(mu: Float) -> Self {
        Self { log_mu: mu.log2() }
    }

    /// |log₂ μ|.
    pub fn size(&self) -> Float {
        self.log_mu.clone().abs()
    }

    /// The least and the greatest log₂ (λ/μ^r), given those of log₂ λ and of r.
    pub fn scaled_range(&self, log_lambda: [&Float; 2], r: &[Float; 2]) -> [Float; 2] {
        let [least, greatest] = r;
        // For μ > 1, the scaled λ falls as r rises.
        let r = if self.log_mu > 0 { [greatest, least] } else { [least, greatest] };
        [0, 1].map(|end| log_lambda[end].clone() - r[end].clone() * &self.log_mu)
    }

    /// On an edge, the user's λ has log₂ λ = slope · r + offset.
    fn line(&self, edge: BandEdge) -> (Float, i32) {
        match edge {
            BandEdge::Threshold => (self.log_mu.clone() + 1, -1),
            BandEdge::Unit => (self.log_mu.clone(), 0),
        }
    }

    /// log₂ of the user's λ on this edge.
    pub fn log_lambda_on(&self, edge: BandEdge, r: Float) -> Float {
        let (slope, offset) = self.line(edge);
        r * slope + offset
    }

    /// The r that puts this log₂ λ on the edge. It is not finite if the edge is the same for all r.
    pub fn r_on(&self, edge: BandEdge, log_lambda: Float) -> Float {
        let (slope, offset) = self.line(edge);
        (log_lambda - offset) / slope
    }
}
