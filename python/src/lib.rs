//! The native part of the `numplace` package for Python.
//!
//! It moves puzzles between Python and the library, and holds no puzzle logic. Defaults, result
//! types and documentation are in `numplace/*.py`, and the signatures in `numplace/_native.pyi`.

mod arrays;
mod batch;
mod check;
mod convert;
mod equivalents;
mod explain;
mod generate;
mod labels;
mod list;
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
        batch::Batch,
        check::check_batch,
        convert::{
            Extras, candidates_batch, copy_digits, parse, parse_answers, parse_into, to_string,
        },
        equivalents::{canonical, canonical_batch, scramble, scramble_batch},
        explain::explain_batch,
        generate::generate_batch,
        list::solutions_batch,
        mend::{minimise_batch, suggest_batch},
        rate::{rate_batch, rate_opening_batch},
        read::read,
        solve::{count_batch, solve, solve_batch},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
