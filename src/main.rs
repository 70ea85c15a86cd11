//! The `ineko` command.

mod memory;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(all(hardware_level, target_arch = "x86_64"))]
    if !has_avx_and_fma() {
        // Not `eprintln!`, whose formatting would be compiled here, perhaps to the very
        // instructions that are missing.
        let message = "error: this build of ineko needs a processor with AVX and FMA, \
            and this one lacks them. For a build that runs on any x86-64 processor: \
            RUSTFLAGS= cargo install --locked --path .\n";
        _ = std::io::Write::write_all(&mut std::io::stderr(), message.as_bytes());
        return ExitCode::from(2);
    }
    run()
}

/// Not inlined, so that none of its instructions can be moved ahead of the test of the processor.
#[inline(never)]
fn run() -> ExitCode {
    // SAFETY: no other thread has started, and GMP has not been used.
    unsafe { memory::share_with_gmp() };
    ineko::main()
}

/// It asks the processor, since `is_x86_feature_detected!` is always true of the features that a
/// build assumes.
#[cfg(all(hardware_level, target_arch = "x86_64"))]
fn has_avx_and_fma() -> bool {
    const FMA: u32 = 1 << 12;
    /// The operating system saves the wide registers.
    const OSXSAVE: u32 = 1 << 27;
    const AVX: u32 = 1 << 28;
    // SAFETY: every x86-64 processor has this leaf of CPUID. Newer versions of Rust call the
    // function safe.
    #[allow(unused_unsafe)]
    let features = unsafe { std::arch::x86_64::__cpuid(1) }.ecx;
    features & (FMA | OSXSAVE | AVX) == FMA | OSXSAVE | AVX
}
