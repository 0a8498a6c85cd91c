//! Mending drafts: suggestions, and removing spare clues.

use numplace::{
    Clue, Edit, MendError, Puzzle, PuzzleMinimality, PuzzleOutcome, Solver, Suggestion, Symmetry,
};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{Candidate, candidate, to_puzzle_array};
use crate::batch::{Batch, Part};
use crate::labels::{Labels, Names, names};
use crate::options::named;
use crate::solve::{as_solved, solver};

/// Solves each puzzle of a part, and gives it to `mend` with its outcome. Returns the statuses too,
/// in which a puzzle that `mend` could not finish is a timeout.
fn mend_each<T: Send + Default>(
    part: &Part<'_>,
    solver: &Solver,
    mend: impl Fn(&Solver, &Puzzle, &PuzzleOutcome) -> Result<T, MendError> + Sync,
) -> PyResult<(Labels, Vec<T>)> {
    let solver = solver.clone().cancel_on(part.cancel);
    let solved = solver.measured().solve_puzzles(part.puzzles);
    let puzzles: Vec<Puzzle> = as_solved(part.puzzles, &solved)?;
    let mended =
        puzzles.par_iter().zip(&solved).with_max_len(1).map(|(puzzle, solved)| {
            match mend(&solver, puzzle, &solved.value) {
                Ok(mended) => (solved.value.name(), mended),
                Err(MendError::Improper) => (solved.value.name(), T::default()),
                Err(_) => (PuzzleOutcome::Timeout.name(), T::default()),
            }
        });
    let (statuses, mended): (Vec<&'static str>, Vec<T>) = mended.unzip();
    Ok((statuses.into_iter().collect(), mended))
}

/// The statuses, and the puzzles less their spare clues.
#[pyfunction]
pub fn minimise_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    symmetry: &str,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Bound<'py, PyAny>)> {
    let (solver, symmetry) = (solver(batch.choice, timeout)?, named("symmetry", symmetry)?);
    let parts = batch.in_parts(py, threads, |part| {
        mend_each(part, &solver, |solver, puzzle, _| {
            solver.minimise_puzzle(puzzle, symmetry).map(Some)
        })
    })?;
    let statuses = names(py, parts.iter().map(|(statuses, _)| statuses))?;
    let puzzles: Vec<Option<Puzzle>> = parts.into_iter().flat_map(|(_, puzzles)| puzzles).collect();
    Ok((statuses, to_puzzle_array(py, batch.size, &puzzles)?))
}

/// The fields of `numplace.Suggestion`.
type Fields<'py> = (Bound<'py, PyAny>, bool, Vec<Candidate>, Vec<Candidate>, String);

/// The statuses, and the suggestions for each puzzle.
#[pyfunction]
pub fn suggest_batch<'py>(
    py: Python<'py>,
    batch: &Batch,
    minimal: bool,
    symmetry: &str,
    timeout: Option<f64>,
    threads: usize,
) -> PyResult<(Names<'py>, Vec<Vec<Fields<'py>>>)> {
    let (solver, symmetry) = (solver(batch.choice, timeout)?, named("symmetry", symmetry)?);
    let suggest = |solver: &Solver, puzzle: &Puzzle, outcome: &PuzzleOutcome| {
        let suggestions: Vec<Suggestion> = match outcome {
            PuzzleOutcome::Unique(_) if minimal => removals(solver, puzzle, symmetry)?,
            _ => solver.suggest_for_puzzle(puzzle, symmetry)?,
        };
        Ok(suggestions.into_iter().map(|it| (it.apply(puzzle), it)).collect::<Vec<_>>())
    };
    let parts = batch.in_parts(py, threads, |part| mend_each(part, &solver, suggest))?;
    let statuses = names(py, parts.iter().map(|(statuses, _)| statuses))?;
    let lists = parts.into_iter().flat_map(|(_, lists)| lists).map(|list| {
        py.check_signals()?;
        list.into_iter().map(|(mended, suggestion)| to_fields(py, mended, &suggestion)).collect()
    });
    Ok((statuses, lists.collect::<PyResult<_>>()?))
}

/// A suggestion for each spare group of clues.
fn removals(
    solver: &Solver,
    puzzle: &Puzzle,
    symmetry: Symmetry,
) -> Result<Vec<Suggestion>, MendError> {
    match solver.minimality_puzzle(puzzle, symmetry) {
        PuzzleMinimality::Minimal => Ok(Vec::new()),
        PuzzleMinimality::Spare(groups) => {
            Ok(groups.iter().map(|it| Suggestion::removing(it)).collect())
        }
        _ => Err(MendError::Unfinished),
    }
}

fn to_fields<'py>(
    py: Python<'py>,
    mended: Puzzle,
    suggestion: &Suggestion,
) -> PyResult<Fields<'py>> {
    let (mut removed, mut added): (Vec<Candidate>, Vec<Candidate>) = Default::default();
    for edit in &suggestion.edits {
        match *edit {
            Edit::Remove(Clue::Given(square, digit) | Clue::Exclusion(square, digit)) => {
                removed.push(candidate(square, digit));
            }
            Edit::Change { square, from, to } => {
                removed.push(candidate(square, from));
                added.push(candidate(square, to));
            }
            Edit::Add(square, digit) => added.push(candidate(square, digit)),
            _ => {}
        }
    }
    let puzzle = to_puzzle_array(py, mended.size(), &[Some(mended)])?.get_item(0)?;
    Ok((puzzle, suggestion.is_unique, removed, added, suggestion.to_string()))
}
