//! The `mistc` command.

/// A sixth quicker than the system's on the largest city, mostly by asking for its memory in huge pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    mistc::cli::main()
}
