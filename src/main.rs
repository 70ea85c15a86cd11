//! The `ineko` command.

fn main() -> std::process::ExitCode {
    ineko::main()
}
