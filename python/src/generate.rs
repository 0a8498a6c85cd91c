//! Generating.

use numplace::{Difficulty, Generator, Pattern, Rating, Regions, Size, read_patterns};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Column, Grids, size_of};
use crate::options::{named, value_error};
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
    min_clues: Option<usize>,
    pattern: Option<String>,
    difficulty: Option<String>,
    technique: Option<String>,
}

impl Recipe {
    fn generator(&self, size: Size) -> PyResult<Generator> {
        let mut generator = Generator::new(named("rules", &self.rules)?, self.seed)
            .size(size)
            .symmetry(named("symmetry", &self.symmetry)?);
        if let Some(clues) = self.min_clues {
            generator = generator.min_clues(clues);
        }
        if let Some(text) = &self.pattern {
            generator = generator.pattern(pattern(text, size)?);
        }
        if let Some(text) = &self.difficulty {
            generator = generator.difficulty(
                Rating::parse_range(text)
                    .map_err(|error| value_error(format_args!("difficulty: {error}")))?,
            );
        }
        if let Some(name) = &self.technique {
            generator = generator.technique(named("technique", name)?);
        }
        generator.check().map_err(value_error)?;
        Ok(generator)
    }
}

fn pattern(text: &str, size: Size) -> PyResult<Pattern> {
    match &read_patterns(text.as_bytes(), size)?[..] {
        [Ok(record)] => Ok(record.pattern.clone()),
        [Err(damage), ..] => Err(value_error(format_args!("pattern: {damage}"))),
        all => Err(value_error(format_args!("pattern: {} grids, where one is needed", all.len()))),
    }
}

/// Fills an equal share of the arrays for each recipe, with its puzzles from number `start` on.
/// Returns their difficulties, any regions end to end, and any cages.
#[pyfunction]
pub fn generate_batch<'py>(
    mut puzzles: Grids<'py>,
    mut solutions: Grids<'py>,
    recipes: Vec<Recipe>,
    start: u64,
    threads: usize,
) -> PyResult<(Difficulties<'py>, Column<'py, u8>, Vec<String>)> {
    let (py, size) = (puzzles.py(), size_of(&puzzles)?);
    let generators: Vec<Generator> =
        recipes.iter().map(|recipe| recipe.generator(size)).collect::<PyResult<_>>()?;
    let cells: usize = size.cells();
    let mut targets =
        puzzles.as_slice_mut()?.chunks_mut(cells).zip(solutions.as_slice_mut()?.chunks_mut(cells));
    let end: u64 = start + targets.len().checked_div(generators.len()).unwrap_or(0) as u64;
    let (mut difficulties, mut regions): (Vec<Option<Difficulty>>, Vec<u8>) = Default::default();
    let mut cages: Vec<String> = Vec::new();
    pool::run(py, threads, |cancel| {
        let at_once: usize = PER_THREAD * rayon::current_num_threads();
        for generator in generators.into_iter().map(|it| it.cancel_on(cancel)) {
            for first in (start..end).step_by(at_once) {
                let numbers = first..end.min(first.saturating_add(at_once as u64));
                let made = generator.generate_batch(numbers).map_err(value_error)?;
                for (made, (puzzle, solution)) in made.iter().zip(&mut targets) {
                    puzzle.copy_from_slice(made.puzzle.givens().digits());
                    solution.copy_from_slice(made.solution.digits());
                    let map: Option<&Regions> = made.puzzle.geometry().regions();
                    regions.extend(map.map_or(&[][..], Regions::numbers));
                    cages.extend(made.puzzle.geometry().cages().map(ToString::to_string));
                    difficulties.push(made.difficulty);
                }
            }
        }
        Ok(())
    })?;
    Ok((rate::to_columns(py, difficulties.into_iter())?, PyArray1::from_vec(py, regions), cages))
}
