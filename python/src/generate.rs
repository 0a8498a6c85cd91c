//! Generating.

use numplace::Generator;
use pyo3::prelude::*;

use crate::batch::{Grids, cells_of};
use crate::options::{self, named, value_error};
use crate::pool;
use crate::rate::{self, Difficulties};

/// The puzzles that a thread makes between two copies into the arrays. With fewer, threads would
/// often wait for the last of them.
const PER_THREAD: usize = 1 << 14;

/// Which sequence of puzzles to make.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Recipe {
    rules: String,
    seed: u64,
    symmetry: String,
    min_clues: usize,
    difficulty: Option<String>,
}

impl Recipe {
    fn generator(&self) -> PyResult<Generator> {
        let generator = Generator::new(named("rules", &self.rules)?, self.seed)
            .symmetry(named("symmetry", &self.symmetry)?)
            .min_clues(self.min_clues);
        Ok(match &self.difficulty {
            Some(text) => generator.difficulty(options::difficulty(text)?),
            None => generator,
        })
    }
}

/// Fills the arrays with the puzzles from number `start` on, and returns their difficulties.
#[pyfunction]
pub fn generate_batch<'py>(
    mut puzzles: Grids<'py>,
    mut solutions: Grids<'py>,
    recipe: Recipe,
    start: u64,
    threads: usize,
) -> PyResult<Difficulties<'py>> {
    let (py, generator) = (puzzles.py(), recipe.generator()?);
    let (puzzles, solutions) = (cells_of(&mut puzzles)?, cells_of(&mut solutions)?);
    let difficulties = pool::run(py, threads, |cancel| {
        let (generator, size) =
            (generator.cancel_on(cancel), PER_THREAD * rayon::current_num_threads());
        let mut difficulties = Vec::new();
        for (puzzles, solutions) in puzzles.chunks_mut(size).zip(solutions.chunks_mut(size)) {
            let first = start + difficulties.len() as u64;
            let made = generator.generate_batch(first..first + puzzles.len() as u64);
            for (at, made) in made.map_err(value_error)?.iter().enumerate() {
                (puzzles[at], solutions[at]) = (*made.puzzle.digits(), *made.solution.digits());
                difficulties.push(made.difficulty);
            }
        }
        Ok(difficulties)
    })?;
    rate::to_columns(py, difficulties.into_iter())
}
