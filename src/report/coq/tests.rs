//! The translation to Coq, as far as it can be tested without Coq.

use crate::report::coq::{LIBRARY, tables};

#[test]
fn the_tables_state_the_rows_of_the_checker() {
    for (name, table) in tables() {
        let path = format!("{}/proofs/coq/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("INEKO_BLESS").is_some() {
            std::fs::write(&path, &table).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == table,
            "{name} is stale: run this test with INEKO_BLESS=1"
        );
    }
}

#[test]
fn the_binary_carries_the_files_of_the_coq_project() {
    let project =
        include_str!("../../../proofs/coq/_CoqProject").lines().filter(|line| line.ends_with(".v"));
    assert_eq!(
        project.collect::<Vec<_>>(),
        LIBRARY.iter().map(|(name, _)| *name).collect::<Vec<_>>()
    );
}
