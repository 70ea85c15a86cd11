//! What the files of a bundle hold.

use super::index::index;
use super::recipe::Recipe;
use super::{ONE, SEVERAL};
use crate::certified::Certified;
use crate::commands::saving::json;
use crate::commands::{Monitor, coq};
use crate::report::coq::{LIBRARY, Script};
use crate::report::document::{Report, html, latex};

/// Each file's path and text, but for the checksums.
pub fn contents(
    results: &[Certified],
    reports: &[Report],
    monitor: &Monitor,
) -> Vec<(String, String)> {
    let (certificates, text) = if let [one] = results {
        (ONE, json::readable(one))
    } else {
        (SEVERAL, json::lines(results))
    };
    let filled = |template: &str| {
        let library: Vec<_> = LIBRARY.iter().map(|file| file.0).collect();
        template
            .replace("@CERTIFICATES@", certificates)
            .replace("@LIBRARY@", &library.join(" "))
            .replace("@VERSIONS@", coq::VERSIONS)
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
    };
    let script = Script::new(results);
    coq::warn_of_gaps(&script, monitor);
    let recipe = Recipe::of(results);
    recipe.warnings.iter().for_each(|warning| monitor.note(warning));

    // Users' text goes in last, so that nothing in it is taken for a placeholder.
    let readme = filled(include_str!("../../../../data/bundle/README.md"));
    let readme = readme.replacen("@INDEX@\n", &index(results, &script, certificates), 1);
    let commands = filled(include_str!("../../../../data/bundle/commands.sh"));
    let commands = commands.replacen("@COMMANDS@\n", &recipe.commands, 1);
    let own = [
        ("README.md", readme),
        ("Makefile", filled(include_str!("../../../../data/bundle/Makefile"))),
        ("verify.py", include_str!("../../../../proofs/verify.py").into()),
        ("commands.sh", commands),
        (certificates, text),
        ("report.html", html(reports)),
        ("report.tex", latex(reports)),
    ];
    let library = LIBRARY.iter().map(|(name, text)| (*name, (*text).into()));
    let for_coq = coq::inputs(&script)
        .into_iter()
        .chain(library)
        .map(|(name, text)| (format!("coq/{name}"), text));
    let own = own.into_iter().map(|(name, text)| (name.into(), text));
    own.chain(recipe.claims_files).chain(for_coq).collect()
}
