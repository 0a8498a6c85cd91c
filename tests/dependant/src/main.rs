//! Calls every entry point of the library, unoptimised, on threads with small stacks.
//!
//! ```sh
//! cargo run --manifest-path tests/dependant/Cargo.toml
//! ```

mod puzzles;
mod searches;
mod tools;

use numplace::{Backend, Grid};

/// The most that the library promises to need.
const STACK_BYTES: usize = 512 * 1024;

/// It has one solution under diagonal rules, and 234 under classic ones.
const EXAMPLE: &str =
    "....5..6...1....2.236..1.9...214.8........9.2..398.6..127..8.3...4....8.....1..4.";
const EXAMPLE_SOLUTION: &str =
    "978254361541369728236871495692145873485736912713982654127498536364527189859613247";

/// It has one solution under classic rules, and clashing givens under diagonal ones.
const CLASSIC: &str =
    "5.........41..2..8......3...59.1....2...784.1.......3..7...6.....38...5..1.2...86";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// Runs `check`, and every batch that it starts, on threads that have [`STACK_BYTES`].
fn on_small_stacks(name: &str, check: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).stack_size(STACK_BYTES);
    pool.build().unwrap().install(check);
    println!("{name}: ok");
}

fn main() {
    for backend in Backend::available() {
        on_small_stacks(&format!("solver, {backend}"), || searches::solve(backend));
        on_small_stacks(&format!("heavy tails, {backend}"), || searches::escalate(backend));
        on_small_stacks(&format!("counts, {backend}"), || searches::count(backend));
        on_small_stacks(&format!("solutions, {backend}"), || searches::list(backend));
        on_small_stacks(&format!("generator, {backend}"), || searches::generate(backend));
        on_small_stacks(&format!("puzzles, {backend}"), || puzzles::solve(backend));
        on_small_stacks(&format!("killers, {backend}"), || puzzles::solve_killers(backend));
    }
    on_small_stacks("canonical forms", tools::canonical);
    on_small_stacks("rater", tools::rate);
    on_small_stacks("reader", tools::read);
    on_small_stacks("mending", puzzles::mend);
    on_small_stacks("other rules", puzzles::rate_scramble_and_read);
}
