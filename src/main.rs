//! The `mistc` command.

fn main() -> std::process::ExitCode {
    mistc::cli::main()
}
