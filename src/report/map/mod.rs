//! The report on a `map` certificate.

use super::document::Report;
use super::sheet::Sheet;
use crate::certificate::map::Map;
use crate::kernel::Work;

pub(super) fn report(map: &Map, _: &Work) -> Report {
    unimplemented!("{:?}", map.query)
}

pub(super) fn sheet(map: &Map) -> Sheet {
    unimplemented!("{:?}", map.query)
}
