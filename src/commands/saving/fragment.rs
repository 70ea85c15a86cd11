//! `--fragment`: the results as parts of a paper.

use super::Presentation;
use crate::certified::Certified;
use crate::report::document::{self, FragmentShape, FragmentStyle, Report};
use crate::report::games::table_of_games;
use crate::report::prose::prose;

/// The fragment, or why there is none. The reports are those on the results, as they are shown.
pub fn fragment(
    results: &[Certified],
    reports: &[Report],
    wishes: &Presentation,
) -> Result<String, String> {
    let style = FragmentStyle {
        environment: wishes.environment.as_deref().or(wishes.panel.map(|_| "figure")),
        caption: wishes.caption.as_deref().map(prose),
        label: wishes.label.as_deref(),
        only: wishes.only.as_deref(),
        leaves_out_proofs: wishes.no_proof,
    };
    let is_table = match style.environment {
        Some(chosen) => FragmentShape::of_environment(chosen) == FragmentShape::Table,
        None => results.len() > 1 && style.only.is_none(),
    };
    if is_table && let Some(games) = table_of_games(results) {
        return document::fragment(&[games], &style);
    }
    document::fragment(reports, &style)
}
