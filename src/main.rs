//! The `numplace` command: flags in, bytes out, and an exit status.

mod bench;
mod cli;
mod compare;
mod jobs;
#[cfg(target_os = "linux")]
mod pipe_size;
mod pipeline;
mod report;
mod select;
mod sources;
mod stats;
mod sync;

use std::process::ExitCode;

fn main() -> ExitCode {
    keep_freed_memory();
    cli::main()
}

/// Frees one large block, which raises the size above which glibc returns memory to the kernel.
/// Otherwise every block of input is faulted in afresh, which doubles the time of easy puzzles.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}
