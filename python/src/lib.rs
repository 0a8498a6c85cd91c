//! The native part of the `numplace` package for Python.
//!
//! It moves grids between Python and the library, and holds no puzzle logic. Defaults, result types
//! and documentation are in `numplace/*.py`, and the signatures in `numplace/_native.pyi`.

mod batch;
mod equivalents;
mod generate;
mod grids;
mod options;
mod pool;
mod rate;
mod read;
mod solve;
mod status;

// `pool` relies on the interpreter lock to keep a fork from copying a locked mutex.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::{
        batch::copy_digits,
        equivalents::{canonical, canonical_batch, scramble, scramble_batch},
        generate::generate_batch,
        grids::{parse, parse_into, to_string},
        rate::{explain_batch, rate_batch},
        read::read,
        solve::{count_batch, solve, solve_batch},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
