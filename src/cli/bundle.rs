//! The reviewer's bundle.

use std::path::{Path, PathBuf};

use super::Fault;
use crate::kernel::Verified;
use crate::report::document::Report;

pub fn inspect(_: &Path, _: &[PathBuf]) -> Result<(), Fault> {
    Err(Fault::input("bundles are not built yet"))
}

pub fn write(_: &Path, _: &[Verified], _: &[Report]) -> Result<(), Fault> {
    Err(Fault::input("bundles are not built yet"))
}
