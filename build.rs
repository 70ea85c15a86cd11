//! Names the condition under which `Cargo.toml` brings in inari: `cfg(hardware_level)`.

use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(hardware_level, fuzzing)");
    let arch = var("CARGO_CFG_TARGET_ARCH").unwrap_or_default();
    let features = var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let has = |wanted| features.split(',').any(|feature| feature == wanted);
    if arch == "aarch64" || (arch == "x86_64" && has("avx") && has("fma")) {
        println!("cargo::rustc-cfg=hardware_level");
    }
}
