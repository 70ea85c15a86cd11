//! Axes: where a value lies, and which values get a tick.

use super::Text;

/// A labelled range of values.
#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) label: Text,
    scale: Scale,
    lo: f64,
    hi: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scale {
    Linear,
    Counting,
    Log,
}

impl Axis {
    pub fn linear(label: impl Into<Text>, lo: f64, hi: f64) -> Self {
        Self::new(label.into(), Scale::Linear, lo, hi)
    }

    /// A linear axis with ticks at whole numbers only.
    pub fn counting(label: impl Into<Text>, lo: f64, hi: f64) -> Self {
        Self::new(label.into(), Scale::Counting, lo, hi)
    }

    pub fn log(label: impl Into<Text>, lo: f64, hi: f64) -> Self {
        Self::new(label.into(), Scale::Log, lo, hi)
    }

    fn new(label: Text, scale: Scale, lo: f64, hi: f64) -> Self {
        Self { label, scale, lo, hi }
    }
}
