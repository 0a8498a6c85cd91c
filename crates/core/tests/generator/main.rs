//! The generator, against a backtracker that shares no code with the library.

mod graded;
mod oracle;
mod plain;

use numplace_core::{Rules, Symmetry};

const RULES: [Rules; 2] = [Rules::Diagonal, Rules::Classic];

const SYMMETRIES: [Symmetry; 6] = [
    Symmetry::None,
    Symmetry::Rotational,
    Symmetry::Quarter,
    Symmetry::Mirror,
    Symmetry::Flip,
    Symmetry::Diagonal,
];

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
