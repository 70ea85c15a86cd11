//! The step `replay`.

use super::steps::Shown;
use super::{Facts, Failure};
use crate::exact::Atom;

pub(super) fn replay(_: &Facts, _: &[Atom]) -> Shown {
    Err(Failure::bad_step("replay", "proves nothing yet"))
}
