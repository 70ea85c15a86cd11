//! Replays the fuzzer's seeds, and each input that once showed a fault.

use crate::fuzzing;

#[test]
fn saved_inputs_do_no_harm() {
    let targets = [
        ("number", fuzzing::number as fn(&[u8])),
        ("claim", fuzzing::claim),
        ("claims_file", fuzzing::claims_file),
        ("table", fuzzing::table),
        ("command_line", fuzzing::command_line),
        ("query", fuzzing::query),
        ("caption", fuzzing::caption),
        ("certificate", fuzzing::certificate),
    ];
    for (target, run) in targets {
        let folder =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/regressions").join(target);
        let inputs: Vec<_> =
            folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        assert!(!inputs.is_empty());
        for input in inputs {
            println!("{}", input.display());
            run(&std::fs::read(input).unwrap());
        }
    }
}
