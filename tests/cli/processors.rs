//! The binary on older processors than built it, as QEMU emulates them.

use crate::support::{BINARY, Folder, Run};

fn on(processor: &str) -> Run {
    Folder::new().run("qemu-x86_64", &["-cpu", processor, BINARY, "certify", "3", "2", "1.2"])
}

#[test]
fn a_processor_without_avx_or_fma_gets_a_message() {
    for processor in ["Nehalem", "SandyBridge"] {
        on(processor).expect(2).says("needs a processor with AVX and FMA");
    }
}

/// Piledriver has AVX and FMA, but not AVX2 or BMI2. A build that was asked to use those is not held to this.
#[test]
#[cfg(not(target_feature = "avx2"))]
fn avx_and_fma_are_enough() {
    on("Opteron_G5").expect(0).says("turn 13");
}
