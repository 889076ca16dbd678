//! The `sow` program.

fn main() -> std::process::ExitCode {
    sowlang::cli::main()
}
