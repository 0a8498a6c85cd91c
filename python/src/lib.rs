//! The native part of the `numplace` package for Python.
//!
//! It moves puzzles between Python and the library, and holds no puzzle logic. Defaults, result
//! types and documentation are in `numplace/*.py`, and the signatures in `numplace/_native.pyi`.

mod arrays;
mod batch;
mod convert;
mod equivalents;
mod generate;
mod mend;
mod options;
mod pool;
mod rate;
mod read;
mod solve;
mod written;

// `pool` relies on the interpreter lock to keep a fork from copying a locked mutex.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::{
        batch::{Batch, Extras},
        convert::{candidates_batch, copy_digits, parse, parse_answers, parse_into, to_string},
        equivalents::{canonical, canonical_batch, scramble, scramble_batch},
        generate::generate_batch,
        mend::{minimise_batch, suggest_batch},
        rate::{explain_batch, rate_batch, rate_opening_batch},
        read::read,
        solve::{check_batch, count_batch, solutions_batch, solve, solve_batch},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
